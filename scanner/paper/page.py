"""Drawing codes and text on a PDF page, in millimetres from its top left corner."""

import io
from functools import cache
from itertools import groupby
from pathlib import Path

import segno
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

MARGIN_MODULES = 2
LINE_SPACING = 1.15
SMALLEST_POINTS = 3.0
# The built-in PDF fonts print "ū" as a box.
FONT_FILE = Path(__file__).with_name("font") / "DejaVuSansCondensed.ttf"


def label_code(payload: str) -> segno.QRCode:
    # `segno.make` would choose Micro QR, which pyzbar can't read.
    return segno.make_qr(payload, version=1, error="H")


@cache
def _font() -> str:
    pdfmetrics.registerFont(TTFont("DejaVu", str(FONT_FILE)))
    return "DejaVu"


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

    def text(
        self,
        text: str,
        box: tuple[float, float, float, float],
        points: float,
        centred: bool = False,
    ) -> None:
        """Wrap the text into the box (x, y, width, height), shrinking it until it fits."""
        x, y, width, height = (length * mm for length in box)
        while True:
            lines = simpleSplit(text, _font(), points, width)
            widest = max((pdfmetrics.stringWidth(x, _font(), points) for x in lines), default=0)
            fits = widest <= width and len(lines) * points * LINE_SPACING <= height
            if fits or points <= SMALLEST_POINTS:
                break
            points -= 0.25
        self._canvas.setFont(_font(), points)
        room = max(1, int(height / (points * LINE_SPACING)))  # the rest would run into a code
        for index, line in enumerate(lines[:room]):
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
