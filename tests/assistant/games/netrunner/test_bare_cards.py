"""Which copy an unlabelled card is, through a real tabletop, recorder and store."""

from itertools import count

import pytest

from assistant.games.netrunner.play.format import GAME
from assistant.games.netrunner.play.overhead import ZONES
from assistant.recording.recorder import Recorder
from assistant.rules.audience import HOST, JUDGE, PUBLIC
from assistant.rules.formats import CameraRole
from assistant.sightings.overhead import Overhead
from assistant.sightings.sighting import Sighting, Snapshot
from assistant.table.table import Table, parse_header
from benchmarks.game_video import differences
from tests.helpers.playing import DEMO, IDENTITIES, Playing
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import Players

OVERHEAD = CameraRole("play", has_zones=True)
EVENT, PROGRAM = "Found Wallet", "Toffee Hammer"
ICE, ASSET, AGENDA = "Velvet Rope", "Overnight Call Centre", "Pop-Up Embassy"
LINE = {"format": GAME.id, "identities": IDENTITIES}


class Guests:
    """Each card that is put down gets a new track, and its own place unless it is on a pile."""

    def __init__(self, store, line=LINE):
        self.tables = store.tables
        self.id = self.tables.create(Table(parse_header(line)))
        self.scene, self.recorder = Overhead(ZONES, None).tabletop, Recorder(self.tables)
        self.visible, self.covered, self.seconds, self._tracks = {}, set(), 0, count(1)
        self.wait()

    def wait(self, seconds=1.5):
        for _ in range(6):
            self.seconds += seconds / 6
            self.scene.update(
                Snapshot([*self.visible.values()], self.seconds, covered=self.covered)
            )
            self.recorder.consider(self.id, self.scene, OVERHEAD)

    def put(self, title, zone, hand="gone", label=None):
        track, card = label or next(self._tracks), None if label else DEMO.require(title).id
        x = 300 * next(self._tracks)
        if ZONES[zone].is_pile:
            self.visible = {key: seen for key, seen in self.visible.items() if seen.zone != zone}
            x = -300 * len(zone)
        self.visible[track] = Sighting(track, x, 0, 100, label, card, zone=zone, hand=hand)
        return track

    def lay(self, *how, **more):
        track = self.put(*how, **more)
        self.wait()
        return track

    def move(self, track, zone, seconds=1):
        card = self.visible.pop(track).card
        self.wait(seconds)
        return self.lay(card, zone)

    def cover(self, track):
        self.covered.add(track)
        return self.visible.pop(track)

    def tap(self, kind, title=None, **fields):
        named = {"card": DEMO.require(title).id} if title else {}
        self.tables.append(self.id, {"type": kind, **named, **fields}, HOST)

    def answer(self, choice):
        self.recorder.answer(self.scene, choice)
        self.wait()

    @property
    def table(self):
        return self.tables.get(self.id)

    @property
    def read(self):
        """What the camera has recorded, and then its question if it has one."""
        asked = [self.recorder.question.outcome.question] if self.recorder.question else []
        return [x.type for x in self.table.events if getattr(x, "scanned", False)] + asked


@pytest.fixture
def guests(services):
    """It is the Runner's turn. The Corp has two pieces of ice, and two remotes of one card."""
    guests = Guests(services.store)
    for side in ("corp", "runner"):
        guests.tap("adjust", side=side, counter="credits", by=20)
    guests.tap("adjust", side="corp", counter="clicks", by=1)
    for server, slot in (("hq", "ice"), ("rd", "ice"), ("remote1", "root"), ("remote2", "root")):
        guests.tap("install", side="corp", server=server, slot=slot)
    guests.tap("end_turn")
    return guests


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_whole_game_needs_no_tap_for_any_card(services, seed):
    cards = demo.labelled(DEMO, demo.DECKS)
    line = demo.table_line([*map(DEMO.require, demo.IDENTITIES)], cards, bare=DEMO.by_id)
    guests, players, tracks = Guests(services.store, line), Players(cards, seed), {}
    for step in players.play():
        guests.visible.pop(tracks.pop(step.label, None), None)
        guests.wait(0.6)
        if step.verb == "show":
            tracks[step.label] = guests.lay(None, step.zone, label=step.label)
            del guests.visible[step.label]
        elif step.verb in ("lay", "flip"):
            tracks[step.label] = guests.lay(cards[step.label].id, step.zone)
        assert guests.recorder.question is None, step
    view = guests.table.view(JUDGE)
    assert (differences(view, players), view["findings"]) == ([], [])


def test_copies_of_an_event_are_played_one_after_another(guests):
    for _ in range(3):
        guests.move(guests.lay(EVENT, "middle"), "runner_discard")
    assert guests.read == ["play"] * 3


def test_an_event_that_is_slid_aside_is_not_played_again(guests):
    guests.move(guests.lay(EVENT, "middle"), "rig")
    assert guests.read == ["play"]


def test_an_event_that_comes_back_without_reaching_the_heap_may_be_either_copy(guests):
    guests.move(guests.lay(EVENT, "middle"), "middle", seconds=10)
    assert "recorded already" in guests.read[1]
    guests.answer("It is another copy")
    assert guests.read == ["play"] * 2


@pytest.mark.parametrize("seconds", [1, 10])
def test_a_program_that_is_picked_up_and_put_back_is_installed_once(guests, seconds):
    first = guests.lay(PROGRAM, "rig")
    guests.lay(PROGRAM, "rig")
    guests.move(first, "rig", seconds)
    assert guests.read == ["install"] * 2


def test_a_program_that_comes_long_after_its_like_was_lost_may_be_either_copy(guests):
    guests.move(guests.lay(PROGRAM, "rig"), "rig", seconds=100)
    assert (guests.read[0], "recorded already" in guests.read[1]) == ("install", True)


def test_a_second_copy_waits_while_a_hand_hides_the_first(guests):
    first = guests.cover(guests.lay(PROGRAM, "rig"))
    guests.lay(PROGRAM, "rig")
    assert "recorded already" in guests.read[1]
    guests.visible[first.track] = first
    guests.wait()
    assert guests.read == ["install"] * 2


def test_a_program_in_the_heap_is_trashed_only_if_one_has_left_the_rig(guests):
    installed = guests.lay(PROGRAM, "rig")
    guests.lay(PROGRAM, "runner_discard")
    assert guests.read == ["install", "discard"]
    guests.move(installed, "runner_discard")
    assert (guests.read[2:], guests.table.view(PUBLIC)["runner"]["rig"]) == (["trash"], [])


def test_copies_of_ice_are_rezzed_in_their_own_servers_and_trashed_from_them(guests):
    for server in ("hq", "rd"):
        guests.tap("run", server=server)
        last = guests.lay(ICE, server)
    guests.move(last, "corp_discard")
    ice = {server["id"]: len(server["ice"]) for server in guests.table.view(PUBLIC)["servers"]}
    assert (guests.read, ice["hq"], ice["rd"]) == (["rez", "rez", "trash"], 1, 0)


def test_an_asset_trashed_from_hq_leaves_its_rezzed_copy_alone(guests):
    guests.lay(ASSET, "remote1")
    guests.answer("Rezzed")
    guests.tap("run", server="hq")
    guests.lay(ASSET, "corp_discard")
    servers = {server["id"]: server["root"] for server in guests.table.view(PUBLIC)["servers"]}
    assert (guests.read, len(servers["remote1"])) == (["rez", "trash"], 1)


def test_a_card_like_the_top_of_archives_in_a_run_may_be_that_pile_tidied(guests):
    guests.tap("run", server="rd")
    for _ in range(2):
        guests.lay(ASSET, "corp_discard")
    assert (guests.read[0], "recorded already" in guests.read[1]) == ("trash", True)
    guests.answer("It is another copy")
    assert guests.read == ["trash"] * 2


def test_an_agenda_that_changes_sides_is_not_scored_twice(guests):
    guests.tap("run", server="rd")
    guests.move(guests.lay(AGENDA, "runner_score"), "corp_score")
    guests.answer("It has changed sides")
    view = guests.table.view(PUBLIC)
    assert (view["corp"]["points"], view["runner"]["points"]) == (1, 0)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ([("install", PROGRAM)], "rig"),
        ([("play", EVENT)], "middle"),
        ([("play", EVENT)], "runner_discard"),
        ([("install", PROGRAM), ("trash", PROGRAM)], "runner_discard"),
    ],
)
def test_a_typed_card_counts_once_and_the_next_copy_counts_too(guests, typed, zone):
    for kind, title in typed:
        guests.tap(kind, title, side="runner")
    before = guests.table.view(JUDGE)
    track = guests.lay(title, zone)
    assert (guests.table.view(JUDGE), guests.recorder.question) == (before, None)
    if zone == "middle":
        guests.move(track, "runner_discard")
    guests.lay(title, "middle")
    assert guests.table.view(JUDGE)["runner"]["clicks"] == before["runner"]["clicks"] - 1


def test_a_bare_copy_beside_a_labelled_one_is_another(services):
    guests = Guests(services.store, LINE | {"labels": {"x": DEMO.require(PROGRAM).id}})
    guests.tap("end_turn")
    guests.lay(None, "rig", label="x")
    guests.lay(PROGRAM, "rig")
    assert guests.read == ["install"] * 2


def test_a_card_from_outside_the_list_is_named_as_itself_and_accuses_nobody(services):
    guests = Guests(services.store, LINE | {"decks": {"corp": {DEMO.require(ICE).id: 40}}})
    guests.lay("Petty Invoice", "middle")
    (finding,) = guests.table.view(PUBLIC)["findings"]
    assert (guests.read, finding["code"], finding["severity"]) == (
        ["play"],
        "not-in-deck",
        "warning",
    )


@pytest.mark.parametrize("zone", ["hq", "remote1", "middle", "rig", "corp_discard", "corp_score"])
def test_a_held_card_gets_the_same_question_whatever_it_is_and_whatever_is_public(guests, zone):
    guests.tap("run", server="rd")
    guests.lay(ICE, "rd")
    guests.lay(PROGRAM, "rig")
    questions, log = set(), guests.table.log(JUDGE)
    for title in (ICE, ASSET, AGENDA, PROGRAM, EVENT):
        track = guests.put(title, zone, hand="unsure")
        guests.wait(3)
        outcome = guests.recorder.question.outcome
        questions.add((outcome.question, *outcome.answers))
        del guests.visible[track]
        guests.wait()
    assert (len(questions), guests.table.log(JUDGE)) == (1, log)


@pytest.mark.parametrize("hand", ["gone", "unsure", "unknown"])
def test_a_card_that_is_seen_but_not_known_does_nothing_and_spoils_nothing(guests, hand):
    guests.tap("run", server="hq")
    guests.visible[0] = Sighting(0, 0, 0, 100, zone="hq", hand=hand)
    guests.wait(30)
    guests.scene.mark_counted(guests.scene.tracks)  # as when the camera's settings are saved
    assert guests.read == []
    guests.visible[0] = Sighting(0, 0, 0, 100, card=DEMO.require(ICE).id, zone="hq", hand="gone")
    guests.wait()
    assert guests.read == ["rez"]


CORPS, RUNNERS = DEMO.require(ICE).id, DEMO.require(PROGRAM).id
BOTH = {"a": CORPS, "b": RUNNERS}


@pytest.mark.parametrize(
    ("line", "wants"),
    [
        ({}, True),
        ({"decks": {"corp": {CORPS: 1}, "runner": {RUNNERS: 1}}}, True),
        ({"labels": {"a": CORPS}}, True),
        ({"labels": BOTH}, False),
        ({"labels": BOTH, "decks": {"corp": {CORPS: 1}, "runner": {RUNNERS: 1}}}, False),
        ({"labels": BOTH, "decks": {"runner": {RUNNERS: 2}}}, True),
        ({"labels": BOTH, "settings": {"faces": True}}, True),
        ({"settings": {"faces": False}}, False),
    ],
)
def test_faces_are_looked_for_unless_both_decks_have_labels(services, line, wants):
    table = Guests(services.store, Playing(**line).line).table
    assert GAME.wants_faces(table.header) is wants
