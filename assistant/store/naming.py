"""Which player a name means. One name is one player, so two people need two names.

That link opens nothing. A phone belongs to one seat or one tournament entry, and sees lists only
within that table or tournament.
"""

import secrets
from typing import NamedTuple

from sqlmodel import Session

from assistant.common.names import name_key, tidy


class Named(NamedTuple):
    id: str
    name: str  # as it was typed, since each table, list and tournament keeps its own spelling


def player_named(session: Session, name: str) -> Named:
    """A new name is a new player. A known one keeps its spelling, unless that has no capitals."""
    # Plain SQL, as an imported tournament asks hundreds of times.
    run, name, key = session.connection().exec_driver_sql, tidy(name), name_key(name)
    known = run("SELECT id, name FROM player WHERE name_key = ?", (key,)).first()
    player = Named(known.id if known else secrets.token_hex(6), name)
    if not known:
        run("INSERT INTO player (id, name, name_key) VALUES (?, ?, ?)", (*player, key))
    elif known.name != name and known.name.islower():
        run("UPDATE player SET name = ? WHERE id = ?", (name, player.id))
    return player
