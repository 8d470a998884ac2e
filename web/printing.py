"""Collections to paper, for the pages and the command line alike."""

import re

from assistant.collection import Collection, Label
from assistant.errors import InputError
from assistant.labels import MAX_SEATS, badge, short_number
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


def chosen_labels(collection: Collection, which: str) -> list[Label]:
    """`which` is as in a print dialog: "7", "40-", "1-65, 80", or nothing for all."""
    labels = collection.active
    ranges = []
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", which).strip(", ")):
        match = re.fullmatch(r"#?(\d{1,7})?(-)?#?(\d{1,7})?", part)
        if not match or (match[3] and not match[2]):
            raise InputError(f'"{part}" is not a label number or a range, such as 7 or 40-65')
        first = int(match[1] or 1)
        last = first if match[1] and not match[2] else int(match[3] or 10**7)
        if not any(first <= label.number <= last for label in labels):
            raise InputError(f'"{collection.name}" has no label {part}')
        ranges.append(range(first, last + 1))
    return [label for label in labels if any(label.number in span for span in ranges)]


def printed_number(payload: str) -> str:
    digits = short_number(payload)
    return f"{digits[:3]} {digits[3:]}"


def labels_pdf(collection: Collection, layout: Layout, which: str = "") -> bytes:
    stickers = [
        Sticker(
            label.payload,
            collection.cards[label.card].title,
            printed_number(label.payload),
            f"#{label.number}" + (f" seat {label.seat}" if label.seat else ""),
        )
        for label in chosen_labels(collection, which)
    ]
    return label_sheets(stickers, layout, collection.name)


def badges_pdf(seats: int, layout: Layout) -> bytes:
    if not 1 <= seats <= MAX_SEATS:
        raise InputError(f"badges are for 1 to {MAX_SEATS} seats")
    badges = [Sticker(badge(seat), f"Seat {seat}", note=BADGE_NOTE) for seat in range(1, seats + 1)]
    return badge_sheets(badges, layout.stock.page)
