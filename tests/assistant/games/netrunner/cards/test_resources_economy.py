"""Resources that give credits, cards or clicks, or that pay for things."""

import pytest

COMPANIONS = ["Fencer Fueno", "Mystic Maemi", "Paladin Poemu", "Trickster Taka"]


def install(game, *titles):
    """Changes count from here, with a full turn's clicks and a grip of five."""
    for title in titles:
        game.runner.installs(title)
    game.runner.has(clicks=4, hand=5)
    game.mark()


def next_turn_begins(game):
    """Changes count from the end of the Corp's turn."""
    game.turn_of("corp")
    game.corp.has(hand=5, clicks=0)
    game.runner.has(clicks=0)
    game.mark()
    game.send("end_turn")


def credits_on(game, title):
    return game.counters_on(title).get("hosted_credits", 0)


@pytest.mark.parametrize(
    ("title", "words", "changes", "stays"),
    [
        ("Professional Contacts", "", {"clicks": -1, "credits": 1, "hand": 1}, True),
        ("Mr. Li", "", {"clicks": -1, "hand": 1}, True),
        ("Rent Rioters", "", {"clicks": -3, "credits": 9}, False),
        ("No Free Lunch", "+3", {"credits": 3}, False),
        ("Friend of a Friend", "+5", {"clicks": -1, "credits": 5}, False),
        ("Friend of a Friend", "+9", {"clicks": -1, "credits": 9, "tags": 1}, False),
        ("Stoneship Chart Room", "draw", {"hand": 2}, False),
        ("Muertos Gang Member", "", {"hand": 1}, False),
        ("hannah_wheels_pilintra", "+2", {"clicks": 1}, False),
        ("DDoS", "", {}, False),
        ("Sacrificial Construct", "", {}, False),
    ],
)
def test_a_resource_is_used(game, title, words, changes, stays):
    install(game, title)
    game.runner.uses(title, words)
    assert game.changes == {f"runner {total}": by for total, by in changes.items()}
    assert (game.copy_of(title) is not None) == stays


@pytest.mark.parametrize(
    ("title", "changes"),
    [
        ("No Free Lunch", {}),
        ("Friend of a Friend", {"runner clicks": -1, "runner credits": 5}),
        ("hannah_wheels_pilintra", {"runner clicks": 1}),
    ],
)
def test_a_resource_is_trashed_to_remove_a_tag(game, title, changes):
    install(game, title)
    game.runner.has(tags=2)
    game.mark()
    assert not any("+9" in label for label in game.offers(title))
    game.runner.uses(title, "−1 tag")
    assert game.changes == changes | {"runner tags": -1}
    assert game.copy_of(title) is None


@pytest.mark.parametrize(
    ("title", "uses", "total", "each"),
    [
        ("Armitage Codebusting", 6, "credits", 2),
        ("Liberated Account", 4, "credits", 4),
        ("Telework Contract", 3, "credits", 3),
        ("Dr. Nuka Vrolyck", 2, "hand", 3),
    ],
)
def test_a_loaded_resource_is_used_up(game, title, uses, total, each):
    install(game, title)
    for _ in range(uses):
        game.pass_rounds()
        game.mark()
        game.runner.uses(title)
        assert game.changes == {"runner clicks": -1, f"runner {total}": each}
    assert game.runner.heap == [title]


@pytest.mark.parametrize(
    ("title", "credits"), [("Telework Contract", 3), ("Tri-maf Contact", 2), ("The Artist", 2)]
)
def test_a_resource_pays_once_a_turn(game, title, credits):
    install(game, title)
    game.runner.uses(title, f"+{credits}")
    assert game.changes == {"runner clicks": -1, "runner credits": credits}
    assert not any(f"+{credits}" in label for label in game.offers(title))
    game.pass_rounds()
    game.runner.uses(title, f"+{credits}")
    assert game.runner.gained_from(title) == 2 * credits


@pytest.mark.parametrize(("title", "turns", "each"), [("Daily Casts", 4, 2), ("Open Market", 6, 1)])
def test_a_resource_pays_each_turn_until_it_is_empty(game, title, turns, each):
    install(game, title)
    game.pass_rounds(turns - 1)
    assert credits_on(game, title) == each
    game.pass_rounds(2)
    assert game.runner.gained_from(title) == turns * each
    assert game.runner.heap == [title]


def test_earthrise_hotel_draws_two_for_three_turns(game):
    install(game, "Earthrise Hotel")
    for _ in range(3):
        next_turn_begins(game)
        assert game.changes == {"runner clicks": 4, "runner hand": 2}
    assert game.runner.heap == ["Earthrise Hotel"]


def test_wyldside_trades_a_click_for_two_cards(game):
    install(game, "Wyldside")
    next_turn_begins(game)
    assert game.changes == {"runner clicks": 3, "runner hand": 2}


def test_smartware_distributor_pays_only_what_was_put_on_it(game):
    install(game, "Smartware Distributor")
    game.runner.uses("Smartware Distributor")
    assert game.changes == {"runner clicks": -1}
    game.pass_rounds(4)
    assert game.runner.gained_from("Smartware Distributor") == 3
    assert game.runner.heap == []


def test_kati_jones_is_loaded_or_emptied_once_a_turn(game):
    install(game, "Kati Jones")
    assert len(game.offers("Kati Jones")) == 1  # there is nothing to take yet
    for _ in range(2):
        game.runner.uses("Kati Jones", "+3 on the card")
        assert game.offers("Kati Jones") == []
        game.pass_rounds()
    game.mark()
    game.runner.uses("Kati Jones", "+6 credits")
    assert game.changes == {"runner clicks": -1, "runner credits": 6}
    assert game.offers("Kati Jones") == []


def test_zona_sul_shipping_saves_up_until_a_tag_comes(game):
    install(game, "Zona Sul Shipping")
    assert game.offers("Zona Sul Shipping") == []
    game.pass_rounds(3)
    game.mark()
    game.runner.uses("Zona Sul Shipping")
    assert game.changes == {"runner clicks": -1, "runner credits": 3}
    game.runner.adjusts(tags=1)
    game.runner.installs("Zona Sul Shipping")
    assert game.runner.heap == ["Zona Sul Shipping"] * 2


def test_technical_writer_counts_programs_and_hardware(game):
    install(game, "Technical Writer", "Toffee Hammer", "Salvaged RAM", "Allotment Shed")
    game.runner.uses("Technical Writer")
    assert game.changes == {"runner clicks": -1, "runner credits": 2}
    assert game.runner.heap == ["Technical Writer"]


def test_environmental_testing_pays_at_the_fourth_program_or_hardware(game):
    install(game, "Environmental Testing", "Allotment Shed", "Toffee Hammer", "Salvaged RAM")
    install(game, "Salvaged RAM")
    assert game.counters_on("Environmental Testing") == {"power": 3}
    game.runner.installs("Salvaged RAM")
    assert game.changes["runner credits"] == 9 - 1
    assert game.runner.heap == ["Environmental Testing"]


def test_side_hustle_pays_as_the_fifth_run_begins(game):
    install(game, "Side Hustle")
    for _ in range(4):
        game.runner.makes_a_run(successful=False)
    assert credits_on(game, "Side Hustle") == 5
    game.pass_rounds()
    game.mark()
    game.runner.runs()
    assert game.changes == {"runner clicks": -1, "runner credits": 6, "runner hand": 1}
    assert game.runner.heap == ["Side Hustle"]


def test_aesops_pawnshop_buys_another_card(game):
    install(game, "aesops_pawnshop")
    next_turn_begins(game)
    assert game.offers("aesops_pawnshop") == []
    install(game, "Allotment Shed")
    next_turn_begins(game)
    game.runner.names("Allotment Shed", "trash")
    assert game.changes == {"runner clicks": 4, "runner credits": 3}
    assert game.runner.heap == ["Allotment Shed"]


def test_knickknack_sells_a_card_as_the_first_run_begins(game):
    install(game, "knickknack_obrian", "Dog Whistle", "Allotment Shed")
    game.runner.runs()
    assert game.offers("knickknack_obrian") == ["Dog Whistle", "Allotment Shed", "No"]
    game.runner.chooses("knickknack_obrian", "Dog Whistle")
    game.runner.names("Dog Whistle", "trash")
    assert game.changes == {"runner clicks": -1, "runner credits": 4, "runner hand": 1}
    assert game.runner.heap == ["Dog Whistle"]
    game.step("end")
    game.runner.runs()
    assert game.offers("knickknack_obrian") == []


@pytest.mark.parametrize("forfeit", ["entered before", "entered after", "not entered"])
def test_data_dealer_buys_each_agenda_once(game, forfeit):
    install(game, "Data Dealer")
    assert game.offers("Data Dealer") == []
    game.runner.steals("Tidal Data Farm")
    game.step("end")
    game.mark()
    if forfeit == "entered before":
        game.runner.names("Tidal Data Farm", "forfeit")
    game.runner.uses("Data Dealer")
    if forfeit == "entered after":
        game.runner.names("Tidal Data Farm", "forfeit")
    assert game.changes == {"runner clicks": -1, "runner credits": 9, "runner points": -2}
    assert game.offers("Data Dealer") == []
    game.runner.steals("Pop-Up Embassy")
    game.runner.uses("Data Dealer")
    assert (game.runner.points, game.findings) == (0, [])


def test_human_first_pays_an_agendas_points(game):
    install(game, "Human First")
    game.runner.steals("Second Moon Survey")
    assert game.runner.gained_from("Human First") == 3
    game.corp.scores("Tidal Data Farm")
    assert game.changes == {"corp points": 2, "runner credits": 2}


@pytest.mark.parametrize(
    ("title", "more"), [("Symmetrical Visage", "credits"), ("Verbal Plasticity", "hand")]
)
def test_the_first_basic_draw_of_a_turn_gives_more(game, title, more):
    install(game, title, "Pirate Radio Slot")
    game.runner.uses("Pirate Radio Slot")
    assert game.changes == {"runner clicks": -1, "runner hand": 2}
    game.mark()
    game.runner.does("draw", times=2)
    expected = {"runner clicks": -2, "runner hand": 2}
    expected[f"runner {more}"] = expected.get(f"runner {more}", 0) + 1
    assert game.changes == expected
    game.turn_of("corp")
    game.mark()
    game.corp.does("draw")
    assert game.changes == {"corp clicks": -1, "corp hand": 1}


def test_the_class_act_draws_four_after_the_discard_of_its_first_turn(game):
    install(game, "The Class Act")
    game.next_turn()
    assert game.runner.hand == 9
    game.pass_rounds()
    assert game.runner.hand == 5


@pytest.mark.parametrize(("grip", "after"), [(5, 3), (3, 3), (2, 3), (0, 1)])
def test_safety_first_refills_a_smaller_hand(game, grip, after):
    install(game, "Safety First")
    game.runner.has(hand=grip)
    game.next_turn()
    assert (game.runner.hand_size, game.runner.hand) == (3, after)


def test_juli_refunds_the_first_action_on_a_resource_four_times(game):
    install(game, "Juli Moreira Lee", "Pirate Radio Slot", "Rounding Error Farm")
    for _ in range(4):
        game.runner.uses("Rounding Error Farm")
        assert game.runner.clicks == 3
        game.runner.uses("Pirate Radio Slot")
        assert game.runner.clicks == 3
        game.runner.uses("Pirate Radio Slot")
        assert game.runner.clicks == 2
        game.pass_rounds()
    assert game.runner.heap == ["Juli Moreira Lee"]


def test_same_old_thing_plays_an_event_from_the_heap(game):
    game.runner.plays("Lucky Scratchcard")
    install(game, "Same Old Thing")
    game.runner.uses("Same Old Thing")
    game.runner.plays("Lucky Scratchcard")
    assert game.changes == {"runner clicks": -2, "runner credits": 4}
    assert game.runner.heap == ["Same Old Thing", "Lucky Scratchcard"]


def test_the_artist_installs_for_one_less_and_still_pays(game):
    install(game, "The Artist")
    game.runner.uses("The Artist", "install")
    game.runner.installs("Dog Whistle")
    assert game.changes == {"runner clicks": -1, "runner credits": -3, "runner hand": -1}
    assert game.offers("The Artist") == ["−1 click, +2 credits"]


def test_open_market_pays_for_connections_and_jobs(game):
    install(game, "Open Market")
    for title in ("Auntie Solveig", "Paper Round", "24-Hour Launderette"):
        game.runner.installs(title)
    assert (game.changes["runner credits"], credits_on(game, "Open Market")) == (-2, 3)


def test_ice_analyzer_earns_from_ice_and_pays_for_programs(game):
    install(game, "Ice Analyzer")
    game.corp.sets_up("Vending Empire")
    game.runner.meets("Velvet Rope")
    game.step("end")
    game.runner.installs("Salvaged RAM")
    assert credits_on(game, "Ice Analyzer") == 1
    game.mark()
    game.runner.installs("Toffee Hammer")
    assert (game.changes["runner credits"], credits_on(game, "Ice Analyzer")) == (-1, 0)


def test_scrubber_pays_two_of_each_turns_trash_costs(game):
    install(game, "Scrubber")
    game.runner.installs("Salvaged RAM")
    for _ in range(2):
        game.runner.gets_in("rd")
        game.mark()
        game.runner.send("trash", "Vending Empire")
        assert game.changes == {"runner credits": -1}
        game.pass_rounds()


def test_crash_space_pays_for_one_tag_a_turn(game):
    install(game, "Crash Space")
    game.runner.adjusts(tags=2)
    game.runner.does("remove_tag", times=2)
    assert game.changes == {"runner clicks": -2, "runner credits": -2}
    game.pass_rounds()
    assert credits_on(game, "Crash Space") == 2


@pytest.mark.parametrize(("title", "credits"), [("Ghost Runner", 3), ("Penumbral Toolkit", 4)])
def test_stealth_credits_are_spent_only_in_runs(game, title, credits):
    install(game, title, "Salvaged RAM")
    assert credits_on(game, title) == credits
    game.runner.runs()
    game.runner.send("spend", amount=5)
    assert game.changes["runner credits"] == credits - 5
    assert game.runner.heap == [title]


@pytest.mark.parametrize(("server", "price"), [("hq", 0), ("rd", 2)])
def test_penumbral_toolkit_is_free_after_getting_into_hq(game, server, price):
    game.runner.makes_a_run(server)
    game.runner.installs("Penumbral Toolkit")
    assert game.runner.credits == 50 - price


@pytest.mark.parametrize(("points", "credits"), [(3, 0), (4, 2)])
def test_debbie_saves_up_from_run_events_for_her_own_runs(game, points, credits):
    debbie = "debbie_downtown_moreira"
    game.corp.has(points=points)
    install(game, debbie)
    game.runner.plays("Found Wallet")
    game.runner.plays("Bin Day")
    game.runner.runs("archives")
    game.runner.send("spend", amount=1)
    game.step("end")
    assert credits_on(game, debbie) == credits + 1
    game.mark()
    game.runner.uses(debbie)
    game.runner.runs("rd")
    game.runner.send("spend", amount=4)
    assert game.changes == {"runner clicks": -1, "runner credits": credits + 1 - 4}


@pytest.mark.parametrize("title", COMPANIONS)
def test_a_companion_is_fed_by_turns_and_steals(game, title):
    install(game, title)
    game.corp.scores("Pop-Up Embassy")
    game.runner.steals("Pop-Up Embassy")
    assert credits_on(game, title) == 2
    game.next_turn()
    assert game.offers(title) == []


@pytest.mark.parametrize(
    ("title", "words", "changes"),
    [
        ("Fencer Fueno", "−1 credit", {"runner credits": -1}),
        ("Mystic Maemi", "−1 card", {"runner hand": -1}),
        ("Trickster Taka", "+1 tag", {"runner tags": 1}),
        *((title, "trash it", {}) for title in ("Fencer Fueno", "Mystic Maemi", "Trickster Taka")),
    ],
)
def test_a_companion_with_three_credits_has_its_price(game, title, words, changes):
    install(game, title)
    game.put_on(title, hosted_credits=3)
    game.next_turn()
    game.mark()
    game.runner.chooses(title, words)
    assert game.changes == changes
    assert game.runner.heap == ([] if changes else [title])


def test_paladin_poemu_pays_for_all_but_connections_and_asks_for_a_card(game):
    install(game, "Paladin Poemu")
    game.put_on("Paladin Poemu", hosted_credits=5)
    game.runner.installs("Auntie Solveig")
    game.runner.installs("Toffee Hammer")
    assert (game.changes["runner credits"], credits_on(game, "Paladin Poemu")) == (-2, 3)
    game.next_turn()
    assert "trash an installed card" in game.card_lines[-1]


def test_mystic_maemi_pays_for_events(game):
    install(game, "Mystic Maemi")
    game.put_on("Mystic Maemi", hosted_credits=2)
    game.runner.installs("Salvaged RAM")
    game.runner.plays("Lucky Scratchcard")
    assert (game.changes["runner credits"], credits_on(game, "Mystic Maemi")) == (-1 - 2 + 8, 0)


def test_fencer_fueno_pays_once_the_run_is_successful(game):
    install(game, "Fencer Fueno")
    game.put_on("Fencer Fueno", hosted_credits=2)
    game.runner.runs("rd")
    game.runner.send("spend", amount=1)
    assert credits_on(game, "Fencer Fueno") == 2
    game.runner.send("trash", "Vending Empire")
    assert (game.changes["runner credits"], credits_on(game, "Fencer Fueno")) == (-2, 0)


def test_trickster_taka_pays_for_programs_in_runs(game):
    install(game, "Trickster Taka", "Toffee Hammer")
    game.runner.meets("Velvet Rope")
    game.put_on("Trickster Taka", hosted_credits=2)
    game.runner.breaks_with("Toffee Hammer")
    game.runner.send("trash", "Vending Empire")
    assert (game.changes["runner credits"], credits_on(game, "Trickster Taka")) == (-3, 1)


def test_urban_art_vernissage_takes_back_a_trojan_for_install_credits(game):
    game.corp.installs("Velvet Rope", "hq")
    install(game, "Urban Art Vernissage", "Botulus", "Kyuban")
    next_turn_begins(game)
    assert game.offers("Urban Art Vernissage") == ["Kyuban", "No"]
    game.runner.chooses("Urban Art Vernissage", "Kyuban")
    assert game.changes == {"runner clicks": 4, "runner hand": 1}
    game.runner.installs("Dog Whistle")
    assert game.changes["runner credits"] == -2


@pytest.mark.parametrize(
    ("words", "changes"),
    [("+2", {"runner credits": 2}), ("tag", {"runner credits": 1, "runner tags": -1})],
)
def test_valentina_comes_with_a_gift_at_threat_three(game, words, changes):
    game.corp.has(points=3)
    game.runner.has(tags=1)
    game.runner.installs("Valentina Ferreira Carvalho")
    game.mark()
    game.runner.chooses("Valentina Ferreira Carvalho", words)
    assert game.changes == changes


def test_valentina_pays_for_tags_that_the_runner_removes(new_game):
    game = new_game("synapse_global_faster_than_thought")
    game.runner.has(tags=2)
    game.runner.installs("Valentina Ferreira Carvalho")
    assert game.offers("Valentina Ferreira Carvalho") == []
    game.runner.does("remove_tag")
    game.turn_of("corp")
    game.corp.uses("synapse_global_faster_than_thought")
    assert (game.runner.tags, game.runner.gained_from("Valentina Ferreira Carvalho")) == (0, 1)


@pytest.mark.parametrize(("agenda", "credits"), [("Global Food Initiative", 2), ("Merger", 3)])
def test_human_first_pays_what_a_stolen_agenda_is_worth(game, agenda, credits):
    install(game, "Human First")
    game.runner.steals(agenda)
    assert game.runner.gained_from("Human First") == credits


def test_rachel_beckman_gives_a_fifth_click_until_a_tag_comes(game):
    install(game, "Rachel Beckman")
    game.pass_rounds()
    assert game.runner.clicks == 5
    game.runner.adjusts(tags=1)
    game.pass_rounds()
    assert (game.runner.clicks, game.runner.heap) == (4, ["Rachel Beckman"])
