"""What each camera is used for, so that a restart leaves the seats bound as they were."""

from dataclasses import asdict, dataclass

from pydantic import BaseModel
from sqlmodel import delete, select

from assistant.store.database import Database
from assistant.store.models import CameraRow


@dataclass(frozen=True)
class CameraSettings:
    source: str
    name: str
    remembered: bool = False
    table_id: str | None = None
    seat: int | None = None
    job: str = "picks"


class CameraNote(BaseModel):
    """What is kept of one camera."""

    table_id: str | None = None
    # What lies under it and has counted: each copy's label, or without one its card id.
    counted: list[str] = []
    run: str = ""  # of another computer's camera, which sends again what was not acknowledged
    frame: int = 0  # the last of that run to have changed `counted`
    size: tuple[int, int] | None = None  # the width and height that the host chose for a webcam


class Cameras:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, CameraSettings]:
        rows = self._database.all(select(CameraRow))
        return {row.source: CameraSettings(**row.model_dump()) for row in rows}

    def save(self, settings: CameraSettings) -> None:
        with self._database.writing() as session:
            session.merge(CameraRow(**asdict(settings)))

    def forget(self, source: str) -> None:
        with self._database.writing() as session:
            session.exec(delete(CameraRow).filter_by(source=source))
