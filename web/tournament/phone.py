"""A player's own page: where to sit, the clock, reporting, and their details and lists."""

from flask import Response, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.common import words
from assistant.common.errors import InputError, NotFoundError
from assistant.common.names import name_key
from assistant.store.hub import table_topic
from assistant.tournament import cut, results, roster
from assistant.tournament.cut import sides
from assistant.tournament.model import Pairing, Player, Round, Tournament
from web.common import auth, forms
from web.common.forms import ListForm
from web.common.services import services
from web.tournament import access, bracket, page, tracking
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.players import Details, identity_titles, save_details
from web.tournament.running import RoundForm

blueprint = page.new_blueprint("tournament_phone", PREFIX)


def _own_pairing(tournament: Tournament, player: Player) -> tuple[Round, Pairing]:
    round_, pairing = tournament.pairing(RoundForm.sent().pairing)
    if player.id not in pairing.players:
        abort(403, "That is not your game.")
    return round_, pairing


@blueprint.post("/join")
def join() -> Response:
    with page.editing() as tournament:
        if not tournament.signing_up:
            abort(403, "Sign-up is closed. Ask the host to add you.")
        if own := access.own_player(tournament):
            raise InputError(f"You are signed up already, as {own.name}.")
        name = Details.sent().name
        # Otherwise anyone could read a list by signing up under the name that it bears.
        if name_key(name) in map(name_key, Decks(tournament).strays):
            raise InputError("The host has a deck list under that name. Ask them for your link.")
        player = roster.sign_up(tournament, name, page.RNG)
        save_details(tournament, player, {})
    return access.admit(player)


@blueprint.get("/claim/<token>")
def offer(token: str) -> ResponseReturnValue:
    """Only a tap claims it: scanner apps and chat programs open links to preview them."""
    tournament = page.load()
    try:
        player = access.invited(tournament, token)
    except NotFoundError:
        if not access.own_player(tournament):
            raise
        return redirect(url_for(".own_page"))  # opened once more
    return render_template("tournament/claim.html", player=player, tournament=tournament)


@blueprint.post("/claim/<token>")
def claim(token: str) -> Response:
    return access.admit(access.invited(page.load(), token))


@blueprint.get("/me")
def own_page() -> ResponseReturnValue:
    tournament = page.load()
    if access.has_only_a_games_seat(tournament):
        return redirect(url_for("tournaments.show"))
    player = access.require_player(tournament)
    # A result may be missing from an earlier round, if the host has cleared it.
    owed = (r for r in tournament.rounds if r.pairing_of(player.id) in r.unreported)
    round_ = next(owed, tournament.rounds[-1] if tournament.rounds else None)
    pairing = round_ and round_.pairing_of(player.id)
    tracked = tracking.tracked_games(tournament, round_, [pairing]) if round_ and pairing else {}
    decks = Decks(tournament)
    placings = enumerate(page.placings(), 1)
    return page.render(
        "me",
        tournament,
        round=round_,
        pairing=pairing,
        tracked=tracked,
        may_choose=round_ and pairing and sides.may_choose(tournament, round_, pairing, player.id),
        is_still_in=player.id in cut.still_in(tournament),
        drawing=bracket.draw(tournament),
        outcomes=results.outcomes(tournament.rules, round_) if round_ else {},
        place=next((each for each in placings if each[1].player.id == player.id), None),
        decks=decks.of(player),
        two_lists=decks.sides_with_two_lists(player),
        may_register=not roster.has_been_paired(tournament, player),
        titles=identity_titles(tournament),
    )


@blueprint.post("/me")
def change_details() -> Response:
    with page.editing() as tournament:
        player = access.require_player(tournament)
        decks = Decks(tournament)
        identities = decks.identities(player)
        changed = save_details(tournament, player, identities)
        if any(map(identities.get, changed)) and roster.has_been_paired(tournament, player):
            raise InputError("You have been paired, so only the host can change your identity.")
    decks.give_identities(player, changed)
    return forms.done(message="Saved.")


@blueprint.post("/me/drop")
def drop() -> Response:
    with page.editing() as tournament:
        player = access.require_player(tournament)
        roster.set_dropped(tournament, player, True)
    return forms.done()


@blueprint.post("/me/report")
def report() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        player = access.require_player(tournament)
        results.report(tournament, form.pairing, form.game, player.id, form.outcome)
    return forms.done()


@blueprint.post("/me/side")
def choose_side() -> Response:
    form = RoundForm.sent()
    with page.editing() as tournament:
        player = access.require_player(tournament)
        sides.choose_side(tournament, form.pairing, player.id, form.side)
    return forms.done()


@blueprint.post("/me/time")
def call_time() -> Response:
    tournament = page.load()
    round_, pairing = _own_pairing(tournament, access.require_player(tournament))
    if round_.clock_at(pairing).seconds_left(services().store.time.now()) > 0:
        raise InputError("There is time left on your table's clock.")
    tracking.call_time(tournament, round_, [pairing])
    return forms.done(message="Time has been called.")


@blueprint.post("/me/lists")
def register_lists() -> Response:
    tournament = page.load()
    player = access.require_player(tournament)
    if roster.has_been_paired(tournament, player):
        raise InputError("You have been paired, so only a judge can change your lists.")
    files, pasted = forms.uploads("files"), ListForm.sent().pasted
    files += [(pasted.encode(), "The pasted list")] if pasted.strip() else []
    if not files:
        raise InputError("Choose a file, or paste a list.")
    registered = Decks(tournament).register(player, files)
    Decks(tournament).give_identities(player)
    return forms.done(message=f"Registered {words.count(len(registered), 'list')}.")


@blueprint.post("/me/game")
def sit_down() -> Response:
    """Only staff open a tracked game, because cameras may move to a new table."""
    tournament, index = page.load(), RoundForm.sent().game
    player = access.require_player(tournament)
    pairing = _own_pairing(tournament, player)[1]
    if not (table_id := pairing.game(index).table_id):
        raise InputError("This game isn't being tracked. Ask the host to open it.")
    return _take_seat(table_id, pairing.by_side(index).index(player.id) + 1)


@blueprint.post("/me/pod")
def sit_at_pod() -> Response:
    player = access.require_player(page.load())
    if player.seat is None:
        raise InputError("You have no seat at a pod.")
    return _take_seat(player.seat.table_id, player.seat.number)


def _take_seat(table_id: str, seat: int) -> Response:
    """As if the host had shown the seat's link. If someone had it before, the table is told."""
    tokens = services().store.tokens
    response = forms.done(url_for("seats.own_page", table_id=table_id))
    if auth.own_seat(table_id) != seat:
        auth.remember(response, tokens.claim(tokens.invite(table_id, seat)), table_id)
        services().hub.notify(table_topic(table_id), "links")
    return response
