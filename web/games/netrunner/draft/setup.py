"""Setting up a draft."""

from typing import Annotated, Any

from flask import Blueprint, Response, render_template

from assistant.common.errors import InputError
from assistant.draft.setup import check_enough_cards, table_line
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.draft import DRAFT
from assistant.table.table import Table, parse_header
from web.common import auth
from web.common.forms import NOT_EMPTY, Whole
from web.labels.choosing import NewTable, collections_of, had_only_labels, likeliest
from web.labels.collections import summary
from web.tables.table_page import open_new_table

blueprint = Blueprint("draft_setup", __name__, url_prefix="/tables")
blueprint.before_request(auth.require_host)


class NewDraft(NewTable):
    sides: str = ""  # with spaces between
    boosters: Annotated[Whole, NOT_EMPTY] = DRAFT.boosters
    pack_size: Annotated[Whole, NOT_EMPTY] = DRAFT.pack_size

    def settings(self, sides: list[str]) -> dict[str, Any]:
        given = self.model_dump(include={"boosters", "pack_size", "registration"})
        return given | {"sides": sides} | ({"faces": False} if self.only_labels else {})


@blueprint.get("/new")
def new() -> str:
    collections = collections_of(NETRUNNER)
    ticked = likeliest(collections, DRAFT)
    return render_template(
        "netrunner/draft/new.html",
        collections=collections,
        ticked=ticked,
        cards=[card for key in ticked for card in collections[key].copies],
        only_labels=had_only_labels(DRAFT),
        summary=summary,
        rules=DRAFT,
    )


@blueprint.post("")
def create() -> Response:
    form = NewDraft.sent()
    if not (chosen := form.collections(NETRUNNER)):
        raise InputError("Choose the cube to draft.")
    sides = form.sides.split()
    line = table_line(form.players.splitlines(), chosen, sides, form.shuffle)
    given = {"format": DRAFT.id, "name": form.name, "settings": form.settings(sides)}
    header = parse_header(given | line)
    check_enough_cards(line, sides, form.boosters * form.pack_size)
    return open_new_table(Table(header))


def pod_settings(side: str, from_a_cube: bool) -> dict[str, Any]:
    if not from_a_cube:
        raise InputError("Choose the cube to draft.")
    return NewDraft.sent().settings([side] if side else list(DRAFT.sides))
