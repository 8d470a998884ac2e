"""What most likely went wrong in a booster, and at whose seat.

One mistake disturbs every seat after it. So the packs are followed from hand to hand, and the first
pick that doesn't fit is taken as the cause. This is a guess: only `proof` shows that a rule broke.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from assistant.draft import proof
from assistant.draft.packs import Pack
from assistant.draft.passing import Passing, PlacedPick

Kind = Literal["wrong-direction", "double-pick", "skipped-seat", "crossed-packs", "pass-order"]


@dataclass(frozen=True)
class Fault:
    kind: Kind
    seats: tuple[int, ...]  # who passed wrongly, took twice, or was skipped
    step: PlacedPick | None = None  # the pick that showed it
    other: int | None = None  # the other end of the pass


def diagnose(passing: Passing) -> list[Fault]:
    """The first fault, then any later one that the first can't have caused."""
    faults = list(_follow_the_packs(passing))
    backwards = any(fault.kind == "wrong-direction" for fault in faults)
    # While everyone may be passing the wrong way, no other cure would be safe to give.
    only_reversed = bool(faults) and passing.lost_scans_if_reversed == 0
    everyone = only_reversed and all(len(steps) > 1 for steps in passing.steps.values())
    if everyone or ((backwards or not passing.adds_up) and _whole_table_reversed(passing)):
        return [Fault("wrong-direction", tuple(passing.draft.seats))]
    if only_reversed and not passing.in_rows:
        return _passed_backwards(passing)
    if not faults:
        if passing.adds_up:
            return []
        return [Fault("pass-order", tuple(passing.failing_seats() or passing.draft.seats))]
    first, *later = faults
    if passing.in_rows and first.step:  # with no clock, the place is surer than the cause
        nearby = {passing.onward(seat, passes) for seat in first.seats for passes in (-1, 0, 1)}
        return [Fault("pass-order", tuple(sorted(nearby)), first.step)]
    if trade := _trade(passing, first):
        return [trade]
    own_kind = ("double-pick", "wrong-direction")
    others = {(f.kind, f.seats): f for f in reversed(later) if f.kind in own_kind}
    return [first, *(fault for fault in others.values() if fault.seats != first.seats)]


def _passed_backwards(passing: Passing) -> list[Fault]:
    """Each seat's first pick that wasn't due, read as a pass in the wrong direction."""
    strays = (next((s for s in steps if s.jump), None) for steps in passing.steps.values())
    return [
        Fault("wrong-direction", (passing.onward(step.take.seat),), step, step.take.seat)
        for step in sorted(filter(None, strays), key=lambda step: step.take.time)
    ]


def _trade(passing: Passing, first: Fault) -> Fault | None:
    """Two seats that were each handed the other's pack, at about the same point in the booster."""
    due_at = dict(passing.opener)
    picks: Counter[Pack] = Counter()
    strays = []  # each with the seat that its pack was due at, and the picks from it so far
    for step in in_time_order(passing):
        if step.take.seat != due_at[step.pack]:
            strays.append((step, due_at[step.pack], picks[step.pack]))
        due_at[step.pack] = passing.onward(step.take.seat)
        picks[step.pack] += 1
    for (one, one_due, one_picks), (two, two_due, two_picks) in combinations(strays, 2):
        crossed = (one.take.seat, two.take.seat) == (two_due, one_due) and one.pack is not two.pack
        if crossed and abs(one_picks - two_picks) < 2 and first.step in (one, two):
            return Fault("crossed-packs", tuple(sorted((one_due, two_due))), first.step)
    return None


def _whole_table_reversed(passing: Passing) -> bool:
    evidence, failing = passing.evidence, len(passing.failing_seats())
    out_of_step = sum(any(step.jump for step in steps) for steps in passing.steps.values())
    most = 2 * max(failing, out_of_step) > evidence.seats
    if not most or not proof.explain(evidence.reversed())[0]:
        return False
    return not passing.adds_up or all(len(picks) > 1 for picks in evidence.ordered)


def in_time_order(passing: Passing) -> list[PlacedPick]:
    """Rows are scanned after the event, so a card's place in its row stands in for the clock."""
    if not passing.in_rows:
        return sorted(passing.all_steps, key=lambda step: step.take.time)
    timed = []
    for steps in passing.steps.values():
        time = 0.0
        for previous, step in zip([None, *steps], steps, strict=False):
            at_once = previous is not None and previous.pack is step.pack
            time += 0.1 if at_once else 1 + (step.jump == 1) * 0.5
            timed.append((time, step))
    return [step for _, step in sorted(timed, key=lambda pair: pair[0])]


def _follow_the_packs(passing: Passing) -> Iterator[Fault]:
    pickers: dict[Pack, list[int]] = {pack: [] for pack in passing.packs}
    history: dict[int, list[PlacedPick]] = {seat: [] for seat in passing.draft.seats}
    for step in in_time_order(passing):
        seat = step.take.seat
        fault = (
            _handed_back(passing, step, pickers[step.pack])
            or _out_of_turn(passing, step, pickers[step.pack], history[seat])
            or _overrun(passing, step)
        )
        if fault and not _was_in_a_pile(passing, step):
            yield fault
        pickers[step.pack].append(seat)
        history[seat].append(step)


def _was_in_a_pile(passing: Passing, step: PlacedPick) -> bool:
    """Whether the picks that the seat seemed to skip have turned up in its pile."""
    loose = passing.unordered(step.take.seat)
    in_pile = bool(loose) and not any(take.maybe_late for take in loose)
    return passing.adds_up and in_pile and not passing.gaps(step.take.seat, step.turn)


def _handed_back(passing: Passing, step: PlacedPick, pickers: list[int]) -> Fault | None:
    """The pack came from the seat that it should go to next."""
    seat, opener = step.take.seat, passing.opener[step.pack]
    giver, upstream = (pickers or [opener])[-1], passing.onward(seat, -1)
    if giver != passing.onward(seat) or giver == upstream:
        return None
    # A player who scans after passing looks the same, but then the pack was due, and is new here.
    again = pickers[-2:-1] == [seat] or (giver == opener and len(pickers) < 2)
    # One lost scan is enough to explain it, if the seats between typed theirs or are offline.
    is_odd = not passing.adds_up or (step.jump and passing.draft.size == 3)
    if (step.jump > 1 and not _typed_upstream(passing, step)) or (
        again and is_odd and passing.steps[upstream]
    ):
        return Fault("wrong-direction", (giver,), step, seat)
    return None


def _out_of_turn(
    passing: Passing, step: PlacedPick, pickers: list[int], earlier: list[PlacedPick]
) -> Fault | None:
    """Explain a pick from a pack that wasn't due, unless a lost scan explains it well enough."""
    if not step.jump:
        return None
    seat, giver = step.take.seat, (pickers or [passing.opener[step.pack]])[-1]
    upstream = passing.onward(seat, -1)
    if giver == seat and earlier and earlier[-1].pack is step.pack:
        return Fault("double-pick", (seat,), step)
    for overtaker in reversed(earlier[-3:]):
        if 0 < overtaker.turn - step.turn + passing.draft.size <= overtaker.jump:
            return _overtaken(passing, overtaker, step)
    # Two of the seat's own scans, and its neighbour's, would be lost if this were honest.
    if step.jump > 1 and giver not in (upstream, seat) and passing.steps[upstream]:
        if _typed_upstream(passing, step):
            return None
        if giver == passing.onward(seat, -2):
            return Fault("skipped-seat", (upstream,), step, seat)
        return Fault("crossed-packs", (giver, seat), step, giver)
    return None


def _typed_upstream(passing: Passing, step: PlacedPick) -> bool:
    """Whether the seat before may have passed this pack properly, having typed its own pick."""
    upstream = passing.onward(step.take.seat, -1)
    has_typed = passing.has_typed(upstream)
    return passing.adds_up and has_typed and passing.turns_taken(upstream) >= step.turn


def _overtaken(passing: Passing, overtaker: PlacedPick, step: PlacedPick) -> Fault:
    """Two packs arrived in the wrong order: they crossed, or one of them jumped a seat."""
    seat = step.take.seat
    upstream = passing.onward(seat, -1)
    upstream_turns = {each.turn for each in passing.steps[upstream]}
    if overtaker.turn - 1 in upstream_turns or not upstream_turns or not overtaker.turn:
        return Fault("crossed-packs", (upstream, seat), overtaker, upstream)
    return Fault("skipped-seat", (upstream,), overtaker, seat)


def _overrun(passing: Passing, step: PlacedPick) -> Fault | None:
    """A pack lasted a turn too long, so it missed one of the seats that have no card from it."""
    if step.turn < passing.length(step.pack):
        return None
    missed = [seat for seat in passing.short_of(step.pack) if passing.takes[seat]]
    return Fault("skipped-seat", tuple(missed), step) if missed else None
