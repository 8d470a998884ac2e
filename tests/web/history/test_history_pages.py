"""The pages of a cube's history, their CSV files, and a draft's export."""

import csv
import io
import re
import zipfile

import pytest

from assistant.cards.catalog import Card
from assistant.games.registry import GAMES
from assistant.history import figures
from assistant.history.figures import CardFigures
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST
from assistant.table.table import Table, parse_header
from tests.helpers.cube_nights import CORP, RUNNER, Night, add_cube
from tests.helpers.rifting import Rifting
from web.games.netrunner.draft import demo, demo_history

TABLES = {
    "": ("first", "last", "unplayed", "winners"),
    "/cards": ("cards",),
    "/balance": ("balance",),
    "/drafts": ("drafts",),
}


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def table(site, page, name):
    return rows_in(site.host.get(f"/history/1{page}?csv={name}").data)


def everything(site, *nights):
    addresses = ["/history", *(f"/history/1{page}" for page in TABLES)]
    addresses += [f"/history/1{page}?csv={name}" for page in TABLES for name in TABLES[page]]
    addresses += [f"/history/drafts/{x.id}{end}" for x in nights for end in ("", "/draft.zip")]
    replies = {address: site.host.get(address) for address in addresses}
    assert {reply.status_code for reply in replies.values()} == {200}
    return {address: reply.data for address, reply in replies.items()}


def exported(site, table_id):
    archive = zipfile.ZipFile(
        io.BytesIO(site.host.get(f"/history/drafts/{table_id}/draft.zip").data)
    )
    return {name: rows_in(archive.read(name)) for name in archive.namelist()}


@pytest.fixture
def night(site):
    add_cube(site.services.store)
    return Night(site, seats=["=Ann", "Bo", "<b>Cy", "Di"]).whole()


def test_no_byte_depends_on_a_live_draft_or_on_a_deck_that_may_still_be_played(site, night):
    night.tournament().pair()
    before = everything(site, night)
    live = Night(site, seats=["=Ann", "Bo", "Eve", "Flo"], cards=CORP[11::-1]).registers().picks()
    live.builds(1, live.pile(1))
    live.put_away()
    night.builds(1, night.pile(1)[:2])
    assert everything(site, night) == before
    for end in ("", "/draft.zip", "?csv=picks"):
        assert site.host.get(f"/history/drafts/{live.id}{end}").status_code == 404


def test_one_file_has_every_pick_pool_and_deck(site, night):
    night.builds(1, night.pile(1)[:2])
    assert set(exported(site, night.id)) == {"picks.csv", "pools.csv", "decks are still secret.txt"}
    assert "Its games are over" in site.host.get("/history/1").text
    night.put_away()
    files = exported(site, night.id)
    assert {(x["Card id"], x["Pick"], x["Seat"]) for x in files["picks.csv"]} == {
        (card, str(place), str(seat))
        for seat in range(1, 5)
        for place, card in enumerate(night.pile(seat), 1)
    }
    assert {x["Card id"] for x in files["pools.csv"] if x["Player"] == "Bo"} == set(night.pile(2))
    decks = {(x["Player"], x["Card id"]) for x in files["decks.csv"]}
    assert decks == {("'=Ann", card) for card in night.pile(1)[:2]}
    assert "<b>Cy" not in site.host.get(f"/history/drafts/{night.id}").text
    assert "Export the draft" in site.host.get(f"/tables/{night.id}/results").text


def test_the_lists_wait_for_a_sample_and_leave_out_a_card_that_left(site, night):
    assert table(site, "", "last") == []
    for each in (night, Night(site).whole(), Night(site).whole()):
        each.builds(1, each.pile(1)[:2])
        each.put_away()
    assert [x["Card id"] for x in table(site, "", "unplayed")] == [night.pile(1)[2]]
    assert {x["Card id"] for x in table(site, "", "last")[:4]} == set(CORP[2:12:3])

    collections = site.services.store.collections
    cube = collections.get(1)
    collections.replace(cube.holding([x for x in cube.copies if x.id != night.pile(1)[2]]))
    assert table(site, "", "unplayed") == []
    (left,) = (x for x in table(site, "/cards", "cards") if x["Copies"] == "0")
    assert (left["Card id"], left["Picked"], left["Pools"]) == (night.pile(1)[2], "3", "3")
    assert f"{left['Card']} (left the cube)" in site.host.get("/history/1/cards").text


def test_winners_are_ranked_against_their_side_and_only_on_enough_games():
    def card(title, side, decks, games, wins):
        return CardFigures(
            Card(id=title, title=title, side=side), 1, decks=decks, games=games, wins=wins
        )

    cards = [card("Lucky", "a", 3, 4, 4), card("One deck", "a", 1, 30, 25)]
    cards += [
        card("Usual", "a", 9, 100, 70),
        card("Good", "b", 9, 50, 25),
        card("Bad", "b", 9, 50, 5),
    ]
    assert [each.card.title for each in figures.most_winning(cards, 10)] == ["Good"]


def test_the_balance_counts_copies_by_side(site):
    add_cube(site.services.store, cards=[CORP[0], CORP[0], CORP[1], CORP[11], RUNNER[0]])
    copies = {x["Group"]: x["Copies"] for x in table(site, "/balance", "balance")}
    assert (copies["Corp type: Agenda"], copies["Corp faction: Neutral"]) == ("3", "4")
    assert copies["Runner type: Event"] == "1"
    facts = {card.id: card.facts for card in site.services.store.collections.get(1).copies}
    points = 2 * facts[CORP[0]]["agenda_points"] + facts[CORP[1]]["agenda_points"]
    assert f"{points} in all" in site.host.get("/history/1/balance").text
    assert "Corp" not in site.host.get("/history/1/balance?side=runner&csv=balance").text


def test_a_rift_box_has_a_history_in_which_every_pick_is_played(site):
    duel = Rifting().drafts_main()
    duel.drafts_extra()
    duel.send(type="publish")
    cards = [Card(id=card, title=card) for card in duel.lines[0]["labels"].values()]
    site.services.store.collections.add(Collection.named("Box", "rift").holding(cards))
    table_id = site.load([duel.lines[0] | {"cubes": ["Box"]}, *duel.lines[1:]])
    found = {x["Card"]: x for x in table(site, "/cards", "cards")}
    columns = ("Seen", "Picked", "Average pick", "Decks")
    assert [found["card_p1c7"][name] for name in columns] == ["1", "1", "2.0", "1"]
    assert [found["card_p1c0"][name] for name in columns] == ["1", "0", "", "0"]
    assert len(exported(site, table_id)["picks.csv"]) == 34
    assert "Export the draft" in site.host.get(f"/tables/{table_id}").text
    everything(site)


def test_a_destiny_pool_that_was_listed_counts_as_picks_with_no_place(site):
    store = site.services.store
    cards = store.cards.catalog(GAMES["destiny"]).demo[:20]
    store.collections.add(Collection.named("Cube", "destiny").holding(cards))
    line = {"format": "destiny-draft", "seats": ["A", "B"], "cubes": ["Cube"]}
    table_id = store.tables.create(Table(parse_header(line)))
    for event in ({"type": "pool", "seat": 1, "cards": {cards[0].id: 2}}, {"type": "publish"}):
        store.tables.append(table_id, event, HOST)
    (picked,) = (each for each in store.history.cards(1) if each.seen)
    assert (picked.card, picked.seen, picked.picked, picked.average_pick) == (cards[0], 2, 2, None)
    assert any(x["Group"].startswith("Colour") for x in table(site, "/balance", "balance"))
    assert exported(site, table_id)["pools.csv"][0]["Copies"] == "2"


def test_the_demo_has_a_history_that_fills_every_list_and_plot(site):
    demo.start_demo(site.services)
    demo_history.add_past_nights(site.services.store)
    assert all(table(site, page, name) for page in TABLES for name in TABLES[page])
    assert len(re.findall("<svg", site.host.get("/history/1").text)) == 2
    (live,) = site.services.store.tables.in_use()
    assert [camera.settings.table_id for camera in site.services.cameras.all] == [live]
    (season,) = site.services.store.seasons.all()
    assert "<polyline" in site.public.get(f"/seasons/{season}").text


def test_a_published_drafts_record_that_is_imported_again_counts_once(site):
    def imported(record):
        file = io.BytesIO(record), "night.jsonl"
        return site.host.post("/tables/import", data={"file": file}).json["go_to"]

    add_cube(site.services.store)
    night = Night(site).whole()
    record = site.host.get(f"/tables/{night.id}/record.jsonl").data
    assert imported(record).endswith(night.id) and len(table(site, "/drafts", "drafts")) == 1
    other_players = record.replace(b'"A"', b'"Z"')
    assert imported(other_players) == imported(other_players)
    assert len(table(site, "/drafts", "drafts")) == 2
