"""The columns of the players' tables. A season's table has a record's too."""

from typing import NamedTuple, Protocol, TypeVar

from flask import url_for

from assistant.history.careers import PlayedEvent, Record
from assistant.history.favourites import ENOUGH_PICKS, Favourite
from assistant.history.figures import ENOUGH_GAMES
from assistant.store.players import Place
from web.cards.images import card_image
from web.common.services import services
from web.common.sortable import Column


class HasRecord(Protocol):
    @property
    def record(self) -> Record: ...


Row = TypeVar("Row", bound=HasRecord)


class ListedPlayer(NamedTuple):
    id: str
    name: str
    latest: Place
    record: Record

    @property
    def favourite(self) -> Favourite | None:
        """Read only for the rows that are drawn."""
        return next(iter(services().store.careers.favourites(self.id, 1)), None)


def player_link(player_id: str) -> str:
    return url_for("players.show", player_id=player_id)


def tournament_link(tournament_id: str) -> str:
    return url_for("tournaments.standings", tournament_id=tournament_id)


def record_columns(_: type[Row]) -> list[Column[Row]]:
    return [
        Column("Events", lambda x: x.record.events),
        Column("Events won", lambda x: x.record.event_wins),
        Column("Wins", lambda x: x.record.wins, about="Games won, the cut's too"),
        Column("Games", lambda x: x.record.games, about="Byes and intentional draws are no games"),
        Column("Draws", lambda x: x.record.draws, csv_only=True),
        Column("Losses", lambda x: x.record.losses, csv_only=True),
        Column("Byes", lambda x: x.record.byes, csv_only=True),
        Column(
            "Win rate",
            lambda x: x.record.win_rate,
            percent=True,
            enough=lambda x: x.record.games >= ENOUGH_GAMES,
            about=f"Ranked from {ENOUGH_GAMES} games",
        ),
    ]


def _image(favourite: Favourite | None) -> str | None:
    return card_image(favourite.game, favourite.card.id) if favourite else None


PLAYER_COLUMNS: list[Column[ListedPlayer]] = [
    Column("Name", lambda x: x.name, link=lambda x: player_link(x.id)),
    *record_columns(ListedPlayer),
    Column(
        "Favourite card",
        lambda x: best.card.title if (best := x.favourite) else None,
        image=lambda x: _image(x.favourite),
    ),
    Column(
        "Times picked",
        lambda x: best.picked if (best := x.favourite) else None,
        about="How often they have picked that card",
    ),
    Column("Last played", lambda x: x.latest.date),
    Column("At", lambda x: x.latest.title),
]


FAVOURITE_COLUMNS: list[Column[Favourite]] = [
    Column("Card", lambda x: x.card.title, image=_image),
    Column("Picked", lambda x: x.picked, enough=lambda x: x.picked >= ENOUGH_PICKS),
    Column("Out of", lambda x: x.copies, about="The copies that were picked in their drafts"),
    Column(
        "Average pick",
        lambda x: x.average_pick,
        decimals=1,
        low_is_best=True,
        enough=lambda x: x.picked >= ENOUGH_PICKS,
    ),
    Column("Others' average", lambda x: x.others_average_pick, decimals=1, low_is_best=True),
]


def _event_link(event: PlayedEvent) -> str:
    if event.is_tournament:
        return tournament_link(event.id)
    return url_for("tables.table", table_id=event.id)


EVENT_COLUMNS: list[Column[PlayedEvent]] = [
    Column(
        "Event",
        lambda x: x.title or ("Tournament" if x.is_tournament else "Draft"),
        link=_event_link,
    ),
    Column("Date", lambda x: x.date),
    Column("Place", lambda x: x.place, low_is_best=True, about="Blank until it has a champion"),
    Column("Players", lambda x: x.entrants),
    Column("Points", lambda x: x.points),
    Column("Wins", lambda x: x.wins),
    Column("Games", lambda x: x.games),
    Column("Draws", lambda x: x.draws, csv_only=True),
    Column("Byes", lambda x: x.byes, csv_only=True),
]


def _place_link(place: Place) -> str:
    if place.kind == "tournament":
        return url_for("tournament_players.show", tournament_id=place.id, number=place.number)
    if place.kind == "table":
        return url_for("seats.index", table_id=place.id)
    return url_for("decks.event", event_id=place.id)


def _role(place: Place) -> str:
    kinds = {"tournament": "tournament", "table": f"seat {place.number}", "lists": "deck lists"}
    return kinds[place.kind]


PLACE_COLUMNS: list[Column[Place]] = [
    Column("Where", lambda x: x.title or x.kind.title(), link=_place_link),
    Column("What", _role),
    Column("Date", lambda x: x.date),
]
