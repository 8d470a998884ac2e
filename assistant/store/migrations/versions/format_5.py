"""Database format 5: a tournament's cut, open lists and penalties."""

from alembic import op

revision = "5"
down_revision = "4"

CHANGES = """
ALTER TABLE tournament ADD COLUMN elimination VARCHAR;
ALTER TABLE tournament ADD COLUMN lists_open_to VARCHAR NOT NULL DEFAULT '[]';
ALTER TABLE tournament ADD COLUMN set_aside VARCHAR NOT NULL DEFAULT '[]';
ALTER TABLE "match" ADD COLUMN sides_open BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE match_game ADD COLUMN forfeit VARCHAR NOT NULL DEFAULT 'null';
CREATE TABLE penalty (
    tournament_id VARCHAR NOT NULL, id INTEGER NOT NULL, "key" VARCHAR NOT NULL,
    player INTEGER NOT NULL, kind VARCHAR NOT NULL, note VARCHAR NOT NULL, secret_table VARCHAR,
    judge VARCHAR NOT NULL, time VARCHAR NOT NULL, round INTEGER NOT NULL,
    round_name VARCHAR NOT NULL, side INTEGER, had_dropped BOOLEAN NOT NULL,
    withdrawn_by VARCHAR NOT NULL, withdrawn_time VARCHAR, undone VARCHAR NOT NULL,
    PRIMARY KEY (tournament_id, id),
    FOREIGN KEY(tournament_id) REFERENCES tournament (id) ON DELETE CASCADE,
    FOREIGN KEY(tournament_id, player) REFERENCES entry (tournament_id, id),
    FOREIGN KEY(secret_table) REFERENCES game_table (id)
);
CREATE TABLE spot_check (
    tournament_id VARCHAR NOT NULL, round INTEGER NOT NULL, first_entry INTEGER NOT NULL,
    second_entry INTEGER NOT NULL, judge VARCHAR NOT NULL, picked BOOLEAN NOT NULL,
    PRIMARY KEY (tournament_id, round, first_entry, second_entry),
    FOREIGN KEY(tournament_id) REFERENCES tournament (id) ON DELETE CASCADE,
    FOREIGN KEY(tournament_id, first_entry) REFERENCES entry (tournament_id, id),
    FOREIGN KEY(tournament_id, second_entry) REFERENCES entry (tournament_id, id)
)
"""
# An imported cut was double elimination if a beaten player was paired again.
SYSTEMS = """
WITH cut AS (
    SELECT m.tournament_id AS t, m.round, m.table_number, first_entry, second_entry,
        CASE WHEN g.first_points > g.second_points THEN second_entry
            WHEN g.first_points < g.second_points THEN first_entry END AS loser
    FROM "match" m JOIN round r ON r.tournament_id = m.tournament_id AND r.number = m.round
    JOIN match_game g ON g.tournament_id = m.tournament_id AND g.match_id = m.id WHERE r.in_cut
)
UPDATE tournament SET elimination = CASE WHEN id IN (
    SELECT lost.t FROM cut lost JOIN cut later ON later.t = lost.t
    WHERE (later.round, later.table_number) > (lost.round, lost.table_number)
    AND lost.loser IN (later.first_entry, later.second_entry)
) THEN 'double' ELSE 'single' END
"""


def upgrade() -> None:
    for statement in (*CHANGES.split(";"), SYSTEMS):
        op.get_bind().exec_driver_sql(statement)
