"""Database format 6: the earliest round whose games a penalty may take."""

from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.execute("ALTER TABLE penalty ADD COLUMN from_round INTEGER NOT NULL DEFAULT 0")
    # Only a loss "in their next game" has no side.
    op.execute("UPDATE penalty SET from_round = round + (kind = 'game loss' AND side IS NULL)")
