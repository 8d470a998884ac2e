"""Who has met whom, and on which sides."""

from collections import Counter
from collections.abc import Iterable

from assistant.tournament.model import Round


class History:
    def __init__(self, rounds: Iterable[Round]) -> None:
        self.byes = Counter[int]()
        self.games = Counter[tuple[int, int]]()  # by the players in the order of the sides
        self.as_first, self.as_second = Counter[int](), Counter[int]()
        for round_ in rounds:
            self.byes.update(round_.byes)
            for pairing in round_.tables:
                for first, second in map(pairing.by_side, range(len(pairing.games))):
                    self.games[first, second] += 1
                    self.as_first[first] += 1
                    self.as_second[second] += 1

    def met(self, one: int, other: int) -> int:
        """How many games they have played together."""
        return self.games[one, other] + self.games[other, one]

    def balance(self, player: int) -> int:
        """How many more games on the first side than on the second."""
        return self.as_first[player] - self.as_second[player]

    def in_side_order(self, one: int, other: int) -> tuple[int, int]:
        """A rematch swaps sides. Otherwise whoever has had the first side more takes the second.

        With nothing to choose between them, the order stays as given.
        """

        def claim(first: int, second: int) -> tuple[int, int, int]:
            return self.games[first, second], self.balance(first), self.as_first[first]

        return (one, other) if claim(one, other) <= claim(other, one) else (other, one)
