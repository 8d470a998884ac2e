"""Small pieces of English for messages, and comparing what people type."""

import itertools
import unicodedata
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


def normalise(title: str) -> str:
    """A title without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", title.replace("™", "")).casefold()
    # Lm takes out the modifier-letter apostrophe, which Python counts as a letter.
    return "".join(c for c in letters if c.isalnum() and unicodedata.category(c) != "Lm")
