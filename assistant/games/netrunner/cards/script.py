"""What a card does, as data. `vocabulary` builds it, a table stores it, and `play.engine` runs it.

Tables keep scripts as JSON, so a name here is stored data: add to them, and change no meaning.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

Doubt: TypeAlias = tuple[str, str]  # a side, and what of theirs may be other than we think
Whose: TypeAlias = Literal["you", "opponent", "corp", "runner"]
# "that" is the card that something happened to, or the one being tested. "user" did it.
# "target" is what "that" was when a rule was made for later.
Who: TypeAlias = Literal["self", "that", "user", "host", "target", "ice", "identity"]
Area: TypeAlias = Literal["installed", "heap", "archives", "scored", "stolen"]
Zone: TypeAlias = Literal["hand", "deck", "discard", "elsewhere"]
Period: TypeAlias = Literal[
    "encounter", "run", "turn", "last_turn", "next_turn", "next_turn_ends", "game"
]
Hosted: TypeAlias = Literal[
    "hosted_credits", "advancement", "agenda", "virus", "power", "flipped", "hosted_cards"
]
Servers: TypeAlias = tuple[Literal["hq", "rd", "archives", "remote", "this", "chosen", "mark"], ...]
Purpose: TypeAlias = Literal[
    "play", "install", "rez", "trash", "trace", "remove_tag", "ability", "clicks", "other"
]
Small: TypeAlias = Annotated[int, Field(ge=-999, le=999)]

# Values. A test is a value that isn't 0.


@dataclass(frozen=True)
class Total:
    whose: Whose
    counter: Literal[
        "credits", "clicks", "hand", "hand_size", "tags", "bad_publicity", "core_damage", "points"
    ]
    word: Literal["total"] = "total"


@dataclass(frozen=True)
class Fact:
    name: Literal[
        "number",
        "amount",
        "threat",
        "link",
        "unused_memory",
        "your_turn",
        "running",
        "run_event",
        "run_is_ending",
        "has_mark",
        "forfeited_already",
        "will_breach",
        "discards",
        "used_this_turn",
        "used_this_run",
        "successful",
        "same_action",
        "different_actions",
        "facedown_in_archives",
        "maybe_facedown_in_archives",
        "types_in_archives",
        "remotes",
        "iced_remotes",
    ]
    word: Literal["fact"] = "fact"


Feature: TypeAlias = Literal[
    "cost",
    "points",
    "worth",
    "requirement",
    "discarded",
    "strength",
    "subroutines",
    "memory_cost",
    "exists",
    "self",
    "host",
    "hosted_here",
    "has_server",
    "target",
    "faced",
    "yours",
    "same_title",
    "unique",
    "faceup",
    "installed",
    "stolen",
    "advanceable",
    "outermost",
    "in_root",
    "this_server",
    "attacked",
    "hq",
    "archives",
    "remote",
    "installed_this_turn",
    "advanced_this_turn",
]


@dataclass(frozen=True)
class Of:
    who: Who
    name: Literal[Hosted, Feature]
    word: Literal["of"] = "of"


@dataclass(frozen=True)
class Is:
    who: Who
    kinds: tuple[str, ...]  # types and subtypes, any one of which will do
    word: Literal["is"] = "is"


@dataclass(frozen=True)
class At:
    """Where it happened, or else where the Runner is running."""

    servers: Servers
    word: Literal["at"] = "at"


@dataclass(frozen=True)
class How:
    details: tuple[str, ...]  # of what happened, any one of which will do
    word: Literal["how"] = "how"


@dataclass(frozen=True)
class Cards:
    """`each`, summed over the cards in an area."""

    area: Area
    each: Value
    word: Literal["cards"] = "cards"


@dataclass(frozen=True)
class Moment:
    """Something that happens in a game. `vocabulary.moments` has them all."""

    what: tuple[str, ...]
    yours: bool = False  # the card's own side did it
    itself: bool = False  # it happened to this card, which needn't be active
    test: Value = 1
    first: Period | None = None


@dataclass(frozen=True)
class Happened:
    moment: Moment
    period: Period  # "last_turn" is the Runner's
    each: Value = 1
    word: Literal["happened"] = "happened"


@dataclass(frozen=True)
class Math:
    op: Literal["sum", "times", "divide", "least", "most", "at_least", "all", "any", "no"]
    values: Annotated[tuple[Value, ...], Field(min_length=1)]
    word: Literal["math"] = "math"


Value: TypeAlias = (
    Small
    | Annotated[
        Total | Fact | Of | Is | At | How | Cards | Happened | Math, Field(discriminator="word")
    ]
)

# Effects.


@dataclass(frozen=True)
class Change:
    whose: Whose
    counter: Literal[
        "credits", "clicks", "next_clicks", "tags", "bad_publicity", "target", "draw",
        "net", "meat", "core",
    ]  # fmt: skip
    by: Value
    word: Literal["change"] = "change"


@dataclass(frozen=True)
class Pay:
    """Unlike a loss, it must be affordable."""

    whose: Whose
    counter: Literal["credits", "clicks"]
    amount: Value
    word: Literal["pay"] = "pay"


@dataclass(frozen=True)
class MoveCards:
    """Cards that nobody names."""

    whose: Whose
    amount: Value
    source: Zone
    to: Zone
    word: Literal["move_cards"] = "move_cards"


@dataclass(frozen=True)
class Place:
    on: Who
    counter: Hosted
    by: Value
    word: Literal["place"] = "place"


@dataclass(frozen=True)
class Send:
    who: Who
    to: Literal[
        "discard",
        "elsewhere",
        "hand",
        "deck",
        "scored",
        "stolen",
        "forfeited",
        "derezzed",
        "facedown",
    ]
    word: Literal["send"] = "send"


@dataclass(frozen=True)
class Do:
    what: Literal[
        "end_run", "bypass", "deny_success", "skip_breach", "restart", "purge", "reveal", "win",
        "host", "take_on", "traced", "encounter_again", "jack_out", "swap_with_hidden",
        "none_is_facedown", "all_are_facedown", "claim_forfeit", "encounter_it",
    ]  # fmt: skip
    word: Literal["do"] = "do"


@dataclass(frozen=True)
class Redirect:
    server: Literal["hq", "rd", "archives"]
    word: Literal["redirect"] = "redirect"


@dataclass(frozen=True)
class Prevent:
    """Lowers the damage, tags or price that is about to be applied."""

    amount: Value
    word: Literal["prevent"] = "prevent"


@dataclass(frozen=True)
class Say:
    """What the players do and enter themselves, such as trashing a card of their choice."""

    text: str
    word: Literal["say"] = "say"


@dataclass(frozen=True)
class Needs:
    """An option or an ability that holds this is offered only while the test passes."""

    test: Value
    word: Literal["needs"] = "needs"


@dataclass(frozen=True)
class Once:
    """The same, until it has been used. Those of one card with the same `key` share the limit."""

    period: Period
    key: int = 0
    word: Literal["once"] = "once"


@dataclass(frozen=True)
class If:
    test: Value
    then: Effects
    otherwise: Effects = ()
    word: Literal["if"] = "if"


@dataclass(frozen=True)
class Let:
    """Fixes the "number" for its effects. With `repeats`, they happen that many times."""

    value: Value
    effects: Effects
    repeats: bool = False
    targets: bool = False  # "that" becomes the "target" too
    word: Literal["let"] = "let"


@dataclass(frozen=True)
class Option:
    effects: Effects
    label: str = ""  # if not the effects in words


@dataclass(frozen=True)
class Choose:
    chooser: Whose
    options: tuple[Option, ...]
    optional: bool = False
    picks: Value = 1  # different options
    in_order: bool = False  # the first that is possible must be taken
    question: str = ""
    word: Literal["choose"] = "choose"


@dataclass(frozen=True)
class ChooseNumber:
    chooser: Whose
    least: Value
    most: Value
    effects: Effects
    optional: bool = False
    question: str = ""
    word: Literal["choose_number"] = "choose_number"


@dataclass(frozen=True)
class ChooseCard:
    """With `every`, the effects happen to each card that passes the test, and nobody is asked."""

    area: Area
    test: Value
    effects: Effects
    optional: bool = False
    every: bool = False
    word: Literal["choose_card"] = "choose_card"


@dataclass(frozen=True)
class ChooseServer:
    is_mark: bool = False  # one central server, for the turn, for all of the Runner's cards
    optional: bool = False
    word: Literal["choose_server"] = "choose_server"


@dataclass(frozen=True)
class Trace:
    base: Value
    then: Effects
    otherwise: Effects = ()
    word: Literal["trace"] = "trace"


@dataclass(frozen=True)
class Permit:
    """A move that takes no click, and that the players then enter as usual."""

    move: Literal["install", "play", "run", "rez", "trash", "score", "fire", "fetch", "access"]
    whose: Whose = "you"
    test: Value = 1
    zones: Annotated[tuple[Zone, ...], Field(min_length=1)] = ("hand",)
    discount: Value = 0
    times: Value = 1
    pays_extra_clicks: bool = True  # for a double
    inward: bool = False  # ice goes just inside this card
    accesses_elsewhere: bool = False  # than the server that is run
    servers: Servers = ()  # that a run may be on
    rules: tuple[Rule, ...] = ()  # that hold during a run
    then: Effects = ()  # "that" is the card, and the "number" is what is left of the discount
    word: Literal["permit"] = "permit"


@dataclass(frozen=True)
class Later:
    until: Period  # the end of it; for "next_turn", the start of the card's own side's
    rules: tuple[Rule, ...]
    word: Literal["later"] = "later"


Effect: TypeAlias = Annotated[
    Change
    | Pay
    | MoveCards
    | Place
    | Send
    | Do
    | Redirect
    | Prevent
    | Say
    | Needs
    | Once
    | If
    | Let
    | Choose
    | ChooseNumber
    | ChooseCard
    | ChooseServer
    | Trace
    | Permit
    | Later,
    Field(discriminator="word"),
]
Effects: TypeAlias = tuple[Effect, ...]

# Rules, which hold while a card is active.


@dataclass(frozen=True)
class When:
    moment: Moment
    effects: Effects
    works: Literal["in_play", "stolen", "persistent"] = "in_play"
    word: Literal["when"] = "when"


@dataclass(frozen=True)
class Ability:
    effects: Effects  # its costs first
    clicks: Small = 0
    user: Whose = "you"
    during: Literal["any", "run", "encounter"] = "any"
    works: Literal["in_play", "stolen", "discard"] = "in_play"
    word: Literal["ability"] = "ability"


@dataclass(frozen=True)
class Breaks:
    price: Value
    count: Small  # subroutines for each use; 0 for any number
    kinds: tuple[str, ...] = ()
    costs: Effects = ()  # for each use, besides credits
    then: Effects = ()  # once, however often it is used
    interface: bool = True  # it must match the ice's strength
    test: Value = 1
    word: Literal["breaks"] = "breaks"


@dataclass(frozen=True)
class Boosts:
    price: Value
    by: Value
    costs: Effects = ()
    for_run: bool = False
    test: Value = 1
    adds: bool = True  # or else its costs do, as by placing a counter
    word: Literal["boosts"] = "boosts"


@dataclass(frozen=True)
class Subroutine:
    effects: Effects
    times: Value = 1
    given: bool = False  # to the ice that is encountered, by another card
    first: bool = False  # a given one comes before its own
    word: Literal["subroutine"] = "subroutine"


@dataclass(frozen=True)
class Funds:
    """What the card's hosted credits may pay for. With no purposes, anything."""

    purposes: tuple[Purpose, ...]
    test: Value = 1
    word: Literal["funds"] = "funds"


@dataclass(frozen=True)
class Modifier:
    """Adds to a player's number, or to that of each card that passes the test."""

    what: Literal[
        Purpose,
        "hand_size", "clicks_a_turn", "memory", "link", "target", "skips_discard",
        "strength", "requirement", "worth", "memory_cost", "every_subtype", "break", "blank",
        "keeps_boosts", "keeps_virus", "rezzed_any_time", "cannot_weaken", "cannot_bypass",
        "gains_barrier", "gains_code_gate", "gains_sentry", "steals_for_nothing",
    ]  # fmt: skip
    by: Value
    whose: Whose = "you"
    test: Value = 1
    itself: bool = False  # it is this card's own number, active or not
    works: Literal["in_play", "persistent"] = "in_play"
    word: Literal["modifier"] = "modifier"


Rule: TypeAlias = Annotated[
    When | Ability | Breaks | Boosts | Subroutine | Funds | Modifier, Field(discriminator="word")
]


@dataclass(frozen=True)
class Script:
    rules: tuple[Rule, ...] = ()
    left_out: str = ""  # why some of its text needs entering by hand, if any does
    doubts: tuple[Doubt, ...] = ()  # what that text could change
    doubts_inactive: tuple[Doubt, ...] = ()  # as it is accessed or discarded
    doubts_price: tuple[Doubt, ...] = ()  # as it is paid for


def leads_to(effects: Effects, deed: str) -> bool:
    """Whether they could permit that move, do such a thing as "bypass", or lead to that server."""
    for effect in effects:
        if deed in (getattr(effect, name, None) for name in ("move", "what", "server")):
            return True
        inner = [getattr(effect, name, ()) for name in ("effects", "then", "otherwise")]
        inner += [option.effects for option in getattr(effect, "options", ())]
        if any(leads_to(one, deed) for one in inner):
            return True
    return False
