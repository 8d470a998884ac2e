"""The long-lived parts of a running server."""

from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app

from assistant.store import Store
from assistant.store.card_jobs import CardJobs
from assistant.store.hub import TABLE_LIST, Hub, decks_topic, table_topic, tournament_topic
from web.common.live import EVERY_PAGE
from web.common.network import Addresses
from web.scanning.manager import CameraManager
from web.scanning.photos import RecentPhotos


@dataclass
class Services:
    store: Store
    hub: Hub
    cameras: CameraManager
    card_jobs: CardJobs
    photos: RecentPhotos = field(default_factory=RecentPhotos)
    addresses: Addresses = field(default_factory=Addresses)
    lan_address: str | None = None  # scheme, host and port, if other devices can connect
    is_demo: bool = False
    demo_labels: dict[str, str] = field(default_factory=dict)  # titles by payload, in the demo
    demo_format: str = ""  # of a practice table for those labels

    @classmethod
    def open(cls, home: Path) -> "Services":
        store, hub = Store(home, is_server=True), Hub()
        store.tables.on_change = lambda table_id: hub.notify(table_topic(table_id), "tables")
        store.decks.on_change = lambda event_id: hub.notify(decks_topic(event_id))
        store.streams.on_change = lambda _: hub.notify("stream")
        store.tournaments.on_change = lambda key: hub.notify(tournament_topic(key), "tournaments")
        store.on_outside_change.append(lambda: hub.notify(EVERY_PAGE))
        cameras = CameraManager(store, hub)

        def created(table_id: str) -> None:
            cameras.table_created(table_id)
            hub.notify(TABLE_LIST)

        def put_away() -> None:
            cameras.tables_put_away()
            hub.notify(TABLE_LIST)

        store.tables.on_create, store.tables.on_put_away = created, put_away
        return cls(store, hub, cameras, CardJobs(store, hub))

    def close(self) -> None:
        self.cameras.close()
        self.store.close()


def services() -> Services:
    found: Services = current_app.extensions["tableside"]
    return found
