"""What anyone may see of a season. Like standings, it holds names and results, and no card."""

from typing import Any

from flask import Blueprint, Response, render_template

from assistant.history.seasons import SeasonEvent, SeasonPlace
from assistant.rules.audience import HOST
from assistant.store.hub import SEASONS
from assistant.store.seasons import Season
from web.common import auth, sortable
from web.common.live import follow
from web.common.services import services
from web.common.sortable import Column, SortableTable
from web.players.columns import player_link, record_columns, tournament_link
from web.seasons import race

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")

PLAYERS_SHOWN, EVENTS_SHOWN = 32, 12  # until all are asked for


def _state(event: SeasonEvent) -> str:
    return "Finished" if event.champion else "Not finished" if event.players else "Not begun"


EVENT_COLUMNS: list[Column[SeasonEvent]] = [
    Column("Tournament", lambda x: x.name, link=lambda x: tournament_link(x.id)),
    Column("Date", lambda x: x.date),
    Column("Players", lambda x: x.players or None),
    Column("Champion", lambda x: x.champion),
    Column("State", _state),
]


def _place_columns(is_host: bool) -> list[Column[SeasonPlace]]:
    return [
        Column("Place", lambda x: x.place, low_is_best=True),
        Column(
            "Player", lambda x: x.name, link=lambda x: player_link(x.player_id) if is_host else None
        ),
        Column("Points", lambda x: x.record.points),
        *record_columns(SeasonPlace),
    ]


@blueprint.app_template_global()
def seasons_of(tournament_id: str) -> dict[str, str]:
    """For a tournament's pages: the names of its seasons, by id."""
    follow(SEASONS)
    return services().store.seasons.of_tournament(tournament_id)


@blueprint.app_template_global()
def all_seasons() -> list[Season]:
    follow(SEASONS)
    return list(services().store.seasons.all().values())


@blueprint.get("")
def index() -> str:
    follow("tournaments")
    return render_template("seasons/index.html")


@blueprint.get("/<season_id>")
def show(season_id: str) -> str | Response:
    follow(SEASONS, "tournaments")
    seasons, is_host = services().store.seasons, auth.audience() == HOST
    name, table = seasons.name(season_id), seasons.table(season_id)
    tables: list[SortableTable[Any]] = [
        SortableTable("season", name, _place_columns(is_host), table.places, most=PLAYERS_SHOWN),
        SortableTable(
            "events", f"{name} - tournaments", EVENT_COLUMNS, table.events, most=EVENTS_SHOWN
        ),
    ]
    return sortable.page(
        "seasons/season.html",
        tables,
        season_id=season_id,
        name=name,
        season=table,
        plot_race=lambda: race.plot(table, seasons.running_points),
        is_host=is_host,
    )
