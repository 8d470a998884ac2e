"""Simulated players, who show their packs and picks to one shared camera."""

import random
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.draft.state import Draft
from assistant.labels.payloads import badge
from scanner.capture.frames import Frame
from web.demo.lens import Face, Lens

FPS = 10
SHOWN_FRAMES, CLEARED_FRAMES = 8, 2
# A badge counts again only after it has left the picture, which takes the tracker 1.5 s.
BADGE_AWAY_FRAMES = 18


@dataclass(frozen=True)
class Showing:
    seat: int
    labels: Sequence[str]  # a whole pack, or one pick


def play(draft: Draft, rng: random.Random, wrong_way_at: int | None = None) -> Iterator[Showing]:
    """A whole draft. The pack is passed the wrong way after pick number `wrong_way_at`."""
    header, size, picks = draft.header, draft.pack_size, 0
    drafted = sorted(set(header.labels) - set(header.starters))
    cube = rng.sample(drafted, len(drafted))
    stacks = {
        side: [label for label in cube if header.card(header.labels[label]).side == side]
        for side in draft.sides
    }
    speeds = {seat: rng.uniform(1, 2) for seat in draft.seats}
    for booster in draft.boosters:
        stack, seat = stacks[draft.side_of(booster)], 0
        queues = {seat: deque([[stack.pop() for _ in range(size)]]) for seat in draft.seats}
        yield from (Showing(seat, list(queue[0])) for seat, queue in queues.items())
        while ready := [other for other, queue in queues.items() if queue]:
            ready = [other for other in ready if other != seat] or ready
            # The seat with the fullest pack has waited longest.
            weights = [speeds[other] * 3 ** len(queues[other][0]) for other in ready]
            (seat,) = rng.choices(ready, weights)
            pack = queues[seat].popleft()
            yield Showing(seat, [pack.pop()])
            picks += 1
            way = draft.direction(booster) * (-1 if picks == wrong_way_at else 1)
            if pack:
                queues[draft.neighbour(seat, way)].append(pack)


def film(showings: Iterator[Showing], titles: Mapping[str, str], lens: Lens) -> Iterator[Frame]:
    """Frames at `FPS`: each showing lies beside its seat's badge, then the mat is cleared."""
    clock, badge_gone_at = 0, dict[int, int]()
    for showing in showings:
        free_at = badge_gone_at.get(showing.seat, -BADGE_AWAY_FRAMES) + BADGE_AWAY_FRAMES
        pause = max(CLEARED_FRAMES, free_at - clock)
        yield from lens.film([], pause)
        faces = [Face(label, titles[label]) for label in showing.labels]
        seat_badge = Face(badge(showing.seat), f"Seat {showing.seat}")
        yield from lens.film([seat_badge, *faces], SHOWN_FRAMES)
        clock = badge_gone_at[showing.seat] = clock + pause + SHOWN_FRAMES
    yield from lens.film([], CLEARED_FRAMES)
