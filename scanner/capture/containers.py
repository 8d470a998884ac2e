"""Whether a video file has all the bytes that it says it has.

FFmpeg plays half a file without complaint. The stated duration can't settle it either: it may be
the sound's, or count frames that an edit has trimmed away.
"""

from collections.abc import Callable
from pathlib import Path

# From a part's first bytes: its length, and how far on the next part or its own first one is.
Measure = Callable[[bytes], tuple[int, int]]

HEAD_BYTES = 24  # enough for any part's name and length
NO_PART = 0, 0
SEGMENT = bytes.fromhex("18538067")
MP4_BOXES = b"ftyp styp moov mdat moof mfra free skip wide sidx uuid meta".split()
TS_PACKET_BYTES, TS_SYNC = 188, b"GG"


def is_cut_short(path: Path) -> bool:
    """False for a container that doesn't say."""
    size, place, promised = path.stat().st_size, 0, 0
    with path.open("rb") as file:
        start = file.read(2 * TS_PACKET_BYTES)
        for stamp in (0, 4):  # MPEG-TS has only packets; a camcorder puts a time before each
            if start[stamp :: stamp + TS_PACKET_BYTES] == TS_SYNC:
                return size % (stamp + TS_PACKET_BYTES) != 0
        measure = _mp4 if start[4:8] in MP4_BOXES else MEASURES.get(start[:4])
        while measure and place < size:
            file.seek(place)
            length, step = measure(file.read(HEAD_BYTES).ljust(HEAD_BYTES, b"\0"))
            promised = max(promised, place + length)
            if not step:  # past what was promised, it is padding or some camera's own appendix
                break
            place += step
    return promised > min(place, size)


def _mp4(head: bytes) -> tuple[int, int]:
    if head[4:8] not in MP4_BOXES:
        return NO_PART
    length = int.from_bytes(head[8:16] if head[:4] == b"\0\0\0\1" else head[:4])
    return length, length


def _matroska(head: bytes) -> tuple[int, int]:
    """The name and the length each say by their leading zeros how many bytes they take."""
    start = 9 - head[0].bit_length()
    end = start + 9 - head[start].bit_length()
    if start > 4 or end - start > 8:
        return NO_PART
    unknown = 2 ** (7 * (end - start)) - 1  # as a live recording leaves it
    content = int.from_bytes(head[start:end]) & unknown
    length = end if content == unknown else end + content
    return length, end if head.startswith(SEGMENT) else length


def _avi(head: bytes) -> tuple[int, int]:
    content = int.from_bytes(head[4:8], "little")
    if content == 2**32 - 1:  # written to a pipe, so never filled in
        return NO_PART
    if head.startswith(b"RIFF"):
        return 8 + content, 12
    return (8 + content, 8 + content + content % 2) if head[:4].strip().isalnum() else NO_PART


def _flv(head: bytes) -> tuple[int, int]:
    length = 13 if head.startswith(b"FLV") else 15 + int.from_bytes(head[1:4])
    return (length, length) if head[0] else NO_PART


def _wmv(head: bytes) -> tuple[int, int]:
    length = int.from_bytes(head[16:24], "little")
    return length, length


MEASURES: dict[bytes, Measure] = {
    bytes.fromhex("1a45dfa3"): _matroska,
    b"RIFF": _avi,
    b"FLV\1": _flv,
    bytes.fromhex("3026b275"): _wmv,
}
