"""Operations that install, rez and advance cards, or that count them."""

import pytest


@pytest.fixture(autouse=True)
def _leaves_no_doubt(game):
    yield
    assert (game.corp.unsure, game.runner.unsure, game.findings) == ([], [], [])


def lay_out(game, *roots, ice=()):
    """Facedown cards from an earlier turn. The Corp then has 3 clicks, 6 cards and 50 credits."""
    game.corp.has(clicks=9, hand=9)
    for server in roots:
        game.corp.installs(server=server)
    for server in ice:
        game.corp.installs("Velvet Rope", server)
    game.corp.has(hand=5, credits=50)
    game.pass_rounds()
    game.mark()


def rez_in_a_run(game, title, server):
    game.runner.meets(title, server)
    game.step("end")
    game.turn_of("corp")
    game.mark()


def advancements(game, *servers):
    return [game.server(s)["root"][0]["counters"].get("advancement", 0) for s in servers]


def spent(game):
    """The Corp's clicks, credits and cards in hand."""
    return tuple(-game.changes.get(f"corp {total}", 0) for total in ("clicks", "credits", "hand"))


@pytest.mark.parametrize(
    ("title", "placed", "costs"),
    [
        ("Big Deal", 4, (3, 17, 1)),
        ("Seamless Launch", 2, (1, 1, 1)),
        ("Shipment from Kaguya", 1, (1, 0, 1)),
        ("Shipment from Vladisibirsk", 4, (1, 1, 1)),
        ("Business As Usual", 1, (1, 0, 1)),
    ],
)
def test_the_only_card_is_advanced_with_no_tap(game, title, placed, costs):
    lay_out(game, "remote1")
    game.corp.plays(title)
    assert (advancements(game, "remote1"), spent(game), game.offers()) == ([placed], costs, [])


def test_big_deal_scores_after_the_clicks_are_gone(game):
    game.corp.installs("Tidal Data Farm")
    game.corp.plays("Big Deal")
    game.corp.names("Tidal Data Farm", "score", server="remote1")
    assert (game.corp.points, game.corp.pile) == (2, [])


def test_seamless_launch_passes_over_a_card_installed_this_turn(game):
    lay_out(game, "remote1", "remote2")
    game.corp.installs(server="remote3")
    game.corp.plays("Seamless Launch")
    assert game.offers() == ["facedown card, Remote 1", "facedown card, Remote 2"]
    game.corp.chooses("Seamless Launch", "Remote 2")
    assert advancements(game, "remote1", "remote2", "remote3") == [0, 2, 0]


@pytest.mark.parametrize("title", ["Shipment from Kaguya", "Business As Usual"])
def test_two_different_cards_are_advanced(game, title):
    lay_out(game, "remote1", "remote2")
    game.corp.plays(title)
    game.corp.chooses(title, "Remote 1")
    assert game.offers() == ["facedown card, Remote 2", "No"]
    game.corp.chooses(title, "Remote 2")
    assert advancements(game, "remote1", "remote2") == [1, 1]


@pytest.mark.parametrize("threat", [2, 3])
def test_business_as_usual_does_both_only_at_threat_3(game, threat):
    game.corp.installs()
    game.runner.installs("Head Cold")
    game.put_on("Head Cold", virus=3)
    game.runner.has(points=threat)
    game.corp.plays("Business As Usual")
    game.corp.chooses("Business As Usual", "virus")
    assert game.counters_on("Head Cold") == {}
    if threat == 3:
        game.corp.chooses("Business As Usual", "advancement")
    assert (advancements(game, "remote1"), game.offers()) == ([threat - 2], [])


def test_shipment_from_vladisibirsk_may_be_split(game):
    lay_out(game, "remote1", "remote2")
    game.corp.plays("Shipment from Vladisibirsk")
    for server in "1112":
        game.corp.chooses("Shipment from Vladisibirsk", f"Remote {server}")
    assert advancements(game, "remote1", "remote2") == [3, 1]


def test_flood_the_market_counts_remotes_with_a_card_and_ice(game):
    lay_out(
        game, "remote1", "remote2", "remote3", "hq", ice=("remote1", "remote2", "remote4", "hq")
    )
    game.corp.plays("Flood the Market")
    game.corp.chooses("Flood the Market", "card, Remote 3")
    assert (advancements(game, "remote3"), spent(game)) == ([2], (2, 3, 1))


def test_diversified_portfolio_counts_remotes_with_a_card(game):
    lay_out(game, "remote1", "remote1", "remote2", "hq", ice=("remote3",))
    game.corp.plays("Diversified Portfolio")
    assert game.corp.gained_from("Diversified Portfolio") == 2


def test_fully_operational_repeats_for_each_full_remote(game):
    lay_out(game, "remote1", "remote2", "remote3", ice=("remote1", "remote2"))
    game.corp.plays("Fully Operational")
    for words in ("+2", "draw", "+2"):
        game.corp.chooses("Fully Operational", words)
    assert (spent(game), game.offers()) == ((1, -3, -1), [])


def test_focus_group_sells_advancements(game):
    lay_out(game, "remote1")
    game.corp.plays("Focus Group")
    game.corp.chooses("Focus Group", "−3")
    assert (advancements(game, "remote1"), spent(game)) == ([3], (1, 6, 1))


@pytest.mark.parametrize("said", [{}, {"paid": 3}])
def test_psychographics_is_paid_for_once(game, said):
    lay_out(game, "remote1")
    game.runner.has(tags=4)
    game.corp.plays("Psychographics", **said)
    if not said:
        game.corp.chooses("Psychographics", "−3")
    assert (advancements(game, "remote1"), spent(game), game.offers()) == ([3], (1, 3, 1), [])


def test_touch_ups_advances_and_thins_the_grip(game):
    lay_out(game, "remote1")
    game.corp.plays("Touch-ups")
    game.corp.chooses("Touch-ups", "−2")
    assert (advancements(game, "remote1"), spent(game), game.runner.hand) == ([2], (2, 2, 1), 3)


def test_trick_of_light_moves_up_to_2(game):
    lay_out(game, "remote1", "remote2")
    game.corp.has(clicks=4)
    game.corp.advances("remote1", 3)
    game.corp.plays("Trick of Light")
    assert len(game.offers()) == 2
    game.corp.chooses("Trick of Light", "−2")
    assert advancements(game, "remote1", "remote2") == [1, 2]


@pytest.mark.parametrize("is_tapped", [True, False])
def test_back_channels_sells_a_card_for_its_advancements(game, is_tapped):
    lay_out(game, "remote1", "hq", ice=("remote1",))
    game.corp.advances("remote1", 2)
    game.corp.plays("Back Channels")
    assert game.offers() == ["facedown card, Remote 1"]
    if is_tapped:
        game.corp.chooses("Back Channels")
    else:
        game.corp.send("trash", server="remote1", slot="root", index=0)
    assert (game.corp.gained_from("Back Channels"), game.server("remote1")["root"]) == (6, [])


@pytest.mark.parametrize(
    ("title", "installs", "costs", "placed"),
    [
        ("Mitosis", 2, (2, 3, 3), 2),
        ("Mushin No Shin", 1, (2, 0, 2), 3),
        ("Retirement Plan", 1, (2, 1, 1), 0),
        ("Shipment from MirrorMorph", 3, (1, 1, 4), 0),
        ("Top-Down Solutions", 2, (1, 2, 1), 0),
    ],
)
def test_its_installs_take_no_click_and_the_next_one_does(game, title, installs, costs, placed):
    servers = [f"remote{n + 1}" for n in range(installs)]
    game.corp.plays(title)
    for server in servers:
        game.corp.installs(server=server)
    assert (spent(game), advancements(game, *servers)) == (costs, [placed] * installs)
    game.corp.installs(server="remote9")
    assert (spent(game)[0], advancements(game, "remote9")) == (costs[0] + 1, [0])


@pytest.mark.parametrize(
    ("title", "costs"),
    [
        ("Digital Rights Management", (1, 1, 1)),
        ("Greasing the Palm", (1, -2, 2)),
        ("Peer Review", (1, -3, 2)),
    ],
)
@pytest.mark.parametrize("is_tapped_first", [True, False])
def test_an_optional_install_may_be_tapped_before_or_after(game, title, costs, is_tapped_first):
    game.corp.plays(title)
    if is_tapped_first:
        game.corp.chooses(title, "install")
    game.corp.installs()
    if not is_tapped_first:
        game.corp.chooses(title, "install")
    assert (spent(game), game.offers()) == (costs, [])


@pytest.mark.parametrize("title", ["Digital Rights Management", "Peer Review"])
def test_ice_is_not_the_install_in_a_root(game, title):
    game.corp.plays(title)
    game.corp.installs("Velvet Rope", "hq")
    assert (game.corp.clicks, game.offers()) == (1, [])


def test_greasing_the_palm_turns_a_tag_into_an_advancement(game):
    game.runner.has(tags=1)
    game.corp.plays("Greasing the Palm")
    game.corp.chooses("Greasing the Palm", "install")
    game.corp.installs()
    game.corp.chooses("Greasing the Palm", "advancement")
    assert (advancements(game, "remote1"), game.runner.tags) == ([1], 0)


@pytest.mark.parametrize(("words", "cards"), [("hand", 2), ("discard", 1)])
def test_interns_ignores_the_install_cost(game, words, cards):
    lay_out(game, ice=("hq", "hq"))
    game.corp.plays("Interns")
    game.corp.installs("Velvet Rope", "hq")
    game.corp.chooses("Interns", words)
    assert spent(game) == (2, 0, cards)


def test_secure_and_protect_installs_from_rd_for_3_less(game):
    lay_out(game, ice=["hq"] * 4)
    before = game.corp.deck
    game.corp.plays("Secure and Protect")
    game.corp.installs("Velvet Rope", "hq")
    assert (spent(game), game.corp.deck) == ((2, 2, 1), before - 1)


def test_kakurenbo_hides_archives_and_installs_from_it(game):
    game.corp.plays("Hedge Fund")
    lay_out(game)
    game.corp.plays("Kakurenbo")
    game.corp.chooses("Kakurenbo", "−2")
    game.corp.send("install", server="remote1", slot="root")
    assert (spent(game), advancements(game, "remote1")) == ((3, 2, 3), [2])
    assert (game.corp.pile, game.corp.unseen_discards) == ([], 2)


def test_key_performance_indicators_installs_and_advances(game):
    lay_out(game, "remote1", ice=("hq",))
    game.corp.plays("Key Performance Indicators")
    game.corp.chooses("Key Performance Indicators", "Install")
    game.corp.installs("Velvet Rope", "hq")
    game.corp.chooses("Key Performance Indicators", "advancement")
    game.corp.chooses("Key Performance Indicators", "Remote 1")
    assert (spent(game), advancements(game, "remote1")) == ((1, 1, 2), [1])


def test_key_performance_indicators_asks_for_more_after_an_install_answers_it(game):
    game.corp.has(clicks=1)
    game.mark()
    game.corp.plays("Key Performance Indicators")
    game.corp.send("install", "Velvet Rope", server="hq")
    game.corp.chooses("Key Performance Indicators", "+2")
    assert spent(game) == (1, -1, 2)


def test_key_performance_indicators_draws_and_gains(game):
    game.corp.plays("Key Performance Indicators")
    assert not any("advancement" in words for words in game.offers())
    game.corp.chooses("Key Performance Indicators", "Draw")
    game.corp.chooses("Key Performance Indicators", "+2")
    assert spent(game) == (1, -1, 1)


def test_pivot_finds_a_card(game):
    game.corp.plays("Pivot")
    assert (spent(game), game.offers()) == ((2, 1, 0), [])


def test_pivot_plays_a_card_at_threat_3(game):
    game.runner.has(points=3)
    game.corp.plays("Pivot")
    game.corp.chooses("Pivot", "play")
    game.corp.plays("Hedge Fund")
    assert spent(game) == (2, -3, 1)


@pytest.mark.parametrize(("tags", "said"), [(2, {}), (3, {"paid": 2})])
def test_ip_enforcement_takes_an_agenda_back(game, tags, said):
    game.runner.steals("Tidal Data Farm")
    game.runner.has(tags=tags)
    game.turn_of("corp")
    game.mark()
    game.corp.plays("IP Enforcement", **said)
    game.corp.installs("Tidal Data Farm")
    assert (spent(game), game.runner.points, game.runner.tags) == ((1, 2, 1), 0, tags - 2)
    assert advancements(game, "remote1") == [tags - 2]


def test_oversight_ai_rezzes_for_nothing_until_the_ice_is_broken(game):
    game.corp.installs("Sea Wall 2.5", "hq")
    game.corp.plays("Oversight AI")
    game.corp.rezzes("Sea Wall 2.5")
    assert game.corp.credits == 49
    game.runner.installs("Tunnel Borer")
    game.runner.runs("hq")
    game.runner.breaks_with("Tunnel Borer")
    assert game.copy_of("Sea Wall 2.5") is None


def test_patch_strengthens_one_piece_of_ice(game):
    rez_in_a_run(game, "Velvet Rope", "hq")
    rez_in_a_run(game, "Riddle Kiosk", "rd")
    game.corp.plays("Patch")
    game.corp.chooses("Patch", "Velvet Rope")
    game.pass_rounds()
    assert [game.copy_of(ice)["strength"] for ice in ("Velvet Rope", "Riddle Kiosk")] == [3, 1]


def test_realloc_needs_no_tap_with_two_rezzed(game):
    rez_in_a_run(game, "Sea Wall 2.5", "hq")
    rez_in_a_run(game, "Basalt Curtain", "rd")
    game.corp.plays("realloc()")
    assert (spent(game), game.offers()) == ((2, -12, 1), [])
    assert not game.copy_of("Basalt Curtain")["faceup"]


def test_realloc_asks_which_two(game):
    for title, server in (("Sea Wall 2.5", "hq"), ("Basalt Curtain", "rd"), ("Velvet Rope", "rd")):
        rez_in_a_run(game, title, server)
    game.corp.plays("realloc()")
    game.corp.chooses("realloc()", "Velvet Rope")
    game.corp.chooses("realloc()", "Basalt Curtain")
    assert (spent(game), game.copy_of("Sea Wall 2.5")["faceup"]) == ((2, -9, 1), True)


def test_reanimation_protocol_shares_10_between_the_install_and_the_rez(game):
    lay_out(game, ice=["hq"] * 3)
    game.corp.plays("Reanimation Protocol")
    game.corp.installs("Basalt Curtain", "hq")
    game.corp.rezzes("Basalt Curtain")
    assert (spent(game), game.corp.bad_publicity) == ((1, 3, 1), 1)


def test_reanimation_protocol_adds_no_bad_publicity_to_a_liabilitys_own(game):
    game.corp.plays("Reanimation Protocol")
    game.corp.installs("Valentão", "hq")
    game.corp.rezzes("Valentão")
    assert game.corp.bad_publicity == 1


def test_trust_operation_installs_and_rezzes_for_nothing(game):
    lay_out(game, ice=("hq",))
    game.corp.plays("Trust Operation")
    game.corp.installs("Basalt Curtain", "hq")
    game.corp.rezzes("Basalt Curtain")
    assert spent(game) == (1, 0, 1)


def test_unleash_rezzes_for_nothing_and_fires_one_subroutine(game):
    game.corp.installs("Piranha Process", "hq")
    game.runner.has(tags=1)
    game.mark()
    game.corp.plays("Unleash")
    game.corp.rezzes("Piranha Process")
    game.corp.chooses("Piranha Process", "2 net")
    assert (spent(game), game.runner.tags, game.runner.hand) == ((1, 0, 1), 0, 3)
    assert game.offers() == []
