"""What Windows, macOS and Android do differently, simulated."""

import asyncio
import http.client
import mimetypes
import ssl
import sys
import threading
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from scanner.capture import camera_access
from tests.conftest import Site
from tests.helpers.needs import ROOT
from tests.helpers.proactor import WindowsLoop
from tests.helpers.waiting import wait_until
from tests.helpers.webcams import HD, Computer, Device, c920
from web.care import health
from web.common.network import listen, port_of
from web.phones.https import open_https
from web.server.app import FILE_TYPES
from web.server.asgi import Server
from web.server.features import FOLDERS


def test_files_keep_their_types_whatever_the_registry_says(services, monkeypatch):
    files = {
        path: f"/static/{name}/{path.relative_to(folder / 'static').as_posix()}"
        for name, folder in FOLDERS.items()
        for path in (folder / "static").rglob("*.*")
        if "LICENSE" not in path.name
    }
    assert len(files) > 40
    monkeypatch.setattr(mimetypes, "_db", registry := mimetypes.MimeTypes())
    for suffix in {".pdf", *(path.suffix for path in files)}:
        registry.add_type("text/plain", suffix)
    site = Site(services)
    for path, address in files.items():
        with site.public.get(address) as reply:
            assert reply.mimetype == FILE_TYPES[path.suffix] != "text/plain"
    assert site.host.get("/collections/badges.pdf").mimetype == "application/pdf"


@pytest.mark.parametrize("is_secure", [False, True])
def test_a_phone_that_drops_while_windows_accepts_it_locks_nobody_out(services, home, is_secure):
    def status():
        unverified = ssl._create_unverified_context()
        line = (
            http.client.HTTPSConnection("127.0.0.1", port, timeout=30, context=unverified)
            if is_secure
            else http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        )
        with closing(line):
            line.request("GET", "/static/icon.svg")
            with line.getresponse() as reply:
                return reply.read() and reply.status

    def run():
        with asyncio.Runner(loop_factory=WindowsLoop) as runner:
            runner.get_loop().port.accepts_to_fail = 2
            runner.run(server.serve([listener]))

    listener, https = listen(0, lan=False), open_https(home, [], 0)
    server, port = Server(services, https), port_of(https.listener if is_secure else listener)
    (thread := threading.Thread(target=run)).start()
    try:
        for _ in range(2):
            with pytest.raises((ConnectionResetError, ssl.SSLError)):
                status()
        assert status() == 200
    finally:
        server.should_exit = True
        thread.join()


def test_the_host_chooses_a_webcams_size_and_it_is_kept(site, monkeypatch):
    def advice():
        return site.host.get(f"/cameras/{worker.id}/advice").text

    Computer(monkeypatch, c920())
    worker = site.services.cameras.add("camera:HD Pro Webcam C920")
    wait_until(lambda: "1920 × 1080 at 30 frames a second" in advice())
    assert site.host.post(f"/cameras/{worker.id}/size", data={"size": "9 × 9"}).status_code == 422
    site.host.post(f"/cameras/{worker.id}/size", data={"size": "2560 × 1440"})
    wait_until(lambda: "2304 × 1536 at 2 frames a second" in advice())
    site.services.cameras.remove(worker)
    worker = site.services.cameras.add("camera:HD Pro Webcam C920")
    wait_until(lambda: "Pictures come too slowly" in advice())
    assert "<option selected>2560 × 1440" in site.host.get(f"/cameras/{worker.id}/setup").text
    site.host.post(f"/cameras/{worker.id}/size", data={"size": ""})
    wait_until(lambda: "1920 × 1080 at 30" in advice())


def test_doctor_reports_each_cameras_size_and_rate(tableside, monkeypatch):
    Computer(monkeypatch, c920(), Device("Dim", {HD: 5}))
    report = tableside("doctor", "--port", 0).stdout
    assert "ok      HD Pro Webcam C920: It gives 1920 × 1080 at 30 frames a second." in report
    assert "note    Dim: It gives 1280 × 720 at 5 frames a second." in report


@pytest.fixture
def mac(monkeypatch):
    """Whose user has not been asked about the camera yet."""
    computer = Computer(monkeypatch, c920())
    computer.is_allowed, computer.status = False, 0
    device = SimpleNamespace(authorizationStatusForMediaType_=lambda _: computer.status)
    system = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", system)
    monkeypatch.setattr(camera_access, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(camera_access, "_wanted", threading.Event())
    return computer


def test_macos_is_asked_from_the_main_thread_and_the_camera_opens_once_allowed(services, mac):
    def host():
        try:
            worker = services.cameras.add("0")
            wait_until(lambda: mac.opened_on and "Press Allow" in worker.status.message)
            asked_on.extend(mac.opened_on)
            mac.is_allowed, mac.status = True, camera_access.ALLOWED
            wait_until(lambda: worker.status.state == "working")
        finally:
            server.should_exit = True

    server, asked_on = Server(services), []
    (thread := threading.Thread(target=host)).start()
    with listen(0, lan=False) as listener:
        server.run([listener])
    thread.join()
    assert set(asked_on) == {threading.main_thread()}


def test_doctor_asks_macos_and_names_the_setting_after_a_refusal(tableside, mac):
    assert "Press Allow" in tableside("doctor", "--port", 0, status=1).stdout
    assert mac.opened_on == [threading.main_thread()]
    mac.status = 2
    report = tableside("doctor", "--port", 0, status=1).stdout
    assert "System Settings, Privacy & Security, Camera" in report


@pytest.mark.parametrize(
    ("system", "cure"), [("win32", "Visual C++ 2013"), ("darwin", "brew"), ("linux", "apt")]
)
def test_the_cure_for_a_missing_zbar_is_this_systems_own(monkeypatch, system, cure):
    monkeypatch.setattr(health, "read_zbar", lambda _: [])
    monkeypatch.setattr(health, "sys", SimpleNamespace(platform=system))
    *_, zbar = health.decoders()
    assert [word for word in ("Visual C++ 2013", "brew", "apt") if word in zbar.cure] == [cure]


def test_the_help_for_a_phone_that_cannot_connect_begins_with_mobile_data(site):
    site.services.lan_address = "http://127.0.0.1:8747"
    advice = site.host.get("/links").text.split("If a phone can't connect")[1]
    assert "turn off mobile data" in advice.split("</p>")[0]


@pytest.mark.parametrize(
    ("machine", "package", "without_wheel"),
    [
        ("x86_64", "cryptography", "49.0.0"),
        ("x86_64", "opencv-python-headless", "4.11.0.86"),
        ("arm64", "opencv-python-headless", "5.1.0.95"),
    ],
)
def test_a_mac_is_kept_from_releases_that_it_would_compile(machine, package, without_wheel):
    project = tomllib.loads(Path(ROOT, "pyproject.toml").read_text("utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    needs = [need for need in map(Requirement, project["dependencies"]) if need.name == package]
    applying = [need for need in needs if not need.marker or need.marker.evaluate(mac)]
    assert any(without_wheel not in need.specifier for need in applying)
