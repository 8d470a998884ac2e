"""`deck check --photo` on cards with no labels."""

import json
from contextlib import closing

import pytest

from assistant.decks.pictured import MOST_PICTURES
from assistant.store import Store
from tests.helpers import bare_decks
from tests.helpers.bare_decks import ID, NO_IMAGE, SHORT, STRAY, SWAPPED, WHOLE, frame, halves
from web.scanning.faces import Faces

HERON = ID["Night Heron"]


@pytest.fixture
def run(tableside, tmp_path):
    (tmp_path / "list.txt").write_text(bare_decks.LIST)

    def run(pictures, *options, status):
        for n, picture in enumerate(pictures):
            (tmp_path / f"{n}.jpg").write_bytes(bare_decks.jpeg(picture))
            options += "--photo", tmp_path / f"{n}.jpg"
        command = "deck", "check", tmp_path / "list.txt", "--format=netrunner-draft"
        return tableside(*command, *options, status=status)

    return run


@pytest.fixture
def check(run, home):
    with closing(Store(home)) as store, closing(Faces(store)) as faces:
        bare_decks.add_images(faces)
        faces.wait("netrunner")
    return run


@pytest.mark.parametrize(
    ("titles", "status", "verdict"),
    [
        (WHOLE, 0, "Matches: all 49 cards and the identity"),
        (SWAPPED, 1, f"Differs: missing 1 Night Heron, extra 1 {STRAY}"),
        (SHORT, 3, "Incomplete: 1 unread: 1 Night Heron"),
    ],
)
def test_one_photo_gives_each_verdict(check, titles, status, verdict):
    assert check([frame(titles)], status=status).stdout.splitlines()[-1] == verdict


def test_overlapping_photos_count_each_card_once(check):
    assert json.loads(check(halves(frame(WHOLE)), "--json", status=0).stdout)["match"] == "matches"


def test_photos_that_prove_nothing_accuse_nobody_until_an_option_settles_it(check):
    photos = [frame(("Night Heron", "Night Heron", "Hold Music"), seed) for seed in (1, 2)]
    unsure = check(photos, "--json", status=3)
    assert json.loads(unsure.stdout)["unsure"] == {HERON: 2, ID["Hold Music"]: 1}
    assert "1.jpg shows 1 Hold Music and 2 Night Heron that may have been" in unsure.stderr
    assert "--other-cards" in unsure.stderr
    same = json.loads(check(photos, "--json", "--same-cards", status=3).stdout)
    assert (same["missing"][HERON], same["unsure"]) == (1, {})
    other = json.loads(check(photos, "--json", "--other-cards", status=1).stdout)
    assert other["extra"] == {HERON: 1}


def test_a_card_that_is_not_known_is_neither_passed_nor_called_missing(check):
    result = check([frame((*SWAPPED, NO_IMAGE))], status=1)
    assert result.stdout.splitlines()[-1] == (
        f"Differs: 1 unread: 1 Night Heron, extra 1 {STRAY}, 1 card seen but not known"
    )
    assert "1 card could not be named" in result.stderr


def test_with_no_images_it_says_how_to_get_them(run):
    assert "cards images netrunner" in run([frame(WHOLE[:3])], status=3).stderr


def test_the_command_takes_more_photos_than_a_stored_check_holds(run):
    run([frame(WHOLE[:3])[:64, :64]] * (MOST_PICTURES + 1), status=3)
