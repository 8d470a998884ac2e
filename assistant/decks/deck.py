"""A deck, the rules that it is held to, and the answer."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from assistant.cards import Card, Catalog
from assistant.findings import Finding


class Deck(BaseModel):
    model_config = ConfigDict(frozen=True)

    identity: str | None = None
    cards: dict[str, int] = {}  # copies by card id
    name: str = ""

    @property
    def everything(self) -> Counter[str]:
        return Counter([self.identity] if self.identity else []) + Counter(self.cards)

    def copies(self, catalog: Catalog) -> list[Card]:
        return [catalog.card(card_id) for card_id in self.everything.elements()]


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: str
    on: datetime.date  # chooses the card pool and the restriction list
    list: str = ""  # chooses them by name instead
    faction_identities: bool = False  # in a draft
    printed_limits: bool = False  # in a draft


@dataclass(frozen=True)
class Pool:
    """What a drafter may build from, the starter included."""

    cards: Counter[str]
    unseen: int = 0  # picks that were never scanned, and so could be anything


@dataclass(frozen=True)
class Legality:
    findings: list[Finding]
    size: int
    totals: dict[str, int] = field(default_factory=dict)  # the game's own, such as influence
    summary: list[str] = field(default_factory=list)  # the totals in words, with their limits
    rules_used: str = ""

    @property
    def legal(self) -> bool:
        return not any(finding.severity == "violation" for finding in self.findings)


class DeckRules(Protocol):
    """A game's deck building."""

    @property
    def formats(self) -> Mapping[str, str]:
        """Titles by id. A draft's deck format has the id of its table format."""

    def lists(self, format_id: str, catalog: Catalog) -> Mapping[str, str]:
        """The format's restriction lists to choose from: names by id, newest first."""

    def describe(self, rules: Rules, catalog: Catalog) -> str:
        """Which list is in force, and the data's date. Raises `InputError` if none can be."""

    def check(self, deck: Deck, rules: Rules, catalog: Catalog, pool: Pool | None) -> Legality:
        """Every fault together. The deck must have an identity."""

    def draft_identities(self, rules: Rules, catalog: Catalog, cards: Sequence[Card]) -> list[Card]:
        """Those allowed with these cards, the usual one first. None outside a draft."""

    def kept_beside(self, deck: Deck, extra: Counter[str], catalog: Catalog) -> Counter[str]:
        """Those of the extra cards that the deck rightly keeps in its box."""

    def download_address(self, link: str) -> str | None:
        """Where the list behind a link to a deck-building site can be fetched."""
