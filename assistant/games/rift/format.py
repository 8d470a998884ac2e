"""The Dimensional Rift draft as a table format."""

from collections.abc import Callable, Sequence
from typing import Any

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.draft.seat_entries import answers_own_question
from assistant.games.rift import events, outcome, seat_entries, setup
from assistant.games.rift.interpret import JOBS, interpret
from assistant.games.rift.state import RiftTable
from assistant.games.rift.view import describe, rift_view
from assistant.rules.audience import JUDGE, Audience
from assistant.rules.formats import TableFormat, check_exists, parse_settings
from assistant.rules.log import Event, Header


class RiftDraft(TableFormat[RiftTable]):
    id = setup.FORMAT
    event_types = events.EVENT_TYPES
    camera_jobs = JOBS
    interpret = staticmethod(interpret)
    drafted = staticmethod(outcome.drafted)
    replay = staticmethod(seat_entries.replay)
    seat_may_undo = staticmethod(seat_entries.may_undo)

    def complete(self, header: Header) -> Header:
        if len(header.seats) != len(events.SEATS):
            raise InputError("seats: Dimensional Rift is for 2 players")
        frozen = parse_settings(events.RiftSettings, header.settings)
        return header.model_copy(update={"settings": frozen.model_dump(exclude_none=True)})

    def with_card_data(self, header: Header, catalog: Callable[[], Catalog]) -> Header:
        return setup.with_faction_cards(header, catalog())

    def check_event(self, header: Header, event: Event) -> None:
        check_exists("seat", getattr(event, "seat", None), len(events.SEATS))
        method = header.settings["method"]
        is_drafted = method == "draft"
        if isinstance(event, events.Built) and is_drafted:
            raise InputError("this table's decks are drafted, card by card")
        if isinstance(event, events.Built) and event.drawn != (method == "random"):
            raise InputError('"drawn" must be true for a random deck, and for no other')
        if isinstance(event, events.Move | events.PileRegistered) and not is_drafted:
            raise InputError("this table has no draft")

    def seat_may_send(self, seat: int, event: Event) -> bool:
        """Not what Tableside drew: a seat could otherwise undo it until it liked the outcome."""
        is_play = isinstance(event, events.Move | events.Built | events.PileRegistered)
        is_own = getattr(event, "seat", None) == seat and not getattr(event, "drawn", False)
        return (is_play and is_own) or answers_own_question(seat, event)

    def from_seat(self, seat: int, event: Event) -> Event:
        return event.model_copy(update={"own": True}) if isinstance(event, events.Move) else event

    def every_finding(self, state: RiftTable) -> Sequence[Finding]:
        return [
            *seat_entries.findings_for(state.in_full, JUDGE),
            *seat_entries.findings_for(state, JUDGE),
        ]

    def view(self, state: RiftTable, audience: Audience) -> dict[str, Any]:
        return rift_view(state.in_full if audience == JUDGE else state, audience)

    def describe(self, state: RiftTable, number: int, event: Event, audience: Audience) -> str:
        return describe(state, event, audience)
