"""Whether a drafted deck came from its player's pool, going by titles."""

from collections import Counter
from collections.abc import Iterator, Sequence

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import Pool, fault


def pool_faults(
    cards: Sequence[tuple[Card, int]], pool: Pool | None, catalog: Catalog
) -> Iterator[Finding]:
    if pool is None:
        yield Finding("pool-not-checked", "gap", "No pool was given, so any card was allowed.")
        return
    surplus = Counter({card.id: copies for card, copies in cards}) - pool.cards
    if not surplus:
        return
    lines = "; ".join(
        f"{catalog.named({card: pool.cards[card] + extra})}, where the pool has {pool.cards[card]}"
        for card, extra in surplus.items()
    )
    unseen = f" {words.count(pool.unseen, 'pick')} went unscanned." if pool.unseen else ""
    message = f"The deck has {lines}.{unseen}"
    if surplus.total() <= pool.unseen:
        advice = "That may well be why. Add the missed picks to the draft to be sure."
        yield Finding("not-in-pool", "gap", message, advice)
    else:
        yield fault("not-in-pool", message, f"Remove {catalog.named(surplus)}.")
