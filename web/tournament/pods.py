"""Pods: the tables at which a tournament's players draft or open their pools."""

from flask import Response

from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft.format import DraftFormat
from assistant.games.registry import format_named
from assistant.judging.drafted import draft_event
from assistant.rules.game import Game
from assistant.table.table import Table
from assistant.tournament import roster
from assistant.tournament.model import Seat, Tournament
from web.common import auth, forms
from web.common.forms import Form
from web.common.services import services
from web.labels.choosing import collections_of, had_only_labels, likeliest
from web.tables.format_ui import format_uis
from web.tournament import page
from web.tournament.page import PREFIX
from web.tournament.pod_tables import LARGEST_POD, pod_formats, pod_tables

blueprint = page.new_blueprint("tournament_pods", f"{PREFIX}/pods")
blueprint.before_request(auth.require_host)

RECENT_TABLES = 8


class Pod(Form):
    table: str = ""


def recent_tables() -> dict[str, Table]:
    """The latest tables that give their players pools, newest first."""
    with_pools = [ui.format for ui in format_uis().values() if ui.gives_pools]
    return services().store.tables.recent(RECENT_TABLES, with_pools)


def _only_side(table: Table) -> str:
    sides: list[str] = table.header.settings.get("sides", [])
    return sides[0] if len(sides) == 1 and table.game.sides else ""


def usual_style(table: Table) -> str:
    if not table.game.sides:
        return "round-robin"
    return "half-draft" if _only_side(table) else "double-sided"


def require_fitting_game(tournament: Tournament, game: Game) -> None:
    if tournament.rules.sides and game.sides != tournament.rules.sides:
        sides = words.join((side.title() for side in tournament.rules.sides), "or")
        raise InputError(f"{game.title} has no {sides}. Choose a tournament without sides.")


def take_players(tournament: Tournament, table_id: str) -> None:
    table = services().store.tables.get(table_id)
    require_fitting_game(tournament, table.game)
    side = _only_side(table) if tournament.rules.system == "half-draft" else ""
    if tournament.rules.system == "half-draft" and not side:
        name = table.header.name or "That table"
        raise InputError(f"{name} isn't a draft of one side, so it can't be a half draft's pod.")
    roster.add_pod(tournament, table_id, table.state.header.seats, side, page.RNG)
    _open_deck_event(table_id, table)


def _open_deck_event(table_id: str, table: Table) -> None:
    if table.header.format in table.game.decks.formats:
        draft_event(services().store, table_id)


@blueprint.get("")
def index() -> str:
    tournament = page.load()
    formats = pod_formats(tournament)
    game, draft = format_named(next(iter(formats)))
    collections = collections_of(game)
    return page.render(
        "pods",
        tournament,
        "tables",
        pods=page.readable_tables(tournament.pods),
        others={key: t for key, t in recent_tables().items() if key not in tournament.pods},
        format_uis=[format_uis()[format_id] for format_id in formats],
        collections=collections,
        ticked=likeliest(collections, draft) if isinstance(draft, DraftFormat) else (),
        had_only_labels=had_only_labels,
        summary=game.describe,
        draft=draft,
        largest=LARGEST_POD,
        waiting=[player for player in tournament.active if not player.seat],
    )


@blueprint.post("")
def seat() -> Response:
    """Every pod is checked before any is made."""
    with page.editing() as tournament:
        pods = roster.deal_into_pods(tournament, LARGEST_POD, page.RNG)
        for (side, players), table in zip(pods, pod_tables(tournament, pods), strict=True):
            for player in players:
                roster.set_side(tournament, player, side)
            table_id = services().store.tables.create(table)
            _open_deck_event(table_id, table)
            tournament.pods.append(table_id)
            for number, player in enumerate(players, 1):
                player.seat = Seat(table_id=table_id, number=number)
        tournament.signing_up = False  # a latecomer would have no pool
    return forms.done(message=f"Seated {words.count(len(pods), 'pod')}.")


@blueprint.post("/add")
def add() -> Response:
    with page.editing() as tournament:
        take_players(tournament, Pod.sent().table)
    return forms.done(message="That table's players are in.")


@blueprint.post("/remove")
def remove() -> Response:
    with page.editing() as tournament:
        roster.remove_pod(tournament, Pod.sent().table)
    return forms.done()
