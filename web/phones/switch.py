"""Opens a running server to the network, and closes it again.

The dashboard's own listener is never touched, so nothing on this computer is interrupted: each of
the computer's other addresses gets listeners of its own.
"""

import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol
from urllib.parse import urlsplit

from assistant.common.errors import InputError
from web.common import network
from web.common.live import EVERY_PAGE
from web.common.network import Addresses
from web.common.services import Services
from web.phones.https import Https, open_https

EXTENSION = "tableside.switch"
NO_NETWORK = (
    "This computer is on no network. Join the venue's Wi-Fi or a phone's hotspot, and try again. "
    "It needs no internet."
)


class RunningServer(Protocol):
    """The running server. Any thread may call these."""

    def accept(self, listener: socket.socket, tls: ssl.SSLContext | None) -> Callable[[], None]:
        """Gives the function that closes the listener."""

    def hang_up_on_others(self) -> None: ...


class Switch:
    def __init__(
        self,
        services: Services,
        server: RunningServer,
        listener: socket.socket,
        https: Https | None,
    ) -> None:
        self._services, self._server = services, server
        self._listener, self._https = listener, https
        self._closers: dict[tuple[str, int], Callable[[], None]] = {}
        self._lock = threading.Lock()
        self.is_on = network.is_on_every_address(listener)
        self._name = urlsplit(services.lan_address or "").hostname  # the last that links held
        # From --address. A name, or a router's address, is none of this computer's own.
        self._given_name = None if self._name in network.lan_addresses() else self._name
        services.addresses = self._addresses()

    def _addresses(self) -> Addresses:
        port, https = network.port_of(self._listener), self._https
        if not https:
            return Addresses(port)
        return Addresses(port, network.port_of(https.listener), https.certificate.fingerprint)

    def names(self) -> list[str]:
        """What links may hold, the likeliest first."""
        return [self._given_name] if self._given_name else network.lan_addresses()

    def turn_on(self, name: str = "") -> None:
        """Also follows the computer to a new address. A failure opens nothing."""
        with self._lock:
            if not (names := self.names()):
                raise InputError(NO_NETWORK)
            if name and name not in names:
                raise InputError(f"This computer is no longer at {name}. Choose again.")
            self._listen_on(network.lan_addresses())
            self.is_on = True
            self._name = name or (self._name if self._name in names else names[0])
            self._publish(f"http://{self._name}:{network.port_of(self._listener)}")

    def turn_off(self) -> None:
        with self._lock:
            self.is_on = False
            while self._closers:
                self._closers.popitem()[1]()
            self._server.hang_up_on_others()
            self._publish(None)

    def _listen_on(self, own_addresses: list[str]) -> None:
        https = self._https or self._start_https(own_addresses)
        ports = (self._listener, None), (https.listener, https.certificate.context)
        wanted = {
            (address, network.port_of(listener)): tls
            for listener, tls in ports
            if not network.is_on_every_address(listener)
            for address in own_addresses
        }
        with ExitStack() as unless_all_open:
            new = {
                place: unless_all_open.enter_context(network.listen_at(*place))
                for place in wanted
                if place not in self._closers
            }
            unless_all_open.pop_all()
        for place in self._closers.keys() - wanted.keys():
            self._closers.pop(place)()
        for place, listener in new.items():
            self._closers[place] = self._server.accept(listener, wanted[place])

    def _start_https(self, names: list[str]) -> Https:
        """On loopback, where it stays, so that phones find the same port after every switch."""
        home, port = self._services.store.home, network.port_of(self._listener)
        self._https = https = open_https(home, names, port)
        self._server.accept(https.listener, https.certificate.context)
        return https

    def _publish(self, lan_address: str | None) -> None:
        self._services.addresses = self._addresses()
        self._services.lan_address = lan_address
        self._services.hub.notify(EVERY_PAGE)
