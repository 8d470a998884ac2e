"""Traces picks by title to packs, so that the rest of the checker can treat them as labels.

A trace is only a guess. So a fault that rests on one is reported only if the titles cast doubt on
the order however they are traced, and is a violation only if they disprove it.
"""

from functools import cached_property

from assistant.draft.bare.entries import Entries
from assistant.draft.bare.splitting import split
from assistant.draft.bare.traced import Runs, TracedBooster
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard


class Tracing:
    """Sets `pack` on the draft's takes, which no other state may share."""

    def __init__(self, draft: Draft) -> None:
        entries = Entries(draft)
        for takes in entries.of_seat.values():
            for take in takes:  # a revised draft is traced again
                if not entries.is_by_label(take):
                    take.pack, take.maybe_late = None, False
        self._boosters = [TracedBooster(entries, booster) for booster in split(entries)]
        self.late = {take for booster in self._boosters for take in booster.late}

    @cached_property
    def strays(self) -> dict[TakenCard, str]:
        return {take: code for booster in self._boosters for take, code in booster.strays()}

    def casts_doubt_on(self, runs: Runs, direction: int) -> bool:
        return any(x.casts_doubt_on(runs, direction) for x in self._boosters if x.holds_any(runs))

    def disproves(self, runs: Runs, direction: int) -> bool:
        return any(x.disproves(runs, direction) for x in self._boosters if x.holds_any(runs))

    def share_one_copy(self, one: TakenCard, other: TakenCard) -> bool:
        return any(booster.has_one_copy_for(one, other) for booster in self._boosters)
