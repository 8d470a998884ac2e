"""What the labels in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Sequence

from assistant.common import words
from assistant.games.rift import entry, typed
from assistant.games.rift.card_set import DECKS, DeckName, deck_of, may_be_drafted
from assistant.games.rift.entry import EnteredCard
from assistant.games.rift.events import SEATS, PileRegistered, other
from assistant.games.rift.state import RiftTable
from assistant.labels.payloads import SEAT_OF_BADGE, is_blank
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_labels

JOBS = {"picks": "Piles and picks"}
PICK_WAS_LOST = "Yes, and the card shown before it was the veto"
VETO_WAS_LOST = "Yes, and the veto went unscanned"
KINDS = {"pick": "It is a pick", "veto": "It is the veto", "deal": "It was dealt"}


def interpret(table: RiftTable, scene: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    header, fresh = table.header, new_labels(scene)
    cards = [x for x in fresh if x in header.labels and may_be_drafted(entry.card_of(header, x))]
    if table.reported.published or table.settings.method != "draft":
        return None
    if unnamed := tuple(x for x in fresh if is_blank(x) and x not in header.labels):
        sleeves = words.count(len(unnamed), "sleeve in view has", "sleeves in view have")
        return Outcome(unnamed, question=f"{sleeves} not been named. Say which card each holds.")
    if not cards:
        return None
    # A badge that has been used says nothing of the next card.
    badges = [payload for payload in fresh if SEAT_OF_BADGE.get(payload) in SEATS]
    seats = {SEAT_OF_BADGE[badge] for badge in badges} | ({role.seat} if role.seat else set())
    uses = (*cards, *badges)
    if deck := _pile_being_spread(table, cards, seat_is_known=bool(seats)):
        return _pile(table, typed.pile_event(header, cards, role.seat), deck, uses)
    takers = table.reported.takers
    if len(seats) == 1:
        (seat,) = seats
        new = [x for x in cards if all(take.seat != seat for take in takers.get(x, ()))]
        if not new:
            return _shown_again(table, seat, cards, uses)
        if len(new) == 1:
            return _move(table, seat, entry.labelled(table, new[0]), uses)
    else:
        new = [label for label in cards if label not in takers]
    if len(new) > 1:
        return Outcome(uses, question=f"{len(new)} cards are in view. Show one, beside a badge.")
    return _whose(table, entry.labelled(table, new[0]), uses) if new else None


def _pile_being_spread(table: RiftTable, cards: list[str], seat_is_known: bool) -> DeckName | None:
    """Which deck's pile these cards are, or are the start of. None if they are no pile."""
    reported, piles = table.reported, table.piles
    if any(label in reported.takers for label in cards):
        return None
    if len(cards) == 1 and (seat_is_known or table.started):
        return None
    if all(map(reported.piles_holding, cards)):
        return None
    wanted = [deck for deck in DECKS if len(piles.of_deck(deck)) < piles.needed(deck)]
    if again := reported.spread_before(set(cards)):
        return "main" if again in piles.main else "extra"
    deck = deck_of(entry.card_of(table.header, cards[0])) or next(iter(wanted), None)
    return deck if deck in wanted else None


def _pile(
    table: RiftTable, event: PileRegistered, deck: DeckName, uses: tuple[str, ...]
) -> Outcome:
    cards, size = event.labels, table.piles.size(deck)
    question = typed.doubt_about_pile(table, cards, deck)
    if size is None:
        question = question or f"{words.count(len(cards), 'card')} read. Is that the whole pile?"
    elif len(cards) < size:
        question = f"{len(cards)} of {size} cards read. Spread them so that every label shows."
    if not question:
        return Outcome(uses, event)
    answer = f"Register {words.count(len(cards), 'card')} as a pile"
    return Outcome(uses, question=question, answers={answer: event})


def _move(table: RiftTable, seat: int, card: EnteredCard, uses: tuple[str, ...]) -> Outcome:
    who = table.header.who(seat)
    kind = entry.likely_kind(table, seat, card)
    if _was_typed(table, seat, card):
        move = entry.move_event(table, seat, kind or "pick", card, guessed=True)
        return Outcome(
            uses,
            question=f"A card like this was typed for {who}. Ignore it if this is the same one.",
            answers={"It is another copy": move.model_copy(update={"another": True})},
        )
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


def _was_typed(table: RiftTable, seat: int, card: EnteredCard) -> bool:
    own = (t for t in table.reported.takes if t.seat == seat and t not in table.stages.filled_in)
    return any(take.by_title and take.card == card.card.id for take in own)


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


def _shown_again(table: RiftTable, seat: int, cards: list[str], uses: tuple[str, ...]) -> Outcome:
    """A seat's own veto, shown when its deal is due, was taken for a veto or shuffled back in."""
    own = [take for label in cards for take in table.reported.moves_with(seat, label)]
    awaits_deal = table.task(seat) == "deal" or table.stages.extra.guessed_veto(seat) in own
    if [take.kind for take in own] != ["veto"] or not (awaits_deal and table.phase != "extra"):
        return Outcome(uses)
    question = f"This card is already recorded for {table.header.who(seat)}. Was it dealt just now?"
    readings = entry.other_readings(table, seat) if own[0].move.unsure else {}
    texts = {"pick": PICK_WAS_LOST, "veto": VETO_WAS_LOST}
    answers: dict[str, Event] = {texts[lost]: readings[lost] for lost in texts if lost in readings}
    dealt = entry.move_event(table, seat, "deal", entry.labelled(table, cards[0]))
    answers["Yes, though it had been vetoed"] = dealt
    return Outcome(uses, question=question, answers=answers)


def _whose(table: RiftTable, card: EnteredCard, uses: tuple[str, ...]) -> Outcome:
    """Whose turn it is can't settle this: after one lost scan, every card would go astray."""
    answers: dict[str, Event] = {}
    for seat in sorted(SEATS, key=lambda seat: not table.task(seat)):
        who, outcome = table.header.who(seat), _move(table, seat, card, uses)
        answers |= {who: outcome.event} if outcome.event else {}
        answers |= {f"{who}. {text}": event for text, event in outcome.answers.items()}
    question = "Whose card is this? Take the badge away for two seconds, then show it beside it."
    return Outcome(uses, question=question, answers=answers)
