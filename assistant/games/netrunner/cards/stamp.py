"""Records that declarations were written for their cards' present text.

`python -m assistant.games.netrunner.cards.stamp CARDS_FOLDER [ID...]` stamps the declarations that
have no digest yet, and those named. Read a reworded card again before you name it.
"""

import json
import sys
from pathlib import Path, PurePosixPath

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards import library
from assistant.games.netrunner.data import card_data


def published_cards(folder: Path) -> dict[str, Card]:
    files = [(PurePosixPath(p.relative_to(folder).as_posix()), p) for p in folder.rglob("*.json")]
    wanted = [(name, path.read_bytes()) for name, path in files if card_data.wants_file(name)]
    return card_data.catalog({"data": card_data.read_data(wanted), "date": None}).by_id


def stamp(folder: Path, reread: list[str]) -> None:
    cards = published_cards(folder)
    kept = {key: digest for key, digest in library.digests().items() if key not in reread}
    digests = {key: kept.get(key) or library.digest(cards[key]) for key in library.declarations()}
    listed = json.dumps(digests, indent=0, sort_keys=True) + "\n"
    (Path(__file__).parent / "declared" / "digests.json").write_text(listed, "utf-8")


if __name__ == "__main__":
    stamp(Path(sys.argv[1]), sys.argv[2:])
