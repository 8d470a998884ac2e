"""Reads what came of a draft: its players, and once they are no secret, its decks and games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pydantic import ValidationError
from sqlmodel import Session, col, select

from assistant.decks.deck import Deck
from assistant.history.results import BuiltDeck, PlayedGame, Sequel, games_of, is_over
from assistant.history.summary import Summary
from assistant.store.casual_games import CasualGame
from assistant.store.list_owners import CURRENT
from assistant.store.models import DeckEventRow, ListRow, PodRow, SeatRow, TableRow
from assistant.store.tournament_rows import from_rows, read_rows
from assistant.tournament.model import Tournament

Decks = dict[tuple[int, str], Deck]  # by seat and side


def read_sequel(
    session: Session, table_id: str, summary: Summary, casual: Sequence[CasualGame]
) -> Sequel:
    seats = session.exec(select(SeatRow.number, SeatRow.player_id).filter_by(table_id=table_id))
    sequel = Sequel(players={seat: player for seat, player in seats if player})
    tournaments = _tournaments(session, table_id)
    if not summary.decks:  # those are as public as their pools
        running = (key for key, each in tournaments.items() if not (each and is_over(each)))
        sequel.waits_for_tournament = next(running, None)
        is_put_away = session.exec(select(TableRow.put_away).filter_by(id=table_id)).one()
        sequel.waits_for_host = not (tournaments or summary.is_packed_up or is_put_away)
        if sequel.is_waiting:
            return sequel
    decks, games = Decks(), list[PlayedGame]()
    for tournament in filter(None, tournaments.values()):
        entries = tournament.players.values()
        seat_of = {x.id: x.seat.number for x in entries if x.seat and x.seat.table_id == table_id}
        decks |= _registered(session, tournament, seat_of)
        own = (game for game in games_of(tournament) if game.player in seat_of)
        games += [game._replace(player=seat_of[game.player]) for game in own]
    decks |= _built(session, table_id)
    decks |= {(seat, ""): Deck(cards=cards) for seat, cards in summary.decks.items()}
    for (seat, side), deck in sorted(decks.items()):
        # A tournament without sides doesn't say which of a seat's two decks played.
        its_sides = {side} | ({""} if len(summary.sides) == 1 else set())
        won = [game.won for game in games if game.player == seat and game.side in its_sides]
        # Only a draft's own identity shows that the game was played with this deck.
        won += [
            game.won
            for game in casual
            if (game.player_id, game.side) == (sequel.players.get(seat, ""), side)
            if game.has_the_starters_identity or (deck.identity and deck.identity == game.identity)
        ]
        listed = deck.model_dump(include={"identity", "cards"})
        sequel.decks.append(
            BuiltDeck(seat=seat, side=side, games=len(won), wins=sum(won), **listed)
        )
    return sequel


def _tournaments(session: Session, table_id: str) -> dict[str, Tournament | None]:
    """Those that have it as a pod. One that can't be read is None, and may still be running."""
    keys = session.exec(select(PodRow.tournament_id).filter_by(table_id=table_id))
    found: dict[str, Tournament | None] = dict.fromkeys(sorted(keys))
    for key in found:
        with suppress(ValidationError):
            found[key] = from_rows(read_rows(session.connection(), key))
    return found


def _built(session: Session, table_id: str) -> Decks:
    events = session.exec(select(DeckEventRow.id).filter_by(table_id=table_id)).all()
    lists = (each for event in events for each in _lists(session, event))
    return {(row.seat, row.side): deck for row, deck in lists if row.seat}


def _registered(session: Session, tournament: Tournament, seat_of: Mapping[int, int]) -> Decks:
    """For a seat that sent the tournament a list, and built no deck at its table."""
    seats = {tournament.players[entry].player_id: seat for entry, seat in seat_of.items()}
    lists = _lists(session, tournament.deck_event) if tournament.deck_event else ()
    return {(seats[x.player_id], x.side): deck for x, deck in lists if x.player_id in seats}


def _lists(session: Session, event_id: str) -> Iterator[tuple[ListRow, Deck]]:
    query = select(ListRow).filter_by(event_id=event_id, status=CURRENT).order_by(col(ListRow.id))
    for row in session.exec(query).all():
        with suppress(ValidationError):  # the dashboard names a damaged list
            if (deck := Deck.model_validate(row.deck)).cards:
                yield row, deck
