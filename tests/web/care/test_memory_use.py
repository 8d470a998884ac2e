"""The check-up and large photos, whose memory must stay bounded."""

import gc
import subprocess
import sys
import tracemalloc

import cv2
import pytest
from PIL import ExifTags, Image

from assistant.labels.payloads import badge
from tests.helpers.needs import ROOT
from web.care import health
from web.demo.lens import Face, Lens
from web.scanning.faces import Faces

READ_A_PHOTO = """
import sys
from pathlib import Path
from assistant.store import Store, default_home
from web import cli
from web.scanning import photos
cli.build()(["scan", sys.argv[1]], standalone_mode=False)
photos.read_photos(Store(default_home()), [(Path(sys.argv[1]).read_bytes(), "photo")], None)
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def test_the_check_up_keeps_none_of_the_tables_that_it_reads(site, draft):
    store = site.services.store
    table = store.tables.get(site.load(draft.lines))

    def kept_by_a_check_up(more_tables):
        for _ in range(more_tables):
            store.tables.create(table)
        gc.disable()  # as a server does for long stretches
        tracemalloc.start()
        try:
            assert "problem" not in {check.state for check in health.stored(store, Faces(store))}
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
            gc.enable()

    kept_by_a_check_up(0)
    assert kept_by_a_check_up(30) < 100_000


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak from /proc")
def test_a_48_megapixel_photo_is_read_in_under_500_mb(tmp_path):
    labels = [badge(seat) for seat in range(1, 13)]
    scene = next(Lens((1000, 750), 500).film([Face(label, "A card") for label in labels], 1))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(cv2.resize(scene, (8000, 6000))).save(tmp_path / "photo.jpg", exif=exif)
    command = sys.executable, "-c", READ_A_PHOTO, tmp_path / "photo.jpg"
    found, peak_kb = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert all(label in found for label in labels)
    assert int(peak_kb) * 1024 < 500e6
