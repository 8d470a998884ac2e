"""A pack draft as a table format. A game supplies the numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.draft import events, outcome, seat_entries
from assistant.draft.interpret import JOBS, interpret
from assistant.draft.report import DraftReport
from assistant.draft.shown import all_had_labels
from assistant.draft.state import Draft
from assistant.draft.view import describe, draft_view, sees_everything
from assistant.rules.audience import Audience
from assistant.rules.formats import TableFormat, check_exists, parse_settings
from assistant.rules.log import Event, Header, Log


@dataclass(frozen=True)
class DraftFormat(TableFormat[DraftReport]):
    id: str
    sides: tuple[str, ...]
    boosters: int  # for each side
    pack_size: int
    players: range
    settings: type[events.DraftSettings] = events.DraftSettings
    word: str = "booster"  # what the game calls one

    laid_out_jobs = ("piles", "packup")
    closing_jobs = ("packup",)
    spread_jobs = ("piles",)
    event_types = events.EVENT_TYPES
    camera_jobs = JOBS
    drafted = staticmethod(outcome.drafted)
    interpret = staticmethod(interpret)
    view = staticmethod(draft_view)

    def complete(self, header: Header) -> Header:
        if len(header.seats) < 2:
            raise InputError("seats: a draft needs at least 2")
        defaults = {"sides": list(self.sides), "boosters": self.boosters}
        frozen = parse_settings(self.settings, defaults | header.settings)
        if frozen.sides and not self.sides:
            raise InputError("settings: sides: this game has none")
        if len(set(frozen.sides).intersection(self.sides)) < max(
            len(frozen.sides), bool(self.sides)
        ):
            raise InputError(f"settings: sides: use {' or '.join(self.sides)}, each at most once")
        return header.model_copy(update={"settings": frozen.model_dump(exclude_none=True)})

    def check_event(self, header: Header, event: Event) -> None:
        sides = header.settings["sides"]
        boosters = header.settings["boosters"] * max(1, len(sides))
        check_exists("seat", getattr(event, "seat", None), len(header.seats))
        check_exists("booster", getattr(event, "booster", None), boosters)
        if getattr(event, "side", None) not in (None, *sides):
            raise InputError(f"side: this table drafts {' and '.join(sides) or 'no sides'}")

    def seat_may_send(self, seat: int, event: Event) -> bool:
        if isinstance(event, events.PackRegistered):
            return event.own and event.seat == seat and not (event.booster or event.before)
        own = isinstance(event, events.Pick | events.Pile) and event.seat == seat
        return own or seat_entries.answers_own_question(seat, event)

    def from_seat(self, seat: int, event: Event) -> Event:
        return seat_entries.stamped(event)

    def seat_may_undo(self, state: DraftReport, number: int) -> bool:
        booster = state.progress.booster
        current = [f for f in state.findings if (f.booster or booster) >= booster]
        return seat_entries.may_undo(state.draft, number, current, state.private_findings)

    def every_finding(self, state: DraftReport) -> Sequence[Finding]:
        return [*state.findings, *(private.finding for private in state.private_findings)]

    def replay(self, header: Header, events: Log) -> DraftReport:
        return DraftReport(self.draft(header, events), self.players)

    def replay_more(self, state: DraftReport, events: Log) -> DraftReport | None:
        draft = state.entered.with_new_picks(events)
        return DraftReport(draft, self.players, state) if draft else None

    def draft(self, header: Header, events: Log) -> Draft:
        draft = Draft(
            header, self.settings.model_validate(header.settings), self.pack_size, self.word
        )
        return draft.replay(events)

    def describe(self, state: DraftReport, number: int, event: Event, audience: Audience) -> str:
        return describe(state.draft, event, sees_everything(state.draft, audience))

    def may_show_faces(self, state: DraftReport) -> bool:
        """Each side may be a cube of its own, and the starters at pack-up are another."""
        draft, packs = state.draft, Counter(pack.side for pack in state.draft.packs)
        each_side_seen = all(packs[side or None] >= draft.size for side in draft.sides)
        is_known = (draft.has_all_packs or each_side_seen) and not state.finished
        return not (is_known and all_had_labels(draft))
