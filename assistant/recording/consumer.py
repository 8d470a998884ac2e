"""Reading cards for something other than a table, such as a deck check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting


@dataclass(frozen=True)
class ScanConsumer:
    """Wants every card that is shown, each once. Returning False leaves them for the next one."""

    id: str
    purpose: str  # follows "is reading for"
    known: Sequence[str]
    receive: Callable[[list[str]], bool]  # takes labels
    private: bool = False  # its picture stays off the host's pages
    # Faces can't be counted one by one, so this takes all that lies still, whenever that changes.
    receive_view: Callable[[Sequence[Sighting]], None] | None = None
    game: str = ""  # whose faces those are

    def take(self, seen: Sequence[Sighting]) -> bool:
        return self.receive(list(dict.fromkeys(one.label for one in seen if one.label)))


@dataclass
class Loan:
    """A camera that is reading for a consumer."""

    consumer: ScanConsumer
    _declined: object = None  # so that it isn't offered the same again in each frame
    _view: object = None  # the last that it was given

    def hand_over(self, visible: Sequence[Sighting], scene: Scene) -> None:
        """A label is sure at first sight. A face is only once it lies still."""
        new = [seen for seen in visible if seen.label and not scene.tracks[seen.track].counted]
        tracks = [seen.track for seen in new]
        if new and tracks != self._declined:
            self._declined = None if self.consumer.take(new) else tracks
            scene.mark_counted(() if self._declined else tracks)
        if self.consumer.receive_view:
            view = scene.at_rest()
            is_sure = (bool(view) and len(view) == len(visible)) or not scene.tracks
            lying = [(one.track, one.other_track, one.name, one.x, one.y) for one in view]
            if is_sure and lying != self._view:
                self.consumer.receive_view(view)
                self._view = lying
