"""Moves that a seat enters itself, or shows with no label: when they are checked and undone.

Checking a card against the piles tells where it is, or who took it. A seat could ask that of any
card, and then undo the entry. So its entry is checked only once it can no longer take it back.
"""

from collections.abc import Iterator
from dataclasses import replace

from assistant.common.findings import Finding
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.scan_findings import entered_twice
from assistant.games.rift.state import RiftTable
from assistant.rules.audience import Audience
from assistant.rules.log import Header, Log

# The deal needs to know which cards are left, so from then on every move is checked.
CLOSED_PHASES = ("deal", "done")


def replay(header: Header, log: Log) -> RiftTable:
    """The table as all but the judge may know it. Its `in_full` has every move checked."""
    table = RiftTable(header, log)
    moves = table.reported.moves.items()
    unchecked = {n for n, move in moves if move.may_be_made_up and move.label}
    unchecked = {n for n in unchecked if not _is_answered(table, n)}
    if not unchecked or table.reported.published:
        return table
    partial = RiftTable(header, log, unchecked, in_full=table)
    return table if partial.phase in CLOSED_PHASES else partial


def _is_answered(table: RiftTable, number: int) -> bool:
    """Whether the other seat has moved since."""
    moves = table.reported.moves
    return any(n > number and move.seat == other(moves[number].seat) for n, move in moves.items())


def may_undo(table: RiftTable, number: int) -> bool:
    if number in table.reported.spreads:  # a made-up pile would tell as much as a made-up move
        return False
    move = table.reported.moves.get(number)
    if move is None or table.reported.published:
        return True
    if table.phase in CLOSED_PHASES:  # or else undoing one move would reopen those after it
        return not move.label and move.type == "pick" and move.deck == "main"
    return not (move.may_be_made_up and move.label and _is_answered(table, number))


def findings_for(table: RiftTable, audience: Audience) -> list[Finding]:
    seats = filter(audience.sees_cards_of, SEATS)
    return [*table.findings, *(finding for seat in seats for finding in questions(table, seat))]


def questions(table: RiftTable, seat: int) -> Iterator[Finding]:
    """These name a card, so they are only for the seat and the judge."""
    is_astray = any(seat in f.seats and f.severity != "gap" for f in table.findings)
    for finding in entered_twice(table.reported, table.stages, seat):
        yield replace(finding, severity="warning") if is_astray else finding
