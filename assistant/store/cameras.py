"""What each camera is used for, so that a restart leaves the seats bound as they were."""

from dataclasses import asdict, dataclass

from pydantic import BaseModel
from sqlmodel import col, delete, select

from assistant.store.database import Database
from assistant.store.models import StationRow


@dataclass(frozen=True)
class CameraSettings:
    source: str
    name: str
    remembered: bool = False
    table_id: str | None = None
    seat: int | None = None
    job: str = "picks"


class CameraNote(BaseModel):
    """What is kept of one camera: chiefly, the labels under it that have counted already."""

    table_id: str | None = None
    spent: set[str] = set()
    run: str = ""  # of another computer's camera, which sends again what was not acknowledged
    glance: int = 0  # the last of that run to have changed `spent`
    size: tuple[int, int] | None = None  # the width and height that the host chose for a webcam


class Cameras:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, CameraSettings]:
        with self._database.reading() as session:
            rows = session.exec(select(StationRow)).all()
        return {row.source: CameraSettings(**row.model_dump()) for row in rows}

    def save(self, settings: CameraSettings) -> None:
        with self._database.writing() as session:
            session.merge(StationRow(**asdict(settings)))

    def forget(self, source: str) -> None:
        with self._database.writing() as session:
            session.exec(delete(StationRow).where(col(StationRow.source) == source))
