"""Links that open one thing for one holder, such as a commentator's. Only digests are stored."""

from sqlmodel import col

from assistant.store.database import Database
from assistant.store.models import TokenRow
from assistant.store.tokens import granted, issue_token, live_tokens


def _role(scope: str, holder: str) -> str:
    return f"pass/{scope}/{holder}"


class Passes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, scope: str, holder: str) -> str:
        """The holder's earlier pass for this scope stops working."""
        self.revoke(scope, holder)
        with self._database.writing() as session:
            return issue_token(session, _role(scope, holder))

    def holder(self, scope: str, token: str) -> str | None:
        prefix = _role(scope, "")
        role, _, _ = granted(self._database, token)
        return role.removeprefix(prefix) if role.startswith(prefix) else None

    def holders(self, scope: str) -> set[str]:
        prefix = _role(scope, "")
        in_scope = live_tokens().where(col(TokenRow.role).startswith(prefix, autoescape=True))
        return {row.role.removeprefix(prefix) for row in self._database.all(in_scope)}

    def ever_issued(self, scope: str, holder: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM token WHERE role = ?", _role(scope, holder)))

    def revoke(self, scope: str, holder: str) -> None:
        with self._database.writing() as session:
            for row in session.exec(live_tokens(role=_role(scope, holder))):
                row.revoked = True
