"""The cards that a seat has taken, as they were entered."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from assistant.draft.packs import Pack

LIVE = 0  # the key in `SeatPicks.runs` of the picks that were entered one at a time


@dataclass(eq=False, slots=True)
class TakenCard:
    """One card in a seat's pile."""

    event: int
    time: int  # its place among all the cards entered at the table, from 1
    seat: int
    label: str | None
    card: str | None
    own: bool = False  # the seat sent it, and not the host or a camera
    maybe_late: bool = False
    by: str | None = None  # see `events.Pick`
    # The pack that holds its label, or that its title was traced to. None if two seats claim it.
    pack: Pack | None = None


@dataclass
class SeatPicks:
    takes: list[TakenCard] = field(default_factory=list)
    # Lists known to be in pick order: `LIVE`, and each row that was scanned, by its event number.
    runs: dict[int, list[TakenCard]] = field(default_factory=lambda: {LIVE: []})
    by_label: dict[str, TakenCard] = field(default_factory=dict)
    listed: Counter[str] = field(default_factory=Counter)  # its pool, if that was given as a list

    @property
    def live(self) -> list[TakenCard]:
        return self.runs[LIVE]

    @property
    def has_two_senders(self) -> bool:
        """Whether the seat sent some of its picks, and the host or a camera sent others."""
        return len({take.own for take in self.takes}) > 1

    @property
    def cards(self) -> list[str]:
        """The known cards: those taken, in order, and then what only the list has."""
        taken = [take.card for take in self.takes if take.card]
        return [*taken, *(self.listed - Counter(taken)).elements()]

    @property
    def count(self) -> int:
        """Everyone is told this, so it can't depend on which cards the list and the scans share."""
        return max(len(self.takes), self.listed.total())

    @property
    def typed(self) -> list[TakenCard]:
        """The picks that are known only by title."""
        return [take for take in self.takes if take.label is None]

    def without(
        self, gone: Collection[TakenCard] = (), unordered: Collection[TakenCard] = ()
    ) -> "SeatPicks":
        """A copy that lacks the typed picks in `gone`, and the place of those in `unordered`."""
        live = [take for take in self.live if take not in gone and take not in unordered]
        takes = [take for take in self.takes if take not in gone]
        return SeatPicks(takes, self.runs | {LIVE: live}, dict(self.by_label), self.listed)
