"""What a cube's balance is made of. Each game names its own aspects."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.cards.catalog import Card


@dataclass(frozen=True)
class Aspect:
    """A way to sort a cube's cards into groups."""

    title: str
    group_of: Callable[[Card], str | int | None]  # None for a card that is in none
    adds_up: bool = False  # its numbers' total matters too


def printed_number(fact: str) -> Callable[[Card], int | None]:
    return lambda card: x if isinstance(x := card.facts.get(fact), int) else None


def in_words(keyword: object) -> str | None:
    return str(keyword).replace("_", " ").capitalize() if keyword else None


TYPE = Aspect("Type", lambda card: in_words(card.type))
COST = Aspect("Cost", printed_number("cost"))
