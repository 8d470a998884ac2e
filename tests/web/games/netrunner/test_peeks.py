"""A card goes public only on evidence that it lies on the table. Pixels go through real parts."""

import numpy as np
import pytest

from assistant.games.netrunner.play.format import GAME
from assistant.rules.formats import CameraRole
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting, Snapshot
from benchmarks.peek_scenes import Film
from benchmarks.peeks import LABEL, OTHER, result, results
from scanner.tracking.hands import Hands
from scanner.tracking.presence import Tracked
from tests.helpers.cameras import Camera, Computer
from tests.helpers.faces import demo_cards, image_files
from tests.helpers.playing import DEMO, Playing

CLEAN = {"setting": "alone", "label_mm": 20, "noise": 3, "shake_px": 0.15, "sleeve": "coloured"}
FLAT_AND_STILL = {"lift_mm": 0, "tremor_mm": 0}
UNSEEN_HAND = {"mat": "black", "arm": "glove"}


def film(**case):
    return Film(3, LABEL, OTHER, **CLEAN | case)  # with no weave or shadow to give a hand away


@pytest.mark.parametrize(
    ("mat", "arm", "is_remote"),
    [
        ("black", "twin shirt", False),
        ("green", "twin shirt", True),
        ("bordered", "twin shirt", False),
        ("wood", "twin", True),
    ],
)
def test_an_arm_of_the_tables_colour_hides_no_peek_and_stops_no_card(services, mat, arm, is_remote):
    case = {"mat": mat, "arm": arm, "grip": "thumb", **FLAT_AND_STILL}
    assert result(services.store, film(**case).peek(), is_remote) != "public"
    assert result(services.store, film(**case).lay(), is_remote) == "public"


@pytest.mark.parametrize(
    ("case", "ends"),
    [
        ({"grip": "thumb"}, "asked"),
        ({"lift_mm": 30}, "asked"),
        ({"lift_mm": 140}, "asked"),  # as large as a 25 mm label
        ({"tremor_mm": 0.3}, "nothing"),
        ({"arm": "twin shirt"}, "asked"),
        ({}, "public"),  # with no sign at all, this is a card that lies there
    ],
    ids=["outline", "scale", "scale of a larger label", "tremor", "touch", "none"],
)
def test_any_one_sign_of_a_hand_is_enough(services, case, ends):
    frames = list(film(**UNSEEN_HAND | FLAT_AND_STILL | {"grip": "under"} | case).peek())
    held = frames[:-3] + frames[-4:-14:-1]
    assert result(services.store, held, is_remote=False) == ends


def test_a_slice_of_the_benchmark(services):
    seeds = range(4)
    assert results(services.store, "peek", seeds)["public"] == 0
    assert results(services.store, "lay", seeds)["public"] == len(seeds)


def test_a_slice_of_the_benchmark_with_no_labels(services, tmp_path):
    images = [files[0] for files in image_files(tmp_path, list(demo_cards())[:6]).values()]
    assert results(services.store, "peek", range(4), images)["public"] == 0
    assert results(services.store, "lay", range(2), images)["public"] == 2


@pytest.mark.parametrize("is_remote", [False, True])
def test_a_card_that_is_held_as_the_camera_opens_is_only_asked_about(services, is_remote):
    held = list(film(mat="green", arm="bare", grip="under", **FLAT_AND_STILL).peek())[-16:-3]
    dark = [frame // 16 for frame in held[:7]]
    for frames in (held * 2, dark + held * 2):
        assert result(services.store, frames, is_remote) != "public"


@pytest.fixture
def events(site):
    game = Playing(labels={LABEL: DEMO.require("Toffee Hammer").id})
    game.send("end_turn")
    table_id = site.load(game.lines)
    return lambda: [event.type for event in site.services.store.tables.get(table_id).events[1:]]


def test_a_sender_that_gives_no_evidence_gets_a_question(site, events):
    computer = Computer(site)
    computer.queue.observer.follows_hands = False
    for number, frame in enumerate(film(mat="green", arm="bare").lay()):
        computer.queue.see(frame, number / 10)
    assert computer.reports().json["wants_hands"]
    question = computer.worker.question
    assert (events(), "a hand may be holding it" in question.outcome.question) == ([], True)
    computer.worker.answer(question.id, "It was put down: record it")
    assert events() == ["install"]


def test_a_camera_without_zones_takes_no_lifted_card_for_one_that_is_shown(site, events):
    camera = Camera(site)
    frames = film(mat="green", arm="bare", grip="edge", lift_mm=200, tremor_mm=0.5).peek()
    camera.films([frame[150:450, 200:600] for frame in list(frames)[:-3]])  # without the markers
    assert (events(), "only have been glimpsed" in camera.question) == ([], True)
    camera.assign(job="closeup")
    camera.clears()
    camera.sees(LABEL)
    assert events() == ["install"]


@pytest.mark.parametrize("found", [False, True])
@pytest.mark.parametrize(
    "zone", ["hq", "remote1", "middle", "rig", "corp_discard", "corp_score", ""]
)
def test_the_question_is_the_same_whatever_the_card(zone, found):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    titles = ("Velvet Rope", "Pop-Up Embassy", "Petty Invoice", "Vending Empire", "Toffee Hammer")
    labels, role = [game.label(title) for title in titles], CameraRole("play", has_zones=bool(zone))
    sightings = [
        Sighting.of_label(x, 0, 0, 112, zone=zone, hand="resting", found=found) for x in labels
    ]
    outcomes = [GAME.interpret(game.table.state, [seen], role) for seen in sightings]
    ((event, question, _),) = {(o.event, o.question, tuple(o.answers)) for o in outcomes}
    assert (event, bool(question)) == (None, True)


def test_a_peek_that_was_dismissed_counts_when_the_card_is_put_down(site, events):
    camera, frames = Camera(site), list(film(mat="green", arm="twin shirt", grip="edge").lay())
    held = len(frames) - 19  # the last frame with the hand on it
    camera.films(frames[:held] + [frames[held]] * 65)
    camera.worker.answer(camera.worker.question.id, "Ignore")
    camera.films([frames[held]] * 3)
    assert (events(), camera.question) == ([], None)
    camera.films(frames[held:])
    assert events() == ["install"]


def test_the_corps_private_camera_does_not_play_a_runners_card(site, events):
    camera = Camera(site)
    camera.assign(job="private")
    camera.sees(LABEL)
    assert (events(), "Runner's card" in camera.question) == ([], True)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900, 3), (120, 160), (90, 70, 4)])
def test_any_picture_can_be_searched_for_hands(shape):
    hands, rng = Hands(()), np.random.default_rng(0)
    reads = [Tracked(LABEL, np.array([(-4.0, -4), (30, -4), (30, 30), (-4, 30)]), track=LABEL)]
    hands.update(np.zeros(shape, np.uint8), [], 0)
    frame = rng.integers(256, size=shape, dtype=np.uint8)
    for number in range(1, 12):
        assert hands.update(frame, reads, number / 10).hands[LABEL] != "gone"


def test_proof_that_a_card_lay_there_ends_as_it_drops_out_of_sight():
    scene, lying = Scene(), Sighting.of_label(LABEL, hand="gone")
    for seconds, visible, hands in (
        (0, [lying], []),
        (0.4, [lying], ["gone"]),
        (0.5, [], ["unknown"]),
    ):
        scene.update(Snapshot(visible, seconds))
        assert [seen.hand for seen in scene.at_rest()] == hands
