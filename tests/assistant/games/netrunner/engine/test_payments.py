"""Prices, and whose credits pay them. The cards here are made up."""

import pytest

from assistant.games.netrunner.cards.vocabulary.effects import place, remove, run
from assistant.games.netrunner.cards.vocabulary.moments import YOU_INSTALL, only
from assistant.games.netrunner.cards.vocabulary.rules import (
    INSTALL,
    PLAY,
    discount,
    does,
    loads,
    pays_for,
    recurring,
    surcharge,
    trashes_accessed,
)
from assistant.games.netrunner.cards.vocabulary.values import CREDITS, VIRUS, happened, is_a, no
from tests.helpers.scripted import scripted

VOUCHER = scripted("Voucher", "hardware", recurring(1, PLAY, test=is_a("event")))
COUPON = scripted(
    "Coupon",
    "hardware",
    discount(1, INSTALL, is_a("program"), no(happened(only(YOU_INSTALL, is_a("program"))))),
)


def test_discounts_and_surcharges_are_summed_and_stop_at_nothing(game):
    tax = scripted("Tax", "asset", surcharge(2, INSTALL, is_a("program")))
    game.corp.sets_up(tax)
    game.runner.installs(COUPON)
    game.runner.installs("Toffee Hammer")
    assert game.runner.credits == 50 - (2 + 2 - 1)
    game.runner.installs("Toffee Hammer", paid=1)
    assert game.runner.credits == 46
    game.corp.names(tax, "trash")
    game.pass_rounds()
    game.runner.installs("Head Cold")
    assert game.runner.credits == 46


def test_a_payment_uses_the_credits_that_are_meant_for_it_and_they_come_back(game):
    game.runner.installs(VOUCHER)
    game.runner.installs("Salvaged RAM")
    assert (game.runner.credits, game.counters_on(VOUCHER)) == (49, {"hosted_credits": 1})
    game.runner.plays("Library Binge")
    assert (game.runner.credits, game.counters_on(VOUCHER)) == (48, {})
    game.pass_rounds(2)
    assert game.counters_on(VOUCHER) == {"hosted_credits": 1}


def test_one_tap_pays_from_the_pool_instead(game):
    game.runner.installs(VOUCHER)
    game.runner.plays("Library Binge")
    game.runner.chooses(VOUCHER, "nothing")
    assert (game.runner.credits, game.counters_on(VOUCHER)) == (48, {"hosted_credits": 1})


def test_a_runs_own_credits_go_first_and_are_lost_when_it_ends(game):
    binge = scripted("Binge", "event", does(place(CREDITS, 3), run(pays_for())))
    game.corp.has(bad_publicity=1)
    game.runner.plays(binge)
    game.runner.runs()
    game.runner.send("spend", amount=2)
    assert (
        game.runner.credits,
        game.view["run"]["credits"],
        game.view["run"]["event_credits"],
    ) == (50, 0, 2)
    game.runner.runs()
    game.runner.send("spend", amount=2)
    assert game.runner.credits == 49


def test_a_bare_payment_takes_restricted_credits_only_when_the_pool_is_short(game):
    game.runner.installs(VOUCHER)
    game.runner.has(credits=2)
    game.runner.send("spend", amount=1)
    assert game.counters_on(VOUCHER) == {"hosted_credits": 1}
    game.runner.send("spend", amount=2)
    assert (game.counters_on(VOUCHER), game.findings) == ({}, [])


@pytest.mark.parametrize("tapped", ["before", "after"])
def test_a_card_trashes_for_nothing_whether_it_is_tapped_before_or_after(game, tapped):
    gremlin = scripted("Gremlin", "program", loads(1, VIRUS), trashes_accessed(remove(VIRUS)))
    game.runner.installs(gremlin)
    game.runner.gets_in("rd")
    if tapped == "before":
        game.runner.uses(gremlin)
    game.runner.send("trash", "Vending Empire")
    if tapped == "after":
        game.runner.chooses(gremlin, "less")
    assert (game.runner.credits, game.counters_on(gremlin), game.offers(gremlin)) == (50, {}, [])


def test_an_overspend_is_proved_late_in_a_game_full_of_effects(game):
    for title in (VOUCHER, COUPON, "Paper Round", "Head Cold"):
        game.runner.installs(title)
    game.corp.sets_up("Vending Empire")
    game.pass_rounds(9)
    game.runner.has(credits=2)
    game.turn_of("runner")
    game.runner.installs("Attic Mainframe")
    assert (game.findings, game.runner.unsure) == ([("no-credits", "violation")], [])
