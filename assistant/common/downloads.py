"""Fetching card data, card images and deck lists, and saying why that failed."""

import http.client
import socket
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import truststore

from assistant.common.errors import InputError

MAX_DOWNLOAD_BYTES = 200 * 2**20
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 64 * 1024

Progress = Callable[[int, int | None], None]  # so far, and the total if it is known


class DownloadError(InputError):
    """`why` leaves out the address, which for an image would name a card."""

    def __init__(
        self, url: str, why: str, status: int | None = None, retry_after: float = 0
    ) -> None:
        super().__init__(f"{url}: {why}")
        self.why, self.status = why, status
        self.retry_after = retry_after  # seconds, if the server asked for a pause


def download(url: str, progress: Progress = lambda done, total: None) -> bytes:
    if not url.startswith(("https://", "http://")):
        raise DownloadError(url, "the address must start with https:// or http://")
    # The system's root certificates, since python.org's Python for macOS comes with none.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    headers = {"User-Agent": f"Tableside/{version('tableside')}"}  # some hosts refuse Python's
    data = bytearray()
    try:
        request = urllib.request.Request(url, headers=headers)
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS, context=trust) as response:
            total = response.length
            while len(data) <= MAX_DOWNLOAD_BYTES and (chunk := response.read(CHUNK_BYTES)):
                data += chunk
                progress(len(data), total)
    except urllib.error.HTTPError as error:
        error.close()
        why = f"the server answered {error.code} {error.reason}"
        pause = _seconds_until(error.headers.get("Retry-After", ""))
        raise DownloadError(url, why, error.code, pause) from error
    except (ValueError, OSError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        raise DownloadError(url, _in_words(cause)) from error
    if len(data) > MAX_DOWNLOAD_BYTES:
        raise DownloadError(url, "the download is too large to be card data")
    if total and len(data) < total:
        raise DownloadError(url, f"the download broke off after {len(data):,} of {total:,} bytes")
    return bytes(data)


def _seconds_until(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    try:
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0


def _in_words(cause: object) -> str:
    match cause:
        case ssl.SSLCertVerificationError():
            detail = getattr(cause, "verify_message", cause)
            return (
                f"this computer doesn't trust the server's certificate ({detail}). Check the "
                "computer's date, and whether the Wi-Fi wants you to sign in"
            )
        case ssl.SSLError():
            return f"no secure connection could be made ({cause.reason or cause})"
        case socket.gaierror():
            return "the server's name was not found. Check that this computer is online"
        case ConnectionRefusedError():
            return "the server refused the connection. Try later"
        case TimeoutError():
            return f"the server was silent for {TIMEOUT_SECONDS} seconds. Try later"
        case ValueError() | http.client.InvalidURL():
            return "this is no web address"
        case ConnectionError() | http.client.HTTPException():
            return "the download broke off. Try again"
    return f"no download ({cause}). Check that this computer is online"
