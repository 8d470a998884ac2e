"""Lists written as lines: plain text, Markdown or BBCode."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.sheets import TITLE_COLUMNS, TOTALS
from assistant.common.words import normalise
from assistant.decks.entries import (
    COMMENT,
    COUNT_LAST,
    MAX_LINE_LENGTH,
    MAX_TITLE_LENGTH,
    Entry,
    ListWords,
    RawList,
    clean,
    readings,
)

CLOSE_TO_A_TITLE = 85  # rapidfuzz score

FIELD = re.compile(
    r"(?:;;)?\s*(title|deck(?: ?name)?|player|name|identity-code|identity|id|date|event|format"
    r"|notes?)\s*[:\t,]\s*(.+)",
    re.I,
)
CODE_IN_LINK = re.compile(r"/card/(\d{5})\b")
SIZED_HEADING = re.compile(r"(.*?)\s*(?:\(|[:–-]\s*)(\d+)(?: cards)?\)?\s*:?")
COUNTED = re.compile(r"(\d{1,3})\s?[x×]?[\s,;]", re.I)
STATED_SIZE = re.compile(r"(\d{1,6}) cards( \(.*\))?", re.I)
SUMMARIES = (
    "(cards up to|deck built on|decklist published on|warning:) ",
    r"(cards|deck size)\s*:\s*\d",
)
UNITS = ("cards?", "points?", "pts")
AFTER_A_HEADING = re.compile(r"([^\d:]+?)(?:\s*\(\d+\))?\s*:\s*(\w.*)")
NUMBERED = re.compile(r"(\d+)[.)]\s+(.+)")
STRUCK_OUT = re.compile(r"~~.+~~")
UNDERLINE = re.compile(r"[-¯]+")  # the site has written both
ABOUT_THE_LIST = {"identity", "deck"}  # headings that are fields too
LEFT_OUT, MAIN = ("maybeboard", "sideboard"), ("mainboard", "maindeck")


def _figures(vocabulary: ListWords) -> re.Pattern[str]:
    """The totals that end a heading, such as "(30 points, 20 cards):" or "29/30 pts"."""
    units = "|".join((*UNITS, *vocabulary.units))
    return re.compile(rf"(?:\W{{1,4}}\d+\b(?: ?(?:{units})\b)?){{1,4}}\W*$", re.I)


def text_list(text: str, catalog: Catalog, vocabulary: ListWords) -> RawList:
    raw, lines, left_out = RawList(), list[Entry](), False
    entries = [_plain(n, written, vocabulary) for n, written in enumerate(text.split("\n"), 1)]
    for entry in _without_title_block(entries, raw, catalog, vocabulary):
        word = normalise(_figures(vocabulary).sub("", entry.title)).rstrip("0123456789")
        entry = _after_its_heading(entry, raw, catalog, vocabulary)
        if word in LEFT_OUT + MAIN:
            left_out = word in LEFT_OUT
        elif not normalise(entry.title) or _is_about_the_list(entry, raw, catalog, vocabulary):
            continue
        elif left_out or STRUCK_OUT.search(entry.title):
            raw.note(entry.place, f'left out "{entry.title}", which is not in the main list')
        else:
            lines.append(entry)
    lines = _without_numbering(lines)
    cards = [
        entry
        for index, entry in enumerate(lines)
        if not _is_heading(entry, lines[index + 1 : index + 200], catalog, vocabulary)
    ]
    if len(cards) > 1 and not raw.name and _is_the_name(cards, lines, catalog):
        raw.name = cards[0].title
        raw.note(cards.pop(0).place, f'took "{raw.name}" as the list\'s name')
    raw.entries += cards
    return raw


def _without_title_block(
    entries: list[Entry], raw: RawList, catalog: Catalog, vocabulary: ListWords
) -> list[Entry]:
    """Some sites describe the deck above its first heading, which is underlined capitals.

    The deck may well be named after a card. A counted line there is a card all the same.
    """
    written = [entry for entry in entries if entry.title]
    underlined = (
        index
        for index, (entry, below) in enumerate(pairwise(written))
        if entry.title.isupper()
        and normalise(entry.title) in vocabulary.headings
        and UNDERLINE.fullmatch(below.title)
    )
    block = written[: next(underlined, 0)]
    counted = [entry for entry in block if _count_of(entry, catalog)]
    if not block or len(counted) == len(block):
        return entries
    kept = []
    for entry in block:
        is_identity = any(reading.card.is_identity for reading in readings(entry, catalog))
        if is_identity or FIELD.fullmatch(entry.title) or (entry in counted and entry != block[0]):
            kept.append(entry)
        elif entry == block[0]:
            raw.name = entry.title
        elif readings(entry, catalog):
            raw.note(entry.place, f'took "{entry.title}" as a heading')
    return kept + written[len(block) :]


def _plain(number: int, written: str, vocabulary: ListWords) -> Entry:
    line = re.sub(r"[^\S\t]", " ", written).strip()
    if COMMENT.match(line):
        return Entry(f"line {number}", line[:MAX_TITLE_LENGTH])
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"line {number} is too long to be a card; put each on its own line")
    code = CODE_IN_LINK.search(line)
    line = vocabulary.plain(line).strip(",;|\t ")
    return Entry(f"line {number}", line, code=code[1] if code else "")


def _after_its_heading(
    entry: Entry, raw: RawList, catalog: Catalog, vocabulary: ListWords
) -> Entry:
    """The card in "Location: Desert". But "Event: Showdown" may say where it was played."""
    if not (match := AFTER_A_HEADING.fullmatch(entry.title)):
        return entry
    if normalise(match[1]) not in {*vocabulary.headings, "card", "cards"} - ABOUT_THE_LIST:
        return entry
    rest = replace(entry, title=match[2])
    found = [] if _figures(vocabulary).fullmatch(f" {rest.title}") else readings(rest, catalog)
    if found and normalise(match[1]) == "event" and found[0].count is None:
        raw.note(entry.place, f'took "{rest.title}" as the event\'s name')
        return entry
    counted = COUNTED.match(rest.title)
    is_mistyped = counted and catalog.suggest(rest.title[counted.end() :], CLOSE_TO_A_TITLE)
    return rest if (found or is_mistyped) and not readings(entry, catalog) else entry


def _is_about_the_list(entry: Entry, raw: RawList, catalog: Catalog, vocabulary: ListWords) -> bool:
    """Take in a line that gives the list's name, identity or totals, or is a comment."""
    line = entry.title
    if (field := FIELD.fullmatch(line)) and not catalog.find(line):
        key, value = field[1].lower(), field[2].strip('" ')
        if key in ("player", "name"):
            raw.player = value
        elif key.startswith(("title", "deck")):
            raw.name = value
        elif key.startswith("id"):
            _set_identity(raw, entry.place, **{"code" if key.endswith("code") else "title": value})
        return True
    if size := STATED_SIZE.fullmatch(line):
        raw.stated_size = int(size[1])
    elif line.startswith("## ") and entry.place == "line 1":
        raw.name = line[3:]
    summary = "|".join((*SUMMARIES, *vocabulary.summaries))
    return bool(size or COMMENT.match(line) or re.match(summary, line, re.I))


def _set_identity(raw: RawList, place: str, title: str = "", code: str = "") -> None:
    """A site may give the title and the code on a line each."""
    before = raw.entries.pop() if raw.entries else Entry(place, "")
    if (title and before.title) or (code and before.code):
        raise InputError(f"{place} names a second identity: give each deck on its own")
    raw.entries.append(Entry(place, title or before.title, "1", code or before.code, True))


def _without_numbering(lines: list[Entry]) -> list[Entry]:
    """In "1. Sprint, 2. Tithe, 3. Wall" the numbers are no counts."""
    marks = [NUMBERED.fullmatch(entry.title) for entry in lines]
    numbers = [int(mark[1]) for mark in marks if mark]
    if len(numbers) < 2 or any(b not in (1, a + 1) for a, b in pairwise(numbers)):
        return lines
    return [replace(e, title=mark[2]) if mark else e for e, mark in zip(lines, marks, strict=True)]


def _count_of(entry: Entry, catalog: Catalog) -> int:
    """The count that a line starts with, or 0."""
    match = COUNTED.match(text := clean(entry.title))
    return int(match[1]) if match and not catalog.find(text) else 0


def _is_heading(
    entry: Entry, below: Sequence[Entry], catalog: Catalog, vocabulary: ListWords
) -> bool:
    """A set and a card may share a name, so "The Source (3)" goes by the lines below it."""
    sized = SIZED_HEADING.fullmatch(entry.title)
    word = normalise(sized[1] if sized else entry.title)
    known = word in vocabulary.headings or word in catalog.set_names or word in TITLE_COLUMNS
    if sized:
        counts = takewhile(bool, (_count_of(line, catalog) for line in below))
        if sum(counts) == int(sized[2]) > 0 and (
            known or not catalog.suggest(word, CLOSE_TO_A_TITLE)
        ):
            return True
    bare = normalise(re.sub(r"^\d+ ", "", _figures(vocabulary).sub("", entry.title)))  # "15 Events"
    return (known or bare in vocabulary.headings or bare in TOTALS) and not readings(entry, catalog)


def _is_the_name(cards: list[Entry], lines: list[Entry], catalog: Catalog) -> bool:
    """A first line may be the list's name, but only where it can't be a mistyped card."""
    first, second = cards[:2]
    found, after = readings(first, catalog), readings(second, catalog)
    if after and after[0].card.is_identity and not _count_of(second, catalog):
        # The deck's name, then its identity. A deck may well be named after a card.
        counted_below = any(_count_of(entry, catalog) for entry in cards[2:4])
        counted = _count_of(first, catalog) or COUNT_LAST.match(clean(first.title))
        if counted_below and not (found and counted):
            return True
    text = clean(first.title)
    if found or text[:1].isdigit() or first is not lines[0]:
        return False
    if lines[1] is not second:  # a heading follows
        return not catalog.suggest(text, CLOSE_TO_A_TITLE)
    set_apart = int(second.place.split()[1]) > int(first.place.split()[1]) + 1
    identity_next = bool(after) and after[0].card.is_identity
    return not catalog.suggest(text) and (
        set_apart or identity_next or _count_of(second, catalog) > 0
    )
