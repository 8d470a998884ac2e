"""Which cards have not come back after a draft, and who last held them."""

from typing import Any

from assistant.draft.report import Report
from assistant.labels import short_number


def missing_cards(report: Report) -> list[dict[str, Any]]:
    """Cards that never left the box are not expected back, if the packs say which those are."""
    draft, header = report.draft, report.draft.header
    everything_registered = len(draft.packs) >= draft.size * len(draft.boosters)
    missing: list[dict[str, Any]] = []
    for label, card in header.labels.items():
        if label in draft.packed_up:
            continue
        seats, how = _last_held(report, label)
        if how != "not seen" or not everything_registered:
            missing.append(
                {"card": card, "number": short_number(label), "seats": seats, "how": how}
            )
    return sorted(missing, key=lambda row: (not row["seats"], row["seats"], row["card"]))


def _last_held(report: Report, label: str) -> tuple[list[int], str]:
    draft = report.draft
    if label in draft.takers:
        return [draft.takers[label][-1].seat], "picked"
    if label in draft.header.starters:
        return [draft.header.starters[label]], "starter"
    for pack in draft.packs_holding.get(label, ()):
        if booster := report.placement.of_pack.get(pack):
            # Nobody scanned it, so it went to one of the seats with no card from that pack.
            return report.passings[booster].short_of(pack), "unscanned"
        return [], "unopened"
    return [], "not seen"
