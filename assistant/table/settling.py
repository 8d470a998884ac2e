"""When "Mark as settled" stops applying, because a correction changed the finding.

A finding's id says what kind of mistake it is and whose, so a later mistake can get the id of one
that was undone. Settling the first must not settle the second.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from assistant.rules.log import Event, Settled, Void, of_kind, voided

Causes = Mapping[str, int | None]  # by a finding's id, the number of the event that it blames


def lapsed(events: Sequence[Event], findings_after: Callable[[int], Causes]) -> set[int]:
    """The numbers of the `settle` events whose finding a correction has removed or replaced.

    `findings_after` gives the findings as they were when the log held that many events.
    """
    settles = of_kind(Settled, events)
    corrections = list(_corrections(events)) if settles else []

    def holds(number: int, finding: str) -> bool:
        # The page that sent it may have been showing a finding that was undone meanwhile.
        if any(at < number for at, _ in corrections) and finding not in findings_after(number):
            return False
        return all(
            findings_after(at - 1).get(finding) == findings_after(at).get(finding, "gone")
            for at, changed in corrections
            if changed < number < at
        )

    return {number for number, settle in settles if not holds(number, settle.finding)}


def _corrections(events: Sequence[Event]) -> Iterator[tuple[int, int]]:
    """Each that stands, by its number and that of the earlier event at which it changes the log."""
    undone = voided(events)
    for number, event in enumerate(events, 1):
        changed = event.event if type(event) is Void else event.before
        if changed and number not in undone:
            yield number, changed
