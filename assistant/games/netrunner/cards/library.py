"""Finds a card's script: the one that its table froze, its declaration, or its text as read."""

import hashlib
import json
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module, resources

from pydantic import TypeAdapter

from assistant.cards.catalog import Card
from assistant.common.errors import explained
from assistant.games.netrunner.cards import printed
from assistant.games.netrunner.cards.doubts import doubting
from assistant.games.netrunner.cards.reading import read
from assistant.games.netrunner.cards.script import Boosts, Breaks, Script, Subroutine
from assistant.games.netrunner.cards.text import backs, text
from assistant.games.netrunner.cards.vocabulary.rules import Declaration

FROZEN = "script"  # among a card's facts, at a table with full effects
FILES = (
    *("agendas", "assets", "ice", "operations", "upgrades", "identities"),
    *("events", "hardware", "programs", "resources"),
)
NOT_DECLARED = "Some of its text is not one of the sentences that Tableside reads."
REWORDED = "Its text has changed since Tableside learnt it."


@cache
def declarations() -> dict[str, Declaration]:
    """Loaded at the first need, which most commands never have."""
    files = (import_module(f"{__package__}.declared.{name}") for name in FILES)
    listed = (*printed.WHOLE, *(declared for file in files for declared in file.CARDS))
    return {declared.id: declared for declared in listed}


@cache
def digests() -> dict[str, str]:
    """Of the text that each declaration was written for."""
    listed = resources.files(f"{__package__}.declared").joinpath("digests.json")
    return dict(json.loads(listed.read_bytes()))


def digest(card: Card) -> str:
    words = " ".join(text(face) for face in (card, *backs(card))).split()
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:8]


def current_script(card: Card) -> Script:
    declared, reading = declarations().get(card.id), read(card)
    standing = printed.standing_rules(card)
    if declared is None or digests().get(card.id) != digest(card):
        irregular = () if declared else printed.IRREGULAR.get(card.id, ())
        rules = (*standing, *reading.rules, *irregular)
        return doubting(card, rules, tuple(reading.unread), REWORDED if declared else NOT_DECLARED)
    given = {type(rule) for rule in declared.rules if not getattr(rule, "given", False)}
    regular = (rule for rule in reading.rules if type(rule) in {Subroutine, Breaks, Boosts} - given)
    return replace(declared.by_hand, rules=(*standing, *declared.rules, *regular))


@cache
def _json() -> TypeAdapter[Script]:
    return TypeAdapter(Script)


def frozen(card: Card) -> Card:
    """With its script among its facts, so that mending the card later changes no stored game."""
    return card if FROZEN in card.facts else with_script(card, script_for(card))


def with_script(card: Card, script: Script) -> Card:
    return card.model_copy(
        update={"facts": card.facts | {FROZEN: _json().dump_json(script).decode()}}
    )


def script_for(card: Card, is_full: bool = True) -> Script:
    if is_full and FROZEN in card.facts:
        with explained(f"cards: {card.id}: {FROZEN}"):
            return _thawed(str(card.facts[FROZEN]))
    return _made(_Key(card), is_full)


@lru_cache(maxsize=4096)
def _thawed(script: str) -> Script:
    return _json().validate_json(script)


class _Key:
    """A card, compared by what its script is made from. A game is replayed at every move."""

    def __init__(self, card: Card) -> None:
        self.card = card
        facts = (str(card.facts.get(name)) for name in ("text", "subtypes", "faces"))
        self._parts = (card.id, card.title, card.side, card.type, *facts)

    def __hash__(self) -> int:
        return hash(self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._parts == other._parts


@lru_cache(maxsize=4096)
def _made(key: _Key, is_full: bool) -> Script:
    return current_script(key.card) if is_full else printed.printed_script(key.card)
