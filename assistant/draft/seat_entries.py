"""Entries that a seat sends for itself: when it may undo them, and who may read their findings.

A seat could learn where a card is by entering it, reading the findings and undoing the entry. So
such findings stay private, or the entry can no longer be undone.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from assistant.common import words
from assistant.common.findings import Finding
from assistant.draft import card_findings, events
from assistant.draft.doubles import DoubleEntries
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.rules.audience import Audience
from assistant.rules.log import Event, Settled

ENTERED_TWICE = "entered-twice"


class PrivateFinding(NamedTuple):
    """The judge reads them all, and so does everyone once the draft is published."""

    finding: Finding
    seat: int | None = None  # who reads it too


def stamped(event: Event) -> Event:
    """The event marked as `own`, which is how it is stored when a seat sends it."""
    is_pick = isinstance(event, events.Pick | events.Pile)
    return event.model_copy(update={"own": True}) if is_pick else event


def answers_own_question(seat: int, event: Event) -> bool:
    return isinstance(event, Settled) and event.finding.startswith(f"{ENTERED_TWICE}:0:{seat}:")


def may_undo(
    draft: Draft, number: int, public: Sequence[Finding], private: Sequence[PrivateFinding]
) -> bool:
    """A seat can't take back an entry that may have told it something about others' cards."""
    if any(f.code == ENTERED_TWICE and f.event == number for f, _ in private):
        return True
    if number in draft.own_packs:  # which cards it left out tells that they had been picked
        if draft.has_bare_packs:
            opened = draft.own_packs[number]
            # False titles would show which of them others have picked, once they have a second.
            return all(
                len(s.takes) <= (opened - 1) * draft.pack_size + 1 for s in draft.seats.values()
            )
        return draft.takers.keys() <= draft.packs_holding.keys()
    takes = [take for take in draft.takes if take.event == number]
    has_labels = draft.packs or draft.takers
    if has_labels and any(take.time <= draft.closed_at(take.seat) for take in takes):
        return False
    # Even a gap says how far away the card's pack is.
    told = {seat for f in public if f.booster or f.event == number for seat in f.seats}
    return not any(take.seat in told and _is_from_a_strange_pack(draft, take) for take in takes)


def _is_from_a_strange_pack(draft: Draft, take: TakenCard) -> bool:
    others = (other for other in draft.seats[take.seat].takes if other.event != take.event)
    held = take.pack and any(other.pack is take.pack for other in others)
    return take.own and bool(take.label) and not held


def private_findings(draft: Draft, doubles: DoubleEntries) -> Iterator[PrivateFinding]:
    yield from map(PrivateFinding, card_findings.taken_twice(draft, still_open=True))
    for take in doubles.in_doubt:
        copies = [other for other in draft.seats[take.seat].takes if other.card == take.card]
        title = draft.header.card(take.card or "").title
        question = Finding(
            ENTERED_TWICE,
            "gap",
            f"{title} was typed for {draft.header.who(take.seat)}, and entered a second time. "
            "Is that one card, or two?",
            "Count the copies in the pile. Until this is answered, it counts as two.",
            (take.seat,),
            event=take.event,
            key=f"{take.card}:{copies.index(take)}"[-100:],
        )
        yield PrivateFinding(question, take.seat)
    for number, seat in draft.seats.items():
        if seat.listed and (extra := len(seat.cards) - seat.count) > 0:
            warning = Finding(
                "not-in-list",
                "warning",
                f"{draft.header.who(number)} has {words.count(extra, 'card')} recorded that the "
                "listed pool lacks.",
                "Undo the entry that is wrong, or list the whole pool again.",
                (number,),
                cases=extra,
            )
            yield PrivateFinding(warning, number)


def as_json(
    draft: Draft, findings: Sequence[PrivateFinding], audience: Audience
) -> list[dict[str, Any]]:
    return [
        finding.as_json(draft.settled) | {"booster": finding.booster}
        for finding, seat in findings
        if draft.published or audience.role == "judge" or (seat and audience.seat == seat)
    ]
