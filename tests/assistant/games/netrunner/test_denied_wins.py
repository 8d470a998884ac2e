"""No winner is shown that a card which we don't model could deny."""

import re

import pytest

from assistant.games.netrunner.cards.text import PLAYED_TYPES, text
from assistant.rules.audience import PUBLIC
from assistant.table.table import Table, parse_event, parse_header
from tests.helpers import published
from tests.helpers.playing import Playing, made_up

WAITING = [("doubtful-ending", "warning")]
LOWERS = made_up("panel", "corp", "asset", "Each stolen agenda is worth 1 less agenda point.")
FORBIDS = made_up("dossier", "runner", "resource", "The Corp cannot win the game.")
DAUBS = made_up(
    "daub",
    "runner",
    "event",
    "One agenda is worth 1 less agenda point. When the Corp purges virus counters, that ends.",
)
SNIPER = made_up(
    "sniper", "corp", "ice", "As an additional cost to rez this ice, forfeit 1 agenda."
)


def brings_out(game, card):
    player = getattr(game, card.side)
    if card.side == "runner":
        game.next_turn()
    if card.type in PLAYED_TYPES:
        player.adjusts(clicks=3)
        return player.plays(card, paid=0)
    if card.side == "runner":
        return player.installs(card, paid=0)
    return player.scores(card) if card.type == "agenda" else player.rezzes(card, "remote1")


def reaches_seven(game, side):
    player = getattr(game, side)
    player.adjusts(points=7 - player.points)


def proposed(view):
    return [(ending["result"], ending["by"]) for ending in view["to_confirm"]]


def result(game):
    return game.view["winner"], game.view["won_by"]


@pytest.mark.parametrize(("card", "side"), [(LOWERS, "runner"), (FORBIDS, "corp"), (DAUBS, "corp")])
def test_a_win_on_points_waits_through_later_moves_until_it_is_confirmed(card, side):
    game = Playing()
    brings_out(game, card)
    reaches_seven(game, side)
    first = game.view["findings"]
    game.next_turn()
    getattr(game, game.view["active"]).does("credit")
    assert (result(game), game.findings, game.view["findings"]) == ((None, None), WAITING, first)
    assert card.title in first[0]["message"]
    assert ("won" in game.table.state.stage, game.table.state.finished) == (False, False)
    game.send("result", winner=side)
    assert (result(game), game.findings, game.view["to_confirm"]) == ((side, "points"), [], [])


def test_the_question_goes_when_the_points_are_put_right():
    game = Playing()
    brings_out(game, LOWERS)
    reaches_seven(game, "runner")
    game.runner.adjusts(points=-3)
    assert (result(game), game.findings, game.view["to_confirm"]) == ((None, None), [], [])


def test_the_game_ends_by_itself_once_the_card_has_left_play_or_been_purged():
    game = Playing()
    label = brings_out(game, FORBIDS)
    game.runner.plays(DAUBS)
    reaches_seven(game, "corp")
    game.runner.send("trash", label=label)
    game.next_turn()
    assert result(game) == (None, None)
    game.corp.does("purge")
    assert (result(game), game.findings) == (("corp", "points"), [])


def test_a_facedown_card_holds_up_no_win_since_that_would_give_it_away():
    game = Playing()
    game.corp.installs(LOWERS, server="remote1")
    reaches_seven(game, "runner")
    assert result(game) == ("runner", "points")


def test_a_flatline_wins_while_the_points_are_in_doubt():
    game = Playing()
    brings_out(game, FORBIDS)
    reaches_seven(game, "corp")
    game.send("damage", kind="meat", amount=9)
    assert (result(game), game.findings) == (("corp", "flatline"), [])


def test_a_lead_at_time_waits_too_and_follows_the_points():
    game = Playing()
    brings_out(game, LOWERS)
    game.runner.adjusts(points=2)
    game.send("time")
    game.next_turn()
    game.next_turn()
    assert (result(game), game.findings) == ((None, None), WAITING)
    game.runner.adjusts(points=-2)
    assert proposed(game.view) == [("draw", "time")]


@pytest.mark.parametrize("forfeits", ["before", "after", "never"])
def test_a_forfeit_that_a_card_demands_holds_up_a_win_until_it_is_entered(forfeits):
    game = Playing()
    agenda = game.corp.scores("Pop-Up Embassy")
    for step in ("before", "rez", "after"):
        if step == "rez":
            brings_out(game, SNIPER)
        elif step == forfeits:
            game.corp.send("forfeit", label=agenda)
    reaches_seven(game, "corp")
    assert game.view["winner"] == (None if forfeits == "never" else "corp")


@pytest.mark.parametrize("entered", [False, True])
def test_an_accessed_card_that_may_be_in_a_score_area_holds_up_a_win(entered):
    says = "When the Runner accesses this, add it to their score area as an agenda worth -1."
    game = Playing()
    game.next_turn()
    game.send("run", server="rd")
    label = game.send("reveal", made_up("scoop", "corp", "asset", says))
    if entered:
        game.send("steal", label=label)
    reaches_seven(game, "runner")
    assert game.view["winner"] == ("runner" if entered else None)


def test_a_card_whose_text_is_not_known_holds_up_a_win():
    game = Playing()
    game.corp.plays(None, label="never printed")
    reaches_seven(game, "corp")
    assert result(game) == (None, None)


DENIERS = """the_board the_black_file word_on_the_street political_graffiti hangeki meridian archer
exchange_of_information turntable ip_enforcement data_dealer false_lead divested_trust hired_help
15_minutes franchise_city superdeep_borehole jeitinho posted_bounty corporate_town"""
HARMLESS = """hedge_fund human_first brain_chip punitive_counterstrike global_food_initiative
aircheck project_beale let_them_dream hive greenmail fast_break employee_strike"""


def winner_after(card):
    game = Playing()
    brings_out(game, card)
    reaches_seven(game, "runner" if card.id == "the_board" else "corp")
    return game.view["winner"]


@pytest.mark.parametrize("card", (DENIERS + " " + HARMLESS).split())
def test_published_cards(card):
    assert winner_after(published.cards()[card]) == (None if card in DENIERS.split() else "corp")


def test_no_published_card_holds_up_a_win_unless_it_speaks_of_agendas_or_winning():
    speaks = re.compile(r"agenda|score area|\bwin\b|forfeit", re.IGNORECASE)
    cards = [card for card in published.cards().values() if not card.is_identity]
    silent = [card for card in cards if not speaks.search(text(card))]
    assert len(silent) > 1000
    assert [card.id for card in silent[::5] if winner_after(card) != "corp"] == []


def test_blanking_an_identity_that_lowers_the_target_holds_up_a_win():
    harmony, strike = map(
        published.cards().get, ("harmony_medtech_biomedical_pioneer", "employee_strike")
    )
    game = Playing(identities={"corp": harmony.id}, cards=[harmony])
    brings_out(game, strike)
    game.corp.adjusts(points=6)
    assert result(game) == (None, None)


def test_whole_games_end_as_they_did_or_wait_on_a_flatline_and_accuse_nobody():
    for (line, *events), end in published.whole_games():
        header = parse_header(line)
        table = Table(header, [parse_event(header, e, n) for n, e in enumerate(events, 1)])
        view = table.view(PUBLIC)
        assert view["winner"] == end["winner"] or proposed(view) == [(end["winner"], "flatline")]
        assert "violation" not in {finding["severity"] for finding in view["findings"]}
