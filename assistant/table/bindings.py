"""Which card is in which sleeve at one table, and who may say so."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.common.errors import InputError, NotAllowedError
from assistant.labels.payloads import is_blank, is_our_label
from assistant.rules.audience import Audience
from assistant.rules.formats import check_exists
from assistant.rules.log import Bind, Event, Header, corrected, of_kind


class Binding(NamedTuple):
    event: int
    card: str
    seat: int | None  # None is the host


def bindings(events: Sequence[Event]) -> dict[str, Binding]:
    """By label. A sleeve's latest binding holds for the whole log, earlier scans included."""
    if not of_kind(Bind, events):
        return {}
    return {
        event.label: Binding(number, event.card, event.seat)
        for number, event in corrected(events)
        if isinstance(event, Bind)
    }


def check_bind(line: Header, event: Bind) -> None:
    check_exists("seat", event.seat, len(line.seats))
    if not is_blank(event.label) and (event.label in line.labels or is_our_label(event.label)):
        raise InputError("label: only a blank label can be told which card it holds")


def check_seat_may_bind(line: Header, events: Sequence[Event], bind: Bind, seat: int) -> None:
    """A seat may neither change nor undo what another has said. The refusal names no card."""
    if bind.seat != seat:
        raise NotAllowedError("Only the host or a judge can do that.")
    standing = bindings(events).get(bind.label)
    owner = standing.seat if standing else line.starters.get(bind.label, seat)
    if owner != seat:
        raise NotAllowedError(
            "Somebody else has named that sleeve. Check its number, or ask the host to change it."
        )


def describe_bind(header: Header, event: Bind, audience: Audience, again: bool) -> str:
    who = header.who(event.seat) if event.seat else "The host"
    text = f"{who} named a sleeve's card{' again' if again else ''}"
    may_see = audience.sees_cards_of(event.seat) if event.seat else audience.role == "judge"
    return f"{text}: {header.card(event.card).title}" if may_see else text
