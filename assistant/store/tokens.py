"""Secrets that say who is asking. Only their digests are stored."""

import hashlib
import secrets
from collections import Counter

from sqlmodel import Session, col, select

from assistant.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.errors import NotFoundError
from assistant.store.database import Database
from assistant.store.models import TokenRow

INVITATION = "invitation"  # a seat's link before it is claimed; it opens nothing itself
JUDGES_PHONE = "judge-phone"  # a judge's link once claimed; the tables are told of these


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_token(
    session: Session, role: str, table_id: str | None = None, seat: int | None = None
) -> str:
    token = secrets.token_hex(16)
    session.add(TokenRow(digest=_digest(token), role=role, table_id=table_id, seat=seat))
    return token


def live_token(session: Session, token: str) -> TokenRow | None:
    row = session.get(TokenRow, _digest(token))
    return row if row and not row.revoked else None


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, audience: Audience) -> str:
        """A token for the host or for a judge, good at every table."""
        with self._database.writing() as session:
            return issue_token(session, audience.role)

    def audience(self, token: str, table_id: str | None = None) -> Audience | None:
        """Who holds the token, or None if nobody does. At other tables a seat is the public."""
        with self._database.reading() as session:
            row = live_token(session, token)
        if row and row.role == "seat":
            return Audience("seat", row.seat) if row.table_id == table_id else PUBLIC
        return {"host": HOST, "judge": JUDGE, JUDGES_PHONE: JUDGE}.get(row.role) if row else None

    def invite(self, table_id: str, seat: int) -> str:
        """A new link for a seat. Its earlier link stops working, claimed or not."""
        query = select(TokenRow).where(TokenRow.table_id == table_id, TokenRow.seat == seat)
        with self._database.writing() as session:
            for row in session.exec(query).all():
                row.revoked = True
            return issue_token(session, INVITATION, table_id, seat)

    def invite_judge(self) -> str:
        with self._database.writing() as session:
            return issue_token(session, INVITATION)

    def judges(self) -> int:
        """How many judges' links are claimed and still good."""
        query = select(TokenRow).where(
            TokenRow.role == JUDGES_PHONE, col(TokenRow.revoked).is_(False)
        )
        with self._database.reading() as session:
            return len(session.exec(query).all())

    def revoke_judges(self) -> None:
        roles = col(TokenRow.role).in_([INVITATION, JUDGES_PHONE])
        with self._database.writing() as session:
            for row in session.exec(
                select(TokenRow).where(roles, col(TokenRow.seat).is_(None))
            ).all():
                row.revoked = True

    def invitation(self, token: str) -> tuple[str, int]:
        """The table and seat that a link is for; "" and 0 for a judge's."""
        with self._database.reading() as session:
            row = _invitation(session, token)
        return row.table_id or "", row.seat or 0

    def claim(self, token: str) -> str:
        """Trade a link for the seat's own token. That works once."""
        with self._database.writing() as session:
            row = _invitation(session, token)
            row.revoked = True
            return issue_token(
                session, "seat" if row.seat else JUDGES_PHONE, row.table_id, row.seat
            )

    def claims(self, table_id: str) -> tuple[set[int], Counter[int]]:
        """The seats that are claimed now, and how many times each has been."""
        query = select(TokenRow).where(TokenRow.table_id == table_id, col(TokenRow.role) == "seat")
        with self._database.reading() as session:
            rows = session.exec(query).all()
        return {r.seat or 0 for r in rows if not r.revoked}, Counter(r.seat or 0 for r in rows)


def _invitation(session: Session, token: str) -> TokenRow:
    row = live_token(session, token)
    if row is None or row.role != INVITATION:
        raise NotFoundError("This link has been used or replaced. Ask the host for a new one.")
    return row
