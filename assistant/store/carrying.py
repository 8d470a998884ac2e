"""What a restore carries over from the present into the backup.

It can't be unseen, unsaid or unprinted, so going back on it would leak cards or spoil labels.
"""

from contextlib import suppress

from pydantic import BaseModel
from pydantic_core import from_json
from sqlmodel import func, select, update

from assistant.common import words
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.labels.collection import Collection
from assistant.labels.payloads import is_blank
from assistant.store.collections import Collections
from assistant.store.damage import UnreadableError
from assistant.store.database import Database
from assistant.store.documents import DocumentStore
from assistant.store.models import EntryRow, EventRow, TableRow, TokenRow, TournamentRow
from assistant.store.streams import Commentary, Streams
from assistant.store.trouble import DamagedError

ALL = "all"  # the one document of its kind


class Link(BaseModel):
    """A row of `token`."""

    role: str
    table_id: str | None
    seat: int | None
    revoked: bool


class Promises(BaseModel):
    """What players have been told or have said.

    That of a table or tournament which the backup lacks is stored like this, since another
    restore may bring it back.
    """

    links: dict[str, Link] = {}  # by digest
    judge_views: dict[str, tuple[bool, int]] = {}  # by table: whether it is open, and how often
    commentary: dict[str, Commentary] = {}  # by table
    refusals: dict[str, list[int]] = {}  # by tournament: who won't be on stream
    last_ids: dict[str, int] = {}  # by tournament: a link must never reach a later player


def promise_documents(database: Database) -> DocumentStore[Promises]:
    return DocumentStore(database, "notices", Promises)


def carry_over(live: Database, backup: Database) -> None:
    promises = Promises()
    with _unless_damaged():
        promises = promise_documents(live).find(ALL) or promises
    for gather in (_gather_links, _gather_notices, _gather_refusals):
        with _unless_damaged():
            gather(live, promises)
    _keep_at_tables(promises, backup)
    _keep_in_tournaments(promises, backup)
    _close_lists(backup)
    promise_documents(backup).put(ALL, promises)
    for carry in (_carry_airing, _carry_blanks, _carry_labels):
        with _unless_damaged():
            carry(live, backup)


def _unless_damaged() -> suppress:
    """Damage is often why a backup is restored, so whatever can still be read has to do."""
    return suppress(DamagedError, UnreadableError)


def _gather_links(live: Database, promises: Promises) -> None:
    for row in live.all(select(TokenRow)):
        promises.links[row.digest] = Link.model_validate(row, from_attributes=True)


def _gather_notices(live: Database, promises: Promises) -> None:
    streams = Streams(live)
    query = "SELECT id, judge_view_open, judge_view_openings FROM game_table"
    for table_id, is_open, openings in live.rows(query):
        promises.judge_views[table_id] = bool(is_open), openings
        if terms := streams.feed(table_id).commentary:
            promises.commentary[table_id] = terms


def _gather_refusals(live: Database, promises: Promises) -> None:
    promises.last_ids.update(live.rows("SELECT id, last_id FROM tournament"))
    for key, number in live.rows("SELECT tournament_id, id FROM entry WHERE NOT on_stream"):
        promises.refusals.setdefault(key, []).append(number)


def _keep_at_tables(promises: Promises, backup: Database) -> None:
    """Takes out of `promises` what it has found a place for."""
    with backup.writing() as session:
        tables = {row.id: row for row in session.exec(select(TableRow))}
        latest = session.exec(select(func.max(EventRow.recorded))).one() or 0
        for digest, link in list(promises.links.items()):
            if link.table_id is None or link.table_id in tables:
                row = session.get(TokenRow, digest) or TokenRow(digest=digest, **link.model_dump())
                row.revoked = promises.links.pop(digest).revoked or row.revoked
                session.add(row)
        for table_id in tables.keys() & promises.judge_views.keys():
            table = tables[table_id]
            table.judge_view_open, openings = promises.judge_views.pop(table_id)
            table.judge_view_openings = max(openings, table.judge_view_openings)
    streams = Streams(backup)
    for table_id in tables.keys() & promises.commentary.keys():
        terms = promises.commentary.pop(table_id)
        with streams.editing_feed(table_id) as feed:
            feed.commentary = terms.after(feed.commentary, latest) if feed.commentary else terms


def _keep_in_tournaments(promises: Promises, backup: Database) -> None:
    """Takes out of `promises` what it has found a place for."""
    with backup.writing() as session:
        for key in list(promises.last_ids):
            if not (tournament := session.get(TournamentRow, key)):
                continue
            tournament.last_id = max(tournament.last_id, promises.last_ids.pop(key))
            for number in sorted(set(promises.refusals.pop(key, ()))):
                if entry := session.get(EntryRow, {"tournament_id": key, "id": number}):
                    entry.on_stream = False
                else:
                    promises.refusals.setdefault(key, []).append(number)
                    promises.last_ids[key] = tournament.last_id


def _close_lists(backup: Database) -> None:
    """The host may have closed a cut's lists since the backup, or made another cut."""
    with backup.writing() as session:
        session.exec(update(TournamentRow).values(lists_open_to=[]))


def _carry_airing(live: Database, backup: Database) -> None:
    """A restore puts nothing on air."""
    if now := Streams(live).broadcast_as_set():
        tables = {row[0] for row in backup.rows("SELECT id FROM game_table")}
        with Streams(backup).editing_broadcast() as broadcast:
            broadcast.blank, broadcast.pop_ups = now.blank, now.pop_ups
            broadcast.featured = now.featured if now.featured in tables else None


def _carry_blanks(live: Database, backup: Database) -> None:
    for (body,) in live.rows("SELECT body FROM document WHERE kind = 'blanks'"):
        made = []
        with suppress(ValueError, TypeError, KeyError):  # of a damaged list, take its beginning
            made = from_json(body, allow_partial=True)["payloads"]
        with Collections(backup).editing_blanks() as blanks:
            blanks.payloads += made[len(blanks.payloads) :]


def _carry_labels(live: Database, backup: Database) -> None:
    now, then = Collections(live), Collections(backup)
    known = set(then.payloads())
    names, first_names = then.names(), then.first_names()
    for key, first_name in sorted(now.first_names().items()):
        with _unless_damaged():
            collection = now.get(key)
            if first_names.get(key) == first_name:  # it may have been renamed since
                collection = collection.model_copy(update={"name": names[key]})
            _carry_collection(collection, first_name, then, known)


def _carry_collection(
    collection: Collection, first_name: str, backup: Collections, known: set[str]
) -> None:
    """A newer collection stays whole. An older one's newer labels wait for their cards' return."""
    names = set(backup.names().values())
    printed = {label.payload for label in collection.labels if not is_blank(label.payload)}
    new = [label for label in collection.labels if label.payload not in known]
    is_there = printed or collection.name in names or (collection.labels and not new)
    if printed <= known and is_there:
        return
    earlier = backup.holding(printed)
    if not earlier and collection.name in names:
        namesake = backup.named(collection.name)
        if namesake.game == collection.game and namesake.labels == namesake.sleeves:
            earlier = [namesake]
    if earlier:
        retired = [x.model_copy(update={"retired": True}) for x in new if x.payload in printed]
        old = earlier[0]
        update = {"labels": [*old.labels, *retired], "cards": collection.cards | old.cards}
        backup.replace(old.model_copy(update=update))
    else:
        free = (x for x in words.namesakes(collection.name, MAX_NAME_LENGTH) if x not in names)
        backup.add(collection.model_copy(update={"name": next(free), "labels": new}), first_name)
