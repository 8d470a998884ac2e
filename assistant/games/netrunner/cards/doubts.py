"""The counters that a card's unmodelled text may have changed. It errs toward doubting."""

import re
from functools import lru_cache

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.script import Doubt, Rule, Script
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, opponent

Paragraphs = tuple[tuple[str, ...], ...]  # of sentences

ORDER = r"(?:^|\b(?:may|then|and|or|must|can|immediately) |[,:\]] |→ )"  # before an imperative
_COST = re.compile(r"((?:[^:.]*\[(?:click|credit|trash)\]|[^:.]*\bhosted)[^:.]*):\s*(.*)", re.I)
_INSTALLS = rf"{ORDER}installs?\b|\b(to|by) install(ing)? (this|up to|\d)"
_SCORES = rf"{ORDER}score\b|\b(add|swap)\b.*\bscore area"
_PATTERNS = {
    "credits": r"credit|\bcosts?\b|\bpay",
    "clicks": rf"\[click\]|\bclick|\baction|\bturn after|{_INSTALLS}|{_SCORES}"
    rf"|{ORDER}(plays?|runs?|purges?|advance(?! this))\b"
    r"|\bmakes? (a|another) run|\bplay (this|it|that)"
    r"|\bto (run|play) (any|a|an|1|HQ|R&D|Archives|that|the)\b",
    "hand": rf"\bdraw|\bgrip\b|\bHQ\b|\bhand\b|damage|{_INSTALLS}|{ORDER}play\b",
    "deck": r"\bdraw|R&D|\bstack\b",
    "memory": r"\[mu\]|\bMU\b|memory|\bhost\b",
    "tags": r"\btags?\b",
    "bad_publicity": "bad publicity",
    "advancement": r"\b(place|move|put|add|keeps?)\b.*advancement|advancement requirement"
    rf"|{ORDER}advance(?! this)\b|{_SCORES}",
    "board": rf"\b(swap|move|rearrange|derez|host)\b|{_INSTALLS}|{ORDER}rez\b|{_SCORES}"
    r"|\b(add|return|shuffle)\b.*\b(HQ|R&D|grip|stack)",
    "archives": r"(?<!run )\bArchives\b|instead of (breaching|accessing)|attacked server to",
}
_THE_CORPS = ("advancement", "board", "archives", "bad_publicity")  # whoever's card changes them
# What a card does for the other player without naming them, by whose card it is.
_FOR_THE_OTHER = {
    CORP: {"credits": r"\btakes? \w+ bad publicity", "hand": r"\bto the grip\b"},
    RUNNER: {"deck": r"\b(add|shuffle|return)s?\b.*\b(top|bottom|into)\b.*R&D"},
}
# The Runner's cards that trash a Corp card with no trash cost paid.
_TRASHES_FOR_NOTHING = re.compile(
    r"(^|[:,.→] |\b(may|instead|then) )trash (?!this)[^.]*\b(access|Corp cards?|root)"
    r"|\b(access|instead of breaching)(?!.* stack).*([:,.] |\bmay )trash (it|that|all|each|1 of)\b",
    re.IGNORECASE,
)
_BORROWS_TEXT = re.compile(
    r'gains the text|switch your identity|"when scored" abilit|\bresolve (1|a) subroutine',
    re.IGNORECASE,
)
_OUT_OF_PLAY = re.compile(
    r"\b(heap|Archives|trashed|accesse[sd])\b|\bthis \w+ from (HQ|your grip|anywhere)"
)
EVERYTHING = frozenset((side, what) for side in SIDES for what in _PATTERNS)


def doubting(card: Card, rules: tuple[Rule, ...], unmodelled: Paragraphs, reason: str) -> Script:
    """The script of a card whose rules leave these paragraphs out."""
    is_unknown = not card.type or (card.is_identity and "faces" in card.facts)
    # Some cards act as they are accessed or trashed, or from a hand or a discard pile.
    out_of_play = tuple(lines for lines in unmodelled if _OUT_OF_PLAY.search(" ".join(lines)))
    return Script(
        rules,
        reason if unmodelled or is_unknown else "",
        tuple(sorted(EVERYTHING if is_unknown else _doubts(unmodelled, card.side))),
        tuple(sorted(_doubts(out_of_play, card.side))),
        _about_its_price(card, unmodelled),
    )


def _about_its_price(card: Card, unmodelled: Paragraphs) -> tuple[Doubt, ...]:
    """These count before the card is paid for: it may be cheaper than printed, or take no click."""
    said = " ".join(line for lines in unmodelled for line in lines)
    itself = rf"(this|it\b|{re.escape(card.title)})"
    patterns = {
        "credits": "cost",
        "clicks": rf"\b(may|to) (install|play) {itself}|\bignore\b.*additional cost",
    }
    return tuple((card.side, what) for what, words in patterns.items() if re.search(words, said))


def _after_its_cost(sentence: str) -> str:
    paid = _COST.fullmatch(sentence)
    return paid[2] if paid and "[subroutine]" not in paid[1] else sentence


@lru_cache(maxsize=4096)
def _doubts(paragraphs: Paragraphs, side: str) -> frozenset[Doubt]:
    found: set[Doubt] = set()
    other = opponent(side)
    for paragraph in paragraphs:
        whole = " ".join(paragraph)
        if _BORROWS_TEXT.search(whole):
            return EVERYTHING
        found.update(
            (other, what)
            for what, pattern in _FOR_THE_OTHER.get(side, {}).items()
            if re.search(pattern, whole, re.IGNORECASE)
        )
        if side == RUNNER and _TRASHES_FOR_NOTHING.search(whole):
            found.add((RUNNER, "trash_cost"))
        if "bad publicity" in whole and side == RUNNER:
            found.add((RUNNER, "credits"))
        names_other = re.search(rf"\b{other}\b|\bplayer", whole, re.IGNORECASE)
        for sentence in paragraph:
            effect = _after_its_cost(sentence).removeprefix("[subroutine]").strip()
            only_other = effect.startswith(f"The {other.title()}") and "you" not in effect
            sides = [side] * (not only_other) + [other] * bool(names_other)
            for what, pattern in _PATTERNS.items():
                if re.search(pattern, effect, re.IGNORECASE):
                    found.update((s, what) for s in ([CORP] if what in _THE_CORPS else sides))
    return frozenset(found)
