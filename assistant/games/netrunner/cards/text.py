"""What is printed on a card: its side, subtypes, numbers and rules text."""

import re
from functools import lru_cache
from typing import Final

from assistant.cards.catalog import Card

CORP: Final = "corp"
RUNNER: Final = "runner"
SIDES: tuple[str, str] = (CORP, RUNNER)
PLAYED_TYPES = ("operation", "event")

_PLAIN_PUNCTUATION = str.maketrans("’ʼ−–", "''--")
_EXPEND = re.compile(r"\[click\], (?:(\d+)\[credit\], )?(?:reveal and )?trash this \w+ from HQ:")


def opponent(side: str) -> str:
    return RUNNER if side == CORP else CORP


def subtypes(card: Card) -> list[str]:
    listed = card.facts.get("subtypes")
    return listed if isinstance(listed, list) else []


def number(card: Card, fact: str) -> int | None:
    """None for a number that the card lacks, or prints as X."""
    value = card.facts.get(fact)
    return value if isinstance(value, int) else None


def text(card: Card) -> str:
    """The rules text without markup or reminders, a paragraph to a line."""
    return _plain_text(str(card.facts.get("text") or ""))


def backs(card: Card) -> list[Card]:
    """The other faces of an identity that flips."""
    faces = card.facts.get("faces")
    listed = faces if isinstance(faces, list) else []
    return [card.model_copy(update={"facts": face}) for face in listed if isinstance(face, dict)]


@lru_cache(maxsize=4096)
def _plain_text(printed: str) -> str:
    lines = re.sub(r"<em>\(.*?\)</em>", "", printed).replace("<li>", "\n")
    return re.sub(r"<[^<>]*>", "", lines).translate(_PLAIN_PUNCTUATION)


def expend_cost(card: Card) -> int | None:
    """The credits to use it from HQ, as if it were an operation. None if it can't be so used."""
    found = _EXPEND.search(text(card))
    return int(found[1] or 0) if found else None


def printed_worth(card: Card) -> int | None:
    """None for a card that has no place in a score area."""
    if card.type == "agenda":
        return number(card, "agenda_points") or 0
    found = re.search(r"as an agenda worth (-?\d+)", text(card))
    return int(found[1]) if found else None
