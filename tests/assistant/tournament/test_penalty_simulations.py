"""Tournaments in which judges and the host do anything, in any order."""

import datetime

import pytest

from assistant.common.errors import InputError
from assistant.tournament import cut, editing, results, rounds
from assistant.tournament.cut import corrections
from assistant.tournament.judges import enforcing, forfeits, penalties
from assistant.tournament.judges.rulings import Penalty
from tests.helpers.tournaments import Evening

NOW = datetime.datetime(2026, 1, 10, 19)


class Night(Evening):
    def edit(self, act):
        """As the store does it: a refusal changes nothing."""
        before = self.event.model_copy(deep=True)
        try:
            act()
            enforcing.enforce(self.event, before)
        except InputError:
            self.event = before

    def someone(self):
        return self.rng.choice(cut.still_in(self.event) or list(self.event.players))

    def penalise(self):
        kind, player = self.rng.choice(["game loss"] * 5 + ["disqualification"]), self.someone()
        game = self.rng.choice([None, *penalties.games_to_lose(self.event, player)])
        penalty = Penalty(key="", player=player, kind=kind, judge="Jo", time=NOW)
        penalties.give(self.event, penalty, game)

    def withdraw(self):
        penalties.withdraw(
            self.event, self.rng.randint(1, len(self.event.penalties) + 1), "Jo", NOW
        )

    def correct(self):
        games = [game for round_ in self.event.rounds for game in forfeits.games_in(round_)]
        for game in self.rng.sample(games, min(1, len(games))):
            outcome = self.rng.choice(["first", "second"])
            if game.round.in_cut:
                corrections.record(self.event, game.pairing.id, outcome, 0)
            else:
                results.record(self.event, game.pairing.id, game.number, outcome)

    def change_pairings(self):
        for round_ in self.event.rounds[-1:]:
            editing.pair_by_hand(self.event, round_, self.someone(), self.someone())

    def take_back(self):
        rounds.take_back(self.event)

    def put_back(self):
        rounds.put_back(self.event)

    def go_on(self, elimination):
        games = [game for round_ in self.event.rounds for game in forfeits.games_in(round_)]
        if unplayed := [game for game in games if game.is_open]:
            for game in unplayed:
                results.record(self.event, game.pairing.id, game.number, "first")
        elif len(self.event.rounds) >= 2 and not self.event.seeds:
            rounds.start_cut(self.event, 4, elimination)
        else:
            self.pair()


def check(event):
    for penalty in event.penalties.values():
        games = forfeits.lost_by(event, penalty)
        assert penalty.stands or not games
        assert penalty.kind == "disqualification" or len(games) <= 1
        for game in games:
            assert not game.is_open
            # In the cut someone goes on even if both have lost.
            assert game.scores[penalty.player] == 0 or game.round.in_cut
    for player in event.disqualified:
        assert event.players[player].dropped
        assert cut.champion(event) != event.players[player]
        assert not any(x.is_open for r in event.rounds for x in forfeits.games_in(r, player))


@pytest.mark.parametrize("elimination", ["single", "double"])
@pytest.mark.parametrize("rules", ["single", "double"])
def test_each_loss_is_served_once_and_no_disqualified_player_plays_on_or_wins(rules, elimination):
    for seed in range(8):
        night = Night(rules, 9, seed)
        meddling = [night.penalise] * 3 + [night.withdraw, night.correct, night.change_pairings]
        for step in range(50):
            if step < 30:
                night.edit(night.rng.choice([*meddling, night.take_back, night.put_back]))
                check(night.event)
            night.edit(lambda night=night: night.go_on(elimination))
            check(night.event)
        assert night.champion
