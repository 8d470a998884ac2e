"""Destiny's demo: a draft and its redraft through a simulated camera, and a sealed table."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from assistant.cards.catalog import Card
from assistant.decks.lists import read_list
from assistant.draft.events import PoolListed
from assistant.draft.setup import table_line
from assistant.games.destiny import DESTINY, cards, rivals
from assistant.games.destiny.card_data import demo_cards
from assistant.games.destiny.deck_rules import DRAFT, SEALED
from assistant.games.destiny.events import RedraftOpened
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.camera import simulate_camera
from web.demo.lens import Lens
from web.draft import players

SEATS = ("Amber", "Blue", "Coral", "Dune")
ORDER_OF_WINS = [3, 1, 4, 2]
GAMES_TAKE_FRAMES = 30 * players.FPS
PICTURE, VIEW_MM = (1440, 900), 480  # room for a hand of 15 and its badge
SEED = 6


def start_demo(services: Services) -> str:
    """Gives the id of the table that the simulated players draft at."""
    store, rng = services.store, random.Random(SEED)
    catalog = store.cards.catalog(DESTINY)
    listed = read_list(rivals.demo_cube().encode(), "demo", catalog, DESTINY.list_words)
    boosters = Collection.named("Demo boosters", DESTINY.id).holding(listed.cards(catalog))
    one_set = list(filter(rivals.in_the_set, demo_cards()))
    sets = Collection.named("Demo Rivals sets", DESTINY.id).holding(one_set, len(SEATS))
    for collection in (boosters, sets):
        store.collections.add(collection)

    line = table_line(SEATS, [boosters, sets], [""], shuffle=False)
    settings = {"registration": "opener", "redraft": True}
    line |= {"format": DRAFT, "name": "Demo draft", "settings": settings}
    table = Table(parse_header(line))
    table_id = store.tables.create(table)
    _open_sealed_pools(services, boosters.copies, rng)
    card_of = {label.payload: boosters.cards[label.card] for label in boosters.labels}
    titles = {label: card.title for label, card in card_of.items()}

    def film() -> Iterator[Frame]:
        lens, showings = Lens(PICTURE, VIEW_MM), list(players.play(table.state.draft, rng))
        yield from players.film(iter(showings), titles, lens)
        yield from lens.film([], GAMES_TAKE_FRAMES)
        store.tables.append(table_id, RedraftOpened(order=ORDER_OF_WINS).as_json(), HOST)
        picks = [showing.labels[0] for showing in showings if len(showing.labels) == 1]
        rares = [label for label in picks if cards.is_rare_or_legendary(card_of[label])]
        rares.sort(key=lambda label: card_of[label].facts["rarity_code"] != cards.LEGENDARY)
        turns = ORDER_OF_WINS * len(rares)
        choices = (players.Showing(seat, [x]) for seat, x in zip(turns, rares, strict=False))
        yield from players.film(choices, titles, lens)

    simulate_camera(services, table_id, film, players.FPS)
    return table_id


def _open_sealed_pools(services: Services, boosters: Sequence[Card], rng: random.Random) -> None:
    """So that the team builder can be tried while the draft is still going on."""
    header = parse_header({"format": SEALED, "name": "Demo sealed", "seats": list(SEATS)})
    opened = (rng.sample(boosters, rivals.SEALED_SIZE) for _ in SEATS)
    pools = [
        PoolListed(seat=seat, cards=Counter(card.id for card in pool))
        for seat, pool in enumerate(opened, 1)
    ]
    services.store.tables.create(Table(header, pools))
