"""A camera whose frames are drawn."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from scanner.capture.frames import Frame, Frames
from web.common.services import Services
from web.scanning.camera import Camera

SIMULATED_CAMERA = "Simulated camera"


def simulate_camera(
    services: Services,
    table_id: str | None,
    film: Callable[[], Iterable[Frame]],
    fps: float,
    job: str = "",
) -> Camera:
    def frames() -> Frames:
        for number, frame in enumerate(film()):
            yield frame, number / fps

    name = f"{SIMULATED_CAMERA} {len(services.cameras.all) + 1}"
    camera = services.cameras.add(name, frames=frames, job=job)
    services.cameras.assign(camera, replace(camera.settings, table_id=table_id))
    return camera
