"""What every source gives."""

from collections.abc import Iterator

from scanner.pixels import Array

Frame = Array
Frames = Iterator[tuple[Frame, float | None]]  # a recording says when; live frames are now


class SourceError(Exception):
    """A source that gives no picture. The message is fit to show to the user."""
