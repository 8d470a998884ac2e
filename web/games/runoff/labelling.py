"""Which labels go on which deck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from assistant.cards.catalog import Card
from assistant.games.runoff.cards import faction_name
from assistant.games.runoff.events import MEGA
from assistant.labels.collection import Collection
from assistant.labels.payloads import is_blank
from assistant.rules.log import Header
from assistant.store.collections import Collections

OWN_COLLECTION = "Runoff cards"


@dataclass
class DeckList:
    name: str
    cards: list[tuple[Card, int]]
    collection_id: int | None = None
    numbers: list[int] = field(default_factory=list)  # of its labels there

    @property
    def size(self) -> int:
        return sum(copies for _, copies in self.cards)

    @property
    def ranges(self) -> str:
        """As in a print dialog: "1-20, 31"."""
        runs = groupby(enumerate(sorted(self.numbers)), key=lambda pair: pair[1] - pair[0])
        spans = ([number for _, number in run] for _, run in runs)
        return ", ".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else str(s[0]) for s in spans)


def _decks(header: Header) -> dict[str, Mapping[str, int]]:
    decks: dict[str, Mapping[str, int]] = {
        "The mega-deck" if key == MEGA else f"The {faction_name(key)} deck": cards
        for key, cards in header.decks.items()
    }
    chosen = Counter(header.identities.values())
    return decks | ({"First Runners": chosen} if chosen else {})


def own_collection(collections: Collections, game: str) -> Collection:
    """One collection grows from game to game, so that no card is ever labelled twice."""
    return collections.known_as(OWN_COLLECTION, game) or Collection.named(OWN_COLLECTION, game)


def with_labels_for(header: Header, old: Collection, others: Iterable[str] = ()) -> Collection:
    """New labels are numbered deck by deck, so that each deck's print together."""
    spare = Counter(card.id for card in old.copies)
    copies = old.copies
    for deck in _decks(header).values():
        for card_id, wanted in deck.items():
            reused = min(spare[card_id], wanted)
            spare[card_id] -= reused
            copies += [header.card(card_id)] * (wanted - reused)
    return old.holding(copies, others=others)


def labelled(header: Header, collection: Collection) -> Header:
    """With the whole collection, so that a card shuffled in by mistake is recognised."""
    labels = {label.payload: label.card for label in collection.active}
    cards = {card.id: card for card in collection.copies} | header.cards
    return header.model_copy(update={"labels": labels, "cards": cards})


def deck_lists(header: Header, collections: Mapping[int, Collection]) -> Sequence[DeckList]:
    """Each deck's cards, with the labels to print if they come from a stored collection."""
    shared = {
        key: [
            x for x in collection.active if x.payload in header.labels and not is_blank(x.payload)
        ]
        for key, collection in collections.items()
    }
    source = max(shared, key=lambda key: len(shared[key]), default=0)
    unused: dict[str, list[int]] = {}
    for label in shared.get(source, ()):
        unused.setdefault(label.card, []).append(label.number)
    lists = []
    for name, deck in _decks(header).items():
        listed = DeckList(name, [(header.card(card), n) for card, n in deck.items()], source)
        for card_id, copies in deck.items():
            numbers = unused.get(card_id, [])
            listed.numbers += numbers[:copies]
            del numbers[:copies]
        lists.append(listed)
    return lists
