"""Destiny's deck building: the Rivals rulebook's Customization, then constructed decks."""

import json
from collections import Counter

import pytest

from assistant.decks.comparison import compare
from assistant.decks.deck import Deck
from assistant.games.destiny import DESTINY
from tests.helpers.destiny import CATALOG, counts, deck_of, judged
from tests.helpers.needs import shared

LIMITED = ["destiny-draft", "destiny-sealed"]


def faults(deck, *how, severity="violation", **more):
    return [f.code for f in judged(deck, *how, **more).findings if f.severity == severity]


@pytest.fixture(params=LIMITED)
def limited(request):
    """Sealed "builds a deck using the same customization rules as the draft"."""
    return lambda deck, **more: faults(deck, request.param, **more)


def test_a_team_has_up_to_30_points_of_characters_and_plots(limited):
    assert limited(deck_of("2 Knight, Young", "2 Pilot")) == []
    assert limited(deck_of("2 Knight, Young", "2 Pilot", "Red Scheme")) == ["team-points"]
    assert judged(deck_of("2 Knight, Old", "2 Smuggler", "Bargain")).totals == {"points": 30}


def test_an_elite_character_takes_two_copies(limited):
    deck = deck_of("2 Pilot")
    assert limited(deck, pool=Counter(deck.cards)) == []
    assert limited(deck, pool=Counter(deck.cards) - counts("Pilot")) == ["not-in-pool"]


def test_another_version_of_a_character_is_no_second_copy(limited):
    deck = deck_of("2 Knight, Young")
    pool = Counter(deck.cards) - counts("Knight, Young") + counts("Knight, Old")
    assert limited(deck, pool=pool) == ["not-in-pool"]


def test_a_pick_that_went_unscanned_may_be_the_second_copy(limited):
    deck = deck_of("2 Pilot")
    assert limited(deck, pool=Counter(deck.cards) - counts("Pilot"), unseen=1) == []


def test_a_rivals_character_is_never_elite_but_in_constructed(limited):
    deck = deck_of("2 Rival Clerk")
    assert limited(deck) == limited(deck, pool=Counter(deck.cards), unseen=5) == ["not-in-pool"]
    assert faults(deck) == []


@pytest.mark.parametrize(
    ("colour", "character"), [("Blue", "Tyrant"), ("Red", "Guard"), ("Yellow", "Smuggler")]
)
def test_a_coloured_card_needs_a_character_of_its_colour(limited, colour, character):
    assert limited(deck_of(character, f"{colour} Neutral A")) == []
    assert limited(deck_of("Rival Picker", f"{colour} Neutral A")) == ["colour"]


def test_gray_cards_go_in_any_deck_and_a_plot_gives_no_colour(limited):
    assert limited(deck_of("Rival Picker")) == []
    assert limited(deck_of("Tyrant", "Red Scheme")) == ["colour"]


@pytest.mark.parametrize(("size", "legal"), [(19, False), (20, True), (30, True), (31, False)])
def test_a_deck_has_20_to_30_cards_beside_its_team_and_battlefield(limited, size, legal):
    deck = deck_of("Pilot", "Scheme", size=size)
    assert limited(deck) == ([] if legal else ["deck-size"])
    assert judged(deck).size == size


def test_there_is_no_copy_limit(limited):
    assert limited(deck_of("Pilot", "7 Dodge Aside")) == []


def test_heroes_and_villains_mix_in_team_and_deck(limited):
    assert limited(deck_of("Pilot", "Tyrant", "Smuggler", "Gray Hero A", "Gray Villain A")) == []
    assert limited(deck_of("Pilot", "Gray Villain A")) == []


def test_printed_restrictions_and_permissions_hold_in_a_draft(limited):
    assert limited(deck_of("Rival Novice", "Darth Vader")) == ["team-restriction"]
    assert limited(deck_of("Turncoat", "Red Villain Gun")) == []


def test_a_reprint_in_the_pool_is_the_same_card(limited):
    deck = deck_of("Pilot", "01050")
    assert limited(deck, pool=Counter(deck.cards) - counts("01050") + counts("09050")) == []


def test_the_heist_needs_a_spare_sentinel(limited):
    deck = deck_of("Pilot", "The Heist")
    assert limited(deck, pool=Counter(deck.cards)) == ["team-restriction"]
    assert limited(deck, pool=Counter(deck.cards) + counts("Sentinel")) == []
    assert faults(deck) == faults(deck_of("Pilot", "The Heist", "Sentinel")) == []
    assert faults(deck, severity="gap") == ["team-restriction"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([], "team-restriction"),
        (["Pilot", "Scheme", "Bargain"], "team-restriction"),
        (["Pilot", "2 Scheme"], "team-restriction"),
        (["Knight, Young", "Knight, Old"], "team-restriction"),
        (["3 Pilot"], "team-restriction"),
        (["4 Guard"], None),
        (["5 Guard"], "team-points"),
        (["Pilot", "Swamp"], "battlefield"),
        (["Pilot", "Swamp", "Two Homes"], None),
        (["Pilot", "Tyrant"], "wrong-side"),
        (["Pilot", "Gray Villain A"], "wrong-side"),
        (["Smuggler", "Gray Villain A"], None),
        (["Smuggler", "Gray Villain A", "Gray Hero A"], "wrong-side"),
        (["Pilot", "3 Dodge Aside"], "copy-limit"),
        (["Pilot", "2 01050", "09050"], "copy-limit"),
        (["Pilot", "2 01051", "09051"], "copy-limit"),
        (["Pilot", "4 Swarm"], None),
        (["Pilot", "5 Swarm"], "copy-limit"),
    ],
)
def test_a_constructed_deck(lines, expected):
    assert faults(deck_of(*lines)) == ([expected] if expected else [])


def test_a_constructed_deck_has_exactly_30_cards_and_a_battlefield():
    assert faults(deck_of("Pilot", size=29)) == faults(deck_of("Pilot", size=31)) == ["deck-size"]
    assert faults(deck_of("Pilot", battlefield=None)) == ["battlefield"]
    assert faults(deck_of("Pilot", "Two Homes"), severity="warning") == ["battlefield"]


@pytest.mark.parametrize(
    ("team", "points"),
    [
        (["Commander", "3 Clone"], 9 + 3 * 7),
        (["2 Cyborg", "3 Guard"], 12 + 3 * 6),
        (["Architect", "Moon"], 10 + 1),
        (["Gunner", "Moon"], 11 + 1),
        (["Gunner", "Scheme"], 11 + 2),
        (["Stray", "Pilot"], 8 + 10),
        (["2 Stray"], 12),
        (["Pilot", "2 Two Faces"], 10 + 3),
        (["2 Veteran"], 16),
    ],
)
def test_printed_costs(team, points):
    assert judged(deck_of(*team)).totals == {"points": points}


def test_two_dice_of_a_non_unique_character_are_one_elite_if_only_that_fits():
    result = judged(deck_of("2 Knight, Young", "2 Veteran"))
    assert (result.legal, result.totals["points"]) == (True, 26)
    assert [finding.code for finding in result.findings] == ["read-as-elite"]


@pytest.mark.parametrize(
    ("card", "met", "unmet"),
    [
        ("Rival Novice", ["Tyrant"], ["Darth Vader"]),
        ("Vengeance", ["2 Knight, Old"], ["Knight, Old"]),
        ("No Sides", ["Smuggler"], ["Smuggler", "Pilot"]),
        ("Needs Must", ["2 Guard"], ["2 Tyrant", "Guard"]),
        ("Pupil", ["Knight, Young"], ["Pilot"]),
        ("Forager", ["Elder"], ["Forager"]),
        ("The Cell", ["Pilot", "Stray"], ["Pilot", "Clone"]),
    ],
)
def test_include_only_if(card, met, unmet):
    assert faults(deck_of(card, *met)) == []
    assert faults(deck_of(card, *unmet)) == ["team-restriction"]


def test_a_plot_that_asks_for_one_colour_and_single_copies(limited):
    assert limited(deck_of("All Alike", "Pilot", "Clone", size=20)) == []
    assert limited(deck_of("All Alike", "Pilot", "Stray", size=20)) == ["team-restriction"]
    assert limited(deck_of("All Alike", "Pilot", "2 Swarm", size=20)) == ["team-restriction"]


def test_the_truce_joins_two_enemies_and_bars_gray():
    def truce(*more):
        team = "Ceasefire", "Kylo Ren", "Rey", "Blue Hero A", "Blue Villain A"
        return faults(deck_of(*team, *more, filler="Blue Neutral"))

    assert truce() == []
    assert truce("Swarm") == truce("Smuggler") == ["team-restriction"]


def several(kind, number):
    return [f"{kind} {letter}" for letter in "ABCDEF"[:number]]


@pytest.mark.parametrize(
    ("team", "allowed", "too_far"),
    [
        (["Turncoat"], ["2 Red Villain Gun"], "Yellow Villain Gear"),
        (["Heiress"], ["2 Yellow Villain Gear"], "Yellow Villain A"),
        (["Impostor"], several("Yellow Villain", 5), "Yellow Villain Gear"),
        (["Impostor"], several("Yellow Villain", 5), "Gray Villain A"),
        (["Fixer", "Pilot"], several("Yellow Villain", 6), "Yellow Villain Gear"),
        (["Chief", "Pilot"], ["2 Gray Villain A"], "Gray Villain B"),
        (
            ["Chief", "2 Raider"],
            several("Gray Hero", 5) + several("Gray Villain", 4),
            "Gray Villain F",
        ),
        (["Traitor"], several("Blue Hero", 4), "Blue Hero F"),
        (
            ["Impostor", "Raider"],
            [*several("Yellow Villain", 5), "Gray Villain A"],
            "Gray Villain B",
        ),
    ],
)
def test_printed_permissions_reach_just_so_far(team, allowed, too_far):
    assert judged(deck_of(*team, *allowed)).findings == []
    assert faults(deck_of(*team, *allowed, too_far)) == ["wrong-side"]


def test_second_copies_of_different_cards_are_left_to_the_judge():
    deck = deck_of("Traitor", "2 Blue Hero A")
    assert (faults(deck), faults(deck, severity="warning")) == ([], ["wrong-side"])


def test_five_villain_cards_of_any_colour_are_a_warning_as_swdestinydb_allows_them():
    (finding,) = judged(deck_of("Impostor", *several("Gray Villain", 5))).findings
    assert (finding.code, finding.severity) == ("wrong-side", "warning")
    assert '"up to 5 Yellow villain cards"' in finding.message
    assert faults(deck_of("Impostor", *several("Gray Villain", 6))) == ["wrong-side"]
    assert faults(deck_of("Impostor", "Red Villain A")) == ["colour"]


def test_one_more_copy_of_two_cards():
    team = "Pilot", "One More"
    assert faults(deck_of(*team, "3 Dodge Aside", "5 Swarm")) == []
    assert faults(deck_of(*team, "4 Dodge Aside")) == ["copy-limit"]
    assert faults(deck_of(*team, "3 Dodge Aside", "5 Swarm", "3 01051")) == ["copy-limit"]


def test_two_different_moves_lie_under_their_plot_and_ignore_every_restriction():
    team = "Knight, Young", "Drills"
    result = judged(deck_of(*team, "Lunge", "Feint", size=32))
    assert (result.findings, result.size) == ([], 30)
    assert faults(deck_of(*team, "2 Lunge", size=32)) != []
    assert faults(deck_of(*team, "Lunge", "Feint", "Riposte", size=33)) != []


@pytest.mark.parametrize(
    ("lines", "warnings"),
    [
        (["Pilot", "Order"], ["unchecked-text"]),
        (["Spy", "Yellow Villain A"], ["unchecked-text", "colour", "wrong-side"]),
        (["2 Knight, Young", "Pilot", "Posse"], ["unchecked-text"]),
        (["2 Knight, Young", "2 Spy", "Posse"], ["unchecked-text"] * 2 + ["team-points"]),
    ],
)
def test_a_later_sets_text_gets_a_warning_and_accuses_nobody(lines, warnings):
    deck = deck_of(*lines)
    assert (faults(deck), faults(deck, severity="warning")) == ([], warnings)


def test_a_later_sets_text_excuses_only_what_it_could():
    assert faults(deck_of("Pilot", "Order", "Gray Villain A")) == ["wrong-side"]
    assert faults(deck_of("2 Knight, Young", "2 Pilot", "Posse")) == ["team-points"]


@pytest.mark.parametrize(
    ("on_the_table", "verdict"),
    [
        (["Pilot", "2 Guard", "2 01050"], "matches"),
        (["2 Pilot", "2 Guard", "01050", "09050"], "matches"),
        (["3 Pilot", "2 Guard", "2 01050"], "differs"),
        (["Pilot", "Guard", "2 01050"], "incomplete"),
    ],
)
def test_an_elite_is_one_card_on_the_table_and_a_reprint_will_do(on_the_table, verdict):
    deck = Deck(cards=counts("2 Pilot", "2 Guard", "2 01050"))
    assert compare(deck, counts(*on_the_table), DESTINY.decks, CATALOG, 2).verdict == verdict


def test_the_published_decks_pass(tableside, tmp_path):
    tableside("cards", "import", "destiny", shared("cards/destiny"))
    decks = [json.loads(line) for line in shared("decks/destiny.jsonl").read_text().splitlines()]
    (tmp_path / "all.json").write_text(json.dumps(decks))
    check = "deck", "check", tmp_path / "all.json", "--format", "destiny", "--json"
    answers = map(json.loads, tableside(*check).stdout.splitlines())
    doubted = {
        deck["name"]: [finding["severity"] for finding in answer["findings"]]
        for deck, answer in zip(decks, answers, strict=True)
        if any(finding["code"] == "wrong-side" for finding in answer["findings"])
    }
    # Its character allows five Yellow villain cards; three of its five are Gray or Red.
    assert (len(decks), doubted) == (150, {"arh-1760": ["warning"]})
