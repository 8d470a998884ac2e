import gc
import itertools
import tracemalloc
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks import cases
from benchmarks.films import Projector, Still, bumped, lit
from benchmarks.scenes import video
from benchmarks.tracking import handheld_frames
from scanner import Tracker
from tests.helpers.needs import shared
from tests.helpers.pixels import drawn, payloads_of, small_table

CARD, *OTHERS = cases.payloads(6, seed=1)
TWIN = cases.twin(CARD, np.random.default_rng(1))


@cache
def _still(first, px_per_module):
    return Still([first, *OTHERS], small_table(px_per_module), seed=1, takes=4)


def table(first=CARD, px_per_module=1.5):
    """Five other cards, and this one in the middle ("" for none)."""
    return _still(first, px_per_module)


def story(sightings):
    return [(sighting.kind, sighting.payload) for _, sighting in sightings]


def watching(still, **options):
    """A projector whose tracker has already seen every card on this table."""
    projector = Projector(**options)
    projector.play(still.frames(4))
    assert len(projector.tracker.reads) == len(still.truths)
    return projector


def held(*places, px_per_module=4):
    """A close-up with a code at each (payload, x)."""
    frame = np.full((400, 640), 90, np.uint8)
    for payload, x in places:
        code = drawn(payload, px_per_module, error="H")
        frame[20 : 20 + len(code), x : x + len(code)] = code
    return frame


@pytest.mark.parametrize("fps", [4, 15, 30, 60])
def test_a_label_held_through_a_dropout_is_one_sighting_and_shown_again_is_two(fps):
    projector, shown, away = Projector(fps=fps), [held((CARD, 50))], [held()]
    assert story(projector.play(shown * 45, away * (fps // 2), shown * 45)) == [("appeared", CARD)]
    [(waited, left)] = projector.play(away * 3 * fps)
    assert left.kind == "left"
    assert 1.2 <= waited <= 1.6
    assert story(projector.play(shown * 5)) == [("appeared", CARD)]


def test_a_jump_in_the_clock_either_way_is_no_sighting():
    tracker, shown = Tracker(), held((CARD, 50))
    assert [len(tracker.update(shown, t)) for t in (5, 5, 900, 0, 0.1)] == [1, 0, 0, 0, 0]
    assert [s.kind for t in (0.2, 1.7) for s in tracker.update(held(), t)] == ["left"]


def test_a_bad_frame_or_time_is_refused_and_changes_nothing():
    tracker, shown = Tracker(), held((CARD, 50))
    tracker.update(shown, 0)
    with pytest.raises(ValueError, match="finite"):
        tracker.update(shown, float("nan"))
    with pytest.raises(ValueError, match="NumPy array"):
        tracker.update(None, 1)
    assert tracker.update(shown, 2) == []


def test_a_card_slid_or_turned_has_moved_but_a_nudged_one_has_not():
    projector = Projector()
    projector.play([held((CARD, 50))])
    assert story(projector.play([held((CARD, 55))])) == []
    assert story(projector.play([held((CARD, 300))] * 9)) == [("moved", CARD)]
    turned = held()
    turned[20:136, 300:416] = np.rot90(drawn(CARD, error="H"))
    assert story(projector.play([turned] * 60)) == [("moved", CARD)]


def test_two_copies_of_a_payload_come_and_go_apart():
    projector = Projector()
    assert story(projector.play([held((CARD, 50), (CARD, 400))])) == [("appeared", CARD)] * 2
    [(_, left)] = projector.play([held((CARD, 50))] * 60)
    assert left.kind == "left"
    assert left.corners[:, 0].min() > 400


def test_hand_held_cards_of_any_size_are_each_seen_promptly():
    projector = Projector()
    for payload, size in zip(OTHERS, (2, 12, 3, 8, 5), strict=True):
        frames = (held((payload, 20 + 3 * step), px_per_module=size) for step in range(10))
        appeared = [(t, s.payload) for t, s in projector.play(frames) if s.kind == "appeared"]
        assert appeared == [(0, payload)]
        assert payloads_of(projector.tracker.reads) == [payload]


@pytest.mark.parametrize("empty", [False, True], ids=["among others", "on an empty table"])
def test_a_card_put_down_is_reported_within_150_ms_of_the_hand_leaving(empty):
    others = [""] * len(OTHERS) if empty else OTHERS
    before, after = (Still([p, *others], small_table(1.5), seed=1, takes=2) for p in ("", CARD))
    projector, (x, y) = watching(before), after.truths[0].centre
    assert projector.play(before.with_hand((x, 700), (x, y), 8)) == []
    [(waited, sighting)] = projector.play(after.with_hand((x, y + 210), (x, 700), 12))
    assert (sighting.kind, sighting.payload) == ("appeared", CARD)
    assert waited <= 0.15


def test_a_card_taken_away_is_out_of_the_reads_at_once():
    projector = watching(table())
    assert projector.play(table("").frames(1)) == []
    assert payloads_of(projector.tracker.reads) == sorted(OTHERS)


@pytest.mark.parametrize(("px_per_module", "known"), [(1.5, ()), (1.0, (CARD, *OTHERS))])
def test_a_hand_a_light_and_a_bump_make_nothing_appear(px_per_module, known):
    still = table(CARD, px_per_module)
    projector = watching(still, tracker=Tracker(known))
    assert projector.play(still.with_hand((0, 270), (960, 270), 25)) == []
    assert projector.play(lit(still.frames(50), 0.4), still.frames(50)) == []
    knocked = projector.play(bumped(still.frames(60), shaking=4))
    assert {kind for kind, _ in story(knocked)} <= {"moved"}
    assert len(projector.tracker.reads) == 6


@pytest.mark.parametrize(("px_per_module", "known"), [(1.5, ()), (1.0, (CARD, TWIN, *OTHERS))])
def test_a_label_swapped_in_place_for_its_twin_is_noticed_within_2_s(px_per_module, known):
    projector = watching(table(CARD, px_per_module), tracker=Tracker(known))
    swapped = projector.play(table(TWIN, px_per_module).frames(60))
    assert story(swapped) == [("appeared", TWIN), ("left", CARD)]


def test_still_frames_are_averaged_to_reach_noisy_labels():
    noisy = small_table(1.3, replace(cases.TABLE, noise=20))
    tracker, counts = Tracker(), []
    for index, (frame, truths) in enumerate(itertools.islice(video(OTHERS, noisy, seed=2), 16)):
        tracker.update(frame, index / 30)
        counts.append(cases.mark(tracker.reads, truths))
    assert counts[0][0] <= 2
    assert counts[-1] == (5, 0)


def test_expecting_labels_finds_them_and_keeps_what_was_tracked():
    still, projector = table(CARD, 0.95), Projector()
    before = story(projector.play(still.frames(1)))
    assert 0 < len(before) < 6
    projector.tracker.expect([CARD, *OTHERS])
    after = story(projector.play(still.frames(5)))
    assert sorted(before + after) == sorted(("appeared", p) for p in (CARD, *OTHERS))


def test_a_change_of_resolution_makes_nothing_appear():
    projector = watching(table())
    larger = (cv2.resize(frame, (1280, 720)) for frame in table().frames(50))
    assert {kind for kind, _ in story(projector.play(larger))} == {"moved"}


def test_a_still_table_is_not_searched_again(monkeypatch):
    projector = watching(table())
    monkeypatch.setattr(
        "scanner.qr.video.to_grey", lambda _: pytest.fail("a still frame was searched")
    )
    assert projector.play(table().frames(50)) == []
    assert len(projector.tracker.reads) == 6


def test_memory_stays_flat_as_labels_come_and_go():
    frames = [held((payload, 50))[:160, :200] for payload in cases.payloads(150, seed=2)]
    projector, sizes = Projector(fps=4), []
    tracemalloc.start()
    try:
        for batch in (frames[:30], frames[30:]):
            assert len(projector.play(batch)) >= len(batch)
            gc.collect()
            ours = tracemalloc.Filter(True, "*/scanner/tracking/*")
            sizes.append(
                sum(t.size for t in tracemalloc.take_snapshot().filter_traces([ours]).traces)
            )
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000  # each label remembered would add 3,000 bytes


def test_the_real_hand_held_video_gives_all_8_codes():
    shared("photos/handheld.mp4")
    sightings = Projector(fps=5).play(itertools.islice(handheld_frames(), 0, None, 6))
    assert len({payload for _, payload in story(sightings)}) == 8


@pytest.mark.parametrize("shift", [(0.6, 0.6), (-0.7, 0.4), (0, -0.8)])
def test_a_tremble_of_under_a_pixel_keeps_every_label_without_reading_again(monkeypatch, shift):
    frame, tracker = next(table().frames(1)), Tracker()
    tracker.update(frame, 0)
    monkeypatch.setattr(
        "scanner.qr.video.search_fine", lambda *_: pytest.fail("the table was read again")
    )
    move = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], float)
    shaken = cv2.warpAffine(frame, move, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    assert (tracker.update(shaken, 0.03), len(tracker.reads)) == ([], 6)
