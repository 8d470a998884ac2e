"""What the Undo button takes back."""

from collections.abc import Sequence

from assistant.games.netrunner.play.events import Move
from assistant.rules.log import Event, Void


def last_entry(events: Sequence[Event]) -> int | None:
    """The newest move or correction, wherever in the game it went.

    Undoing the newest entry is no entry itself, so that pressing again goes further back.
    """
    entries: list[int] = []
    of_play: set[int] = set()  # moves, and the voids that lead to one
    for number, event in enumerate(events, 1):
        undoes = event.event if isinstance(event, Void) else None
        if isinstance(event, Move) or undoes in of_play:
            of_play.add(number)
            if entries[-1:] == [undoes]:
                entries.pop()
            else:
                entries.append(number)
    return entries[-1] if entries else None
