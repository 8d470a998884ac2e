"""A draft's settings and events."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.common.fields import Flag, Number, Payload
from assistant.rules import log
from assistant.rules.log import BySeat, Event, MayNameCard, NamesLabels


class DraftSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sides: list[str]  # none in a game without sides
    boosters: Annotated[Number, Field(le=12)]  # for each side
    pack_size: Annotated[Number, Field(le=40)] | None = None
    registration: Literal["before", "opener", "none"] = "before"


class PackRegistered(NamesLabels):
    type: Literal["pack"] = "pack"
    seat: Number | None = None
    booster: Number | None = None
    side: str | None = None  # no secret: the card backs show it
    own: Flag = False  # sent by its opener, and not by the host or a shared camera


class OneCard(MayNameCard, BySeat):
    """A title typed by hand gives `card` alone: it says which card, but not which copy."""

    @model_validator(mode="after")
    def _names_one_card(self) -> Self:
        if self.label is None and self.card is None:
            raise ValueError(f'a {self.type} needs a "label"')
        return self


class Pick(OneCard):
    type: Literal["pick"] = "pick"
    maybe_late: Flag = False  # it may belong before earlier picks
    own: Flag = False  # sent by the seat itself


class Pile(NamesLabels, BySeat):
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


class PackedUp(NamesLabels):
    type: Literal["packup"] = "packup"


EVENT_TYPES = log.by_type(
    PackRegistered, Pick, Pile, BoosterMarked, log.Settled, log.Published, PackedUp, log.Renamed
)
