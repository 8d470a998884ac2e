"""Phones are switched on and off at a real server, which is reached by its own addresses."""

import json
import socket
import ssl
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest

from assistant.rules.audience import HOST, JUDGE
from tests.helpers.waiting import wait_until
from web.common import network
from web.common.certificate import fingerprint_of
from web.common.network import LOOPBACK, listen, port_of
from web.phones.https import open_https
from web.server.asgi import Server

WIFI = next(iter(network.lan_addresses()), "")
pytestmark = pytest.mark.skipif(not WIFI, reason="this computer is on no network")


class Laptop:
    def __init__(self, services, stack, lan_name):
        self.services, self._stack, https = services, stack, None
        listener = stack.enter_context(listen(0, lan=bool(lan_name)))
        self.port = port_of(listener)
        if lan_name:
            services.lan_address = f"http://{lan_name}:{self.port}"
            https = open_https(services.store.home, [lan_name], 0, lan=True)
        server = Server(services, https)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        wait_until(lambda: server.started)

    def ask(self, address, path="/", form=None, who=None, **headers):
        if who:
            headers["Authorization"] = f"Bearer {self.services.store.tokens.issue(who)}"
        if form is not None:
            headers["Accept"] = "application/json"
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = self._stack.enter_context(closing(HTTPConnection(address, self.port, 30)))
        connection.request("GET" if form is None else "POST", path, urlencode(form or {}), headers)
        return self._stack.enter_context(connection.getresponse())

    def switch(self, state, at=LOOPBACK, who=HOST, **form):
        reply = self.ask(at, f"/links/phones/{state}", form, who)
        return reply.status, json.load(reply)

    def secure_fingerprint(self):
        trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
        port = self.services.addresses.https_port
        with closing(HTTPSConnection(WIFI, port, context=trusting, timeout=30)) as connection:
            connection.request("GET", "/")
            assert b"No table has started" in connection.getresponse().read()
            return fingerprint_of(connection.sock.getpeercert(binary_form=True))


@pytest.fixture
def start(services):
    with ExitStack() as stack:
        yield lambda lan_name=None: Laptop(services, stack, lan_name)


def read_until(stream, text):
    while text not in (line := stream.readline()):
        assert line, "the stream ended"


def test_phones_come_and_go_while_the_hosts_page_stays_connected(start):
    laptop = start()
    hosts_page = laptop.ask(LOOPBACK, "/live?page=/links", who=HOST)
    ports = set()
    for _ in range(2):
        read_until(hosts_page, b"Let phones connect</button>")
        with pytest.raises(ConnectionRefusedError):
            laptop.ask(WIFI)
        assert laptop.switch("on")[0] == laptop.switch("on")[0] == 200
        read_until(hosts_page, f"http://{WIFI}:{laptop.port}".encode())
        assert laptop.secure_fingerprint() == laptop.services.addresses.fingerprint
        ports.add(laptop.services.addresses.https_port)
        read_until(phones_page := laptop.ask(WIFI, "/live?page=/"), b"No table has started")
        assert laptop.switch("off")[0] == 200
        with pytest.raises((AssertionError, ConnectionResetError)):
            read_until(phones_page, b"never sent")
        with pytest.raises(ConnectionRefusedError):
            laptop.secure_fingerprint()
    assert len(ports) == 1


def test_only_the_host_has_the_switch_and_cannot_cut_their_own_page_off(start):
    laptop = start()
    assert [laptop.switch("on", who=who)[0] for who in (None, JUDGE)] == [401, 403]
    assert laptop.services.lan_address is None
    laptop.switch("on")
    assert [laptop.switch("off", WIFI, who)[0] for who in (None, JUDGE, HOST)] == [401, 403, 422]
    assert laptop.ask(WIFI).status == 200


def test_switching_on_from_a_links_dialog_gives_its_code(start):
    laptop = start()
    shown = laptop.switch("on", path="/claim/abc")[1]["in_place"]
    assert "QR code of the link" in shown
    assert f"http://{WIFI}:{laptop.port}/claim/abc" in shown


def test_a_busy_port_is_named_and_nothing_is_left_open(start):
    laptop = start()
    laptop.switch("on")
    laptop.switch("off")
    port = laptop.services.addresses.https_port
    with socket.create_server((WIFI, port)):
        status, reply = laptop.switch("on")
    assert (status, laptop.services.lan_address) == (422, None)
    assert f"Port {port} at {WIFI} can't be used" in reply["message"]
    with pytest.raises(ConnectionRefusedError):
        laptop.ask(WIFI)
    assert laptop.switch("on")[0] == 200


def test_no_network_and_a_changed_one_are_explained(start, monkeypatch):
    laptop = start()
    assert "no longer at" in laptop.switch("on", address="cube.example")[1]["message"]
    laptop.switch("on")
    monkeypatch.setattr(network, "lan_addresses", list)
    assert b"has left the network" in laptop.ask(LOOPBACK, "/links", who=HOST).read()
    assert "on no network" in laptop.switch("on")[1]["message"]


def test_a_server_started_for_the_lan_is_switched_off_too_and_its_name_with_it(start):
    laptop = start("cube.example")

    def statuses():
        return laptop.ask(WIFI).status, laptop.ask(LOOPBACK, Host="cube.example").status

    assert statuses() == (200, 200)
    laptop.switch("off")
    assert statuses() == (503, 400)
    laptop.switch("on")
    assert statuses() == (200, 200)
    assert laptop.secure_fingerprint() == laptop.services.addresses.fingerprint


def test_one_phones_request_leaves_nothing_behind_for_the_next(start):
    laptop = start()
    laptop.switch("on")
    assert b"data-live" in laptop.ask(WIFI).read()
    assert b"data-live" not in laptop.ask(WIFI, "/nowhere").read()
