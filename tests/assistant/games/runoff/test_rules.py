"""Runoff's set-up and the Corporations' turn, in the order of the text."""

from collections import Counter

import pytest

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.games.runoff.cards import demo_set, faction_of, is_character
from assistant.games.runoff.setup import Box
from tests.helpers.runoff import CARDS, CORPS, LUMEN, MERIDIAN, RUNNERS, VERDANT, Playing, ids

ICE = "Container Stack"
BOX = Box(demo_set())


@pytest.fixture
def game():
    return Playing()


@pytest.fixture
def turn(game):
    """The Runners' part of the first turn."""
    game.corps_pass()
    return game


def listed(game, deck):
    return Counter({game.header.card(c).title: n for c, n in game.header.decks[deck].items()})


@pytest.mark.parametrize("players", [1, 2, 3])
def test_each_player_has_a_runner_faction_and_there_is_one_corp_more(players):
    view = Playing(players).view()
    assert len({seat["faction"] for seat in view["seats"]}) == players
    assert len(view["corps"]) == players + 1
    assert view["findings"] == []


@pytest.mark.parametrize(
    ("runners", "corps", "problem"),
    [
        (RUNNERS[:2], CORPS[:2], "Choose 3 Corps for 2 players"),
        (RUNNERS[:1], CORPS[:3], "Choose 2 Corps for 1 player"),
        ((), CORPS[:1], "1 to 3 players"),
        ((*RUNNERS, "Pilgrim"), CORPS, "1 to 3 players"),
        (("Juno Marsh", "Pilgrim"), CORPS[:3], "Only one player can have a Drifter"),
        (("Soapbox",), CORPS[:2], "Choose each Runner"),
        (RUNNERS[:1], (MERIDIAN, "nbn"), "no ice or upgrades for NBN"),
    ],
)
def test_any_other_line_up_is_not_set_up(runners, corps, problem):
    with pytest.raises(InputError, match=problem):
        BOX.table_line(ids(*runners), corps)


def test_a_faction_needs_two_characters():
    box = Box(c for c in demo_set() if c.id not in ids("Pilgrim", "Wren Adeyemi"))
    assert list(box.characters) == ["heckler", "tinkerer"]
    assert box.most_players == 2


def test_each_player_starts_with_a_single_character(game):
    assert game.runners(1) == {"Juno Marsh": "ready"}
    assert game.runners(2) == {"Odile Farrow": "ready"}


def test_the_mega_deck_is_the_runner_factions_installable_cards_and_one_of_each_other_character():
    event = Card(
        id="e", title="Event", side="runner", type="event", facts={"faction_id": "drifter"}
    )
    deck = Box([*demo_set(), *demo_set(), event]).mega_deck([CARDS["Juno Marsh"]])
    assert [c.id for c in deck if is_character(c)] == ids("Pilgrim", "Wren Adeyemi")
    assert {c.type for c in deck} == {"runner_identity", "resource", "hardware", "program"}
    assert set(map(faction_of, deck)) == {"drifter", "neutral_runner"}
    assert deck.count(CARDS["Bolt Cutters"]) == 4


def test_each_corps_deck_is_its_ice_and_upgrades():
    facts = {"faction_id": MERIDIAN}
    others = [Card(id=t, title=t, side="corp", type=t, facts=facts) for t in ("asset", "agenda")]
    deck = Box([*demo_set(), *others]).corp_decks(CORPS[:2])[MERIDIAN]
    own = Counter(card.type for card in deck if faction_of(card) != "neutral_corp")
    assert own == {"ice": 7, "upgrade": 2}
    assert set(map(faction_of, deck)) == {MERIDIAN, "neutral_corp"}


def test_neutral_ice_is_dealt_evenly(game):
    neutral = ("Chain-Link Filter", "Prove You Are Human")
    assert [sum(listed(game, corp)[t] for t in neutral) for corp in CORPS[:3]] == [3, 2, 2]


def test_servers_hold_runner_cards(game):
    game.draws("Night Shift")
    empty = {"ice": [], "property": []}
    assert game.servers() == [{"ice": [], "property": ids("Night Shift")}, empty, empty]


def test_the_corps_play_first(game):
    assert game.view()["due"][0] == {"corp": MERIDIAN, "deck": "own"}
    game.runs(successful=False)
    assert game.findings == [("out-of-turn", "warning")]


def test_the_corps_play_in_any_order_each_drawing_its_own_card_and_then_from_the_mega_deck(game):
    for corp, ice in ((VERDANT, "Sundew"), (MERIDIAN, ICE), (LUMEN, "Cookie Banner")):
        game.draws(ice, corp)
        assert game.view()["due"][0] == {"corp": corp, "deck": "mega"}
        game.draws("Night Shift", corp)
    assert (game.state.stage, game.findings) == ("Turn 1: Runners", [])


def arrange(game, *servers):
    """Each server gets (ice, property) cards."""
    for number, (ice, held) in enumerate(servers, 1):
        for title in [ICE] * ice + ["Night Shift"] * held:
            drawn_to = game.draws(title)
            game.send("move", corp=MERIDIAN, card=CARDS[title].id, server=drawn_to, to=number)


@pytest.mark.parametrize(
    ("servers", "chosen", "why"),
    [
        ([(0, 1), (3, 2), (0, 0)], 2, "Server 2 has the most Runner property (2)."),
        ([(2, 1), (0, 0), (1, 1)], 3, "(1). Server 3 has the least ice (1) of those."),
        ([(1, 0), (0, 0), (0, 0)], 2, "2 and 3 tie for the least ice (0). The lowest number"),
    ],
)
def test_ice_goes_to_the_most_property_then_the_least_ice(game, servers, chosen, why):
    arrange(game, *servers)
    assert game.draws("Runaway Forklift") == chosen
    assert game.servers()[chosen - 1]["ice"][-1] == CARDS["Runaway Forklift"].id
    assert why in game.view()["placed"][-1]["why"]


@pytest.mark.parametrize(
    ("servers", "chosen", "why"),
    [
        ([(0, 0), (0, 0), (1, 4)], 3, "Server 3 is the only one with ice."),
        ([(3, 2), (1, 1), (0, 0)], 2, "with ice count. Server 2 has the least Runner property"),
        ([(1, 1), (2, 1), (3, 2)], 2, "Server 2 has the most ice (2) of those."),
        ([(1, 1), (2, 0), (2, 0)], 2, "2 and 3 tie for the most ice (2). The lowest number"),
        ([(0, 1), (0, 1), (0, 0)], 3, "No server has ice, so all count. Server 3 has the least"),
    ],
)
def test_property_goes_behind_ice_to_the_least_property_then_the_most_ice(
    game, servers, chosen, why
):
    arrange(game, *servers)
    assert game.draws("Hitchhiker") == chosen
    assert why in game.view()["placed"][-1]["why"]


def test_an_upgrade_goes_behind_the_whole_row(game):
    assert game.draws("Bonded Warehouse") is None
    assert game.view()["corps"][MERIDIAN]["upgrades"] == ids("Bonded Warehouse")
    assert not any(server["ice"] for server in game.servers())


def test_a_useless_upgrade_is_discarded_with_all_of_that_corps_bad_publicity(game):
    game.send("bad_publicity", corp=MERIDIAN, by=3)
    game.send("bad_publicity", corp=LUMEN)
    game.draws("Bigger In-Tray")
    assert game.view()["bad_publicity"][MERIDIAN] == 3  # the table decides
    game.send("discard_upgrade", corp=MERIDIAN, card=CARDS["Bigger In-Tray"].id)
    view = game.view()
    assert view["corps"][MERIDIAN]["upgrades"] == []
    assert view["bad_publicity"] == {MERIDIAN: 0, LUMEN: 1, VERDANT: 0}
    assert view["due"][0] == {"corp": MERIDIAN, "deck": "mega"}


def test_a_trashed_upgrade_clears_no_bad_publicity(game):
    game.send("bad_publicity", corp=MERIDIAN)
    game.draws("Bonded Warehouse")
    game.send("move", corp=MERIDIAN, card=CARDS["Bonded Warehouse"].id)
    assert game.view()["discards"][MERIDIAN] == ids("Bonded Warehouse")
    assert game.view()["bad_publicity"][MERIDIAN] == 1


def test_runners_start_with_five_cards_from_the_mega_deck(game):
    game.holds("Hitchhiker", "Night Shift")
    assert [seat["hand_size"] for seat in game.view()["seats"]] == [5, 5]
    assert game.view()["mega_deck"] == listed(game, "mega").total() - 10


def test_a_character_in_an_opening_hand_is_shuffled_back(game):
    game.holds("Hitchhiker", "Pilgrim")
    assert (game.seat()["hand"], game.seat()["shuffle_back"]) == (ids("Hitchhiker"), ids("Pilgrim"))
    assert game.runners() == {"Juno Marsh": "ready"}
    assert game.view()["mega_deck"] == listed(game, "mega").total() - 10
