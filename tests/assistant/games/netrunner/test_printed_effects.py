"""What cards do at a table with printed effects.

The cards here are made up, and borrow only the ids that the rules single out.
"""

import json

import pytest

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards import printed
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import printed_worth
from tests.helpers.needs import shared
from tests.helpers.playing import IDENTITIES, Playing, made_up


def with_identity(side, card_id, text=""):
    card = made_up(card_id, side, f"{side}_identity", text)
    return Playing(identities=IDENTITIES | {side: card_id}, cards=[card])


def agenda(card_id, points):
    return made_up(card_id, "corp", "agenda", agenda_points=points, advancement_requirement=3)


@pytest.mark.parametrize(
    ("card", "clicks", "credits", "hand"),
    [
        ("Quarterly Windfall", 2, 9, 5),
        ("Brainstorm Retreat", 2, 4, 8),
        ("Long Lunch", 1, 10, 5),
        ("Year-End Close", 0, 9, 5),
        (made_up("both", "corp", "operation", "Gain 3[credit] and draw 1 card.", cost=1), 2, 7, 6),
        (made_up("three", "corp", "operation", "Gain 1[credit].", subtypes=["triple"]), 0, 6, 5),
        (made_up("maybe", "corp", "operation", "Name a number. Gain 3[credit]."), 2, 5, 5),
    ],
)
def test_plain_gains_draws_and_click_costs_come_from_the_card(card, clicks, credits, hand):
    game = Playing()
    game.corp.plays(card)
    assert (game.corp.clicks, game.corp.credits, game.corp.hand) == (clicks, credits, hand)
    game.corp.does("credit", clicks)
    game.send("end_turn")
    assert game.findings == []


def test_a_run_event_pays_for_one_run():
    game = Playing()
    game.next_turn()
    game.runner.plays("Fire Drill")
    game.send("run", server="hq")
    assert game.runner.clicks == 3
    game.send("run", server="hq")
    assert game.runner.clicks == 2


@pytest.mark.parametrize(
    ("text", "corp", "runner"),
    [
        ("+1 maximum hand size.", 6, 5),
        ("You get +2 maximum hand size.", 7, 5),
        ("Your maximum hand size is increased by 3.", 8, 5),
        ("The Runner gets −2 maximum hand size.", 5, 3),
        ("Each playerʼs maximum hand size is reduced by 1.", 4, 4),
        ("You get +1 maximum hand size for each moon.", 5, 5),
    ],
)
def test_hand_size_follows_the_text(text, corp, runner):
    game = with_identity("corp", "someone", text)
    assert (game.corp.hand_size, game.runner.hand_size) == (corp, runner)


def test_an_unmodelled_card_turns_violations_into_warnings():
    game = Playing()
    game.corp.plays(made_up("Overtime", "corp", "operation", "Gain [click][click]."))
    game.corp.does("credit", 3)
    game.corp.send("spend", amount=50)
    assert game.findings == [("no-clicks", "warning"), ("no-credits", "violation")]


def test_a_facedown_card_puts_nothing_in_doubt():
    game = Playing()
    game.corp.installs("Vending Empire", server="remote1")
    game.corp.send("spend", amount=6)
    assert game.findings == [("no-credits", "violation")]


def test_a_printed_table_applies_no_trigger_and_offers_nothing():
    game = Playing()
    game.corp.rezzes("Vending Empire", "remote1")
    game.corp.rezzes("Shredding Department", "remote2")
    game.next_turn()
    game.next_turn()
    assert (game.corp.credits, game.view["offers"], game.corp.abilities) == (5, [], [])
    assert (game.view["effects"], game.view["changes"]) == ("printed", [])
    assert "credits" in game.corp.unsure


@pytest.mark.parametrize(
    ("card_id", "side", "kind", "clicks"),
    [
        ("director_haas", "corp", "asset", (4, 4)),
        ("victoria_jenkins", "corp", "asset", (3, 3)),
        ("mandatory_upgrades", "corp", "agenda", (4, 4)),
        ("rachel_beckman", "runner", "resource", (3, 5)),
        ("basilar_synthgland_2kvj", "runner", "hardware", (3, 5)),
        ("akshara_sareen", "runner", "resource", (4, 5)),
    ],
)
def test_cards_that_change_the_clicks_each_turn(card_id, side, kind, clicks):
    game, card = Playing(), made_up(card_id, side, kind)
    if side == "corp":
        game.corp.scores(card) if kind == "agenda" else game.corp.rezzes(card, "remote1")
    game.next_turn()
    if side == "runner":
        game.runner.installs(card)
    game.next_turn()
    corp = game.corp.clicks
    game.next_turn()
    assert (corp, game.runner.clicks) == clicks


@pytest.mark.parametrize(
    ("card_id", "change"),
    [
        ("global_food_initiative", -1),
        ("let_them_dream", -1),
        ("evidence_collection_4", -1),
        ("merger", 1),
    ],
)
def test_agendas_worth_more_or_less_when_stolen(card_id, change):
    game = Playing()
    game.corp.scores(agenda(card_id, 2))
    game.next_turn()
    game.runner.steals(agenda(card_id, 2))
    assert (game.corp.points, game.runner.points) == (2, 1 if card_id != "merger" else 3)
    assert game.runner.points == 2 + change


def test_agendas_whose_worth_goes_by_counters():
    game = Playing(settings={"target": 99})
    game.corp.scores(agenda("project_beale", 2), advancements=8)
    game.corp.scores(agenda("megaprix_qualifier", 1))
    game.corp.scores(agenda("megaprix_qualifier", 1))
    game.runner.adjusts(tags=1)
    game.corp.scores(agenda("market_research", 2))
    sleepers = game.corp.scores(agenda("domestic_sleepers", 0))
    assert [card["points"] for card in game.corp.scored] == [4, 1, 2, 3, 0]
    game.corp.send("adjust", counter="agenda", by=2, label=sleepers)
    assert game.corp.points == 11


def test_vacheron_counts_after_four_turns_or_at_once_from_archives():
    game = Playing()
    game.next_turn()
    game.runner.steals(agenda("project_vacheron", 3), "archives")
    game.runner.steals(agenda("project_vacheron", 3))
    for _ in range(8):
        assert game.runner.points == 3
        game.next_turn()
    assert game.runner.points == 6


def test_other_cards_count_in_a_score_area_as_they_say():
    game = Playing()
    game.next_turn()
    curse = made_up("curse", "corp", "asset", "They keep it as an agenda worth −1 agenda point.")
    fame = made_up("fame", "runner", "event", "Keep this as an agenda worth 2 agenda points.")
    game.runner.steals(curse)
    assert game.runner.points == -1
    game.send("steal", label=game.runner.plays(fame))
    assert (game.runner.points, game.runner.discard, game.findings) == (1, [], [])


def test_identities_that_change_the_points_needed():
    harmony = with_identity("corp", "harmony_medtech_biomedical_pioneer")
    assert (harmony.corp.target, harmony.runner.target) == (6, 6)
    game = with_identity("corp", "issuaq_adaptics_sustaining_diversity")
    game.corp.scores("Pop-Up Embassy")
    game.corp.installs(server="remote1", slot="root")
    game.corp.advances("remote1", 2)
    game.next_turn()
    game.next_turn()
    assert game.corp.target == 7
    game.send("score", "Pop-Up Embassy")
    assert (game.corp.target, game.runner.target) == (6, 7)


def test_winning_at_the_same_moment_is_a_draw():
    game = Playing()
    changes = [{"side": side, "counter": "points", "by": 7} for side in ("corp", "runner")]
    game.corp.send("effect", "Petty Invoice", changes=changes)
    assert game.view["winner"] == "draw"


def test_identities_that_change_the_setup():
    assert with_identity("runner", "andromeda_dispossessed_ristie").runner.hand == 9
    assert with_identity("corp", "cyber_bureau_keeping_the_peace").corp.hand == 11
    assert with_identity("runner", "valencia_estevez_the_angel_of_cayambe").corp.bad_publicity == 1
    grndl = with_identity("corp", "grndl_power_unleashed").corp
    assert (grndl.credits, grndl.bad_publicity) == (10, 1)
    assert with_identity("runner", "roomy", "+1[mu]").runner.memory == 5


def test_the_published_cards_are_read_as_the_rulings_say():
    found = [json.loads(p.read_bytes()) for p in shared("cards/netrunner/v2/cards").iterdir()]
    cards = {
        c["id"]: Card(id=c["id"], title="", side=c["side_id"], type=c["card_type_id"], facts=c)
        for c in found
    }
    assert set(cards) >= set(printed.IRREGULAR)
    read = {key: basics(card) for key, card in cards.items()}
    assert (read["day_job"].clicks, read["day_job"].credits) == (4, 10)
    assert (read["blue_level_clearance"].credits, read["blue_level_clearance"].cards) == (5, 2)
    assert (read["the_toolbox"].memory, read["the_toolbox"].link) == (2, 2)
    for plain in ("hedge_fund", "ipo", "diesel", "corroder", "ice_wall", "wall_of_static"):
        assert printed.printed_script(cards[plain]).doubts == (), plain
    worths = [printed_worth(c) for c in cards.values() if c.type != "agenda"]
    assert worths.count(-1) == 6
    for key, card in cards.items():
        text = card.facts.get("stripped_text", "").lower()
        if "gain click" in text and key not in {declared.id for declared in printed.WHOLE}:
            assert "clicks" in {what for _, what in printed.printed_script(card).doubts}, key
