"""The data folder, for a command that needs it."""

import click

from assistant.store import Store, default_home


def open_store() -> Store:
    store = Store(default_home())
    click.get_current_context().call_on_close(store.close)
    return store
