"""What the cards in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Sequence

from assistant.common import words
from assistant.draft.in_view import cards_shown
from assistant.games.rift import entry, typed
from assistant.games.rift.card_set import DECKS, DeckName, deck_of, may_be_drafted
from assistant.games.rift.entry import EnteredCard
from assistant.games.rift.events import SEATS, PileRegistered, other
from assistant.games.rift.state import RiftTable
from assistant.rules.formats import CameraRole, Outcome, Uses
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting

JOBS = {"picks": "Piles and picks"}
PICK_WAS_LOST = "Yes, and the card shown before it was the veto"
VETO_WAS_LOST = "Yes, and the veto went unscanned"
KINDS = {"pick": "It is a pick", "veto": "It is the veto", "deal": "It was dealt"}


def interpret(state: RiftTable, seen: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    """Anyone can show a picture of a card, so nothing secret decides what a bare one means."""
    shown = cards_shown(state.header, seen, role, may_be_drafted)
    if state.reported.published or state.settings.method != "draft" or not shown.cards:
        return None
    if unnamed := tuple(one.track for one in shown.cards if not one.card):
        sleeves = words.count(len(unnamed), "sleeve in view has", "sleeves in view have")
        return Outcome(unnamed, question=f"{sleeves} not been named. Say which card each holds.")
    cards = [entry.shown(state.in_full, one.card, one.label) for one in shown.cards if one.card]
    table = state if any(card.bare for card in cards) else state.in_full
    seat, uses = min(shown.seats) if len(shown.seats) == 1 else None, shown.uses
    # A badge is no proof that its owner is the one who reads the reply.
    owner = seat if role.seat or len(cards) == 1 else None
    new = [card for card in cards if not _is_recorded(table, card, owner if card.bare else seat)]
    if new == cards and (deck := _pile_being_spread(table, cards, bool(shown.seats))):
        return _pile(table, cards, deck, role.seat, uses)
    if len(new) > 1:
        return Outcome(uses, question=f"{len(new)} cards are in view. Show only one.")
    if not seat:
        return _whose(table, new[0], uses) if new else None
    card = (new or cards)[0]
    # A dismissed question leaves no trace, so it is the same one whatever the seat holds.
    if card.bare and not role.seat and (asked := _move(table, seat, card, uses)).question:
        return asked
    if not new:
        return _shown_again(table, seat, cards, uses)
    return _another_copy(table, seat, card, uses) or _move(table, seat, card, uses)


def _is_recorded(table: RiftTable, card: EnteredCard, seat: int | None) -> bool:
    if seat:
        return bool(table.reported.moves_with(seat, card.label))
    return not card.bare and card.label in table.reported.takers


def _pile_being_spread(
    table: RiftTable, cards: list[EnteredCard], seat_is_known: bool
) -> DeckName | None:
    """Which deck's pile these cards are, or are the start of. None if they are no pile."""
    reported, piles, labels = table.reported, table.piles, [x.label for x in cards if x.label]
    if len(cards) == 1 and (seat_is_known or table.started or cards[0].bare):
        return None
    wanted = [deck for deck in DECKS if len(piles.of_deck(deck)) < piles.needed(deck)]
    deck = deck_of(cards[0].card) or next(iter(wanted), None)
    if deck and any(card.bare for card in cards):
        is_few = seat_is_known and 2 * len(cards) <= (piles.size(deck) or 0)
        is_open = deck in wanted or not all(map(piles.is_whole, piles.of_deck(deck)))
        return deck if is_open and not is_few else None
    if reported.takers.keys() & labels or all(map(reported.piles_holding, labels)):
        return None
    if again := reported.spread_before(reported.pile_in(PileRegistered(labels=labels))):
        return "main" if again in piles.main else "extra"
    return deck if deck in wanted else None


def _pile(
    table: RiftTable, cards: list[EnteredCard], deck: DeckName, seat: int | None, uses: Uses
) -> Outcome:
    labels = [card.label for card in cards if card.label and not card.bare]
    event = typed.pile_event(table.header, labels, seat, [x.card for x in cards if x.bare])
    question, size = typed.doubt_about_pile(table, event, deck), table.piles.size(deck)
    if size is None:
        question = question or f"{words.count(len(cards), 'card')} read. Is that the whole pile?"
    elif len(cards) < size:
        question = f"{len(cards)} of {size} cards read. Spread them so that every one shows."
    answer = f"Register {words.count(len(cards), 'card')} as a pile"
    return Outcome.unless_asked(uses, event, question, answer)


def _another_copy(table: RiftTable, seat: int, card: EnteredCard, uses: Uses) -> Outcome | None:
    """The question, if the seat has that title and either entry lacks a label."""
    own = table.stages.counted(seat)
    if not any(take.card == card.card.id and (take.by_title or card.bare) for take in own):
        return None
    kind = entry.likely_kind(table, seat, card) or "pick"
    move = entry.move_event(table, seat, kind, card, guessed=True)
    who = table.header.who(seat)
    question = f"A card like this is recorded for {who}. Ignore it if this is the same one."
    another = move.model_copy(update={"another": True})
    return Outcome.unless_asked(uses, another, question, "It is another copy")


def _move(table: RiftTable, seat: int, card: EnteredCard, uses: Uses) -> Outcome:
    who = table.header.who(seat)
    kind = entry.likely_kind(table, seat, card)
    if kind and (ways := _with_a_move_lost(table, seat, card)):
        question = f"{who} has no veto recorded. Was this card dealt?"
        return Outcome(uses, question=question, answers=ways)
    if entry.is_for_the_extra_deck(table, card) and _may_be_any_move(table, seat, kind):
        answers: dict[str, Event] = {
            text: entry.typed_move(table, seat, each, card, missed=False)
            for each, text in KINDS.items()
        }
        return Outcome(uses, question=f"Which move of {who} is this?", answers=answers)
    if kind:
        return Outcome(uses, entry.move_event(table, seat, kind, card, guessed=True))
    return Outcome(
        uses,
        question=f"{who} has picked from this extra pile already. Were the piles swapped?",
        answers={
            "It is the veto: a pick went unscanned": entry.move_event(table, seat, "veto", card),
            "It is the second pick": entry.move_event(table, seat, "pick", card),
        },
    )


def _may_be_any_move(table: RiftTable, seat: int, likely: str | None) -> bool:
    """With an earlier move lacking, this is either that one, sent late, or a later one."""
    extra = table.stages.extra
    if extra.of(seat, "veto") or extra.of(seat, "deal"):
        return not likely
    return extra.may_hold_a_repeat(seat) or bool(extra.of(other(seat), "deal"))


def _with_a_move_lost(table: RiftTable, seat: int, card: EnteredCard) -> dict[str, Event]:
    """The ways to read a card that looks dealt while its seat has two picks and no veto.

    Only the player knows whether it was the veto or the second pick that went unscanned.
    """
    extra = table.stages.extra
    later, second = extra.guesses_moved_on(seat), extra.of(seat, "pick")[1:]
    if not later or list(later) != [take.key for take in second] or extra.of(seat, "deal"):
        return {}
    held = table.piles.holding(second[0].label)
    cannot_be_a_veto = card.pile and held and card.pile is not held
    looks_dealt = cannot_be_a_veto or extra.of(other(seat), "deal")
    if not (looks_dealt and entry.is_for_the_extra_deck(table, card)):
        return {}
    dealt = entry.move_event(table, seat, "deal", card, guessed=True)
    return {
        PICK_WAS_LOST: entry.correcting(dealt, later),
        VETO_WAS_LOST: dealt,
        "No, it is the veto": entry.move_event(table, seat, "veto", card),
    }


def _shown_again(table: RiftTable, seat: int, cards: list[EnteredCard], uses: Uses) -> Outcome:
    """A seat's own veto, shown when its deal is due, was taken for a veto or shuffled back in."""
    own = [take for card in cards for take in table.reported.moves_with(seat, card.label)]
    awaits_deal = table.task(seat) == "deal" or table.stages.extra.guessed_veto(seat) in own
    if [take.kind for take in own] != ["veto"] or not (awaits_deal and table.phase != "extra"):
        return Outcome(uses)
    question = f"This card is already recorded for {table.header.who(seat)}. Was it dealt just now?"
    readings = entry.other_readings(table, seat) if own[0].move.unsure else {}
    texts = {"pick": PICK_WAS_LOST, "veto": VETO_WAS_LOST}
    answers: dict[str, Event] = {texts[lost]: readings[lost] for lost in texts if lost in readings}
    dealt = entry.move_event(table, seat, "deal", cards[0])
    answers["Yes, though it had been vetoed"] = dealt
    return Outcome(uses, question=question, answers=answers)


def _whose(table: RiftTable, card: EnteredCard, uses: Uses) -> Outcome:
    """Whose turn it is can't settle this: after one lost scan, every card would go astray."""
    answers: dict[str, Event] = {}
    for seat in sorted(SEATS, key=lambda seat: not table.task(seat)):
        again = None if card.bare else _another_copy(table, seat, card, uses)
        who, outcome = table.header.who(seat), again or _move(table, seat, card, uses)
        answers |= {who: outcome.event} if outcome.event else {}
        answers |= {f"{who}. {text}": event for text, event in outcome.answers.items()}
    question = "Whose card is this? Tap the player, or lay their badge down afresh beside it."
    return Outcome(uses, question=question, answers=answers)
