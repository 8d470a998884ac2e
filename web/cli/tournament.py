"""`tableside standings`."""

import click

COMMANDS: list[click.Command] = []
