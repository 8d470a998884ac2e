"""Assigns each move to its stage of the draft, and marks the moves that fit none.

The stages are the main piles in the order of play, counted from 0, and then the extra draft.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from assistant.games.rift.events import SEATS
from assistant.games.rift.extra_draft import STEPS, ExtraDraft
from assistant.games.rift.main_draft import PileRound, turns_taken
from assistant.games.rift.piles import Piles
from assistant.games.rift.reported import Reported, TakenCard

DISCARDED, WRONG_PILE, TOO_MANY = "discarded-pile", "wrong-pile", "too-many"
QUEUED_PILES = 2  # a card from further ahead is likelier a slip than that both phones are so late

Placed = list[tuple[int, TakenCard]]  # moves, each with its stage


class Stages:
    def __init__(self, reported: Reported, piles: Piles) -> None:
        self.reported, self.piles = reported, piles
        self._settings = settings = reported.settings
        known = [] if piles.muddled else piles.main
        self.rounds = [
            PileRound(index + 1, settings.turns, known[index] if index < len(known) else None)
            for index in range(settings.piles)
        ]
        self.extra = ExtraDraft(piles)
        self.extra_stage = settings.piles
        self.faults: dict[TakenCard, str] = {}  # codes
        self.unproved: set[TakenCard] = set()  # faults that lost or late scans may explain
        self.stage_of: dict[TakenCard, int] = {}
        self.filled_in: set[TakenCard] = set()  # unlabelled moves whose card another move gives
        self.reordered = False

        # A card that is recorded twice has a finding of its own, and proves nothing else.
        takes = [t for t in reported.takes if not t.label or reported.takers[t.label][0] is t]
        self.faults |= {
            take: WRONG_PILE
            for take in takes
            if take.kind != "pick" and piles.deck_of(take) == "main"
        }
        takes = [take for take in takes if take not in self.faults]
        self._follow_the_table(self._placed(takes))
        self._mark_late(takes)
        self.faults |= self._out_of_sequence(self._placed(takes))
        self._share_out([take for take in takes if take not in self.faults])

    def _known_stage(self, take: TakenCard) -> int | None:
        if self.piles.deck_of(take) == "extra":
            return self.extra_stage
        pile = self.piles.holding(take.label)
        return next((i for i, each in enumerate(self.rounds) if pile and each.pile is pile), None)

    def _placed(self, takes: Sequence[TakenCard]) -> Placed:
        """The moves whose pile and time are both known, with their stages."""
        staged = ((self._known_stage(take), take) for take in takes if take.in_order)
        return [(stage, take) for stage, take in staged if stage is not None]

    def _follow_the_table(self, placed: Placed) -> None:
        """If both players took whole piles in another order than registered, that is the order."""
        main = [(stage, take.seat) for stage, take in placed if stage < self.extra_stage]
        runs = [(stage, {seat for _, seat in run}) for stage, run in groupby(main, lambda x: x[0])]
        order = [stage for stage, _ in runs]
        together = all(len(seats) == len(SEATS) for _, seats in runs[:-1])
        if order != sorted(order) and len(set(order)) == len(order) and together:
            order += [stage for stage in range(self.extra_stage) if stage not in order]
            piles = [self.rounds[stage].pile for stage in order]
            for each, pile in zip(self.rounds, piles, strict=True):
                each.pile = pile
            self.reordered = True

    def _mark_late(self, takes: list[TakenCard]) -> None:
        """A bare card, or one that a seat typed, is recorded with no look at the piles."""
        reached, picks = 0, Counter[tuple[int, int]]()
        for index, take in enumerate(takes):
            stage = self._known_stage(take)
            if stage is None or take.move.unseen:
                continue
            has_room = picks[take.seat, stage] < self._settings.picks
            take.is_late = take.move.may_be_made_up and stage < reached and has_room
            picks[take.seat, stage] += 1
            if stage == self.extra_stage and not take.in_order and picks[take.seat, stage] == 1:
                continue  # a first extra pick may overlap the last main one
            is_near = stage <= reached + 1 or self.may_be_ahead_of_a_queue(take, stage, reached)
            if is_near or self._is_borne_out(stage, takes[index + 1 :]):
                reached = max(reached, stage)

    def _is_borne_out(self, stage: int, later: list[TakenCard]) -> bool:
        """Whether the next move that says where the table is has it at least this far on."""
        for take in later:
            known = self._known_stage(take)
            if take.move.missed:
                continue
            if known is not None:
                return known >= stage
            if stage == self.extra_stage and take.move.deck == "main":
                break
        return False

    def may_be_ahead_of_a_queue(self, take: TakenCard, stage: int, reached: int) -> bool:
        """Whether the main picks that are lacking before it may all be waiting on phones.

        A phone sends in order, so nothing that a seat sends is ahead of its own earlier picks.
        """
        reported, settings = self.reported, self._settings
        earlier = reported.takes[: reported.takes.index(take)]
        if take.move.own and self._known_stage(take) is not None:
            return sum(t.seat == take.seat for t in earlier) >= stage * settings.picks
        reached = max(reached, len(earlier) // settings.turns)
        return reported.has_phones and stage <= reached + QUEUED_PILES

    def _is_a_leap(self, take: TakenCard, stage: int, reached: int, later: list[TakenCard]) -> bool:
        """One card from far ahead is likelier a slip than all the moves before it are lost."""
        if take.move.missed or self.may_be_ahead_of_a_queue(take, stage, reached):
            return False
        last = self.rounds[-1]
        too_soon = stage == self.extra_stage > reached and last.turn < last.length - 1
        return (stage > reached + 1 or too_soon) and not self._is_borne_out(stage, later)

    def _out_of_sequence(self, placed: Placed) -> dict[TakenCard, str]:
        """The fewest moves without which no pile is come back to."""
        faults, rest = {}, Placed()
        for stage, take in placed:
            if rest and stage < rest[-1][0] and self._was_finished(stage, take.seat, rest):
                faults[take] = DISCARDED
            else:
                rest.append((stage, take))
        kept, reached = _longest_in_order(rest), 0
        for index, (stage, take) in enumerate(rest):
            if take in kept:
                reached = stage
            elif not self._overlaps_the_last_pick(stage, take, rest[index + 1 :]):
                faults[take] = DISCARDED if stage < reached else WRONG_PILE
                # A phone that was offline sends its moves after later ones.
                overtaken = [t for at, t in rest[index + 1 :] if at < stage]
                if overtaken and all(t.move.own for t in overtaken):
                    self.unproved.add(take)
        return faults

    def _was_finished(self, stage: int, seat: int, placed: Placed) -> bool:
        each, picks = self.rounds[stage], [take for at, take in placed if at == stage]
        has_all = sum(take.seat == seat for take in picks) >= self._settings.picks
        return has_all or (bool(picks) and turns_taken(each.opener, picks)[-1] + 1 == each.length)

    def _overlaps_the_last_pick(self, stage: int, take: TakenCard, later: Placed) -> bool:
        """A player who is done with the main piles may take up an extra one meanwhile."""
        main = [(at, other.seat != take.seat) for at, other in later if at < self.extra_stage]
        return stage == self.extra_stage and main == [(self.extra_stage - 1, True)]

    def _share_out(self, takes: list[TakenCard]) -> None:
        """Give every move a stage. One from no known pile takes its seat's next turn."""
        stage, placed = 0, {take: stage for stage, take in self._placed(takes)}
        for index, take in enumerate(takes):
            if self._is_a_spare_tap(take):
                self.filled_in.add(take)
                continue
            known = self._known_stage(take)
            if known and self._is_a_leap(take, known, stage, takes[index + 1 :]):
                self.faults[take] = WRONG_PILE
                self.unproved.add(take)
                continue
            if known is None and not take.in_order:
                known = next((i for i in range(self.extra_stage) if self._lacks(i, take)), None)
            if known is None:
                ahead = (placed[later] for later in takes[index:] if later in placed)
                last = self.extra_stage - (take.move.deck == "main")
                known = self._next_turn(take.seat, stage, min([last, *ahead]))
            if index and self._is_of_the_same_queue(known, take, takes[index - 1]):
                take.is_late = True
            self._fill_in(known, take)
            if known < self.extra_stage and not self._has_room(known, take):
                known = self._make_room(known, take)
            if self._has_room(known, take):
                self.takes_at(known).append(take)
                stage = max(stage, known)
            else:
                self.faults[take] = TOO_MANY
            self.stage_of[take] = known
            for each in self.rounds[:stage]:
                each.left_behind = True
            self._doubt_openers()

    def _is_of_the_same_queue(self, stage: int, take: TakenCard, before: TakenCard) -> bool:
        """Straight after a late pick, a phone's next one fills its seat's open turn too."""
        one_phone = take.seat == before.seat and take.move.own and before.move.own
        was_late = not (before.in_order or before.move.missed)
        has_open_turn = stage < self.extra_stage and self.rounds[stage].unseen(take.seat) > 0
        return one_phone and was_late and has_open_turn

    def _is_a_spare_tap(self, take: TakenCard) -> bool:
        """Two people moved one turn on, or one did just as its scan came in."""
        if take.move.unseen and take.kind == "deal":
            return bool(self.extra.dealt(take.seat))
        is_tap = take.move.unseen and take.in_order and take.kind == "pick"
        return is_tap and self.current is not None and self.current.due != take.seat

    def counted(self, seat: int) -> list[TakenCard]:
        """The seat's moves, without those that another entry has replaced."""
        return [take for take in self.reported.takes_of(seat) if take not in self.filled_in]

    def takes_at(self, stage: int) -> list[TakenCard]:
        return (self.extra if stage == self.extra_stage else self.rounds[stage]).takes

    def _lacks(self, stage: int, take: TakenCard) -> bool:
        each = self.rounds[stage]
        return bool(each.unseen(take.seat)) or self._vague_move(stage, take) is not None

    def _fill_in(self, stage: int, take: TakenCard) -> None:
        """A missed card, or one that would be too many, is the card of a move that had none."""
        vague = self._vague_move(stage, take)
        if vague and (take.move.missed or not self._has_room(stage, take)):
            self.takes_at(stage).remove(vague)
            del self.stage_of[vague]
            self.filled_in.add(vague)

    def _make_room(self, stage: int, take: TakenCard) -> int:
        """A title's pile was only inferred, so it gives way. Returns the stage for `take`.

        It goes to a turn of its seat that had no card. One that was entered while the seat's
        phone held earlier picks may be from a later pile.
        """
        seat, picks = take.seat, self.rounds[stage].picks_of(take.seat)
        titles = [t for t in (*picks, take) if t.card and not self.piles.holding(t.label)]
        free = [i for i, each in enumerate(self.rounds) if each.unseen(seat)]
        own = [t.move.own for t in self.reported.takes_of(seat)]
        if any(own) and not all(own):
            free += [i for i in range(self.extra_stage) if self._has_room(i, take)]
        else:
            titles = [t for t in titles if not t.label and t is not take]
        if not (titles and free):
            return stage
        title = titles[0 if free[0] < stage else -1]
        title.is_late = True
        if title is take:
            return free[0]
        self.rounds[stage].takes.remove(title)
        self.rounds[free[0]].takes.append(title)
        self.stage_of[title] = free[0]
        return stage

    def _vague_move(self, stage: int, take: TakenCard) -> TakenCard | None:
        """A tap; or the same title, if the seat has no turn that could be another copy's."""
        seat = take.seat
        has_gaps = any(each.unseen(seat) or each.tapped(seat) for each in self.rounds)
        may_be_two = take.move.another or has_gaps
        vague = [other for other in self.takes_at(stage) if other.may_be(take)]
        taps = [other for other in vague if not other.card]
        return next(iter(taps or ([] if may_be_two else vague)), None)

    def _next_turn(self, seat: int, first: int, last: int) -> int:
        open_to_seat = (i for i in range(first, last) if self.rounds[i].has_turn_for(seat))
        return next(open_to_seat, last)

    def _has_room(self, stage: int, take: TakenCard) -> bool:
        if stage == self.extra_stage:
            return len(self.extra.of(take.seat, take.kind)) < STEPS.count(take.kind)
        return len(self.rounds[stage].picks_of(take.seat)) < self._settings.picks

    def _doubt_openers(self) -> None:
        """After a pile that nobody was seen at, there is no telling who was to open the next."""
        may_lack_one = len(self.piles.main) < len(self.rounds) and self.piles.passed_over > 0
        in_doubt = self.reordered or (may_lack_one and not self.piles.muddled)
        for each in self.rounds:
            each.opener_in_doubt = in_doubt
            in_doubt = in_doubt or (each.left_behind and not each.takes)

    @property
    def current(self) -> PileRound | None:
        """None once the main piles are done."""
        return next((each for each in self.rounds if not each.is_over), None)


def _longest_in_order(placed: Placed) -> set[TakenCard]:
    """The most moves whose stages never fall. In a tie, the jump ahead is what is left out."""
    ending_at: dict[int, tuple[TakenCard, ...]] = {0: ()}

    def longest_up_to(last: int) -> tuple[TakenCard, ...]:
        return max((ending_at[stage] for stage in sorted(ending_at) if stage <= last), key=len)

    for stage, take in placed:
        ending_at[stage] = (*longest_up_to(stage), take)
    return set(longest_up_to(max(ending_at)))
