"""The host's pages of players. Their only cards are from published drafts."""

from flask import Blueprint, Response, url_for

from assistant.common.names import is_numbered
from assistant.history.careers import Record
from web.common import auth, forms, sortable
from web.common.live import follow
from web.common.services import services
from web.common.sortable import SortableTable
from web.players.columns import (
    EVENT_COLUMNS,
    FAVOURITE_COLUMNS,
    PLACE_COLUMNS,
    PLAYER_COLUMNS,
    ListedPlayer,
)

PLAYERS_SHOWN, EVENTS_SHOWN, PLACES_SHOWN = 32, 12, 8  # until all are asked for
FAVOURITES = 10

blueprint = Blueprint("players", __name__, url_prefix="/players")
blueprint.before_request(auth.require_host)


class PlayerForm(forms.Form):
    name: str = ""
    into: str = ""


@blueprint.get("")
def index() -> str | Response:
    follow("tables", "tournaments")
    store = services().store
    store.careers.catch_up()
    records, latest, nothing = store.careers.records(), store.players.latest_places(), Record()
    rows = [
        ListedPlayer(key, player.name, latest[key], records.get(key, nothing))
        for key, player in store.players.all().items()
        if key in latest  # they may have come or gone between the two readings
    ]
    rows.sort(key=lambda row: -row.record.events)
    table = SortableTable("players", "Players", PLAYER_COLUMNS, rows, most=PLAYERS_SHOWN)
    return sortable.page("players/index.html", [table])


@blueprint.get("/<player_id>")
def show(player_id: str) -> str | Response:
    """Not live: after a merge, it would reload as "no such player" before it could move on."""
    store = services().store
    store.careers.catch_up()
    player = store.players.get(player_id)
    name, events, places = player.name, store.careers.events(player_id), player.places
    favourites = store.careers.favourites(player_id, FAVOURITES)
    return sortable.page(
        "players/player.html",
        [
            SortableTable("favourites", f"{name} - favourites", FAVOURITE_COLUMNS, favourites),
            SortableTable("events", f"{name} - events", EVENT_COLUMNS, events, most=EVENTS_SHOWN),
            SortableTable("places", f"{name} - places", PLACE_COLUMNS, places, most=PLACES_SHOWN),
        ],
        player_id=player_id,
        player=player,
        may_be_several=is_numbered(name) and len(places) > 1,
        record=store.careers.record(player_id),
        players=store.players.all(),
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
