"""What anyone may see: pairings, the clock and standings. Staff get their controls beside them."""

from flask import Response, jsonify, render_template, url_for

from assistant.store.hub import table_topic
from assistant.tournament import cut, results, rounds
from assistant.tournament.cut import corrections
from assistant.tournament.doubts import doubts, seeding_doubt
from assistant.tournament.model import Tournament
from assistant.tournament.styles import HALF_DRAFT_PLAYERS
from web.common import auth
from web.common.addresses import qr_link
from web.common.live import follow
from web.common.services import services
from web.tournament import access, bracket, page, tracking
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.styles import STYLES, USUAL_PLAY, style_of

blueprint = page.new_blueprint("tournaments")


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
def show(number: int | None = None) -> str:
    tournament = page.load()
    if not tournament.rounds:
        return _before_round_one(tournament)
    number = min(number or len(tournament.rounds), len(tournament.rounds))  # it may be unpaired
    round_ = tournament.round(number)
    if not auth.audience().runs_the_table:
        return page.render("round", tournament, number=number, round=round_)
    return page.render(
        "desk",
        tournament,
        number=number,
        round=round_,
        tracked=tracking.tracked_games(tournament, round_, round_.tables),
        decks=Decks(tournament),
        phones_wait=not services().lan_address and access.with_phones(tournament),
        outcomes=results.outcomes(tournament.rules, round_),
        doubts=list(doubts(tournament, number)),
        drawing=bracket.draw(tournament),
        is_built_on=corrections.is_built_on(tournament, round_),
        may_change_system=cut.may_change_system(tournament),
        system_is_unknown=tournament.cut_rounds and not tournament.elimination,
        planned=rounds.planned_rounds(tournament),
    )


def _before_round_one(tournament: Tournament) -> str:
    """Only staff follow the pods, so that a pick doesn't redraw everyone's page."""
    pods = tournament.pods if auth.audience().runs_the_table else []
    return page.render(
        "sign_up",
        tournament,
        *map(table_topic, pods),
        pods=page.readable_tables(pods),
        odd_size=len(tournament.active) not in HALF_DRAFT_PLAYERS,
    )


@blueprint.get(f"{PREFIX}/standings")
def standings() -> str:
    tournament = page.load()
    extra = {}
    if auth.audience().runs_the_table:
        lacking = Decks(tournament).without_identity()
        extra = {"doubt": seeding_doubt(tournament), "without_identity": lacking}
    return page.render("standings", tournament, placings=page.placings(), **extra)


@blueprint.get(f"{PREFIX}/bracket")
def show_bracket() -> str:
    tournament = page.load()
    return page.render("bracket", tournament, drawing=bracket.draw(tournament))


@blueprint.get(f"{PREFIX}/wall")
def wall() -> str:
    code = qr_link(url_for(".show"))[1] if services().lan_address else None
    tournament = page.load()
    return page.render_public(
        "wall", tournament, placings=page.placings(), drawing=bracket.draw(tournament), code=code
    )


@blueprint.get("/overlay/tournament/<tournament_id>")
def overlay() -> str:
    return page.render_public("overlay", page.load(), placings=page.placings())


@blueprint.get("/overlay/tournament/<tournament_id>/bracket")
def bracket_overlay() -> str:
    tournament = page.load()
    return page.render_public("bracket_overlay", tournament, drawing=bracket.draw(tournament))


@blueprint.get("/clock")
def now() -> Response:
    """The time by which every round clock on every screen ticks."""
    return jsonify(now=services().store.time.now())
