"""Whether the cards on the table are the cards on the list. That is apart from legality."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.decks.deck import Deck, DeckRules

Verdict = Literal["matches", "differs", "incomplete"]
TITLES_NAMED = 6


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    missing: Counter[str]
    extra: Counter[str]
    beside: Counter[str]  # read, and rightly kept outside the deck
    summary: str


def compare(
    deck: Deck,
    found: Counter[str],
    rules: DeckRules,
    catalog: Catalog,
    counted: int | None = None,
    unsettled: Sequence[str] = (),
) -> Comparison:
    """`counted` is the deck's size as the judge counted it. Too few is a difference.

    `unsettled` tells of cards that were seen but not counted. They could be unread ones, or extras.
    """
    listed, found = rules.on_the_table(deck, catalog), rules.as_listed(deck, found, catalog)
    missing, surplus = listed - found, found - listed
    beside = rules.kept_beside(deck, surplus, catalog)
    extra, size = surplus - beside, rules.size(deck.cards, catalog)
    read = rules.size(found - beside, catalog)
    miscounted = counted is not None and counted != size
    parts = []
    if missing:
        accounted_for = read >= (size if counted is None else counted) and bool(extra or miscounted)
        few = len(missing) <= TITLES_NAMED
        names = catalog.named(missing)
        unread = f"{missing.total()} unread" + (f": {names}" if few else "")
        parts.append(f"missing {names}" if accounted_for and not unsettled else unread)
    if extra:
        parts.append(f"extra {catalog.named(extra)}")
    if miscounted:
        parts.append(f"{counted} cards counted, {size} listed")
    elif missing and not extra and counted is not None:
        # The count can't tell an unread card from one that was swapped for another.
        parts.append(f"but the count of {counted} is right: find those by eye")
    parts += unsettled
    verdict: Verdict = "differs" if extra or miscounted else "incomplete" if parts else "matches"
    everything = f"all {words.count(size, 'card')}"
    if listed.total() > size and rules.outside_the_deck:
        everything += f" and {rules.outside_the_deck}"
    return Comparison(verdict, missing, extra, beside, ", ".join(parts) or everything)
