"""What staff do to a round: pair it, time it, change it and record it."""

from typing import Literal

from flask import Response, url_for

from assistant.common import words
from assistant.common.errors import InputError
from assistant.tournament import editing, results, rounds
from assistant.tournament.clock import Clock
from assistant.tournament.cut import corrections, sides
from assistant.tournament.doubts import seeding_doubt
from assistant.tournament.model import MOST_MINUTES, Elimination, Pairing
from web.common import edits, forms
from web.common.forms import Amount, Form, Given, Whole
from web.common.services import services
from web.tournament import page, tracking
from web.tournament.page import PREFIX
from web.tournament.players import staff_only

blueprint = page.new_blueprint("tournament_rounds", PREFIX)
blueprint.before_request(staff_only)


class RoundForm(Form):
    """What the buttons on a round's page send. `do` says which of a route's acts is meant."""

    do: str = ""
    after: Whole | None = None  # how many rounds the page showed, so that two presses act once
    size: Whole = 2
    elimination: Elimination = "single"
    side: str = ""
    round: Whole = 0
    pairing: Whole = 0
    game: Whole = 0
    table: Whole = 0
    minutes: Amount = 0
    outcome: str = ""
    whole: Given = False  # the outcome is for the round, and not for one game

    def whole_minutes(self, least: int = 0) -> int:
        if self.minutes != int(self.minutes) or not least <= self.minutes <= MOST_MINUTES:
            raise InputError(f"Give whole minutes, from {least} to {MOST_MINUTES}.")
        return int(self.minutes)


class ByHand(Form):
    round: Whole = 0
    player: Whole = 0
    opponent: Literal["bye", "out"] | Whole = 0


@blueprint.post("/rounds")
def advance() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        if form.after not in (None, len(tournament.rounds)):
            raise InputError("The rounds have changed since this page was drawn.")
        match form.do:
            case "pair":
                rounds.pair_next(tournament, page.RNG)
            case "cut":
                rounds.start_cut(tournament, form.size, form.elimination)
            case "elimination":
                rounds.set_elimination(tournament, form.elimination)
            case "end":
                rounds.end_without_cut(tournament)
            case "reopen":
                rounds.reopen(tournament)
            case "take-back":
                rounds.take_back(tournament)
            case "put-back":
                rounds.put_back(tournament)
            case _:
                raise InputError("Say what to do with the rounds.")
    return forms.done(url_for("tournaments.show"))


@blueprint.post("/clock")
def clock() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        round_, now = tournament.round(form.round), services().store.time.now()
        match form.do:
            case "start":
                round_.clock = round_.clock.started(now)
            case "pause":
                round_.clock = round_.clock.paused(now)
            case "extend":
                round_.clock = round_.clock.extended(60 * form.whole_minutes(least=-MOST_MINUTES))
            case "set":
                fresh = Clock.of_minutes(form.whole_minutes())
                round_.clock = fresh.started(now) if round_.clock.is_running else fresh
            case _:
                raise InputError("Say what to do with the clock.")
    return forms.done()


@blueprint.post("/time")
def call_time() -> Response:
    """A table with an extension is left alone until its own time is up."""
    tournament = page.load()
    round_, now = tournament.round(RoundForm.sent().round), services().store.time.now()
    if round_.clock.seconds_left(now) > 0:
        raise InputError("There is time left on the clock.")
    due = [p for p in round_.unreported if round_.clock_at(p).seconds_left(now) <= 0]
    called = tracking.call_time(tournament, round_, due)
    message = f"Called time at {words.count(called, 'tracked game')}."
    if later := [pairing.table for pairing in round_.unreported if pairing not in due]:
        message += f" Still on extra time: table {words.join(later)}."
    return forms.done(message=message)


@blueprint.post("/result")
def result() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        (round_, pairing), message = tournament.pairing(form.pairing), ""
        if form.whole:
            results.agree(tournament, form.pairing, form.outcome)
        elif round_.in_cut:
            pairing.game(form.game)  # refuses a second game, which the cut doesn't have
            now = services().store.time.now()
            message = _undone(corrections.record(tournament, form.pairing, form.outcome, now))
        else:
            results.record(tournament, form.pairing, form.game, form.outcome)
    return forms.done(message=message if round_.in_cut else seeding_doubt(tournament))


def _undone(games: list[Pairing]) -> str:
    if not games:
        return ""
    return (
        f"This takes {words.count(len(games), 'later game')} out of the bracket. "
        "Changing the result back restores what was there."
    )


@blueprint.post("/pairing")
def change_pairing() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        round_, pairing = tournament.pairing(form.pairing)
        match form.do:
            case "extend":
                if edits.changed("minutes"):
                    pairing.extra_minutes = form.whole_minutes()
            case "move":
                if edits.changed("table"):
                    editing.move_to_table(round_, pairing, form.table)
            case "swap-sides":
                editing.swap_sides(tournament, pairing)
            case "give-side":
                sides.give_side(tournament, form.pairing, form.side)
            case "untrack":
                pairing.game(form.game).table_id = None
            case _:
                raise InputError("Say what to do with the pairing.")
    return forms.done()


@blueprint.post("/by-hand")
def pair_by_hand() -> Response:
    form = ByHand.sent()
    with page.editing() as tournament:
        round_, player = tournament.round(form.round), form.player
        match form.opponent:
            case "bye":
                editing.give_bye(tournament, round_, player)
            case "out":
                editing.leave_out(tournament, round_, player)
            case _:
                editing.pair_by_hand(tournament, round_, player, form.opponent)
    return forms.done(message="The pairings have been changed.")


@blueprint.post("/track")
def track() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        table_id = tracking.open_game(tournament, form.pairing, form.game)
    return forms.done(url_for("tables.table", table_id=table_id))
