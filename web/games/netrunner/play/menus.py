"""What opens when something on the board is pressed, and the titles that fit a few letters."""

from typing import Literal

from flask import Blueprint, abort, render_template

from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.decks.ban_lists import newest_standard_cards
from assistant.games.netrunner.play.state import GameState
from assistant.games.netrunner.play.titles import Search
from assistant.games.netrunner.play.view import game_view, sides_seen_by
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.table.table import Table
from web.common import auth
from web.common.forms import Form, Whole
from web.common.services import services
from web.games.netrunner.play.desk import Desk, Page
from web.games.netrunner.play.moves import Tablet, game_before, is_tablet
from web.tables.table_page import drawing_of
from web.tables.typed_cards import catalog_at

blueprint = Blueprint("menus", __name__, url_prefix="/tables/<table_id>")

MOST_TITLES = 8


class Asking(Form):
    page: Page = "desk"
    side: Literal["", "corp", "runner"] = ""
    before: Whole | None = None


class Menu(Form):
    of: Literal[
        "player", "card", "server", "move", "pile", "total", "find", "prompt", "abilities", "runs",
        "trace", "log",
    ] = "player"  # fmt: skip
    whose: Literal["corp", "runner"] = "corp"
    area: str = ""  # with the next two, where a card lies
    owner: str = ""
    index: Whole = 0
    name: str = ""  # of a counter or a prompt
    verb: str = "usual"
    base: Whole = 0  # of a trace


class Letters(Form):
    title: str = ""
    verb: str = "usual"
    slot: Literal["", "ice", "root"] = ""
    whose: Literal["", "corp", "runner"] = ""


def _asker(table_id: str) -> tuple[Desk, Audience]:
    """The page that asks, and the most that its reader may see there."""
    if is_tablet(table_id):
        asking = Asking.sent()
        return Desk(table_id, "tablet", asking.side, key=Tablet.sent().key), PUBLIC
    who, seat = auth.audience(table_id), auth.own_seat(table_id)
    if who == PUBLIC:
        abort(401, auth.SIGN_IN)
    asking = Asking.sent()
    if seat and (asking.page == "seat" or not who.runs_the_table):
        return Desk(table_id, "seat", SIDES[seat - 1]), Audience("seat", seat)
    desk = Desk(table_id, asking.page, asking.side, asking.before)
    sees_all = who == JUDGE or services().store.tables.judge_view(table_id)[0]
    return desk, JUDGE if sees_all and desk.has_keys else HOST


def _game(table: Table, desk: Desk) -> GameState:
    game: GameState = game_before(table, desk.before) if desk.before else table.state
    return game


@blueprint.get("/menu")
def show(table_id: str) -> str:
    desk, audience = _asker(table_id)
    table, menu = services().store.tables.get(table_id), Menu.sent()
    if desk.page == "desk":  # its board shows no hidden card, even while the judge's view is open
        audience = HOST
    drawing = drawing_of(table_id, table, audience)
    if desk.before:
        drawing["view"] = game_view(_game(table, desk), audience)
    return render_template(
        "netrunner/play/menus/base.html",
        **drawing,
        desk=desk,
        menu=menu,
        log=table.lines(audience),
    )


@blueprint.get("/titles")
def titles(table_id: str) -> str:
    desk, audience = _asker(table_id)
    table, typed = services().store.tables.get(table_id), Letters.sent()
    catalog, header = catalog_at(table), table.header
    listed = {card for side in sides_seen_by(audience) for card in header.decks.get(side, ())}
    is_demo = any(card.startswith("demo_") for card in header.identities.values())
    in_format = {card.id for card in catalog.demo} if is_demo else newest_standard_cards(catalog)
    cards = [*catalog.downloaded, *(catalog.demo if is_demo or not catalog.downloaded else ())]
    typist = desk.side or typed.whose or None
    search = Search(_game(table, desk), typed.verb, typist, typed.slot or None, listed, in_format)
    found = search.among(cards, typed.title[:100])[:MOST_TITLES]
    return render_template(
        "netrunner/play/titles.html", found=found, listed=listed, seen=search.seen
    )
