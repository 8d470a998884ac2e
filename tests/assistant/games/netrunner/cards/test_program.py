"""Programs that have nothing to do with ice."""

import pytest

from tests.helpers.rigs import encounter, face, ice, is_sure, protect, rig, trash_accessed

TWO = {"hosted_credits": 2}


def test_sipa_changes_nothing(game):
    face(game, ice(), "Sipa", "Corroder")
    game.runner.breaks_with("Corroder")
    game.step("success")
    assert (game.changes, is_sure(game)) == ({"runner credits": -7}, True)


@pytest.mark.parametrize(
    ("title", "trashed", "price"),
    [
        ("Azimat", "Vending Empire", 1),
        ("Azimat", "Backup Generator Room", 1),
        ("Paricia", "Vending Empire", 1),
        ("Paricia", "Backup Generator Room", 3),
        ("Cezve", "Vending Empire", 1),
        ("Multithreader", "Vending Empire", 3),
        ("Sahasrara", "Vending Empire", 3),
    ],
)
def test_recurring_credits_and_a_trash_cost_of_three(game, title, trashed, price):
    rig(game, title)
    trash_accessed(game, trashed)
    assert game.changes == {"runner credits": -price}
    game.pass_rounds()
    assert game.counters_on(title) == TWO


@pytest.mark.parametrize(
    ("title", "server", "price"),
    [
        ("Cloak", "hq", 6),
        ("Mantle", "hq", 6),
        ("Multithreader", "hq", 5),
        ("Cezve", "hq", 5),
        ("Cezve", "remote1", 7),
        ("Azimat", "hq", 7),
    ],
)
def test_recurring_credits_and_a_break_for_seven(game, title, server, price):
    face(game, ice(), title, "Corroder", server=server)
    game.runner.breaks_with("Corroder")
    assert game.changes == {"runner credits": -price}


@pytest.mark.parametrize(
    ("title", "installed", "price"),
    [
        ("Sahasrara", "Mimic", 1),
        ("Sahasrara", "Desperado", 3),
        ("Cezve", "Mimic", 3),
        ("Mantle", "Mimic", 3),
    ],
)
def test_recurring_credits_and_an_install_for_three(game, title, installed, price):
    rig(game, title)
    game.runner.installs(installed)
    assert game.runner.credits == 50 - price


@pytest.mark.parametrize(("title", "price"), [("Mantle", 0), ("Cloak", 1), ("Multithreader", 1)])
def test_only_mantle_pays_for_using_hardware(game, title, price):
    rig(game, title, "Prognostic Q-Loop")
    game.runner.uses("Prognostic Q-Loop")
    assert game.runner.credits == 50 - price


def test_baker_turns_a_run_on_archives_to_another_server(game):
    rig(game, "Baker", "Mantle", "Medium")
    game.runner.uses("Baker")
    game.runner.gets_in("archives")
    game.runner.chooses("Baker", "R&D")
    assert game.changes == {"runner clicks": -1}
    assert (game.counters_on("Mantle"), game.counters_on("Medium")) == ({}, {"virus": 1})
    assert game.offers("Baker") == []


def test_baker_stays_on_archives_with_no_stealth_card(game):
    rig(game, "Baker")
    game.runner.uses("Baker")
    game.runner.gets_in("archives")
    assert game.offers("Baker") == []


def test_cache_pays_three_times(game):
    rig(game, "Cache")
    for _ in range(3):
        game.runner.uses("Cache")
    assert (game.changes, game.offers("Cache")) == ({"runner credits": 3}, [])


def test_a_purge_trashes_clot(game):
    rig(game, "Clot")
    game.corp.does("purge")
    assert game.runner.heap == ["Clot"]


def test_coalescence_pays_in_the_runners_turn(game):
    rig(game, "Coalescence")
    game.runner.uses("Coalescence")
    assert (game.changes, game.counters_on("Coalescence")) == ({"runner credits": 2}, {"power": 1})
    game.next_turn()
    assert game.offers("Coalescence") == []


def test_conduit_runs_rd_and_grows_afterwards(game):
    rig(game, "Conduit")
    game.runner.uses("Conduit")
    game.runner.makes_a_run("rd")
    game.runner.chooses("Conduit", "virus")
    assert (game.changes, game.counters_on("Conduit")) == ({"runner clicks": -1}, {"virus": 1})
    game.runner.makes_a_run("hq")
    assert not any("virus" in label for label in game.offers("Conduit"))


def test_cordyceps_swaps_once_a_turn(game):
    protect(game, ice())
    rig(game, "Cordyceps")
    game.runner.gets_in()
    game.runner.chooses("Cordyceps", "swap")
    game.runner.gets_in()
    assert (game.counters_on("Cordyceps"), game.offers("Cordyceps")) == ({"virus": 1}, [])


def test_cupellation_takes_a_card_and_gives_it_up_for_more_accesses(game):
    rig(game, "Cupellation")
    assert game.offers("Cupellation") == []
    game.runner.gets_in()
    game.runner.uses("Cupellation")
    assert game.changes == {"runner clicks": -1, "runner credits": -1, "corp hand": -1}
    assert game.offers("Cupellation") == []
    game.runner.gets_in()
    game.runner.chooses("Cupellation", "access 2 more")
    assert (game.runner.credits, game.runner.heap) == (48, ["Cupellation"])


def test_cupellation_takes_an_asset_out_of_play(game):
    game.corp.sets_up("Vending Empire")
    rig(game, "Cupellation")
    game.runner.gets_in("remote1")
    game.runner.uses("Cupellation")
    game.next_turn()
    assert (game.copy_of("Vending Empire"), game.corp.credits) == (None, 48)


def test_davinci_installs_for_nothing(game):
    rig(game, "DaVinci")
    game.runner.makes_a_run()
    game.runner.makes_a_run()
    assert game.counters_on("DaVinci") == {"power": 2}
    game.mark()
    game.runner.uses("DaVinci")
    game.runner.installs("Corroder")
    assert (game.changes, game.runner.heap) == ({"runner hand": -1}, ["DaVinci"])


def test_devadatta_drone_works_on_rd(game):
    rig(game, "Devadatta Drone")
    game.runner.gets_in("hq")
    assert game.offers("Devadatta Drone") == []
    game.runner.gets_in("rd")
    game.runner.chooses("Devadatta Drone", "access 1 more")
    assert game.counters_on("Devadatta Drone") == {"power": 1}


def test_djinn_finds_a_virus_and_hosts_no_icebreaker(game):
    rig(game, "Djinn", "Corroder")
    assert not any("host" in label for label in game.offers("Djinn"))
    game.runner.uses("Djinn")
    assert game.changes == {"runner clicks": -1, "runner credits": -1, "runner hand": 1}


@pytest.mark.parametrize(("title", "memory"), [("Djinn", 1), ("Leprechaun", 1), ("Progenitor", 0)])
def test_a_daemon_saves_memory_and_takes_its_program_with_it(game, title, memory):
    rig(game, title, "Imp")
    game.runner.chooses(title, "host")
    assert game.runner.memory_used == memory
    game.corp.names(title, "trash")
    assert game.runner.heap == [title, "Imp"]


def test_progenitor_saves_one_counter_from_a_purge(game):
    rig(game, "Imp", "Progenitor", "Cache")
    game.runner.chooses("Progenitor", "host")
    game.corp.does("purge")
    assert (game.counters_on("Cache"), game.counters_on("Imp")) == ({"virus": 1}, {})


def test_scheherazade_pays_for_each_program_on_it(game):
    rig(game, "Scheherazade")
    game.runner.installs("Corroder")
    game.runner.chooses("Scheherazade", "host")
    assert (game.runner.credits, game.runner.memory_used) == (49, 1)


def test_fermenter_pays_for_each_counter(game):
    rig(game, "Fermenter")
    game.pass_rounds(2)
    game.mark()
    game.runner.uses("Fermenter")
    assert game.changes == {"runner clicks": -1, "runner credits": 6}
    assert game.runner.heap == ["Fermenter"]


def test_gorman_drip_counts_the_corps_basic_actions(game):
    rig(game, "Gorman Drip v1")
    game.runner.does("credit")
    game.corp.does("credit")
    game.corp.does("draw")
    game.corp.plays("Petty Invoice")
    game.runner.uses("Gorman Drip v1")
    assert (game.runner.credits, game.runner.clicks) == (53, 3)


@pytest.mark.parametrize(
    ("title", "changes"),
    [("Imp", {}), ("Gourmand", {"runner hand": 1})],
)
@pytest.mark.parametrize("taps_first", [True, False])
def test_a_card_is_trashed_for_nothing(game, title, changes, taps_first):
    rig(game, title)
    game.runner.gets_in("rd")
    game.mark()
    if taps_first:
        game.runner.uses(title)
    game.runner.send("trash", "Vending Empire")
    if not taps_first:
        game.runner.chooses(title, "pay 3 less")
    assert game.changes == changes
    assert game.offers(title) == []
    assert game.runner.heap == [title] if changes else game.counters_on(title) == {"virus": 1}


def test_heliamphora_makes_a_purge_cost_two_cards(game):
    rig(game, "Heliamphora")
    game.next_turn()
    game.mark()
    game.corp.does("purge")
    assert (game.changes["corp hand"], game.runner.heap) == (-2, ["Heliamphora"])


def test_hemorrhage_needs_two_runs(game):
    rig(game, "Hemorrhage")
    game.runner.makes_a_run()
    assert game.offers("Hemorrhage") == []
    game.runner.makes_a_run("archives")
    game.runner.uses("Hemorrhage")
    assert game.changes == {"runner clicks": -3, "corp hand": -1}
    assert game.counters_on("Hemorrhage") == {}


@pytest.mark.parametrize(("title", "buttons"), [("Keyhole", 1), ("Stargate", 0)])
def test_a_run_that_trashes_from_rd(game, title, buttons):
    rig(game, title)
    deck = game.corp.deck
    game.runner.uses(title)
    game.runner.makes_a_run("rd")
    assert (game.changes, game.corp.deck) == ({"runner clicks": -1}, deck - 1)
    assert len(game.offers(title)) == buttons


def test_lampades_pays_the_rez_cost_with_stealth_credits(game):
    rig(game, "Lampades")
    trash_accessed(game)
    assert game.offers("Lampades") == []
    rig(game, "Ghost Runner")
    trash_accessed(game)
    game.runner.chooses("Lampades", "power")
    assert (game.changes, game.counters_on("Lampades")) == ({}, {"power": 2})
    assert game.counters_on("Ghost Runner") == {"hosted_credits": 1}


def test_magnum_opus(game):
    rig(game, "Magnum Opus")
    game.runner.uses("Magnum Opus")
    assert game.changes == {"runner clicks": -1, "runner credits": 2}


def test_rezeki(game):
    rig(game, "Rezeki")
    game.pass_rounds(2)
    assert game.runner.credits == 52


@pytest.mark.parametrize(("title", "counters"), [("Medium", 2), ("Nerve Agent", 1)])
def test_a_virus_that_grows_on_one_server(game, title, counters):
    rig(game, title)
    for server in ("rd", "rd", "hq", "archives"):
        game.runner.makes_a_run(server)
    assert game.counters_on(title) == {"virus": counters}


@pytest.mark.parametrize(("zone", "hand"), [("hand", 3), ("deck", 4), ("discard", 4)])
def test_muse_installs_from_anywhere(game, zone, hand):
    game.runner.installs("Muse")
    game.runner.installs("Corroder")
    game.runner.chooses("Muse", zone)
    assert (game.runner.credits, game.runner.clicks, game.runner.hand) == (46, 3, hand)


def test_net_shield_works_once_a_turn(game):
    rig(game, "Net Shield")
    game.send("damage", kind="net", amount=2)
    game.runner.chooses("Net Shield", "prevent")
    game.send("damage", kind="net", amount=1)
    assert game.changes == {"runner credits": -1, "runner hand": -2}
    assert game.offers("Net Shield") == []


def test_nga_sabotages_once_a_turn_until_it_is_empty(game):
    rig(game, "Nga")
    game.runner.gets_in()
    game.runner.chooses("Nga", "power")
    game.corp.chooses("Nga", "in hand")
    game.runner.gets_in()
    assert (game.changes["corp hand"], game.counters_on("Nga")) == (-1, {"power": 2})
    assert game.offers("Nga") == []
    game.put_on("Nga", power=1)
    game.pass_rounds()
    game.runner.gets_in()
    game.runner.chooses("Nga", "power")
    assert game.runner.heap == ["Nga"]


def test_read_write_share_holds_four_cards(game):
    deck = game.runner.deck
    game.runner.installs("Read-Write Share")
    for _ in range(4):
        game.runner.chooses("Read-Write Share", "draw")
        game.pass_rounds()
    assert (game.runner.hand, game.runner.deck) == (4, deck - 4)
    assert len(game.offers("Read-Write Share")) == 1
    game.runner.uses("Read-Write Share")
    assert (game.runner.deck, game.runner.heap) == (deck, ["Read-Write Share"])


def test_savoir_faire_installs_once_a_turn(game):
    rig(game, "Savoir-faire")
    game.runner.uses("Savoir-faire")
    game.runner.installs("Corroder")
    assert game.changes == {"runner credits": -4, "runner hand": -1}
    assert game.offers("Savoir-faire") == []


def test_self_modifying_code_finds_a_breaker_in_the_middle_of_a_run(game):
    protect(game, ice())
    rig(game, "Self-modifying Code")
    encounter(game)
    game.runner.uses("Self-modifying Code")
    game.runner.installs("Corroder")
    game.runner.breaks_with("Corroder")
    assert game.changes == {"runner credits": -2 - 2 - 7}


def test_sneakdoor_beta_succeeds_on_hq(game):
    rig(game, "Sneakdoor Beta", "Nerve Agent")
    game.runner.uses("Sneakdoor Beta")
    game.runner.gets_in("archives")
    game.send("steal", "Pop-Up Embassy")
    assert game.changes == {"runner clicks": -1, "runner points": 1, "corp hand": -1}
    assert game.counters_on("Nerve Agent") == {"virus": 1}


def test_trope_shuffles_in_a_card_for_each_turn(game):
    rig(game, "Trope")
    game.send("damage", kind="net", amount=3)
    game.pass_rounds(2)
    deck = game.runner.deck
    game.runner.uses("Trope")
    assert (game.runner.deck, game.runner.clicks, game.runner.rig) == (deck + 2, 3, [])


def test_world_tree_trades_a_card_once_a_turn(game):
    rig(game, "World Tree", "Inti")
    game.runner.gets_in()
    game.mark()
    game.runner.chooses("World Tree", "install")
    game.runner.names("Inti", "trash")
    game.runner.installs("Gordian Blade")
    assert game.changes == {"runner credits": -1}
    game.runner.gets_in()
    assert game.offers("World Tree") == []


@pytest.mark.parametrize("trashed", ["Vending Empire", "Decoy Boardroom"])
def test_the_card_that_stargate_trashes_is_neither_paid_for_nor_accessed(game, trashed):
    rig(game, "Stargate")
    deck, unseen = game.corp.deck, game.corp.unseen_discards
    game.runner.uses("Stargate")
    game.runner.gets_in("rd")
    game.runner.send("trash", trashed)
    assert (game.changes, game.corp.deck) == ({"runner clicks": -1}, deck - 1)
    assert (game.corp.pile, game.corp.unseen_discards) == ([trashed], unseen)
