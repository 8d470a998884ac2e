"""A pool or a deck as text for NetrunnerDB and jinteki.net."""

from collections import Counter
from collections.abc import Sequence

from assistant.cards.catalog import Card
from assistant.common.words import normalise
from assistant.decks.entries import ListWords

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
FACTIONS = ("anarch", "criminal", "shaper", "haas-bioroid", "jinteki", "nbn", "weyland consortium")
HEADINGS = frozenset(
    normalise(word + plural)
    for word in (*TYPES, *OTHER_HEADINGS, *FACTIONS, "corp", "runner", "neutral", "sentries")
    for plural in ("", "s")
)
LIST_WORDS = ListWords(
    HEADINGS,
    units=("influence", "agenda points"),
    summaries=(r"\d+ (influence spent|agenda points?)\b", r"(influence|agenda points)\s*:\s*\d"),
    noise=r"[^\S\n]\(?\d sets needed\)?",  # on NetrunnerDB's page of a deck
    number_columns=("inf", "influence", "agendapoints", "mu"),
)
# jinteki.net matches titles by their plain quotes.
STRAIGHT_QUOTES = str.maketrans({"ʼ": "'", "“": '"', "”": '"'})


def _by_type(cards: Sequence[Card]) -> dict[str, Counter[str]]:
    groups: dict[str, Counter[str]] = {kind: Counter() for kind in TYPES}
    for card in sorted(cards, key=lambda card: normalise(card.title)):
        groups.setdefault(card.type or "other", Counter())[card.title] += 1
    return {kind: titles for kind, titles in groups.items() if titles}


def netrunnerdb_text(name: str, cards: Sequence[Card]) -> str:
    lines = [" ".join(name.split()), *(card.title for card in cards if card.is_identity)]
    deck = [card for card in cards if not card.is_identity]
    for kind, titles in _by_type(deck).items():
        lines += ["", f"{kind.title()} ({titles.total()})"]
        lines += [f"{copies}x {title}" for title, copies in titles.items()]
    return "\n".join([*lines, "", f"{len(deck)} cards", ""])


def jinteki_text(name: str, cards: Sequence[Card]) -> str:
    lines = [f";; identity: {card.title}" for card in cards if card.is_identity]
    for titles in _by_type([card for card in cards if not card.is_identity]).values():
        lines += [f"{copies} {title}" for title, copies in titles.items()]
    return "".join(f"{line.translate(STRAIGHT_QUOTES)}\n" for line in lines)
