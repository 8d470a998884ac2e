"""Adds the cards of a `pack` event to a draft: as a new pack, or to the one that they are from."""

from collections import Counter
from typing import TYPE_CHECKING

from assistant.draft.events import PackRegistered
from assistant.draft.packs import FEWEST_ALIKE, Pack, is_shown_again

if TYPE_CHECKING:
    from assistant.draft.state import Draft


def register(draft: "Draft", number: int, event: PackRegistered) -> None:
    labels = dict.fromkeys(x for x in event.labels if not event.own or _is_own(draft, event, x))
    shown = Pack(labels, Counter(event.cards), size=len(labels) + len(event.cards))
    if not shown.size:
        return
    begun = _begun(draft, event)
    again = None if event.adds_to else _spread_before(draft, event, shown, begun)
    pack = again or next((p for p in begun if p.size + shown.size <= draft.stated_pack_size), None)
    if pack is None:
        has_every_pack = event.own and len(draft.packs_of(event.seat)) >= len(draft.boosters)
        if event.adds_to or has_every_pack:
            return
        pack = Pack(bare=shown.bare, event=number)
        draft.packs.append(pack)
    elif shown.bare or pack.bare:
        old, new = draft.titles_in(pack), draft.titles_in(shown)
        labelled = draft.header.cards_in(pack.labels | labels)
        pack.bare = (old | new if again else old + new) - labelled
    draft.has_bare_packs |= bool(shown.bare)
    pack.seat = event.seat or pack.seat
    pack.booster = event.booster or pack.booster
    pack.side = event.side or pack.side
    pack.registered_at = draft.clock
    for label in labels:
        if label not in pack.labels:
            pack.labels[label] = None
            draft.packs_holding.setdefault(label, []).append(pack)
            if label in draft.takers:
                draft.trace(label)
    pack.size = len(pack.labels) + pack.bare.total()


def _is_own(draft: "Draft", event: PackRegistered, label: str) -> bool:
    """Whether no other seat holds the label. A seat may not register another's cards."""
    packs, takes = draft.packs_holding.get(label, ()), draft.takers.get(label, ())
    return all(x.seat == event.seat for x in packs) and all(x.seat == event.seat for x in takes)


def _begun(draft: "Draft", event: PackRegistered) -> list[Pack]:
    """The packs of which these cards may be another part."""
    if event.adds_to:
        return [p for p in draft.packs if p.event == event.adds_to and p.may_be_placed_as(event)]
    if event.booster:
        return [pack for pack in draft.packs_of(event.seat) if pack.booster == event.booster]
    return [pack] if (pack := draft.being_opened(event.seat)) else []


def _spread_before(
    draft: "Draft", event: PackRegistered, shown: Pack, begun: list[Pack]
) -> Pack | None:
    """The same pack, if it was spread again or dealt."""
    shared = [pack for label in shown.labels for pack in draft.packs_holding.get(label, ())]
    for pack, overlap in Counter(shared).most_common(1) if shared else ():
        if 2 * overlap > min(len(shown.labels), len(pack.labels)):
            return pack
    if not (shown.bare or draft.has_bare_packs):
        return None
    titles, size = draft.titles_in(shown), draft.stated_pack_size
    # Most packs share next to nothing, and are passed over quickly.
    names, few = set(titles), min(FEWEST_ALIKE, size // 2) - (titles.total() - len(titles))
    for pack in reversed(draft.packs):
        if not (pack.labels or len(names.intersection(pack.bare)) >= few):
            continue
        # A seat's next pack may happen to be much like its last.
        is_next = pack.seat and not event.booster and draft.clock - pack.registered_at > size
        may_be = (shown.bare or pack.bare) and pack.may_be_placed_as(event) and not is_next
        if may_be and is_shown_again(draft.titles_in(pack), titles, size, pack in begun):
            return pack
    return None
