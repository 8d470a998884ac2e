"""Errors whose messages are written for the person who gave the input."""

from pydantic import ValidationError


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


def explain(error: ValidationError) -> InputError:
    """Pydantic's complaints in plain words."""
    problems = []
    for detail in error.errors()[:10]:
        field = ".".join(str(part) for part in detail["loc"])
        cause = detail["msg"].removeprefix("Value error, ")
        problems.append(f"{field}: {cause}" if field else cause)
    return InputError(*problems)
