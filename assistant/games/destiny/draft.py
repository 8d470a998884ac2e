"""The Rivals draft: a pack draft of two hands, then the dice, and perhaps a redraft."""

from collections.abc import Sequence
from typing import Any

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding, worst_first
from assistant.draft.events import PoolListed
from assistant.draft.format import DraftFormat
from assistant.draft.in_view import only
from assistant.draft.report import DraftReport
from assistant.games.destiny import pools, rivals, scanning
from assistant.games.destiny.deck_rules import DRAFT
from assistant.games.destiny.events import DRAFT_EVENTS, Claim, RedraftOpened, RivalsSettings
from assistant.games.destiny.redraft import Redraft
from assistant.labels.payloads import MAX_SEATS
from assistant.rules.audience import Audience
from assistant.rules.formats import CameraRole, Outcome, TableFormat
from assistant.rules.log import Event, Header, Log
from assistant.sightings.sighting import Sighting

PASSING = DraftFormat(
    DRAFT,
    sides=(),
    boosters=rivals.HANDS,
    pack_size=rivals.HAND_SIZE,
    players=range(2, MAX_SEATS + 1),
    settings=RivalsSettings,
    word="hand",
)
NOT_AGREED = Finding(
    "redraft-not-agreed",
    "warning",
    "The table was set up without a redraft, so players would keep what they drafted.",
    "If everyone agrees to it now, mark this as settled.",
)


class RivalsReport(DraftReport):
    def __init__(self, header: Header, events: Log) -> None:
        super().__init__(PASSING.draft(header, events), PASSING.players)
        orders = [event.order for _, event in events if isinstance(event, RedraftOpened)]
        claims = [(number, event) for number, event in events if isinstance(event, Claim)]
        self.redraft = Redraft(self.draft, orders[-1], claims) if orders else None
        flagged = {seat for f in self.findings if f.severity != "gap" for seat in f.seats}
        self.findings += pools.size_findings(self.draft, flagged)
        if self.redraft:
            self.findings += self.redraft.findings()
            self.findings += [] if header.settings["redraft"] else [NOT_AGREED]
        self.findings = worst_first(self.findings)

    @property
    def stage(self) -> str:
        if self.redraft:
            return "Redraft" if self.redraft.due else "Redraft finished"
        return super().stage

    def may_review(self, seat: int) -> bool:
        """Nothing in the rules keeps players from their own picks."""
        return True


class RivalsDraft(TableFormat[RivalsReport]):
    id = DRAFT
    laid_out_jobs = PASSING.laid_out_jobs
    closing_jobs = PASSING.closing_jobs
    spread_jobs = PASSING.spread_jobs
    event_types = DRAFT_EVENTS
    camera_jobs = PASSING.camera_jobs
    complete = staticmethod(PASSING.complete)
    from_seat = staticmethod(PASSING.from_seat)
    seat_may_undo = staticmethod(PASSING.seat_may_undo)
    every_finding = staticmethod(PASSING.every_finding)
    drafted = staticmethod(PASSING.drafted)
    replay = staticmethod(RivalsReport)

    def check_event(self, header: Header, event: Event) -> None:
        PASSING.check_event(header, event)
        seats = list(range(1, len(header.seats) + 1))
        if isinstance(event, RedraftOpened) and sorted(event.order) != seats:
            raise InputError(f"order: name each of the seats 1 to {len(seats)} once")

    def seat_may_send(self, seat: int, event: Event) -> bool:
        own = isinstance(event, PoolListed | Claim) and event.seat == seat
        return own or PASSING.seat_may_send(seat, event)

    def view(self, state: RivalsReport, audience: Audience) -> dict[str, Any]:
        view = PASSING.view(state, audience)
        for seat in view["seats"]:
            if "pool" in seat and state.finished:  # until then, taking a die would show the pick
                seat["dice"] = pools.dice_to_collect(state, seat["seat"])
            if audience.sees_cards_of(seat["seat"]):
                seat["unnamed"] = pools.unnamed_sleeves(state.draft, seat["seat"])
        return view | {
            "pool_size": state.draft.pool_size,
            "redraft_agreed": state.header.settings["redraft"],
            "redraft": state.redraft.as_json() if state.redraft else None,
        }

    def describe(self, state: RivalsReport, number: int, event: Event, audience: Audience) -> str:
        header = state.header
        if isinstance(event, RedraftOpened):
            return f"The redraft began, in the order {words.join(map(header.who, event.order))}"
        if isinstance(event, Claim):
            card = state.redraft.shown(event) if state.redraft else None
            return f"{header.who(event.seat)} chose {header.card(card or 'a card').title}"
        return PASSING.describe(state, number, event, audience)

    def interpret(
        self, state: RivalsReport, seen: Sequence[Sighting], role: CameraRole
    ) -> Outcome | None:
        if role.job == "packup":
            return PASSING.interpret(state, seen, role)
        if state.redraft:
            return scanning.redraft_choice(state.header, state.redraft, seen, role)
        return PASSING.interpret(state, only(seen, rivals.is_opened), role)
