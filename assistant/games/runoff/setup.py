"""Setting up: from a box of cards to each Corp's deck and the mega-deck."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.games.runoff.cards import (
    CORP_TYPES,
    NEUTRAL,
    belongs_in_mega_deck,
    demo_set,
    faction_name,
    faction_of,
    is_character,
)
from assistant.games.runoff.events import MEGA

FORMAT = "runoff"
PLAYERS = range(1, 4)
DEMO_SET = "demo"


def sets_by_cycle(catalog: Catalog) -> dict[str, dict[str, str]]:
    """Sets' names by id, oldest first. One that is alone in its cycle goes under "Boxes"."""
    cycles = {entry.get("id"): entry.get("name") for entry in catalog.data.get("card_cycles", ())}
    published = [entry for entry in catalog.data.get("card_sets", ()) if entry.get("id")]
    sizes = Counter(entry.get("card_cycle_id") for entry in published)
    groups = {"Boxes": {DEMO_SET: "Demo cards"}}
    for entry in sorted(published, key=lambda entry: entry.get("date_release") or "9"):
        cycle_id = entry.get("card_cycle_id")
        group = cycles.get(cycle_id) if sizes[cycle_id] > 1 else None
        groups.setdefault(group or "Boxes", {})[entry["id"]] = entry.get("name") or entry["id"]
    return groups


def copies_in_sets(catalog: Catalog, set_ids: Sequence[str]) -> list[Card]:
    """What one of each of these boxes holds."""
    copies = demo_set() if DEMO_SET in set_ids else []
    for printing in catalog.data.get("printings", ()):
        if printing.get("card_set_id") in set_ids:
            copies += [catalog.card(printing["card_id"])] * (printing.get("quantity") or 1)
    return copies


def _in_order(copies: Iterable[Card]) -> list[Card]:
    return sorted(
        copies, key=lambda card: (not is_character(card), card.type, normalise(card.title))
    )


class Box:
    """The cards that a group has chosen to play with, one entry for each copy."""

    def __init__(self, copies: Iterable[Card]) -> None:
        self.copies = _in_order(copies)
        self.cards = {card.id: card for card in self.copies}

    @property
    def characters(self) -> dict[str, list[Card]]:
        """By faction. A faction can be played only if it has someone to free."""
        found: dict[str, list[Card]] = {}
        for card in filter(is_character, self.cards.values()):
            found.setdefault(faction_of(card), []).append(card)
        playable = (name for name in sorted(found) if name not in ("", *NEUTRAL))
        return {faction: found[faction] for faction in playable if len(found[faction]) > 1}

    @property
    def corps(self) -> dict[str, int]:
        """How many cards of its own each Corp's deck would hold."""
        sizes = Counter(faction_of(card) for card in self.copies if card.type in CORP_TYPES)
        return {name: sizes[name] for name in sorted(sizes) if name not in ("", *NEUTRAL)}

    @property
    def most_players(self) -> int:
        return max(0, min(PLAYERS[-1], len(self.characters), len(self.corps) - 1))

    def corp_decks(self, corps: Sequence[str]) -> dict[str, list[Card]]:
        """Each Corp's ice and upgrades. Neutral ones are dealt round, the ice first."""
        usable = [card for card in self.copies if card.type in CORP_TYPES]
        decks = {corp: [card for card in usable if faction_of(card) == corp] for corp in corps}
        neutral = (card for card in usable if faction_of(card) in NEUTRAL)
        for card, corp in zip(neutral, cycle(corps), strict=False):
            decks[corp].append(card)
        return decks

    def mega_deck(self, chosen: Sequence[Card]) -> list[Card]:
        """Resources, hardware and programs, with one of each character that nobody chose."""
        others = [c for c in self.cards.values() if is_character(c) and c not in chosen]
        copies = [*others, *(card for card in self.copies if not is_character(card))]
        runners = [faction_of(card) for card in chosen]
        return [card for card in copies if belongs_in_mega_deck(card, runners)]

    def table_line(
        self, characters: Sequence[str], corps: Sequence[str], **settings: int
    ) -> dict[str, Any]:
        """`characters` holds the id of each seat's first Runner."""
        self._check_line_up(characters, corps)
        chosen = [self.cards[card_id] for card_id in characters]
        decks = self.corp_decks(corps) | {MEGA: self.mega_deck(chosen)}
        used = [*chosen, *(card for deck in decks.values() for card in deck)]
        return {
            "format": FORMAT,
            "settings": {"runners": [faction_of(c) for c in chosen], "corps": corps, **settings},
            "identities": {faction_of(card): card.id for card in chosen},
            "decks": {name: Counter(c.id for c in _in_order(deck)) for name, deck in decks.items()},
            "cards": {card.id: card for card in used},
        }

    def _check_line_up(self, characters: Sequence[str], corps: Sequence[str]) -> None:
        playable = {card.id: name for name, cards in self.characters.items() for card in cards}
        if len(characters) not in PLAYERS:
            raise InputError(f"Runoff is for {PLAYERS[0]} to {PLAYERS[-1]} players.")
        if not set(characters) <= set(playable):
            raise InputError("Choose each Runner from a faction with two or more in these cards.")
        for faction, players in Counter(playable[card_id] for card_id in characters).items():
            if players > 1:
                raise InputError(f"Only one player can have a {faction_name(faction)} Runner.")
        if lacking := [faction_name(corp) for corp in corps if corp not in self.corps]:
            raise InputError(f"These cards hold no ice or upgrades for {words.join(lacking)}.")
        if len(set(corps)) != len(characters) + 1:
            raise InputError(
                f"Choose {len(characters) + 1} Corps for {words.count(len(characters), 'player')}."
            )
