"""Rounds of the cut that a corrected result undid, and finding their games again."""

from itertools import count

from assistant.tournament.model import Outcome, Pairing, SetAside, Tournament


def outcomes(tournament: Tournament) -> list[Outcome]:
    """Of the cut's games so far. Tables and sides make no difference to them."""
    return [
        outcome
        for round_ in tournament.cut_rounds
        for outcome in sorted((min(x.players), max(x.players), x.winner) for x in round_.tables)
    ]


def take_last_round(tournament: Tournament) -> None:
    round_ = tournament.rounds.pop()
    tournament.set_aside.append(SetAside(round=round_, after=outcomes(tournament)))


def next_round(tournament: Tournament) -> SetAside | None:
    """The round that once followed from the very results that the cut has now."""
    now = outcomes(tournament)
    return next((kept for kept in reversed(tournament.set_aside) if kept.after == now), None)


def restore(tournament: Tournament, kept: SetAside) -> None:
    """Its pairings are as they were, even if another program made them. A game that was paired
    again meanwhile has its latest result.
    """
    round_ = kept.round.model_copy(deep=True)
    round_.pairings = [take_game(tournament, game.players) or game for game in round_.pairings]
    share_out_tables([game for game in round_.pairings if not game.is_bye])
    tournament.set_aside = [other for other in tournament.set_aside if other is not kept]
    tournament.rounds.append(round_)


def take_game(tournament: Tournament, players: list[int]) -> Pairing | None:
    """Their game, if they were paired once before and have got here past the same opponents."""
    now = outcomes(tournament)
    for kept in reversed(tournament.set_aside):
        if all(_games_of(player, kept.after) == _games_of(player, now) for player in players):
            for game in kept.games_left:
                if set(game.players) == set(players):
                    kept.reused.append(game.id)
                    return game.model_copy(deep=True)
    return None


def share_out_tables(games: list[Pairing]) -> None:
    """A game that comes back may bring another's table number. The first in the list keeps it."""
    taken = set[int]()
    for game in games:
        game.table = next(number for number in count(game.table) if number not in taken)
        taken.add(game.table)


def _games_of(player: int, played: list[Outcome]) -> list[tuple[int, int]]:
    return [(one, other) for one, other, _ in played if player in (one, other)]
