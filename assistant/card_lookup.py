"""Saying which one card is meant, by typing part of its title or its number."""

import re
from collections import Counter

from assistant import words
from assistant.cards import Card, Catalog, fold
from assistant.errors import InputError

MAX_CHOICES = 12
WITH_ID = re.compile(r".*\[([^\[\]]+)\]")


def choices(catalog: Catalog, typed: str) -> list[str]:
    """What the text may grow into, likeliest first. `card_meant` understands each."""
    wanted = fold(typed[:200])
    if not wanted:
        return []
    titles = {card.id: fold(card.title) for card in (*catalog.downloaded, *catalog.demo)}
    numbered = _numbered(catalog, typed)
    ids = [numbered.id] if numbered else []
    ids += [card for card, title in titles.items() if title.startswith(wanted)]
    ids += [card for card, title in titles.items() if wanted in title]
    sharing = Counter(titles.values())
    cards = map(catalog.card, list(dict.fromkeys(ids))[:MAX_CHOICES])
    return [
        _in_full(card) if sharing[titles[card.id]] > 1 or card is numbered else card.title
        for card in cards
    ]


def card_meant(catalog: Catalog, typed: str) -> Card:
    """Never a guess: a title that several cards share is refused."""
    typed = typed.strip()[:200]
    if (match := WITH_ID.fullmatch(typed)) and match[1] in catalog.by_id:
        return catalog.by_id[match[1]]
    if card := _numbered(catalog, typed):
        return card
    for cards in (catalog.downloaded, catalog.demo):
        alike = [card for card in cards if fold(card.title) == fold(typed)]
        if len(alike) > 1:
            raise InputError(f"Which one: {words.join(map(_in_full, alike), 'or')}?")
    return catalog.require(typed)


def _numbered(catalog: Catalog, typed: str) -> Card | None:
    code = typed.strip().removeprefix("#").upper()
    return catalog.printed_as(code) if code[:1].isdecimal() else None


def _in_full(card: Card) -> str:
    return f"{card.title} [{card.id}]"
