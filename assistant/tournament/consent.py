"""Who has agreed to be on stream, from Cobra's list of them."""

import csv
import io
import re
from collections.abc import Iterator

from assistant.common.errors import InputError
from assistant.common.files import text_of
from assistant.common.sheets import NO, SEPARATORS, YES, Rows, workbook_sheets
from assistant.common.words import normalise
from assistant.tournament.model import Tournament
from assistant.tournament.roster import name_key

NAME_COLUMNS = ("player", "players", "name", "playername")
ANSWER_WORDS = ("video", "stream", "coverage", "consent")


def apply_consent(tournament: Tournament, data: bytes, source: str) -> tuple[int, list[str]]:
    """Gives how many players answered, and the names in the file that nobody here has."""
    players = [(name_key(player.name), player) for player in tournament.players.values()]
    try:
        answers = next((found for found in map(_answers, _tables(data)) if found is not None), None)
    except InputError as error:
        raise error.at(source) from error
    if answers is None:
        raise InputError(f'{source}: no "Player" column beside one about video coverage')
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


def _tables(data: bytes) -> Iterator[Rows]:
    if data.startswith(b"PK\3\4"):
        yield from workbook_sheets(data)
        return
    text = text_of(data)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            yield [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error:
            continue


def _answers(rows: Rows) -> list[tuple[str, bool]] | None:
    """None if no row is a header. A player who left the answer blank is left out."""
    for start, (_, header) in enumerate(rows, 1):
        names = [normalise(cell) for cell in header]
        who = next((n for n, name in enumerate(names) if name in NAME_COLUMNS), None)
        what = next(
            (n for n, name in enumerate(names) if any(w in name for w in ANSWER_WORDS)), None
        )
        if who is not None and what is not None:
            body = [(line, cells) for line, cells in rows[start:] if cells != header]
            return [
                (cells[who], _agrees(cells[what], line))
                for line, cells in body
                if len(cells) > max(who, what) and cells[who] and cells[what]
            ]
    return None


def _agrees(answer: str, line: int) -> bool:
    if normalise(answer) not in (*YES, *NO):
        raise InputError(f'line {line}: "{answer}" is neither Yes nor No')
    return normalise(answer) in YES
