"""Destiny's pages: entry by hand, the builder, the judge's station, and what stays secret."""

import copy
import io
import json
import re

import pytest

from assistant.games.destiny import DESTINY, rivals
from assistant.labels.payloads import short_number
from tests.helpers.destiny import DEMO, WITH_DICE, WITHOUT, RivalsDrafting

BRANDT, CLERK = DEMO["Captain Brandt, Last to Leave"], DEMO["Clerk Nine, Keeper of Lists"]
FLATS, DUCK = DEMO["Salt Flats, Perrin's Moon"], DEMO["Duck and Cover"]
PAGES = ["", "/seat", "/deck", "/log", "/judge", "/results", "/replay", "/redraft", "/packs"]
JSON = {"Accept": "application/json"}


def post(browser, url, status=200, **data):
    reply = browser.post(url, data=data, headers=JSON)
    assert reply.status_code == status, reply.text
    return reply.json


def new_table(site, **form):
    form = {"players": "Ann\nBo\nCy", "name": "Test"} | form
    return post(site.host, "/destiny/tables", **form)["go_to"]


def view(site, table):
    return site.judge.get(f"/api/v1{table}").json


def seated(site, table, seat):
    return site.seat(table.rpartition("/")[2], seat)


def everything_shown(site, table_id, browser):
    urls = [f"/tables/{table_id}{page}" for page in (*PAGES, "/pools/1.txt?site=swdestinydb")]
    replies = map(browser.get, [*urls, f"/overlay/{table_id}", f"/api/v1/tables/{table_id}"])
    return [(reply.status_code, reply.text.replace(table_id, "ID")) for reply in replies]


def sleeved(lines):
    """The same play in blank sleeves, which the host has named."""
    line, *events = copy.deepcopy(lines)
    binds = [{"type": "bind", "label": x, "card": card} for x, card in line.pop("labels").items()]
    return [line, *binds, *events]


@pytest.mark.parametrize("stage", ["drafting", "redraft", "sealed"])
def test_swapping_the_hidden_cards_changes_no_byte(site, stage):
    draft = RivalsDrafting(seats=2, redraft=True)
    draft.plays(*range(1, 6))
    draft.send(type="pick", seat=1, card=WITHOUT[0].id)
    draft.send(type="pool", seat=1, cards={WITHOUT[0].id: 8})
    if stage == "redraft":
        draft.send(type="booster", booster=2, state="ended")
        draft.send(type="redraft", order=[2, 1])
        draft.send(type="claim", seat=2, label="b1s1c14")
    if stage == "sealed":
        draft.lines[0] |= {"format": "destiny-sealed", "settings": {}}
        draft.lines = [line for line in draft.lines if line["type"] != "pack"]
    own = {line.get("label") for line in draft.lines if line.get("seat") == 2}
    other = json.loads(json.dumps(draft.lines[1:]).replace(WITHOUT[0].id, WITHOUT[5].id))
    hidden = {card.id for card in (WITHOUT if stage == "redraft" else WITHOUT + WITH_DICE)}
    labels = {
        x: WITHOUT[3].id if card in hidden and x not in own else card
        for x, card in draft.labels.items()
    }
    shown = []
    for lines in (draft.lines, [draft.lines[0] | {"labels": labels}, *other]):
        table_id = site.load(sleeved(lines))
        browsers = site.seat(table_id, 2), site.public, site.host
        shown.append([everything_shown(site, table_id, browser) for browser in browsers])
        judged = everything_shown(site, table_id, site.judge)
    assert shown[0] == shown[1]
    assert WITHOUT[3].id in judged[-1][1]
    statuses = [status for replies in (*shown[0], judged) for status, _ in replies]
    assert statuses.count(200) > 20 and max(statuses) < 500


def test_every_page_is_drawn_from_a_bare_record(site):
    draft = RivalsDrafting(seats=2).plays_it_all()
    draft.lines[0] = {"format": "destiny-draft", "seats": ["", ""], "labels": {"b1s1c0": "01010"}}
    draft.send(type="redraft", order=[1, 2])
    draft.send(type="claim", seat=1, label="b1s1c0")
    draft.send(type="publish")
    table_id = site.load(draft.lines)
    for browser in (site.host, site.judge, site.seat(table_id, 1)):
        assert max(status for status, _ in everything_shown(site, table_id, browser)) < 500


def test_only_the_seat_or_the_host_enters_its_cards_and_only_the_host_the_redraft(site):
    table = new_table(site, registration="none")
    for browser in (site.public, seated(site, table, 2)):
        for path in ("pool/card", "pool/list", "pool/sleeves", "redraft", "redraft/choices"):
            post(browser, f"{table}/{path}", 401, seat=1, card=DUCK.title, list=DUCK.title)
        post(browser, "/destiny/rivals", 401, seats=2)
    events = [{"type": "redraft", "order": [1, 2, 3]}, {"type": "claim", "seat": 1, "card": "x"}]
    for event in [*events, {"type": "pool", "seat": 1, "cards": {}}]:
        assert browser.post(f"/api/v1{table}/events", json=event).status_code == 403


def test_a_pool_is_typed_by_title_or_number_and_never_holds_the_rivals_set_twice(site):
    table = new_table(site, packs=8)
    phone = seated(site, table, 1)
    for typed in ("duck and cover", "DB 5"):
        post(phone, f"{table}/pool/card", seat=1, card=typed)
    assert "Rivals set" in post(phone, f"{table}/pool/card", 422, seat=1, card="DR 2")["message"]
    assert (
        "numbered 123456"
        in post(phone, f"{table}/pool/card", 422, seat=1, card="123456")["message"]
    )
    assert view(site, table)["seats"][0]["pool"] == [DUCK.id, BRANDT.id]
    listed = io.BytesIO(f"2 {DUCK.title}\r\n{CLERK.title}".encode("utf-16")), "pool.txt"
    assert "left out" in post(phone, f"{table}/pool/list", seat=1, file=listed)["message"]
    assert view(site, table)["seats"][0]["pool"] == [DUCK.id, BRANDT.id, DUCK.id]


def test_named_sleeves_join_a_sealed_pool_by_a_tap_or_by_their_digits(site):
    with site.services.store.collections.editing_blanks() as blanks:
        blanks.add(4)
    table = new_table(site, packs=8)
    phone = seated(site, table, 1)
    for sleeve, card in enumerate((DUCK, BRANDT, CLERK), 1):
        post(phone, f"{table}/sleeves", seat=1, sleeve=sleeve, card=card.title)
    assert post(phone, f"{table}/pool/sleeves", seat=1)["message"] == "Added 2 cards."
    post(phone, f"{table}/pool/card", seat=1, card=short_number(blanks.payloads[3]))
    seat = view(site, table)["seats"][0]
    assert (seat["pool"], seat["unnamed"]) == ([DUCK.id, BRANDT.id], blanks.payloads[3:])


def test_each_seats_rivals_set_is_labelled_and_is_no_pick(site):
    post(site.host, "/destiny/rivals", seats=2)
    ((key, first),) = site.services.store.collections.all().items()
    post(site.host, "/destiny/rivals", seats=3)
    (sets,) = site.services.store.collections.all().values()
    assert (sets.labels[:40], len(sets.active), sets.seats) == (first.labels, 60, 3)
    assert all(map(rivals.in_the_set, sets.copies))
    table = new_table(site, registration="opener", collection=key)
    digits = short_number(sets.labels[0].payload)
    assert "Rivals" in post(site.host, f"{table}/pool/card", 422, seat=1, card=digits)["message"]
    phone = seated(site, table, 1)
    post(
        phone,
        f"{table}/deck/scans",
        scan=json.dumps({"labels": [{"payload": sets.labels[1].payload}]}),
    )
    assert "10 points" in phone.get(f"{table}/deck").text


def test_a_cube_must_hold_enough_cards(site):
    made = post(site.host, "/collections", game="destiny", name="Cube", list=f"89 {DUCK.title}")
    key = re.search(r"\d+", made["go_to"])[0]
    form = {"players": "Ann\nBo\nCy", "registration": "before", "collection": key}
    assert "need 90 cards" in post(site.host, "/destiny/tables", 422, **form)["message"]


@pytest.fixture
def builder(site):
    table = new_table(site, registration="none")
    phone = seated(site, table, 1)
    pool = f"2 {BRANDT.title}\n27 {DUCK.title}\n1 Side Bet"
    post(phone, f"{table}/pool/list", seat=1, list=pool)

    def build(**form):
        post(phone, f"{table}/deck", **form)
        page = phone.get(f"{table}/deck").text
        return " ".join(
            re.sub("<.*?>", "", re.search('id="verdict".*?</p>', page, re.S)[0]).split()
        )

    build.table = table
    return build


def test_team_deck_and_battlefield_may_change_between_games(builder):
    builder(card=BRANDT.id, exactly=2)
    builder(card=FLATS.id, exactly=1)
    assert "Not legal 14 points (at most 30) · 37 cards" in builder(fill="all")
    assert "✓ Legal" in builder(card=DUCK.id, exactly=15)
    builder(card=BRANDT.id, exactly=0)
    builder(card=FLATS.id, exactly=0)
    builder(card=DEMO["Sunken Library, Old Tessaly"].id, exactly=1)
    builder(card=CLERK.id, exactly=2)
    assert "✓ Legal 10 points (at most 30) · 26 cards" in builder(card=DUCK.id, copies=1)


def test_the_judge_checks_a_built_deck_against_its_list(site, builder):
    for card, copies in ((BRANDT, 2), (FLATS, 1), (DUCK, 20)):
        builder(card=card.id, exactly=copies)
    table_id = builder.table.rpartition("/")[2]
    assert site.host.get(f"/decks/{table_id}").status_code == 403
    check = post(site.judge, f"/checks/of/{table_id}-1-")["go_to"]
    for card in (BRANDT, FLATS, DUCK):
        post(site.judge, f"{check}/tap", card=card.id, all="yes")
    post(site.judge, f"{check}/tap", counted=20)
    page = site.judge.get(check).text
    assert "all 20 cards and the team and battlefield" in page and "✓ Legal" in page


def test_a_deck_with_no_list_is_judged_from_its_cards(site, builder):
    table_id = builder.table.rpartition("/")[2]
    post(site.judge, f"/decks/draft/{table_id}")
    check = post(site.judge, f"/checks/of/{table_id}-1-")["go_to"]
    for card, copies in ((CLERK, 2), (FLATS, 1), (DUCK, 20)):
        post(site.judge, f"{check}/tap", title=card.title, copies=copies)
    post(site.judge, f"{check}/tap", counted=20)
    assert "the Rivals set has one die for it" in site.judge.get(check).text


def test_a_constructed_event_at_the_station(site):
    event = post(site.judge, "/decks", name="Cup", format="destiny")["go_to"]
    text = DESTINY.pool_exports["swdestinydb"]("Ducks", [BRANDT, FLATS, *[DUCK] * 30])
    post(site.judge, f"{event}/lists", list=text, player="Ann")
    page = site.judge.get(event).text
    assert "30 copies of Duck and Cover" in page and "Identity" not in page


def test_the_redraft_waits_for_the_draft_and_takes_wins_or_an_order(site):
    draft = RivalsDrafting(redraft=True)
    table = f"/tables/{site.load(draft.lines)}"
    assert (
        "finish the draft" in post(site.host, f"{table}/redraft", 422, order=[1, 2, 3])["message"]
    )
    table = f"/tables/{site.load(draft.plays_it_all().lines)}"
    post(site.host, f"{table}/redraft", by="wins", **{"wins-1": 1, "wins-2": 0, "wins-3": 2})
    assert view(site, table)["redraft"]["order"] == [3, 1, 2]
    post(site.host, f"{table}/redraft", 422, order=[1, 1, 2])
    post(site.host, f"{table}/redraft", order=[2, 1, 3])
    card = view(site, table)["redraft"]["left"][0]
    post(site.host, f"{table}/redraft/choices", seat=2, card=card)
    assert view(site, table)["redraft"]["chosen"] == [{"seat": 2, "card": card}]
