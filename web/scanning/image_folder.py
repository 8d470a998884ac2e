"""Card images, kept for a venue with no internet.

Which are kept would give away a registered deck. So an image's name begins with a keyed digest of
its card: nobody can ask for one until a page has shown them the card.
"""

import hmac
import os
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.files import write_whole
from scanner.capture.pictures import decode_picture, encode_jpeg
from scanner.pixels import Array

LONGEST_SIDE_PX = 1050
JPEG_QUALITY = 92
CODE = re.compile(r"[\w-]{1,60}", re.ASCII)
NAME = re.compile(rf"([0-9a-f]{{32}})(?:_({CODE.pattern}))?\.jpg")
FROM_FOLDER = "f"  # ends the code of a user's own image, so that it replaces no download
SETTLED_SECONDS = 3  # some disks date a folder's changes no more finely than two seconds

Images = dict[str, Path]  # one card's, by code
Names = dict[str, str]  # the same, as file names, which are far quicker to list


class ImageFolder:
    """It holds its own key, so it can be copied to another computer whole.

    A file is `DIGEST_CODE.jpg`. A code with a hyphen, such as `26066-0`, is a back or another
    picture that is only for recognising the card. `DIGEST.jpg` is a printing that wasn't noted.
    """

    def __init__(self, home: Path) -> None:
        self.path = home.absolute() / "images"
        self._listed: tuple[int | None, bytes, dict[str, Names]] = None, b"", {}

    def _listing(self) -> tuple[bytes, dict[str, Names]]:
        """The key, and each digest's files. Read again only when the folder has changed."""
        if not (self.path / "key").exists():
            return b"", {}
        changed, (known, key, files) = self.path.stat().st_mtime_ns, self._listed
        if changed != known:
            key, files = (self.path / "key").read_bytes(), defaultdict(dict)
            for name in filter(None, map(NAME.fullmatch, os.listdir(self.path))):  # noqa: PTH208
                files[name[1]][name[2] or ""] = name[0]
            is_settled = abs(time.time() - changed / 1e9) > SETTLED_SECONDS
            self._listed = changed if is_settled else None, key, files
        return key, files

    def of_cards(self, game_id: str, cards: Iterable[str]) -> dict[str, Images]:
        """Only those that have any."""
        key, files = self._listing()
        digests = {card: _digest(key, game_id, card) for card in cards} if files else {}
        return {
            card: {code: self.path / name for code, name in files[digest].items()}
            for card, digest in digests.items()
            if digest in files
        }

    def to_recognise(self, game_id: str, catalog: Catalog) -> dict[str, list[Path]]:
        """An unnoted printing is left out once it must be a copy of one that is noted.

        A reprint with an id of its own goes by its first printing, if that has an image too. As two
        cards with the same art, neither could be named.
        """
        printings, found = catalog.printings, dict[str, list[Path]]()
        kept = self.of_cards(game_id, catalog.by_id)
        for card, images in kept.items():
            first = catalog.card(card).facts.get("reprint_of", card)
            is_copy = card in printings and images.keys() >= set(printings[card])
            files = [images[code] for code in sorted(images) if code or not is_copy]
            found.setdefault(first if first in kept else card, []).extend(files)
        return found

    def find(self, game_id: str, card_id: str) -> Path | None:
        """The one to show: the front of the newest printing."""
        images = self.of_cards(game_id, [card_id]).get(card_id, {})
        fronts = [code for code in images if "-" not in code]
        return images[max(fronts)] if fronts else None

    def keep(self, game_id: str, card_id: str, code: str, picture: Array) -> None:
        if not CODE.fullmatch(code):
            raise InputError(f'"{code[:80]}" is no printing code')
        key = self.path / "key"
        if not key.exists():
            self.path.mkdir(exist_ok=True)
            write_whole(key, secrets.token_hex(32).encode())
        file = self.path / f"{_digest(key.read_bytes(), game_id, card_id)}_{code}.jpg"
        jpeg = as_jpeg(picture)
        if not file.exists() or file.read_bytes() != jpeg:  # a newer date has it prepared again
            write_whole(file, jpeg)

    def remove(self, game_id: str, cards: Iterable[str]) -> int:
        """Gives how many there were."""
        files = [file for kept in self.of_cards(game_id, cards).values() for file in kept.values()]
        for file in files:
            file.unlink(missing_ok=True)
        return len(files)


def _digest(key: bytes, game_id: str, card_id: str) -> str:
    return hmac.new(key, f"{game_id}/{card_id}".encode(), "sha256").hexdigest()[:32]


def picture_of(data: bytes) -> Array:
    """An image file's content, the right way up. Raises `PictureError`."""
    return decode_picture(data, longest=2 * LONGEST_SIDE_PX)


def as_jpeg(picture: Array) -> bytes:
    return encode_jpeg(picture, JPEG_QUALITY, LONGEST_SIDE_PX)
