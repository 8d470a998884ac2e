"""Sightings to events, for one camera. Pixels are optional, and only show where hands are."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from assistant.common.errors import InputError
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.recording.consumer import ScanConsumer
from assistant.recording.notes import CameraNotes
from assistant.rules.audience import HOST
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting
from assistant.sightings.zones import Layout, Zone
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.store.hub import Hub
from assistant.table.table import Table
from scanner import Read
from scanner.capture.frames import Frame
from scanner.qr.types import centre, side
from scanner.tracking.hands import Evidence
from web.scanning.overhead import Overhead

OFF = "off"

TableOf = Callable[[CameraSettings], str | None]


@dataclass(frozen=True)
class Question:
    """Its id changes with the cards in view, so that a late tap can't answer for other cards."""

    table_id: str
    outcome: Outcome
    id: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)


def role_at(table: Table, settings: CameraSettings) -> CameraRole:
    """A job or a seat that this table doesn't have gives way to the usual one."""
    jobs = table.rules.camera_jobs
    job = settings.job if settings.job in jobs else next(iter(jobs))
    return CameraRole(
        job, settings.seat if (settings.seat or 0) <= len(table.header.seats) else None
    )


def labels_at(table: Table) -> list[str]:
    """Everything that the table's cameras should know."""
    return [*table.header.labels, *SEAT_OF_BADGE, *table.rules.table_labels(table.header)]


class Watcher:
    def __init__(self, settings: CameraSettings, store: Store, hub: Hub, table_of: TableOf) -> None:
        self.id = secrets.token_hex(4)
        self.settings = settings
        self.question: Question | None = None
        self.confirmed = 0  # scans of cards that were recorded already
        self.consumer: ScanConsumer | None = None
        self.tables_served: set[str] = set()
        self.overhead: Overhead | None = None  # while its job is one that has zones
        self._store, self._hub, self._table_of = store, hub, table_of
        self._scene, self._notes = Scene(), CameraNotes(store, settings.source)
        self._scene.resume(self._notes.spent_at(table_of(settings)))
        self._considered: object = None
        self._doubted: set[tuple[str, str]] = set()  # labels that were asked about, with the table
        self._declined: list[str] = []  # by the consumer, who isn't asked again each frame
        self._lock = threading.Lock()

    @property
    def table(self) -> Table | None:
        return self._store.tables.find(self._table_of(self.settings))

    @property
    def job(self) -> str:
        table = self.table
        return (
            role_at(table, self.settings).job
            if table and self.settings.job != OFF
            else self.settings.job
        )

    def assign(self, settings: CameraSettings) -> None:
        """What already lies there was not shown for this, unless the job may begin that way."""
        with self._lock:
            self.settings, table = settings, self._store.tables.find(self._table_of(settings))
            if self.job not in (OFF, *(table.rules.laid_out_jobs if table else ())):
                self._spend_all()
            self._drop_question()

    def leave_table(self) -> None:
        """What lies there is the old table's, whatever the job."""
        with self._lock:
            self._spend_all()
            self._drop_question()

    def draw_zones(self, layout: Layout | None) -> None:
        """With None, go back to the standard zones between the corner markers."""
        zones, source = self._store.zones, self.settings.source
        if layout:
            zones.put(source, layout)
        elif zones.find(source):
            zones.remove(source)
        with self._lock:
            if self.overhead:
                self.overhead.redraw(layout)
        self._hub.notify("cameras")

    def lend(self, consumer: ScanConsumer | None, fresh: bool = True) -> None:
        """Unless `fresh`, labels that were handed over before stay spent while they lie there."""
        with self._lock:
            if consumer and fresh:
                self._scene = Scene()
            elif self.consumer and not consumer:
                self._scene.spend(self._scene.labels)
            self.consumer, self._declined = consumer, []
            self._drop_question()

    def answer(self, question_id: str, choice: str) -> None:
        """Any choice but the question's own answers dismisses it."""
        with self._lock:
            question = self.question
            if question is None or question.id != question_id:
                raise InputError("The cards under that camera have changed. Look again.")
            self._record(question.table_id, question.outcome, question.outcome.answers.get(choice))
            if self.overhead and choice not in question.outcome.answers:
                self.overhead.tabletop.dismiss(question.outcome.uses)

    def notice(
        self,
        reads: Sequence[Read],
        left: Iterable[str],
        seconds: float,
        width: int,
        picture: Frame | Evidence | None = None,
    ) -> None:
        """Take what is visible in a frame of this width, and what has now left.

        `picture` is the frame, or what the computer that has it made of the hands in it.
        """
        with self._lock:
            table_id = self._table_of(self.settings)
            in_view = {*self._scene.labels, *(read.payload for read in reads)}
            if not self.consumer and (used := self._notes.inherited(table_id, in_view, seconds)):
                self._spend([*used])
                self._scene.resume(self._scene.spent | used)
            visible = [_seen(read, read.payload in self._scene.awaited) for read in reads]
            self._scene.update(visible, left, seconds)
            if self.consumer:
                self._hand_over(self.consumer, reads)
            elif table_id:
                table = self._store.tables.get(table_id)
                role = replace(role_at(table, self.settings), picture_width=width)
                if overhead := self._overhead_for(table.rules.zones(role)):
                    if isinstance(picture, np.ndarray):
                        picture = overhead.hands.update(picture, reads, seconds)
                    if overhead.update(visible, picture, width, seconds):
                        self._hub.notify("cameras")
                if self.settings.job != OFF:
                    self.tables_served.add(table_id)
                    self._consider(table_id, table, role)
            if table_id:
                self._notes.keep(table_id, self._scene.spent)

    def _lose_sight(self) -> None:
        """The next frame won't follow on from the last, and may be dark or blurred."""
        with self._lock:
            self._scene.resume(self._scene.spent)
            self._notes.lose_sight()

    def _overhead_for(self, standard: Mapping[str, Zone]) -> Overhead | None:
        if not standard:
            self.overhead = None
        elif self.overhead is None or self.overhead.standard is not standard:
            self.overhead = Overhead(standard, self._store.zones.find(self.settings.source))
            self._hub.notify("cameras")
        return self.overhead

    def _hand_over(self, consumer: ScanConsumer, reads: Sequence[Read]) -> None:
        new = [read.payload for read in reads if not self._scene.labels[read.payload].spent]
        if not new or new == self._declined:
            return
        if consumer.receive(new):
            self._scene.spend(new)
            self._declined = []
        else:
            self._declined = new

    def _consider(self, table_id: str, table: Table, role: CameraRole) -> None:
        seen: list[Sighting] | None
        if self.overhead and self.overhead.has_zones:
            seen, role = self.overhead.tabletop.at_rest(), replace(role, has_zones=True)
        else:
            seen = table.rules.at_rest(self._scene, role)
            if seen and self.overhead:
                seen = [self.overhead.placed(label) for label in seen]
        situation = seen, table_id, len(table.events), role
        if situation == self._considered:
            return
        outcome = None
        if seen and not all(label.spent for label in seen):
            seen = [replace(x, doubted=(table_id, x.payload) in self._doubted) for x in seen]
            outcome = table.rules.interpret(table.state, seen, role)
        if outcome and not outcome.question:
            self._record(table_id, outcome, outcome.event)
        else:
            self._doubted.update((table_id, label) for label in (outcome.uses if outcome else ()))
            self._ask(Question(table_id, outcome) if outcome else None)
        self._considered = situation

    def _record(self, table_id: str, outcome: Outcome, event: Event | None) -> None:
        if event:
            # First, so that a kill in between can't have the scan count twice. It never beeped.
            self._notes.keep(table_id, {*self._scene.spent, *outcome.uses})
            self._store.tables.append(table_id, event.as_json(), HOST)
        elif not outcome.question:
            self.confirmed += 1
            self._hub.notify("cameras")
        self._spend(outcome.uses)
        self._ask(None)

    def _spend(self, payloads: Sequence[str]) -> None:
        self._scene.spend(payloads)
        if self.overhead:
            self.overhead.tabletop.spend(payloads)

    def _spend_all(self) -> None:
        self._spend([*self._scene.labels, *(self.overhead.tabletop if self.overhead else ())])

    def _drop_question(self) -> None:
        """The next frame raises it again, if it still stands."""
        self._considered = None
        self._ask(None)

    def _ask(self, question: Question | None) -> None:
        if question != self.question:
            self.question = question
            self._hub.notify("cameras")


def _seen(read: Read, found: bool) -> Sighting:
    x, y = centre(read.corners)
    return Sighting(read.payload, float(x), float(y), float(side(read.corners)), found=found)
