"""The three things that Tableside prints: labels, an alignment page and badges."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.paper.page import Box, Document
from scanner.paper.stocks import Stock

CODE_SIZES_MM = (20, 25)
MAX_SHIFT_MM = 10
NARROWEST_TEXT_MM = 10
BADGE_MM, BADGE_CODE_MM = (63, 88), 30
BADGES_ACROSS, BADGES_DOWN = 3, 2


@dataclass(frozen=True)
class Sticker:
    payload: str
    title: str
    number: str = ""
    note: str = ""


@dataclass(frozen=True)
class Layout:
    """Raises `ValueError`, with a message for the user, if it can't be printed."""

    stock: Stock
    code_mm: int = CODE_SIZES_MM[0]
    start: int = 1  # the first free label on a sheet that is partly used
    shift: tuple[float, float] = (0, 0)  # right and down, for a printer that is off

    def __post_init__(self) -> None:
        width, height = self.stock.label
        if self.code_mm not in CODE_SIZES_MM:
            raise ValueError("codes are 20 or 25 mm wide")
        if self.code_mm > height or self.code_mm + 4 > width:
            raise ValueError(
                f"{self.stock.name} has no room for a {self.code_mm} mm code and a title"
            )
        if not 1 <= self.start <= self.stock.per_page:
            raise ValueError(f"a sheet of {self.stock.name} has labels 1 to {self.stock.per_page}")
        if not all(abs(length) <= MAX_SHIFT_MM for length in self.shift):
            raise ValueError(f"the print can be shifted by at most {MAX_SHIFT_MM} mm")

    @property
    def is_square(self) -> bool:
        """With no room beside the code, so that small print goes above and below it."""
        return self.stock.label[0] - self.code_mm < NARROWEST_TEXT_MM

    def title_box(self, x: float = 0, y: float = 0) -> Box:
        """On the label whose corner is there."""
        (width, height), size = self.stock.label, self.code_mm
        edge = (height - size) / 2
        if self.is_square:
            return x + 1, y + 0.7, width - 2, edge - 0.7
        return x + min(edge, 1) + size, y + 2, width - min(edge, 1) - size - 1, height - 9.5

    def position(self, index: int) -> tuple[float, float]:
        """The top left corner of a label, counting from 0 along the rows."""
        (x, y), (across, down) = self.stock.corner, self.stock.pitch
        row, column = divmod(index % self.stock.per_page, self.stock.grid[0])
        return x + column * across + self.shift[0], y + row * down + self.shift[1]


def label_sheets(stickers: Sequence[Sticker], layout: Layout, title: str) -> bytes:
    document = Document(layout.stock.page, title)
    for index, sticker in enumerate(stickers, layout.start - 1):
        if index and index % layout.stock.per_page == 0:
            document.next_page()
        _draw_sticker(document, sticker, layout, *layout.position(index))
    return document.finish()


def _draw_sticker(document: Document, sticker: Sticker, layout: Layout, x: float, y: float) -> None:
    (width, height), size = layout.stock.label, layout.code_mm
    if layout.stock.cut_by_hand:
        document.outline(x, y, width, height)
    edge, title = (height - size) / 2, layout.title_box(x, y)
    left, _, room, _ = title
    if layout.is_square:
        caption = f"{sticker.number} {sticker.note}"
        document.code(sticker.payload, x + (width - size) / 2, y + edge, size)
        document.text(sticker.title, title, 4.75, centred=True)
        document.text(caption, (left, y + edge + size, room, edge - 0.7), 4.75, centred=True)
        return
    document.code(sticker.payload, left - size, y + edge, size)
    document.text(sticker.title, title, 8)
    document.text(sticker.number, (left, y + height - 7, room, 3), 7)
    document.text(sticker.note, (left, y + height - 4, room, 2.2), 5)


def alignment_page(layout: Layout) -> bytes:
    """To print on plain paper and hold against a label sheet, before any sheet is spent."""
    stock = layout.stock
    document = Document(stock.page, f"Alignment: {stock.name}")
    for index in range(stock.per_page):
        x, y = layout.position(index)
        document.outline(x, y, *stock.label, grey=0)
        document.text(str(index + 1), (x + 2, y + 2, 15, 6), 10)
    advice = (
        f"{stock.name}. Print at 100%, not “fit to page”: each box should be "
        f"{stock.label[0]:g} × {stock.label[1]:g} mm. Hold this over a sheet, against the light."
    )
    document.text(advice, (12, stock.corner[1] - 5, stock.page[0] - 24, 4), 8)
    return document.finish()


def badge_sheets(badges: Sequence[Sticker], page: tuple[float, float]) -> bytes:
    """Card-sized, so that a badge fits a sleeve."""
    document, (width, height) = Document(page, "Seat badges"), BADGE_MM
    left, top = (page[0] - BADGES_ACROSS * width) / 2, (page[1] - BADGES_DOWN * height) / 2
    for index, badge in enumerate(badges):
        row, column = divmod(index % (BADGES_ACROSS * BADGES_DOWN), BADGES_ACROSS)
        if index and row == column == 0:
            document.next_page()
        x, y = left + column * width, top + row * height
        document.outline(x, y, width, height)
        document.text(badge.title, (x + 4, y + 8, width - 8, 16), 32, centred=True)
        corner = x + (width - BADGE_CODE_MM) / 2, y + (height - BADGE_CODE_MM) / 2
        document.code(badge.payload, *corner, BADGE_CODE_MM)
        document.text(badge.note, (x + 6, y + 66, width - 12, 16), 9, centred=True)
    return document.finish()
