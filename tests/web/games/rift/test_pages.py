"""Dimensional Rift's pages: taps, the camera's questions, chance, and who sees what."""

import io
import json

import pytest

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import of_faction
from assistant.labels.payloads import badge, new_blank_label
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.rifting import EXTRA_A, EXTRA_B, Rifting

DEMO = RIFT.catalog(None).demo
MAIN, EXTRA = (of_faction(DEMO, "unaligned", deck) for deck in ("main", "extra"))


def start(site, **form):
    form = {"box": "none", "player1": "A", "player2": "B", "faction1": "tidefolk"} | form
    return site.host.post("/rift/new", data=form).json["go_to"].rpartition("/")[2]


def view(site, table):
    return site.judge.get(f"/api/v1/tables/{table}").json


def is_legal(site, tableside, tmp_path, table, seat):
    listed = site.judge.get(f"/tables/{table}/rift/decks/{seat}.txt")
    (tmp_path / "deck.txt").write_bytes(listed.data)
    answer = tableside("deck", "check", tmp_path / "deck.txt", "--format=rift", "--json")
    return json.loads(answer.stdout)["legal"]


def test_a_whole_draft_by_typed_titles_ends_in_two_legal_decks(site, tableside, tmp_path):
    table = start(site)
    phones = {seat: site.seat(table, seat) for seat in (1, 2)}
    piles = [MAIN[n : n + 10] for n in range(0, 50, 10)] + [EXTRA[:5], EXTRA[5:]]
    for pile in piles:
        titles = "\n".join(card.title for card in pile)
        site.host.post(f"/tables/{table}/rift/piles", data={"cards": titles})

    def types(seat, pile):
        form = {"seat": seat, "card": piles[pile].pop().title.lower()}
        return phones[seat].post(f"/tables/{table}/rift/moves", data=form).json["message"]

    for turn in range(30):
        types(view(site, table)["to_move"][0], turn // 6)
    said = [types(*move) for move in ((1, 5), (2, 6), (1, 6), (2, 5), (1, 6), (2, 5))]
    assert said == ["Recorded as a pick."] * 4 + ["Recorded as a veto."] * 2
    for phone in phones.values():  # the second to ask changes nothing
        assert phone.post(f"/tables/{table}/rift/draw").status_code == 200
    end = view(site, table)
    dealt = {card for seat in end["seats"] for card in seat["dealt"]}
    assert len(dealt) == 2 and dealt < {card.id for card in piles[5] + piles[6]}
    assert (end["status"], end["pass_order"]) == ("finished", "verified")
    assert all(is_legal(site, tableside, tmp_path, table, seat) for seat in phones)
    again = phones[1].post(f"/api/v1/tables/{table}/events", json={"type": "void", "event": 44})
    assert again.status_code == 403


def test_each_player_acquires_the_factions_cards_and_new_card_data_changes_no_old_table(site):
    table = site.load(Rifting().lines)
    own = [card.id for card in of_faction(DEMO, "tidefolk")]
    assert view(site, table)["seats"][0]["pool"] == own and len(own) == 15 + 7
    sheet = io.BytesIO(b"title,faction,deck\nNew Fish,Tidefolk,main"), "cards.csv"
    site.host.post("/cards/rift/import", data={"file": sheet})
    assert view(site, table)["seats"][0]["pool"] == own
    assert view(site, site.load(Rifting().lines))["seats"][0]["pool"] == ["new_fish"]


def test_random_decks_are_legal_and_share_no_card(site, tableside, tmp_path):
    table = start(site, method="random")
    site.host.post(f"/tables/{table}/rift/draw")
    first, second = (set(seat["pool"]) for seat in view(site, table)["seats"])
    assert not first & second
    assert all(is_legal(site, tableside, tmp_path, table, seat) for seat in (1, 2))
    chosen = {"card": [MAIN[0].id]}
    assert site.seat(table, 1).post(f"/tables/{table}/rift/decks/1", data=chosen).status_code == 422


def test_a_deck_is_pre_built_from_all_the_unaligned_cards(site, tableside, tmp_path):
    table = start(site, method="prebuilt")
    phone, url = site.seat(table, 1), f"/tables/{table}/rift/decks/1"
    phone.post(url, data={"card": [card.id for card in MAIN[-14:] + EXTRA[:3]]})
    assert "14 of 15" in view(site, table)["findings"][0]["message"]
    phone.post(url, data={"card": [card.id for card in MAIN[-15:] + EXTRA[:3]]})
    assert (view(site, table)["findings"], view(site, table)["prompt"]) == ([], "B builds")
    assert is_legal(site, tableside, tmp_path, table, 1)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"pile_size": 11}, "needs 55 Unaligned cards for the main deck, and there are 50"),
        ({"faction1": "tidefolk", "faction2": "tidefolk"}, "different factions"),
        ({"box": "9"}, "Choose the cards"),
    ],
)
def test_a_table_that_cannot_be_set_up_says_why(site, form, cause):
    assert cause in site.host.post("/rift/new", data={"box": "none"} | form).text


def test_a_seat_acts_and_reads_only_for_itself(site):
    table = start(site)
    phone, base = site.seat(table, 2), f"/tables/{table}/rift"
    for browser in (phone, site.public):
        assert browser.post(f"{base}/moves", data={"seat": 1, "card": "Wax Key"}).status_code == 401
        assert browser.post(f"{base}/piles", data={"cards": "Wax Key"}).status_code == 401
        assert browser.post(f"{base}/decks/1", data={"card": MAIN[0].id}).status_code == 401
    assert site.public.post(f"{base}/draw").status_code == 401
    for browser in (phone, site.public, site.host):
        assert browser.get(f"{base}/decks/1.txt").status_code == 403
    assert phone.get(f"{base}/decks/2.txt").status_code == 200
    site.send(table, {"type": "publish"})
    assert site.public.get(f"{base}/decks/1.txt").status_code == 200


@pytest.mark.parametrize("viewer", ["public", "host", "seat"])
def test_swapping_the_hidden_cards_changes_no_byte_of_any_page(site, viewer):
    draft = Rifting().drafts_main()
    draft.takes(1, 2)
    vetoed = draft.drafts_extra(deal=False)
    draft.send(type="deal", seat=1, label=vetoed[0])
    own = {line["label"] for line in draft.lines if line.get("seat") == 2 and viewer == "seat"}
    labels = draft.lines[0]["labels"]
    hidden = [label for label in labels if label not in own]
    others = labels | {x: labels[y] for x, y in zip(hidden, hidden[7:] + hidden[:7], strict=True)}
    replies = []
    for cards in (labels, others):
        table = site.load([draft.lines[0] | {"labels": cards}, *draft.lines[1:]])
        browser = site.seat(table, 2) if viewer == "seat" else getattr(site, viewer)
        urls = [f"/tables/{table}{page}" for page in ("", "/seat", "/log", "/judge", "/seats")]
        urls += [f"/overlay/{table}", f"/api/v1/tables/{table}"]
        replies.append([browser.get(url).text.replace(table, "") for url in urls])
    assert replies[0] == replies[1]
    assert "was dealt a card that had been vetoed" in replies[0][0]


def test_two_phones_are_enough_to_register_a_pile_and_pick(site):
    draft = Rifting(registered=(), pile_size=9)
    table = site.load(draft.lines)
    phone, url = site.seat(table, 2), f"/tables/{table}/seats/2/scans"
    for labels in (draft.piles[1], draft.piles[1][:1]):
        scan = json.dumps({"labels": [{"payload": label} for label in labels]})
        assert phone.post(url, data={"scan": scan}).json["status"] == "recorded"
    assert (view(site, table)["pass_order"], view(site, table)["prompt"]) == ("verified", "A picks")


def shows(draft, *labels, seat=None):
    """Records what the camera makes of these labels, and gives its question if it has one."""
    table = draft.table
    seen = [Sighting.of_label(label) for label in labels]
    outcome = table.rules.interpret(table.state, seen, CameraRole("picks", seat))
    if outcome and outcome.event:
        draft.send(**outcome.event.as_json())
    return outcome and outcome.question


def test_a_pile_is_registered_once_all_of_it_is_read():
    draft = Rifting(registered=(), pile_size=9)
    assert shows(draft, *draft.piles[1][:8]).startswith("8 of 9 cards read")
    assert not shows(draft, *draft.piles[1])
    assert shows(draft, *draft.piles[1]).startswith("9 cards are in view")
    assert draft.view["registered"]["main"]["piles"] == [9]


def test_a_card_without_a_badge_is_never_given_to_whoever_is_due():
    draft = Rifting()
    assert shows(draft, "p1c0").startswith("Whose card is this?")
    assert draft.view["status"] == "ready"


def test_a_sleeve_counts_once_it_has_been_named():
    draft, sleeve = Rifting(registered=()), new_blank_label()
    assert "has not been named" in shows(draft, sleeve, seat=2)
    draft.send(type="bind", label=sleeve, card="imp", seat=2)
    shows(draft, sleeve, seat=2)
    assert draft.view["seats"][1]["pool"] == ["imp"]


def test_a_card_sleeved_after_its_pile_was_typed_accuses_nobody():
    draft, sleeve = Rifting(), new_blank_label()
    draft.send(type="bind", label=sleeve, card="card_p1c0", seat=2)
    shows(draft, sleeve, seat=2)
    assert [finding["code"] for finding in draft.view["findings"]] == ["unregistered-card"]


def test_a_card_shown_late_is_no_violation():
    draft = Rifting()
    for seat, card in zip("121212", range(6), strict=True):
        shows(draft, badge(int(seat)), f"p1c{card}")
    assert (draft.violations, draft.found("warning")) == ([], [("out-of-turn", [])])


@pytest.mark.parametrize("registered", [range(1, 8), ()])
@pytest.mark.parametrize(
    "shown",
    [
        "tap 2a 1a 2a 1a 2a 1a 1b",
        "2a 1a 2a 1a tap 1a 2a 1b",
        "2a 1a 2a 1a 2a tap 1b 1a",
        "1a 2a 2a 1a 2a 1a 1b",
        "2a 1a 2a 1a 1a 2a 1b",
    ],
)
def test_a_card_that_comes_late_or_after_its_tap_keeps_the_turns(registered, shown):
    """Each is a seat, and its card's pile: a is the first, and b the second."""
    draft = Rifting(registered=registered)
    for each in shown.split():
        if each == "tap":
            draft.send(type="pick", seat=draft.view["to_move"][0], unseen=True)
        else:
            shows(draft, draft.piles[" ab".index(each[1])].pop(), seat=int(each[0]))
        assert draft.violations == []
    assert [seat["picks"] for seat in draft.view["seats"]] == [4, 3]
    assert draft.view["seats"][1]["instruction"].startswith("Pick 1 card from pile 2")


@pytest.mark.parametrize("kind", ["pick", "veto"])
def test_an_extra_card_shown_after_its_tap_is_that_move(kind):
    draft = Rifting().drafts_main()
    if kind == "veto":
        draft.picks(EXTRA_A, "1"), draft.picks(EXTRA_B, "21"), draft.picks(EXTRA_A, "2")
    draft.send(type=kind, seat=1, unseen=True)
    shows(draft, draft.piles[EXTRA_B].pop(), seat=1)
    assert (draft.view["findings"], draft.tasks) == ([], [None, kind])


def test_an_extra_card_shown_during_the_main_piles_is_warned_of():
    draft = Rifting().drafts_main([1])
    shows(draft, draft.piles[EXTRA_A].pop(), seat=1)
    assert draft.found("warning") == [("wrong-pile", [1])]


def test_a_faction_that_the_cards_lack_is_pointed_out(site):
    table = site.load(Rifting(factions=["tidefolk", "cindrkin"]).lines)
    (finding,) = view(site, table)["findings"]
    assert (finding["code"], finding["seats"]) == ("unknown-faction", [2])


@pytest.mark.parametrize("lost", range(8))
def test_a_lost_scan_in_the_extra_draft_accuses_nobody(lost):
    draft = Rifting().drafts_main()
    piles = [EXTRA_A, EXTRA_B, EXTRA_B, EXTRA_A, EXTRA_B, EXTRA_A, EXTRA_A, EXTRA_A]
    for move, pile in enumerate(piles):
        label = draft.piles[pile].pop()
        if move != lost:
            shows(draft, label, seat=move % 2 + 1)
        assert draft.violations == []
