"""Links that are claimed once, for a seat or a judge, and a seat's private page."""

import segno
from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for

from assistant.audience import HOST, Audience
from web import auth
from web.hub import table_topic
from web.pages import forms
from web.pages.table_page import render_table
from web.services import services

blueprint = Blueprint("seats", __name__)


@blueprint.get("/tables/<table_id>/seats")
def index(table_id: str) -> str:
    auth.require_host()
    return render_table("seats.html", table_id, HOST, lan=services().lan_address)


@blueprint.post("/tables/<table_id>/seats/<int:seat>/link")
def new_link(table_id: str, seat: int) -> Response:
    auth.require_host()
    header = services().store.tables.get(table_id).state.header
    if not 1 <= seat <= len(header.seats):
        abort(404, "There is no such seat.")
    token = services().store.tokens.invite(table_id, seat)
    services().hub.notify(table_topic(table_id))
    return _link_dialog(token, header.who(seat))


@blueprint.post("/judges")
def judges_link() -> Response:
    auth.require_host()
    if "revoke" in request.form:
        services().store.tokens.revoke_judges()
        services().hub.notify("judges")
        return forms.done(url_for("decks.index"), "Every judge's link has been ended.")
    return _link_dialog(services().store.tokens.invite_judge(), "a judge")


def _link_dialog(token: str, who: str) -> Response:
    path = url_for(".offer", token=token)
    link = (services().lan_address or request.host_url.rstrip("/")) + path
    code = segno.make_qr(link, error="M").svg_data_uri(scale=8, light="#fff")
    page = render_template("seat_link.html", who=who, link=link, path=path, code=code)
    return jsonify(dialog=page)


@blueprint.get("/claim/<token>")
def offer(token: str) -> str:
    """Only a tap claims the seat: scanner apps and chat programs open links to preview them."""
    table_id, seat = services().store.tokens.invitation(token)
    if not table_id:
        return render_template("claim.html", who=None)
    header = services().store.tables.get(table_id).state.header
    return render_template("claim.html", who=header.who(seat), name=header.name)


@blueprint.post("/claim/<token>")
def claim(token: str) -> Response:
    table_id, _ = services().store.tokens.invitation(token)
    if not table_id and auth.audience() == HOST:
        abort(422, "This browser is the host's already. Open the link on the judge's own device.")
    page = url_for(".own_page", table_id=table_id) if table_id else url_for("decks.index")
    response = forms.done(page)
    auth.remember(response, services().store.tokens.claim(token), table_id or None)
    services().hub.notify(table_topic(table_id) if table_id else "judges")
    return response


@blueprint.get("/tables/<table_id>/seat")
def own_page(table_id: str) -> str:
    seat = auth.own_seat(table_id) or abort(403, "Ask the host to show you your seat's link.")
    return render_table("{kit}/seat.html", table_id, Audience("seat", seat))
