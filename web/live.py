"""Live updates, as Server-Sent Events.

A stream repeats an ordinary GET, with the viewer's own credentials, whenever a topic that the
reply follows has changed. So a stream can never show more than its page.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs

from flask import Flask, g, request

from web.hub import Hub

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

KEEPALIVE_SECONDS = 15
SHORTEST_INTERVAL_SECONDS = 0.05
FRAGMENT_FLAG = "tableside.live"
FORWARDED_HEADERS = (b"host", b"cookie", b"authorization")


def follow(*topics: str) -> None:
    """Called by a view that can be streamed."""
    g.topics = frozenset(topics)


def is_update() -> bool:
    return FRAGMENT_FLAG in request.environ


@dataclass(frozen=True)
class Viewer:
    path: str
    headers: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Rendered:
    status: int
    body: str
    topics: frozenset[str]


def streamed_path(scope: Message) -> str | None:
    """The GET that this request wants repeated, if it is for a stream."""
    path: str = scope["path"]
    if scope["type"] != "http" or scope["method"] != "GET":
        return None
    if path == "/live":
        page = parse_qs(scope["query_string"].decode("latin-1")).get("page", [""])[0]
        return page if page.startswith("/") and not page.startswith("//") else None
    if path.startswith("/api/v1/tables/") and path.endswith("/stream"):
        return path.removesuffix("/stream")
    return None


class Streams:
    """Lives on the event loop. Viewers with the same credentials share each rendering."""

    def __init__(self, app: Flask, hub: Hub) -> None:
        self._app, self._closing = app, False
        self._renders: dict[Viewer, asyncio.Future[Rendered]] = {}
        self._inboxes: set[asyncio.Queue[frozenset[str]]] = set()
        loop = asyncio.get_running_loop()

        def hear(topics: frozenset[str]) -> None:
            loop.call_soon_threadsafe(self._changed, topics)

        self._stop_listening = hub.listen(hear)

    def close(self) -> None:
        self._closing = True
        self._stop_listening()
        self._changed(frozenset())

    def _changed(self, topics: frozenset[str]) -> None:
        self._renders.clear()
        for inbox in self._inboxes:
            inbox.put_nowait(topics)

    def _render(self, viewer: Viewer) -> Rendered:
        environ = {FRAGMENT_FLAG: True}
        with self._app.test_request_context(
            viewer.path, headers=list(viewer.headers), environ_overrides=environ
        ):
            response = self._app.full_dispatch_request()
            is_text = response.mimetype in ("text/html", "application/json")
            topics = g.get("topics", frozenset()) if is_text else frozenset()
            body = response.get_data(as_text=True) if topics else ""
            response.close()
        status = response.status_code if topics or response.status_code >= 400 else 404
        return Rendered(status, body, topics)

    async def _shared_render(self, viewer: Viewer) -> Rendered:
        if viewer not in self._renders:
            self._renders[viewer] = asyncio.ensure_future(asyncio.to_thread(self._render, viewer))
        return await asyncio.shield(self._renders[viewer])

    async def serve(self, path: str, scope: Message, receive: Receive, send: Send) -> None:
        viewer = Viewer(path, _forwarded(scope["headers"]))
        inbox: asyncio.Queue[frozenset[str]] = asyncio.Queue()
        self._inboxes.add(inbox)
        pushing = asyncio.ensure_future(self._push(viewer, inbox, send))
        hanging_up = asyncio.ensure_future(_hung_up(receive))
        try:
            await asyncio.wait([pushing, hanging_up], return_when=asyncio.FIRST_COMPLETED)
            if pushing.done():
                pushing.result()
        finally:
            self._inboxes.discard(inbox)
            pushing.cancel()
            hanging_up.cancel()

    async def _push(self, viewer: Viewer, inbox: asyncio.Queue[frozenset[str]], send: Send) -> None:
        page, sent = await asyncio.to_thread(self._render, viewer), None
        headers = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]
        await send({"type": "http.response.start", "status": page.status, "headers": headers})
        while page.status == 200 and not self._closing:
            if page.body != sent:
                sent = page.body
                data = "".join(
                    f"data: {line}\n" for line in sent.replace("\r", "").strip().split("\n")
                )
                await _write(send, f"retry: 1000\n{data}\n")
                await asyncio.sleep(SHORTEST_INTERVAL_SECONDS)
            try:
                changed = await asyncio.wait_for(inbox.get(), KEEPALIVE_SECONDS)
            except TimeoutError:
                await _write(send, ":\n\n")
                continue
            while not inbox.empty():
                changed |= inbox.get_nowait()
            if changed & page.topics:
                page = await self._shared_render(viewer)
        await send({"type": "http.response.body", "body": b""})


def _forwarded(headers: Iterable[tuple[bytes, bytes]]) -> tuple[tuple[str, str], ...]:
    return tuple((k.decode(), v.decode("latin-1")) for k, v in headers if k in FORWARDED_HEADERS)


async def _write(send: Send, text: str) -> None:
    await send({"type": "http.response.body", "body": text.encode(), "more_body": True})


async def _hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
