"""Which cards have not come back after a draft, and who last held them."""

from typing import Any

from assistant.draft.report import DraftReport
from assistant.labels.payloads import short_number


def missing_cards(report: DraftReport) -> list[dict[str, Any]]:
    """Cards that never left the box are not expected back, if the packs say which those are."""
    draft, header = report.draft, report.draft.header
    missing: list[dict[str, Any]] = []
    for label, card in header.labels.items():
        if label in draft.packed_up:
            continue
        seats, how = _last_held(report, label)
        if how != "not seen" or not draft.has_all_packs:
            missing.append(
                {"card": card, "number": short_number(label), "seats": seats, "how": how}
            )
    return sorted(missing, key=lambda row: (not row["seats"], row["seats"], row["card"]))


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
