"""Dimensional Rift with few labels or none: what is recorded, what is proved, what stays secret."""

import json
from importlib.resources import files

import pytest

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import of_faction
from assistant.games.rift.setup import table_line, unlabelled
from assistant.labels.payloads import badge
from benchmarks.rift_entries import MISCOUNT, VIOLATION, Draft
from tests.helpers.bare_tables import Phone, film, image_folder, read_at, told
from tests.helpers.cameras import Camera
from tests.web.games.rift.test_pages import EXTRA, MAIN, start

PILES = [MAIN[n : n + 9] for n in range(0, 45, 9)] + [EXTRA[:5], EXTRA[5:10]]
MAIN_MOVES = [(2 - (pile + turn) % 2, pile) for pile in range(5) for turn in range(6)]
MOVES = [*MAIN_MOVES, (1, 5), (2, 6), (1, 6), (2, 5), (1, 6), (2, 5)]
SET_ASIDE = MAIN[-1]
PRINTED = {f"{n:016}": card for n, card in enumerate(MAIN + EXTRA, 1)}
LABEL = {card.id: label for label, card in PRINTED.items()}


class Duel:
    def __init__(self, site, labels=None, piles=PILES, registered=7):
        settings = {"factions": ["tidefolk", "cinderkin"], "pile_size": 9}
        line = table_line("", ["A", "B"], labels or unlabelled(MAIN + EXTRA), settings)
        line["cards"] = {key: card.model_dump() for key, card in line["cards"].items()}
        self.site, self.id, self.piles = site, site.load([line]), [list(x) for x in piles]
        self.phones = {seat: Phone(site, self.id, seat) for seat in (1, 2)}
        for pile in self.piles[:registered]:
            self.webcam_sees(*pile)

    @property
    def table(self):
        return self.site.services.store.tables.get(self.id)

    def webcam_sees(self, *things):
        self.site.send(self.id, read_at(self.table, *things).event.as_json())

    def plays(self, moves):
        cards = [self.piles[pile].pop() for _, pile in moves]
        for (seat, _), card in zip(moves, cards, strict=True):
            self.webcam_sees(card, badge(seat))
        return cards

    def view(self, visitor=None):
        return (visitor or self.site.judge).get(f"/api/v1/tables/{self.id}").json

    @property
    def codes(self):
        return [(finding["code"], finding["severity"]) for finding in self.view()["findings"]]


def test_a_whole_draft_from_a_folder_of_images_with_some_stickers_on(site, tableside, tmp_path):
    tableside("cards", "import", "rift", files("assistant.games.rift") / "demo_cards.csv")
    cards = site.services.store.cards.catalog(RIFT).downloaded
    main, extra = (of_faction(cards, "unaligned", deck) for deck in ("main", "extra"))
    piles, own_faction = [main[:6], main[6:12], extra[:5], extra[5:]], of_faction(cards, "tidefolk")
    pictured = [*main[:12], *extra, own_faction[0]]
    folder = image_folder(tmp_path / "Rift", pictured, lambda card: card.title)
    tableside("cards", "images", "rift", "--from", folder)
    site.services.store.look_for_outside_change()
    box = site.host.post("/rift/labels").json["go_to"].rpartition("/")[2]
    table_id = start(site, box=box, piles=2, picks=2, pile_size=6)
    labels = site.services.store.tables.get(table_id).header.labels
    stuck_on = {card: label for label, card in list(labels.items())[::3]}
    phone, camera, taken = Phone(site, table_id, 1), Camera(site), {1: [], 2: []}

    def webcam_sees(*things):
        camera.films(film(things, 7, stuck_on))
        camera.films(film([], 16))

    assert phone.photographs(*piles[0], labels=stuck_on)["status"] == "recorded"
    for pile in piles[1:]:
        webcam_sees(*pile)
    moves = [(2, 0), (1, 0)] * 2 + [(1, 1), (2, 1)] * 2 + [(1, 2), (2, 3)] + [(1, 3), (2, 2)] * 2
    for seat, pile in moves:
        taken[seat].append(card := piles[pile].pop())
        if seat == 2:
            webcam_sees(card, badge(2))
        else:
            assert phone.photographs(card, own_faction[0], labels=stuck_on)["status"] == "recorded"
    assert phone.photographs(taken[1][0])["status"] == "known"
    assert phone.browser.post(f"/tables/{table_id}/rift/draw").status_code == 200
    view = site.judge.get(f"/api/v1/tables/{table_id}").json
    assert (view["status"], view["pass_order"], view["findings"]) == ("finished", "verified", [])
    for seat, (*picks, veto) in zip(view["seats"], taken.values(), strict=True):
        assert seat["pool"][-7:-1] == [card.id for card in picks]
        assert seat["vetoed"] == [veto.id]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("bare", [0.5, 1])
def test_an_honest_draft_with_every_way_of_entry_raises_nothing(seed, bare):
    assert Draft(seed, lost=0, goes_offline=0, bare=bare).faults == set()
    assert not Draft(seed, lost=0.1, goes_offline=0.1, bare=bare).faults & {VIOLATION, MISCOUNT}


@pytest.mark.parametrize("seed", range(3))
def test_cards_that_stray_into_view_accuse_nobody(seed):
    assert VIOLATION not in Draft(seed, lost=0, goes_offline=0, bare=0.5, strays=0.1).faults


@pytest.mark.parametrize(
    ("code", "card"),
    [("taken-twice", PILES[0][-1]), ("discarded-pile", PILES[0][0]), ("not-in-pack", SET_ASIDE)],
)
def test_a_fault_that_rests_on_a_bare_card_is_a_warning_that_names_it(site, code, card):
    duel = Duel(site)
    duel.plays(MOVES[:8])
    duel.webcam_sees(card, badge(1))
    duel.plays([(2, 1)])
    assert (code, "warning") in duel.codes
    assert "violation" not in dict(duel.codes).values()


def test_labels_still_prove_a_fault_among_bare_cards_but_not_one_that_a_stray_explains(site):
    duel = Duel(site, PRINTED, registered=0)
    first = [LABEL[card.id] for card in PILES[0]]
    duel.webcam_sees(*first[:7], *PILES[0][7:])
    duel.webcam_sees(PILES[0][8], badge(2))
    for turn, label in enumerate(first[:6]):
        duel.webcam_sees(label, badge(1 + turn % 2))
    assert ("too-many", "warning") in duel.codes
    duel.webcam_sees(first[1], badge(1))
    assert ("taken-twice", "violation") in duel.codes


def test_a_card_counts_once_by_face_by_label_and_by_title(site):
    duel, card = Duel(site, PRINTED), PILES[0][0]
    replies = [duel.phones[2].shows(x)["status"] for x in (card, card, LABEL[card.id])]
    site.host.post(f"/tables/{duel.id}/rift/moves", data={"seat": 2, "card": card.title})
    assert (replies, duel.view()["seats"][1]["picks"]) == (["recorded", "known", "known"], 1)


@pytest.mark.parametrize("registered", [0, 1, 7])
def test_with_no_badges_the_first_pick_takes_one_tap(site, registered):
    duel = Duel(site, registered=registered)
    site.send(duel.id, read_at(duel.table, PILES[0][0]).answers["B (seat 2)"].as_json())
    assert duel.view()["seats"][1]["pool"][-1] == PILES[0][0].id


def test_an_extra_pick_shown_again_with_no_badge_is_no_second_move(site):
    duel = Duel(site)
    *_, last = duel.plays(MOVES[:34])
    site.send(duel.id, read_at(duel.table, last).answers["B (seat 2)"].as_json())
    assert (duel.view()["seats"][1]["vetoed"], duel.codes) == ([], [])


def test_a_pile_that_was_read_short_gains_the_rest_when_it_is_spread_again(site):
    duel = Duel(site, registered=6)
    assert duel.phones[1].shows(*PILES[6][:4])["question"].startswith("4 of 5 cards read")
    duel.phones[1].answers("Register 4 cards as a pile")
    duel.phones[1].shows(*PILES[6])
    assert duel.view()["registered"]["extra"]["piles"] == [5, 5]


def test_two_copies_of_a_title_are_told_apart_by_asking(site):
    twin = MAIN[0].model_copy(update={"facts": MAIN[0].facts | {"copies": 2}})
    piles = [[twin, *PILES[0][:8]], *PILES[1:]]
    duel = Duel(site, unlabelled([twin, *MAIN[1:], *EXTRA]), piles, registered=1)
    duel.webcam_sees(*piles[0])
    phone = duel.phones[2]
    phone.shows(twin), duel.plays([(1, 0)])
    assert phone.shows(twin)["answers"] == ["It is another copy"]
    phone.answers("It is another copy")
    assert (phone.view["seats"][1]["pool"].count(twin.id), duel.codes) == (2, [])
    assert phone.view["registered"]["main"]["piles"] == [9]


def test_a_record_may_give_its_piles_and_picks_by_title(site):
    duel = Duel(site, registered=0)
    for pile in PILES:
        site.send(duel.id, {"type": "pack", "cards": [card.id for card in pile]})
    for seat, pile in MAIN_MOVES:
        site.send(duel.id, {"type": "pick", "seat": seat, "card": duel.piles[pile].pop().id})
    assert (duel.view()["phase"], duel.view()["pass_order"]) == ("extra", "verified")


@pytest.mark.parametrize("by_phone", [True, False])
def test_a_picture_of_any_card_tells_a_seat_nothing_while_it_can_undo_it(site, by_phone):
    duel = Duel(site, registered=3)
    *_, taken = duel.plays(MOVES[:8])
    phone = duel.phones[1]

    def learns(card):
        if by_phone:
            said = phone.shows(card) | {"event": None, "message": None}
            assert said.pop("titles") == card.title
        else:
            said = duel.webcam_sees(card, badge(1))
        view = phone.view
        assert view["seats"][0].pop("pool")[-1] == card.id
        assert phone.sends(type="void", event=len(duel.table.events)).status_code == 201
        return said, view

    probes = PILES[1][0], taken, PILES[0][0], PILES[2][0], SET_ASIDE
    assert all(learns(card) == learns(probes[0]) for card in probes)
    duel.webcam_sees(taken, badge(1)), duel.plays([(2, 1)])
    assert phone.sends(type="void", event=len(duel.table.events) - 1).status_code == 403


def test_no_question_depends_on_where_a_pictured_card_is(site):
    duel = Duel(site, registered=3)
    *_, theirs = duel.plays(MOVES[:8])
    probes = theirs, PILES[1][0], PILES[0][0], SET_ASIDE
    for others in ([], MAIN[40:41], MAIN[40:45], MAIN[40:48]):
        for badges, seat in (
            ([], None),
            ([], 1),
            ([badge(1)], None),
            ([badge(2)] * bool(others), None),
        ):
            said = [told(read_at(duel.table, x, *others, *badges, seat=seat)) for x in probes]
            assert all(each == said[0] for each in said), (len(others), badges, seat)


def test_a_question_after_a_lost_scan_does_not_tell_what_the_badges_owner_holds(site):
    duel = Duel(site)
    *_, held, _ = duel.plays(MOVES[:34])
    site.send(duel.id, {"type": "deal", "seat": 2, "card": duel.piles[6].pop().id})
    said = [told(read_at(duel.table, card, badge(1))) for card in (held, duel.piles[5][0])]
    assert said[0] == said[1]
    assert said[0][1] == "A (seat 1) has no veto recorded. Was this card dealt?"


def test_other_cards_change_no_public_byte(site):
    def public(piles):
        duel, pages = Duel(site, piles=piles), []
        for moves in (MOVES[:9], MOVES[9:]):
            duel.plays(moves)
            urls = f"/tables/{duel.id}", f"/tables/{duel.id}/log", f"/overlay/{duel.id}"
            pages += [json.dumps(duel.view(site.public)), *(site.host.get(x).text for x in urls)]
        return [page.replace(duel.id, "ID") for page in pages]

    others = [MAIN[::-1][n : n + 9] for n in range(0, 45, 9)] + [EXTRA[5:10], EXTRA[:5]]
    assert public(PILES) == public(others)
