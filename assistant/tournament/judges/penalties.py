"""Giving and withdrawing penalties, and saying what they did."""

import datetime

from assistant.common.errors import InputError, NotFoundError
from assistant.tournament import cut, roster
from assistant.tournament.judges import forfeits
from assistant.tournament.judges.enforcing import serve
from assistant.tournament.judges.forfeits import Game
from assistant.tournament.judges.rulings import MAX_NOTE_LENGTH, Penalty
from assistant.tournament.model import Tournament


def _present_games(tournament: Tournament, player: int) -> list[Game]:
    return forfeits.games_in(tournament.rounds[-1], player) if tournament.rounds else []


def games_to_lose(tournament: Tournament, player: int) -> list[Game]:
    """Those of the latest round, open or not, that the player hasn't lost by penalty already."""
    games = _present_games(tournament, player)
    return [game for game in games if player not in forfeits.losers(tournament, game)]


def sent_before(tournament: Tournament, penalty: Penalty) -> Penalty | None:
    """The same penalty from the same form. One that is filled in afresh gives another."""

    def sent(x: Penalty) -> tuple[object, ...]:
        return x.key, x.player, x.note

    standing = (old for old in tournament.penalties.values() if old.stands)
    return next((old for old in standing if sent(old) == sent(penalty)), None)


def give(tournament: Tournament, penalty: Penalty, game: Game | None = None) -> None:
    """A game loss is for this game. With none, it waits for the one after their present game."""
    player = tournament.player(penalty.player)
    if len(penalty.note) > MAX_NOTE_LENGTH:
        raise InputError(f"A note holds at most {MAX_NOTE_LENGTH:,} characters.")
    if penalty.kind == "disqualification" and player.id in tournament.disqualified:
        raise InputError(f"{player.name} is disqualified already.")
    penalty.id, penalty.had_dropped = max(tournament.penalties, default=0) + 1, player.dropped
    penalty.round = penalty.from_round = number = len(tournament.rounds)
    penalty.round_name = cut.round_name(tournament, number) if number else "Before round 1"
    tournament.penalties[penalty.id] = penalty
    if penalty.kind == "disqualification":
        for each in _lost_by_disqualification(tournament, player.id):
            forfeits.impose(tournament, each, penalty)
        roster.set_dropped(tournament, player, True)
    elif penalty.kind == "game loss" and game:
        penalty.side = game.side_of(player.id)
        forfeits.impose(tournament, game, penalty)
    elif penalty.kind == "game loss" and _present_games(tournament, player.id):
        penalty.from_round += 1


def _lost_by_disqualification(tournament: Tournament, player: int) -> list[Game]:
    """Their open games, and this round's wins by another's penalty, as when both are out."""
    own = [game for round_ in tournament.rounds for game in forfeits.games_in(round_, player)]
    free_wins = [game for game in games_to_lose(tournament, player) if game.penalties]
    return [game for game in own if game.is_open] + free_wins


def withdraw(tournament: Tournament, number: int, judge: str, time: datetime.datetime) -> Penalty:
    if not (penalty := tournament.penalties.get(number)):
        raise NotFoundError("There is no such penalty.")
    if not penalty.stands:
        return penalty
    penalty.withdrawn_by, penalty.withdrawn_time = judge, time
    undone = []
    if penalty.kind == "disqualification":
        undone.append(_reinstate(tournament, penalty))
    for game in forfeits.lost_by(tournament, penalty):
        place, is_lifted = place_of(tournament, game), forfeits.lift(tournament, game, penalty)
        if game.is_unplayed and is_lifted:
            serve(tournament, [game])
        if not is_lifted:
            undone.append(f"{place}: play has gone on, so the result stays until you correct it.")
        elif game.is_open:
            undone.append(f"{place}: the game is open again.")
        elif penalty.player in forfeits.losers(tournament, game):
            undone.append(f"{place}: they lose it by another penalty.")
        elif game.penalties:
            undone.append(f"{place}: only the opponent loses now.")
        else:
            undone.append(f"{place}: the earlier result is back.")
    penalty.undone = " ".join(undone)
    return penalty


def _reinstate(tournament: Tournament, penalty: Penalty) -> str:
    if penalty.had_dropped:
        return "They had dropped before it, and stay dropped."
    roster.set_dropped(tournament, tournament.player(penalty.player), False)
    if len(tournament.rounds) > penalty.round:
        return "Reinstated. The rounds that were paired without them stay as they are."
    return "Reinstated."


def place_of(tournament: Tournament, game: Game) -> str:
    name = cut.round_name(tournament, tournament.number_of(game.round))
    which = f", game {game.number + 1}" if len(game.pairing.games) > 1 else ""
    return f"{name}, table {game.pairing.table}{which}"


def effect(tournament: Tournament, penalty: Penalty) -> str:
    """What it does to the tournament as that now stands, in words."""
    if not penalty.stands:
        return penalty.undone
    lost = [f"Lost: {place_of(tournament, x)}." for x in forfeits.lost_by(tournament, penalty)]
    if penalty.kind == "disqualification":
        return " ".join(["Dropped.", *lost])
    if penalty.kind == "game loss" and not lost:
        if cut.champion(tournament):
            return "No game followed."
        if penalty.from_round <= len(tournament.rounds) + 1:
            return "Waits for their next game."
        when = "after" if penalty.side is None else "in"  # its round has been unpaired
        return f"Waits for their game {when} {penalty.round_name}."
    return " ".join(lost)
