"""Keeps one device, flooding or stalled, from holding up the others. Lives on the event loop."""

import asyncio
import ipaddress
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from web.common.live import Message, Receive, Send, streamed_path

App = Callable[[Message, Receive, Send], Awaitable[None]]

REQUESTS_A_SECOND, BURST = 100, 2000
LONGEST_CHARGE_SECONDS = 1.0  # so that a big photo on weak Wi-Fi is no flood
AT_ONCE = 3  # of the server's worker threads; a device's other requests wait their turn
MOST_OPEN_REQUESTS, MOST_STREAMS = 100, 50
REFUSAL_SECONDS = 0.5  # so that a loop which ignores the refusal is slow, and cheap
STALLED_SECONDS = 20.0

FLOODING = (
    "This device is asking too often, so Tableside is putting the others first. "
    "Close any page or program that is stuck, and try again in a moment."
)
TOO_MANY_STREAMS = f"This device has {MOST_STREAMS} live pages open, which is the limit. Close one."
STALLED = "The rest of that request never arrived. Send it again."


@dataclass
class Device:
    allowance: float
    counted_at: float
    requests: int = 0
    streams: int = 0
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(AT_ONCE))

    def may_ask(self, now: float) -> bool:
        self.allowance = min(self.allowance + (now - self.counted_at) * REQUESTS_A_SECOND, BURST)
        self.counted_at = now
        if self.allowance < 1 or self.requests >= MOST_OPEN_REQUESTS:
            return False
        self.allowance -= 1
        return True

    def pay_for(self, seconds: float) -> None:
        """Or a loop on a slow page could keep the server busy and stay under the limit."""
        self.allowance -= min(seconds, LONGEST_CHARGE_SECONDS) * REQUESTS_A_SECOND

    def is_idle(self, now: float) -> bool:
        is_rested = now - self.counted_at >= BURST / REQUESTS_A_SECOND
        return is_rested and not self.requests and not self.streams


class Limits:
    def __init__(self, app: App, clock: Callable[[], float] = time.monotonic) -> None:
        self._app, self._clock = app, clock
        self._devices: dict[str, Device] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if _is_this_computer(scope):
            await self._app(scope, receive, send)
            return
        device = self._device(scope["client"][0])
        if not device.may_ask(self._clock()):
            await _refuse(scope, send, 429, FLOODING)
        elif not streamed_path(scope):
            await self._answer(device, scope, receive, send)
        elif device.streams < MOST_STREAMS:
            await self._stream(device, scope, receive, send)
        else:
            await _refuse(scope, send, 429, TOO_MANY_STREAMS)

    def _device(self, address: str) -> Device:
        if address not in self._devices:
            now = self._clock()
            self._devices = {k: each for k, each in self._devices.items() if not each.is_idle(now)}
            self._devices[address] = Device(BURST, now)
        return self._devices[address]

    async def _stream(self, device: Device, scope: Message, receive: Receive, send: Send) -> None:
        device.streams += 1
        try:
            await self._app(scope, receive, send)
        finally:
            device.streams -= 1

    async def _answer(self, device: Device, scope: Message, receive: Receive, send: Send) -> None:
        line = Line(receive, send)
        device.requests += 1
        try:
            async with device.turns:
                began = self._clock()
                await self._app(scope, line.receive, line.send)
                device.pay_for(self._clock() - began)
        finally:
            device.requests -= 1
        if line.is_dead and not line.has_replied:
            await _refuse(scope, send, 408, STALLED)


class Line:
    """A phone that leaves the Wi-Fi in mid-request ends nothing, and would keep a worker thread."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self.is_dead = self.has_replied = False

    async def receive(self) -> Message:
        try:
            return await asyncio.wait_for(self._receive(), STALLED_SECONDS)
        except TimeoutError:
            self.is_dead = True
            return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        if self.is_dead:
            return
        self.has_replied = True
        try:
            await asyncio.wait_for(self._send(message), STALLED_SECONDS)
        except TimeoutError:
            self.is_dead = True


def _is_this_computer(scope: Message) -> bool:
    client, server = (scope.get(end) or ("127.0.0.1",) for end in ("client", "server"))
    return client[0] == server[0] or ipaddress.ip_address(client[0]).is_loopback


async def _refuse(scope: Message, send: Send, status: int, message: str) -> None:
    await asyncio.sleep(REFUSAL_SECONDS)
    if b"text/html" in dict(scope["headers"]).get(b"accept", b""):
        kind, body = b"text/plain; charset=utf-8", message
    else:
        kind, body = b"application/json", json.dumps({"message": message, "problems": [message]})
    headers = [(b"content-type", kind), (b"retry-after", b"1"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
