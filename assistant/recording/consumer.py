"""Reading cards for something other than a table, such as a deck check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting, new_faces


@dataclass(frozen=True)
class ScanConsumer:
    """Wants every card that is shown, each once. Returning False leaves them for the next one."""

    id: str
    purpose: str  # follows "is reading for"
    known: Sequence[str]
    receive: Callable[[list[str]], bool]  # takes labels
    private: bool = False  # its picture stays off the host's pages
    receive_cards: Callable[[list[str]], bool] | None = None  # a card id for each unlabelled copy
    game: str = ""  # whose cards those are

    def take(self, seen: Sequence[Sighting]) -> bool:
        if not self.receive(list(dict.fromkeys(one.label for one in seen if one.label))):
            return False
        cards = [one.card for one in new_faces(seen) if one.card]
        return self.receive_cards(cards) if self.receive_cards and cards else True


@dataclass
class Loan:
    """A camera that is reading for a consumer."""

    consumer: ScanConsumer
    _declined: object = None  # so that it isn't offered the same again in each frame

    def hand_over(self, visible: Sequence[Sighting], scene: Scene) -> None:
        """A label is sure at first sight. A face is only once it lies still."""
        new = [seen for seen in visible if seen.label and not scene.tracks[seen.track].counted]
        if self.consumer.receive_cards:
            new += new_faces(scene.at_rest())
        tracks = [seen.track for seen in new]
        if new and tracks != self._declined:
            self._declined = None if self.consumer.take(new) else tracks
            scene.mark_counted(() if self._declined else tracks)
