"""Pods: the tables at which a tournament's players draft or open their pools."""

from collections import Counter
from typing import Any

from flask import Blueprint, Response, request

from assistant import words
from assistant.draft.format import DraftFormat
from assistant.draft.setup import check_enough_cards, table_line
from assistant.errors import InputError
from assistant.game import Game
from assistant.judging import draft_event
from assistant.registry import format_named
from assistant.table import Table, parse_header
from assistant.tournament import roster
from assistant.tournament.model import Player, Seat, Tournament
from web import auth
from web.pages import forms
from web.pages.collections import summary
from web.services import services
from web.tournament import page
from web.tournament.page import PREFIX

blueprint = Blueprint("tournament_pods", __name__, url_prefix=f"{PREFIX}/pods")
blueprint.before_request(auth.require_host)

GAME_WITH_SIDES, DRAFT_WITH_SIDES = "netrunner", "netrunner-draft"
RECENT_TABLES = 8


def recent_tables() -> dict[str, Table]:
    """The latest tables that give their players pools, newest first."""
    tables = services().store.tables
    with_pools = [
        table_id
        for table_id, format_id in reversed(tables.formats().items())
        if format_id.endswith(("-draft", "-sealed"))
    ]
    return {table_id: tables.get(table_id) for table_id in with_pools[:RECENT_TABLES]}


def _only_side(table: Table) -> str:
    sides: list[str] = table.header.settings.get("sides", [])
    return sides[0] if len(sides) == 1 and table.game.id == GAME_WITH_SIDES else ""


def usual_style(table: Table) -> str:
    if table.game.id != GAME_WITH_SIDES:
        return "round-robin"
    return "half-draft" if _only_side(table) else "double-sided"


def require_fitting_game(tournament: Tournament, game: Game) -> None:
    if tournament.rules.sides and game.id != GAME_WITH_SIDES:
        raise InputError(f"{game.title} has no Corp or Runner. Choose a tournament without sides.")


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
def index(tournament_id: str) -> str:
    tournament, store = page.load(tournament_id), services().store
    collections = store.collections.all()
    return page.render(
        "pods",
        tournament_id,
        tournament,
        "tables",
        pods={table_id: store.tables.get(table_id) for table_id in tournament.pods},
        others={key: t for key, t in recent_tables().items() if key not in tournament.pods},
        cubes={key: c for key, c in collections.items() if c.game == GAME_WITH_SIDES},
        summary=summary,
        draft=format_named(DRAFT_WITH_SIDES)[1],
        waiting=[player for player in tournament.active if not player.seat],
    )


@blueprint.post("")
def seat(tournament_id: str) -> Response:
    """Every pod is checked before any is made."""
    store, draft = services().store, format_named(DRAFT_WITH_SIDES)[1]
    assert isinstance(draft, DraftFormat)
    with page.editing(tournament_id) as tournament:
        pods = roster.deal_into_pods(tournament, draft.players[-1], page.RNG)
        for (side, players), table in zip(pods, _drafts(tournament, draft, pods), strict=True):
            for player in players:
                roster.set_side(tournament, player, side)
            table_id = store.tables.create(table)
            _open_deck_event(table_id, table)
            for number, player in enumerate(players, 1):
                player.seat = Seat(table_id=table_id, number=number)
    return forms.done(message=f"Seated {words.count(len(pods), 'pod')}.")


def _drafts(
    tournament: Tournament, draft: DraftFormat, pods: list[tuple[str, list[Player]]]
) -> list[Table]:
    cubes = [services().store.collections.get(n) for n in request.form.getlist("cube", type=int)]
    if not cubes:
        raise InputError("Choose the cube to draft.")
    settings: dict[str, Any] = {
        "boosters": forms.whole_number("boosters", draft.boosters),
        "pack_size": forms.whole_number("pack_size", draft.pack_size),
        "registration": request.form.get("registration", "before"),
    }
    tables, sharing = [], Counter[str]()
    for number, (side, players) in enumerate(pods, len(tournament.pods) + 1):
        sides = [side] if side else draft.sides
        line = table_line([player.name for player in players], cubes, sides, shuffle=False)
        name = f"{tournament.name[:60]}, " + (f"{side.title()} pod" if side else f"pod {number}")
        own = {"format": draft.id, "name": name, "settings": settings | {"sides": list(sides)}}
        tables.append(Table(parse_header(line | own)))
        # Pods that draft the same side share its cards.
        sharing[side] += len(players)
        each = settings["boosters"] * settings["pack_size"]
        check_enough_cards(line | {"seats": [""] * sharing[side]}, sides, each)
    return tables


@blueprint.post("/add")
def add(tournament_id: str) -> Response:
    with page.editing(tournament_id) as tournament:
        take_players(tournament, request.values.get("table", ""))
    return forms.done(message="That table's players are in.")


@blueprint.post("/remove")
def remove(tournament_id: str) -> Response:
    """The players stay, and so does the table."""
    with page.editing(tournament_id) as tournament:
        for player in tournament.players.values():
            if player.seat and player.seat.table_id == request.values.get("table"):
                player.seat = None
                if not roster.has_been_paired(tournament, player):
                    roster.set_side(tournament, player, "")
    return forms.done()
