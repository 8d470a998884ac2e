"""The page for getting card images: by download, or from a folder."""

from functools import partial
from pathlib import PurePosixPath

from flask import Blueprint, Response, jsonify, render_template

from assistant.cards.lookup import card_meant
from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.registry import game_named
from assistant.store.hub import FACES
from web.cards.bundles import IMAGE_ADDRESSES, bundles
from web.cards.downloading import check_address, every_face
from web.cards.file_names import SUFFIXES
from web.cards.folders import File, is_picture, take_files
from web.cards.image_jobs import TOPIC, fetcher
from web.cards.pages import installed_cards
from web.cards.wanting import cards_wanting
from web.common import auth, forms
from web.common.forms import Form, Given, Trimmed
from web.common.live import follow, is_update
from web.common.services import services

blueprint = Blueprint("image_fetching", __name__, url_prefix="/cards/images")
blueprint.before_request(auth.require_host)


class FetchForm(Form):
    url: Trimmed = ""
    bundle: str = ""


class Batch(Form):
    last: Given = False


class Removal(Form):
    card: Trimmed = ""
    everything: Given = False


@blueprint.get("")
def index() -> str:
    follow(TOPIC, FACES, "cards")
    store, faces, games = services().store, services().faces, installed_cards()
    if not (is_update() or fetcher().is_running):  # files may have been copied in by hand
        for game, _ in games:
            faces.refresh(game.id)
    offered = {g.id: bundles(store, g, cards) for g, cards in games if g.id in IMAGE_ADDRESSES}
    return render_template(
        "cards/images.html",
        games=[(game, catalog, cards_wanting(faces, game, catalog)) for game, catalog in games],
        bundles=offered,
        addresses=IMAGE_ADDRESSES,
        fetch=fetcher().latest,
        suffixes=sorted(SUFFIXES),
        folder=faces.images.path,
    )


@blueprint.post("/<game_id>")
def start(game_id: str) -> Response:
    store, game, form = services().store, game_named(game_id), FetchForm.sent()
    if game.id not in IMAGE_ADDRESSES:
        raise InputError(f"{game.title} has no images to fetch. Add a folder of them.")
    check_address(address := form.url or IMAGE_ADDRESSES[game.id])
    catalog = store.cards.catalog(game)
    bundle = bundles(store, game, catalog).get(form.bundle)
    if bundle is None:
        raise InputError("Choose a set, a collection or decks. They need the card data first.")
    if not every_face(catalog, bundle.cards):
        raise InputError("None of those cards was ever printed, so they are drawn as text.")
    fetcher().start(game, form.bundle, bundle, address)
    return forms.done()


@blueprint.post("/stop")
def stop() -> Response:
    fetcher().stopping.set()
    return forms.done()


@blueprint.post("/<game_id>/files")
def add_files(game_id: str) -> Response:
    """A folder is too large for one request, so `folder.js` sends it a few files at a time."""
    store, faces, game = services().store, services().faces, game_named(game_id)
    sent = [(PurePosixPath(name), data) for data, name in forms.uploads("files")]
    files = [File(path, len(data), partial(bytes, data)) for path, data in sent if is_picture(path)]
    outcome = take_files(faces.images, game.id, store.cards.catalog(game), files)
    if outcome.kept:
        store.streams.note_images(f"A folder of {game.title} images")
    if Batch.sent().last:
        faces.refresh(game.id)
    return jsonify(kept=outcome.kept, problems=outcome.problems)


@blueprint.post("/<game_id>/remove")
def remove(game_id: str) -> Response:
    game, form, faces = game_named(game_id), Removal.sent(), services().faces
    catalog = services().store.cards.catalog(game)
    if not (form.everything or form.card):
        raise InputError("Type the title of the card whose images are wrong.")
    cards = catalog.by_id if form.everything else [card_meant(catalog, form.card).id]
    removed = faces.images.remove(game.id, cards)
    if not any(faces.images.path.glob("*.jpg")):
        with services().store.streams.editing_broadcast() as broadcast:
            broadcast.images_fetched = []
    faces.refresh(game.id)
    return forms.done(message=f"Removed {words.count(removed, 'image')}.")
