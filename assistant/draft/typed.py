"""Turns a typed pick, pack or pile into an event, or the question that a camera would ask."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft import entry, events, picks, spreads
from assistant.draft.report import DraftReport
from assistant.draft.shown import Shown, cube_of
from assistant.draft.state import Draft
from assistant.draft.titles import LOST_AT_THE_END
from assistant.labels.payloads import short_number
from assistant.labels.typed import labels_numbered
from assistant.rules.formats import Outcome

MOST_TYPED = 1000  # cards, which is what one event holds
NUMBERS = re.compile(r"[\d\s,]+")
COPIES = re.compile(r"(\d{1,2})x?\s+(.+)")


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
    _refuse_starters(report.draft, Shown([label]))
    if label in report.draft.seats[seat].by_label:
        return Outcome(())
    event = entry.pick_event(report, seat, label, missed)
    return Outcome.unless_asked((), event, _too_late(report.draft, seat), picks.IS_A_PICK)


def pick_by_title(report: DraftReport, seat: int, card: Card, missed: bool) -> Outcome:
    if report.draft.only_copy(card.id) in report.draft.seats[seat].by_label:
        return Outcome(())
    question = _too_late(report.draft, seat) or _other_side(report, seat, card, missed)
    event = entry.title_event(report, seat, card.id, missed)
    return Outcome.unless_asked((), event, question, picks.IS_A_PICK)


def _too_late(draft: Draft, seat: int) -> str:
    published = "The draft has been published." if draft.published else ""
    return picks.one_too_many(draft, seat) or published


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


def cards(text: str, catalog: Catalog, labelled: Sequence[str]) -> Shown:
    """Each line has a title, perhaps after its number of copies, or the numbers of labels."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not 0 < len(lines) <= MOST_TYPED:
        raise InputError(f"Type 1 to {MOST_TYPED} titles, one on each line.")
    labels, bare = list[str](), list[str]()
    for line in lines:
        is_title, counted = catalog.find(line), COPIES.fullmatch(line)
        if labelled and not is_title and (NUMBERS.fullmatch(line) or line.split()[0] in labelled):
            labels += labels_numbered(labelled, line)
        elif counted and not is_title:
            bare += [catalog.require(counted[2]).id] * int(counted[1])
        else:
            bare.append(catalog.require(line).id)
    if not 0 < len(labels) + len(bare) <= MOST_TYPED:
        raise InputError(f"Type 1 to {MOST_TYPED} cards at a time.")
    return Shown(list(dict.fromkeys(labels)), bare, is_typed=True)


def pack(draft: Draft, shown: Shown, seat: int | None, own: bool) -> Outcome:
    _refuse_starters(draft, shown)
    return _as_typed(spreads.as_pack(draft, shown, seat, (), own))


def rest_of_pack(draft: Draft, shown: Shown, number: int, own_seat: int | None) -> Outcome:
    """The cards that were not read when the event with this number registered a pack."""
    _refuse_starters(draft, shown)
    packs = filter(None, [draft.being_opened(own_seat)]) if own_seat else draft.packs
    if not (pack := next((each for each in packs if each.event == number), None)):
        raise InputError("Nothing more can be added to that pack.")
    if len(shown) > (room := max(0, draft.pack_size - pack.size)):
        raise InputError(f"That pack lacks {words.count(room, 'card')}.")
    event = events.PackRegistered(**shown.fields, seat=own_seat, own=bool(own_seat), adds_to=number)
    return Outcome((), event)


def pile(draft: Draft, shown: Shown, seat: int, ordered: bool) -> Outcome:
    _refuse_starters(draft, shown)
    return _as_typed(spreads.as_pile(draft, shown, seat, (), ordered))


def _as_typed(outcome: Outcome) -> Outcome:
    """The camera's question, without what it says of the picture."""
    question = outcome.question.partition(f" {spreads.SPREAD}")[0]
    for seen in ("cards read", "cards are in view"):
        question = question.replace(seen, "cards were typed")
    return replace(outcome, question=question)


def _refuse_starters(draft: Draft, shown: Shown) -> None:
    header = draft.header
    starters = [short_number(label) for label in shown.labels if label in header.starters]
    if cube := cube_of(header) if shown.bare else None:
        starters += [header.card(card).title for card in shown.bare if card not in cube]
    if starters:
        raise InputError(f"{words.join(starters)}: starter cards are not drafted.")
