"""The tables for a tournament's new pods, as the host's form describes them."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from assistant.common.errors import InputError
from assistant.draft.setup import check_enough_cards, table_line
from assistant.games.registry import format_named
from assistant.table.table import Table, parse_header
from assistant.tournament.model import Player, Tournament
from web.labels.choosing import NewTable
from web.tables.format_ui import format_uis

LARGEST_POD = 8


class NewPods(NewTable):
    format: str = ""


def pod_formats(tournament: Tournament) -> dict[str, Callable[[str, bool], dict[str, Any]]]:
    """How each kind of pod that fits gets its settings, by format. All are of one game."""
    sides = tournament.rules.sides or ()
    return {
        ui.format: ui.pod_settings
        for ui in format_uis().values()
        if ui.pod_settings and format_named(ui.format)[0].sides == sides
    }


def pod_tables(tournament: Tournament, pods: list[tuple[str, list[Player]]]) -> list[Table]:
    """A table for each pod's side and players. None is stored yet."""
    formats, form = pod_formats(tournament), NewPods.sent()
    if (format_id := form.format or next(iter(formats))) not in formats:
        raise InputError("Choose a kind of pod that fits this tournament.")
    chosen = form.collections(format_named(format_id)[0])
    from_a_cube = any(not collection.seats for collection in chosen)
    tables, sharing = [], Counter[str]()
    for number, (side, players) in enumerate(pods, len(tournament.pods) + 1):
        settings = formats[format_id](side, from_a_cube)
        sides = settings.get("sides", [""])
        line = table_line([player.name for player in players], chosen, sides, shuffle=False)
        name = f"{tournament.name[:60]}, " + (f"{side.title()} pod" if side else f"pod {number}")
        table = Table(
            parse_header(line | {"format": format_id, "name": name, "settings": settings})
        )
        sharing[side] += len(players)  # pods that draft the same side share its cards
        if from_a_cube:
            everyone = {"seats": [""] * sharing[side]}
            check_enough_cards(line | everyone, sides, table.state.draft.pool_size)
        tables.append(table)
    return tables
