"""Findings about the players' moves. A violation must hold whatever scans were lost."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.common import words
from assistant.common.findings import Finding
from assistant.games.rift.events import SEATS
from assistant.games.rift.extra_draft import STEPS
from assistant.games.rift.main_draft import PileRound
from assistant.games.rift.reported import TakenCard
from assistant.games.rift.scan_findings import entered_twice
from assistant.games.rift.stages import DISCARDED, TOO_MANY, WRONG_PILE, Stages
from assistant.labels.payloads import is_blank

PUT_BACK = "Put the card back where it came from, and undo the move."
DID = {"pick": "picked", "veto": "vetoed", "deal": "was dealt"}


class MoveFindings:
    def __init__(self, stages: Stages) -> None:
        self._reported, self._piles, self._stages = stages.reported, stages.piles, stages
        self._who = stages.reported.header.who

    def __iter__(self) -> Iterator[Finding]:
        yield from self._taken_twice()
        yield from self._misplaced()
        yield from self._from_no_pile()
        yield from filter(None, map(self._out_of_turn, self._stages.rounds))
        for take in self._stages.extra.from_the_wrong_pile:
            what = f"{DID[take.kind]} a card from the extra pile that the other player should hold"
            advice = f"{PUT_BACK} The piles are swapped once, after the first picks."
            proved = not any(each.move.unsure for each in self._stages.extra.takes)
            yield self._about(take, WRONG_PILE, what, advice, proved)

    def _about(self, take: TakenCard, code: str, what: str, advice: str, proved: bool) -> Finding:
        """Told apart from others of its kind by which of the seat's moves it is."""
        return Finding(
            code,
            "violation" if proved else "warning",
            f"{'' if proved else 'It looks as if '}{self._who(take.seat)} {what}.",
            advice,
            (take.seat,),
            event=take.event,
            key=str(self._reported.takes_of(take.seat).index(take) + 1),
        )

    def _taken_twice(self) -> Iterator[Finding]:
        disputed = [takes for takes in self._reported.takers.values() if len(takes) > 1]
        for number, (first, *_, last) in enumerate(disputed, 1):
            if first.kind == "veto" and last.kind != "veto":
                what = f"{DID[last.kind]} a card that had been vetoed"
                advice = "A vetoed card is out of the draft. Set it aside, and undo the move."
                yield self._about(last, "vetoed-card", what, advice, proved=True)
                continue
            seats = tuple(sorted({first.seat, last.seat}))
            yield Finding(
                "taken-twice",
                "violation",
                f"One card is recorded twice: {self._who(first.seat)} {DID[first.kind]} it, and "
                f"then {self._who(last.seat)} {DID[last.kind]} it.",
                "It may have gone back into its pile, or been shown beside the wrong badge. Check "
                "in private, and undo the move that is wrong.",
                seats,
                event=last.event,
                key=str(number),
            )

    def _misplaced(self) -> Iterator[Finding]:
        for take in filter(self._stages.faults.__contains__, self._reported.takes):
            code, did = self._stages.faults[take], DID[take.kind]
            if code == TOO_MANY:
                yield self._too_many(take)
            elif code == DISCARDED:
                what = f"{did} a card from a pile that had been discarded"
                yield self._about(take, code, what, PUT_BACK, proved=True)
            else:
                proved = not (take.move.unsure or take in self._stages.unproved)
                advice = PUT_BACK if proved else f"{PUT_BACK} If scans were only missed, play on."
                yield self._about(take, code, f"{did} {self._wrong_source(take)}", advice, proved)

    def _wrong_source(self, take: TakenCard) -> str:
        if self._piles.deck_of(take) == "extra":
            return "an extra-deck card while a main pile was in play"
        if take.kind != "pick":
            return "a main-deck card, from a pile that was not the one in play"
        return "a card from a pile that was not the one in play"

    def _too_many(self, take: TakenCard) -> Finding:
        """Where a pick's pile is only inferred, the seat's total has to prove it."""
        stages, settings = self._stages, self._reported.settings
        stage = stages.stage_of[take]
        if stage == stages.extra_stage:
            before, where = stages.extra.of(take.seat, take.kind), "the extra piles"
        else:
            before, where = stages.rounds[stage].picks_of(take.seat), f"pile {stage + 1}"
        own = self._reported.takes_of(take.seat)
        picks = sum(each.kind == "pick" for each in own)
        over_all = picks > settings.unaligned("main") + STEPS.count("pick")
        placed = all(self._piles.holding(each.label) for each in (*before, take))
        distinct = all(map(self._is_distinct, own))
        proved = placed or (distinct and (over_all or take.kind != "pick"))
        if stage == stages.extra_stage and self._may_be_misnamed(take):
            proved = False
        what = f"{DID[take.kind]} more than {words.count(len(before), 'card')} from {where}"
        finding = self._about(take, TOO_MANY, what, PUT_BACK, proved)
        if proved or not self._may_be_entered_twice(take.seat):
            return finding
        message = f"A move of {self._who(take.seat)} may have been entered twice."
        advice = "That player's own page asks which it is."
        return replace(finding, code="extra-entry", severity="gap", message=message, advice=advice)

    def _may_be_entered_twice(self, seat: int) -> bool:
        """As when the host types a move that is waiting on a phone, until the seat has answered."""
        reported, faults = self._reported, self._stages.faults
        asked = {finding.id for finding in entered_twice(reported, self._stages, seat)}
        over = sum(take.seat == seat and code == TOO_MANY for take, code in faults.items())
        return reported.has_phones and over <= len(asked - reported.settled)

    def _may_be_misnamed(self, take: TakenCard) -> bool:
        """Whether its seat has no more extra moves than are due, one of this kind a guess."""
        own = self._stages.extra.of(take.seat)
        guessed = any(each.move.unsure for each in own if each.kind == take.kind)
        return guessed and len({*own, take}) <= len(STEPS)

    def _is_distinct(self, take: TakenCard) -> bool:
        """A card with no label may be on record by one, and a sleeved card by its title."""
        if not take.label or not is_blank(take.label):
            return bool(take.label)
        piles = self._reported.piles
        return bool(piles) and all(is_blank(label) for pile in piles for label in pile.labels)

    def _out_of_turn(self, each: PileRound) -> Finding | None:
        picks = [take for take in each.ordered if self._piles.holding(take.label)]
        index = each.number - 1
        flagged = any(self._stages.stage_of.get(take) == index for take in self._stages.faults)
        if each.fits(picks) or flagged:
            return None
        rule = f"{self._who(each.opener)} opens that pile, and then the players take turns."
        advice = f"{rule} Put the cards back and undo the picks, or agree to let them stand."
        if each.fits([take for take in picks if not take.move.own]):
            # A phone that was offline sends its moves late.
            message = f"The picks from pile {each.number} were not entered in turn order."
            advice = f"{rule} If they did, play on."
            return Finding("out-of-turn", "gap", message, advice, SEATS, each.number)
        if len(picks) == each.length:
            take = each.first_out_of_turn(picks)
            what = f"picked out of turn from pile {each.number}"
            return self._about(take, "out-of-turn", what, advice, proved=True)
        message = f"Pile {each.number} was picked out of turn. The scans don't show by whom."
        return Finding("out-of-turn", "violation", message, advice, SEATS, each.number)

    def _from_no_pile(self) -> Iterator[Finding]:
        stages, unchecked = self._stages, 0
        for take, stage in stages.stage_of.items():
            if self._piles.holding(take.label) or not take.is_checked:
                continue
            if any(take.card in pile.bare for pile in self._reported.piles):
                continue
            stray = self._is_distinct(take) and not self._reported.piles_holding(take.label)
            possible = self._stages_open_to(take)
            # A pile that was never registered may lie between two that were, or before the first.
            none_left_out = len(self._piles.main) >= len(stages.rounds) or self._is_mid_pile(take)
            proved = none_left_out and all(self._is_whole(other, surely=True) for other in possible)
            likely = [stage] if take is self._reported.takes[-1] else possible
            if stray and (proved or all(self._is_whole(other, surely=False) for other in likely)):
                what = f"{DID[take.kind]} a card that is in none of the piles in play"
                advice = "It may be one that was set aside. Put it back, and undo the move."
                yield self._about(take, "not-in-pack", what, advice, proved)
            else:
                unchecked += 1
        if unchecked:
            yield Finding(
                "unregistered-card",
                "gap",
                f"{words.count(unchecked, 'move')} can't be traced to a pile.",
                "They stand, but aren't checked. For that, show each pile to the camera first.",
            )

    def _stages_beside(self, take: TakenCard) -> tuple[list[int], list[int]]:
        """Of the moves that surely came before it, and after it, and whose piles are known."""
        stage_of, takes = self._stages.stage_of, self._reported.takes
        timed = [t for t in takes if t.in_order and not t.move.own]
        if take not in timed:
            return [], []
        index = timed.index(take)
        before, after = (
            [stage_of[t] for t in part if t in stage_of and self._piles.holding(t.label)]
            for part in (timed[:index], timed[index + 1 :])
        )
        return before, after

    def _is_mid_pile(self, take: TakenCard) -> bool:
        before, after = self._stages_beside(take)
        return bool(before) and before[-1:] == after[:1]

    def _stages_open_to(self, take: TakenCard) -> range:
        extra_stage = self._stages.extra_stage
        if self._piles.deck_of(take) == "extra":
            return range(extra_stage, extra_stage + 1)
        before, after = self._stages_beside(take)
        first = min([*before[-1:], extra_stage - 1]) if before else 0
        return range(first, max([first, *after[:1]]) + 1 if after else extra_stage + 1)

    def _is_whole(self, stage: int, surely: bool) -> bool:
        piles, stages = self._piles, self._stages
        if stage == stages.extra_stage:
            all_there = len(piles.extra) == piles.needed("extra") and not piles.muddled
            return all_there and all(map(piles.is_whole, piles.extra))
        pile = stages.rounds[stage].pile
        return pile is not None and (piles.is_whole if surely else piles.looks_whole)(pile)
