"""How the history pages' CPU time grows from 30 stored drafts to 300."""

import gc
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from flask.testing import FlaskClient

from assistant.decks.lists import read_list
from assistant.games.netrunner import NETRUNNER
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST
from assistant.store import Store
from assistant.tournament import results
from benchmarks.report import print_table
from web.common.services import Services
from web.games.netrunner.draft.demo_history import Club
from web.server.app import create_app

FEW, MANY = 30, 300
SEATS = 8
REPEATS = 3
PAGES = {
    "History": "/history",
    "Overview": "/history/1",
    "Cards": "/history/1/cards",
    "Cards, as CSV": "/history/1/cards?csv=cards",
    "Balance": "/history/1/balance",
    "Drafts": "/history/1/drafts",
    "One draft": "/history/drafts/{draft}",
    "Its export": "/history/drafts/{draft}/draft.zip",
    "Players": "/players",
    "A player who was at every one": "/players/{player}",
    "Seasons": "/seasons",
    "A season of them all": "/seasons/{season}",
    "That season, as CSV": "/seasons/{season}?csv=season",
    "Its form": "/seasons/{season}/edit",
}


def fill(folder: Path) -> None:
    """The demo cube has few titles, so its pages have little fixed cost to hide any growth."""
    with closing(Store(folder / "growing", is_server=True)) as store:
        catalog, text = store.cards.catalog(NETRUNNER), NETRUNNER.demo_cube().encode()
        cards = read_list(text, "demo", catalog, NETRUNNER.list_words).cards(catalog)
        cube = Collection.named("Cube", NETRUNNER.id).holding(cards)
        store.collections.add(cube)
        club, season = Club(store, cube), store.seasons.add("Every night")
        for night in range(1, MANY + 1):
            club.meets(f"Night {night}", MANY - night, SEATS)
            if night in (FEW, MANY):
                store.seasons.change(season, add=store.tournaments.all())
                shutil.copytree(store.home, folder / str(night))


class Server:
    """One start of the application, with a browser that is signed in as the host."""

    def __init__(self, home: Path) -> None:
        with closing(Store(home)) as other:  # so that the server has read none of this yet
            other.history.catch_up()  # with the last page's changes, which are not this one's
            self._ids = {
                "player": next(iter(other.players.all())),
                "season": next(iter(other.seasons.all())),
            }
        self.services = Services.open(home)
        self.store = store = self.services.store
        self.browser: FlaskClient = create_app(self.services).test_client()
        self.browser.get(f"/signin/{store.tokens.issue(HOST)}")
        self._draft = next(iter(store.tables.formats()))

    def milliseconds(self, address: str) -> float:
        gc.collect()  # or an earlier page's garbage may be charged to this one
        start = time.process_time()
        with self.browser.get(address.format(draft=self._draft, **self._ids)) as reply:
            if reply.status_code != 200 or not reply.data:
                raise RuntimeError(f"{address}: {reply.status}")
        return 1000 * (time.process_time() - start)

    def publish_another(self) -> None:
        """The same draft, undone and published again, so that their number stays as it is."""
        tables = self.store.tables
        last = len(tables.get(self._draft).events)
        tables.append(self._draft, {"type": "void", "event": last}, HOST)
        self.store.history.catch_up()
        tables.append(self._draft, {"type": "publish"}, HOST)

    def change_a_result(self) -> None:
        with self.store.tournaments.editing(
            self.store.tournaments.id_of(self._draft) or ""
        ) as edited:
            pairing = edited.rounds[-1].tables[0]
            first_won = (pairing.games[0].points or (0, 0))[0]
            results.record(edited, pairing.id, 0, "second" if first_won else "first")


def times(home: Path, address: str) -> list[float]:
    """The first load after a start, and then the median of each kind of later one."""
    server = Server(home)

    def after(change: Callable[[], None]) -> Iterator[float]:
        for _ in range(REPEATS):
            change()
            yield server.milliseconds(address)

    with closing(server.services):
        first = server.milliseconds(address)
        changes = (lambda: None, server.publish_another, server.change_a_result)
        return [first, *(statistics.median(after(change)) for change in changes)]


def main(folder: Path) -> None:
    if not (folder / str(MANY)).exists():
        fill(folder)
    times(folder / str(FEW), PAGES["Overview"])  # imports what the first request needs

    def row(title: str) -> list[str]:
        few, many = (times(folder / str(drafts), PAGES[title]) for drafts in (FEW, MANY))
        return [
            title,
            *(f"{a:.0f} → {b:.0f} ({b / a:.1f}×)" for a, b in zip(few, many, strict=True)),
        ]

    header = ("Page", "After a start", "Again", "After a publish", "After a result")
    print_table(f"CPU milliseconds with {FEW} drafts and with {MANY}", header, map(row, PAGES))


if __name__ == "__main__":
    # A folder that is named keeps the drafts for the next run.
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
