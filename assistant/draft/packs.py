"""A registered pack, and whether cards that are registered later belong to it."""

from collections import Counter
from dataclasses import dataclass, field

from assistant.draft.events import PackRegistered

FEWEST_ALIKE = 3  # titles that two parts of one pack are unlikely to share by chance


@dataclass(eq=False, slots=True)
class Pack:
    labels: dict[str, None] = field(default_factory=dict)
    bare: Counter[str] = field(default_factory=Counter)  # its cards with no label, by id
    seat: int | None = None
    booster: int | None = None
    side: str | None = None
    size: int = 0
    event: int = 0  # that first registered it
    registered_at: int = 0  # how many picks had been entered by then

    def may_be_placed_as(self, event: PackRegistered) -> bool:
        """A seat's own word can change only its own packs."""
        if event.own and self.seat != event.seat:
            return False
        places = (self.seat, event.seat), (self.booster, event.booster), (self.side, event.side)
        return all(old == new for old, new in places if old and new)


def is_shown_again(old: Counter[str], new: Counter[str], size: int, same_place: bool) -> bool:
    """Whether two sets of titles are one pack, of which each may lack a few."""
    alike = (old & new).total()
    if same_place:
        return alike >= FEWEST_ALIKE and 2 * alike > min(old.total(), new.total())
    return 2 * alike > size and (old | new).total() <= max(size, old.total(), new.total())
