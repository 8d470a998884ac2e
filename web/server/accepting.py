"""Takes in a listener's connections.

On Windows, asyncio's own server closes its listener for good when one client drops while it is
being accepted, a known fault in CPython. The selector loop holds only 512 sockets there.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

PAUSE_SECONDS = 0.05  # after an error, which may last, as when no more files can be opened


class Acceptor:
    """Made and closed on the running loop."""

    def __init__(
        self,
        listener: socket.socket,
        protocol: Callable[[], asyncio.Protocol],
        tls: ssl.SSLContext | None,
    ) -> None:
        listener.setblocking(False)
        self._listener, self._protocol, self._tls = listener, protocol, tls
        self._loop = asyncio.get_running_loop()
        self._greetings: set[asyncio.Task[None]] = set()
        self._accepting = self._loop.create_task(self._accept())

    async def _accept(self) -> None:
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._listener)
            except OSError:
                await asyncio.sleep(PAUSE_SECONDS)
                continue
            greeting = self._loop.create_task(self._greet(connection))
            self._greetings.add(greeting)
            greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, connection: socket.socket) -> None:
        with suppress(OSError):  # as from a phone that doesn't trust the certificate yet
            await self._loop.connect_accepted_socket(self._protocol, connection, ssl=self._tls)

    async def close(self) -> None:
        tasks = [self._accepting, *self._greetings]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        self._listener.close()
