"""Cameras at a table whose cards act by themselves, with labels and without."""

from functools import partial

import pytest

from assistant.games.netrunner.cards.script import Permit
from assistant.games.netrunner.cards.vocabulary import effects as do
from assistant.games.netrunner.cards.vocabulary import moments as at
from assistant.games.netrunner.cards.vocabulary.rules import ability, does, sub, when
from assistant.games.netrunner.play.action_cards import label_of
from assistant.games.netrunner.play.format import GAME
from assistant.rules.audience import HOST, JUDGE, PUBLIC
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from benchmarks.game_video import differences
from tests.assistant.games.netrunner.test_bare_cards import LINE, Guests
from tests.helpers.playing import DEMO
from tests.helpers.scripted import scripted
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import Players
from web.games.netrunner.play.tapping import TAPS, tapped

EVENT, PROGRAM, ICE, AGENDA = "Found Wallet", "Toffee Hammer", "Velvet Rope", "Pop-Up Embassy"
CAFE, AMBUSH, CONSOLE = "Café Économique", "Decoy Boardroom", "Lunchbox Deck"
SELLS_ITSELF = "“Honest” Ignatius"
FROM_THE_HEAP = Permit("install", zones=("discard",))
costing_one = partial(scripted, cost=1)
MADE_UP = [
    costing_one("Jar", "resource", when(at.TURN_BEGINS, do.gain(2), do.trash_self)),
    costing_one("Ghost", "resource", when(at.TURN_BEGINS, do.remove_self)),
    costing_one("Yo-yo", "program", when(at.TURN_ENDS, do.send("self", "hand"))),
    costing_one("Offer", "resource", when(at.TURN_BEGINS, do.may(do.trash_self, do.gain(3)))),
    costing_one("Chip", "hardware", ability(do.trash_self, FROM_THE_HEAP)),
    costing_one("Encore", "resource", ability(Permit("play", zones=("discard",)))),
    costing_one("Favour", "resource", when(at.TURN_ENDS, do.may(Permit("install")))),
    costing_one("Farewell", "event", does(do.gain(3), do.remove_self)),
    costing_one("Overtime", "event", does(Permit("install", discount=2), Permit("play"))),
    costing_one("Anywhere", "event", does(Permit("run"))),
    costing_one("Gadget", "hardware", ability(do.gain(1), during="run")),
    costing_one("Piggy bank", "asset", ability(do.trash_self, do.gain(2))),
    costing_one("Kiosk", "asset", when(at.TURN_BEGINS, do.gain(1), do.derez_self)),
    costing_one("Trap door", "ice", sub(do.derez_self)),
    costing_one("Builder", "ice", sub(Permit("install")), text="Install a card."),
    costing_one("Helper", "ice", sub(do.may(Permit("install")))),
    costing_one("Wake-up", "operation", does(Permit("rez", discount=9))),
    costing_one(
        *("Trophy", "asset", when(at.TURN_BEGINS, do.send("self", "scored"))),
        text="Add it to your score area as an agenda worth 1 agenda point.",
    ),
]
CARDS = {card.title: card for card in (*DEMO.demo, *MADE_UP)}
TOTALS = ("clicks", "credits", "points", "hand", "discard", "unseen_discards", "scored")


class Room(Guests):
    """A card is its title, and then a number if it is a further copy, as in "Jar#2"."""

    def __init__(self, store, has_labels):
        copies = {f"{title}{n}": c.id for title, c in CARDS.items() for n in ("", "#2")}
        line = LINE | {"settings": {"effects": "full"}, "labels": copies if has_labels else {}}
        super().__init__(store, line | {"cards": {card.id: card for card in CARDS.values()}})
        self.has_labels, self._lying = has_labels, {}
        for side in ("corp", "runner"):
            self.send("count", side=side, counter="credits", value=20)

    def send(self, kind, title=None, /, **fields):
        named = {"card": CARDS[title].id} if title else {}
        self.tables.append(self.id, {"type": kind, **named, **fields}, HOST)
        self.wait()

    def _sighting(self, name, zone="", hand="gone"):
        track, card = next(self._tracks), CARDS[name.partition("#")[0]].id
        x = -300 * len(zone) if zone.endswith("discard") else 300 * track
        known_by = (name, x, 0, 100, name) if self.has_labels else (track, x, 0, 100, None, card)
        return Sighting(*known_by, zone=zone, hand=hand)

    def lays(self, name, zone, seconds=1):
        """From a hand, or from where it lies."""
        if self.visible.pop(self._lying.get(name), None):
            self.wait(seconds)
        if zone.endswith("discard"):
            self.visible = {key: seen for key, seen in self.visible.items() if seen.zone != zone}
        seen = self._sighting(name, zone)
        self.visible[seen.track], self._lying[name] = seen, seen.track
        self.wait()

    def action_card(self, side, title, zone="middle"):
        del self.visible[self.lay(None, zone, label=label_of(side, title))]
        self.wait()

    def shown(self, name):
        """What a close-up camera makes of it."""
        return GAME.interpret(self.table.state, [self._sighting(name)], CameraRole("closeup"))

    def spends_clicks(self):
        self.send("count", side=self.view["active"], counter="clicks", value=0)

    def next_turn(self, turns=1):
        for _ in range(turns):
            self.spends_clicks()
            self.send("end_turn")

    def installs(self, server, slot="root"):
        self.send("install", side="corp", server=server, slot=slot)

    def uses(self, title):
        self.send("use", title, side=CARDS[title].side)

    @property
    def view(self):
        return self.table.view(JUDGE)

    @property
    def standing(self):
        view = self.view
        totals = [view[side][total] for side in ("corp", "runner") for total in TOTALS]
        return totals, view["servers"], view["runner"]["rig"], view["active"]

    @property
    def rig(self):
        return [self.table.header.card(copy["card"]).title for copy in self.view["runner"]["rig"]]

    @property
    def question(self):
        return self.recorder.question and self.recorder.question.outcome.question

    def has(self, side, *totals):
        return tuple(self.view[side][total] for total in totals)


@pytest.fixture(params=["labelled", "bare"])
def room(request, services):
    """Whatever happens in it is honest."""
    room = Room(services.store, request.param == "labelled")
    yield room
    assert [finding["message"] for finding in room.view["findings"]] == []


def changes_nothing(room, name, *zones, seconds=1, may_ask=False):
    before = room.standing
    for zone in zones:
        room.lays(name, zone, seconds)
        assert room.standing == before, zone
        assert may_ask or room.question is None, zone


@pytest.mark.parametrize("seconds", [1, 10])
def test_a_card_that_trashed_itself_is_moved_to_the_heap_later(room, seconds):
    room.next_turn()
    room.lays("Jar", "rig")
    room.next_turn(2)
    assert (room.rig, room.has("runner", "credits", "discard")) == ([], (21, ["Jar"]))
    changes_nothing(room, "Jar", "runner_discard", seconds=seconds)
    room.lays("Jar#2", "rig")
    assert (room.rig, room.question) == (["Jar"], None)


@pytest.mark.parametrize("title", ["Jar", "Ghost"])
@pytest.mark.parametrize(("turns_later", "seconds"), [(0, 1), (0, 10), (4, 1), (4, 10)])
def test_a_card_that_has_left_play_is_nudged_where_it_still_lies(room, title, turns_later, seconds):
    room.next_turn()
    room.lays(title, "rig")
    room.next_turn(2 + turns_later)
    changes_nothing(room, title, "rig", seconds=seconds, may_ask=turns_later or seconds > 1)
    changes_nothing(room, title, "runner_discard")


def test_a_spent_copy_that_is_never_moved_does_not_hide_the_next(room):
    room.next_turn()
    room.lays("Jar", "rig")
    room.next_turn(2)
    room.lays("Jar#2", "rig")
    assert (room.rig, room.question) == (["Jar"], None)
    changes_nothing(room, "Jar#2", "rig")
    changes_nothing(room, "Jar", "runner_discard")
    room.lays("Jar#2", "runner_discard")
    assert (room.rig, room.has("runner", "discard")) == ([], (["Jar", "Jar"],))


def test_a_unique_card_that_its_copy_has_trashed_is_moved_to_the_heap(room):
    room.next_turn()
    room.lays(CONSOLE, "rig")
    room.lays(f"{CONSOLE}#2", "rig")
    changes_nothing(room, CONSOLE, "runner_discard")
    assert room.rig == [CONSOLE]


def test_an_empty_asset_is_nudged_and_then_goes_to_archives_in_a_run_for_nothing(room):
    room.installs("remote1")
    room.lays(CAFE, "remote1")
    room.next_turn(4)
    assert room.has("corp", "credits", "discard") == (23, [CARDS[CAFE].id])
    changes_nothing(room, CAFE, "remote1")
    room.next_turn()
    room.send("run", server="rd")
    changes_nothing(room, CAFE, "corp_discard")


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_card_that_is_moved_before_its_turn_is_entered_still_pays(room, is_answered):
    room.next_turn()
    room.lays("Jar", "rig")
    room.next_turn()
    room.spends_clicks()
    room.lays("Jar", "runner_discard")
    if is_answered:
        room.answer("The Runner's turn has begun")
    room.action_card("runner", "Credit")
    assert (room.has("runner", "credits", "discard"), room.question) == ((22, ["Jar"]), None)


@pytest.mark.parametrize(
    ("title", "answer", "credits"),
    [
        (SELLS_ITSELF, "Its ability", 22),
        (SELLS_ITSELF, "It was only trashed", 20),
        ("Offer", "It was used", 22),
    ],
)
def test_a_card_that_could_have_been_used_up_is_asked_about(room, title, answer, credits):
    room.next_turn()
    room.lays(title, "rig")
    room.next_turn(2)
    room.lays(title, "runner_discard")
    room.answer(next(x for x in room.recorder.question.outcome.answers if x.startswith(answer)))
    assert room.has("runner", "credits", "discard", "rig") == (credits, [CARDS[title].id], [])


def test_the_tap_for_its_ability_answers_that_question_too(room):
    room.next_turn()
    room.lays(SELLS_ITSELF, "rig")
    room.lays(SELLS_ITSELF, "runner_discard")
    room.uses(SELLS_ITSELF)
    assert (room.question, room.has("runner", "credits", "rig")) == (None, (22, []))
    assert len(room.view["runner"]["discard"]) == 1


def test_a_card_that_went_back_to_the_grip_is_nudged_and_then_installed_again(room):
    room.next_turn()
    room.lays("Yo-yo", "rig")
    room.next_turn()
    room.spends_clicks()
    changes_nothing(room, "Yo-yo", "rig", may_ask=True)
    room.visible.clear()
    room.next_turn()
    room.wait(30)
    room.lays("Yo-yo", "rig")
    assert (room.rig, room.has("runner", "credits")) == (["Yo-yo"], (18,))


def test_an_asset_that_derezzed_itself_is_rezzed_again_only_on_the_corps_word(room):
    room.installs("remote1")
    room.lays("Kiosk", "remote1")
    room.next_turn(2)
    changes_nothing(room, "Kiosk", "remote1", may_ask=True)
    room.answer("Rezzed")
    assert room.has("corp", "credits") == (19,)


def test_an_asset_that_derezzed_itself_is_trashed_from_its_server(room):
    room.installs("remote1")
    room.lays("Kiosk", "remote1")
    room.next_turn(2)
    hand = room.has("corp", "hand")
    room.lays("Kiosk", "corp_discard")
    assert (room.read, room.has("corp", "hand")) == (["rez", "trash"], hand)
    assert len(room.view["servers"]) == 3


def test_ice_that_derezzed_itself_is_not_rezzed_by_a_nudge_but_is_in_the_next_run(room):
    room.installs("hq", "ice")
    room.next_turn()
    room.send("run", server="hq")
    room.lays("Trap door", "hq")
    room.send("fire", "Trap door")
    changes_nothing(room, "Trap door", "hq", may_ask=True)
    room.visible.clear()
    room.wait(5)
    room.send("run", server="hq")
    room.lays("Trap door", "hq")
    assert (room.has("corp", "credits"), room.question) == ((18,), None)


@pytest.mark.parametrize("turns_later", [0, 4])
def test_a_card_that_scored_itself_scores_once(room, turns_later):
    room.installs("remote1")
    room.lays("Trophy", "remote1")
    room.next_turn(2 + turns_later)
    assert room.has("corp", "points") == (1,)
    changes_nothing(room, "Trophy", "remote1", "corp_score", "corp_score")


def test_a_forfeited_agenda_is_not_stolen_again_by_a_nudge(room):
    room.next_turn()
    room.send("run", server="rd")
    room.lays(AGENDA, "runner_score")
    room.send("forfeit", AGENDA, side="runner")
    changes_nothing(room, AGENDA, "runner_score")


@pytest.mark.parametrize("title", [EVENT, "Farewell"])
@pytest.mark.parametrize("zones", [("runner_discard",), ("middle", "rig", "runner_discard")])
def test_an_event_is_played_once_wherever_it_is_put_afterwards(room, title, zones):
    room.next_turn()
    for name in (title, f"{title}#2"):
        room.lays(name, "middle")
        changes_nothing(room, name, *zones)
    assert room.has("runner", "credits", "clicks") == (24, 2)


def test_a_run_event_lies_on_while_other_cards_go_to_the_heap(room):
    room.next_turn()
    room.lays("Fire Drill", "middle")
    room.send("damage", kind="net", amount=1)
    room.lays(PROGRAM, "runner_discard")
    changes_nothing(room, "Fire Drill", "middle", "runner_discard")


def test_moves_that_a_card_has_paid_for_take_no_click_even_after_the_last(room):
    room.next_turn()
    room.send("count", side="runner", counter="clicks", value=1)
    for name, zone in (("Overtime", "middle"), (PROGRAM, "rig"), (EVENT, "middle")):
        room.lays(name, zone)
    assert (room.has("runner", "credits", "hand"), room.rig) == ((21, 2), [PROGRAM])
    assert (room.view["active"], room.question) == ("runner", None)


def test_an_install_that_a_card_offers_in_the_corps_turn_does_not_end_it(room):
    room.next_turn()
    room.lays("Favour", "rig")
    room.next_turn()
    room.lays(PROGRAM, "rig")
    assert (room.rig, room.has("corp", "clicks")) == (["Favour", PROGRAM], (3,))


def test_a_program_comes_back_from_the_heap_while_the_card_that_paid_is_nudged(room):
    room.next_turn()
    room.lays(PROGRAM, "rig")
    room.lays(PROGRAM, "runner_discard")
    room.lays("Chip", "rig")
    room.next_turn()
    room.uses("Chip")
    changes_nothing(room, "Chip", "rig", may_ask=True)
    room.lays(PROGRAM, "rig")
    assert (room.rig, room.has("runner", "hand", "discard")) == ([PROGRAM], (3, ["Chip"]))
    assert room.view["active"] == "corp"


def test_an_event_is_played_again_from_the_top_of_the_heap(room):
    room.next_turn()
    for name, zone in (("Encore", "rig"), (EVENT, "middle"), (EVENT, "runner_discard")):
        room.lays(name, zone)
    room.next_turn(2)
    room.uses("Encore")
    room.lays(EVENT, "middle")
    assert room.has("runner", "credits", "clicks", "hand") == (23, 4, 3)
    assert len(room.view["runner"]["discard"]) == 1


def test_ice_that_a_card_has_paid_for_is_rezzed_with_no_run(room):
    room.installs("hq", "ice")
    room.lays("Wake-up", "middle")
    room.lays("Basalt Curtain", "hq")
    assert (room.read, room.has("corp", "credits")) == (["play", "rez"], (19,))


def meets(room, ice, clicks):
    room.installs("hq", "ice")
    room.next_turn()
    room.send("run", server="hq")
    room.send("count", side="runner", counter="clicks", value=clicks)
    room.lays(ice, "hq")


@pytest.mark.parametrize(("ice", "clicks"), [("Builder", 0), ("Builder", 1), ("Helper", 1)])
def test_the_corps_install_card_in_a_run_does_not_end_the_runners_turn(room, ice, clicks):
    meets(room, ice, clicks)
    room.send("fire", ice)
    room.action_card("corp", "Install card", "remote1")
    view = room.view
    assert (view["active"], view["run"]["server"], len(view["servers"])) == ("runner", "hq", 4)


@pytest.mark.parametrize(("ice", "has_fired"), [("Builder", 0), ("Builder", 1), ("Helper", 1)])
def test_a_card_that_the_corp_may_be_installing_in_a_run_stays_secret(room, ice, has_fired):
    meets(room, ice, clicks=2)
    if has_fired:
        room.send("fire", ice)
    outcomes = [room.shown(title) for title in (AGENDA, AMBUSH, ICE, CAFE)]
    assert {(o.event, o.question, *o.answers) for o in outcomes} == {
        (None, "A Corp card was shown. What happened?", *outcomes[0].answers)
    }
    if has_fired:
        room.tables.append(room.id, outcomes[0].answers["Install in Remote 1"].as_json(), HOST)
        assert (room.view["active"], room.view["runner"]["points"]) == ("runner", 0)
        assert "embassy" not in str([room.table.view(PUBLIC), room.table.log(PUBLIC)]).lower()


@pytest.mark.parametrize("clicks", [0, 2])
def test_ice_is_shown_and_rezzed_in_a_run_whose_server_nobody_entered(room, clicks):
    room.installs("hq", "ice")
    room.installs("rd", "ice")
    room.next_turn()
    room.send("play", "Anywhere", side="runner")
    room.send("use", "Gadget", side="runner")
    room.send("count", side="runner", counter="clicks", value=clicks)
    assert room.view["run"]["server"] == ""
    answer = room.shown(ICE).answers["Rezzed in HQ" if clicks else "Rez or score it"]
    room.tables.append(room.id, answer.as_json(), HOST)
    assert [ice["faceup"] for s in room.view["servers"] for ice in s["ice"]].count(True) == 1


def test_a_corp_card_that_was_entered_in_the_rig_can_still_be_shown(services):
    room = Room(services.store, has_labels=True)
    room.next_turn()
    room.send("install", side="runner", label="Piggy bank")
    assert room.shown("Piggy bank").answers["Its ability was used"].server is None


@pytest.mark.parametrize(
    ("server", "zone", "is_in"),
    [("remote1", "remote1", True), ("remote1", "remote1", False), ("rd", "middle", False)],
)
def test_an_ambush_that_is_turned_up_does_its_damage_once(room, server, zone, is_in):
    room.installs("remote1")
    room.next_turn()
    room.action_card("runner", "Run", server)
    if is_in:
        room.action_card("runner", "Successful run")
    room.lays(AMBUSH, zone)
    if zone == "remote1" and not is_in:  # the Corp may have rezzed it
        room.answer("Only accessed or exposed")
    assert (room.has("runner", "hand"), room.question) == ((3,), None)
    changes_nothing(room, AMBUSH, zone, may_ask=room.has_labels and zone == "middle")
    room.lays(AMBUSH, "corp_discard")
    assert (room.has("runner", "hand"), len(room.view["corp"]["discard"])) == ((3,), 1)


def test_an_ambush_that_is_turned_up_in_archives_does_its_damage(room):
    room.next_turn(2)
    assert room.has("corp", "unseen_discards") == (1,)
    room.next_turn()
    room.action_card("runner", "Run Archives")
    room.action_card("runner", "Successful run")
    room.lays(AMBUSH, "corp_discard")
    assert room.has("runner", "hand") == (3,)


def test_an_ambush_in_a_hand_does_nothing(room):
    room.next_turn()
    room.action_card("runner", "Run HQ")
    room.action_card("runner", "Successful run")
    log, questions = room.table.log(JUDGE), set()
    for title in (AMBUSH, CAFE, ICE):
        seen = room._sighting(title, "middle", hand="unsure")
        room.visible = {seen.track: seen}
        room.wait(3)
        questions.add((room.question, *room.recorder.question.outcome.answers))
    assert (len(questions), room.table.log(JUDGE)) == (1, log)


def test_cards_lost_to_damage_are_neither_played_nor_trashed_nor_lost_again(room):
    room.next_turn()
    room.lays(PROGRAM, "rig")
    room.lays(EVENT, "middle")
    room.lays(EVENT, "runner_discard")
    room.send("damage", kind="net", amount=2)
    room.lays(f"{PROGRAM}#2", "runner_discard")
    room.lays(f"{EVENT}#2", "runner_discard")
    assert room.has("runner", "hand", "credits", "clicks", "unseen_discards") == (1, 20, 2, 0)
    assert (room.rig, room.question, len(room.view["runner"]["discard"])) == ([PROGRAM], None, 3)
    room.lays("Weekend Gig", "runner_discard")
    assert "straight to a discard pile" in room.question


def test_a_card_that_is_shown_after_damage_is_not_taken_to_be_played(room):
    room.next_turn()
    room.send("damage", kind="net", amount=1)
    outcome = room.shown(EVENT)
    assert (outcome.event, [x.type for x in outcome.answers.values()]) == (
        None,
        ["discard", "play"],
    )


def test_a_card_that_is_shown_on_its_way_out_does_not_count_again(room):
    room.installs("remote1")
    room.lays("Kiosk", "remote1")
    room.next_turn()
    room.lays("Jar", "rig")
    room.lays("Ghost", "rig")
    room.next_turn(2)
    room.lays("Farewell", "middle")
    for title in ("Kiosk", "Jar", "Ghost", "Farewell"):
        assert room.shown(title).event is None, title
    assert room.shown(PROGRAM).event.type == "install"


def test_an_ambush_that_is_shown_twice_is_accessed_once(room):
    room.next_turn()
    room.send("run", server="rd")
    room.tables.append(room.id, room.shown(AMBUSH).answers["Only accessed"].as_json(), HOST)
    again = room.shown(AMBUSH)
    assert (room.has("runner", "hand"), again.event) == ((3,), None)
    assert "Only accessed" not in again.answers


def test_the_undo_card_takes_back_the_move_and_all_that_cards_did_about_it(room):
    room.next_turn()
    room.lays("Jar", "rig")
    room.next_turn()
    room.spends_clicks()
    before = room.standing
    room.action_card("corp", "End turn")
    after = room.standing
    room.lays("Jar", "runner_discard")
    room.action_card("corp", "Undo")
    assert room.standing == before
    room.action_card("corp", "End turn")
    assert (room.standing, room.question) == (after, None)


def test_the_undo_card_takes_back_a_choice(room):
    room.next_turn()
    room.lays("Offer", "rig")
    room.next_turn(2)
    before = room.standing
    room.tables.append(room.id, room.view["offers"][0]["event"], HOST)
    assert room.standing != before
    room.action_card("runner", "Undo")
    assert room.standing == before


def test_action_cards_purge_and_deal_with_tags(room):
    room.next_turn()
    room.lays("Dry Rot", "rig")
    room.lays("Allotment Shed", "rig")
    room.send("count", side="runner", counter="tags", value=2)
    room.action_card("runner", "Remove tag")
    assert room.has("runner", "tags", "credits", "clicks") == (1, 17, 1)
    room.spends_clicks()
    room.action_card("corp", "Trash resource")
    room.lays("Allotment Shed", "runner_discard")
    assert (room.has("corp", "credits", "clicks"), room.rig) == ((18, 2), ["Dry Rot"])
    assert room.table.log(PUBLIC)[0]["text"] == "Corp trashed Allotment Shed"
    room.next_turn(2)
    assert room.view["runner"]["rig"][0]["counters"] == {"virus": 1}
    room.action_card("corp", "Purge")
    assert (room.view["runner"]["rig"][0]["counters"], room.has("corp", "clicks")) == ({}, (0,))


@pytest.mark.parametrize(
    ("outcome", "viruses"), [("Successful run", {"virus": 1}), ("Run ends", {})]
)
def test_an_action_card_says_how_a_run_ended(room, outcome, viruses):
    room.next_turn()
    room.lays("Head Cold", "rig")
    for title in ("Run HQ", outcome, "Credit"):
        room.action_card("runner", title)
    assert (room.view["runner"]["rig"][0]["counters"], room.view["offers"]) == (viruses, [])


def test_a_runs_outcome_waits_for_its_run(room):
    room.next_turn()
    room.action_card("runner", "Run ends")
    room.lay(None, "middle", label=label_of("runner", "Successful run"))
    assert room.read == ["No run is recorded. Enter the run, and this card will count."]
    room.send("run", server="rd")
    assert room.view["run"]["phase"] == "access"


@pytest.mark.parametrize("has_labels", [True, False])
@pytest.mark.parametrize("seed", [demo.SEED, 1330])
def test_the_demos_players_and_the_tracker_agree_on_a_whole_game(services, seed, has_labels):
    cards = demo.labelled(DEMO, demo.SHOW_DECKS)
    identities = [*map(DEMO.require, demo.IDENTITIES)]
    line = demo.table_line(identities, cards, bare=() if has_labels else DEMO.by_id)
    guests, players, tracks = (
        Guests(services.store, line),
        Players(cards, seed, has_tablet=True),
        {},
    )
    for step in players.play():
        if step.verb in TAPS:
            event = tapped(step, cards[step.label], guests.table.view(PUBLIC))
            guests.tables.append(guests.id, event, HOST)
            continue
        guests.visible.pop(tracks.pop(step.label, None), None)
        guests.wait(0.6)
        if step.verb == "show":
            del guests.visible[guests.lay(None, step.zone, label=step.label)]
        elif step.verb in ("lay", "flip"):
            label = step.label if has_labels else None
            tracks[step.label] = guests.lay(cards[step.label].id, step.zone, label=label)
        assert guests.recorder.question is None, step
    view, log = guests.table.view(JUDGE), guests.table.log(PUBLIC)
    assert (differences(view, players), view["findings"], view["offers"]) == ([], [], [])
    assert view["runner"]["hand"] == len(players.runner.hand)
    done = " ".join(done["text"] for line in log for done in line["consequences"])
    assert all(words in done for words in (f"{CAFE}: +2", "Periscope Script:", "broke 1"))
