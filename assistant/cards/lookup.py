"""Saying which card is meant, by typing part of its title or its number."""

import re
from collections import Counter
from string import ascii_uppercase

from assistant.cards.catalog import CODE_DIGITS, Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.words import normalise

MAX_TITLES = 12
SET_DIGITS = 2  # a code is its set's number and then the number printed on the card
WITH_ID = re.compile(r".*\[([^\[\]]+)\]")


def choices(catalog: Catalog, typed: str) -> list[str]:
    """What the text may grow into, likeliest first. `card_meant` understands each."""
    wanted = normalise(typed[:200])
    if not wanted:
        return []
    titles = {card.id: normalise(card.title) for card in (*catalog.downloaded, *catalog.demo)}
    numbered = [card.id for card in _numbered(catalog, typed)]
    ids = [*numbered, *([found.id] if (found := catalog.find(typed)) else [])]
    ids += [card for card, title in titles.items() if title.startswith(wanted)]
    ids += [card for card, title in titles.items() if wanted in title]
    sharing = Counter(titles.values())
    cards = map(catalog.card, list(dict.fromkeys(ids))[: len(numbered) + MAX_TITLES])
    return [
        _in_full(card) if sharing[titles[card.id]] > 1 or card.id in numbered else card.title
        for card in cards
    ]


def card_meant(catalog: Catalog, typed: str) -> Card:
    """Never a guess: a title or a number that several cards share is refused."""
    typed = typed.strip()[:200]
    if (match := WITH_ID.fullmatch(typed)) and match[1] in catalog.by_id:
        return catalog.by_id[match[1]]
    called = [
        [card for card in cards if normalise(card.title) == normalise(typed)]
        for cards in (catalog.downloaded, catalog.demo)
    ]
    meant = next(filter(None, (*called, _numbered(catalog, typed))), [])
    if len(meant) > 1:
        raise InputError(f"Which one: {words.join(map(_in_full, meant), 'or')}?")
    return meant[0] if meant else catalog.require(typed)


def _numbered(catalog: Catalog, typed: str) -> list[Card]:
    """The card with this code, or each set's card with this number, the newest set's first."""
    number = typed.strip().removeprefix("#").upper()
    if not number[:1].isdecimal():
        return []
    if len(number.rstrip(ascii_uppercase)) > CODE_DIGITS - SET_DIGITS:
        return [card] if (card := catalog.printed_as(number)) else []
    codes = (code for code in catalog.codes if code[SET_DIGITS:].lstrip("0") == number.lstrip("0"))
    ids = dict.fromkeys(catalog.codes[code] for code in sorted(codes, reverse=True))
    return list(map(catalog.card, ids))


def _in_full(card: Card) -> str:
    return f"{card.title} [{card.id}]"
