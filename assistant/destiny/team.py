"""A list taken apart into team, battlefield and deck."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.cards import Card, Catalog, fold
from assistant.destiny import cards
from assistant.destiny.cards import BATTLEFIELD, CHARACTER, PLOT

MAX_POINTS = 30
CODY, CLONE_TROOPER, GRIEVOUS, KANAN = "08073", "05038", "09021", "12055"
DEATH_STAR_EXPERTS = ("12021", "12056")


@dataclass(frozen=True)
class Member:
    """A character or a plot. With more than one die it is elite."""

    card: Card
    dice: int = 1


class Build:
    def __init__(self, listed: Mapping[str, int], catalog: Catalog) -> None:
        self.catalog = catalog
        entries = [(card, listed[card.id]) for card in catalog.in_order(listed) if listed[card.id]]
        self.deck = [(card, n) for card, n in entries if cards.goes_in_the_deck(card)]
        self.battlefields = [c for c, n in entries if c.type == BATTLEFIELD for _ in range(n)]
        team = [(card, n) for card, n in entries if card.type in (CHARACTER, PLOT)]
        self.team = [member for card, n in team for member in _members(card, n, pair_up=False)]
        self.paired_up = False
        if self.points > MAX_POINTS:
            self._try_as_elite([m for card, n in team for m in _members(card, n, pair_up=True)])

    def _try_as_elite(self, paired: list[Member]) -> None:
        """A list can't say whether two dice of a non-unique character are two or one elite."""
        apart, self.team = self.team, paired
        self.paired_up = self.points <= MAX_POINTS
        if not self.paired_up:
            self.team = apart

    @property
    def characters(self) -> list[Card]:
        return [member.card for member in self.team if member.card.type == CHARACTER]

    @property
    def plots(self) -> list[Card]:
        return [member.card for member in self.team if member.card.type == PLOT]

    @property
    def size(self) -> int:
        return sum(copies for _, copies in self.deck)

    @property
    def copies_by_name(self) -> Counter[str]:
        return Counter(fold(cards.name(card)) for card, n in self.deck for _ in range(n))

    def has(self, code: str) -> int:
        """How many of the team are this card."""
        return sum(cards.first_printing(member.card) == code for member in self.team)

    @property
    def points(self) -> int:
        return sum(map(self.value, self.team))

    def value(self, member: Member) -> int:
        values = cards.point_values(member.card)
        return values[min(member.dice, len(values)) - 1] - self._discount(member.card)

    def _discount(self, card: Card) -> int:
        if card.type == PLOT:
            return cards.has_subtype(card, "death-star") * sum(map(self.has, DEATH_STAR_EXPERTS))
        code = cards.first_printing(card)
        return (
            (code == CLONE_TROOPER and bool(self.has(CODY)))
            + (cards.has_subtype(card, "droid") and bool(self.has(GRIEVOUS)))
            + (code == KANAN and sum(cards.has_subtype(c, "spectre") for c in self.characters) > 1)
        )


def _members(card: Card, count: int, pair_up: bool) -> Iterator[Member]:
    """A unique character's count is its dice, and so is that of a plot that can be elite."""
    can_be_elite = len(cards.point_values(card)) > 1
    if can_be_elite if card.type == PLOT else cards.is_unique(card):
        yield Member(card, count)
        return
    pairs = count // 2 if pair_up and can_be_elite else 0
    yield from [Member(card, 2)] * pairs + [Member(card)] * (count - 2 * pairs)
