"""Gives a table line its own copy of the labels and cards that its table uses."""

from collections.abc import Container, Iterable, Sequence

from assistant.cards.catalog import Card
from assistant.games.registry import format_named
from assistant.labels.collection import Collection
from assistant.labels.payloads import is_blank
from assistant.rules.log import Bind, Event, Header
from assistant.store.card_data import CardData
from assistant.store.collections import Collections
from assistant.store.cubes import named_cubes
from assistant.table.table import Table


class CardFacts:
    def __init__(self, collections: Collections, cards: CardData) -> None:
        self._collections, self._cards = collections, cards

    def filled_in(self, table: Table) -> Table:
        """Fill in what the table line leaves out, from stored collections and card data."""
        line, events = table.line, table.events
        # A record that brings its own cards is from another day, when its sleeves held others.
        dated = line.labels or line.cards
        sleeves = _labels_in(events) if dated else _bound_in(events)
        if not line.labels:
            cubes = named_cubes(self._collections, table)
            now = [cube.model_copy(update={"labels": cube.active}) for cube in cubes]
            line = _including(line, now, set(filter(is_blank, sleeves)))
        line = self._with_labels(line, events, sleeves)
        line = self._with_facts(line, events, table.line.card_ids)
        line = table.rules.with_card_data(line, lambda: self._cards.catalog(table.game))
        return Table(line, events)

    def with_every_label(self, table: Table) -> Table:
        """A new table with no labels takes all of its game's, so that cameras know what to read."""
        stored = self._collections.of_game(table.game.id).values()
        return Table(_including(table.line, list(stored)))

    def card_at(self, table: Table, card_id: str) -> Card | None:
        """The facts that the table has, or else those that it would take if the card were named."""
        return table.line.cards.get(card_id) or self._cards.catalog(table.game).by_id.get(card_id)

    def line_for(self, table: Table, event: Event) -> Header:
        """The table line with what a new event names: the very same one if it lacks nothing."""
        header = table.line
        if not all(label in header.labels for label in event.payloads):
            header = self._with_labels(header, [event], _labels_in(table.events))
        header = self._with_facts(header, [event])
        if header is table.line:
            return header
        return table.rules.with_card_data(header, lambda: self._cards.catalog(table.game))

    def _with_facts(
        self, header: Header, events: Sequence[Event], named: Iterable[str] = ()
    ) -> Header:
        in_events = (card for event in events for card in event.card_ids)
        lacking = {*named, *in_events} - set(header.cards)
        known = self._cards.catalog(format_named(header.format)[0]).by_id if lacking else {}
        found = {card: known[card] for card in sorted(lacking) if card in known}
        return header.model_copy(update={"cards": header.cards | found}) if found else header

    def _with_labels(self, header: Header, events: Iterable[Event], used: set[str]) -> Header:
        """Whole collections are taken in: a table that knew only its picks would give them away.

        A blank that is `used` here keeps its meaning, whatever a collection now says of it.
        """
        kept = set(filter(is_blank, used))
        unknown = {x for event in events for x in event.payloads} - set(header.labels) - kept
        return _including(header, self._collections.holding(unknown), kept) if unknown else header


def _bound_in(events: Sequence[Event]) -> set[str]:
    return {event.label for event in events if isinstance(event, Bind)}


def _labels_in(events: Sequence[Event]) -> set[str]:
    return _bound_in(events).union(*(event.payloads for event in events))


def _including(header: Header, collections: list[Collection], but: Container[str] = ()) -> Header:
    if not collections:
        return header
    offered = (x for c in collections for x in c.labels if x.payload not in but)
    new = [x for x in offered if x.payload not in header.labels]
    added = {
        "labels": header.labels | {label.payload: label.card for label in new},
        "starters": header.starters
        | {x.payload: x.seat for x in new if x.seat and x.seat <= len(header.seats)},
        "cards": {key: card for c in collections for key, card in c.cards.items()} | header.cards,
    }
    return header.model_copy(update=added)
