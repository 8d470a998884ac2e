"""Resources that host, protect or feed other cards, or that answer the Corp's moves."""

import pytest


def install(game, *titles):
    """Changes count from here, with a full turn's clicks and a grip of five."""
    for title in titles:
        game.runner.installs(title)
    game.runner.has(clicks=4, hand=5)
    game.mark()


@pytest.mark.parametrize("title", ["Neutralize All Threats", "pretty_mary_da_silva"])
def test_more_accesses_change_no_counter(game, title):
    install(game, title)
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("rd")
    assert (game.changes, game.offers()) == ({"runner clicks": -2}, [])
    assert game.runner.unsure == game.corp.unsure == []


def test_access_to_globalsec_gives_a_link(game):
    install(game, "Access to Globalsec")
    assert (game.runner.link, game.runner.unsure) == (1, [])


def test_climactic_showdown_leaves_the_game_as_the_turn_begins(game):
    install(game, "Climactic Showdown")
    game.pass_rounds()
    assert (game.runner.rig, game.runner.heap) == ([], [])


def test_asmund_pudlat_hands_over_a_card_a_turn(game):
    deck = game.runner.deck
    install(game, "Asmund Pudlat")
    game.runner.chooses("Asmund Pudlat", "2")
    for _ in range(2):
        game.pass_rounds()
        game.mark()
        game.runner.chooses("Asmund Pudlat", "+1 card in hand")
        assert game.changes == {"runner hand": 1}
    assert (game.runner.deck, game.runner.heap) == (deck - 2, ["Asmund Pudlat"])


def test_asmund_pudlat_with_no_card_is_trashed_as_the_turn_begins(game):
    install(game, "Asmund Pudlat")
    game.runner.chooses("Asmund Pudlat", "None")
    assert game.runner.heap == []
    game.pass_rounds()
    assert game.runner.heap == ["Asmund Pudlat"]


def test_asmund_pudlat_stays_while_nobody_has_said_what_he_found(game):
    install(game, "Asmund Pudlat")
    game.pass_rounds()
    game.runner.chooses("Asmund Pudlat", "+1 card in hand")
    assert (game.runner.hand, game.runner.heap) == (6, [])


def test_avgustina_sabotages_for_the_first_virus_of_a_turn(game):
    install(game, "Avgustina Ivanovskaya", "Toffee Hammer")
    assert game.offers("Avgustina Ivanovskaya") == []
    game.runner.installs("Head Cold")
    game.corp.chooses("Avgustina Ivanovskaya", "in hand")
    game.runner.installs("Head Cold")
    assert (game.changes["corp hand"], game.offers("Avgustina Ivanovskaya")) == (-1, [])


def test_cookbook_adds_a_counter_to_a_new_virus(game):
    install(game, "Cookbook", "Toffee Hammer")
    assert game.offers("Cookbook") == []
    game.runner.installs("Head Cold")
    game.runner.chooses("Cookbook", "+1 virus")
    assert game.counters_on("Head Cold") == {"virus": 1}


@pytest.mark.parametrize(("words", "cards"), [("draw", (2, 0)), ("deck", (0, -1))])
def test_the_nihilist_trades_virus_counters_for_the_corps_choice(game, words, cards):
    install(game, "The Nihilist", "Head Cold", "Head Cold")
    assert game.counters_on("The Nihilist") == {"virus": 2}
    game.pass_rounds()
    hand, deck = game.runner.hand, game.corp.deck
    game.runner.chooses("The Nihilist", "virus")
    game.corp.chooses("The Nihilist", words)
    assert (game.runner.hand - hand, game.corp.deck - deck) == cards
    assert game.counters_on("The Nihilist") == {}


def test_the_nihilist_cannot_spend_the_corps_virus_counters(game):
    install(game, "The Nihilist")
    game.runner.meets("Velvet Rope")
    game.put_on("Velvet Rope", virus=2)
    game.step("end")
    game.pass_rounds()
    assert game.offers("The Nihilist") == []


def test_daeg_charges_a_card_when_an_agenda_is_scored_or_stolen(game):
    install(game, "daeg_first_net_cat", "Dr. Nuka Vrolyck", "The Supplier")
    game.runner.uses("The Supplier")  # a hosted card is no power counter
    game.runner.steals("Pop-Up Embassy")
    assert game.offers("daeg_first_net_cat") == ["Dr. Nuka Vrolyck", "No"]
    game.runner.chooses("daeg_first_net_cat", "Nuka")
    game.corp.scores("Pop-Up Embassy")
    game.runner.chooses("daeg_first_net_cat", "Nuka")
    assert game.counters_on("Dr. Nuka Vrolyck") == {"power": 4}


def test_stoneship_chart_room_charges_if_there_is_a_card_to_charge(game):
    install(game, "Stoneship Chart Room")
    assert game.offers("Stoneship Chart Room") == ["trash it, draw 2"]
    install(game, "Dr. Nuka Vrolyck")
    game.runner.uses("Stoneship Chart Room", "power")
    assert game.counters_on("Dr. Nuka Vrolyck") == {"power": 3}
    assert game.runner.heap == ["Stoneship Chart Room"]


def test_crash_space_prevents_three_meat_damage(game):
    install(game, "Crash Space")
    game.send("damage", kind="net", amount=1)
    assert game.offers("Crash Space") == []
    game.send("damage", kind="meat", amount=5)
    assert game.view["winner"] is None
    game.runner.chooses("Crash Space", "prevent 3")
    assert (game.runner.hand, game.runner.heap, game.findings) == (2, ["Crash Space"], [])


def test_decoy_prevents_one_tag(game):
    install(game, "Decoy")
    game.runner.adjusts(tags=2)
    game.runner.chooses("Decoy", "prevent 1")
    assert (game.runner.tags, game.runner.heap) == (1, ["Decoy"])


def test_hackerspace_makes_unique_friends_cheaper_and_the_hand_larger(game):
    install(game, "Hackerspace", "Decoy")
    assert game.offers("Hackerspace") == []
    for title, hand_size in (("Kati Jones", 5), ("Mystic Maemi", 7)):
        game.runner.installs(title)
        game.runner.chooses("Hackerspace", "1 less")
        assert game.runner.hand_size == hand_size
    assert game.changes["runner credits"] == -1
    game.runner.names("Kati Jones", "trash")
    assert game.runner.hand_size == 5


def test_lago_paranoa_shelter_draws_at_the_corps_first_root_install(game):
    install(game, "Lago Paranoá Shelter")
    game.corp.installs("Velvet Rope", "hq")
    assert game.offers("Lago Paranoá Shelter") == []
    game.corp.installs()
    deck = game.runner.deck
    game.runner.chooses("Lago Paranoá Shelter", "draw")
    assert (game.runner.hand, game.runner.deck) == (6, deck - 2)
    game.corp.installs(server="remote2")
    assert game.offers("Lago Paranoá Shelter") == []


def test_london_library_lends_programs_for_a_turn(game):
    install(game, "London Library", "Toffee Hammer")
    for title in ("Dog Whistle", "Tunnel Borer"):
        game.runner.uses("London Library", "install")
        game.runner.installs(title)
    game.runner.uses("London Library", "back to hand")
    game.runner.chooses("London Library", "Dog Whistle")
    assert game.changes == {"runner clicks": -3, "runner hand": -1}
    game.next_turn()
    assert game.runner.heap == ["Tunnel Borer"]


@pytest.mark.parametrize(("points", "lost"), [(2, 0), (3, 1)])
def test_manuel_costs_a_card_to_trash_at_threat_three(game, points, lost):
    install(game, "Manuel Lattes de Moura")
    game.runner.has(tags=1, points=points)
    game.turn_of("corp")
    hand = game.corp.hand
    game.corp.does("trash_resource", card="manuel_lattes_de_moura")
    assert (game.corp.credits, game.corp.hand) == (48, hand - lost)


def test_muertos_gang_member_leaves_the_corp_a_free_rez(game):
    game.corp.installs("Basalt Curtain", "hq")
    install(game, "Muertos Gang Member")
    assert "derez" in game.card_lines[-1]
    game.runner.uses("Muertos Gang Member")
    game.corp.rezzes("Basalt Curtain")
    assert (game.changes, game.findings) == ({"runner hand": 1}, [])


def test_paules_cafe_takes_off_a_credit_for_each_unique_connection_once_a_turn(game):
    install(game, "paules_cafe", "Kati Jones", "Mr. Li", "Decoy")
    assert len(game.offers("paules_cafe")) == 1
    for _ in range(2):
        game.runner.uses("paules_cafe", "−1 click")
    assert game.changes == {"runner clicks": -2, "runner hand": -2}
    for price in (1 + 2, 1 + 4):
        game.mark()
        game.runner.uses("paules_cafe", "install")
        game.runner.installs("Dog Whistle")
        assert game.changes == {"runner credits": -price}


def test_personal_workshop_installs_a_hosted_card_for_nothing(game):
    install(game, "Personal Workshop")
    assert len(game.offers("Personal Workshop")) == 1
    game.runner.uses("Personal Workshop", "−1 click")
    game.runner.uses("Personal Workshop", "−1 credit")
    assert game.changes == {"runner clicks": -1, "runner hand": -1, "runner credits": -1}
    game.pass_rounds()
    game.mark()
    game.runner.uses("Personal Workshop", "install")
    game.runner.installs("Toffee Hammer")
    assert (game.changes, game.counters_on("Personal Workshop")) == ({}, {})


def test_the_supplier_installs_a_hosted_card_for_two_less(game):
    install(game, "The Supplier")
    game.runner.uses("The Supplier")
    assert game.changes == {"runner clicks": -1, "runner hand": -1}
    game.pass_rounds()
    game.mark()
    game.runner.chooses("The Supplier", "install")
    game.runner.installs("Lunchbox Deck")
    assert game.changes == {"runner credits": -1}
    game.pass_rounds()
    assert not any("install" in label for label in game.offers("The Supplier"))


def test_street_peddler_installs_one_of_three_cards_for_one_less(game):
    deck = game.runner.deck
    install(game, "Street Peddler")
    game.turn_of("corp")
    game.mark()
    game.runner.uses("Street Peddler")
    game.runner.installs("Dog Whistle")
    assert game.changes == {"runner credits": -3}
    assert (game.runner.deck, game.runner.unseen_discards) == (deck - 3, 2)


@pytest.mark.parametrize(("title", "hand", "deck"), [("Rolodex", 0, 3), ("Tri-maf Contact", 3, 0)])
def test_a_resource_costs_cards_when_it_is_trashed(game, title, hand, deck):
    install(game, title)
    before = game.runner.deck
    game.runner.send("discard", title)  # another copy, from the grip
    game.runner.names(title, "trash")
    assert (game.runner.hand, game.runner.deck) == (4 - hand, before - deck)


def test_word_on_the_street_pays_when_an_older_agenda_is_scored(game):
    game.corp.installs("Tidal Data Farm")
    install(game, "Word on the Street")
    game.corp.scores("Tidal Data Farm")
    assert game.changes == {"corp points": 2, "runner credits": 4, "runner hand": 1}
    assert game.runner.heap == ["Word on the Street"]


def test_word_on_the_street_costs_a_point_and_then_does_no_more(game):
    game.corp.installs("Pop-Up Embassy")
    install(game, "Word on the Street")
    game.corp.has(points=5)
    game.corp.scores("Tidal Data Farm")
    assert (game.changes, game.view["winner"]) == ({"corp points": 1}, None)
    game.corp.scores("Pop-Up Embassy")
    assert game.changes == {"corp points": 1}
