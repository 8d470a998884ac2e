"""A pool as text for NetrunnerDB and jinteki.net."""

from collections import Counter
from collections.abc import Sequence

from assistant.cards import Card, fold

TYPES = (
    "agenda",
    "asset",
    "upgrade",
    "operation",
    "ice",
    "event",
    "hardware",
    "resource",
    "program",
)
OTHER_HEADINGS = ("barrier", "code gate", "sentry", "multi", "other", "icebreaker", "identity")
HEADINGS = frozenset(
    fold(word + plural)
    for word in (*TYPES, *OTHER_HEADINGS, "corp", "runner", "identities", "sentries")
    for plural in ("", "s")
)
# jinteki.net matches titles by their plain quotes.
STRAIGHT_QUOTES = str.maketrans({"ʼ": "'", "“": '"', "”": '"'})


def _by_type(cards: Sequence[Card]) -> dict[str, Counter[str]]:
    groups: dict[str, Counter[str]] = {kind: Counter() for kind in TYPES}
    for card in sorted(cards, key=lambda card: fold(card.title)):
        kind = "identity" if card.type.endswith("identity") else card.type or "other"
        groups.setdefault(kind, Counter())[card.title] += 1
    return {kind: titles for kind, titles in groups.items() if titles}


def netrunnerdb_text(name: str, cards: Sequence[Card]) -> str:
    lines = [" ".join(name.split())]
    for kind, titles in _by_type(cards).items():
        lines += ["", f"{kind.title()} ({titles.total()})"]
        lines += [f"{copies}x {title}" for title, copies in titles.items()]
    return "\n".join([*lines, "", f"{len(cards)} cards", ""])


def jinteki_text(name: str, cards: Sequence[Card]) -> str:
    return "".join(
        f"{copies} {title.translate(STRAIGHT_QUOTES)}\n"
        for titles in _by_type(cards).values()
        for title, copies in titles.items()
    )
