"""The line from a scanning computer to the server."""

import json
import ssl
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection, InvalidURL
from urllib.parse import urlsplit

from pydantic import ValidationError

from assistant.common.errors import InputError
from web.common.certificate import fingerprint_of
from web.scanning.reports import PATH, Receipt, Report

TIMEOUT_SECONDS = 10
PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
UNTRUSTED = "Copy the whole command from the Phones page: its token names the server's certificate"


class UnreachableError(Exception):
    """Worth trying again."""


class Uplink:
    """A token from the dashboard ends in the fingerprint of the only certificate to trust."""

    def __init__(self, server: str, token: str) -> None:
        self.server = server
        self._secret, _, self._fingerprint = token.strip().partition(".")
        if not (self._secret.isascii() and self._secret.isalnum()):
            raise InputError("--token: this is no token. Get one on the host's Phones page")
        try:
            url = urlsplit(server if "://" in server else f"http://{server}")
            if url.scheme not in ("http", "https") or not url.hostname:
                raise ValueError(server)
            self._connection = self._connection_to(url.scheme, url.hostname, url.port)
        except (ValueError, InvalidURL) as error:
            raise InputError(f'--server: "{server}" is no http or https address') from error

    def _connection_to(self, scheme: str, host: str, port: int | None) -> HTTPConnection:
        if scheme == "http":
            return HTTPConnection(host, port, TIMEOUT_SECONDS)
        context = ssl.create_default_context()
        if self._fingerprint:  # `_connect` checks that instead
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return HTTPSConnection(host, port, timeout=TIMEOUT_SECONDS, context=context)

    def _connect(self) -> None:
        self._connection.connect()
        link = self._connection.sock
        if not self._fingerprint or not isinstance(link, ssl.SSLSocket):
            return
        if fingerprint_of(link.getpeercert(binary_form=True) or b"") != self._fingerprint:
            self.close()
            raise InputError(f"{self.server}: this is another certificate. {UNTRUSTED}")

    def send(self, report: Report) -> Receipt:
        headers = {"Authorization": f"Bearer {self._secret}", "Content-Type": "application/json"}
        try:
            if self._connection.sock is None:
                self._connect()
            self._connection.request("POST", PATH, report.model_dump_json().encode(), headers)
            response = self._connection.getresponse()
            body = response.read()
        except ssl.SSLCertVerificationError as error:
            raise InputError(f"{self.server}: its certificate is unknown. {UNTRUSTED}") from error
        except (OSError, HTTPException) as error:
            self.close()
            raise UnreachableError(getattr(error, "strerror", None) or str(error)) from error
        if response.status in PASSING or response.status >= 500:
            raise UnreachableError(_message(body))
        try:
            return Receipt.model_validate_json(body)
        except ValidationError as error:
            raise InputError(f"{self.server}: {_message(body)}") from error

    def close(self) -> None:
        self._connection.close()


def _message(body: bytes) -> str:
    try:
        return str(json.loads(body)["message"])
    except (ValueError, KeyError, TypeError):
        return "it did not answer as Tableside does"
