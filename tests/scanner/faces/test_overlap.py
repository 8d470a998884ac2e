"""Matching two pictures of a table by the way that their cards lie."""

import cv2
import numpy as np
import pytest

from scanner import Detection
from scanner.faces.overlap import Layout, find_overlap

SIZE = (1600, 1200)
DECK = [f"title {n // 3}" for n in range(50)]
CARD_MM = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (31.5, 44)


def deal(rng, titles, step_mm=95):
    """Neat columns of five: each card's title and its corners on the table."""
    table = []
    for n, title in enumerate(titles):
        turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(-3, 3), 1)[:, :2]
        middle = np.add((n // 5 * 75, n % 5 * step_mm), rng.uniform(-2, 2, 2))
        table.append((title, CARD_MM @ turn.T + middle))
    return table


def shoot(rng, table, left_mm=-60, right_mm=740, degrees=0):
    """A tilted picture of this stretch, and each face's place in `table`."""
    half = (right_mm - left_mm) * 3 / 8
    seen = [(left_mm, -half), (right_mm, -half), (right_mm, half), (left_mm, half)]
    seen = np.add(seen, (0, 190)) + rng.uniform(-25, 25, (4, 2))
    frame = np.roll([(0, 0), (SIZE[0], 0), SIZE, (0, SIZE[1])], degrees // 90, axis=0)
    camera = cv2.getPerspectiveTransform(np.float32(seen), np.float32(frame))
    faces, places = [], []
    for n, (title, corners) in enumerate(table):
        at = cv2.perspectiveTransform(corners[None], camera)[0] + rng.normal(0, 1.5, (4, 2))
        if (at >= 0).all() and (at <= SIZE).all():
            faces.append(Detection(None, at, title))
            places.append(n)
    return Layout(faces, SIZE), places


@pytest.mark.parametrize("step_mm", [95, 29])
@pytest.mark.parametrize("seed", range(5))
def test_overlapping_photos_pair_just_the_cards_that_both_show(seed, step_mm):
    rng = np.random.default_rng(seed)
    table = deal(rng, rng.permutation(DECK), step_mm)
    left, on_left = shoot(rng, table, -200, 450)
    right, on_right = shoot(rng, table, 200, 850, degrees=180)
    overlap = find_overlap(left, right)
    assert overlap.changed == set()
    both = sorted({*on_left} & {*on_right})
    assert sorted((on_left[i], on_right[j]) for i, j in overlap.pairs) == [(n, n) for n in both]


@pytest.mark.parametrize("step_mm", [95, 29])
@pytest.mark.parametrize("is_sorted", [False, True])
def test_two_halves_of_a_deck_in_the_same_neat_places_have_nothing_in_common(step_mm, is_sorted):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        deck = DECK if is_sorted else rng.permutation(DECK)
        one, other = (shoot(rng, deal(rng, half, step_mm))[0] for half in (deck[:25], deck[25:]))
        assert find_overlap(one, other) is None


def test_a_card_that_was_moved_is_not_paired_and_shows_that_the_table_has_changed():
    rng = np.random.default_rng(0)
    table = deal(rng, DECK[:20])
    before = shoot(rng, table)[0]
    table[3] = table[3][0], table[3][1] + (500, 0)
    overlap = find_overlap(before, shoot(rng, table)[0])
    assert sorted(overlap.pairs) == [(n, n) for n in range(20) if n != 3]
    assert overlap.changed == {DECK[3]}


def test_an_unknown_card_is_paired_by_its_place_whichever_way_up_it_was_taken():
    rng = np.random.default_rng(0)
    table = deal(rng, DECK[:12])
    before = shoot(rng, table)[0]
    table[4] = None, np.roll(table[4][1], 2, axis=0)
    assert sorted(find_overlap(before, shoot(rng, table)[0]).pairs) == [(n, n) for n in range(12)]


def test_an_unknown_card_is_a_change_only_where_the_other_photo_should_show_it():
    rng = np.random.default_rng(0)
    table = deal(rng, DECK[:20])
    left = shoot(rng, table, -200, 500)[0]
    for x_mm, changed in ((350, {""}), (650, set())):
        with_unknown = [*table, (None, CARD_MM + np.array([x_mm, 190]))]
        assert find_overlap(left, shoot(rng, with_unknown)[0]).changed == changed


@pytest.mark.parametrize("titles", [[], [None] * 9, DECK[:6]])
def test_too_few_titles_prove_nothing(titles):
    rng = np.random.default_rng(0)
    layout = shoot(rng, deal(rng, titles))[0]
    assert find_overlap(layout, layout) is None
