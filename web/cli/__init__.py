"""The `tableside` command."""

import io
import os
import sys

import click

from assistant.common.errors import InputError, StorageError


class _Tableside(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (InputError, StorageError) as error:
            click.echo(str(error), err=True)
            ctx.exit(2)


def main() -> None:
    # We explain a missing camera or a bad video ourselves. OpenCV reads these when it is loaded.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    build()()


def build() -> click.Group:
    from web.cli import cards, care, cube, deck, labels, replay, scan, serve, tournament

    commands = [serve.demo, serve.serve, serve.token, cards.cards, labels.labels, deck.deck]
    commands += [care.doctor, care.backup, care.restore]
    commands += [scan.scan, replay.replay, tournament.print_standings, cube.cube]
    about = "Follow card games played with real cards. Start with `tableside demo`."
    group = _Tableside("tableside", commands, help=about)
    return click.version_option(package_name="tableside")(group)
