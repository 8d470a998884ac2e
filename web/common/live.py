"""Live updates, as Server-Sent Events.

A stream repeats an ordinary GET, with the viewer's own credentials, whenever a topic that the
reply follows has changed. So a stream can never show more than its page.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from flask import Flask, g, request

from assistant.store.hub import Hub

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

KEEPALIVE = 15.0, b":\n\n"  # seconds of silence, and what is then sent
BEAT = 1.0, b"event: beat\ndata:\n\n"  # for live.js, since a script can't see a comment
SHORTEST_INTERVAL_SECONDS = 0.05
# A page that is drawn at every event anywhere, as the list of links is, must not starve the others.
CPU_SHARE = 0.04  # of a core, for one page over time
BURST_SECONDS = 5.0  # how far ahead of its share a page may get, so that a run of picks isn't held
LONGEST_REST_SECONDS = 1.0
FRAGMENT_FLAG = "tableside.live"
FORWARDED_HEADERS = (b"host", b"cookie", b"authorization")
EVERY_PAGE = "access"  # the topic for an ended link, which any viewer may have come in by

log = logging.getLogger(__name__)


def follow(*topics: str) -> None:
    """Have this page drawn again when any of these changes. Each call adds to the earlier ones."""
    g.topics = g.get("topics", frozenset()).union(topics)


def is_update() -> bool:
    return FRAGMENT_FLAG in request.environ


@dataclass(frozen=True)
class Viewer:
    path: str
    scheme: str
    headers: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Rendered:
    status: int
    message: bytes = b""
    topics: frozenset[str] = frozenset()


def streamed_path(scope: Message) -> str | None:
    """The GET that this request wants repeated, if it is for a stream."""
    path: str = scope["path"]
    if scope["type"] != "http" or scope["method"] != "GET":
        return None
    if path == "/live":
        page = _query(scope).get("page", [""])[0]
        return page if page.startswith("/") and not page.startswith("//") else None
    if path.startswith("/api/v1/tables/") and path.endswith("/stream"):
        return path.removesuffix("/stream")
    return None


def _render(app: Flask, viewer: Viewer) -> Rendered:
    environ = {FRAGMENT_FLAG: True, "wsgi.url_scheme": viewer.scheme}
    with app.test_request_context(
        viewer.path, headers=list(viewer.headers), environ_overrides=environ
    ):
        response = app.full_dispatch_request()
        is_text = response.mimetype in ("text/html", "application/json")
        topics = g.get("topics", frozenset()) if is_text else frozenset()
        body = response.get_data() if topics else b""
        response.close()
    status = response.status_code if topics or response.status_code >= 400 else 404
    data = body.replace(b"\r", b"").strip().replace(b"\n", b"\ndata: ")
    return Rendered(status, b"retry: 1000\ndata: " + data + b"\n\n", topics | {EVERY_PAGE})


class Channel:
    """One page as one set of credentials sees it, rendered once for all who hold them."""

    def __init__(self, render: Callable[[], Awaitable[tuple[Rendered, float]]]) -> None:
        self.page: Rendered | None = None
        self.watchers: set[asyncio.Event] = set()
        self._render = render
        self._changed: set[str] = set()  # since the present rendering began
        self._is_rendering = True
        self._stale = asyncio.Event()
        self._task = asyncio.ensure_future(self._keep_fresh())

    def hear(self, topics: frozenset[str]) -> None:
        if self._is_rendering:  # what the page will follow is not known yet
            self._changed |= topics
        elif self.page and not topics.isdisjoint(self.page.topics):
            self._stale.set()

    def refresh(self) -> None:
        """A newcomer gets a rendering of its own: a page may show the time, or a revoked token."""
        self._stale.set()

    def close(self) -> None:
        self._task.cancel()
        self._publish(Rendered(503))

    def _publish(self, page: Rendered) -> None:
        self.page = page
        for watcher in self.watchers:
            watcher.set()

    async def _keep_fresh(self) -> None:
        paid_up_at = 0.0
        while True:
            self._stale.clear()
            self._is_rendering, self._changed = True, set()
            page, cpu_seconds = await self._render()
            self._is_rendering = False
            self._publish(page)
            self.hear(frozenset(self._changed))
            now = time.monotonic()
            owed = max(paid_up_at - now, 0) + cpu_seconds / CPU_SHARE
            rest = min(owed - BURST_SECONDS, LONGEST_REST_SECONDS)
            paid_up_at = now + BURST_SECONDS + rest
            await asyncio.sleep(max(rest, SHORTEST_INTERVAL_SECONDS))
            await self._stale.wait()


class Streams:
    """Lives on the event loop."""

    def __init__(self, app: Flask, hub: Hub) -> None:
        self._app = app
        self._channels: dict[Viewer, Channel] = {}
        self._renderers = ThreadPoolExecutor(1, "render")  # more only fight for the interpreter
        loop = asyncio.get_running_loop()

        def hear(topics: frozenset[str]) -> None:
            loop.call_soon_threadsafe(self._changed, topics)

        self._stop_listening = hub.listen(hear)

    def close(self) -> None:
        self._stop_listening()
        for channel in self._channels.values():
            channel.close()
        self._renderers.shutdown(wait=False, cancel_futures=True)

    def _changed(self, topics: frozenset[str]) -> None:
        for channel in self._channels.values():
            channel.hear(topics)

    def _timed_render(self, viewer: Viewer) -> tuple[Rendered, float]:
        began = time.thread_time()
        try:
            page = _render(self._app, viewer)
        except Exception:  # its viewers reconnect, and every other page carries on
            log.exception("A live page could not be drawn")
            page = Rendered(500)
        return page, time.thread_time() - began

    def _channel(self, viewer: Viewer) -> Channel:
        if viewer in self._channels:
            self._channels[viewer].refresh()
        else:
            run = asyncio.get_running_loop().run_in_executor
            self._channels[viewer] = Channel(
                lambda: run(self._renderers, self._timed_render, viewer)
            )
        return self._channels[viewer]

    async def serve(self, path: str, scope: Message, receive: Receive, send: Send) -> None:
        viewer = Viewer(path, scope["scheme"], _forwarded(scope["headers"]))
        channel, news = self._channel(viewer), asyncio.Event()
        channel.watchers.add(news)
        filler = BEAT if "beat" in _query(scope) else KEEPALIVE
        pushing = asyncio.ensure_future(_push(channel, news, send, filler))
        hanging_up = asyncio.ensure_future(_hung_up(receive))
        try:
            await asyncio.wait([pushing, hanging_up], return_when=asyncio.FIRST_COMPLETED)
            if pushing.done():
                pushing.result()
        finally:
            pushing.cancel()
            hanging_up.cancel()
            channel.watchers.discard(news)
            if not channel.watchers:
                self._channels.pop(viewer).close()


async def _push(
    channel: Channel, news: asyncio.Event, send: Send, filler: tuple[float, bytes]
) -> None:
    """A slow viewer skips to the newest page, and holds up nobody else."""
    await news.wait()
    assert channel.page
    headers = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": channel.page.status, "headers": headers})
    (patience, sign_of_life), sent, due = filler, b"", 0.0
    clock = asyncio.get_running_loop().time
    while channel.page.status == 200:
        news.clear()
        is_new = channel.page.message != sent
        if is_new or clock() >= due:
            sent, due = channel.page.message, clock() + patience
            body = sent if is_new else sign_of_life
            await send({"type": "http.response.body", "body": body, "more_body": True})
        alarm = asyncio.get_running_loop().call_at(due, news.set)
        await news.wait()
        alarm.cancel()
    await send({"type": "http.response.body", "body": b""})


def _query(scope: Message) -> dict[str, list[str]]:
    return parse_qs(scope["query_string"].decode("latin-1"))


def _forwarded(headers: Iterable[tuple[bytes, bytes]]) -> tuple[tuple[str, str], ...]:
    return tuple((k.decode(), v.decode("latin-1")) for k, v in headers if k in FORWARDED_HEADERS)


async def _hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
