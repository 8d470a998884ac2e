"""Card data from an archive, a folder or one file. Nothing is unpacked to disk."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from assistant.common.downloads import CHUNK_BYTES, Progress
from assistant.common.errors import InputError
from assistant.common.files import MAX_FILE_BYTES, read_bytes

MAX_ARCHIVE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_FILES = 60_000
MAX_DATA_BYTES = 200 * 2**20  # of the files that we read
ARCHIVE_MARKS = (b"PK", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
UNPACKING_ERRORS = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, UnicodeError),
)

Wanted = Callable[[PurePosixPath], bool]
Files = Iterator[tuple[PurePosixPath, bytes]]


def path_files(path: Path, wanted: Wanted, progress: Progress) -> Files:
    if path.is_dir():
        # The folder's own name counts, so that a data folder can be named at any depth.
        top = path.resolve()
        names = {
            file: PurePosixPath(top.name, *file.relative_to(top).parts) for file in top.rglob("*")
        }
        chosen = [file for file, name in names.items() if wanted(name) and file.is_file()]
        for done, file in enumerate(chosen, 1):
            yield names[file], read_bytes(file)
            progress(done, len(chosen))
        return
    try:
        with path.open("rb") as archive:
            data = archive.read(MAX_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise InputError(str(error.strerror)) from error
    yield from given_files(data, path.name, wanted, progress)


def given_files(data: bytes, name: str, wanted: Wanted, progress: Progress) -> Files:
    """The file itself if the game reads such files, such as a spreadsheet; else an archive's."""
    path = PurePosixPath(name.replace("\\", "/").rpartition("/")[2])
    if not (wanted(path) or data.startswith(ARCHIVE_MARKS) or b"ustar" in data[:300]):
        # Whatever it is called, it may be a table, or what a site's API gave.
        path = next(filter(wanted, map(PurePosixPath, ("cards.csv", "cards.json"))), path)
    if wanted(path) and len(data) <= MAX_FILE_BYTES:
        yield path, data
    else:
        yield from archive_files(data, wanted, progress)


def archive_files(data: bytes, wanted: Wanted, progress: Progress) -> Files:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise InputError("the archive is too large to be card data")
    stream, unpacked, kept = io.BytesIO(data), 0, 0
    members = _zip_members(stream) if data.startswith(b"PK") else _tar_members(stream)
    try:
        for number, (name, size, read) in enumerate(members):
            path = PurePosixPath(name.replace("\\", "/"))
            unpacked, kept = unpacked + size, kept + size * wanted(path)
            if unpacked > MAX_UNPACKED_BYTES or kept > MAX_DATA_BYTES or number >= MAX_FILES:
                raise InputError("the archive unpacks to too much to be card data")
            if wanted(path):
                yield path, read()
            progress(stream.tell(), len(data))
    except UNPACKING_ERRORS as error:
        raise InputError("this is not a folder, or a whole .zip or .tar.gz archive") from error


Members = Iterator[tuple[str, int, Callable[[], bytes]]]


def _zip_members(stream: io.BytesIO) -> Members:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            yield member.filename, member.file_size, partial(archive.read, member)


def _tar_members(stream: io.BytesIO) -> Members:
    with tarfile.open(fileobj=stream) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield member.name, member.size, file.read
        # Only reading to the end checks the compressed stream's checksum.
        archive.fileobj.read(CHUNK_BYTES)
