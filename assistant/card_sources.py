"""Card data from a download, an archive, a folder or one file. Nothing is unpacked to disk."""

import http.client
import io
import lzma
import tarfile
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path, PurePosixPath

from assistant.errors import InputError
from assistant.files import MAX_FILE_BYTES, read_bytes

MAX_ARCHIVE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_FILES = 60_000
MAX_DATA_BYTES = 200 * 2**20  # of the files that we read
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 64 * 1024
NO_DATE = date(1980, 1, 1)  # a zip's earliest
ARCHIVE_MARKS = (b"PK", b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
UNPACKING_ERRORS = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, UnicodeError),
)

Progress = Callable[[int, int | None], None]  # so far, and the total if it is known
Wanted = Callable[[PurePosixPath], bool]
Files = Iterator[tuple[PurePosixPath, bytes, date]]  # each with the day it last changed


def download(url: str, progress: Progress) -> bytes:
    if not url.startswith(("https://", "http://")):
        raise InputError(f"{url}: the address must start with https:// or http://")
    data = bytearray()
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            total = response.length
            while chunk := response.read(CHUNK_BYTES):
                data += chunk
                if len(data) > MAX_ARCHIVE_BYTES:
                    raise InputError(f"{url}: the download is too large to be card data")
                progress(len(data), total)
    except urllib.error.HTTPError as error:
        error.close()
        raise InputError(f"{url}: the server answered {error.code} {error.reason}") from error
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise InputError(f"{url}: no download ({cause}). Is this computer online?") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{url}: this is no web address") from error
    if total and len(data) < total:
        raise InputError(f"{url}: the download broke off after {len(data):,} of {total:,} bytes")
    return bytes(data)


def path_files(path: Path, wanted: Wanted, progress: Progress) -> Files:
    if path.is_dir():
        # The folder's own name counts, so that a data folder can be named at any depth.
        top = path.resolve()
        names = {
            file: PurePosixPath(top.name, *file.relative_to(top).parts) for file in top.rglob("*")
        }
        chosen = [file for file, name in names.items() if wanted(name) and file.is_file()]
        for done, file in enumerate(chosen, 1):
            yield names[file], read_bytes(file), date.fromtimestamp(file.stat().st_mtime)
            progress(done, len(chosen))
        return
    try:
        with path.open("rb") as archive:
            data = archive.read(MAX_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise InputError(str(error.strerror)) from error
    changed = date.fromtimestamp(path.stat().st_mtime)
    yield from given_files(data, path.name, changed, wanted, progress)


def given_files(data: bytes, name: str, changed: date, wanted: Wanted, progress: Progress) -> Files:
    """The file itself if the game reads such files, such as a spreadsheet; else an archive's."""
    path = PurePosixPath(name.replace("\\", "/").rpartition("/")[2])
    if not (wanted(path) or data.startswith(ARCHIVE_MARKS) or b"ustar" in data[:300]):
        path = PurePosixPath("cards.csv")  # whatever it is called, it may be a table
    if wanted(path) and len(data) <= MAX_FILE_BYTES:
        yield path, data, changed
    else:
        yield from archive_files(data, wanted, progress)


def archive_files(data: bytes, wanted: Wanted, progress: Progress) -> Files:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise InputError("the archive is too large to be card data")
    stream, unpacked, kept = io.BytesIO(data), 0, 0
    members = _zip_members(stream) if data.startswith(b"PK") else _tar_members(stream)
    try:
        for number, (name, size, changed, read) in enumerate(members):
            path = PurePosixPath(name.replace("\\", "/"))
            unpacked, kept = unpacked + size, kept + size * wanted(path)
            if unpacked > MAX_UNPACKED_BYTES or kept > MAX_DATA_BYTES or number >= MAX_FILES:
                raise InputError("the archive unpacks to too much to be card data")
            if wanted(path):
                yield path, read(), changed
            progress(stream.tell(), len(data))
    except UNPACKING_ERRORS as error:
        raise InputError("this is not a folder, or a whole .zip or .tar.gz archive") from error


Members = Iterator[tuple[str, int, date, Callable[[], bytes]]]


def _day(make: Callable[..., date], *stamp: float) -> date:
    """Some programs write no date, or one that can't be. The cards are good all the same."""
    try:
        return make(*stamp)
    except (ValueError, OverflowError, OSError):
        return NO_DATE


def _zip_members(stream: io.BytesIO) -> Members:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            changed = _day(date, *member.date_time[:3])
            yield member.filename, member.file_size, changed, partial(archive.read, member)


def _tar_members(stream: io.BytesIO) -> Members:
    with tarfile.open(fileobj=stream) as archive:
        for member in archive:
            if member.isfile() and (file := archive.extractfile(member)):
                yield member.name, member.size, _day(date.fromtimestamp, member.mtime), file.read
        # Only reading to the end checks the compressed stream's checksum.
        archive.fileobj.read(CHUNK_BYTES)
