"""Who may read the cut's lists, and the pages where they do."""

from typing import Any, get_args

from flask import Response, abort, g, render_template, url_for

from assistant.common.errors import InputError, NotFoundError
from assistant.store.hub import tournament_topic
from assistant.store.streams import COMMENTATORS
from assistant.tournament.model import Player, Readers, Tournament
from web.common import auth, forms
from web.common.forms import Switch
from web.common.live import EVERY_PAGE, follow
from web.common.services import services
from web.tables.seats import link_dialog
from web.tournament import access, page
from web.tournament.cut_lists import CutLists
from web.tournament.page import PREFIX

blueprint = page.new_blueprint("open_lists")

# The scope of a commentators' link that opens only a tournament's lists, for when no game of it
# is tracked. A table's link has the scope COMMENTATORS.
LISTS_ONLY = "commentary-lists"


class Opening(Switch):
    to: str = ""  # without it, they are closed to all


def _is_open_to(tournament: Tournament, readers: Readers) -> bool:
    return bool(tournament.seeds) and not {readers, "everyone"}.isdisjoint(tournament.lists_open_to)


@blueprint.app_template_global()
def may_read_lists(tournament: Tournament, player: Player | None) -> bool:
    """For this browser, which is that player's. Staff may read every list anyway."""
    if auth.audience().runs_the_table:
        return bool(tournament.seeds)
    is_in_cut = player is not None and player.id in tournament.seeds
    return _is_open_to(tournament, "players" if is_in_cut else "everyone")


@blueprint.app_template_global()
def open_lists_at(table_id: str) -> list[Player] | None:
    """For a table's commentators: its players who are in the cut. None while lists are closed."""
    follow("tournaments")
    tournaments = services().store.tournaments
    key = tournaments.id_of(table_id)
    if key is None or not _is_open_to(tournament := tournaments.get(key), "commentators"):
        return None
    seated = tournament.seated_at(table_id).values()
    return [tournament.players[player] for player in tournament.seeds if player in seated]


def _reading(tournament: Tournament, may_read: bool, number: int | None) -> dict[str, Any]:
    """What the pages are given. A closed one stays live, so that it fills in when lists open."""
    if not may_read:
        return {"lists": None}
    if number is not None and number not in tournament.seeds:
        raise NotFoundError("There is no such player in the cut.")
    return {"lists": CutLists(tournament), "chosen": tournament.players.get(number or 0)}


@blueprint.get(f"{PREFIX}/lists")
@blueprint.get(f"{PREFIX}/lists/<int:number>")
def show(number: int | None = None) -> str:
    tournament = page.load()
    may_read = may_read_lists(tournament, access.own_player(tournament))
    return page.render("open_lists", tournament, **_reading(tournament, may_read, number))


@blueprint.get("/commentary/<token>/lists")
@blueprint.get("/commentary/<token>/lists/<int:number>")
def for_commentators(token: str, number: int | None = None) -> str:
    store = services().store
    table_id = store.passes.holder(COMMENTATORS, token)
    if table_id and auth.own_seat(table_id):
        abort(403, "This browser holds a seat at that table, so it can't be a commentator's.")
    key = store.tournaments.id_of(table_id) if table_id else store.passes.holder(LISTS_ONLY, token)
    if key is None and table_id:
        abort(404, "This link's table is no part of a tournament. Ask the host for another link.")
    if key is None:
        abort(404, "This link has been ended or replaced. Ask the host for a new one.")
    follow(tournament_topic(key))
    tournament = store.tournaments.get(key)
    return render_template(
        "tournament/commentators_lists.html",
        tournament=tournament,
        table_page=table_id and url_for("commentary.page", token=token),
        **_reading(tournament, _is_open_to(tournament, "commentators"), number),
    )


@blueprint.app_template_global()
def commentators_links(tournament: Tournament) -> tuple[bool, dict[str, str]]:
    """Whether it has its own link, and the names of its tables that have one, by id."""
    store = services().store
    own = (key for key in tournament.table_ids if store.tournaments.id_of(key) == g.tournament_id)
    linked = sorted(store.passes.holders(COMMENTATORS).intersection(own))
    tables = page.readable_tables(linked)
    names = {key: tables[key].header.name if key in tables else "" for key in linked}
    return g.tournament_id in store.passes.holders(LISTS_ONLY), names


@blueprint.post(f"{PREFIX}/lists")
def open_or_close() -> Response:
    auth.require_host()
    form = Opening.sent()
    with page.editing() as tournament:
        if form.to not in get_args(Readers) and (form.on or form.to):
            raise InputError("Lists open to the cut's players, the commentators or everyone.")
        if form.on and not tournament.seeds:
            raise InputError("Make the cut first: only its players' lists can be opened.")
        others = tournament.lists_open_to if form.to else []
        tournament.lists_open_to = [
            each for each in get_args(Readers) if (form.on if each == form.to else each in others)
        ]
    return forms.done()


@blueprint.post(f"{PREFIX}/lists/link")
def change_link() -> Response:
    auth.require_host()
    page.load()
    passes = services().store.passes
    if Switch.sent().on:
        path = url_for(".for_commentators", token=passes.issue(LISTS_ONLY, g.tournament_id))
        reply = link_dialog(path, "Only for the commentators: keep it off the stream", once=False)
    else:
        passes.revoke(LISTS_ONLY, g.tournament_id)
        reply = forms.done(message="The link to the lists has been ended.")
    services().hub.notify(EVERY_PAGE)
    return reply
