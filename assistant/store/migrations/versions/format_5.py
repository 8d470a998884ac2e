"""Database format 5: a tournament's cut."""

from alembic import op

revision = "5"
down_revision = "4"

CHANGES = """
ALTER TABLE tournament ADD COLUMN elimination VARCHAR;
ALTER TABLE tournament ADD COLUMN lists_open_to VARCHAR NOT NULL DEFAULT '[]';
ALTER TABLE tournament ADD COLUMN set_aside VARCHAR NOT NULL DEFAULT '[]';
ALTER TABLE "match" ADD COLUMN sides_open BOOLEAN NOT NULL DEFAULT 0
"""


def upgrade() -> None:
    for statement in CHANGES.split(";"):
        op.get_bind().exec_driver_sql(statement)
