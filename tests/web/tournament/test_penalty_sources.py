"""A penalty that starts from a check or a finding, and who may learn of it."""

import re

import pytest

from tests.helpers.drafting import BareDrafting
from tests.helpers.judging import NEXT_GAME, THIS_GAME, Judged, PenaltyForm, link_to
from tests.helpers.routes import requests

GIVE = "Give a penalty"
SECRET = "Velvet Rope"


@pytest.fixture
def desk(site):
    return Judged.with_lists(site)


def form_on(visitor, page):
    return PenaltyForm(visitor, link_to(GIVE, visitor.get(page).text))


def test_from_a_deck_check(site, desk):
    check = desk.starts_check(desk.load_list("B"))
    site.judge.post(f"{check}/tap", data={"title": "Basalt Curtain"})
    site.judge.post(f"{check}/finish", data={"judge": "Jo", "note": "Bent sleeves"})
    form = form_on(site.judge, check)
    assert form.note.startswith("Corp deck check: ")
    assert "Basalt Curtain" in form.note and "Bent sleeves" in form.note
    assert desk.log() == []
    form.choose("Warning")
    assert [(x["player"], "Basalt Curtain" in x["note"]) for x in desk.log(site.host)] == [
        ("B", True)
    ]


def test_from_an_illegal_list(site, desk):
    desk.load_list("C")
    form = form_on(site.host, f"/decks/{desk.event.deck_event}")
    assert "Give C a penalty" in form.text and form.note.startswith("Corp list: The deck has 3")


def test_from_a_finding_in_a_pod(site):
    draft = BareDrafting(seats=8)
    draft.plays(1, 2, 3)
    draft.picks(2, draft.due(2, 3))
    pod = site.load(draft.lines)
    assert GIVE not in site.host.get(f"/tables/{pod}").text
    Judged(site, "double-sided", [], table=pod)
    (finding,) = (x for x in draft.view()["findings"] if x["code"] == "double-pick")
    form = form_on(site.host, f"/tables/{pod}")
    assert "Give B a penalty" in form.text and form.note == finding["message"]
    assert GIVE not in site.public.get(f"/tables/{pod}").text
    assert GIVE not in site.seat(pod, 2).get(f"/tables/{pod}/seat").text


def test_a_private_finding_is_not_given_away_by_its_penalty(site):
    draft = BareDrafting()
    draft.plays(1, 2)
    draft.send(type="pick", seat=2, card="card_in_no_pack", by="hand")
    pod = site.load(draft.lines)
    desk = Judged(site, "double-sided", [], table=pod)
    assert GIVE not in site.host.get(f"/tables/{pod}").text
    address = link_to(GIVE, site.judge.get(f"/tables/{pod}/judge").text)
    assert PenaltyForm(site.host, address).note == ""
    (form := PenaltyForm(site.judge, address)).choose("Warning")
    assert desk.log()[0]["note"] == form.note != ""
    assert "may name hidden cards" in desk.log(site.host)[0]["note"]


def test_from_a_finding_in_a_tracked_game_with_the_sides_changed(site):
    desk = Judged(site, "double-sided")
    pairing = desk.pair().tables[0]
    table = desk.track(pairing, game=1)
    for _ in range(4):
        site.send(table, {"type": "action", "side": "corp", "action": "credit"})
    form = form_on(site.judge, f"/tables/{table}/judge")
    assert f"Give {desk.names(pairing)[1]} a penalty" in form.text and "click" in form.note
    assert desk.log() == []


def test_a_note_from_a_drafted_deck_is_kept_from_the_host_who_may_be_playing(site):
    cards = {f"label{n}": "demo_velvet_rope" for n in range(4)}
    line = {"type": "table", "format": "netrunner-draft", "seats": ["A", "B"], "labels": cards}
    pod = site.load([line, {"type": "pick", "seat": 1, "label": "label0"}])
    desk = Judged(site, "double-sided", [], table=pod)
    site.judge.post(f"/decks/draft/{pod}")
    check = desk.starts_check(next(iter(desk.store.decks.lists.all(pod))))
    site.judge.post(f"{check}/finish", data={"judge": "Jo", "note": SECRET})
    address = link_to(GIVE, site.judge.get(check).text)
    assert site.host.get(address).status_code == 403
    PenaltyForm(site.judge, address).choose("Warning")
    pages = ("/penalties", "/penalties.csv", f"/penalties/new?player={desk['A'].id}")
    assert all(SECRET in desk.page(page, site.judge) for page in pages)
    assert not any(SECRET in desk.page(page) for page in pages)
    site.host.post(f"/tables/{pod}/judge", data={"open": "yes"})
    assert all(SECRET in desk.page(page) for page in pages)


def test_nobody_else_can_tell_a_penalty_from_an_ordinary_loss_or_drop(site, tableside, tmp_path):
    """Every page is the same, byte for byte, whichever way the results came about."""
    desk = Judged(site, players="ABCDEF")
    tables = desk.pair().tables
    (loser, winner), (expelled, spared), (warned, _) = map(desk.names, tables)
    table_id = desk.track(tables[0])
    booth = site.host.post(
        f"/tables/{table_id}/stream/commentary", data={"do": "new", "minutes": 1}
    )
    ids = {
        "tournament_id": desk.id,
        "table_id": table_id,
        "season_id": desk.store.seasons.add("Spring", [desk.id]),
        "player_id": desk[expelled].player_id,
        "token": re.search(r"/commentary/(\w+)", booth.json["dialog"])[1],
    }
    outsiders = [site.public, *map(desk.phone, (loser, winner, expelled, warned))]
    outsiders.append(site.seat(table_id, 1))
    shared = ("players.", "seasons.", "api.", "tournament_setup.export", "tournaments.wall")

    def seen():
        pages = list(requests(site, "GET", **ids))
        visits = [(visitor, url) for visitor in outsiders for _, url in pages]
        visits += [(site.host, url) for endpoint, url in pages if endpoint.startswith(shared)]
        replies = {}
        for number, (visitor, url) in enumerate(visits):
            with visitor.get(url) as reply:
                if url != "/clock":
                    replies[number, url] = reply.status_code, reply.get_data()
        report = {"pairing": tables[0].id, "outcome": "first"}
        return replies | {"report": desk.post("/me/report", outsiders[1], 422, **report)}

    tableside("backup", tmp_path / "before.zip")
    desk.picks()
    desk.gives(loser, THIS_GAME)
    desk.gives(expelled, "Disqualification")
    desk.gives(warned, "Warning")
    desk.gives(warned, NEXT_GAME)
    penalised, last_id = seen(), desk.event.last_id

    tableside("restore", tmp_path / "before.zip")
    desk.wins(winner)
    desk.wins(spared)
    desk.post(f"/players/{desk[expelled].id}/drop", on="yes")
    ordinary = seen()
    assert desk.event.penalties == {} and desk.event.last_id == last_id
    assert [key for key in ordinary if ordinary[key] != penalised[key]] == []
    read = {key[1] for key, reply in ordinary.items() if key != "report" and reply[0] == 200}
    assert {f"/commentary/{ids['token']}", f"{desk.path}/me", f"{desk.path}/games.csv"} <= read
    assert not any("penalt" in url or "table-check" in url for url in read)
