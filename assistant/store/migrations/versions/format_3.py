"""Database format 3: taught faces."""

from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.execute(
        "CREATE TABLE taught_face (id VARCHAR NOT NULL PRIMARY KEY, game VARCHAR NOT NULL,"
        " card VARCHAR NOT NULL, taught_by VARCHAR NOT NULL, time VARCHAR NOT NULL,"
        " jpeg BLOB NOT NULL)"
    )
