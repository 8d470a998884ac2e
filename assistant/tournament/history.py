"""Who has met whom, and on which sides."""

from collections import Counter
from collections.abc import Iterable

from assistant.tournament.model import Player, Round, Rules


class History:
    def __init__(self, rounds: Iterable[Round]) -> None:
        self.byes = Counter[int]()
        self.games = Counter[tuple[int, int]]()  # by the players in the order of the sides
        self.as_first, self.as_second = Counter[int](), Counter[int]()
        for round_ in rounds:
            self.byes.update(round_.byes)
            for pairing in (pairing for pairing in round_.tables if not pairing.sides_open):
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

    def seated(self, one: Player, other: Player, rules: Rules) -> list[int]:
        """In the order of the sides. A rematch swaps them; otherwise whoever has had the first
        side more takes the second. With nothing to choose, the order stays as given.
        """

        def claim(first: Player, second: Player) -> tuple[int, ...]:
            if rules.system == "half-draft" and rules.sides:
                return (rules.sides.index(first.side),)
            return self.games[first.id, second.id], self.balance(first.id), self.as_first[first.id]

        return [one.id, other.id] if claim(one, other) <= claim(other, one) else [other.id, one.id]
