"""Runoff's settings, and what can happen at its table."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from assistant.common.fields import Flag, Number, Payload
from assistant.rules.log import BySeat, Event, MayNameCard, NamesLabels, Renamed, Settled, by_type

MEGA = "mega"  # the mega-deck's key among a table line's `decks`
MAX_FACTIONS, MAX_SERVERS = 12, 12

Factions = Annotated[list[Payload], Field(min_length=1, max_length=MAX_FACTIONS)]
Amount = Annotated[int, Field(ge=0, le=99, strict=True)]
Change = Annotated[int, Field(ge=-999, le=999, strict=True)]
Deck = Literal["own", "mega"]


class RunoffSettings(BaseModel):
    runners: Factions  # one a seat
    corps: Factions
    servers: Annotated[Number, Field(le=MAX_SERVERS)] = 3
    opening_hand: Amount = 5
    credits: Amount = 5
    income: Amount = 0  # for each player, as every turn after the first begins

    @field_validator("runners", "corps")
    @classmethod
    def _differ(cls, factions: list[str]) -> list[str]:
        if len(set(factions)) < len(factions):
            raise ValueError("name each faction only once")
        if MEGA in factions:
            raise ValueError(f'"{MEGA}" is the mega-deck, not a faction')
        return factions


class NamesCard(MayNameCard):
    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if not (self.label or self.card):
            raise ValueError('give the card\'s "label", or its id as "card"')
        return self


class ByCorp(Event):
    corp: Payload


class CorpDraw(ByCorp, NamesCard):
    type: Literal["corp_draw"] = "corp_draw"


class MegaDraw(ByCorp, NamesCard):
    type: Literal["mega_draw"] = "mega_draw"


class SkipDraw(ByCorp):
    """A Corp goes without a draw: this once, or from now on if the deck is `empty`."""

    type: Literal["skip_draw"] = "skip_draw"
    deck: Deck
    empty: bool = False


class DiscardUpgrade(ByCorp, NamesCard):
    """The table finds an upgrade useless."""

    type: Literal["discard_upgrade"] = "discard_upgrade"


class BadPublicity(ByCorp):
    type: Literal["bad_publicity"] = "bad_publicity"
    by: Change = 1


class MoveCard(ByCorp, NamesCard):
    """A Corp's card goes to server `to`, or is trashed. Without `server` it is an upgrade."""

    type: Literal["move"] = "move"
    server: Number | None = None
    to: Number | None = None


class Hand(NamesLabels, BySeat):
    """These cards are in a player's hand."""

    type: Literal["hand"] = "hand"
    labels: list[Payload] = Field(default=[], max_length=100)
    card: Payload | None = None
    typed: Flag = False  # where the hand has a label's title with no label, that is this card

    @model_validator(mode="after")
    def _names_some(self) -> Self:
        if not (self.labels or self.card):
            raise ValueError('give the cards\' "labels", or one id as "card"')
        return self

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.card] if self.card else []


class Draw(BySeat):
    """A card's effect lets a player draw from the mega-deck, and the card is not shown."""

    type: Literal["draw"] = "draw"


class Trade(BySeat, MayNameCard):
    type: Literal["trade"] = "trade"
    to_seat: Number


class Install(BySeat, NamesCard):
    type: Literal["install"] = "install"


class Keep(BySeat):
    """What a player stole and didn't install goes into their hand."""

    type: Literal["keep"] = "keep"


class Trash(BySeat, NamesCard):
    type: Literal["trash"] = "trash"
    zone: Literal["rig", "hand"] = "rig"


class Run(BySeat):
    type: Literal["run"] = "run"
    corp: Payload
    server: Number
    runner: Payload | None = None  # by default, the first who can run

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.runner] if self.runner else []


class RunEnd(BySeat):
    type: Literal["run_end"] = "run_end"
    successful: bool


class Damage(BySeat):
    type: Literal["damage"] = "damage"
    kind: Literal["net", "meat", "core", "brain"]
    amount: Annotated[Number, Field(le=99)] = 1
    runner: Payload | None = None  # by default, whoever led the player's latest run


class Adjust(BySeat):
    type: Literal["adjust"] = "adjust"
    counter: Literal["credits", "tags", "memory"]
    by: Change


class EndTurn(Event):
    type: Literal["end_turn"] = "end_turn"
    seat: Number | None = None  # by default, everyone's


class EndGame(Event):
    """The table stops here, and the game is scored as it stands."""

    type: Literal["end_game"] = "end_game"


# Nobody owns the Corps, so any player may work them.
CORP_CHORES = (CorpDraw, MegaDraw, SkipDraw, DiscardUpgrade, BadPublicity, MoveCard)
PLAYER_MOVES = (Hand, Draw, Trade, Install, Keep, Trash, Run, RunEnd, Damage, Adjust, EndTurn)
EVENT_TYPES = by_type(*CORP_CHORES, *PLAYER_MOVES, EndGame, Settled, Renamed)
