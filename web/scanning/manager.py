"""All of a server's cameras, and the tables that they serve."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from assistant.common.errors import InputError, NotFoundError
from assistant.games.registry import GAMES
from assistant.recording.consumer import ScanConsumer
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from scanner.capture.frames import Frames
from scanner.capture.sources import kind_of, name_of
from web.scanning.camera import OFF, Camera
from web.scanning.faces import Faces
from web.scanning.local import LocalCamera
from web.scanning.pop_ups import POP_UPS
from web.scanning.remote import RemoteCamera

ABANDONED_SECONDS = 45 * 60
ALL_JOBS = {OFF, *(job for g in GAMES.values() for rules in g.formats for job in rules.camera_jobs)}


class CameraManager:
    def __init__(self, store: Store, faces: Faces) -> None:
        self._faces = faces
        self._store, self._tables, self._hub = store, store.tables, store.hub
        self._cameras: dict[str, Camera] = {}
        self._ended_runs: set[str] = set()  # of remote cameras that were removed or replaced
        self._lock = threading.RLock()
        self._find_newest()
        store.on_outside_change.append(self._find_newest)

    def _find_newest(self) -> None:
        self._away = self._tables.put_away()
        self._newest = next(reversed(self._tables.in_use()), None)

    @property
    def all(self) -> list[Camera]:
        return list(self._cameras.values())

    @property
    def remotes(self) -> list[RemoteCamera]:
        return [camera for camera in self.all if isinstance(camera, RemoteCamera)]

    def serving(self, table_id: str) -> list[Camera]:
        return [camera for camera in self.all if self.table_of(camera.settings) == table_id]

    def table_of(self, settings: CameraSettings) -> str | None:
        """None while its own table is put away: it then waits for a new one."""
        if settings.job == POP_UPS:
            return None
        return None if settings.table_id in self._away else settings.table_id or self._newest

    def jobs_of(self, camera: Camera) -> dict[str, str]:
        """What it can be set to read at its present table: titles by id."""
        table = camera.table
        jobs = table.rules.camera_jobs if table else {CameraSettings.job: "Cards"}
        own = {POP_UPS: "Card pop-ups"} if camera.job == POP_UPS else {}
        return {**jobs, **own, OFF: "Nothing"}

    def get(self, camera_id: str) -> Camera:
        if camera_id not in self._cameras:
            raise NotFoundError("That camera has been removed.")
        return self._cameras[camera_id]

    def open_remembered(self) -> None:
        for settings in self._store.cameras.all().values():
            if settings.remembered:
                self.add(settings.source)

    def add(
        self,
        source: str,
        remember: bool = False,
        frames: Callable[[], Frames] | None = None,
        job: str = "",
    ) -> Camera:
        """A source that was used before gets its old seat and table back, and its old job."""
        source = source.strip().strip('"')  # as "Copy as path" on Windows leaves it
        if not source or "\0" in source:
            raise InputError("Choose a camera, or type a file, a folder or a stream's address.")
        try:
            source = str(Path(source).expanduser()) if source.startswith("~") else source
            kind, name = kind_of(source), name_of(source)
        except (OSError, RuntimeError, ValueError) as error:
            raise InputError(f"{source[:80]}: this is no file, folder or address") from error
        recording = kind in ("video", "folder") and frames is None
        source = str(Path(source).absolute()) if recording else source
        if source.encode(errors="ignore").decode() != source:  # SQLite stores only text
            raise InputError(f"{name}: its path has letters that can't be read here. Rename it.")
        with self._lock:
            for camera in self.all:
                if camera.settings.source == source:
                    return camera
            settings = self._store.cameras.all().get(source) or CameraSettings(source, name)
            # A recording that played again at every start would feed whatever table is newest.
            remember = (remember or settings.remembered) and not recording
            settings = replace(settings, remembered=remember, job=job or settings.job)
            self._store.cameras.save(settings)
            camera = LocalCamera(settings, frames, self._store, self.table_of, self._faces)
            self._cameras[camera.id] = camera
        self._hub.notify("cameras")
        return camera

    def remote(self, computer: str, own_name: str, run: str) -> RemoteCamera:
        """The camera that another computer reports for. It keeps its settings between runs."""
        source = f"remote:{computer}:{own_name}"
        with self._lock:
            if run in self._ended_runs:
                raise NotFoundError("The host removed this camera, or it was started again.")
            for camera in self.remotes:
                if camera.settings.source == source:
                    self._ended_runs |= {camera.run} - {run}
                    return camera
            name = f"{own_name} on {computer}"
            settings = self._store.cameras.all().get(source) or CameraSettings(source, name)
            self._store.cameras.save(settings)
            camera = RemoteCamera(settings, computer, self._store, self.table_of)
            self._cameras[camera.id] = camera
        self._hub.notify("cameras")
        return camera

    def assign(self, camera: Camera, settings: CameraSettings) -> None:
        if settings.job == POP_UPS:
            if camera.job != OFF:  # what is shown to it for that table may be secret
                self._require_free(camera)
        elif settings.job not in ALL_JOBS:
            raise InputError(f"A camera's job is one of {', '.join(sorted(ALL_JOBS))}.")
        seats = self._tables.get(settings.table_id).header.seats if settings.table_id else None
        if seats and (settings.seat or 0) > len(seats):
            raise InputError(f"That table has seats 1 to {len(seats)}.")
        self._store.cameras.save(settings)
        camera.lend(None)
        camera.assign(settings)
        self._hub.notify("cameras")

    def _in_use(self, table_id: str) -> bool:
        """A draft whose last picks went unscanned never finishes, so a long pause ends it too."""
        table = self._tables.find(table_id)
        is_open = table is not None and not table.state.finished
        return is_open and self._tables.idle_seconds(table_id) < ABANDONED_SECONDS

    def _under_way(self, table_id: str | None) -> bool:
        if table_id is None:
            return False
        return self._in_use(table_id) and self._tables.get(table_id).state.in_progress

    def table_created(self, table_id: str) -> None:
        """Cameras move to a new table, unless their own still needs them."""
        with self._lock:
            for camera in self.all:
                own = camera.settings.table_id
                if camera.job == POP_UPS:
                    self._end_abandoned_pop_ups(camera, table_id)
                elif own is None and self._under_way(self._newest):
                    self._keep_at(camera, self._newest)
                elif own is None or own in self._away or not self._in_use(own):
                    self._follow_newest(camera, table_id)
            self._newest = table_id
        self._hub.notify("cameras")

    def _end_abandoned_pop_ups(self, camera: Camera, newest: str) -> None:
        """Or last week's stream camera would put this week's draft picks on air."""
        used_at = self._store.streams.broadcast().pop_ups.used_at
        if self._store.time.now() - used_at > ABANDONED_SECONDS:
            self.assign(camera, replace(camera.settings, job=CameraSettings.job, table_id=None))
            self._follow_newest(camera, newest)

    def _is_popping_up(self, camera: Camera) -> bool:
        return camera.job == POP_UPS and self._store.streams.broadcast().pop_ups.is_running

    def _require_free(self, camera: Camera) -> None:
        if self._under_way(self.table_of(camera.settings)):
            raise InputError(
                f"{camera.settings.name} is reading for a table where play is under way."
            )

    def tables_put_away(self) -> None:
        """Or brought back. Cameras leave those that are away, but join no play that has begun."""
        with self._lock:
            had, newest = {c: self.table_of(c.settings) for c in self.all}, self._newest
            self._find_newest()
            for camera, table_id in had.items():
                if table_id in self._away and self._under_way(self._newest):
                    self._keep_at(camera, table_id)
                    camera.leave_table()
                elif table_id in self._away:
                    self._follow_newest(camera, self._newest)
                elif table_id and camera.settings.table_id is None and newest != self._newest:
                    self._keep_at(camera, table_id)
                elif table_id != self.table_of(camera.settings):
                    camera.leave_table()
        self._hub.notify("cameras")

    def _keep_at(self, camera: Camera, table_id: str | None) -> None:
        """Unlike `assign`, this lets a card that is being shown just now still count."""
        camera.settings = replace(camera.settings, table_id=table_id)
        self._store.cameras.save(camera.settings)

    def _follow_newest(self, camera: Camera, newest: str | None) -> None:
        settings, table = replace(camera.settings, table_id=None), self._tables.find(newest)
        if table and settings.job in table.rules.closing_jobs:
            settings = replace(settings, job=next(iter(table.rules.camera_jobs)))
        camera.leave_table()
        self.assign(camera, settings)

    def remove(self, camera: Camera) -> None:
        with self._lock:
            self._cameras.pop(camera.id, None)
            if isinstance(camera, RemoteCamera):
                self._ended_runs.add(camera.run)
            self._store.cameras.forget(camera.settings.source)
        camera.close()
        self._hub.notify("cameras")

    def may_show_picture(self, camera: Camera, to_consumer: bool = False) -> bool:
        """Not while it may be looking at secrets, unless the table knows of it."""
        table_id = self.table_of(camera.settings)
        is_private = camera.consumer and camera.consumer.private and not to_consumer
        if is_private or not camera.has_picture or self._is_popping_up(camera):
            return False
        idle = camera.settings.job == OFF or camera.consumer is not None
        for other in filter(None, {*camera.tables_served, table_id, camera.settings.table_id}):
            exposed = (other == table_id and not idle) or self._under_way(other)
            table = self._tables.find(other)
            secret = not table or table.rules.films_secrets(table.state, camera.role_at(table))
            if exposed and secret and not self._tables.judge_view(other)[0]:
                return False
        return True

    def lend(self, camera: Camera, consumer: ScanConsumer | None, fresh: bool = True) -> None:
        """Have a camera read for a deck check instead of its table, or with None give it back."""
        if consumer:
            self._require_free(camera)
            if self._is_popping_up(camera):
                raise InputError(
                    f"{camera.settings.name} is reading for the stream's card pop-ups."
                )
        camera.lend(consumer, fresh)
        self._hub.notify("cameras")

    def close(self) -> None:
        for camera in self.all:
            camera.close()
