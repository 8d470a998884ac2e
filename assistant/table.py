"""A table: its header and events, checked on the way in and folded on demand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from assistant.audience import Audience
from assistant.errors import InputError, NotAllowedError, explain
from assistant.formats import TableFormat
from assistant.game import Game
from assistant.log import RECORD_VERSION, Event, Header, Void, corrected, voided
from assistant.registry import format_named


def parse_header(raw: object) -> Header:
    if not isinstance(raw, dict) or raw.get("type", "table") != "table":
        raise InputError('expected the table line: an object with "type": "table"')
    version = raw.get("version")
    if isinstance(version, int) and version > RECORD_VERSION:
        raise InputError("this record was made by a newer Tableside: update to open it")
    try:
        header = Header.model_validate({k: v for k, v in raw.items() if v is not None})
    except ValidationError as error:
        raise explain(error) from error
    header = format_named(header.format)[1].complete(header)
    if any(seat > len(header.seats) for seat in header.starters.values()):
        raise InputError(f"starters: this table has seats 1 to {len(header.seats)}")
    return header


def parse_event(header: Header, raw: object, number: int) -> Event:
    """Check what would become event `number`. Breaking a rule of the game is no error."""
    rules = format_named(header.format)[1]
    types: dict[str, type[Event]] = {**rules.event_types, "void": Void}
    kind = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(kind, str) or kind not in types:
        raise InputError(f'an event is an object whose "type" is one of {", ".join(types)}')
    try:
        event = types[kind].model_validate(raw)
    except ValidationError as error:
        raise explain(error) from error
    for earlier in (event.before, event.event if isinstance(event, Void) else None):
        if earlier is not None and earlier >= number:
            raise InputError(f"there is no event {earlier} before this one")
    rules.check_event(header, event)
    return event


@dataclass(frozen=True)
class Table:
    header: Header
    events: Sequence[Event] = ()

    @property
    def game(self) -> Game:
        return format_named(self.header.format)[0]

    @property
    def rules(self) -> TableFormat[Any]:
        return format_named(self.header.format)[1]

    @cached_property
    def state(self) -> Any:
        return self.rules.fold(self.header, corrected(self.events))

    def view(self, audience: Audience) -> dict[str, Any]:
        if audience.seat is not None and not 1 <= audience.seat <= len(self.header.seats):
            raise InputError(f"this table has no seat {audience.seat}")
        return self.rules.view(self.state, audience)

    def log(self, audience: Audience) -> list[dict[str, Any]]:
        """The events in words, newest first, with undone ones marked."""
        undone = voided(self.events)
        return [
            {
                "number": number,
                "type": event.type,
                "seat": getattr(event, "seat", None),
                "text": self.rules.describe(self.state, number, event, audience),
                "undone_by": undone.get(number),
            }
            for number, event in reversed(list(enumerate(self.events, 1)))
            if not isinstance(event, Void)
        ]

    def authorise(self, event: Event, audience: Audience) -> None:
        """A seat may report its own play and take it back, and nothing else."""
        if audience.runs_the_table:
            return
        while isinstance(event, Void):
            event = self.events[event.event - 1]
        if audience.seat is None or not self.rules.seat_may_send(audience.seat, event):
            raise NotAllowedError("Only the host or a judge can do that.")
