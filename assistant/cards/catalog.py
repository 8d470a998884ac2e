"""Cards of any game, and finding one by a title that somebody typed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints
from rapidfuzz import fuzz, process

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.common.words import normalise

CODE_DIGITS = 5
SUGGESTION_CUTOFF = 70  # rapidfuzz score, out of 100


def _as_keyword(value: object) -> object:
    return "_".join(value.lower().split()) if isinstance(value, str) else value


# In published card data. The rules compare keywords exactly, so "Event " must become "event".
AS_KEYWORD = BeforeValidator(_as_keyword)
Text = Annotated[str, StringConstraints(min_length=1)]
Keyword = Annotated[Text, AS_KEYWORD]


class Card(BaseModel):
    """`facts` holds what only the card's own game understands."""

    model_config = ConfigDict(frozen=True)

    id: str
    title: str
    side: str = ""
    type: str = ""
    facts: dict[str, Any] = {}

    @property
    def is_identity(self) -> bool:
        return self.type.endswith("identity")


class Marked(NamedTuple):
    copies: int
    elite: bool = False  # two of those copies are one card with two dice


@dataclass
class Catalog:
    """A game's downloaded cards, together with the built-in demo set."""

    downloaded: Sequence[Card] = ()
    demo: Sequence[Card] = ()
    date: str | None = None  # of the downloaded data, if that is known
    ended: Finding | None = None  # says so, if the data's publisher has stopped
    set_names: frozenset[str] = frozenset()  # normalised
    codes: Mapping[str, str] = field(default_factory=dict)  # card ids by printing code
    other_faces: Mapping[str, int] = field(default_factory=dict)  # by code: how many backs it has
    data: Mapping[str, Any] = field(default_factory=dict)  # what else the game stored

    def __post_init__(self) -> None:
        cards = [*self.demo, *self.downloaded]
        self.by_id = {card.id: card for card in cards}
        self._by_name = {normalise(card.id): card for card in cards}
        self._by_name |= {
            normalise(card.facts.get("stripped_title", card.id)): card for card in cards
        }
        self._by_name |= {normalise(card.title): card for card in cards}
        self._suggestible = {
            card.id: normalise(card.title) for card in self.downloaded or self.demo
        }

    @property
    def provenance(self) -> str:
        if not self.downloaded:
            return "Demo cards only"
        return f"Card data of {self.date}" if self.date else "Undated card data"

    @cached_property
    def printings(self) -> dict[str, list[str]]:
        """Each printed card's codes, the newest first."""
        codes: dict[str, list[str]] = {}
        for code, card_id in sorted(self.codes.items(), reverse=True):
            codes.setdefault(card_id, []).append(code)
        return codes

    def including(self, cards: Iterable[Card]) -> "Catalog":
        """With cards that came from another computer, whose data this one may lack."""
        extra = [card for card in cards if card.id not in self.by_id]
        return replace(self, downloaded=[*self.downloaded, *extra]) if extra else self

    def card(self, card_id: str) -> Card:
        """A stored id that the data no longer has stands in for its own title."""
        return self.by_id.get(card_id) or Card(id=card_id, title=card_id)

    def in_order(self, card_ids: Iterable[str]) -> list[Card]:
        """Identities first, then by type and title."""
        return sorted(
            map(self.card, card_ids), key=lambda c: (not c.is_identity, c.type, normalise(c.title))
        )

    def named(self, counts: Mapping[str, int]) -> str:
        """Such as "1 Hedge Fund and 2 Sprint"."""
        titles = sorted((self.card(card_id).title, copies) for card_id, copies in counts.items())
        return words.join(f"{copies} {title}" for title, copies in titles)

    def printed_as(self, code: str) -> Card | None:
        return self.by_id.get(self.codes.get(code.zfill(CODE_DIGITS), ""))

    def require(self, title: str) -> Card:
        if card := self.find(title):
            return card
        raise InputError(self.not_found(title.strip()) + self.did_you_mean(title))

    def not_found(self, title: str) -> str:
        return f'no card is called "{title}".'

    def did_you_mean(self, title: str) -> str:
        near = [f'"{other}"' for other in self.suggest(title)]
        return f" Did you mean {words.join(near, 'or')}?" if near else ""

    def find(self, title: str) -> Card | None:
        """The card with exactly this title or id, however it was typed. Never a near miss."""
        return self._by_name.get(normalise(title))

    def find_noted(self, title: str, note: str) -> Card | None:
        """The card with this title, when its set came after it in brackets."""
        return self.find(title)

    def is_called(self, card: Card, title: str) -> bool:
        """For a card that was found with this title and something in brackets."""
        return True

    def is_a_set(self, note: str) -> bool:
        """With or without a card's number. A bare small number could be a count."""
        name = re.sub(r"#\s*\d+$|\b(0\d+|1[3-9]|[2-9]\d|\d{3})$", "", note.strip())
        return normalise(note) in self.set_names or normalise(name) in self.set_names

    def without_mark(self, title: str) -> tuple[str, str]:
        """The title and, apart from it, a word that the game's players put with it."""
        return title, ""

    def marked(self, card: Card, copies: int | None, remark: str) -> Marked | None:
        """What such a word, or one in brackets, makes of a line. None if the game can't tell."""
        return None

    def suggest(self, title: str, cutoff: int = SUGGESTION_CUTOFF) -> list[str]:
        """Titles that are nearly this one, and then those that contain it."""
        typed = normalise(title)[:100]
        near = process.extract(
            typed, self._suggestible, scorer=fuzz.ratio, limit=3, score_cutoff=cutoff
        )
        ids = [match[2] for match in near]
        if len(typed) > 3:
            ids += [card_id for card_id, name in self._suggestible.items() if typed in name]
        return [self.by_id[card_id].title for card_id in dict.fromkeys(ids)][:3]
