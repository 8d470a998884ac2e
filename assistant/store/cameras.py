"""What each camera is used for, so that a restart leaves the seats bound as they were."""

from dataclasses import asdict, dataclass

from pydantic import AliasChoices, BaseModel, Field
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
    """What is kept of one camera. The aliases are the names that earlier releases stored."""

    table_id: str | None = None
    # What lies under it and has counted: each copy's label, or without one its card id.
    counted: list[str] = Field(default=[], validation_alias=AliasChoices("counted", "spent"))
    run: str = ""  # of another computer's camera, which sends again what was not acknowledged
    # The last of that run to have changed `counted`.
    frame: int = Field(default=0, validation_alias=AliasChoices("frame", "glance"))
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
