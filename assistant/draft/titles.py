"""Which turn and pack each pick by title belongs to.

A seat's labelled picks leave some of its turns open. A typed pick must fit one of those, between
the labels on either side of it, at a pack that held a copy of its card.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from assistant.draft.boosters import Placement
from assistant.draft.packs import Pack
from assistant.draft.passing import Passing
from assistant.draft.takes import TakenCard
from assistant.labels.payloads import is_blank

LOST_AT_THE_END = 3  # of a booster, so that the next one's first pick may be taken for its own

Place = tuple[int, int]  # a booster, and a turn in it
START, END = (0, 0), (1000, 0)


class Turn(NamedTuple):
    booster: int
    number: int  # from 0
    pack: Pack | None  # None until a label has shown which pack it is

    @property
    def place(self) -> Place:
        return self.booster, self.number


class TitlePicks:
    def __init__(self, placement: Placement, passings: Mapping[int, Passing], booster: int) -> None:
        """`booster` is the one that the table has reached."""
        self.draft = draft = passings[1].draft
        self.placement, self.passings, self._reached = placement, passings, booster
        self.turn_of: dict[TakenCard, Turn] = {}
        self.exact: set[TakenCard] = set()  # those that fit with no scan lost
        self._in_order: list[TakenCard] = []
        self.hemmed_in: set[TakenCard] = set()  # the labels on both sides leave no other turn
        self.out_of_turn: list[TakenCard] = []  # they fit a turn, but not where they were entered
        self.in_no_pack: list[TakenCard] = []
        self.open_turns: dict[int, list[Turn]] = {}
        for number, seat in draft.seats.items() if draft.packs else ():
            if untraced := [take for take in seat.typed if take.pack is None]:
                self._fit_seat(number, untraced)

    def may_hold(self, turn: Turn, seat: int, card: str | None) -> bool:
        """Whether that pack could have given the seat this card, besides any that it scanned."""
        draft, own = self.draft, self.draft.seats[seat].by_label
        packs = {turn.pack} if turn.pack else self._unseen_packs[turn.booster]
        if not packs.isdisjoint(draft.packs_with_bare.get(card, ())):
            return True
        homes = [draft.packs_holding.get(x, []) for x in draft.copies(card) if x not in own]
        if any(packs.intersection(home) for home in homes):
            return True
        if not packs.isdisjoint(self._with_unnamed_sleeves):
            return True
        registered = packs.isdisjoint(draft.short_packs) and (turn.pack or draft.has_all_packs)
        return not registered and (not all(homes) or all(map(is_blank, draft.copies(card))))

    @cached_property
    def _with_unnamed_sleeves(self) -> set[Pack]:
        named = self.draft.header.labels.keys()
        return {pack for pack in self.draft.packs if not pack.labels.keys() <= named}

    @cached_property
    def partly_known(self) -> set[Pack]:
        """The packs that hold a card which nobody has named."""
        return self.draft.short_packs | self._with_unnamed_sleeves

    @cached_property
    def seen_packs(self) -> dict[tuple[int, int], Pack]:
        """By booster and opener, where the registration or labelled picks say who that was."""
        # One pick alone may be the second from its pack, after a lost scan.
        picks = Counter(step.pack for each in self.passings.values() for step in each.all_steps)
        return {
            (booster, passing.opener[pack]): pack
            for booster, passing in self.passings.items()
            for pack in passing.packs
            if pack.seat or picks[pack] > 1
        }

    @cached_property
    def _unseen_packs(self) -> dict[int, set[Pack]]:
        """For each booster, the other packs that it may have."""
        packs: dict[int, set[Pack]] = {booster: set() for booster in self.draft.boosters}
        for pack in set(self.draft.packs) - set(self.seen_packs.values()):
            for booster in self.placement.possible_boosters(pack):
                packs[booster].add(pack)
        return packs

    @cached_property
    def _label_at(self) -> dict[TakenCard, Place]:
        return {
            step.take: (booster, step.turn)
            for booster, passing in self.passings.items()
            for step in passing.all_steps
        }

    def place_of(self, take: TakenCard) -> Place:
        """The start of its booster, if its turn isn't known."""
        if take in self.turn_of:
            return self.turn_of[take].place
        return self._label_at.get(take, (self.placement.booster_of(take), 0))

    def _without_a_label(self, seat: int) -> list[Turn]:
        return [
            Turn(booster, gap.turn, self.seen_packs.get((booster, gap.opener)))
            for booster, passing in self.passings.items()
            if sum(bool(take.pack) for take in passing.takes[seat]) < passing.size
            for gap in passing.gaps(seat, passing.size)
        ]

    def missed_turns(self, seat: int) -> list[Turn]:
        """The turns with no entry that the seat has had, or may just have had."""
        takes = self.draft.seats[seat].takes
        filled = set(map(self.turn_of.get, takes))
        booster, number = max(map(self.place_of, takes), default=(1, -1))
        reached = max((booster, number + 1), (self._reached, 0))
        turns = self._without_a_label(seat)
        return [turn for turn in turns if turn not in filled and turn.place <= reached]

    def _fit_seat(self, number: int, untraced: list[TakenCard]) -> None:
        self.open_turns[number] = self._without_a_label(number)
        for after, takes, before in self._between_labels(number):
            self._fit_in_order(takes, self._turns_between(number, after, before))
        filled = set(map(self.turn_of.get, untraced))
        spare = [turn for turn in self.open_turns[number] if turn not in filled]
        for take in untraced:
            if take not in self.turn_of:
                self._fit_anywhere(take, spare)

    def _between_labels(self, number: int) -> Iterator[tuple[Place, list[TakenCard], Place]]:
        """The seat's picks of no known pack, in runs, each with the labelled picks around it."""
        after, run = START, list[TakenCard]()
        for take in self.draft.seats[number].live:
            if place := self._label_at.get(take):
                if run:
                    yield after, run, place
                after, run = place, []
            elif take.pack is None:
                run.append(take)
        if run:
            yield after, run, END

    def _turns_between(self, seat: int, after: Place, before: Place) -> list[Turn]:
        turns = self.open_turns[seat]
        first, last = (bisect_left(turns, x, key=lambda turn: turn.place) for x in (after, before))
        return [t for t in turns[first:last] if self.draft.marks.get(t.booster) != "unscanned"]

    def last_booster(self, take: TakenCard) -> int:
        """The furthest that the seat can have got by this pick."""
        booster = self.placement.booster_of(take)
        passing = self.passings[booster]
        near_end = passing.turns_taken(take.seat) >= passing.size - LOST_AT_THE_END
        return max(booster + near_end, self._reached)

    def _fit_in_order(self, takes: Sequence[TakenCard], turns: Sequence[Turn]) -> None:
        next_free, in_step = 0, True
        self.hemmed_in.update(takes if len(takes) == len(turns) else ())
        for take in takes:
            # With a turn for each and none over, one wrong title can't push the others along.
            is_tight = take.label or take in self.hemmed_in
            last = self.last_booster(take)
            for index in range(next_free, min(len(turns), next_free + 1 if is_tight else 1000)):
                if turns[index].booster > last:
                    break
                if not take.label and self.may_hold(turns[index], take.seat, take.card):
                    in_step = in_step and index == next_free
                    self.turn_of[take], next_free = turns[index], index + 1
                    self._in_order.append(take)
                    if in_step:
                        self.exact.add(take)
                    break
            next_free += bool(is_tight) and take not in self.turn_of

    def _fit_anywhere(self, take: TakenCard, spare: list[Turn]) -> None:
        last, (after, before) = self.last_booster(take), self.sure_bounds(take)
        # While the seat can undo it, a fit at a later turn would tell what that pack holds.
        latest = before if self.draft.is_open(take) else END
        fits = [
            turn
            for turn in spare
            if turn.booster <= last and turn.place < latest
            if self.may_hold(turn, take.seat, take.card)
        ]
        if not fits:
            self.in_no_pack.append(take)
            return
        in_order = [turn for turn in fits if after <= turn.place < before]
        may_be_ahead = in_order and self.draft.seats[take.seat].has_two_senders
        if not (self._has_no_place(take) or may_be_ahead):
            self.out_of_turn.append(take)
        if len(fits := in_order or fits) == 1:
            self.turn_of[take] = fits[0]
            spare.remove(fits[0])

    def _has_no_place(self, take: TakenCard) -> bool:
        return take.maybe_late or take not in self._live

    @cached_property
    def _live(self) -> set[TakenCard]:
        return {take for seat in self.draft.seats.values() for take in seat.live}

    def sure_pack(self, take: TakenCard) -> Pack | None:
        """What the host types for a phone that is offline may come ahead of its turn."""
        seat = self.draft.seats[take.seat]
        is_sure = take in self.hemmed_in or take.own or not seat.has_two_senders
        return self.turn_of[take].pack if is_sure and take in self.exact else None

    def sure_bounds(self, take: TakenCard) -> tuple[Place, Place]:
        """The labelled picks that it surely lies between. A phone's queue may arrive late."""
        after, before = START, END
        for other in () if self._has_no_place(take) else self.draft.seats[take.seat].live:
            if place := self._label_at.get(other):
                if other.time < take.time and other.own >= take.own:
                    after = place
                elif other.time > take.time and other.own <= take.own:
                    return after, place
        return after, before

    def in_later_boosters(self, doubtful: Collection[TakenCard]) -> dict[TakenCard, int]:
        """Typed picks that were counted into the booster before their own, after a lost scan."""
        draft = self.draft
        return {
            take: turn.booster
            for take in self._in_order
            if (turn := self.turn_of[take]).booster
            > max(self.placement.booster_of(take), draft.not_before.get(take, 0))
            and self.passings[turn.booster].adds_up
            and turn.pack
            and take not in doubtful
            and not draft.is_open(take)
        }

    def turns_filled(self, takes: Sequence[TakenCard]) -> set[int]:
        firm = (take for take in takes if take in self.turn_of and not self.draft.is_open(take))
        return {self.turn_of[take].number for take in firm}

    @property
    def verified(self) -> int:
        """How many came from the pack that was due."""
        return sum(self.turn_of[take].pack is not None for take in self.exact)
