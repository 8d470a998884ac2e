"""Decks that are built from a draft: each seat's pool, and the event that holds the decks."""

import datetime
from collections import Counter
from collections.abc import Sequence

from assistant.cards.catalog import Card
from assistant.common.names import name_key
from assistant.decks.checks import DeckEvent, DeckList
from assistant.decks.deck import Pool, Rules
from assistant.decks.lists import read_list
from assistant.draft import pools
from assistant.judging.checker import DeckChecker, draft_at
from assistant.store import Store


def usual_starter(checker: DeckChecker, cards: Sequence[Card]) -> Counter[str]:
    text = checker.game.starter_list(cards).encode()
    if not text:
        return Counter()
    return read_list(text, "The starter", checker.catalog, checker.game.list_words).counts


def pool_of(checker: DeckChecker, deck_list: DeckList) -> Pool | None:
    if checker.draft is None or deck_list.seat is None:
        return None
    starter = pools.labelled_starter(checker.draft, deck_list.seat)
    if not starter or checker.game.decks.starter_is_fixed:
        # The usual one is of demo cards or real ones, like the cards that go with it.
        own = list(map(checker.catalog.card, checker.draft.seats[deck_list.seat].cards))
        cube = checker.draft.header.listed_cards
        starter = usual_starter(
            checker, own or cube or checker.catalog.downloaded or checker.catalog.demo
        )
    return pools.pool_of(checker.draft, deck_list.seat, deck_list.side, starter)


def own_labels(checker: DeckChecker, deck_list: DeckList, payloads: list[str]) -> dict[str, Card]:
    """Those of the draft's labels that no other seat is known to have picked or named."""
    if checker.draft is None:
        return {}
    header, takers, bindings = checker.draft.header, checker.draft.takers, checker.bindings

    def may_be_own(label: str) -> bool:
        if label in takers:
            return any(take.seat == deck_list.seat for take in takers[label])
        # Otherwise, scanning spare blanks would tell which sleeves hold one's own cards.
        return label not in bindings or bindings[label].seat in (None, deck_list.seat)

    known = (label for label in payloads if label in header.labels)
    return {label: header.card(header.labels[label]) for label in filter(may_be_own, known)}


def names_of(checker: DeckChecker, deck_list: DeckList) -> set[str]:
    """The names by which a list that is sent may mean this deck, as `name_key` gives them."""
    names = {deck_list.player}
    if checker.draft and deck_list.seat:
        names |= {checker.draft.header.seats[deck_list.seat - 1], f"seat {deck_list.seat}"}
    return set(map(name_key, names))


def draft_event(store: Store, table_id: str) -> str:
    """Make sure that a draft has an event, with a deck for each seat and side. They share an id."""
    draft = draft_at(store.tables.get(table_id))
    if len(store.decks.lists.all(table_id)) < draft.size * len(draft.sides):
        rules = Rules(format=draft.header.format, on=datetime.date.today())
        event = DeckEvent(name=draft.header.name or "Draft", rules=rules, table_id=table_id)
        store.decks.events.add(event, table_id)
        for seat in draft.seats:
            for side in draft.sides:
                deck_list = DeckList(player=draft.header.who(seat), side=side, seat=seat)
                store.decks.lists.add(table_id, deck_list, seat_deck_id(table_id, seat, side))
    return table_id


def seat_deck_id(table_id: str, seat: int, side: str) -> str:
    return f"{table_id}-{seat}-{side}"
