"""After a draft: the replay and the pools."""

from flask import Blueprint, Response, abort

from assistant.rules.audience import PUBLIC, Audience
from web.common import auth, forms
from web.common.forms import Export, Form, Whole
from web.common.services import services
from web.tables.table_page import render_table

blueprint = Blueprint("results", __name__, url_prefix="/tables/<table_id>")


class Moment(Form):
    booster: Whole = 1
    pick: Whole = 1


@blueprint.get("/results")
def index(table_id: str) -> str:
    return render_table("draft/results.html", table_id, PUBLIC)


@blueprint.get("/replay")
def replay(table_id: str) -> str:
    return render_table("draft/replay.html", table_id, PUBLIC, **Moment.sent().model_dump())


@blueprint.get("/pools/<int:seat>.txt")
def pool(table_id: str, seat: int) -> Response:
    table = services().store.tables.get(table_id)
    own = Audience("seat", seat) if auth.own_seat(table_id) == seat else auth.audience(table_id)
    view = table.view(own)
    found = next((row for row in view["seats"] if row["seat"] == seat), None) or abort(404)
    if "pool" not in found or (own.seat and not table.state.may_review(seat)):
        abort(403, "A pool is shown only to its seat, between boosters, until it is published.")
    site, side = (form := Export.sent()).site, form.side
    write = table.game.pool_exports.get(site) or abort(404, "There is no such export.")
    cards = [card for card in map(table.header.card, found["pool"]) if side in ("", card.side)]
    name = f"Pool of {table.state.draft.header.who(seat)}{f', {side.title()}' if side else ''}"
    return forms.download(write(name, cards), f"{name} - {site}.txt")
