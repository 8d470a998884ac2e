"""Downloading card images in the background. No progress or problem names a card."""

import threading
from dataclasses import dataclass, replace

from flask import Blueprint, Response, current_app, render_template

from assistant.common import words
from assistant.common.downloads import DownloadError, download
from assistant.common.errors import InputError, StorageError
from assistant.games.registry import game_named
from web.cards.bundles import IMAGE_ADDRESSES, bundles, printing_codes
from web.cards.images import ImageFolder
from web.cards.pages import installed_cards
from web.common import auth, forms
from web.common.forms import Form, Trimmed
from web.common.live import follow
from web.common.services import Services, services

blueprint = Blueprint("image_fetching", __name__, url_prefix="/stream/images")
blueprint.before_request(auth.require_host)

TOPIC = "images"
NO_SUCH_IMAGE = (403, 404)  # file hosts answer either


class FetchForm(Form):
    url: Trimmed = ""
    bundle: str = ""


@dataclass(frozen=True)
class Fetch:
    title: str
    bundle: str  # the form's choices, which it offers again
    address: str
    percent: int = 0
    running: bool = True
    outcome: str = ""
    failed: bool = False


def _download(address: str, codes: list[str]) -> bytes | None:
    """The first of these printings that has an image."""
    for code in codes:
        try:
            return download(address.replace("{code}", code))
        except DownloadError as error:
            if error.status not in NO_SUCH_IMAGE:
                raise InputError(f"The download failed: {error.why}.") from error
    return None


class Fetcher:
    """One download at a time, and one image at a time, out of courtesy to the server."""

    def __init__(self, owner: Services) -> None:
        self._store, self._hub = owner.store, owner.hub
        self._lock = threading.Lock()
        self.stopping = threading.Event()
        self.latest: Fetch | None = None

    def start(self, fetch: Fetch, game_id: str, codes: dict[str, list[str]]) -> None:
        with self._lock:
            if self.latest and self.latest.running:
                raise InputError("Images are being fetched already. Wait, or stop that first.")
            self.stopping.clear()
            self._report(fetch)
        threading.Thread(target=self._run, args=(fetch, game_id, codes), daemon=True).start()

    def _report(self, fetch: Fetch) -> None:
        if fetch != self.latest:
            self.latest = fetch
            self._hub.notify(TOPIC)

    def _run(self, fetch: Fetch, game_id: str, codes: dict[str, list[str]]) -> None:
        outcome, failed = "The download stopped unexpectedly.", True
        try:
            outcome, failed = self._fetch_all(fetch, game_id, codes), False
        except (InputError, StorageError, OSError) as error:
            outcome = f"{error} What was fetched is kept."
        finally:
            self._report(replace(fetch, running=False, outcome=outcome, failed=failed))

    def _fetch_all(self, fetch: Fetch, game_id: str, codes: dict[str, list[str]]) -> str:
        folder, lacking = ImageFolder(self._store.home), 0
        for done, card in enumerate(codes, 1):
            if self.stopping.is_set():
                return "Stopped. Fetch it again to go on from there."
            if not folder.find(game_id, card):
                if image := _download(fetch.address, codes[card]):
                    folder.keep(game_id, card, image)
                else:
                    lacking += 1
            self._report(replace(fetch, percent=100 * done // len(codes)))
        if lacking == len(codes):
            raise InputError("The address has an image for none of these cards.")
        with self._store.streams.editing_broadcast() as broadcast:
            broadcast.images_fetched = sorted({*broadcast.images_fetched, fetch.title})
        if lacking:
            return f"Done. {words.count(lacking, 'card')} had no image, and will be drawn as text."
        return "Done."


def fetcher() -> Fetcher:
    found: Fetcher = current_app.extensions.setdefault("tableside.images", Fetcher(services()))
    return found


@blueprint.get("")
def index() -> str:
    follow(TOPIC, "cards")
    store, fetch = services().store, fetcher().latest
    games = [] if fetch and fetch.running else installed_cards()
    return render_template(
        "cards/images.html",
        games=[(g, bundles(store, g, cards)) for g, cards in games if g.id in IMAGE_ADDRESSES],
        addresses=IMAGE_ADDRESSES,
        fetch=fetch,
        fetched=store.streams.broadcast().images_fetched,
        folder=ImageFolder(store.home).path,
    )


@blueprint.post("/<game_id>")
def start(game_id: str) -> Response:
    store, game, form = services().store, game_named(game_id), FetchForm.sent()
    if game.id not in IMAGE_ADDRESSES:
        raise InputError(f"{game.title} has no images to fetch. Its cards are drawn as text.")
    address = form.url or IMAGE_ADDRESSES[game.id]
    if not address.startswith(("https://", "http://")) or "{code}" not in address:
        raise InputError("The address must start with https:// or http://, and hold {code}.")
    catalog = store.cards.catalog(game)
    bundle = bundles(store, game, catalog).get(form.bundle)
    if bundle is None:
        raise InputError("Choose a set, a collection or decks. They need the card data first.")
    if not (codes := printing_codes(catalog, bundle.cards)):
        raise InputError("None of those cards was ever printed, so they are drawn as text.")
    fetcher().start(Fetch(bundle.title, form.bundle, address), game.id, codes)
    return forms.done()


@blueprint.post("/stop")
def stop() -> Response:
    fetcher().stopping.set()
    return forms.done()
