"""What the cards in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.draft import entry, events, face_scans, packup, spreads
from assistant.draft.in_view import seats_named
from assistant.draft.picks import (
    IS_A_PICK,
    LIKE_THE_LAST,
    WHOSE,
    is_beside_a_copy,
    one_too_many,
    only,
)
from assistant.draft.report import DraftReport
from assistant.draft.rows import row_order
from assistant.draft.shown import Shown, drafted_cards
from assistant.draft.state import Draft
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.formats import CameraRole, Outcome, Uses
from assistant.sightings.sighting import Sighting, new_faces, new_labels

JOBS = {
    "picks": "Packs and picks",
    "piles": "Piles",
    "packup": "Pack-up",
    "private": "One seat's own packs and picks",
}
USED_BADGE = " The badge in view was used for the last pick: take it away for two seconds."


def interpret(report: DraftReport, scene: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    draft = report.draft
    if role.job == "packup":
        return packup.interpret(draft, scene)
    if draft.published:
        return None
    cards = drafted_cards(draft, scene)
    badges = [seen for seen in scene if SEAT_OF_BADGE.get(seen.label or "") in draft.seats]
    fresh = [seen for seen in cards if not seen.counted]
    if role.job == "piles":
        return _pile(draft, cards, badges, role.seat) if fresh else None
    # A badge that has been used says nothing of the next card: its owner may have walked away.
    unused = new_labels(badges)
    if not fresh:
        return face_scans.left_lying(draft, cards, unused)
    seats, uses = seats_named(unused, role.seat), (*(seen.track for seen in fresh), *unused)
    own = role.job == "private" and role.seat is not None
    # Whoever registers packs beforehand may well use some seat's camera.
    opener = only(seats if own or draft.settings.registration == "opener" else seats_named(unused))
    labels = new_labels(fresh)
    if new_faces(fresh):
        outcome: Outcome | None = face_scans.interpret(draft, cards, seats, opener, uses, own)
    elif own and role.seat:
        return _own_labels(report, cards, role.seat, uses)
    elif _is_a_pack(draft, labels, bool(seats)):
        pack = spreads.as_pack(draft, Shown(labels), opener, uses)
        if len(seats) == len(labels) == 1 and pack.question:
            pick = events.Pick(seat=min(seats), label=labels[0])
            return replace(pack, answers=pack.answers | {IS_A_PICK: pick})
        return pack
    else:
        outcome = _pick(report, cards, seats, uses)
    if outcome and outcome.question and badges and not seats:
        return replace(outcome, question=outcome.question + USED_BADGE)
    return outcome


def _own_labels(
    report: DraftReport, cards: list[Sighting], seat: int, uses: Uses
) -> Outcome | None:
    """A seat's phone. What it is asked never depends on where the other seats' cards are."""
    labels = new_labels(cards)
    if len(labels) > 1 and _is_opening(report, labels, seat):
        return spreads.as_pack(report.draft, Shown(labels), seat, uses, own=True)
    return _pick(report, cards, {seat}, uses, own=True)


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


def _is_a_pack(draft: Draft, labels: list[str], seat_is_known: bool) -> bool:
    """Whether these labelled cards are a pack being spread, or the start of one."""
    registration = draft.settings.registration
    if registration == "none" or any(label in draft.takers for label in labels):
        return False
    if any(label in draft.packs_holding for label in labels):
        return not draft.has_picks and 2 * len(labels) > draft.pack_size
    rest_to_come = len(labels) > 1 and any(map(draft.being_opened, draft.seats))
    if draft.has_all_packs and not rest_to_come:
        return False
    return registration == "opener" or not (draft.has_picks and seat_is_known and len(labels) == 1)


def _pick(
    report: DraftReport, cards: list[Sighting], seats: set[int], uses: Uses, own: bool = False
) -> Outcome | None:
    draft, labels = report.draft, new_labels(cards)
    if seat := only(seats):
        new = [label for label in labels if label not in draft.seats[seat].by_label]
        if not new:
            return Outcome(uses)
        if len(new) > 1:
            return spreads.pick_or_pile(draft, Shown(labels), seat, uses, own)
        # Cards are handled freely after the draft, so one that strays into view is a question.
        question = one_too_many(draft, seat) if report.finished else ""
        card, last = draft.header.labels.get(new[0]), draft.seats[seat].takes[-1:]
        was_read_by_face = any(take.by == "face" and take.card == card for take in last)
        if was_read_by_face and not is_beside_a_copy(cards, card):
            question = LIKE_THE_LAST
        pick = entry.pick_event(report, seat, new[0])
        return Outcome.unless_asked(uses, pick, question, IS_A_PICK)
    new = [label for label in labels if label not in draft.takers]
    if len(new) > 1:
        return Outcome(uses, question=f"{len(new)} cards are in view. Show only the pick.")
    if not new:
        return None
    answers = {
        draft.header.who(seat): entry.pick_event(report, seat, new[0])
        for seat in sorted(seats or draft.seats)
    }
    return Outcome(uses, question=WHOSE, answers=answers)


def _pile(
    draft: Draft, cards: list[Sighting], badges: list[Sighting], bound_seat: int | None
) -> Outcome:
    uses = tuple(card.track for card in cards)
    row = row_order(badges[0], cards) if badges else None
    shown = Shown.of(row or cards, shared=True)
    if not (seat := only(seats_named((badge.label or "" for badge in badges), bound_seat))):
        return spreads.whose_pile(draft, shown, uses)
    was_moved = shown.bare and any(card.counted for card in cards)
    if was_moved and spreads.is_recorded(draft, shown, seat):
        return Outcome(uses)
    return spreads.as_pile(draft, shown, seat, uses, ordered=bool(row))
