"""Database format 1."""

from alembic import op

revision = "1"
down_revision = None

SCHEMA = """
CREATE TABLE game_table (id VARCHAR NOT NULL, format VARCHAR NOT NULL, header VARCHAR NOT NULL,
    created FLOAT NOT NULL, judge_view_open BOOLEAN NOT NULL, judge_view_openings INTEGER NOT NULL,
    PRIMARY KEY (id));
CREATE TABLE event (table_id VARCHAR NOT NULL, number INTEGER NOT NULL, version INTEGER NOT NULL,
    payload VARCHAR NOT NULL, "key" VARCHAR, recorded FLOAT NOT NULL,
    PRIMARY KEY (table_id, number), CONSTRAINT one_event_a_key UNIQUE (table_id, "key"),
    FOREIGN KEY(table_id) REFERENCES game_table (id));
CREATE TABLE collection (id INTEGER NOT NULL, name VARCHAR NOT NULL, game VARCHAR NOT NULL,
    cards VARCHAR NOT NULL, PRIMARY KEY (id), UNIQUE (name));
CREATE TABLE label (collection_id INTEGER NOT NULL, number INTEGER NOT NULL,
    payload VARCHAR NOT NULL, card VARCHAR NOT NULL, seat INTEGER, retired BOOLEAN NOT NULL,
    PRIMARY KEY (collection_id, number), FOREIGN KEY(collection_id) REFERENCES collection (id),
    UNIQUE (payload));
CREATE TABLE token (digest VARCHAR NOT NULL, role VARCHAR NOT NULL, table_id VARCHAR, seat INTEGER,
    revoked BOOLEAN NOT NULL, PRIMARY KEY (digest),
    FOREIGN KEY(table_id) REFERENCES game_table (id));
CREATE TABLE station (source VARCHAR NOT NULL, name VARCHAR NOT NULL, remembered BOOLEAN NOT NULL,
    table_id VARCHAR, seat INTEGER, job VARCHAR NOT NULL, PRIMARY KEY (source));
CREATE TABLE deck_document (kind VARCHAR NOT NULL, id VARCHAR NOT NULL, event_id VARCHAR NOT NULL,
    version INTEGER NOT NULL, body VARCHAR NOT NULL, created FLOAT NOT NULL,
    PRIMARY KEY (kind, id));
CREATE INDEX ix_deck_document_event_id ON deck_document (event_id)
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
