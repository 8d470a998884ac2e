"""Two simulated players, who show their piles and moves to one shared camera."""

import random
from collections.abc import Iterator, Mapping, Sequence

from assistant.games.rift.card_set import DECKS, UNALIGNED, deck_of, faction_of
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.state import RiftTable
from assistant.labels.payloads import badge
from scanner.capture.frames import Frame
from web.demo.lens import Face, Lens
from web.draft.players import BADGE_AWAY_FRAMES, SHOWN_FRAMES

Showing = Sequence[str]  # the labels that lie under the camera together


def play(table: RiftTable, rng: random.Random, greedy_at: int | None = None) -> Iterator[Showing]:
    """A whole draft. The opener of pile `greedy_at` takes one card too many from it."""
    header, settings = table.header, table.settings
    cards = {label: header.card(card) for label, card in header.labels.items()}
    main, extra = (
        [x for x, card in cards.items() if (faction_of(card), deck_of(card)) == (UNALIGNED, deck)]
        for deck in DECKS
    )
    for stack in (main, extra):
        rng.shuffle(stack)
    for each in table.stages.rounds:
        pile = [main.pop() for _ in range(table.piles.size("main") or settings.turns)]
        yield list(pile)
        seats = [each.opener, other(each.opener)] * settings.picks
        for seat in seats + [each.opener] * (each.number == greedy_at):
            yield badge(seat), pile.pop()
    held = {seat: [extra.pop() for _ in range(settings.extra_pile_size)] for seat in SEATS}
    yield from (list(pile) for pile in held.values())
    yield from ((badge(seat), held[seat].pop()) for seat in SEATS)
    for _ in ("pick", "veto"):
        yield from ((badge(seat), held[other(seat)].pop()) for seat in SEATS)
    left = [label for pile in held.values() for label in pile]
    yield from zip(map(badge, SEATS), rng.sample(left, len(SEATS)), strict=True)


def film(showings: Iterator[Showing], titles: Mapping[str, str], lens: Lens) -> Iterator[Frame]:
    """The mat is cleared after each showing, until the camera counts its labels as gone."""
    names = {**titles, **{badge(seat): f"Seat {seat}" for seat in SEATS}}
    before: Showing = ()
    for showing in showings:
        comes_back = set(before) & set(showing) or len(before) > len(SEATS)
        yield from lens.film([], BADGE_AWAY_FRAMES if comes_back else SHOWN_FRAMES // 2 + 1)
        yield from lens.film([Face(label, names[label]) for label in showing], SHOWN_FRAMES)
        before = showing
    yield from lens.film([], SHOWN_FRAMES)
