import pytest

from scanner.capture.frames import SourceError
from scanner.capture.sources import frames_of
from scanner.capture.webcams import Webcam, connected_cameras
from tests.helpers.webcams import FULL_HD, HD, ULTRA_HD, Computer, Device, c920


def mode_of(webcam):
    mode = next(webcam.mode for _ in webcam.frames() if webcam.mode)
    return mode.size, round(mode.rate)


@pytest.mark.parametrize(
    ("device", "size", "rate"),
    [
        (c920(), FULL_HD, 30),
        (Device("4K", {FULL_HD: 5}, {FULL_HD: 60, ULTRA_HD: 30}), ULTRA_HD, 30),
        (Device("Document camera", {}, {HD: 30, (3264, 2448): 15}), (3264, 2448), 15),
        (Device("No MJPG", {HD: 10, FULL_HD: 5}), HD, 10),
        (Device("In a dark room", {}, {HD: 7, FULL_HD: 6}), FULL_HD, 6),
        (Device("On a crowded hub", {}, {HD: 30, FULL_HD: 0}), HD, 30),
        (Device("Old", {(640, 480): 30}), (640, 480), 30),
        (Device("OBS Virtual Camera"), FULL_HD, 30),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_camera_gives_the_largest_picture_that_comes_quickly(monkeypatch, device, size, rate):
    Computer(monkeypatch, device)
    assert mode_of(Webcam(f"camera:{device.name}")) == (size, rate)
    assert max(device.asked) <= ULTRA_HD
    assert not device.is_held


def test_a_camera_is_followed_to_its_new_index_and_not_measured_again(monkeypatch):
    computer, webcam = Computer(monkeypatch, device := c920()), Webcam("0")
    mode_of(webcam)
    computer.devices = {0: Device("Lid camera", {HD: 30})}
    with pytest.raises(SourceError, match="not connected"):
        mode_of(webcam)
    computer.devices[1], device.asked = device, []
    assert (mode_of(webcam), device.asked) == ((FULL_HD, 30), [FULL_HD])


def test_a_twin_is_still_found_when_the_other_is_unplugged(monkeypatch):
    computer = Computer(monkeypatch, Device("Twin", {HD: 30}), Device("Twin", {FULL_HD: 30}))
    first, second = (camera.source for camera in connected_cameras())
    assert next(frames_of(second))[0].shape == (1080, 1920, 3)
    computer.devices = {0: computer.devices[1]}
    assert next(frames_of(second))[0].shape == (1080, 1920, 3)
    with pytest.raises(SourceError, match="not connected"):
        next(frames_of(first))


@pytest.mark.parametrize("device", [Device("A", is_held=True), Device("A", {HD: 0})])
def test_a_camera_that_another_program_holds_points_to_obss_virtual_one(monkeypatch, device):
    Computer(monkeypatch, device)
    with pytest.raises(SourceError, match="Start Virtual Camera"):
        next(frames_of("0"))
