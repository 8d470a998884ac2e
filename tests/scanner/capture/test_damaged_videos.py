"""A video that is cut short is read as far as it goes, and then named."""

import cv2
import numpy as np
import pytest

from scanner.capture.sources import video_frames
from tests.helpers.needs import FIXTURES
from tests.helpers.waiting import wait_until

CODECS = {"avi": "MJPG", "mkv": "MJPG", "mp4": "mp4v", "mov": "mp4v", "flv": "FLV1", "wmv": "WMV2"}
FRAMES = 12


@pytest.fixture
def video(tmp_path):
    def make(kind, share=1.0):
        path, noise = tmp_path / f"draft.{kind}", np.random.default_rng(0)
        codec = cv2.VideoWriter.fourcc(*CODECS.get(kind, "mp4v"))
        writer = cv2.VideoWriter(str(path), codec, 30, (160, 120))
        for _ in range(FRAMES):
            writer.write(noise.integers(0, 255, (120, 160, 3), np.uint8))
        writer.release()
        path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
        return path

    return make


@pytest.mark.parametrize("kind", [*CODECS, "ts"])
def test_a_whole_video_is_read_and_part_of_one_is_named(tableside, video, kind):
    assert len(tableside("scan", video(kind)).stdout.splitlines()) == FRAMES
    for share in (0.501, 0.99):
        assert f"draft.{kind} is " in tableside("scan", video(kind, share), status=2).stderr


@pytest.mark.parametrize("kind", ["avi", "mkv"])
def test_what_there_is_of_it_is_still_read(tableside, video, kind):
    result = tableside("scan", video(kind, 0.5), status=2)
    assert "damaged or incomplete. It was read as far as 0." in result.stderr
    assert 4 <= len(result.stdout.splitlines()) <= 7


@pytest.mark.parametrize("kind", ["avi", "mkv"])
def test_padding_is_no_damage_but_a_download_that_stopped_in_its_full_size_file_is(
    tableside, video, kind
):
    whole = (path := video(kind)).read_bytes()
    path.write_bytes(whole + bytes(500))
    tableside("scan", path)
    path.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    tableside("scan", path, status=2)


@pytest.mark.parametrize("name", ["longer-sound.mkv", "no-stated-length.webm"])
def test_a_stated_duration_proves_nothing(name):
    assert len(list(video_frames(FIXTURES / "videos" / name))) == 10


def test_the_dashboard_names_it_and_does_not_play_it_again(site, video):
    worker = site.services.cameras.add(str(video("avi", 0.5)))
    wait_until(lambda: worker.status.state == "failed")
    assert "damaged or incomplete" in site.host.get("/cameras").text
    wait_until(lambda: not worker._capture._thread.is_alive())


def test_a_folder_is_read_past_a_picture_that_cannot_be(tableside, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    (folder / "1.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(30))
    cv2.imwrite(str(folder / "2.png"), np.zeros((40, 40), np.uint8))
    result = tableside("scan", folder, status=2)
    assert "1.heic is a HEIC photograph" in result.stderr
    assert "2.png, frame 0" in result.stdout
