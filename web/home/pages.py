"""The front page, and signing in."""

from contextlib import suppress

from flask import Blueprint, Response, abort, make_response, redirect, render_template

from assistant.common.errors import StorageError
from assistant.games.registry import GAMES
from assistant.rules.audience import HOST
from web.cards.pages import installed_cards
from web.common import auth, edits
from web.common.services import services
from web.tables.format_ui import format_uis
from web.tables.tiles import page_of, table_list
from web.tournament.page import stage_of

blueprint = Blueprint("home", __name__)
blueprint.add_app_template_global(edits.drawn)

TOURNAMENTS_SHOWN = 3


def _running_tournaments() -> list[tuple[str, str, str]]:
    """Each one's id, name and stage."""
    stored = services().store.tournaments
    running = [(k, t) for k, t in stored.all().items() if not t.put_away and not stored.champion(k)]
    return [(key, each.name, stage_of(each)) for key, each in running[:TOURNAMENTS_SHOWN]]


def _drafted_game() -> str:
    """The game whose images the host's next draft will need: that of a cube, if there is one."""
    stored = services().store.collections
    with suppress(StorageError):  # a damaged cube must not take the front page with it
        if (newest := max(stored.offered_names(), default=None)) is not None:
            return stored.get(newest).game
    return next(iter(GAMES))


@blueprint.get("/")
def index() -> str:
    store = services().store
    if auth.audience() != HOST:
        return table_list()
    return render_template(
        "home/index.html",
        **page_of(list(store.tables.in_use()), "cards", "cameras", "tournaments"),
        put_away=len(store.tables.put_away()),
        games=installed_cards(),
        format_uis=format_uis().values(),
        cubes=store.collections.offered_names(),
        drafted_game=_drafted_game(),
        cameras=services().cameras.all,
        running=_running_tournaments(),
    )


@blueprint.get("/tables/put-away")
def put_away() -> str:
    auth.require_host()
    tables = services().store.tables
    away = tables.put_away()
    page = page_of([table_id for table_id in tables.formats() if table_id in away])
    return render_template("home/put_away.html", **page)


@blueprint.get("/signin/<token>")
def sign_in(token: str) -> Response:
    if services().store.tokens.audience(token) != HOST:
        abort(403, "This sign-in link is not valid. Use the one that Tableside printed last.")
    tables = services().store.tables.formats()
    first_page = f"/tables/{next(iter(tables))}" if services().is_demo and tables else "/"
    response = make_response(redirect(first_page))
    auth.remember(response, token)
    return response
