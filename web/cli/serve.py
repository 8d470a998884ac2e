"""`tableside serve`, `demo` and `token`."""

import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click

from assistant.audience import HOST, Audience
from assistant.store import default_home
from web.cli.home import open_store
from web.games.registry import KITS
from web.server import DEFAULT_PORT, Server, lan_addresses, listen
from web.services import Services

PORT = click.IntRange(0, 65535)
no_browser = click.option("--no-browser", is_flag=True, help="Don't open the dashboard.")


def _run(services: Services, listener: socket.socket, browser: bool) -> None:
    port = listener.getsockname()[1]
    link = f"http://127.0.0.1:{port}/signin/{services.store.tokens.issue(HOST)}"
    click.echo(f"Tableside is running. The host's sign-in link, to keep private:\n\n  {link}\n")
    if services.lan_address:
        click.echo(f"Other devices on this network can watch at {services.lan_address}/\n")
    click.echo("Press Ctrl+C to stop.")
    if browser:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    # uvicorn raises the signal again once it has stopped, which would skip our clean-up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with suppress(KeyboardInterrupt):
        Server(services).run([listener])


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
@no_browser
def serve(port: int, lan: bool, sources: tuple[str, ...], no_browser: bool) -> None:
    """Run the dashboard."""
    with listen(port, lan) as listener, closing(Services.open(default_home())) as services:
        if lan and (addresses := lan_addresses()):
            services.lan_address = f"http://{addresses[0]}:{listener.getsockname()[1]}"
        elif lan:
            click.echo("This computer is on no network. Join one, then start again.", err=True)
        services.cameras.open_remembered()
        for source in sources:
            services.cameras.add(source)
        _run(services, listener, not no_browser)


@click.command()
@click.option("--port", type=PORT, default=DEFAULT_PORT + 1, show_default=True)
@click.option(
    "--game",
    type=click.Choice(list(dict.fromkeys(kit.demo for kit in KITS if kit.demo))),
    default=KITS[0].demo,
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
        for kit in KITS:
            if kit.demo == game and kit.start_demo:
                kit.start_demo(services)
        _run(services, listener, not no_browser)


@click.command()
@click.argument("role", type=click.Choice(["judge"]))
def token(role: str) -> None:
    """Print a bearer token for the HTTP API. A judge sees every hidden card."""
    click.echo(open_store().tokens.issue(Audience.parse(role)))
