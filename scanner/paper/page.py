"""Drawing codes and text on a PDF page, in millimetres from its top left corner."""

import io
import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

import segno
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

Box = tuple[float, float, float, float]  # x, y, width and height

MARGIN_MODULES = 2
LINE_SPACING = 1.15
SMALLEST_POINTS, STEP_POINTS = 3.0, 0.25
RIGHT_TO_LEFT = ("R", "AL")  # the font has Hebrew and Arabic, but they would come out backwards
# The built-in PDF fonts print "ū" as a box.
FONT_FILE = Path(__file__).with_name("font") / "DejaVuSansCondensed.ttf"


def label_code(payload: str) -> segno.QRCode:
    # `segno.make` would choose Micro QR, which pyzbar can't read.
    return segno.make_qr(payload, version=1, error="H")


@cache
def _font() -> str:
    pdfmetrics.registerFont(TTFont("DejaVu", str(FONT_FILE)))
    return "DejaVu"


def _letters(text: str) -> str:
    """With accents joined to their letters, and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf"))


def unprintable(text: str) -> set[str]:
    """The letters that can't be drawn."""
    glyphs = pdfmetrics.getFont(_font()).face.charToGlyph
    return {
        letter
        for letter in _letters(text)
        if not glyphs.get(ord(letter)) or unicodedata.bidirectional(letter) in RIGHT_TO_LEFT
    }


def _width(text: str, points: float) -> float:
    return float(pdfmetrics.stringWidth(text, _font(), points))


def _words(text: str) -> list[str]:
    """Each run of letters that can't be drawn becomes a question mark."""
    letters, lacking = _letters(text), "".join(unprintable(text))
    return (re.sub(f"[{re.escape(lacking)}]+", "?", letters) if lacking else letters).split()


def _wrapped(words: list[str], width: float, points: float) -> list[str]:
    """A word that is wider than a line is broken."""
    lines: list[str] = []
    for word in words:
        if lines and _width(f"{lines[-1]} {word}", points) <= width:
            lines[-1] += f" {word}"
        elif _width(word, points) <= width:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if _width(lines[-1] + letter, points) > width:
                    lines.append("")
                lines[-1] += letter
    return lines


def _room(height: float, points: float) -> int:
    """In lines."""
    return int(height / (points * LINE_SPACING))


def fits(text: str, box: Box) -> bool:
    """Whether all of it is printed, in the smallest type if need be."""
    lines = _wrapped(_words(text), box[2] * mm, SMALLEST_POINTS)
    return len(lines) <= max(1, _room(box[3] * mm, SMALLEST_POINTS))


def _fitted(text: str, width: float, height: float, points: float) -> tuple[list[str], float]:
    """Its lines and their size: shrunk until they fit, or else cut off with an ellipsis."""
    words = _words(text)
    unbroken = [word for word in words if _width(word, SMALLEST_POINTS) <= width]
    widest = max((_width(word, 1) for word in unbroken), default=0)
    while points > SMALLEST_POINTS and (
        widest * points > width or len(_wrapped(words, width, points)) > _room(height, points)
    ):
        points -= STEP_POINTS
    lines, room = _wrapped(words, width, points), max(1, _room(height, points))
    if len(lines) > room:
        last = lines[room - 1]
        while _width(f"{last}…", points) > width:
            last = last[:-1]
        lines[room - 1 :] = [f"{last}…"]
    return lines, points


class Document:
    def __init__(self, page: tuple[float, float], title: str) -> None:
        self._height = page[1]
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, (page[0] * mm, page[1] * mm), initialFontName=_font())
        self._canvas.setTitle(title)
        self._canvas.setViewerPreference("PrintScaling", "None")

    def code(self, payload: str, x: float, y: float, size: float) -> None:
        """`size` includes the white margin."""
        matrix = label_code(payload).matrix
        module = size / (len(matrix) + 2 * MARGIN_MODULES) * mm
        left = x * mm + MARGIN_MODULES * module
        top = (self._height - y) * mm - MARGIN_MODULES * module
        path = self._canvas.beginPath()  # one path, so that no hairlines show between modules
        for row, modules in enumerate(matrix, 1):
            column = 0
            for dark, run in groupby(modules):
                length = len(list(run))
                if dark:
                    path.rect(left + column * module, top - row * module, length * module, module)
                column += length
        self._canvas.drawPath(path, stroke=0, fill=1)

    def text(self, text: str, box: Box, points: float, centred: bool = False) -> None:
        """Nothing is drawn outside the box."""
        x, y, width, height = (length * mm for length in box)
        lines, points = _fitted(text, width, height, points)
        self._canvas.setFont(_font(), points)
        for index, line in enumerate(lines):
            baseline = self._height * mm - y - points * (0.85 + index * LINE_SPACING)
            if centred:
                self._canvas.drawCentredString(x + width / 2, baseline, line)
            else:
                self._canvas.drawString(x, baseline, line)

    def outline(self, x: float, y: float, width: float, height: float, grey: float = 0.7) -> None:
        self._canvas.setStrokeGray(grey)
        self._canvas.setLineWidth(0.3)
        self._canvas.rect(x * mm, (self._height - y - height) * mm, width * mm, height * mm)

    def next_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()
