"""Operations that give credits, cards and clicks, or that hurt the Runner."""

import pytest

MAKES_NO_DOUBT = ([], [], [])


def doubts(game):
    return game.corp.unsure, game.runner.unsure, game.findings


def corp_changes(clicks=-1, credits=0, hand=-1, **runners):
    """As `game.changes` has them. By default, a click and the card itself are spent."""
    found = {"corp clicks": clicks, "corp credits": credits, "corp hand": hand}
    found |= {f"runner {total}": by for total, by in runners.items()}
    return {total: by for total, by in found.items() if by}


def given(game, corp=None, **runners):
    game.corp.has(**corp or {})
    game.runner.has(**runners)
    game.mark()


def runners_next_clicks(game):
    game.turn_of("runner")
    return game.runner.clicks


@pytest.mark.parametrize(
    ("title", "clicks", "credits", "hand", "deck"),
    [
        ("Aggressive Negotiation", -1, -1, 0, -1),
        ("Anonymous Tip", -1, 0, 2, -3),
        ("Beanstalk Royalties", -1, 3, -1, 0),
        ("Biotic Labor", 1, -4, -1, 0),
        ("Blue Level Clearance", -2, 3, 1, -2),
        ("Corporate Shuffle", -2, 0, -1, 0),
        ("Cultivate", -1, 0, 0, -2),
        ("Fast Track", -1, 0, 0, -1),
        ("Government Subsidy", -1, 5, -1, 0),
        ("Green Level Clearance", -1, 2, 0, -1),
        ("Hansei Review", -1, 5, -2, 0),
        ("Hedge Fund", -1, 4, -1, 0),
        ("Nanomanagement", 1, -4, -1, 0),
        ("Precognition", -1, 0, -1, 0),
        ("Restructure", -1, 5, -1, 0),
        ("Retribution", -1, -1, -1, 0),
        ("Sprint", -1, 0, 0, -1),
        ("Successful Demonstration", -1, 5, -1, 0),
        ("Sweeps Week", -1, 4, -1, 0),
        ("Your Digital Life", -1, 3, -1, 0),
    ],
)
def test_a_plain_operation_needs_no_tap(game, title, clicks, credits, hand, deck):
    before = game.corp.deck
    game.corp.plays(title)
    assert game.changes == corp_changes(clicks, credits, hand)
    assert game.corp.deck == before + deck
    assert (game.offers(), doubts(game)) == ([], MAKES_NO_DOUBT)


@pytest.mark.parametrize(
    ("title", "clicks", "credits", "runners"),
    [
        ("Closed Accounts", -1, -1, {"credits": -50}),
        ("Distributed Tracing", -2, -3, {"tags": 1}),
        ("End of the Line", -1, -3, {"tags": -1, "hand": -4}),
        ("Medical Research Fundraiser", -1, 5, {"credits": 3}),
        ("Neural EMP", -1, -2, {"hand": -1}),
        ("Oppo Research", -3, -2, {"tags": 2}),
        ("Scorched Earth", -1, -3, {"hand": -4}),
        ("Bring Them Home", -3, 0, {"hand": -2}),
    ],
)
def test_an_operation_acts_on_the_runner(game, title, clicks, credits, runners):
    given(game, tags=1)
    game.corp.plays(title)
    expected = {f"runner {total}": by for total, by in runners.items()}
    assert game.changes == corp_changes(clicks, credits) | expected
    assert (game.offers(), doubts(game)) == ([], MAKES_NO_DOUBT)


@pytest.mark.parametrize(
    ("title", "words", "expected"),
    [
        ("Bigger Picture", "+1 tag", corp_changes(tags=1)),
        ("Celebrity Gift", "+10", corp_changes(-2, 7)),
        ("Celebrity Gift", "+4", corp_changes(-2, 1)),
        ("Mindscaping", "+4", corp_changes(credits=2, hand=0)),
        ("Mindscaping", "3 net", corp_changes(credits=-2) | {"runner hand": -3}),
        ("Nonequivalent Exchange", "+2", corp_changes(credits=5) | {"runner credits": 2}),
        ("Nonequivalent Exchange", "No", corp_changes(credits=3)),
        ("Predictive Planogram", "+3 credits", corp_changes(credits=3)),
        ("Predictive Planogram", "draw 3", corp_changes(hand=2)),
        ("Predictive Planogram", "+3 credits, draw 3", corp_changes(credits=3, hand=2)),
    ],
)
def test_the_corp_chooses_with_one_tap(game, title, words, expected):
    given(game, tags=4)
    game.corp.plays(title)
    game.corp.chooses(title, words)
    assert game.changes == expected
    assert (game.offers(), doubts(game)) == ([], MAKES_NO_DOUBT)


def test_with_no_tag_the_choices_that_need_one_are_not_offered(game):
    game.corp.plays("Mindscaping")
    assert (game.changes, game.offers()) == (corp_changes(credits=2, hand=0), [])
    game.corp.plays("Predictive Planogram")
    assert game.offers() == ["+3 credits", "draw 3"]


@pytest.mark.parametrize(
    ("title", "words", "credits", "otherwise"),
    [
        ("Public Trail", "tag", -4, {"runner tags": 1}),
        ("Measured Response", "meat", -5, {"runner hand": -4}),
    ],
)
def test_the_runner_may_pay_8_if_they_have_it(new_game, title, words, credits, otherwise):
    paying, refusing, poor = new_game(), new_game(), new_game()
    given(poor, credits=7)
    for game in (paying, refusing, poor):
        game.corp.plays(title)
    paying.runner.chooses(title, "−8")
    refusing.runner.chooses(title, words)
    assert paying.changes == corp_changes(credits=credits) | {"runner credits": -8}
    assert refusing.changes == poor.changes == corp_changes(credits=credits) | otherwise


def test_vulture_fund_brings_bad_publicity(game):
    game.corp.plays("Vulture Fund")
    assert game.changes == corp_changes(credits=7) | {"corp bad_publicity": 1}


def test_hansei_review_as_the_last_card_trashes_nothing(game):
    given(game, {"hand": 1})
    game.corp.plays("Hansei Review")
    assert (game.changes, game.corp.unseen_discards) == (corp_changes(credits=5), 0)


@pytest.mark.parametrize(
    ("title", "clicks", "credits", "drawn"),
    [("Archived Memories", -1, 0, 0), ("Corporate Hospitality", -2, 2, 2)],
)
@pytest.mark.parametrize("in_archives", [0, 1])
def test_a_card_comes_back_if_archives_has_one(game, title, clicks, credits, drawn, in_archives):
    if in_archives:
        game.corp.plays("Hedge Fund")
    game.mark()
    game.corp.plays(title)
    assert game.changes == corp_changes(clicks, credits, drawn + in_archives - 1)


def test_naming_the_card_that_archived_memories_took_counts_it_once(game):
    game.corp.plays("Hedge Fund")
    game.mark()
    game.corp.plays("Archived Memories")
    game.corp.names("Hedge Fund", "return")
    assert (game.changes, game.corp.pile) == (corp_changes(hand=0), ["Archived Memories"])


@pytest.mark.parametrize(
    ("faceup", "gained"),
    [
        ((), 3),
        (("Hedge Fund", "Restructure"), 4),
        (("Ice Wall", "PAD Campaign"), 5),
        (("Hostile Takeover", "Hedge Fund"), 7),
    ],
)
def test_armed_asset_protection_counts_the_other_faceup_cards(game, faceup, gained):
    for title in faceup:
        game.corp.send("discard", title)
    game.corp.send("discard", "Enigma", facedown=True)
    game.corp.plays("Armed Asset Protection")
    assert game.corp.gained_from("Armed Asset Protection") == gained


def test_armed_asset_protection_asks_when_nobody_named_the_faceup_cards(game):
    game.corp.plays("Hansei Review")
    game.runner.makes_a_run("archives")
    game.corp.plays("Armed Asset Protection")
    assert game.corp.unsure == ["credits"]
    game.corp.chooses("Armed Asset Protection", "+7")
    assert (game.corp.gained_from("Armed Asset Protection"), game.corp.unsure) == (7, [])


@pytest.mark.parametrize(("has", "taken"), [(50, 10), (7, 7)])
def test_bigger_picture_takes_what_the_runner_has(game, has, taken):
    given(game, tags=3, credits=has)
    game.corp.plays("Bigger Picture")
    game.corp.chooses("Bigger Picture", "Remove")
    game.corp.chooses("Bigger Picture", "−2 tags")
    assert game.changes == corp_changes(credits=taken, tags=-2) | {"runner credits": -taken}


@pytest.mark.parametrize(("gained", "clicks"), [(6, 3), (10, 5)])
def test_caveat_emptor_changes_only_the_runners_next_turn(game, gained, clicks):
    game.corp.plays("Caveat Emptor")
    game.corp.chooses("Caveat Emptor", f"+{gained}")
    assert game.changes == corp_changes(credits=gained - 5)
    assert runners_next_clicks(game) == clicks
    game.pass_rounds()
    assert game.runner.clicks == 4


def test_active_policing_installs_after_the_clicks_are_gone(game):
    game.corp.plays("Active Policing")
    assert game.offers() == ["install", "No"]
    game.corp.send("install", server="remote1", slot="root")
    assert game.changes == corp_changes(-3, hand=-2)
    assert runners_next_clicks(game) == 3


def test_active_policing_takes_a_second_click_at_threat_3(game):
    given(game, points=3)
    game.corp.plays("Active Policing")
    game.corp.chooses("Active Policing", "−2 credits")
    assert game.changes == corp_changes(-3, -2)
    assert runners_next_clicks(game) == 2


@pytest.mark.parametrize(
    ("title", "paid", "runners"),
    [("Oppo Research", 7, {"runner tags": 4}), ("Bring Them Home", 2, {"runner hand": -3})],
)
def test_threat_3_offers_more_for_a_price(game, title, paid, runners):
    given(game, points=3)
    game.corp.plays(title)
    game.corp.chooses(title, "credits")
    assert game.changes == corp_changes(-3, -paid) | runners


def test_oppo_research_offers_no_more_to_a_corp_that_cannot_pay(game):
    given(game, {"credits": 6}, points=3)
    game.corp.plays("Oppo Research")
    assert game.offers() == []


def test_bring_them_home_is_no_damage(game):
    given(game, hand=1)
    game.corp.plays("Bring Them Home")
    assert (game.runner.hand, game.runner.deck, game.view["winner"]) == (0, 56, None)


@pytest.mark.parametrize(("done", "left", "winner"), [(1, 4, None), (3, 2, None), (6, 0, "corp")])
def test_complete_image_asks_how_far_it_went(game, done, left, winner):
    game.corp.plays("Complete Image")
    game.corp.chooses("Complete Image", str(done))
    assert (game.runner.hand, game.corp.clicks, game.view["winner"]) == (left, 0, winner)


def test_hypoxia(game):
    game.corp.plays("Hypoxia")
    assert game.changes == corp_changes(credits=-1, core_damage=1) | {"runner hand": -1}
    assert (runners_next_clicks(game), game.corp.pile) == (3, [])


def test_neurospike_counts_only_this_turns_agendas(game):
    game.corp.scores("Tidal Data Farm")
    game.pass_rounds()
    game.corp.scores("Second Moon Survey")
    game.corp.scores("Pop-Up Embassy")
    game.corp.plays("Neurospike")
    assert game.runner.hand == 1


@pytest.mark.parametrize(("spent", "left"), [(4, 2), (5, 5)])
def test_punitive_counterstrike_counts_the_last_turns_steals(game, spent, left):
    game.runner.steals("Tidal Data Farm")
    game.pass_rounds()
    game.runner.steals("Second Moon Survey")
    game.corp.plays("Punitive Counterstrike")
    game.send("trace", base=5, runner=spent)
    assert (game.runner.hand, game.runner.credits) == (left, 50 - spent)
    assert doubts(game) == MAKES_NO_DOUBT


@pytest.mark.parametrize(
    ("title", "base", "cost", "tags"), [("SEA Source", 3, 2, 1), ("Scapenet", 7, 1, 0)]
)
def test_a_trace_is_answered_with_the_credits_spent(game, title, base, cost, tags):
    game.corp.plays(title)
    assert {offer["trace"] for offer in game.view["offers"]} == {base}
    game.send("trace", base=base, corp=2, runner=1)
    assert game.changes == corp_changes(credits=-cost - 2, tags=tags) | {"runner credits": -1}
    assert doubts(game) == MAKES_NO_DOUBT


def test_game_over_lets_the_runner_pay_for_each_card(game):
    game.runner.installs("Salvaged RAM")
    game.runner.installs("Cargo Trousers")
    game.turn_of("corp")
    game.mark()
    game.corp.plays("Game Over")
    game.runner.chooses("Game Over", "−6")
    assert game.changes == corp_changes(credits=-4) | {
        "corp bad_publicity": 1,
        "runner credits": -6,
    }


@pytest.mark.parametrize(("words", "left"), [("bad publicity", 1), ("stack", 3)])
def test_scapegoat_is_the_runners_choice(game, words, left):
    given(game, {"bad_publicity": 3})
    game.corp.plays("Scapegoat")
    game.runner.chooses("Scapegoat", words)
    assert game.corp.bad_publicity == left


def test_mutually_assured_destruction_gives_a_tag_a_card(game):
    game.corp.sets_up("Overnight Call Centre")
    game.corp.sets_up("Shredding Department", "remote2")
    game.corp.installs(server="remote3")
    game.corp.plays("Mutually Assured Destruction")
    assert game.offers() == ["nothing", "Runner +1 tag", "Runner +2 tags"]
    game.corp.chooses("Mutually Assured Destruction", "+2")
    assert (game.runner.tags, game.corp.clicks) == (2, 0)


def test_power_shutdown_trashes_from_rd(game):
    before = game.corp.deck
    game.corp.plays("Power Shutdown")
    game.corp.chooses("Power Shutdown", "−3 cards")
    assert (game.corp.deck, game.changes) == (before - 3, corp_changes(credits=-1))


def test_simulation_reset_leaves_hq_and_rd_as_large_as_they_were(game):
    before = game.corp.deck
    game.corp.plays("Simulation Reset")
    game.corp.chooses("Simulation Reset", "draw 4")
    assert game.changes == corp_changes(credits=-1)
    assert (game.corp.deck, game.corp.pile, game.corp.unseen_discards) == (before, [], 0)


@pytest.mark.parametrize(
    ("title", "cost", "points", "tags"),
    [("Backroom Machinations", 2, 1, -1), ("Myōshu", 10, 2, 0)],
)
def test_an_operation_scores_itself_once(game, title, cost, points, tags):
    given(game, tags=1)
    label = game.corp.plays(title)
    expected = corp_changes(credits=-cost, tags=tags) | {"corp points": points}
    assert game.changes == expected
    game.send("score", label=label)
    assert (game.changes, doubts(game)) == (expected, MAKES_NO_DOUBT)


def test_extract_gives_3_more_only_for_an_installed_card(game):
    game.corp.plays("Extract")
    assert (game.changes, game.offers()) == (corp_changes(credits=3), [])
    game.corp.installs()
    game.mark()
    game.corp.plays("Extract")
    game.corp.send("trash", server="remote1")
    assert game.changes == corp_changes(credits=6)


def test_red_level_clearance_gives_two_different_things(game):
    game.corp.plays("Red Level Clearance")
    game.corp.chooses("Red Level Clearance", "+1 click")
    assert game.offers() == ["draw 2", "+2 credits", "install"]
    game.corp.chooses("Red Level Clearance", "+2")
    assert (game.changes, game.offers()) == (corp_changes(0, 1), [])


def test_petty_cash_is_played_again_from_archives_and_then_gone(game):
    game.corp.plays("Petty Cash")
    assert (game.changes, game.offers()) == (corp_changes(credits=2), [])
    game.pass_rounds()
    game.mark()
    game.corp.uses("Petty Cash")
    game.corp.plays("Petty Cash")
    assert (game.changes, game.corp.pile, game.offers()) == ({"corp credits": 2}, [], [])


@pytest.mark.parametrize("is_scanned", [True, False])
def test_petty_cash_needs_no_tap_if_its_label_or_source_tells(game, is_scanned):
    label = game.corp.plays("Petty Cash")
    game.pass_rounds()
    game.mark()
    if is_scanned:
        game.corp.send("play", label=label)
    else:
        game.corp.plays("Petty Cash", source="discard")
    assert (game.changes, game.corp.pile, game.offers()) == ({"corp credits": 2}, [], [])


@pytest.mark.parametrize("first", ["Petty Cash", "Hansei Review"])
@pytest.mark.parametrize(
    ("answer", "expected"), [("Yes", {"corp credits": 2}), ("No", corp_changes(credits=2))]
)
def test_petty_cash_asks_where_it_was_if_archives_may_hold_one(game, first, answer, expected):
    game.corp.plays(first)
    game.pass_rounds()
    game.mark()
    game.corp.plays("Petty Cash")
    assert "clicks" in game.corp.unsure
    game.corp.chooses("Petty Cash", answer)
    assert (game.changes, doubts(game)) == (expected, MAKES_NO_DOUBT)
    assert ("Petty Cash" in game.corp.pile) == (answer == "No")


def test_subliminal_messaging_gives_a_click_once_a_turn(game):
    game.corp.plays("Subliminal Messaging")
    assert game.changes == corp_changes(0, 1)
    game.corp.plays("Subliminal Messaging")
    assert (game.changes, game.offers()) == (corp_changes(-1, 2, -2), [])


def test_subliminal_messaging_comes_back_after_a_turn_with_no_run(game):
    game.corp.plays("Subliminal Messaging")
    game.runner.plays("Legwork")
    game.turn_of("corp")
    assert game.offers("Subliminal Messaging") == []
    game.pass_rounds()
    game.mark()
    game.corp.uses("Subliminal Messaging")
    assert (game.changes, game.corp.pile) == ({"corp hand": 1}, [])


def test_sudden_commandment_plays_another_operation(game):
    game.corp.plays("Sudden Commandment")
    game.corp.chooses("Sudden Commandment", "play")
    game.corp.plays("Hedge Fund")
    assert (game.changes, game.offers()) == (corp_changes(credits=3, hand=0), [])


def test_sudden_commandment_buys_its_click_with_the_other_operations_credits(game):
    given(game, {"credits": 6}, points=3)
    game.corp.plays("Sudden Commandment")
    game.corp.chooses("Sudden Commandment", "Play an")
    game.corp.plays("Hedge Fund")
    game.corp.chooses("Sudden Commandment", "+1 click")
    assert (game.corp.credits, game.corp.clicks, doubts(game)) == (6, 3, MAKES_NO_DOUBT)


def test_only_the_first_mandate_sells_a_click(game):
    given(game, points=3)
    game.corp.plays("Sudden Commandment")
    game.corp.chooses("Sudden Commandment", "for a click")
    assert game.changes == corp_changes(0, -4, 1)
    game.corp.plays("Sudden Commandment")
    assert game.offers() == ["play", "No"]


def test_argus_crackdown_hurts_behind_ice_until_the_corps_turn(game):
    game.corp.installs("Velvet Rope", "hq")
    game.corp.plays("Argus Crackdown")
    game.runner.makes_a_run("rd")
    game.runner.makes_a_run("hq", successful=False)
    assert game.runner.hand == 5
    game.runner.makes_a_run("hq")
    assert game.runner.hand == 3
    game.pass_rounds()
    game.runner.makes_a_run("hq")
    assert game.runner.hand == 3


@pytest.mark.parametrize(("corps", "ends"), [(1, False), (2, True)])
def test_hyoubu_precog_manifold_plays_psi_at_its_server(game, corps, ends):
    game.corp.plays("Hyoubu Precog Manifold")
    game.corp.chooses("Hyoubu Precog Manifold", "R&D")
    game.runner.gets_in("hq")
    assert game.offers() == []
    game.runner.gets_in("rd")
    game.tap("Hyoubu Precog Manifold", f"Corp {corps}, Runner 1")
    assert (game.corp.credits, game.runner.credits) == (50 - corps, 49)
    assert (game.view["run"] is None) == ends


def test_napd_cordon_charges_for_a_steal_and_its_advancements(game):
    game.corp.installs("Tidal Data Farm")
    game.put_on("Tidal Data Farm", advancement=2)
    game.corp.plays("NAPD Cordon")
    game.runner.steals("Pop-Up Embassy")
    assert game.runner.credits == 46
    game.step("end")
    game.runner.runs("remote1")
    game.send("steal", "Tidal Data Farm")
    assert game.runner.credits == 38


def test_next_activation_command_lasts_until_the_corps_turn(game):
    game.corp.plays("NEXT Activation Command")
    game.runner.meets("Velvet Rope")
    assert game.copy_of("Velvet Rope")["strength"] == 3
    game.turn_of("corp")
    assert game.copy_of("Velvet Rope")["strength"] == 1


def test_sync_rerouting_asks_at_every_run(game):
    game.corp.plays("SYNC Rerouting")
    game.runner.runs()
    game.runner.chooses("SYNC Rerouting", "−4")
    assert (game.runner.credits, game.runner.tags) == (46, 0)
    game.runner.runs()
    game.runner.chooses("SYNC Rerouting", "tag")
    assert (game.runner.credits, game.runner.tags) == (46, 1)
