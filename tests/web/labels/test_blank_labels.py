"""Blank labels, in stored collections and at tables."""

import io
import json
import subprocess

import pytest

from assistant.labels.payloads import badge, is_blank, new_card_label, short_number
from scanner import Reader
from scanner.capture.pictures import load_picture
from tests.helpers.cameras import Camera
from tests.helpers.needs import program

ROPE, LANTERN = "demo_velvet_rope", "demo_toro_lantern"
LINE = {"format": "netrunner-draft", "seats": list("ABCD"), "settings": {"registration": "none"}}


@pytest.fixture
def sleeves(site):
    """Payloads by the number on the sleeve."""
    site.host.post("/collections/blanks", data={"count": 5})
    return dict(enumerate(site.services.store.collections.blanks().payloads, 1))


@pytest.fixture
def table(site, sleeves):
    return site.load([LINE])


def names(browser, table, sleeve, card, seat=""):
    url = f"/tables/{table}/sleeves?seat={seat}"
    return browser.post(url, data={"sleeve": sleeve, "card": card})


def sends(browser, table, **event):
    return browser.post(f"/api/v1/tables/{table}/events", json=event)


def pools(site, table):
    return [seat["pool"] for seat in site.judge.get(f"/api/v1/tables/{table}").json["seats"]]


def test_new_blanks_go_on_from_the_last_and_a_failed_print_makes_none(
    tableside, services, tmp_path
):
    pdf = tmp_path / "blanks.pdf"
    assert "sleeves 1-3" in tableside("labels", "blanks", "--count=3", "--pdf", pdf).stdout
    tableside("labels", "blanks", "--count=9", "--pdf", tmp_path / "no/where.pdf", status=2)
    assert "sleeves 4-5" in tableside("labels", "blanks", "--count=2", "--pdf", pdf).stdout
    refused = tableside("labels", "blanks", "--only=6", "--pdf", pdf, status=2)
    assert "has no label 6" in refused.stderr
    assert len(set(filter(is_blank, services.store.collections.blanks().payloads))) == 5


def test_a_printed_blank_reads_back_and_says_its_number(tableside, services, tmp_path):
    program("pdftoppm")
    pdf = tmp_path / "blanks.pdf"
    tableside("labels", "blanks", "--count=2", "--pdf", pdf)
    subprocess.run(
        ["pdftoppm", "-r", "150", "-png", "-singlefile", pdf, tmp_path / "p"], check=True
    )
    reads = Reader().read(load_picture(tmp_path / "p.png"))
    assert {read.payload for read in reads} == set(services.store.collections.blanks().payloads)
    assert "Sleeve 2" in subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True)


def test_the_dashboard_prints_them(site, sleeves):
    assert "Sleeves 1 to 5 exist" in site.host.get("/collections/blanks").text
    assert site.host.get("/collections/blanks.pdf?labels=2-").data.startswith(b"%PDF")


def test_a_seat_names_a_sleeve_and_the_camera_then_reads_it(site, table, sleeves):
    camera = Camera(site)
    assert names(site.seat(table, 2), table, "3", "toro lantern", seat=2).status_code == 200
    camera.sees(badge(1), sleeves[3])
    assert pools(site, table) == [[LANTERN], [], [], []]


def test_a_sleeve_may_be_named_after_it_was_picked_and_that_can_be_undone(site, table, sleeves):
    site.send(table, {"type": "pick", "seat": 1, "label": sleeves[1]})
    unnamed = site.judge.get(f"/api/v1/tables/{table}").json
    names(site.host, table, short_number(sleeves[1]), "Velvet Rope")
    assert pools(site, table)[0] == [ROPE]
    site.send(table, {"type": "void", "event": 2})
    assert site.judge.get(f"/api/v1/tables/{table}").json == unnamed


def test_a_seat_corrects_its_own_sleeves_and_nobody_elses(site, table, sleeves):
    first, second = site.seat(table, 1), site.seat(table, 2)
    names(first, table, "1", "Velvet Rope", seat=1)
    right, wrong = (names(second, table, "1", x, seat=2) for x in ("Velvet Rope", "Deja Lu"))
    assert (right.status_code, right.text) == (403, wrong.text)
    assert sends(second, table, type="void", event=1).status_code == 403
    for seat in (None, 1):
        forged = sends(second, table, type="bind", label=sleeves[2], card=ROPE, seat=seat)
        assert forged.status_code == 403
    assert names(first, table, "1", "Toro Lantern", seat=1).status_code == 200
    site.send(table, {"type": "pick", "seat": 1, "label": sleeves[1]})
    assert pools(site, table)[0] == [LANTERN]


def test_a_seat_cannot_bring_back_its_word_over_a_later_one(site, table):
    first, second = site.seat(table, 1), site.seat(table, 2)
    names(first, table, "1", "Velvet Rope", seat=1)
    assert sends(first, table, type="void", event=1).status_code == 201
    assert names(second, table, "1", "Toro Lantern", seat=2).status_code == 200
    assert sends(first, table, type="void", event=2).status_code == 403


def test_what_a_seat_names_reaches_only_that_seat_and_the_judge(site, sleeves):
    seen = []
    for sleeve, card in (("1", "Velvet Rope"), ("4", "Deja Lu")):
        table = site.load([LINE])
        owner, other = site.seat(table, 1), site.seat(table, 2)
        names(owner, table, sleeve, card, seat=1)
        asked = [(site.host, "/log"), (site.host, "/sleeves"), (site.public, "")]
        asked.append((other, "/sleeves/cards?seat=2&typed=e"))
        seen.append([b.get(f"/tables/{table}{x}").text.replace(table, "") for b, x in asked])
        assert site.services.store.tables.get(table).state.header.listed_cards == []
    assert seen[0] == seen[1]
    assert "A (seat 1) named a sleeve&#39;s card<" in seen[0][0]
    assert "card: Déjà Lu" in site.judge.get(f"/tables/{table}/judge").text


def test_a_label_printed_with_a_title_keeps_its_meaning(site):
    table = site.load([LINE | {"labels": {"x1": ROPE}}])
    for label in ("x1", badge(1), new_card_label()):
        assert sends(site.judge, table, type="bind", label=label, card=LANTERN).status_code == 422
    assert sends(site.judge, table, type="bind", label="x2", card=ROPE, seat=5).status_code == 422
    assert sends(site.judge, table, type="bind", label="x2", card=ROPE).status_code == 201


@pytest.mark.parametrize(
    ("sleeve", "card", "cause"),
    [
        ("6", "Velvet Rope", "is numbered 6"),
        ("", "Velvet Rope", "Type the number"),
        ("1", "Velvit Rope", "Did you mean"),
    ],
)
def test_a_slip_of_the_finger_records_nothing(site, table, sleeve, card, cause):
    assert cause in names(site.host, table, sleeve, card).text
    assert not site.services.store.tables.get(table).events


def test_using_sleeves_again_changes_no_old_table_or_record(site, sleeves, tableside, tmp_path):
    tableside("labels", "bind", "Old", "1", "Velvet Rope", "--game=netrunner")
    picks = [{"type": "pick", "seat": n, "label": sleeves[n]} for n in (1, 2, 3)]
    table = site.load([LINE, {"type": "bind", "label": sleeves[2], "card": ROPE}, *picks])
    then = site.judge.get(f"/api/v1/tables/{table}").json
    (tmp_path / "old.jsonl").write_bytes(site.judge.get(f"/api/v1/tables/{table}/record").data)
    for sleeve in "1234":
        tableside("labels", "bind", "New", sleeve, "Toro Lantern", "--game=netrunner")
    assert json.loads(tableside("replay", tmp_path / "old.jsonl").stdout) == then
    site.send(table, {"type": "pick", "seat": 4, "label": sleeves[4]})
    assert pools(site, table) == [[ROPE], [ROPE], [], [LANTERN]]
    assert pools(site, site.load([LINE, *picks]))[:3] == [[LANTERN]] * 3


def test_a_sleeve_is_in_one_collection_at_a_time(site, sleeves):
    def start(name):
        form = {"name": name, "game": "netrunner", "empty": "yes"}
        return site.host.post("/collections", data=form).json["go_to"]

    old, new = start("Old"), start("New")
    site.host.post(f"{old}/sleeves", data={"sleeve": "2", "card": "Velvet Rope"})
    exported = site.host.get(f"{old}/export.json").data
    moved = site.host.post(f"{new}/sleeves", data={"sleeve": "2", "card": "Deja Lu"})
    assert moved.json["message"].endswith('no longer stands for Velvet Rope in "Old".')
    assert sleeves[2] not in site.host.get(f"{old}/export.csv").text
    stale = site.host.post("/collections/import", data={"file": (io.BytesIO(exported), "old.json")})
    assert "already stand for other cards" in stale.text
    assert "Déjà Lu" in site.host.get(new).text
    site.host.post(f"{new}/sleeves?sleeve={sleeves[2]}&empty=yes")
    assert site.services.store.collections.payloads() == []


def test_editing_a_list_keeps_its_sleeves_and_frees_those_that_leave(site, sleeves, tableside):
    for sleeve, card in (("1", "Velvet Rope"), ("2", "Deja Lu")):
        tableside("labels", "bind", "Cube", sleeve, card, "--game=netrunner")
    assert "no labels to print" in site.host.get("/collections/1/labels.pdf").text
    reply = site.host.post("/collections/1", data={"list": "2 Velvet Rope"}).json
    assert reply["message"] == (
        "Kept 1 label. Made 1 to print, from number 3. "
        f"Take out number {short_number(sleeves[2])} (Déjà Lu)."
    )
    assert set(site.services.store.collections.payloads()) & set(sleeves.values()) == {sleeves[1]}
