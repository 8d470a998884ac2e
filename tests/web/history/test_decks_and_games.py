"""Decks and results, as the totals follow every later change."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers.cube_nights import CORP, RUNNER, Night, add_cube


@pytest.fixture
def night(site):
    add_cube(site.services.store)
    night = Night(site, seats="ABC", cards=CORP[:9] + RUNNER[:9]).whole()
    for seat in (1, 2, 3):
        night.builds(seat, night.pile(seat, 1)[:2])
        night.builds(seat, night.pile(seat, 2)[:2], "runner")
    return night


def played(night, card):
    (found,) = (x for x in night.store.history.cards(1) if x.card.id == card)
    return found.pools, found.decks, found.games, found.wins


def test_decks_are_secret_until_their_tournament_is_over_and_count_by_side(night):
    before = night.store.history.cards(1)
    desk = night.tournament()
    round_ = desk.pair()
    (match,), (bye,) = round_.tables, round_.byes
    desk.post("/result", pairing=match.id, game=0, outcome="first")  # as the Corp
    desk.post("/result", pairing=match.id, game=1, outcome="tie")
    night.put_away()
    assert night.store.history.cards(1) == before
    assert not any(each.pools for each in before)

    desk.post("/rounds", do="end")
    first, second, rested = (desk.event.players[x].seat.number for x in (*match.players, bye))
    assert played(night, night.pile(first, 1)[0]) == (1, 1, 1, 1)
    assert played(night, night.pile(first, 2)[0]) == (1, 1, 1, 0)
    assert played(night, night.pile(second, 2)[0]) == (1, 1, 1, 0)
    assert played(night, night.pile(rested, 1)[0]) == (1, 1, 0, 0)
    assert played(night, night.pile(first, 1)[2]) == (1, 0, 0, 0)

    desk.post("/result", pairing=match.id, game=0, outcome="second")
    assert played(night, night.pile(second, 2)[0]) == (1, 1, 1, 1)
    night.builds(first, night.pile(first, 1)[1:])
    assert played(night, night.pile(first, 1)[2]) == (1, 1, 1, 0)
    desk.post("/rounds", do="reopen")
    assert night.store.history.cards(1) == before


def test_an_agreed_result_is_no_game(night):
    desk = night.tournament()
    desk.post("/result", pairing=desk.pair().tables[0].id, outcome="first", whole="yes")
    desk.post("/rounds", do="end")
    assert night.store.history.sample(1)[2:4] == (6, 0)


def test_with_no_tournament_decks_count_once_the_table_is_put_away_or_packed_up(night):
    assert played(night, CORP[0]) == (0, 0, 0, 0)
    night.put_away()
    assert played(night, CORP[0]) == (1, 1, 0, 0)
    night.put_away("no")
    night.send(type="packup", cards=CORP[:2])
    assert night.store.history.sample(1).waiting == 1
    night.send(type="packup", cards=CORP[2:9] + RUNNER[:9])
    assert played(night, CORP[0]) == (1, 1, 0, 0)


def test_a_list_that_was_only_begun_is_no_deck(night):
    night.builds(1, CORP[:1])
    night.put_away()
    assert played(night, CORP[0]) == (0, 0, 0, 0)


def test_a_restore_takes_the_history_back_with_it(site, night, tableside, tmp_path):
    before = night.store.history.cards(1)
    tableside("backup", tmp_path / "backup.zip")
    Night(site).whole()
    assert night.store.history.cards(1) != before
    tableside("restore", tmp_path / "backup.zip")
    assert night.store.history.cards(1) == before


def test_a_damaged_summary_is_worked_out_again(night, home):
    night.put_away()
    before = night.store.history.cards(1)
    with closing(sqlite3.connect(home / "tableside.db")) as stored, stored:
        stored.execute("UPDATE past_draft SET summary = '{\"game', stale = 1")
    assert night.store.history.cards(1) == before


@pytest.mark.parametrize(
    ("identity", "counted"), [("demo_halcyon_holdings_quietly_everywhere", 1), ("another", 0)]
)
def test_a_tracked_game_with_no_tournament_counts_if_it_has_the_drafts_identity(
    site, night, identity, counted
):
    night.put_away()
    line = {"format": "netrunner-game", "seats": ["B", "A"], "identities": {"corp": identity}}
    game = site.load([line])
    assert played(night, night.pile(2)[0]) == (1, 1, 0, 0)
    site.send(game, {"type": "result", "winner": "corp"})
    assert played(night, night.pile(2)[0]) == (1, 1, counted, counted)
    site.send(game, {"type": "void", "event": 1})
    assert played(night, night.pile(2)[0]) == (1, 1, 0, 0)
