"""What the text that we don't model probably does: the counters in doubt, and likely changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from assistant.cards import Card
from assistant.netrunner.effects import CORP, PLAYED_TYPES, RUNNER, SIDES, effects, opponent
from assistant.netrunner.special_cards import FULLY_MODELLED

Doubt = tuple[str, str]  # a side, and what of theirs may be other than we think
When = Literal["now", "turn", "any time"]

_ORDER = r"(?:^|\b(?:may|then|and|or|must|can|immediately) |[,:] |→ )"  # before an imperative
_INSTALLS = rf"{_ORDER}installs?\b"
_DOUBTS = {
    "credits": r"credit|\bcosts?\b|\bpay",
    "clicks": rf"\[click\]|\baction|\bturn after|{_INSTALLS}"
    rf"|{_ORDER}(plays?|runs?|advance(?! this))\b|\bmakes? (a|another) run|\bplay (this|it|that)",
    "hand": rf"\bdraw|\bgrip\b|\bHQ\b|\bhand\b|damage|{_INSTALLS}|{_ORDER}play\b",
    "deck": r"\bdraw|R&D|\bstack\b",
    "memory": r"\[mu\]|\bMU\b|memory|\bhost\b",
    "tags": r"\btags?\b",
    "advancement": rf"\b(place|move|put|add)\b.*advancement|advancement requirement"
    rf"|{_ORDER}(advance(?! this)|score)\b",
    "board": rf"\b(swap|move|rearrange|derez|host)\b|{_INSTALLS}|{_ORDER}rez\b"
    r"|\b(add|return|shuffle)\b.*\b(HQ|R&D|grip|stack)",
}
EVERYTHING = frozenset((side, what) for side in SIDES for what in _DOUBTS)

_COST = re.compile(r"((?:[^:.]*\[(?:click|credit|trash)\]|[^:.]*\bhosted)[^:.]*):\s*(.*)")
_ON_ARRIVAL = re.compile(
    r"\[subroutine\]|When (you (score|install|rez)|the Runner (access|steal|encounter))"
    r"|When .* is (installed|scored|stolen|rezzed|accessed)"
)
_AMOUNT = r"(?:up to )?(\d+|an?)"
_CHANGES = (  # the words, the counter, the sign, and whose it always is
    (rf"\b(?:gains?|takes?) {_AMOUNT}\[credit\]", "credits", 1, None),
    (rf"\bloses? {_AMOUNT}\[credit\]", "credits", -1, None),
    (r"\bgains? ((?:\[click\])+)", "clicks", 1, None),
    (r"\bloses? ((?:\[click\])+)", "clicks", -1, None),
    (rf"\bdraws? {_AMOUNT} cards?", "draw", 1, None),
    (rf"\b(?:give (?:the Runner|them)|takes?) {_AMOUNT} tags?", "tags", 1, RUNNER),
    (rf"\bremove {_AMOUNT} tags?", "tags", -1, RUNNER),
    (rf"\b(?:takes?|give the Corp) {_AMOUNT} bad publicity", "bad_publicity", 1, CORP),
    (rf"\bremove {_AMOUNT} bad publicity", "bad_publicity", -1, CORP),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} net damage", "net", 1, RUNNER),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} meat damage", "meat", 1, RUNNER),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} (?:core|brain) damage", "core", 1, RUNNER),
    (rf"\bplace {_AMOUNT} virus counters? on this", "virus", 1, RUNNER),
)


@dataclass(frozen=True)
class Guess:
    """What one sentence would do, if it applies."""

    when: When
    changes: tuple[tuple[str, str, int], ...]  # side, counter, by
    clicks: int = 0  # these three are its price
    credits: int = 0
    trashes: bool = False


def _unmodelled(card: Card) -> tuple[tuple[str, ...], ...]:
    return () if card.id in FULLY_MODELLED else tuple(map(tuple, effects(card).unmodelled))


def doubts(card: Card) -> frozenset[Doubt]:
    if not card.type or (card.is_identity and "faces" in card.facts):
        return EVERYTHING
    return _doubts(_unmodelled(card), card.side)


@lru_cache(maxsize=4096)
def _doubts(paragraphs: tuple[tuple[str, ...], ...], side: str) -> frozenset[Doubt]:
    found: set[Doubt] = set()
    other = opponent(side)
    for paragraph in paragraphs:
        names_other = re.search(rf"\b{other}\b|\bplayer", " ".join(paragraph), re.IGNORECASE)
        for sentence in paragraph:
            effect = _price_and_effect(sentence)[1].removeprefix("[subroutine]").strip()
            only_other = effect.startswith(f"The {other.title()}") and "you" not in effect
            sides = [side] * (not only_other) + [other] * bool(names_other)
            for what, pattern in _DOUBTS.items():
                if re.search(pattern, effect, re.IGNORECASE):
                    found.update((whose, what) for whose in sides)
    return frozenset(found)


def _price_and_effect(sentence: str) -> tuple[str, str]:
    paid = _COST.fullmatch(sentence)
    return (paid[1], paid[2]) if paid and "[subroutine]" not in paid[1] else ("", sentence)


def guesses(card: Card) -> tuple[Guess, ...]:
    return _guesses(_unmodelled(card), card.side, card.type in PLAYED_TYPES)


@lru_cache(maxsize=4096)
def _guesses(
    paragraphs: tuple[tuple[str, ...], ...], side: str, is_played: bool
) -> tuple[Guess, ...]:
    found = []
    for paragraph in paragraphs:
        when: When = "now" if is_played else "any time"
        for sentence in paragraph:
            price, effect = _price_and_effect(sentence)
            if price:
                when = "any time"
            elif _ON_ARRIVAL.match(sentence):
                when = "now"
            elif sentence.startswith("When your turn begins"):
                when = "turn"
            changes, clicks = tuple(_changes(effect, side)), price.count("[click]")
            credits = sum(map(int, re.findall(r"(\d+)\[credit\]", price)))
            if changes or clicks:
                found.append(Guess(when, changes, clicks, credits, "[trash]" in price))
    return tuple(found)


def _changes(effect: str, side: str) -> Iterator[tuple[str, str, int]]:
    for pattern, counter, sign, owner in _CHANGES:
        if found := re.search(pattern, effect, re.IGNORECASE):
            amount = int(found[1]) if found[1].isdecimal() else found[1].count("[click]") or 1
            yield owner or _subject(effect[: found.start()], side), counter, sign * amount
    # The tracker will charge a click for an install or a run that this card makes free.
    if re.search(rf"{_INSTALLS}|{_ORDER}(make a run|run (HQ|R&D|Archives|any|a))\b", effect, re.I):
        yield side, "clicks", 1


def _subject(before: str, side: str) -> str:
    """Who does the verb that follows these words."""
    named = re.search(r"\b(Runner|Corp|they)( may| must| to)? $", before, re.IGNORECASE)
    if named is None:
        return side
    return opponent(side) if named[1].lower() == "they" else named[1].lower()
