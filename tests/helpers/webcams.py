"""Simulated webcams, which answer as OpenCV's DirectShow backend does."""

import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import numpy as np

from scanner.capture import webcams

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
HD, FULL_HD, ULTRA_HD = (1280, 720), (1920, 1080), (3840, 2160)


@dataclass
class Device:
    """Frames a second by size, raw and compressed. With no sizes, it agrees to any."""

    name: str
    raw: dict = field(default_factory=dict)
    compressed: dict = field(default_factory=dict)
    is_held: bool = False
    asked: list = field(default_factory=list)

    def nearest(self, size):
        sizes = [*self.raw, *self.compressed] or [size]
        return min(sizes, key=lambda s: abs(s[0] - size[0]) + abs(s[1] - size[1]))


def c920():
    raw = {(640, 480): 30, HD: 10, FULL_HD: 5, (2304, 1296): 2, (2304, 1536): 2}
    return Device("HD Pro Webcam C920", raw, {(640, 480): 30, HD: 30, FULL_HD: 30})


class Driver:
    def __init__(self, computer, index):
        self.computer, self.size, self.width, self.fourcc = computer, (640, 480), None, None
        device = computer.devices.get(index)
        self.device = device if device and computer.is_allowed and not device.is_held else None
        if self.device:
            device.is_held = True

    def isOpened(self):  # noqa: N802
        return self.device is not None

    def set(self, setting, value):
        if setting == cv2.CAP_PROP_FRAME_WIDTH:
            self.width = value
        elif setting == cv2.CAP_PROP_FRAME_HEIGHT:  # a new size forgets the format
            self.device.asked.append((self.width, value))
            self.size, self.fourcc = self.device.nearest((self.width, value)), None
        else:
            self.fourcc = value

    def read(self):
        device = self.device
        rates = device.raw | (device.compressed if self.fourcc == MJPG else {})
        rate = rates.get(self.size, 0) if rates else 30
        if not rate or not any(each is device for each in self.computer.devices.values()):
            return False, None
        self.computer.seconds += 1 / rate
        time.sleep(0.002)
        return True, np.full((*self.size[::-1], 3), 120, np.uint8)

    def release(self):
        if self.device:
            self.device.is_held = False


class Computer:
    """`devices` are plugged in by index. Its clock runs only as frames arrive."""

    def __init__(self, monkeypatch, *devices):
        self.devices, self.seconds, self.is_allowed = dict(enumerate(devices)), 0.0, True
        self.opened_on = []  # threads
        monkeypatch.setattr(webcams, "enumerate_cameras", self._listed)
        monkeypatch.setattr(webcams, "monotonic", lambda: self.seconds)
        monkeypatch.setattr(cv2, "VideoCapture", self._open)
        monkeypatch.setattr("scanner.capture.supervisor.RETRY_SECONDS", 0.05)

    def _listed(self, _):
        return [
            SimpleNamespace(name=device.name, index=index, path=f"usb{id(device)}")
            for index, device in list(self.devices.items())
        ]

    def _open(self, index, _):
        self.opened_on.append(threading.current_thread())
        return Driver(self, index)
