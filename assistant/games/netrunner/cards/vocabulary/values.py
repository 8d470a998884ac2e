"""Numbers and tests. A test is a number that isn't 0, and all of them rest on public facts."""

from typing import Any, Final, Literal, TypeVar

from assistant.games.netrunner.cards.script import (
    Area,
    At,
    Cards,
    Fact,
    Happened,
    How,
    Is,
    Math,
    Moment,
    Of,
    Period,
    Total,
    Value,
    Who,
)

YOU: Final = "you"
CORP: Final = "corp"
RUNNER: Final = "runner"
SELF: Final = "self"
THAT: Final = "that"
HOST: Final = "host"
TARGET: Final = "target"
CREDITS: Final = "hosted_credits"
HOSTED_CARDS: Final = "hosted_cards"
ADVANCEMENT: Final = "advancement"
AGENDA: Final = "agenda"
VIRUS: Final = "virus"
POWER: Final = "power"
CORP_TYPES = ("agenda", "asset", "ice", "operation", "upgrade", "corp_identity")
RUNNER_TYPES = ("event", "hardware", "program", "resource", "runner_identity")
ALL = 99  # more than a game ever has of anything

T = TypeVar("T")


def several(given: T | tuple[T, ...]) -> tuple[T, ...]:
    """Lets a declaration give one zone, cost or the like without a tuple round it."""
    return given if isinstance(given, tuple) else (given,)


def plus(*values: Value) -> Value:
    return Math("sum", values)


def times(*values: Value) -> Value:
    return Math("times", values)


def negative(value: Value) -> Value:
    return -value if isinstance(value, int) else times(-1, value)


def minus(value: Value, other: Value) -> Value:
    """Never below 0."""
    return Math("most", (0, plus(value, negative(other))))


def divided(value: Value, by: int) -> Value:
    return Math("divide", (value, by))


def least(*values: Value) -> Value:
    return Math("least", values)


def at_least(value: Value, limit: Value) -> Value:
    return Math("at_least", (value, limit))


def at_most(value: Value, limit: Value) -> Value:
    return at_least(limit, value)


def equal(value: Value, other: Value) -> Value:
    return both(at_least(value, other), at_most(value, other))


def both(*tests: Value) -> Value:
    needed = tuple(test for test in tests if test != 1)
    return Math("all", needed) if needed else 1


def either(*tests: Value) -> Value:
    return Math("any", tests)


def no(test: Value) -> Value:
    return Math("no", (test,))


def of(who: Who, name: Any) -> Value:
    return Of(who, name)


def hosted(counter: Any) -> Value:
    return Of(SELF, counter)


def is_a(*kinds: str, who: Who = THAT) -> Value:
    """Of any of these types or subtypes. All that is known of a facedown card is if it is ice."""
    return Is(who, kinds)


def at(*servers: Any) -> Value:
    return At(servers)


def how(*details: str) -> Value:
    return How(details)


def cards(*tests: Value, area: Area = "installed") -> Value:
    return Cards(area, both(*tests))


def happened(moment: Moment, period: Period = "turn", each: Value = 1) -> Value:
    return Happened(moment, period, each)


def total(counter: Any) -> Value:
    """On all installed cards."""
    return Cards("installed", of(THAT, counter))


def used(period: Literal["turn", "run"] = "turn") -> Value:
    """Whether this card's `once` is spent."""
    return Fact("used_this_turn" if period == "turn" else "used_this_run")


def threat(level: int) -> Value:
    return at_least(Fact("threat"), level)


X = Fact("number")  # as chosen, or as fixed by `let`
AMOUNT = Fact("amount")  # of what happened: damage, tags or credits paid
LINK, UNUSED_MEMORY = Fact("link"), Fact("unused_memory")
YOUR_TURN, RUNNING, SUCCESSFUL = Fact("your_turn"), Fact("running"), Fact("successful")
REMOTES, ICED_REMOTES = Fact("remotes"), Fact("iced_remotes")  # with a card in the root
TYPES_IN_ARCHIVES, FACEDOWN_IN_ARCHIVES = Fact("types_in_archives"), Fact("facedown_in_archives")
MAYBE_FACEDOWN_IN_ARCHIVES = Fact("maybe_facedown_in_archives")  # unnamed cards have left it
SAME_ACTION, DIFFERENT_ACTIONS = Fact("same_action"), Fact("different_actions")  # this turn
RUN_EVENT, RUN_IS_ENDING = Fact("run_event"), Fact("run_is_ending")
WILL_BREACH = Fact("will_breach")  # no card has taken the place of this run's breach
FORFEITED_ALREADY = Fact("forfeited_already")  # by hand, this turn, and no card has claimed it
HEAP_CARDS = Fact("discards")
HAND_SIZE, CORP_HAND_SIZE = Total(YOU, "hand_size"), Total(CORP, "hand_size")
CORP_POINTS = Total(CORP, "points")

TAGS, BAD_PUBLICITY = Total(RUNNER, "tags"), Total(CORP, "bad_publicity")
GRIP, HQ_CARDS = Total(RUNNER, "hand"), Total(CORP, "hand")
RUNNER_CREDITS, CORP_CREDITS = Total(RUNNER, "credits"), Total(CORP, "credits")
RUNNER_CLICKS, CORE_DAMAGE = Total(RUNNER, "clicks"), Total(RUNNER, "core_damage")
ADVANCEMENTS, FLIPPED = hosted(ADVANCEMENT), hosted("flipped")

HERE, CENTRAL = at("this"), at("hq", "rd", "archives")

IS_ICE, IS_HOST, FACEUP = is_a("ice"), of(THAT, "host"), of(THAT, "faceup")
YOURS, OTHER, ADVANCEABLE = of(THAT, "yours"), no(of(THAT, "self")), of(THAT, "advanceable")
IS_TARGET, IS_FACED = of(THAT, "target"), of(THAT, "faced")
IS_PROGRAM, GEAR = is_a("program"), is_a("program", "hardware")
REZZED_ICE = both(IS_ICE, FACEUP)
SAME_TITLE, HOSTED_HERE = of(THAT, "same_title"), of(THAT, "hosted_here")
ANOTHER_COPY = both(OTHER, SAME_TITLE)
ITS_COST, ITS_STRENGTH = of(THAT, "cost"), of(THAT, "strength")
IN_THIS_SERVER, IN_ATTACKED_SERVER = of(THAT, "this_server"), of(THAT, "attacked")
IN_THIS_ROOT = both(IN_THIS_SERVER, of(THAT, "in_root"))
PROTECTING_THIS = both(IN_THIS_SERVER, IS_ICE)
UNPROTECTED = no(cards(PROTECTING_THIS))
ICEBREAKERS = cards(is_a("icebreaker"))
# If nobody said which card is the host, any ice may be.
AT_HOST = either(no(of(HOST, "exists")), IS_HOST)
ON_THE_MARK = either(no(Fact("has_mark")), at("mark"))
