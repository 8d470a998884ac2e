"""Lists written as lines of text."""

import re
from collections.abc import Iterator

from assistant.cards import Catalog, fold
from assistant.decks.entries import Entry, readings
from assistant.decks.sheets import TITLE_COLUMNS

COMMENT = re.compile(r"^(#|//|;;|sep=.$)")
SECTION_SIZE = re.compile(r"\s*\(\d+\)\s*:?$")
SUMMARY = re.compile(
    r"\d+ (influence spent|agenda points|cards)\b( \(.*\))?$|(cards up to|deck built on) |total\b",
    re.I,
)
LEFT_OUT, MAIN = ("maybeboard", "sideboard"), ("mainboard", "maindeck")


def text_entries(
    text: str, catalog: Catalog, headings: frozenset[str], notes: list[str]
) -> Iterator[Entry]:
    """The lines that should be cards. Comments, headings and totals are passed over."""
    left_out = False
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().strip(",;|\t").strip() if not raw.startswith(";;") else raw
        word = fold(SECTION_SIZE.sub("", line))
        entry = Entry(number, line, line)
        if word in LEFT_OUT + MAIN:
            left_out = word in LEFT_OUT
        elif not fold(line) or COMMENT.match(line):
            continue
        elif left_out:
            notes.append(f'Line {number}: left out "{line}", which is not in the main list.')
        elif readings(entry, catalog) or not (
            word in headings or word in TITLE_COLUMNS or SUMMARY.match(line)
        ):
            yield entry
