"""A game's pages and moves, for each kind of visitor."""

import re
import subprocess
from urllib.parse import urlsplit

import pytest

from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.sightings.zones import CORNER_OF_MARKER
from scanner import Reader
from scanner.capture.pictures import load_picture
from tests.helpers.needs import program
from tests.helpers.playing import Playing, made_up

CREDIT = {"type": "action", "side": "corp", "action": "credit"}
IDENTITIES = {
    "corp_identity": "halcyon holdings quietly everywhere",
    "runner_identity": "Nobody Special: Just Browsing",
}


def view(site, table_id):
    return site.judge.get(f"/api/v1/tables/{table_id}").json


def tablet_address(site, table_id):
    dialog = site.host.post(f"/tables/{table_id}/touch/link").json["dialog"]
    return urlsplit(re.search(r'href="([^"]+)"', dialog)[1])


def test_a_game_takes_its_identity_and_registered_deck_from_a_labelled_deck(
    site, tableside, tmp_path
):
    (tmp_path / "deck.txt").write_text("1 Halcyon Holdings: Quietly Everywhere\n30 Velvet Rope\n")
    tableside("labels", "new", tmp_path / "deck.txt", "--game", "netrunner", "--name", "Walls")
    assert "Walls (30 cards)" in site.host.get("/games/new").text
    form = IDENTITIES | {"corp_identity": "", "corp_deck": "labels-1", "target": 6}
    table_id = site.host.post("/games", data=form).json["go_to"].split("/")[-1]
    corp = view(site, table_id)["corp"]
    assert (corp["deck"], corp["target"], corp["identity"][:12]) == (24, 6, "demo_halcyon")


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "Choose the Corp"), ("Velvet Rope", "not a Corp identity"), ("Halcyon", "Did you mean")],
)
def test_a_game_without_a_corp_identity_is_refused_with_the_cause(site, typed, message):
    reply = site.host.post("/games", data=IDENTITIES | {"corp_identity": typed})
    assert (reply.status_code, message in reply.text) == (422, True)


def test_a_card_typed_by_title_is_charged_for_though_it_has_no_label(site):
    table_id = site.load(Playing().lines)
    site.host.post(f"/tables/{table_id}/moves", data={"verb": "usual", "title": "long lunch"})
    assert [view(site, table_id)["corp"][key] for key in ("clicks", "credits")] == [1, 10]


def test_a_mistyped_title_is_not_completed_from_a_registered_deck(site):
    secret = made_up("Buried Ledger", "corp", "operation")
    table_id = site.load(Playing(cards=[secret], decks={"corp": {secret.id: 3}}).lines)
    typed = {"verb": "usual", "title": "Buried"}
    reply = site.seat(table_id, 2).post(f"/tables/{table_id}/moves", data=typed)
    assert (reply.status_code, "Ledger" in reply.text) == (422, False)


def test_a_seat_moves_and_undoes_only_for_its_own_side(site):
    table_id = site.load(Playing().lines)
    corp, runner, moves = (
        site.seat(table_id, 1),
        site.seat(table_id, 2),
        f"/tables/{table_id}/moves",
    )
    assert site.public.post(moves, json=CREDIT).status_code == 401
    assert runner.post(moves, json=CREDIT).status_code == 403
    assert corp.post(moves, json=CREDIT).status_code == 200
    assert corp.post(moves, json={"type": "result", "winner": "corp"}).status_code == 403
    assert runner.post(moves, json={"type": "undo"}).status_code == 403
    assert corp.post(moves, json={"type": "undo"}).status_code == 200
    assert "nothing to undo" in corp.post(moves, json={"type": "undo"}).text


def test_the_tablets_link_moves_for_both_does_no_more_and_can_be_replaced(site):
    table_id, other = site.load(Playing().lines), site.load(Playing().lines)
    link = tablet_address(site, table_id)
    page, moves = f"{link.path}?{link.query}", f"/tables/{table_id}/moves?{link.query}"
    assert site.public.get(page).status_code == 200
    for side in ("corp", "runner"):
        assert site.public.post(moves, json=CREDIT | {"side": side}).status_code == 200
    assert site.public.post(moves, json={"type": "settle", "finding": "x"}).status_code == 403
    assert site.public.post(moves.replace(table_id, other), json=CREDIT).status_code == 403
    tablet_address(site, table_id)
    assert (
        site.public.get(page).status_code == site.public.post(moves, json=CREDIT).status_code == 403
    )


def with_facedown(ice, root, registered):
    game = Playing(decks={"corp": {"demo_velvet_rope": 40}})
    game.corp.installs(ice, server="hq")
    game.corp.installs(root, server="rd")
    game.corp.installs(server="remote1", slot="root")
    game.send("register", registered)
    game.send("void", event=1)
    return game.lines


@pytest.mark.parametrize("viewer", ["public", "host", "runner"])
def test_swapping_facedown_cards_changes_no_byte_of_any_page(site, viewer):
    first = site.load(with_facedown("Velvet Rope", "Harbour Free Zone", "Vending Empire"))
    second = site.load(with_facedown("Night Heron", "Pop-Up Embassy", "Petty Invoice"))
    rules = [rule for rule in site.app.url_map.iter_rules() if "GET" in rule.methods]
    paths = [re.sub(r"<int:\w+>", "2", r.rule) for r in rules if "table_id" in r.arguments]
    replies = []
    for table_id in (first, second):
        browser = site.seat(table_id, 2) if viewer == "runner" else getattr(site, viewer)
        got = [browser.get(path.replace("<table_id>", table_id)) for path in paths]
        replies.append([(r.status_code, r.text.replace(table_id, "ID")) for r in got])
    assert replies[0] == replies[1]
    assert sum(status == 200 for status, _ in replies[0]) >= 4
    assert max(status for status, _ in replies[0]) < 500
    assert "installed Pop-Up Embassy" in site.seat(second, 1).get(f"/tables/{second}/seat").text


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_printed_action_card_and_marker_reads_back(site, tmp_path, paper):
    with site.host.get(f"/games/table-cards.pdf?paper={paper}") as reply:
        (tmp_path / "cards.pdf").write_bytes(reply.data)
    subprocess.run(
        [program("pdftoppm"), "-r", "70", "-png", "cards.pdf", "page"], cwd=tmp_path, check=True
    )
    pages = [load_picture(path) for path in tmp_path.glob("page*.png")]
    read = {code.payload for page in pages for code in Reader().read(page)}
    assert read == {*ACTION_CARDS, *CORNER_OF_MARKER}
