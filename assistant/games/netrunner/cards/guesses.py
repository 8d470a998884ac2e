"""What the text that we don't model probably does, as changes to offer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import (
    CORP,
    PLAYED_TYPES,
    RUNNER,
    effects,
    opponent,
    subtypes,
)
from assistant.games.netrunner.cards.special_cards import FULLY_MODELLED

Paragraphs = tuple[tuple[str, ...], ...]  # of sentences
Change = tuple[str, str, int]  # side, counter, by
When = Literal["now", "accessed", "turn", "any time", "discarded", "expended"]

ORDER = r"(?:^|\b(?:may|then|and|or|must|can|immediately) |[,:\]] |→ )"  # before an imperative

_COST = re.compile(r"((?:[^:.]*\[(?:click|credit|trash)\]|[^:.]*\bhosted)[^:.]*):\s*(.*)", re.I)
_TIMES: dict[When, str] = {
    "now": r"^(\[subroutine\]|When (you (score|install|rez)|the Runner encounters))"
    r"|[Ww]hen .* is (installed|scored|rezzed)\b(?<!while it is installed)",
    "accessed": r"^(When|If|While) .*Runner (accesses|is accessing)|cost to steal (this|[A-Z])"
    r"|^When .*\b(is|or) (accessed|stolen)|^When the Runner steals this",
    "turn": r"[Ww]hen (your|each player's) turn begins",
    "any time": r"^When (it is empty|there are no)",
}
_FOR_EACH = re.compile(r"\bfor (each|every)\b")
# What sets an ability off is not what it does.
_TRIGGER = re.compile(
    r"\b(?:When|Whenever|The first time)\b[^,]*, | (?:whenever|the first time)\b[^,]*"
)
_VERB = r"(?:gain|lose|draw|take|suffer|do|give|remove|pay|trash)s?\b"
_AMOUNT = r"(?:up to |a total of )?(\d+|an?)"
_CHANGES = (  # the words, the counter, the sign, and whose it always is
    (rf"\b(?:gains?|takes?) {_AMOUNT}\[credit\]", "credits", 1, None),
    (rf"\b(?:loses?|pays?) {_AMOUNT}\[credit\](?! (?:less|more))", "credits", -1, None),
    (rf"(?<=Runner must spend \[click\] and ){_AMOUNT}\[credit\]", "credits", -1, RUNNER),
    (r"\bgains? ((?:\[click\])+)", "clicks", 1, None),
    (r"\b(?:loses?|spends?) ((?:\[click\])+)", "clicks", -1, None),
    (rf"\bdraws? {_AMOUNT} cards?", "draw", 1, None),
    (rf"\b(?:give (?:the Runner|them)|takes?) {_AMOUNT} tags?", "tags", 1, RUNNER),
    (rf"\bremoves? {_AMOUNT} tags?", "tags", -1, RUNNER),
    (rf"\b(?:takes?|give the Corp) {_AMOUNT} bad publicity", "bad_publicity", 1, CORP),
    (rf"\bremove {_AMOUNT} bad publicity", "bad_publicity", -1, CORP),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} net damage", "net", 1, RUNNER),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} meat damage", "meat", 1, RUNNER),
    (rf"\b(?:do|suffers?|takes?) {_AMOUNT} (?:core|brain) damage", "core", 1, RUNNER),
    (rf"\bplace {_AMOUNT} virus counters? on (?:this|it\b|(?-i:[A-Z]))", "virus", 1, RUNNER),
    (rf"\bplace {_AMOUNT} advancement \w+ on (?!this)", "advancement", 1, CORP),
)
_WITHOUT_A_CLICK = {
    "install": rf"{ORDER}(?<!can )(?<!play or )install (?:up to (\d+))?(?!only|cost|.*this.*grip)",
    "play": rf"{ORDER}play (?:up to (\d+)|(?=(?:an?|1|it|that|another)\b))",
    "run": rf"{ORDER}(?:make a run|run (?:HQ|R&D|Archives|any|a))\b()",
}


@dataclass(frozen=True)
class Guess:
    """What one sentence would do, if it applies."""

    side: str  # who uses it
    when: When
    changes: tuple[Change, ...]
    each: bool = False  # it is one of some number that we can't work out
    clicks: int = 0  # these three are its price
    credits: int = 0
    trashes: bool = False

    @property
    def once_more(self) -> "Guess":
        return replace(self, when="now", clicks=0, credits=0, trashes=False)


def unmodelled(card: Card) -> Paragraphs:
    return () if card.id in FULLY_MODELLED else tuple(map(tuple, effects(card).unmodelled))


def price_and_effect(sentence: str) -> tuple[str, str]:
    paid = _COST.fullmatch(sentence)
    return (paid[1], paid[2]) if paid and "[subroutine]" not in paid[1] else ("", sentence)


def guesses(card: Card) -> tuple[Guess, ...]:
    found = _guesses(unmodelled(card), card.side, card.title, card.type in PLAYED_TYPES)
    if card.type == "event" and "run" in subtypes(card) and not effects(card).starts_a_run:
        # The tracker allows for such an event's first run by itself.
        first = next((guess for guess in found if guess.changes == ((RUNNER, "run", 1),)), None)
        return tuple(guess for guess in found if guess is not first)
    return found


@lru_cache(maxsize=4096)
def _guesses(paragraphs: Paragraphs, side: str, title: str, is_played: bool) -> tuple[Guess, ...]:
    return tuple(g for lines in paragraphs for g in _in_paragraph(lines, side, title, is_played))


def _in_paragraph(
    sentences: tuple[str, ...], side: str, title: str, is_played: bool
) -> Iterator[Guess]:
    """A time or a price holds for the sentences after it too."""
    times: list[When] = ["now" if is_played else "any time"]
    only_for = re.search(r"Only the (Runner|Corp) can use", " ".join(sentences))
    user, unpaid = only_for[1].lower() if only_for else side, ""
    for index, sentence in enumerate(sentences):
        price, effect = price_and_effect(sentence)
        times = _times(price, sentence) or times
        price = unpaid = price.rpartition('"')[2] or unpaid
        itself = rf"\btrash (this \w+|it|{re.escape(title)}) to\b"
        trashes = "[trash]" in price or bool(re.search(itself, effect))
        so_far = " ".join(sentences[: index + 1])
        for part in _parts(_TRIGGER.sub(" ", effect).strip()):
            changes = (*_changes(part, side), *_free_moves(part, so_far, side))
            each = bool(changes and _FOR_EACH.search(part))
            guess = _priced(Guess(user, times[0], changes, each, trashes=trashes), price)
            if guess.changes or (guess.clicks and unpaid):
                yield from (replace(guess, when=when) for when in times)
                unpaid = ""
                price, trashes = ("", False) if _FOR_EACH.search(effect) else (price, trashes)


def _times(price: str, sentence: str) -> list[When]:
    if re.search(r"trash this \w+ from HQ", price):
        return ["expended"]
    if price:  # a bioroid is broken as it is met
        return ["now" if price.startswith("Lose") else "any time"]
    if re.search(r"install this \w+ from your heap|this \w+ is in your heap", sentence):
        return ["discarded"]
    return [when for when, words in _TIMES.items() if re.search(words, sentence)]


def _priced(guess: Guess, price: str) -> Guess:
    if guess.when == "expended":  # playing it has paid
        return guess
    clicks = price.count("[click]")
    credits = sum(map(int, re.findall(r"(\d+)\[credit\]", price)))
    if price.startswith("Lose"):  # that is no action, so a run goes on
        return replace(guess, changes=((guess.side, "clicks", -clicks),), each=False)
    harm = _changes(price, guess.side) if "suffer" in price else ()
    return replace(guess, clicks=clicks, credits=credits, changes=(*harm, *guess.changes))


def _parts(effect: str) -> Iterator[str]:
    """What is offered apart: each side of "or" and "unless", and what is done "for each"."""
    between = rf" or (?={_VERB})| unless "
    if _FOR_EACH.search(effect):
        effect = re.sub(rf"\b({_VERB})( [^,]*?) plus ", r"\1\2, \1 ", effect, flags=re.I)
        between += rf"|, | and (?={_VERB}(?!.*\bfor each))"
    first, *others = re.split(between, effect)
    yield first
    subject = re.search(r"\b(the Runner|the Corp|they) (must|may)\b", first, re.IGNORECASE)
    yield from (f"{subject[1]} {other}" if subject else other for other in others)


def _changes(effect: str, side: str) -> Iterator[Change]:
    for pattern, counter, sign, owner in _CHANGES:
        for found in re.finditer(pattern, effect, re.IGNORECASE):
            amount = int(found[1]) if found[1].isdecimal() else found[1].count("[click]") or 1
            if amount and not re.search(r"\b(would|cannot|not) $", effect[: found.start()]):
                yield owner or _subject(effect[: found.start()], side), counter, sign * amount


def _free_moves(effect: str, context: str, side: str) -> Iterator[Change]:
    for move, pattern in _WITHOUT_A_CLICK.items():
        if found := re.search(pattern, effect, re.IGNORECASE):
            times = int(found[1] or 1)
            who = _subject(effect[: found.end()].rpartition(move)[0], side)
            yield (RUNNER if move == "run" else who), move, times
            elsewhere = re.search(r"\b(heap|stack|R&D|Archives|hosted)\b", context)
            if move != "run" and elsewhere and not re.search(r"\b(grip|HQ)\b", context):
                yield who, "fetch", times


def _subject(before: str, side: str) -> str:
    """Who does the verb that follows these words."""
    named = re.search(r"\b(Runner|Corp|they)( may| must| to)?( either)? $", before, re.IGNORECASE)
    if named is None:
        return side
    return opponent(side) if named[1].lower() == "they" else named[1].lower()
