"""An agenda that lies faceup, but was recorded as "a card". The cards here are made up."""

import pytest

from assistant.rules.audience import JUDGE, PUBLIC
from tests.helpers.playing import Playing, made_up


def agenda(card_id, text):
    return made_up(card_id, "corp", "agenda", text, agenda_points=1, advancement_requirement=1)


WHENEVER = "Install only faceup.\nWhenever you advance this agenda, "
PAYS = agenda("fair", WHENEVER + "gain 2[credit].")
BUILDS = agenda("site", WHENEVER + "you may install 1 card from HQ in the root of a new server.")
HELPS = agenda("studio", WHENEVER + "you may place 1 advancement token on another card.")
PLAIN = agenda("plain", "")


def severities(game, audience):
    return [finding["severity"] for finding in game.table.view(audience)["findings"]]


def advanced(card=None):
    game = Playing()
    game.corp.installs(card, server="remote1", slot="root")
    game.corp.advances("remote1")
    return game


def overspend(game):
    game.corp.send("spend", amount=6)


def take_a_fourth_click(game):
    game.corp.installs(server="remote2", slot="root")
    game.corp.does("credit")


def score_an_unadvanced_agenda(game):
    game.corp.installs(server="remote2", slot="root")
    game.send("score", PLAIN, server="remote2")


SLIPS = [(PAYS, overspend), (BUILDS, take_a_fourth_click), (HELPS, score_an_unadvanced_agenda)]


@pytest.mark.parametrize(("excuse", "slip"), SLIPS)
@pytest.mark.parametrize("is_excused", [True, False])
def test_a_slip_is_only_a_warning_until_the_advanced_card_turns_up(excuse, slip, is_excused):
    game = advanced()
    slip(game)
    assert severities(game, PUBLIC) == severities(game, JUDGE) == ["warning"]
    game.send("score", excuse if is_excused else PLAIN, server="remote1")
    assert severities(game, PUBLIC) == ["warning" if is_excused else "violation"]


@pytest.mark.parametrize(("excuse", "slip"), SLIPS)
def test_only_a_judge_learns_from_which_card_it_was_registered_as(excuse, slip):
    honest, other = advanced(excuse), advanced(PLAIN)
    slip(honest), slip(other)
    assert honest.table.view(PUBLIC) == other.table.view(PUBLIC)
    assert (severities(honest, JUDGE), severities(other, JUDGE)) == (["warning"], ["violation"])


def test_once_revealed_it_lies_faceup_and_goes_on_paying():
    game = advanced()
    game.send("reveal", PAYS, server="remote1")
    overspend(game)
    assert game.server("remote1")["root"][0]["faceup"]
    assert severities(game, PUBLIC) == ["warning"]


def test_a_rez_of_it_shows_it():
    game = advanced()
    game.send("rez", PAYS, server="remote1")
    assert (game.view["shown"]["card"], game.findings) == ("fair", [])


def test_a_tap_on_its_counter_counts_as_advancing_it():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.send("adjust", counter="advancement", by=1, server="remote1")
    overspend(game)
    assert severities(game, PUBLIC) == ["warning"]


def test_a_tap_on_its_counter_tells_the_public_nothing_of_which_card_it_is():
    games = Playing(), Playing()
    for game, card in zip(games, (PAYS, PLAIN), strict=True):
        game.corp.installs(card, server="remote1", slot="root")
        game.corp.send("adjust", counter="advancement", by=1, server="remote1")
        overspend(game)
    assert games[0].table.view(PUBLIC) == games[1].table.view(PUBLIC)
    assert [severities(game, JUDGE) for game in games] == [["warning"], ["violation"]]


def test_it_excuses_nothing_from_before_it_was_advanced():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.adjusts(credits=-5)
    game.corp.advances("remote1")
    assert severities(game, PUBLIC) == ["violation"]


def test_it_excuses_no_fourth_click_without_an_install_after_it():
    game = advanced()
    game.corp.does("credit", 2)
    assert severities(game, PUBLIC) == ["violation"]


def test_advanced_ice_is_no_agenda():
    game = Playing()
    game.corp.installs(server="remote1", slot="ice")
    game.corp.advances("remote1", slot="ice")
    overspend(game)
    assert severities(game, PUBLIC) == ["violation"]
