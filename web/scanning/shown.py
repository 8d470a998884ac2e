"""Which cards a phone's picture shows, or why none can be read. The picture is never kept."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from assistant.common.errors import InputError
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.sightings.sighting import Sighting
from scanner import Detection, FaceIndex, Reader
from scanner.capture.pictures import decode_picture
from scanner.faces.advice import Trouble, trouble_with
from scanner.faces.shown import is_aimed_at, read_shown
from scanner.pixels import Array
from scanner.tracking.observer import Observation
from scanner.tracking.presence import Presence
from web.scanning.detectors import Expected, snapshot_of
from web.scanning.faces import Faces
from web.scanning.photos import photo_thread

LONGEST_PX = 2100  # half of a 12-megapixel photo's side, which a JPEG gives cheaply

ADVICE: dict[Trouble, str] = {
    "dark": "The picture is too dark. Find more light.",
    "glare": "Glare hides the card. Tilt it away from the light.",
    "blurred": "The picture is blurred. Hold still, and not too close.",
    "far": "The card is too far away. Come closer.",
    "unknown": "Tableside has no image like this card, or too much of it is covered.",
    "empty": "No card is in view.",
    "unseen": "No card that Tableside has an image of is in view. If it was far away, come closer.",
}
NOT_AIMED = "The card is too far away. Come closer, and hold it in the middle of the picture."
NOT_ALONE = "There are other cards in view, which can't be read. Show a pick alone."
NO_LABEL = "No label could be read in that photo. Come closer, hold still, and avoid glare."
NO_IMAGES = "Tableside has no card images, so it reads only labels. The host can add them on Cards."
PREPARING = "The card images are still being prepared. Try again in a moment."
NOT_PREPARED = "The card images could not be prepared. The host's Cards page says why."

# Two, so that a picture which takes long holds up nobody else's. More would only share the cores.
_readers = ThreadPoolExecutor(2, "shown")


class UnreadError(InputError):
    """The message says why, and names no card."""


def read_picture(
    photo: bytes, expected: Expected, faces: Faces, decoded: Sequence[Detection] | None = None
) -> list[Sighting]:
    """`decoded` are the labels in it, if the phone has looked for them itself.

    Raises `UnreadError` or `PictureError`.
    """
    index = faces.index(expected.game) if expected.game else None
    if index:
        seen, why = _readers.submit(read_with, index, photo, expected, decoded).result()
    else:
        seen = _sightings([*(decoded or _labels_in(photo, expected))])
        why = "" if seen else NO_LABEL
    if why and expected.game:
        state = faces.status(expected.game).state
        if state == "preparing" or not index:
            why = {"none": f"{NO_IMAGES} {NO_LABEL}", "failed": NOT_PREPARED}.get(state, PREPARING)
    if why:
        raise UnreadError(why)
    return seen


def read_with(
    index: FaceIndex, photo: bytes, expected: Expected, decoded: Sequence[Detection] | None
) -> tuple[list[Sighting], str]:
    """What is named in it, and why that can't be used, if it can't."""
    picture = decode_picture(photo, longest=LONGEST_PX)
    faces = read_shown(index, picture)
    if decoded is not None and len(faces) <= 1:
        labels = decoded
    elif len(faces) == 1:  # it is near, so a label on it needs no more pixels
        labels = Reader(expected.labels).read(picture)
    else:
        small = _labels_in(photo, expected, picture.shape[1])
        labels = list({one.payload: one for one in (*(decoded or ()), *small)}.values())
    seen = _sightings([*labels, *faces])
    return [one for one in seen if one.name], _why_not(seen, faces, index, picture)


def _why_not(
    seen: Sequence[Sighting], faces: Sequence[Detection], index: FaceIndex, picture: Array
) -> str:
    """A lone card is recorded as a pick, so it must be the one that was meant."""
    cards = [one for one in seen if one.label not in SEAT_OF_BADGE]
    named = [one for one in cards if one.name]
    if not named:
        return ADVICE[trouble_with(index, picture, faces)]
    if len(named) == 1 < len(cards):
        return NOT_ALONE
    is_a_lone_face = len(named) == 1 and not named[0].label
    return NOT_AIMED if is_a_lone_face and not is_aimed_at(faces[0], picture) else ""


def _labels_in(photo: bytes, expected: Expected, width: int = 0) -> list[Detection]:
    """Read at the photo's full size. Their corners are as if it were `width` pixels wide."""

    def read() -> list[Detection]:
        grey = decode_picture(photo, grey=True)
        scale = width / grey.shape[1] or 1
        return [replace(x, corners=x.corners * scale) for x in Reader(expected.labels).read(grey)]

    return photo_thread.submit(read).result()


def _sightings(found: Sequence[Detection]) -> list[Sighting]:
    """A label and the face that it lies on are one card."""
    presence = Presence()
    presence.update(found, 0)
    return list(snapshot_of(Observation(0, (0, 0), presence.visible)).visible)
