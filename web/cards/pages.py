"""Getting card data."""

import datetime

from flask import Blueprint, Response, render_template

from assistant.cards.catalog import Catalog
from assistant.games.registry import GAMES, game_named
from assistant.rules.game import Game
from web.cards.bundles import ALL, IMAGE_ADDRESSES, everything
from web.cards.image_jobs import TOPIC, fetcher
from web.common import auth, forms
from web.common.forms import Form, Given, Trimmed
from web.common.live import follow
from web.common.services import services

blueprint = Blueprint("cards", __name__, url_prefix="/cards")
blueprint.before_request(auth.require_host)


class Download(Form):
    url: Trimmed = ""
    images: Given = False


def installed_cards() -> list[tuple[Game, Catalog]]:
    """Damaged data shows as none, so that the button that mends it is still there."""
    return [(game, services().store.cards.readable(game)) for game in GAMES.values()]


@blueprint.get("")
def index() -> str:
    follow("cards", TOPIC)
    return render_template(
        "cards/index.html",
        games=installed_cards(),
        jobs=services().card_jobs.jobs,
        fetch=fetcher().latest,
        today=datetime.date.today(),
    )


@blueprint.post("/<game_id>/update")
def update(game_id: str) -> Response:
    game, form, images = game_named(game_id), Download.sent(), fetcher()

    def fetch_images(catalog: Catalog) -> None:
        if form.images and game.id in IMAGE_ADDRESSES and catalog.codes and not images.is_running:
            images.start(game, ALL, everything(game, catalog), IMAGE_ADDRESSES[game.id])

    services().card_jobs.start(game, form.url or None, then=fetch_images)
    return forms.done()


@blueprint.post("/<game_id>/import")
def import_archive(game_id: str) -> Response:
    game = game_named(game_id)
    catalog = services().store.cards.import_archive(game, *forms.upload(), lambda *_: None)
    services().card_jobs.forget(game)
    return forms.done(message=f"Imported {len(catalog.downloaded):,} cards.")
