"""The staff's pages for who is playing."""

from collections.abc import Iterable, Mapping

from flask import Response, jsonify, render_template, url_for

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

blueprint = page.new_blueprint("tournament_players", f"{PREFIX}/players")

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
    for side in tournament.rules.sides or ():
        typed, old = tidy(form.identity.get(side, ""))[:MAX_TITLE_LENGTH], shown.get(side, "")
        is_new = edits.changed(f"identity-{side}") and typed != old
        if is_new and (title := typed and _identity_title(typed, side)) != old:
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
def index() -> str:
    tournament = page.load()
    return page.render(
        "players",
        tournament,
        *map(table_topic, tournament.pods),
        decks=Decks(tournament),
        results_from=USUAL_PLAY.results_from,
        with_phones=access.with_phones(tournament),
    )


@blueprint.post("")
def add() -> Response:
    with page.editing() as tournament:
        names = (form := SignUp.sent()).players.splitlines()
        if form.strays:
            names = Decks(tournament).strays
        if not (added := sign_up_all(tournament, names)):
            raise InputError("Type a name first.")
    late = " They are paired from the next round." if tournament.rounds else ""
    return forms.done(message=f"Added {words.count(added, 'player')}.{late}")


@blueprint.post("/import")
def import_players() -> Response:
    """The file's players, without its games."""
    listed = USUAL_PLAY.read_results(*forms.upload()).players.values()
    with page.editing() as tournament:
        before = len(tournament.players)
        roster.add_listed(tournament, listed, page.RNG)
    return forms.done(message=f"Added {words.count(len(tournament.players) - before, 'player')}.")


@blueprint.post("/consent")
def import_consent() -> Response:
    with page.editing() as tournament:
        answered, strangers = apply_consent(tournament, *forms.upload())
    message = f"Loaded {words.count(answered, 'answer')}."
    if strangers:  # one of them may have said no under another spelling
        raise InputError(f"No player here is called {words.join(strangers, 'or')}.", message)
    return forms.done(message=message)


@blueprint.post("/sign-up")
def open_sign_up() -> Response:
    with page.editing() as tournament:
        tournament.signing_up = Switch.sent().on
        if tournament.signing_up:
            roster.require_entries_open(tournament)
    return forms.done()


@blueprint.get("/<int:number>")
def show(number: int) -> str:
    tournament = page.load()
    player, decks = tournament.player(number), Decks(tournament)
    return page.render(
        "player",
        tournament,
        player=player,
        decks=decks.of(player),
        titles=identity_titles(tournament),
        has_been_paired=roster.has_been_paired(tournament, player),
    )


@blueprint.post("/<int:number>")
def change(number: int) -> Response:
    form = Details.sent()
    with page.editing() as tournament:
        player, decks = tournament.player(number), Decks(tournament)
        old_name, identities = player.name, decks.identities(player)
        roster.rename(tournament, player, form.edited("name", old_name))
        roster.set_side(tournament, player, form.edited("side", player.side))
        changed = save_details(tournament, player, identities)
    if player.name != old_name:
        for seat in tournament.seats_of(player):
            renamed = {"type": "rename", "seat": seat.number, "name": player.name}
            services().store.tables.append(seat.table_id, renamed, HOST)
    Decks(tournament).give_identities(player, changed)
    return forms.done(url_for(".index"), "Saved.")


@blueprint.post("/<int:number>/drop")
def drop(number: int) -> Response:
    with page.editing() as tournament:
        roster.set_dropped(tournament, tournament.player(number), Switch.sent().on)
    return forms.done()


@blueprint.post("/<int:number>/remove")
def remove(number: int) -> Response:
    with page.editing() as tournament:
        roster.remove(tournament, player := tournament.player(number))
    access.revoke(tournament, player)
    return forms.done(url_for(".index"), f"Removed {player.name}.")


@blueprint.post("/<int:number>/link")
def link(number: int) -> Response:
    auth.require_host()
    tournament = page.load()
    player = tournament.player(number)
    if LinkForm.sent().has("revoke"):
        access.revoke(tournament, player)
        return forms.done(message=f"{player.name}'s link has been ended.")
    token = access.invite(tournament, player)
    path = url_for("tournament_phone.offer", token=token)
    return jsonify(dialog=render_template("tournament/link.html", who=player.name, path=path))
