"""Which cards are in photographs of a deck."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import compress

from assistant.common import words
from assistant.common.errors import InputError
from assistant.decks.pictured import Copy
from assistant.draft.state import Draft
from assistant.labels.payloads import is_card_label
from assistant.store import Store
from scanner import Detection, Detector, Read, Reader
from scanner.capture.pictures import PictureError, decode_picture
from scanner.pixels import same_place
from web.scanning.faces import Faces
from web.scanning.stills import LONGEST_PX, Photo, Still, jpeg_of

FACES_PX = 4200  # a phone's usual 12 megapixels. In colour, more would only take memory

# Large photos would add up to gigabytes if read at once, and even in turn on many threads, since
# each thread keeps the memory that it has used.
photo_thread = ThreadPoolExecutor(1, "photos")


@dataclass
class Photographed:
    cards: dict[str, str] = field(default_factory=dict)  # card ids by payload
    photos: list[Photo] = field(default_factory=list)
    note: str = ""


def known_labels(store: Store, draft: Draft | None) -> list[str]:
    return [*store.collections.payloads(), *(draft.header.labels if draft else ())]


def cards_labelled(store: Store, payloads: Iterable[str], draft: Draft | None) -> dict[str, str]:
    """A draft's own labels count too, since its record may come from another computer."""
    wanted = list(payloads)
    cards = {x: card.id for x, card in store.collections.cards_labelled(wanted).items()}
    return cards | {x: draft.header.labels[x] for x in wanted if draft and x in draft.header.labels}


def _look(
    photo: bytes, known: Sequence[str], detectors: Sequence[Detector]
) -> tuple[Sequence[Read], Still]:
    """The labels, and a still with the faces. All corners are in the whole photo's pixels."""
    grey = decode_picture(photo, grey=True)
    labels, (height, width) = Reader(known).read(grey), grey.shape
    del grey
    picture = decode_picture(photo, longest=FACES_PX if detectors else LONGEST_PX)
    scale = width / picture.shape[1]
    found = [one for detector in detectors for one in detector.read(picture, 0)]
    faces = {str(n): Detection(None, x.corners * scale, x.card) for n, x in enumerate(found)}
    return labels, Still((width, height), faces, jpeg_of(picture))


def _with_labels(
    name: str, still: Still, labels: Sequence[Read], cards: Mapping[str, str]
) -> Photo:
    """A label and the face that it lies on are one card."""
    outlines = dict(still.outlines)
    copies = {place: Copy(card=face.card) for place, face in outlines.items()}
    for label in {x.payload: x for x in labels if x.payload in cards}.values():
        card, bare = cards[label.payload], [key for key, x in copies.items() if not x.label]
        holds = same_place([label.corners], [outlines[key].corners for key in bare])[0]
        under = list(compress(bare, holds))
        # In a column it is also over the hidden part of the card beneath.
        under.sort(key=lambda key: (copies[key].card != card, copies[key].card is not None))
        place = under[0] if under else str(len(outlines))
        outlines.setdefault(place, label)
        copies[place] = Copy(card=card, label=label.payload)
    return Photo(name, copies, Still(still.size, outlines, still.jpeg))


def read_photos(
    store: Store,
    photos: Sequence[tuple[bytes, str]],
    draft: Draft | None,
    game: str = "",
    faces: Faces | None = None,
) -> Photographed:
    """`photos` holds each file's content and name. With `faces`, the game's faces count too."""
    seen, unknown = Photographed(), set[str]()
    known = known_labels(store, draft) if photos else []
    for data, name in photos:
        detectors = faces.detectors(game) if faces else []
        if faces and detectors:
            faces.wait(game)  # a photo is read only once, so its images must be ready
        try:
            labels, still = photo_thread.submit(_look, data, known, detectors).result()
        except PictureError as error:
            raise InputError(f"{name}: {error}") from error
        payloads = [label.payload for label in labels]
        seen.cards |= cards_labelled(store, payloads, draft)
        unknown |= set(filter(is_card_label, payloads)) - set(seen.cards)
        seen.photos.append(_with_labels(name, still, labels, seen.cards))
    if unknown:
        seen.note = (
            f"Skipped {words.count(len(unknown), 'label')} from no collection on this computer."
        )
    elif photos and not any(photo.cards for photo in seen.photos):
        seen.note = "Try fewer cards, closer and without glare."
    return seen
