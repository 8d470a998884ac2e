"""Which stored collections a table is drafted from."""

from collections import Counter
from collections.abc import Iterable

from sqlmodel import Session, col, select

from assistant.common.errors import InputError
from assistant.history.summary import Cubes
from assistant.labels.collection import Collection
from assistant.store.collections import Collections, owner_by_label, owners_of
from assistant.store.models import CollectionRow, LabelRow, TableCubeRow
from assistant.table.table import Table


def named_cubes(collections: Collections, table: Table) -> list[Collection]:
    """Those that the table line names, and that are here."""
    found = (collections.known_as(name, table.game.id) for name in table.line.cubes)
    return list(filter(None, found))


def require_cubes(collections: Collections, table: Table) -> None:
    """A record needs none of its cubes, as it brings their labels and cards."""
    for name in () if _is_whole(table) else table.line.cubes:
        if not collections.known_as(name, table.game.id):
            names = ", ".join(each.name for each in collections.of_game(table.game.id).values())
            raise InputError(
                f'cubes: there is no {table.game.title} collection called "{name}" '
                f"(stored: {names or 'none yet'})"
            )


def _is_whole(table: Table) -> bool:
    return bool(table.line.labels and table.line.cards)


def link_cubes(session: Session, table_id: str, table: Table, named: Iterable[Collection]) -> None:
    """By id, so that a rename changes nothing."""
    names = [cube.name for cube in named if not cube.seats]
    linked = set(session.exec(select(CollectionRow.id).where(col(CollectionRow.name).in_(names))))
    if linked and _is_whole(table) and (owners := owners_of(session, table.line.labels)):
        linked &= owners  # since the record was made, its cube's name may have gone to another
    if not linked or len(linked) < len(table.line.cubes):
        linked |= owners_of(session, _drafted_labels(table))
    for key in linked:
        session.add(TableCubeRow(table_id=table_id, collection_id=key))


def _drafted_labels(table: Table) -> set[str]:
    """Starters aren't drafted, and nor is anything at a game between finished decks."""
    line = table.line
    if line.identities or (line.decks and not line.cubes):
        return set()
    # A record may hold every label of the computer that wrote it, so its events decide.
    used = {label for event in table.events for label in event.payloads}
    return (used or set(line.labels)) - line.starters.keys()


def cubes_of(session: Session, table_id: str, table: Table, used: Iterable[str]) -> Cubes:
    """A table that named no cube is drafted from those whose labels it `used`."""
    cards = table.header.labels
    owners = owner_by_label(session, cards)
    linked = set(session.exec(select(TableCubeRow.collection_id).filter_by(table_id=table_id)))
    in_use, named = {owners[label] for label in used if label in owners}, {}
    # The cube of a record may have been imported after it.
    for key in sorted(linked or in_use or set(owners.values() if table.line.cubes else ())):
        # The table's own labels say what the cube held on the day.
        held = Counter(cards[label] for label, owner in owners.items() if owner == key)
        now = select(LabelRow.card).filter_by(collection_id=key, retired=False)
        named[key] = held or Counter(session.exec(now))
    return Cubes(owners, named, () if table.line.cubes else in_use)
