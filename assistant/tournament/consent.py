"""Who has agreed to be on stream, from a spreadsheet of their answers."""

import re
from collections.abc import Sequence

from assistant.common.errors import InputError, explained
from assistant.common.names import name_key
from assistant.common.sheets import NO, YES, Rows, tables_in
from assistant.common.words import normalise
from assistant.tournament.model import Tournament

NAME_COLUMNS = ("player", "players", "name", "playername")
ANSWER_WORDS = ("video", "stream", "coverage", "consent")


def apply_consent(tournament: Tournament, data: bytes, source: str) -> tuple[int, list[str]]:
    """Gives how many players answered, and the names in the file that nobody here has."""
    players = [(name_key(player.name), player) for player in tournament.players.values()]
    with explained(source):
        if not (tables := tables_in(data, _header_index)):
            raise InputError('no "Player" column beside one about video coverage')
        answers = _answers(tables[0])
    keys = {key for key, _ in players}
    agreed: dict[str, bool] = {}
    for name, answer in answers:
        agreed[name_key(name)] = answer and agreed.get(name_key(name), True)
    for key, player in players:
        # The file can't tell "Sam" from "Sam (2)", so a no from either holds for both.
        if key not in agreed and agreed.get(re.sub(r" \(\d+\)$", "", key)) is False:
            player.on_stream = False
        if player.on_stream is not False:  # they may have said no since the list was made
            player.on_stream = agreed.get(key, player.on_stream)
    return len(keys & agreed.keys()), [name for name, _ in answers if name_key(name) not in keys]


def _columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Those of the player and of the answer."""
    names = [normalise(cell) for cell in header]
    who = next((n for n, name in enumerate(names) if name in NAME_COLUMNS), None)
    what = next((n for n, name in enumerate(names) if any(w in name for w in ANSWER_WORDS)), None)
    return None if who is None or what is None else (who, what)


def _header_index(rows: Rows) -> int | None:
    return next((index for index, (_, cells) in enumerate(rows) if _columns(cells)), None)


def _answers(rows: Rows) -> list[tuple[str, bool]]:
    """A player who left the answer blank is left out."""
    (_, header), *body = rows[_header_index(rows) :]
    who, what = _columns(header) or (0, 0)
    return [
        (cells[who], _agrees(cells[what], line))
        for line, cells in body
        if cells != header and len(cells) > max(who, what) and cells[who] and cells[what]
    ]


def _agrees(answer: str, line: int) -> bool:
    if normalise(answer) not in (*YES, *NO):
        raise InputError(f'line {line}: "{answer}" is neither Yes nor No')
    return normalise(answer) in YES
