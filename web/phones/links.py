"""The host's page of links: for seats, judges, spectators and scanning computers."""

from flask import Blueprint, Response, abort, jsonify, render_template, url_for

from web.cameras.other_computers import COMPUTERS
from web.common import auth, forms
from web.common.addresses import over_https, shared_link
from web.common.live import EVERY_PAGE, follow
from web.common.services import services
from web.tables.format_ui import format_uis
from web.tables.seats import LinkForm, link_dialog
from web.tables.tiles import table_list

blueprint = Blueprint("links", __name__)

SPECTATORS = "spectators"
TABLES_SHOWN = 6


@blueprint.get("/links")
def index() -> str:
    auth.require_host()
    store = services().store
    follow("tables", "cameras", "links")
    return render_template(
        "phones/links.html",
        tables=store.tables.recent(TABLES_SHOWN),
        seat_links=store.tokens.seat_links,
        format_uis=format_uis(),
        judges=store.tokens.judge_links(),
        spectators=store.passes.holders(SPECTATORS),
        computers=store.passes.holders(COMPUTERS),
        connected={camera.computer for camera in services().cameras.remotes},
    )


@blueprint.post("/links/spectators")
def spectators() -> Response:
    auth.require_host()
    form = LinkForm.sent()
    name = form.holder("Spectators", services().store.passes.holders(SPECTATORS))
    if form.has("revoke"):
        return _end(SPECTATORS, name)
    path = url_for(".watch", token=_issue(SPECTATORS, name))
    return link_dialog(path, f"For {name}", once=False)


@blueprint.post("/links/computers")
def computers() -> Response:
    auth.require_host()
    manager, form = services().cameras, LinkForm.sent()
    name = form.holder("Computer", services().store.passes.holders(COMPUTERS))
    if form.has("revoke"):
        ended = _end(COMPUTERS, name)
        for camera in manager.remotes:
            if camera.computer == name:
                manager.remove(camera)
        return ended
    token = ".".join(filter(None, (_issue(COMPUTERS, name), services().addresses.fingerprint)))
    server = over_https(shared_link("")) or shared_link("")
    page = render_template("phones/command.html", name=name, server=server, token=token)
    return jsonify(dialog=page)


def _issue(scope: str, name: str) -> str:
    token = services().store.passes.issue(scope, name)
    services().hub.notify(EVERY_PAGE)
    return token


def _end(scope: str, name: str) -> Response:
    services().store.passes.revoke(scope, name)
    services().hub.notify(EVERY_PAGE)
    return forms.done(message=f"Ended the link for {name}.")


@blueprint.get("/watch/<token>")
def watch(token: str) -> str:
    if not services().store.passes.holder(SPECTATORS, token):
        abort(404, "This link has been ended or replaced. Ask the host for a new one.")
    return table_list()
