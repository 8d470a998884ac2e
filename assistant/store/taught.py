"""Pictures of alternate arts and proxies, which somebody has named."""

import datetime
import secrets
from dataclasses import asdict, dataclass

from sqlmodel import delete

from assistant.common.errors import InputError, NotFoundError
from assistant.rules.audience import Audience
from assistant.store.database import Database
from assistant.store.hub import FACES
from assistant.store.models import TaughtFaceRow

MOST_TAUGHT = 1000  # of one game
GONE = "That face has been removed."


@dataclass(frozen=True)
class TaughtFace:
    id: str
    game: str
    card: str
    taught_by: str  # a role
    time: str  # ISO 8601, with its offset

    def is_shown_to(self, audience: Audience) -> bool:
        """It came out of somebody's deck, and the host may be playing against them."""
        return audience.role == "judge" or audience.role == self.taught_by == "host"


class TaughtFaces:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, game_id: str | None = None) -> list[TaughtFace]:
        """Oldest first."""
        query = "SELECT id, game, card, taught_by, time FROM taught_face ORDER BY rowid"
        faces = (TaughtFace(*row) for row in self._database.rows(query))
        return [face for face in faces if game_id in (None, face.game)]

    def get(self, face_id: str) -> TaughtFace:
        for face in self.all():
            if face.id == face_id:
                return face
        raise NotFoundError(GONE)

    def jpeg(self, face_id: str) -> bytes | None:
        row = self._database.find(TaughtFaceRow, face_id)
        return row.jpeg if row else None

    def add(self, game_id: str, card_id: str, jpeg: bytes, by: Audience) -> str:
        """Naming the same picture again corrects its name."""
        if len(self.all(game_id)) >= MOST_TAUGHT:
            raise InputError(f"{MOST_TAUGHT} faces are taught, which is the limit. Remove some.")
        time = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        face = TaughtFace(secrets.token_hex(8), game_id, card_id, by.role, time)
        with self._database.writing(FACES) as session:
            session.exec(delete(TaughtFaceRow).filter_by(game=game_id, jpeg=jpeg))
            session.add(TaughtFaceRow(**asdict(face), jpeg=jpeg))
        return face.id

    def remove(self, face_id: str) -> TaughtFace:
        face = self.get(face_id)
        with self._database.writing(FACES) as session:
            session.exec(delete(TaughtFaceRow).filter_by(id=face_id))
        return face
