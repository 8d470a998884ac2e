"""Serves Flask through uvicorn, with the live streams beside it."""

import asyncio
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware

from assistant.errors import StorageError
from web.addresses import EXTENSION, Addresses
from web.app import create_app
from web.limits import Limits
from web.live import Message, Receive, Send, Streams, streamed_path
from web.logs import start_logging
from web.network import port_of
from web.phones.certificate import Certificate
from web.services import Services

WORKER_THREADS = 12
TICKS_A_SECOND = 10  # uvicorn's


@dataclass(frozen=True)
class Https:
    listener: socket.socket
    certificate: Certificate


class Server(uvicorn.Server):
    def __init__(self, services: Services, https: Https | None = None) -> None:
        start_logging()
        self._services, self._flask, self._https = services, create_app(services), https
        self._wsgi: Any = WSGIMiddleware(self._flask, workers=WORKER_THREADS)  # type: ignore[arg-type]
        config = uvicorn.Config(
            Limits(self._dispatch),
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

    async def on_tick(self, counter: int) -> bool:
        if counter % TICKS_A_SECOND == 0:
            with suppress(StorageError):  # the next request will report it
                await asyncio.to_thread(self._services.store.look_for_outside_change)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()
        await super().shutdown(sockets)

    async def _dispatch(self, scope: Message, receive: Receive, send: Send) -> None:
        if path := streamed_path(scope):
            await self._streams.serve(path, scope, receive, send)
        else:
            await self._wsgi(scope, receive, send)
