"""The form that starts a game."""

import re

import pytest

from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards.script import Script

CORP = "Halcyon Holdings: Quietly Everywhere"
RUNNER = next(c.id for c in NETRUNNER.catalog(None).demo if c.type == "runner_identity")


def offered(site):
    return re.findall(r'value="((?:list|labels)-\w+)">([^<]*)', site.host.get("/games/new").text)


def test_decks_are_offered_once_and_cubes_never(site):
    for name, listed in (("Cube", "160 Velvet Rope"), ("Mine", "40 Velvet Rope")):
        site.host.post("/collections", data={"name": name, "game": "netrunner", "list": listed})
    event = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"}).json
    site.host.post(
        f"{event['go_to']}/lists", data={"list": f"{CORP}\n3 Velvet Rope", "player": "A"}
    )
    (list_id,) = site.services.store.decks.lists.all()
    assert site.host.post(f"/decks/lists/{list_id}/labels").status_code == 200
    assert [title for _, title in offered(site)] == ["A, at Open", "Mine (40 cards)"]

    form = {"corp_deck": f"list-{list_id}", "runner_identity": RUNNER}
    table_id = site.host.post("/games", data=form).json["go_to"].rpartition("/")[2]
    assert site.services.store.tables.get(table_id).header.seats == ["A", ""]
    site.host.post(f"/decks/lists/{list_id}", data={"remove": "yes"})
    assert "no longer registered" in site.host.post("/games", data=form).text


def test_the_next_game_has_the_players_on_the_other_sides(site):
    form = {"corp_identity": CORP, "runner_identity": RUNNER, "corp_pronouns": "they"}
    table = site.host.post("/games", data=form | {"corp_name": "A", "runner_name": "B"})
    site.send(table.json["go_to"].rpartition("/")[2], {"type": "result", "winner": "corp"})
    link = re.search(r"/games/new\?after=\w+", site.host.get(table.json["go_to"]).text)[0]
    filled = dict(re.findall(r'name="(\w+)" value="(\w+)"', site.host.get(link).text))
    del filled["effects"]
    assert filled == {"corp_name": "B", "runner_name": "A", "runner_pronouns": "they"}


@pytest.mark.parametrize(("chosen", "effects"), [({}, "full"), ({"effects": "printed"}, "printed")])
def test_effects_are_full_unless_printed_is_chosen_and_the_next_game_keeps_that(
    site, chosen, effects
):
    form = {"corp_identity": CORP, "runner_identity": RUNNER} | chosen
    table_id = site.host.post("/games", data=form).json["go_to"].rpartition("/")[2]
    assert site.judge.get(f"/api/v1/tables/{table_id}").json["effects"] == effects
    page = site.host.get(f"/games/new?after={table_id}").text
    assert re.findall(r'name="effects" value="(\w+)" checked', page) == [effects]


def test_the_host_is_told_how_many_of_a_lists_cards_need_a_hand_but_not_which(site, monkeypatch):
    def script_for(card):
        return Script(left_out="It is odd." * (card.title in ("Velvet Rope", "Night Heron", CORP)))

    monkeypatch.setattr("assistant.games.netrunner.play.by_hand.script_for", script_for)
    event = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"}).json
    listed = {"list": f"{CORP}\n3 Velvet Rope\n3 Long Lunch", "player": "A"}
    site.host.post(f"{event['go_to']}/lists", data=listed)
    page = site.host.get(f"/games/by-hand?corp_deck={offered(site)[0][0]}").text
    assert ("<b>1 card</b> of this deck" in page, f"{CORP}.</b> It is odd." in page) == (True, True)
    assert "Velvet" not in page
    assert "<b>Night Heron.</b> It is odd." in site.host.get("/games/by-hand").text


def test_faces_are_read_unless_the_decks_themselves_are_labelled(site):
    lists = {"Cube": "160 Velvet Rope", "Corp": "40 Velvet Rope", "Runner": "30 Toffee Hammer"}
    for name, listed in lists.items():
        site.host.post("/collections", data={"name": name, "game": "netrunner", "list": listed})
    event = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"}).json
    guest = {"list": f"{CORP}\n3 Velvet Rope", "player": "Guest"}
    site.host.post(f"{event['go_to']}/lists", data=guest)
    guests, corps, runners = (key for key, _ in offered(site))

    def wants_faces(**form):
        form |= {"corp_identity": CORP, "runner_identity": RUNNER}
        table_id = site.host.post("/games", data=form).json["go_to"].rpartition("/")[2]
        table = site.services.store.tables.get(table_id)
        return table.rules.wants_faces(table.header)

    assert (wants_faces(), wants_faces(only_labels="on")) == (True, False)
    assert wants_faces(corp_deck=guests, runner_deck=runners)
    assert not wants_faces(corp_deck=corps, runner_deck=runners)
