"""From a card that was shown or typed to the event that records it."""

import re
from collections.abc import Sequence

from assistant.card_lookup import card_meant
from assistant.cards import Card, Catalog
from assistant.draft.entry import labels_numbered
from assistant.errors import InputError
from assistant.labels import is_blank
from assistant.log import Header
from assistant.rift import events
from assistant.rift.card_set import DeckName, deck_of, may_be_drafted
from assistant.rift.events import other
from assistant.rift.state import RiftTable

NUMBERS = re.compile(r"[\d\s,]+")


def draftable(header: Header) -> list[Card]:
    """The Unaligned cards at the table. Which they are is no secret; where they are is."""
    return sorted(filter(may_be_drafted, header.listed_cards), key=lambda card: card.title)


def card_of(header: Header, label: str) -> Card:
    return header.card(header.labels.get(label, ""))


def pile_event(header: Header, labels: Sequence[str], seat: int | None) -> events.PileRegistered:
    decks = {deck_of(card_of(header, label)) for label in labels}
    deck = decks.pop() if len(decks) == 1 else None
    return events.PileRegistered(labels=list(labels), deck=deck, seat=seat)


def is_for_the_extra_deck(table: RiftTable, label: str) -> bool:
    if pile := table.piles.holding(label):
        return pile in table.piles.extra
    deck = deck_of(card_of(table.header, label))
    return deck == "extra" if deck else table.phase != "main"


def likely_kind(table: RiftTable, seat: int, label: str) -> str | None:
    """What showing this card means. None if it is a second card from one extra pile."""
    if not is_for_the_extra_deck(table, label):
        return "pick"
    extra, pile = table.course.extra, table.piles.holding(label)
    picks, vetoed = extra.of(seat, "pick"), extra.of(seat, "veto")
    picked_from = [table.piles.holding(take.label) for take in picks]
    if extra.of(seat, "deal"):
        return next(iter(extra.unseen(seat)), "pick")
    if vetoed or extra.of(other(seat), "deal"):
        return "deal"
    if len(picks) < 2:
        return None if pile and pile in picked_from else "pick"
    return "veto"


def move_event(
    table: RiftTable, seat: int, kind: str, label: str, guessed: bool = False
) -> events.Move:
    """A main pick that fills one of the seat's unseen turns may only have been shown late."""
    pile, current = table.piles.holding(label), table.course.current
    deck: DeckName | None = None if pile else deck_of(card_of(table.header, label))
    unsure = guessed and is_for_the_extra_deck(table, label)
    for each in table.course.rounds:
        is_due = each is current and each.due == seat
        if kind == "pick" and pile and each.pile is pile and each.unseen(seat) and not is_due:
            unsure = True
    return events.MOVES[kind](seat=seat, label=label, deck=deck, unsure=unsure)


def typed_move(table: RiftTable, seat: int, kind: str, typed: str, missed: bool) -> events.Move:
    """With no `kind`, it is the one that showing the card to a camera would be."""
    labels, card = _labels_meant(table.header, typed)
    if len(labels) != 1:  # it says which card, but not which copy
        kind = kind or table.task(seat) or "pick"
        return events.MOVES[kind](seat=seat, card=card.id, deck=deck_of(card), missed=missed)
    takes = table.reported.takers.get(labels[0], [])
    again = next((take.kind for take in takes if take.seat == seat), None)
    likely = None if missed else likely_kind(table, seat, labels[0])
    move = move_event(table, seat, kind or again or likely or "pick", labels[0], guessed=not kind)
    return move.model_copy(update={"missed": True, "unsure": False}) if missed else move


def typed_pile(header: Header, typed: str) -> events.PileRegistered:
    """Each line is a title, or the numbers of some labels."""
    labels, problems = [], list[str]()
    for line in filter(str.strip, typed.splitlines()):
        try:
            if NUMBERS.fullmatch(line):
                labels += labels_numbered(header, line)
                continue
            copies, card = _labels_meant(header, line)
            if len(copies) != 1:
                raise InputError(f"There are several of {card.title}: type its label's number.")
            labels += copies
        except InputError as error:
            problems += error.problems
    if problems or not labels:
        raise InputError(*problems or ["Type each card's title or label number on a line."])
    return pile_event(header, list(dict.fromkeys(labels)), None)


def _labels_meant(header: Header, typed: str) -> tuple[list[str], Card]:
    if NUMBERS.fullmatch(typed):
        label = labels_numbered(header, "".join(typed.split()))[0]
        return [label], card_of(header, label)
    card = card_meant(Catalog(draftable(header)), typed)
    labels = [label for label, card_id in header.labels.items() if card_id == card.id]
    # At a table with no printed labels a card's id is its label, until the card is sleeved.
    sleeved = list(filter(is_blank, labels)) if card.id in labels else []
    return sleeved or labels, card
