"""A game of Netrunner as a table format."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.games.netrunner.cards import library
from assistant.games.netrunner.cards.text import CORP, SIDES
from assistant.games.netrunner.play import events, narration, rules
from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.games.netrunner.play.interpret import JOBS, PLAY, interpret
from assistant.games.netrunner.play.overhead import ZONES
from assistant.games.netrunner.play.state import GameState
from assistant.games.netrunner.play.view import game_view
from assistant.rules.formats import CameraRole, TableFormat, check_exists, parse_settings
from assistant.rules.log import Event, Header, Renamed
from assistant.sightings.zones import CORNER_OF_MARKER, Zone


class GameFormat(TableFormat[GameState]):
    id = "netrunner-game"
    event_types = events.EVENT_TYPES
    camera_jobs = JOBS
    first_seat = "The Corp"
    replay = staticmethod(rules.replay)
    view = staticmethod(game_view)
    describe = staticmethod(narration.describe)
    interpret = staticmethod(interpret)

    def complete(self, header: Header) -> Header:
        if len(header.seats) not in (0, len(SIDES)):
            raise InputError("seats: a game has two, the Corp's and then the Runner's")
        for field, by_side in (("identities", header.identities), ("decks", header.decks)):
            if set(by_side) - set(SIDES):
                raise InputError(f"{field}: the sides are corp and runner")
        settings = parse_settings(events.GameSettings, header.settings).model_dump(
            exclude_none=True
        )
        # It is about to be lent every label on this computer, which says nothing of these decks.
        if not header.labels:
            settings.setdefault("faces", True)
        if settings["effects"] == "full":
            for card in header.cards.values():
                if library.FROZEN in card.facts:
                    library.script_for(card)  # which refuses a damaged one
        return header.model_copy(update={"seats": header.seats or ["", ""], "settings": settings})

    def with_card_data(self, header: Header, catalog: Callable[[], Catalog]) -> Header:
        cards = header.cards.values()
        if header.settings.get("effects") != "full" or all(
            library.FROZEN in c.facts for c in cards
        ):
            return header
        frozen = {card_id: library.frozen(card) for card_id, card in header.cards.items()}
        return header.model_copy(update={"cards": frozen})

    def check_event(self, header: Header, event: Event) -> None:
        if isinstance(event, Renamed):
            check_exists("seat", event.seat, len(SIDES))

    def seat_may_send(self, seat: int, event: Event) -> bool:
        return isinstance(event, events.Move) and event.actor == SIDES[seat - 1]

    def from_seat(self, seat: int, event: Event) -> Event:
        """What the Corp puts in Archives is facedown, unless it says otherwise."""
        if not isinstance(event, events.Move):
            return event
        side, facts = SIDES[seat - 1], event.model_dump(exclude_unset=True)
        if side == CORP and isinstance(event, events.Trash | events.Discard) and event.is_named:
            is_turned_up = isinstance(event, events.Discard) and event.server == "archives"
            facts.setdefault("facedown", not (event.scanned or is_turned_up))
        return event.model_validate(facts | {"entered_by": side})

    def every_finding(self, state: GameState) -> Sequence[Finding]:
        return state.findings_for(with_secrets=True)

    def consequences(self, state: GameState, number: int) -> Sequence[dict[str, Any]]:
        return narration.consequences(state, number)

    def zones(self, role: CameraRole) -> Mapping[str, Zone]:
        return ZONES if role.job == PLAY else {}

    def table_labels(self, header: Header) -> Sequence[str]:
        return [*ACTION_CARDS, *CORNER_OF_MARKER]

    def wants_faces(self, header: Header) -> bool:
        """Unless the settings say, it does if either deck lacks labels."""
        if "faces" in header.settings:
            return bool(header.settings["faces"])
        labelled = Counter(header.labels.values())
        sides = {header.card(card_id).side for card_id in labelled}
        return any(
            side not in sides or Counter(header.decks.get(side)) - labelled for side in SIDES
        )


GAME = GameFormat()
