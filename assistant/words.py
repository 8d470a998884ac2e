"""Small pieces of English for messages."""

import itertools
from collections.abc import Iterable, Iterator

ROOM_FOR_NUMBER = 10


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def join(items: Iterable[object], conjunction: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def namesakes(name: str, longest: int) -> Iterator[str]:
    """Sam, then "Sam (2)" and so on. A long name is cut to make room for its number."""
    yield name
    for number in itertools.count(2):
        yield f"{name[: longest - ROOM_FOR_NUMBER].strip()} ({number})"
