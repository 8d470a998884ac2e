"""Which cards are in photographs of a deck."""

from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count

from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft.state import Draft
from assistant.labels.payloads import is_card_label
from assistant.store import Store
from scanner import Detection
from scanner.capture.pictures import PictureError, decode_picture
from scanner.tracking.observer import Observation, observe_photo
from web.scanning.detectors import Expected
from web.scanning.faces import Faces
from web.scanning.preview import WIDTH_PX, preview_jpeg

PHOTOS_KEPT = 60

# Large photos would add up to gigabytes if read at once, and even in turn on many threads, since
# each thread keeps the memory that it has used.
_photo_thread = ThreadPoolExecutor(1, "photos")


@dataclass
class Photographed:
    cards: dict[str, str] = field(default_factory=dict)  # card ids by payload
    unlabelled: list[str] = field(default_factory=list)  # a card id for each copy in each photo
    marked: list[bytes] = field(default_factory=list)  # each photo, with its reads outlined
    note: str = ""


def known_labels(store: Store, draft: Draft | None) -> list[str]:
    return [*store.collections.payloads(), *(draft.header.labels if draft else ())]


def cards_labelled(store: Store, payloads: Iterable[str], draft: Draft | None) -> dict[str, str]:
    """A draft's own labels count too, since its record may come from another computer."""
    wanted = list(payloads)
    cards = {x: card.id for x, card in store.collections.cards_labelled(wanted).items()}
    return cards | {x: draft.header.labels[x] for x in wanted if draft and x in draft.header.labels}


def read_photo(photo: bytes, expected: Expected, faces: Faces | None = None) -> Observation:
    """Raises `PictureError`."""
    detectors = faces.detectors(expected.game) if faces else []
    if faces and detectors:
        faces.wait(expected.game)

    def read() -> Observation:
        picture = decode_picture(photo, grey=not detectors)  # labels need no colour
        return observe_photo(picture, expected.labels, detectors)

    return _photo_thread.submit(read).result()


def _marked(photo: bytes, found: Sequence[Detection], longer_side: int) -> bytes:
    small = _photo_thread.submit(decode_picture, photo, longest=3 * WIDTH_PX).result()
    scale = max(small.shape[:2]) / longer_side
    return preview_jpeg(small, [Detection(x.payload, x.corners * scale) for x in found], True)


def read_photos(
    store: Store,
    photos: Sequence[tuple[bytes, str]],
    draft: Draft | None,
    game: str = "",
    faces: Faces | None = None,
) -> Photographed:
    """`photos` holds each file's content and name. With `game`, its cards' faces count too."""
    seen, unknown = Photographed(), set[str]()
    expected = Expected(known_labels(store, draft) if photos else [], game)
    for data, name in photos:
        try:
            observation = read_photo(data, expected, faces)
        except PictureError as error:
            raise InputError(f"{name}: {error}") from error
        labels = [one.payload for one in observation.visible if one.payload]
        seen.cards |= cards_labelled(store, labels, draft)
        seen.unlabelled += [x.card for x in observation.visible if x.card and x.payload is None]
        unknown |= set(filter(is_card_label, labels)) - set(seen.cards)
        known = [one for one in observation.visible if one.card or one.payload in seen.cards]
        seen.marked.append(_marked(data, known, max(observation.size)))
    if unknown:
        seen.note = (
            f"Skipped {words.count(len(unknown), 'label')} from no collection on this computer."
        )
    elif photos and not (seen.cards or seen.unlabelled):
        seen.note = "Try fewer cards, closer and without glare."
    return seen


class RecentPhotos:
    """The last few marked photos. They are never written to disk."""

    def __init__(self) -> None:
        self._kept: deque[tuple[str, int, bytes]] = deque(maxlen=PHOTOS_KEPT)
        self._numbers = count(1)

    def add(self, check_id: str, jpegs: list[bytes]) -> None:
        self._kept.extend([(check_id, next(self._numbers), jpeg) for jpeg in jpegs])

    def numbers(self, check_id: str) -> list[int]:
        return [number for owner, number, _ in list(self._kept) if owner == check_id]

    def get(self, check_id: str, number: int) -> bytes | None:
        return next((kept[2] for kept in list(self._kept) if kept[:2] == (check_id, number)), None)
