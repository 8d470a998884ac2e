"""The front page, and signing in."""

from flask import Blueprint, Response, abort, make_response, redirect, render_template

from assistant.audience import HOST, PUBLIC
from assistant.tournament.cut import champion
from web import auth
from web.kit import kits
from web.live import follow
from web.pages import forms
from web.pages.cards import installed_cards
from web.pages.table_page import drawing_of
from web.services import services
from web.tournament.page import stage_of

blueprint = Blueprint("home", __name__)

TABLES_SHOWN = 12
TOURNAMENTS_SHOWN = 3


def _running_tournaments() -> list[tuple[str, str, str]]:
    """Each one's id, name and stage."""
    return [
        (key, tournament.name, stage_of(tournament))
        for key, tournament in services().store.tournaments.all().items()
        if not tournament.put_away and not champion(tournament)
    ][:TOURNAMENTS_SHOWN]


@blueprint.get("/")
def index() -> str:
    follow("tables", "cards", "cameras", "tournaments")
    store = services().store
    newest = list(reversed(store.tables.formats()))
    first = forms.whole_number("from")
    found = {key: store.tables.find(key) for key in newest[first : first + TABLES_SHOWN]}
    shown = [drawing_of(key, table, PUBLIC) for key, table in found.items() if table]
    unreadable = [key for key, table in found.items() if not table]
    host_only = {}
    if auth.audience() == HOST:
        host_only = {
            "games": installed_cards(),
            "kits": kits().values(),
            "cubes": store.collections.names(),
            "cameras": services().cameras.workers,
            "running": _running_tournaments(),
        }
    older = first + TABLES_SHOWN if newest[first + TABLES_SHOWN :] else None
    return render_template(
        "home.html", tables=shown, unreadable=unreadable, older=older, **host_only
    )


@blueprint.get("/signin/<token>")
def sign_in(token: str) -> Response:
    if services().store.tokens.audience(token) != HOST:
        abort(403, "This sign-in link is not valid. Use the one that Tableside printed last.")
    tables = services().store.tables.formats()
    first_page = f"/tables/{next(iter(tables))}" if services().is_demo and tables else "/"
    response = make_response(redirect(first_page))
    auth.remember(response, token)
    return response
