"""Hero and villain, colours, and the cards whose text lets a deck reach past them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import networkx

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import fault
from assistant.games.destiny import cards
from assistant.games.destiny.cards import GRAY, HERO, NEUTRAL, VILLAIN, affiliation, colour
from assistant.games.destiny.restrictions import TEMPORARY_TRUCE
from assistant.games.destiny.team import Build

ANY_NUMBER = 10**6


@dataclass(frozen=True)
class Permission:
    fits: Callable[[Card], bool]
    cards: int = ANY_NUMBER
    different: bool = False  # one copy of each
    by_title: bool = False  # all copies of a card count as one


def _is(card: Card, shade: str, side: str) -> bool:
    return (colour(card), affiliation(card)) == (shade, side)


def _finns_gear(card: Card) -> bool:
    return _is(card, "red", VILLAIN) and cards.has_subtype(card, "weapon", "vehicle")


def _from_each_side(number: int) -> list[Permission]:
    return [
        Permission(lambda card: affiliation(card) == HERO, number),
        Permission(lambda card: affiliation(card) == VILLAIN, number),
    ]


FINN = "01045"  # the only one whose permission reaches past the team's colours
LEIA, KRELL = "08090", "12003"
PERMISSIONS = {
    FINN: [Permission(_finns_gear)],
    "07089": [Permission(lambda card: _is(card, "yellow", VILLAIN) and card.type == "upgrade")],
    LEIA: [Permission(lambda card: _is(card, "yellow", VILLAIN), 5)],
    "08135": [Permission(lambda card: colour(card) == "yellow" and card.type == "event")],
    "09141": _from_each_side(2),
    "09142": _from_each_side(1),
    TEMPORARY_TRUCE: [Permission(lambda card: True)],
    KRELL: [Permission(lambda card: _is(card, "blue", HERO), 4, different=True)],
}
# A deck that only a wider reading allows gets a warning, with this to say of the card.
WIDER_READINGS = {
    LEIA: (
        Permission(lambda card: affiliation(card) == VILLAIN, 5),
        'says "up to 5 Yellow villain cards", but swdestinydb allows 5 of any colour',
    ),
    KRELL: (
        Permission(lambda card: _is(card, "blue", HERO), 4, by_title=True),
        'says "up to 4 different Blue hero cards", which may mean one copy of each',
    ),
}


def has_its_colour(card: Card, build: Build) -> bool:
    return colour(card) in (GRAY, *build.colours) or bool(build.has(FINN) and _finns_gear(card))


def colour_faults(build: Build) -> Iterator[Finding]:
    strays: dict[str, Counter[str]] = {}
    for card, copies in [*build.deck, *((card, 1) for card in build.plots + build.battlefields)]:
        if not has_its_colour(card, build):
            strays.setdefault(colour(card), Counter())[card.id] += copies
    for shade, counts in strays.items():
        message = f"The team has no {shade.title()} character for {build.catalog.named(counts)}."
        yield fault("colour", message, f"Take those out, or add a {shade.title()} character.")


def affiliation_faults(build: Build) -> Iterator[Finding]:
    """A team of neutral characters may take either side, but not both."""
    sides = sorted({affiliation(card) for card in build.characters} - {NEUTRAL})
    if len(sides) > 1 and not build.has(TEMPORARY_TRUCE):
        names = words.join(dict.fromkeys(c.title for c in build.characters), "and")
        advice = "Keep to heroes or to villains, with any neutral characters."
        yield fault("wrong-side", f"{names} mix hero and villain.", advice)
        return

    def fewest_strays(reading: Mapping[str, list[Permission]]) -> tuple[str, Counter[str]]:
        granted = [p for m in build.team for p in reading.get(cards.first_printing(m.card), ())]
        options = ((side, _strays(build, side, granted)) for side in sides or (HERO, VILLAIN))
        return min(options, key=lambda option: option[1].total())

    side, strays = fewest_strays(PERMISSIONS)
    if not strays:
        return
    message = f"A {side} deck has no room for {build.catalog.named(strays)}."
    wider = {code: [permission] for code, (permission, _) in WIDER_READINGS.items()}
    if fewest_strays(PERMISSIONS | wider)[1]:
        yield fault("wrong-side", message, "Hero and villain cards don't mix.")
    else:
        for code, (_, doubt) in WIDER_READINGS.items():
            if build.has(code):
                message += f" {cards.name(build.catalog.card(code))} {doubt}."
        yield Finding("wrong-side", "warning", message, "The judge decides.")


def _strays(build: Build, side: str, granted: list[Permission]) -> Counter[str]:
    """The other side's cards that are left when the team's permissions are put to best use."""
    beside = (c for c in build.plots + build.battlefields if affiliation(c) not in (side, NEUTRAL))
    others = [(card, n) for card, n in build.deck if affiliation(card) not in (side, NEUTRAL)]
    unlimited = [permission for permission in granted if permission.cards == ANY_NUMBER]
    others = [(card, n) for card, n in others if not any(p.fits(card) for p in unlimited)]
    graph = networkx.DiGraph()
    graph.add_nodes_from(("deck", "allowed"))
    for card, copies in others:
        by_title = any(p.by_title and p.fits(card) for p in granted)
        graph.add_edge("deck", card.id, capacity=1 if by_title else copies)
        for slot, permission in enumerate(granted):
            if permission.fits(card):
                graph.add_edge(card.id, slot, capacity=1 if permission.different else copies)
                graph.add_edge(slot, "allowed", capacity=permission.cards)
    # The default algorithm's choice among equals, and so the cards named, varies from run to run.
    steady = networkx.algorithms.flow.edmonds_karp
    placed = networkx.maximum_flow(graph, "deck", "allowed", flow_func=steady)[1]["deck"]
    left = Counter({c.id: graph["deck"][c.id]["capacity"] - placed[c.id] for c, _ in others})
    return left + Counter(card.id for card in beside)
