"""Starting a penalty from a check or a finding: the links, and the note that each one fills in."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import Blueprint, url_for

from assistant.common.errors import NotFoundError
from assistant.decks.checks import DeckList
from assistant.rules.audience import HOST, JUDGE, PUBLIC
from assistant.store.hub import table_topic
from assistant.tournament.judges.rulings import MAX_NOTE_LENGTH
from web.common import auth
from web.common.forms import Form, Whole
from web.common.live import follow
from web.common.services import services
from web.decks.events import Registered, open_check, open_event

blueprint = Blueprint("penalty_sources", __name__)


class Note(NamedTuple):
    text: str = ""
    secret_table: str | None = None  # whose hidden cards it may name


class Source(Form):
    """The address of the page that gives a penalty."""

    player: Whole = 0
    among: list[Whole]  # the players that a finding names, if it names several
    check: str = ""
    deck: str = ""  # a list's id
    table: str = ""
    finding: str = ""

    def note(self) -> Note:
        """Empty if its source has gone meanwhile, so that what the judge has typed stays."""
        try:
            text, secret_table = self._read()
        except NotFoundError:
            return Note()
        return Note(text[:MAX_NOTE_LENGTH], secret_table)

    def _read(self) -> Note:
        if self.check:
            return _of_check(self.check)
        if self.deck:
            return _of_list(self.deck)
        return _of_finding(self.table, self.finding) if self.table else Note()


def _of_check(check_id: str) -> Note:
    _, checker, check = open_check(check_id)
    if not (result := check.result):
        return Note()
    heading = f"{check.deck_list.side} deck check: {result.summary}".strip()
    stale = checker.stale_data  # the age of the card data is no fault of the player's
    faults = [line for line in result.findings if not (stale and line.startswith(stale.message))]
    lines = [heading[0].upper() + heading[1:], *faults, result.note]
    return Note("\n".join(filter(None, lines)), checker.event.table_id)


def _of_list(list_id: str) -> Note:
    event_id, deck_list = services().store.decks.lists.get(list_id)
    checker = open_event(event_id)
    legality = Registered(list_id, deck_list, checker, None).legality
    faults = [x.message for x in legality.findings if x.severity == "violation"] if legality else []
    heading = f"{deck_list.side} list:".strip().capitalize()
    return Note(" ".join([heading, *faults]) if faults else "", checker.event.table_id)


def _of_finding(table_id: str, finding_id: str) -> Note:
    table = services().store.tables.get(table_id)

    def message(view: Mapping[str, Any]) -> str:
        return next((x["message"] for x in view["findings"] if x["id"] == finding_id), "")

    text = message(table.view(JUDGE if may_see_secrets(table_id) else HOST))
    return Note(text, None if text == message(table.view(PUBLIC)) else table_id)


def may_see_secrets(table_id: str) -> bool:
    """The host may be playing, so sees them only as that table's judge's view allows."""
    if auth.audience() == JUDGE:
        return True
    follow(table_topic(table_id))
    tables = services().store.tables
    table = tables.find(table_id)
    return bool(table and (not table.has_secrets or tables.judge_view(table_id)[0]))


@blueprint.app_template_global()
def penalty_links(event_id: str, deck_list: DeckList, **source: Any) -> list[tuple[str, str]]:
    """For the judges' pages of a list: the name and address of each tournament that uses it."""
    return [
        (tournament.name, url_for("penalties.new", tournament_id=key, player=player.id, **source))
        for key, tournament, player in services().store.entries.with_list(event_id, deck_list)
        if not tournament.put_away
    ]


@blueprint.app_template_global()
def penalty_link(table_id: str, finding: Mapping[str, Any]) -> str | None:
    """For a table's pages. None unless staff are asking, and the table is a tournament's."""
    tournaments = services().store.tournaments
    if not auth.audience().runs_the_table or not (key := tournaments.id_of(table_id)):
        return None
    seated = tournaments.get(key).seated_at(table_id)
    named = [seated[seat] for seat in finding["seats"] or seated if seat in seated]
    who: dict[str, Any] = {"player": named[0]} if len(named) == 1 else {"among": named}
    return url_for("penalties.new", tournament_id=key, table=table_id, finding=finding["id"], **who)
