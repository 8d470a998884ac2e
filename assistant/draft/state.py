"""A draft's packs and picks as they were entered. `report` checks them."""

from collections import Counter
from collections.abc import Collection, Mapping
from copy import copy
from functools import cached_property
from itertools import groupby, islice
from typing import Self

from assistant.common.grouping import grouped
from assistant.draft import events, pile_scans, registering
from assistant.draft.packs import Pack
from assistant.draft.takes import SeatPicks, TakenCard
from assistant.labels.payloads import is_blank
from assistant.rules.log import BaseState, Event, Header, Log

LEFT, RIGHT = 1, -1
# No camera misses this many labels of every pack alike, so such packs really are smaller.
SMALLER_ON_PURPOSE = 3


class Draft(BaseState):
    def __init__(
        self,
        header: Header,
        settings: events.DraftSettings,
        usual_pack_size: int,
        word: str = "booster",
    ) -> None:
        super().__init__(header)
        self.settings = settings
        self.word = word  # what the game calls a booster
        self.sides = settings.sides or [""]
        self.size = len(header.seats)
        self.seats = {number: SeatPicks() for number in range(1, self.size + 1)}
        self.boosters = range(1, self.settings.boosters * len(self.sides) + 1)
        self.packs: list[Pack] = []
        self.packs_holding: dict[str, list[Pack]] = {}
        self.own_packs: dict[int, int] = {}  # how many a seat had, by the event that it sent
        self.takers: dict[str, list[TakenCard]] = {}
        self.marks: dict[int, str] = {}
        self.marked_at: dict[int, int] = {}  # how many picks had been entered by then
        self.not_before: dict[TakenCard, int] = {}  # a typed pick's booster, where its title tells
        self.repeated: set[TakenCard] = set()  # those that were entered twice, and count once
        self.bare_piles: dict[int, list[TakenCard]] = {}  # the cards that each shows, by its event
        # Picks that a pile may repeat, each with the pile's copy and the picks that it does repeat.
        self.may_be_in_a_pile: dict[TakenCard, tuple[TakenCard, list[TakenCard]]] = {}
        self.packed_up: set[str] = set()
        self.packed_up_together: list[Counter[str]] = []  # cards with no label, spread by spread
        self.has_bare_packs = False
        self.stated_pack_size = settings.pack_size or usual_pack_size
        self.clock = 0  # how many cards have been entered

    @property
    def pack_size(self) -> int:
        if self.settings.pack_size:
            return self.settings.pack_size
        sizes = {pack.size for pack in self.packs}
        alike = len(sizes) == 1 and len(self.packs) >= self.size
        if alike and not 0 < self.stated_pack_size - max(sizes) < SMALLER_ON_PURPOSE:
            return max(sizes)
        return self.stated_pack_size

    @property
    def pool_size(self) -> int:
        """What a seat drafts of each side."""
        return self.settings.boosters * self.pack_size

    @property
    def picks_each(self) -> int:
        """What a seat drafts in all."""
        return len(self.boosters) * self.pack_size

    @property
    def takes(self) -> list[TakenCard]:
        return [take for seat in self.seats.values() for take in seat.takes]

    @property
    def has_picks(self) -> bool:
        return any(seat.takes for seat in self.seats.values())

    @property
    def has_all_packs(self) -> bool:
        return len(self.packs) >= self.size * len(self.boosters)

    @property
    def packed_up_bare(self) -> Counter[str]:
        return Counter(card for spread in self.packed_up_together for card in spread.elements())

    @property
    def packed_up_count(self) -> int:
        return len(self.packed_up) + self.packed_up_bare.total()

    @cached_property
    def short_packs(self) -> set[Pack]:
        """Those that were registered with some cards unread. Ask only after `replay`."""
        size = self.pack_size
        return {pack for pack in self.packs if pack.size < size}

    def titles_in(self, pack: Pack) -> Counter[str]:
        return self.header.cards_in(pack.labels, pack.bare.elements())

    @cached_property
    def packs_with_bare(self) -> dict[str | None, list[Pack]]:
        """By card id, the packs that hold a copy with no label."""
        return grouped((card, pack) for pack in self.packs for card in pack.bare)

    def is_traced(self, take: TakenCard) -> bool:
        """Whether its pack was inferred from its title."""
        return take.pack is not None and take.label not in self.packs_holding

    def copies(self, card: str | None) -> list[str]:
        """The labels of this card that can be drafted."""
        return self._copies.get(card, [])

    @cached_property
    def _copies(self) -> dict[str | None, list[str]]:
        labels, starters = self.header.labels, self.header.starters
        return grouped((card, label) for label, card in labels.items() if label not in starters)

    def only_copy(self, card: str | None) -> str | None:
        """The card's label, if there can be no other copy."""
        copies = self.copies(card)
        return copies[0] if len(copies) == 1 and not is_blank(copies[0]) else None

    def is_card(self, label: str) -> bool:
        """A blank label is on some card, which may be named later. Starters are not drafted."""
        header = self.header
        return (label in header.labels or is_blank(label)) and label not in header.starters

    def is_open(self, take: TakenCard) -> bool:
        """Whether the seat that sent this may still take it back.

        Checking it against other seats' cards would let a seat ask about them with a false entry.
        """
        return take.own and take.time > self.closed_at(take.seat)

    def closed_at(self, seat: int) -> int:
        """When the last booster ended. Only other seats' picks count, so a seat can't force it.

        With no labels, nothing can be checked until then, so it comes a round after each pick.
        """
        if self.published:
            return self.clock
        others = (each.takes for number, each in self.seats.items() if number != seat)
        now = max((takes[-1].time for takes in others if takes), default=0)
        ended = [self.marked_at[b] for b, state in self.marks.items() if state == "ended"]
        if self.has_bare_packs:
            ended.append(self._a_round_ago[seat])
        return max([now - now % (self.size * self.pack_size), *ended])

    @cached_property
    def _a_round_ago(self) -> dict[int, int]:
        """For each seat, the time since which the others have made a pick each."""
        if self.clock >= self.size * self.picks_each:
            return dict.fromkeys(self.seats, self.clock)
        times = {n: sorted(t.time for t in s.takes)[-self.size :] for n, s in self.seats.items()}
        latest = sorted(((time, n) for n, own in times.items() for time in own), reverse=True)
        return {
            seat: next(islice((time for time, n in latest if n != seat), self.size - 1, None), 0)
            for seat in self.seats
        }

    def firm_takers(self, label: str) -> list[TakenCard]:
        """The entries of this label that their seats can no longer take back."""
        return [take for take in self.takers.get(label, ()) if not self.is_open(take)]

    def direction(self, booster: int) -> int:
        return RIGHT if (booster - 1) % self.settings.boosters % 2 else LEFT

    def named(self, booster: int) -> str:
        return f"{self.word.title()} {booster}"

    def side_of(self, booster: int) -> str:
        return self.sides[(booster - 1) // self.settings.boosters]

    def neighbour(self, seat: int, steps_left: int) -> int:
        return (seat - 1 + steps_left) % self.size + 1

    def with_new_picks(self, picks: Log) -> "Draft | None":
        """A copy that shares its packs and takes with this one. None if any of those may change."""
        if self.has_bare_packs:
            return None  # a new pick may change where earlier titles are traced to
        if len(self.takers) < sum(len(seat.by_label) for seat in self.seats.values()):
            return None  # a label is disputed
        later = copy(self)
        later.takers, later.seats = dict(self.takers), dict(self.seats)
        for number, event in picks:
            if not isinstance(event, events.Pick) or event.label in later.takers:
                return None
            later.seats[event.seat] = later.seats[event.seat].without()
            later._pick(number, event)
        return later

    def without(
        self, gone: Mapping[TakenCard, TakenCard], unordered: Collection[TakenCard] = ()
    ) -> Self:
        """See `SeatPicks.without`. Each pick in `gone` has the entry that stands for it."""
        revised = copy(self)
        revised.repeated = self.repeated | set(gone.values())
        revised.seats = {n: seat.without(gone, unordered) for n, seat in self.seats.items()}
        return revised

    def replay(self, log: Log) -> Self:
        for number, event in log:
            self._apply(number, event)
        for label, takes in self.takers.items():
            if len(takes) > 1 and len(disputed := self.firm_takers(label)) > 1:
                for take in disputed:
                    take.pack = None
        return self

    def _apply(self, number: int, event: Event) -> None:
        match event:
            case events.Pick():
                self._pick(number, event)
            case events.PackRegistered():
                registering.register(self, number, event)
                if event.own:
                    self.own_packs[number] = len(self.packs_of(event.seat))
            case events.Pile() if event.cards:
                pile_scans.add_bare_pile(self, number, event)
            case events.Pile():
                pile_scans.add_labelled_pile(self, number, event)
            case events.PoolListed():
                self._list(event)
            case events.BoosterMarked():
                self.marks[event.booster] = event.state
                self.marked_at[event.booster] = self.clock
            case events.PackedUp():
                self.packed_up.update(event.labels)
                self.packed_up_together += [Counter(event.cards)] if event.cards else []
            case _:
                self.apply_common(event)

    def _pick(self, number: int, event: events.Pick) -> None:
        seat = self.seats[event.seat]
        if event.label in seat.by_label:
            return  # showing a card again changes nothing
        take = self.take(number, event, event.label, event.card)
        if seat.listed and event.card and not event.label:
            # The list left this one out. It is not added in place: earlier states share it.
            seat.listed = seat.listed + Counter([event.card])
        take.maybe_late, take.by = event.maybe_late, event.by
        if not take.maybe_late:
            seat.live.append(take)

    def take(
        self, number: int, event: events.Pick | events.Pile, label: str | None, card: str | None
    ) -> TakenCard:
        self.clock += 1
        card = self.header.labels.get(label or "", card)
        take = TakenCard(number, self.clock, event.seat, None, card, event.own)
        self.seats[event.seat].takes.append(take)
        if label:
            self.bind(take, label)
        return take

    def bind(self, take: TakenCard, label: str) -> None:
        take.label = label
        self.seats[take.seat].by_label[label] = take
        self.takers.setdefault(label, []).append(take)
        self.trace(label)

    def trace(self, label: str) -> None:
        """Tell a taken label's takes which pack they are from."""
        packs = self.packs_holding.get(label, ())
        for take in self.takers[label]:
            take.pack = packs[0] if len(packs) == 1 else None

    def typed_in(self, seat: SeatPicks, pile: Collection[str]) -> list[TakenCard]:
        """The typed picks that a pile surely holds, since it holds the picks around them too."""
        new = {self.header.labels.get(label) for label in pile if label not in seat.by_label}
        runs = groupby(seat.takes, lambda t: t.label in pile if t.label else t.card in new)
        run = max((list(takes) for in_pile, takes in runs if in_pile), key=len, default=[])
        if 2 * len(run) <= self.pack_size:
            return []
        # The pick at either end may be another copy, from the booster before or after.
        cards = Counter(self.header.labels.get(label) for label in pile)
        starts_a_booster = seat.takes.index(run[0]) % self.pack_size == 0
        is_the_pile = starts_a_booster and Counter(take.card for take in run) == cards
        is_whole = is_the_pile or len(run) == len(seat.takes) <= self.pack_size
        return [take for take in (run if is_whole else run[1:-1]) if not take.label]

    def _list(self, event: events.PoolListed) -> None:
        """A whole pool overrules what was typed before it. A scan stands."""
        seat, listed = self.seats[event.seat], Counter(event.cards)
        if listed.total() >= self.picks_each:
            spare = listed - Counter(take.card or "" for take in seat.by_label.values())
            wrong = set()
            for take in seat.typed:
                spare[take.card or ""] -= 1
                if spare[take.card or ""] < 0:
                    wrong.add(take)
            seat = self.seats[event.seat] = seat.without(wrong)
        seat.listed = listed

    def packs_of(self, seat: int | None) -> list[Pack]:
        return [pack for pack in self.packs if seat and pack.seat == seat]

    def has_picked_since(self, seat: int, pack: Pack) -> bool:
        """Since that pack was registered."""
        return any(take.time > pack.registered_at for take in self.seats[seat].takes)

    def being_opened(self, seat: int | None) -> Pack | None:
        """The seat's last pack, if it is still short and nobody has picked from it."""
        if self.settings.registration != "opener" or not (own := self.packs_of(seat)):
            return None
        pack = own[-1]
        has_picked = pack.bare and self.has_picked_since(seat or 0, pack)
        is_untouched = self.takers.keys().isdisjoint(pack.labels) and not has_picked
        return pack if pack.size < self.stated_pack_size and is_untouched else None
