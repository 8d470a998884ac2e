"""What the labels in front of a camera mean in sealed and in the redraft."""

from collections.abc import Iterable, Sequence

from assistant.common import words
from assistant.draft.events import Pile
from assistant.draft.state import Draft
from assistant.games.destiny.events import Claim
from assistant.games.destiny.redraft import Redraft
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_labels


def _fresh_cards(draft: Draft, seen: Sequence[Sighting]) -> list[str]:
    return list(filter(draft.is_card, new_labels(seen)))


def _badges(draft: Draft, labels: Iterable[str | None]) -> list[str]:
    return [label for label in labels if label and SEAT_OF_BADGE.get(label) in draft.seats]


def _seats(badges: Sequence[str], role: CameraRole) -> set[int]:
    return {SEAT_OF_BADGE[badge] for badge in badges} | ({role.seat} if role.seat else set())


def sealed_cards(draft: Draft, seen: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    """Any number at a time. The badge stays down while its owner goes through the packs."""
    fresh, seats = _fresh_cards(draft, seen), _seats(_badges(draft, (x.label for x in seen)), role)
    if not fresh or draft.published:
        return None
    uses, cards = tuple(fresh), words.count(len(fresh), "card")
    answers: dict[str, Event] = {
        draft.header.who(seat): Pile(seat=seat, labels=fresh)
        for seat in sorted(seats or draft.seats)
    }
    if len(seats) != 1:
        question = f"{cards} in view. Whose? Lay one badge beside them."
        return Outcome(uses, question=question, answers=answers)
    (seat,) = seats
    new = [label for label in fresh if label not in draft.seats[seat].by_label]
    # A seat's own phone isn't told what the other pools hold.
    if not role.seat and any(label in draft.takers for label in new):
        question = "Some of these cards are in another seat's pool. Add them to this one too?"
    elif new and len(draft.seats[seat].takes) + len(new) > draft.pool_size:
        question = f"That makes more than {draft.pool_size} cards. Is this the right badge?"
    else:
        return Outcome(uses, Pile(seat=seat, labels=new) if new else None)
    return Outcome(uses, question=question, answers=answers)


def redraft_choice(
    draft: Draft, redraft: Redraft, seen: Sequence[Sighting], role: CameraRole
) -> Outcome | None:
    """One card beside a badge. The laid-out cards may be in view without being anyone's choice."""
    fresh = _fresh_cards(draft, seen)
    if not fresh:
        return None
    # A badge that has been used says nothing of the next card.
    badges = _badges(draft, new_labels(seen))
    seats, uses = _seats(badges, role), (*fresh, *badges)
    new = [label for label in fresh if not redraft.holder(label)]
    if len(new) > 1:
        question = f"{len(new)} cards are in view. Show the one that is chosen, beside a badge."
        return Outcome(uses, question=question) if seats else None
    if new and len(seats) == 1:
        claim = Claim(seat=min(seats), label=new[0])
        if not redraft.may_repeat_a_tap(claim):
            return Outcome(uses, claim)
        question = "A card like this was tapped for this seat. Ignore it if this is the same one."
        return Outcome(uses, question=question, answers={"It is another copy": claim})
    if new:
        due_first = sorted(seats or redraft.order, key=lambda seat: seat != redraft.due)
        answers: dict[str, Event] = {
            draft.header.who(seat): Claim(seat=seat, label=new[0]) for seat in due_first
        }
        return Outcome(uses, question="Who chose this? Show one badge beside it.", answers=answers)
    if seats and redraft.holder(fresh[0]) not in seats:
        return Outcome(uses, question="Somebody else has chosen this card. Undo that first.")
    return Outcome(uses)
