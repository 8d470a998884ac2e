"""Runoff as a table format."""

from collections.abc import Sequence

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.games.runoff import events, listed, play
from assistant.games.runoff.describe import describe
from assistant.games.runoff.interpret import JOBS, interpret
from assistant.games.runoff.setup import FORMAT
from assistant.games.runoff.state import Runoff
from assistant.games.runoff.view import runoff_view
from assistant.rules.audience import JUDGE
from assistant.rules.formats import CameraRole, TableFormat, check_exists, parse_settings
from assistant.rules.log import Event, Header


class RunoffFormat(TableFormat[Runoff]):
    id = FORMAT
    event_types = events.EVENT_TYPES
    camera_jobs = JOBS
    replay = staticmethod(play.replay)
    view = staticmethod(runoff_view)
    describe = staticmethod(describe)
    interpret = staticmethod(interpret)

    def complete(self, header: Header) -> Header:
        settings = parse_settings(events.RunoffSettings, header.settings)
        seats = [*header.seats, *[""] * (len(settings.runners) - len(header.seats))]
        return header.model_copy(update={"seats": seats, "settings": settings.model_dump()})

    def check_event(self, header: Header, event: Event) -> None:
        seats, servers = ("seat", len(header.seats)), ("server", header.settings["servers"])
        limits = {"seat": seats, "to_seat": seats, "server": servers, "to": servers}
        for field, (thing, limit) in limits.items():
            check_exists(thing, getattr(event, field, None), limit)
        corps = header.settings["corps"]
        if (corp := getattr(event, "corp", corps[0])) not in corps:
            raise InputError(f'there is no Corp "{corp}": this table has {words.join(corps)}')
        if isinstance(event, events.Trade) and event.seat == event.to_seat:
            raise InputError("to_seat: a trade is with another seat")
        if isinstance(event, events.MoveCard) and event.to and not event.server:
            raise InputError("server: say which one the card moves from")

    def seat_may_send(self, seat: int, event: Event) -> bool:
        is_own = isinstance(event, events.PLAYER_MOVES) and event.seat == seat
        return is_own or isinstance(event, events.CORP_CHORES)

    def every_finding(self, state: Runoff) -> Sequence[Finding]:
        return listed.findings_for(state, JUDGE)

    def wants_faces(self, header: Header) -> bool:
        return False

    def films_secrets(self, state: Runoff, role: CameraRole) -> bool:
        """Opening hands are shown during set-up, to whichever camera there is."""
        return role.job == "hands" or role.seat is not None or state.phase == "setup"
