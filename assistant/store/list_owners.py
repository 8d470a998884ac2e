"""Moving a deck list to another player. Its checks and labels go with it, by their keys."""

from sqlmodel import Session, select, update

from assistant.common.errors import InputError
from assistant.decks.deck import Deck
from assistant.decks.versions import adds_nothing
from assistant.store.damage import Unreadable
from assistant.store.models import CheckRow, DeckEventRow, ListRow
from assistant.store.naming import Named

CURRENT, WAITING, REMOVED = "current", "waiting", "removed"


def give_lists(session: Session, old_id: str, new: Named, event_id: str | None = None) -> None:
    """All of a player's lists, or those at one event."""
    query = select(ListRow).filter_by(player_id=old_id)
    for row in session.exec(query.filter_by(event_id=event_id) if event_id else query).all():
        give_list(session, row, new)


def give_list(session: Session, row: ListRow, player: Named) -> None:
    """Two lists for one side become one if they have the same cards, and are refused if not."""
    is_respelling = row.player_id == player.id
    row.player_id, row.player_name = player
    if is_respelling or row.status != CURRENT:
        return
    for twin in _twins(session, row, CURRENT):
        own, other = _deck(row, player), _deck(twin, player)
        if not (adds_nothing(own, other) or adds_nothing(other, own)):
            side, event = row.side.title(), session.get_one(DeckEventRow, row.event_id)
            whose = ", ".join(filter(None, [twin.player_name, side]))
            raise InputError(
                f"There is a list for {whose} already, so "
                f'they would have two different {f"{side} lists".strip()} at "{event.name}". '
                "Under Decks, first remove the one that won't be played."
            )
        row.deck = row.deck if own.identity else twin.deck
        row.collection_id = twin.collection_id or row.collection_id
    take_over(session, row, CURRENT, REMOVED)


def take_over(session: Session, row: ListRow, *statuses: str) -> None:
    """Its player's other lists for this side leave it their checks and labels, and are deleted."""
    for twin in _twins(session, row, *statuses):
        row.collection_id = row.collection_id or twin.collection_id
        session.exec(update(CheckRow).filter_by(list_id=twin.id).values(list_id=row.id))
        session.delete(twin)


def _twins(session: Session, row: ListRow, *statuses: str) -> list[ListRow]:
    place = {"event_id": row.event_id, "player_id": row.player_id, "side": row.side}
    others = session.exec(select(ListRow).filter_by(**place))
    return [other for other in others if other.id != row.id and other.status in statuses]


def _deck(row: ListRow, player: Named) -> Deck:
    try:
        return Deck.model_validate(row.deck)
    except ValueError as error:
        raise Unreadable("list", row.id, player.name).error() from error
