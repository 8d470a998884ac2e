"""What it costs to break ice. Unless a test says, the ice has strength 6 and 3 subroutines."""

import pytest

from tests.helpers.rigs import (
    break_offers,
    encounter,
    face,
    ice,
    is_sure,
    protect,
    rig,
    spends,
)

WALL = ice("barrier")


# The credits for the boosts, and those for the subroutines.
FRACTERS = {
    "Aurora": (4, 6),
    "Battering Ram": (3, 4),
    "BlacKat": (6, 3),
    "Breach": (2, 2),
    "Cleaver": (6, 2),
    "Corroder": (4, 3),
    "Curupira": (5, 3),
    "Gauss": (2, 3),
    "GS Sherman M3": (4, 2),
    "Inti": (10, 3),
    "Makler": (4, 4 - 1),
    "Marjanah": (5, 6),
    "Pressure Spike": (4, 3),
    "Principia": (4, 3),
    "Rising Tide": (5, 3),
    "Snowball": (5, 3),
    "Tremolo": (4, 6),
}
DECODERS = {
    "Abaasy": (6, 3),
    "Abagnale": (4, 3),
    "Buzzsaw": (9, 2),
    "cats_cradle": (5, 3),
    "Cyber-Cypher": (2, 3),
    "Euler": (4, 0),
    "Gordian Blade": (4, 3),
    "GS Striker M1": (4, 2),
    "Passport": (4, 3),
    "Sang Kancil": (6, 3),
    "Shibboleth": (4, 3),
    "Torch": (2, 3),
    "Unity": (5, 3),
    "Utae": (5, 3),
    "ZU.13 Key Master": (5, 3),
}
KILLERS = {
    "Alias": (4, 3),
    "boi_tata": (6, 4),
    "Bukhgalter": (5, 3 - 2),
    "Carmen": (4, 3),
    "Echelon": (9, 3),
    "Faerie": (4, 0),
    "Garrote": (4, 3),
    "GS Shrike M2": (4, 2),
    "Living Mural": (3, 3),
    "Ninja": (6, 3),
    "Num": (0, 6),
    "Odore": (6, 2),
    "Orca": (2, 2),
    "Pipeline": (10, 3),
}
AIS = {
    "Crypsis": (6, 3),
    "Eater": (4, 3),
    "Mayfly": (5, 3),
    "Nanuq": (3, 4),
    "Tunnel Vision": (4, 4),
    "Wyrm": (5, 6 + 9),
}
PRICES = [
    pytest.param(title, kind, sum(price), id=title)
    for kind, prices in (
        ("barrier", FRACTERS),
        ("code_gate", DECODERS),
        ("sentry", KILLERS),
        ("mythic", AIS),
        ("tracer", {"Gingerbread": (4, 3)}),
    )
    for title, price in prices.items()
]


@pytest.mark.parametrize(("title", "kind", "price"), PRICES)
def test_one_tap_boosts_and_breaks(game, title, kind, price):
    face(game, ice(kind), title)
    game.runner.breaks_with(title)
    assert game.changes == {"runner credits": -price}
    assert game.view["run"]["ice_is_dealt_with"]
    assert is_sure(game)


def test_only_an_ai_breaks_ice_of_another_kind(game):
    face(game, ice("mythic", 0), *FRACTERS, *DECODERS, *KILLERS, "Gingerbread", "Chameleon")
    assert not [label for label in game.offers() if label.startswith("break")]


@pytest.mark.parametrize(
    ("title", "kind", "reach", "price"),
    [
        ("Mimic", "sentry", 3, 3),
        ("Morning Star", "barrier", 5, 1),
        ("Yog.0", "code_gate", 3, 0),
        ("Num", "sentry", 8, 6),
        ("Chameleon", "code_gate", 3, 3),
        ("Begemot", "barrier", 3, 1),
        # These boost only with stealth credits.
        ("Afterimage", "sentry", 2, 2),
        ("Corsair", "barrier", 0, 3),
        ("Dagger", "sentry", 0, 3),
        ("Penrose", "code_gate", 2, 3),
        ("Refractor", "code_gate", 2, 3),
    ],
)
def test_a_breaker_with_no_boost_stops_at_its_strength(new_game, title, kind, reach, price):
    face(game := new_game(), ice(kind, reach), title)
    assert spends(game, title) == price
    face(game := new_game(), ice(kind, reach + 1), title)
    assert game.offers(title) == []


@pytest.mark.parametrize(
    ("title", "kind", "stealthy", "plain"),
    [
        ("Afterimage", "sentry", 2, 2),
        ("Corsair", "barrier", 2, 3),
        ("Dagger", "sentry", 2, 3),
        ("Penrose", "code_gate", 2, 3),
        ("Penrose", "barrier", 2, 3),
        ("Refractor", "code_gate", 2, 3),
    ],
)
def test_stealth_credits_pay_for_the_boosts(game, title, kind, stealthy, plain):
    face(game, ice(kind), *["Cloak"] * stealthy, title)
    assert spends(game, title) == plain
    assert [copy["counters"] for copy in game.runner.rig] == [{}] * (stealthy + 1)


@pytest.mark.parametrize(
    ("cloaks", "ice_strength", "price"), [(1, 3, 1), (1, 7, 6 + 3), (2, 7, 4 + 3), (3, 7, 4 + 1)]
)
def test_each_stealth_credit_betters_one_use_of_blackat(game, cloaks, ice_strength, price):
    face(game, ice("barrier", ice_strength), *["Cloak"] * cloaks, "BlacKat")
    assert spends(game, "BlacKat") == price - cloaks


@pytest.mark.parametrize(
    ("title", "kind", "price", "left"),
    [
        ("cerberus_cuj_0_h3", "sentry", 6, {"power": 2}),
        ("cerberus_lady_h1", "barrier", 3, {"power": 2}),
        ("cerberus_rex_h2", "code_gate", 5, {"power": 2}),
        ("Hantu", "sentry", 3, {}),
        ("Propeller", "barrier", 3, {"power": 1}),
        ("Revolver", "sentry", 4, {"power": 3}),
        ("Overmind", "mythic", 6, {}),
        ("Lobisomem", "barrier", 2 + 3, {}),
        ("Lobisomem", "code_gate", 2 + 3, {"power": 2}),
        ("Curupira", "barrier", 5 + 3, {"power": 1}),
        ("Hyperbaric", "code_gate", 10 + 3, {"power": 6}),
        ("Study Guide", "code_gate", 12 + 3, {"power": 6}),
        ("D4v1d", "mythic", 0, {}),
    ],
)
def test_breakers_that_use_counters(game, title, kind, price, left):
    face(game, ice(kind), title)
    assert spends(game, title) == price
    assert game.counters_on(title) == left
    assert game.view["run"]["ice_is_dealt_with"]


@pytest.mark.parametrize(
    ("title", "kind", "counter"),
    [
        ("cerberus_lady_h1", "barrier", "power"),
        ("Hantu", "sentry", "virus"),
        ("Propeller", "barrier", "power"),
        ("Overmind", "sentry", "power"),
        ("Lobisomem", "barrier", "power"),
        ("D4v1d", "sentry", "power"),
    ],
)
def test_with_no_counter_left_there_is_no_button(game, title, kind, counter):
    face(game, ice(kind), title)
    game.put_on(title, **{counter: 0})
    assert game.offers(title) == []


def test_a_poor_runner_is_offered_what_they_can_pay_for(game):
    face(game, WALL, "Corroder")
    game.runner.has(credits=5)
    assert game.offers("Corroder") == ["break 1 subroutine: −5 credits"]


def test_a_boost_is_paid_once_in_an_encounter(game):
    face(game, WALL, "Corroder")
    assert spends(game, "Corroder", "break 1") == 5
    assert spends(game, "Corroder") == 2


@pytest.mark.parametrize(
    ("title", "kind", "second"),
    [
        ("Corroder", "barrier", 7),
        ("Battering Ram", "barrier", 4),
        ("Inti", "barrier", 3),
        ("Gordian Blade", "code_gate", 3),
        ("Pipeline", "sentry", 3),
        ("Snowball", "barrier", 2 + 3),
        ("Study Guide", "code_gate", 3),
        ("Bukhgalter", "sentry", 8),
        ("Makler", "barrier", 8),
    ],
)
def test_the_second_piece_of_ice_in_a_run(game, title, kind, second):
    protect(game, ice(kind))
    face(game, ice(f"{kind} ap"), title)
    game.runner.breaks_with(title)
    assert spends(game, title) == second


@pytest.mark.parametrize(
    ("title", "kind"), [("Alias", "sentry"), ("Breach", "barrier"), ("Passport", "code_gate")]
)
def test_central_breakers_are_no_use_on_a_remote(game, title, kind):
    face(game, ice(kind), title, server="remote1")
    assert game.offers(title) == []


@pytest.mark.parametrize(
    ("title", "kind", "price"), [("Euler", "code_gate", 4 + 4), ("Gauss", "barrier", 6 + 3)]
)
def test_breakers_that_cost_more_after_their_first_turn(game, title, kind, price):
    rig(game, title)
    game.runner.meets(ice(kind))
    assert spends(game, title) == price


def test_penrose_breaks_barriers_only_in_its_first_turn(game):
    rig(game, "Penrose")
    game.runner.meets(ice("barrier", 1))
    assert game.offers("Penrose") == []


@pytest.mark.parametrize(
    ("title", "reach"),
    [("Deus X", 10), ("Endless Hunger", 11), ("Knight", 7), ("Slap Vandal", 6), ("Umbrella", 5)],
)
@pytest.mark.parametrize("beyond", [0, 1])
def test_an_irregular_breaker_stops_at_its_strength(game, title, reach, beyond):
    face(game, ice("code_gate ap", reach + beyond), "Stowaway", title)
    if title == "Knight":
        game.runner.uses(title)
        encounter(game)
    assert bool(break_offers(game, title)) == (not beyond)
