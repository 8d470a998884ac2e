"""The cards that a few typed letters may mean, likeliest first.

The order rests on what both players know, and on the lists that the typist may read.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from assistant.cards.catalog import Card
from assistant.common.words import normalise
from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, number
from assistant.games.netrunner.play import whereabouts
from assistant.games.netrunner.play.board import PILES, SERVER_TYPES, slot_for
from assistant.games.netrunner.play.state import GameState

# What each thing adds to a card's rank.
WHOLE_TITLE, START, INITIALS, LATER_WORD, INSIDE = 100, 12, 9, 7, -6
FITS, MAY_FIT, LISTED, SEEN, IN_FORMAT, OWN_FACTION = 14, 9, 14, 5, 8, 2


@lru_cache(maxsize=8192)
def _words(title: str) -> tuple[str, ...]:
    return tuple(filter(None, map(normalise, re.split(r"[\s-]+", title))))


def _match(letters: str, title: str) -> int | None:
    words = _words(title)
    whole = "".join(words)
    if whole.startswith(letters):
        return WHOLE_TITLE if whole == letters else START
    if "".join(word[0] for word in words).startswith(letters):
        return INITIALS
    if letters not in whole:
        return None
    starts_a_word = any("".join(words[n:]).startswith(letters) for n in range(len(words)))
    return LATER_WORD if starts_a_word else INSIDE


@dataclass(frozen=True)
class Search:
    game: GameState
    verb: str
    typist: str | None  # a side, or None for whoever enters both sides' moves
    slot: str | None  # of the facedown card that was pointed at
    listed: Collection[str]  # the ids in the registered decks that the typist may read
    in_format: Collection[str]

    def among(self, cards: Iterable[Card], typed: str) -> list[Card]:
        letters = normalise(typed)
        ranked = [
            (-match - self._likelihood(card), card.title, card)
            for card in cards
            if not card.is_identity and (match := _match(letters, card.title)) is not None
        ]
        return [card for *_, card in sorted(ranked, key=lambda entry: entry[:2])]

    def _likelihood(self, card: Card) -> int:
        faction = str(card.facts.get("faction_id", ""))
        return (
            max(FITS * self._fits(card), MAY_FIT * self._could_be_accessed(card))
            + LISTED * (card.id in self.listed)
            + SEEN * (card.id in self.seen)
            + IN_FORMAT * (card.id in self.in_format or card.id in self.seen)
            + OWN_FACTION * (faction in self._factions or faction.startswith("neutral"))
        )

    @cached_property
    def seen(self) -> set[str]:
        board = self.game.board
        copies = [*board.installed(), *(copy for pile in PILES for copy in board.at(*pile))]
        return {copy.public.id for copy in copies if copy.public}

    @cached_property
    def _factions(self) -> set[object]:
        identities = (player.identity for player in self.game.players.values())
        return {card.facts.get("faction_id") for card in identities if card}

    @cached_property
    def _facedown_slots(self) -> set[str]:
        return {copy.place.area for copy in self.game.board.installed() if not copy.faceup}

    def _fits(self, card: Card) -> bool:
        """Whether this is a moment at which such a card is shown."""
        game = self.game
        if self.slot:
            return card.type in SERVER_TYPES and slot_for(card) == self.slot
        match self.verb:
            case "steal" | "score":
                return card.type == "agenda"
            case "install" | "register":
                return card.type not in PLAYED_TYPES and card.side == (self.typist or CORP)
            case "access":
                return self._could_be_accessed(card)
            case "reveal":
                return card.side == CORP
            case "trash" if game.may_be_accessing and self.typist != CORP:
                return number(card, "trash_cost") is not None
            case "trash" | "discard" | "use":
                return card.side == (self.typist or game.active)
        return self._is_usual(card)

    def _could_be_accessed(self, card: Card) -> bool:
        may_be_taken = card.type == "agenda" or number(card, "trash_cost") is not None
        is_open = self.verb in ("usual", "access") and not self.slot and self.typist != CORP
        return may_be_taken and is_open and self.game.may_be_accessing

    def _is_usual(self, card: Card) -> bool:
        game = self.game
        if self._could_be_accessed(card) and whereabouts.is_surely_accessing(game):
            return True
        if self.typist not in (None, card.side):
            return False
        if card.type == "ice":
            return game.is_running or game.is_permitted(CORP, "rez")
        if card.type == "agenda":
            return whereabouts.is_any_advanced(game)
        if card.type in SERVER_TYPES:
            return "root" in self._facedown_slots
        is_paid_for = card.side == RUNNER and game.is_permitted(RUNNER, "install")
        return card.side in (game.active, self.typist) or game.is_next(card.side) or is_paid_for
