"""The settings and events that Destiny adds to a pack draft's."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from assistant.destiny.rivals import SEALED_PACKS
from assistant.draft import events
from assistant.labels import MAX_SEATS
from assistant.log import Event, Number, Payload, Renamed, Settled, by_type


class DraftSettings(events.Settings):
    redraft: Annotated[bool, Field(strict=True)] = False  # agreed before the first pack is opened


class SealedSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    packs: Annotated[Number, Field(le=36)] = SEALED_PACKS


class RedraftOpened(Event):
    """The rares and legendaries are laid out, for the seats to choose from in this order."""

    type: Literal["redraft"] = "redraft"
    order: Annotated[list[Number], Field(max_length=MAX_SEATS)]


class Claim(Event):
    """A card chosen in the redraft: by its label, or tapped."""

    type: Literal["claim"] = "claim"
    seat: Number
    label: Payload | None = None
    card: Payload | None = None

    @model_validator(mode="after")
    def _names_one_card(self) -> Self:
        if self.label is None and self.card is None:
            raise ValueError('a claim needs a "label" or a "card"')
        return self

    @property
    def payloads(self) -> Sequence[str]:
        return [self.label] if self.label else []

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.card] if self.card else []


DRAFT_EVENTS = events.EVENT_TYPES | by_type(events.PoolListed, RedraftOpened, Claim)
SEALED_EVENTS = by_type(
    events.Pick, events.Pile, events.PoolListed, events.Published, Settled, Renamed
)
