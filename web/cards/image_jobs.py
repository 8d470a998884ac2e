"""Image downloads, which run in the background while the page shows their progress."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import current_app

from assistant.common.errors import InputError, StorageError
from assistant.rules.game import Game
from web.cards.bundles import Bundle
from web.cards.downloading import ImageDownload
from web.common.services import Services, services

TOPIC = "images"
IMAGES_A_STEP = 200  # that cameras learn at a time, since each step builds the whole index again


@dataclass(frozen=True)
class Fetch:
    game_id: str
    title: str
    bundle: str  # the form's choices, which it offers again
    address: str
    percent: int = 0
    running: bool = True
    outcome: str = ""
    problems: Sequence[str] = ()
    failed: bool = False


class Fetcher:
    """One download at a time, out of courtesy to the server."""

    def __init__(self, owner: Services) -> None:
        self._store, self._faces = owner.store, owner.faces
        self._lock = threading.Lock()
        self.stopping = threading.Event()
        self.latest: Fetch | None = None

    @property
    def is_running(self) -> bool:
        return bool(self.latest and self.latest.running)

    def start(self, game: Game, key: str, bundle: Bundle, address: str) -> None:
        with self._lock:
            if self.is_running:
                raise InputError("Images are being fetched already. Wait, or stop that first.")
            self.stopping.clear()
            self._report(fetch := Fetch(game.id, bundle.title, key, address))
        threading.Thread(target=self._run, args=(fetch, game, bundle), daemon=True).start()

    def _report(self, fetch: Fetch) -> None:
        if fetch != self.latest:
            self.latest = fetch
            self._store.hub.notify(TOPIC)

    def _run(self, fetch: Fetch, game: Game, bundle: Bundle) -> None:
        learnt = 0

        def progress(done: int, total: int) -> None:
            nonlocal learnt
            if download.outcome.kept >= learnt + IMAGES_A_STEP and self._faces.is_current(game.id):
                learnt = download.outcome.kept
                self._faces.refresh(game.id)
            self._report(replace(fetch, percent=100 * done // total))

        end = replace(fetch, outcome="The download stopped unexpectedly.", failed=True)
        try:
            catalog = self._store.cards.catalog(game)
            download = ImageDownload(self._faces, game, catalog, fetch.address, self.stopping)
            outcome = download.run(bundle.cards, progress)
            if not outcome.stopped:
                self._store.streams.note_images(bundle.title)
            end = replace(fetch, outcome=outcome.summary, problems=outcome.problems)
        except (InputError, StorageError, OSError) as error:
            end = replace(end, outcome=f"{error} What was fetched is kept.")
        finally:
            self._faces.refresh(game.id)
            self._report(replace(end, running=False))


def fetcher() -> Fetcher:
    found: Fetcher = current_app.extensions.setdefault("tableside.images", Fetcher(services()))
    return found
