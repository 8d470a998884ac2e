"""From a card that was shown or typed to the event that records it."""

import re
from collections.abc import Mapping, Sequence

from assistant.card_lookup import card_meant, labels_numbered
from assistant.cards import Card, Catalog
from assistant.errors import InputError
from assistant.labels import is_blank
from assistant.log import Header
from assistant.rift import events
from assistant.rift.card_set import deck_of, may_be_drafted
from assistant.rift.events import other
from assistant.rift.main_draft import Round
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
    if (tapped := extra.tapped(seat)) and not table.task(seat):
        return tapped[-1]
    if extra.of(seat, "deal"):
        return next(iter(extra.unseen(seat)), "pick")
    if vetoed or extra.of(other(seat), "deal"):
        return "deal"
    if len(picks) < 2:
        return None if pile and pile in picked_from else "pick"
    # A veto comes from the pile of the second pick.
    return "pick" if tapped and pile and picked_from[1] not in (None, pile) else "veto"


def move_event(
    table: RiftTable, seat: int, kind: str, label: str, guessed: bool = False
) -> events.Move:
    """People show and type cards late. One that may be late is marked, so that it blames nobody."""
    deck = None if table.piles.holding(label) else deck_of(card_of(table.header, label))
    if is_for_the_extra_deck(table, label):
        missed = kind in table.course.extra.tapped(seat) and not table.task(seat)
        unsure = guessed or kind == "pick"
    else:
        passed = _piles_gone_by(table, seat, label) if kind == "pick" else []
        missed = any(each.tapped(seat) for each in passed)
        unsure = not missed and any(each.unseen(seat) for each in passed)
    return events.MOVES[kind](seat=seat, label=label, deck=deck, missed=missed, unsure=unsure)


def _piles_gone_by(table: RiftTable, seat: int, label: str | None) -> list[Round]:
    """Where a main pick may belong, unless it can be the one that is due."""
    rounds, current = table.course.rounds, table.course.current
    is_due = current is not None and current.due == seat
    if pile := table.piles.holding(label):
        return [each for each in rounds if each.pile is pile and not (is_due and each is current)]
    return [] if is_due else rounds[: current.number][-2:] if current else rounds


def typed_move(table: RiftTable, seat: int, kind: str, typed: str, missed: bool) -> events.Move:
    """With no `kind`, it is the one that showing the card to a camera would be."""
    labels, card = _labels_meant(table.header, typed)
    if len(labels) != 1:  # it says which card, but not which copy
        kind = kind or table.task(seat) or "pick"
        passed = _piles_gone_by(table, seat, None) if deck_of(card) == "main" else []
        missed = missed or any(each.tapped(seat) or each.unseen(seat) for each in passed)
        titled = events.MOVES[kind](seat=seat, card=card.id, deck=deck_of(card), missed=missed)
        return _with_corrections(table, titled) if deck_of(card) == "extra" else titled
    takes = table.reported.takers.get(labels[0], [])
    again = next((take.kind for take in takes if take.seat == seat), None)
    likely = None if missed else likely_kind(table, seat, labels[0])
    move = move_event(table, seat, kind or again or likely or "pick", labels[0], guessed=not kind)
    move = move.model_copy(update={"missed": True, "unsure": False}) if missed else move
    return _with_corrections(table, move) if is_for_the_extra_deck(table, labels[0]) else move


def _with_corrections(table: RiftTable, move: events.Move) -> events.Move:
    """After a lost scan the camera's guesses are a step behind, and saying so is no fault."""
    if move.type == "deal" and is_a_guessed_veto(table, move.seat, move.label or ""):
        return correcting(move, {move.label or "": "deal"})
    extra, is_new = table.course.extra, move.label not in table.reported.takers
    if is_new and (move.type == "veto" or (move.type == "pick" and move.missed)):
        return correcting(move, extra.guesses_moved_on(move.seat, lost=move.type))
    later = extra.guesses_moved_on(move.seat)
    return correcting(move, later) if later.get(move.label or "") == move.type else move


def is_a_guessed_veto(table: RiftTable, seat: int, label: str) -> bool:
    extra = table.course.extra
    is_guessed = any(take.label == label and take.move.unsure for take in extra.of(seat, "veto"))
    return is_guessed and not extra.of(seat, "deal")


def correcting(move: events.Move, kinds: Mapping[str, str]) -> events.Move:
    return move.model_copy(update={"corrects": dict(kinds)})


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
