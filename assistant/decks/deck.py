"""A deck, the rules that it is held to, and the answer."""

import datetime
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding


class Deck(BaseModel):
    model_config = ConfigDict(frozen=True)

    identity: str | None = None
    cards: dict[str, int] = {}  # copies by card id
    # Pairs of those copies that the list calls one elite card, where they could be two cards.
    elite: dict[str, int] = {}
    name: str = ""

    @property
    def everything(self) -> Counter[str]:
        return Counter([self.identity] if self.identity else []) + Counter(self.cards)

    def has_the_cards_of(self, other: "Deck") -> bool:
        """Whatever either is called."""
        return (self.everything, self.elite) == (other.everything, other.elite)

    def copies(self, catalog: Catalog) -> list[Card]:
        return [catalog.card(card_id) for card_id in self.everything.elements()]


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: str
    on: datetime.date  # chooses the card pool and the restriction list
    list: str = ""  # chooses them by name instead
    faction_identities: bool = False  # in a draft
    printed_limits: bool = False  # in a draft
    numbers: dict[str, int] = {}  # the game's settings, where they were given


@dataclass(frozen=True)
class Pool:
    """What a drafter may build from, the starter included."""

    cards: Counter[str]
    unseen: int = 0  # picks that were never scanned, and so could be anything


def fault(code: str, message: str, advice: str) -> Finding:
    return Finding(code, "violation", message, advice)


@dataclass(frozen=True)
class Legality:
    findings: list[Finding]
    size: int
    totals: dict[str, int] = field(default_factory=dict)  # the game's own, by name
    summary: list[str] = field(default_factory=list)  # the totals in words, with their limits
    rules_used: str = ""

    @property
    def legal(self) -> bool:
        return not any(finding.severity == "violation" for finding in self.findings)


@dataclass(frozen=True)
class Setting:
    """A number in a game's deck rules that a group may change."""

    label: str
    default: int
    allowed: range = range(1000)


class DeckRules(ABC):
    """A game's deck building. A game gives `formats` and `check`; the rest is optional."""

    formats: Mapping[str, str]  # titles by id; a draft's has the id of its table format
    pool_formats: Collection[str] = ()  # those whose decks may be held to a pool
    starter_is_fixed = False  # or else one that was labelled for a seat takes its place
    has_identity = False
    outside_the_deck = ""  # the cards that don't add to its size, such as "the identity"
    settings: Mapping[str, Setting] = {}  # by the name that `Rules.numbers` uses
    switches: Mapping[str, str] = {}  # labels by field of `Rules`, for the pool formats
    list_sources = "plain text or a spreadsheet"  # in words, for whoever loads lists
    list_label, no_list = "Ban list", "The one in force on that date"  # for choosing among `lists`
    link_site = ""  # the site whose links `download_address` knows

    @abstractmethod
    def check(self, deck: Deck, rules: Rules, catalog: Catalog, pool: Pool | None) -> Legality:
        """Every fault together. In a game with identities, the deck must have one."""

    def numbers(self, rules: Rules) -> dict[str, int]:
        """Every setting's value under these rules. Raises `InputError` for one that can't be."""
        for name, value in rules.numbers.items():
            if name not in self.settings:
                known = f"it has {words.join(self.settings)}" if self.settings else "it has none"
                raise InputError(f'{rules.format} has no setting "{name}": {known}')
            if value not in (allowed := self.settings[name].allowed):
                raise InputError(f"{self.settings[name].label}: use {allowed[0]} to {allowed[-1]}")
        return {name: setting.default for name, setting in self.settings.items()} | rules.numbers

    def lists(self, format_id: str, catalog: Catalog) -> Mapping[str, str]:
        """The format's restriction lists to choose from: names by id, newest first."""
        return {}

    def describe(self, rules: Rules, catalog: Catalog) -> str:
        """Which rules are in force, and the data's date. Raises `InputError` if none can be."""
        if rules.list:
            raise InputError(f"{rules.format} has no restriction lists")
        changed = [
            f"{self.settings[name].label}: {value}. "
            for name, value in self.numbers(rules).items()
            if value != self.settings[name].default
        ]
        return f"{self.formats[rules.format]}. {''.join(changed)}{catalog.provenance}."

    def stale_data(self, rules: Rules, catalog: Catalog) -> Finding | None:
        """A warning, if a verdict rests on a list that a newer one may have replaced."""
        return None

    def under(self, rules: Rules, catalog: Catalog) -> Catalog:
        """The cards, with any values that these rules change."""
        return catalog

    def draft_identities(self, rules: Rules, catalog: Catalog, cards: Sequence[Card]) -> list[Card]:
        """Those allowed with these cards, the usual one first. None outside a draft."""
        return []

    def adds_to_size(self, card: Card) -> bool:
        """Whether the card is shuffled into the deck, and so is counted with it."""
        return not card.is_identity

    def size(self, cards: Mapping[str, int], catalog: Catalog) -> int:
        return sum(n for card, n in cards.items() if self.adds_to_size(catalog.card(card)))

    def on_the_table(self, deck: Deck, catalog: Catalog) -> Counter[str]:
        """The physical cards that a list stands for."""
        return deck.everything

    def kept_beside(self, deck: Deck, extra: Counter[str], catalog: Catalog) -> Counter[str]:
        """Those of the extra cards that the deck rightly keeps in its box."""
        return Counter()

    def as_listed(self, deck: Deck, found: Counter[str], catalog: Catalog) -> Counter[str]:
        """The cards that were found, under the ids that the list uses for them."""
        return found

    def whole_pool(self, deck: Deck, pool: Mapping[str, int], catalog: Catalog) -> dict[str, int]:
        """The copies to set for a builder who starts from everything, and then cuts."""
        return dict(pool)

    def download_address(self, link: str) -> str | None:
        """Where the list behind a link to a deck-building site can be fetched."""
        return None
