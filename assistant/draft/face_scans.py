"""What cards with no label mean at a camera that reads packs and picks.

A face may be a card that has counted before, or a second copy. Where both remain, it asks.
"""

from dataclasses import replace

from assistant.draft import events, spreads
from assistant.draft.in_view import seats_named
from assistant.draft.packs import is_shown_again
from assistant.draft.picks import (
    IS_A_PICK,
    LIKE_THE_LAST,
    WHOSE,
    is_beside_a_copy,
    is_like_the_last,
    one_too_many,
    only,
)
from assistant.draft.shown import Shown, cube_of, doubt_about_faces
from assistant.draft.state import Draft
from assistant.rules.formats import Outcome, Uses
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_faces


def interpret(
    draft: Draft, cards: list[Sighting], seats: set[int], opener: int | None, uses: Uses, own: bool
) -> Outcome:
    """Some of the new cards have no label."""
    size, seat = draft.pack_size, only(seats)
    fresh = [seen for seen in cards if not seen.counted]
    in_view = Shown.of(cards, shared=not own)
    shown = _with_its_spread(draft, Shown.of(fresh, shared=not own), in_view, seat)
    if len(shown) == 1:
        return _face_pick(draft, cards, seats, uses, own)
    is_a_spread = 2 * len(shown) > size
    if seat and is_a_spread and spreads.is_own_pile(draft, shown, seat):
        if spreads.is_recorded(draft, shown, seat):
            return Outcome(uses)
        if spreads.is_plainly_a_pile(draft, shown):
            return Outcome(uses, events.Pile(**shown.fields, seat=seat))
    elif len(shown) > len(fresh) or _expects_a_pack(draft, shown, seat, own):
        if is_a_spread and len(shown) < len(cards) == size:
            return _with_leftovers(_pack_of_faces(draft, in_view, opener, uses, own))
        return _pack_of_faces(draft, shown, opener, uses, own)
    if seat and len(shown) > 2:
        return spreads.pick_or_pile(draft, shown, seat, uses, own)
    if is_a_spread and not seats:
        return _pile_or_pack(draft, shown, uses)
    question = f"{len(shown)} cards are in view. Show only the pick."
    if seat and not shown.labels:
        first = events.Pick(seat=seat, card=fresh[0].card, by="face")
        return Outcome(uses, None, question, {"Both are picks": first}, (fresh[0].track,))
    return Outcome(uses, question=question)


def _with_its_spread(draft: Draft, new: Shown, in_view: Shown, seat: int | None) -> Shown:
    """Beside a spread that has counted, a new card is one of it that was read late, or moved."""
    size = draft.pack_size
    if 2 * (len(in_view) - len(new)) <= size or len(in_view) > size:
        return new
    if in_view.may_be_pictures:
        return in_view
    if seat and spreads.is_own_pile(draft, in_view, seat):
        return new if len(new) == 1 and _is_picking(draft, seat) else in_view
    packs = draft.packs_of(seat)[-1:] if seat and draft.has_picks else draft.packs
    titles = in_view.titles(draft.header)
    is_a_pack = any(is_shown_again(draft.titles_in(pack), titles, size, False) for pack in packs)
    return in_view if is_a_pack else new


def _is_picking(draft: Draft, seat: int) -> bool:
    return len(draft.seats[seat].takes) % draft.pack_size > 0


def _expects_a_pack(draft: Draft, shown: Shown, seat: int | None, own: bool) -> bool:
    registration = draft.settings.registration
    if registration == "none" or 2 * len(shown) > 3 * draft.pack_size:
        return False
    if registration == "opener" and seat:
        return _is_opening(draft, shown, seat)
    return not (own or draft.has_all_packs or (draft.has_picks and seat))


def _is_opening(draft: Draft, shown: Shown, seat: int) -> bool:
    size, begun = draft.pack_size, draft.being_opened(seat)
    is_the_rest = begun and (draft.titles_in(begun) | shown.titles(draft.header)).total() <= size
    if is_the_rest or spreads.is_own_pack_again(draft, shown, seat):
        return True
    # A seat that has entered nothing of a booster that others have finished may show its pile.
    finished = max(len(each.takes) for each in draft.seats.values()) // size
    is_behind = finished > max(len(draft.packs_of(seat)), len(draft.seats[seat].takes) // size)
    is_a_start = 2 * len(shown) > size or not _is_picking(draft, seat)
    return spreads.is_due_to_open(draft, seat) and is_a_start and not is_behind


def _pack_of_faces(draft: Draft, shown: Shown, seat: int | None, uses: Uses, own: bool) -> Outcome:
    outcome = spreads.as_pack(draft, shown, seat, uses, own)
    if seat and spreads.is_own_pack_again(draft, shown, seat):
        held = draft.titles_in(draft.packs_of(seat)[-1])
        return outcome if shown.titles(draft.header) - held else Outcome(uses)
    if draft.settings.registration == "opener" and not seat:
        question = f"{outcome.question} Who opened this pack?".lstrip()
        answers = {draft.header.who(n): spreads.pack_event(draft, shown, n) for n in draft.seats}
        return Outcome(uses, question=question, answers=answers)
    if seat and outcome.question and shown.may_be_pictures and draft.seats[seat].takes:
        pile = events.Pile(**shown.fields, seat=seat)  # which only its titles could have told
        return replace(outcome, answers=outcome.answers | {"They are the picks so far": pile})
    return _pile_or_pack(draft, shown, uses) if draft.has_picks and not seat else outcome


def _with_leftovers(pack: Outcome) -> Outcome:
    """A card that lies just where a copy lay in the last spread seems to have counted."""
    question = f"Take away any card that is left over from before. {pack.question}".strip()
    answers = {"They are all this pack": pack.event} if pack.event else pack.answers
    return Outcome(pack.uses, question=question, answers=answers)


def _pile_or_pack(draft: Draft, shown: Shown, uses: Uses) -> Outcome:
    piles, count = spreads.whose_pile(draft, shown, uses), spreads.short_count(draft, shown)
    if draft.settings.registration == "none" or len(shown) > draft.pack_size:
        return piles
    answers = {spreads.NEW_PACK: spreads.pack_event(draft, shown, None)}
    answers |= {f"The pile of {who}": pile for who, pile in piles.answers.items()}
    question = f"{count or f'{len(shown)} cards read'}. Is this a pack, or somebody's pile?"
    return Outcome(uses, question=question, answers=answers)


def _face_pick(
    draft: Draft, cards: list[Sighting], seats: set[int], uses: Uses, own: bool
) -> Outcome:
    """No label says whether this copy was recorded before, so any doubt is a question."""
    card = new_faces(cards)[0].card or ""
    picks: dict[str, Event] = {
        draft.header.who(seat): events.Pick(seat=seat, card=card, by="face")
        for seat in sorted(seats or draft.seats)
    }
    doubt = doubt_about_faces(draft, Shown(bare=[card]))
    if not (seat := only(seats)):
        return Outcome(uses, question=f"{doubt} {WHOSE}".lstrip(), answers=picks)
    # At a shared camera, a question for only some titles would tell which the pack holds.
    begun = draft.being_opened(seat)
    if begun and not doubt and not (own and card in draft.titles_in(begun)):
        rest = events.PackRegistered(cards=[card], seat=seat, own=own, adds_to=begun.event)
        answers = {"Add it to the pack": rest, IS_A_PICK: picks[draft.header.who(seat)]}
        question = "Is this a card of the pack that was not read, or the pick?"
        return Outcome(uses, question=question, answers=answers)
    holds_every_copy = 0 < cube_of(draft.header)[card] <= draft.seats[seat].cards.count(card)
    question = one_too_many(draft, seat) or doubt
    if not own and _may_be_spreading(draft, seat):
        question = "Some packs are still to be registered. Is this card a pick?"
    if question and not own:
        # Anyone can lay this badge beside a picture of a card and then dismiss the question, which
        # leaves no trace. So it is the same question whatever the seat holds.
        return Outcome.unless_asked(uses, picks[draft.header.who(seat)], question, IS_A_PICK)
    if is_like_the_last(draft, seat, card) and not is_beside_a_copy(cards, card):
        if holds_every_copy and cube_of(draft.header)[card] == 1:
            return Outcome(uses)
        question = LIKE_THE_LAST
    elif holds_every_copy:
        question = "This seat has every copy of this card that the cube lists. Is it another?"
    return Outcome.unless_asked(uses, picks[draft.header.who(seat)], question, IS_A_PICK)


def _may_be_spreading(draft: Draft, seat: int) -> bool:
    """Whether one card under a camera may be the first of a pack."""
    if draft.settings.registration == "opener":
        return spreads.is_due_to_open(draft, seat) and not _is_picking(draft, seat)
    return draft.settings.registration == "before" and not (draft.has_all_packs or draft.has_picks)


def left_lying(draft: Draft, cards: list[Sighting], badges: list[str]) -> Outcome | None:
    """A new badge beside a face that has counted. Another copy may lie just where that one lay."""
    if len(cards) != 1 or cards[0].label or not (seat := only(seats_named(badges))):
        return None
    question = f"This card lay here before. Is it the pick of {draft.header.who(seat)}?"
    if cards[0].doubted:
        # It may be a picture whose question was dismissed. Silence would name the seat's last pick.
        question += " Ignore it if that is recorded already."
    elif is_like_the_last(draft, seat, cards[0].card):
        return None
    pick = events.Pick(seat=seat, card=cards[0].card, by="face")
    return Outcome(tuple(badges), question=question, answers={IS_A_PICK: pick})
