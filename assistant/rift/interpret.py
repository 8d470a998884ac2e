"""What the labels in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Sequence

from assistant import words
from assistant.formats import Outcome, Post
from assistant.labels import SEAT_OF_BADGE, is_blank
from assistant.log import Event
from assistant.rift import entry
from assistant.rift.card_set import DECKS, DeckName, deck_of, may_be_drafted
from assistant.rift.events import SEATS, PileRegistered
from assistant.rift.state import RiftTable
from assistant.scene import Seen

JOBS = {"picks": "Piles and picks"}
PICK_WAS_LOST = "Yes, and the card shown before it was the veto"
VETO_WAS_LOST = "Yes, and the veto went unscanned"


def interpret(table: RiftTable, scene: Sequence[Seen], post: Post) -> Outcome | None:
    header, fresh = table.header, [seen.payload for seen in scene if not seen.spent]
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
    seats = {SEAT_OF_BADGE[badge] for badge in badges} | ({post.seat} if post.seat else set())
    uses = (*cards, *badges)
    if deck := _pile_being_spread(table, cards, seat_is_known=bool(seats)):
        return _pile(table, entry.pile_event(header, cards, post.seat), deck, uses)
    takers = table.reported.takers
    if len(seats) == 1:
        (seat,) = seats
        new = [x for x in cards if all(take.seat != seat for take in takers.get(x, ()))]
        if not new:
            return _shown_again(table, seat, cards, uses)
        if len(new) == 1:
            return _move(table, seat, new[0], uses)
    else:
        new = [label for label in cards if label not in takers]
    if len(new) > 1:
        return Outcome(uses, question=f"{len(new)} cards are in view. Show one, beside a badge.")
    return _whose(table, new[0], uses) if new else None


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
    header, reported, size = table.header, table.reported, table.piles.size(deck)
    cards, again = event.labels, reported.spread_before(set(event.labels))
    if any(pile is not again for label in cards for pile in reported.piles_holding(label)):
        question = "Some of these cards are already in another pile."
    elif len({deck_of(entry.card_of(header, label)) for label in cards}) > 1:
        question = "These are main-deck and extra-deck cards together. A pile holds one kind."
    elif size is None:
        question = f"{words.count(len(cards), 'card')} read. Is that the whole pile?"
    elif len(cards) > size:
        question = f"{len(cards)} cards are in view, and a pile holds {size}."
    elif len(cards) < size:
        question = f"{len(cards)} of {size} cards read. Spread them so that every label shows."
    else:
        return Outcome(uses, event)
    answer = f"Register {words.count(len(cards), 'card')} as a pile"
    return Outcome(uses, question=question, answers={answer: event})


def _move(table: RiftTable, seat: int, label: str, uses: tuple[str, ...]) -> Outcome:
    kind = entry.likely_kind(table, seat, label)
    if kind and (ways := _with_a_move_lost(table, seat, label, kind)):
        question = f"{table.header.who(seat)} has no veto recorded. Was this card dealt?"
        return Outcome(uses, question=question, answers=ways)
    if kind:
        return Outcome(uses, entry.move_event(table, seat, kind, label, guessed=True))
    return Outcome(
        uses,
        question=f"{table.header.who(seat)} has picked from this extra pile already. Were the "
        "piles swapped?",
        answers={
            "It is the veto: a pick went unscanned": entry.move_event(table, seat, "veto", label),
            "It is the second pick": entry.move_event(table, seat, "pick", label),
        },
    )


def _with_a_move_lost(table: RiftTable, seat: int, label: str, kind: str) -> dict[str, Event]:
    """The ways to read a card that looks dealt while its seat has two picks and no veto.

    Only the player knows whether it was the veto or the second pick that went unscanned.
    """
    extra, pile = table.course.extra, table.piles.holding(label)
    later, second = extra.guesses_moved_on(seat), [t.label for t in extra.of(seat, "pick")[1:]]
    if not later or list(later) != second or not entry.is_for_the_extra_deck(table, label):
        return {}
    held = table.piles.holding(min(later))
    cannot_be_a_veto = pile and held and pile is not held
    if kind != "deal" and not cannot_be_a_veto:
        return {}
    dealt = entry.move_event(table, seat, "deal", label, guessed=True)
    return {
        PICK_WAS_LOST: entry.correcting(dealt, later),
        VETO_WAS_LOST: dealt,
        "No, it is the veto": entry.move_event(table, seat, "veto", label, guessed=True),
    }


def _shown_again(table: RiftTable, seat: int, cards: list[str], uses: tuple[str, ...]) -> Outcome:
    """A seat's own veto, shown when its deal is due, was taken for a veto or shuffled back in."""
    kinds = [take.kind for label in cards for take in table.reported.takers[label]]
    if kinds != ["veto"] or table.task(seat) != "deal":
        return Outcome(uses)
    dealt = entry.move_event(table, seat, "deal", cards[0])
    question = f"This card is already recorded for {table.header.who(seat)}. Was it dealt just now?"
    answers: dict[str, Event] = {"Yes, though it had been vetoed": dealt}
    if entry.is_a_guessed_veto(table, seat, cards[0]):
        answers = {VETO_WAS_LOST: entry.correcting(dealt, {cards[0]: "deal"})} | answers
        if later := table.course.extra.guesses_moved_on(seat):
            answers = {PICK_WAS_LOST: entry.correcting(dealt, later)} | answers
    return Outcome(uses, question=question, answers=answers)


def _whose(table: RiftTable, label: str, uses: tuple[str, ...]) -> Outcome:
    """Whose turn it is can't settle this: after one lost scan, every card would go astray."""
    answers: dict[str, Event] = {}
    for seat in sorted(SEATS, key=lambda seat: not table.task(seat)):
        kind = entry.likely_kind(table, seat, label) or "veto"
        answers[table.header.who(seat)] = entry.move_event(table, seat, kind, label, guessed=True)
    question = "Whose card is this? Take the badge away for two seconds, then show it beside it."
    return Outcome(uses, question=question, answers=answers)
