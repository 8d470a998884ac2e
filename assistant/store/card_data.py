"""Downloaded card data: one JSON file a game, replaced whole or not at all."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from assistant.cards import sources
from assistant.cards.catalog import Catalog
from assistant.common.downloads import Progress, download
from assistant.common.errors import InputError, StorageError, explained
from assistant.common.files import write_whole
from assistant.rules.game import Game

FORMAT = 1


class CardData:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._cache: dict[str, tuple[int | None, Catalog]] = {}

    def _path(self, game: Game) -> Path:
        return self._folder / f"{game.id}.json"

    def catalog(self, game: Game) -> Catalog:
        """Follows the file, which the command line may replace while a server runs."""
        path = self._path(game)
        changed = path.stat().st_mtime_ns if path.exists() else None
        if game.id not in self._cache or self._cache[game.id][0] != changed:
            try:
                stored = json.loads(path.read_bytes()) if changed else None
                self._cache[game.id] = changed, game.catalog(stored and _dated(game, stored))
            except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
                raise StorageError(f"{path}: damaged. Update the card data to mend it.") from error
        return self._cache[game.id][1]

    def update(self, game: Game, progress: Progress, url: str | None = None) -> Catalog:
        url = url or game.update_url(self.readable(game))
        if not url:
            raise InputError(
                f"{game.title} has no download. Import its cards on the Cards page, or with "
                f"`tableside cards import {game.id} FILE`."
            )
        data, name = download(url, progress), url.partition("?")[0]
        files = sources.given_files(data, name, game.wants_file, lambda done, total: None)
        # A copy at any other address may be of any age.
        return self._replace(game, files, url, latest=url == (game.successor_url or game.data_url))

    def import_archive(self, game: Game, data: bytes, source: str, progress: Progress) -> Catalog:
        """Or one file of the kind that the game reads, going by the name in `source`."""
        files = sources.given_files(data, source, game.wants_file, progress)
        return self._replace(game, files, source)

    def import_path(self, game: Game, path: Path, progress: Progress) -> Catalog:
        files = sources.path_files(path, game.wants_file, progress)
        return self._replace(game, files, str(path))

    def readable(self, game: Game) -> Catalog:
        """Damaged data counts as none, so that it can be replaced."""
        with suppress(StorageError):
            return self.catalog(game)
        return game.catalog(None)

    def _replace(
        self, game: Game, files: sources.Files, source: str, latest: bool = False
    ) -> Catalog:
        with explained(source):
            data = game.carry_over(game.read_data(list(files)), self.readable(game))
        stored = {"format": FORMAT, "date": str(date.today()), "latest": latest, "data": data}
        try:
            catalog = game.catalog(_dated(game, stored))
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{source}: a card has a field of the wrong kind") from error
        self._folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._path(game), json.dumps(stored).encode())
        self._cache.pop(game.id, None)
        return catalog


def _dated(game: Game, stored: dict[str, Any]) -> dict[str, Any]:
    """The day that data was stored is its date only if it was then the publisher's latest."""
    if stored.get("latest"):
        return stored
    newest = game.newest_date(stored["data"])
    # A list is often published before the day on which it starts.
    return stored | {"date": newest and min(newest, stored["date"])}
