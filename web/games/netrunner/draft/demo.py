"""Sets up the demo's cube, table and camera."""

import random
from collections.abc import Iterator

from assistant.decks.lists import read_list
from assistant.draft.setup import table_line
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.draft import DRAFT
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.camera import simulate_camera
from web.demo.lens import Lens
from web.draft import players

CUBE = "Demo cube"
SEATS = ("Amber", "Blue", "Coral", "Dune", "Ember", "Fern")
WRONG_WAY_AT_PICK = 9
SPARE_LABELS = 12
SEED = 4


def start_demo(services: Services) -> str:
    """Gives the id of the table that the simulated players draft at."""
    store, game = services.store, NETRUNNER
    catalog = store.cards.catalog(game)
    cards = read_list(game.demo_cube().encode(), "demo", catalog, game.list_words).cards(catalog)
    cube = Collection.named(CUBE, game.id).holding(cards)
    spares = random.Random(SEED).sample(cards, SPARE_LABELS)
    practice = Collection.named("Practice labels", game.id).holding(spares)
    for collection in (cube, practice):
        store.collections.add(collection)
    services.demo_format = DRAFT.id
    services.demo_labels = {x.payload: practice.cards[x.card].title for x in practice.labels}

    line = table_line(SEATS, [cube], DRAFT.sides, shuffle=False)
    settings = {"registration": "opener", "pack_size": 10, "faces": False}
    table = Table(
        parse_header({"format": DRAFT.id, "name": "Demo draft", "settings": settings, **line})
    )
    table_id = store.tables.create(table)
    titles = {label.payload: cube.cards[label.card].title for label in cube.labels}

    def film() -> Iterator[Frame]:
        showings = players.play(table.state.draft, random.Random(SEED), WRONG_WAY_AT_PICK)
        return players.film(showings, titles, Lens())

    simulate_camera(services, table_id, film, players.FPS)
    return table_id
