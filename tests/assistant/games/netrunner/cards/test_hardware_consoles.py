import pytest

from tests.helpers.rigs import face, ice, is_sure, protect, rig, trash_accessed

AGENDA = "Pop-Up Embassy"
ONE_MEMORY = (
    *("Amanuensis", "Aniccam", "Astrolabe", "Bling", "Carnivore", "Demolisher", "Desperado"),
    *("Detente", "Hermes", "Masterwork (v37)", "Methuselah", "Pantograph", "Pennyshaver"),
    *("Rotary", "Spinal Modem", "Swift", "Turntable", "Vigil", "Virtuoso"),
)


@pytest.mark.parametrize(
    ("title", "memory", "hand_size", "link"),
    [
        *((title, 1, 0, 0) for title in ONE_MEMORY),
        *((title, 2, 0, 0) for title in ("Endurance", "Grimoire", "Keiko", "LilyPAD")),
        ("Box-E", 2, 2, 0),
        ("Logos", 1, 1, 0),
        ("Madani", 0, 0, 0),
        ("Marrow", 1, 3 - 1, 0),
        ("Supercorridor", 2, 1, 0),
        ("The Toolbox", 2, 0, 2),
    ],
)
def test_what_a_console_adds(game, title, memory, hand_size, link):
    game.runner.installs(title)
    runner = game.runner
    assert (runner.memory - 4, runner.hand_size - 5, runner.link) == (memory, hand_size, link)
    assert is_sure(game)


def test_amanuensis_saves_up_tagged_turns(game):
    rig(game, "Amanuensis")
    game.pass_rounds()
    game.runner.has(tags=2)
    game.pass_rounds()
    assert game.counters_on("Amanuensis") == {"power": 1}
    game.runner.does("remove_tag")
    game.runner.chooses("Amanuensis", "draw 2")
    game.runner.does("remove_tag")
    assert (game.runner.hand, game.offers("Amanuensis")) == (7, [])


def test_aniccam_draws_for_the_first_event(game):
    rig(game, "Aniccam")
    game.runner.plays("Found Wallet")
    assert game.runner.hand == 5
    game.runner.plays("Found Wallet")
    game.send("damage", kind="net", amount=1)
    assert (game.runner.hand, game.offers("Aniccam")) == (3, [])


def test_aniccam_is_too_late_for_a_turn_that_has_had_an_event(game):
    game.runner.plays("Found Wallet")
    game.runner.installs("Aniccam")
    game.runner.plays("Found Wallet")
    assert game.runner.hand == 2


def test_aniccam_draws_nothing_for_an_event_that_leaves_the_game(game):
    rig(game, "Aniccam")
    game.runner.plays("Levy AR Lab Access")
    assert game.runner.hand == 5


@pytest.mark.parametrize(("answer", "hand"), [("Yes", 4), ("No", 3)])
def test_aniccam_asks_what_the_damage_took(game, answer, hand):
    rig(game, "Aniccam")
    game.send("damage", kind="net", amount=2)
    assert "hand" in game.runner.unsure
    game.runner.chooses("Aniccam", answer)
    assert (game.runner.hand, is_sure(game)) == (hand, True)


def test_aniccam_draws_once_for_an_event_that_is_named_after_damage(game):
    rig(game, "Aniccam")
    game.send("damage", kind="net", amount=2)
    game.runner.send("discard", "Found Wallet")
    assert game.runner.hand == 4
    game.runner.chooses("Aniccam", "Yes")
    assert game.runner.hand == 4


def test_astrolabe_draws_for_each_new_server(game):
    rig(game, "Astrolabe")
    game.corp.installs(ice(), "remote1")
    game.corp.installs(AGENDA, "remote1")
    game.corp.installs(ice(), "hq")
    assert game.runner.hand == 6


def test_bling_hosts_a_card_for_each_free_install(game):
    rig(game, "Bling")
    deck = game.runner.deck
    game.runner.installs("Corroder")
    assert game.offers("Bling") == []
    for _ in range(2):
        game.runner.installs("Inti")
        game.runner.chooses("Bling", "deck")
    game.runner.uses("Bling")
    game.runner.plays("Found Wallet")
    assert (game.runner.hand, game.runner.deck) == (2, deck - 2)
    game.next_turn()
    assert (game.counters_on("Bling"), game.runner.unseen_discards) == ({}, 1)


def test_carnivore_trashes_for_two_cards_once_a_turn(game):
    rig(game, "Carnivore")
    trash_accessed(game)
    game.runner.chooses("Carnivore", "pay 3 less")
    assert (game.changes, game.offers("Carnivore")) == ({"runner hand": -2}, [])
    game.pass_rounds()
    game.runner.has(hand=1)
    trash_accessed(game)
    assert game.offers("Carnivore") == []


def test_demolisher_lowers_trash_costs_and_pays_once_a_turn(game):
    rig(game, "Demolisher")
    trash_accessed(game)
    assert game.changes == {"runner credits": -1}
    trash_accessed(game)
    assert game.changes == {"runner credits": -2}


def test_desperado_pays_for_every_successful_run(game):
    rig(game, "Desperado")
    for successful in (True, False, True):
        game.runner.makes_a_run(successful=successful)
    assert game.runner.credits == 52


@pytest.mark.parametrize("side", ["runner", "corp"])
def test_detente_holds_cards_that_either_player_may_return(game, side):
    rig(game, "Detente")
    for _ in range(2):
        game.pass_rounds()
        game.runner.gets_in()
        game.mark()
        game.runner.chooses("Detente", "Corp −1 card")
        assert game.changes == {"corp hand": -1}
    game.runner.makes_a_run()
    assert not any("Corp −1" in label for label in game.offers("Detente"))
    game.turn_of(side)
    game.mark()
    getattr(game, side).uses("Detente")
    game.send("steal", AGENDA)
    assert game.changes == {f"{side} clicks": -1, "corp hand": 2 - 1, "runner points": 1}
    assert game.findings == []


def test_endurance_breaks_with_counters(game):
    face(game, ice(), "Endurance")
    assert game.offers("Endurance")[0] == "break 2 subroutines: −2 power counters"
    game.runner.makes_a_run("rd")
    game.runner.makes_a_run("rd")
    game.runner.runs()
    game.runner.breaks_with("Endurance", "break 3")
    assert (game.counters_on("Endurance"), game.runner.credits) == ({}, 50)


def test_grimoire_adds_a_counter_to_a_virus(game):
    rig(game, "Grimoire", "Imp", "Corroder")
    assert (game.counters_on("Imp"), game.counters_on("Corroder")) == ({"virus": 3}, {})


def test_hermes_returns_an_unrezzed_card(game):
    protect(game, ice(), "archives")
    game.corp.installs(ice("sentry"), "hq")
    rig(game, "Hermes")
    game.runner.steals(AGENDA)
    assert game.offers("Hermes") == ["facedown ice, HQ"]
    game.runner.chooses("Hermes")
    assert (game.changes["corp hand"], game.server("hq")["ice"], is_sure(game)) == (1, [], True)


def test_keiko_pays_once_a_turn_for_companions(game):
    game.runner.installs("Keiko")
    game.runner.installs("Paladin Poemu")
    assert game.runner.credits == 50 - 3 + 1 - 1
    game.pass_rounds()
    game.mark()
    game.runner.installs("Inti")
    game.runner.installs("Cache")
    assert game.changes["runner credits"] == 1


def test_lilypad_draws_for_the_first_program(game):
    rig(game, "LilyPAD")
    game.runner.installs("Inti")
    game.runner.chooses("LilyPAD", "draw")
    game.runner.installs("Inti")
    assert (game.runner.hand, game.offers("LilyPAD")) == (4, [])


def test_logos_finds_a_card_when_the_corp_scores(game):
    rig(game, "Logos")
    game.corp.scores(AGENDA)
    game.runner.chooses("Logos", "+1 card")
    assert game.changes == {"corp points": 1, "runner hand": 1}


def test_madani_installs_one_hosted_program_a_turn(game):
    rig(game, "Madani")
    game.runner.uses("Madani")
    game.runner.chooses("Madani", "−2 cards")
    game.runner.uses("Madani", "install")
    game.runner.installs("Corroder")
    assert game.changes == {"runner clicks": -1, "runner hand": -2, "runner credits": -2}
    assert not any("install" in label for label in game.offers("Madani"))


def test_marrow_sabotages_when_the_corp_scores(game):
    game.runner.installs("Marrow")
    assert (game.runner.core_damage, game.runner.hand) == (1, 3)
    game.corp.scores(AGENDA)
    game.corp.chooses("Marrow", "in hand")
    assert game.changes == {"corp points": 1, "corp hand": -1}


def test_masterwork_installs_as_a_run_begins_and_draws_once(game):
    game.runner.installs("Masterwork (v37)")
    assert game.runner.hand == 5
    game.runner.runs()
    game.mark()
    game.runner.chooses("Masterwork (v37)", "install")
    game.runner.installs("Salvaged RAM")
    assert game.changes == {"runner credits": -2, "runner hand": -1}
    assert game.view["run"] is not None


def test_methuselah_turns_hardware_into_credits_for_runs(game):
    rig(game, "Methuselah")
    game.runner.runs()
    game.runner.chooses("Methuselah", "+2")
    game.runner.installs("Corroder")
    assert (game.runner.hand, game.runner.credits) == (3, 48)
    trash_accessed(game)
    assert game.changes == {"runner credits": -1}


def test_pantograph_pays_and_installs_for_an_agenda(game):
    rig(game, "Pantograph")
    game.corp.scores(AGENDA)
    game.runner.chooses("Pantograph", "install")
    game.runner.send("install", "Corroder")
    assert game.changes == {"corp points": 1, "runner credits": -1, "runner hand": -1}
    game.runner.steals(AGENDA)
    assert game.runner.credits == 50


def test_pennyshaver_saves_up_runs(game):
    rig(game, "Pennyshaver")
    game.runner.makes_a_run()
    game.runner.makes_a_run()
    assert "+3 credits" in game.offers("Pennyshaver")[0]
    game.runner.uses("Pennyshaver")
    assert game.changes == {"runner clicks": -3, "runner credits": 3}
    assert game.counters_on("Pennyshaver") == {}


def test_rotary_takes_a_tag_and_the_corp_may_trash_it(game):
    rig(game, "Rotary")
    game.next_turn()
    assert game.offers("Rotary") == []
    game.runner.gets_in("rd")
    game.runner.chooses("Rotary", "tag")
    game.next_turn()
    game.mark()
    game.corp.uses("Rotary")
    assert game.changes == {"corp clicks": -1, "corp credits": -2}
    assert (game.runner.tags, game.runner.heap) == (1, ["Rotary"])


@pytest.mark.parametrize("title", ["Spinal Modem", "The Toolbox"])
def test_two_credits_for_icebreakers(game, title):
    face(game, ice(), title, "Corroder")
    game.runner.breaks_with("Corroder")
    assert game.changes == {"runner credits": -5}


@pytest.mark.parametrize(("paid", "damage"), [(0, 1), (9, 0)])
def test_spinal_modem_hurts_when_a_trace_succeeds_in_a_run(game, paid, damage):
    face(game, "Hunter", "Spinal Modem")
    game.corp.fires("Hunter")
    game.send("trace", base=3, runner=paid)
    assert game.runner.core_damage == damage


@pytest.mark.parametrize(("credits", "buttons"), [(50, 2), (49, 0)])
def test_supercorridor_pays_when_credits_are_level(game, credits, buttons):
    rig(game, "Supercorridor")
    game.corp.has(credits=credits)
    game.next_turn()
    assert len(game.offers("Supercorridor")) == buttons
    if buttons:
        game.runner.chooses("Supercorridor", "+2")
        assert game.runner.credits == 52


def test_swift_repays_the_click_of_the_first_run_event(game):
    rig(game, "Swift")
    game.runner.plays("Found Wallet")
    game.runner.plays("Fire Drill")
    assert game.runner.clicks == 3
    game.runner.plays("Fire Drill")
    assert game.runner.clicks == 2


def test_turntable_swaps_the_stolen_agenda(game):
    game.corp.scores("Second Moon Survey")
    rig(game, "Turntable")
    game.runner.steals(AGENDA)
    game.runner.chooses("Turntable", "Second Moon Survey")
    assert (game.runner.points, game.corp.points) == (3, 1)


@pytest.mark.parametrize(("hq", "hand"), [(5, 6), (4, 5)])
def test_vigil_draws_when_hq_is_full(game, hq, hand):
    rig(game, "Vigil")
    game.next_turn()
    game.corp.has(hand=hq)
    game.next_turn()
    assert game.runner.hand == hand


def test_virtuoso_breaches_hq_after_a_run_on_the_mark(game):
    rig(game, "Virtuoso")
    game.pass_rounds()
    game.runner.chooses("Virtuoso", "R&D")
    game.runner.makes_a_run("rd")
    game.mark()
    game.send("steal", AGENDA)
    assert (game.changes, game.findings) == ({"corp hand": -1, "runner points": 1}, [])
    game.runner.makes_a_run("rd")
    assert game.view["permits"] == []
