"""What looks wrong with a round's pairings or the cut's seeds."""

from collections.abc import Iterator

from assistant.common import words
from assistant.tournament import cut
from assistant.tournament.history import History
from assistant.tournament.model import Round, Tournament


def seeding_doubt(tournament: Tournament) -> str:
    """Empty unless a correction before the cut means that it should have been seeded otherwise."""
    as_imported = tournament.qualified_at_import
    if not tournament.seeds or (tournament.imported_placings and not as_imported):
        return ""
    due = cut.seeds_due(tournament)
    if due in (tournament.seeds, as_imported):
        return ""
    names = words.join(tournament.players[player].name for player in due)
    return (
        f"The standings no longer give these seeds for the cut. They now give {names}, "
        "in that order. Unpair the cut to seed it again."
    )


def doubts(tournament: Tournament, number: int) -> Iterator[str]:
    """What the host should know about a round. None of it stops play."""
    round_, players = tournament.round(number), tournament.players
    for pairing in round_.unreported:
        for player in (players[player] for player in pairing.players):
            if player.dropped:
                yield f"{player.name} has dropped, and table {pairing.table} still needs a result."
    if doubt := seeding_doubt(tournament):
        yield doubt
    if round_.in_cut:
        if round_ is tournament.rounds[-1] and not cut.champion(tournament):
            yield from _doubts_for_the_next_cut_round(tournament, round_)
        return
    history, sides = History(tournament.rounds[: number - 1]), tournament.rules.sides
    for pairing in round_.tables:
        first, second = pairing.players
        if history.games[first, second] if sides else history.met(first, second):
            yield f"{players[first].name} and {players[second].name} have played this game before."
    yield from (f"{players[p].name} has had a bye before." for p in round_.byes if history.byes[p])


def _doubts_for_the_next_cut_round(tournament: Tournament, round_: Round) -> Iterator[str]:
    if tables := [x.table for x in round_.tables if x.sides_open and x.has_played_result]:
        yield f"Give the sides at table {words.join(tables)}. The next round's follow from them."
    if waiting := _taken_to_rest(tournament, round_):
        yield (
            f"The file doesn't say who skips this round. It is taken to be {words.join(waiting)}. "
            "If not, unpair the cut, drop whoever has left, and make it again."
        )
    playing = {player for pairing in round_.unreported for player in pairing.players}
    for player in (tournament.players[p] for p in cut.still_in(tournament) if p not in playing):
        if player.dropped:
            yield f"{player.name} has dropped, so their next opponent will have a bye."


def _taken_to_rest(tournament: Tournament, round_: Round) -> list[str]:
    """In an imported first round that shows that one of the best players left before the cut."""
    if len(tournament.cut_rounds) > 1 or tournament.qualified_at_import in ([], tournament.seeds):
        return []
    return [tournament.players[p].name for p in tournament.seeds if not round_.pairing_of(p)]
