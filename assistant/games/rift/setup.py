"""Making a table from a set of cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from assistant.cards.catalog import Card, Catalog
from assistant.common.errors import InputError
from assistant.games.rift.card_set import DECKS, UNALIGNED, copies_of, in_a_box, of_faction
from assistant.games.rift.events import EXTRA_PILES, SEATS, RiftSettings
from assistant.labels.payloads import is_blank
from assistant.rules.formats import parse_settings
from assistant.rules.log import Header

FORMAT = "rift-draft"


def unlabelled(cards: Sequence[Card]) -> dict[str, Card]:
    """Stand-in labels for one set of the game, so that typed titles are checked like scans."""
    copies = ((card, number) for card in cards for number in range(1, copies_of(card) + 1))
    return {card.id if number == 1 else f"{card.id}#{number}": card for card, number in copies}


def is_stand_in(label: str, card_id: str | None) -> bool:
    return card_id in (label, label.rpartition("#")[0])


def copies_at(header: Header, card_id: str) -> list[str]:
    """Their labels. With no printed ones, a card's id is its label until the card is sleeved."""
    labels = [label for label, card in header.labels.items() if card == card_id]
    sleeved = list(filter(is_blank, labels)) if card_id in labels else []
    return labels if len(labels) > len(sleeved) + 1 else sleeved or labels


def only_copy(header: Header, card_id: str) -> str | None:
    """Where there is just one, the title says which card it is as well as a label does."""
    copies = copies_at(header, card_id)
    return copies[0] if len(copies) == 1 else None


def table_line(
    name: str, players: Sequence[str], labels: Mapping[str, Card], settings: Mapping[str, Any]
) -> dict[str, Any]:
    """Main piles are as large as the cards allow, unless the settings give their size."""
    chosen = parse_settings(RiftSettings, settings)
    main, extra = (len(of_faction(labels.values(), UNALIGNED, deck)) for deck in DECKS)
    needs = {deck: chosen.unaligned(deck) for deck in DECKS}
    if chosen.method == "draft":
        size = chosen.pile_size or min(max(main // chosen.piles, chosen.turns), 100)
        chosen = chosen.model_copy(update={"pile_size": size})
        needs = {"main": chosen.piles * size, "extra": EXTRA_PILES * chosen.extra_pile_size}
    elif chosen.method == "random":
        needs = {deck: len(SEATS) * each for deck, each in needs.items()}
    problems = [
        f"This needs {needs[deck]} Unaligned cards for the {deck} deck, and there are {has}."
        for deck, has in zip(DECKS, (main, extra), strict=True)
        if has < needs[deck]
    ]
    if problems:
        raise InputError(*problems)
    return {
        "format": FORMAT,
        "name": name,
        "seats": list(players),
        "settings": chosen.model_dump(),
        "labels": {label: card.id for label, card in labels.items()},
        "cards": {card.id: card for card in labels.values()},
    }


def with_faction_cards(header: Header, catalog: Catalog) -> Header:
    """Each faction's cards, kept with the table so that new card data changes no old pool."""
    decks, cards = dict(header.decks), dict(header.cards)
    for faction in header.settings.get("factions", ()):
        sources = (catalog.downloaded, header.cards.values(), catalog.demo)
        own = next(filter(None, (of_faction(source, faction) for source in sources)), [])
        if own and faction not in decks:
            decks[faction] = dict(Counter(card.id for card in in_a_box(own)))
            cards = {card.id: card for card in own} | cards
    return header.model_copy(update={"decks": decks, "cards": cards})
