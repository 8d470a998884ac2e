"""Turns a typed pick, pack or pile into an event, or the question that a camera would ask."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft import entry, interpret, spreads
from assistant.draft.report import DraftReport
from assistant.draft.shown import Shown
from assistant.draft.titles import LOST_AT_THE_END
from assistant.labels.payloads import is_blank, short_number
from assistant.labels.typed import labels_numbered
from assistant.rules.formats import Outcome


def pick(
    report: DraftReport, seat: int, typed: str, missed: bool, blanks: Sequence[str] = ()
) -> Outcome:
    """A title is looked up in the whole cube: the answer must not tell what is in any pack."""
    header, digits = report.draft.header, typed.replace(" ", "")
    if digits.isdigit() and not any(card.title == typed.strip() for card in header.listed_cards):
        label = labels_numbered(header.labels, digits, blanks)[0]
        return pick_by_label(report, seat, label, missed)
    card = Catalog(header.listed_cards).require(typed)
    if not report.draft.copies(card.id):
        raise InputError(f"{card.title} is only in the starters, which are not drafted.")
    return pick_by_title(report, seat, card, missed)


def pick_by_label(report: DraftReport, seat: int, label: str, missed: bool) -> Outcome:
    _refuse_starters(report, [label])
    if label in report.draft.seats[seat].by_label:
        return Outcome(())
    event = entry.pick_event(report, seat, label, missed)
    return Outcome.unless_asked((), event, _too_late(report, seat), interpret.IS_A_PICK)


def pick_by_title(report: DraftReport, seat: int, card: Card, missed: bool) -> Outcome:
    copies, held = report.draft.copies(card.id), report.draft.seats[seat].by_label
    if len(copies) == 1 and not is_blank(copies[0]) and copies[0] in held:
        return Outcome(())
    question = _too_late(report, seat) or _other_side(report, seat, card, missed)
    event = entry.title_event(report, seat, card.id, missed)
    return Outcome.unless_asked((), event, question, interpret.IS_A_PICK)


def _too_late(report: DraftReport, seat: int) -> str:
    published = "The draft has been published." if report.draft.published else ""
    return interpret.one_too_many(report, seat) or published


def _other_side(report: DraftReport, seat: int, card: Card, missed: bool) -> str:
    """The seat may be behind the table, if its phone was offline, or have opened the next pack."""
    draft, takes = report.draft, report.draft.seats[seat].takes
    own = max((report.placement.booster_of(take) for take in takes), default=1)
    turns, size = report.passings[own].turns_taken(seat), draft.pack_size
    first = 1 if missed else min(own + (turns >= size), draft.boosters[-1])
    last = max(own + (turns >= size - LOST_AT_THE_END), report.progress.booster)
    sides = {draft.side_of(booster) for booster in draft.boosters[first - 1 : last]}
    if not card.side or not draft.settings.sides or card.side in sides:
        return ""
    return (
        f"{card.title} is a {card.side.title()} card, and this is a "
        f"{draft.side_of(first).title()} {draft.word}."
    )


def pack(report: DraftReport, labels: list[str], seat: int) -> Outcome:
    _refuse_starters(report, labels)
    outcome = spreads.as_pack(report, Shown(labels), seat or None, ())
    return _as_typed(outcome)


def pile(report: DraftReport, labels: list[str], seat: int, ordered: bool) -> Outcome:
    _refuse_starters(report, labels)
    return _as_typed(spreads.as_pile(report, Shown(labels), seat, (), ordered))


def _as_typed(outcome: Outcome) -> Outcome:
    """The camera's question, without what it says of the picture."""
    question = outcome.question.partition(f" {spreads.SPREAD}")[0]
    for seen in ("cards read", "cards are in view"):
        question = question.replace(seen, "cards were typed")
    return replace(outcome, question=question)


def _refuse_starters(report: DraftReport, labels: Sequence[str]) -> None:
    if starters := [short_number(x) for x in labels if x in report.draft.header.starters]:
        raise InputError(f"{words.join(starters)}: starter cards are not drafted.")
