"""Deck checks during a tournament's round, which count as a check of the player's table."""

from typing import NamedTuple

from flask import url_for

from assistant.decks.checks import DeckList
from assistant.store.entries import Entry
from assistant.tournament.judges import spot_checks
from assistant.tournament.model import Pairing, Tournament
from web.common import auth
from web.common.services import services


class PickedTable(NamedTuple):
    number: int
    address: str


def _still_playing(tournament: Tournament, player: int) -> Pairing | None:
    pairing = tournament.rounds[-1].pairing_of(player) if tournament.rounds else None
    return pairing if pairing and pairing.points is None else None


def _owner(event_id: str, deck_list: DeckList) -> Entry | None:
    """In the newest tournament that uses this list."""
    entries = services().store.entries.with_list(event_id, deck_list)
    return next((entry for entry in entries if not entry.tournament.put_away), None)


def take_table(event_id: str, deck_list: DeckList) -> None:
    """So that no other judge is sent there."""
    owner = _owner(event_id, deck_list)
    if owner and _still_playing(owner.tournament, owner.player.id):
        with services().store.tournaments.editing(owner.tournament_id) as tournament:
            if pairing := _still_playing(tournament, owner.player.id):
                spot_checks.take(tournament, pairing, auth.staff_name())


def picked_table(event_id: str, deck_list: DeckList) -> PickedTable | None:
    """The table that its judge was sent to, and goes back to after this deck."""
    if not (owner := _owner(event_id, deck_list)):
        return None
    tournament_id, tournament, player = owner
    number, pairing = len(tournament.rounds), _still_playing(tournament, player.id)
    check = pairing and spot_checks.at(tournament, number, pairing)
    if not (pairing and check and check.picked):
        return None
    address = url_for(
        "spot_checks.show", tournament_id=tournament_id, round=number, player=player.id
    )
    return PickedTable(pairing.table, address)
