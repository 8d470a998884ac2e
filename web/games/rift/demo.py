"""The demo: two simulated players show their piles and moves to one shared camera."""

import random
from collections.abc import Iterator, Sequence

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import DECKS, UNALIGNED, deck_of, faction_of, factions_in
from assistant.games.rift.chance import draw_factions
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.setup import table_line
from assistant.games.rift.state import RiftTable
from assistant.labels.collection import Collection
from assistant.labels.payloads import badge
from assistant.table.table import Table, parse_header
from scanner.capture.frames import Frame
from web.common.services import Services
from web.demo.camera import simulate_camera
from web.demo.lens import Face, Lens
from web.draft.players import BADGE_AWAY_FRAMES, FPS, SHOWN_FRAMES

PLAYERS = ("Amber", "Blue")
GREEDY_AT_PILE = 2
SEED = 4

Showing = Sequence[str]  # the labels that lie under the camera together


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
    simulate_camera(services, table_id, lambda: film(table.state, rng), FPS)
    return table_id


def play(table: RiftTable, rng: random.Random) -> Iterator[Showing]:
    """A whole draft. The opener of pile `GREEDY_AT_PILE` takes one card too many from it."""
    header, settings = table.header, table.settings
    cards = {label: header.card(card) for label, card in header.labels.items()}
    unaligned = [label for label, card in cards.items() if faction_of(card) == UNALIGNED]
    main, extra = ([x for x in unaligned if deck_of(cards[x]) == deck] for deck in DECKS)
    for stack in (main, extra):
        rng.shuffle(stack)
    for each in table.stages.rounds:
        pile = [main.pop() for _ in range(table.piles.size("main") or settings.turns)]
        yield list(pile)
        seats = [each.opener, other(each.opener)] * settings.picks
        for seat in seats + [each.opener] * (each.number == GREEDY_AT_PILE):
            yield badge(seat), pile.pop()
    held = {seat: [extra.pop() for _ in range(settings.extra_pile_size)] for seat in SEATS}
    yield from (list(pile) for pile in held.values())
    yield from ((badge(seat), held[seat].pop()) for seat in SEATS)
    for _ in ("pick", "veto"):
        yield from ((badge(seat), held[other(seat)].pop()) for seat in SEATS)
    left = [label for pile in held.values() for label in pile]
    yield from zip(map(badge, SEATS), rng.sample(left, len(SEATS)), strict=True)


def film(table: RiftTable, rng: random.Random) -> Iterator[Frame]:
    """The mat is cleared after each showing, until the camera counts its labels as gone."""
    lens, header = Lens(), table.header
    names = {label: header.card(card).title for label, card in header.labels.items()}
    names |= {badge(seat): f"Seat {seat}" for seat in SEATS}
    before: Showing = ()
    for showing in play(table, rng):
        comes_back = set(before) & set(showing) or len(before) > len(SEATS)
        yield from lens.film([], BADGE_AWAY_FRAMES if comes_back else SHOWN_FRAMES // 2 + 1)
        yield from lens.film([Face(label, names[label]) for label in showing], SHOWN_FRAMES)
        before = showing
    yield from lens.film([], SHOWN_FRAMES)
