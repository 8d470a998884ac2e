"""The load benchmark's crowd: bare HTTP clients, cheap enough to run beside the server."""

import asyncio
import re
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

# Every pick of a draft, as its table page and overlay show them; and a seat's own, on its page.
ALL_PICKS, OWN_PICKS = rb'data-picks="(\d+)"', rb", (\d+) in all"


@dataclass(frozen=True)
class Address:
    port: int
    tls: ssl.SSLContext | None = None

    async def ask(
        self, line: str, headers: Mapping[str, str], body: bytes = b"", also: int = 200
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """A connection of its own for each request, which is the dearer way for the server.

        `also` is a status that is no failure.
        """
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, ssl=self.tls, limit=2**22
        )
        fields = {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body), **headers}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        writer.write(f"{line} HTTP/1.1\r\n{head}\r\n".encode() + body)
        status = await reader.readuntil(b"\r\n\r\n")
        if not status.startswith((b"HTTP/1.1 20", b"HTTP/1.1 %d" % also)):
            raise RuntimeError(f"{line}: {status.decode().splitlines()[0]}")
        return reader, writer

    async def post(self, path: str, headers: Mapping[str, str], body: bytes) -> None:
        _, writer = await self.ask(f"POST {path}", headers, body)
        writer.close()


@dataclass
class Screen:
    """When it first showed each number of picks, in seconds since 1970."""

    shown: list[tuple[float, int]] = field(default_factory=list)

    def delay(self, sent_at: float, picks: int) -> float | None:
        return next((at - sent_at for at, shown in self.shown if shown >= picks), None)

    async def watch(
        self, server: Address, page: str, headers: Mapping[str, str], pattern: bytes
    ) -> None:
        reader, writer = await server.ask(f"GET /live?beat=1&page={page}", headers)
        try:
            while size := int(await reader.readline(), 16):
                message = await reader.readexactly(size + 2)
                if not message.startswith(b"event: beat"):
                    self.shown.append((time.time(), sum(map(int, re.findall(pattern, message)))))
        finally:
            writer.close()
