"""The judges' pages for penalties: giving one, withdrawing one, and the log."""

import datetime
import secrets

from flask import Response, g, url_for

from assistant.common.errors import InputError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.files import csv_text
from assistant.common.names import tidy
from assistant.store.entries import Entry
from assistant.tournament.judges import penalties, spot_checks
from assistant.tournament.judges.rulings import MAX_NOTE_LENGTH, Penalty
from assistant.tournament.model import Player, Tournament
from web.common import auth, forms
from web.common.forms import Form, Trimmed, Whole
from web.common.services import services
from web.tournament import page
from web.tournament.page import PREFIX
from web.tournament.penalty_choices import choices
from web.tournament.penalty_sources import Source, may_see_secrets
from web.tournament.players import staff_only

blueprint = page.new_blueprint("penalties", PREFIX)
blueprint.before_request(staff_only)
blueprint.add_app_template_global(penalties.effect, "penalty_effect")

HIDDEN_NOTE = (
    "This note may name hidden cards. The host can read it with that table's judge's view open."
)
CSV_HEADINGS = (
    *("time", "round", "player", "penalty", "note", "judge", "effect"),
    *("status", "withdrawn at", "withdrawn by"),
)


class PenaltyForm(Form):
    key: str = ""
    player: Whole = 0
    choice: str = ""  # a key of `choices`
    note: Trimmed = ""
    secret_table: str = ""
    judge: str = ""

    def as_penalty(self) -> Penalty:
        """Its kind is settled once the choice is found to be still on offer."""
        return Penalty(
            key=f"{self.key[:MAX_NAME_LENGTH]} {self.choice}",
            player=self.player,
            kind="warning",
            note=self.note.replace("\r\n", "\n").replace("\0", ""),
            secret_table=self.secret_table or None,
            judge=tidy(self.judge)[:MAX_NAME_LENGTH] or auth.staff_name(),
            time=_now(),
        )


def _now() -> datetime.datetime:
    return datetime.datetime.now().astimezone().replace(microsecond=0)


@blueprint.app_template_global()
def penalty_record(tournament: Tournament, player: Player) -> list[Entry]:
    """Where the player has penalties that stand: this tournament first, and then the newest."""
    if "penalised_elsewhere" not in g:
        g.penalised_elsewhere = services().store.entries.penalised_elsewhere(g.tournament_id)
    elsewhere = g.penalised_elsewhere.get(player.player_id, [])
    return [x for x in (Entry(g.tournament_id, tournament, player), *elsewhere) if x.penalties]


@blueprint.app_template_global()
def penalty_note(penalty: Penalty) -> str:
    is_hidden = penalty.secret_table and not may_see_secrets(penalty.secret_table)
    return HIDDEN_NOTE if is_hidden else penalty.note


@blueprint.get("/penalties")
def index() -> str:
    return page.render("penalties", page.load())


@blueprint.get("/penalties/new")
def new() -> str:
    tournament, source = page.load(), Source.sent()
    if not source.player:
        return page.render("penalty_whom", tournament, source=source, note=source.note())
    player = tournament.player(source.player)
    return page.render(
        "penalty",
        tournament,
        player=player,
        choices=choices(tournament, player),
        note=source.note(),
        longest_note=MAX_NOTE_LENGTH,
        key=secrets.token_hex(8),
        signed_in_as=auth.staff_name(),
    )


@blueprint.post("/penalties")
def give() -> Response:
    form = PenaltyForm.sent()
    if not (form.choice and form.key):
        raise InputError("Choose the penalty.")
    penalty = form.as_penalty()
    if penalty.secret_table:
        services().store.tables.get(penalty.secret_table)
    with page.editing() as tournament:
        player = tournament.player(form.player)
        if earlier := penalties.sent_before(tournament, penalty):
            penalty = earlier
        elif choice := choices(tournament, player).get(form.choice):
            penalty.kind = choice.kind
            penalties.give(tournament, penalty, choice.game)
        else:
            raise InputError(
                f"{player.name}'s game has changed since you chose, so no penalty was given. "
                "Look at the choices again."
            )
    message = f"{player.name}: {penalty.kind}. {penalties.effect(tournament, penalty)}"
    return forms.done(_way_back(tournament, player), message.strip())


def _way_back(tournament: Tournament, player: Player) -> str:
    """To the table that is being checked, which may yet need its extra time; or else the log."""
    number = len(tournament.rounds)
    pairing = tournament.rounds[-1].pairing_of(player.id) if number else None
    if pairing and spot_checks.at(tournament, number, pairing):
        return url_for("spot_checks.show", round=number, player=player.id)
    return url_for(".index")


@blueprint.post("/penalties/<int:number>/withdraw")
def withdraw(number: int) -> Response:
    with page.editing() as tournament:
        penalty = penalties.withdraw(tournament, number, auth.staff_name(), _now())
    return forms.done(message=f"Withdrawn. {penalty.undone}".strip())


@blueprint.get("/penalties.csv")
def export() -> Response:
    tournament = page.load()
    rows = [
        (
            x.time.isoformat(),
            x.round_name,
            tournament.players[x.player].name,
            x.kind,
            penalty_note(x),
            x.judge,
            penalties.effect(tournament, x),
            "stands" if x.stands else "withdrawn",
            x.withdrawn_time.isoformat() if x.withdrawn_time else "",
            x.withdrawn_by,
        )
        for x in tournament.penalties.values()
    ]
    return forms.download_csv(csv_text([CSV_HEADINGS, *rows]), f"{tournament.name} - penalties.csv")
