"""Seeded cuts of every size, with drops, slips and exports along the way."""

from collections import Counter

import pytest

from assistant.tournament import cut
from tests.helpers.tournaments import Evening, exported, read, top

CUTS = [*((size, "double") for size in (4, 8, 16)), *((size, "single") for size in range(2, 18))]


def standing(event):
    """All that a file must carry."""

    def names(players):
        return [event.players[player].name for player in players]

    games = [
        (pairing.table, names(pairing.players), pairing.sides_open, pairing.points)
        for pairing in event.rounds[-1].tables
    ]
    places = [each.player.name for each in cut.placings(event)]
    return games, names(event.seeds), names(cut.still_in(event)), places


def through_a_file(evening):
    copy = Evening("single", [])
    copy.event = read(exported(evening.event))
    return copy


@pytest.mark.parametrize(("size", "elimination"), CUTS)
@pytest.mark.parametrize(("seed", "drop_rate"), [(0, 0), (1, 0), (2, 0.1), (3, 0.25)])
def test_a_cut_has_one_champion_and_any_export_goes_on_the_same(size, elimination, seed, drop_rate):
    evening = top(size, elimination, seed=seed * 100 + size)
    event, rng = evening.event, evening.rng
    while not evening.champion:
        for one, other in (evening.names(game.players) for game in evening.round.unreported):
            if evening.table_of(one).sides_open and rng.random() < 0.8:
                evening.chooses(**{one: rng.choice(["corp", "runner"])})
            evening.wins(rng.choice([one, other]))
            assert standing(through_a_file(evening).event) == standing(event)
        staying = [player for player in cut.still_in(event) if not event.players[player].dropped]
        rng.shuffle(staying)
        evening.drops(*evening.names(p for p in staying[2:] if rng.random() < drop_rate))
        if not evening.champion:
            copy = through_a_file(evening)
            evening.pair(), copy.pair()
            assert standing(copy.event) == standing(event)
    assert through_a_file(evening).champion == evening.champion
    losses = Counter(game.loser for round_ in event.rounds for game in round_.tables)
    lives, (champion,) = 1 + (elimination == "double"), cut.still_in(event)
    assert losses[champion] < lives
    withdrawn = {player for round_ in event.rounds for player in round_.withdrawn}
    assert all(losses[p] == lives for p in set(event.seeds) - withdrawn - {champion})


@pytest.mark.parametrize(("size", "elimination"), [*CUTS[:3], (3, "single"), (16, "single")])
@pytest.mark.parametrize("seed", range(10))
def test_a_slip_on_any_game_is_undone_whole(size, elimination, seed):
    evening = top(size, elimination, seed=seed)
    evening.play_at_random()
    while not evening.champion and evening.rng.random() < 0.85:
        evening.pair().clock = evening.round.clock.started(len(evening.event.rounds))
        evening.play_at_random()
    before = evening.event.model_copy(deep=True)
    for round_, game in before.pairings():
        for name in evening.names([game.loser, game.winner]):
            evening.really_won(name, before.number_of(round_))
        assert evening.event.rounds == before.rounds


def test_games_that_come_back_from_different_corrections_have_tables_of_their_own():
    evening = top(16, seed=1)
    evening.play_at_random()
    evening.pair()
    for _ in range(150):
        (loser,) = evening.names([evening.rng.choice(evening.event.rounds[0].tables).loser])
        evening.really_won(loser, round_=1)
        assert len({game.table for game in evening.round.tables}) == 4
