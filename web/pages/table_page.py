"""What all of a table's pages are given. Cards reach a page only through the audience's view."""

from typing import Any

from flask import render_template

from assistant.audience import HOST, Audience
from assistant.draft.view import log_view
from web import auth
from web.hub import table_topic
from web.live import follow
from web.services import services

SCANS = ("pack", "pick", "pile", "packup")


def render_table(
    template: str, table_id: str, audience: Audience, also_follow: str = "", **extra: Any
) -> str:
    store, rig = services().store, services().cameras
    follow(table_topic(table_id), "cameras", "judges", also_follow)
    table = store.tables.get(table_id)
    header, log = table.state.draft.header, log_view(table.state, table.events, audience)
    is_host = auth.audience() == HOST
    judge_view_open, judge_view_openings = store.tables.judge_view(table_id)
    claimed, claims = store.tokens.claims(table_id)
    return render_template(
        template,
        table_id=table_id,
        view=table.view(audience),
        log=log,
        scans=sum(line["type"] in SCANS for line in log),
        undo={f.id: f.event for f in table.state.findings if f.event and audience.runs_the_table},
        exports=table.game.pool_exports,
        who=header.who,
        card=header.card,
        cube_titles=lambda: sorted({header.card(card).title for card in header.labels.values()}),
        registration=table.state.draft.settings.registration,
        is_host=is_host,
        own_seat=auth.own_seat(table_id),
        cameras=rig.serving(table_id) if is_host or audience.seat else [],
        rig=rig,
        judge_view_open=judge_view_open,
        judge_view_openings=judge_view_openings,
        judges=store.tokens.judges(),
        claimed=claimed,
        reclaimed=sorted(seat for seat, times in claims.items() if times > 1),
        **extra,
    )
