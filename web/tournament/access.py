"""Which player a browser belongs to. A link is claimed once, and traded for a cookie."""

from flask import Response, abort, g, url_for

from assistant.common.errors import NotFoundError
from assistant.store.hub import tournament_topic
from assistant.tournament.model import Player, Seat, Tournament
from web.common import auth, cookies, forms
from web.common.live import EVERY_PAGE
from web.common.services import services

# The scopes of the stored passes, and the cookie's name. Each is followed by the tournament's id.
PHONES, INVITATIONS, COOKIE = "player:", "player-invitation:", "tableside_player_"


def own_player(tournament: Tournament) -> Player | None:
    """By the player's own link, or by the seat that they claimed at their pod."""
    for token in cookies.values(COOKIE + g.tournament_id):
        holder = services().store.passes.holder(PHONES + g.tournament_id, token)
        if holder and int(holder) in tournament.players:
            return tournament.players[int(holder)]
    numbers = ((pod, auth.own_seat(pod)) for pod in tournament.pods)
    seats = [Seat(table_id=pod, number=number) for pod, number in numbers if number]
    return next((player for player in tournament.players.values() if player.seat in seats), None)


def has_only_a_games_seat(tournament: Tournament) -> bool:
    """That seat may be on a borrowed phone, so it doesn't open the player's lists or picks."""
    games = tournament.table_ids.difference(tournament.pods)
    return not own_player(tournament) and any(map(auth.own_seat, games))


def require_player(tournament: Tournament) -> Player:
    return own_player(tournament) or abort(403, "Ask the host for your link.")


def with_phones(tournament: Tournament) -> set[int]:
    store = services().store
    claimed = {pod: store.tokens.claims(pod)[0] for pod in tournament.pods}
    return set(map(int, store.passes.holders(PHONES + g.tournament_id))) | {
        player.id
        for player in tournament.players.values()
        if player.seat and player.seat.number in claimed[player.seat.table_id]
    }


def revoke(tournament: Tournament, player: Player) -> None:
    """The player's seats go too: whoever has their phone must be left with nothing."""
    store = services().store
    for scope in (PHONES, INVITATIONS):
        store.passes.revoke(scope + g.tournament_id, str(player.id))
    for seat in tournament.seats_of(player):
        store.tokens.revoke_seat(seat.table_id, seat.number)
    services().hub.notify(EVERY_PAGE)


def invite(tournament: Tournament, player: Player) -> str:
    """The player's earlier links stop working, claimed or not."""
    revoke(tournament, player)
    return services().store.passes.issue(INVITATIONS + g.tournament_id, str(player.id))


def invited(tournament: Tournament, token: str) -> Player:
    holder = services().store.passes.holder(INVITATIONS + g.tournament_id, token)
    if holder is None:
        raise NotFoundError("This link has been used or replaced. Ask the host for a new one.")
    return tournament.player(int(holder))


def admit(player: Player) -> Response:
    """Give this browser the player's cookie, and send it to their page."""
    passes = services().store.passes
    passes.revoke(INVITATIONS + g.tournament_id, str(player.id))
    token = passes.issue(PHONES + g.tournament_id, str(player.id))
    response = forms.done(url_for("tournament_phone.own_page"))
    cookies.keep(response, COOKIE + g.tournament_id, token, auth.COOKIE_DAYS * 24 * 3600)
    services().hub.notify(tournament_topic(g.tournament_id))
    return response
