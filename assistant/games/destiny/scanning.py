"""What the cards in front of a camera mean in the redraft."""

from collections.abc import Sequence

from assistant.draft.in_view import ShownCard, cards_shown
from assistant.games.destiny import cards
from assistant.games.destiny.events import Claim
from assistant.games.destiny.redraft import Redraft
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event, Header
from assistant.sightings.sighting import Sighting


def redraft_choice(
    header: Header, redraft: Redraft, seen: Sequence[Sighting], role: CameraRole
) -> Outcome | None:
    """One card beside a badge. The laid-out cards may be in view without being anyone's choice."""
    shown = cards_shown(header, seen, role)
    seats, uses = shown.seats, shown.uses
    fresh = [x for x in shown.cards if x.label or (x.card and cards.is_rare_or_legendary(x.card))]
    if not fresh:
        return None
    new = [one for one in fresh if not (one.label and redraft.holder(one.label))]
    if len(new) > 1:
        question = f"{len(new)} cards are in view. Show the one that is chosen, beside a badge."
        return Outcome(uses, question=question) if seats else None
    if new and len(seats) == 1:
        claim = _claim(min(seats), new[0])
        if claim.card:
            question = redraft.doubt_about_bare(claim.seat, claim.card)
            return Outcome.unless_asked(uses, claim, question, "It is a new choice")
        question = "A card like this was tapped for this seat. Ignore it if this is the same one."
        question = question if redraft.may_repeat_a_tap(claim) else ""
        return Outcome.unless_asked(uses, claim, question, "It is another copy")
    if new:
        due_first = sorted(seats or redraft.order, key=lambda seat: seat != redraft.due)
        answers: dict[str, Event] = {header.who(seat): _claim(seat, new[0]) for seat in due_first}
        return Outcome(uses, question="Who chose this? Show one badge beside it.", answers=answers)
    if seats and redraft.holder(fresh[0].label or "") not in seats:
        return Outcome(uses, question="Somebody else has chosen this card. Undo that first.")
    return Outcome(uses)


def _claim(seat: int, one: ShownCard) -> Claim:
    return Claim(seat=seat, label=one.label, card=one.bare)
