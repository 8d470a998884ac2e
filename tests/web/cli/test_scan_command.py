import json

import cv2

from benchmarks.draft_video import write_video
from web.demo.lens import Face, Lens
from web.draft.players import Showing

LABEL = "12345678901234569"


def test_one_line_a_picture_or_video_frame(tableside, tmp_path):
    cv2.imwrite(str(photo := tmp_path / "photo.jpg"), next(Lens().film([Face(LABEL, "Card")], 1)))
    write_video(video := tmp_path / "video.avi", [Showing(1, [LABEL])], {LABEL: "Card"})
    first, *frames = map(json.loads, tableside("scan", photo, video, "--json").stdout.splitlines())
    (label,) = first["labels"]
    assert (first["source"], first["frame"], label["payload"]) == (str(photo), 0, LABEL)
    assert [len(corner) for corner in label["corners"]] == [2] * 4
    assert [line["frame"] for line in frames] == list(range(12))
    assert [len(line["labels"]) for line in frames] == [0] * 2 + [2] * 8 + [0] * 2


def test_unusable_files_are_each_named(tableside, tmp_path):
    names = ["text.png", "text.mp4", "absent.jpg"]
    for name in names[:2]:
        (tmp_path / name).write_text("not pixels")
    lines = tableside("scan", *(tmp_path / n for n in names), status=2).stderr.splitlines()
    assert [name in line for name, line in zip(names, lines, strict=True)] == [True] * 3
