"""Cards that act from the setup, a hand or an access. Playing them honestly accuses nobody."""

import pytest

from assistant.games.netrunner.cards.text import expend_cost
from tests.helpers import published
from tests.helpers.playing import Playing, made_up

OWN = {
    card.id: card
    for card in (
        made_up(
            "adam_compulsive_hacker",
            "runner",
            "runner_identity",
            "You start the game with 3 different directive cards installed.",
        ),
        *(
            made_up(name, "runner", "resource", subtypes=["directive"], cost=0)
            for name in (
                "always_be_running",
                "safety_first",
                "find_the_truth",
                "neutralize_all_threats",
            )
        ),
        made_up(
            "slash_and_burn_agriculture",
            "corp",
            "agenda",
            "[click], 1[credit], trash this agenda from HQ: Place 2 advancement counters.",
        ),
        made_up(
            "quantum_predictive_model",
            "corp",
            "agenda",
            "If the Runner accesses this with a tag, add it to your score area.",
            agenda_points=1,
            advancement_requirement=3,
        ),
        made_up(
            "imp", "runner", "program", "Access → A counter: Trash the card you are accessing."
        ),
        made_up("cyberdex_trial", "corp", "operation", "Purge virus counters."),
        made_up("hostile_takeover", "corp", "agenda", "When you score it, take 1 bad publicity."),
    )
}


@pytest.fixture(params=["made up", "published"])
def cards(request):
    return OWN if request.param == "made up" else published.cards()


def violations(game):
    return [code for code, severity in game.findings if severity == "violation"]


@pytest.mark.parametrize("turns_late", [0, 1])
def test_adam_starts_with_three_directives_and_pays_for_a_fourth(cards, turns_late):
    adam = cards["adam_compulsive_hacker"]
    game = Playing(identities={"runner": adam.id}, cards=[adam])
    for _ in range(turns_late):
        game.next_turn()
    for name in ("always_be_running", "safety_first", "find_the_truth"):
        game.runner.installs(cards[name], ends_turn=True)
    assert (len(game.runner.rig), game.runner.hand, game.runner.credits) == (3, 5, 5)
    if not turns_late:
        game.corp.send("mulligan")
        assert (game.view["active"], game.corp.clicks) == ("corp", 3)
        game.next_turn()
    game.runner.installs(cards["neutralize_all_threats"])
    assert (game.runner.clicks, game.runner.hand, game.findings) == (3, 4, [])


@pytest.mark.parametrize("entered_as", ["play", "effect", "reveal", "trash", "discard"])
def test_an_agenda_used_from_hq_excuses_the_score_however_it_is_entered(cards, entered_as):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.send(entered_as, cards["slash_and_burn_agriculture"])
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert (game.corp.points, violations(game)) == (1, [])


def test_every_published_card_that_works_from_hq_costs_its_click_and_credit():
    found = [card for card in published.cards().values() if expend_cost(card) is not None]
    assert {"tree_line", "angelique_garza_correa", "eminent_domain"} < {card.id for card in found}
    for card in found:
        game = Playing()
        game.corp.plays(card)
        assert (game.corp.clicks, game.corp.credits, game.corp.hand) == (2, 4, 5)
        assert (game.corp.discard, game.findings) == ([card.id], [])


def test_an_agenda_that_scores_itself_on_access_needs_no_turn_or_advancement(cards):
    game = Playing()
    game.next_turn()
    game.send("run", server="hq")
    game.send("score", cards["quantum_predictive_model"])
    assert (game.corp.points, game.corp.hand, game.view["active"]) == (1, 4, "runner")
    assert game.findings == []


def test_a_card_may_have_trashed_what_the_runner_could_not_afford(cards):
    game = Playing()
    game.next_turn()
    game.runner.installs(cards["imp"], paid=5)
    game.send("run", server="rd")
    game.runner.send("trash", "Vending Empire")
    assert game.findings == [("no-credits", "warning")]


def test_a_purge_by_a_card_may_be_entered_as_the_action(cards):
    game = Playing()
    game.corp.plays(cards["cyberdex_trial"])
    game.corp.does("purge")
    assert game.findings == [("no-clicks", "warning")]


def test_bad_publicity_that_nobody_entered_may_have_paid(cards):
    game = Playing()
    game.corp.scores(cards["hostile_takeover"])
    game.next_turn()
    game.send("run", server="hq")
    game.runner.send("spend", amount=6)
    assert game.findings == [("no-credits", "warning")]


def test_bad_publicity_pays_once_in_a_run_events_run():
    game = Playing()
    game.corp.adjusts(bad_publicity=2)
    game.next_turn()
    game.runner.plays("Bin Day")
    game.runner.send("spend", amount=1)
    game.runner.send("spend", amount=6)
    assert (game.runner.credits, game.findings) == (0, [])
