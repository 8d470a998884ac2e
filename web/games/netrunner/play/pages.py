"""A game's own pages: the tablet, correcting the past, and stepping through it."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, url_for

from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.play.by_hand import needing_a_hand
from assistant.games.netrunner.play.view import game_view, sides_seen_by
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.rules.log import corrected
from assistant.store.hub import table_topic
from assistant.table.table import Table
from web.common import auth
from web.common.forms import Form, Whole
from web.common.services import services
from web.games.netrunner.play import pieces, plot, prompts
from web.games.netrunner.play.desk import Desk
from web.games.netrunner.play.moves import (
    TABLET,
    Tablet,
    game_before,
    is_tablet,
    questioning_cameras,
    tablet_scope,
)
from web.tables.table_page import render_table

blueprint = Blueprint("game", __name__, url_prefix="/tables/<table_id>")


class Stepping(Form):
    step: Whole | None = None


def context(table: Table, audience: Audience) -> dict[str, Any]:
    def by_hand() -> dict[str, dict[str, str]]:
        """For each registered deck that this audience may read."""
        header, own = table.header, sides_seen_by(audience)
        decks = {side: header.decks[side] for side in own if header.decks.get(side)}
        return {side: needing_a_hand(map(header.card, deck)) for side, deck in decks.items()}

    return {
        "sides": SIDES,
        "events": len(table.events),
        "by_hand": by_hand,
        "desk_at": Desk,
        "prompts": prompts,
        "pieces": pieces,
        "purge_clicks": table.header.settings["purge_clicks"],
        "wants_faces": table.rules.wants_faces(table.header),
    }


@blueprint.get("/touch")
def touch(table_id: str) -> str:
    if not is_tablet(table_id):
        auth.require_host()
    asking = questioning_cameras(table_id)
    tablet = Tablet.sent().key or None
    return render_table(
        "netrunner/play/touch.html", table_id, PUBLIC, tablet=tablet, questioning=asking
    )


@blueprint.post("/touch/link")
def tablet_link(table_id: str) -> Response:
    auth.require_host()
    token = services().store.passes.issue(tablet_scope(table_id), TABLET)
    services().hub.notify(table_topic(table_id))
    path = url_for(".touch", table_id=table_id, key=token)
    return jsonify(dialog=render_template("netrunner/play/tablet_link.html", path=path))


@blueprint.get("/correct/<int:number>")
def correct(table_id: str, number: int) -> str:
    """The game as it stood before one event, with controls that add to it there."""
    auth.require_host()
    table = services().store.tables.get(table_id)
    line = table.lines(HOST).numbered(number) or abort(404)
    then = game_view(game_before(table, number), PUBLIC)
    return render_table("netrunner/play/correct.html", table_id, HOST, then=then, line=line)


@blueprint.get("/steps")
def replay(table_id: str) -> str:
    tables = services().store.tables
    table, asker = tables.get(table_id), auth.audience()
    sees_all = asker == JUDGE or (asker == HOST and tables.judge_view(table_id)[0])
    audience, order = JUDGE if sees_all else PUBLIC, corrected(table.events)
    wanted = Stepping.sent().step
    step = len(order) if wanted is None else min(wanted, len(order))
    texts = {line["number"]: line["text"] for line in table.log(audience)}
    return render_table(
        "netrunner/play/replay.html",
        table_id,
        audience,
        then=game_view(table.rules.replay(table.header, order[:step]), audience),
        step=step,
        steps=[texts[number] for number, _ in order],
        plot=plot,
    )
