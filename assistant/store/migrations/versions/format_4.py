"""Database format 4: the history of cubes and players."""

from alembic import op

revision = "4"
down_revision = "3"

HISTORY = """
CREATE TABLE past_draft (table_id VARCHAR NOT NULL PRIMARY KEY REFERENCES game_table (id),
    stale INTEGER NOT NULL, summary VARCHAR NOT NULL, sequel VARCHAR NOT NULL);
CREATE INDEX ix_past_draft_stale ON past_draft (stale);
CREATE TABLE draft_game (table_id VARCHAR NOT NULL PRIMARY KEY REFERENCES game_table (id),
    draft_id VARCHAR NOT NULL REFERENCES game_table (id));
CREATE INDEX ix_draft_game_draft_id ON draft_game (draft_id);
CREATE TABLE cube_draft (collection_id INTEGER NOT NULL REFERENCES collection (id),
    table_id VARCHAR NOT NULL REFERENCES game_table (id), seats INTEGER NOT NULL,
    picks INTEGER NOT NULL, decks INTEGER NOT NULL, games INTEGER NOT NULL,
    waits_for_tournament VARCHAR, waits_for_host BOOLEAN NOT NULL,
    PRIMARY KEY (collection_id, table_id));
CREATE TABLE card_total (collection_id INTEGER NOT NULL REFERENCES collection (id),
    card VARCHAR NOT NULL, seen INTEGER NOT NULL, picked INTEGER NOT NULL, placed INTEGER NOT NULL,
    places INTEGER NOT NULL, pools INTEGER NOT NULL, decks INTEGER NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, PRIMARY KEY (collection_id, card));
CREATE TABLE player_total (player_id VARCHAR NOT NULL, game VARCHAR NOT NULL,
    card VARCHAR NOT NULL, picked INTEGER NOT NULL, placed INTEGER NOT NULL,
    places INTEGER NOT NULL, keenness INTEGER NOT NULL, others_picked INTEGER NOT NULL,
    others_placed INTEGER NOT NULL, others_places INTEGER NOT NULL,
    usual_keenness INTEGER NOT NULL, PRIMARY KEY (player_id, game, card));
CREATE INDEX published_drafts ON past_draft (table_id) WHERE summary != '';
CREATE INDEX tables_in_brief ON game_table (id, created, name);
CREATE TABLE finish (player_id VARCHAR NOT NULL, tournament_id VARCHAR NOT NULL, place INTEGER,
    entrants INTEGER NOT NULL, points INTEGER NOT NULL, games INTEGER NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, byes INTEGER NOT NULL,
    PRIMARY KEY (player_id, tournament_id),
    FOREIGN KEY (player_id, tournament_id) REFERENCES entry (player_id, tournament_id)
        ON DELETE CASCADE ON UPDATE CASCADE) WITHOUT ROWID;
CREATE INDEX finishes_by_place ON finish (tournament_id, place);
CREATE TABLE season (id VARCHAR NOT NULL PRIMARY KEY, name VARCHAR NOT NULL);
CREATE TABLE season_tournament (season_id VARCHAR NOT NULL, tournament_id VARCHAR NOT NULL,
    PRIMARY KEY (season_id, tournament_id),
    FOREIGN KEY (season_id) REFERENCES season (id) ON DELETE CASCADE,
    FOREIGN KEY (tournament_id) REFERENCES tournament (id) ON DELETE CASCADE);
CREATE INDEX ix_season_tournament_tournament_id ON season_tournament (tournament_id);
INSERT INTO past_draft SELECT DISTINCT table_id, 2, '', '' FROM event
    WHERE payload LIKE '{"type": "publish"%' AND table_id IN (SELECT id FROM game_table)
"""
# `stale` is 2 if the draft must be replayed, and 1 if only its players, decks or games changed.
LOG_TRIGGERS = (
    """published AFTER INSERT ON event WHEN NEW.payload LIKE '{"type": "publish"%' BEGIN
        INSERT INTO past_draft SELECT NEW.table_id, 2, '', ''
        WHERE NEW.table_id NOT IN (SELECT table_id FROM past_draft)""",
    """corrected AFTER INSERT ON event WHEN NEW.payload NOT LIKE '{"type": "rename"%' BEGIN
        UPDATE past_draft SET stale = 2 WHERE table_id = NEW.table_id AND stale < 2""",
    # A cube may be imported after a record of its draft.
    """cube_added AFTER INSERT ON collection BEGIN
        UPDATE past_draft SET stale = 2 WHERE table_id NOT IN (SELECT table_id FROM cube_draft)""",
)
# The + keeps SQLite from going through every fresh draft by the index.
MARK = "BEGIN UPDATE past_draft SET stale = 1 WHERE +stale = 0 AND table_id IN ({drafts}); END"
PODS = "SELECT table_id FROM pod WHERE tournament_id = {row}.tournament_id"
# For each table, the drafts that one of its rows bears on.
SEQUELS = {
    "event": "SELECT draft_id FROM draft_game WHERE table_id = {row}.table_id",
    "seat": "{row}.table_id",
    "pod": "{row}.table_id",
    "game_table": "{row}.id",
    "tournament": "SELECT table_id FROM pod WHERE tournament_id = {row}.id",
    "entry": PODS,
    "round": PODS,
    "match": PODS,
    "match_game": PODS,
    "deck_event": "{row}.table_id",
    "deck_list": """SELECT table_id FROM deck_event WHERE id = {row}.event_id UNION
        SELECT table_id FROM pod JOIN tournament ON id = tournament_id
        WHERE {row}.seat IS NULL AND deck_event = {row}.event_id""",
}


def upgrade() -> None:
    for statement in HISTORY.split(";"):
        op.get_bind().exec_driver_sql(statement)
    for trigger in LOG_TRIGGERS:
        op.get_bind().exec_driver_sql(f"CREATE TRIGGER {trigger}; END")
    for table, drafts in SEQUELS.items():
        for change, row in (("insert", "NEW"), ("update", "NEW"), ("delete", "OLD")):
            mark = MARK.format(drafts=drafts.format(row=row))
            op.execute(f'CREATE TRIGGER {table}_{change} AFTER {change} ON "{table}" {mark}')
