"""Where other devices find this server."""

from urllib.parse import urlsplit

import segno
from flask import request

from web.common.services import services

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def shared_link(path: str) -> str:
    """For a QR code. It is plain HTTP, so that our page can explain the warning before it comes."""
    return (services().lan_address or request.host_url.rstrip("/")) + path


def qr_link(path: str) -> tuple[str, str]:
    """The address that a phone can reach, and its QR code as a data URI."""
    link = shared_link(path)
    return link, segno.make_qr(link, error="M").svg_data_uri(scale=8, light="#fff")


def over_https(link: str) -> str | None:
    parts, port = urlsplit(link), services().addresses.https_port
    secure = parts._replace(scheme="https", netloc=f"{parts.hostname}:{port}")
    return secure.geturl() if port else None


def is_on_loopback() -> bool:
    return urlsplit(request.host_url).hostname in LOOPBACK_NAMES


def secure_link() -> str | None:
    """This page over HTTPS, if the browser needs that before it will open its camera."""
    return None if request.is_secure or is_on_loopback() else over_https(request.url)
