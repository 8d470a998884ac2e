"""Downloading card images: the likeliest first, a few at a time, and never one that is kept."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.downloads import DownloadError, download
from assistant.common.errors import InputError
from assistant.common.files import write_whole
from assistant.rules.game import Game
from scanner.capture.pictures import PictureError, load_picture
from scanner.pixels import Array
from web.scanning.faces import Faces
from web.scanning.image_folder import FROM_FOLDER, picture_of

PAUSE_SECONDS = 0.1  # before each request
MOST_AT_ONCE = 4  # requests. A browser makes six
EARNS_ANOTHER = 10  # images that come with no trouble, for each request at once beyond the first
RETRY_SECONDS = (2.0, 5.0)  # unless the server says how long
LONGEST_WAIT_SECONDS = 120
LACKING_DAYS = 7  # a new set's images may come later than its cards
NO_SUCH_IMAGE = (403, 404, 410)  # file hosts answer any of these
SERVER_TROUBLE = (None, 408, 429, 503)  # says nothing about one image
MOST_FAILURES, MOST_MISSES = 3, 100  # in a row
NO_IMAGE = "the address gave something that is no image. Does this Wi-Fi want you to sign in?"
HAS_NONE = "The address has an image for none of these cards."
DAY_SECONDS = 24 * 3600

Reply = Future[Array | None]  # None if the server has no such image


@dataclass
class Outcome:
    """Of a download or of taking a folder. Its problems name cards, so it is for the host only."""

    kept: int = 0
    problems: list[str] = field(default_factory=list)
    stopped: bool = False
    without: int = 0  # cards that the server has no image of
    failure: str = ""  # why the last image that failed did so

    @property
    def summary(self) -> str:
        if self.stopped:
            return "Stopped. Fetch it again to go on from there."
        if self.failure:
            return f"Some images failed: {self.failure} The rest are kept. Fetch again to retry."
        if self.without:
            cards = words.count(self.without, "card")
            return f"Done. {cards} had no image, and will be drawn as text."
        return "Done."


@dataclass(frozen=True)
class Wanted:
    card: str
    code: str  # "26066" is a front, and "26066-0" its first back


class Answers(BaseModel):
    """What servers have said, kept so that the next download doesn't ask again."""

    lacking: dict[str, float] = {}  # by address: when it had no image
    failed: set[str] = set()  # these go last, so that they hold up no others
    resting: dict[str, float] = {}  # by server: until when it asked to be left alone


class _StoppedError(Exception):
    pass


def check_address(address: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("https", "http") and "{code}" in address:
            return
    raise InputError("The address must start with https:// or http://, and hold {code}.")


def every_face(catalog: Catalog, cards: Collection[str]) -> list[Wanted]:
    """Each printing and its backs, a card's newest first."""
    return [
        Wanted(card, code)
        for card in sorted(cards)
        for front in catalog.printings.get(card, ())
        for code in (front, *(f"{front}-{n}" for n in range(catalog.other_faces.get(front, 0))))
    ]


def likeliest_first(
    wanted: Sequence[Wanted], catalog: Catalog, played_now: Collection[str]
) -> list[Wanted]:
    """Every printing of the cards now played, and then one of each other card before the rest."""

    def rank(one: Wanted) -> tuple[bool, bool]:
        is_newest = one.code.partition("-")[0] == catalog.printings[one.card][0]
        return one.card not in played_now, not is_newest

    return sorted(wanted, key=rank)


class ImageDownload:
    """`address` holds `{code}`. Setting `stopping` ends it, even during a wait."""

    def __init__(
        self, faces: Faces, game: Game, catalog: Catalog, address: str, stopping: threading.Event
    ) -> None:
        self._faces, self._game, self._catalog = faces, game, catalog
        self._address, self._stopping = address, stopping
        self._file = faces.images.path / "answers.json"
        self._answers = _read_answers(self._file)
        self._server = urlsplit(address).netloc
        self._misses: list[str] = []  # in a row: not yet believed
        self._failures = 0  # in a row
        self._untroubled = 0  # images since the server last failed or was busy
        self._is_over = False
        self._there: Wanted | None = None  # an image that the server should have
        self.outcome = Outcome()

    def run(self, cards: Collection[str], progress: Callable[[int, int], None]) -> Outcome:
        """Whatever ends it, the images so far are kept."""
        wanted = every_face(self._catalog, cards)
        played_now = self._game.played_now(self._catalog)
        needed = likeliest_first(self._not_kept(wanted), self._catalog, played_now)
        needed.sort(key=lambda one: self._url(one) in self._answers.failed)
        self._there = next(iter(set(wanted) - set(needed)), None)
        try:
            for done, (one, reply) in enumerate(self._asked(needed), len(wanted) - len(needed) + 1):
                self._take(one, reply)
                progress(done, len(wanted))
            if self._there is None:
                why = self.outcome.failure
                raise InputError(f"The download failed: {why}" if why else HAS_NONE)
            self._believe_misses()
            printed = {one.card for one in wanted}
            kept = self._faces.images.of_cards(self._game.id, printed)
            self.outcome.without = len(printed) - len(kept)
        except _StoppedError:
            self.outcome.stopped = True
        finally:
            self._is_over = True
            self._file.parent.mkdir(exist_ok=True)
            write_whole(self._file, self._answers.model_dump_json().encode())
        return self.outcome

    def _not_kept(self, wanted: Sequence[Wanted]) -> list[Wanted]:
        kept = self._faces.images.of_cards(self._game.id, {one.card for one in wanted})
        damaged = self._faces.damaged(self._game.id)

        def is_kept(one: Wanted) -> bool:
            images = kept.get(one.card, {})
            is_only_printing = self._catalog.printings[one.card] == [one.code]
            codes = one.code, one.code + FROM_FOLDER, *[""] * is_only_printing
            files = [images[code] for code in codes if code in images]
            return bool(files) and (files[0].name not in damaged or _opens(files[0]))

        return [one for one in wanted if not is_kept(one)]

    def _url(self, one: Wanted) -> str:
        return self._address.replace("{code}", one.code)

    def _asked(self, needed: Sequence[Wanted]) -> Iterator[tuple[Wanted, Reply]]:
        """In order, with the next few under way for as long as the server keeps up."""
        under_way = deque[tuple[Wanted, Reply]]()
        for one in needed:
            under_way.append((one, self._start(one)))
            while len(under_way) >= min(MOST_AT_ONCE, 1 + self._untroubled // EARNS_ANOTHER):
                yield under_way.popleft()
        yield from under_way

    def _start(self, one: Wanted) -> Reply:
        """Not in a thread pool, which would keep the program from closing while a server rests."""
        reply = Reply()

        def ask() -> None:
            try:
                reply.set_result(self._picture(one))
            except Exception as error:
                reply.set_exception(error)

        threading.Thread(target=ask, daemon=True, name="image").start()
        return reply

    def _take(self, one: Wanted, reply: Reply) -> None:
        url, name = self._url(one), f"{self._catalog.card(one.card).title} ({one.code})"
        is_known_lacking = url in self._answers.lacking
        try:
            picture = reply.result()
        except (DownloadError, PictureError) as error:
            why = f"{error.why}." if isinstance(error, DownloadError) else NO_IMAGE
            self._answers.failed.add(url)
            self._untroubled = 0
            self._failures, self.outcome.failure = self._failures + 1, why
            if self._failures >= MOST_FAILURES:
                raise InputError(f"The download failed: {why}") from error
            self.outcome.problems.append(f"{name}: {why}")
            return
        if picture is None:
            self.outcome.problems.append(f"{name}: the server has no image.")
            self._misses += [] if is_known_lacking else [url]
            if len(self._misses) >= MOST_MISSES:
                self._check_server()
            return
        self._faces.images.keep(self._game.id, one.card, one.code, picture)
        self._answers.failed.discard(url)
        self._there, self._failures = one, 0
        self._untroubled += 1
        self.outcome.kept += 1
        self._believe_misses()

    def _check_server(self) -> None:
        """A wrong address, or a server that has shut us out, seems to lack everything."""
        with suppress(DownloadError, PictureError):
            if self._there and self._picture(self._there) is not None:
                self._believe_misses()
                return
        raise InputError(f"The server refused {MOST_MISSES} images in a row. Check the address.")

    def _believe_misses(self) -> None:
        self._answers.lacking |= dict.fromkeys(self._misses, time.time())
        self._misses = []

    def _picture(self, one: Wanted) -> Array | None:
        if self._url(one) in self._answers.lacking:
            return None
        for address in self._game.image_addresses(self._address):
            if (data := self._ask(address.replace("{code}", one.code))) is not None:
                return picture_of(data)
        return None

    def _ask(self, url: str) -> bytes | None:
        retries = iter(RETRY_SECONDS)
        while True:
            self._rest()
            try:
                return download(url)
            except DownloadError as error:
                if error.status in NO_SUCH_IMAGE:
                    return None
                if error.status not in SERVER_TROUBLE:
                    raise
                retry = next(retries, None)
                pause = min(error.retry_after or retry or 0, DAY_SECONDS)
                self._untroubled = 0
                self._answers.resting[self._server] = max(time.time() + pause, self._rest_ends())
                if retry is None:
                    raise InputError(f"The download failed: {error.why}.") from error

    def _rest_ends(self) -> float:
        return self._answers.resting.get(self._server, 0)

    def _rest(self) -> None:
        seconds = (end := self._rest_ends()) - time.time()
        if seconds > LONGEST_WAIT_SECONDS:
            minutes = words.count(math.ceil(seconds / 60), "minute")
            raise InputError(f"The server is busy, and asks for a pause. Try again in {minutes}.")
        if self._stopping.wait(max(seconds, PAUSE_SECONDS)) or self._is_over:
            raise _StoppedError
        if self._rest_ends() > end:  # another request has been told to wait meanwhile
            self._rest()


def _opens(file: Path) -> bool:
    """One that is merely too plain to recognise would come just the same again."""
    try:
        load_picture(file)
    except PictureError:
        return False
    return True


def _read_answers(file: Path) -> Answers:
    """Only those that still hold. One from the future was noted by a clock that was wrong."""
    try:
        answers, now = Answers.model_validate_json(file.read_bytes()), time.time()
    except (OSError, ValidationError):
        return Answers()
    oldest = now - LACKING_DAYS * DAY_SECONDS
    answers.lacking = {url: at for url, at in answers.lacking.items() if oldest < at <= now}
    answers.resting = {name: at for name, at in answers.resting.items() if at < now + DAY_SECONDS}
    return answers
