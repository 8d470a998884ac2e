"""A real server on loopback, where a header says which device a request stands for."""

import http.client
import json
import logging
import socket
import threading
from contextlib import ExitStack, closing

import pytest

from assistant.rules.audience import HOST, JUDGE
from assistant.store.tokens import SIGN_INS_KEPT, without_tokens
from scanner.capture.supervisor import Status
from tests.helpers.event_loop import run_to_the_end
from web.cameras.uplink import UnreachableError, Uplink
from web.common.network import listen, port_of
from web.scanning.reports import Report
from web.server import limits
from web.server.asgi import WORKER_THREADS, Server

STUCK, PHONE, LAPTOP = "192.0.2.1", "192.0.2.2", "127.0.0.1"


class Venue:
    def __init__(self, port, stack):
        self.port, self.stack = port, stack

    def ask(self, device, path="/api/v1/tables", body=None, **headers):
        line = self.stack.enter_context(closing(http.client.HTTPConnection(LAPTOP, self.port, 60)))
        line.request("POST" if body else "GET", path, body, {"Device": device, **headers})
        return line.getresponse()

    def stall(self, device, token):
        """Begins a request, and never finishes it."""
        line = self.stack.enter_context(socket.create_connection((LAPTOP, self.port), 60))
        head = f"Host: {LAPTOP}\r\nDevice: {device}\r\nAuthorization: Bearer {token}"
        line.sendall(
            f"POST /api/v1/tables HTTP/1.1\r\n{head}\r\nContent-Length: 9\r\n\r\n{{".encode()
        )
        return line


@pytest.fixture
def venue(services, monkeypatch):
    monkeypatch.setattr(limits, "REFUSAL_SECONDS", 0)
    server = Server(services)
    app = server.config.app

    async def from_device(scope, receive, send):
        device = dict(scope["headers"]).get(b"device", STUCK.encode()).decode()
        await app(scope | {"client": (device, 1)}, receive, send)

    server.config.app = from_device
    with listen(0, lan=False) as listener, ExitStack() as stack:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield Venue(port_of(listener), stack)
        stack.close()
        server.should_exit = True
        thread.join()


def test_a_flood_is_refused_in_words_and_no_other_device_is(venue, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 3.5)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 1e-6)
    assert [venue.ask(STUCK).status for _ in range(5)] == [200, 200, 200, 429, 429]
    assert json.load(venue.ask(STUCK))["problems"] == [limits.FLOODING]
    assert venue.ask(STUCK, "/", Accept="text/html").read().decode() == limits.FLOODING
    assert venue.ask(PHONE).status == 200
    assert {venue.ask(LAPTOP).status for _ in range(10)} == {200}

    report = Report(computer="c", camera="0", run="r", status=Status("opening", ""))
    with (
        closing(Uplink(f"{LAPTOP}:{venue.port}", "token")) as uplink,
        pytest.raises(UnreachableError, match="too often"),  # so its sightings are kept
    ):
        uplink.send(report)


@pytest.mark.parametrize(
    ("requests", "takes", "rests", "is_refused"),
    [(2000, 0, 0, False), (9000, 0.005, 0.015, False), (50, 5, 0, False), (9000, 0.03, 0, True)],
    ids=["a burst", "fifty a second", "slow photos", "a loop on a slow page"],
)
def test_only_a_flood_runs_out_of_allowance(monkeypatch, requests, takes, rests, is_refused):
    monkeypatch.setattr(limits, "REFUSAL_SECONDS", 0)
    statuses, now = set(), 0.0

    async def app(scope, receive, send):
        nonlocal now
        now += takes

    async def send(message):
        statuses.add(message.get("status"))

    async def ask():
        nonlocal now
        limited = limits.Limits(app, lambda: now)
        for _ in range(requests):
            await limited(scope, None, send)
            now += rests

    scope = {"type": "http", "method": "GET", "path": "/", "client": (PHONE, 1), "headers": []}
    run_to_the_end(ask())
    assert (429 in statuses) == is_refused


def test_a_device_has_only_so_many_streams_and_the_laptop_any_number(venue, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STREAMS", 2)
    streams = [venue.ask(STUCK, "/live?page=/") for _ in range(3)]
    assert [stream.status for stream in streams] == [200, 200, 429]
    assert "live pages open" in json.load(streams[-1])["message"]
    assert venue.ask(STUCK).status == 200
    assert {venue.ask(device, "/live?page=/").status for device in (PHONE, *[LAPTOP] * 3)} == {200}
    venue.stack.close()
    assert any(venue.ask(STUCK, "/live?page=/").status == 200 for _ in range(200))


def test_one_devices_unfinished_requests_leave_threads_for_the_others(venue, services, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 600)
    token = services.store.tokens.issue(JUDGE)
    for _ in range(2 * WORKER_THREADS):
        venue.stall(STUCK, token)
    assert [venue.ask(PHONE).status for _ in range(3)] == [200] * 3


def test_a_request_cut_off_by_the_wifi_is_given_up_and_may_be_sent_again(
    venue, services, monkeypatch
):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 0.1)
    assert venue.stall(PHONE, services.store.tokens.issue(JUDGE)).recv(12) == b"HTTP/1.1 408"


@pytest.mark.parametrize("path", ["/signin/{}", "/claim/{}", "/live?page=%2Fwatch%2F{}"])
def test_a_route_that_fails_prints_no_token(services, request, monkeypatch, capsys, path):
    def fail(token):
        raise RuntimeError(f"no row for {token}")

    token = services.store.tokens.issue(HOST)
    monkeypatch.setattr(logging.root, "handlers", [])  # as outside pytest
    monkeypatch.setattr("assistant.store.tokens._digest", fail)
    reply = request.getfixturevalue("venue").ask(LAPTOP, path.format(token))
    body, printed = reply.read().decode(), capsys.readouterr().err
    assert reply.status == 500
    assert "RuntimeError: no row for [hidden]" in printed
    assert token not in printed + body


def test_old_sign_in_links_lapse_and_a_restart_signs_nobody_out(site):
    tokens = site.services.store.tokens
    links = [tokens.new_sign_in()]
    assert site.host.get("/links").status_code == 200
    links += [tokens.new_sign_in() for _ in range(SIGN_INS_KEPT + 1)]
    statuses = [site.visitor().get(f"/signin/{link}").status_code for link in links]
    assert statuses == [403, 403, *[302] * SIGN_INS_KEPT]
    assert site.judge.get("/decks").status_code == 200


def test_an_overlay_holds_no_token_whoever_opens_it(site, draft):
    table_id = site.load(draft.lines)
    for browser in (site.host, site.judge, site.seat(table_id, 1)):
        page = browser.get(f"/overlay/{table_id}")
        assert page.status_code == 200
        assert without_tokens(page.text) == page.text
