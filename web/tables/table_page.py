"""What all of a table's pages are given. Cards reach a page only through the audience's view."""

from typing import Any

from flask import Response, render_template, url_for

from assistant.rules.audience import HOST, Audience
from assistant.store.hub import table_topic
from assistant.table.table import Table
from web.common import auth, forms
from web.common.live import follow
from web.common.services import services
from web.tables.format_ui import format_uis


def open_new_table(table: Table) -> Response:
    return forms.done(url_for("tables.table", table_id=services().store.tables.create(table)))


def drawing_of(table_id: str, table: Table, audience: Audience) -> dict[str, Any]:
    """What a template needs to draw this table. None of it depends on who is asking."""
    ui, header = format_uis()[table.header.format], table.state.header
    return {
        "table_id": table_id,
        "ui": ui,
        "view": table.view(audience),
        "stage": table.state.stage,
        "who": header.who,
        "seat_name": header.name_of,
        "card": header.card,
        **ui.context(table, audience),
    }


def render_table(template: str, table_id: str, audience: Audience, **extra: Any) -> str:
    """A template that is named without a folder is the table's own format's."""
    store, manager = services().store, services().cameras
    follow(table_topic(table_id), "cameras", "judges", "tournaments")
    table = store.tables.get(table_id)
    drawing = drawing_of(table_id, table, audience)
    is_host = auth.audience() == HOST
    judge_view_open, judge_view_openings = store.tables.judge_view(table_id)
    claimed, claims = store.tokens.claims(table_id)
    return render_template(
        template if "/" in template else [*drawing["ui"].templates(template)],
        **(drawing | extra),
        log=table.lines(audience),
        undo={f.id: f.event for f in table.state.findings if f.event and audience.runs_the_table},
        has_secrets=table.has_secrets,
        is_host=is_host,
        round_clock=store.tournaments.clock_of(table_id),
        has_blanks=is_host and store.collections.blanks().payloads,
        own_seat=auth.own_seat(table_id),
        cameras=manager.serving(table_id) if is_host or audience.seat else [],
        manager=manager,
        judge_view_open=judge_view_open,
        judge_view_openings=judge_view_openings,
        judges=store.tokens.judges(),
        claimed=claimed,
        reclaimed=sorted(seat for seat, times in claims.items() if times > 1),
    )
