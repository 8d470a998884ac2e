"""A table's log for reading, newest first. A line is put into words only when it is read."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from assistant.log import Event

Line = dict[str, Any]


@dataclass(frozen=True)
class LogLines:
    _events: Sequence[tuple[int, Event]]
    _undone: Mapping[int, int]
    _describe: Callable[[int, Event], str]

    def __len__(self) -> int:
        return len(self._events)

    def __getitem__(self, part: slice) -> "LogLines":
        return replace(self, _events=self._events[part])

    def __iter__(self) -> Iterator[Line]:
        for number, event in self._events:
            yield {
                "number": number,
                "type": event.type,
                "seat": getattr(event, "seat", None),
                "text": self._describe(number, event),
                "undone_by": self._undone.get(number),
            }

    def of(self, types: Container[str], seat: int | None = None) -> "LogLines":
        """Those of these types, and with a seat, only its own."""
        kept = [pair for pair in self._events if pair[1].type in types]
        if seat:
            kept = [pair for pair in kept if getattr(pair[1], "seat", None) == seat]
        return replace(self, _events=kept)

    @property
    def standing(self) -> "LogLines":
        return replace(self, _events=[x for x in self._events if x[0] not in self._undone])

    def numbered(self, number: int) -> Line | None:
        return next(iter(replace(self, _events=[x for x in self._events if x[0] == number])), None)
