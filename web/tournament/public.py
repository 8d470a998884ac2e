"""What anyone may see: pairings, the clock and standings. Staff get their controls beside them."""

from typing import Any

from flask import Blueprint, render_template, url_for

from assistant.store.hub import table_topic, tournament_topic
from assistant.tournament import cut, editing, results, rounds
from assistant.tournament.model import Tournament
from assistant.tournament.styles import HALF_DRAFT_PLAYERS
from web.common import auth
from web.common.addresses import qr_link
from web.common.live import follow
from web.common.services import services
from web.tournament import access, page, tracking
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.styles import STYLES, USUAL_PLAY, style_of

blueprint = Blueprint("tournaments", __name__)


@blueprint.app_template_global()
def tournament_of(table_id: str) -> str | None:
    """For a table's pages: the id of its tournament."""
    return services().store.tournaments.id_of(table_id)


@blueprint.get("/tournaments")
def index() -> str:
    follow("tournaments")
    return render_template(
        "tournament/index.html",
        tournaments=services().store.tournaments.all(),
        play=USUAL_PLAY,
        stage_of=page.stage_of,
        champion_of=services().store.tournaments.champion,
        style_of=lambda rules: STYLES[style_of(rules)],
    )


@blueprint.get(PREFIX)
@blueprint.get(f"{PREFIX}/rounds/<int:number>")
def show(tournament_id: str, number: int | None = None) -> str:
    tournament, store = page.load(tournament_id), services().store
    if not tournament.rounds:
        return _before_round_one(tournament_id, tournament)
    number = min(number or len(tournament.rounds), len(tournament.rounds))  # it may be unpaired
    round_ = tournament.round(number)
    shown: dict[str, Any] = {"number": number, "round": round_}
    if not auth.audience().runs_the_table:
        return page.render("round", tournament_id, tournament, **shown)
    tracked = tracking.tracked_games(store, tournament, round_, round_.tables)
    decks = Decks(store, tournament)
    return page.render(
        "desk",
        tournament_id,
        tournament,
        *tracking.topics_of(tracked),
        *decks.topics,
        **shown,
        tracked=tracked,
        decks=decks,
        phones_wait=not services().lan_address and access.with_phones(tournament_id, tournament),
        outcomes=results.outcomes(tournament.rules, round_),
        doubts=list(editing.doubts(tournament, number)),
        is_double_elimination=cut.is_double_elimination(tournament),
        may_be_double_elimination=cut.may_be_double_elimination(tournament),
        planned=rounds.planned_rounds(tournament),
    )


def _before_round_one(tournament_id: str, tournament: Tournament) -> str:
    """Only staff follow the pods, so that a pick doesn't redraw everyone's page."""
    pods = tournament.pods if auth.audience().runs_the_table else []
    return page.render(
        "sign_up",
        tournament_id,
        tournament,
        *map(table_topic, pods),
        pods=page.readable_tables(pods),
        odd_size=len(tournament.active) not in HALF_DRAFT_PLAYERS,
    )


@blueprint.get(f"{PREFIX}/standings")
def standings(tournament_id: str) -> str:
    tournament, store = page.load(tournament_id), services().store
    shown: dict[str, Any] = {"placings": store.tournaments.placings(tournament_id)}
    if not auth.audience().runs_the_table:
        return page.render("standings", tournament_id, tournament, **shown)
    decks = Decks(store, tournament)
    return page.render(
        "standings",
        tournament_id,
        tournament,
        *decks.topics,
        **shown,
        doubt=editing.seeding_doubt(tournament),
        without_identity=decks.without_identity(),
    )


def _display(template: str, tournament_id: str, tournament: Tournament, **extra: Any) -> str:
    follow(tournament_topic(tournament_id))
    drawing = page.public_drawing(tournament_id, tournament)
    placings = services().store.tournaments.placings(tournament_id)
    return render_template(template, **drawing, placings=placings, **extra)


@blueprint.get(f"{PREFIX}/wall")
def wall(tournament_id: str) -> str:
    tournament = page.load(tournament_id)
    path = url_for(".show", tournament_id=tournament_id)
    code = qr_link(path)[1] if services().lan_address else None
    return _display("tournament/wall.html", tournament_id, tournament, code=code)


@blueprint.get("/overlay/tournament/<tournament_id>")
def overlay(tournament_id: str) -> str:
    return _display("tournament/overlay.html", tournament_id, page.load(tournament_id))
