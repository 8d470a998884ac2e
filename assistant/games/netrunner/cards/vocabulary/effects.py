"""What cards do. `whose` is the card's own side unless it is given."""

from itertools import product
from typing import Any, Final

from assistant.games.netrunner.cards.script import (
    Area,
    Change,
    Choose,
    ChooseCard,
    ChooseNumber,
    ChooseServer,
    Do,
    Effect,
    Effects,
    Hosted,
    If,
    Later,
    Let,
    MoveCards,
    Needs,
    Once,
    Option,
    Pay,
    Period,
    Permit,
    Place,
    Prevent,
    Redirect,
    Rule,
    Say,
    Send,
    Total,
    Trace,
    Value,
    Who,
    Whose,
    Zone,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    ALL,
    CORP,
    CREDITS,
    FLIPPED,
    FORFEITED_ALREADY,
    HQ_CARDS,
    IS_TARGET,
    POWER,
    RUNNER,
    SELF,
    TAGS,
    THAT,
    YOU,
    YOURS,
    X,
    at_least,
    both,
    cards,
    hosted,
    least,
    minus,
    negative,
    no,
    of,
    plus,
    several,
    times,
)

NET: Final = "net"
MEAT: Final = "meat"
CORE: Final = "core"
HAND: Final = "hand"
DECK: Final = "deck"
DISCARD: Final = "discard"
ELSEWHERE: Final = "elsewhere"  # hosted, set aside or out of the game
FREE = ALL  # as a discount

Zones = Zone | tuple[Zone, ...]
say, send, redirect = Say, Send, Redirect


def gain(credits: Value, whose: Whose = YOU) -> Effect:
    return Change(whose, "credits", credits)


def lose(credits: Value, whose: Whose = YOU) -> Effect:
    return Change(whose, "credits", negative(credits))


def pay(credits: Value, whose: Whose = YOU) -> Effect:
    return Pay(whose, "credits", credits)


def gain_clicks(clicks: Value) -> Effect:
    return Change(YOU, "clicks", clicks)


def lose_clicks(clicks: Value, whose: Whose = RUNNER) -> Effect:
    return Change(whose, "clicks", negative(clicks))


def spend_clicks(clicks: Value) -> Effect:
    """The Runner's, for something that is not an action."""
    return Pay(RUNNER, "clicks", clicks)


def clicks_next_turn(by: Value, whose: Whose) -> Effect:
    return Change(whose, "next_clicks", by)


def draw(count: Value, whose: Whose = YOU) -> Effect:
    return Change(whose, "draw", count)


def damage(kind: Any, amount: Value) -> Effect:
    return Change(RUNNER, kind, amount)


def tag(count: Value = 1) -> Effect:
    return Change(RUNNER, "tags", count)


def untag(count: Value = 1) -> Effect:
    return tag(negative(count))


def bad_publicity(by: Value = 1) -> Effect:
    return Change(CORP, "bad_publicity", by)


def move(count: Value, source: Zone, to: Zone, whose: Whose = YOU) -> Effect:
    return MoveCards(whose, count, source, to)


def discard(count: Value, whose: Whose = YOU) -> Effect:
    return move(count, HAND, DISCARD, whose)


def mill(count: Value, whose: Whose = YOU) -> Effect:
    return move(count, DECK, DISCARD, whose)


def put_back(count: Value, whose: Whose = YOU) -> Effect:
    return move(count, HAND, DECK, whose)


def search(count: Value = 1) -> Effect:
    return move(count, DECK, HAND)


def recover(count: Value = 1) -> Effect:
    return move(count, DISCARD, HAND)


def shuffle_in(most: Value) -> Effect:
    """From the discard pile. It is asked, or R&D would seem to run out too soon."""
    return number(0, most, move(X, DISCARD, DECK), question="How many are shuffled in?")


def sabotage(count: int) -> Effect:
    split = (discard(X, CORP), mill(minus(count, X), CORP))
    return number(0, least(count, HQ_CARDS), *split, chooser=CORP, question="How many from HQ?")


def place(counter: Hosted, count: Value = 1, on: Who = SELF) -> Effect:
    return Place(on, counter, count)


def remove(counter: Hosted, count: Value = 1, on: Who = SELF) -> Effect:
    return Place(on, counter, negative(count))


def take(credits: Value = ALL) -> Effect:
    return let(least(credits, hosted(CREDITS)), gain(X), remove(CREDITS, X))


def advance(count: Value, *tests: Value, optional: bool = False) -> Effect:
    """Places advancements on one of the Corp's installed cards."""
    return pick(both(YOURS, *tests), place(ADVANCEMENT, count, THAT), optional=optional)


def prevent(amount: Value = ALL) -> Effect:
    return Prevent(amount)


trash_self, remove_self = send(SELF, DISCARD), send(SELF, ELSEWHERE)
derez_self, forfeit_self = send(SELF, "derezzed"), send(SELF, "forfeited")
end_run, bypass, purge, reveal = Do("end_run"), Do("bypass"), Do("purge"), Do("reveal")
deny_success, skip_breach, win = Do("deny_success"), Do("skip_breach"), Do("win")
back_to_outermost, encounter_again = Do("restart"), Do("encounter_again")
claim_forfeit, encounter_it = Do("claim_forfeit"), Do("encounter_it")
remember_as_host, host_it = Do("host"), Do("take_on")
jack_out, swap_with_hidden = Do("jack_out"), Do("swap_with_hidden")
none_is_facedown, turn_archives_facedown = Do("none_is_facedown"), Do("all_are_facedown")
flip = place("flipped", plus(1, times(-2, FLIPPED)))
identify_mark = ChooseServer(is_mark=True)


def needs(*tests: Value) -> Effect:
    return Needs(both(*tests))


def once(period: Period = "turn", key: int = 0) -> Effect:
    return Once(period, key)


def if_(test: Value, *then: Effect, otherwise: Effect | Effects = ()) -> Effect:
    return If(test, then, several(otherwise))


def all_of(*effects: Effect) -> Effect:
    return If(1, effects)


def let(value: Value, *effects: Effect) -> Effect:
    return Let(value, effects)


def repeat(count: Value, *effects: Effect) -> Effect:
    return Let(count, effects, repeats=True)


def about_it(*effects: Effect) -> Effect:
    """Keeps "that" as the target, while another card is picked."""
    return Let(X, effects, targets=True)


def until(period: Period, *rules: Rule) -> Effect:
    return Later(period, rules)


def option(label: str, *effects: Effect) -> Option:
    return Option(effects, label)


def choose(
    *options: Effect | Option,
    chooser: Whose = YOU,
    optional: bool = False,
    picks: Value = 1,
    question: str = "",
) -> Effect:
    listed = tuple(one if isinstance(one, Option) else Option((one,)) for one in options)
    return Choose(chooser, listed, optional, picks, question=question)


def may_choose(*options: Effect | Option, chooser: Whose = YOU, picks: Value = 1) -> Effect:
    return choose(*options, chooser=chooser, optional=True, picks=picks)


def offer(label: str, *effects: Effect, chooser: Whose = YOU) -> Effect:
    """`may`, with its own words on the button."""
    return may_choose(option(label, *effects), chooser=chooser)


def may(*effects: Effect, chooser: Whose = YOU) -> Effect:
    return may_choose(Option(effects), chooser=chooser)


def unless(outcome: Effect, *ways_out: Effect) -> Effect:
    """The Runner's choice."""
    return choose(*ways_out, outcome, chooser=RUNNER)


def if_able(effect: Effect, otherwise: Effect) -> Effect:
    return Choose(RUNNER, (Option((effect,)), Option((otherwise,))), in_order=True)


def ask(question: str, *if_so: Effect, otherwise: Effect | Effects = ()) -> Effect:
    """For what depends on a card that we can't see."""
    return choose(option("Yes", *if_so), Option(several(otherwise), "No"), question=question)


def number(
    fewest: Value, most: Value, *effects: Effect, chooser: Whose = YOU, question: str = ""
) -> Effect:
    return ChooseNumber(chooser, fewest, most, effects, question=question)


def up_to(most: Value, *effects: Effect, chooser: Whose = YOU, question: str = "") -> Effect:
    """A number that the player may choose. With no answer, nothing happens."""
    return ChooseNumber(chooser, 1, most, effects, optional=True, question=question)


def pick(test: Value, *effects: Effect, area: Area = "installed", optional: bool = False) -> Effect:
    return ChooseCard(area, test, effects, optional)


def each(test: Value, *effects: Effect) -> Effect:
    return ChooseCard("installed", test, effects, every=True)


def choose_server(optional: bool = False) -> Effect:
    return ChooseServer(optional=optional)


def trace(base: Value, *then: Effect, otherwise: Effect | Effects = ()) -> Effect:
    return Trace(base, then, several(otherwise))


def psi(*differ: Effect, match: Effect | Effects = ()) -> Effect:
    def bids(corp: int, runner: int) -> Option:
        result: Effects = differ if corp != runner else several(match)
        paid = pay(corp, CORP), pay(runner, RUNNER)
        return option(f"Corp {corp}, Runner {runner}", *paid, *result)

    return choose(*(bids(*pair) for pair in product(range(3), repeat=2)), question="The bids?")


def install(
    test: Value = 1,
    *then: Effect,
    zones: Zones = HAND,
    less: Value = 0,
    count: Value = 1,
    inward: bool = False,
) -> Effect:
    return Permit("install", YOU, test, several(zones), less, count, inward=inward, then=then)


def rez(test: Value = 1, *then: Effect, less: Value = 0, count: Value = 1) -> Effect:
    return Permit("rez", CORP, test, discount=less, times=count, then=then)


def install_and_rez(
    test: Value = 1, *then: Effect, zones: Zones = HAND, less: Value = FREE
) -> Effect:
    return install(test, rez(1, *then, less=X), zones=zones, less=less)


def play(test: Value = 1, *then: Effect, zones: Zones = HAND, extra_clicks: bool = True) -> Effect:
    return Permit(
        "play", test=test, zones=several(zones), then=then, pays_extra_clicks=extra_clicks
    )


def access_in(server: Any) -> Effect:
    """Outside a run."""
    return Permit("access", RUNNER, servers=(server,))


def run(*rules: Rule, on: Any = (), accesses_elsewhere: bool = False) -> Effect:
    """`on` is a server, or several. The rules hold during that run."""
    return Permit(
        "run", RUNNER, accesses_elsewhere=accesses_elsewhere, servers=several(on), rules=rules
    )


def add_to_score_area(zone: Zone) -> Effect:
    return Permit("score", CORP, zones=(zone,))


fire_another = Permit("fire", CORP)
charge = pick(both(YOURS, of(THAT, POWER)), place(POWER, 1, THAT), optional=True)
spend_a_tag = all_of(needs(TAGS), untag())
# Players often enter the forfeit before the card that it pays for.
forfeit_one = if_(
    FORFEITED_ALREADY, claim_forfeit, otherwise=pick(1, send(THAT, "forfeited"), area="scored")
)


def trash_one(what: str, *tests: Value) -> Effect:
    """A cost that the players pay with one of their installed cards."""
    return all_of(needs(cards(YOURS, *tests)), say(f"trash {what}"))


def move_advancements(most: int, optional: bool = False) -> Effect:
    moved = remove(ADVANCEMENT, X, THAT), advance(X, ADVANCEABLE, no(IS_TARGET))
    how_many = number(1, least(most, of(THAT, ADVANCEMENT)), *moved)
    return pick(both(YOURS, of(THAT, ADVANCEMENT)), about_it(how_many), optional=optional)


def drain(most: Value, whose: Whose, *then: Effect) -> Effect:
    """They lose up to that many credits, and X is how many they did."""
    return let(least(most, Total(whose, "credits")), lose(X, whose), *then)


def has(counter: Hosted, count: Value) -> Value:
    return at_least(hosted(counter), count)
