"""Secrets that say who is asking. Only their digests are stored."""

import hashlib
import re
import secrets
from collections import Counter
from functools import partial

from sqlalchemy import text
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from assistant.common.errors import NotFoundError
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.store.database import Database
from assistant.store.memo import Memo
from assistant.store.models import TokenRow

INVITATION = "invitation"  # a seat's link before it is claimed; it opens nothing itself
JUDGES_PHONE = "judge-phone"  # a judge's link once claimed; the tables are told of these
TOKEN_BYTES = 16
SIGN_INS_KEPT = 5


def without_tokens(words: str) -> str:
    return re.sub(f"[0-9a-f]{{{2 * TOKEN_BYTES},}}", "[hidden]", words)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_token(
    session: Session, role: str, table_id: str | None = None, seat: int | None = None
) -> str:
    token = secrets.token_hex(TOKEN_BYTES)
    session.add(TokenRow(digest=_digest(token), role=role, table_id=table_id, seat=seat))
    return token


def live_tokens(**columns: object) -> SelectOfScalar[TokenRow]:
    return select(TokenRow).filter_by(revoked=False, **columns)


def granted(database: Database, token: str) -> tuple[str, str | None, int | None]:
    """A token's role, table and seat. One that is unknown or revoked has an empty role."""
    query = "SELECT role, table_id, seat FROM token WHERE digest = ? AND NOT revoked"
    return next(iter(database.rows(query, _digest(token))), ("", None, None))


def _kind(role: str) -> str:
    return role.partition("/")[0]


def _name(row: TokenRow) -> str:
    """A judge's role ends in "/" and their name."""
    return row.role.partition("/")[2]


def _judges_links() -> SelectOfScalar[TokenRow]:
    role = col(TokenRow.role)
    return live_tokens(seat=None).where(role.startswith(INVITATION) | role.startswith(JUDGES_PHONE))


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Every drawing of a table's page asks for these. Who may do what is never kept.
        self.claims, self.judges = Memo(database, self._claims), Memo(database, self._judges)
        self._writing = partial(database.writing, then=[self.claims.forget, self.judges.forget])

    def issue(self, audience: Audience) -> str:
        """A token for the host or for a judge, good at every table."""
        with self._writing() as session:
            return issue_token(session, audience.role)

    def new_sign_in(self) -> str:
        """The host's token for one start. The last few stay good, so a restart signs nobody out."""
        hosts = live_tokens(role=HOST.role).order_by(text("rowid DESC"))
        with self._writing() as session:
            for row in session.exec(hosts).all()[SIGN_INS_KEPT - 1 :]:
                row.revoked = True
            return issue_token(session, HOST.role)

    def audience(self, token: str, table_id: str | None = None) -> Audience | None:
        """Who holds the token, or None if nobody does. At other tables a seat is the public."""
        role, own_table, seat = granted(self._database, token)
        if role == "seat":
            return Audience("seat", seat) if own_table == table_id else PUBLIC
        return {"host": HOST, "judge": JUDGE, JUDGES_PHONE: JUDGE}.get(_kind(role))

    def judges_name(self, token: str) -> str:
        """The name on a judge's link. Empty for any other token."""
        kind, _, name = granted(self._database, token)[0].partition("/")
        return name if kind == JUDGES_PHONE else ""

    def invite(self, table_id: str, seat: int) -> str:
        """A new link for a seat. Its earlier link stops working, claimed or not."""
        self.revoke_seat(table_id, seat)
        with self._writing() as session:
            return issue_token(session, INVITATION, table_id, seat)

    def revoke_seat(self, table_id: str, seat: int) -> None:
        with self._writing() as session:
            for row in session.exec(live_tokens(table_id=table_id, seat=seat)):
                row.revoked = True

    def seat_links(self, table_id: str) -> dict[int, bool]:
        """The seats whose links are good, and whether each is claimed."""
        rows = self._database.all(live_tokens(table_id=table_id))
        return {row.seat: row.role == "seat" for row in rows if row.seat}

    def invite_judge(self, name: str) -> str:
        """The earlier link of the judge with this name stops working."""
        self.revoke_judges(name)
        with self._writing() as session:
            return issue_token(session, f"{INVITATION}/{name}")

    def judge_links(self) -> dict[str, bool]:
        """The judges whose links are good, and whether each is claimed."""
        rows = self._database.all(_judges_links())
        return {_name(row): _kind(row.role) == JUDGES_PHONE for row in rows}

    def _judges(self) -> int:
        """How many judges' links are claimed and still good."""
        return sum(_kind(row.role) == JUDGES_PHONE for row in self._database.all(_judges_links()))

    def revoke_judges(self, name: str | None = None) -> None:
        """One judge's link, or with no name, everyone's."""
        with self._writing() as session:
            for row in session.exec(_judges_links()):
                row.revoked = name in (None, _name(row))

    def seat_once_invited(self, token: str) -> tuple[str, int] | None:
        """The table and seat that a link was for, though it has been used."""
        row = self._database.find(TokenRow, _digest(token))
        return (row.table_id, row.seat) if row and row.table_id and row.seat else None

    def invitation(self, token: str) -> tuple[str, int]:
        """The table and seat that a link is for; "" and 0 for a judge's."""
        with self._database.reading() as session:
            row = _invitation(session, token)
        return row.table_id or "", row.seat or 0

    def claim(self, token: str) -> str:
        """Trade a link for the seat's own token. That works once."""
        with self._writing() as session:
            row = _invitation(session, token)
            row.revoked = True
            role = "seat" if row.seat else f"{JUDGES_PHONE}/{_name(row)}"
            return issue_token(session, role, row.table_id, row.seat)

    def _claims(self, table_id: str) -> tuple[set[int], Counter[int]]:
        """The seats that are claimed now, and how many times each has been."""
        rows = self._database.all(select(TokenRow).filter_by(table_id=table_id, role="seat"))
        now = {row.seat or 0 for row in rows if not row.revoked}
        return now, Counter(row.seat or 0 for row in rows)


def _invitation(session: Session, token: str) -> TokenRow:
    row = session.exec(live_tokens(digest=_digest(token))).first()
    if row is None or _kind(row.role) != INVITATION:
        raise NotFoundError("This link has been used or replaced. Ask the host for a new one.")
    return row
