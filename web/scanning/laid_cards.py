"""Which cards under one camera are public, and which of those have only just been laid down.

A card is public once `scanner/tracking/hands.py` has proof that it lies on the table, or once the
operator has said so. Nothing else here ever has a name or a picture.
"""

import cmath
import math
import secrets
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field

import cv2

from assistant.sightings.sighting import Sighting, Track
from assistant.sightings.tabletop import Tabletop
from assistant.store.pop_ups import Place
from scanner.capture.frames import Frame
from scanner.faces.geometry import cut_out
from scanner.pixels import centre, resized
from scanner.tracking.observer import Observation
from scanner.tracking.presence import Tracked
from web.scanning.detectors import snapshot_of
from web.scanning.unknown_faces import UNKNOWN

MOVING_SECONDS = 5.0  # a card that is down again this soon was only moved
# Nobody puts a card back this exactly, so one that shows up here again never left.
SAME_WIDTHS, SAME_DEGREES = 0.04, 2
AWAITED_SECONDS = 60.0  # long enough for a game's faces to be opened, after a restart
PLACES_KEPT = 200
THUMBNAIL, ALIKE_LEVELS = (6, 8), 12  # of brightness, on average


@dataclass(eq=False)
class Laid:
    """A public card. An unknown one has its picture, from the moment at which it became public."""

    place: Place
    since: float  # by the store's time
    picture: Frame | None = None
    seen_s: float = 0  # by the camera's
    is_covered: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))


def _is_at(one: Place, other: Place) -> bool:
    is_there = math.hypot(one.x - other.x, one.y - other.y) < SAME_WIDTHS * one.width
    return is_there and abs(math.remainder(one.degrees - other.degrees, 180)) < SAME_DEGREES


def _is_same(one: Place, other: Place) -> bool:
    return one.card == other.card and _is_at(one, other)


def _look_alike(one: Frame, other: Frame) -> bool:
    """Either way up."""
    a, b = (resized(x, THUMBNAIL) for x in (one, other))
    return any(cv2.absdiff(a, x).mean() < ALIKE_LEVELS for x in (b, cv2.flip(b, -1)))


class LaidCards:
    """`card_labelled` gives a label's card id. `lay_before` were public before a restart."""

    def __init__(
        self, card_labelled: Callable[[str], str | None], lay_before: Iterable[Place] = ()
    ) -> None:
        self.public: dict[Track, Laid] = {}  # the last lies on top
        self.unproved: dict[Track, Place] = {}  # still, and perhaps held
        self._card_labelled, self._tabletop = card_labelled, Tabletop()
        self.gone: list[Laid] = []  # the latest that were public
        self._arrivals: dict[Track, Place] = {}  # where each was first seen
        # One for each proof: in any later frame, a held card may be over it.
        self._pictures: dict[Track, Frame] = {}
        self._awaited, self._awaited_until = list(lay_before), math.inf
        self._vouched_for: set[Track] = set()
        self._seconds = 0.0

    @property
    def places(self) -> list[Place]:
        """What `lay_before` needs."""
        known = [laid.place for laid in self.public.values() if laid.place.card != UNKNOWN]
        return known + self._awaited

    def see(self, observation: Observation, frame: Frame | None, now: float) -> list[str]:
        """Take the next frame, and give the cards that have just been laid down."""
        self._seconds = observation.seconds
        self._awaited_until = min(self._awaited_until, self._seconds + AWAITED_SECONDS)
        if self._seconds > self._awaited_until:
            self._awaited = []
        self._tabletop.update(snapshot_of(observation))
        outlines = {one.track: one for one in observation.visible}
        places = {
            track: place
            for track, one in outlines.items()
            if (place := self._place_of(one, observation.size[0]))
        }
        followed = self._tabletop.tracks
        self._arrivals = places | {x: at for x, at in self._arrivals.items() if x in followed}
        self._pictures = {
            track: picture
            for track, picture in self._pictures.items()
            if track in followed and followed[track].seen.hand != "on"
        }
        self._let_go_of_taken(places)
        new, unproved = [], {}
        for seen in self._tabletop.at_rest():
            if seen.track in self.public or not (place := places.get(seen.track)):
                continue
            if seen.hand == "gone" or self._is_vouched_for(seen, place):
                one = outlines[seen.track]
                if self._is_new(seen, place) and not self._lay_unknown(one, place, frame):
                    new.append(place.card)
                self._lay(one, place, frame, now)
            elif seen.hand == "resting" and self._is_untouched(seen):
                unproved[seen.track] = self.unproved.get(seen.track, place)
        self.unproved, self._vouched_for = unproved, set()
        return new

    def vouch_for(self, tracks: Collection[Track]) -> None:
        """The operator sees that these unproved cards lie on the table. They don't pop up."""
        self._vouched_for = set(tracks)

    def name(self, laid: Laid, card: str) -> None:
        """It has been taught, so it will soon be seen there as that card."""
        laid.place = laid.place.model_copy(update={"card": card})
        self._awaited, self._awaited_until = [*self._awaited, laid.place], math.inf

    def _place_of(self, one: Tracked, picture_width: int) -> Place | None:
        card = (one.payload and self._card_labelled(one.payload)) or one.card
        if not card:
            return None
        x, y = centre(one.corners) / picture_width
        top = complex(*(one.corners[1] - one.corners[0]))
        degrees = math.remainder(math.degrees(cmath.phase(top)), 180)
        return Place(card=card, x=x, y=y, width=one.card_width / picture_width, degrees=degrees)

    def _let_go_of_taken(self, places: dict[Track, Place]) -> None:
        """A covered card stays. One that has moved must be proved to lie there again."""
        for track, laid in list(self.public.items()):
            lying, place = self._tabletop.tracks.get(track), places.get(track)
            if place is None:
                stays = lying is not None and laid.place.card != UNKNOWN
            else:
                stays = _is_at(place, laid.place) and place.card in (laid.place.card, UNKNOWN)
            if not stays:
                self.gone = [*self.gone[-PLACES_KEPT:], self.public.pop(track)]
            elif place and laid.is_covered:  # it is on top again
                self.public[track] = self.public.pop(track)
            laid.seen_s, laid.is_covered = self._seconds, place is None

    def _is_untouched(self, seen: Sighting) -> bool:
        return self._tabletop.tracks[seen.track].seen.hand == "unsure"

    def _is_vouched_for(self, seen: Sighting, place: Place) -> bool:
        is_awaited = any(_is_same(place, before) for before in self._awaited)
        return (seen.track in self._vouched_for or is_awaited) and self._is_untouched(seen)

    def _is_new(self, seen: Sighting, place: Place) -> bool:
        """The tabletop knows a card that it has followed. This knows one that it has lost."""
        if seen.hand != "gone" or seen.counted or seen.found or place.card == UNKNOWN:
            return False
        before = [*self._awaited, *(laid.place for laid in (*self.gone, *self.public.values()))]
        never_moved = _is_same(self._arrivals[seen.track], place)
        if never_moved and any(_is_same(place, other) for other in before):
            return False
        return not any(self._was_moved(laid, place) for laid in self.gone)

    def _lay_unknown(self, one: Tracked, place: Place, frame: Frame | None) -> bool:
        """Its image has come since. A back that is turned over lay there too, but looked unlike."""
        before = (*self.gone, *self.public.values())
        pictures = (laid.picture for laid in before if _is_at(place, laid.place))
        return frame is not None and any(
            picture is not None and _look_alike(picture, cut_out(frame, one.corners))
            for picture in pictures
        )

    def _was_moved(self, laid: Laid, to: Place) -> bool:
        is_alike = laid.place.card == to.card != UNKNOWN
        return is_alike and self._seconds - laid.seen_s < MOVING_SECONDS

    def _lay(self, one: Tracked, place: Place, frame: Frame | None, now: float) -> None:
        self._tabletop.mark_counted([one.track])
        # It is back, so the next copy to come is another.
        self.gone = [laid for laid in self.gone if not self._was_moved(laid, place)]
        self._awaited = [before for before in self._awaited if not _is_same(place, before)]
        self.public = {
            x: laid for x, laid in self.public.items() if not _is_same(place, laid.place)
        }
        # A label's outline is not its card's, so it would teach the wrong picture.
        is_teachable = place.card == UNKNOWN and one.payload is None
        if is_teachable and frame is not None and one.track not in self._pictures:
            self._pictures[one.track] = cut_out(frame, one.corners)
        self.public[one.track] = Laid(place, now, self._pictures.get(one.track))
