"""Seating players at a new draft."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from assistant.common import words
from assistant.common.errors import InputError
from assistant.labels.collection import Collection


def table_line(
    players: Sequence[str], collections: Sequence[Collection], sides: Sequence[str], shuffle: bool
) -> dict[str, Any]:
    """The seats, labels and card facts of a draft of these sides of these collections."""
    seats = [name.strip() for name in players if name.strip()]
    if len(seats) < 2:
        raise InputError("Name at least two players, one on each line.")
    if shuffle:
        random.SystemRandom().shuffle(seats)
    chosen = [
        (label, collection.cards[label.card])
        for collection in collections
        for label in collection.active
        if collection.cards[label.card].side in sides and (label.seat or 0) <= len(seats)
    ]
    return {
        "seats": seats,
        "cubes": [collection.name for collection in collections if not collection.seats],
        "labels": {label.payload: card.id for label, card in chosen},
        "starters": {label.payload: label.seat for label, _ in chosen if label.seat},
        "cards": {card.id: card for _, card in chosen},
    }


def check_enough_cards(line: dict[str, Any], sides: Sequence[str], each: int) -> None:
    """`each` is how many cards of a side one player drafts."""
    drafted = (card for label, card in line["labels"].items() if label not in line["starters"])
    have, players = Counter(line["cards"][card].side for card in drafted), len(line["seats"])
    problems = [
        f"{players} players need {words.count(players * each, f'{side.title()} card'.strip())}, "
        f"and the chosen cubes hold {have[side]}."
        for side in sides
        if have[side] < players * each
    ]
    if problems:
        raise InputError(*problems)
