"""A duel's two decks: so many cards of one faction, and so many Unaligned."""

from collections import Counter
from collections.abc import Iterator, Mapping

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.findings import Finding, Severity
from assistant.decks.deck import Deck, DeckRules, Legality, Pool, Rules, Setting, fault
from assistant.games.rift import card_set
from assistant.games.rift.card_set import DECKS, UNALIGNED, deck_of, faction_name, faction_of

SETTINGS = {
    "main_faction": Setting("Faction cards in the main deck", 15),
    "main_unaligned": Setting("Unaligned cards in the main deck", 15),
    "extra_faction": Setting("Faction cards in the extra deck", 7),
    "extra_unaligned": Setting("Unaligned cards in the extra deck", 3),
    "sets": Setting("Sets of the game to build from", 1, range(1, 100)),
}
FORMATS = {"rift": "Dimensional Rift"}


class RiftDecks(DeckRules):
    formats = FORMATS
    pool_formats = tuple(FORMATS)
    settings = SETTINGS

    def check(self, deck: Deck, rules: Rules, catalog: Catalog, pool: Pool | None) -> Legality:
        numbers, cards = self.numbers(rules), deck.copies(catalog)
        parts = Counter(
            f"{deck_of(card)}_{UNALIGNED if faction_of(card) == UNALIGNED else 'faction'}"
            for card in cards
        )
        findings = [
            *_composition(parts, numbers),
            *_one_faction(deck, catalog),
            *_copies(deck, catalog, numbers["sets"]),
            *(_from_pool(deck, catalog, pool) if pool else ()),
        ]
        totals: dict[str, int] = {name: sum(deck_of(c) == name for c in cards) for name in DECKS}
        summary = [
            f"{name.title()} deck: {parts[f'{name}_faction']} of {numbers[f'{name}_faction']} "
            f"faction cards, {parts[f'{name}_unaligned']} of {numbers[f'{name}_unaligned']} "
            "Unaligned"
            for name in DECKS
        ]
        return Legality(findings, len(cards), totals, summary, self.describe(rules, catalog))


def _composition(parts: Counter[str], numbers: Mapping[str, int]) -> Iterator[Finding]:
    for deck in DECKS:
        for kind, noun in (("faction", "faction card"), (UNALIGNED, "Unaligned card")):
            has, needs = parts[f"{deck}_{kind}"], numbers[f"{deck}_{kind}"]
            if has != needs:
                message = f"The {deck} deck has {words.count(has, noun)}, and must have {needs}."
                advice = f"{'Add' if has < needs else 'Take out'} {abs(has - needs)}."
                yield fault("deck-size", message, advice)


def _one_faction(deck: Deck, catalog: Catalog) -> Iterator[Finding]:
    factions = Counter(map(faction_of, deck.copies(catalog)))
    del factions[UNALIGNED], factions[""]
    if len(factions) > 1:
        own = factions.most_common(1)[0][0]
        foreign = {
            card: copies
            for card, copies in deck.cards.items()
            if faction_of(catalog.card(card)) not in (own, UNALIGNED, "")
        }
        yield fault(
            "wrong-side",
            f"A {faction_name(own)} deck can't hold another faction's {catalog.named(foreign)}.",
            "Use only the chosen faction's cards, and Unaligned ones.",
        )


def _copies(deck: Deck, catalog: Catalog, sets: int) -> Iterator[Finding]:
    for card_id, copies in deck.cards.items():
        card = catalog.card(card_id)
        if copies > (limit := sets * card_set.copies_of(card)):
            message = f"There are {copies} copies of {card.title}, and only {limit} to build from."
            advice = f"Take out {copies - limit}, or raise the number of sets in the rules."
            yield fault("copy-limit", message, advice)


def _from_pool(deck: Deck, catalog: Catalog, pool: Pool) -> Iterator[Finding]:
    """A player has the faction's own cards without drafting them."""
    beyond = Counter(deck.cards) - pool.cards
    undrafted = {
        card: n for card, n in beyond.items() if faction_of(catalog.card(card)) == UNALIGNED
    }
    if undrafted:
        severity: Severity = "gap" if sum(undrafted.values()) <= pool.unseen else "violation"
        message = f"Not in the player's pool: {catalog.named(undrafted)}."
        yield Finding("not-in-pool", severity, message, "Use the cards that were drafted.")
