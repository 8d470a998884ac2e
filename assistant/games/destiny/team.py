"""A Destiny list split into its team, battlefield and deck, with the team's points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.cards.catalog import Card, Catalog
from assistant.common.words import normalise
from assistant.decks.deck import Deck
from assistant.games.destiny import cards
from assistant.games.destiny.cards import BATTLEFIELD, CHARACTER, PLOT

MAX_POINTS = 30
CODY, CLONE_TROOPER, GRIEVOUS, KANAN = "08073", "05038", "09021", "12055"
DEATH_STAR_EXPERTS = ("12021", "12056")


@dataclass(frozen=True)
class Member:
    """A character or a plot. With more than one die it is elite."""

    card: Card
    dice: int = 1


class Build:
    def __init__(self, deck: Deck, catalog: Catalog) -> None:
        self.catalog, listed = catalog, deck.cards
        entries = [(card, listed[card.id]) for card in catalog.in_order(listed) if listed[card.id]]
        self.deck = [(card, n) for card, n in entries if cards.goes_in_the_deck(card)]
        self.battlefields = [c for c, n in entries if c.type == BATTLEFIELD for _ in range(n)]
        team = [(card, n) for card, n in entries if card.type in (CHARACTER, PLOT)]
        apart = [m for card, n in team for m in _members(card, n, deck.elite.get(card.id, 0))]
        self._field(apart)
        self.paired_up = False
        # A list may not say whether two dice of a non-unique character are two or one elite.
        if self.points > MAX_POINTS:
            self._field([m for card, n in team for m in _members(card, n, elite=n)])
            self.paired_up = self.points <= MAX_POINTS
            if not self.paired_up:
                self._field(apart)

    def _field(self, team: list[Member]) -> None:
        self.team = team
        self.characters = [member.card for member in team if member.card.type == CHARACTER]
        self.colours = set(map(cards.colour, self.characters))
        self._printings = Counter(cards.first_printing(member.card) for member in team)
        self._spectres = sum(cards.has_subtype(card, "spectre") for card in self.characters)
        self.points = sum(map(self.value, team))

    @property
    def plots(self) -> list[Card]:
        return [member.card for member in self.team if member.card.type == PLOT]

    @property
    def size(self) -> int:
        return sum(copies for _, copies in self.deck)

    @property
    def copies_by_name(self) -> Counter[str]:
        copies = Counter[str]()
        for card, number in self.deck:
            copies[normalise(cards.name(card))] += number
        return copies

    def has(self, code: str) -> int:
        """How many of the team are this card."""
        return self._printings[code]

    def value(self, member: Member) -> int:
        balanced = self.catalog.data.get("points", {}).get(cards.first_printing(member.card))
        values = cards.point_values(member.card, balanced)
        return values[min(member.dice, len(values)) - 1] - self._discount(member.card)

    def _discount(self, card: Card) -> int:
        if card.type == PLOT:
            return cards.has_subtype(card, "death-star") * sum(map(self.has, DEATH_STAR_EXPERTS))
        code = cards.first_printing(card)
        return (
            (code == CLONE_TROOPER and bool(self.has(CODY)))
            + (cards.has_subtype(card, "droid") and bool(self.has(GRIEVOUS)))
            + (code == KANAN and self._spectres > 1)
        )


def _members(card: Card, count: int, elite: int) -> Iterator[Member]:
    """`elite` is how many pairs of a non-unique character's dice may be one character each."""
    if cards.is_counted_in_dice(card):
        yield Member(card, count)
        return
    pairs = min(elite, count // 2) if cards.can_be_elite(card) else 0
    yield from [Member(card, 2)] * pairs + [Member(card)] * (count - 2 * pairs)
