"""Upgrades that act in the Corp's turn, and those that work on ice."""

import pytest

AGENDA = "Tidal Data Farm"


def rezzed(game, ice, server="remote1"):
    """As a run would leave it."""
    game.runner.meets(ice, server)
    game.step("end")


def strength(game, title):
    return game.copy_of(title)["strength"]


@pytest.mark.parametrize(("server", "credits"), [("remote1", 1), ("remote2", 0)])
def test_expo_grid_pays_beside_a_rezzed_asset(game, server, credits):
    game.corp.sets_up("Expo Grid")
    game.corp.installs("PAD Campaign", server)
    game.pass_rounds()
    assert game.corp.gained_from("Expo Grid") == 0
    game.corp.does("credit")
    game.corp.rezzes("PAD Campaign")
    game.pass_rounds()
    assert game.corp.gained_from("Expo Grid") == credits


def test_la_costa_grid_advances_a_card_in_its_root(game):
    game.corp.sets_up("La Costa Grid")
    game.corp.installs(AGENDA)
    game.corp.installs("Ice Wall")
    game.pass_rounds()
    assert len(game.offers("La Costa Grid")) == 2  # the agenda, or the grid itself
    assert "advancement" in game.corp.unsure
    game.corp.chooses("La Costa Grid", "facedown card")
    assert (game.counters_on(AGENDA), game.corp.unsure) == ({"advancement": 1}, [])


def test_research_station_raises_hand_size(game):
    game.corp.sets_up("Research Station", "hq")
    assert (game.corp.hand_size, game.runner.hand_size, game.corp.unsure) == (7, 5, [])


def test_shell_corporation_is_used_once_a_turn(game):
    game.corp.sets_up("Shell Corporation")
    for _ in range(2):
        game.corp.uses("Shell Corporation", "+3 on the card")
        assert game.offers("Shell Corporation") == []
        game.pass_rounds()
    game.mark()
    game.corp.uses("Shell Corporation", "+6 credits")
    assert game.changes == {"corp clicks": -1, "corp credits": 6}
    assert game.counters_on("Shell Corporation") == {}


@pytest.mark.parametrize(("rounds", "advancements"), [(0, 2), (1, 3)])
def test_the_holo_man_gives_more_in_a_turn_with_no_install(game, rounds, advancements):
    game.corp.sets_up("The Holo Man")
    game.corp.installs(AGENDA)
    game.pass_rounds(rounds)
    game.mark()
    game.corp.uses("The Holo Man")
    game.corp.chooses("The Holo Man", "facedown card")
    assert game.changes == {"corp clicks": -1, "corp credits": -4}
    assert (game.counters_on(AGENDA), game.offers()) == ({"advancement": advancements}, [])


@pytest.mark.parametrize(
    ("words", "changes"), [("+2 credits", {"corp credits": 2}), ("draw", {"corp hand": 1})]
)
def test_tranquility_rewards_the_first_install_in_its_root(game, words, changes):
    game.corp.sets_up("Tranquility Home Grid")
    game.pass_rounds()
    game.corp.installs("Enigma")
    assert game.offers() == []
    game.corp.installs(AGENDA)
    game.mark()
    game.corp.chooses("Tranquility Home Grid", words)
    assert game.changes == changes
    game.corp.installs("Red Herrings")
    assert game.offers() == []


def test_vladisibirsk_passes_on_two_advancements_a_turn(game):
    game.corp.sets_up("Vladisibirsk City Grid")
    game.put_on("Vladisibirsk City Grid", advancement=4)
    assert game.offers() == []
    game.corp.installs(AGENDA)
    game.corp.uses("Vladisibirsk City Grid")
    assert game.counters_on("Vladisibirsk City Grid") == game.counters_on(AGENDA)
    assert (game.counters_on(AGENDA), game.offers()) == ({"advancement": 2}, [])


@pytest.mark.parametrize("turn_is_ended_first", [False, True])
def test_mercia_installs_ice_for_less_after_the_last_action(game, turn_is_ended_first):
    game.corp.sets_up("Mercia B4LL4RD")
    game.corp.installs("Enigma", "hq")
    game.corp.installs("Ice Wall", "hq")
    credits = game.corp.credits
    if turn_is_ended_first:
        game.send("end_turn")
    game.corp.send("install", "Quandary", server="hq")
    game.send("end_turn", side="corp")
    assert (game.corp.credits, game.corp.hand, game.findings) == (credits - 1, 2, [])
    assert game.runner.clicks == 4


def test_yakov_pays_for_each_card_that_the_runner_trashes_there(game):
    game.corp.sets_up("Yakov Erikovich Avdakov")
    game.corp.installs("PAD Campaign")
    game.runner.gets_in("rd")
    game.runner.send("trash", "Adonis Campaign")
    game.runner.gets_in("remote1")
    game.runner.names("PAD Campaign", "trash")
    game.runner.names("Yakov Erikovich Avdakov", "trash")
    assert game.corp.gained_from("Yakov Erikovich Avdakov") == 4


@pytest.mark.parametrize(("words", "changes"), [("No", {"corp credits": 2}), ("Yes", {})])
def test_yakov_asks_why_the_corp_trashed_a_card(game, words, changes):
    game.corp.sets_up("Yakov Erikovich Avdakov")
    game.corp.installs("Enigma")
    game.mark()
    game.corp.send("trash", server="remote1", slot="ice", index=0)
    assert "credits" in game.corp.unsure
    game.corp.chooses("Yakov Erikovich Avdakov", words)
    assert (game.changes, game.corp.unsure) == (changes, [])


def test_yakov_pays_for_a_card_that_trashes_itself(game):
    game.corp.sets_up("Yakov Erikovich Avdakov")
    game.corp.sets_up("Mavirus")
    game.mark()
    game.corp.uses("Mavirus")
    assert (game.changes, game.offers()) == ({"corp credits": 2}, [])


def test_experiential_data_strengthens_its_servers_ice(game):
    game.corp.sets_up("Experiential Data")
    rezzed(game, "Ice Wall")
    rezzed(game, "Enigma", "hq")
    assert (strength(game, "Ice Wall"), strength(game, "Enigma")) == (2, 2)


def test_isaac_advances_and_strengthens_ice_where_he_goes(game):
    rezzed(game, "Enigma", "hq")
    game.corp.sets_up("Isaac Liberdade")
    game.send("relocate", server="remote1", slot="root", index=0, to="hq")
    assert strength(game, "Enigma") == 2
    game.corp.chooses("Isaac Liberdade", "Enigma")
    assert (game.counters_on("Enigma"), strength(game, "Enigma")) == ({"advancement": 1}, 4)


def test_brasilia_strengthens_ice_for_the_run_once_a_turn(game):
    game.corp.sets_up("Brasília Government Grid")
    game.corp.installs("Quandary")
    game.runner.meets("Ice Wall", "remote1")
    assert game.offers("Brasília Government Grid") == []  # there is nothing to derez
    game.corp.installs("Enigma")
    game.runner.runs("remote1")
    game.corp.rezzes("Enigma")
    game.corp.chooses("Brasília Government Grid", "+3")
    assert strength(game, "Enigma") == 5
    game.corp.rezzes("Quandary")
    assert game.offers("Brasília Government Grid") == []
    game.step("end")
    assert strength(game, "Enigma") == 2


def test_corporate_troubleshooter_buys_strength_for_the_turn(game):
    game.corp.sets_up("Corporate Troubleshooter")
    assert game.offers() == []
    game.runner.meets("Ice Wall", "remote1")
    game.mark()
    game.corp.uses("Corporate Troubleshooter")
    game.corp.chooses("Corporate Troubleshooter", "−6 credits")
    game.step("end")
    assert (game.changes, strength(game, "Ice Wall")) == ({"corp credits": -6}, 7)
    assert game.corp.pile == ["Corporate Troubleshooter"]
    game.next_turn()
    assert strength(game, "Ice Wall") == 1


@pytest.mark.parametrize(
    ("server", "breaker", "credits"),
    [("remote1", "Toffee Hammer", 7), ("remote1", "Tunnel Borer", 4), ("hq", "Toffee Hammer", 4)],
)
def test_midway_station_grid_charges_for_each_use_of_a_breaker(game, server, breaker, credits):
    game.corp.sets_up("Midway Station Grid")
    game.runner.installs(breaker)
    game.runner.meets("Spiderweb", server)
    game.mark()
    game.runner.breaks_with(breaker, "break 3")
    assert game.changes == {"runner credits": -credits}


@pytest.mark.parametrize("steps", [0, 2])
def test_marcus_batty_fires_a_subroutine_before_or_after_the_ice(game, steps):
    rezzed(game, "Neural Katana")
    game.corp.sets_up("Marcus Batty")
    game.runner.runs("hq")
    assert game.offers("Marcus Batty") == []
    game.runner.runs("remote1")
    game.step(times=steps)
    game.mark()
    game.corp.uses("Marcus Batty")
    game.corp.chooses("Marcus Batty", "Corp 1, Runner 0")
    game.corp.chooses("Neural Katana", "3 net")
    assert game.changes == {"corp credits": -1, "runner hand": -3}
    assert game.corp.pile == ["Marcus Batty"]


@pytest.mark.parametrize("is_rezzed_in_the_run", [False, True])
def test_mitra_aman_is_trashed_for_credits(game, is_rezzed_in_the_run):
    game.corp.installs("Enigma")
    game.corp.installs("Mitra Aman")
    if not is_rezzed_in_the_run:
        game.corp.rezzes("Mitra Aman")
    game.runner.runs("remote1")
    if is_rezzed_in_the_run:
        game.corp.rezzes("Mitra Aman")
    game.mark()
    game.tap("Mitra Aman", "+3 credits", "corp")
    assert (game.changes, game.corp.pile) == ({"corp credits": 3}, ["Mitra Aman"])


def test_mitra_aman_swaps_the_approached_ice(game):
    rezzed(game, "Enigma")
    game.corp.sets_up("Mitra Aman")
    game.runner.runs("remote1")
    game.mark()
    game.corp.chooses("Mitra Aman", "+3 credits")
    game.corp.chooses("Mitra Aman", "swap")
    game.send("rez", "Neural Katana")
    assert [ice["card"] for ice in game.server("remote1")["ice"]] == ["neural_katana"]
    assert (game.changes, game.findings) == ({"corp credits": 3 - 4}, [])


@pytest.mark.parametrize(("bad_publicity", "is_offered"), [(0, False), (1, True)])
def test_shackleton_grid_punishes_credits_from_outside_the_pool(game, bad_publicity, is_offered):
    game.corp.has(bad_publicity=bad_publicity)
    game.corp.sets_up("Shackleton Grid")
    game.runner.runs("remote1")
    game.runner.send("spend", amount=1)
    assert bool(game.offers("Shackleton Grid")) == is_offered
    if is_offered:
        game.corp.uses("Shackleton Grid")
        assert (game.runner.hand, game.offers()) == (1, [])


def test_zato_city_grid_trashes_ice_for_a_subroutine(game):
    game.corp.sets_up("ZATO City Grid")
    game.runner.meets("Neural Katana", "remote1")
    game.mark()
    game.corp.fires("Neural Katana", 1)
    game.corp.names("Neural Katana", "trash")
    assert (game.changes, game.corp.pile) == ({"runner hand": -3}, ["Neural Katana"])
    assert game.corp.unsure == game.runner.unsure == game.findings == []


@pytest.mark.parametrize(("server", "from_hq"), [("remote1", 0), ("hq", 1)])
def test_ganked_is_trashed_for_an_encounter(game, server, from_hq):
    rezzed(game, "Neural Katana", server)
    game.corp.installs("Ganked!")
    game.runner.gets_in(server)
    hand = game.corp.hand
    game.runner.accesses("Ganked!")
    game.corp.chooses("Ganked!", "trash it")
    game.tap("Neural Katana", "3 net")
    assert (game.runner.hand, game.corp.hand, game.corp.pile) == (2, hand - from_hq, ["Ganked!"])


def test_ganked_needs_rezzed_ice_on_that_server(game):
    rezzed(game, "Neural Katana", "hq")
    game.runner.gets_in("rd")
    game.runner.accesses("Ganked!")
    assert game.offers() == []


def test_nanisivik_grid_is_left_to_the_players(game):
    game.corp.sets_up("Nanisivik Grid")
    assert "Archives" in game.copy_of("Nanisivik Grid")["by_hand"]
    assert "credits" in game.corp.unsure
    assert "clicks" not in game.corp.unsure
