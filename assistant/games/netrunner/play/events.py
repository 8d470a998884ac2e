"""A game's settings and events."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.common.fields import Flag, Number
from assistant.games.netrunner.cards.script import Zone
from assistant.rules.log import Event, MayNameCard, Renamed, Settled, by_type

Side = Literal["corp", "runner"]
Slot = Literal["ice", "root"]
ServerName = Annotated[str, StringConstraints(pattern=r"^(hq|rd|archives|remote[1-9]\d{0,2})$")]
Amount = Annotated[int, Field(ge=0, le=9999, strict=True)]
Difference = Annotated[int, Field(ge=-9999, le=9999, strict=True)]
PlayerCounter = Literal[
    "clicks",
    "credits",
    "points",
    "hand",
    "deck",
    "tags",
    "bad_publicity",
    "core_damage",
    "link",
    "memory",
    "hand_size",
    "clicks_a_turn",
    "target",
]
CardCounter = Literal[
    "advancement", "agenda", "virus", "power", "hosted_credits", "hosted_cards", "flipped"
]
FreeMove = Literal["install", "play", "run", "fetch"]  # a fetched card doesn't come from the hand


class GameSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    target: Annotated[Number, Field(le=99)] = 7
    purge_clicks: Annotated[Number, Field(le=9)] = 3
    deck_sizes: dict[Side, Annotated[Number, Field(le=999)]] = {}
    pronouns: Annotated[
        list[Annotated[str, StringConstraints(max_length=30)]], Field(max_length=2)
    ] = []
    effects: Literal["full", "printed"] = "printed"
    faces: Flag | None = None  # whether cameras look for unlabelled cards; see `wants_faces`


class Move(Event):
    """Something that happened in the game. `mover` is whose it is, if it has no `side`."""

    mover: ClassVar[Side | None] = None

    scanned: Flag = False  # a camera read it, so others like it may have been missed
    ends_turn: Flag = False  # the other player's turn ended just before it
    entered_by: Side | None = None  # a player did, and so may take it back

    @property
    def actor(self) -> Side | None:
        side: Side | None = getattr(self, "side", None)
        return side or self.mover


class BySide(Move):
    side: Side


class CardMove(MayNameCard, Move):
    """Names a card by its label or its id, by where it lies, or both."""

    needs_card: ClassVar[bool] = True

    server: ServerName | None = None
    slot: Slot | None = None
    index: Amount | None = None  # within its slot, rig or score area; ice counts from the inside

    @model_validator(mode="after")
    def _names_a_card(self) -> Self:
        if self.needs_card and not self.is_named:
            raise ValueError(f'"{self.type}" needs a "label" or a "card"')
        return self

    @property
    def is_named(self) -> bool:
        return bool(self.label or self.card)


class Action(BySide, CardMove):
    """`trash_resource` may name the resource. `ability` is any other use of a click."""

    needs_card = False
    type: Literal["action"] = "action"
    action: Literal["credit", "draw", "purge", "remove_tag", "trash_resource", "ability"]


class Play(BySide, CardMove):
    needs_card = False
    type: Literal["play"] = "play"
    paid: Amount | None = None  # if not the printed cost
    source: Zone | None = None  # where it was, if a card allows several places


class Install(BySide, CardMove):
    needs_card = False
    type: Literal["install"] = "install"
    paid: Amount | None = None
    source: Zone | None = None
    faceup: Flag = False  # for a Corp card that says so
    facedown: Flag = False  # for a Runner card that some effect installs so

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.side == "corp" and not self.server:
            raise ValueError('a Corp install needs a "server"')
        if self.side == "corp" and not (self.is_named or self.slot):
            raise ValueError('a Corp install needs a "label", or a "slot" of "ice" or "root"')
        return self


class Advance(CardMove):
    needs_card, mover = False, "corp"
    type: Literal["advance"] = "advance"
    server: ServerName


class Rez(CardMove):
    mover = "corp"
    type: Literal["rez"] = "rez"
    paid: Amount | None = None


class Derez(CardMove):
    mover = "corp"
    type: Literal["derez"] = "derez"


class Score(CardMove):
    mover = "corp"
    type: Literal["score"] = "score"


class Steal(CardMove):
    """Also for any other card that goes to the Runner's score area."""

    mover = "runner"
    type: Literal["steal"] = "steal"


class Forfeit(BySide, CardMove):
    type: Literal["forfeit"] = "forfeit"
    to_opponent: Flag = False  # it goes to the other score area


class Trash(BySide, CardMove):
    """`side` did it. The Runner pays the trash cost of a Corp card in a run."""

    needs_card = False
    type: Literal["trash"] = "trash"
    paid: Amount | None = None
    facedown: Flag = False  # the Corp names in secret a card that the Runner hasn't seen
    uninstalled: Flag = False  # from a hand or a deck, though one like it may be installed


class Discard(BySide, CardMove):
    """A card that came to its owner's discard pile without being played or installed.

    With the server `archives`, it lay there facedown and has been turned up.
    """

    type: Literal["discard"] = "discard"
    facedown: Flag = False  # the Corp names it in secret


class Return(BySide, CardMove):
    """An installed or discarded card goes back to its owner's hand."""

    needs_card = False
    type: Literal["return"] = "return"


class Relocate(CardMove):
    """An installed Corp card goes to another place in its slot. Without `to_index`, outermost."""

    needs_card, mover = False, "corp"
    type: Literal["relocate"] = "relocate"
    server: ServerName
    to: ServerName
    to_index: Amount | None = None
    swaps: Flag = False  # the card that was there takes its place


class Reveal(CardMove):
    """A hidden card was shown, and stays where it is."""

    mover = "corp"
    type: Literal["reveal"] = "reveal"


class Register(CardMove):
    """Says in secret which card a facedown one is."""

    type: Literal["register"] = "register"
    side: Side = "corp"
    faceup: Flag = False  # it is the label of a public card that was typed
    area: Literal["ice", "root", "rig", "scored", "discard"] | None = None  # where that card lies


class Run(Move):
    mover = "runner"
    type: Literal["run"] = "run"
    server: ServerName


class RunStep(Move):
    """`success` skips to the access. `end` is for a subroutine, or for after the access."""

    mover = "runner"
    type: Literal["step"] = "step"
    step: Literal["continue", "jack_out", "success", "end"]


class Spend(BySide):
    """Unlike an adjustment, it draws on bad publicity in a run and must be affordable."""

    type: Literal["spend"] = "spend"
    amount: Amount


class Trace(Move):
    type: Literal["trace"] = "trace"
    base: Amount
    corp: Amount = 0  # credits spent
    runner: Amount = 0


class Damage(Move):
    mover = "runner"
    type: Literal["damage"] = "damage"
    kind: Literal["net", "meat", "core", "brain"]
    amount: Amount


class Adjust(BySide, CardMove):
    """A card's counter needs the card too."""

    needs_card = False
    type: Literal["adjust"] = "adjust"
    counter: Literal[PlayerCounter, CardCounter]
    by: Difference


class Count(BySide, CardMove):
    """The true total, as counted at the table. A card's counter needs the card too."""

    needs_card = False
    type: Literal["count"] = "count"
    counter: Literal[PlayerCounter, CardCounter]
    value: Difference

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.value < 0 and self.counter not in ("points", "hand_size"):
            raise ValueError(f"a count of {self.counter.replace('_', ' ')} can't be below 0")
        return self


class Answer(BySide):
    """To a choice or a question, or with the option "undo", to a line that a card wrote."""

    type: Literal["answer"] = "answer"
    prompt: Annotated[str, StringConstraints(max_length=300)]
    option: Annotated[str, StringConstraints(max_length=50)]


class Use(BySide, CardMove):
    """A paid ability, by its number in the card's script. Without one, it is the first."""

    type: Literal["use"] = "use"
    ability: Amount | None = None


class Break(CardMove):
    """It names what breaks. Unless it says, that is all that is left of the ice being met."""

    mover = "runner"
    type: Literal["break"] = "break"
    ice: Amount | None = None  # its index in `server`
    subroutines: Amount | None = None
    paid: Amount | None = None


class Fire(CardMove):
    """It names the ice. Without `subroutine`, which counts from 1, they all fire."""

    mover = "corp"
    type: Literal["fire"] = "fire"
    subroutine: Amount | None = None


class Change(BaseModel):
    model_config = ConfigDict(frozen=True)

    side: Side
    counter: Literal[PlayerCounter, CardCounter, FreeMove, "draw", "net", "meat", "core"]
    by: Difference


class Effect(BySide, CardMove):
    """A card's ability: its price and what it did, in one event."""

    type: Literal["effect"] = "effect"
    clicks: Amount = 0
    paid: Amount = 0
    trashes: Flag = False
    changes: Annotated[list[Change], Field(max_length=20)] = Field(default_factory=list)


class Mulligan(BySide):
    type: Literal["mulligan"] = "mulligan"


class EndTurn(Move):
    """With `side`, a second tap can't end the opponent's turn too."""

    type: Literal["end_turn"] = "end_turn"
    side: Side | None = None


class TimeCalled(Move):
    type: Literal["time"] = "time"


class Result(Move):
    """A result that the players agree: a concession, or an ending that the tracker missed."""

    type: Literal["result"] = "result"
    winner: Literal["corp", "runner", "draw"]


EVENT_TYPES = by_type(
    *(Action, Play, Install, Advance, Rez, Derez, Score, Steal, Forfeit, Trash, Discard, Return),
    *(Reveal, Register, Run, RunStep, Spend, Trace, Damage, Adjust, Effect),
    *(Relocate, Count, Answer, Use, Break, Fire),
    *(Mulligan, EndTurn, TimeCalled, Result, Settled, Renamed),
)


def scanned(**fields: object) -> Move:
    """The move that a camera has seen."""
    kind = EVENT_TYPES[str(fields["type"])]
    assert issubclass(kind, Move)
    return kind.model_validate({"scanned": True, **fields})
