"""The second port, which phones' cameras need."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.common.errors import InputError
from web.common.certificate import Certificate, kept_certificate
from web.common.network import HIGHEST_PORT, LOOPBACK, listen

PORT_STEP = 2  # the demo has the port in between


@dataclass(frozen=True)
class Https:
    listener: socket.socket
    certificate: Certificate


def open_https(
    home: Path,
    names: Sequence[str],
    http_port: int,
    lan: bool = False,
    port: int | None = None,
    certificate: Certificate | None = None,
) -> Https:
    certificate = certificate or kept_certificate(home, [*names, LOOPBACK])
    if port is not None:
        return Https(listen(port, lan, "--https-port"), certificate)
    if 0 < http_port <= HIGHEST_PORT - PORT_STEP:
        with suppress(InputError):  # our pages link to it, so any port will do
            return Https(listen(http_port + PORT_STEP, lan), certificate)
    return Https(listen(0, lan), certificate)
