"""Which cards have not come back after a draft, and who last held them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from assistant.draft.report import DraftReport
from assistant.draft.shown import cube_of
from assistant.draft.state import Draft
from assistant.labels.payloads import short_number

Row = dict[str, Any]


def missing_cards(report: DraftReport) -> list[Row]:
    """A row for each copy. One that is known only by its title has no `number`."""
    draft = report.draft
    by_titles = draft.packed_up_bare or draft.has_bare_packs or not cube_of(draft.header)
    rows = _by_titles(report) if by_titles else _by_labels(report)
    return sorted(rows, key=lambda row: (not row["seats"], row["seats"], row["card"]))


def _by_labels(report: DraftReport) -> Iterator[Row]:
    """Cards that never left the box are not expected back, if the packs say which those are."""
    draft = report.draft
    rows = (_label_row(report, x) for x in draft.header.labels if x not in draft.packed_up)
    return (row for row in rows if row["how"] != "not seen" or not draft.has_all_packs)


def _label_row(report: DraftReport, label: str) -> Row:
    seats, how = _last_held(report, label)
    card = report.draft.header.labels[label]
    return {"card": card, "number": short_number(label), "seats": seats, "how": how}


def _by_titles(report: DraftReport) -> Iterator[Row]:
    """A label that was read in the draft is named, unless a face may have been counted for it."""
    draft, header = report.draft, report.draft.header
    back = header.cards_in(draft.packed_up) + draft.packed_up_bare
    seen = (draft.takers.keys() | draft.packs_holding.keys()) - draft.packed_up
    for card, missing in (_expected(draft, back) - back).items():
        labels = sorted(label for label in seen if header.labels.get(label) == card)
        if len(labels) <= missing:
            yield from (_label_row(report, label) for label in labels)
            missing, labels = missing - len(labels), []
        seats = [seat for seat in draft.seats if _may_hold(draft, seat, card, labels)]
        how = "title" if seats else "not seen" if not draft.packs else "no pick"
        yield from [{"card": card, "number": "", "seats": seats, "how": how}] * missing


def _may_hold(draft: Draft, seat: int, card: str, labels: list[str]) -> bool:
    """Whether the seat had a copy with no label, or with one of these."""
    own, header = draft.seats[seat], draft.header
    labelled = [label for label, take in own.by_label.items() if take.card == card]
    starters = (x for x, n in header.starters.items() if n == seat and x not in draft.packed_up)
    has_bare = own.cards.count(card) > len(labelled) or card in header.cards_in(starters)
    return has_bare or any(label in labelled for label in labels)


def _expected(draft: Draft, back: Counter[str]) -> Counter[str]:
    """What was handed out, if that is known and the rest of the box is not being counted too."""
    starters, cube = draft.header.cards_in(draft.header.starters), cube_of(draft.header)
    in_packs = sum(map(draft.titles_in, draft.packs), Counter[str]())
    out = in_packs | Counter(card for seat in draft.seats.values() for card in seat.cards)
    # A few lost scans must not make the rest of the box seem missing.
    is_known = out.total() > draft.size * draft.picks_each - draft.size * draft.pack_size
    is_whole_box = (back - out - starters).total() > draft.size * draft.pack_size // 2
    return starters + (out if is_known and not is_whole_box else out | cube)


def _last_held(report: DraftReport, label: str) -> tuple[list[int], str]:
    draft = report.draft
    if label in draft.takers:
        return [draft.takers[label][-1].seat], "picked"
    if label in draft.header.starters:
        return [draft.header.starters[label]], "starter"
    card, packs = draft.header.labels[label], draft.packs_holding.get(label, [])
    typed = [n for n, seat in draft.seats.items() if any(t.card == card for t in seat.typed)]
    if packs and (booster := report.placement.of_pack.get(packs[0])):
        # Nobody scanned it, so it went to one of the seats with no label from that pack.
        short = report.passings[booster].short_of(packs[0])
        if not set(short) & set(typed):
            return short, "unscanned"
    if typed and (packs or not draft.has_all_packs):
        return typed, "typed"
    return [], "unopened" if packs else "not seen"
