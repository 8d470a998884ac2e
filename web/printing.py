"""Collections to paper, for the pages and the command line alike."""

import re
from collections.abc import Sequence

from assistant.blanks import Blanks
from assistant.collection import Collection
from assistant.errors import InputError
from assistant.labels import MAX_SEATS, badge, is_blank, short_number
from scanner.paper.sheets import Layout, Sticker, badge_sheets, label_sheets
from scanner.paper.stocks import STOCKS

DEFAULT_STOCK = "L7651"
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


def labels_pdf(collection: Collection, layout: Layout, which: str = "") -> bytes:
    """Its blank labels are in their sleeves already, and must not get a title."""
    labels = [label for label in collection.active if not is_blank(label.payload)]
    chosen = _chosen([label.number for label in labels], which, f'"{collection.name}"')
    stickers = [
        Sticker(
            label.payload,
            collection.cards[label.card].title,
            printed_number(label.payload),
            f"#{label.number}" + (f" seat {label.seat}" if label.seat else ""),
        )
        for label in labels
        if label.number in chosen
    ]
    return label_sheets(stickers, layout, collection.name)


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
