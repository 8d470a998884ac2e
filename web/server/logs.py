"""What the server prints when something goes wrong, which people paste into bug reports."""

import logging

from assistant.store.tokens import without_tokens


class _WithoutTokens(logging.Formatter):
    """Flask names the address that failed, and an exception may quote anything."""

    def format(self, record: logging.LogRecord) -> str:
        return without_tokens(super().format(record))


def start_logging() -> None:
    """Flask and uvicorn then add no handlers of their own."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutTokens("%(asctime)s %(message)s", "%H:%M:%S"))
    logging.basicConfig(handlers=[handler])
