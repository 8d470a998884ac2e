"""Which cards a typed title or number means, and whole piles that are typed or spread."""

import re
from collections import Counter
from collections.abc import Sequence

from assistant.cards.catalog import Card, Catalog
from assistant.cards.lookup import card_meant
from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.rift import events
from assistant.games.rift.card_set import (
    DeckName,
    deck_of,
    faction_name,
    faction_of,
    may_be_drafted,
)
from assistant.games.rift.entry import EnteredCard, card_of
from assistant.games.rift.setup import copies_at, is_stand_in
from assistant.games.rift.state import RiftTable
from assistant.labels.typed import labels_numbered
from assistant.rules.log import Header

NUMBERS = re.compile(r"[\d\s,]+")


def draftable(header: Header) -> list[Card]:
    """The Unaligned cards at the table. Which they are is no secret; where they are is."""
    return sorted(filter(may_be_drafted, header.listed_cards), key=lambda card: card.title)


def card_typed(header: Header, typed: str, catalog: Catalog) -> EnteredCard:
    """With no pile. `catalog` has the game's other cards, so as to say why one is refused."""
    labels, card = _labels_meant(header, typed, catalog)
    return EnteredCard(card, labels[0] if len(labels) == 1 else None)


def _labels_meant(header: Header, typed: str, catalog: Catalog) -> tuple[list[str], Card]:
    if NUMBERS.fullmatch(typed):
        label = labels_numbered(header.labels, "".join(typed.split()))[0]
        return [label], _unaligned(card_of(header, label))
    own = Catalog(draftable(header))
    named = (card for deck in header.decks.values() for card in deck)
    every = catalog.including([*header.listed_cards, *map(header.card, named)])
    card = _unaligned(card_meant(own if own.find(typed) or not every.find(typed) else every, typed))
    if own.by_id and card.id not in own.by_id:
        raise InputError(f"{card.title} is not among the cards that this table was set up with.")
    return copies_at(header, card.id), card


def _unaligned(card: Card) -> Card:
    if not may_be_drafted(card):
        raise InputError(
            f"{card.title} belongs to the faction {faction_name(faction_of(card))}, and only "
            "Unaligned cards are drafted."
        )
    return card


def pile_event(
    header: Header, labels: Sequence[str], seat: int | None, bare: Sequence[Card] = ()
) -> events.PileRegistered:
    decks = set(map(deck_of, [*(card_of(header, label) for label in labels), *bare]))
    deck, cards = decks.pop() if len(decks) == 1 else None, [card.id for card in bare]
    return events.PileRegistered(labels=list(labels), cards=cards, deck=deck, seat=seat)


def doubt_about_pile(table: RiftTable, event: events.PileRegistered, deck: DeckName) -> str:
    """What is odd about these cards as a pile, if anything. It never says where a bare one is."""
    reported, size = table.reported, table.piles.size(deck)
    shown = reported.pile_in(event)
    homes = {pile for label in event.labels for pile in reported.piles_holding(label)}
    if not event.cards and homes - {reported.spread_before(shown)}:
        return "Some of these cards are already in another pile."
    if len({deck_of(table.header.card(card)) for card in shown.titles}) > 1:
        return "These are main-deck and extra-deck cards together. A pile holds one kind."
    if size is None or shown.size == size:
        return ""
    return f"These are {words.count(shown.size, 'card')}, and a pile holds {size}."


def pile_typed(table: RiftTable, typed: str, catalog: Catalog) -> events.PileRegistered:
    """Each line is a title, or the numbers of some labels."""
    header, labels, problems = table.header, list[str](), list[str]()
    for line in filter(str.strip, typed.splitlines()):
        try:
            if NUMBERS.fullmatch(line):
                numbered = labels_numbered(header.labels, line)
                labels += [label for label in numbered if _unaligned(card_of(header, label))]
            else:
                labels.append(_copy_meant(table, *_labels_meant(header, line, catalog), labels))
        except InputError as error:
            problems += error.problems
    twice = (card_of(header, label) for label, times in Counter(labels).items() if times > 1)
    problems += [f"One copy of {card.title} is typed twice." for card in twice]
    if problems or not labels:
        raise InputError(*problems or ["Type each card's title or label number on a line."])
    return pile_event(header, labels, None)


def _copy_meant(table: RiftTable, copies: list[str], card: Card, typed: list[str]) -> str:
    """Copies with no printed labels can't be told apart, so any that is in no pile will do."""
    if len(copies) == 1:
        return copies[0]
    if not copies or not all(is_stand_in(label, card.id) for label in copies):
        raise InputError(f"There are several of {card.title}: type its label's number.")
    free = (x for x in copies if x not in typed and not table.reported.piles_holding(x))
    if label := next(free, None):
        return label
    raise InputError(f"All {len(copies)} copies of {card.title} are in piles already.")
