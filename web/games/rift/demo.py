"""Sets up the demo's cards, table and camera."""

import random
from collections.abc import Iterator

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import factions_in
from assistant.games.rift.chance import draw_factions
from assistant.games.rift.setup import table_line
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.camera import simulate_camera
from web.demo.lens import Lens
from web.draft.players import FPS
from web.games.rift import players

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
