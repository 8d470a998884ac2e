"""How streams share their renderings, with pages that count them."""

import asyncio
from collections import Counter

from flask import Flask, request

from assistant.store.hub import Hub
from tests.helpers.event_loop import run_to_the_end
from web.common.live import Streams, follow


class Stage:
    def __init__(self):
        self.hub, self.drawn, self.app = Hub(), Counter(), Flask(__name__)
        self.while_drawing = lambda: None
        self.app.get("/<topic>")(self.page)
        self.streams, self.tasks = Streams(self.app, self.hub), []

    def page(self, topic):
        follow(topic)
        self.drawn[topic] += 1
        self.while_drawing()
        return f"{topic} {self.drawn[topic]} for {request.headers.get('Cookie')}"

    def watch(self, topic, cookie="anyone"):
        """Gives the function that waits for the stream's next message: b"" at its end."""
        inbox = asyncio.Queue()

        async def send(message):
            if "body" in message:
                inbox.put_nowait(message["body"].partition(b"data: ")[2].strip())

        scope = {"scheme": "http", "query_string": b"", "headers": [(b"cookie", cookie.encode())]}
        serving = self.streams.serve(f"/{topic}", scope, asyncio.Event().wait, send)
        self.tasks.append(asyncio.create_task(serving))
        return lambda: asyncio.wait_for(inbox.get(), 60)


def play(scene):
    async def run():
        stage = Stage()
        await scene(stage)
        stage.streams.close()
        await asyncio.gather(*stage.tasks)

    run_to_the_end(run())


def test_viewers_share_a_rendering_only_with_the_same_credentials():
    async def scene(stage):
        first, second, seat = stage.watch("a"), stage.watch("a"), stage.watch("a", "a seat")
        assert await first() == await second() == b"a 1 for anyone"
        assert await seat() == b"a 2 for a seat"

    play(scene)


def test_a_change_draws_only_the_pages_that_follow_it():
    async def scene(stage):
        a, b = stage.watch("a"), stage.watch("b")
        await a(), await b()
        stage.hub.notify("a")
        assert await a() == b"a 2 for anyone"
        assert stage.drawn["b"] == 1

    play(scene)


def test_a_change_during_the_first_rendering_is_not_missed():
    async def scene(stage):
        stage.while_drawing = lambda: stage.drawn["a"] == 1 and stage.hub.notify("a")
        a = stage.watch("a")
        while await a() != b"a 2 for anyone":
            pass

    play(scene)


def test_a_page_that_fails_ends_its_own_stream_and_no_other(caplog):
    async def scene(stage):
        a, b = stage.watch("a"), stage.watch("b")
        await a(), await b()
        stage.while_drawing = lambda: request.path == "/a" and 1 / 0
        stage.hub.notify("a", "b")
        assert (await a(), await b()) == (b"", b"b 2 for anyone")

    play(scene)
    assert "could not be drawn" in caplog.text
