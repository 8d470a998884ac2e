"""Moving from round to round, and back again."""

import random
from collections import Counter
from collections.abc import Collection
from itertools import chain

from assistant.common import words
from assistant.common.errors import InputError
from assistant.tournament import cut
from assistant.tournament.clock import Clock
from assistant.tournament.cut.double_elimination import SEEDING
from assistant.tournament.cut.pairing import pair_cut
from assistant.tournament.model import (
    USUAL_MINUTES,
    Elimination,
    Pairing,
    Round,
    TakenBack,
    Tournament,
)
from assistant.tournament.roster import MAX_PLAYERS
from assistant.tournament.round_robin import pair_round_robin, still_to_meet
from assistant.tournament.swiss import pair_swiss

FEWEST_ROUNDS = 3


def planned_rounds(tournament: Tournament) -> int:
    """Advice only: the host may stop sooner or go on."""
    rules, players = tournament.rules, max(len(tournament.players), 2)
    if rules.system == "round-robin":
        left = still_to_meet(tournament)
        busiest = max(Counter(chain.from_iterable(left)).values(), default=0)
        tables = max(len(tournament.active) // 2, 1)
        return len(tournament.preliminaries) + max(busiest, -(-len(left) // tables))
    to_find_a_winner = max((players - 1).bit_length(), FEWEST_ROUNDS)
    if rules.system == "half-draft":
        return rules.rounds or min(to_find_a_winner, players // 2)
    return rules.rounds or min(to_find_a_winner + rules.has_one_side_a_round, players - 1)


def pair_next(tournament: Tournament, rng: random.Random) -> None:
    _require_all_reported(tournament)
    if cut.champion(tournament):
        raise InputError("This tournament has its champion.")
    if tournament.seeds:
        add_cut_round(tournament)
        return
    _require_opponents(tournament)
    if len(tournament.active) > MAX_PLAYERS:  # imported. The work grows with the cube
        raise InputError(
            f"Tableside pairs at most {MAX_PLAYERS} players, and {len(tournament.active):,} "
            "are still playing. Pair this round in the program that the event came from."
        )
    if tournament.rules.system != "round-robin":
        _add_round(tournament, _at_tables(tournament, pair_swiss(tournament, rng)))
    elif still_to_meet(tournament):
        _add_round(tournament, _at_tables(tournament, pair_round_robin(tournament)))
    else:
        raise InputError("Everyone has played everyone.")


def start_cut(tournament: Tournament, size: int, elimination: Elimination = "single") -> None:
    _require_all_reported(tournament)
    _require_opponents(tournament)
    if tournament.seeds:
        raise InputError("The cut has been made already.")
    if not 2 <= size <= len(tournament.active):
        raise InputError(f"Cut to between 2 and {len(tournament.active)} players.")
    if elimination == "double" and (size not in SEEDING or tournament.rules.system == "half-draft"):
        raise InputError("Double elimination is for a top 4, 8 or 16.")
    for player in tournament.players.values():
        player.dropped_in_cut = False
    reopen(tournament)
    tournament.seeds = cut.qualifiers(tournament, size)
    tournament.elimination, tournament.set_aside = elimination, []
    tournament.qualified_at_import = []
    add_cut_round(tournament)


def set_elimination(tournament: Tournament, elimination: Elimination) -> None:
    if not cut.may_change_system(tournament):
        raise InputError("The system can change only in the first round of a top 4, 8 or 16.")
    if elimination != tournament.elimination:
        tournament.taken_back, tournament.set_aside = [], []
    tournament.elimination = elimination


def end_without_cut(tournament: Tournament) -> None:
    _require_all_reported(tournament)
    if tournament.seeds or not tournament.rounds:
        raise InputError("A tournament ends this way after a round, and only if it has no cut.")
    tournament.ended, tournament.signing_up = True, False


def reopen(tournament: Tournament) -> None:
    if tournament.ended:
        tournament.ended, tournament.imported_placings = False, []


def take_back(tournament: Tournament) -> None:
    """Unpair the last round. With the cut's first round goes the cut."""
    if not tournament.rounds:
        raise InputError("No round has been paired.")
    last, seeds, placings = tournament.rounds.pop(), tournament.seeds, tournament.imported_placings
    tournament.taken_back.append(TakenBack(round=last, seeds=seeds, imported_placings=placings))
    tournament.imported_placings, tournament.ended = [], False
    if not tournament.cut_rounds:
        tournament.seeds = []
        tournament.lists_open_to = []  # the next cut may have other players


def put_back(tournament: Tournament) -> None:
    if not tournament.taken_back:
        raise InputError("There is no round to put back.")
    kept = tournament.taken_back.pop()
    tournament.rounds.append(kept.round)
    tournament.seeds, tournament.imported_placings = kept.seeds, kept.imported_placings
    tournament.ended = bool(kept.imported_placings and not kept.seeds)  # as it was imported
    tournament.signing_up = False


def add_cut_round(tournament: Tournament, absent: Collection[int] = ()) -> None:
    pairings, withdrawn = pair_cut(tournament, absent)
    _add_round(tournament, pairings)
    tournament.rounds[-1].withdrawn = withdrawn


def _at_tables(tournament: Tournament, tables: list[list[int]]) -> list[Pairing]:
    return [
        tournament.new_pairing(players, number)
        if len(players) == 2
        else tournament.new_bye(*players)
        for number, players in enumerate(tables, 1)
    ]


def _add_round(tournament: Tournament, pairings: list[Pairing]) -> None:
    rules, in_cut = tournament.rules, bool(tournament.seeds)
    minutes = USUAL_MINUTES[1] if in_cut and rules.games > 1 else rules.minutes
    tournament.rounds.append(
        Round(pairings=pairings, clock=Clock.of_minutes(minutes), in_cut=in_cut)
    )
    tournament.taken_back, tournament.signing_up = [], False


def _require_all_reported(tournament: Tournament) -> None:
    for number, round_ in enumerate(tournament.rounds, 1):
        if tables := [pairing.table for pairing in round_.unreported]:
            where = f"table{'s' * (len(tables) > 1)} {words.join(tables)}"
            raise InputError(f"{cut.round_name(tournament, number)} has no result for {where}.")


def _require_opponents(tournament: Tournament) -> None:
    rules, active = tournament.rules, tournament.active
    if len(active) < 2:
        raise InputError("A round needs at least two players.")
    if rules.system == "half-draft" and rules.sides:
        if undecided := [player.name for player in active if player.side not in rules.sides]:
            raise InputError(f"Give {words.join(undecided)} a side first, or seat the pods.")
        if len({player.side for player in active}) < 2:
            raise InputError("A half draft needs players on both sides.")
