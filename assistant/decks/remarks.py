"""The other words on a card's line. Each is understood, reported or refused: none is dropped."""

import re

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.decks.entries import MAX_COPIES, Reading, copies, is_own

A_COUNT = re.compile(r"[x×]?\s?(\d{1,3})\s?(?:[x×]|cop(?:y|ies)|cards?)?", re.I)
MAY_COUNT = re.compile(
    r"(?<![\w.#])[x×]?\d{1,2}[x×]?(?![\w.])|\b(?:two|three|twice|playset)\b", re.I
)


def meant(reading: Reading, catalog: Catalog) -> tuple[int, bool, list[str]]:
    """The line's copies, whether it is elite, and the remarks that were not understood."""
    card, number = reading.card, None
    if reading.count is not None and (number := copies(reading.count)) is None:
        raise InputError(f'"{reading.count[:20]}" is not a number of copies (0 to {MAX_COPIES})')
    others, kinds = [], (normalise(card.type), normalise(card.side))
    for remark in reading.remarks:
        if is_own(remark, card, catalog) or normalise(remark) in kinds:
            continue
        if not (count := A_COUNT.fullmatch(remark)):
            others.append(remark)
        elif number in (None, int(count[1])):
            number = int(count[1])
        elif remark.isdecimal() and len(remark) > 2:  # the number of a printing that we lack
            others.append(remark)
        else:
            raise InputError(f'is that {number} of "{card.title}", or {count[1]}? Give one count')
    elite, passed_over = False, []
    for remark in others:
        if marked := catalog.marked(card, number, remark):
            number, elite = marked.copies, elite or marked.elite
        elif number is None and MAY_COUNT.search(remark):
            raise InputError(f'does "{remark}" count the copies? Put the count before the title')
        else:
            passed_over.append(remark)
    return 1 if number is None else number, elite, passed_over
