import datetime
from collections import Counter

import pytest

from assistant.common.errors import InputError
from assistant.decks.checks import Check, DeckList
from assistant.decks.comparison import compare
from assistant.decks.deck import Deck, Pool, Rules
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.decks.construction import agenda_range
from tests.helpers.deck_cards import catalog

CATALOG = catalog()
AMPERE, SHADOW = "ampere_cybernetics_for_anyone", "the_shadow_pulling_the_strings"


def corp(identity="factory", size=45, plan=10, **cards):
    cards = {"plan": plan, **cards}
    return Deck(identity=identity, cards=+Counter(cards | {"filler": size - sum(cards.values())}))


def runner(identity="tinkerer", **cards):
    return Deck(identity=identity, cards=cards | {"padding": 45 - sum(cards.values())})


def judge(deck, format_id="netrunner", on="2026-01-01", pool=None, **options):
    rules = Rules(format=format_id, on=datetime.date.fromisoformat(on), **options)
    return NETRUNNER.decks.check(deck, rules, CATALOG, pool)


def faults(*arguments, **options):
    return [f.code for f in judge(*arguments, **options).findings if f.severity == "violation"]


@pytest.mark.parametrize(
    ("size", "minimum", "points"),
    [(30, 30, 14), (34, 30, 14), (35, 30, 16), (40, 30, 18), (3, 45, 20), (54, 45, 22)],
)
def test_agenda_brackets(size, minimum, points):
    assert list(agenda_range(size, minimum)) == [points, points + 1]


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        (corp(), []),
        (corp(size=44), ["deck-size"]),
        (corp(size=50), ["agenda-points"]),
        (corp(plan=9, big_plan=1), []),
        (corp(plan=11), ["agenda-points"]),
        (corp(size=46, factory=1), ["identity-in-deck"]),
        (corp(factory=1), ["deck-size", "identity-in-deck"]),
        (corp(riot=1), ["wrong-side"]),
        (corp(trend=4, one_off=2), ["copy-limit", "copy-limit"]),
        (corp(garden=15, office=9), []),
        (corp(garden=16), ["influence"]),
        (corp(garden=15, plan=9, costly_plan=1), ["influence"]),
        (corp(plan=9, news_a=1), ["foreign-agenda"]),
        (corp("custom_biotics_engineered_for_success", garden=1), ["banned"]),
        (corp(SHADOW), ["not-in-format"]),
        (runner(), []),
        (runner("first_timer"), ["not-in-format"]),
    ],
)
def test_construction(deck, expected):
    assert faults(deck) == expected


@pytest.mark.parametrize(
    ("deck", "influence"),
    [
        (corp(raman_rai=3, garden=6), 6),
        (corp(raman_rai=3, garden=5), 11),
        (corp(raman_rai=3, heritage_committee=1, garden=5), 13),
        (corp(mumba_temple=3, wall=15), 0),
        (corp(mumba_temple=3, wall=16), 6),
        (corp(size=50, museum_of_history=2), 0),
        (corp(size=49, museum_of_history=2), 4),
        (corp(mumbad_virtual_tour=1, office=7), 0),
        (corp(mumbad_virtual_tour=1, office=6), 2),
        (corp(pad_factory=1, pad_campaign=3), 0),
        (corp(pad_factory=1, pad_campaign=2), 2),
        (runner("the_professor_keeper_of_knowledge", worm=1), 0),
        (runner("the_professor_keeper_of_knowledge", worm=2, riot=1), 6),
    ],
)
def test_influence_exceptions(deck, influence):
    assert judge(deck).totals["influence"] == influence


def test_singleton_identities_and_amperes_agendas():
    def codes(identity, **cards):
        return set(faults(Deck(identity=identity, cards=cards))) - {"deck-size", "agenda-points"}

    assert codes("nova_initiumia_catalyst_impetus", worm=1, riot=1) == set()
    assert codes("nova_initiumia_catalyst_impetus", worm=2) == {"copy-limit"}
    assert codes(AMPERE, news_a=1, news_b=1, plan=1, big_plan=1, costly_plan=1) == set()
    assert codes(AMPERE, news_a=1, news_b=1, news_c=1) == {"foreign-agenda"}
    assert codes(AMPERE, garden=2) == {"copy-limit"}


def test_a_fault_names_the_cards_the_numbers_and_the_cure():
    (finding,) = judge(corp(garden=14, raman_rai=1, plan=8, costly_plan=2)).findings
    assert (
        finding.message
        == "The deck spends 16 influence (Garden 14, Costly Plan 2); the limit is 15."
    )
    assert finding.advice == "Cut 1 influence."


@pytest.mark.parametrize(
    ("on", "deck", "expected"),
    [
        ("2020-06-01", corp(), []),
        ("2020-06-01", corp(relic=1), ["not-in-format"]),
        ("2020-12-31", corp(one_off=1), ["banned"]),
        ("2021-01-01", corp(one_off=1), []),
        ("2021-03-01", corp(one_off=1), []),
        ("2020-06-01", corp(trend=1), ["banned"]),
        ("2020-06-01", runner("tinkerer"), ["banned"]),
        ("2021-06-01", corp(trend=3), []),
        ("2021-06-01", corp(trend=1, one_off=1), ["banned"]),
        ("2022-06-01", corp(trend=3), []),
        ("2022-06-01", corp(trend=1, one_off=1), ["banned"]),
        ("2023-06-01", corp(office=5), []),
        ("2023-06-01", corp(office=5, garden=1), ["influence"]),
        ("2024-06-01", corp(office=3, garden=12), []),
        ("2024-06-01", corp(office=3, garden=13), ["influence"]),
        ("2024-06-01", corp(office=20, garden=1), []),
        ("2025-06-01", corp(plan=6, big_plan=3), []),
        ("2025-06-01", corp(plan=4, big_plan=4), ["banned"]),
    ],
)
def test_the_list_in_force_on_the_day(on, deck, expected):
    assert faults(deck, "netrunner-standard", on) == expected


def test_a_list_can_be_chosen_by_name_and_is_always_shown():
    chosen = judge(corp(one_off=1), "netrunner-standard", list="list 2020")
    assert not chosen.legal
    assert "List 2020" in chosen.rules_used
    assert "Card data of 2026-01-01" in chosen.rules_used
    with pytest.raises(InputError, match="began on 2020-01-01"):
        judge(corp(), "netrunner-standard", "2019-01-01")


def test_a_draft_deck_has_no_influence_copy_or_faction_limits():
    deck = corp(SHADOW, size=30, plan=3, news_a=4, garden=20)
    pool = Pool(Counter(deck.cards))
    assert faults(deck, "netrunner-draft", pool=pool) == []
    assert faults(deck, "netrunner-draft", pool=pool, printed_limits=True) == ["copy-limit"]
    assert faults(corp(SHADOW, size=35, plan=7), "netrunner-draft") == ["agenda-points"]


def test_draft_identities():
    assert faults(corp("factory", 30, 7), "netrunner-draft") == ["not-in-format"]
    assert faults(corp("branch_office", 30, 7), "netrunner-draft") == ["not-in-format"]
    assert faults(corp("branch_office", 30, 7), "netrunner-draft", faction_identities=True) == []


def test_a_card_beyond_the_pool_is_a_fault_unless_a_lost_scan_may_explain_it():
    deck = corp(SHADOW, size=30, plan=7, garden=2)
    drafted = Counter(deck.cards) - Counter(garden=2)
    assert faults(deck, "netrunner-draft", pool=Pool(drafted, unseen=1)) == ["not-in-pool"]
    assert faults(deck, "netrunner-draft", pool=Pool(drafted, unseen=2)) == []


def verdict(deck, counted=None, **change):
    found = deck.everything
    found.update(change)
    result = compare(deck, +found, NETRUNNER.decks, CATALOG, counted)
    return result.verdict, result.summary


def test_the_three_verdicts():
    deck = corp(size=49, trend=3)
    assert verdict(deck) == ("matches", "all 49 cards and the identity")
    assert verdict(deck, trend=-1, relic=1) == ("differs", "missing 1 Trend, extra 1 Relic")
    assert verdict(deck, trend=1) == ("differs", "extra 1 Trend")
    assert verdict(deck, factory=-1) == ("incomplete", "1 unread: 1 Factory")


def test_a_short_read_is_one_unread_until_the_judge_has_counted():
    deck = corp(size=49, trend=3)
    assert verdict(deck, trend=-1) == ("incomplete", "1 unread: 1 Trend")
    assert verdict(deck, 49, trend=-1) == (
        "incomplete",
        "1 unread: 1 Trend, but the count of 49 is right: find those by eye",
    )
    assert verdict(deck, 48, trend=-1) == (
        "differs",
        "missing 1 Trend, 48 cards counted, 49 listed",
    )


@pytest.mark.parametrize(
    ("deck", "also_read", "expected"),
    [
        (runner("adam_compulsive_hacker"), {"order_a": 1, "order_b": 1, "order_c": 1}, "matches"),
        (runner("adam_compulsive_hacker"), {f"order_{n}": 1 for n in "abcd"}, "differs"),
        (runner("adam_compulsive_hacker"), {"order_a": 2}, "differs"),
        (runner(), {"order_a": 1}, "differs"),
        (runner(), {"tinkerer": 2}, "matches"),
        (runner(), {"dreamer": 1}, "differs"),
        (runner(rebirth=1), {"dreamer": 1}, "matches"),
        (runner(rebirth=1), {"spliced": 1}, "differs"),
        (runner(dj_fenris=1), {"spliced": 1}, "matches"),
    ],
)
def test_cards_that_are_kept_outside_the_deck(deck, also_read, expected):
    assert verdict(deck, **also_read)[0] == expected


def test_scanning_the_copies_that_were_tapped_does_not_hide_a_missing_one():
    check = Check(deck_list=DeckList(player="", side="corp", deck=corp(trend=3)))
    check.tap("trend", 2)
    check.scan({"a": "trend", "b": "trend"})
    assert check.found == {"trend": 2}


def test_scans_and_taps_mix_and_each_copy_counts_once():
    check = Check(deck_list=DeckList(player="", side="corp", deck=corp(trend=3)))
    check.scan({"a": "trend", "b": "trend"})
    check.scan({"b": "trend"})
    check.tap("trend", 1)
    check.scan({"c": "trend"})  # the one that was tapped, read at last
    assert check.found == {"trend": 3}
    check.tap("trend", -1)
    check.scan({"c": "trend"})  # taken off by the judge, though it still lies there
    assert check.found == {"trend": 2}
