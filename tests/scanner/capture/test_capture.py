import os
import sys
import threading
import time
from contextlib import closing
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scanner.capture import supervisor as capture
from scanner.capture.frames import SourceError
from scanner.capture.sources import frames_of, name_of
from scanner.capture.supervisor import Capture
from tests.helpers.waiting import wait_until


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    for name in ("RETRY_SECONDS", "BLACK_SECONDS"):
        monkeypatch.setattr(capture, name, 0.05)


def everything_from(source):
    with closing(Capture(partial(frames_of, str(source)), paced=False)) as opened:
        taken, more = [], True
        while more:
            playing = opened.status.state not in ("ended", "failed")
            frame = opened.take(0.05)
            taken += [frame] if frame else []
            more = playing or frame
        return taken, opened.status


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
@pytest.mark.parametrize("name", ["café ū.avi".encode(), "café.avi".encode("latin-1")])
def test_a_video_is_read_whatever_its_name_is_encoded_in(tmp_path, name):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    writer.write(grey(100))
    writer.release()
    path = (tmp_path / "a.avi").rename(tmp_path / os.fsdecode(name))
    frames, status = everything_from(path)
    needs_bytes = cv2.getVersionMajor() < 5 and b"\xe9" in name
    assert len(frames) == 1 or (needs_bytes and "Rename it" in status.message)
    assert name_of(str(path)).encode().startswith(b"caf")


def test_a_video_file_loses_no_frame_and_keeps_its_own_clock(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in range(50, 250, 10):
        writer.write(grey(level))
    writer.release()
    frames, status = everything_from(tmp_path / "a.avi")
    assert [seconds for _, seconds in frames] == pytest.approx([n / 10 for n in range(20)])
    assert status.state == "ended"


def test_a_folder_plays_in_natural_order_and_names_what_it_cannot_read(tmp_path):
    for number in (10, 2):
        cv2.imwrite(str(tmp_path / f"photo {number}.PNG"), grey(100 + number))
    (tmp_path / "photo 3.jpg").write_text("not a picture")
    frames, status = everything_from(tmp_path)
    assert list(dict.fromkeys(frame[0, 0, 0] for frame, _ in frames)) == [102, 110]
    assert "photo 3.jpg" in status.message


def test_a_live_source_hands_over_only_its_newest_frame():
    sent, finish = threading.Event(), threading.Event()

    def frames():
        yield from ((grey(level), None) for level in range(100, 110))
        sent.set()
        finish.wait()

    with closing(Capture(frames)) as opened:
        sent.wait()
        assert opened.take(1)[0][0, 0, 0] == 109
        assert opened.take(0) is None
        finish.set()


def test_a_camera_that_is_missing_slow_black_or_unplugged_is_named_and_retried(monkeypatch):
    monkeypatch.setattr(capture, "SLOW_SECONDS", 0.3)
    lens = SimpleNamespace(shows="missing")

    def frames():
        while lens.shows == "nothing yet":
            time.sleep(0.01)
        while lens.shows != "missing":
            yield grey(0 if lens.shows == "black" else 120), None
            time.sleep(0.01)
        raise SourceError("is not connected.")

    with closing(Capture(frames)) as opened:
        for lens.shows, state in [
            ("missing", "failed"),
            ("cards", "working"),
            ("black", "black"),
            ("cards", "working"),
            ("missing", "failed"),
        ]:
            wait_until(lambda state=state: opened.status.state == state)
    lens.shows = "nothing yet"
    with closing(Capture(frames)) as opened:
        wait_until(lambda: "slow to open" in opened.status.message)
        lens.shows = "cards"
        wait_until(lambda: opened.status.state == "working")


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        jpeg = cv2.imencode(".jpg", grey(120))[1].tobytes()
        part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
        self.wfile.write((part + jpeg + b"\r\n") * 40)

    def log_message(self, *_):
        pass


def test_a_stream_gives_live_frames_until_it_stops():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            frames = frames_of(f"http://127.0.0.1:{server.server_port}/video")
            frame, recorded_at = next(frames)
            assert (frame.shape, recorded_at) == ((48, 64, 3), None)
            with pytest.raises(SourceError, match="stopped sending"):
                list(frames)
        finally:
            server.shutdown()


def test_a_streams_password_is_not_in_its_name():
    assert name_of("rtsp://admin:secret@127.0.0.1:554/live") == "Stream from 127.0.0.1:554"
