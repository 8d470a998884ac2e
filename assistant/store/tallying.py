"""Keeps the history's totals in step with the drafts, so that no page has to read them all.

The database's triggers mark a draft as stale in the very write that bears on it. Here its old
share is taken out of the totals, and its new one is put in.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, SQLModel, delete, func, select, update

from assistant.history.results import Sequel
from assistant.history.summary import Summary, summarise
from assistant.history.totals import Share, Sums, share_of, whole_decks
from assistant.store.casual_games import CasualGame, games_after, results_at
from assistant.store.cubes import cubes_of
from assistant.store.damage import UnreadableError
from assistant.store.database import Database
from assistant.store.models import (
    CardTotalRow,
    CubeDraftRow,
    EventRow,
    PastDraftRow,
    PlayerTotalRow,
    table_of,
)
from assistant.store.sequels import read_sequel
from assistant.store.tables import Tables

FRESH, SEQUEL_CHANGED, LOG_CHANGED = range(3)  # `PastDraftRow.stale`

Replayed = tuple[int | None, Summary | None]  # with the last event that it covers
Counted = tuple[Summary, Sequel] | None  # None for a draft that is not published


def catch_up(database: Database, tables: Tables) -> None:
    """Each draft has a transaction of its own, so that a table in play never waits for long."""
    while stale := database.rows("SELECT table_id, stale FROM past_draft WHERE stale > 0"):
        for table_id, why in stale:
            with database.reading() as session:
                replayed = _replay(session, tables, table_id) if why == LOG_CHANGED else None
                known = games_after(session, table_id)
                casual = _casual_games(session, tables, known)
            with database.writing() as session:
                if games_after(session, table_id) == known:
                    _recount(session, table_id, replayed, casual)


def _last_event(session: Session, table_id: str) -> int | None:
    return session.exec(select(func.max(EventRow.number)).filter_by(table_id=table_id)).one()


def _replay(session: Session, tables: Tables, table_id: str) -> Replayed:
    """A table that can't be read counts for nothing."""
    last = _last_event(session, table_id)
    with suppress(UnreadableError):
        table = tables.read(session, table_id)
        if drafted := table.rules.drafted(table.state):
            copies = [*drafted.in_packs, *(pick.copy for pick in drafted.picks)]
            cubes = cubes_of(session, table_id, table, (x.label for x in copies if x.label))
            return last, summarise(table, drafted, cubes)
    return last, None


def _casual_games(session: Session, tables: Tables, table_ids: Iterable[str]) -> list[CasualGame]:
    results = []
    for table_id in table_ids:
        with suppress(UnreadableError):
            results += results_at(session, table_id, tables.read(session, table_id))
    return results


def _counted(row: PastDraftRow) -> Counted:
    """Raises `ValidationError` if the row is damaged."""
    if not row.summary:
        return None
    return Summary.model_validate_json(row.summary), Sequel.model_validate_json(row.sequel)


def _recount(
    session: Session, table_id: str, replayed: Replayed | None, casual: list[CasualGame]
) -> None:
    row = session.get(PastDraftRow, table_id)
    if row is None or row.stale == FRESH:
        return
    if row.stale == LOG_CHANGED and (not replayed or replayed[0] != _last_event(session, table_id)):
        return  # an event came meanwhile, so it stays stale
    try:
        old = _counted(row)
    except ValidationError:
        start_again(session)
        return
    summary = replayed[1] if replayed and row.stale == LOG_CHANGED else old[0] if old else None
    new = (summary, read_sequel(session, table_id, summary, casual)) if summary else None
    row.stale = FRESH
    if new == old:
        return
    row.summary, row.sequel = (part.model_dump_json() for part in new) if new else ("", "")
    before, after = (share_of(*each) if each else Share() for each in (old, new))
    _move_totals(session, CardTotalRow, before.cards, after.cards)
    _move_totals(session, PlayerTotalRow, before.players, after.players)
    session.exec(delete(CubeDraftRow).filter_by(table_id=table_id))
    if new:
        session.add_all(_as_its_cubes_count_it(table_id, *new))


def start_again(session: Session) -> None:
    """All of this can be worked out again from the logs, the lists and the tournaments."""
    for totals in (CardTotalRow, PlayerTotalRow, CubeDraftRow):
        session.exec(delete(totals))
    session.exec(update(PastDraftRow).values(stale=LOG_CHANGED, summary="", sequel=""))


def _move_totals(
    session: Session, totals: type[SQLModel], before: Mapping[Any, Sums], after: Mapping[Any, Sums]
) -> None:
    table, nothing = table_of(totals), Counter[str]()
    key_names = table.primary_key.columns.keys()
    sums = [column.name for column in table.c if not column.primary_key]
    changes = [
        dict(zip(key_names, key, strict=True)) | {name: new[name] - old[name] for name in sums}
        for key in before.keys() | after.keys()
        if (old := before.get(key, nothing)) != (new := after.get(key, nothing))
    ]
    if changes:
        adding = insert(table)
        added = {name: table.c[name] + adding.excluded[name] for name in sums}
        session.connection().execute(adding.on_conflict_do_update(key_names, set_=added), changes)


def _as_its_cubes_count_it(table_id: str, summary: Summary, sequel: Sequel) -> list[CubeDraftRow]:
    rows, whole = [], whole_decks(summary, sequel)
    for cube in summary.seen:
        picks = [pick for pick in summary.picks if cube in pick.cubes]
        pools = {(pick.seat, pick.side) for pick in picks}
        decks = [deck for deck in whole if (deck.seat, deck.side) in pools]
        row = CubeDraftRow(
            collection_id=cube,
            table_id=table_id,
            seats=summary.seats,
            picks=len(picks),
            decks=len(decks),
            games=sum(deck.games for deck in decks),
            waits_for_tournament=sequel.waits_for_tournament,
            waits_for_host=sequel.waits_for_host,
        )
        rows.append(row)
    return rows
