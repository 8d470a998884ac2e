"""Findings about the order in which packs were passed, each with what to do about it."""

from collections.abc import Iterator

from assistant.common import words
from assistant.common.findings import Finding, Severity
from assistant.draft.diagnosis import Fault
from assistant.draft.passing import Passing, PlacedPick
from assistant.draft.state import LEFT

WHICH_BOOSTER = "which-booster"
RESCAN = "If a card was only scanned late, undo it and add it as a missed pick."
MOVED_ON = (
    "The pack has moved on since. Either put back and undo every later pick, newest first, or "
    "agree to play on and mark this as settled."
)


def direction_name(direction: int) -> str:
    return "left" if direction == LEFT else "right"


def fault_findings(passing: Passing, faults: list[Fault], in_question: bool) -> Iterator[Finding]:
    """Only the first fault is proved: the proof says that a booster is wrong, not how often.

    `in_question` is for picks that would be right as those of the next booster.
    """
    if in_question and faults:
        yield _which_booster(passing, faults[0])
        return
    for index, fault in enumerate(faults):
        proved = passing.proved_wrong and index == 0
        message, advice = _describe(passing, fault)
        undo = _event_to_undo(passing, fault.step)
        if fault.step and not undo:
            advice = MOVED_ON + (f" {RESCAN}" if fault.kind == "crossed-packs" else "")
        if not proved and fault.step:
            advice = f"Check with them first. If that is what happened: {advice}"
        involved = sorted({*fault.seats, *([fault.other] if fault.other else [])})
        severity: Severity = "violation" if proved else "warning"
        # That the order was broken can be proved. Who broke it is inferred, and is worded so.
        if not proved:
            message = f"it looks as if {message}"
        elif fault.step:
            message = f"the pass order was broken. Most likely, {message}"
        yield passing.finding(fault.kind, severity, message, advice, *involved, event=undo)


def _which_booster(passing: Passing, fault: Fault) -> Finding:
    draft, booster, word = passing.draft, passing.booster, passing.draft.word
    way, other_way = direction_name(passing.direction), direction_name(-passing.direction)
    seen, seats = f"the packs are going {other_way}, and this {word} goes {way}.", [*draft.seats]
    if fault.step:
        seen = f"it looks as if {_describe(passing, fault)[0]}"
        seats = sorted({*fault.seats, fault.step.take.seat})
    return passing.finding(
        "wrong-direction",
        "warning",
        f"{seen} Is this really {word} {booster + 1}?",
        f"If {word} {booster} was drafted with no scans, nothing is wrong: have the host say so. "
        f"Otherwise stop, and check which way everyone is passing. It should be {way}.",
        *seats,
        event=_event_to_undo(passing, fault.step),
        key=WHICH_BOOSTER,
    )


def _event_to_undo(passing: Passing, step: PlacedPick | None) -> int | None:
    """The pick's own event, unless another seat has picked from the pack since."""
    if step is None or passing.in_rows:
        return None
    others = (s for s in passing.all_steps if s.take.seat != step.take.seat)
    moved_on = any(s.pack is step.pack and s.take.time > step.take.time for s in others)
    return None if moved_on else step.take.event


def _describe(passing: Passing, fault: Fault) -> tuple[str, str]:
    who, word = passing.who, passing.draft.word
    way, wrong_way = direction_name(passing.direction), direction_name(-passing.direction)
    if fault.kind == "pass-order" and fault.step:
        return f"the slip was among {words.join(map(who, fault.seats))}.", MOVED_ON
    if fault.kind == "pass-order":
        return (
            f"the picks of {words.join(map(who, fault.seats))} don't fit the packs that were due. "
            "The slip may have been at another seat.",
            "Have a judge count each pile and compare it with the judge's view. " + RESCAN,
        )
    if fault.step is None:
        return (
            f"the whole table passed {wrong_way}. This {word} goes {way}.",
            f"Put back every pick but the first, undo them, and pass {way}. "
            "Or, if everyone agrees, play on and mark this as settled.",
        )
    seat, picker = fault.seats[0], who(fault.step.take.seat)
    pack = f"the pack opened by {who(passing.opener[fault.step.pack])}"
    if fault.kind == "wrong-direction":
        return (
            f"{who(seat)} passed {wrong_way}, to {picker}. This {word} goes {way}.",
            f"{picker} puts that card back and hands the pack to {who(passing.onward(seat))}. "
            "Then undo the pick.",
        )
    if fault.kind == "double-pick":
        return (
            f"{picker} took two cards from {pack}.",
            f"{picker} puts the second card back into that pack. Then undo the pick.",
        )
    if fault.kind == "crossed-packs" and fault.other is None:
        return (
            f"{words.join(map(who, fault.seats))} were each handed the other's pack.",
            "They put back the cards picked from those packs, and swap them. Then undo the picks.",
        )
    if fault.kind == "skipped-seat":
        skipped = words.join(map(who, fault.seats), "or")
        return (
            f"{pack} skipped {skipped}.",
            f"{picker} puts back the card from that pack, and the skipped player takes one. "
            "Then undo the first pick, and add the other as a missed pick.",
        )
    return (
        f"packs crossed between {who(seat)} and {picker}: {pack} arrived out of turn.",
        f"{picker} puts back the cards picked since then; undo those picks. Put the packs back "
        f"in order, with the fullest arriving first. {RESCAN}",
    )


def gap_findings(passing: Passing, seat: int, turns: int) -> Iterator[Finding]:
    """A lost scan looks just like a pack that skipped the seat, until the pack runs over."""
    missing = turns - len(passing.takes[seat])
    if missing <= 0:
        return
    gaps = passing.gaps(seat, turns)
    which = words.count(missing, "pick")
    if len(gaps) == missing <= 3 and not passing.unordered(seat):
        which = f"pick{'s' if missing > 1 else ''} {words.join(gap.turn + 1 for gap in gaps)}"
    advice = (
        f"Play on. Add it as a missed pick, or scan the pile after the {passing.draft.word}. "
        "If the pile is short too, a pack skipped this seat."
    )
    message = f"no scan of {which} from {passing.who(seat)}."
    yield passing.finding("missed-scan", "gap", message, advice, seat)


def row_findings(passing: Passing) -> Iterator[Finding]:
    backwards_first = sorted(passing.rows_set_aside.items(), key=lambda row: not row[1])
    for seat, backwards in backwards_first:
        yield passing.finding(
            "row-backwards" if backwards else "row-out-of-order",
            "gap" if backwards else "warning",
            f"the row of {passing.who(seat)} holds the right cards, but "
            f"{'last pick first' if backwards else 'not in the order due'}. "
            "Its order was not used.",
            "Scan it again with the first pick next to the badge. If the order is forgotten, "
            "let it stand.",
            seat,
        )


def late_scan_findings(passing: Passing, seat: int) -> Iterator[Finding]:
    """A card out of turn, until the next seat's picks show that the packs were in order."""
    late = [
        take for take in passing.unordered(seat) if take.maybe_late and (take.label or take.pack)
    ]
    if not late:
        return
    # A pack's last card reaches the next seat in order, whether or not it was overtaken here.
    onward = [step for step in passing.steps[passing.onward(seat)] if step.turn < passing.size - 1]
    for take in late:
        if not any(s.pack is take.pack and s.take.time > take.time for s in onward):
            yield passing.finding(
                "out-of-turn",
                "warning",
                f"{passing.who(seat)} showed a card from a pack that was due earlier.",
                "If it is a pick that missed its scan, all is well. If it was picked just now, "
                "packs have crossed or the next one was opened early: put them back in order.",
                seat,
                event=take.event,
            )
            return


def running_ahead_findings(passing: Passing, seat: int) -> Iterator[Finding]:
    """For a seat that has picked from a later booster, when its last pack can't have come yet."""
    upstream = passing.onward(seat, -1)
    if (
        not passing.in_rows
        and passing.steps[seat]
        and passing.steps[upstream]
        and passing.turns_taken(seat) < passing.size
        and passing.turns_taken(upstream) < passing.size - 1
    ):
        yield passing.finding(
            "opened-early",
            "warning",
            f"it looks as if {passing.who(seat)} picked from a later {passing.draft.word} "
            "before this one was finished.",
            "Put the card back, close that pack and set it aside, then undo the pick.",
            seat,
        )
