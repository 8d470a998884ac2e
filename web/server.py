"""Serves Flask through uvicorn, with the live streams beside it."""

import ipaddress
import os
import socket
from dataclasses import dataclass
from typing import Any

import psutil
import uvicorn
from a2wsgi import WSGIMiddleware

from assistant.errors import InputError
from web.addresses import EXTENSION, Addresses
from web.app import create_app
from web.live import Message, Receive, Send, Streams, streamed_path
from web.phones.certificate import Certificate
from web.services import Services

DEFAULT_PORT = 8747
WORKER_THREADS = 12


@dataclass(frozen=True)
class Https:
    listener: socket.socket
    certificate: Certificate


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def listen(port: int, lan: bool, option: str = "--port") -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        raise InputError(
            f"port {port} can't be used ({os.strerror(error.errno or 0)}). If Tableside is already "
            f"running, use that window; or choose another with {option}"
        ) from error


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a venue's Wi-Fi first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


class Server(uvicorn.Server):
    def __init__(self, services: Services, https: Https | None = None) -> None:
        self._services, self._flask, self._https = services, create_app(services), https
        self._wsgi: Any = WSGIMiddleware(self._flask, workers=WORKER_THREADS)  # type: ignore[arg-type]
        config = uvicorn.Config(
            self._dispatch,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # addresses hold tokens
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams = Streams(self._flask, self._services.hub)
        await super().startup(sockets)
        if self._https and sockets:
            secure, certificate = self._https.listener, self._https.certificate
            found = Addresses(port_of(sockets[0]), port_of(secure), certificate.fingerprint)
            self._flask.extensions[EXTENSION] = found
            # uvicorn gives TLS to all of a start-up's sockets or to none, so there are two.
            plain, self.config.ssl = self.servers, certificate.context
            await super().startup([secure])
            self.servers += plain

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()
        await super().shutdown(sockets)

    async def _dispatch(self, scope: Message, receive: Receive, send: Send) -> None:
        if path := streamed_path(scope):
            await self._streams.serve(path, scope, receive, send)
        else:
            await self._wsgi(scope, receive, send)
