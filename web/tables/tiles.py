"""Tables as tiles, a page of them at a time."""

import datetime
from dataclasses import dataclass
from typing import Any

from flask import current_app, render_template
from pydantic import Field

from assistant.rules.audience import PUBLIC
from assistant.store.hub import TABLE_LIST, table_topic
from assistant.table.table import Table
from web.common.forms import Form, Whole
from web.common.live import follow
from web.common.services import services
from web.tables.table_page import drawing_of

TABLES_SHOWN = 12
TILES_KEPT = 64


class Paging(Form):
    first: Whole = Field(0, alias="from")


@dataclass(frozen=True)
class Tile:
    table: Table
    html: str


def _tile(table_id: str) -> Tile | None:
    """Kept until its own table changes, since any table on the page has the page redrawn."""
    if not (table := services().store.tables.find(table_id)):
        return None
    kept: dict[str, Tile] = current_app.extensions.setdefault("tableside.tiles", {})
    tile = kept.get(table_id)
    if not tile or tile.table is not table:
        if len(kept) >= TILES_KEPT:
            kept.clear()
        idle = datetime.timedelta(seconds=services().store.tables.idle_seconds(table_id))
        played = (datetime.datetime.now() - idle).date()
        html = render_template(
            "tables/tile.html", played=played, **drawing_of(table_id, table, PUBLIC)
        )
        tile = kept[table_id] = Tile(table, html)
    return tile


def page_of(table_ids: list[str], *topics: str) -> dict[str, Any]:
    """No table but those on the page is read or followed."""
    first = Paging.sent().first
    older = first + TABLES_SHOWN
    shown = table_ids[::-1][first:older]
    follow(TABLE_LIST, *map(table_topic, shown), *topics)
    return {
        "tiles": {table_id: _tile(table_id) for table_id in shown},
        "newer": max(first - TABLES_SHOWN, 0) if first else None,
        "older": older if older < len(table_ids) else None,
    }


def table_list() -> str:
    """The front page of anyone but the host."""
    return render_template("tables/list.html", **page_of(list(services().store.tables.in_use())))
