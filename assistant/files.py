"""Reading files however they were saved, and writing them without risk."""

import codecs
import csv
import io
import json
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from assistant.errors import InputError

MAX_FILE_BYTES = 32 * 2**20
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850", "cp1250")
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is over {MAX_FILE_BYTES // 2**20} MB")
    return data


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) / 3:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    return "utf-8"


def decodings(data: bytes) -> list[str]:
    """What the bytes may say, likeliest first. Only a legacy encoding leaves a choice."""
    try:
        texts = [data.decode(_unicode_encoding(data))]
    except UnicodeDecodeError:
        texts = [data.decode(encoding, errors="replace") for encoding in LEGACY_ENCODINGS]
    if "\0" in texts[0].rstrip("\0"):
        raise InputError("this is not a text file")
    return [
        text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\0\x1a")
        for text in texts
    ]


def _refuse_constant(name: str) -> NoReturn:
    raise InputError(f"not valid JSON ({name} is no number: write a number or null)")


def parse_json(text: str) -> Any:
    try:
        value = json.loads(text, parse_constant=_refuse_constant)
        # Half a surrogate pair is valid JSON, but can't be stored or shown; nor can 1e999.
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except InputError:
        raise
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise InputError(f"not valid JSON ({line}column {error.colno}: {error.msg})") from error
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply") from error
    except ValueError as error:
        raise InputError("the JSON holds a huge number, or half of a character") from error
    return value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A leading quote keeps a spreadsheet from running a name or a note as a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if str(cell).startswith(FORMULA_MARKS) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder) / path.name
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise InputError(f"{path}: can't be written ({error.strerror})") from error
