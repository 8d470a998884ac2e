"""What all of a tournament's pages are given."""

import random
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from flask import Blueprint, current_app, g, render_template

from assistant.rules.audience import HOST
from assistant.store.hub import tournament_topic
from assistant.table.table import Table
from assistant.tournament import cut, rounds
from assistant.tournament.cut.sides import higher_seed
from assistant.tournament.model import Pairing, Points, Tournament
from assistant.tournament.standings import Standing
from web.common import auth
from web.common.live import follow
from web.common.services import services
from web.tournament.access import own_player
from web.tournament.styles import STYLES, play_of, style_of

PREFIX = "/tournaments/<tournament_id>"
RNG = random.SystemRandom()


def new_blueprint(name: str, prefix: str = "") -> Blueprint:
    """Its routes find the address's tournament in `g.tournament_id`, and `url_for` fills it in."""
    blueprint = Blueprint(name, __name__, url_prefix=prefix)

    @blueprint.url_value_preprocessor
    def take_id(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.tournament_id = (values or {}).pop("tournament_id", None)

    @blueprint.url_defaults
    def give_id(endpoint: str, values: dict[str, Any]) -> None:
        if current_app.url_map.is_endpoint_expecting(endpoint, "tournament_id"):
            values.setdefault("tournament_id", g.get("tournament_id"))

    return blueprint


def load() -> Tournament:
    return services().store.tournaments.get(g.tournament_id)


def editing() -> AbstractContextManager[Tournament]:
    return services().store.tournaments.editing(g.tournament_id)


def placings() -> list[Standing]:
    return services().store.tournaments.placings(g.tournament_id)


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


def render_public(template: str, tournament: Tournament, *topics: str, **extra: Any) -> str:
    """A page that follows the tournament and these topics. It isn't told who is asking."""
    follow(tournament_topic(g.tournament_id), *topics)
    return render_template(
        f"tournament/{template}.html",
        tournament=tournament,
        rules=tournament.rules,
        players=tournament.players,
        style=STYLES[style_of(tournament.rules)],
        play=play_of(tournament.rules),
        stage=stage_of(tournament),
        champion=cut.champion(tournament),
        current=tournament.rounds[-1] if tournament.rounds else None,
        round_name=partial(cut.round_name, tournament),
        higher_seed=partial(higher_seed, tournament),
        in_words=partial(result_in_words, tournament),
        **extra,
    )


def render(template: str, tournament: Tournament, *topics: str, **extra: Any) -> str:
    who = auth.audience()
    extra.update(is_staff=who.runs_the_table, is_host=who == HOST, me=own_player(tournament))
    return render_public(template, tournament, *topics, **extra)
