"""Serves Flask through uvicorn, with the live streams beside it."""

import asyncio
import contextvars
import socket
import ssl
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import uvicorn
from a2wsgi import WSGIMiddleware

from assistant.common.errors import StorageError
from scanner.capture import camera_access
from web.common.live import Message, Receive, Send, Streams, streamed_path
from web.common.network import is_loopback
from web.common.services import Services
from web.phones.https import Https
from web.phones.switch import EXTENSION, Switch
from web.server.accepting import Acceptor
from web.server.app import create_app
from web.server.limits import Limits
from web.server.logs import start_logging

WORKER_THREADS = 12
TICKS_A_SECOND = 10  # uvicorn's
SWITCHED_OFF = b"The host has switched phones off."

Result = TypeVar("Result")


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
        assert sockets, "the caller listens, so that it can explain a busy port"
        self._loop = asyncio.get_running_loop()
        self._streams = Streams(self._flask, self._services.hub)
        self._switch = Switch(self._services, self, sockets[0], self._https)
        self._flask.extensions[EXTENSION] = self._switch
        self._acceptors: set[Acceptor] = set()
        await super().startup([])
        await self._accept(sockets[0], None)
        if self._https:
            await self._accept(self._https.listener, self._https.certificate.context)

    async def _accept(self, listener: socket.socket, tls: ssl.SSLContext | None) -> Acceptor:
        protocol_class: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        protocol = partial(
            protocol_class,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        self._acceptors.add(acceptor := Acceptor(listener, protocol, tls))
        return acceptor

    async def _close(self, acceptor: Acceptor) -> None:
        self._acceptors.discard(acceptor)
        await acceptor.close()

    def _on_loop(self, work: Coroutine[None, None, Result]) -> Result:
        # A listener's connections inherit its context, which must not be this request's.
        running = contextvars.Context().run(asyncio.run_coroutine_threadsafe, work, self._loop)
        return running.result()

    def accept(self, listener: socket.socket, tls: ssl.SSLContext | None) -> Callable[[], None]:
        acceptor = self._on_loop(self._accept(listener, tls))
        return lambda: self._on_loop(self._close(acceptor))

    def hang_up_on_others(self) -> None:
        async def hang_up() -> None:
            for connection in list(self.server_state.connections):
                own_end = connection.transport.get_extra_info("sockname")
                if own_end and not is_loopback(own_end[0]):
                    connection.transport.abort()

        self._on_loop(hang_up())

    async def on_tick(self, counter: int) -> bool:
        camera_access.ask_if_wanted()
        if counter % TICKS_A_SECOND == 0:
            with suppress(StorageError):  # the next request will report it
                await asyncio.to_thread(self._services.store.look_for_outside_change)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._streams.close()
        for acceptor in list(self._acceptors):
            await self._close(acceptor)
        await super().shutdown(sockets)

    async def _dispatch(self, scope: Message, receive: Receive, send: Send) -> None:
        if not self._switch.is_on and not is_loopback(scope["server"][0]):
            await _turn_away(send)  # --lan's own listener stays open
        elif path := streamed_path(scope):
            await self._streams.serve(path, scope, receive, send)
        else:
            await self._wsgi(scope, receive, send)


async def _turn_away(send: Send) -> None:
    """As a server that is away, not one that refuses, so that phones keep their scans."""
    headers = [(b"content-type", b"text/plain"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": SWITCHED_OFF})
