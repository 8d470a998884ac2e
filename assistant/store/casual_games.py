"""Games that were tracked after a draft, between two of its players, with no tournament."""

from typing import NamedTuple

from sqlalchemy import text
from sqlmodel import Session, col, func, select

from assistant.rules.audience import PUBLIC
from assistant.store.models import DraftGameRow, EventRow, SeatRow, TableRow
from assistant.table.table import Table

SAME_EVENING_SECONDS = 24 * 3600

# The last table at which both of a game's players sat, other than for a game.
_LINK = text("""
INSERT INTO draft_game SELECT game.id, draft.id
FROM game_table game JOIN seat own ON own.table_id = game.id
JOIN seat theirs ON theirs.player_id = own.player_id
JOIN game_table draft ON draft.id = theirs.table_id
WHERE game.id = :table_id AND draft.format != game.format
    AND draft.created > game.created - :evening
GROUP BY draft.id HAVING count(*) = 2 ORDER BY draft.rowid DESC LIMIT 1
""")


class CasualGame(NamedTuple):
    """One side of one."""

    player_id: str | None
    side: str
    identity: str | None
    has_the_starters_identity: bool
    won: bool


def link_game(session: Session, table_id: str, table: Table) -> None:
    """A game between registered decks follows no draft."""
    play = table.game.tournaments
    if play and table.line.format == play.match_format and not table.line.decks:
        session.connection().execute(_LINK, {"table_id": table_id, "evening": SAME_EVENING_SECONDS})


def games_after(session: Session, draft_id: str) -> dict[str, int | None]:
    """Each one's table, with its last event. A tournament has the results of its own."""
    last = select(func.max(EventRow.number)).where(EventRow.table_id == TableRow.id)
    query = select(TableRow.id, last.scalar_subquery()).filter_by(tournament_id=None)
    linked = select(DraftGameRow.table_id).filter_by(draft_id=draft_id)
    return dict(session.exec(query.where(col(TableRow.id).in_(linked))).all())


def results_at(session: Session, table_id: str, table: Table) -> list[CasualGame]:
    """None until it has ended."""
    if not (winner := table.view(PUBLIC)["winner"]):
        return []
    query = select(SeatRow.player_id).filter_by(table_id=table_id).order_by(col(SeatRow.number))
    results = []
    for side, player_id in zip(table.game.sides, session.exec(query), strict=False):
        identity = table.line.identities.get(side)
        card = table.header.card(identity or "?")
        in_starter = card.is_identity and card.title in table.game.starter_list([card])
        results.append(CasualGame(player_id, side, identity, in_starter, winner == side))
    return results
