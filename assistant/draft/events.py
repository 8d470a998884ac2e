"""A draft's settings and events."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.common.fields import Flag, Number, Payload
from assistant.rules import log
from assistant.rules.log import BySeat, Event, MayNameCard


class DraftSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sides: list[str]  # none in a game without sides
    boosters: Annotated[Number, Field(le=12)]  # for each side
    pack_size: Annotated[Number, Field(le=40)] | None = None
    registration: Literal["before", "opener", "none"] = "before"
    faces: Flag | None = None  # false where every card has a label, so that none is looked for


class SomeCards(Event):
    """`cards` has an id for each copy that has no label."""

    labels: list[Payload] = Field(default=[], max_length=5000)
    cards: list[Payload] = Field(default=[], max_length=1000)

    @model_validator(mode="after")
    def _names_some_cards(self) -> Self:
        if self.model_fields_set.isdisjoint(("labels", "cards")):
            raise ValueError(f'a {self.type} needs "labels" or "cards"')
        return self

    @property
    def payloads(self) -> Sequence[str]:
        return self.labels

    @property
    def card_ids(self) -> Sequence[str]:
        return self.cards

    def as_json(self) -> dict[str, Any]:
        """With `labels` even if it names nothing, or it could not be read back."""
        return super().as_json() | ({} if self.cards else {"labels": self.labels})


class PackRegistered(SomeCards):
    type: Literal["pack"] = "pack"
    seat: Number | None = None
    booster: Number | None = None
    side: str | None = None  # no secret: the card backs show it
    own: Flag = False  # sent by its opener, and not by the host or a shared camera
    adds_to: Number | None = None  # the event that registered a pack, which lacked these cards


class OneCard(MayNameCard, BySeat):
    """A face or a typed title gives `card` alone: it says which card, but not which copy."""

    @model_validator(mode="after")
    def _names_one_card(self) -> Self:
        if self.label is None and self.card is None:
            raise ValueError(f'a {self.type} needs a "label"')
        return self


class Pick(OneCard):
    type: Literal["pick"] = "pick"
    by: Literal["face", "hand"] | None = None  # how a `card` was entered at the table
    maybe_late: Flag = False  # it may belong before earlier picks
    own: Flag = False  # sent by the seat itself


class Pile(SomeCards, BySeat):
    type: Literal["pile"] = "pile"
    ordered: Flag = False
    own: Flag = False  # sent by the seat itself


class PoolListed(BySeat):
    """A seat's whole pool, typed or pasted. It replaces the last, and fills out the scans."""

    type: Literal["pool"] = "pool"
    cards: Annotated[dict[Payload, Annotated[Number, Field(le=999)]], Field(max_length=1000)]

    @property
    def card_ids(self) -> Sequence[str]:
        return list(self.cards)


class BoosterMarked(Event):
    """The host says how a booster stands, for when the scans alone can't tell."""

    type: Literal["booster"] = "booster"
    booster: Number
    state: Literal["started", "ended", "unscanned"]


class PackedUp(SomeCards):
    type: Literal["packup"] = "packup"


EVENT_TYPES = log.by_type(
    PackRegistered, Pick, Pile, BoosterMarked, log.Settled, log.Published, PackedUp, log.Renamed
)
