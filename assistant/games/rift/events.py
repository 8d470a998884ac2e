"""A Dimensional Rift table's settings and events."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.common.fields import Flag, Number, Payload
from assistant.common.words import normalise
from assistant.draft.events import SomeCards
from assistant.games.rift.card_set import UNALIGNED, DeckName
from assistant.rules import log
from assistant.rules.log import BySeat, MayNameCard

SEATS = (1, 2)
EXTRA_PILES = 2
EXTRA_CARDS = 3  # two picks and one dealt


def other(seat: int) -> int:
    return 3 - seat


class RiftSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    factions: list[Payload] = []  # by seat
    method: Literal["draft", "random", "prebuilt"] = "draft"
    piles: Annotated[Number, Field(le=20)] = 5
    picks: Annotated[Number, Field(le=10)] = 3  # by each player from each pile
    pile_size: Annotated[Number, Field(le=100)] | None = None
    extra_pile_size: Annotated[Number, Field(ge=4, le=100)] = 5

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len(self.factions) not in (0, len(SEATS)):
            raise ValueError("factions: name one for each of the two seats")
        if UNALIGNED in map(normalise, self.factions):
            raise ValueError("factions: Unaligned is not a faction")
        if self.pile_size and self.pile_size < self.turns:
            raise ValueError(f"pile_size: {self.picks} picks each need at least {self.turns} cards")
        return self

    @property
    def turns(self) -> int:
        """At one main pile."""
        return len(SEATS) * self.picks

    def unaligned(self, deck: DeckName) -> int:
        """How many Unaligned cards each player ends with."""
        return self.piles * self.picks if deck == "main" else EXTRA_CARDS


class PileRegistered(SomeCards):
    type: Literal["pack"] = "pack"
    deck: DeckName | None = None  # otherwise its place among the piles tells
    seat: Number | None = None  # whose camera it was spread for


class Move(MayNameCard, BySeat):
    """A seat and one card: known by its label, only by its title, or `unseen`."""

    unseen: Flag = False
    deck: DeckName | None = None  # for a card of no registered pile
    missed: Flag = False  # it happened at some earlier turn
    unsure: Flag = False  # when it happened, or what kind of move it was, is the camera's guess
    own: Flag = False  # the seat sent it itself
    bare: Flag = False  # `card` was shown with no label, so it proves no fault
    another: Flag = False  # it is not the copy that was entered earlier by title
    # What this shows the seat's earlier `unsure` moves to have been, by `TakenCard.key`.
    corrects: dict[Payload, Literal["veto", "deal"]] = Field(default={}, max_length=2)

    @model_validator(mode="after")
    def _names_one_card(self) -> Self:
        if not (self.label or self.card or self.unseen):
            raise ValueError(f'a {self.type} needs a "label"')
        return self

    @property
    def may_be_made_up(self) -> bool:
        """Whether a player could have entered it without holding the card."""
        return self.own or self.bare


class Pick(Move):
    type: Literal["pick"] = "pick"


class Veto(Move):
    type: Literal["veto"] = "veto"


class Deal(Move):
    type: Literal["deal"] = "deal"
    drawn: Flag = False  # by Tableside


class Built(BySeat):
    """All of a seat's Unaligned cards, where they are drawn at random or chosen freely."""

    type: Literal["deck"] = "deck"
    cards: Annotated[list[Payload], Field(max_length=500)]
    drawn: Flag = False

    @property
    def card_ids(self) -> Sequence[str]:
        return self.cards


MOVES: dict[str, type[Pick | Veto | Deal]] = {"pick": Pick, "veto": Veto, "deal": Deal}
EVENT_TYPES = log.by_type(
    PileRegistered, Pick, Veto, Deal, Built, log.Settled, log.Published, log.Renamed
)
