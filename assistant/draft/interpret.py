"""What the labels in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.common import words
from assistant.draft import entry, events
from assistant.draft.report import DraftReport
from assistant.draft.rows import row_order
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting

JOBS = {
    "picks": "Packs and picks",
    "piles": "Piles",
    "packup": "Pack-up",
    "private": "One seat's own packs and picks",
}
SPREAD = "Spread them so that every label shows."
USED_BADGE = " The badge in view was used for the last pick: take it away for two seconds."


def interpret(report: DraftReport, scene: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    job, bound_seat = role.job, role.seat
    if job == "packup":
        return _pack_up(report, scene)
    cards = [s for s in scene if report.draft.is_card(s.payload)]
    if all(card.spent for card in cards) or report.draft.published:
        return None
    badges = [s for s in scene if SEAT_OF_BADGE.get(s.payload) in report.draft.seats]
    if job == "piles":
        return _pile(report, cards, badges, bound_seat)
    fresh = [card.payload for card in cards if not card.spent]
    # A badge that has been used says nothing of the next card: its owner may have walked away.
    shown = [badge.payload for badge in badges if not badge.spent]
    seats = {SEAT_OF_BADGE[badge] for badge in shown} | ({bound_seat} if bound_seat else set())
    uses = (*fresh, *shown)
    if job == "private" and bound_seat:
        return _own_cards(report, fresh, bound_seat, uses)
    if _is_a_pack(report, fresh, bool(seats)):
        # Whoever registers packs beforehand may well use some seat's camera.
        by_opener = report.draft.settings.registration == "opener"
        openers = seats if by_opener else {SEAT_OF_BADGE[badge] for badge in shown}
        return as_pack(report, fresh, openers, uses, pickers=seats)
    outcome = _pick(report, fresh, seats, uses)
    if outcome and badges and not seats:
        return replace(outcome, question=outcome.question + USED_BADGE)
    return outcome


def _own_cards(
    report: DraftReport, labels: list[str], seat: int, uses: tuple[str, ...]
) -> Outcome | None:
    """A seat's phone. What it is asked never depends on where the other seats' cards are."""
    draft, size = report.draft, report.draft.pack_size
    if len(labels) == 1 or not _is_opening(report, labels, seat):
        return _pick(report, labels, {seat}, uses, own=True)
    begun, event = draft.being_opened(seat), entry.pack_event(report, labels, seat, own=True)
    read = len({*labels, *(begun.labels if begun else ())})
    if size in (read, len(labels)):
        return Outcome(uses, event)
    question = f"{read} of {size} cards read."
    if read < size:
        question += " Spread them so that every label shows, or register these and show the rest."
    answers: dict[str, Event] = {f"Register {len(labels)} cards as a pack": event}
    return Outcome(uses, question=question, answers=answers)


def _is_opening(report: DraftReport, labels: list[str], seat: int) -> bool:
    draft, progress = report.draft, report.progress
    picked_before = any(label in draft.seats[seat].by_label for label in labels)
    if draft.settings.registration != "opener" or picked_before:
        return False
    if draft.being_opened(seat) or len(labels) >= draft.pack_size:
        return True
    opened = draft.packs_of(seat)
    under_way = report.passings[progress.booster].takes[seat] and not progress.between_boosters(
        seat
    )
    known = any(label in pack.labels for pack in opened for label in labels)
    return len(opened) < len(draft.boosters) and not under_way and not known


def _is_a_pack(report: DraftReport, labels: list[str], seat_is_known: bool) -> bool:
    """Whether these cards are a pack being spread, or the start of one."""
    draft = report.draft
    if draft.settings.registration == "none" or any(label in draft.takers for label in labels):
        return False
    started = any(seat.takes for seat in draft.seats.values())
    if any(label in draft.packs_holding for label in labels):
        return not started and 2 * len(labels) > draft.pack_size
    rest_to_come = len(labels) > 1 and any(map(draft.being_opened, draft.seats))
    if len(draft.packs) >= draft.size * len(draft.boosters) and not rest_to_come:
        return False
    lone_pick = started and seat_is_known and len(labels) == 1
    return draft.settings.registration == "opener" or not lone_pick


def one_too_many(report: DraftReport, seat: int) -> str:
    """What to say if the seat has no pick left to make."""
    draft = report.draft
    is_full = len(draft.seats[seat].takes) >= draft.pool_size * len(draft.sides)
    return f"{draft.header.who(seat)} has made every pick already." if is_full else ""


def _pick(
    report: DraftReport,
    labels: list[str],
    seats: set[int],
    uses: tuple[str, ...],
    own: bool = False,
) -> Outcome | None:
    draft = report.draft
    if len(seats) == 1:
        (seat,) = seats
        new = [label for label in labels if label not in draft.seats[seat].by_label]
        who = draft.header.who(seat)
        # Cards are handled freely after the draft, and one that strays into view accuses nobody.
        if len(new) == 1 and report.finished and (question := one_too_many(report, seat)):
            answer = {"It is a pick": entry.pick_event(report, seat, new[0])}
            return Outcome(uses, question=question, answers=answer)
        if len(new) <= 1:
            return Outcome(uses, entry.pick_event(report, seat, new[0]) if new else None)
        return Outcome(
            uses,
            question=f"{len(new)} cards are in view for {who}. Which is the pick? "
            "Take the others away.",
            answers={
                "They are all in the pile already": events.Pile(seat=seat, labels=new),
                "It is a new pack": entry.pack_event(report, labels, seat, own),
            },
        )
    new = [label for label in labels if label not in draft.takers]
    if len(new) > 1:
        return Outcome(uses, question=f"{len(new)} cards are in view. Show one, beside a badge.")
    if not new:
        return None
    answers = {
        draft.header.who(seat): entry.pick_event(report, seat, new[0])
        for seat in sorted(seats or draft.seats)
    }
    return Outcome(uses, question="Whose pick is this? Show one badge beside it.", answers=answers)


def as_pack(
    report: DraftReport,
    labels: list[str],
    seats: set[int],
    uses: tuple[str, ...],
    pickers: set[int],
) -> Outcome:
    draft, size = report.draft, report.draft.pack_size
    seat = min(seats) if len(seats) == 1 else None
    event = entry.pack_event(report, labels, seat)
    homes = {tuple(draft.packs_holding.get(label, ())) for label in labels}
    mixed_sides = len(entry.sides_of(draft.header, labels)) > 1
    begun = draft.being_opened(seat) if len(labels) > 1 else None
    read = len({*labels, *begun.labels}) if begun else len(labels)
    if len(homes) > 1 and len(labels) >= size:
        question = "Some of these cards are already in a registered pack."
    elif mixed_sides:
        question = "These cards are from both sides. A pack holds one side's cards."
    elif len(labels) > size:
        question = f"{len(labels)} cards are in view, and a pack holds {size}."
    elif len(labels) < size and read != size:
        question = f"{read} of {size} cards read. {SPREAD}"
        if seat and draft.settings.registration == "opener":
            question += " Or register these, and then show the rest."
    else:
        return Outcome(uses, event)
    answers: dict[str, Event] = {f"Register {words.count(len(labels), 'card')} as a pack": event}
    if len(pickers) == len(labels) == 1:
        answers["It is a pick"] = events.Pick(seat=min(pickers), label=labels[0])
    return Outcome(uses, question=question, answers=answers)


def _pile(
    report: DraftReport, cards: list[Sighting], badges: list[Sighting], bound_seat: int | None
) -> Outcome:
    uses = tuple(card.payload for card in cards)
    seats = {SEAT_OF_BADGE[badge.payload] for badge in badges} | {bound_seat or 0}
    seats.discard(0)
    if len(seats) != 1:
        return Outcome(uses, question="Whose pile is this? Lay one badge at the start of the row.")
    (seat,) = seats
    row = row_order(badges[0], cards) if badges else None
    return as_pile(
        report, events.Pile(seat=seat, labels=row or list(uses), ordered=bool(row)), uses
    )


def as_pile(report: DraftReport, event: events.Pile, uses: tuple[str, ...]) -> Outcome:
    draft, size, seat, cards = report.draft, report.draft.pack_size, event.seat, len(uses)
    if any(take.seat != seat for label in uses for take in draft.firm_takers(label)):
        question = f"Some of these cards are recorded for another seat. Is this seat {seat}'s pile?"
    elif cards % size == 0:
        return Outcome(uses, event)
    else:
        expected = -(-cards // size) * size
        question = f"{cards} of {expected} cards read for {draft.header.who(seat)}."
    return Outcome(uses, question=question, answers={"Record the pile as it is": event})


def _pack_up(report: DraftReport, scene: Sequence[Sighting]) -> Outcome | None:
    draft = report.draft
    labels = [
        seen.payload
        for seen in scene
        if seen.payload in draft.header.labels
        and seen.payload not in draft.packed_up
        and not seen.spent
    ]
    return Outcome(tuple(labels), events.PackedUp(labels=labels)) if labels else None
