"""Sorts the registered piles into main and extra ones, and says whether that can be trusted.

The result is public, so it never depends on which cards a pile holds.
"""

from functools import cached_property

from assistant.games.rift.card_set import DeckName, deck_of, may_be_drafted
from assistant.games.rift.events import EXTRA_PILES
from assistant.games.rift.reported import Pile, Reported, TakenCard


class Piles:
    def __init__(self, reported: Reported) -> None:
        self._reported, self._settings = reported, reported.settings
        self.main: list[Pile] = []
        self.extra: list[Pile] = []
        for pile in reported.piles:
            by_place = "main" if len(self.main) < self._settings.piles else "extra"
            self.of_deck(pile.deck or by_place).append(pile)

    def of_deck(self, deck: str) -> list[Pile]:
        return self.main if deck == "main" else self.extra

    def needed(self, deck: DeckName) -> int:
        return self._settings.piles if deck == "main" else EXTRA_PILES

    @cached_property
    def muddled(self) -> bool:
        """A pile seems to have been left out or split, so the numbers of the rest are in doubt."""
        settings = self._settings
        if len(self.main) > settings.piles or len(self.extra) > EXTRA_PILES:
            return True
        if any(map(self._may_be_main, self.extra)):
            return True
        if len(self.extra) < EXTRA_PILES and any(map(self._may_be_extra, self.main[-2:])):
            return True
        one_lacking = len(self.main) < settings.piles
        return one_lacking and (bool(self.extra) or self.passed_over >= settings.picks)

    def _may_be_main(self, pile: Pile) -> bool:
        """Too large for an extra pile, and large enough for a main one or the rest of one."""
        size, sizes = pile.size, [each.size for each in self.main]
        if pile.deck or size <= self._settings.extra_pile_size:
            return False
        return size >= min(sizes) or size + min(sizes) <= max(sizes)

    def _may_be_extra(self, pile: Pile) -> bool:
        """An extra pile may hold a spare card, since a set's number of them can be odd."""
        size, usual = pile.size, self._settings.extra_pile_size
        is_short = any(each.size > size for each in self.main)
        is_late = len(self.main) == self._settings.piles
        return not pile.deck and size <= usual + (is_short and is_late)

    @cached_property
    def passed_over(self) -> int:
        """Picks from no known pile, before the last from a known one: perhaps a whole pile's."""
        known = [bool(self._reported.piles_holding(take.label)) for take in self._reported.takes]
        while known and not known[-1]:
            known.pop()
        return known.count(False)

    def holding(self, label: str | None) -> Pile | None:
        """The pile that a card surely came from."""
        piles = self._reported.piles_holding(label)
        return piles[0] if len(piles) == 1 and not self.muddled else None

    def deck_of(self, take: TakenCard) -> DeckName | None:
        if pile := self.holding(take.label):
            return "main" if pile in self.main else "extra"
        return take.move.deck if take.kind == "pick" else "extra"

    def size(self, deck: DeckName) -> int | None:
        """How many cards a whole pile has at most, if that is known."""
        if deck == "extra":
            return self._settings.extra_pile_size
        return self._settings.pile_size or self._largest_possible

    @cached_property
    def _largest_possible(self) -> int | None:
        header = self._reported.header
        if not all(pile.labels <= header.labels.keys() for pile in self._reported.piles):
            return None
        cards = [card for card in map(header.card, header.labels.values()) if may_be_drafted(card)]
        # Without card data, any card might be for the main piles.
        main = sum(deck_of(card) != "extra" for card in cards)
        main = min(main, len(cards) - sum(pile.size for pile in self.extra))
        size = max([main // self._settings.piles, *(pile.size for pile in self.main)])
        return size if size >= self._settings.turns else None

    def is_whole(self, pile: Pile) -> bool:
        size = self.size("main" if pile in self.main else "extra")
        return size is not None and pile.size >= size

    def looks_whole(self, pile: Pile) -> bool:
        """Piles are equal, and a camera seldom misses just as many labels of each."""
        sizes = {other.size for other in self.main}
        alike = len(self.main) > 1 and len(sizes) == 1 and not self._settings.pile_size
        return self.is_whole(pile) or (pile in self.main and alike)
