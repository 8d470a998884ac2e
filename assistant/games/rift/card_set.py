"""How the cards divide: by faction or Unaligned, and into the main deck and the extra deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.words import normalise

DeckName = Literal["main", "extra"]
DECKS: tuple[DeckName, ...] = ("main", "extra")
UNALIGNED = "unaligned"
HEADINGS = frozenset(
    {*DECKS, "maindeck", "extradeck", "faction", UNALIGNED}
    | {kind + plural for kind in ("creature", "artifact", "monument") for plural in ("", "s")}
)


def faction_of(card: Card) -> str:
    """Empty without card data."""
    return str(card.facts.get("faction", ""))


def deck_of(card: Card) -> DeckName | None:
    return next((deck for deck in DECKS if card.facts.get("deck") == deck), None)


def copies_of(card: Card) -> int:
    """How many there are in one set of the game."""
    copies = card.facts.get("copies")
    return copies if isinstance(copies, int) else 1


def may_be_drafted(card: Card) -> bool:
    return faction_of(card) in (UNALIGNED, "")


def faction_name(faction: str) -> str:
    return faction.replace("_", " ").title()


def factions_in(cards: Iterable[Card]) -> list[str]:
    return sorted({faction_of(card) for card in cards} - {UNALIGNED, ""})


def of_faction(cards: Iterable[Card], faction: str, deck: DeckName | None = None) -> list[Card]:
    own = (card for card in cards if normalise(faction_of(card)) == normalise(faction))
    return [card for card in own if deck in (None, deck_of(card))]


def in_a_box(cards: Iterable[Card]) -> list[Card]:
    """Each physical copy in one set."""
    return [card for card in cards for _ in range(copies_of(card))]


def describe(copies: Sequence[Card]) -> list[str]:
    main, extra = (len(of_faction(copies, UNALIGNED, deck)) for deck in DECKS)
    lines = [f"{main} main and {extra} extra Unaligned cards"]
    if factions := factions_in(copies):
        lines.append(f"Factions: {words.join(map(faction_name, factions))}")
    return lines


def as_list(copies: Sequence[Card]) -> str:
    """A list that the deck check and the labels read."""
    lines = []
    for deck in (*DECKS, None):
        titles = Counter(card.title for card in copies if deck_of(card) == deck)
        lines += [f"# {deck.title()} deck"] if titles and deck else []
        lines += [f"{number} {title}" for title, number in titles.items()]
    return "".join(f"{line}\n" for line in lines)
