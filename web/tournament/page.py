"""What all of a tournament's pages are given."""

import random
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from flask import render_template

from assistant.rules.audience import HOST
from assistant.store.hub import tournament_topic
from assistant.table.table import Table
from assistant.tournament import cut, rounds
from assistant.tournament.model import Pairing, Points, Tournament
from web.common import auth
from web.common.live import follow
from web.common.services import services
from web.tournament.access import own_player
from web.tournament.styles import STYLES, USUAL_PLAY, play_of, style_of

PREFIX = "/tournaments/<tournament_id>"
RNG = random.SystemRandom()


def load(tournament_id: str) -> Tournament:
    return services().store.tournaments.get(tournament_id)


def editing(tournament_id: str) -> AbstractContextManager[Tournament]:
    return services().store.tournaments.editing(tournament_id)


def readable_tables(table_ids: Iterable[str]) -> dict[str, Table]:
    """A damaged pod must not stop the rounds."""
    return {key: table for key in table_ids if (table := services().store.tables.find(key))}


def stage_of(tournament: Tournament) -> str:
    number = len(tournament.rounds)
    if cut.champion(tournament):
        return "Finished"
    if not number:
        return "Before round 1" if tournament.pods else "Signing up"
    name, planned = cut.round_name(tournament, number), rounds.planned_rounds(tournament)
    return f"{name} of {planned}" if number <= planned and not tournament.seeds else name


def result_in_words(tournament: Tournament, pairing: Pairing, points: Points) -> str:
    if points[0] == points[1]:
        return "Tie" if points[0] else "Neither won"
    return f"{tournament.players[pairing.players[points[1] > points[0]]].name} won"


def public_drawing(tournament_id: str, tournament: Tournament) -> dict[str, Any]:
    """None of it depends on who is asking."""
    return {
        "tournament_id": tournament_id,
        "tournament": tournament,
        "rules": tournament.rules,
        "players": tournament.players,
        "style": STYLES[style_of(tournament.rules)],
        "play": play_of(tournament.rules),
        "results_from": USUAL_PLAY.results_from,
        "stage": stage_of(tournament),
        "champion": cut.champion(tournament),
        "current": tournament.rounds[-1] if tournament.rounds else None,
        "round_name": partial(cut.round_name, tournament),
        "in_words": partial(result_in_words, tournament),
    }


def render(
    template: str, tournament_id: str, tournament: Tournament, *topics: str, **extra: Any
) -> str:
    """A page that follows the tournament, and these topics too."""
    follow(tournament_topic(tournament_id), *topics)
    who = auth.audience()
    return render_template(
        f"tournament/{template}.html",
        **public_drawing(tournament_id, tournament),
        is_staff=who.runs_the_table,
        is_host=who == HOST,
        me=own_player(tournament_id, tournament),
        **extra,
    )
