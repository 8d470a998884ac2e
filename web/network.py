"""This computer's ports and addresses."""

import ipaddress
import os
import socket

import psutil

from assistant.errors import InputError

DEFAULT_PORT = 8747


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def listen(port: int, lan: bool, option: str = "--port") -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=512)
    except OSError as error:
        raise InputError(
            f"port {port} can't be used ({os.strerror(error.errno or 0)}). If Tableside is already "
            f"running, use that window; or choose another with {option}"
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
