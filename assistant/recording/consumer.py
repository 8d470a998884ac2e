"""Reading cards for something other than a table, such as a deck check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ScanConsumer:
    """Something other than a table that wants every label a camera reads, each once."""

    id: str
    purpose: str  # follows "is reading for"
    known: Sequence[str]
    receive: Callable[[list[str]], bool]  # False leaves the labels for the next consumer
    private: bool = False  # its picture stays off the host's pages
