"""How soon eight phones that all send a picture at the same instant get their replies.

python -m benchmarks.phone_pictures [SEED]

docs/contributing/benchmarks.md has the method.
"""

import asyncio
import io
import json
import os
import re
import secrets
import ssl
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import psutil
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from assistant.store import Store
from benchmarks.bare_night import Night, Showing, install_real_cube
from benchmarks.load_clients import ALL_PICKS, OWN_PICKS, Address, Screen
from benchmarks.report import print_table
from benchmarks.running import serving, tableside
from web.common.certificate import FILE_NAME

TARGET_SECONDS = 1.0
JPEG_QUALITY = 80  # as web/phones/static/still.js
UNREAD = 422
REST_SECONDS = 0.5  # between rounds

Round = Sequence[tuple[Showing, bytes]]


class Phones:
    """Bare HTTPS clients that send what the page would."""

    def __init__(self, night: Night, server: Address, tokens: Mapping[int, str]) -> None:
        self._night, self._server = night, server
        self._headers = {seat: {"Authorization": f"Bearer {x}"} for seat, x in tokens.items()}
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.wrong = 0

    async def _post(self, seat: int, path: str, fields: Mapping[str, Any]) -> Any:
        boundary, body = encode_multipart(fields)
        headers = self._headers[seat] | {
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "Idempotency-Key": secrets.token_hex(8),
            "Accept": "application/json",
        }
        line = f"POST /tables/{self._night.id}/{path}"
        reader, writer = await self._server.ask(line, headers, body, also=UNREAD)
        with closing(writer):
            return json.loads(await reader.readline())

    async def _show(self, showing: Showing, jpeg: bytes, began: float) -> Any:
        fields = {"scan": '{"decoded": true}', "photo": FileStorage(io.BytesIO(jpeg), "photo")}
        reply = await self._post(showing.seat, f"seats/{showing.seat}/scans", fields)
        wait = time.perf_counter() - began
        self.waits["Packs" if showing.is_pack else "Picks"].append(wait)
        if "problems" in reply and not showing.is_pack:
            self.waits["Of those, picks that could not be read"].append(wait)
        return reply

    async def _settle(self, showing: Showing, reply: Any) -> None:
        seat, titles = showing.seat, [self._night.title(card) for card in showing.cards]
        if reply.get("answers"):
            scan = json.dumps({"labels": reply["labels"], "answer": reply["answers"][0]})
            reply = await self._post(seat, f"seats/{seat}/scans", {"scan": scan})
        elif reply.get("status") != "recorded" and not showing.is_pack:
            await self._post(seat, "picks", {"seat": str(seat), "card": titles[0]})
        for named in filter(None, reply.get("titles", "").split("; ")):
            self.wrong += named not in titles and named.partition(" ")[2] not in titles

    async def play(self, rounds: Sequence[Round]) -> None:
        table = f"/tables/{self._night.id}"
        pages = [(f"{table}/seat", headers, OWN_PICKS) for headers in self._headers.values()]
        pages.append((table, {"Authorization": f"Bearer {self._night.host_token}"}, ALL_PICKS))
        screens = [Screen() for _ in pages]
        async with asyncio.TaskGroup() as group:
            watchers = [
                group.create_task(screen.watch(self._server, *page))
                for screen, page in zip(screens, pages, strict=True)
            ]
            while not all(screen.shown for screen in screens):
                await asyncio.sleep(0.1)
            await asyncio.sleep(3)  # the players start their cameras
            for shown in rounds:
                began = time.perf_counter()
                replies = await asyncio.gather(*(self._show(*one, began) for one in shown))
                for (showing, _), reply in zip(shown, replies, strict=True):
                    await self._settle(showing, reply)
                await asyncio.sleep(REST_SECONDS)
            for watcher in watchers:
                watcher.cancel()


def _jpeg(night: Night, showing: Showing) -> bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
    return cv2.imencode(".jpg", night.real_picture(showing), quality)[1].tobytes()


def run(home: Path, seed: int) -> bool:
    cubes, token = install_real_cube(), tableside("token", "judge").strip()
    with serving("serve", "--https-port", 0) as (link, process):
        ports = (re.search(r"https://\S+:(\d+)", line) for line in process.stdout or ())
        port = next(int(port[1]) for port in ports if port)
        night = Night.of_cubes(link, token, cubes)
        with closing(Store(home)) as store:
            invite, claim = store.tokens.invite, store.tokens.claim
            tokens = {seat: claim(invite(night.id, seat)) for seat in night.draft.seats}
        rounds = [[(x, _jpeg(night, x)) for x in showings] for showings in night.rounds(seed)]
        tls = ssl.create_default_context(cafile=home / FILE_NAME)
        phones, server = Phones(night, Address(port, tls), tokens), psutil.Process(process.pid)
        cpu_before = sum(server.cpu_times()[:2])
        asyncio.run(phones.play(rounds))
        cpu, memory = sum(server.cpu_times()[:2]) - cpu_before, server.memory_info().rss
        is_right = night.has_right_pools([showing for shown in rounds for showing, _ in shown])
        findings = Counter(finding["severity"] for finding in night.view()["findings"])
    rows = [
        (what, len(waits), *(f"{1000 * x:.0f}" for x in np.percentile(waits, [50, 95, 100])))
        for what, waits in phones.waits.items()
    ]
    print_table("Replies, in ms", ["Pictures", "Number", "Median", "95th percentile", "Most"], rows)
    sizes = [len(jpeg) for shown in rounds for _, jpeg in shown]
    print(f"\nWrong names: {phones.wrong}. Pools right: {is_right}. Findings: {dict(findings)}")
    print(f"A picture: {np.mean(sizes) / 1000:.0f} kB, {1000 * cpu / len(sizes):.0f} ms of CPU")
    print(f"Server memory: {memory / 2**20:.0f} MB")
    is_quick = np.percentile(phones.waits["Picks"], 95) <= TARGET_SECONDS
    return bool(is_quick and is_right and not phones.wrong)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 1))
