"""The long-lived parts of a running server."""

from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app

from assistant.store import Store
from assistant.store.card_jobs import CardJobs
from assistant.store.hub import Hub
from web.common.live import EVERY_PAGE
from web.common.network import Addresses
from web.scanning.faces import Faces
from web.scanning.manager import CameraManager
from web.scanning.stills import RecentStills


@dataclass
class Services:
    store: Store
    hub: Hub
    cameras: CameraManager
    card_jobs: CardJobs
    faces: Faces
    stills: RecentStills = field(default_factory=RecentStills)
    addresses: Addresses = field(default_factory=Addresses)
    lan_address: str | None = None  # scheme, host and port, if other devices can connect
    is_demo: bool = False
    demo_game: str = ""  # whose demo cards have their images
    demo_labels: dict[str, str] = field(default_factory=dict)  # titles by payload, in the demo
    demo_format: str = ""  # of a practice table for those labels

    @classmethod
    def open(cls, home: Path) -> "Services":
        store = Store(home, is_server=True)
        store.on_stale.append(lambda: store.hub.notify(EVERY_PAGE))
        faces = Faces(store)
        cameras = CameraManager(store, faces)
        store.tables.on_create = cameras.table_created
        store.tables.on_put_away = cameras.tables_put_away
        return cls(store, store.hub, cameras, CardJobs(store), faces)

    def close(self) -> None:
        self.cameras.close()
        self.faces.close()
        self.store.close()


def services() -> Services:
    found: Services = current_app.extensions["tableside"]
    return found
