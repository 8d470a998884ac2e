"""A draft's settings and events."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.log import Event, Number, Payload, Renamed, Settled, by_type

Labels = Annotated[list[Payload], Field(max_length=5000)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sides: list[str]  # none in a game without sides
    boosters: Annotated[Number, Field(le=12)]  # for each side
    pack_size: Annotated[Number, Field(le=40)] | None = None
    registration: Literal["before", "opener", "none"] = "before"


class PackRegistered(Event):
    type: Literal["pack"] = "pack"
    labels: Labels
    seat: Number | None = None
    booster: Number | None = None
    side: str | None = None  # no secret: the card backs show it
    own: Annotated[bool, Field(strict=True)] = False  # on the word of its opener alone

    @property
    def payloads(self) -> Sequence[str]:
        return self.labels


class OneCard(Event):
    """A title typed by hand gives `card` alone: it says which card, but not which copy."""

    seat: Number
    label: Payload | None = None
    card: Payload | None = None

    @model_validator(mode="after")
    def _names_one_card(self) -> Self:
        if self.label is None and self.card is None:
            raise ValueError(f'a {self.type} needs a "label"')
        return self

    @property
    def payloads(self) -> Sequence[str]:
        return [self.label] if self.label else []

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.card] if self.card else []


class Pick(OneCard):
    type: Literal["pick"] = "pick"
    maybe_late: Annotated[bool, Field(strict=True)] = False  # it may belong before earlier picks


class Pile(Event):
    type: Literal["pile"] = "pile"
    seat: Number
    labels: Labels
    ordered: Annotated[bool, Field(strict=True)] = False

    @property
    def payloads(self) -> Sequence[str]:
        return self.labels


class PoolListed(Event):
    """A seat's whole pool, typed or pasted. It replaces the last, and fills out the scans."""

    type: Literal["pool"] = "pool"
    seat: Number
    cards: Annotated[dict[Payload, Annotated[Number, Field(le=999)]], Field(max_length=1000)]

    @property
    def card_ids(self) -> Sequence[str]:
        return list(self.cards)


class BoosterMarked(Event):
    """The host's word on a booster, for when the scans alone can't tell."""

    type: Literal["booster"] = "booster"
    booster: Number
    state: Literal["started", "ended", "unscanned"]


class Published(Event):
    type: Literal["publish"] = "publish"


class PackedUp(Event):
    type: Literal["packup"] = "packup"
    labels: Labels

    @property
    def payloads(self) -> Sequence[str]:
        return self.labels


EVENT_TYPES = by_type(
    PackRegistered, Pick, Pile, BoosterMarked, Settled, Published, PackedUp, Renamed
)
