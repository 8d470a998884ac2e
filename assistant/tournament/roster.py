"""Who is playing."""

import random
from collections.abc import Iterable, Iterator, Sequence

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import name_key, tidy
from assistant.tournament.model import Player, Seat, Tournament

MAX_PLAYERS = 256


def named(tournament: Tournament, name: str) -> Player | None:
    key = name_key(name)
    return next((p for p in tournament.players.values() if name_key(p.name) == key), None)


def _usable(tournament: Tournament, name: str, owner: Player | None = None) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"A name needs 1 to {MAX_NAME_LENGTH} characters.")
    if named(tournament, name) not in (None, owner):
        raise InputError(f"There is already a player called {name}. Add an initial.")
    return name


def require_entries_open(tournament: Tournament) -> None:
    if tournament.seeds:
        raise InputError("The cut has been made, so a new player would have no game.")
    if tournament.ended:
        raise InputError("This tournament is finished. To add a player, reopen it first.")


def sign_up(tournament: Tournament, name: str, rng: random.Random) -> Player:
    """A late entry starts with no points, and is paired from the next round."""
    require_entries_open(tournament)
    if len(tournament.players) >= MAX_PLAYERS:
        raise InputError(f"A tournament holds at most {MAX_PLAYERS} players.")
    player = Player(name=_usable(tournament, name), id=tournament.new_id(), draw=rng.random())
    tournament.players[player.id] = player
    return player


def rename(tournament: Tournament, player: Player, name: str) -> None:
    if tidy(name) != player.name:
        player.name = _usable(tournament, name, player)


def set_dropped(tournament: Tournament, player: Player, dropped: bool) -> None:
    if dropped != player.dropped:
        player.dropped, player.dropped_in_cut = dropped, dropped and bool(tournament.seeds)


def has_been_paired(tournament: Tournament, player: Player) -> bool:
    paired = any(round_.pairing_of(player.id) for round_ in tournament.rounds)
    return paired or player.id in tournament.seeds


def set_side(tournament: Tournament, player: Player, side: str) -> None:
    if side not in ("", *(tournament.rules.sides or ())):
        raise InputError(f'There is no side called "{side}".')
    if side != player.side and has_been_paired(tournament, player):
        raise InputError(f"{player.name} has been paired on their side, so must keep it.")
    if side != player.side:
        player.side, tournament.taken_back = side, []


def remove(tournament: Tournament, player: Player) -> None:
    if has_been_paired(tournament, player):
        raise InputError(f"{player.name} has been paired, so can drop but can't be removed.")
    if any(penalty.player == player.id for penalty in tournament.penalties.values()):
        raise InputError(f"{player.name} is in the penalty log, so can drop but can't be removed.")
    del tournament.players[player.id]
    tournament.spot_checks = [x for x in tournament.spot_checks if player.id not in x.players]
    tournament.taken_back = []  # those rounds may name the player


def add_pod(
    tournament: Tournament, table_id: str, names: Sequence[str], side: str, rng: random.Random
) -> None:
    """Give each seat to the player of its name, who is signed up if need be."""
    if table_id in tournament.pods:
        raise InputError("That table's players are in this tournament already.")
    tournament.pods.append(table_id)
    for number, written in enumerate(names, 1):
        namesakes = _namesakes(tournament, tidy(written) or f"Seat {number}", rng)
        player = next(player for player in namesakes if player.seat is None)
        player.seat = Seat(table_id=table_id, number=number)
        set_side(tournament, player, side)


def add_listed(tournament: Tournament, listed: Iterable[Player], rng: random.Random) -> None:
    """Another tournament's players. Those who are here already get their details."""
    matched: set[int] = set()
    for entry in listed:
        player = next(p for p in _namesakes(tournament, entry.name, rng) if p.id not in matched)
        matched.add(player.id)
        player.pronouns = player.pronouns or entry.pronouns
        player.identities |= entry.identities


def _namesakes(tournament: Tournament, name: str, rng: random.Random) -> Iterator[Player]:
    """Each is signed up if need be."""
    for candidate in words.namesakes(name, MAX_NAME_LENGTH):
        yield named(tournament, candidate) or sign_up(tournament, candidate, rng)


def number_namesakes(tournament: Tournament) -> None:
    """A file may hold two Sams. One name is one player, so one becomes "Sam (2)"."""
    taken = {name_key(player.name) for player in tournament.players.values()}
    numbered: dict[str, Iterator[str]] = {}
    for player in tournament.players.values():
        if (key := name_key(player.name)) in numbered:
            player.name = next(name for name in numbered[key] if name_key(name) not in taken)
            taken.add(name_key(player.name))
        else:
            numbered[key] = words.namesakes(player.name, MAX_NAME_LENGTH)


def remove_pod(tournament: Tournament, table_id: str) -> None:
    """Its players stay."""
    tournament.pods = [pod for pod in tournament.pods if pod != table_id]
    for player in tournament.players.values():
        if player.seat and player.seat.table_id == table_id:
            player.seat = None
            if not has_been_paired(tournament, player):
                set_side(tournament, player, "")


def deal_into_pods(
    tournament: Tournament, largest: int, rng: random.Random
) -> list[tuple[str, list[Player]]]:
    """Those without a pool, at random: in even pods, or for a half draft in one pod a side."""
    waiting = [player for player in tournament.active if player.seat is None]
    rng.shuffle(waiting)
    if tournament.rules.system == "half-draft" and tournament.rules.sides:
        by_side = {side: [p for p in waiting if p.side == side] for side in tournament.rules.sides}
        seated = [player.side for player in tournament.active if player.seat]
        for player in (player for player in waiting if not player.side):
            smaller = min(by_side, key=lambda side: len(by_side[side]) + seated.count(side))
            by_side[smaller].insert(rng.randint(0, len(by_side[smaller])), player)
        pods = [(side, players) for side, players in by_side.items() if players]
    else:
        number = -(-len(waiting) // largest)
        pods = [("", waiting[start::number]) for start in range(number)]
    if not pods or any(len(players) < 2 for _, players in pods):
        raise InputError("Each pod needs at least two players who have no pool yet.")
    return pods
