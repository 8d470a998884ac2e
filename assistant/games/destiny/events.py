"""The settings and events that Destiny adds to a pack draft's."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from assistant.common.fields import Flag, Number
from assistant.draft import events
from assistant.draft.sealed import Removed
from assistant.games.destiny.rivals import SEALED_PACKS
from assistant.labels.payloads import MAX_SEATS
from assistant.rules.log import Event, Published, Renamed, Settled, by_type


class RivalsSettings(events.DraftSettings):
    redraft: Flag = False  # agreed before the first pack is opened


class SealedSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    packs: Annotated[Number, Field(le=36)] = SEALED_PACKS


class RedraftOpened(Event):
    """The rares and legendaries are laid out, for the seats to choose from in this order."""

    type: Literal["redraft"] = "redraft"
    order: Annotated[list[Number], Field(max_length=MAX_SEATS)]


class Claim(events.OneCard):
    """A card chosen in the redraft."""

    type: Literal["claim"] = "claim"


DRAFT_EVENTS = events.EVENT_TYPES | by_type(events.PoolListed, RedraftOpened, Claim)
SEALED_EVENTS = by_type(
    events.Pick, events.Pile, events.PoolListed, Removed, Published, Settled, Renamed
)
