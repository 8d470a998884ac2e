"""The one way out of a draft's state. What isn't listed here is shown to nobody."""

from collections import Counter
from typing import Any

from assistant import words
from assistant.audience import Audience
from assistant.draft import events
from assistant.draft.order_findings import direction_name
from assistant.draft.packup import missing_cards
from assistant.draft.progress import PackPlace
from assistant.draft.report import Report
from assistant.draft.state import Draft, Take
from assistant.log import Event, Renamed, Settled


def sees_everything(draft: Draft, audience: Audience) -> bool:
    return draft.published or audience.role == "judge"


def draft_view(report: Report, audience: Audience) -> dict[str, Any]:
    draft, progress = report.draft, report.progress
    places = progress.pack_places(disturbed=bool(report.faults[progress.booster]))
    view = {
        "format": draft.header.format,
        "name": draft.header.name,
        "status": progress.status,
        "published": draft.published,
        "booster": progress.booster,
        "boosters": len(draft.boosters),
        "side": draft.side_of(progress.booster),
        "direction": direction_name(draft.direction(progress.booster)),
        "pack_size": draft.pack_size,
        "packs": {"registered": len(draft.packs), "needed": draft.size * len(draft.boosters)},
        "seats": [_seat(report, seat, places, audience) for seat in draft.seats],
        "holding_up": progress.holding_up(places),
        "pass_order": report.pass_order,
        "findings": [
            finding.as_json(draft.settled) | {"booster": finding.booster}
            for finding in report.findings
        ],
        "packed_up": len(draft.packed_up),
    }
    if sees_everything(draft, audience):
        view["history"] = _history(report)
        view["missing"] = missing_cards(report) if draft.packed_up else []
    return view


def _seat(report: Report, seat: int, places: list[PackPlace], audience: Audience) -> dict[str, Any]:
    draft, passing = report.draft, report.passings[report.progress.booster]
    view = {
        "seat": seat,
        "name": draft.header.seats[seat - 1],
        "picks": draft.seats[seat].count,
        "booster_picks": len(passing.takes[seat]),
        "passes_to": passing.onward(seat),
        "between_boosters": report.progress.between_boosters(seat),
        "holding": [
            {"opened_by": place.opener, "cards_left": place.cards_left}
            for place in places
            if place.holder == seat
        ],
    }
    if draft.published or audience.sees_cards_of(seat):
        view["pool"] = draft.seats[seat].cards
    return view


def _history(report: Report) -> list[dict[str, Any]]:
    """Every pick by booster and turn, with what else the pack is known to have held then."""
    draft, history = report.draft, []
    for booster, passing in report.passings.items():
        turn_of: dict[Take, int] = {}
        gone_at: dict[str | None, int] = {}
        for seat, takes in passing.takes.items():
            turn_of |= {take: index for index, take in enumerate(passing.ordered[seat])}
            if passing.adds_up:
                turn_of |= {step.take: step.turn for step in passing.steps[seat]}
            gone_at |= {take.label: turn_of[take] for take in takes if take in turn_of}
        picks = [take for takes in passing.takes.values() for take in takes]
        for take in sorted(picks, key=lambda take: (turn_of.get(take, passing.size), take.seat)):
            pack, turn = take.pack, turn_of.get(take)
            passed = [
                draft.header.labels[label]
                for label in (pack.labels if pack and turn is not None else ())
                if gone_at.get(label, -1) > (turn or 0) and label in draft.header.labels
            ]
            history.append(
                {
                    "booster": booster,
                    "pick": None if turn is None else turn + 1,
                    "seat": take.seat,
                    "card": take.card,
                    "passed": passed,
                }
            )
    return history


def describe(draft: Draft, event: Event, with_cards: bool) -> str:
    header = draft.header
    cards = words.count(len(event.payloads), "card")
    if with_cards and event.type != "packup":
        ids = [header.labels.get(label, "an unknown card") for label in event.payloads]
        titles = Counter(header.card(card).title for card in ids)
        cards += ": " + "; ".join(f"{n} {t}" if n > 1 else t for t, n in titles.items())
    match event:
        case events.Pick():
            card = header.labels.get(event.label or "", event.card) if with_cards else None
            title = header.card(card).title if card else "a card"
            how = " (added late)" if event.before else "" if event.label else " (typed by title)"
            return f"{header.who(event.seat)} picked {title}{how}"
        case events.Pile():
            layout = "row" if event.ordered else "pile"
            return f"{header.who(event.seat)} scanned a {layout} of {cards}"
        case events.PoolListed():
            listed = words.count(sum(event.cards.values()), "card")
            return f"{header.who(event.seat)} listed a pool of {listed}"
        case events.PackRegistered():
            opener = f" for {header.who(event.seat)}" if event.seat else ""
            return f"Pack registered{opener}, {cards}"
        case events.BoosterMarked():
            return f"{draft.named(event.booster)} marked as {event.state}"
        case events.PackedUp():
            return f"Packed up {cards}"
        case Renamed():
            return f"Seat {event.seat} renamed to {event.name}"
        case Settled():
            return "A finding was settled at the table"
    return "The draft was published"
