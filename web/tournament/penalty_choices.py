"""What a judge may choose for a player, as their games stand now."""

from typing import NamedTuple

from assistant.tournament.judges import forfeits, penalties
from assistant.tournament.judges.forfeits import Game
from assistant.tournament.judges.rulings import Kind
from assistant.tournament.model import Player, Tournament
from web.tournament.page import result_in_words


class Choice(NamedTuple):
    kind: Kind
    title: str
    about: str
    game: Game | None = None


def choices(tournament: Tournament, player: Player) -> dict[str, Choice]:
    """A key holds what the judge was shown, so a result that comes in meanwhile ends it."""
    offered = {"warning": Choice("warning", "Warning", "No result changes.")}
    games = penalties.games_to_lose(tournament, player.id)
    state = [len(tournament.rounds), *(games[0].pairing.players if games else ())]
    for game in games:
        shown = [*state, game.number, *(game.pairing.whole or game.score.points or ())]
        offered[_key("loss", *shown, *game.penalties)] = _loss_in(tournament, player, game)
    about = "It waits for the game after any that they have in this round. A bye doesn't count."
    offered[_key("next", *state)] = Choice("game loss", "Game loss in their next game", about)
    if player.id not in tournament.disqualified:
        about = "They are dropped, and lose any open game, and any of this round won by a penalty."
        offered["disqualification"] = Choice("disqualification", "Disqualification", about)
    return offered


def _key(*parts: object) -> str:
    return "-".join(map(str, parts))


def _loss_in(tournament: Tournament, player: Player, game: Game) -> Choice:
    pairing, sides = game.pairing, tournament.rules.sides
    opponent = next(tournament.players[each] for each in pairing.players if each != player.id)
    title = "Game loss in this game"
    if sides and len(pairing.games) > 1:
        title = f"Game loss in their game as the {sides[game.side_of(player.id)].title()}"
    about = f"{penalties.place_of(tournament, game)}, against {opponent.name}."
    if opponent.id in forfeits.losers(tournament, game):
        about += f" {opponent.name} has lost it by penalty too, so "
        if not game.round.in_cut:
            about += "neither wins."
        elif tournament.disqualified.intersection(pairing.players):
            about += "whoever is not disqualified goes on."
        else:
            about += "the higher seed wins, as in a tie."
    elif points := pairing.whole or game.score.points:
        title += ", in place of its result"
        whole = " for the whole round" if pairing.whole else ""
        about += f" This replaces what is recorded{whole}: "
        about += f"{result_in_words(tournament, pairing, points)}."
    return Choice("game loss", title, about, game)
