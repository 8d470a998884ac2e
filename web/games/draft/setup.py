"""Setting up a draft."""

from typing import Any

from flask import Blueprint, Response, render_template, request

from assistant.collection import Collection
from assistant.draft.setup import check_enough_cards, table_line
from assistant.errors import InputError
from assistant.game import Game
from assistant.registry import format_named
from assistant.table import Table, parse_header
from web import auth
from web.pages import forms
from web.pages.collections import summary
from web.pages.table_page import open_new_table
from web.services import services

blueprint = Blueprint("draft_setup", __name__, url_prefix="/tables")
blueprint.before_request(auth.require_host)

FORMAT = "netrunner-draft"


def collections_of(game: Game) -> dict[int, Collection]:
    stored = services().store.collections.all()
    return {key: collection for key, collection in stored.items() if collection.game == game.id}


def chosen_collections(game: Game) -> list[Collection]:
    stored = collections_of(game)
    return [stored[key] for key in request.form.getlist("collection", type=int) if key in stored]


@blueprint.get("/new")
def new() -> str:
    game, rules = format_named(FORMAT)
    collections = collections_of(game)
    return render_template("draft/new.html", collections=collections, summary=summary, rules=rules)


@blueprint.post("")
def create() -> Response:
    form = request.form
    chosen = chosen_collections(format_named(FORMAT)[0])
    if not chosen:
        raise InputError("Choose the cube to draft.")
    sides = form.get("sides", "").split()
    line = table_line(form.get("players", "").splitlines(), chosen, sides, "shuffle" in form)
    settings: dict[str, Any] = {
        "sides": sides,
        "boosters": forms.whole_number("boosters"),
        "pack_size": forms.whole_number("pack_size"),
        "registration": form.get("registration"),
    }
    header = parse_header(
        {"format": FORMAT, "name": form.get("name"), "settings": settings, **line}
    )
    check_enough_cards(line, sides, settings["boosters"] * settings["pack_size"])
    return open_new_table(Table(header))
