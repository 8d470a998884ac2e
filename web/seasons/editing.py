"""The host makes, changes and removes seasons."""

import datetime

from flask import Blueprint, Response, render_template, url_for

from assistant.common.errors import InputError
from web.common import auth, edits, forms
from web.common.services import services

blueprint = Blueprint("season_editing", __name__, url_prefix="/seasons")
blueprint.before_request(auth.require_host)

CHOICES_SHOWN = 30  # the newest, until all are asked for


class SeasonForm(forms.Form):
    name: str = ""
    tournament: list[str]
    first: forms.Day | None = None
    last: forms.Day | None = None

    def in_dates(self) -> set[str]:
        """The tournaments from the first day to the last. One of the two may be left open."""
        if not (self.first or self.last):
            return set()
        first, last = self.first or datetime.date.min, self.last or datetime.date.max
        found = services().store.seasons.held_between(first, last)
        if not found:
            raise InputError("No tournament was held between those dates.")
        return set(found)


class Start(forms.Form):
    tournament: str = ""  # to begin a new season with
    all: forms.Given = False


def _form(season_id: str | None, name: str, chosen: set[str], show_all: bool) -> str:
    choices = services().store.seasons.choices(None if show_all else CHOICES_SHOWN + 1)
    shown = choices if show_all else choices[:CHOICES_SHOWN]
    ticked = [key for key, _, _ in shown if key in chosen]
    return render_template(
        "seasons/edit.html",
        season_id=season_id,
        name=name,
        choices=shown,
        ticked=ticked,
        has_older=len(choices) > len(shown),
        older_chosen=len(chosen) - len(ticked),
    )


def _done(season_id: str, message: str) -> Response:
    return forms.done(url_for("seasons.show", season_id=season_id), message)


@blueprint.get("/new")
def new() -> str:
    start = Start.sent()
    newest = {key for key, _, _ in services().store.seasons.choices(CHOICES_SHOWN)}
    chosen = {start.tournament} - {""}
    return _form(None, "", chosen, start.all or not chosen <= newest)


@blueprint.post("")
def create() -> Response:
    form = SeasonForm.sent()
    season_id = services().store.seasons.add(form.name, {*form.tournament, *form.in_dates()})
    return _done(season_id, "The season is made.")


@blueprint.get("/<season_id>/edit")
def edit(season_id: str) -> str:
    seasons = services().store.seasons
    name, chosen = seasons.name(season_id), seasons.tournament_ids(season_id)
    return _form(season_id, name, chosen, Start.sent().all)


@blueprint.post("/<season_id>")
def save(season_id: str) -> Response:
    """Only the boxes that were changed count, so a form need not list every tournament."""
    form, before = SeasonForm.sent(), set(edits.as_drawn("tournament") or ())
    services().store.seasons.change(
        season_id,
        form.edited("name", None),
        add=set(form.tournament) - before | form.in_dates(),
        drop=before - set(form.tournament),
    )
    return _done(season_id, "Saved.")


@blueprint.post("/<season_id>/remove")
def remove(season_id: str) -> Response:
    services().store.seasons.remove(season_id)
    return forms.done(url_for("seasons.index"), "The season is removed. Its tournaments are kept.")
