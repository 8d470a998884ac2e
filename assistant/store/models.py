"""The database's tables. Changing one needs a migration in `migrations/versions`."""

import datetime
from typing import Any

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


class PlayerRow(SQLModel, table=True):
    """One person, across tables, deck lists and tournaments."""

    __tablename__ = "player"

    id: str = Field(primary_key=True)
    name: str
    name_key: str = Field(unique=True)  # the same for two ways of typing the name


class TableRow(SQLModel, table=True):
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


class SeatRow(SQLModel, table=True):
    """Who sits where. It follows the table's log, and is written in the same transaction."""

    __tablename__ = "seat"

    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    number: int = Field(primary_key=True)
    name: str  # as the log has it, where two seats may both be "Sam"
    player_id: str | None = Field(foreign_key="player.id", index=True)


class CubeRow(SQLModel, table=True):
    """A collection that a table is drafted from."""

    __tablename__ = "table_cube"

    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    collection_id: int = Field(foreign_key="collection.id", primary_key=True)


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
    put_away: bool = False
    first_name: str = ""  # by which it is still found after a rename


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


class CameraRow(SQLModel, table=True):
    """A camera, and what it is used for."""

    __tablename__ = "camera"

    source: str = Field(primary_key=True)
    name: str
    remembered: bool = False  # opened again at the next start
    table_id: str | None = None  # without one, the newest table
    seat: int | None = None
    job: str = "picks"


class DeckEventRow(SQLModel, table=True):
    __tablename__ = "deck_event"

    id: str = Field(primary_key=True)
    name: str
    rules: Any = _json()
    table_id: str | None = Field(foreign_key="game_table.id")


class ListRow(SQLModel, table=True):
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


class CheckRow(SQLModel, table=True):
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


class TournamentRow(SQLModel, table=True):
    __tablename__ = "tournament"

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


class TournamentPart(SQLModel):
    tournament_id: str = Field(foreign_key="tournament.id", ondelete="CASCADE", primary_key=True)


class PodRow(TournamentPart, table=True):
    __tablename__ = "pod"

    position: int = Field(primary_key=True)
    table_id: str = Field(foreign_key="game_table.id")


class EntryRow(TournamentPart, table=True):
    """A player in one tournament. Phones and matches belong to this, and not to the player."""

    __tablename__ = "entry"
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
    __tablename__ = "round"

    number: int = Field(primary_key=True)
    in_cut: bool
    clock: Any = _json()
    withdrawn: Any = _json()


class MatchRow(TournamentPart, table=True):
    __tablename__ = "match"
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


class GameRow(TournamentPart, table=True):
    __tablename__ = "match_game"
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

    __tablename__ = "penalty"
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
    side: int | None
    had_dropped: bool
    withdrawn_by: str
    withdrawn_time: str | None
    undone: str


class SpotCheckRow(TournamentPart, table=True):
    __tablename__ = "spot_check"
    __table_args__ = (
        _part_of("entry", "first_entry", "id"),
        _part_of("entry", "second_entry", "id"),
    )

    round: int = Field(primary_key=True)
    first_entry: int = Field(primary_key=True)
    second_entry: int = Field(primary_key=True)
    judge: str
    picked: bool


class PastDraftRow(SQLModel, table=True):
    """A draft that has been published, as the totals count it. See `tallying`."""

    __tablename__ = "past_draft"
    __table_args__ = (Index("published_drafts", "table_id", sqlite_where=text("summary != ''")),)

    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    stale: int = Field(index=True)  # set by triggers
    summary: str  # JSON. Empty while it counts for nothing
    sequel: str  # JSON


class DraftGameRow(SQLModel, table=True):
    """A tracked game whose two players had just drafted together."""

    __tablename__ = "draft_game"

    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    draft_id: str = Field(foreign_key="game_table.id", index=True)


class CubeDraftRow(SQLModel, table=True):
    """What one published draft gave one cube."""

    __tablename__ = "cube_draft"

    collection_id: int = Field(foreign_key="collection.id", primary_key=True)
    table_id: str = Field(foreign_key="game_table.id", primary_key=True)
    seats: int
    picks: int
    decks: int
    games: int
    waits_for_tournament: str | None
    waits_for_host: bool


class CardTotalRow(SQLModel, table=True):
    """The sums of `CardFigures`."""

    __tablename__ = "card_total"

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


class PlayerTotalRow(SQLModel, table=True):
    """A player's picks of a card, and the other seats' in the same drafts. See `favourites`."""

    __tablename__ = "player_total"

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


class FinishRow(SQLModel, table=True):
    """A `Finish`. It is written with its tournament, and follows its entry through a merge."""

    __tablename__ = "finish"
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


class SeasonRow(SQLModel, table=True):
    __tablename__ = "season"

    id: str = Field(primary_key=True)
    name: str


class SeasonTournamentRow(SQLModel, table=True):
    """A tournament may count towards several seasons."""

    __tablename__ = "season_tournament"

    season_id: str = Field(foreign_key="season.id", ondelete="CASCADE", primary_key=True)
    tournament_id: str = Field(
        foreign_key="tournament.id", ondelete="CASCADE", primary_key=True, index=True
    )


class TaughtFaceRow(SQLModel, table=True):
    """It is tied to no player, list or check."""

    __tablename__ = "taught_face"

    id: str = Field(primary_key=True)
    game: str
    card: str
    taught_by: str  # a role
    time: str  # ISO 8601, with its offset
    jpeg: bytes


class DocumentRow(SQLModel, table=True):
    """A small setting, kept whole by a `DocumentStore`."""

    __tablename__ = "document"

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    body: str  # JSON
