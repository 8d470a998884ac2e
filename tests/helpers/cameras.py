"""Cameras of the real server, here or on another computer, whose frames a test draws."""

import queue
import re
from dataclasses import replace
from itertools import count

from scanner.capture.supervisor import Status
from tests.helpers.waiting import wait_until
from web.cameras.sender import FrameQueue
from web.demo.lens import Face, Lens
from web.scanning.reports import PATH, Report


class Camera:
    def __init__(self, site, name="Test camera", lens=None):
        self.site, self.lens = site, lens or Lens()
        self.frames, self.clock = queue.Queue(), count()
        self.worker = site.services.cameras.add(name, frames=lambda: iter(self.frames.get, None))

    def assign(self, **changes):
        self.site.services.cameras.assign(self.worker, replace(self.worker.settings, **changes))

    def sees(self, *payloads, seconds=1.2, across=6):
        faces = [Face(payload, "A card") for payload in payloads]
        self.films(list(self.lens.film(faces, round(10 * seconds), across)))

    def films(self, frames):
        # One more frame: once the worker has it, it has finished with the others.
        for frame in [*frames, last := frames[-1].copy()]:
            self.frames.put((frame, next(self.clock) / 10 - 1000))
        seconds = 30 + len(frames)  # a long film on a busy machine is no hang
        wait_until(lambda: self.worker.preview and self.worker.preview[0] is last, seconds)

    def clears(self):
        self.sees(seconds=2)

    @property
    def question(self):
        return self.worker.question and self.worker.question.outcome.question


class Computer:
    def __init__(self, site, name="Back room"):
        dialog = site.host.post("/links/computers", data={"name": name}).json["dialog"]
        self.site, self.lens = site, Lens((640, 480), 260)
        self.headers = {"Authorization": "Bearer " + re.search(r"--token (\w+)", dialog)[1]}
        self.starts("first")

    def starts(self, run):
        self.run, self.queue, self.frames = run, FrameQueue(self.site.services.faces), 0

    def sees(self, *labels, frames=8):
        for frame in self.lens.film([Face(label, "A card") for label in labels], frames):
            self.frames += 1
            self.queue.see(frame, self.frames / 10)

    def reports(self, hears_back=True):
        report = Report(
            computer="laptop",
            camera="Camera 0",
            run=self.run,
            status=Status("working"),
            glances=list(self.queue.unsent),
        )
        reply = self.site.public.post(PATH, data=report.model_dump_json(), headers=self.headers)
        if hears_back and reply.status_code == 200:
            self.queue.unsent.clear()
        return reply

    @property
    def worker(self):
        (worker,) = self.site.services.cameras.all
        return worker
