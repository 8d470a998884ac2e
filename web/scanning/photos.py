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
from scanner import Read, Reader
from scanner.capture.pictures import PictureError, decode_picture
from web.scanning.preview import WIDTH_PX, preview_jpeg

PHOTOS_KEPT = 60

# Large photos would add up to gigabytes if read at once, and even in turn on many threads, since
# each thread keeps the memory that it has used.
_photo_thread = ThreadPoolExecutor(1, "photos")


@dataclass
class Photographed:
    cards: dict[str, str] = field(default_factory=dict)  # card ids by payload
    marked: list[bytes] = field(default_factory=list)  # each photo, with its reads outlined
    note: str = ""


def known_labels(store: Store, draft: Draft | None) -> list[str]:
    return [*store.collections.payloads(), *(draft.header.labels if draft else ())]


def cards_labelled(store: Store, payloads: Iterable[str], draft: Draft | None) -> dict[str, str]:
    """A draft's own labels count too, since its record may come from another computer."""
    wanted = list(payloads)
    cards = {x: card.id for x, card in store.collections.cards_labelled(wanted).items()}
    return cards | {x: draft.header.labels[x] for x in wanted if draft and x in draft.header.labels}


def read_photo(photo: bytes, known: Iterable[str]) -> tuple[list[Read], int]:
    """What is read in it, and its longer side in pixels. Raises `PictureError`."""

    def read() -> tuple[list[Read], int]:
        picture = decode_picture(photo, grey=True)
        return reader.read(picture), max(picture.shape)

    reader = Reader(known)  # a used one would expect the last photo's scale
    return _photo_thread.submit(read).result()


def _marked(photo: bytes, reads: Sequence[Read], longer_side: int) -> bytes:
    small = _photo_thread.submit(decode_picture, photo, longest=3 * WIDTH_PX).result()
    scale = max(small.shape[:2]) / longer_side
    return preview_jpeg(small, [Read(r.payload, r.corners * scale) for r in reads], True)


def read_photos(
    store: Store, photos: Sequence[tuple[bytes, str]], draft: Draft | None
) -> Photographed:
    """`photos` holds each file's content and name."""
    seen, unknown = Photographed(), set[str]()
    known = known_labels(store, draft) if photos else []
    for data, name in photos:
        try:
            reads, longer_side = read_photo(data, known)
        except PictureError as error:
            raise InputError(f"{name}: {error}") from error
        seen.cards |= cards_labelled(store, (read.payload for read in reads), draft)
        unknown |= {r.payload for r in reads if is_card_label(r.payload)} - set(seen.cards)
        labelled = [read for read in reads if read.payload in seen.cards]
        seen.marked.append(_marked(data, labelled, longer_side))
    if unknown:
        seen.note = (
            f"Skipped {words.count(len(unknown), 'label')} from no collection on this computer."
        )
    elif photos and not seen.cards:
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
