"""One line of a list: a count and a title, in any of the ways that people write them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError

MAX_COPIES = 999
USUAL_COPIES = range(1, 13)
MAX_TITLE_LENGTH = 300
MAX_LINE_LENGTH = 2 * MAX_TITLE_LENGTH  # with its markup
MAX_BRACKETS = 4

# A spreadsheet's "#N/A" or "#REF!" stands where a count or a title should be: it is no comment.
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])|//|;;|sep=.?$")
BULLET = re.compile(r"^[-*•·–]\s+")
PIPS = re.compile(r"(?<![^\w)\]])[^\w)\]]+$")  # dots, stars and other marks after a title
COUNT_FIRST = re.compile(
    r"^(?:[x×]\s?)?([-+]?\d+(?:[.,]\d+)?)(?:\s*[x×*](?=\s)|[x×])?[\s,;:|]*(.+)$", re.I
)
COUNT_LAST = re.compile(
    r"^(.+?)(?:[\s,;:|]+[x×]\s?(\d+)|[\s,;:|]+(\d+)\s?[x×]|\s*\([x×]?(\d+)\))$", re.I
)
BARE_COUNT_LAST = re.compile(r"^(.+?)(?:\s*[\t,;:|]\s*|\s+-\s+|\s+)(\d+)$")
SET_NOTE = re.compile(r"^(.+?)\s*[(\[]([^()\[\]]*[^\d()\[\]][^()\[\]]*)[)\]](\s+#?\d+[a-w]?)?$")
BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]+)[)\]](?:\s+#?\d+[a-w]?$)?")
END_COMMENT = re.compile(r"\s(?://|#(?!\s*\d))\s*(\S.*)")
MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^()\s]*\)", re.I)
MARKUP = re.compile(
    r"\[/?(?:b|i|u|url|color|size)(?:=[^\[\]]*)?\]|_(?=\()|(?<=\))_|\*\*|__|`", re.I
)
EMPHASIS = re.compile(r"(?<![\w*])([*_])(?=\w)([^*_]+)\1(?!\w)")


@dataclass(frozen=True)
class ListWords:
    """What a game's lists hold besides their cards. The patterns are regular expressions."""

    headings: frozenset[str] = frozenset()  # normalised words that group the cards
    units: tuple[str, ...] = ()  # patterns for what a heading may add up, besides cards
    summaries: tuple[str, ...] = ()  # patterns for how a line of totals starts
    noise: str = ""  # a pattern for what a site puts after a title
    number_columns: tuple[str, ...] = ()  # normalised headers of small numbers that aren't counts
    marks_in: Callable[[Mapping[str, str]], str] = lambda row: ""  # to go after a row's title

    def plain(self, text: str) -> str:
        """Without Markdown, BBCode or `noise`."""
        text = EMPHASIS.sub(r"\2", MARKUP.sub("", MARKDOWN_LINK.sub(r"\1", text)))
        return re.sub(self.noise, "", text, flags=re.I) if self.noise else text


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

    def note(self, place: str, text: str) -> None:
        self.notes.append(f"{place.title()}: {text}.")


@dataclass(frozen=True)
class Reading:
    card: Card
    count: str | None = None  # None if the line gives none
    remarks: tuple[str, ...] = ()  # the rest of the line's words, but for the card's set
    by_number: bool = False  # the line has other words for a title, as in another language


def readings(entry: Entry, catalog: Catalog) -> list[Reading]:
    """Each count and card that the entry can mean.

    A line that is a whole title is that card and nothing else: "15 Minutes" is one copy.
    """
    title, *comment = END_COMMENT.split(entry.title[:MAX_LINE_LENGTH])
    text = clean(title)
    found = _by_title(text, entry.count, catalog) if len(text) <= MAX_TITLE_LENGTH else []
    if not found and entry.code and (card := catalog.printed_as(entry.code)):
        counted = COUNT_FIRST.match(text)
        count = entry.count or (counted[1] if counted else None)
        found = [Reading(card, count, by_number=text not in ("", entry.code))]
    return [_remarked(reading, *comment[:1]) for reading in found]


def _by_title(text: str, count: str | None, catalog: Catalog) -> list[Reading]:
    whole = _titled(text, catalog)
    # Normalising drops the mark that makes "Beacon (2)" or "Beacon, 2" a count, and not "Beacon 2".
    marked = re.search(r"[(,;:|\t]\s*\d+\)?$", text)
    if count is not None or (catalog.find(text) and not marked):
        return [replace(whole, count=count)] if whole else []
    if whole and (note := SET_NOTE.match(text)) and note[3]:
        # In "Tithe (Core) 73" the number is the card's own in its set; in "Tithe (Core) 3", not.
        is_count = copies(note[3]) in USUAL_COPIES and not is_own(note[3], whole.card, catalog)
        return [replace(whole, count=note[3]) if is_count else whole]
    if whole and any(is_own(n, whole.card, catalog) for n in whole.remarks if len(n) > 2):
        return [whole]  # "Hedge Fund (110)"
    counted = ((n, _titled(title, catalog)) for n, title in _splits(text))
    found = {(n, r.card.id): replace(r, count=n) for n, r in counted if r}
    return list(found.values()) or ([whole] if whole else [])


def _titled(title: str, catalog: Catalog) -> Reading | None:
    """The card with this title, which may have its set and other words in brackets."""
    rest, mark = catalog.without_mark(title)
    if mark and (found := _titled(rest, catalog)):
        return _remarked(found, mark)
    note = SET_NOTE.match(title)
    if card := catalog.find(title):
        return Reading(card, by_number=bool(note and not catalog.is_called(card, note[1])))
    if note and catalog.is_a_set(note[2]):
        card = catalog.find(f"{note[1]} ({note[2]})") or catalog.find_noted(note[1], note[2])
        if card:
            return Reading(card, by_number=not catalog.is_called(card, note[1]))
    others = [match for match in BRACKETS.finditer(title) if not catalog.is_a_set(match[1])]
    if not 0 < len(others) <= MAX_BRACKETS:
        return None
    last = others[-1]
    found = _titled((title[: last.start()] + title[last.end() :]).strip(), catalog)
    return found and _remarked(found, last[1].strip())


def _remarked(reading: Reading, *remarks: str) -> Reading:
    return replace(reading, remarks=(*reading.remarks, *remarks))


def one_reading(entry: Entry, catalog: Catalog, suggest: bool) -> Reading:
    """Refuses a line that fits no card, or several. `suggest` adds near titles to the refusal."""
    found = readings(entry, catalog)
    if len(found) > 1:
        meanings = words.join((f"{r.count} of {r.card.title}" for r in found), "or")
        raise InputError(f'"{entry.title}" could be {meanings}')
    if not found:
        raise InputError(_unknown(entry, catalog, suggest))
    (reading,) = found
    if entry.is_identity and not reading.card.is_identity:
        raise InputError(f'"{reading.card.title}" is not an identity')
    return reading


def _unknown(entry: Entry, catalog: Catalog, suggest: bool) -> str:
    text = clean(entry.title)
    if not text or text == entry.code:
        return f'no card has the code or id "{entry.code}"' if entry.code else "there is no title"
    title = text if entry.count is not None else next(_splits(text), ("", text))[1]
    bare = match[1] if (match := SET_NOTE.match(title)) else title
    hint = (catalog.did_you_mean(bare) or catalog.did_you_mean(text)) if suggest else ""
    return catalog.not_found(title) + hint


def is_own(number: str, card: Card, catalog: Catalog) -> bool:
    """Whether it is the number that is printed on the card, in any set."""
    digits = number.strip("# ").zfill(3)
    return digits.isdecimal() and any(
        card_id == card.id and digits in (code, code[-3:])
        for code, card_id in catalog.codes.items()
    )


def clean(text: str) -> str:
    text = unicodedata.normalize("NFC", text.replace('"', "").strip()[: MAX_TITLE_LENGTH + 9])
    return PIPS.sub("", BULLET.sub("", text))


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """The ways to take a count off the text."""
    if match := COUNT_FIRST.match(text):
        yield match[1], match[2]
    if match := COUNT_LAST.match(text):
        yield match[2] or match[3] or match[4], match[1]
    if match := BARE_COUNT_LAST.match(text):
        yield match[2], match[1]


def copies(count: str) -> int | None:
    """A spreadsheet may write 3 as "3.0" or "3,00". "1.000" could mean a thousand."""
    match = re.fullmatch(
        r"[x×+]?\s?(\d{1,6})(?:[.,]0{1,2})?(?:e\+0+)?\s?[x×]?", count.strip(), re.I
    )
    return int(match[1]) if match and int(match[1]) <= MAX_COPIES else None
