"""Sealed: each player opens eight packs and keeps them."""

from collections.abc import Sequence
from typing import Any

from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.draft import events, seat_entries
from assistant.draft.card_findings import taken_twice
from assistant.draft.in_view import cards_shown
from assistant.draft.sealed import Pools, Removed, added_to_a_pool
from assistant.draft.view import describe, sees_everything
from assistant.games.destiny import pools, rivals
from assistant.games.destiny.deck_rules import SEALED
from assistant.games.destiny.events import SEALED_EVENTS, SealedSettings
from assistant.rules.audience import Audience
from assistant.rules.formats import CameraRole, Outcome, TableFormat, check_exists, parse_settings
from assistant.rules.log import Event, Header, Log, Published
from assistant.sightings.sighting import Sighting

JOBS = {"piles": "Pools"}
OWN_EVENTS = events.Pick, events.Pile, events.PoolListed, Removed


class SealedState:
    def __init__(self, header: Header, log: Log) -> None:
        size = header.settings["packs"] * rivals.CARDS_A_PACK
        entered = Pools(header, size).replay(log)
        doubles = entered.doubles()
        self.draft = entered.without(doubles.proved)
        self.header = self.draft.header
        self.findings = [*taken_twice(self.draft), *pools.size_findings(self.draft)]
        self.private_findings = list(seat_entries.private_findings(self.draft, doubles))
        counts = [seat.count for seat in self.draft.seats.values()]
        self._whole = sum(count >= self.draft.pool_size for count in counts)
        self.finished = self.draft.published or self._whole == len(counts)
        self.in_progress = any(counts) and not self.finished
        self.has_secrets = not self.draft.published

    @property
    def stage(self) -> str:
        if self.finished:
            return "Published" if self.draft.published else "Every pool is in"
        return f"{self._whole} of {self.draft.size} pools in"

    def may_review(self, seat: int) -> bool:
        return True


class Sealed(TableFormat[SealedState]):
    id = SEALED
    laid_out_jobs = ("piles",)
    spread_jobs = ("piles",)
    event_types = SEALED_EVENTS
    camera_jobs = JOBS
    replay = staticmethod(SealedState)

    def complete(self, header: Header) -> Header:
        if len(header.seats) < 2:
            raise InputError("seats: a sealed table needs at least 2")
        settings = parse_settings(SealedSettings, header.settings)
        return header.model_copy(update={"settings": settings.model_dump()})

    def check_event(self, header: Header, event: Event) -> None:
        check_exists("seat", getattr(event, "seat", None), len(header.seats))

    def seat_may_send(self, seat: int, event: Event) -> bool:
        own = isinstance(event, OWN_EVENTS) and event.seat == seat
        return own or seat_entries.answers_own_question(seat, event)

    def from_seat(self, seat: int, event: Event) -> Event:
        return seat_entries.stamped(event)

    def seat_may_undo(self, state: SealedState, number: int) -> bool:
        return seat_entries.may_undo(state.draft, number, (), state.private_findings)

    def every_finding(self, state: SealedState) -> Sequence[Finding]:
        return [*state.findings, *(private.finding for private in state.private_findings)]

    def view(self, state: SealedState, audience: Audience) -> dict[str, Any]:
        draft, seats = state.draft, []
        for number, seat in draft.seats.items():
            shown = {"seat": number, "name": draft.header.seats[number - 1], "picks": seat.count}
            if draft.published or audience.sees_cards_of(number):
                shown["pool"] = seat.cards
            if audience.sees_cards_of(number):
                shown["unnamed"] = pools.unnamed_sleeves(draft, number)
            seats.append(shown)
        return {
            "format": SEALED,
            "name": draft.header.name,
            "status": "finished" if state.finished else "opening",
            "published": draft.published,
            "pool_size": draft.pool_size,
            "seats": seats,
            "findings": [
                *(finding.as_json(draft.settled) for finding in state.findings),
                *seat_entries.as_json(draft, state.private_findings, audience),
            ],
        }

    def describe(self, state: SealedState, number: int, event: Event, audience: Audience) -> str:
        header, with_cards = state.header, sees_everything(state.draft, audience)
        if isinstance(event, events.Pick | Removed):
            card = header.card_id_in(event) if with_cards else None
            did = "took out" if isinstance(event, Removed) else "added"
            return f"{header.who(event.seat)} {did} {header.card(card or 'a card').title}"
        if isinstance(event, Published):
            return "The pools were published"
        return describe(state.draft, event, with_cards)

    def interpret(
        self, state: SealedState, seen: Sequence[Sighting], role: CameraRole
    ) -> Outcome | None:
        """The badge stays down while its owner goes through the packs."""
        shown = cards_shown(state.header, seen, role, rivals.is_opened, badge_stays=True)
        return added_to_a_pool(state.draft, shown, role)
