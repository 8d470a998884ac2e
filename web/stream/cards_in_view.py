"""Which cards a view names, whatever kind of table it is of."""

from collections.abc import Iterator, Mapping

from assistant.table.table import Table


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _texts(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)


def cards_in(view: object, table: Table) -> list[str]:
    """Card ids, once each, in the order of the view or of a piece of it."""
    header = table.state.header
    known = {*header.card_ids, *header.cards, *(c for e in table.events for c in e.card_ids)}
    # Or naming a seat after a card would tell whether a registered deck holds it.
    typed = set(_texts([header.name, header.seats, header.settings]))
    cards = known - typed
    return list(dict.fromkeys(text for text in _texts(view) if text in cards))
