"""One camera, here or on another computer: its job, and where its observations go."""

import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from assistant.common.errors import InputError
from assistant.recording.consumer import Loan, ScanConsumer
from assistant.recording.recorder import Question, Recorder
from assistant.recording.view import CameraView
from assistant.rules.formats import CameraRole
from assistant.sightings.overhead import Overhead
from assistant.sightings.scene import Scene
from assistant.sightings.zones import Layout
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.table.table import Table
from scanner.capture.frames import Frame
from scanner.capture.supervisor import OPENING, Status
from scanner.capture.webcams import Webcam
from scanner.qr.advice import Assessment
from scanner.tracking.observer import Observation
from scanner.tracking.presence import Tracked
from web.scanning.detectors import Expected, snapshot_of
from web.scanning.pop_ups import POP_UPS, PopUpWatch

OFF = "off"
HIT_AN_ERROR = Status("failed", "hit an error. The terminal has the details.")

TableOf = Callable[[CameraSettings], str | None]


class Camera(ABC):
    has_picture = True
    webcam: Webcam | None = None  # if it is one, and on this computer

    def __init__(self, settings: CameraSettings, store: Store, table_of: TableOf) -> None:
        self.id, self.settings = secrets.token_hex(4), settings
        self.status = OPENING
        self.preview: tuple[Frame, Sequence[Tracked]] | None = None
        self.assessment: Assessment | None = None  # kept by the set-up page, while it is open
        self.tables_served: set[str] = set()
        self._tables, self._hub, self._table_of = store.tables, store.hub, table_of
        self._view = CameraView(store, settings.source, table_of(settings))
        self._recorder = Recorder(store.tables, save_counted=self._view.save)
        self.pop_ups = PopUpWatch(store, settings.source)
        self._loan: Loan | None = None
        self._expected_for: object = None
        self._expects_faces = True
        self._lock, self._stop = threading.Lock(), threading.Event()

    def close(self) -> None:
        self._stop.set()

    @abstractmethod
    def measure(self) -> None:
        """Bring `assessment` up to date."""

    @property
    def table(self) -> Table | None:
        return self._tables.find(self._table_of(self.settings))

    @property
    def job(self) -> str:
        table, job = self.table, self.settings.job
        return self.role_at(table).job if table and job != OFF else job

    def role_at(self, table: Table) -> CameraRole:
        """A job or a seat that this table doesn't have gives way to the usual one."""
        jobs, job, seat = table.rules.camera_jobs, self.settings.job, self.settings.seat
        has_seat = (seat or 0) <= len(table.header.seats)
        return CameraRole(job if job in jobs else next(iter(jobs)), seat if has_seat else None)

    @property
    def consumer(self) -> ScanConsumer | None:
        return loan.consumer if (loan := self._loan) else None

    @property
    def question(self) -> Question | None:
        return self._recorder.question

    @property
    def confirmed(self) -> int:
        return self._recorder.confirmed

    @property
    def overhead(self) -> Overhead | None:
        return self._view.overhead

    def see(self, observation: Observation) -> None:
        """Every frame of every camera comes through here."""
        snapshot, view = snapshot_of(observation), self._view
        with self._changing():
            table_id = self._table_of(self.settings)
            if self._loan or not table_id:
                view.update_without_zones(snapshot)
            else:
                table = self._tables.get(table_id)
                role = self.role_at(table)
                view.update(snapshot, table_id, table.rules.zones(role))
                if self.settings.job != OFF:
                    self.tables_served.add(table_id)
                    has_zones = bool(view.overhead and view.overhead.has_zones)
                    role = replace(role, has_zones=has_zones, picture_width=snapshot.width)
                    self._recorder.consider(table_id, view.scene, role)
            if self._loan:
                self._loan.hand_over(snapshot.visible, view.scene)
            elif self.settings.job == POP_UPS:
                frame = self.preview[0] if self.preview and self.has_picture else None
                self.pop_ups.see(observation, frame)
            if table_id:
                view.save(table_id)

    def assign(self, settings: CameraSettings) -> None:
        """What already lies there was not shown for this, unless the job may begin that way."""
        with self._changing():
            if settings.job != self.settings.job:
                self.pop_ups.start_afresh()
            self.settings = settings
            table = self.table
            if self.job not in (OFF, *(table.rules.laid_out_jobs if table else ())):
                self._view.count_all()
            self._recorder.drop_question()

    def leave_table(self) -> None:
        """What lies there is the old table's, whatever the job."""
        with self._changing():
            self._view.count_all()
            self._recorder.drop_question()

    def lend(self, consumer: ScanConsumer | None, fresh: bool = True) -> None:
        """Unless `fresh`, what was handed over before is not handed over again."""
        with self._changing():
            if consumer and fresh:
                self._view.scene = Scene()
            elif self._loan and not consumer:
                self._view.count_all()
            self._loan = Loan(consumer) if consumer else None
            self._recorder.drop_question()

    def answer(self, question_id: str, choice: str) -> None:
        with self._changing():
            if self.question is None or self.question.id != question_id:
                raise InputError("The cards under that camera have changed. Look again.")
            self._recorder.answer(self._view.scene, choice)

    def draw_zones(self, layout: Layout | None) -> None:
        with self._lock:
            self._view.draw_zones(layout)
        self._hub.notify("cameras")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds the lock, and tells the pages if what they show of this camera has changed."""

        def shown() -> object:
            markers = self.overhead and dict(self.overhead.map.markers)
            return self.question, self.confirmed, self.overhead, markers

        with self._lock:
            before = shown()
            try:
                yield
            finally:
                if shown() != before:
                    self._hub.notify("cameras")

    def _newly_expected(self) -> Expected | None:
        """None if it can't have changed since the last call."""
        table, consumer = self.table, self.consumer
        pop_ups = self.pop_ups.expected() if self.settings.job == POP_UPS else None
        wanted = consumer or pop_ups or (table.header if table else None)
        faces = bool(table and table.rules.may_show_faces(table.state))
        if wanted is self._expected_for and faces == self._expects_faces:
            return None
        self._expected_for, self._expects_faces = wanted, faces
        if consumer:
            return Expected(consumer.known, consumer.game)
        if table:
            return Expected.at(table) if faces else replace(Expected.at(table), game="")
        return pop_ups or Expected()

    @property
    def _wants_hands(self) -> bool:
        if self.settings.job == POP_UPS:
            return not self._loan
        table = None if self._loan else self.table
        return bool(table and table.rules.zones(self.role_at(table)))

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._hub.notify("cameras")

    def _go_dark(self) -> None:
        self.preview = None
        with self._changing():
            self._recorder.drop_question()

    def _lose_sight(self) -> None:
        with self._lock:
            self._view.lose_sight()
