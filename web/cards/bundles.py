"""What images can be fetched for: whole sets, collections and decks.

Anyone at this computer can look through the images, so no bundle is a secret from the host.
A table's registered decks may be, and so tables have none.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.cards.catalog import Catalog
from assistant.games.registry import GAMES
from assistant.rules.game import Game
from assistant.store import Store

ALL = "all"
IMAGE_ADDRESSES = {game.id: game.image_url for game in GAMES.values() if game.image_url}


@dataclass(frozen=True)
class Bundle:
    group: str
    title: str
    cards: frozenset[str]


def everything(game: Game, catalog: Catalog) -> Bundle:
    return Bundle("Everything", f"Every {game.title} card", frozenset(catalog.codes.values()))


def bundles(store: Store, game: Game, catalog: Catalog) -> dict[str, Bundle]:
    """By the key that a form sends. Empty until the card data is there to give the codes."""
    if not catalog.codes:
        return {}
    return {ALL: everything(game, catalog), **dict(_own(store, game)), **dict(_sets(catalog))}


def _own(store: Store, game: Game) -> Iterator[tuple[str, Bundle]]:
    for number, collection in store.collections.offered(game.id).items():
        cards = frozenset(card.id for card in collection.copies)
        yield f"collection/{number}", Bundle("Collections", collection.name, cards)
    for event_id, event in store.decks.events.all().items():
        # A draft's decks are its players' secret picks. Its cube covers them.
        if event.rules.format in game.decks.formats and not event.table_id:
            lists = store.decks.lists.all(event_id).values()
            cards = frozenset(card for deck_list in lists for card in deck_list.deck.everything)
            yield f"event/{event_id}", Bundle("Decks", f"Every list of {event.name}", cards)


def _sets(catalog: Catalog) -> Iterator[tuple[str, Bundle]]:
    cards: dict[str, set[str]] = defaultdict(set)
    for printing in catalog.data.get("printings", ()):
        cards[printing.get("card_set_id")].add(printing["card_id"])
    sets = [entry for entry in catalog.data.get("card_sets", ()) if entry.get("id") in cards]
    for entry in sorted(sets, key=lambda entry: entry.get("date_release") or "", reverse=True):
        title = entry.get("name") or entry["id"]
        yield f"set/{entry['id']}", Bundle("Sets", title, frozenset(cards[entry["id"]]))
