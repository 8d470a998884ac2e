"""The demo's game: built-in cards with no labels, played under a simulated overhead camera."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import Any

from assistant.cards.catalog import Card, Catalog
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards.text import SIDES
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST, PUBLIC
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.art import card_face
from web.demo.camera import simulate_camera
from web.games.netrunner.play.players import Gesture, Players
from web.games.netrunner.play.setup import FORMAT
from web.games.netrunner.play.tapping import TAPS, tapped
from web.games.netrunner.play.unmarked import UnmarkedFilming, side_stage

FPS, SEED = 10, 210  # in this game, each kind of effect comes early
PATIENCE_S = 10  # for a button to come, since a visitor may have changed the game
IDENTITIES = ("Halcyon Holdings: Quietly Everywhere", "Nobody Special: Just Browsing")
DECKS = {
    **{"Tidal Data Farm": 3, "Glacier Leaseback": 3, "Second Moon Survey": 1, "Pop-Up Embassy": 2},
    **{"Quarterly Windfall": 3, "Petty Invoice": 3, "Long Lunch": 2, "Overnight Call Centre": 3},
    **{"Velvet Rope": 3, "Sea Wall 2.5": 3, "Riddle Kiosk": 3, "Basalt Curtain": 1},
    **{"Found Wallet": 3, "Lucky Scratchcard": 3, "Triple Espresso": 3, "Weekend Gig": 3},
    **{"Toffee Hammer": 3, "Tunnel Borer": 3, "Crossword Solver": 3, "Dog Whistle": 3},
    **{"Salvaged RAM": 1, "Crisp-Tube Antenna": 2, "Allotment Shed": 3},
}
# With hosted credits and a choice, which the demo's players have a tablet for.
SHOW_DECKS = DECKS | {"Overnight Call Centre": 0, "Café Économique": 3, "Periscope Script": 2}


def labelled(catalog: Catalog, decks: Mapping[str, int]) -> dict[str, Card]:
    copies = [catalog.require(title) for title in Counter(decks).elements()]
    collection = Collection.named("Decks", NETRUNNER.id).holding(copies)
    return {label.payload: collection.cards[label.card] for label in collection.labels}


def table_line(
    identities: list[Card], cards: Mapping[str, Card], target: int = 7, bare: Container[str] = ()
) -> dict[str, Any]:
    """The cards whose ids are in `bare` have no labels."""
    return {
        "format": FORMAT,
        "name": "Demo game",
        "seats": ["Garnet", "Hazel"],
        "settings": {"target": target, "pronouns": ["she/her", "they/them"], "effects": "full"},
        "identities": {card.side: card.id for card in identities},
        "decks": {side: Counter(c.id for c in cards.values() if c.side == side) for side in SIDES},
        "labels": {label: card.id for label, card in cards.items() if card.id not in bare},
    }


def start_demo(services: Services) -> str:
    catalog = services.store.cards.catalog(NETRUNNER)
    cards = labelled(catalog, SHOW_DECKS)
    identities = [catalog.require(title) for title in IDENTITIES]
    images = {card.id: card_face(card) for card in (*cards.values(), *identities)}
    line = table_line(identities, cards, bare=images)
    table_id = services.store.tables.create(Table(parse_header(line)))

    def film() -> Iterator[Frame]:
        services.faces.wait(NETRUNNER.id, 0)  # makes a start
        while not services.faces.is_current(NETRUNNER.id):
            yield filming.upright(next(filming.stage.wait(1 / FPS)))
        yield from map(filming.upright, play())

    def play() -> Iterator[Frame]:
        yield from filming.stage.wait(1.5)
        for step in Players(cards, SEED, has_tablet=True).play():
            yield from tap(step) if step.verb in TAPS else filming.act(step)
            yield from filming.idle()
        yield from filming.stage.wait(1)

    def tap(step: Gesture) -> Iterator[Frame]:
        tables = services.store.tables
        for _ in range(PATIENCE_S):
            yield from filming.stage.wait(1)
            if event := tapped(step, cards[step.label], tables.get(table_id).view(PUBLIC)):
                tables.append(table_id, event, HOST)
                yield from filming.stage.wait(1)
                return

    filming = UnmarkedFilming(side_stage(FPS), cards, images=images)
    filming.set_up(identities)
    camera = simulate_camera(services, table_id, film, FPS)
    camera.draw_zones(filming.layout)
    return table_id
