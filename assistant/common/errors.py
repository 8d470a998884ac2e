"""Errors whose messages are written for the person who gave the input."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails


class InputError(ValueError):
    """Input that can't be used. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems

    def at(self, place: str) -> "InputError":
        return InputError(*(f"{place}: {problem}" for problem in self.problems))


class NotFoundError(InputError):
    """The table, collection or link that was named doesn't exist."""


class NotAllowedError(Exception):
    """The input is well formed, but this audience may not give it or see the answer."""


class StorageError(Exception):
    """The data folder can't be read or written. Nothing was changed."""


@contextmanager
def explained(place: str = "") -> Iterator[None]:
    """Puts pydantic's complaints in plain words, and `place` in front of each problem."""
    try:
        yield
    except ValidationError as error:
        problems = InputError(*map(_in_words, error.errors()[:10]))
        raise (problems.at(place) if place else problems) from error
    except InputError as error:
        if not place:
            raise
        raise error.at(place) from error


def _in_words(detail: ErrorDetails) -> str:
    field, cause = ".".join(map(str, detail["loc"])), detail["msg"].removeprefix("Value error, ")
    return f"{field}: {cause}" if field else cause
