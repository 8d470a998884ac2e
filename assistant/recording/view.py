"""Keeps one camera's scene up to date, through restarts and changes of job."""

from collections.abc import Collection, Mapping

from assistant.recording.notes import CameraNotes
from assistant.sightings.overhead import Overhead
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Snapshot, Track
from assistant.sightings.zones import Layout, Zone
from assistant.store import Store


class CameraView:
    def __init__(self, store: Store, source: str, table_id: str | None) -> None:
        self._zones, self._source = store.zones, source
        self.notes = CameraNotes(store, source)
        self.overhead: Overhead | None = None  # while its job is one that has zones
        self.scene = Scene()  # the overhead's tabletop, once the zones are in place
        self.scene.resume(self.notes.counted_at(table_id))

    def update(self, snapshot: Snapshot, table_id: str, zones: Mapping[str, Zone]) -> None:
        """For a table, whose format has these zones for the camera's job."""
        in_view = {*self.scene.tracks, *(seen.name for seen in snapshot.visible)}
        if inherited := self.notes.inherited(table_id, in_view, snapshot.seconds):
            self.scene.mark_counted(inherited)
            self.scene.resume(self.scene.counted_names() | inherited)
        if not zones:
            self.overhead = None
        elif self.overhead is None or self.overhead.standard is not zones:
            self.overhead = Overhead(zones, self._zones.find(self._source))
        if self.overhead:
            self.overhead.follow_markers(snapshot)
        if self.overhead and self.overhead.has_zones:
            self._switch_to(self.overhead.tabletop)
            self.overhead.follow_cards(snapshot)
        else:
            self.update_without_zones(snapshot)

    def update_without_zones(self, snapshot: Snapshot) -> None:
        if type(self.scene) is not Scene:
            self._switch_to(Scene())
        self.scene.update(snapshot)

    def _switch_to(self, scene: Scene) -> None:
        if scene is not self.scene:
            scene.resume(self.scene.counted_names())
            self.scene = scene

    def save(self, table_id: str, also: Collection[Track] = ()) -> None:
        """Store what has counted, and these tracks with it."""
        self.notes.keep(table_id, self.scene.counted_names(also))

    def count_all(self) -> None:
        """Nothing that lies there now is to cause an event."""
        for scene in (self.scene, self.overhead.tabletop if self.overhead else self.scene):
            scene.mark_counted(scene.tracks)

    def lose_sight(self) -> None:
        """The next frame won't follow on from the last, and may be dark or blurred."""
        self.scene.resume(self.scene.counted_names())
        self.notes.lose_sight()

    def draw_zones(self, layout: Layout | None) -> None:
        """With None, go back to the standard zones between the corner markers."""
        if layout:
            self._zones.put(self._source, layout)
        elif self._zones.find(self._source):
            self._zones.remove(self._source)
        if self.overhead:
            self.overhead.redraw(layout)
