"""Collections to paper, for the pages and the command line alike."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from assistant.common import words
from assistant.common.errors import InputError
from assistant.labels.blanks import Blanks
from assistant.labels.collection import Collection
from assistant.labels.payloads import MAX_SEATS, badge, short_number
from scanner.paper.page import fits, unprintable
from scanner.paper.sheets import CODE_SIZES_MM, Layout, Sticker, badge_sheets, label_sheets
from scanner.paper.stocks import STOCKS

DEFAULT_STOCK = "L7651"
TITLES_NAMED, LETTERS_QUOTED = 5, 40
BADGE_NOTE = "Show this beside your pick, or lay it at the start of your row."


def layout_for(
    stock: str, code_mm: int = 20, start: int = 1, shift: tuple[float, float] = (0, 0)
) -> Layout:
    if stock not in STOCKS:
        raise InputError(f'unknown label stock "{stock}": use {", ".join(STOCKS)}')
    try:
        return Layout(STOCKS[stock], code_mm, start, shift)
    except ValueError as error:
        raise InputError(str(error)) from error


def _chosen(numbers: Sequence[int], which: str, owner: str) -> set[int]:
    """`which` is as in a print dialog: "7", "40-", "1-65, 80", or nothing for all."""
    if not numbers:
        raise InputError(f"{owner} has no labels to print")
    ranges = []
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", which).strip(", ")):
        match = re.fullmatch(r"#?(\d{1,7})?(-)?#?(\d{1,7})?", part)
        if not match or (match[3] and not match[2]):
            raise InputError(f'"{part}" is not a label number or a range, such as 7 or 40-65')
        first = int(match[1] or 1)
        last = first if match[1] and not match[2] else int(match[3] or 10**7)
        if not any(first <= number <= last for number in numbers):
            raise InputError(f"{owner} has no label {part}")
        ranges.append(range(first, last + 1))
    return {number for number in numbers if any(number in span for span in ranges)}


def printed_number(payload: str) -> str:
    digits = short_number(payload)
    return f"{digits[:3]} {digits[3:]}"


def _stickers(collection: Collection, which: str) -> list[Sticker]:
    """Its blank labels are in their sleeves already, and must not get a title."""
    labels = collection.printed
    chosen = _chosen([label.number for label in labels], which, f'"{collection.name}"')
    return [
        Sticker(
            label.payload,
            collection.cards[label.card].title,
            printed_number(label.payload),
            f"#{label.number}" + (f" seat {label.seat}" if label.seat else ""),
        )
        for label in labels
        if label.number in chosen
    ]


def labels_pdf(collection: Collection, layout: Layout, which: str = "") -> bytes:
    return label_sheets(_stickers(collection, which), layout, collection.name)


def misprints(collection: Collection, layout: Layout | None = None, which: str = "") -> list[str]:
    """What its labels won't say in full. Without a layout, on any paper that is offered."""
    if not collection.printed:
        return []
    titles = list(dict.fromkeys(sticker.title for sticker in _stickers(collection, which)))
    notes = []
    if lacking := [title for title in titles if unprintable(title)]:
        notes.append(
            f'Some letters can\'t be printed, and will be "?", in {_named(lacking)}. The codes '
            "still work: find each label's card by its number, on the collection's page."
        )
    too_long: dict[str, dict[str, None]] = {}  # names of paper, by the titles that they cut
    for each in [layout] if layout else _every_layout():
        if cut := [title for title in titles if not fits(title, each.title_box())]:
            too_long.setdefault(_named(cut), {})[each.stock.name] = None
    notes += [
        f"On {' or '.join(paper)}, there is no room for the end of {cut}."
        for cut, paper in too_long.items()
    ]
    return notes


def _every_layout() -> list[Layout]:
    layouts = []
    for stock, code_mm in product(STOCKS.values(), CODE_SIZES_MM):
        with suppress(ValueError):
            layouts.append(Layout(stock, code_mm))
    return layouts


def _named(titles: Sequence[str]) -> str:
    short = [t if len(t) <= LETTERS_QUOTED else f"{t[:LETTERS_QUOTED]}…" for t in titles]
    named = ", ".join(f"“{title}”" for title in short[:TITLES_NAMED])
    rest = len(titles) - TITLES_NAMED
    return f"{named} and {words.count(rest, 'other title')}" if rest > 0 else named


def blanks_pdf(blanks: Blanks, layout: Layout, which: str = "") -> bytes:
    chosen = _chosen(list(blanks.numbers.values()), which, "the set of blanks")
    stickers = [
        Sticker(payload, f"Sleeve {number}", printed_number(payload))
        for payload, number in blanks.numbers.items()
        if number in chosen
    ]
    return label_sheets(stickers, layout, "Blank labels")


def badges_pdf(seats: int, layout: Layout) -> bytes:
    if not 1 <= seats <= MAX_SEATS:
        raise InputError(f"badges are for 1 to {MAX_SEATS} seats")
    badges = [Sticker(badge(seat), f"Seat {seat}", note=BADGE_NOTE) for seat in range(1, seats + 1)]
    return badge_sheets(badges, layout.stock.page)
