"""A whole event on loopback: the time from event to screen, and the server's memory and CPU.

python -m benchmarks.load [SECONDS]

docs/contributing/benchmarks.md has the method.
"""

import asyncio
import json
import os
import random
import re
import secrets
import shutil
import ssl
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil
from playwright.async_api import async_playwright

from assistant.decks.lists import read_list
from assistant.draft.events import PackRegistered, Pick
from assistant.draft.setup import table_line
from assistant.games.registry import format_named
from assistant.labels.collection import Collection
from assistant.rules.audience import HOST, JUDGE
from assistant.store import Store
from assistant.table.table import Table, parse_header
from benchmarks.load_clients import ALL_PICKS, OWN_PICKS, Address, Screen
from benchmarks.report import print_table
from benchmarks.running import serving
from web.common.certificate import FILE_NAME
from web.draft import players

FORMAT, SEATS = "netrunner-draft", 8
SIZES = ((1, 10), (8, 100))  # phones and tables; each table has two viewers
TABLE_STEP_SECONDS = 5.0  # between one table's events, on average
PHONE_STEP_SECONDS = 5.0  # between one seat's picks at the table with the phones
USUAL_SECONDS, DRAIN_SECONDS = 60.0, 30.0
# Notes each count of picks once the frame that shows it has been drawn.
NOTE_PAINTS = """() => {
    window.shown = [];
    document.addEventListener("updated", () => {
        const seats = [...document.querySelectorAll("[data-picks]")];
        const picks = seats.reduce((sum, seat) => sum + Number(seat.dataset.picks), 0);
        requestAnimationFrame(() => setTimeout(() => shown.push([Date.now() / 1000, picks])));
    });
}"""


@dataclass
class Pod:
    """An eight-seat draft, somewhere between its first pick and its last."""

    id: str
    made: list[Pick]
    to_come: list[tuple[float, Pick]]  # with when, in seconds from the start
    phones: dict[int, str]  # tokens by seat
    screens: list[Screen] = field(default_factory=lambda: [Screen(), Screen()])
    seat_screens: dict[int, Screen] = field(default_factory=dict)

    def delays(self, screen: Screen, start: float, seat: int | None = None) -> list[float | None]:
        """From when each pick was due, so that a server which holds up its sender gains nothing."""
        before = sum(seat in (None, pick.seat) for pick in self.made)
        due = [at for at, pick in self.to_come if seat in (None, pick.seat)]
        return [screen.delay(start + at, before + n) for n, at in enumerate(due, 1)]


def _new_pod(store: Store, cube: Collection, phones: int, seconds: float, seed: int) -> Pod:
    rng = random.Random(seed)
    line = table_line([f"Player {n}" for n in range(SEATS)], [cube], ("corp", "runner"), False)
    header = parse_header({"format": FORMAT, "name": f"Pod {seed}", **line})
    showings = list(players.play(Table(header).state.draft, rng))
    packs = [PackRegistered(labels=list(s.labels)) for s in showings if len(s.labels) > 1]
    picks = [Pick(seat=s.seat, label=s.labels[0]) for s in showings if len(s.labels) == 1]
    events = round(seconds * (SEATS / PHONE_STEP_SECONDS if phones else 1 / TABLE_STEP_SECONDS))
    times = sorted(rng.uniform(0, seconds) for _ in range(min(events, len(picks) - 1)))
    cut = rng.randint(1, len(picks) - len(times))
    table_id = store.tables.create(Table(header, [*packs, *picks[:cut]]))
    tokens = {n: store.tokens.claim(store.tokens.invite(table_id, n)) for n in range(1, phones + 1)}
    return Pod(table_id, picks[:cut], list(zip(times, picks[cut:], strict=False)), tokens)


def _prepare(home: Path, phones: int, tables: int, seconds: float) -> tuple[list[Pod], str, str]:
    """The pods, of which the first has the phones; a judge's token; and the host's."""
    with closing(Store(home)) as store:
        game = format_named(FORMAT)[0]
        catalog = store.cards.catalog(game)
        listed = read_list(game.demo_cube().encode(), "demo", catalog, game.list_words)
        cube = Collection.named("Cube", game.id).holding(listed.cards(catalog))
        pods = [_new_pod(store, cube, 0 if n else phones, seconds, n) for n in range(tables)]
        return pods, store.tokens.issue(JUDGE), store.tokens.issue(HOST)


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def _play(pod: Pod, start: float, http: Address, https: Address, judge: str) -> None:
    for at, pick in pod.to_come:
        await asyncio.sleep(start + at - time.time())
        key = {"Idempotency-Key": secrets.token_hex(8)}
        if token := pod.phones.get(pick.seat):
            scan = urlencode({"scan": json.dumps({"labels": [{"payload": pick.label}]})})
            headers = _bearer(token) | key | {"Content-Type": "application/x-www-form-urlencoded"}
            await https.post(f"/tables/{pod.id}/seats/{pick.seat}/scans", headers, scan.encode())
        else:
            event = json.dumps(pick.as_json()).encode()
            await http.post(f"/api/v1/tables/{pod.id}/events", _bearer(judge) | key, event)


@asynccontextmanager
async def _painted(url: str) -> AsyncIterator[Screen]:
    """A real browser on one page. Its screen is filled in when the block ends."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=path)).new_page()
        await page.goto(url)
        await page.wait_for_selector('main[data-live="connected"]', timeout=0)
        await page.evaluate(NOTE_PAINTS)
        yield (screen := Screen())
        await asyncio.sleep(1)
        screen.shown = await page.evaluate("shown")


def _summary(delays: Sequence[float | None]) -> str:
    seen = [1000 * delay for delay in delays if delay is not None]
    median, high = np.percentile(seen or [np.nan], [50, 95])
    missed = f", {len(delays) - len(seen)} never shown" if None in delays else ""
    return f"{median:.0f} / {high:.0f} ms (n={len(delays)}{missed})"


async def _run(
    pods: list[Pod], http: Address, https: Address, judge: str, host: str, server: psutil.Process
) -> list[str]:
    first, others = pods[0], [Screen(), Screen()]
    first.seat_screens = {seat: Screen() for seat in first.phones}
    watching = [
        screen.watch(http, f"/{page}/{pod.id}", {}, ALL_PICKS)
        for pod in pods
        for screen, page in zip(pod.screens, ("tables", "overlay"), strict=True)
    ]
    watching += [
        screen.watch(https, f"/tables/{first.id}/seat", _bearer(first.phones[seat]), OWN_PICKS)
        for seat, screen in first.seat_screens.items()
    ]
    watching += [  # the host has the front page and the phones' table open
        screen.watch(http, page, _bearer(host), ALL_PICKS)
        for screen, page in zip(others, ("/", f"/tables/{first.id}"), strict=True)
    ]
    screens = [*others, *first.seat_screens.values(), *(s for pod in pods for s in pod.screens)]
    async with asyncio.TaskGroup() as group:
        watchers = [group.create_task(watcher) for watcher in watching]
        while not all(screen.shown for screen in screens):
            await asyncio.sleep(0.1)
        async with _painted(f"http://127.0.0.1:{http.port}/tables/{first.id}") as browser:
            start, cpu_before = time.time(), sum(server.cpu_times()[:2])
            await asyncio.gather(*(_play(pod, start, http, https, judge) for pod in pods))
            deadline = time.time() + DRAIN_SECONDS
            while None in (delays := _all_delays(pods, start)) and time.time() < deadline:
                await asyncio.sleep(0.2)
            cpu, took = sum(server.cpu_times()[:2]) - cpu_before, time.time() - start
        memory = server.memory_info().rss
        for watcher in watchers:
            watcher.cancel()
    own = [d for seat, s in first.seat_screens.items() for d in first.delays(s, start, seat)]
    events = sum(len(pod.to_come) for pod in pods)
    return [
        *map(_summary, (delays, own, first.delays(browser, start))),
        f"{1000 * cpu / events:.0f} ms, {cpu / took:.0%} of a core",
        f"{memory / 2**20:.0f} MB",
    ]


def _all_delays(pods: list[Pod], start: float) -> list[float | None]:
    return [delay for pod in pods for screen in pod.screens for delay in pod.delays(screen, start)]


def measure(phones: int, tables: int, seconds: float) -> list[object]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLESIDE_HOME"] = home
        pods, judge, host = _prepare(Path(home), phones, tables, seconds)
        with serving("serve", "--https-port", 0) as (link, process):
            ports = (re.search(r"https://\S+:(\d+)", line) for line in process.stdout or ())
            https_port = next(int(port[1]) for port in ports if port)
            tls = ssl.create_default_context(cafile=Path(home) / FILE_NAME)
            servers = Address(urlsplit(link).port or 0), Address(https_port, tls)
            figures = asyncio.run(_run(pods, *servers, judge, host, psutil.Process(process.pid)))
    return [f"{phones}, {tables}, {2 * tables}", *figures]


def main() -> None:
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else USUAL_SECONDS
    print_table(
        f"From event to screen over {seconds:g} s: median / 95th percentile",
        [
            "Phones, tables, viewers",
            "To every viewer",
            "To the phone that scanned",
            "To a browser's paint",
            "Server CPU an event",
            "Server memory",
        ],
        (measure(phones, tables, seconds) for phones, tables in SIZES),
    )


if __name__ == "__main__":
    main()
