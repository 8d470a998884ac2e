"""Building a deck from a pool."""

from collections import Counter
from collections.abc import Mapping

from assistant.cards.catalog import Card, Catalog
from assistant.decks.checks import DeckList
from assistant.decks.deck import Deck, Pool

TOP_OF_CURVE = 7  # this cost and higher ones share a column


def choices(deck_list: DeckList, pool: Pool, catalog: Catalog) -> list[tuple[Card, int, int]]:
    """Each card with its copies in the deck and in the pool."""
    cards = catalog.in_order({*pool.cards, *deck_list.deck.cards})
    return [
        (card, deck_list.deck.cards.get(card.id, 0), pool.cards[card.id])
        for card in cards
        if (card.side == deck_list.side and not card.is_identity) or card.id in deck_list.deck.cards
    ]


def set_copies(deck_list: DeckList, copies: Mapping[str, int]) -> None:
    cards = {card: n for card, n in {**deck_list.deck.cards, **copies}.items() if n > 0}
    deck_list.deck = deck_list.deck.model_copy(update={"cards": cards})
    # A card that was taken out may be scanned in again.
    deck_list.labels = {x: card for x, card in deck_list.labels.items() if card not in copies}


def add_scanned(deck_list: DeckList, labels: Mapping[str, Card], pool: Pool) -> int:
    """A copy that was tapped in and then scanned counts once. Gives how many could be used."""
    usable = {x: c for x, c in labels.items() if c.side == deck_list.side and pool.cards[c.id]}
    scanned = deck_list.labels | {x: card.id for x, card in usable.items() if not card.is_identity}
    counts = Counter(scanned.values()) & pool.cards | Counter(deck_list.deck.cards)
    set_copies(deck_list, counts)
    deck_list.labels = scanned
    return len(usable)


def add_pictured(deck_list: DeckList, shown: Counter[str], pool: Pool) -> set[str]:
    """Faces can't tell copies apart, so a title gets the most that were ever shown together.

    Gives the cards of which this may have been another copy.
    """
    before = Counter(deck_list.deck.cards)
    after = before | (shown & pool.cards)
    deck_list.deck = deck_list.deck.model_copy(update={"cards": dict(after)})
    return {card for card in shown & before if after[card] < pool.cards[card]}


def cost_curve(deck: Deck, catalog: Catalog) -> list[tuple[str, int]]:
    """Copies at each cost. Cards with no printed cost are left out."""
    costs = (card.facts.get("cost") for card in deck.copies(catalog))
    counts = Counter(min(cost, TOP_OF_CURVE) for cost in costs if isinstance(cost, int))
    return [(f"{n}{'+' * (n == TOP_OF_CURVE)}", counts[n]) for n in range(TOP_OF_CURVE + 1)]
