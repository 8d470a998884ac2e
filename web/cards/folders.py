"""Taking card images from a folder of the user's own."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

import cv2

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.files import read_bytes
from scanner.capture.pictures import PictureError, load_picture
from scanner.pixels import Array, resized
from web.cards.downloading import Outcome
from web.cards.file_names import SUFFIXES, Named, named
from web.scanning.image_folder import FROM_FOLDER, ImageFolder, Images, picture_of

MOST_FILES = 50_000  # of any kind, in a folder and those within it
THUMBNAIL = (30, 42)
ALIKE_LEVELS = 4  # of grey, on average: the same picture at another size or quality
NO_PICTURES = "there is no JPEG, PNG or WebP file in it"


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # within the folder
    size: int
    read: Callable[[], bytes]


def is_picture(path: PurePosixPath) -> bool:
    """Not what macOS and editors leave beside one."""
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return path.suffix.lower() in SUFFIXES and not is_hidden


def files_in(folder: Path) -> list[File]:
    if not folder.is_dir():
        why = "this is a file. Give its folder" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder}: {why}")
    files, seen = [], 0
    for inside, _, names in os.walk(folder, onerror=_refuse):
        if (seen := seen + len(names) + 1) > MOST_FILES:
            raise InputError(f"{folder}: it holds over {MOST_FILES:,} files. Give the images' own")
        for file in (Path(inside, name) for name in names):
            if is_picture(path := PurePosixPath(*file.relative_to(folder).parts)):
                size = file.stat().st_size if file.exists() else 0
                files.append(File(path, size, partial(read_bytes, file)))
    if not files:
        raise InputError(f"{folder}: {NO_PICTURES}")
    return files


def _refuse(error: OSError) -> None:
    if not Path(error.filename).name.startswith("."):  # such as a memory stick's .Trashes
        raise InputError(f"{error.filename}: {error.strerror}")


def take_files(
    folder: ImageFolder,
    game_id: str,
    catalog: Catalog,
    files: Sequence[File],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Outcome:
    """A file that can't be used is named, and the rest are kept."""
    outcome, known, replaced = Outcome(), [], set()
    for file in files:
        try:
            known.append((named(catalog, file.path.name), file))
        except InputError as error:
            outcome.problems.append(f"{file.path}: {error}")
    # Of several for one printing, the plainest name and then the largest file is the one to show.
    known.sort(key=lambda x: (not x[0].is_exact, len(x[1].path.parts), -x[1].size, x[1].path))
    for done, (name, file) in enumerate(known, 1):
        try:
            picture = picture_of(file.read())
        except (PictureError, InputError) as error:
            outcome.problems.append(f"{file.path} ({name.card.title}): {error}")
        else:
            is_first = name.is_exact and (name.card.id, name.code) not in replaced
            replaced.add((name.card.id, name.code))
            kept = folder.of_cards(game_id, [name.card.id]).get(name.card.id, {})
            if code := (_own_code if is_first else _other_code)(kept, name, picture):
                folder.keep(game_id, name.card.id, code, picture)
            outcome.kept += 1
        progress(done, len(known))
    outcome.problems.sort()
    return outcome


def _own_code(kept: Images, name: Named, picture: Array) -> str | None:
    """It replaces an earlier folder's image, but no download: it may be an alternate art."""
    own, downloads = name.code + FROM_FOLDER, [kept[x] for x in (name.code, "") if x in kept]
    return None if own not in kept and _is_among(picture, downloads) else own


def _other_code(kept: Images, name: Named, picture: Array) -> str | None:
    """For a picture that must replace none. None if it is kept already."""
    if _is_among(picture, kept.values()):
        return None
    if not name.is_back and all("-" in code for code in kept):
        return name.code + FROM_FOLDER
    return f"{name.code}-x{hashlib.sha256(picture.tobytes()).hexdigest()[:8]}"


def _is_among(picture: Array, files: Iterable[Path]) -> bool:
    for file in files:
        with suppress(PictureError):
            thumbnails = (resized(one, THUMBNAIL) for one in (load_picture(file), picture))
            if cv2.absdiff(*thumbnails).mean() < ALIKE_LEVELS:
                return True
    return False
