"""The staff's pages for who is playing."""

from collections.abc import Iterable, Mapping

from flask import Blueprint, Response, jsonify, render_template, url_for

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.names import tidy
from assistant.games.registry import game_with_side
from assistant.rules.audience import HOST
from assistant.store.hub import table_topic
from assistant.tournament import roster
from assistant.tournament.consent import apply_consent
from assistant.tournament.model import Player, Tournament
from web.common import auth, edits, forms
from web.common.forms import Form, Given, Switch
from web.common.services import services
from web.tables.seats import LinkForm
from web.tournament import access, page
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.styles import USUAL_PLAY

blueprint = Blueprint("tournament_players", __name__, url_prefix=f"{PREFIX}/players")

MAX_PRONOUNS_LENGTH, MAX_TITLE_LENGTH = 30, 120


class Details(Form):
    name: str = ""
    side: str = ""
    pronouns: str = ""
    on_stream: str = ""  # "yes", "no", or unanswered
    identity: dict[str, str]  # titles by side


class SignUp(Form):
    players: str = ""  # one a line
    strays: Given = False  # everyone who has a list but isn't signed up


@blueprint.before_request
def staff_only() -> None:
    auth.require_staff()


def sign_up_all(tournament: Tournament, names: Iterable[str]) -> int:
    given = [name for name in names if tidy(name)]
    for name in given:
        roster.sign_up(tournament, name, page.RNG)
    return len(given)


def identity_titles(tournament: Tournament) -> dict[str, list[str]]:
    """For type-ahead, by side."""
    titles = {}
    for side in tournament.rules.sides or ():
        cards = services().store.cards.catalog(game_with_side(side)).by_id.values()
        titles[side] = sorted(c.title for c in cards if c.is_identity and c.side == side)
    return titles


def save_details(tournament: Tournament, player: Player, shown: Mapping[str, str]) -> list[str]:
    """What players may say about themselves. Gives the sides whose `shown` identity changed."""
    form = Details.sent()
    player.pronouns = tidy(form.edited("pronouns", player.pronouns))[:MAX_PRONOUNS_LENGTH]
    player.on_stream = {"yes": True, "no": False}.get(
        form.edited("on_stream", ""), player.on_stream
    )
    changed = []
    for side in (
        side for side in tournament.rules.sides or () if edits.changed(f"identity-{side}")
    ):
        typed = tidy(form.identity.get(side, ""))[:MAX_TITLE_LENGTH]
        old = shown.get(side, "")
        if typed != old and (title := typed and _identity_title(typed, side)) != old:
            player.identities[side] = title
            changed.append(side)
    return changed


def _identity_title(typed: str, side: str) -> str:
    """With no card data there is nothing to check it against, so it stands as typed."""
    catalog = services().store.cards.catalog(game_with_side(side))
    card = catalog.require(typed) if catalog.downloaded else catalog.find(typed)
    if card and not (card.is_identity and card.side == side):
        raise InputError(f'"{card.title}" is not a {side.title()} identity.')
    return card.title if card else typed


@blueprint.get("")
def index(tournament_id: str) -> str:
    tournament = page.load(tournament_id)
    decks = Decks(services().store, tournament)
    return page.render(
        "players",
        tournament_id,
        tournament,
        *decks.topics,
        *map(table_topic, tournament.pods),
        decks=decks,
        with_phones=access.with_phones(tournament_id, tournament),
    )


@blueprint.post("")
def add(tournament_id: str) -> Response:
    with page.editing(tournament_id) as tournament:
        names = (form := SignUp.sent()).players.splitlines()
        if form.strays:
            names = Decks(services().store, tournament).strays
        if not (added := sign_up_all(tournament, names)):
            raise InputError("Type a name first.")
    late = " They are paired from the next round." if tournament.rounds else ""
    return forms.done(message=f"Added {words.count(added, 'player')}.{late}")


@blueprint.post("/import")
def import_players(tournament_id: str) -> Response:
    """The file's players, without its games."""
    listed = USUAL_PLAY.read_results(*forms.upload()).players.values()
    with page.editing(tournament_id) as tournament:
        before = len(tournament.players)
        roster.add_listed(tournament, listed, page.RNG)
    return forms.done(message=f"Added {words.count(len(tournament.players) - before, 'player')}.")


@blueprint.post("/consent")
def import_consent(tournament_id: str) -> Response:
    with page.editing(tournament_id) as tournament:
        answered, strangers = apply_consent(tournament, *forms.upload())
    message = f"Loaded {words.count(answered, 'answer')}."
    if strangers:  # one of them may have said no under another spelling
        raise InputError(f"No player here is called {words.join(strangers, 'or')}.", message)
    return forms.done(message=message)


@blueprint.post("/sign-up")
def open_sign_up(tournament_id: str) -> Response:
    with page.editing(tournament_id) as tournament:
        tournament.signing_up = Switch.sent().on
        if tournament.signing_up:
            roster.require_entries_open(tournament)
    return forms.done()


@blueprint.get("/<int:number>")
def show(tournament_id: str, number: int) -> str:
    tournament = page.load(tournament_id)
    player, decks = tournament.player(number), Decks(services().store, tournament)
    return page.render(
        "player",
        tournament_id,
        tournament,
        player=player,
        decks=decks.of(player),
        titles=identity_titles(tournament),
        has_been_paired=roster.has_been_paired(tournament, player),
    )


@blueprint.post("/<int:number>")
def change(tournament_id: str, number: int) -> Response:
    store, form = services().store, Details.sent()
    with page.editing(tournament_id) as tournament:
        player, decks = tournament.player(number), Decks(store, tournament)
        old_name, identities = player.name, decks.identities(player)
        roster.rename(tournament, player, form.edited("name", old_name))
        roster.set_side(tournament, player, form.edited("side", player.side))
        changed = save_details(tournament, player, identities)
    if player.name != old_name:
        for seat in tournament.seats_of(player):
            renamed = {"type": "rename", "seat": seat.number, "name": player.name}
            store.tables.append(seat.table_id, renamed, HOST)
    Decks(store, tournament).give_identities(player, changed)
    return forms.done(url_for(".index", tournament_id=tournament_id), "Saved.")


@blueprint.post("/<int:number>/drop")
def drop(tournament_id: str, number: int) -> Response:
    with page.editing(tournament_id) as tournament:
        roster.set_dropped(tournament, tournament.player(number), Switch.sent().on)
    return forms.done()


@blueprint.post("/<int:number>/remove")
def remove(tournament_id: str, number: int) -> Response:
    with page.editing(tournament_id) as tournament:
        roster.remove(tournament, player := tournament.player(number))
    access.revoke(tournament_id, tournament, player)
    return forms.done(url_for(".index", tournament_id=tournament_id), f"Removed {player.name}.")


@blueprint.post("/<int:number>/link")
def link(tournament_id: str, number: int) -> Response:
    auth.require_host()
    tournament = page.load(tournament_id)
    player = tournament.player(number)
    if LinkForm.sent().has("revoke"):
        access.revoke(tournament_id, tournament, player)
        return forms.done(message=f"{player.name}'s link has been ended.")
    token = access.invite(tournament_id, tournament, player)
    path = url_for("tournament_phone.offer", tournament_id=tournament_id, token=token)
    return jsonify(dialog=render_template("tournament/link.html", who=player.name, path=path))
