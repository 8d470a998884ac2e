"""What a seat may build from, and who drafted each physical card. These name hidden cards."""

from collections import Counter
from collections.abc import Iterator, Mapping

from assistant.cards.catalog import Card
from assistant.common.findings import Finding, Severity
from assistant.decks.deck import Pool
from assistant.draft.state import Draft


def labelled_starter(draft: Draft, seat: int) -> Counter[str]:
    header = draft.header
    return Counter(header.labels.get(x, "") for x, own in header.starters.items() if own == seat)


def pool_of(draft: Draft, seat: int, side: str, starter: Counter[str]) -> Pool:
    picks = map(draft.header.card, draft.seats[seat].cards)
    own_side = Counter(card.id for card in picks if card.side == side)
    return Pool(own_side + starter, max(0, draft.pool_size - own_side.total()))


def copy_findings(
    draft: Draft, seat: int, labels: Mapping[str, Card], pool: Pool
) -> Iterator[Finding]:
    """A finding for each of these copies that isn't known to be the seat's own."""
    own = draft.seats[seat]
    unrecorded = {x: card for x, card in labels.items() if x not in own.by_label}
    # Typed picks and unlabelled starters say how many copies are the seat's, but not which.
    accounted = Counter(take.card or "" for take in own.takes if take.label)
    accounted += labelled_starter(draft, seat)
    vouched_for, unseen = pool.cards - accounted, pool.unseen
    for label, card in unrecorded.items():
        severity: Severity = "violation"
        if label in draft.header.starters or card.is_identity:
            continue  # starters are all alike, and the list's own check counts them
        if label in draft.takers:
            taker = draft.takers[label][-1].seat
            message = f"This {card.title} was drafted by {draft.header.who(taker)}."
        elif vouched_for[card.id] > 0:
            vouched_for[card.id] -= 1
            continue
        elif unseen > 0:
            unseen, severity = unseen - 1, "gap"
            message = f"This {card.title} was not scanned in the draft, but nor were all the picks."
        else:
            message = f"This {card.title} was drafted by nobody."
        advice = "Swap it for a card from the player's own pool." if severity != "gap" else ""
        yield Finding("not-in-pool", severity, message, advice, (seat,))
