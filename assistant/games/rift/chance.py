"""What Tableside draws at random. Each outcome is stored, so a replay never draws again."""

import random
from collections import Counter
from collections.abc import Sequence

from assistant.common.errors import InputError
from assistant.games.rift import events
from assistant.games.rift.card_set import DECKS, UNALIGNED, of_faction
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.state import RiftTable


def draw_factions(chosen: Sequence[str], offered: Sequence[str], rng: random.Random) -> list[str]:
    """A seat that has chosen none gets one that the other doesn't have."""
    named = [faction for faction in chosen if faction]
    if unknown := set(named) - set(offered):
        raise InputError(f'These cards have no faction "{min(unknown)}".')
    if len(set(named)) < len(named):
        raise InputError("The two players need different factions.")
    free = [faction for faction in offered if faction not in named]
    if len(free) < len(chosen) - len(named):
        raise InputError("These cards hold fewer than two factions.")
    rng.shuffle(free)
    return [faction or free.pop() for faction in chosen]


def next_draw(table: RiftTable, rng: random.Random) -> events.Deal | events.Built | None:
    """What chance gives the first seat that waits for it; None once neither does."""
    if table.settings.method == "random":
        seat = next(filter(table.task, SEATS), None)
        return _random_deck(table, seat, rng) if seat else None
    if table.finished:
        return None
    if table.phase != "deal":
        raise InputError("The deal comes after both players have picked twice and vetoed.")
    if not (left := table.stages.extra.left_to_deal()):
        raise InputError(
            "Tableside doesn't know which cards are left. Shuffle them and deal at the table."
        )
    return events.Deal(seat=next(filter(table.task, SEATS)), label=rng.choice(left), drawn=True)


def _random_deck(table: RiftTable, seat: int, rng: random.Random) -> events.Built:
    """Both decks come out of one box, so they share no copy."""
    header = table.header
    taken = Counter(filter(None, table.unaligned_of(other(seat))))
    in_the_box = Counter(header.labels.values()) - taken
    copies = [header.card(card) for card in sorted(in_the_box.elements())]
    cards = []
    for deck in DECKS:
        offered, needed = of_faction(copies, UNALIGNED, deck), table.settings.unaligned(deck)
        if len(offered) < needed:
            raise InputError(f"There are too few Unaligned cards for another {deck} deck.")
        cards += [card.id for card in rng.sample(offered, needed)]
    return events.Built(seat=seat, cards=cards, drawn=True)
