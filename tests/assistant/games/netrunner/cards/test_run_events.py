"""Run events, entered in each of the ways that tables enter them."""

import pytest

from assistant.rules.audience import PUBLIC
from tests.helpers.run_events import (
    EVERY_WAY,
    behind,
    changed,
    next_action,
    with_a_steal,
    with_no_run,
    with_no_steps,
    with_nothing,
    with_steps,
)


@pytest.fixture
def game(game):
    """In the Runner's turn. Each test ends with sure clicks and credits, and no finding."""
    game.turn_of("runner")
    game.mark()
    yield game
    assert not {"clicks", "credits"} & {*game.corp.unsure, *game.runner.unsure}
    assert game.findings == []


# What the Runner's totals change by, in credits and cards, if the run fails and if it succeeds.
OUTCOMES = [
    ("Clean Getaway", "hq", (-3, -1), (3, -1)),
    ("Dirty Laundry", "hq", (-2, -1), (3, -1)),
    ("Finality", "rd", (-2, -2), (-2, -2)),
    ("Jailbreak", "rd", (0, -1), (0, 0)),
    ("Joy Ride", "rd", (-2, -1), (-2, 4)),
    ("Legwork", "hq", (-2, -1), (-2, -1)),
    ("Overclock", "hq", (-1, -1), (-1, -1)),
    ("Raindrops Cut Stone", "hq", (2, -1), (2, -1)),
    ("Spree", "hq", (0, -1), (0, -1)),
    ("Stimhack", "hq", (0, -2), (0, -2)),
    ("Tailgate", "hq", (-3, -1), (-3, -1)),
    ("The Maker’s Eye", "rd", (-2, -1), (-2, -1)),
    ("Transfer of Wealth", "hq", (0, -1), (6, -1)),
]


@EVERY_WAY
@pytest.mark.parametrize(("title", "server", "outcome"), [(t, s, o) for t, s, _, o in OUTCOMES])
def test_a_successful_run(game, gets_in, title, server, outcome):
    game.runner.plays(title)
    gets_in(game, server)
    assert (changed(game), game.offers()) == ((-1, *outcome), [])


@pytest.mark.parametrize("has_a_run", [True, False])
@pytest.mark.parametrize(("title", "server", "outcome"), [row[:3] for row in OUTCOMES])
def test_an_unsuccessful_run(game, has_a_run, title, server, outcome):
    game.runner.plays(title)
    if has_a_run:
        game.runner.runs(server)
    game.step("end")
    assert changed(game) == (-1, *outcome)
    assert game.offers() in ([], ["It was successful", "No"])  # no ice was in the way


def test_a_run_that_nobody_entered_is_asked_about_only_if_it_matters(game):
    game.runner.plays("Legwork")
    game.runner.plays("Dirty Laundry")
    assert game.offers() == []
    next_action(game)
    assert game.runner.unsure == ["credits"]
    game.tap(None, "Not successful")
    assert changed(game) == (-2, -4, -2)


@pytest.mark.parametrize("title", ["Finality", "Stimhack"])
def test_core_damage_lowers_the_hand_size(game, title):
    game.runner.plays(title)
    next_action(game)
    assert game.runner.hand_size == 4


@pytest.mark.parametrize(("has", "lost"), [(50, 3), (1, 1)])
def test_transfer_of_wealth_doubles_what_the_corp_lost(game, has, lost):
    game.corp.has(credits=has)
    game.runner.plays("Transfer of Wealth")
    game.runner.gets_in()
    assert (game.corp.credits, game.runner.credits, game.runner.tags) == (
        has - lost,
        50 + 2 * lost,
        1,
    )


@pytest.mark.parametrize("gets_in", [with_steps, with_no_steps, with_no_run, with_nothing])
@pytest.mark.parametrize(("has", "lost"), [(50, 5), (2, 2)])
def test_account_siphon(game, gets_in, has, lost):
    game.corp.has(credits=has)
    game.runner.plays("Account Siphon")
    gets_in(game, "hq")
    game.runner.chooses("Account Siphon", "tags")
    assert (game.corp.credits, changed(game), game.runner.tags) == (
        has - lost,
        (-1, 2 * lost, -1),
        2,
    )


def test_account_siphon_is_offered_after_a_late_answer(game):
    game.runner.plays("Account Siphon")
    game.runner.does("draw", 2)
    game.tap(None, "Successful")
    game.runner.chooses("Account Siphon", "tags")
    assert changed(game) == (-3, 10, 1)


def test_a_run_on_another_server_is_not_the_events(game):
    game.runner.plays("Joy Ride")
    game.runner.gets_in("archives")
    game.tap(None, "Not successful")
    assert changed(game) == (-2, -2, -1)


def test_trick_shot_with_only_its_second_run_entered(game):
    game.runner.plays("Trick Shot")
    game.runner.runs("remote1")
    game.runner.chooses("Trick Shot", "remote")
    game.tap(None, "Successful")
    game.runner.send("spend", amount=6)
    assert changed(game) == (-1, -1, -1)


@pytest.mark.parametrize("title", ["Account Siphon", "Vamp"])
def test_a_runner_who_breaches_instead_takes_nothing_else(game, title):
    game.runner.plays(title)
    with_a_steal(game, "hq")
    assert (changed(game), game.runner.tags, game.corp.credits) == ((-1, 0, -1), 0, 50)


def test_vamp_trades_credits(game):
    game.runner.plays("Vamp")
    game.runner.gets_in()
    game.runner.chooses("Vamp", "−7 credits")
    assert (game.corp.credits, game.runner.credits, game.runner.tags) == (43, 43, 1)


@pytest.mark.parametrize("gets_in", [with_steps, with_no_steps, with_no_run, with_nothing])
def test_burner_and_chastushka_thin_hq(game, gets_in):
    hand, deck = game.corp.hand, game.corp.deck
    game.runner.plays("Burner")
    gets_in(game, "hq")
    assert (game.corp.hand, game.corp.deck) == (hand - 2, deck + 2)
    game.runner.plays("Chastushka")
    gets_in(game, "hq")
    game.corp.chooses("Chastushka", "−1 card in hand")
    assert (game.corp.hand, game.corp.deck) == (hand - 3, deck - 1)


@EVERY_WAY
def test_katorga_breakout_brings_a_card_back(game, gets_in):
    game.runner.plays("Easy Mark")
    game.runner.plays("Katorga Breakout")
    gets_in(game, "hq")
    assert changed(game) == (-2, 1, -1)


@pytest.mark.parametrize(
    ("title", "held"), [("Overclock", 5), ("Stimhack", 9), ("Aircheck", 4), ("Trick Shot", 4)]
)
@pytest.mark.parametrize("has_a_run", [True, False])
def test_the_events_credits_are_spent_first_and_only_in_the_run(game, title, held, has_a_run):
    game.runner.plays(title)
    game.mark()
    if has_a_run:
        game.runner.runs("rd")
    game.runner.send("spend", amount=held - 1)
    assert changed(game)[1] == 0
    game.step("end")
    game.runner.installs("Salvaged RAM")
    assert changed(game)[1] == -1


def test_concerto_asks_what_the_card_costs(game):
    game.runner.plays("Concerto")
    game.runner.chooses("Concerto", "+2")
    game.runner.send("trash", "Vending Empire", server="hq")
    assert changed(game) == (-1, -1, 0)


@pytest.mark.parametrize(("title", "held"), [("Aircheck", 4), ("Trick Shot", 6)])
@pytest.mark.parametrize("is_tapped_first", [True, False])
def test_a_second_run_on_a_remote_has_the_credits_left(game, title, held, is_tapped_first):
    game.runner.plays(title)
    game.runner.makes_a_run("rd")
    if is_tapped_first:
        game.runner.chooses(title, "remote")
    game.runner.runs("remote1")
    if not is_tapped_first:
        game.runner.chooses(title, "remote")
    game.runner.send("spend", amount=held + 1)
    game.step("end")
    assert changed(game) == (-1, -2, -1)


def test_aircheck_with_no_steps_asks_about_both_runs(game):
    game.runner.plays("Aircheck")
    game.runner.runs("hq")
    game.runner.runs("remote1")
    game.tap(None, "Successful")
    game.runner.chooses("Aircheck", "remote")
    assert changed(game) == (-1, -1, -1)


@pytest.mark.parametrize(
    ("title", "offers"), [("Aircheck", []), ("Trick Shot", ["run a remote", "No"])]
)
def test_only_trick_shot_runs_again_after_a_failure(game, title, offers):
    game.runner.plays(title)
    game.runner.makes_a_run("rd", successful=False)
    assert game.offers(title) == offers


def test_into_the_depths_gives_nothing_with_no_ice(game):
    game.runner.plays("Into the Depths")
    game.runner.gets_in()
    assert (changed(game), game.offers()) == ((-1, -1, -1), [])


def test_demolition_run_trashes_for_nothing(game):
    game.runner.plays("Demolition Run")
    game.runner.send("trash", "Vending Empire", server="rd")
    game.runner.send("trash", "Overnight Call Centre", server="rd")
    assert changed(game) == (-1, -2, -1)


@pytest.mark.parametrize(
    ("accessed", "words", "credits", "hand"),
    [
        ("Vending Empire", "grip", -1, -2),
        ("Vending Empire", "Pay", -4, -1),
        ("Velvet Rope", "", -1, -2),
    ],
)
def test_eye_for_an_eye_trashes_for_a_card(game, accessed, words, credits, hand):
    game.runner.plays("Eye for an Eye")
    game.runner.send("trash", accessed)
    if words:
        game.runner.chooses("Eye for an Eye", words)
    assert (changed(game), game.runner.tags, game.offers()) == ((-1, credits, hand), 1, [])


@pytest.mark.parametrize("has_a_run", [True, False])
def test_charm_offensive_trashes_a_rezzed_copy_for_nothing(game, has_a_run):
    game.corp.sets_up("Overnight Call Centre")
    behind(game)
    game.runner.plays("Charm Offensive")
    if has_a_run:
        game.runner.gets_in("archives")
    game.runner.names("Overnight Call Centre", "trash")
    assert (changed(game), game.corp.pile) == ((-1, 0, -1), ["Overnight Call Centre"])


def test_bahia_bands_draws_and_pays_to_trash(game):
    game.runner.plays("Bahia Bands")
    game.runner.send("trash", "Harbour Free Zone", server="rd")
    assert not any("tag" in words for words in game.offers())
    game.runner.chooses("Bahia Bands", "trash costs")
    game.runner.chooses("Bahia Bands", "draw")
    assert changed(game) == (-1, -2, 1)


def test_bahia_bands_installs_and_removes_a_tag(game):
    game.runner.has(tags=1)
    game.runner.plays("Bahia Bands")
    game.runner.gets_in()
    game.runner.chooses("Bahia Bands", "tag")
    game.runner.chooses("Bahia Bands", "install")
    game.runner.installs("Toffee Hammer")
    assert (changed(game), game.runner.tags) == ((-1, -3, -2), 0)


@pytest.mark.parametrize("has_steps", [True, False])
def test_illumination_installs_three_for_1_less_each(game, has_steps):
    game.runner.plays("Illumination")
    if has_steps:
        game.runner.gets_in("rd")
    for title in ("Toffee Hammer", "Salvaged RAM", "Auntie Solveig"):
        game.runner.installs(title)
    if not has_steps:
        game.tap(None, "Successful")
    assert changed(game) == (-1, -2, -4)


def test_an_install_after_illuminations_run_takes_a_click(game):
    game.runner.plays("Illumination")
    game.runner.gets_in("rd")
    game.runner.installs("Toffee Hammer")
    game.step("end")
    game.runner.installs("Salvaged RAM")
    assert changed(game) == (-2, -2, -3)


@EVERY_WAY
def test_beta_build_lends_a_program_for_the_run(game, gets_in):
    game.runner.plays("Beta Build")
    game.runner.installs("Tunnel Borer")
    assert (len(game.runner.rig), game.runner.deck) == (1, 54)
    gets_in(game, "hq")
    assert (changed(game), game.runner.rig, game.runner.deck) == ((-1, -3, -1), [], 55)


def test_retrieval_run_installs_from_the_heap_for_nothing(game):
    game.runner.plays("Retrieval Run")
    game.runner.gets_in("archives")
    game.runner.chooses("Retrieval Run", "install")
    game.runner.installs("Tunnel Borer")
    assert changed(game) == (-1, -3, -1)


@pytest.mark.parametrize("threat", [2, 3])
def test_privileged_access_installs_from_the_heap(game, threat):
    game.corp.has(points=threat)
    game.runner.plays("Privileged Access")
    game.runner.gets_in("archives")
    game.runner.chooses("Privileged Access", "2 less")
    game.runner.installs("Auntie Solveig")
    if threat == 3:
        game.runner.chooses("Privileged Access", "program")
        game.runner.installs("Toffee Hammer")
    assert (changed(game), game.runner.tags) == ((-1, -2 * (threat == 3), -1), 1)
    assert game.offers() == []


@pytest.mark.parametrize(
    "title", ["Maintenance Access", "Pinhole Threading", "Privileged Access", "Retrieval Run"]
)
def test_archives_stay_facedown_if_they_are_not_breached(game, title):
    game.corp.send("discard", "Second Moon Survey", facedown=True)
    game.runner.plays(title)
    game.runner.gets_in("archives")
    assert "second_moon_survey" not in str(game.table.view(PUBLIC))


@pytest.mark.parametrize("has_a_run", [True, False])
def test_pinhole_threading_trashes_in_another_server(game, has_a_run):
    game.corp.sets_up("Overnight Call Centre")
    behind(game, "Tollbooth", server="remote1")
    game.runner.plays("Pinhole Threading")
    if has_a_run:
        game.runner.gets_in("archives")
    game.runner.names("Overnight Call Centre", "trash")
    if not has_a_run:
        game.tap(None, "Archives")
    assert (changed(game), game.corp.pile) == ((-1, -4, -1), ["Overnight Call Centre"])


def test_khusyuk_steals_from_rd(game):
    before = game.corp.deck
    game.runner.plays("Khusyuk")
    with_a_steal(game, "rd")
    assert (changed(game), game.runner.points, game.corp.deck) == ((-1, -3, -1), 1, before - 1)


def test_indexing_changes_no_total(game):
    game.runner.plays("Indexing")
    game.runner.gets_in("rd")
    game.runner.chooses("Indexing", "arrange")
    assert game.changes == {"runner clicks": -1, "runner hand": -1}


@pytest.mark.parametrize(("title", "credits"), [("Carpe Diem", 3), ("Reprise", -2)])
@pytest.mark.parametrize(("words", "clicks"), [("run", -1), ("took a click", -2)])
def test_a_run_after_an_optional_one_is_asked_about(game, title, credits, words, clicks):
    game.runner.plays(title)
    if title == "Carpe Diem":
        game.runner.chooses(title, "HQ")
    game.runner.runs("hq")
    game.runner.chooses(title, words)
    assert changed(game) == (clicks, credits, -1)


def test_direct_access_silences_an_identity_and_may_go_back(new_game):
    game = new_game(runner="Gabriel Santiago: Consummate Professional")
    game.runner.plays("Direct Access")
    game.runner.makes_a_run("hq")
    game.runner.chooses("Direct Access", "deck")
    assert (game.runner.credits, game.runner.deck, game.runner.heap) == (49, 56, [])
