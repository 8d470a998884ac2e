"""What viewers and commentators see of cards' effects."""

import html
import re

import pytest

from assistant.games.netrunner.cards.vocabulary import effects as do
from assistant.games.netrunner.cards.vocabulary.rules import ability
from tests.helpers.real_game import RealGame
from tests.helpers.scripted import scripted
from tests.web.stream.test_commentary import MINUTE, Booth
from tests.web.stream.test_overlay import Desk

CAFE = "Café Économique"


@pytest.fixture
def game():
    """The café pays when the next turn is ended."""
    game = RealGame()
    game.corp.sets_up(CAFE)
    game.next_turn()
    game.runner.has(clicks=0)
    return game


def test_a_change_waits_for_the_delay_with_its_number_and_an_undo_does_not(site, wait, game):
    desk = Desk(site, game.lines)
    desk.sets("timing", delay=5, card_seconds=10)
    wait(5)
    desk.happens(type="end_turn")
    wait(4)
    assert "49 Credits" in desk.words and f"+2 {CAFE}" not in desk.words
    wait(1)
    assert "51 Credits" in desk.words and f"+2 {CAFE}" in desk.words
    desk.happens(type="void", event=len(game.lines))
    assert "49 Credits" in desk.words and f"+2 {CAFE}" not in desk.words


def test_an_unsure_total_is_marked_until_it_is_counted(site, game):
    game.runner.has(clicks=1)
    game.runner.does("ability")
    desk = Desk(site, game.lines)
    assert re.findall(r"\d+ \? \w+", desk.words) == ["50 ? Credits", "5 ? In"]
    desk.happens(type="count", side="runner", counter="credits", value=48)
    assert re.findall(r"\d+ \? \w+", desk.words) == ["5 ? In"]


def test_a_table_that_keeps_its_own_counters_has_none_marked(site):
    game = RealGame(effects="printed")
    game.corp.does("ability")
    assert "?" not in Desk(site, game.lines).words


def test_counters_show_on_a_scored_card_and_on_one_that_is_held_up(site, game):
    game.corp.scores("Pop-Up Embassy")
    game.put_on("Pop-Up Embassy", agenda=2)
    desk = Desk(site, game.lines)
    desk.sets("spotlight", card="demo_cafe_economique")
    assert "1 Pop-Up Embassy 2 agenda" in desk.words
    held_up = desk.overlay.partition('id="spotlight"')[2].partition('id="just-played"')[0]
    assert re.findall(r'class="hosted">(\d+) <span class="symbol credit', held_up) == ["2"]


@pytest.mark.parametrize(
    ("faces", "title"),
    [
        ([{"title": "By <Night>", "text": "Asleep."}], "By <Night>"),
        ([{"text": "Asleep."}], "By Day (flipped)"),
        ([{"title": "One"}, {"title": "Two"}], "By Day (flipped)"),
        (["damaged"], "By Day (flipped)"),
        (7, "By Day (flipped)"),
    ],
)
def test_a_flipped_identity_goes_by_its_back(site, faces, title):
    identity = scripted("By Day", "runner_identity", ability(do.flip), faces=faces)
    desk = Desk(site, RealGame(runner=identity).lines)
    desk.sets("spotlight", card="By Day")
    assert "runner By Day 0 of" in desk.words
    desk.happens(type="use", side="runner", card="By Day")
    assert f"runner {title} 0 of" in desk.words
    assert ("Asleep." in desk.words) == ("Asleep." in str(faces))
    assert "<Night>" not in desk.overlay


def test_commentators_read_what_cards_did(site, wait, game):
    booth = Booth(site, site.load(game.lines))
    wait(10 * MINUTE)
    booth.happens(type="end_turn")
    assert f"{CAFE}: +2" not in html.unescape(booth.page.text)
    wait(10 * MINUTE)
    assert f"{CAFE}: +2" in html.unescape(booth.page.text)
