"""All of a server's cameras, and the tables that they serve."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from assistant.common.errors import InputError, NotFoundError
from assistant.games.registry import GAMES
from assistant.store import Store
from assistant.store.hub import Hub
from assistant.store.stations import Station
from scanner.capture.frames import Frames
from scanner.capture.sources import kind_of, name_of
from web.scanning.remote import RemoteWorker
from web.scanning.watcher import OFF, ScanConsumer, role_at
from web.scanning.worker import LocalWorker, Worker

ABANDONED_SECONDS = 45 * 60
ALL_JOBS = {OFF, *(job for g in GAMES.values() for rules in g.formats for job in rules.camera_jobs)}


class CameraManager:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub
        self._workers: dict[str, Worker] = {}
        self._ended_runs: set[str] = set()  # of remote cameras that were removed or replaced
        self._lock = threading.RLock()
        self._find_newest()
        store.on_outside_change.append(self._find_newest)

    def _find_newest(self) -> None:
        self._away = self._store.tables.put_away()
        self._newest = next(reversed(self._store.tables.in_use()), None)

    @property
    def workers(self) -> list[Worker]:
        return list(self._workers.values())

    @property
    def remotes(self) -> list[RemoteWorker]:
        return [worker for worker in self.workers if isinstance(worker, RemoteWorker)]

    def serving(self, table_id: str) -> list[Worker]:
        return [worker for worker in self.workers if self.table_of(worker.station) == table_id]

    def table_of(self, station: Station) -> str | None:
        """None while its own table is put away: it then waits for a new one."""
        return None if station.table_id in self._away else station.table_id or self._newest

    def jobs_of(self, worker: Worker) -> dict[str, str]:
        """What it can be set to read at its present table: titles by id."""
        table = worker.table
        return {**(table.rules.camera_jobs if table else {Station.job: "Cards"}), OFF: "Nothing"}

    def get(self, camera_id: str) -> Worker:
        if camera_id not in self._workers:
            raise NotFoundError("That camera has been removed.")
        return self._workers[camera_id]

    def open_remembered(self) -> None:
        for station in self._store.stations.all().values():
            if station.remembered:
                self.add(station.source)

    def add(
        self, source: str, remember: bool = False, frames: Callable[[], Frames] | None = None
    ) -> Worker:
        """A source that was used before gets its old seat and table back."""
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
            for worker in self.workers:
                if worker.station.source == source:
                    return worker
            station = self._store.stations.all().get(source) or Station(source, name)
            # A recording that played again at every start would feed whatever table is newest.
            station = replace(
                station, remembered=(remember or station.remembered) and not recording
            )
            self._store.stations.save(station)
            worker = LocalWorker(station, frames, self._store, self._hub, self.table_of)
            self._workers[worker.id] = worker
        self._hub.notify("cameras")
        return worker

    def remote(self, computer: str, camera: str, run: str) -> RemoteWorker:
        """The camera that another computer reports for. It keeps its settings between runs."""
        source = f"remote:{computer}:{camera}"
        with self._lock:
            if run in self._ended_runs:
                raise NotFoundError("The host removed this camera, or it was started again.")
            for worker in self.remotes:
                if worker.station.source == source:
                    self._ended_runs |= {worker.run} - {run}
                    return worker
            name = f"{camera} on {computer}"
            station = self._store.stations.all().get(source) or Station(source, name)
            self._store.stations.save(station)
            worker = RemoteWorker(station, computer, self._store, self._hub, self.table_of)
            self._workers[worker.id] = worker
        self._hub.notify("cameras")
        return worker

    def assign(self, worker: Worker, station: Station) -> None:
        if station.job not in ALL_JOBS:
            raise InputError(f"A camera's job is one of {', '.join(sorted(ALL_JOBS))}.")
        seats = self._store.tables.get(station.table_id).header.seats if station.table_id else None
        if seats and (station.seat or 0) > len(seats):
            raise InputError(f"That table has seats 1 to {len(seats)}.")
        self._store.stations.save(station)
        worker.lend(None)
        worker.assign(station)
        self._hub.notify("cameras")

    def _in_use(self, table_id: str) -> bool:
        """A draft whose last picks went unscanned never finishes, so silence ends it too."""
        tables = self._store.tables
        table = tables.find(table_id)
        is_open = table is not None and not table.state.finished
        return is_open and tables.idle_seconds(table_id) < ABANDONED_SECONDS

    def _under_way(self, table_id: str | None) -> bool:
        return (
            table_id is not None
            and self._in_use(table_id)
            and self._store.tables.get(table_id).state.in_progress
        )

    def table_created(self, table_id: str) -> None:
        """Cameras move to a new table, unless their own still needs them."""
        with self._lock:
            for worker in self.workers:
                own = worker.station.table_id
                if own is None and self._under_way(self._newest):
                    self._keep_at(worker, self._newest)
                elif own is None or own in self._away or not self._in_use(own):
                    self._follow_newest(worker, table_id)
            self._newest = table_id
        self._hub.notify("cameras")

    def tables_put_away(self) -> None:
        """Or brought back. Cameras leave those that are away, but join no play that has begun."""
        with self._lock:
            had, newest = {w: self.table_of(w.station) for w in self.workers}, self._newest
            self._find_newest()
            for worker, table_id in had.items():
                if table_id in self._away and self._under_way(self._newest):
                    self._keep_at(worker, table_id)
                    worker.leave_table()
                elif table_id in self._away:
                    self._follow_newest(worker, self._newest)
                elif table_id and worker.station.table_id is None and newest != self._newest:
                    self._keep_at(worker, table_id)
                elif table_id != self.table_of(worker.station):
                    worker.leave_table()
        self._hub.notify("cameras")

    def _keep_at(self, worker: Worker, table_id: str | None) -> None:
        """Not `assign`, which would swallow a card that is being shown just now."""
        worker.station = replace(worker.station, table_id=table_id)
        self._store.stations.save(worker.station)

    def _follow_newest(self, worker: Worker, newest: str | None) -> None:
        station, table = replace(worker.station, table_id=None), self._store.tables.find(newest)
        if table and station.job in table.rules.closing_jobs:
            station = replace(station, job=next(iter(table.rules.camera_jobs)))
        worker.leave_table()
        self.assign(worker, station)

    def remove(self, worker: Worker) -> None:
        with self._lock:
            self._workers.pop(worker.id, None)
            if isinstance(worker, RemoteWorker):
                self._ended_runs.add(worker.run)
            self._store.stations.forget(worker.station.source)
        worker.close()
        self._hub.notify("cameras")

    def may_show_picture(self, worker: Worker, to_consumer: bool = False) -> bool:
        """Not while it may be looking at secrets, unless the table knows of it."""
        table_id, tables = self.table_of(worker.station), self._store.tables
        is_private = worker.consumer and worker.consumer.private and not to_consumer
        if is_private or not worker.has_picture:
            return False
        idle = worker.station.job == OFF or worker.consumer is not None
        for other in filter(None, {*worker.tables_served, table_id, worker.station.table_id}):
            exposed = (other == table_id and not idle) or self._under_way(other)
            table = tables.find(other)
            secret = not table or table.rules.films_secrets(
                table.state, role_at(table, worker.station)
            )
            if exposed and secret and not tables.judge_view(other)[0]:
                return False
        return True

    def lend(self, worker: Worker, consumer: ScanConsumer | None, fresh: bool = True) -> None:
        """Have a camera read for a deck check instead of its table, or with None give it back."""
        if consumer and self._under_way(self.table_of(worker.station)):
            raise InputError(
                f"{worker.station.name} is reading for a table where play is under way."
            )
        worker.lend(consumer, fresh)
        self._hub.notify("cameras")

    def close(self) -> None:
        for worker in self.workers:
            worker.close()
