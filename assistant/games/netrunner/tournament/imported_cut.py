"""What a results file says of its cut beyond the games: the seeds, the system and who left."""

from itertools import takewhile

from assistant.games.netrunner.tournament.results_file import ResultsFile, Seed
from assistant.tournament import cut, roster
from assistant.tournament.cut.double_elimination import SEEDING
from assistant.tournament.model import Elimination, Round, Tournament
from assistant.tournament.standings import standings


def add_cut(tournament: Tournament, file: ResultsFile, listed: dict[int, Seed]) -> None:
    """`listed` has the file's entries for the cut, by player. Until a cut is over, Cobra and
    Aesop's Tables list only those who are out.
    """
    swiss = _swiss_order(tournament, file)
    if file.tableside:  # ours may list a champion from below the cut
        listed = {p: entry for p, entry in listed.items() if entry.seed <= file.cut_to_top}
    by_place = sorted((p for p in listed if listed[p].rank), key=lambda p: listed[p].rank)
    if not any(round_.tables for round_ in tournament.cut_rounds):
        seeds = _seeds([player for player in swiss if player in by_place], listed)
        # Places that merely repeat the seeds may be those of a cut that has yet to start.
        if len(by_place) == file.cut_to_top and by_place != seeds:
            tournament.seeds, tournament.imported_placings = seeds, by_place
        return
    named = {*listed, *paired_in(tournament.cut_rounds)}
    # The top seed of three is in neither list until the final.
    above = takewhile(lambda player: player not in named, swiss)
    resting = [player for player in above if not tournament.players[player].dropped]
    named.update(resting[: max(file.cut_to_top - len(named), 0)])
    tournament.seeds = _seeds([player for player in swiss if player in named], listed)
    said = file.tableside and file.tableside.elimination
    tournament.elimination = said or _system(tournament, file, listed)
    if not file.tableside:
        for player in tournament.seeds:  # they may have sat out the last Swiss round
            tournament.players[player].dropped = False
        _mark_withdrawals(tournament)
    tournament.qualified_at_import = cut.seeds_due(tournament)
    _leave_out_needless_final(tournament)
    if _lacks_only_early_results(tournament) and len(by_place) == len(tournament.seeds):
        tournament.imported_placings = by_place


def crown(tournament: Tournament, champion: int) -> None:
    """Our own export names its champion. The games may not, since a file holds no penalties."""
    if any(round_.unreported for round_ in tournament.rounds):
        return
    tournament.ended = not tournament.seeds
    if cut.champion(tournament) != tournament.players[champion]:
        placed = (standing.player.id for standing in cut.placings(tournament))
        others = [player for player in placed if player in tournament.seeds and player != champion]
        tournament.imported_placings = [champion, *others]


def paired_in(rounds: list[Round]) -> set[int]:
    playing = {player for round_ in rounds for each in round_.pairings for player in each.players}
    return playing.union(*(round_.withdrawn for round_ in rounds))


def _swiss_order(tournament: Tournament, file: ResultsFile) -> list[int]:
    """The file's, by which its cut was seeded and its players were added. Failing that, ours."""
    if all(player.rank for player in file.players if player):
        return list(tournament.players)
    return [standing.player.id for standing in standings(tournament)]


def _seeds(players: list[int], listed: dict[int, Seed]) -> list[int]:
    """Those whose seeds the file doesn't give take the others, in the order given."""
    given = {p: listed[p].seed for p in players if p in listed and listed[p].seed}
    seeds = [player for player in players if player not in given]
    for player in sorted(given, key=given.__getitem__):
        seeds.insert(min(given[player] - 1, len(seeds)), player)
    return seeds


def _system(
    tournament: Tournament, file: ResultsFile, listed: dict[int, Seed]
) -> Elimination | None:
    """Double elimination shows once a beaten player is paired again. Before that, a file's
    details may tell.
    """
    games = [game for round_ in tournament.cut_rounds for game in round_.tables]
    last_game = {player: game.id for game in games for player in game.players}
    for game in games:
        playing_on = [player for player in game.players if last_game[player] != game.id]
        if game.loser in playing_on or len(playing_on) == 2:
            return "double"
    have_places_after_one_loss = listed and listed.keys() <= {game.loser for game in games}
    if have_places_after_one_loss or not cut.may_change_system(tournament):
        return "single"
    if file.uploaded_from != "Cobra" or len(tournament.seeds) == 4:
        return None
    # Cobra orders the first tables by seed only for single elimination.
    best = tuple(min(map(tournament.seeds.index, game.players)) + 1 for game in games)
    double = SEEDING[len(tournament.seeds)][::2]
    return "double" if best == double else "single" if list(best) == sorted(double) else None


def _mark_withdrawals(tournament: Tournament) -> None:
    """A bye in the cut is for want of an opponent, who has dropped."""
    rounds = tournament.cut_rounds
    with_byes = [round_ for round_ in rounds if round_.byes]
    if with_byes and tournament.elimination == "single":
        playing_on = paired_in(rounds[-1:])
        with_byes[-1].withdrawn = [p for p in cut.still_in(tournament) if p not in playing_on]
        for player in with_byes[-1].withdrawn:
            roster.set_dropped(tournament, tournament.players[player], True)


def _leave_out_needless_final(tournament: Tournament) -> None:
    """Cobra will pair a second final even when the first has settled it."""
    last = tournament.rounds[-1]
    if len(cut.still_in(tournament)) == 1 and last.unreported and last.unreported == last.pairings:
        tournament.rounds.pop()


def _lacks_only_early_results(tournament: Tournament) -> bool:
    """Only then are the file's own places used, since a file may rank everyone before the end."""
    *earlier, last = tournament.cut_rounds
    open_games = sum(len(round_.unreported) for round_ in earlier)
    return (
        not last.unreported and open_games > 0 and len(cut.still_in(tournament)) <= 1 + open_games
    )
