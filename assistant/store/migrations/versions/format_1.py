"""Database format 1."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "game_table",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("format", sa.String, nullable=False),
        sa.Column("header", sa.String, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("judge_view_open", sa.Boolean, nullable=False),
        sa.Column("judge_view_openings", sa.Integer, nullable=False),
    )
    op.create_table(
        "event",
        sa.Column("table_id", sa.String, sa.ForeignKey("game_table.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("payload", sa.String, nullable=False),
        sa.Column("key", sa.String),
        sa.Column("recorded", sa.Float, nullable=False),
        sa.UniqueConstraint("table_id", "key", name="one_event_a_key"),
    )
    op.create_table(
        "collection",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False, unique=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("cards", sa.String, nullable=False),
    )
    op.create_table(
        "label",
        sa.Column("collection_id", sa.Integer, sa.ForeignKey("collection.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("payload", sa.String, nullable=False, unique=True),
        sa.Column("card", sa.String, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("retired", sa.Boolean, nullable=False),
    )
    op.create_table(
        "token",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("table_id", sa.String, sa.ForeignKey("game_table.id")),
        sa.Column("seat", sa.Integer),
        sa.Column("revoked", sa.Boolean, nullable=False),
    )
    op.create_table(
        "station",
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("remembered", sa.Boolean, nullable=False),
        sa.Column("table_id", sa.String),
        sa.Column("seat", sa.Integer),
        sa.Column("job", sa.String, nullable=False),
    )
    op.create_table(
        "deck_document",
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("event_id", sa.String, nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
    )
