"""Single elimination, reseeded before each round: the best seed left meets the worst."""

from assistant.tournament.cut.bracket import BracketGame
from assistant.tournament.model import Round, Tournament


def length(players: int) -> int:
    """In rounds."""
    return (players - 1).bit_length()


def meetings(left: list[int]) -> list[list[int]]:
    """Takes and gives the better seeds first. Short of a power of two, the best rest."""
    return _best_against_worst(left[2 ** length(len(left)) - len(left) :])


def _best_against_worst(players: list[int]) -> list[list[int]]:
    return [[players[n], players[-1 - n]] for n in range(len(players) // 2)]


def games(tournament: Tournament) -> list[BracketGame]:
    """The whole bracket. Most seats are known only once the round before is complete."""
    found: list[BracketGame] = []
    left, number = tournament.seeds, 0
    for number, round_ in enumerate(tournament.cut_rounds, 1):
        found += _played(round_, number, left, len(found) + 1)
        gone = {*round_.withdrawn, *(pairing.loser for pairing in round_.tables)}
        left = [player for player in left if player not in gone]
    open_games = len(tournament.cut_rounds[-1].unreported) if number else 0
    count = len(left) - open_games
    known = _known_early(found, left, count) if open_games else meetings(left)
    while count > 1:
        number, survivors = number + 1, 2 ** (length(count) - 1)
        for _ in range(count - survivors):
            players = known.pop(0) if known else []
            found.append(BracketGame(len(found) + 1, number, players=[*players]))
        count = survivors
    _link(found)
    return found


def _played(round_: Round, number: int, left: list[int], first: int) -> list[BracketGame]:
    played = [
        BracketGame(0, number, players=[*pairing.players], pairing=pairing)
        for pairing in round_.pairings
        if not pairing.is_bye
    ]
    playing = {player for game in played for player in game.players}
    idle = [player for player in left if player not in playing]
    for meeting in _best_against_worst(idle):
        if gone := set(meeting).intersection(round_.withdrawn):
            played.append(BracketGame(0, number, players=[*meeting], withdrawn=gone.pop()))
    for offset, game in enumerate(played):
        game.number = first + offset
    return played


def _known_early(found: list[BracketGame], left: list[int], count: int) -> list[list[int]]:
    """Who already has a seat among the next round's `count` players, while this one is played.

    The top seeds who rest have. So has a finalist, since a final needs no reseeding.
    """
    unsettled = [game for game in found if not game.winner] if count == 2 else found
    playing = {player for game in unsettled for player in game.players}
    sure = [player for player in left if player not in playing]
    seats = _best_against_worst(list(range(count)))
    return [[sure[seat] for seat in meeting if seat < len(sure)] for meeting in seats]


def _link(found: list[BracketGame]) -> None:
    """Reseeding leaves it open where a winner goes, until they are there or only the final is."""
    next_game: dict[int | None, int] = {}
    for game in reversed(found):
        is_semi_final = game.round == found[-1].round - 1
        game.winner_to = found[-1].number if is_semi_final else next_game.get(game.winner)
        next_game |= dict.fromkeys(game.players, game.number)
