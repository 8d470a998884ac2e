"""Whatever stands on a list's line is understood, reported or refused."""

import pytest

from assistant.decks.lists import read_lists
from assistant.games.destiny import DESTINY
from assistant.games.netrunner import NETRUNNER
from tests.helpers import deck_cards, destiny

CATALOGS = {"netrunner": deck_cards.catalog(), "destiny": destiny.CATALOG}


def read(text, game=NETRUNNER):
    (listed,) = read_lists(text.encode(), "list", CATALOGS[game.id], game.list_words)
    return listed


def titles(listed, game=NETRUNNER):
    assert not listed.problems
    return {CATALOGS[game.id].card(card).title: n for card, n in listed.counts.items()}


@pytest.mark.parametrize(
    "line",
    [
        "Hedge Fund (3x)",
        "Hedge Fund [x3]",
        "Hedge Fund [3]",
        "Hedge Fund (3 copies)",
        "Hedge Fund (3x) (System Gateway)",
        "Hedge Fund (System Gateway) (3x)",
        "3 Hedge Fund (3x)",
        "3 Hedge Fund (System Gateway #75)",
        "3 Hedge Fund (Operation)",
        "3x Hedge Fund (075)",
        "3x Hedge Fund( 75) 2 sets needed ",
        "3x Hedge Fund( 75) ●● 3 sets needed",
        "3x Hedge Fund 2 sets needed ●",
        "**3x** Hedge Fund",
        "*3x* _Hedge Fund_",
        "- `3` __Hedge Fund__",
        "| Count | Name |\n|:-:|---|\n| **3x** | [Hedge Fund](https://example.org/a) |",
        "Operations (3 cards, 0 influence):\n3 Hedge Fund",
        "**Operations – 3 cards**\n3 Hedge Fund\nTotal: 3 cards, 0 influence",
        "3 Operations\n3 Hedge Fund",
        "Operation: 3 Hedge Fund",
        "Event: Hedge Fund x3",
        "Cards: 3 Hedge Fund",
    ],
)
def test_three_copies_with_nothing_to_report(line):
    listed = read(line)
    assert (titles(listed), listed.notes) == ({"Hedge Fund": 3}, [])


@pytest.mark.parametrize(
    ("line", "reported"),
    [
        ("3 Hedge Fund (proxy)", "proxy"),
        ("3 Hedge Fund (2 proxies)", "2 proxies"),
        ("3 Hedge Fund [foil] (System Gateway)", "foil"),
        ("Hedge Fund (XYZ) 3", "XYZ"),
        ("3 Hedge Fund // money", "money"),
        ("3 Hedge Fund # money", "money"),
        ("3 Hedge Fund\n~~Wall~~", "Wall"),
        ("3 Hedge Fund\nSideboard (2 cards):\n2 Wall", "Wall"),
        ("Event: Riot\n3 Hedge Fund", "Riot"),
        ("Name,Count\nHedge Fund (borrowed),3", "borrowed"),
    ],
)
def test_what_is_passed_over_is_reported(line, reported):
    listed = read(line)
    (note,) = listed.notes
    assert titles(listed) == {"Hedge Fund": 3} and reported in note


def test_a_remark_on_every_line_is_reported_once():
    (note,) = read("1 Wall (foil)\n1 Plan (foil)\n1 Riot (foil)").notes
    assert note.endswith('"foil". The same on 2 more lines.')


@pytest.mark.parametrize(
    "line", ["3 Hedge Fund (2x)", "3 Hedge Fund (2)", "Hedge Fund (2 spare)", "Hedge Fund (three)"]
)
def test_what_may_change_the_count_is_refused(line):
    (problem,) = read(line).problems
    assert "count" in problem


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        *(
            (line, 2)
            for line in (
                "eKnight, Old",
                "eknight – old",
                "EKNIGHT, OLD",
                "1x eKnight (First Light #2)",
                "Elite Knight, Old",
                "ELITE Knight (First Light #2)",
                "Knight, Old (Elite)",
                "2x Knight, Old [elite]",
                "Knight (Elite), Old",
                "Knight, Old (Elite) (First Light #2)",
                "Knight, Old (First Light #2) (Elite)",
                "Knight, Old - elite",
                "Knight (First Light #2, Elite)",
                "Knight (Elite, First Light #2)",
                "Knight (Old, elite)",
                "Knight, Old (e)",
                "Knight, Old (2 dice)",
                "Character: eKnight, Old",
                "Characters (20 points, 2 dice):\n2 Knight, Old",
                "Name,Subtitle,Elite\nKnight,Old,yes",
                'Name,Count,Dice\n"Knight, Old",1,2',
            )
        ),
        ("Knight, Old (non-elite)", 1),
        ("Knight, Old (1 die)", 1),
        ("1x Knight, Old (16 points)", 1),
        ("Name,Subtitle,Elite\nKnight,Old,no", 1),
    ],
)
def test_the_ways_to_say_elite(line, dice):
    listed = read(line, DESTINY)
    assert (titles(listed, DESTINY), listed.notes) == ({"Knight, Old": dice}, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Knight, Old (elit)", 'does "elit" make'),
        ("1x Knight, Old (elit) (First Light #2)", 'does "elit" make'),
        ("Knight, Old (20 points)", 'does "20 points" make'),
        ("2x Knight, Old (non-elite)", "two ways"),
        ("2x Veteran (Elite)", "two ways"),
        ("Knight, Old (First Light #2, elit)", "elit"),
        ("eGuard", "can't be elite"),
        ("eKnight", "several cards"),
    ],
)
def test_a_doubt_about_elite_is_refused(line, cause):
    (problem,) = read(line, DESTINY).problems
    assert cause in problem


def test_a_card_that_is_found_by_its_number_alone_is_reported():
    (note,) = read("Knight two dice (First Light #2)", DESTINY).notes
    assert '"Knight two dice (First Light #2)" as "Knight, Old"' in note
    (note,) = read("3x [Fonds](https://netrunnerdb.com/fr/card/30075) (proxy)").notes
    assert '"3x Fonds (proxy)" as "Hedge Fund"' in note


@pytest.mark.parametrize("caption", ["Cards", "Event"])
def test_a_mistyped_card_after_a_caption_is_not_taken_for_a_summary(caption):
    (problem,) = read(f"{caption}: 3 Hedge Fundd\n1 Wall").problems
    assert 'Did you mean "Hedge Fund"' in problem


def test_a_title_that_starts_with_an_e_is_not_elite():
    assert titles(read("Elder\nELDER (First Light #11)", DESTINY), DESTINY) == {"Elder": 2}


@pytest.mark.parametrize(("lines", "points", "cards"), [("eVeteran", 11, 1), ("2 Veteran", 16, 2)])
def test_a_non_unique_elite_is_one_character(lines, points, cards):
    deck = read(lines, DESTINY).as_deck()
    assert destiny.judged(deck).totals["points"] == points
    assert DESTINY.decks.on_the_table(deck, destiny.CATALOG).total() == cards
