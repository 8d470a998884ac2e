"""One line of a list: a count and a title, in any of the ways that people write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.cards import Card, Catalog, fold

MAX_COPIES = 999

BULLET = re.compile(r"^[-*•·–]\s+")
PIPS = re.compile(r"[\s•●○★☆♘\u200b]+$")
COUNT_FIRST = re.compile(
    r"^(?:[x×]\s?)?([-+]?\d+(?:[.,]\d+)?)(?:\s*[x×*](?=\s)|[x×])?[\s,;:|]*(.+)$", re.I
)
COUNT_LAST = re.compile(
    r"^(.+?)(?:[\s,;:|]+[x×]\s?(\d+)|[\s,;:|]+(\d+)\s?[x×]|\s*\([x×]?(\d+)\))$", re.I
)
BARE_COUNT_LAST = re.compile(r"^(.+?)(?:\s*[\t,;:|]\s*|\s+-\s+|\s+)(\d+)$")
SET_NOTE = re.compile(r"^(.+?)\s*[(\[]([^()\[\]]*[^\d()\[\]][^()\[\]]*)[)\]](?:\s+#?\w+)?$")


@dataclass(frozen=True)
class Entry:
    line: int
    text: str  # as written, for messages
    title: str
    count: str | None = None  # given when the list has a column for it


def readings(entry: Entry, catalog: Catalog) -> list[tuple[str, Card]]:
    """Each count and card that the entry can mean.

    A line that is a whole title is that card and nothing else: "15 Minutes" is one copy.
    """
    text = clean(entry.title)
    if entry.count is not None:
        return [(entry.count, card) for card in _cards(text, catalog)]
    if card := catalog.find(text):
        # Folding drops the mark that makes "Beacon (2)" or "Beacon, 2" a count, not "Beacon 2".
        marked = re.search(r"[(,;:|\t]\s*\d+\)?$", text) and not card.title.endswith(")")
        if not marked:
            return [("1", card)]
    found = [(count, card) for count, title in splits(text) for card in _cards(title, catalog)]
    return list({(count, card.id): (count, card) for count, card in found}.values()) or [
        ("1", card) for card in _cards(text, catalog)
    ]


def clean(text: str) -> str:
    return PIPS.sub("", BULLET.sub("", text.strip()))


def splits(text: str) -> Iterator[tuple[str, str]]:
    """The ways to take a count off the text."""
    if match := COUNT_FIRST.match(text):
        yield match[1], match[2]
    if match := COUNT_LAST.match(text):
        yield match[2] or match[3] or match[4], match[1]
    if match := BARE_COUNT_LAST.match(text):
        yield match[2], match[1]


def _cards(title: str, catalog: Catalog) -> list[Card]:
    """The card with this title, which may be followed by its set in brackets."""
    card = catalog.find(title)
    if card is None and (match := SET_NOTE.match(title)):
        looks_like_a_count = re.fullmatch(r"[x×]\s?\d+|\d+\s?[x×]|\d+ cop(y|ies)", match[2], re.I)
        if fold(match[2]) in catalog.set_names or not looks_like_a_count:
            card = catalog.find(match[1])
    return [card] if card else []


def copies(count: str) -> int | None:
    """A spreadsheet may write 3 as "3.0" or "3,00". "1.000" could mean a thousand."""
    match = re.fullmatch(r"[x×+]?\s?(\d{1,6})(?:[.,]0{1,2})?\s?[x×]?", count.strip(), re.I)
    return int(match[1]) if match and int(match[1]) <= MAX_COPIES else None
