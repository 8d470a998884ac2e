"""The database's tables. Changing one needs a migration in `migrations/versions`."""

import datetime
from typing import Any

from pydantic.alias_generators import to_snake
from pydantic_core import from_json, to_json
from sqlalchemy import (
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    String,
    Table,
    TypeDecorator,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import declared_attr
from sqlmodel import Field, SQLModel


class Json(TypeDecorator[Any]):
    """Damaged JSON is read as its text, so that it spoils its own row and not the whole query."""

    impl, cache_ok = String, True

    def process_bind_param(self, value: Any, dialect: object) -> str:
        return to_json(value).decode()

    def process_result_value(self, value: Any, dialect: object) -> Any:
        try:
            return from_json(value)
        except (ValueError, TypeError):
            return value


def table_of(row: type[SQLModel]) -> Table:
    """For plain statements, which cost a small part of what building row objects does."""
    return SQLModel.metadata.tables[str(row.__tablename__)]


def _json() -> Any:
    return Field(sa_type=Json, nullable=False)


def _part_of(table: str, own: str, key: str, ondelete: str | None = None) -> ForeignKeyConstraint:
    """A key to another row of the same tournament."""
    theirs = [f"{table}.tournament_id", f"{table}.{key}"]
    return ForeignKeyConstraint(["tournament_id", own], theirs, ondelete=ondelete)


class BaseRow(SQLModel):
    @declared_attr.directive
    def __tablename__(cls) -> str:  # noqa: N805
        """`DeckEventRow` is a row of `deck_event`, unless it names another table."""
        return to_snake(cls.__name__.removesuffix("Row"))


class PlayerRow(BaseRow, table=True):
    """One person, across tables, deck lists and tournaments."""

    id: str = Field(primary_key=True)
    name: str
    name_key: str = Field(unique=True)  # the same for two ways of typing the name


class TableRow(BaseRow, table=True):
    __tablename__ = "game_table"
    # Without this, SQLite would have to read past each table's large header.
    __table_args__ = (Index("tables_in_brief", "id", "created", "name"),)

    id: str = Field(primary_key=True)
    format: str
    header: str  # JSON
    created: float
    # The players are told of these, but they are no part of the game, so they aren't events.
    judge_view_open: bool = False
    judge_view_openings: int = 0
    name: str = ""  # as in the header, which is too large to read for a list of tables
    put_away: bool = False
    tournament_id: str | None = Field(  # the last to take it as a pod or a game
        default=None,
        sa_column_args=[ForeignKey("tournament.id", use_alter=True)],
    )


class TablePart(BaseRow):
    table_id: str = Field(foreign_key="game_table.id", primary_key=True)


class SeatRow(TablePart, table=True):
    """Who sits where. It follows the table's log, and is written in the same transaction."""

    number: int = Field(primary_key=True)
    name: str  # as the log has it, where two seats may both be "Sam"
    player_id: str | None = Field(foreign_key="player.id", index=True)


class TableCubeRow(TablePart, table=True):
    """A collection that a table is drafted from."""

    collection_id: int = Field(foreign_key="collection.id", primary_key=True)


class EventRow(TablePart, table=True):
    __table_args__ = (UniqueConstraint("table_id", "key", name="one_event_a_key"),)

    number: int = Field(primary_key=True)
    version: int
    payload: str  # JSON
    key: str | None = None  # the sender's Idempotency-Key
    recorded: float


class CollectionRow(BaseRow, table=True):
    id: int = Field(default=None, primary_key=True)  # SQLite gives it
    name: str = Field(unique=True)
    game: str
    cards: str  # JSON: the facts of its cards, so that it works without card data
    put_away: bool = False
    first_name: str = ""  # by which it is still found after a rename


class LabelRow(BaseRow, table=True):
    collection_id: int = Field(foreign_key="collection.id", primary_key=True)
    number: int = Field(primary_key=True)
    payload: str = Field(unique=True)
    card: str
    seat: int | None = None  # whose starter it is in
    retired: bool = False  # out of the cube, but its printed label may come back


class TokenRow(BaseRow, table=True):
    digest: str = Field(primary_key=True)
    role: str
    table_id: str | None = Field(default=None, foreign_key="game_table.id")
    seat: int | None = None
    revoked: bool = False


class CameraRow(BaseRow, table=True):
    """A camera, and what it is used for."""

    source: str = Field(primary_key=True)
    name: str
    remembered: bool = False  # opened again at the next start
    table_id: str | None = None  # without one, the newest table
    seat: int | None = None
    job: str = "picks"


class DeckEventRow(BaseRow, table=True):
    id: str = Field(primary_key=True)
    name: str
    rules: Any = _json()
    table_id: str | None = Field(foreign_key="game_table.id")


class ListRow(BaseRow, table=True):
    """A drafted deck belongs to a seat at its event's table, and any other to a player."""

    __tablename__ = "deck_list"

    id: str = Field(primary_key=True)
    event_id: str = Field(foreign_key="deck_event.id", ondelete="CASCADE", index=True)
    player_id: str | None = Field(foreign_key="player.id", index=True)
    player_name: str | None  # as it was spelt for this list
    seat: int | None
    side: str
    status: str  # "current", "waiting" for a judge to say whose it is, or "removed"
    deck: Any = _json()
    notes: Any = _json()
    labels: Any = _json()
    collection_id: int | None = Field(foreign_key="collection.id")
    source: str


class CheckRow(BaseRow, table=True):
    __tablename__ = "deck_check"

    id: str = Field(primary_key=True)
    list_id: str = Field(foreign_key="deck_list.id", ondelete="CASCADE", index=True)
    deck: Any = _json()  # as the list stood when the check began
    notes: Any = _json()
    labels: Any = _json()
    taps: Any = _json()
    ignored: Any = _json()
    counted: int | None
    # The result, which is empty until the check is finished.
    time: str | None  # ISO 8601, with its offset
    judge: str | None
    note: str | None
    verdict: str | None
    summary: str | None
    legal: bool | None
    rules_used: str | None
    findings: Any = _json()
    lines: Any = _json()


class TournamentRow(BaseRow, table=True):
    id: str = Field(primary_key=True)
    name: str
    date: datetime.date
    rules: Any = _json()
    deck_event: str | None = Field(foreign_key="deck_event.id", ondelete="SET NULL")
    signing_up: bool
    ended: bool
    put_away: bool
    last_id: int
    taken_back: Any = _json()  # only for undoing; those rounds count for nothing
    elimination: str | None
    set_aside: Any = _json()  # the same
    lists_open_to: Any = _json()


class TournamentPart(BaseRow):
    tournament_id: str = Field(foreign_key="tournament.id", ondelete="CASCADE", primary_key=True)


class PodRow(TournamentPart, table=True):
    position: int = Field(primary_key=True)
    table_id: str = Field(foreign_key="game_table.id")


class EntryRow(TournamentPart, table=True):
    """A player in one tournament. Phones and matches belong to this, and not to the player."""

    __table_args__ = (UniqueConstraint("player_id", "tournament_id", name="one_entry_a_player"),)

    id: int = Field(primary_key=True)
    player_id: str = Field(foreign_key="player.id")
    name: str  # as it was spelt for this tournament
    draw: float
    pronouns: str
    side: str
    identities: Any = _json()
    table_id: str | None = Field(foreign_key="game_table.id")  # their pod
    seat: int | None
    on_stream: bool | None
    dropped: bool
    dropped_in_cut: bool
    seed: int | None
    imported_placing: int | None
    seed_at_import: int | None


class RoundRow(TournamentPart, table=True):
    number: int = Field(primary_key=True)
    in_cut: bool
    clock: Any = _json()
    withdrawn: Any = _json()


class MatchRow(TournamentPart, table=True):
    __table_args__ = (
        _part_of("round", "round", "number", "CASCADE"),
        _part_of("entry", "first_entry", "id"),
        _part_of("entry", "second_entry", "id"),
    )

    id: int = Field(primary_key=True)
    round: int
    position: int
    table_number: int
    first_entry: int
    second_entry: int | None  # a bye has none
    first_points: int | None  # only for a result that isn't the sum of its games
    second_points: int | None
    agreement: str | None
    extra_minutes: int
    awarded: bool
    sides_open: bool


class MatchGameRow(TournamentPart, table=True):
    __table_args__ = (_part_of("match", "match_id", "id", "CASCADE"),)

    match_id: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    first_points: int | None
    second_points: int | None
    reports: Any = _json()
    table_id: str | None = Field(foreign_key="game_table.id")  # where it is tracked
    forfeit: Any = _json()


class PenaltyRow(TournamentPart, table=True):
    """It belongs to an entry, so it follows its player through a rename or a merge."""

    __table_args__ = (_part_of("entry", "player", "id"),)

    id: int = Field(primary_key=True)
    key: str
    player: int
    kind: str
    note: str
    secret_table: str | None = Field(foreign_key="game_table.id")
    judge: str
    time: str  # ISO 8601, with its offset
    round: int  # no key, as the round may be unpaired
    round_name: str
    from_round: int
    side: int | None
    had_dropped: bool
    withdrawn_by: str
    withdrawn_time: str | None
    undone: str


class SpotCheckRow(TournamentPart, table=True):
    __table_args__ = (
        _part_of("entry", "first_entry", "id"),
        _part_of("entry", "second_entry", "id"),
    )

    round: int = Field(primary_key=True)
    first_entry: int = Field(primary_key=True)
    second_entry: int = Field(primary_key=True)
    judge: str
    picked: bool


class PastDraftRow(TablePart, table=True):
    """A draft that has been published, as the totals count it. See `tallying`."""

    __table_args__ = (Index("published_drafts", "table_id", sqlite_where=text("summary != ''")),)

    stale: int = Field(index=True)  # set by triggers
    summary: str  # JSON. Empty while it counts for nothing
    sequel: str  # JSON


class DraftGameRow(TablePart, table=True):
    """A tracked game whose two players had just drafted together."""

    draft_id: str = Field(foreign_key="game_table.id", index=True)


class CubeDraftRow(BaseRow, table=True):
    """What one published draft gave one cube."""

    collection_id: int = Field(foreign_key="collection.id", primary_key=True)
    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    seats: int
    picks: int
    decks: int
    games: int
    waits_for_tournament: str | None
    waits_for_host: bool


class CardTotalRow(BaseRow, table=True):
    """The sums of `CardFigures`."""

    collection_id: int = Field(foreign_key="collection.id", primary_key=True)
    card: str = Field(primary_key=True)
    seen: int
    picked: int
    placed: int
    places: int
    pools: int
    decks: int
    games: int
    wins: int


class PlayerTotalRow(BaseRow, table=True):
    """A player's picks of a card, and the other seats' in the same drafts. See `favourites`."""

    player_id: str = Field(primary_key=True)  # no foreign key: a merge's sums move only afterwards
    game: str = Field(primary_key=True)
    card: str = Field(primary_key=True)
    picked: int
    placed: int
    places: int
    keenness: int
    others_picked: int
    others_placed: int
    others_places: int
    usual_keenness: int


class FinishRow(BaseRow, table=True):
    """A `Finish`. It is written with its tournament, and follows its entry through a merge."""

    __table_args__ = (
        ForeignKeyConstraint(
            ["player_id", "tournament_id"],
            ["entry.player_id", "entry.tournament_id"],
            onupdate="CASCADE",
            ondelete="CASCADE",
        ),
        Index("finishes_by_place", "tournament_id", "place"),
        {"sqlite_with_rowid": False},  # so that a player's finishes lie together
    )

    player_id: str = Field(primary_key=True)
    tournament_id: str = Field(primary_key=True)
    place: int | None
    entrants: int
    points: int
    games: int
    wins: int
    draws: int
    byes: int


class SeasonRow(BaseRow, table=True):
    id: str = Field(primary_key=True)
    name: str


class SeasonTournamentRow(BaseRow, table=True):
    """A tournament may count towards several seasons."""

    season_id: str = Field(foreign_key="season.id", ondelete="CASCADE", primary_key=True)
    tournament_id: str = Field(
        foreign_key="tournament.id", ondelete="CASCADE", primary_key=True, index=True
    )


class TaughtFaceRow(BaseRow, table=True):
    """It is tied to no player, list or check."""

    id: str = Field(primary_key=True)
    game: str
    card: str
    taught_by: str  # a role
    time: str  # ISO 8601, with its offset
    jpeg: bytes


class DocumentRow(BaseRow, table=True):
    """A small setting, kept whole by a `DocumentStore`."""

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    body: str  # JSON
