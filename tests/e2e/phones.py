"""Phones: each a browser of its own, with a fake camera whose picture a test can change."""

import re
import socket
from contextlib import contextmanager

import cv2
from playwright.sync_api import expect

from benchmarks.running import serving
from tests.e2e.conftest import QUIET
from tests.helpers.needs import program
from web.demo.lens import Face, Lens

SIZE = 640, 480
# A name for loopback that a browser doesn't trust, as it doesn't a laptop's address on Wi-Fi.
LAPTOP = f"{socket.gethostname().lower().removesuffix('.local')}.local"


@contextmanager
def serving_https(*arguments):
    """Gives the host's sign-in link, the HTTPS port and the process."""
    ports = () if "--https-port" in arguments else ("--https-port", 0)
    with serving("serve", *ports, *arguments) as (link, process):
        found = (re.search(r"https://\S+:(\d+)", line) for line in process.stdout)
        yield link, next(port[1] for port in found if port), process


class Handset:
    """A browser with a fake camera. Starting one is slow, so tests share them."""

    def __init__(self, browser_type, film):
        self.film = film
        film.touch()
        flags = [
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-video-capture={film}",
            "--deny-permission-prompts",
            f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1",
            "--no-proxy-server",
        ]
        path = program("chromium", "chromium-browser", "google-chrome")
        self.browser = browser_type.launch(executable_path=path, args=QUIET + flags)


class Phone:
    def __init__(self, handset, allows_camera=True):
        self.film, self.lens, self.errors = handset.film, Lens(SIZE, view_mm=220), []
        self.sees()
        self.context = handset.browser.new_context(
            viewport={"width": 390, "height": 844},
            ignore_https_errors=True,
            permissions=["camera"] if allows_camera else [],
        )
        self.context.add_init_script(
            "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern);"
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", self.errors.append)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def picture(self, *labels):
        return next(self.lens.film([Face(label, "A card") for label in labels], 1))

    def sees(self, *labels):
        """Chromium reads its one-frame film afresh for each frame, so this changes it live."""
        frame = cv2.cvtColor(self.picture(*labels), cv2.COLOR_BGR2YUV_I420)
        with self.film.open("r+b") as film:
            film.write(b"YUV4MPEG2 W%d H%d F4:1 Ip A1:1 C420jpeg\nFRAME\n" % SIZE + frame.tobytes())

    def photographs(self, *labels):
        jpeg = cv2.imencode(".jpg", self.picture(*labels))[1].tobytes()
        with self.page.expect_file_chooser() as chooser:
            self.taps("Take a photo")
        chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg})

    def taps(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()

    def part(self, name):
        return self.page.locator(f'[data-scanner="{name}"]')

    def has_waiting(self, scans):
        expect(self.page.locator("#scanner")).to_have_attribute("data-waiting", str(scans))
