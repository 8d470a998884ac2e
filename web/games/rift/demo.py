"""Sets up the demo's cards, table and camera."""

import random
from collections.abc import Iterator

from assistant.collection import Collection
from assistant.rift import RIFT
from assistant.rift.card_set import factions_in
from assistant.rift.chance import draw_factions
from assistant.rift.setup import table_line
from assistant.table import Table, parse_header
from scanner.sources import Frame
from web.demo.camera import simulate_camera
from web.demo.lens import Lens
from web.games.draft.players import FPS
from web.games.rift import players
from web.services import Services

PLAYERS = ("Amber", "Blue")
GREEDY_AT_PILE = 2
SEED = 4


def start_demo(services: Services) -> str:
    """Gives the id of the table that the simulated players draft at."""
    store, rng = services.store, random.Random(SEED)
    cards = store.cards.catalog(RIFT).demo
    box = Collection.named("Demo cards", RIFT.id).holding(cards)
    store.collections.add(box)
    labels = {label.payload: box.cards[label.card] for label in box.labels}
    factions = draw_factions(["", ""], factions_in(cards), rng)
    table = Table(parse_header(table_line("Demo draft", PLAYERS, labels, {"factions": factions})))
    table_id = store.tables.create(table)

    def film() -> Iterator[Frame]:
        showings = players.play(table.state, rng, GREEDY_AT_PILE)
        return players.film(showings, {x: card.title for x, card in labels.items()}, Lens())

    simulate_camera(services, table_id, film, FPS)
    return table_id
