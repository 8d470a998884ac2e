"""What the cards in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.common import words
from assistant.draft import entry, events
from assistant.draft.report import DraftReport
from assistant.draft.rows import row_order
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.formats import CameraRole, Outcome, Uses
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_faces, new_labels

JOBS = {
    "picks": "Packs and picks",
    "piles": "Piles",
    "packup": "Pack-up",
    "private": "One seat's own packs and picks",
}
SPREAD = "Spread them so that every label shows."
IS_A_PICK = "It is a pick"
WHOSE = "Whose pick is this? Show one badge beside it."
USED_BADGE = " The badge in view was used for the last pick: take it away for two seconds."


def interpret(report: DraftReport, scene: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    job, bound_seat = role.job, role.seat
    if job == "packup":
        return _pack_up(report, scene)
    draft = report.draft
    cards = [seen for seen in scene if seen.label and draft.is_card(seen.label)]
    badges = [seen for seen in scene if SEAT_OF_BADGE.get(seen.label or "") in draft.seats]
    fresh, faces = new_labels(cards), [] if job == "piles" else new_faces(scene)
    if not (fresh or faces) or draft.published:
        return None
    if job == "piles":
        return _pile(report, cards, badges, bound_seat)
    # A badge that has been used says nothing of the next card: its owner may have walked away.
    shown = new_labels(badges)
    seats = _seats(shown, bound_seat)
    # The faces go with a pack too, or one whose label can't be read would be left as a pick.
    uses = (*fresh, *(face.track for face in faces), *shown)
    if faces and len(fresh) <= 1:
        outcome: Outcome | None = _unlabelled_pick(report, scene, len(fresh), seats, uses)
    elif job == "private" and bound_seat:
        return _own_cards(report, fresh, bound_seat, uses)
    elif _is_a_pack(report, fresh, bool(seats)):
        # Whoever registers packs beforehand may well use some seat's camera.
        openers = seats if draft.settings.registration == "opener" else _seats(shown)
        return as_pack(report, fresh, openers, uses, pickers=seats)
    else:
        outcome = _pick(report, fresh, seats, uses)
    if outcome and badges and not seats:
        return replace(outcome, question=outcome.question + USED_BADGE)
    return outcome


def _seats(badges: Iterable[str], bound_seat: int | None = None) -> set[int]:
    return {SEAT_OF_BADGE[badge] for badge in badges} | ({bound_seat} if bound_seat else set())


def _unlabelled_pick(
    report: DraftReport, scene: Sequence[Sighting], labelled: int, seats: set[int], uses: Uses
) -> Outcome:
    """No label says whether this copy was recorded before, so any doubt is a question."""
    draft, (face, *others) = report.draft, new_faces(scene)
    picks: dict[str, Event] = {
        draft.header.who(seat): events.Pick(seat=seat, card=face.card)
        for seat in sorted(seats or draft.seats)
    }
    if others or labelled:
        question = f"{1 + len(others) + labelled} cards are in view. Show only the pick."
        if len(seats) == len(others) == 1 and not labelled:
            return Outcome(
                uses, None, question, {"Both are picks": picks.popitem()[1]}, (face.track,)
            )
        return Outcome(uses, question=question)
    if len(seats) != 1:
        return Outcome(uses, question=WHOSE, answers=picks)
    (seat,), (pick,) = seats, picks.values()
    is_beside_a_copy = any(seen.counted and seen.card == face.card for seen in scene)
    if [face.card] == [take.card for take in draft.seats[seat].takes[-1:]] and not is_beside_a_copy:
        question = "This seat's last pick was a card like this. Ignore it if this is the same one."
    elif _may_begin_a_pack(report, 1, seat_is_known=True):
        question = "Some packs are still to be registered. Is this card a pick?"
    else:
        question = one_too_many(report, seat)
    return Outcome.unless_asked(uses, pick, question, IS_A_PICK)


def _own_cards(report: DraftReport, labels: list[str], seat: int, uses: Uses) -> Outcome | None:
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
    return Outcome(uses, None, question, {f"Register {len(labels)} cards as a pack": event})


def _is_opening(report: DraftReport, labels: list[str], seat: int) -> bool:
    draft, progress = report.draft, report.progress
    picked_before = any(label in draft.seats[seat].by_label for label in labels)
    if draft.settings.registration != "opener" or picked_before:
        return False
    if draft.being_opened(seat) or len(labels) >= draft.pack_size:
        return True
    opened = draft.packs_of(seat)
    under_way = progress.passing.takes[seat] and not progress.between_boosters(seat)
    known = any(label in pack.labels for pack in opened for label in labels)
    return len(opened) < len(draft.boosters) and not under_way and not known


def _is_a_pack(report: DraftReport, labels: list[str], seat_is_known: bool) -> bool:
    """Whether these cards are a pack being spread, or the start of one."""
    draft = report.draft
    if draft.settings.registration == "none" or any(label in draft.takers for label in labels):
        return False
    if any(label in draft.packs_holding for label in labels):
        return not draft.has_picks and 2 * len(labels) > draft.pack_size
    return _may_begin_a_pack(report, len(labels), seat_is_known)


def _may_begin_a_pack(report: DraftReport, cards: int, seat_is_known: bool) -> bool:
    """For this many cards that are in no pack yet."""
    draft, registration = report.draft, report.draft.settings.registration
    rest_to_come = cards > 1 and any(map(draft.being_opened, draft.seats))
    is_complete = draft.has_all_packs and not rest_to_come
    if registration == "none" or is_complete:
        return False
    return registration == "opener" or not (draft.has_picks and seat_is_known and cards == 1)


def one_too_many(report: DraftReport, seat: int) -> str:
    """What to say if the seat has no pick left to make."""
    draft = report.draft
    is_full = len(draft.seats[seat].takes) >= draft.picks_each
    return f"{draft.header.who(seat)} has made every pick already." if is_full else ""


def _pick(
    report: DraftReport, labels: list[str], seats: set[int], uses: Uses, own: bool = False
) -> Outcome | None:
    draft = report.draft
    if len(seats) == 1:
        (seat,) = seats
        new = [label for label in labels if label not in draft.seats[seat].by_label]
        if not new:
            return Outcome(uses)
        if len(new) == 1:
            # Cards are handled freely after the draft, so one that strays into view is a question.
            question = one_too_many(report, seat) if report.finished else ""
            pick = entry.pick_event(report, seat, new[0])
            return Outcome.unless_asked(uses, pick, question, IS_A_PICK)
        return Outcome(
            uses,
            question=f"{len(new)} cards are in view for {draft.header.who(seat)}. "
            "Which is the pick? Take the others away.",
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
    return Outcome(uses, question=WHOSE, answers=answers)


def as_pack(
    report: DraftReport, labels: list[str], seats: set[int], uses: Uses, pickers: set[int]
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
        answers[IS_A_PICK] = events.Pick(seat=min(pickers), label=labels[0])
    return Outcome(uses, question=question, answers=answers)


def _pile(
    report: DraftReport, cards: list[Sighting], badges: list[Sighting], bound_seat: int | None
) -> Outcome:
    uses = tuple(card.label for card in cards if card.label)
    seats = _seats((badge.label or "" for badge in badges), bound_seat)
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
    labels = [x for x in new_labels(scene) if x in draft.header.labels and x not in draft.packed_up]
    return Outcome(tuple(labels), events.PackedUp(labels=labels)) if labels else None
