"""What is worked out once from a card's image, and the file that keeps it."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from weakref import WeakValueDictionary

import cv2
import numpy as np

from scanner.capture.pictures import PictureError, load_picture, open_picture
from scanner.faces import features, pattern
from scanner.pixels import ASPECT, Array, resized

METHOD = 4  # raise it when `prepare` changes, so that what was kept is worked out again
MOST_FEATURES, FEWEST_FEATURES = 128, 4
LONGEST_PX = 1000
LENS_SIGMA_PX = 0.45  # a camera's picture is never as sharp as the image
CARD_SIZE = (features.CARD_PX, round(features.CARD_PX * ASPECT))

Face = np.dtype(
    [
        ("key", "S32"),
        ("is_sideways", bool),  # the image is wider than it is high, and was turned clockwise
        ("fine", np.uint8, pattern.FINE[::-1]),  # grey
        ("coarse", np.uint8, pattern.COARSE[::-1]),  # its pattern
        ("count", np.int32),  # of features
        ("places", np.complex64, MOST_FEATURES),  # from the card's middle
        ("directions", np.complex64, MOST_FEATURES),
        ("descriptors", np.float16, (MOST_FEATURES, features.LENGTH)),
    ]
)

# By key. An index is built while the last is still in use, so the two share what they can.
_in_use = WeakValueDictionary[bytes, Array]()


def prepare(path: Path) -> Array:
    """One `Face`. Raises `PictureError`."""
    grey, face = load_picture(path, grey=True, longest=LONGEST_PX), np.zeros((), Face)
    if grey.shape[1] > grey.shape[0]:
        grey, face["is_sideways"] = cv2.rotate(grey, cv2.ROTATE_90_CLOCKWISE), True
    face["fine"] = resized(grey, pattern.FINE)
    face["coarse"] = pattern.coarse_pattern(face["fine"])
    small = resized(grey, CARD_SIZE)
    small = cv2.GaussianBlur(small, (3, 3), LENS_SIGMA_PX)
    inner = np.zeros(small.shape, bool)
    inner[3:-3, 3:-3] = True  # nearer the edge, a spot's look depends on the table
    found = features.find_features(small, features.SPARSE, inner, MOST_FEATURES)
    face["count"] = count = len(found.places)
    if count < FEWEST_FEATURES:
        raise PictureError(f"{path} is too plain to be recognised.")
    if np.ptp(small[len(small) // 3 :]) <= 2:  # as a download is that was cut short and saved again
        raise PictureError(f"{path} is damaged: most of it is blank.")
    face["places"][:count] = found.places - complex(*np.subtract(CARD_SIZE, 1)) / 2
    face["directions"][:count] = found.directions
    face["descriptors"][:count] = found.descriptors
    return face


def prepare_all(
    paths: Sequence[Path], cache: Path | None, progress: Callable[[int, int], None] | None
) -> tuple[dict[Path, Array], dict[Path, str]]:
    """Each usable file's `Face`, and what is wrong with each of the others."""
    kept = _load(cache) if cache else {}
    faces, problems, is_stale = {}, {}, False
    try:
        for done, path in enumerate(paths, 1):
            try:
                key = _key(path)
                if key not in kept:
                    kept[key], is_stale = prepare(path), True
                    kept[key]["key"] = key
                faces[path] = kept[key]
            except PictureError as error:
                problems[path] = str(error)
            if progress:
                progress(done, len(paths))
        # A picture that was removed must not live on here.
        used = {face["key"].item(): face for face in faces.values()}
        _in_use.update(used)
        kept, is_stale = used, is_stale or len(used) < len(kept)
    finally:  # work that was stopped goes on from there next time
        if cache and is_stale:
            _save(cache, list(kept.values()))
    return faces, problems


def _key(path: Path) -> bytes:
    """By content, so that it outlasts a move to another folder or computer."""
    with open_picture(path) as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(bytes([METHOD])))
    return digest.hexdigest()[:32].encode()


def _load(cache: Path) -> dict[bytes, Array]:
    """A file that is missing or damaged only means doing the work again."""
    try:
        faces = np.load(cache)
    except (OSError, ValueError, EOFError):
        return {}
    if faces.dtype != Face:
        return {}
    keys = enumerate(faces["key"].tolist())
    return {key: _in_use.get(key, faces[number, ...].copy()) for number, key in keys}


def _save(cache: Path, faces: list[Array]) -> None:
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.parent) as folder:
        partial = Path(folder) / "faces.npy"
        with partial.open("wb") as file:  # one at a time, since all at once would be a second copy
            header = {"descr": Face.descr, "fortran_order": False, "shape": (len(faces),)}
            np.lib.format.write_array_header_1_0(file, header)
            file.writelines(face.tobytes() for face in faces)
        partial.replace(cache)
