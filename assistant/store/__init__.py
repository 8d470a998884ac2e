"""Everything that is kept in the data folder."""

import os
from pathlib import Path

import platformdirs

from assistant.sightings.zones import Layout
from assistant.store.backups import CARDS, DATABASE
from assistant.store.cameras import CameraNote, Cameras
from assistant.store.card_data import CardData
from assistant.store.careers import Careers
from assistant.store.carrying import promise_documents
from assistant.store.collections import Collections
from assistant.store.damage import Damage
from assistant.store.database import Database
from assistant.store.decks import Decks
from assistant.store.documents import DocumentStore
from assistant.store.entries import Entries
from assistant.store.history import History
from assistant.store.passes import Passes
from assistant.store.players import Players
from assistant.store.seasons import Seasons
from assistant.store.streams import Streams
from assistant.store.tables import Tables
from assistant.store.taught import TaughtFaces
from assistant.store.timeline import Timeline
from assistant.store.tokens import Tokens
from assistant.store.tournaments import Tournaments


def default_home() -> Path:
    named = os.environ.get("TABLESIDE_HOME")
    return Path(named).expanduser() if named else platformdirs.user_data_path("tableside", False)


class Store:
    def __init__(self, home: Path, is_server: bool = False) -> None:
        self.home = home
        self._database = Database(home / DATABASE, is_server)
        self.on_stale = self._database.on_stale
        self.on_outside_change = self._database.on_outside_change
        self.look_for_outside_change = self._database.look_for_outside_change
        self.close = self._database.close
        self.hub = self._database.hub
        self.time = Timeline(home / "time.json")
        if is_server:
            self.time.save()
        self.cards = CardData(home / CARDS)
        self.collections = Collections(self._database)
        self.tables = Tables(self._database, self.collections, self.cards, self.time)
        self.history = History(self._database, self.tables, self.collections, self.cards)
        self.tokens = Tokens(self._database)
        self.zones = DocumentStore(self._database, "zones", Layout)
        self.passes = Passes(self._database)
        self.streams = Streams(self._database)
        self.tournaments = Tournaments(self._database)
        self.entries = Entries(self._database, self.tournaments)
        self.decks = Decks(self._database)
        self.taught = TaughtFaces(self._database)
        self.cameras = Cameras(self._database)
        self.players = Players(self._database, self.tables)
        self.careers = Careers(self._database, self.tournaments, self.history)
        self.seasons = Seasons(self._database, self.tournaments)
        self.camera_notes = DocumentStore(self._database, "camera note", CameraNote)
        promise_documents(self._database)  # only a restore reads it, but its damage is named too
        self.damage = Damage(self._database, self.tournaments, *self.decks.stores)
