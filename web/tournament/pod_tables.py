"""The tables for a tournament's new pods, as the host's form describes them."""

from collections import Counter
from typing import Any

from flask import request

from assistant.destiny.deck_rules import DRAFT as DESTINY_DRAFT
from assistant.destiny.deck_rules import SEALED as DESTINY_SEALED
from assistant.draft.setup import check_enough_cards, table_line
from assistant.errors import InputError
from assistant.netrunner.cube import DRAFT as NETRUNNER_DRAFT
from assistant.registry import format_named
from assistant.table import Table, parse_header
from assistant.tournament.model import Player, Tournament
from web.games.draft.setup import chosen_collections
from web.pages import forms

LARGEST_POD = NETRUNNER_DRAFT.players[-1]


def pod_formats(tournament: Tournament) -> list[str]:
    """All are of one game."""
    return [NETRUNNER_DRAFT.id] if tournament.rules.sides else [DESTINY_DRAFT, DESTINY_SEALED]


def _settings(format_id: str, side: str) -> dict[str, Any]:
    registration = request.form.get("registration", "none")
    if format_id == DESTINY_SEALED:
        return {}
    if format_id == DESTINY_DRAFT:
        return {"registration": registration, "redraft": "redraft" in request.form}
    return {
        "registration": registration,
        "sides": [side] if side else list(NETRUNNER_DRAFT.sides),
        "boosters": forms.whole_number("boosters", NETRUNNER_DRAFT.boosters),
        "pack_size": forms.whole_number("pack_size", NETRUNNER_DRAFT.pack_size),
    }


def pod_tables(tournament: Tournament, pods: list[tuple[str, list[Player]]]) -> list[Table]:
    """A table for each pod's side and players. None is stored yet."""
    formats = pod_formats(tournament)
    if (format_id := request.form.get("format", formats[0])) not in formats:
        raise InputError("Choose a kind of pod that fits this tournament.")
    chosen = chosen_collections(format_named(format_id)[0])
    from_a_cube = any(not collection.seats for collection in chosen)
    if format_id == NETRUNNER_DRAFT.id and not from_a_cube:
        raise InputError("Choose the cube to draft.")
    tables, sharing = [], Counter[str]()
    for number, (side, players) in enumerate(pods, len(tournament.pods) + 1):
        settings = _settings(format_id, side)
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
