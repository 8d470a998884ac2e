"""Card downloads, which run in the background while the page shows their progress."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError, StorageError
from assistant.rules.game import Game
from assistant.store import Store


@dataclass(frozen=True)
class Job:
    running: bool = True
    done: int = 0  # bytes
    total: int | None = None
    problem: str = ""


class CardJobs:
    def __init__(self, store: Store) -> None:
        self._store, self._hub = store, store.hub
        self._lock = threading.Lock()
        self.jobs: dict[str, Job] = {}

    def start(self, game: Game, url: str | None, then: Callable[[Catalog], None]) -> None:
        """`then` is given the new data."""
        with self._lock:
            if game.id in self.jobs and self.jobs[game.id].running:
                return
            self._report(game, Job())
        threading.Thread(target=self._run, args=(game, url, then), daemon=True).start()

    def forget(self, game: Game) -> None:
        """Clear a failure that an import has made good."""
        self._report(game, replace(self.jobs.get(game.id, Job(running=False)), problem=""))

    def _report(self, game: Game, job: Job) -> None:
        self.jobs[game.id] = job
        self._hub.notify("cards")

    def _run(self, game: Game, url: str | None, then: Callable[[Catalog], None]) -> None:
        def progress(done: int, total: int | None) -> None:
            self._report(game, Job(True, done, total))

        problem = "The update stopped unexpectedly."
        try:
            then(self._store.cards.update(game, progress, url))
            problem = ""
        except (InputError, StorageError) as error:
            problem = str(error)
        finally:
            self._report(game, Job(running=False, problem=problem))
