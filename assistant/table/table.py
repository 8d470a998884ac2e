"""A table: its header and events, checked on the way in and replayed on demand."""

from collections.abc import Container, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from assistant.common.errors import InputError, NotAllowedError, explained
from assistant.games.registry import format_named
from assistant.rules.audience import Audience
from assistant.rules.formats import TableFormat
from assistant.rules.game import Game
from assistant.rules.log import (
    MAX_EVENTS,
    RECORD_VERSION,
    Bind,
    Event,
    Header,
    Void,
    corrected,
    of_kind,
    voided,
)
from assistant.table.bindings import (
    Binding,
    bindings,
    check_bind,
    check_seat_may_bind,
    describe_bind,
)
from assistant.table.log_lines import Line, LogLines
from assistant.table.settling import Causes, lapsed


def parse_header(raw: object) -> Header:
    if not isinstance(raw, dict) or raw.get("type", "table") != "table":
        raise InputError('expected the table line: an object with "type": "table"')
    version = raw.get("version")
    if isinstance(version, int) and version > RECORD_VERSION:
        raise InputError("this record was made by a newer Tableside: update to open it")
    with explained():
        header = Header.model_validate({k: v for k, v in raw.items() if v is not None})
    header = format_named(header.format)[1].complete(header)
    if any(seat > len(header.seats) for seat in header.starters.values()):
        raise InputError(f"starters: this table has seats 1 to {len(header.seats)}")
    return header


def parse_event(header: Header, raw: object, number: int) -> Event:
    """Check what would become event `number`. Breaking a rule of the game is no error."""
    if number > MAX_EVENTS:
        raise InputError(f"a table holds at most {MAX_EVENTS:,} events")
    rules = format_named(header.format)[1]
    types: dict[str, type[Event]] = {**rules.event_types, "void": Void, "bind": Bind}
    kind = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(kind, str) or kind not in types:
        raise InputError(f'an event is an object whose "type" is one of {", ".join(types)}')
    with explained():
        event = types[kind].model_validate(raw)
    for earlier in (event.before, event.event if isinstance(event, Void) else None):
        if earlier is not None and earlier >= number:
            raise InputError(f"there is no event {earlier} before this one")
    if isinstance(event, Bind):
        check_bind(header, event)
    else:
        rules.check_event(header, event)
    return event


@dataclass
class _Replayed:
    """The latest state known of a table, with how many of its events that covers."""

    latest: tuple[Any, int] | None = None


@dataclass(frozen=True)
class Table:
    line: Header  # as it is stored
    events: Sequence[Event] = ()
    _replayed: _Replayed = field(default_factory=_Replayed, compare=False, repr=False)
    _past_findings: dict[int, Causes] = field(default_factory=dict, compare=False, repr=False)

    def followed_by(self, event: Event, line: Header) -> "Table":
        """With one more event, and the table line that it needs."""
        is_plain = line is self.line and not (event.before or isinstance(event, Void | Bind))
        replayed = copy(self._replayed) if is_plain else _Replayed()
        return Table(line, [*self.events, event], replayed, dict(self._past_findings))

    @cached_property
    def bindings(self) -> dict[str, Binding]:
        return bindings(self.events)

    @cached_property
    def header(self) -> Header:
        """With the sleeves named here among its labels, so that no format need know of them."""
        cards = {label: binding.card for label, binding in self.bindings.items()}
        return self.line.binding(cards) if cards else self.line

    @property
    def game(self) -> Game:
        return format_named(self.line.format)[0]

    @property
    def rules(self) -> TableFormat[Any]:
        return format_named(self.line.format)[1]

    @cached_property
    def state(self) -> Any:
        state = None
        if self._replayed.latest:
            earlier, known = self._replayed.latest
            state = self.rules.replay_more(earlier, list(enumerate(self.events[known:], known + 1)))
        if state is None:
            state = self._replay(without=lapsed(self.events, self._findings_after))
        self._replayed.latest = state, len(self.events)
        return state

    def _replay(self, without: Container[int] = ()) -> Any:
        play = [
            (number, event)
            for number, event in corrected(self.events)
            if type(event) is not Bind and number not in without
        ]
        return self.rules.replay(self.header, play)

    def _findings_after(self, events: int) -> Causes:
        if events not in self._past_findings:
            then = self.rules.every_finding(Table(self.line, self.events[:events])._replay())
            self._past_findings[events] = {finding.id: finding.event for finding in then}
        return self._past_findings[events]

    @property
    def has_secrets(self) -> bool:
        """Its record also tells which card a seat said was in a sleeve, even if that was undone."""
        if self.state.has_secrets:
            return True
        return not self.state.finished and any(bind.seat for _, bind in of_kind(Bind, self.events))

    def view(self, audience: Audience) -> dict[str, Any]:
        if audience.seat is not None and not 1 <= audience.seat <= len(self.header.seats):
            raise InputError(f"this table has no seat {audience.seat}")
        return self.rules.view(self.state, audience)

    def lines(self, audience: Audience) -> LogLines:
        """The events in words, newest first, with undone ones marked."""
        describe = partial(self._describe, audience=audience)
        return LogLines(
            self.events, *self._logged, describe, lambda n: self.rules.consequences(self.state, n)
        )

    @cached_property
    def _logged(self) -> tuple[Sequence[int], Mapping[int, int]]:
        """The numbers of the events that have a line, and which of them are undone."""
        numbers, undone = range(len(self.events), 0, -1), voided(self.events)
        if not undone:
            return numbers, undone
        return [n for n in numbers if not isinstance(self.events[n - 1], Void)], undone

    def log(self, audience: Audience) -> list[Line]:
        return list(self.lines(audience))

    def _describe(self, number: int, event: Event, audience: Audience) -> str:
        if not isinstance(event, Bind):
            return self.rules.describe(self.state, number, event, audience)
        again = event.label in self.line.labels or number > self._first_bound[event.label]
        return describe_bind(self.state.header, event, audience, again)

    @cached_property
    def _first_bound(self) -> dict[str, int]:
        return {event.label: number for number, event in reversed(of_kind(Bind, self.events))}

    def as_sent_by(self, event: Event, audience: Audience) -> Event:
        """The event to store, if this audience may send it."""
        self.authorise(event, audience)
        return self.rules.from_seat(audience.seat, event) if audience.seat else event

    def authorise(self, event: Event, audience: Audience) -> None:
        """A seat may report its own play and take it back, and nothing else."""
        if audience.runs_the_table:
            return
        undone = None
        while isinstance(event, Void):
            undone, event = event.event, self.events[event.event - 1]
        if audience.seat is not None and isinstance(event, Bind):
            check_seat_may_bind(self.line, self.events, event, audience.seat)
        elif audience.seat is None or not self.rules.seat_may_send(audience.seat, event):
            raise NotAllowedError("Only the host or a judge can do that.")
        if undone and not self.rules.seat_may_undo(self.state, undone):
            raise NotAllowedError(
                "That has been checked against the table, so only the host can undo it now."
            )
