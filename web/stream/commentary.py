"""The commentators' link, which shows a table's hidden cards after a delay.

The host makes the link and is often a player, so the table is told of it for good.
"""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, abort, render_template, url_for

from assistant.common.errors import InputError
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.store.streams import COMMENTATORS, LONGEST_DELAY_MINUTES, Commentary
from assistant.table.table import Table
from web.common import auth, edits, forms
from web.common.forms import Form, Whole
from web.common.live import EVERY_PAGE, follow
from web.common.services import services
from web.stream.cards_in_view import cards_in
from web.stream.delay import delayed
from web.tables.seats import link_dialog
from web.tables.table_page import drawing_of

blueprint = Blueprint("commentary", __name__)

DEFAULT_MINUTES = 10
ALLOWED_MINUTES = range(1, LONGEST_DELAY_MINUTES + 1)
LOG_LINES = 40


class LinkChange(Form):
    do: str = ""  # "end", "delay", or else a new link
    minutes: Whole = DEFAULT_MINUTES


@dataclass(frozen=True)
class Link:
    minutes: int
    fewest_minutes: int | None  # None if that is no longer known
    works: bool


@blueprint.app_template_global()
def commentators_link(table_id: str) -> Link | None:
    """None if the table has never had one."""
    store = services().store
    terms = store.streams.feed(table_id).commentary
    if terms is None:
        return None
    works = table_id in store.passes.holders(COMMENTATORS)
    fewest = None if terms.has_lost_history else terms.shortest_seconds // 60
    return Link(terms.delay_seconds // 60, fewest, works)


@blueprint.post("/tables/<table_id>/stream/commentary")
def change_link(table_id: str) -> Response:
    auth.require_host()
    store, form = services().store, LinkChange.sent()
    store.tables.get(table_id)
    if form.do == "end":
        store.passes.revoke(COMMENTATORS, table_id)
        reply = forms.done(message="The commentators' link has been ended.")
    else:
        _set_delay(table_id, form.minutes)
        reply = forms.done(message="Saved.") if form.do == "delay" else _new_link(table_id)
    services().hub.notify(EVERY_PAGE)  # the link may also lead to a tournament's lists
    return reply


def _set_delay(table_id: str, minutes: int) -> None:
    if minutes not in ALLOWED_MINUTES:
        raise InputError(f"The delay is from 1 to {ALLOWED_MINUTES[-1]} minutes.")
    with services().store.streams.editing_feed(table_id) as feed:
        if feed.commentary is None:
            feed.commentary = Commentary(delay_seconds=minutes * 60)
        elif edits.changed("minutes"):
            feed.commentary = feed.commentary.with_delay(minutes * 60, services().store.time.now())


def _new_link(table_id: str) -> Response:
    path = url_for(".page", token=services().store.passes.issue(COMMENTATORS, table_id))
    return link_dialog(path, "Only for the commentators: keep it off the stream", once=False)


@blueprint.get("/commentary/<token>")
def page(token: str) -> str:
    store = services().store
    table_id = store.passes.holder(COMMENTATORS, token)
    terms = store.streams.feed(table_id).commentary if table_id else None
    if table_id is None or terms is None:
        abort(404, "This link has been ended or replaced. Ask the host for a new one.")
    if auth.own_seat(table_id):
        abort(403, "This browser holds a seat at that table, so it can't be a commentator's.")
    follow("stream")
    table = delayed(table_id, terms.due)
    minutes = terms.delay_seconds // 60
    if not table.events:  # the table line has secrets too, and may be younger than the delay
        return render_template("stream/commentary.html", table_id=table_id, minutes=minutes)
    return render_template(
        "stream/commentary.html",
        **drawing_of(table_id, table, JUDGE) | {"game_id": table.game.id},
        minutes=minutes,
        cards_in=lambda piece: cards_in(piece, table),
        public_cards=cards_in(table.view(PUBLIC), table),
        log=_log(table)[:LOG_LINES],
    )


def _log(table: Table) -> list[dict[str, Any]]:
    """A scanned stack may be a pack that is still unopened, and no delay covers what is to come."""
    return [
        (public if len(table.events[full["number"] - 1].payloads) > 1 else full)
        for full, public in zip(table.log(JUDGE), table.log(PUBLIC), strict=True)
        if not full["undone_by"]
    ]
