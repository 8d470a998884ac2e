"""A table's log for reading, newest first. A line is put into words only when it is read."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from assistant.rules.log import Event

Line = dict[str, Any]


@dataclass(frozen=True)
class LogLines:
    _events: Sequence[Event]  # the whole log
    _numbers: Sequence[int]
    _undone: Mapping[int, int]
    _describe: Callable[[int, Event], str]
    _consequences: Callable[[int], Sequence[Line]]

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, part: slice) -> "LogLines":
        return replace(self, _numbers=self._numbers[part])

    def __iter__(self) -> Iterator[Line]:
        for number in self._numbers:
            event = self._events[number - 1]
            yield {
                "number": number,
                "type": event.type,
                "seat": getattr(event, "seat", None),
                "text": self._describe(number, event),
                "consequences": self._consequences(number),
                "undone_by": self._undone.get(number),
            }

    def of(self, types: Container[str], seat: int | None = None) -> "LogLines":
        """Those of these types, and with a seat, only its own."""
        kept = [n for n in self._numbers if self._events[n - 1].type in types]
        if seat:
            kept = [n for n in kept if getattr(self._events[n - 1], "seat", None) == seat]
        return replace(self, _numbers=kept)

    @property
    def standing(self) -> "LogLines":
        return replace(self, _numbers=[n for n in self._numbers if n not in self._undone])

    def numbered(self, number: int) -> Line | None:
        return next(iter(replace(self, _numbers=[number]))) if number in self._numbers else None
