"""`tableside scan --game`."""

import json

import cv2
import numpy as np
import pytest

from tests.helpers.faces import demo_cards
from tests.helpers.known_faces import CARDS, GAP, HEIGHT, WIDTH, add_images, table_of

A, B = CARDS[:2]


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(path := tmp_path / "deck.png"), table_of(A, B, A))
    return path


@pytest.fixture
def images(services):
    add_images(services.faces, A, B)
    services.faces.wait("netrunner")


def test_each_copy_is_named_with_its_corners(tableside, photo, images):
    line = json.loads(tableside("scan", photo, "--json", "--game", "netrunner").stdout)
    cards = sorted(line["cards"], key=lambda card: card["corners"][0][0])
    assert ([card["card"] for card in cards], line["labels"]) == ([A, B, A], [])
    corners = GAP + np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
    assert np.abs(cards[0]["corners"] - corners).max() < 3
    said = tableside("scan", photo, "--game", "netrunner").stdout
    assert f"2 {demo_cards()[A].title} and 1 {demo_cards()[B].title}" in said
    assert "cards" not in json.loads(tableside("scan", photo, "--json").stdout)


def test_a_video_gives_a_line_a_frame_and_the_next_file_starts_afresh(
    tableside, photo, images, tmp_path
):
    path = str(tmp_path / "game.avi")
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for cards in [(), (), (B,), (B,), (B,), (B,)]:
        video.write(table_of(*cards))
    video.release()
    lines = tableside("scan", path, photo, "--json", "--game", "netrunner").stdout.splitlines()
    found = [sorted(card["card"] for card in json.loads(line)["cards"]) for line in lines]
    assert (len(found), found[0], found[-2:]) == (7, [], [[B], [A, A, B]])


@pytest.mark.parametrize(("game", "cause"), [("netrunner", "cards images"), ("chess", "chess")])
def test_with_no_images_or_no_such_game_it_says_so(tableside, photo, game, cause):
    result = tableside("scan", photo, "--json", "--game", game, status=2)
    assert (result.stdout, cause in result.stderr) == ("", True)
