"""What came of a draft: who sat where, their decks, and those decks' games."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import BaseModel

from assistant.tournament.cut import champion
from assistant.tournament.model import Tournament


class PlayedGame(NamedTuple):
    player: int  # their entry in a tournament, or their seat at a draft
    side: str
    won: bool


class BuiltDeck(BaseModel):
    seat: int
    side: str
    identity: str | None = None
    cards: dict[str, int]
    games: int = 0
    wins: int = 0


class Sequel(BaseModel):
    players: dict[int, str] = {}  # their ids, by seat
    decks: list[BuiltDeck] = []
    # Why there are none to show: the decks are secret while they may still be played.
    waits_for_tournament: str | None = None  # its id
    waits_for_host: bool = False

    @property
    def is_waiting(self) -> bool:
        return bool(self.waits_for_tournament or self.waits_for_host)


def games_of(tournament: Tournament) -> Iterator[PlayedGame]:
    """Twice for each game that was played. Byes, agreed results and double losses were not.

    A game whose sides nobody gave can't be put down to a deck.
    """
    sides = tournament.rules.sides or ("", "")
    for _, pairing in tournament.pairings():
        is_unplayed = pairing.is_bye or pairing.whole or pairing.agreement
        for index, game in enumerate(() if is_unplayed or pairing.sides_open else pairing.games):
            if game.points and any(game.points):
                points = dict(zip(pairing.players, game.points, strict=True))
                for player, side in zip(pairing.by_side(index), sides, strict=True):
                    yield PlayedGame(player, side, points[player] > min(game.points))


def is_over(tournament: Tournament) -> bool:
    return tournament.put_away or champion(tournament) is not None
