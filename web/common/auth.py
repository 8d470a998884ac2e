"""Who is asking, and whether the request really comes from them."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Response, abort, request

from assistant.rules.audience import HOST, PUBLIC, Audience
from web.common import cookies
from web.common.services import services

COOKIE_DAYS = 30
SIGN_IN = "This is for the host. Open the sign-in link that Tableside printed when it started."


def _cookie_name(table_id: str | None) -> str:
    # Browsers share cookies between ports, and the demo may run beside the real thing.
    # HTTPS goes by the HTTP port, so that a plain sign-in holds for both.
    port = services().addresses.http_port or urlsplit(request.host_url).port
    return f"tableside_seat_{table_id}" if table_id else f"tableside_host_{port}"


def remember(response: Response, token: str, table_id: str | None = None) -> None:
    seconds = COOKIE_DAYS * 24 * 3600
    ends_plain = _from_cookie(table_id) != HOST  # the host stays signed in at both addresses
    cookies.keep(response, _cookie_name(table_id), token, seconds, ends_plain)


def _holder(token: str, table_id: str | None) -> Audience | None:
    """Looked up once a request, though a page asks several times."""
    known: dict[object, Audience | None] = request.environ.setdefault("tableside.holders", {})
    if (token, table_id) not in known:
        known[token, table_id] = services().store.tokens.audience(token, table_id)
    return known[token, table_id]


def _from_cookie(table_id: str | None) -> Audience:
    holders = (_holder(token, table_id) for token in cookies.values(_cookie_name(table_id)))
    return next(filter(None, holders), PUBLIC)


def _from_bearer(table_id: str | None) -> Audience | None:
    if "Authorization" not in request.headers:
        return None
    scheme, _, token = request.headers["Authorization"].partition(" ")
    found = _holder(token.strip(), table_id)
    if scheme.lower() != "bearer" or found is None:
        abort(401, "That token is not valid. `tableside token judge` prints a new one.")
    return found


def audience(table_id: str | None = None) -> Audience:
    if found := _from_bearer(table_id):
        return found
    host = _from_cookie(None)
    return host if host != PUBLIC else _from_cookie(table_id)


def own_seat(table_id: str) -> int | None:
    """The seat that this browser has claimed, which the host's own browser may have too."""
    return (_from_bearer(table_id) or _from_cookie(table_id)).seat


def require_staff() -> Audience:
    who = audience()
    if not who.runs_the_table:
        abort(403 if "Authorization" in request.headers else 401, SIGN_IN)
    return who


def staff_name() -> str:
    """Who to record as having judged: the name on their link, if it has one."""
    if require_staff() == HOST:
        return "Host"
    names = map(services().store.tokens.judges_name, cookies.values(_cookie_name(None)))
    return next(filter(None, names), "A judge")


def sender_for(table_id: str, seat: int) -> Audience:
    """Who acts for this seat: the seat itself from its own page, or else the host or a judge."""
    return Audience("seat", seat) if seat == own_seat(table_id) else require_staff()


def require_host() -> None:
    if require_staff() != HOST:
        abort(403, SIGN_IN)


def guard() -> None:
    """Keep other websites from reaching this server through a visitor's browser."""
    if not _is_our_name(urlsplit(request.host_url).hostname or ""):
        abort(400, "Open Tableside by this computer's address, as printed when it started.")
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        origin = request.headers.get("Origin", request.host_url)
        if origin.rstrip("/") != request.host_url.rstrip("/"):
            abort(403, "That request came from another website.")


def _is_our_name(name: str) -> bool:
    own = socket.gethostname().lower()
    given = urlsplit(services().lan_address or "//localhost").hostname
    if name in ("localhost", given, own, f"{own.removesuffix('.local')}.local"):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
