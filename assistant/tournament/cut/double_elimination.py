"""Double elimination: its brackets, and how far a cut has got in its own."""

from collections import Counter

from assistant.tournament.cut.bracket import BracketGame
from assistant.tournament.model import Pairing, Tournament

# The seeds at the first round's tables, two by two.
SEEDING = {
    4: (1, 4, 2, 3),
    8: (1, 8, 4, 5, 2, 7, 3, 6),
    16: (1, 16, 8, 9, 5, 12, 4, 13, 3, 14, 6, 11, 7, 10, 2, 15),
}
# For each round before the final, its games by number, with the games that the winner and the
# loser go on to. The loser of a game in the lower bracket goes nowhere.
ROUTES: dict[int, list[dict[int, tuple[int, int | None]]]] = {
    4: [
        {1: (3, 4), 2: (3, 4)},
        {3: (6, 5), 4: (5, None)},
        {5: (6, None)},
    ],
    8: [
        {1: (5, 7), 2: (5, 7), 3: (6, 8), 4: (6, 8)},
        {5: (9, 11), 6: (9, 10), 7: (10, None), 8: (11, None)},
        {9: (14, 13), 10: (12, None), 11: (12, None)},
        {12: (13, None)},
        {13: (14, None)},
    ],
    16: [
        {1: (13, 9), 2: (13, 9), 3: (14, 10), 4: (14, 10)}
        | {5: (15, 11), 6: (15, 11), 7: (16, 12), 8: (16, 12)},
        {9: (17, None), 10: (18, None), 11: (19, None), 12: (20, None)}
        | {13: (21, 20), 14: (21, 19), 15: (22, 18), 16: (22, 17)},
        {17: (23, None), 18: (23, None), 19: (24, None), 20: (24, None)}
        | {21: (27, 25), 22: (27, 26)},
        {23: (25, None), 24: (26, None), 27: (30, 29)},
        {25: (28, None), 26: (28, None)},
        {28: (29, None)},
        {29: (30, None)},
    ],
}


class DoubleElimination:
    """The bracket, filled in from the cut's games.

    Games are found by their players, since a host may move a table and other programs number
    theirs otherwise. An imported cut of another size takes the next bracket up, with empty seats.
    """

    def __init__(self, tournament: Tournament) -> None:
        seeds = dict(enumerate(tournament.seeds, 1))
        size = min(size for size in SEEDING if size >= len(seeds))
        self.games = _empty_bracket(size)
        *_, self.final, self.second_final = self.games.values()
        self.losses = Counter[int | None]()
        self.misfits = 0  # games for which the bracket has no place
        self._waiting: dict[int, BracketGame] = {}
        for seat, seed in enumerate(SEEDING[size]):
            self._send(seeds.get(seed), seat // 2 + 1)
        for round_ in tournament.cut_rounds:
            for player in round_.withdrawn:
                self._withdraw(player)
            for pairing in round_.tables:
                self._play(pairing)

    @property
    def is_won_in_one_final(self) -> bool:
        """The finalist who had not lost has won, or the other has left."""
        final = self.final
        return bool(final.winner) and not (final.pairing and self.losses[final.pairing.loser] == 1)

    def next_games(self) -> list[BracketGame]:
        """Those of the earliest round that has any left to pair."""
        ready = [game for game in self.games.values() if game.is_ready]
        return [game for game in ready if game.round == ready[0].round]

    def _send(self, player: int | None, number: int | None) -> None:
        if number is None:
            return
        game = self.games[number]
        game.players.append(player)
        if player:
            self._waiting[player] = game
        if len(game.players) == 2 and None in game.players:
            self._settle(game, loser=None)

    def _settle(self, game: BracketGame, loser: int | None) -> None:
        self._send(game.winner, game.winner_to)
        self._send(loser, game.loser_to)

    def _withdraw(self, player: int) -> None:
        if game := self._waiting.pop(player, None):
            game.withdrawn = player
            self._settle(game, loser=None)

    def _play(self, pairing: Pairing) -> None:
        game = self._game_of(*pairing.players)
        if game is None:
            self.misfits += 1
            return
        game.pairing = pairing
        for player in pairing.players:
            del self._waiting[player]
        if pairing.loser:
            self.losses[pairing.loser] += 1
            self._settle(game, pairing.loser)
            # An imported cut may have had a needless second final, whose result then stands.
            self.misfits += game is self.second_final and self.losses[pairing.loser] == 1

    def _game_of(self, one: int, other: int) -> BracketGame | None:
        """Other programs cross their brackets otherwise, so two players who have got equally far
        may meet. Their opponents here then meet each other.
        """
        game, theirs = self._waiting.get(one), self._waiting.get(other)
        if not (game and game.is_ready and theirs and theirs.is_ready):
            return None
        if (game.round, game.is_lower) != (theirs.round, theirs.is_lower):
            return None
        (displaced,) = set(game.entrants) - {one}
        theirs.players[theirs.players.index(other)] = displaced
        game.players = [one, other]
        self._waiting[displaced] = theirs
        return game


def _empty_bracket(size: int) -> dict[int, BracketGame]:
    """By number, in the order of play."""
    games = [
        BracketGame(number, round_, loser_to is None, winner_to, loser_to)
        for round_, routes in enumerate(ROUTES[size], 1)
        for number, (winner_to, loser_to) in routes.items()
    ]
    final, round_ = len(games) + 1, len(ROUTES[size]) + 1
    games.append(BracketGame(final, round_, winner_to=final + 1, loser_to=final + 1))
    games.append(BracketGame(final + 1, round_ + 1))
    return {game.number: game for game in games}
