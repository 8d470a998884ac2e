"""Links that are claimed once, for a seat or a judge, and a seat's private page."""

from collections.abc import Container
from itertools import count

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.rules.audience import HOST, Audience
from assistant.store.hub import table_topic
from web.common import auth, forms
from web.common.forms import Form
from web.common.live import EVERY_PAGE
from web.common.services import services
from web.tables.table_page import render_table

blueprint = Blueprint("seats", __name__)

LONGEST_NAME = 40


class LinkForm(Form):
    name: str = ""
    revoke: str = ""  # "one" ends only the link with this name

    def holder(self, kind: str, taken: Container[str]) -> str:
        """Whom the link is for: the name that was given, or the next free number."""
        given = " ".join(self.name.split())[:LONGEST_NAME].strip()
        return given or next(name for n in count(1) if (name := f"{kind} {n}") not in taken)


def link_dialog(path: str, title: str, once: bool = True) -> Response:
    return jsonify(
        dialog=render_template("tables/seat_link.html", title=title, path=path, once=once)
    )


@blueprint.get("/tables/<table_id>/seats")
def index(table_id: str) -> str:
    auth.require_host()
    links = services().store.tokens.seat_links(table_id)
    return render_table("tables/seats.html", table_id, HOST, links=links)


@blueprint.post("/tables/<table_id>/seats/<int:seat>/link")
def new_link(table_id: str, seat: int) -> Response:
    auth.require_host()
    header, tokens = services().store.tables.get(table_id).state.header, services().store.tokens
    if not 1 <= seat <= len(header.seats):
        abort(404, "There is no such seat.")
    if LinkForm.sent().has("revoke"):
        tokens.revoke_seat(table_id, seat)
        reply = forms.done(message=f"Ended the link for {header.who(seat)}.")
    else:
        path = url_for(".offer", token=tokens.invite(table_id, seat))
        reply = link_dialog(path, f"Only for {header.who(seat)}")
    services().hub.notify(table_topic(table_id), "links")
    return reply


@blueprint.post("/judges")
def judges_link() -> Response:
    auth.require_host()
    tokens, form = services().store.tokens, LinkForm.sent()
    name = form.holder("Judge", tokens.judge_links())
    if form.revoke == "one":
        tokens.revoke_judges(name)
        reply = forms.done(message=f"Ended the link for {name}.")
    elif form.has("revoke"):
        tokens.revoke_judges()
        reply = forms.done(url_for("decks.index"), "Every judge's link has been ended.")
    else:
        reply = link_dialog(url_for(".offer", token=tokens.invite_judge(name)), f"Only for {name}")
    services().hub.notify(EVERY_PAGE)
    return reply


@blueprint.get("/claim/<token>")
def offer(token: str) -> ResponseReturnValue:
    """Only a tap claims the seat: scanner apps and chat programs open links to preview them."""
    place = services().store.tokens.seat_once_invited(token)
    if place and auth.own_seat(place[0]) == place[1]:  # its player has opened it again
        return redirect(url_for(".own_page", table_id=place[0]))
    table_id, seat = services().store.tokens.invitation(token)
    if not table_id:
        return render_template("tables/claim.html", who=None)
    header = services().store.tables.get(table_id).state.header
    return render_template("tables/claim.html", who=header.who(seat), name=header.name)


@blueprint.post("/claim/<token>")
def claim(token: str) -> Response:
    table_id, _ = services().store.tokens.invitation(token)
    if not table_id and auth.audience() == HOST:
        abort(422, "This browser is the host's already. Open the link on the judge's own device.")
    page = url_for(".own_page", table_id=table_id) if table_id else url_for("decks.index")
    response = forms.done(page)
    auth.remember(response, services().store.tokens.claim(token), table_id or None)
    services().hub.notify(table_topic(table_id) if table_id else "judges", "links")
    return response


@blueprint.get("/tables/<table_id>/seat")
def own_page(table_id: str) -> str:
    seat = auth.own_seat(table_id) or abort(403, "Ask the host to show you your seat's link.")
    return render_table("seat.html", table_id, Audience("seat", seat))
