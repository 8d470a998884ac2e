"""Seeded events with drops and late entries. The judge here keeps its own books."""

from collections import Counter
from itertools import combinations

import pytest

from assistant.tournament import rounds
from assistant.tournament.standings import standings
from tests.helpers.tournaments import Evening


class Books:
    def __init__(self, evening):
        self.evening, self.rules = evening, evening.event.rules
        self.played, self.byes, self.balance = set(), Counter(), Counter()

    def is_repeat(self, first, second):
        one_way = self.rules.has_one_side_a_round
        return (first, second) in self.played or (not one_way and (second, first) in self.played)

    def can_meet_afresh(self, one, other):
        if self.rules.system != "half-draft":
            return not (self.is_repeat(one, other) and self.is_repeat(other, one))
        sides = {self.evening.event.players[player].side for player in (one, other)}
        return len(sides) == 2 and not {(one, other), (other, one)} & self.played

    def could_avoid_repeats(self, players):
        """By trying every way, which shares nothing with the matching under test."""
        if not players:
            return True
        one, *others = players
        return any(
            self.could_avoid_repeats([player for player in others if player != other])
            for other in others
            if self.can_meet_afresh(one, other)
        )

    def fair_byes(self, field, number):
        """Each choice of byes that gives nobody one more than they must have."""
        if self.rules.system == "half-draft":
            side_of = {player: self.evening.event.players[player].side for player in field}
            larger = Counter(side_of.values()).most_common(1)[0][0]
            field = [player for player in field if side_of[player] == larger]
        fewest = sum(sorted(self.byes[player] for player in field)[:number])
        choices = combinations(reversed(field), number)
        return [set(byes) for byes in choices if sum(self.byes[p] for p in byes) == fewest]

    def check_next_round(self):
        event = self.evening.event
        field = [s.player.id for s in standings(event) if not s.player.dropped]
        round_ = self.evening.pair()
        assert sorted(p for pairing in round_.pairings for p in pairing.players) == sorted(field)

        fair = self.fair_byes(field, len(round_.byes))
        assert set(round_.byes) in fair
        clean = (b for b in fair if self.could_avoid_repeats([p for p in field if p not in b]))
        lowest_clean = next(clean, None)
        if lowest_clean is not None:
            assert not any(self.is_repeat(*pairing.players) for pairing in round_.tables)
            assert len(round_.byes) > 1 or set(round_.byes) == lowest_clean

        for first, second in (pairing.players for pairing in round_.tables):
            if self.rules.system == "half-draft":
                assert (event.players[first].side, event.players[second].side) == self.rules.sides
            elif self.rules.has_one_side_a_round and (second, first) not in self.played:
                assert self.balance[first] <= self.balance[second]
            self.played.add((first, second))
            self.balance.update({first: 1, second: -1})
        self.byes.update(round_.byes)


def run(rules, players, seed, number_of_rounds=None, comings_and_goings=True):
    evening = Evening(rules, players, seed)
    books = Books(evening)
    for number in range(number_of_rounds or rounds.planned_rounds(evening.event)):
        books.check_next_round()
        evening.play_at_random()
        if comings_and_goings and evening.rng.random() < 0.4:
            leaver = evening.rng.choice(evening.event.active)
            leaver.dropped = sum(p.side == leaver.side for p in evening.event.active) > 2
        if comings_and_goings and evening.rng.random() < 0.2:
            evening.enters(f"Late {number}")
    return evening, books


@pytest.mark.parametrize("rules", ["double", "single", "sideless"])
@pytest.mark.parametrize("players", [*range(4, 13), 17, 33])
def test_swiss_never_repeats_a_game_or_a_bye_that_it_could_avoid(rules, players):
    for seed in range(3):
        run(rules, players, seed)


@pytest.mark.parametrize(("rules", "players"), [("double", 127), ("single", 128)])
def test_the_largest_events_keep_the_same_promises_and_find_a_champion(rules, players):
    evening, _ = run(rules, players, seed=1, number_of_rounds=4)  # the benchmark plays them all
    rounds.start_cut(evening.event, 8)
    for _ in range(2):
        evening.play_at_random()
        evening.pair()
    evening.play_at_random()
    assert evening[evening.champion].id in evening.event.seeds


@pytest.mark.parametrize("rules", ["double", "single", "half"])
@pytest.mark.parametrize("players", range(4, 8))
def test_a_small_event_can_go_on_after_everyone_has_met(rules, players):
    for seed in range(3):
        run(rules, players, seed, number_of_rounds=2 * players)


@pytest.mark.parametrize("players", range(8, 17))
def test_a_half_draft_pairs_only_across_sides(players):
    for seed in range(4):
        run("half", players, seed, number_of_rounds=5)


@pytest.mark.parametrize("players", [8, 16, 32])
def test_single_sided_players_have_each_side_equally_often(players):
    _, books = run("single", players, seed=2, number_of_rounds=4, comings_and_goings=False)
    assert set(books.balance.values()) == {0}


@pytest.mark.parametrize("players", range(2, 13))
def test_a_round_robin_takes_the_fewest_rounds_and_shares_out_the_sides(players):
    evening, met, balance = Evening("robin", players), Counter(), Counter()
    assert rounds.planned_rounds(evening.event) == players - 1 + players % 2
    for _ in range(players - 1 + players % 2):
        for first, second in (pairing.players for pairing in evening.pair().tables):
            met[frozenset((first, second))] += 1
            balance.update({first: 1, second: -1})
        evening.play_at_random()
    assert list(met.values()) == [1] * (players * (players - 1) // 2)
    assert max(map(abs, balance.values())) <= 1


@pytest.mark.parametrize("seed", range(12))
def test_a_round_robin_is_completed_after_a_drop_and_a_late_entry(seed):
    evening, met = Evening("robin", 4 + seed % 5, seed), Counter()
    while rounds.planned_rounds(evening.event) > len(evening.event.rounds):
        met.update(frozenset(pairing.players) for pairing in evening.pair().tables)
        evening.play_at_random()
        if len(evening.event.rounds) == 1:
            evening["P0"].dropped = True
        if len(evening.event.rounds) == 2:
            evening.enters("Late")
    assert set(met.values()) == {1}
    assert all(met[frozenset((a.id, b.id))] for a, b in combinations(evening.event.active, 2))
