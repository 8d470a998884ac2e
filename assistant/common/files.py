"""Reading files however they were saved, and writing them without risk."""

import csv
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

import ftfy

from assistant.common.errors import InputError

MAX_FILE_BYTES = 32 * 2**20
MAX_JSON_DEPTH = 100  # what is stored must be read back, and pydantic stops at 200
TOO_DEEP = f"the JSON is nested too deeply: the limit is {MAX_JSON_DEPTH} levels"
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


def text_of(data: bytes) -> str:
    """A text file's words, with "\\n" between its lines."""
    try:
        text = ftfy.guess_bytes(data)[0].rstrip("\0\x1a")
    except UnicodeDecodeError as error:
        raise _damaged(error) from error
    if "\0" in text:
        raise InputError("this is not a text file. If it should be, save it again as UTF-8")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def json_lines(data: bytes) -> list[str]:
    """Decoded as `json.loads` would, so that a stray byte is an error and garbles no name."""
    try:
        return re.split(r"\r\n?|\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise _damaged(error) from error


def _damaged(error: UnicodeDecodeError) -> InputError:
    line = error.object.count(b"\n", 0, error.start) + 1
    return InputError(
        f"line {line} has a byte that is not {error.encoding.upper()} text (byte "
        f"{error.start + 1:,} of the file). Export the file again, or save it as UTF-8"
    )


def _refuse_constant(name: str) -> NoReturn:
    raise InputError(f"not valid JSON ({name} is no number: write a number or null)")


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        nested = [x.values() if type(x) is dict else x for x in level if isinstance(x, dict | list)]
        if not nested:
            return False
        level = [inner for each in nested for inner in each]
    return True


def parse_json(data: bytes | str) -> Any:
    try:
        value = json.loads(data, parse_constant=_refuse_constant)
        # Half a surrogate pair is valid JSON, but can't be stored or shown; nor can 1e999.
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except InputError:
        raise
    except UnicodeDecodeError as error:
        raise _damaged(error) from error
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in error.doc.strip() else ""
        raise InputError(f"not valid JSON ({line}column {error.colno}: {error.msg})") from error
    except RecursionError as error:
        raise InputError(TOO_DEEP) from error
    except ValueError as error:
        raise InputError("the JSON holds a huge number, or half of a character") from error
    if _is_too_deep(value):
        raise InputError(TOO_DEEP)
    return value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A leading quote keeps a spreadsheet from running a name or a note as a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_MARKS) else c for c in row]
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
