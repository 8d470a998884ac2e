"""What several commands need: the data folder, and notes for the user."""

import click

from assistant.store import Store, default_home


def open_store() -> Store:
    store = Store(default_home())
    click.get_current_context().call_on_close(store.close)
    return store


def warn(*notes: str) -> None:
    """To standard error, so that a command's output can be piped. An empty note is left out."""
    for note in filter(None, notes):
        click.echo(note, err=True)
