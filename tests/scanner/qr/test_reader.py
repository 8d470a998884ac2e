import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest
import segno

import scanner
from benchmarks import cases
from benchmarks.scenes import render
from scanner import Reader
from scanner.qr import libraries, symbol
from scanner.qr.arrays import near_pairs
from scanner.qr.codebook import label_codewords
from tests.helpers.needs import missing
from tests.helpers.pixels import drawn, payloads_of, recall, small_table

LABEL = "10000000000000008"


def test_the_scanner_exports_only_its_readers_its_tracker_and_their_types():
    assert sorted(scanner.__all__) == [
        "Change",
        "Detection",
        "Detector",
        "FaceIndex",
        "FaceReader",
        "Read",
        "Reader",
        "Tracker",
    ]


@pytest.mark.parametrize("px_per_module", [1.3, 3])
def test_corners_run_clockwise_from_the_symbols_top_left(px_per_module):
    scene = cases.table(small_table(px_per_module), seed=1, count=8)
    corners = {read.payload: read.corners for read in Reader().read(scene.frame)}
    for truth in scene.truths:
        assert corners[truth.payload] == pytest.approx(truth.corners, abs=0.6 * px_per_module)


def test_two_codes_with_one_payload_are_both_reported():
    frame, _ = render([LABEL, LABEL, "7"], small_table(1.5), seed=2)
    assert payloads_of(Reader().read(frame)) == [LABEL, LABEL, "7"]


@pytest.mark.parametrize("payload", ["https://example.org/" + "deck/" * 12, "Tāo", "a\tb", "0"])
def test_any_payload_is_reported_as_it_is(payload):
    assert payloads_of(Reader([LABEL]).read(drawn(payload, encoding="utf-8"))) == [payload]


def test_a_large_code_and_an_inverted_one_are_read_beside_small_labels():
    scene = cases.table(small_table(1.3), seed=3, count=2)
    frame = cv2.cvtColor(scene.frame, cv2.COLOR_BGR2GRAY)
    frame[:148, :148], frame[-116:, -116:] = drawn("large", version=3), 255 - drawn("inverted")
    expected = sorted([*cases.payloads(2, seed=3), "large", "inverted"])
    reader = Reader()
    assert [payloads_of(reader.read(frame)) for _ in range(2)] == [expected] * 2


def test_a_sheet_of_labels_edge_to_edge_is_read():
    labels = cases.payloads(80, seed=4)
    codes = [drawn(label, 2, error="H")[4:-4, 4:-4] for label in labels]
    sheet = np.block([codes[row : row + 8] for row in range(0, 80, 8)])
    assert payloads_of(Reader().read(sheet)) == sorted(labels)


def test_one_reader_follows_a_change_of_scale():
    reader = Reader()
    for seed, px_per_module in enumerate([1.6, 1.6, 1.25, 3, 1.4]):
        scene = cases.table(small_table(px_per_module), seed, count=8)
        assert cases.mark(reader.read(scene.frame), scene.truths) == (8, 0)


def test_known_payloads_need_not_be_labels_or_even_fit_one():
    shown = ["AB-12", "x", "123", "Zoë"]
    scene = cases.Scene(*render(shown, small_table(0.95), seed=5))
    assert recall([scene]) < 1
    assert recall([replace(scene, known=[*shown, "", "too long for version 1" * 3])]) == 1


@pytest.mark.parametrize(
    "convert",
    [
        lambda grey: grey[..., None],
        lambda grey: cv2.cvtColor(grey, cv2.COLOR_GRAY2BGRA),
        lambda grey: np.rot90(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)),
    ],
    ids=["one channel", "four channels", "not contiguous"],
)
def test_frames_of_other_layouts_are_read(convert):
    assert payloads_of(Reader().read(convert(drawn(LABEL)))) == [LABEL]


def test_the_frame_is_never_written_to():
    frame = drawn(LABEL)
    frame.flags.writeable = False
    assert payloads_of(Reader().read(frame)) == [LABEL]
    assert (frame == drawn(LABEL)).all()


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (16, 16), (2000, 17, 3), (240, 320, 3)])
def test_plain_and_noisy_frames_hold_nothing(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for frame in (noise, np.zeros_like(noise), np.full_like(noise, 255)):
        assert Reader([LABEL]).read(frame) == []


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (None, "not NoneType"),
        (np.zeros((9, 9)), "not float64"),
        (np.zeros((9, 9, 2), np.uint8), "grey or BGR"),
        (np.zeros(9, np.uint8), "grey or BGR"),
        (np.zeros((0, 9, 3), np.uint8), "empty"),
        (np.zeros((1, 40_000), np.uint8), "pixels a side"),
    ],
)
def test_an_unusable_frame_is_refused_with_its_cause(frame, cause):
    with pytest.raises(ValueError, match=cause):
        Reader().read(frame)


def test_pyzbar_reads_a_crop():
    if libraries._pyzbar() is None:
        missing("libzbar")
    assert libraries.read_zbar(drawn(LABEL)) == [LABEL]


def test_reading_goes_on_without_libzbar(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyzbar", None)
    monkeypatch.setattr(libraries, "_pyzbar", libraries._pyzbar.__wrapped__)
    ruined = drawn("2" * 17, error="H")
    ruined[52:, 52:] = ruined[52:68] = 255  # it keeps its finders, so every decoder gets a try
    assert libraries.read_zbar(drawn(LABEL)) == []
    assert payloads_of(Reader().read(np.hstack([drawn(LABEL), ruined]))) == [LABEL]


@pytest.mark.parametrize("mask", range(8))
def test_our_symbols_are_the_ones_that_segno_prints(mask):
    labels = ["0" * 17, "9" * 17, *cases.payloads(5, seed=mask)]
    for label, word in zip(labels, label_codewords(labels), strict=True):
        ours = symbol.FIXED_DARK.astype(np.uint8).ravel()
        ours[symbol.DATA_CELLS] = np.unpackbits(word) ^ symbol.MASKS[mask]
        ours[symbol.FORMAT_CELLS] = symbol.FORMATS[8 * symbol.LEVELS.index("H") + mask]
        assert (ours == np.ravel(segno.make_qr(label, error="H", mask=mask).matrix)).all()


def test_near_pairs_are_those_that_brute_force_finds():
    rng = np.random.default_rng(0)
    points, reach = rng.uniform(-20, 400, (300, 2)), rng.uniform(1, 9, 300) ** 2
    near = np.linalg.norm(points[:, None] - points, axis=2) <= reach[:, None]
    np.fill_diagonal(near, False)
    assert sorted(np.column_stack(near_pairs(points, reach)).tolist()) == np.argwhere(near).tolist()
