"""Cards of any game, and finding one by a title that somebody typed."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict
from rapidfuzz import fuzz, process

SUGGESTION_CUTOFF = 70  # rapidfuzz score, out of 100


class Card(BaseModel):
    """`facts` holds what only the card's own game understands."""

    model_config = ConfigDict(frozen=True)

    id: str
    title: str
    side: str = ""
    type: str = ""
    facts: dict[str, Any] = {}


def fold(title: str) -> str:
    """A title without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", title.replace("™", "")).casefold()
    # Lm takes out the modifier-letter apostrophe, which Python counts as a letter.
    return "".join(c for c in letters if c.isalnum() and unicodedata.category(c) != "Lm")


class Catalog:
    """A game's downloaded cards, together with the built-in demo set."""

    def __init__(
        self,
        downloaded: Iterable[Card] = (),
        demo: Iterable[Card] = (),
        set_names: Iterable[str] = (),
        date: str | None = None,
    ) -> None:
        self.downloaded, self.demo, self.date = list(downloaded), list(demo), date
        cards = self.demo + self.downloaded
        self.by_id = {card.id: card for card in cards}
        self.set_names = frozenset(map(fold, set_names))
        self._by_name = {fold(card.id): card for card in cards}
        self._by_name |= {fold(card.facts.get("stripped_title", card.id)): card for card in cards}
        self._by_name |= {fold(card.title): card for card in cards}
        self._suggestible = {card.id: fold(card.title) for card in self.downloaded or self.demo}

    def including(self, cards: Iterable[Card]) -> "Catalog":
        """With cards that came from another computer, whose data this one may lack."""
        extra = [card for card in cards if card.id not in self.by_id]
        return Catalog([*self.downloaded, *extra], self.demo, self.set_names, self.date)

    def find(self, title: str) -> Card | None:
        """The card with exactly this title or id, however it was typed. Never a near miss."""
        return self._by_name.get(fold(title))

    def suggest(self, title: str) -> list[str]:
        typed = fold(title)[:100]
        starting = [id_ for id_, name in self._suggestible.items() if name.startswith(typed)]
        near = process.extract(
            typed, self._suggestible, scorer=fuzz.ratio, limit=3, score_cutoff=SUGGESTION_CUTOFF
        )
        ids = dict.fromkeys([*(match[2] for match in near), *(starting if len(typed) > 2 else [])])
        return [self.by_id[id_].title for id_ in ids][:3]
