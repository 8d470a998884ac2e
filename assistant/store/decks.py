"""Deck events, their lists, and the checks of those lists."""

from contextlib import suppress
from typing import Any

from sqlalchemy import Join, Row, func, select, text
from sqlmodel import Session

from assistant.common.errors import NotFoundError
from assistant.common.names import tidy
from assistant.decks.checks import Check, DeckEvent, DeckList, Result
from assistant.games.registry import game_with_deck_format
from assistant.store.damage import UnreadableError
from assistant.store.database import Database
from assistant.store.list_owners import CURRENT, REMOVED, WAITING, give_list, take_over
from assistant.store.memo import Memo
from assistant.store.models import CheckRow, DeckEventRow, ListRow, SeatRow, table_of
from assistant.store.naming import player_named
from assistant.store.rows import RowStore

EVENT, LIST, CHECK = table_of(DeckEventRow), table_of(ListRow), table_of(CheckRow)
SEAT = table_of(SeatRow)

_ITS_SEAT = (SEAT.c.table_id == EVENT.c.table_id) & (SEAT.c.number == LIST.c.seat)
_OWNED: Join = LIST.join(EVENT).outerjoin(SEAT, _ITS_SEAT)
_NAME = func.coalesce(LIST.c.player_name, SEAT.c.name).label("name")


def _owner(row: Row[Any]) -> str:
    """A seat is named as at its table."""
    if row.seat is None:
        return str(row.name)
    return f"{row.name} (seat {row.seat})" if row.name else f"Seat {row.seat}"


class Events(RowStore[DeckEvent]):
    kind, table = "event", EVENT

    def __init__(self, database: Database) -> None:
        query = select(EVENT, EVENT.c.id.label("event_id")).order_by(text("rowid"))
        super().__init__(database, query)
        self.find = Memo(database, self._find)  # every phone asks after every result

    def _model(self, row: Row[Any]) -> DeckEvent:
        event = DeckEvent.model_validate(row._asdict())
        game_with_deck_format(event.rules.format)  # a garbled name is damage too
        return event

    def _columns(self, model: DeckEvent) -> dict[str, Any]:
        return dict(model)

    def _changed(self, event_id: str) -> None:
        self.find.forget()
        super()._changed(event_id)

    def _find(self, key: str) -> DeckEvent | None:
        """None too for one that can't be read. Shared with other readers, so don't change it."""
        with suppress(NotFoundError, UnreadableError):
            return self.get(key)[1]
        return None

    def add(self, event: DeckEvent, key: str = "") -> str:
        """An id that is taken keeps its event."""
        with self._database.writing() as session:
            if not session.get(DeckEventRow, key):
                key = self._insert(session, event, key)
        self._changed(key)
        return key


class Lists(RowStore[DeckList]):
    """Those of one status."""

    kind, table = "list", LIST

    def __init__(self, database: Database, status: str) -> None:
        query = select(LIST, _NAME).select_from(_OWNED).where(LIST.c.status == status)
        super().__init__(database, query.order_by(text("deck_list.rowid")))
        self._status = status

    def _model(self, row: Row[Any]) -> DeckList:
        return DeckList.model_validate(row._asdict() | {"player": _owner(row)})

    def _columns(self, model: DeckList) -> dict[str, Any]:
        return model.model_dump(include={"deck", "notes", "labels", "collection_id", "source"})

    def add(self, event_id: str, new: DeckList, key: str = "") -> str:
        """An id that is taken keeps its list."""
        with self._database.writing() as session:
            if session.get(ListRow, key):
                return key
            player_id = None if new.seat else player_named(session, new.player).id
            place = {"event_id": event_id, "player_id": player_id, "seat": new.seat}
            place["player_name"] = None if new.seat else tidy(new.player)
            key = self._insert(session, new, key, **place, side=new.side, status=self._status)
            if player_id and self._status == CURRENT:
                take_over(session, session.get_one(ListRow, key), REMOVED)
        self._changed(event_id)
        return key

    def give(self, key: str, name: str) -> None:
        """Make it the current list of the player of this name."""
        with self._database.writing() as session:
            event_id, row = self._row(session, key).event_id, session.get_one(ListRow, key)
            if row.status != CURRENT:  # it is new to its player, even if it bore their name
                row.status, row.player_id = CURRENT, None
            give_list(session, row, player_named(session, name))
        self._changed(event_id)

    def remove(self, key: str) -> None:
        """It keeps its checks and labels, for when its player's list is entered again."""
        with self._database.writing() as session:
            event_id = self._row(session, key).event_id
            if self._status == CURRENT:
                self._update(session, key, status=REMOVED)
            else:
                super()._discard(session, key)
        self._changed(event_id)

    def _discard(self, session: Session, key: str) -> None:
        """Only the cards go, as its checks may be sound. A seat keeps an empty deck."""
        status = CURRENT if self._row(session, key).seat else REMOVED
        self._update(session, key, deck={}, notes=[], labels={}, status=status)


class Checks(RowStore[Check]):
    kind, table = "check", CHECK

    def __init__(self, database: Database) -> None:
        of_list = LIST.c["event_id", "player_id", "seat", "side"]
        query = select(CHECK, *of_list, _NAME).select_from(_OWNED.join(CHECK))
        super().__init__(database, query.order_by(text("deck_check.rowid")))

    def _model(self, row: Row[Any]) -> Check:
        fields = row._asdict()
        deck_list = fields | {"player": _owner(row), "labels": {}}
        result = fields if row.verdict else None
        pictured = row.deck.get("pictured", {}) if isinstance(row.deck, dict) else {}
        parts = {"deck_list": deck_list, "result": result, "pictured": pictured}
        return Check.model_validate(fields | parts)

    def _columns(self, model: Check) -> dict[str, Any]:
        own = model.model_dump(include={"labels", "taps", "ignored", "counted"})
        listed = model.deck_list.model_dump(include={"deck", "notes"})
        # The column holds the deck as it was listed, and under this key as pictures showed it.
        listed["deck"]["pictured"] = model.pictured.model_dump(exclude_defaults=True)
        result = model.result and model.result.model_dump(mode="json")
        return own | listed | (result or dict.fromkeys(Result.model_fields))

    def add(self, check: Check) -> str:
        with self._database.writing() as session:
            if not (listed := session.get(ListRow, check.list_id or "")):
                raise NotFoundError("There is no such list.")
            key = self._insert(session, check, list_id=listed.id)
        self._changed(listed.event_id)
        return key


class Decks:
    def __init__(self, database: Database) -> None:
        self.events, self.checks = Events(database), Checks(database)
        self.lists = Lists(database, CURRENT)
        # These may replace a list of the same name, or be another player's, until a judge says.
        self.waiting = Lists(database, WAITING)
        self.removed = Lists(database, REMOVED)
        self.stores = self.events, self.lists, self.waiting, self.removed, self.checks
