"""Netrunner's construction rules, which hold in every format."""

from collections import Counter
from collections.abc import Callable, Iterator

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import Deck, fault
from assistant.games.netrunner.cards.text import number, subtypes

AMPERE, NOVA = "ampere_cybernetics_for_anyone", "nova_initiumia_catalyst_impetus"
PROFESSOR = "the_professor_keeper_of_knowledge"
CUSTOM_BIOTICS = "custom_biotics_engineered_for_success"
AMPERE_AGENDAS_A_FACTION = 2
ALLIES_NEEDED = 6
USUAL_COPY_LIMIT = 3


def faction(card: Card) -> str:
    return str(card.facts.get("faction_id", ""))


def _copy_limit(card: Card) -> int:
    limit = number(card, "deck_limit")
    return USUAL_COPY_LIMIT if limit is None else limit


def has_subtype(card: Card, subtype: str) -> bool:
    return subtype in subtypes(card)


def is_neutral(card: Card) -> bool:
    return faction(card).startswith("neutral")


def points(card: Card) -> int:
    return card.facts.get("agenda_points") or 0


def agenda_range(deck_size: int, minimum_size: int) -> range:
    """The agenda points a Corp deck must hold: 14-15 for 30-34 cards, then two more each five."""
    low = 2 * (max(deck_size, minimum_size) // 5) + 2
    return range(low, low + 2)


class Build:
    """A deck with its cards looked up. A card that can't be in it is left out of the sums."""

    def __init__(self, deck: Deck, catalog: Catalog) -> None:
        self.catalog, self.identity = catalog, catalog.card(deck.identity or "")
        self.listed = [(catalog.card(card), copies) for card, copies in deck.cards.items()]
        self.size = sum(copies for card, copies in self.listed if not card.is_identity)
        self.cards = [
            (card, copies)
            for card, copies in self.listed
            if not card.is_identity and card.side == self.identity.side
        ]
        self.minimum: int = self.identity.facts.get("minimum_deck_size") or 0
        self.agenda_points = sum(points(card) * copies for card, copies in self.cards)

    def where(self, test: Callable[[Card], bool]) -> Counter[str]:
        return Counter({card.id: copies for card, copies in self.cards if test(card)})

    @property
    def agenda_range(self) -> range | None:
        return agenda_range(self.size, self.minimum) if self.identity.side == "corp" else None

    def influence(self) -> Counter[str]:
        """What each title costs."""
        spent: Counter[str] = Counter()
        for card, copies in self.cards:
            if faction(card) != faction(self.identity) and not self._alliance_is_met(card):
                free = self.identity.id == PROFESSOR and card.type == "program"
                spent[card.id] = (number(card, "influence_cost") or 0) * (copies - free)
        return +spent

    def _alliance_is_met(self, card: Card) -> bool:
        match card.id:
            case "mumba_temple":
                return self.where(lambda other: other.type == "ice").total() <= 15
            case "museum_of_history":
                return self.size >= 50
            case "mumbad_virtual_tour":
                return self.where(lambda other: other.type == "asset").total() >= 7
            case "pad_factory":
                return self.where(lambda other: other.id == "pad_campaign").total() >= 3
        if not has_subtype(card, "alliance") or is_neutral(card):
            return False
        allies = self.where(
            lambda c: faction(c) == faction(card) and not has_subtype(c, "alliance")
        )
        return allies.total() >= ALLIES_NEEDED


def shape_faults(build: Build) -> Iterator[Finding]:
    """Size, side and agenda points, which bind drafted decks too."""
    identity, named = build.identity, build.catalog.named
    if build.size < build.minimum:
        yield fault(
            "deck-size",
            f"The deck has {words.count(build.size, 'card')}; "
            f"{identity.title} needs {build.minimum}.",
            f"Add {words.count(build.minimum - build.size, 'card')}.",
        )
    if others := {card.id: copies for card, copies in build.listed if card.is_identity}:
        yield fault(
            "identity-in-deck",
            f"An identity can't be in the deck: {named(others)}.",
            "Take it off the list. One that a card effect needs is kept outside the deck.",
        )
    strays = {c.id: n for c, n in build.listed if not c.is_identity and c.side != identity.side}
    if strays:
        side = identity.side.title()
        yield fault(
            "wrong-side", f"Not {side} cards: {named(strays)}.", f"Swap them for {side} cards."
        )
    allowed, have = build.agenda_range, build.agenda_points
    if allowed and have not in allowed:
        agendas = build.where(lambda card: card.type == "agenda")
        change = allowed[0] - have if have < allowed[0] else have - allowed[-1]
        yield fault(
            "agenda-points",
            f"The deck has {words.count(have, 'agenda point')}"
            f"{f' ({named(agendas)})' if agendas else ''}; "
            f"{max(build.size, build.minimum)} cards need {allowed[0]} or {allowed[-1]}.",
            f"{'Add' if have < allowed[0] else 'Remove'} {change} or {change + 1} agenda points.",
        )


def copy_faults(build: Build) -> Iterator[Finding]:
    singleton = build.identity.id in (AMPERE, NOVA)
    for card, copies in build.cards:
        limit = 1 if singleton else _copy_limit(card)
        if copies > limit:
            whose = f"{build.identity.title} allows" if singleton else "the limit is"
            message = f"The deck has {copies} {card.title}; {whose} {limit}."
            yield fault("copy-limit", message, f"Remove {copies - limit}.")


def faction_faults(build: Build) -> Iterator[Finding]:
    identity, named = build.identity, build.catalog.named
    foreign: dict[str, dict[str, int]] = {}
    for card, copies in build.cards:
        if card.type == "agenda" and not is_neutral(card) and faction(card) != faction(identity):
            foreign.setdefault(faction(card), {})[card.id] = copies
    for agendas in foreign.values():
        if identity.id != AMPERE:
            yield fault(
                "foreign-agenda",
                f"Agendas of another faction: {named(agendas)}.",
                "Swap them for neutral agendas, or the identity's own faction's.",
            )
        elif len(agendas) > AMPERE_AGENDAS_A_FACTION:
            yield fault(
                "foreign-agenda",
                f"{len(agendas)} different agendas are from one faction ({named(agendas)}); "
                f"{identity.title} allows {AMPERE_AGENDAS_A_FACTION}.",
                f"Swap {len(agendas) - AMPERE_AGENDAS_A_FACTION} of them.",
            )
    jinteki = build.where(lambda card: faction(card) == "jinteki")
    if identity.id == CUSTOM_BIOTICS and jinteki:
        message = f"{identity.title} takes no Jinteki cards: {named(jinteki)}."
        yield fault("banned", message, "Remove them.")


def influence_faults(build: Build, spent: Counter[str], limit: int | None) -> Iterator[Finding]:
    if limit is not None and spent.total() > limit:
        costs = (f"{build.catalog.card(card).title} {cost}" for card, cost in spent.most_common())
        yield fault(
            "influence",
            f"The deck spends {spent.total()} influence ({', '.join(costs)}); "
            f"the limit is {limit}.",
            f"Cut {spent.total() - limit} influence.",
        )
