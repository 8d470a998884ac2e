"""Events that make no run."""

import pytest


@pytest.fixture
def game(game):
    """In the Runner's turn. Each test ends with nothing in doubt."""
    game.turn_of("runner")
    game.mark()
    yield game
    assert (game.corp.unsure, game.runner.unsure, game.findings) == ([], [], [])


def changed(game):
    """The Runner's clicks, credits and cards in hand."""
    return tuple(game.changes.get(f"runner {total}", 0) for total in ("clicks", "credits", "hand"))


def with_rig(game, *titles):
    for title in titles:
        game.runner.installs(title)
    game.runner.has(clicks=4, hand=5, credits=50)
    game.mark()


def with_corp_card(game, title, server):
    game.corp.installs(title, server)
    game.turn_of("runner")
    game.mark()


@pytest.mark.parametrize(
    ("title", "clicks", "credits", "hand", "deck"),
    [
        ("Blueberry!™ Diesel", -1, 0, 1, -2),
        ("Chain Reaction", -1, -1, -1, 0),
        ("Creative Commission", -2, 4, -1, 0),
        ("Day Job", -4, 8, -1, 0),
        ("Diesel", -1, 0, 2, -3),
        ("Drive By", -2, 0, -1, 0),
        ("Easy Mark", -1, 3, -1, 0),
        ("Emergency Shutdown", -1, 0, -1, 0),
        ("En Passant", -1, 0, -1, 0),
        ("Express Delivery", -1, -1, 0, -1),
        ("Game Day", -2, -1, 0, -1),
        ("Isolation", -1, 5, -1, 0),
        ("I've Had Worse", -1, -1, 2, -3),
        ("Lucky Find", -2, 6, -1, 0),
        ("Moshing", -1, 3, -1, -3),
        ("Mutual Favor", -1, 0, 0, -1),
        ("Quality Time", -1, -3, 4, -5),
        ("Ritual", -1, 0, 2, -3),
        ("Sell Out", -1, 3, 1, -2),
        ("Spec Work", -1, 3, 1, -2),
        ("Special Order", -1, -1, 0, -1),
        ("Steelskin Scarring", -1, -1, 2, -3),
        ("Strike Fund", -1, 3, -1, 0),
        ("Sure Gamble", -1, 4, -1, 0),
        ("VRcation", -2, -1, 3, -4),
    ],
)
def test_a_plain_event_needs_no_tap(game, title, clicks, credits, hand, deck):
    game.runner.plays(title)
    assert (changed(game), game.runner.deck) == ((clicks, credits, hand), 55 + deck)
    assert game.changes.keys() <= {"runner clicks", "runner credits", "runner hand"}
    assert game.offers() == []


@pytest.mark.parametrize(
    ("title", "credits", "hand"),
    [("Creative Commission", 4, -1), ("VRcation", -1, 3), ("Ritual", 0, -1)],
)
def test_as_the_last_click(game, title, credits, hand):
    game.runner.has(clicks=1)
    game.mark()
    game.runner.plays(title)
    assert changed(game) == (-1, credits, hand)


@pytest.mark.parametrize(
    ("title", "side", "words", "expected"),
    [
        ("Chrysopoeian Skimming", "corp", "agenda", (0, -1, 0)),
        ("Chrysopoeian Skimming", "corp", "nothing", (-1, -1, -1)),
        ("Déjà Vu", "runner", "+1", (-1, -2, 0)),
        ("Déjà Vu", "runner", "+2", (-1, -2, 1)),
        ("Infiltration", "runner", "+2", (-1, 2, -1)),
        ("Infiltration", "runner", "expose", (-1, 0, -1)),
        ("Inject", "runner", "+4 cards", (-1, -1, 3)),
        ("Inject", "runner", "+3 credits", (-1, 2, 0)),
        ("Networking", "runner", "−1", (-1, -1, 0)),
        ("Networking", "runner", "No", (-1, 0, -1)),
        ("Wildcat Strike", "corp", "+6", (-1, 4, -1)),
        ("Wildcat Strike", "corp", "draws 4", (-1, -2, 3)),
        ("Windfall", "runner", "+9", (-1, 9, -1)),
        ("Windfall", "runner", "nothing", (-1, 0, -1)),
    ],
)
def test_a_choice_is_one_tap_for_its_player(game, title, side, words, expected):
    game.runner.plays(title)
    getattr(game, side).chooses(title, words)
    assert (changed(game), game.offers()) == (expected, [])


def test_networking_removes_a_tag(game):
    game.runner.has(tags=2)
    game.runner.plays("Networking")
    assert game.runner.tags == 1


def test_lie_low_offers_a_choice_only_to_a_tagged_runner(game):
    game.runner.plays("Lie Low")
    assert (changed(game), game.offers()) == ((-2, -1, 3), [])
    game.runner.has(tags=3)
    game.runner.plays("Lie Low")
    game.runner.chooses("Lie Low", "tags")
    assert (game.runner.tags, game.runner.hand) == (1, 7)


def test_running_hot(game):
    game.runner.plays("Running Hot")
    assert (changed(game), game.runner.hand_size) == ((2, -1, -2), 4)


@pytest.mark.parametrize(("held", "then"), [(1, 6), (9, 8)])
def test_game_day_draws_up_to_the_hand_size(game, held, then):
    with_rig(game, "Cargo Trousers")
    game.runner.has(hand=held)
    game.runner.plays("Game Day")
    assert game.runner.hand == then


def test_meeting_of_minds_counts_the_card_that_it_found(game):
    game.runner.plays("Meeting of Minds")
    game.runner.chooses("Meeting of Minds", "Search")
    game.runner.chooses("Meeting of Minds", "+5")
    assert changed(game) == (-1, 1, 0)


@pytest.mark.parametrize(("title", "deck"), [("Levy AR Lab Access", 54), ("Ashen Epilogue", 49)])
def test_the_grip_and_heap_are_shuffled_in(game, title, deck):
    game.runner.plays("Sure Gamble")
    game.send("damage", kind="net", amount=2)
    game.runner.plays(title)
    assert (game.runner.hand, game.runner.deck) == (5, deck)
    assert (game.runner.heap, game.runner.unseen_discards) == ([], 0)


def test_harmony_ar_therapy_fills_the_stack(game):
    game.send("damage", kind="net", amount=4)
    game.runner.plays("Harmony AR Therapy")
    game.runner.chooses("Harmony AR Therapy", "+3")
    assert (game.runner.deck, game.runner.heap) == (58, [])


@pytest.mark.parametrize(
    ("title", "gained", "drawn"), [("Strike Fund", 2, 0), ("Steelskin Scarring", 0, 2)]
)
def test_an_event_pays_when_damage_trashes_it(game, title, gained, drawn):
    game.send("damage", kind="meat", amount=1)
    game.runner.send("discard", title)
    game.runner.chooses(title, "2")
    assert changed(game) == (0, gained, drawn - 1)


def test_moshing_sets_off_the_cards_that_it_trashes(game):
    game.runner.plays("Moshing")
    game.runner.send("discard", "Strike Fund")
    game.runner.send("discard", "I've Had Worse")
    game.runner.chooses("Strike Fund", "+2")
    assert changed(game) == (-1, 5, -1)


@pytest.mark.parametrize("title", ["Strike Fund", "Steelskin Scarring", "I've Had Worse"])
def test_discarding_down_is_not_trashing(game, title):
    game.runner.does("draw", 4)
    game.runner.send("discard", title)
    assert (game.runner.hand, game.offers()) == (8, [])


@pytest.mark.parametrize(("kind", "hand"), [("net", 7), ("meat", 7), ("core", 4)])
def test_ive_had_worse_draws_for_net_and_meat_damage(game, kind, hand):
    game.send("damage", kind=kind, amount=1)
    game.runner.send("discard", "I've Had Worse")
    assert game.runner.hand == hand


@pytest.mark.parametrize(
    ("title", "installed", "expected", "deck"),
    [
        ("Career Fair", "Auntie Solveig", (-1, 0, -2), 55),
        ("Modded", "Tunnel Borer", (-1, -2, -2), 55),
        ("Modded", "Attic Mainframe", (-1, -3, -2), 55),
        ("Rigging Up", "Tunnel Borer", (-1, -2, -2), 55),
        ("Scrounge", "Tunnel Borer", (-2, -6, -1), 55),
        ("Career Fair", "Tunnel Borer", (-2, -5, -2), 55),
        ("Modded", "Auntie Solveig", (-2, -2, -2), 55),
    ],
)
def test_it_installs_a_card_of_the_right_type(game, title, installed, expected, deck):
    game.runner.plays(title)
    game.runner.installs(installed)
    assert (changed(game), game.runner.deck) == (expected, deck)


@pytest.mark.parametrize(
    ("title", "installed", "expected", "deck"),
    [
        ("Hostage", "Auntie Solveig", (-2, -3, -1), 54),
        ("Spark of Inspiration", "Tunnel Borer", (-1, -3, -1), 54),
        ("The Price", "Tunnel Borer", (-1, -3, -1), 51),
    ],
)
@pytest.mark.parametrize("is_tapped_first", [True, False])
def test_an_optional_install(game, title, installed, expected, deck, is_tapped_first):
    game.runner.plays(title)
    if is_tapped_first:
        game.runner.chooses(title, "install")
    game.runner.installs(installed)
    if not is_tapped_first:
        game.runner.chooses(title, "install")
    assert (changed(game), game.runner.deck) == (expected, deck)


def test_mutual_favor_installs_after_a_successful_run(game):
    game.runner.makes_a_run()
    game.runner.plays("Mutual Favor")
    game.runner.chooses("Mutual Favor", "install")
    game.runner.installs("Toffee Hammer")
    assert changed(game) == (-2, -2, -1)


def test_scrounge_may_put_another_program_back(game):
    game.runner.plays("Scrounge")
    game.runner.installs("Toffee Hammer")
    game.runner.chooses("Scrounge", "stack")
    assert game.runner.deck == 56


def test_rigging_up_charges_what_it_installed(game):
    game.runner.plays("Rigging Up")
    game.runner.installs("Propeller")
    game.runner.chooses("Rigging Up", "power")
    assert game.counters_on("Propeller") == {"power": 5}


@pytest.mark.parametrize(("words", "deck"), [("deck", 54), ("discard", 55)])
def test_test_run_lends_a_program_for_the_turn(game, words, deck):
    game.runner.plays("Test Run")
    game.runner.installs("Tunnel Borer")
    game.runner.chooses("Test Run", words)
    assert (changed(game), game.runner.deck) == ((-1, -3, -1), deck)
    game.next_turn()
    assert (game.runner.rig, game.runner.deck) == ([], deck + 1)


def test_scavenge_keeps_the_program_that_test_run_lent(game):
    game.runner.plays("Test Run")
    label = game.runner.installs("Tunnel Borer", source="deck")
    game.runner.plays("Scavenge")
    game.runner.send("install", label=label, source="discard")
    game.next_turn()
    assert (game.runner.credits, len(game.runner.rig), game.runner.deck) == (47, 1, 54)


SWAPS = pytest.mark.parametrize(
    ("title", "leaving", "hand"), [("Scavenge", "trash", -2), ("Rejig", "return", -1)]
)


@SWAPS
@pytest.mark.parametrize("entered", ["never", "before", "after"])
def test_the_only_program_pays_for_the_next(game, title, leaving, hand, entered):
    with_rig(game, "Dog Whistle")
    if entered == "before":
        game.runner.names("Dog Whistle", leaving)
    game.runner.plays(title)
    if entered == "after":
        game.runner.names("Dog Whistle", leaving)
    game.runner.installs("Tunnel Borer", source="hand")
    assert (changed(game), len(game.runner.rig)) == ((-1, -1, hand), 1)


@SWAPS
@pytest.mark.parametrize("is_entered_first", [True, False])
def test_with_two_programs_it_asks_which(game, title, leaving, hand, is_entered_first):
    with_rig(game, "Toffee Hammer", "Dog Whistle")
    if is_entered_first:
        game.runner.names("Dog Whistle", leaving)
    game.runner.plays(title)
    game.runner.chooses(title, "just left" if is_entered_first else "Dog Whistle")
    game.runner.installs("Tunnel Borer", source="hand")
    assert changed(game) == (-1, -1, hand)
    assert game.copy_of("Toffee Hammer")


@SWAPS
def test_moving_the_program_says_which(game, title, leaving, hand):
    with_rig(game, "Toffee Hammer", "Dog Whistle")
    game.runner.plays(title)
    game.runner.names("Dog Whistle", leaving)
    game.runner.installs("Tunnel Borer", source="hand")
    assert (changed(game), len(game.runner.rig)) == ((-1, -1, hand), 2)


def test_in_the_groove_pays_for_this_turns_installs_that_cost_something(game):
    game.runner.plays("In the Groove")
    game.runner.installs("Head Cold")
    assert game.offers("In the Groove") == []
    game.runner.installs("Salvaged RAM")
    game.runner.chooses("In the Groove", "+1")
    game.runner.installs("Toffee Hammer")
    game.runner.chooses("In the Groove", "draw")
    assert changed(game) == (-4, -2, -3)
    game.runner.installs("Salvaged RAM")
    assert game.offers("In the Groove") == []


def test_power_to_the_people_pays_for_the_first_agenda(game):
    game.runner.plays("Power to the People")
    game.runner.gets_in("rd")
    game.runner.accesses("Hedge Fund")
    assert game.runner.credits == 50
    game.runner.steals("Pop-Up Embassy")
    game.runner.steals("Tidal Data Farm")
    assert game.runner.credits == 57


def test_three_steps_ahead_pays_as_the_turn_ends(game):
    game.runner.plays("Three Steps Ahead")
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("hq", successful=False)
    game.runner.runs("rd")
    game.next_turn()
    assert game.runner.unsure == ["credits"]
    game.tap(None, "Successful")
    assert game.runner.credits == 53


@pytest.mark.parametrize("words", ["+2 credits", "+6 credits"])
def test_queens_gambit_trades_advancements_for_credits(game, words):
    with_corp_card(game, "Second Moon Survey", "remote1")
    game.runner.plays("Queen's Gambit")
    game.runner.chooses("Queen's Gambit", words)
    assert changed(game) == (-2, int(words[1]), -1)
    assert game.counters_on("Second Moon Survey") == {"advancement": int(words[1]) // 2}


def test_social_engineering_pays_when_that_ice_is_rezzed(game):
    game.corp.installs("Velvet Rope", "rd")
    with_corp_card(game, "Basalt Curtain", "hq")
    game.runner.plays("Social Engineering")
    game.runner.chooses("Social Engineering", "HQ")
    for title, server in (("Velvet Rope", "rd"), ("Basalt Curtain", "hq")):
        game.runner.runs(server)
        game.corp.rezzes(title)
        game.step("end")
    assert game.runner.gained_from("Social Engineering") == 8


def test_tinkering_lets_any_breaker_in_for_a_turn(game):
    with_rig(game, "Toffee Hammer")
    with_corp_card(game, "Riddle Kiosk", "hq")
    game.runner.plays("Tinkering")
    game.runner.runs()
    game.corp.rezzes("Riddle Kiosk")
    assert game.offers("Toffee Hammer") == ["break 1 subroutine: −1 credit"]
    game.pass_rounds()
    game.runner.runs()
    assert game.offers("Toffee Hammer") == []


def test_forged_activation_orders_lets_ice_be_rezzed_outside_a_run(game):
    with_corp_card(game, "Sea Wall 2.5", "hq")
    game.runner.plays("Forged Activation Orders")
    game.corp.rezzes("Sea Wall 2.5")
    assert (changed(game), game.corp.credits) == ((-1, -1, -1), 46)


def test_cyber_threat_is_a_rez_or_a_run(game):
    with_corp_card(game, "Sea Wall 2.5", "hq")
    game.runner.plays("Cyber Threat")
    game.corp.chooses("Cyber Threat", "runs")
    game.runner.makes_a_run()
    assert changed(game) == (-1, -1, -1)
    game.runner.plays("Cyber Threat")
    game.corp.rezzes("Sea Wall 2.5")
    game.runner.makes_a_run()
    assert (game.runner.clicks, game.corp.credits) == (1, 46)


@pytest.mark.parametrize(("title", "cost"), [("Drive By", 0), ("Chain Reaction", 1)])
def test_its_trash_has_no_trash_cost(game, title, cost):
    with_corp_card(game, "Vending Empire", "remote1")
    game.runner.gets_in("archives")
    game.runner.plays(title)
    game.runner.names("Vending Empire", "trash", server="remote1")
    assert (game.runner.credits, game.corp.pile) == (50 - cost, ["Vending Empire"])


def test_deep_dive_takes_cards_from_rd_with_no_run(game):
    before = game.corp.deck
    game.runner.plays("Deep Dive")
    game.send("steal", "Tidal Data Farm")
    game.runner.chooses("Deep Dive", "click")
    game.runner.send("trash", "Vending Empire")
    assert (changed(game), game.runner.points, game.corp.deck) == ((-2, -5, -1), 2, before - 2)


def test_apocalypse_clears_the_table(game):
    with_rig(game, "Auntie Solveig")
    game.corp.sets_up("Vending Empire")
    with_corp_card(game, "Velvet Rope", "hq")
    game.runner.plays("Apocalypse")
    assert not any(server["ice"] or server["root"] for server in game.view["servers"])
    assert [copy["faceup"] for copy in game.runner.rig] == [False]
    assert (game.runner.hand_size, game.corp.pile) == (5, ["Vending Empire"])


def test_planned_assault_plays_a_run_event_from_the_stack(game):
    game.runner.plays("Planned Assault")
    game.runner.plays("Maintenance Access")
    game.runner.makes_a_run("archives")
    assert (changed(game), game.runner.deck) == ((-2, -2, -1), 54)
