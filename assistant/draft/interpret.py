"""What the cards in front of one camera mean: an event, a question for a person, or nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from assistant.draft import entry, events, packup, spreads
from assistant.draft.report import DraftReport
from assistant.draft.rows import row_order
from assistant.draft.shown import Shown, cube_of, doubt_about_faces, drafted_cards
from assistant.draft.state import Draft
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
IS_A_PICK = "It is a pick"
WHOSE = "Whose pick is this? Tap the player, or show one badge beside it."
USED_BADGE = " The badge in view was used for the last pick: take it away for two seconds."
LIKE_THE_LAST = "This seat's last pick was a card like this. Ignore it if this is the same one."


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
        return _pile(report, cards, badges, role.seat) if fresh else None
    # A badge that has been used says nothing of the next card: its owner may have walked away.
    unused = new_labels(badges)
    if not fresh:
        return _left_lying(draft, cards, unused)
    seats, uses = _seats(unused, role.seat), (*(seen.track for seen in fresh), *unused)
    own = role.job == "private" and role.seat is not None
    # Whoever registers packs beforehand may well use some seat's camera.
    openers = seats if own or draft.settings.registration == "opener" else _seats(unused)
    labels = new_labels(fresh)
    if new_faces(fresh):
        outcome: Outcome | None = _with_faces(report, cards, seats, openers, uses, own)
    elif own and role.seat:
        return _own_labels(report, cards, role.seat, uses)
    elif _is_a_pack(draft, labels, bool(seats)):
        pack = spreads.as_pack(report, Shown(labels), _only(openers), uses)
        if len(seats) == len(labels) == 1 and pack.question:
            pick = events.Pick(seat=min(seats), label=labels[0])
            return replace(pack, answers=pack.answers | {IS_A_PICK: pick})
        return pack
    else:
        outcome = _pick(report, cards, seats, uses)
    if outcome and outcome.question and badges and not seats:
        return replace(outcome, question=outcome.question + USED_BADGE)
    return outcome


def _seats(badges: Iterable[str], bound_seat: int | None = None) -> set[int]:
    return {SEAT_OF_BADGE[badge] for badge in badges} | ({bound_seat} if bound_seat else set())


def _only(seats: set[int]) -> int | None:
    return min(seats) if len(seats) == 1 else None


def _left_lying(draft: Draft, cards: list[Sighting], badges: list[str]) -> Outcome | None:
    """A new badge beside a face that has counted. Another copy may lie just where that one lay."""
    if len(cards) != 1 or cards[0].label or not (seat := _only(_seats(badges))):
        return None
    if _is_like_the_last(draft, seat, cards[0].card):
        return None
    question = f"This card lay here before. Is it the pick of {draft.header.who(seat)}?"
    pick = events.Pick(seat=seat, card=cards[0].card, by="face")
    return Outcome(tuple(badges), question=question, answers={IS_A_PICK: pick})


def _with_faces(
    report: DraftReport,
    cards: list[Sighting],
    seats: set[int],
    openers: set[int],
    uses: Uses,
    own: bool,
) -> Outcome:
    """Some of the new cards have no label."""
    draft, size, seat = report.draft, report.draft.pack_size, _only(seats)
    fresh = [seen for seen in cards if not seen.counted]
    shown, in_view = Shown.of(fresh), Shown.of(cards)
    if size < 2 * (len(in_view) - len(shown)) and len(in_view) <= size:
        # A spread that has counted lies there, and a card of it was read late or was moved.
        if seat and spreads.is_own_pile(draft, in_view, seat):
            shown = in_view if len(shown) > 1 or not _is_picking(draft, seat) else shown
        elif draft.settings.registration != "none":
            may_be_picks = seat and draft.has_picks
            if not may_be_picks or spreads.is_own_pack_again(draft, in_view, seat or 0):
                shown = in_view
    if len(shown) == 1:
        return _face_pick(report, cards, seats, uses, own)
    is_a_spread = 2 * len(shown) > size
    if seat and is_a_spread and spreads.is_own_pile(draft, shown, seat):
        if not spreads.not_yet_picked(draft, shown, seat):
            return Outcome(uses)
        if not spreads.short_count(draft, shown) and not doubt_about_faces(draft, shown):
            return Outcome(uses, events.Pile(**shown.fields, seat=seat))
    elif _expects_a_pack(draft, shown, seat, own):
        return _pack_of_faces(report, shown, _only(openers), uses, own)
    if seat and len(shown) > 2:
        return spreads.pick_or_pile(draft, shown, seat, uses, own)
    if is_a_spread and not seats:
        return _whose_pile(draft, shown, uses)
    question = f"{len(shown)} cards are in view. Show only the pick."
    if seat and not shown.labels:
        first = events.Pick(seat=seat, card=fresh[0].card, by="face")
        return Outcome(uses, None, question, {"Both are picks": first}, (fresh[0].track,))
    return Outcome(uses, question=question)


def _is_picking(draft: Draft, seat: int) -> bool:
    return len(draft.seats[seat].takes) % draft.pack_size > 0


def _expects_a_pack(draft: Draft, shown: Shown, seat: int | None, own: bool) -> bool:
    registration, is_a_spread = draft.settings.registration, 2 * len(shown) > draft.pack_size
    if registration == "opener" and seat:
        again = spreads.is_own_pack_again(draft, shown, seat)
        may_open = spreads.is_due_to_open(draft, seat) and (
            is_a_spread or not _is_picking(draft, seat)
        )
        return again or may_open or draft.being_opened(seat) is not None
    if registration == "none" or own:
        return False
    if not draft.has_picks:
        return is_a_spread or not draft.has_all_packs
    return not draft.has_all_packs and not seat


def _pack_of_faces(
    report: DraftReport, shown: Shown, seat: int | None, uses: Uses, own: bool
) -> Outcome:
    draft, outcome = report.draft, spreads.as_pack(report, shown, seat, uses, own)
    if seat and spreads.is_own_pack_again(draft, shown, seat):
        held = draft.titles_in(draft.packs_of(seat)[-1])
        return outcome if shown.titles(draft.header) - held else Outcome(uses)
    if draft.settings.registration == "opener" and not seat:
        question = f"{outcome.question} Who opened this pack?".lstrip()
        answers = {draft.header.who(n): spreads.pack_event(draft, shown, n) for n in draft.seats}
        return Outcome(uses, question=question, answers=answers)
    if outcome.event and draft.has_picks and not seat:
        question = "Is this a new pack? For a pile, lay the seat's badge beside it, or tap below."
        piles = _whose_pile(draft, shown, uses).answers
        answers = {f"The pile of {who}": pile for who, pile in piles.items()}
        return Outcome(uses, None, question, {spreads.NEW_PACK: outcome.event} | answers)
    return outcome


def _face_pick(
    report: DraftReport, cards: list[Sighting], seats: set[int], uses: Uses, own: bool
) -> Outcome:
    """No label says whether this copy was recorded before, so any doubt is a question."""
    draft, card = report.draft, new_faces(cards)[0].card or ""
    picks: dict[str, Event] = {
        draft.header.who(seat): events.Pick(seat=seat, card=card, by="face")
        for seat in sorted(seats or draft.seats)
    }
    doubt = doubt_about_faces(draft, Shown(bare=[card]))
    if not (seat := _only(seats)):
        return Outcome(uses, question=f"{doubt} {WHOSE}".lstrip(), answers=picks)
    holds_every_copy = 0 < cube_of(draft.header)[card] <= draft.seats[seat].cards.count(card)
    if _is_like_the_last(draft, seat, card) and not _is_beside_a_copy(cards, card):
        if holds_every_copy and cube_of(draft.header)[card] == 1:
            return Outcome(uses)
        question = LIKE_THE_LAST
    elif holds_every_copy:
        question = "This seat has every copy of this card that the cube lists. Is it another?"
    elif not own and _may_be_spreading(draft, seat):
        question = "Some packs are still to be registered. Is this card a pick?"
    else:
        question = one_too_many(report, seat) or doubt
    return Outcome.unless_asked(uses, picks[draft.header.who(seat)], question, IS_A_PICK)


def _is_like_the_last(draft: Draft, seat: int, card: str | None) -> bool:
    return [card] == [take.card for take in draft.seats[seat].takes[-1:]]


def _is_beside_a_copy(cards: list[Sighting], card: str | None) -> bool:
    return any(seen.counted and seen.card == card for seen in cards)


def _may_be_spreading(draft: Draft, seat: int) -> bool:
    """Whether one card under a camera may be the first of a pack."""
    if draft.settings.registration == "opener":
        return spreads.is_due_to_open(draft, seat) and not _is_picking(draft, seat)
    return draft.settings.registration == "before" and not (draft.has_all_packs or draft.has_picks)


def _own_labels(
    report: DraftReport, cards: list[Sighting], seat: int, uses: Uses
) -> Outcome | None:
    """A seat's phone. What it is asked never depends on where the other seats' cards are."""
    labels = new_labels(cards)
    if len(labels) > 1 and _is_opening(report, labels, seat):
        return spreads.as_pack(report, Shown(labels), seat, uses, own=True)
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


def one_too_many(report: DraftReport, seat: int) -> str:
    """What to say if the seat has no pick left to make."""
    draft = report.draft
    is_full = len(draft.seats[seat].takes) >= draft.picks_each
    return f"{draft.header.who(seat)} has made every pick already." if is_full else ""


def _pick(
    report: DraftReport, cards: list[Sighting], seats: set[int], uses: Uses, own: bool = False
) -> Outcome | None:
    draft, labels = report.draft, new_labels(cards)
    if seat := _only(seats):
        new = [label for label in labels if label not in draft.seats[seat].by_label]
        if not new:
            return Outcome(uses)
        if len(new) > 1:
            return spreads.pick_or_pile(draft, Shown(labels), seat, uses, own)
        # Cards are handled freely after the draft, so one that strays into view is a question.
        question = one_too_many(report, seat) if report.finished else ""
        card, last = draft.header.labels.get(new[0]), draft.seats[seat].takes[-1:]
        was_read_by_face = any(take.by == "face" and take.card == card for take in last)
        if was_read_by_face and not _is_beside_a_copy(cards, card):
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
    report: DraftReport, cards: list[Sighting], badges: list[Sighting], bound_seat: int | None
) -> Outcome:
    draft, uses = report.draft, tuple(card.track for card in cards)
    row = row_order(badges[0], cards) if badges else None
    shown = Shown.of(row or cards)
    if not (seat := _only(_seats((badge.label or "" for badge in badges), bound_seat))):
        return _whose_pile(draft, shown, uses)
    was_moved = shown.bare and any(card.counted for card in cards)
    if was_moved and not spreads.not_yet_picked(draft, shown, seat):
        return Outcome(uses)
    # The event keeps labels and faces apart, so it can't hold the order of a row with both.
    ordered = bool(row) and not (shown.labels and shown.bare)
    return spreads.as_pile(report, shown, seat, uses, ordered)


def _whose_pile(draft: Draft, shown: Shown, uses: Uses) -> Outcome:
    count = spreads.short_count(draft, shown)
    question = "Whose pile is this? Tap the player, or lay one badge at the start of the row."
    answers: dict[str, Event] = {
        draft.header.who(seat): events.Pile(**shown.fields, seat=seat) for seat in draft.seats
    }
    return Outcome(uses, question=f"{question} {count}." if count else question, answers=answers)
