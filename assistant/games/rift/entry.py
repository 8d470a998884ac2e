"""Turns a card that was shown or typed into a pick, a veto or a deal."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.games.rift import events
from assistant.games.rift.card_set import DeckName, deck_of
from assistant.games.rift.main_draft import PileRound
from assistant.games.rift.reported import Pile, TakenCard
from assistant.games.rift.setup import is_stand_in, only_copy
from assistant.games.rift.state import RiftTable
from assistant.rules.log import Header

NOTHING_LOST = "nothing"


@dataclass(frozen=True)
class EnteredCard:
    """A card, with as much as may be used of where it came from."""

    card: Card
    label: str | None = None  # None for a title that several copies share
    pile: Pile | None = None
    bare: bool = False


def card_of(header: Header, label: str) -> Card:
    return header.card(header.labels.get(label, ""))


def labelled(table: RiftTable, label: str) -> EnteredCard:
    return EnteredCard(card_of(table.header, label), label, table.piles.holding(label))


def shown(table: RiftTable, card: Card, label: str | None) -> EnteredCard:
    """A bare card may be any picture, so its pile must not show in what is asked or recorded."""
    if label and not is_stand_in(label, card.id):
        return labelled(table, label)
    return EnteredCard(card, only_copy(table.header, card.id), bare=True)


def _deck_of(table: RiftTable, entered: EnteredCard) -> DeckName | None:
    if entered.pile:
        return "extra" if entered.pile in table.piles.extra else "main"
    return deck_of(entered.card)


def is_for_the_extra_deck(table: RiftTable, entered: EnteredCard) -> bool:
    deck = _deck_of(table, entered)
    return deck == "extra" if deck else table.phase != "main"


def likely_kind(table: RiftTable, seat: int, entered: EnteredCard) -> str | None:
    """The seat's next move, by its own cards so far. None if those leave it open."""
    if not is_for_the_extra_deck(table, entered):
        return "pick"
    extra, pile = table.stages.extra, entered.pile
    picked_from = [table.piles.holding(take.label) for take in extra.of(seat, "pick")]
    if (tapped := extra.tapped(seat)) and not table.task(seat):
        return tapped[-1]
    if extra.may_hold_a_repeat(seat):
        return None
    if extra.of(seat, "deal"):
        return None if "veto" in extra.unseen(seat) else "pick"
    if extra.of(seat, "veto"):
        return None if "pick" in extra.unseen(seat) else "deal"
    if len(picked_from) < 2:
        return None if pile and pile in picked_from else "pick"
    # A veto comes from the pile of the second pick.
    return "pick" if tapped and pile and picked_from[1] not in (None, pile) else "veto"


def move_event(
    table: RiftTable, seat: int, kind: str, entered: EnteredCard, guessed: bool = False
) -> events.Move:
    """People show and type cards late. One that may be late is marked, so that it blames nobody."""
    if is_for_the_extra_deck(table, entered):
        missed = kind in table.stages.extra.tapped(seat) and not table.task(seat)
        unsure = guessed or kind == "pick"
    else:
        passed = _piles_gone_by(table, seat, entered.pile) if kind == "pick" else []
        missed = any(each.tapped(seat) for each in passed)
        unsure = not missed and any(each.unseen(seat) for each in passed)
    return events.MOVES[kind](
        seat=seat,
        label=None if entered.bare else entered.label,
        card=entered.card.id if entered.bare or not entered.label else None,
        bare=entered.bare,
        deck=_deck_of(table, entered),
        missed=missed,
        unsure=unsure,
    )


def _piles_gone_by(table: RiftTable, seat: int, pile: Pile | None) -> list[PileRound]:
    """Where a main pick may belong, unless it can be the one that is due."""
    rounds, current = table.stages.rounds, table.stages.current
    is_due = current is not None and current.due == seat
    if pile in (None, rounds[-1].pile) and rounds[-1].lacks_only_the_last_pick(seat):
        return []  # the other player may have taken up an extra pile meanwhile
    if pile:
        return [each for each in rounds if each.pile is pile and not (is_due and each is current)]
    return [] if is_due else rounds[: current.number][-2:] if current else rounds


def typed_move(
    table: RiftTable, seat: int, kind: str, entered: EnteredCard, missed: bool
) -> events.Move:
    """With no `kind`, it is the seat's next move."""
    extra, is_extra = table.stages.extra, is_for_the_extra_deck(table, entered)
    earlier = table.reported.moves_with(seat, entered.label)
    again = earlier[0].kind if earlier else None
    # A seat that has been dealt its card may have lost a pick or its veto.
    likely = "pick" if missed and not extra.of(seat, "deal") else likely_kind(table, seat, entered)
    if missed and extra.of(seat, "deal") and extra.guessed_veto(seat):
        likely = None  # the deal was only tapped: this is its card, or a lost move
    if not (chosen := kind or again or likely):
        raise InputError('The earlier moves leave it open which this is. Choose it under "Move".')
    move = move_event(table, seat, chosen, entered, guessed=not kind)
    move = move.model_copy(update={"missed": True, "unsure": False}) if missed else move
    return _with_corrections(table, move, earlier) if is_extra else move


def _with_corrections(table: RiftTable, move: events.Move, earlier: list[TakenCard]) -> events.Move:
    """After a lost scan the camera's guesses are a step behind, and saying so is no fault."""
    extra = table.stages.extra
    veto = extra.guessed_veto(move.seat)
    if move.type == "deal" and veto and veto in earlier:
        return correcting(move, {veto.key: "deal"})
    if not earlier and (move.type == "veto" or (move.type == "pick" and move.missed)):
        return correcting(move, extra.guesses_moved_on(move.seat, lost=move.type))
    later = extra.guesses_moved_on(move.seat)
    return correcting(move, later) if later.get(move.label or "") == move.type else move


def correcting(move: events.Move, kinds: Mapping[str, str]) -> events.Move:
    return move.model_copy(update={"corrects": dict(kinds)})


def other_readings(table: RiftTable, seat: int) -> dict[str, events.Move]:
    """What the seat's last extra card was if a move before it was lost, by the kind of that move.

    Until all four of its cards are in, nothing but the player's word can tell.
    """
    extra = table.stages.extra
    later = extra.guesses_moved_on(seat)
    if veto := extra.guessed_veto(seat):
        ways = {"pick": later} if later.get(veto.key) == "deal" else {}
        ways["veto"] = {veto.key: "deal"}
        readings = {lost: _restated(veto, "deal", kinds) for lost, kinds in ways.items()}
        if extra.of(seat, "deal"):  # it was only tapped, so no card will come to confirm the veto
            readings[NOTHING_LOST] = _restated(veto, "veto", {veto.key: "veto"})
        return readings
    past_the_veto = "veto" in extra.unseen(seat)
    second = [take for take in extra.of(seat, "pick") if later.get(take.key) == "veto"]
    return {"pick": _restated(second[0], "veto", later)} if second and past_the_veto else {}


def _restated(take: TakenCard, kind: str, corrections: Mapping[str, str]) -> events.Move:
    move = events.MOVES[kind](**take.move.model_dump(include={"seat", "label", "card", "bare"}))
    return correcting(move, corrections)
