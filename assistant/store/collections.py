"""Stored collections. A label always means the same card, unless it was printed blank."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from assistant.cards.catalog import Card
from assistant.common.errors import InputError, NotFoundError
from assistant.labels.blanks import Blanks
from assistant.labels.collection import Collection, Label
from assistant.labels.payloads import is_blank
from assistant.store.damage import COLLECTION, Unreadable, UnreadableError
from assistant.store.database import Database
from assistant.store.documents import DocumentStore
from assistant.store.models import CollectionRow, LabelRow

BLANKS = "all"  # the one document of their kind
QUERY_BATCH = 500  # well within SQLite's limit on parameters


class Collections:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._blanks = DocumentStore(database, "blanks", Blanks)

    def blanks(self) -> Blanks:
        return self._blanks.find(BLANKS) or Blanks()

    def editing_blanks(self) -> AbstractContextManager[Blanks]:
        return self._blanks.editing(BLANKS)

    def blank_numbered(self, typed: str) -> str:
        return self.blanks().find(typed, self.payloads())

    def sleeve(self, name: str, blank: str, card: Card, seat: int | None = None) -> str:
        """Put a card into a sleeve of this collection. Gives what to tell the user."""
        with self._database.writing() as session:
            row, before = _require(session, name), ""
            collection = _load(session, row).sleeving(blank, card, seat)
            for old in _labels(session, [blank]):
                owner = _row(session, old.collection_id)
                title = _cards(owner)[old.card].title
                before = f' It no longer stands for {title} in "{owner.name}".'
                session.delete(old)
            _write_over(session, row, collection)
        return f"{self.blanks().name_of(blank)} holds {card.title}.{before}"

    def replace(self, collection: Collection) -> None:
        """Store an edited collection over the one of its name."""
        with self._database.writing() as session:
            _write_over(session, _require(session, collection.name), collection)

    def all(self, **columns: object) -> dict[int, Collection]:
        query = select(CollectionRow).filter_by(**columns).order_by(col(CollectionRow.name))
        with self._database.reading() as session:
            return _readable(session, session.exec(query).all())

    def of_game(self, game_id: str) -> dict[int, Collection]:
        return self.all(game=game_id)

    def offered(self, game_id: str) -> dict[int, Collection]:
        """For pickers: the game's collections that are not put away."""
        return self.all(game=game_id, put_away=False)

    def put_away(self) -> set[int]:
        return {key for (key,) in self._database.rows("SELECT id FROM collection WHERE put_away")}

    def set_put_away(self, collection_id: int, is_away: bool) -> None:
        """Its labels are still read at every table."""
        with self._database.writing() as session:
            _row(session, collection_id).put_away = is_away

    def rename(self, collection_id: int, name: str) -> None:
        with self._database.writing() as session:
            row = _row(session, collection_id)
            name = Collection.named(name, row.game).name
            if _row_named(session, name) not in (None, row):
                raise InputError(f'Another collection is called "{name}". Choose another name.')
            row.name = name

    def get(self, collection_id: int) -> Collection:
        with self._database.reading() as session:
            return _load(session, _row(session, collection_id))

    def named(self, name: str) -> Collection:
        with self._database.reading() as session:
            return _load(session, _require(session, name))

    def id_of(self, name: str) -> int:
        """By its name, or else the one that it had until a rename."""
        with self._database.reading() as session:
            return (_row_known_as(session, name) or _require(session, name)).id

    def first_names(self) -> dict[int, str]:
        return dict(self._database.rows("SELECT id, first_name FROM collection"))

    def known_as(self, name: str, game_id: str) -> Collection | None:
        """The one with this name, or else one that had it until a rename. It may be put away."""
        with suppress(UnreadableError), self._database.reading() as session:
            if (row := _row_known_as(session, name)) and row.game == game_id:
                return _load(session, row)
        return None

    def names(self) -> dict[int, str]:
        return dict(self._database.rows("SELECT id, name FROM collection ORDER BY name"))

    def offered_names(self) -> dict[int, str]:
        query = "SELECT id, name FROM collection WHERE NOT put_away ORDER BY name"
        return dict(self._database.rows(query))

    def starters(self, game_id: str) -> list[str]:
        """The names of those that hold a starter for each seat."""
        seated = select(LabelRow.collection_id).where(col(LabelRow.seat).is_not(None))
        query = select(CollectionRow.name).filter_by(game=game_id, put_away=False)
        return self._database.all(query.where(col(CollectionRow.id).in_(seated)))

    def add(self, collection: Collection, first_name: str = "") -> int:
        with self.adding(collection, first_name) as collection_id:
            return collection_id

    @contextmanager
    def adding(self, collection: Collection, first_name: str = "") -> Iterator[int]:
        """Stores a new collection, unless the block fails."""
        with self._database.writing() as session:
            if _row_named(session, collection.name):
                raise InputError(
                    f'a collection called "{collection.name}" exists. Edit it to keep its labels, '
                    "or choose another name"
                )
            yield _write(session, collection, first_name)

    def save(self, collection: Collection) -> int:
        """Store a collection over the one that has its labels, if any."""
        with self._database.writing() as session:
            return _write(session, collection)

    def take_in(self, imported: Collection) -> tuple[int, str]:
        """Its id, and what to tell the user if it goes by another name here."""
        collection_id = self.save(imported)
        name = self.names()[collection_id]
        kept = f'These labels were here already, as "{name}", which keeps its name.'
        return collection_id, "" if name == imported.name else kept

    def holding(self, payloads: Iterable[str]) -> list[Collection]:
        with self._database.reading() as session:
            rows = (_row(session, owner) for owner in sorted(owners_of(session, payloads)))
            return list(_readable(session, rows).values())

    def payloads(self) -> list[str]:
        return self._database.all(select(LabelRow.payload))

    def cards_labelled(self, payloads: Iterable[str]) -> dict[str, Card]:
        with self._database.reading() as session:
            labels = _labels(session, payloads)
            owners = {label.collection_id for label in labels}
            cards = {owner: _cards(_row(session, owner)) for owner in owners}
        return {label.payload: cards[label.collection_id][label.card] for label in labels}


def owners_of(session: Session, payloads: Iterable[str]) -> set[int]:
    """The collections that have any of these labels."""
    owners = (select(LabelRow.collection_id).distinct().where(x) for x in _among(payloads))
    return {owner for query in owners for owner in session.exec(query)}


def owner_by_label(session: Session, cards: Mapping[str, str]) -> dict[str, int]:
    """The cube of each of these labels, if it still stands for that card. Starters are left out."""
    columns = select(LabelRow.payload, LabelRow.card, LabelRow.collection_id).filter_by(seat=None)
    rows = (row for among in _among(cards) for row in session.exec(columns.where(among)))
    return {label: key for label, card, key in rows if cards[label] == card}


def _row(session: Session, collection_id: int) -> CollectionRow:
    if row := session.get(CollectionRow, min(collection_id, 2**62)):
        return row
    raise NotFoundError("There is no such collection.")


def _row_named(session: Session, name: str) -> CollectionRow | None:
    return session.exec(select(CollectionRow).filter_by(name=name.strip())).first()


def _row_known_as(session: Session, name: str) -> CollectionRow | None:
    renamed = select(CollectionRow).filter_by(first_name=name)
    return _row_named(session, name) or session.exec(renamed).first()


def _require(session: Session, name: str) -> CollectionRow:
    if row := _row_named(session, name):
        return row
    names = ", ".join(session.exec(select(CollectionRow.name))) or "none yet"
    raise NotFoundError(f'there is no collection called "{name}" (stored: {names})')


def _among(payloads: Iterable[str]) -> Iterator[ColumnElement[bool]]:
    wanted = list(payloads)
    for start in range(0, len(wanted), QUERY_BATCH):
        yield col(LabelRow.payload).in_(wanted[start : start + QUERY_BATCH])


def _labels(session: Session, payloads: Iterable[str]) -> list[LabelRow]:
    return [row for x in _among(payloads) for row in session.exec(select(LabelRow).where(x))]


def _cards(row: CollectionRow) -> dict[str, Card]:
    try:
        return {key: Card.model_validate(card) for key, card in json.loads(row.cards).items()}
    except (ValueError, AttributeError) as error:
        cure = "Import its exported file, or restore a backup."
        raise Unreadable(COLLECTION, str(row.id), row.name).error(cure) from error


def _readable(session: Session, rows: Iterable[CollectionRow]) -> dict[int, Collection]:
    """One that is damaged holds up no other. The dashboard names it."""
    found = {}
    for row in rows:
        with suppress(UnreadableError):
            found[row.id] = _load(session, row)
    return found


def _load(session: Session, row: CollectionRow) -> Collection:
    query = select(LabelRow).filter_by(collection_id=row.id).order_by(col(LabelRow.number))
    labels = [Label.model_validate(label, from_attributes=True) for label in session.exec(query)]
    return Collection(name=row.name, game=row.game, labels=labels, cards=_cards(row))


def _write(session: Session, collection: Collection, first_name: str = "") -> int:
    stored = {row.payload: row for row in _labels(session, (x.payload for x in collection.labels))}
    owners = {row.collection_id for row in stored.values()}
    printed = [x for x in collection.labels if x.payload in stored and not is_blank(x.payload)]
    known = _row_known_as(session, collection.name)
    # Sleeves move from one collection to another, so they alone don't say which this is.
    strangers = not printed and owners - {known.id if known else None}
    if len(owners) > 1 or strangers or any(stored[x.payload].card != x.card for x in printed):
        raise InputError("some of these labels already stand for other cards on this computer")
    if owners:
        row = _row(session, owners.pop())
    elif _row_named(session, collection.name):
        raise InputError(
            f'a different collection is called "{collection.name}": give this one another name'
        )
    else:
        row = CollectionRow(name=collection.name, game=collection.game, cards="{}")
        row.first_name = first_name or collection.name
        session.add(row)
        session.flush()
    _write_over(session, row, collection)
    return row.id


def _write_over(session: Session, row: CollectionRow, collection: Collection) -> None:
    try:
        cards = _cards(row) | collection.cards
    except UnreadableError:  # it is being mended from its exported file
        stored = session.exec(select(LabelRow.card).filter_by(collection_id=row.id))
        cards = {card: Card(id=card, title=card) for card in stored} | collection.cards
    row.cards = json.dumps({key: card.model_dump() for key, card in cards.items()})
    _write_labels(session, row.id, collection.labels)


def _write_labels(session: Session, collection_id: int, labels: list[Label]) -> None:
    """Labels that the new version lacks are retired, as they may be on cards. Blanks are freed."""
    query = select(LabelRow).filter_by(collection_id=collection_id)
    rows = {row.payload: row for row in session.exec(query)}
    for blank in list(filter(is_blank, rows)):
        session.delete(rows.pop(blank))
    session.flush()
    active = {label.payload for label in labels if not label.retired}
    for payload, row in rows.items():
        row.retired = payload not in active
    numbers = {row.number for row in rows.values()}
    spare = max([0, *numbers, *(label.number for label in labels)])
    for label in labels:
        if label.payload not in rows:
            row = LabelRow(collection_id=collection_id, **label.model_dump())
            if row.number in numbers:  # both computers added to the same cube
                row.number = spare = spare + 1
            session.add(row)
