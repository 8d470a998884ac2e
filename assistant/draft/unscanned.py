"""Detects a booster that nobody scanned, after which the next seems to pass the wrong way.

If packs have no booster numbers, the scans can't tell that from a table that really passed the
wrong way. So it is no violation until the host answers, or no room is left for another booster.
"""

from collections.abc import Iterator, Mapping

from assistant.common.findings import Finding
from assistant.draft.boosters import Placement
from assistant.draft.passing import Passing
from assistant.draft.state import Draft


def _runs_backwards(passing: Passing) -> bool:
    """One lost scan is likelier than a whole booster of them."""
    return passing.lost_scans > 1 and 2 * passing.lost_scans_if_reversed < passing.lost_scans


def in_question(placement: Placement, passings: Mapping[int, Passing]) -> list[int]:
    """The boosters whose picks would be right as those of the next one."""
    return [b for b in passings if _runs_backwards(passings[b]) and placement.may_be_later(b)]


def evident(placement: Placement, passings: Mapping[int, Passing]) -> int | None:
    """A booster that was unscanned by more evidence than the next one's direction."""
    for booster in in_question(placement, passings):
        passing, following = passings[booster], passings[booster + 1]
        goes_on = any(passings[later].packs for later in passings if later > booster + 1)
        next_agrees = _runs_backwards(following) or (goes_on and not following.packs)
        if (next_agrees and not passing.adds_up) or _packs_were_passed_over(placement, passing):
            return booster
    return None


def _packs_were_passed_over(placement: Placement, passing: Passing) -> bool:
    """Whether packs are opened as they were registered, but for one whole booster's."""
    draft = passing.draft
    first = min(map(draft.packs.index, passing.packs))
    untouched = [pack for pack in draft.packs[:first] if pack not in placement.of_pack]
    unscanned = sum(draft.marks.get(b) == "unscanned" for b in range(1, passing.booster))
    return (
        first == passing.booster * draft.size
        and len(untouched) == (unscanned + 1) * draft.size
        and set(passing.packs) == set(draft.packs[first : first + draft.size])
    )


def findings(entered: Draft, revised: Draft) -> Iterator[Finding]:
    for booster, state in revised.marks.items():
        if entered.marks.get(booster) != state:
            yield Finding(
                "unscanned-booster",
                "gap",
                f"{revised.named(booster)} seems to have been drafted with no scans.",
                "Play on, and scan its piles when there is time. If it was scanned, the table "
                "has passed the wrong way: have the host say so.",
                booster=booster,
            )
