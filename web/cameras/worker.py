"""One camera's loop: frames to sightings, sightings to events."""

import logging
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from assistant.audience import HOST
from assistant.draft.interpret import Job, Outcome, interpret
from assistant.errors import InputError, StorageError
from assistant.labels import SEAT_OF_BADGE
from assistant.log import Event
from assistant.scene import Scene, Seen
from assistant.store import Store
from assistant.store.stations import Station
from assistant.table import Table
from scanner import Read, Tracker
from scanner.advice import Assessment
from scanner.capture import Capture, Status
from scanner.sources import Frame
from web.hub import Hub

POLL_SECONDS = 0.2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    """Its id changes with the cards in view, so that a late tap can't answer for other cards."""

    table_id: str
    outcome: Outcome
    id: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)


@dataclass(frozen=True)
class Borrower:
    """Something other than a table that wants every label a camera reads, each once."""

    id: str
    purpose: str  # follows "is reading for"
    known: Sequence[str]
    receive: Callable[[list[str]], bool]  # False leaves the labels for the next borrower
    private: bool = False  # its picture stays off the host's pages


class Worker:
    def __init__(
        self,
        station: Station,
        capture: Capture,
        store: Store,
        hub: Hub,
        table_of: Callable[[Station], str | None],
    ) -> None:
        self.id = secrets.token_hex(4)
        self.station = station
        self.status = capture.status
        self.latest: tuple[Frame, list[Read]] | None = None
        self.assessment: Assessment | None = None  # kept by the set-up page, while it is open
        self.question: Question | None = None
        self.confirmed = 0  # scans of cards that were recorded already
        self.borrower: Borrower | None = None
        self.tables_served: set[str] = set()
        self._capture, self._store, self._hub, self._table_of = capture, store, hub, table_of
        self._tracker, self._scene = Tracker(), Scene()
        self._considered: object = None
        self._declined: list[str] = []  # by the borrower, who isn't asked again each frame
        self._expected: object = None
        self._trouble: Status | None = None
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="camera")
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._capture.close()
        self._thread.join()

    def assign(self, station: Station) -> None:
        with self._lock:
            if station.job == "picks":  # what already lies there was not shown as a pick
                self._scene.spend(self._scene.labels)
            self.station = station
            self._ask(None)

    def lend(self, borrower: Borrower | None, fresh: bool = True) -> None:
        """Unless `fresh`, labels that were handed over before stay spent while they lie there."""
        with self._lock:
            if borrower and fresh:
                self._scene = Scene()
            elif self.borrower and not borrower:
                self._scene.spend(self._scene.labels)
            self.borrower, self._considered, self._declined = borrower, None, []
            self._ask(None)

    def answer(self, question_id: str, choice: str) -> None:
        """Any choice but the question's own answers dismisses it."""
        with self._lock:
            question = self.question
            if question is None or question.id != question_id:
                raise InputError("The cards under that camera have changed. Look again.")
            self._record(question.table_id, question.outcome, question.outcome.answers.get(choice))

    def _run(self) -> None:
        while not self._stop.is_set():
            taken = self._capture.take(POLL_SECONDS)
            try:
                if taken:
                    self._see(*taken)
                    self._trouble = None
            except StorageError as error:
                self._trouble = Status("failed", f"can't record its scans: {error}")
            except Exception:  # one bad frame must not end a camera's evening
                log.exception("%s could not handle a frame", self.station.name)
                self._trouble = Status("failed", "hit an error. The terminal has the details.")
            status = self._trouble or self._capture.status
            if status != self.status:
                self.status = status
                self._hub.notify("cameras")
            if not taken and status.state not in ("working", "ended"):
                self.latest = None
                self._ask(None)

    def _see(self, frame: Frame, seconds: float) -> None:
        table_id = self._table_of(self.station)
        table = self._store.tables.get(table_id) if table_id else None
        wanted = self.borrower or (table.header if table else None)
        if wanted is not self._expected:
            self._expected = wanted
            own = [*table.header.labels, *SEAT_OF_BADGE] if table else []
            self._tracker.expect(wanted.known if isinstance(wanted, Borrower) else own)
        sightings = self._tracker.update(frame, seconds)
        reads = self._tracker.reads
        self.latest = frame, reads
        with self._lock:
            left = [sighting.payload for sighting in sightings if sighting.kind == "left"]
            self._scene.update([_seen(read) for read in reads], left, seconds)
            if self.borrower:
                self._hand_over(self.borrower, reads)
            elif table_id and table and self.station.job != "off":
                self.tables_served.add(table_id)
                self._consider(table_id, table)

    def _hand_over(self, borrower: Borrower, reads: list[Read]) -> None:
        new = [read.payload for read in reads if not self._scene.labels[read.payload].spent]
        if not new or new == self._declined:
            return
        if borrower.receive(new):
            self._scene.spend(new)
            self._declined = []
        else:
            self._declined = new

    def _consider(self, table_id: str, table: Table) -> None:
        station = self.station
        scene = self._scene.settled(spread=station.job == "piles")
        situation = scene, table_id, len(table.events), station
        if situation == self._considered:
            return
        outcome = None
        if scene and not all(seen.spent for seen in scene):
            seat = station.seat if (station.seat or 0) <= len(table.header.seats) else None
            outcome = interpret(table.state, scene, cast(Job, station.job), seat)
        if outcome and not outcome.question:
            self._record(table_id, outcome, outcome.event)
        else:
            self._ask(Question(table_id, outcome) if outcome else None)
        self._considered = situation

    def _record(self, table_id: str, outcome: Outcome, event: Event | None) -> None:
        if event:
            self._store.tables.append(table_id, event.as_json(), HOST)
        elif not outcome.question:
            self.confirmed += 1
            self._hub.notify("cameras")
        self._scene.spend(outcome.uses)
        self._ask(None)

    def _ask(self, question: Question | None) -> None:
        if question != self.question:
            self.question = question
            self._hub.notify("cameras")


def _seen(read: Read) -> Seen:
    x, y = read.corners.mean(axis=0).tolist()
    return Seen(read.payload, x, y, float(np.linalg.norm(read.corners[1] - read.corners[0])))
