"""Several cards shown together: a pack, or a seat's pile.

A face doesn't say which copy it is. So a spread is known again by its titles, and only among the
cards of the seat that shows it: a question must not tell where the others are.
"""

from collections import Counter

from assistant.common import words
from assistant.draft import events
from assistant.draft.packs import Pack, is_shown_again
from assistant.draft.shown import Shown, doubt_about_faces
from assistant.draft.state import Draft
from assistant.rules.formats import Outcome, Uses
from assistant.rules.log import Event

SPREAD = "Spread them so that each one shows."
NEW_PACK, IN_THE_PILE = "It is a new pack", "They are all in the pile already"


def pack_event(draft: Draft, shown: Shown, seat: int | None, own: bool = False) -> Event:
    sides = _sides(draft, shown)
    side = sides.pop() if len(sides) == 1 and sides <= set(draft.settings.sides) else None
    return events.PackRegistered(**shown.fields, seat=seat, side=side, own=own)


def _sides(draft: Draft, shown: Shown) -> set[str]:
    return {draft.header.card(card).side for card in shown.titles(draft.header)} - {""}


def is_due_to_open(draft: Draft, seat: int) -> bool:
    """Whether the seat has picked its way through every pack that it opened, but for lost scans."""
    opened, size = len(draft.packs_of(seat)), draft.pack_size
    still_to_pick = opened * size - len(draft.seats[seat].takes)
    return opened < len(draft.boosters) and 2 * still_to_pick < size


def is_own_pack_again(draft: Draft, shown: Shown, seat: int) -> bool:
    if not (packs := draft.packs_of(seat)):
        return False
    pack, titles = packs[-1], shown.titles(draft.header)
    # Once it is passed, the next player knows all of it but the pick, and could try guesses.
    if shown.may_be_pictures and draft.has_picked_since(seat, pack):
        return False
    same_place = pack is draft.being_opened(seat)
    return is_shown_again(draft.titles_in(pack), titles, draft.pack_size, same_place)


def is_plainly_a_pile(draft: Draft, shown: Shown) -> bool:
    """Whether there is nothing to ask about its count or its faces."""
    return not (short_count(draft, shown) or doubt_about_faces(draft, shown))


def _may_be_matched_to_picks(draft: Draft, shown: Shown) -> bool:
    """Pictures may only if they would be recorded as a pile unasked, which the table would see."""
    return not shown.may_be_pictures or is_plainly_a_pile(draft, shown)


def is_recorded(draft: Draft, shown: Shown, seat: int) -> bool:
    """Whether the seat's picks account for all of these cards."""
    others = shown.titles(draft.header) - Counter(draft.seats[seat].cards)
    return not others and _may_be_matched_to_picks(draft, shown)


def is_own_pile(draft: Draft, shown: Shown, seat: int) -> bool:
    """Late in a draft, a new pack may share half of its titles with a pool by chance."""
    recent = Counter(draft.seats[seat].cards[-max(len(shown), draft.pack_size) :])
    is_alike = 2 * (shown.titles(draft.header) & recent).total() > len(shown)
    return is_alike and _may_be_matched_to_picks(draft, shown)


def as_pack(draft: Draft, shown: Shown, seat: int | None, uses: Uses, own: bool = False) -> Outcome:
    size, event = draft.pack_size, pack_event(draft, shown, seat, own)
    homes = {tuple(draft.packs_holding.get(label, ())) for label in shown.labels}
    read = _read_in_all(draft, shown, draft.being_opened(seat) if len(shown) > 1 else None)
    if len(homes) > 1 and len(shown) >= size and not own:
        question = "Some of these cards are already in a registered pack."
    elif len(_sides(draft, shown)) > 1 and (shown.bare or not own):
        question = "These cards are from both sides. A pack holds one side's cards."
    elif len(shown) > size:
        question = f"{len(shown)} cards are in view, and a pack holds {size}."
    elif len(shown) < size and read != size:
        question = f"{read} of {size} cards read. {SPREAD}"
        # One face alone could be taken for the pick.
        may_show_rest = size - read > 1 or not shown.bare
        if seat and draft.settings.registration == "opener" and may_show_rest:
            question += " Or register these, and then show the rest."
        elif shown.bare:
            question += " Or register these, and then type what is missing."
    else:
        question = doubt_about_faces(draft, shown)
    answer = f"Register {words.count(len(shown), 'card')} as a pack"
    return Outcome.unless_asked(uses, event, question, answer)


def _read_in_all(draft: Draft, shown: Shown, begun: Pack | None) -> int:
    """With the part of the pack that was registered before. A title in both counts once."""
    if begun is None:
        return len(shown)
    if not (shown.bare or begun.bare):
        return len({*shown.labels, *begun.labels})
    return (draft.titles_in(begun) | shown.titles(draft.header)).total()


def as_pile(draft: Draft, shown: Shown, seat: int, uses: Uses, ordered: bool = False) -> Outcome:
    # The event keeps labels and faces apart, so it can't hold the order of a row with both.
    ordered = ordered and not (shown.labels and shown.bare)
    event = events.Pile(**shown.fields, seat=seat, ordered=ordered)
    if any(take.seat != seat for label in shown.labels for take in draft.firm_takers(label)):
        question = f"Some of these cards are recorded for another seat. Is this seat {seat}'s pile?"
    elif count := short_count(draft, shown):
        question = f"{count} for {draft.header.who(seat)}."
    else:
        question = doubt_about_faces(draft, shown)
    return Outcome.unless_asked(uses, event, question, "Record the pile as it is")


def short_count(draft: Draft, shown: Shown) -> str:
    """Such as "9 of 10 cards read", unless they are the picks of some whole boosters."""
    missing = -len(shown) % draft.pack_size
    return f"{len(shown)} of {len(shown) + missing} cards read" if missing else ""


def pick_or_pile(draft: Draft, shown: Shown, seat: int, uses: Uses, own: bool) -> Outcome:
    """The question for several cards, where one pick was expected."""
    who, size = draft.header.who(seat), draft.pack_size
    new = Shown([x for x in shown.labels if x not in draft.seats[seat].by_label], shown.bare)
    # A pile with faces is known again by all of its cards.
    answers = {
        IN_THE_PILE: events.Pile(**(shown if shown.bare else new).fields, seat=seat),
        NEW_PACK: pack_event(draft, shown, seat, own),
    }
    question = f"{len(new)} cards are in view for {who}. Which is the pick? Take the others away."
    if shown.bare and 2 * len(shown) > size:
        count = short_count(draft, shown) or f"{len(shown)} cards read"
        question = f"{count} for {who}. Are these the picks so far? For one pick, show it alone."
    if shown.bare and (draft.settings.registration == "none" or len(shown) > size):
        del answers[NEW_PACK]
    return Outcome(uses, question=question, answers=answers)


def whose_pile(draft: Draft, shown: Shown, uses: Uses) -> Outcome:
    count = short_count(draft, shown)
    question = "Whose pile is this? Tap the player, or lay one badge at the start of the row."
    answers: dict[str, Event] = {
        draft.header.who(seat): events.Pile(**shown.fields, seat=seat) for seat in draft.seats
    }
    return Outcome(uses, question=f"{question} {count}." if count else question, answers=answers)
