import csv
import io
import json
import subprocess
from importlib import import_module

import pytest

from assistant.labels.payloads import badge, is_card_label
from benchmarks.draft_video import codes_in_pdf
from scanner.paper.stocks import STOCKS
from tests.helpers.needs import missing, program

CUBE = "40 Velvet Rope\n3 Tōrō Lantern\n170 “Honest” Ignatius\n"


@pytest.fixture
def cube(tableside, tmp_path):
    (tmp_path / "cube.txt").write_text(CUBE, encoding="utf-8")
    return tableside("labels", "new", tmp_path / "cube.txt", "--game=netrunner", "--name=Cube")


@pytest.fixture
def exported(tableside):
    return lambda name="Cube": list(
        csv.DictReader(io.StringIO(tableside("labels", "export", name).stdout))
    )


@pytest.fixture
def printed(tableside, tmp_path):
    """Each page's codes, as a payload and its centre in mm, and the PDF's text."""
    program("pdftoppm")
    try:
        import_module("pyzbar.pyzbar")
    except ImportError:
        missing("libzbar")

    def run(*arguments):
        pdf = tmp_path / "out.pdf"
        tableside("labels", *arguments, "--pdf", pdf)
        text = subprocess.check_output([program("pdftotext"), "-raw", pdf, "-"], encoding="utf-8")
        return codes_in_pdf(pdf), " ".join(text.split())

    return run


def test_one_label_a_copy_and_what_the_cube_can_seat(cube, exported):
    assert "43 Corp cards: too few to draft (4 players need 160)" in cube.stdout
    assert "170 Runner cards: 4 players" in cube.stdout
    rows = exported()
    assert len({row["label"] for row in rows if is_card_label(row["label"])}) == 213
    assert (rows[40]["card"], rows[40]["title"]) == ("demo_toro_lantern", "Tōrō Lantern")


def test_badges_are_the_same_on_every_install():
    assert [badge(1), badge(8)] == ["20000000000000016", "20000000000000081"]


@pytest.mark.parametrize(
    ("stock", "size"), [*((stock, 20) for stock in STOCKS), ("L7654", 25), ("slips-a4", 25)]
)
def test_every_label_reads_back_from_its_own_place(cube, exported, printed, stock, size):
    pages, text = printed("print", "Cube", "--stock", stock, "--size", size, "--only", "1-90")
    sheet, labels = STOCKS[stock], [row["label"] for row in exported()[:90]]
    assert sum(map(len, pages)) == 90
    for index, label in enumerate(labels):
        page, place = divmod(index, sheet.grid[0] * sheet.grid[1])
        cell = place % sheet.grid[0], place // sheet.grid[0]
        for axis, centre in enumerate(pages[page][label]):
            edge = sheet.corner[axis] + cell[axis] * sheet.pitch[axis]
            assert edge + size / 2 - 0.3 < centre < edge + sheet.label[axis] - size / 2 + 0.3
    assert text.count("Tōrō Lantern") == 3


def test_reprint_one_on_a_partly_used_sheet(cube, exported, printed):
    (page,), text = printed("print", "Cube", "--only", "42", "--start", "7")
    label = exported()[41]["label"]
    assert page == {label: pytest.approx((4.7 + 40.6 + 10.6, 10.9 + 21.2 + 10.6), abs=0.3)}
    assert f"{label[-6:-3]} {label[-3:]}" in text


def test_badges_and_the_alignment_page(printed):
    pages, _ = printed("badges", "--seats", "8")
    assert {code for page in pages for code in page} == {badge(seat) for seat in range(1, 9)}
    assert "38.1 × 21.2 mm" in printed("alignment")[1]


def test_starters_are_labelled_for_each_seat(cube, exported, printed):
    pages, text = printed("starters", "Cube", "--name", "Starters", "--seats", "4")
    rows = exported("Starters")
    assert sum(map(len, pages)) == len(rows) == 4 * 14
    assert [r["seat"] for r in rows if r["title"].startswith("Nobody Special")] == list("1234")
    assert text.count("seat 3") == 14


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--size=25", "no room for a 25 mm code"),
        ("--start=66", "labels 1 to 65"),
        ("--only=999", "has no label 999"),
        ("--only=abc", "not a label number"),
    ],
)
def test_what_cannot_be_printed_says_why(cube, tableside, tmp_path, option, cause):
    result = tableside("labels", "print", "Cube", option, "--pdf", tmp_path / "x.pdf", status=2)
    assert cause in result.stderr


def test_a_pdf_that_cannot_be_written_leaves_no_collection(cube, tableside, tmp_path):
    arguments = "labels", "new", tmp_path / "cube.txt", "--game=netrunner", "--name=Other"
    assert (
        "can't be written" in tableside(*arguments, "--pdf", tmp_path / "no/x.pdf", status=2).stderr
    )
    assert "Other" not in tableside("labels", "list").stdout


def test_a_name_in_use_never_replaces_printed_labels(cube, tableside, exported, tmp_path):
    before = exported()
    tableside("labels", "new", tmp_path / "cube.txt", "--game=netrunner", "--name=Cube", status=2)
    assert exported() == before


def test_editing_keeps_labels_and_a_returning_card_gets_its_old_one(
    cube, tableside, exported, tmp_path
):
    before = exported()
    (tmp_path / "new.txt").write_text("2 Night Heron\n" + CUBE.replace("3 T", "2 T"), "utf-8")
    said = tableside("labels", "edit", "Cube", tmp_path / "new.txt").stdout
    assert "Kept 212 labels. Made 2 to print, from number 214. Take out number 43" in said
    assert exported()[:-2] == before[:42] + before[43:]
    tableside("labels", "edit", "Cube", tmp_path / "cube.txt")
    assert exported() == before


def test_a_collection_moves_whole_to_another_computer(cube, tableside, tmp_path, monkeypatch):
    tableside("labels", "export", "Cube", "--to", first := tmp_path / "first.json")
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "other laptop"))
    for _ in range(2):
        tableside("labels", "import", first)
    tableside("labels", "export", "Cube", "--to", second := tmp_path / "second.json")
    assert first.read_bytes() == second.read_bytes()


def test_an_import_says_when_it_cannot_take_the_name_asked_for(cube, tableside, tmp_path):
    tableside("labels", "export", "Cube", "--to", file := tmp_path / "cube.json")
    assert tableside("labels", "import", file).stderr == ""
    again = tableside("labels", "import", file, "--name=Other")
    assert 'here already, as "Cube", which keeps its name' in again.stderr


def test_an_import_cannot_change_what_a_printed_label_means(cube, tableside, exported, tmp_path):
    before = exported()
    tableside("labels", "export", "Cube", "--to", file := tmp_path / "cube.json")
    changed = json.loads(file.read_bytes())
    changed["labels"][0]["card"] = "demo_toro_lantern"
    file.write_text(json.dumps(changed))
    assert "other cards" in tableside("labels", "import", file, status=2).stderr
    assert exported() == before
