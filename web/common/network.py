"""This computer's ports and addresses."""

import ipaddress
import os
import socket
from dataclasses import dataclass

import psutil

from assistant.common.errors import InputError

DEFAULT_PORT, HIGHEST_PORT = 8747, 65535
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
BACKLOG = 512


@dataclass(frozen=True)
class Addresses:
    http_port: int | None = None
    https_port: int | None = None
    fingerprint: str = ""  # of the certificate


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def is_on_every_address(listener: socket.socket) -> bool:
    return bool(listener.getsockname()[0] == EVERY_ADDRESS)


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def listen(port: int, lan: bool, option: str = "--port") -> socket.socket:
    try:
        return socket.create_server((EVERY_ADDRESS if lan else LOOPBACK, port), backlog=BACKLOG)
    except OSError as error:
        raise InputError(
            f"port {port} can't be used ({os.strerror(error.errno or 0)}). If Tableside is already "
            f"running, use that window; or choose another with {option}"
        ) from error


def listen_at(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), backlog=BACKLOG)
    except OSError as error:
        raise InputError(
            f"Port {port} at {address} can't be used ({os.strerror(error.errno or 0)}). Close the "
            "program that has it and try again, or start Tableside with another --port."
        ) from error


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest for a venue's Wi-Fi first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
