"""The host's list of players. It shows names and events, and never a card or a list."""

from flask import Blueprint, Response, render_template, url_for

from web.common import auth, forms
from web.common.services import services

blueprint = Blueprint("players", __name__, url_prefix="/players")
blueprint.before_request(auth.require_host)


class PlayerForm(forms.Form):
    name: str = ""
    into: str = ""


@blueprint.get("")
def index() -> str:
    return render_template("players/index.html", players=services().store.players.all())


@blueprint.get("/<player_id>")
def show(player_id: str) -> str:
    players = services().store.players
    return render_template(
        "players/player.html",
        player_id=player_id,
        player=players.get(player_id),
        players=players.all(),
    )


@blueprint.post("/<player_id>/name")
def rename(player_id: str) -> Response:
    players = services().store.players
    players.rename(player_id, PlayerForm.sent().edited("name", players.get(player_id).name))
    return forms.done(url_for(".show", player_id=player_id), "Renamed everywhere.")


@blueprint.post("/<player_id>/merge")
def merge(player_id: str) -> Response:
    into = PlayerForm.sent().into
    services().store.players.merge(player_id, into)
    return forms.done(url_for(".show", player_id=into), "Merged.")
