"""Titles that a label can't hold, measured in the real PDF."""

import re
import subprocess

import pytest
from reportlab.lib.units import mm

from scanner.paper.sheets import Sticker, badge_sheets, label_sheets
from scanner.paper.stocks import A4, STOCKS
from tests.helpers.needs import FIXTURES, program
from web.labels import printing

LONG_WORD, JAPANESE = "Wm" * 60, "確実な賭け"
WORD = re.compile(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<')


def words_in(pdf):
    """Each with its left, top, right and bottom in mm."""
    page = subprocess.check_output([program("pdftotext"), "-bbox", "-", "-"], input=pdf).decode()
    return [(word, *(float(side) / mm for side in sides)) for *sides, word in WORD.findall(page)]


@pytest.mark.parametrize("stock", STOCKS)
@pytest.mark.parametrize("title", [LONG_WORD, "W" * 2000, "far too long " * 80, JAPANESE * 30])
def test_a_title_stays_in_its_place_beside_the_code(stock, title):
    layout = printing.layout_for(stock)
    x, y, width, height = layout.title_box(*layout.position(0))
    words = words_in(label_sheets([Sticker("1", title)], layout, title))
    assert words
    for _, left, top, right, bottom in words:
        assert x - 0.01 <= left < right <= x + width + 0.01
        assert y - 0.5 <= top < bottom <= y + height + 0.5


@pytest.mark.parametrize(
    ("title", "printed"),
    [
        (LONG_WORD, LONG_WORD),
        (f"Sure {JAPANESE} Gamble", "Sure?Gamble"),
        ("To\u0304ro\u0304\u200b Ёж", "TōrōЁж"),
        ("Card שלום", "Card?"),
    ],
)
def test_what_can_be_printed_is(title, printed):
    pdf = label_sheets([Sticker("1", title)], printing.layout_for("L7651"), "Cube")
    assert "".join(word for word, *_ in words_in(pdf)) == printed


def test_a_badge_keeps_its_text_too():
    words = words_in(badge_sheets([Sticker("1", LONG_WORD, note=LONG_WORD * 9)], A4))
    assert max(right for *_, right, _ in words) - min(left for _, left, *_ in words) < 63
    assert words[-1][0].endswith("…")


@pytest.fixture
def odd_cube(tableside, tmp_path):
    """What `labels new` printed."""
    tableside("cards", "import", "rift", FIXTURES / "faults/odd-titles.csv")
    (tmp_path / "list.txt").write_text(f"1 {JAPANESE}\n1 {LONG_WORD}\n1 Plain\n", "utf-8")
    options = "--game=rift", "--name=Odd", "--stock=OL5425", "--pdf", tmp_path / "a.pdf"
    return tableside("labels", "new", tmp_path / "list.txt", *options)


def test_the_commands_say_what_was_not_printed(tableside, tmp_path, odd_cube):
    assert f'will be "?", in “{JAPANESE}”.' in odd_cube.stderr
    assert "square), there is no room for the end of “WmWm" in odd_cube.stderr
    again = "labels", "print", "Odd", "--pdf", tmp_path / "a.pdf"
    assert JAPANESE in (told := tableside(*again).stderr)
    assert "no room" not in told
    assert tableside(*again, "--only=2-3").stderr == ""


def test_the_collections_page_says_so_before_anything_is_printed(odd_cube, site):
    (collection_id,) = site.services.store.collections.names()
    form = site.host.get(f"/collections/{collection_id}").text.split("</form>")[0]
    assert f"in “{JAPANESE}”" in form
    assert "square), there is no room" in form
