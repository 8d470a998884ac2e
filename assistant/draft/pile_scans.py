"""Adds the cards of a `pile` event to a draft, but for those that were entered already."""

from typing import TYPE_CHECKING

from assistant.draft import events, piles
from assistant.draft.takes import LIVE, TakenCard

if TYPE_CHECKING:
    from assistant.draft.state import Draft


def add_labelled_pile(draft: "Draft", number: int, event: events.Pile) -> None:
    seat, labels = draft.seats[event.seat], dict.fromkeys(event.labels)
    typed = draft.typed_in(seat, labels)
    for label in labels:
        if label in seat.by_label:
            continue
        card = draft.header.labels.get(label)
        if same := next((t for t in typed if t.card == card and not t.label), None):
            # It is the card that was typed in, but with two copies we can't say at which pick.
            seat.runs[LIVE] = [take for take in seat.live if take is not same]
            same.maybe_late = False
            draft.bind(same, label)
        else:
            draft.take(number, event, label, None)
    if event.ordered:
        seat.runs[number] = [seat.by_label[label] for label in labels]


def add_bare_pile(draft: "Draft", number: int, event: events.Pile) -> None:
    seat, shown = draft.seats[event.seat], {x: draft.header.labels.get(x) for x in event.labels}
    pile = draft.header.cards_in(shown, event.cards)
    asked = draft.may_be_in_a_pile
    takes = [take for take in seat.takes if take not in asked]  # their twins stand for them
    entries, last_pile = [take.card for take in takes], _last_pile(draft, takes)
    found = piles.repeated(entries, pile, draft.pack_size, draft.has_bare_packs, last_pile)
    maybe = [x for i in found.maybe if (x := takes[i]) in seat.live and not x.label]
    stretch = [takes[index] for index in sorted({*found.sure, *found.maybe})]
    sure = [take for take in stretch if take not in maybe]
    again = [take for take in sure if take.label not in event.labels]
    row, known = [], len(seat.takes)
    for label, card in [*shown.items(), *((None, card) for card in event.cards)]:
        if label in seat.by_label:
            continue
        if same := next((t for t in again if t.card == card and not (label and t.label)), None):
            again.remove(same)
            if label:
                draft.bind(same, label)
        row.append(same or draft.take(number, event, label, card))
    if any(take.own for take in takes):  # what the host typed may lie ahead of its booster
        typed = (x for x in takes[-3 * draft.pack_size :] if x in seat.live and not x.own)
        new = {take.card for take in seat.takes[known:]} - {take.card for take in maybe}
        maybe += [x for x in typed if x.card in new and not x.label and x not in sure]
    for take in maybe:
        twin = next((x for x in seat.takes[known:] if x.card == take.card), take)
        asked[take] = twin, sure
    if sure:  # what is new belongs with the rest of its booster
        after = seat.takes.index(sure[-1]) + 1
        seat.takes[after:] = seat.takes[known:] + seat.takes[after:known]
    draft.bare_piles[number] = row
    if event.ordered and not shown:
        seat.runs[number] = row


def _last_pile(draft: "Draft", takes: list[TakenCard]) -> list[int]:
    """Indexes of the entries in the pile that gave the last of them, if a pile did."""
    shown = set(draft.bare_piles.get(takes[-1].event, ())) if takes else set()
    return [index for index, take in enumerate(takes) if take in shown]
