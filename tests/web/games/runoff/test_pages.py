"""Runoff's pages: setting up, typing cards, and who may see or do what."""

import html
import json
import re
import subprocess
from collections import Counter
from itertools import chain

import pytest

from assistant.games.runoff.cards import demo_set
from assistant.labels.collection import Collection
from assistant.labels.payloads import new_card_label, short_number
from tests.helpers.needs import program, shared
from tests.helpers.runoff import CARDS, CORPS, LUMEN, MERIDIAN, RUNNERS, Playing, ids
from tests.helpers.waiting import wait_until
from web.games.runoff import demo
from web.labels.printing import printed_number

JSON = {"Accept": "application/json"}


def set_up(site, players=1, **form):
    usual = {"set": "demo", "character": ids(*RUNNERS[:players]), "corp": [*CORPS[: players + 1]]}
    reply = site.host.post("/runoff", data=usual | {"label": "on"} | form, headers=JSON)
    assert reply.status_code == 200, reply.text
    page = reply.json["go_to"]
    return site.services.store.tables.get(page.split("/")[2]), page


def printable(site, page):
    """The labels behind each of the page's links to print labels."""
    links = re.findall(r"/collections/(\d+)\?labels=([^\"]+)", site.host.get(page).text)
    return [printed(site, int(number), which) for number, which in links]


def printed(site, collection, which):
    pdf = site.host.get(f"/collections/{collection}/labels.pdf?labels={which}").data
    text = subprocess.check_output([program("pdftotext"), "-", "-"], input=pdf).decode()
    numbers = set(map(int, re.findall(r"#(\d+)", text)))
    return [
        x for x in site.services.store.collections.get(collection).labels if x.number in numbers
    ]


def test_each_deck_is_listed_with_just_its_own_labels_to_print(site):
    table, page = set_up(site, players=2)
    *decks, first_runners = printable(site, page)
    assert [Counter(x.card for x in deck) for deck in decks] == list(table.header.decks.values())
    assert [label.card for label in first_runners] == ids(*RUNNERS[:2])
    payloads = [label.payload for deck in (*decks, first_runners) for label in deck]
    assert sorted(payloads) == sorted(table.header.labels)


def test_a_later_game_keeps_the_old_labels_and_offers_only_the_new_ones(site):
    first, _ = set_up(site, players=1)
    second, page = set_up(site, players=2)
    assert first.header.labels.items() <= second.header.labels.items()
    new = {label.payload for label in printable(site, page)[0]}
    assert new == set(second.header.labels) - set(first.header.labels)


def test_a_collection_is_played_with_the_labels_that_it_has(site):
    cube = Collection.named("Mine", "netrunner").holding(demo_set())
    number = site.services.store.collections.add(cube)
    assert "Choose 4 Corps" in site.host.get(f"/runoff/new?collection={number}&players=3").text
    table, _ = set_up(site, collection=number, set=[], servers=4, income=2)
    assert set(table.header.labels) == {label.payload for label in cube.labels}
    assert list(site.services.store.collections.names().values()) == ["Mine"]
    assert (len(table.state.corps[MERIDIAN].servers), table.state.settings.income) == (4, 2)


def test_new_labels_share_no_six_digits_with_another_collections(site, monkeypatch):
    other = Collection.named("Other", "netrunner").holding([CARDS["Juno Marsh"]])
    site.services.store.collections.add(other)
    taken = other.labels[0].payload
    drawn = chain([taken], iter(new_card_label, None))
    monkeypatch.setattr("assistant.labels.collection.new_card_label", lambda: next(drawn))
    table, _ = set_up(site)
    assert short_number(taken) not in map(short_number, table.header.labels)


def test_a_refused_line_up_stores_nothing(site):
    form = {"set": "demo", "character": ids("Juno Marsh"), "corp": [*CORPS], "label": "on"}
    reply = site.host.post("/runoff", data=form, headers=JSON)
    assert (reply.status_code, reply.json["problems"]) == (422, ["Choose 2 Corps for 1 player."])
    store = site.services.store
    assert (store.tables.formats(), store.collections.names()) == ({}, {})


def test_real_sets_give_the_decks_that_the_boxes_hold(site, tableside):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    assert "0 such factions" in site.host.get("/runoff/new?set=core_set&players=1").text
    table, _ = set_up(
        site,
        set=["core_set", "system_gateway"],
        character="noise_hacker_extraordinaire",
        corp=["jinteki", "nbn"],
    )
    mega, jinteki = table.header.decks["mega"], table.header.decks["jinteki"]
    assert (mega["corroder"], mega["crypsis"], mega["rene_loup_arcemont_party_animal"]) == (2, 3, 1)
    assert not {"sure_gamble", "gordian_blade", "the_catalyst_convention_breaker"} & set(mega)
    assert (jinteki["wall_of_thorns"], jinteki["akitaro_watanabe"]) == (3, 1)
    assert "snare" not in jinteki


def test_a_drawn_card_is_typed_by_title_or_number_and_its_side_says_which_deck(site):
    table, page = set_up(site)
    url, table_id = page.replace("/lists", "/draws"), page.split("/")[2]
    label = next(x for x, card in table.header.labels.items() if card == CARDS["Pilgrim"].id)
    for typed in ("cookie banner", printed_number(label), "Chain-Link Filter"):
        assert site.host.post(url, data={"card": typed}).status_code == 200
    events = site.services.store.tables.get(table_id).events
    assert [(event.type, event.corp) for event in events] == [
        ("corp_draw", LUMEN),
        ("mega_draw", LUMEN),
        ("corp_draw", MERIDIAN),
    ]
    refused = site.host.post(url, data={"card": "Cookie Baner"}, headers=JSON)
    assert 'Did you mean "Cookie Banner"?' in refused.json["message"]


def test_a_runner_card_typed_as_a_draw_goes_faceup_only_for_a_corp_that_is_due_or_named(site):
    table_id = site.load(Playing().lines)
    amber, url = site.seat(table_id, 1), f"/tables/{table_id}/runoff/draws"
    assert amber.post(url, data={"card": "Hitchhiker"}).status_code == 422
    assert amber.post(url, data={"card": "wren adeyemi", "corp": LUMEN}).status_code == 200
    (event,) = site.services.store.tables.get(table_id).events
    assert (event.corp, [event.card]) == (LUMEN, ids("Wren Adeyemi"))


def test_a_seat_types_only_its_own_cards_and_the_public_none(site):
    table_id = site.load(Playing().lines)
    amber, url = site.seat(table_id, 1), f"/tables/{table_id}/runoff"
    own = {"type": "hand", "seat": 1, "card": "Hitchhiker"}
    assert amber.post(f"{url}/cards", data=own).status_code == 200
    assert amber.post(f"{url}/draws", data={"card": "Sundew"}).status_code == 200
    assert amber.post(f"{url}/cards", data=own | {"seat": 2}).status_code == 403
    assert amber.post(f"{url}/cards", data=own | {"card": "Sundew"}).status_code == 422
    assert amber.post(f"{url}/cards", data=own | {"type": "end_turn"}).status_code == 422
    for visitor, method, path in (
        (site.public, "POST", f"{url}/cards"),
        (site.public, "POST", f"{url}/draws"),
        (amber, "GET", f"{url}/lists"),
        (amber, "GET", "/runoff/new"),
        (amber, "POST", "/runoff"),
    ):
        assert visitor.open(path, method=method, data=own).status_code == 401
    assert len(site.services.store.tables.get(table_id).events) == 2


def test_a_phone_scans_its_hand_and_the_corps_draws(site):
    game = Playing()
    table_id = site.load(game.lines)
    amber = site.seat(table_id, 1)

    def scans(label, answer=None):
        scan = json.dumps({"labels": [{"payload": label}], "answer": answer})
        return amber.post(f"/tables/{table_id}/seats/1/scans", data={"scan": scan}).json

    assert scans(game.label("Hitchhiker"))["message"] == "Amber recorded Hitchhiker in their hand."
    assert scans(game.label("Sundew"))["message"].endswith("drew Sundew. It goes to server 1.")
    drawn_for_the_corp = scans(label := game.label("Pilgrim"))["answers"][0]
    assert "Pilgrim from the mega-deck" in scans(label, drawn_for_the_corp)["message"]


def game_holding(*titles):
    game = Playing(3)
    game.holds(*titles)
    game.send("trade", seat=1, to_seat=2, card=CARDS[titles[0]].id)
    game.draws("Sundew", CORPS[2])
    game.send("hand", seat=1, card=CARDS[titles[1]].id)
    return game.lines


def test_swapping_the_cards_in_a_hand_changes_no_byte_of_anyone_elses_page(site):
    def pages(lines):
        table_id = site.load(lines)
        coral, table = site.seat(table_id, 3), f"/tables/{table_id}"
        paths = [table, f"/api/v1{table}", f"/overlay/{table_id}"]
        replies = [site.public.get(path) for path in paths]
        replies += [site.host.get(table + page) for page in ("", "/log", "/runoff/lists")]
        replies += [coral.get(f"{table}/seat"), site.judge.get(f"{table}/judge")]
        assert {reply.status_code for reply in replies} == {200}
        return [reply.text.replace(table_id, "ID") for reply in replies]

    *first, first_judge = pages(game_holding("Hitchhiker", "Soapbox", "Pilgrim"))
    *second, second_judge = pages(game_holding("Night Shift", "Slow Clap", "Klaxon"))
    assert first == second
    assert first_judge != second_judge


@pytest.mark.parametrize("players", [1, 3])
def test_every_page_draws_a_table_that_has_no_card_data_and_one_played_to_its_end(site, players):
    played = Playing(players).plays_to_the_end(seed=4).lines
    settings = {"runners": ["anarch"], "corps": ["nbn", "jinteki"]}
    bare = [
        {"format": "runoff", "settings": settings, "labels": {"a": "tollbooth"}},
        {"type": "corp_draw", "corp": "nbn", "label": "a"},
        {"type": "mega_draw", "corp": "nbn", "label": "b"},
        {"type": "run", "seat": 1, "corp": "nbn", "server": 1},
    ]
    for lines, words in ((played, "Game over"), (bare, "Turn 1: Corps")):
        table_id = site.load(lines)
        table = f"/tables/{table_id}"
        for visitor, path in (
            (site.public, f"/overlay/{table_id}"),
            (site.host, table),
            (site.host, f"{table}/runoff/lists"),
            (site.judge, f"{table}/judge"),
            (site.seat(table_id, 1), f"{table}/seat"),
        ):
            assert words in html.unescape(visitor.get(path).text)


def test_the_demo_deals_hands_and_draws_through_the_real_scanner(services):
    table_id = demo.start_demo(services)
    wait_until(lambda: len(services.store.tables.get(table_id).events) >= 3, seconds=120)
    events = services.store.tables.get(table_id).events
    assert [event.type for event in events[:3]] == ["hand", "hand", "corp_draw"]
    assert [len(event.labels) for event in events[:2]] == [5, 5]


def test_a_later_game_keeps_the_old_labels_when_their_collection_has_been_renamed(site):
    first, _ = set_up(site)
    site.host.post("/collections/1/name", data={"name": "Our box"})
    assert set_up(site)[0].header.labels == first.header.labels
    assert site.services.store.collections.names() == {1: "Our box"}
