"""A camera of the real server whose frames a test draws."""

import queue
from dataclasses import replace
from itertools import count

from tests.waiting import wait_until
from web.demo.lens import Face, Lens


class Camera:
    def __init__(self, site, name="Test camera", lens=None):
        self.site, self.lens = site, lens or Lens()
        self.frames, self.clock = queue.Queue(), count()
        self.worker = site.services.cameras.add(name, frames=lambda: iter(self.frames.get, None))

    def assign(self, **changes):
        self.site.services.cameras.assign(self.worker, replace(self.worker.station, **changes))

    def sees(self, *payloads, seconds=1.2, across=6):
        faces = [Face(payload, "A card") for payload in payloads]
        frames = list(self.lens.film(faces, round(10 * seconds), across))
        # One more frame: once the worker has it, it has finished with the others.
        for frame in [*frames, last := frames[-1].copy()]:
            self.frames.put((frame, next(self.clock) / 10 - 1000))
        wait_until(lambda: self.worker.latest and self.worker.latest[0] is last)

    def clears(self):
        self.sees(seconds=2)

    @property
    def question(self):
        return self.worker.question and self.worker.question.outcome.question
