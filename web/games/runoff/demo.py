"""Sets up the demo's cards, table and camera."""

import random
from collections.abc import Iterator

from assistant.games.netrunner import NETRUNNER
from assistant.games.runoff.cards import demo_set
from assistant.games.runoff.setup import Box
from assistant.games.runoff.state import copy_named
from assistant.labels.payloads import badge
from assistant.rules.audience import HOST
from assistant.store.tables import Tables
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.camera import simulate_camera
from web.demo.lens import Face, Lens
from web.games.runoff.labelling import labelled, own_collection, with_labels_for
from web.games.runoff.players import Players, Showing

RUNNERS = {"Amber": "demo_juno_marsh", "Blue": "demo_odile_farrow"}
CORPS = ("meridian_freight", "lumen_media", "verdant_labs")
SEED = 7  # a game with trades, damage and a useless upgrade
FPS = 5
SHOWN_FRAMES, PAUSE_FRAMES = 6, 8  # time enough to read what the page says


def start_demo(services: Services) -> str:
    """Gives the id of the table that the simulated players sit at."""
    store = services.store
    line = Box(demo_set()).table_line(list(RUNNERS.values()), CORPS, income=2)
    header = parse_header(line | {"name": "Demo Runoff", "seats": list(RUNNERS)})
    collection = with_labels_for(header, own_collection(store.collections, NETRUNNER.id))
    store.collections.add(collection)
    table_id = store.tables.create(Table(labelled(header, collection)))
    simulate_camera(services, table_id, lambda: film(store.tables, table_id, SEED), FPS)
    return table_id


def film(tables: Tables, table_id: str, seed: int) -> Iterator[Frame]:
    """Frames at `FPS`. Between the cards, the players' taps go to the table."""
    lens, header = Lens(), tables.get(table_id).header
    for move in Players(lambda: tables.get(table_id).state, random.Random(seed)).play():
        if isinstance(move, Showing):
            faces = [Face(x, copy_named(header, x).card.title) for x in move.labels]
            faces += [Face(badge(move.seat), f"Seat {move.seat}")] if move.seat else []
            yield from lens.film(faces, SHOWN_FRAMES)
        else:
            tables.append(table_id, move.as_json(), HOST)
        yield from lens.film([], PAUSE_FRAMES)
