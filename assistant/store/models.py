"""The database's tables. Changing one needs a migration in `migrations/versions`."""

from sqlalchemy import UniqueConstraint, text
from sqlmodel import Field, SQLModel

AS_ADDED = text("rowid")  # an order that no change of the clock upsets


class TableRow(SQLModel, table=True):
    __tablename__ = "game_table"

    id: str = Field(primary_key=True)
    format: str
    header: str  # JSON
    created: float
    # The players are told of these, but they are no part of the game, so they aren't events.
    judge_view_open: bool = False
    judge_view_openings: int = 0


class EventRow(SQLModel, table=True):
    __tablename__ = "event"
    __table_args__ = (UniqueConstraint("table_id", "key", name="one_event_a_key"),)

    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    number: int = Field(primary_key=True)
    version: int
    payload: str  # JSON
    key: str | None = None  # the sender's Idempotency-Key
    recorded: float


class CollectionRow(SQLModel, table=True):
    __tablename__ = "collection"

    id: int | None = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    game: str
    cards: str  # JSON: the facts of its cards, so that it works without card data


class LabelRow(SQLModel, table=True):
    __tablename__ = "label"

    collection_id: int = Field(foreign_key="collection.id", primary_key=True)
    number: int = Field(primary_key=True)
    payload: str = Field(unique=True)
    card: str
    seat: int | None = None  # whose starter it is in
    retired: bool = False  # out of the cube, but its printed label may come back


class TokenRow(SQLModel, table=True):
    __tablename__ = "token"

    digest: str = Field(primary_key=True)
    role: str
    table_id: str | None = Field(default=None, foreign_key="game_table.id")
    seat: int | None = None
    revoked: bool = False


class StationRow(SQLModel, table=True):
    """A camera, and what it is used for."""

    __tablename__ = "station"

    source: str = Field(primary_key=True)
    name: str
    remembered: bool = False  # opened again at the next start
    table_id: str | None = None  # without one, the newest table
    seat: int | None = None
    job: str = "picks"


class DocumentRow(SQLModel, table=True):
    """Anything kept on a `DocumentStore`."""

    __tablename__ = "deck_document"

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    event_id: str = Field(index=True)
    version: int
    body: str  # JSON
    created: float
