"""One line of a list: a count and a title, in any of the ways that people write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.cards import Card, Catalog

MAX_COPIES = 999
USUAL_COPIES = range(1, 13)
MAX_TITLE_LENGTH = 300

# A spreadsheet's "#N/A" or "#REF!" stands where a count or a title should be: it is no comment.
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])|//|;;|sep=.?$")
BULLET = re.compile(r"^[-*•·–]\s+")
PIPS = re.compile(r"[^\w)\]]+$")  # influence, ban marks and the like
COUNT_FIRST = re.compile(
    r"^(?:[x×]\s?)?([-+]?\d+(?:[.,]\d+)?)(?:\s*[x×*](?=\s)|[x×])?[\s,;:|]*(.+)$", re.I
)
COUNT_LAST = re.compile(
    r"^(.+?)(?:[\s,;:|]+[x×]\s?(\d+)|[\s,;:|]+(\d+)\s?[x×]|\s*\([x×]?(\d+)\))$", re.I
)
BARE_COUNT_LAST = re.compile(r"^(.+?)(?:\s*[\t,;:|]\s*|\s+-\s+|\s+)(\d+)$")
SET_NOTE = re.compile(r"^(.+?)\s*[(\[]([^()\[\]]*[^\d()\[\]][^()\[\]]*)[)\]](\s+#?\d+[a-w]?)?$")
NUMBERED = re.compile(r"(\d+)[.)]\s+(.+)")


@dataclass(frozen=True)
class Entry:
    place: str  # such as "line 7"
    title: str  # in plain text, with the count
    count: str | None = None  # given when the list keeps it apart
    code: str = ""  # a printing's, which serves when the title is in another language
    is_identity: bool = False  # the list says so


@dataclass
class RawList:
    """One list, taken apart but not yet looked up."""

    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    player: str = ""
    notes: list[str] = field(default_factory=list)  # what was passed over on purpose
    above_header: list[Entry] = field(default_factory=list)  # a title, or perhaps the identity
    stated_size: int | None = None
    identity_is_apart: bool = False  # so that one among the cards is a second copy


def readings(entry: Entry, catalog: Catalog) -> list[tuple[str, Card]]:
    """Each count and card that the entry can mean.

    A line that is a whole title is that card and nothing else: "15 Minutes" is one copy.
    """
    text = clean(entry.title)
    found = _by_title(text, entry.count, catalog) if len(text) <= MAX_TITLE_LENGTH else []
    if not found and entry.code and (card := catalog.printed_as(entry.code)):
        counted = COUNT_FIRST.match(text)
        return [(entry.count or (counted[1] if counted else "1"), card)]
    return found


def _by_title(text: str, count: str | None, catalog: Catalog) -> list[tuple[str, Card]]:
    # Folding drops the mark that makes "Beacon (2)" or "Beacon, 2" a count, and not "Beacon 2".
    marked = re.search(r"[(,;:|\t]\s*\d+\)?$", text)
    if count is not None or (catalog.find(text) and not marked):
        return [(count or "1", card) for card in _cards(text, catalog)]
    if (note := SET_NOTE.match(text)) and note[3] and (card := _noted(note, catalog)):
        return [(_count_after_set(note[3], card, catalog), card)]
    found = {(n, c.id): (n, c) for n, title in splits(text) for c in _cards(title, catalog)}
    return list(found.values()) or [("1", card) for card in _cards(text, catalog)]


def _noted(note: re.Match[str], catalog: Catalog) -> Card | None:
    return catalog.find(f"{note[1]} ({note[2]})") or catalog.find_noted(note[1], note[2])


def _count_after_set(number: str, card: Card, catalog: Catalog) -> str:
    """In "Tithe (Core) 73" the number is the card's own in its set; in "Tithe (Core) 3", not."""
    value = copies(number)
    printed = (code[-3:] for code, card_id in catalog.codes.items() if card_id == card.id)
    return number if value in USUAL_COPIES and f"{value:03}" not in printed else "1"


def clean(text: str) -> str:
    return PIPS.sub("", BULLET.sub("", text.replace('"', "").strip()[: MAX_TITLE_LENGTH + 9]))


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
        if not looks_like_a_count:
            card = catalog.find_noted(match[1], match[2])
    return [card] if card else []


def copies(count: str) -> int | None:
    """A spreadsheet may write 3 as "3.0" or "3,00". "1.000" could mean a thousand."""
    match = re.fullmatch(
        r"[x×+]?\s?(\d{1,6})(?:[.,]0{1,2})?(?:e\+0+)?\s?[x×]?", count.strip(), re.I
    )
    return int(match[1]) if match and int(match[1]) <= MAX_COPIES else None
