"""The cost of ten times the usual work.

python -m benchmarks.growth
"""

import cProfile
import datetime
import gc
import json
import os
import random
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from assistant.cards.catalog import Card
from assistant.decks.deck import Rules
from assistant.decks.lists import read_list
from assistant.draft import proof
from assistant.games.destiny import DESTINY
from assistant.games.destiny.card_data import demo_cards
from assistant.games.destiny.catalog import DestinyCatalog
from assistant.games.netrunner import NETRUNNER
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST, JUDGE
from assistant.table.records import read_record
from assistant.table.table import Table, parse_header
from benchmarks import draft_simulation
from benchmarks.report import print_table
from web.common.services import Services
from web.labels import printing
from web.server.app import create_app

TIMES, MEASURED_SECONDS = 10, 12
GAME = {"type": "table", "format": "netrunner-game"}
CREDIT, END = {"type": "action", "side": "runner", "action": "credit"}, {"type": "end_turn"}
ICE = {"side": "corp", "server": "hq", "slot": "ice"}
LISTING_PAGES = ("/", "/cameras", "/stream", "/cards/images", "/links", "/tournaments/new")

Work = Callable[[], object]


def cube(size: int) -> Work:
    catalog = NETRUNNER.catalog(None)
    titles = [card.title for card in catalog.demo if not card.is_identity]
    text = "\n".join(titles[n % len(titles)] for n in range(size)).encode()

    def work() -> object:
        cards = read_list(text, "cube", catalog, NETRUNNER.list_words).cards(catalog)
        collection = Collection.named("Cube", NETRUNNER.id).holding(cards)
        return printing.labels_pdf(collection, printing.layout_for(printing.DEFAULT_STOCK))

    return work


def _replaying(lines: Sequence[Mapping[str, object]]) -> Work:
    record = "\n".join(map(json.dumps, lines)).encode()

    def work() -> object:
        table = read_record(record, "record")
        return table.view(JUDGE), table.log(JUDGE)

    return work


def long_game(events: int) -> Work:
    """Rounds with slips, an undo and an inserted event in each, on a board that stays small."""
    lines: list[Mapping[str, object]] = [GAME]
    while len(lines) <= events:
        lines += [{"type": "install", **ICE}, {"type": "trash", **ICE}, END, CREDIT, CREDIT]
        lines += [{"type": "void", "event": len(lines) - 1}, CREDIT | {"before": len(lines) - 2}]
        lines.append(END)
    return _replaying(lines)


def crowded_game(events: int, effects: str = "printed") -> Work:
    """Every round adds to the ice, the rig and both discard piles, and nothing leaves."""
    catalog = NETRUNNER.catalog(None)
    cards = [catalog.require(title) for title in ("Petty Invoice", "Toffee Hammer", "Found Wallet")]
    operation, program, event = ({"side": card.side, "card": card.id} for card in cards)
    corp: list[Mapping[str, object]] = [{"type": "install", **ICE}, {"type": "play", **operation}]
    runner = [{"type": "install", **program}, {"type": "play", **event}, CREDIT, CREDIT]
    facts = {card.id: card.model_dump() for card in cards}
    line = {**GAME, "cards": facts, "settings": {"effects": effects}}
    return _replaying([line, *[*corp, END, *runner, END] * (events // 8)])


def long_draft(picks: int) -> Work:
    """With 3% of scans lost. A draft is longer by its seats, its boosters and its packs."""
    rng, scale = random.Random(1), (picks / 1000) ** (1 / 3)
    seats, boosters, size = round(8 * scale), 2 * round(5 * scale), round(12.5 * scale)
    played = draft_simulation.play(rng, seats, boosters, size)
    lines = draft_simulation.record(played, rng, "nothing", lost=0.03)
    lines[0]["settings"] |= {"boosters": boosters // 2, "pack_size": size}
    replay = _replaying(lines)

    def work() -> object:
        proof.explain.cache_clear()
        return replay()

    return work


def long_list(size: int) -> Work:
    """One of each of so many Destiny cards, read and checked as a deck."""

    def variant(number: int) -> Card:
        card = demo_cards()[number % len(demo_cards())]
        name = f"{card.facts['name']} mark{number}"
        facts = card.facts | {"name": name, "subtitle": None, "position": number}
        return Card(id=f"card{number}", title=name, type=card.type, facts=facts)

    catalog = DestinyCatalog(downloaded=list(map(variant, range(size))))
    text = "\n".join(f"1x {card.title}" for card in catalog.downloaded).encode()
    rules = Rules(format="destiny", on=datetime.date.today())

    def work() -> object:
        deck = read_list(text, "list", catalog, DESTINY.list_words).as_deck()
        return DESTINY.decks.check(deck, rules, catalog, None)

    return work


def year(tables: int) -> Work:
    """The pages that list things, on a server that has just started."""
    home = Path(tempfile.mkdtemp(dir=os.environ["TABLESIDE_HOME"]))
    with closing(Services.open(home)) as services:
        table = read_record((json.dumps(GAME) + '\n{"type": "end_turn"}' * 100).encode(), "record")
        for _ in range(tables):
            services.store.tables.create(Table(parse_header(GAME), table.events))
        link = f"/signin/{services.store.tokens.issue(HOST)}"

    def work() -> object:
        with closing(Services.open(home)) as services:
            host = create_app(services).test_client()
            return [host.get(page).status_code for page in (link, *LISTING_PAGES)]

    return work


def calls(work: Work) -> int:
    """Function calls, once caches are warm. Unlike time, other programs don't affect them."""
    work()
    profile = cProfile.Profile()
    profile.runcall(work)
    return sum(entry.callcount for entry in profile.getstats())


def _seconds(usual: Work, large: Work) -> tuple[float, float]:
    """The mean CPU time of each. Ten usual runs take turns with a large one, to be slowed alike."""
    totals, rounds = [0.0, 0.0], 0
    while sum(totals) < MEASURED_SECONDS:
        rounds += 1
        for index, runs in enumerate(([usual] * TIMES, [large])):
            began = time.process_time()
            for work in runs:
                work()
            totals[index] += time.process_time() - began
    return totals[0] / rounds / TIMES, totals[1] / rounds


def _peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _rows() -> Iterator[list[str]]:
    usual_sizes = {
        cube: 360,
        long_game: 1000,
        crowded_game: 1000,
        long_draft: 1000,
        long_list: 200,
        year: 100,
    }
    for prepare, size in usual_sizes.items():
        usual, large = prepare(size), prepare(TIMES * size)
        called = calls(large) / calls(usual)
        gc.freeze()  # as the server does, or only large work would pay to look through the code
        usual_s, large_s = _seconds(usual, large)
        usual_bytes, large_bytes = _peak_bytes(usual), _peak_bytes(large)
        yield [
            f"{prepare.__name__} of {TIMES * size:,}",
            f"{called:.1f}x",
            f"{large_s:.1f} s, {large_s / usual_s:.1f}x",
            f"{large_bytes / 2**20:.0f} MB, {large_bytes / usual_bytes:.1f}x",
        ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        print_table("Ten times the usual", ("Work", "Calls", "CPU", "Memory"), _rows())
