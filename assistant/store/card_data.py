"""Downloaded card data: one JSON file a game, replaced whole or not at all."""

import json
from datetime import date
from pathlib import Path

from assistant import card_sources
from assistant.card_sources import Progress
from assistant.cards import Catalog
from assistant.errors import InputError, StorageError
from assistant.files import write_whole
from assistant.game import Game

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
                self._cache[game.id] = changed, game.catalog(stored)
            except (OSError, ValueError, LookupError, TypeError) as error:
                raise StorageError(f"{path}: damaged. Update the card data to mend it.") from error
        return self._cache[game.id][1]

    def update(self, game: Game, progress: Progress, url: str | None = None) -> Catalog:
        url = url or game.data_url
        if not url:
            raise InputError(
                f"{game.title} has no download. Import its cards on the Cards page, or with "
                f"`tableside cards import {game.id} FILE`."
            )
        archive = card_sources.download(url, progress)
        return self.import_archive(game, archive, url, lambda done, total: None)

    def import_archive(self, game: Game, data: bytes, source: str, progress: Progress) -> Catalog:
        """Or one file of the kind that the game reads, going by the name in `source`."""
        name = source.partition("?")[0]
        files = card_sources.given_files(data, name, date.today(), game.wants_file, progress)
        return self._replace(game, files, source)

    def import_path(self, game: Game, path: Path, progress: Progress) -> Catalog:
        files = card_sources.path_files(path, game.wants_file, progress)
        return self._replace(game, files, str(path))

    def _replace(self, game: Game, files: card_sources.Files, source: str) -> Catalog:
        try:
            found = list(files)
            data = game.read_data((path, content) for path, content, _ in found)
        except InputError as error:
            raise error.at(source) from error
        newest = max(changed for _, _, changed in found)
        stored = {"format": FORMAT, "date": newest.isoformat(), "data": data}
        try:
            catalog = game.catalog(stored)
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{source}: a card has a field of the wrong kind") from error
        self._folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._path(game), json.dumps(stored).encode())
        self._cache.pop(game.id, None)
        return catalog
