"""Setting up a draft."""

from typing import Any

from flask import Blueprint, Response, render_template, request

from assistant.common.errors import InputError
from assistant.draft.setup import check_enough_cards, table_line
from assistant.games.netrunner.draft import DRAFT
from assistant.games.registry import format_named
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.labels.choosing import chosen_collections, collections_of, likeliest
from web.labels.collections import summary
from web.tables.table_page import open_new_table

blueprint = Blueprint("draft_setup", __name__, url_prefix="/tables")
blueprint.before_request(auth.require_host)

FORMAT = DRAFT.id


@blueprint.get("/new")
def new() -> str:
    game, rules = format_named(FORMAT)
    collections = collections_of(game)
    return render_template(
        "netrunner/draft/new.html",
        collections=collections,
        ticked=likeliest(collections, DRAFT),
        summary=summary,
        rules=rules,
    )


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


def pod_settings(side: str, from_a_cube: bool) -> dict[str, Any]:
    if not from_a_cube:
        raise InputError("Choose the cube to draft.")
    return {
        "registration": request.form.get("registration", "none"),
        "sides": [side] if side else list(DRAFT.sides),
        "boosters": forms.whole_number("boosters", DRAFT.boosters),
        "pack_size": forms.whole_number("pack_size", DRAFT.pack_size),
    }
