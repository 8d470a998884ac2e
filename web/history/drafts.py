"""One published draft: its picks, pools and decks, and all of them in one file."""

from typing import Any

from flask import Blueprint, Response

from assistant.common.errors import NotFoundError
from assistant.history import export
from assistant.history.export import Held
from assistant.history.results import Sequel
from assistant.rules.drafted import MadePick
from assistant.store.hub import TABLE_LIST
from assistant.table.table import Table
from web.common import auth, forms, sortable
from web.common.live import follow
from web.common.services import services
from web.common.sortable import Column, SortableTable
from web.history.columns import card_columns

blueprint = Blueprint("past_drafts", __name__, url_prefix="/history/drafts/<table_id>")
blueprint.before_request(auth.require_host)

ROWS_AT_FIRST = 100
STILL_SECRET = (
    "The decks are secret while they may still be played. End their tournament, or if there is "
    "none, put the table away. Then export the draft again.\n"
)


@blueprint.app_template_global()
def is_past_draft(table_id: str) -> bool:
    return services().store.history.sequel(table_id) is not None


def _read(table_id: str) -> tuple[str, Sequel, list[SortableTable[Any]]]:
    """Its name, what came of it, and its tables."""
    store = services().store
    table = store.tables.get(table_id)
    drafted, sequel = table.rules.drafted(table.state), store.history.sequel(table_id)
    if not (drafted and sequel):
        raise NotFoundError("Only a draft that has been published has a history.")
    name, game, card_of = table.header.name or "Draft", table.game.id, table.header.card
    has_no_sides = not table.game.sides
    picks: list[Column[MadePick]] = [
        *card_columns(game, lambda x: card_of(x.copy.card)),
        Column("Booster", lambda x: x.booster, low_is_best=True),
        Column("Pick", lambda x: x.place, low_is_best=True, about="Blank if its place is unknown"),
        *_seat_columns(table),
        Column("Side", lambda x: card_of(x.copy.card).side.title(), csv_only=has_no_sides),
    ]
    held: list[Column[Held]] = [
        *card_columns(game, lambda x: x.card),
        Column("Copies", lambda x: x.copies),
        *_seat_columns(table),
        Column("Side", lambda x: x.card.side.title(), csv_only=has_no_sides),
    ]
    results: list[Column[Held]] = [
        Column("Deck's games", lambda x: x.deck.games if x.deck else None),
        Column("Deck's wins", lambda x: x.deck.wins if x.deck else None),
    ]
    in_decks = {card for deck in sequel.decks for card in (*deck.cards, deck.identity) if card}
    facts = store.history.facts(game, in_decks - table.header.cards.keys()) | table.header.cards
    parts: dict[str, tuple[list[Column[Any]], Any]] = {
        "picks": (picks, export.picks_in_order(drafted)),
        "pools": (held, export.pools(table)),
        "decks": (held + results, export.decks(sequel, facts)),
    }
    tables = [
        SortableTable(key, f"{name} - {key}", *part, most=ROWS_AT_FIRST)
        for key, part in parts.items()
    ]
    return name, sequel, tables


def _seat_columns(table: Table) -> list[Column[Any]]:
    name_of = table.state.header.name_of
    return [
        Column("Player", lambda x: name_of(x.seat)),
        Column("Seat", lambda x: x.seat, low_is_best=True),
    ]


@blueprint.get("")
def show(table_id: str) -> str | Response:
    follow(TABLE_LIST)  # putting a table away lets its decks in
    name, sequel, tables = _read(table_id)
    return sortable.page("history/draft.html", tables, name=name, sequel=sequel, table_id=table_id)


@blueprint.get("/draft.zip")
def export_whole(table_id: str) -> Response:
    name, sequel, tables = _read(table_id)
    files = {f"{table.id}.csv": table.csv() for table in tables}
    if sequel.is_waiting:
        del files["decks.csv"]
        files["decks are still secret.txt"] = STILL_SECRET
    return forms.download(export.zipped(files), f"{name}.zip")
