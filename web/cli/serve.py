"""`tableside serve`, `demo` and `token`."""

import gc
import re
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click

from assistant.common.errors import InputError, StorageError
from assistant.games.registry import format_named
from assistant.rules.audience import Audience
from assistant.store import backups, default_home, lock
from web.cli.home import open_store, warn
from web.common.certificate import load_certificate
from web.common.network import DEFAULT_PORT, HIGHEST_PORT, lan_addresses, listen, port_of
from web.common.services import Services
from web.demo.images import install_images
from web.games.registry import FORMAT_UIS
from web.phones.https import Https, open_https
from web.server.asgi import Server

PORT = click.IntRange(0, HIGHEST_PORT)
FILE = click.Path(path_type=Path)
# A garbage collection stops every page. These keep the young ones short, and the full ones rare.
COLLECTION_THRESHOLDS = 3000, 3, 200
# How long a busy thread may keep the interpreter. Storing an event waits for it a dozen times.
SWITCH_SECONDS = 0.001
no_browser = click.option("--no-browser", is_flag=True, help="Don't open the dashboard.")


def _run(
    services: Services, listener: socket.socket, browser: bool, https: Https | None = None
) -> None:
    port = port_of(listener)
    link = f"http://127.0.0.1:{port}/signin/{services.store.tokens.new_sign_in()}"
    click.echo(f"Tableside is running. The host's sign-in link, to keep private:\n\n  {link}\n")
    if services.lan_address:
        click.echo(f"Other devices on this network can watch at {services.lan_address}/\n")
    if https:
        name = urlsplit(services.lan_address or link).hostname
        click.echo(f"Phones' cameras use https://{name}:{port_of(https.listener)}/\n")
    click.echo("Press Ctrl+C to stop.")
    if browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    # uvicorn raises the signal again once it has stopped, which would skip our clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    server = Server(services, https)
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # the code is never garbage
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _back_up_daily(home: Path) -> None:
    try:
        backups.make_daily(home / backups.DATABASE)
    except StorageError as error:  # the table won't wait
        warn(f"Today's backup failed. {error}")


def _lan_names(address: str | None) -> list[str]:
    if address and not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", address, re.I | re.A):
        raise InputError(f'--address: "{address}" is no host name or IPv4 address')
    names = [address.lower()] if address else lan_addresses()
    if not names:
        warn("This computer is on no network. Join one, then open Phones.")
    return names


@click.command()
@click.option("--port", type=PORT, default=DEFAULT_PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones and other computers connect.")
@click.option(
    "--camera",
    "sources",
    metavar="SOURCE",
    multiple=True,
    help="An index, a video file, a folder of pictures or a stream URL. May be repeated.",
)
@click.option("--address", help="With --lan: the name or address to put in links.")
@click.option("--https-port", type=PORT, help="For phones' cameras.  [default: --port + 2]")
@click.option("--cert", type=FILE, help="Your own certificate for HTTPS, as PEM.")
@click.option("--key", type=FILE, help="Its private key, if that is in a file of its own.")
@no_browser
def serve(
    port: int,
    lan: bool,
    sources: tuple[str, ...],
    address: str | None,
    https_port: int | None,
    cert: Path | None,
    key: Path | None,
    no_browser: bool,
) -> None:
    """Run the dashboard."""
    if key and not cert:
        raise InputError("--key needs --cert")
    if address and not lan:
        raise InputError("--address needs --lan")
    names = _lan_names(address) if lan else []
    own_certificate, https = load_certificate(cert, key) if cert else None, None
    with ExitStack() as stack:
        stack.enter_context(lock.serving(default_home()))
        listener = stack.enter_context(listen(port, lan))
        services = stack.enter_context(closing(Services.open(default_home())))
        _back_up_daily(default_home())
        if names:
            services.lan_address = f"http://{names[0]}:{port_of(listener)}"
        if lan or cert or https_port is not None:
            https = open_https(default_home(), names, port, lan, https_port, own_certificate)
            stack.enter_context(https.listener)
        services.cameras.open_remembered()
        for source in sources:
            services.cameras.add(source)
        _run(services, listener, not no_browser, https)


@click.command()
@click.option("--port", type=PORT, default=DEFAULT_PORT + 1, show_default=True)
@click.option(
    "--game",
    type=click.Choice(list(dict.fromkeys(ui.demo for ui in FORMAT_UIS if ui.demo))),
    default=FORMAT_UIS[0].demo,
    show_default=True,
)
@no_browser
def demo(port: int, game: str, no_browser: bool) -> None:
    """Watch play with built-in cards through a simulated camera. Nothing is kept."""
    with (
        listen(port, lan=False) as listener,
        tempfile.TemporaryDirectory(prefix="tableside-demo-") as home,
        closing(Services.open(Path(home))) as services,
    ):
        services.is_demo = True
        played = next(format_named(ui.format)[0] for ui in FORMAT_UIS if ui.demo == game)
        services.demo_game = played.id
        install_images(services.faces, played.id, services.store.cards.catalog(played).demo)
        for ui in FORMAT_UIS:
            if ui.demo == game and ui.start_demo:
                ui.start_demo(services)
            if ui.demo == game and ui.demo_history:
                ui.demo_history(services.store)
        _run(services, listener, not no_browser)


@click.command()
@click.argument("role", type=click.Choice(["judge"]))
def token(role: str) -> None:
    """Print a bearer token for the HTTP API. A judge sees every hidden card."""
    click.echo(open_store().tokens.issue(Audience.parse(role)))
