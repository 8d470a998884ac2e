"""Findings that lost, late or repeated scans may explain, so none is a violation."""

from collections.abc import Iterator

from assistant.common import words
from assistant.common.findings import Finding
from assistant.draft.seat_entries import ENTERED_TWICE
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.reported import Reported
from assistant.games.rift.stages import WRONG_PILE, Stages

PLAY_ON = "If a scan was only missed, play on. If not, put the card back and undo the pick."


def unseen_moves(reported: Reported, stages: Stages) -> Iterator[Finding]:
    for seat in SEATS:
        counts = {f"pile {each.number}": each.unseen(seat) for each in stages.rounds}
        counts["the extra piles"] = len(stages.extra.unseen(seat))
        # A card from the wrong pile was taken in place of one from the right pile.
        instead = sum(t.seat == seat for t, code in stages.faults.items() if code == WRONG_PILE)
        if (unseen := sum(counts.values()) - instead) > 0:
            yield Finding(
                "missed-scan",
                "gap",
                f"{words.count(unseen, 'move')} of {reported.header.who(seat)} had no scan, at "
                f"{words.join(place for place, n in counts.items() if n)}.",
                "Play on. To complete the deck list, enter each card as a missed one.",
                (seat,),
            )


def guessed_vetoes(reported: Reported, stages: Stages) -> Iterator[Finding]:
    for seat in SEATS:
        if (veto := stages.extra.guessed_veto(seat)) and not veto.is_corrected:
            yield Finding(
                "unconfirmed-veto",
                "gap",
                f"The last card of {reported.header.who(seat)} was taken for the veto. If a move "
                "before it went unscanned, it was the dealt card.",
                "The dealt card confirms it. If that was shown already, say which move was lost.",
                (seat,),
            )


def entered_twice(reported: Reported, stages: Stages, seat: int) -> Iterator[Finding]:
    """These name a card, so they are only for the seat and the judge."""
    header, own = reported.header, stages.counted(seat)
    for index, later in enumerate(own):
        if earlier := next((take for take in own[:index] if later.may_repeat(take)), None):
            yield Finding(
                ENTERED_TWICE,
                "gap",
                f"{header.card(later.card or '').title} was entered twice for "
                f"{header.who(seat)}. Is that one card, or two copies?",
                "It counts as two until one entry is undone. The other player isn't shown this.",
                (seat,),
                event=later.event if later.by_title else earlier.event,
                key=str(index + 1),
            )


def shown_late(reported: Reported, stages: Stages) -> Iterator[Finding]:
    for each in stages.rounds:
        if late := [take for take in each.takes if not (take.in_order or take.move.missed)]:
            # A phone that was offline sends its picks late, and a title tells no pile.
            timed = [t for t in each.takes if t.label and not (t.move.own or t.move.missed)]
            placed = [t for t in timed if each.pile and t.label in each.pile.labels]
            explained = not set(late) & set(timed) or (reported.has_phones and each.fits(placed))
            yield Finding(
                "out-of-turn",
                "gap" if explained else "warning",
                f"The picks from pile {each.number} were not shown in turn order.",
                "If one was only shown late, play on. If somebody picked out of "
                "turn, put the cards back and undo the picks.",
                booster=each.number,
                event=late[-1].event,
                cases=len(late),
            )


def extra_steps_out_of_order(stages: Stages) -> Iterator[Finding]:
    if (take := stages.extra.too_soon) and not stages.extra.from_the_wrong_pile:
        yield Finding(
            "out-of-turn",
            "warning",
            "The extra draft was not recorded in its order: pick, swap, pick, veto, deal.",
            "If a card was only shown late, mark this as settled. If not, put the cards back and "
            "undo the moves.",
            (take.seat,),
            event=take.event,
            key="extra",
        )


def just_skipped(reported: Reported, stages: Stages) -> Iterator[Finding]:
    """Said only until the next move, while a slip is still easy to put right."""
    if not reported.takes or reported.takes[-1].move.missed:
        return
    take = reported.takes[-1]
    stage = stages.stage_of.get(take)
    if stage is None or (take.label and reported.piles and not reported.piles_holding(take.label)):
        return
    here = stages.rounds[stage] if stage < stages.extra_stage else None
    if here and not take.in_order:
        return  # `shown_late` says so
    if stages.may_be_ahead_of_a_queue(take, stage, reached=stage):
        return  # `unseen_moves` says so, until the queue arrives
    previous = stages.rounds[stage - 1]
    # One player may take up an extra pile while the other makes the last main pick.
    expected = previous.length - (here is None)
    if stage and stages.takes_at(stage) == [take] and previous.turns_seen < expected:
        whose = f"The last card of {reported.header.who(take.seat)}"
        source = "a later pile" if here else "the extra deck"
        code = WRONG_PILE
        message = f"{whose} is from {source}, but pile {stage} was not seen to end."
    elif here and here.last_skipped_a_turn:
        due = reported.header.who(other(take.seat))
        code, message = "out-of-turn", f"No pick was seen for {due}, whose turn came first."
    else:
        return
    key = f"move{len(reported.takes)}"
    yield Finding(code, "warning", message, PLAY_ON, (take.seat,), event=take.event, key=key)
