"""What each audience may see of a draft. Anything that isn't listed here stays secret."""

from collections import Counter
from typing import Any

from assistant.common import words
from assistant.common.findings import SEVERITIES
from assistant.common.grouping import grouped
from assistant.draft import events, seat_entries
from assistant.draft.missing import missing_cards
from assistant.draft.order_findings import WHICH_BOOSTER, direction_name
from assistant.draft.packs import Pack
from assistant.draft.progress import PackPlace
from assistant.draft.report import DraftReport
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.rules.audience import Audience
from assistant.rules.log import Event, Published, describe_common


def sees_everything(draft: Draft, audience: Audience) -> bool:
    return draft.published or audience.role == "judge"


def draft_view(report: DraftReport, audience: Audience) -> dict[str, Any]:
    draft, progress = report.draft, report.progress
    places = progress.pack_places(disturbed=bool(report.faults[progress.booster]))
    view: dict[str, Any] = {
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
            finding.as_json(draft.settled)
            | {"booster": finding.booster, "in_question": finding.key == WHICH_BOOSTER}
            for finding in report.findings
        ],
        "packed_up": draft.packed_up_count,
    }
    if private := seat_entries.as_json(draft, report.private_findings, audience):
        view["findings"] = sorted(
            [*view["findings"], *private], key=lambda item: SEVERITIES.index(item["severity"])
        )
    if sees_everything(draft, audience):
        view["pass_order"] = report.judges_pass_order
        view["history"] = _history(report)
        view["missing"] = missing_cards(report) if view["packed_up"] else []
    return view


def _seat(
    report: DraftReport, seat: int, places: list[PackPlace], audience: Audience
) -> dict[str, Any]:
    draft, passing = report.draft, report.progress.passing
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


def _history(report: DraftReport) -> list[dict[str, Any]]:
    """Every pick by booster and turn, with what else the pack is known to have held then."""
    draft, history = report.draft, []
    for booster, passing in report.passings.items():
        turn_of = {take: n for run in passing.ordered.values() for n, take in enumerate(run)}
        if passing.adds_up:
            turn_of |= {step.take: step.turn for step in passing.all_steps}
        picks = [take for takes in passing.takes.values() for take in takes]
        pack_of = {take: take.pack for take in picks}
        for take in picks:
            if (turn := report.titles.turn_of.get(take)) and turn.booster == booster:
                turn_of[take], pack_of[take] = turn.number, turn.pack
        picks.sort(key=lambda take: (turn_of.get(take, passing.size), take.seat))
        gone = grouped((pack_of[take], take) for take in picks if take in turn_of)
        for take in picks:
            number, pack = turn_of.get(take), pack_of[take]
            passed = []
            if pack and number is not None:
                passed = _in_pack_order(draft, pack, [t for t in gone[pack] if turn_of[t] > number])
            history.append(
                {
                    "booster": booster,
                    "pick": None if number is None else number + 1,
                    "seat": take.seat,
                    "card": take.card,
                    "passed": passed,
                }
            )
    return history


def _in_pack_order(draft: Draft, pack: Pack, takes: list[TakenCard]) -> list[str]:
    left, cards = Counter(take.card for take in takes), []
    for card in (*map(draft.header.labels.get, pack.labels), *pack.bare.elements()):
        if card and left[card]:
            left[card] -= 1
            cards.append(card)
    return cards


def describe(draft: Draft, event: Event, with_cards: bool) -> str:
    header = draft.header
    cards = words.count(event.card_count, "card")
    if with_cards and event.type != "packup":
        ids = [header.labels.get(label, "an unknown card") for label in event.payloads]
        cards += f": {header.titles([*ids, *event.card_ids])}"
    match event:
        case events.Pick():
            card = header.card_id_in(event) if with_cards else None
            title = header.card(card).title if card else "a card"
            typed = "" if event.label or event.by == "face" else " (typed by title)"
            how = " (added late)" if event.before else typed
            return f"{header.who(event.seat)} picked {title}{how}"
        case events.Pile():
            layout = "row" if event.ordered else "pile"
            return f"{header.who(event.seat)} scanned a {layout} of {cards}"
        case events.PoolListed():
            listed = words.count(sum(event.cards.values()), "card")
            return f"{header.who(event.seat)} listed a pool of {listed}"
        case events.PackRegistered() if event.adds_to:
            return f"The pack of entry {event.adds_to} gained {cards}"
        case events.PackRegistered():
            opener = f" for {header.who(event.seat)}" if event.seat else ""
            return f"Pack registered{opener}, {cards}"
        case events.BoosterMarked():
            return f"{draft.named(event.booster)} marked as {event.state}"
        case events.PackedUp():
            return f"Packed up {cards}"
        case Published():
            return "The draft was published"
    return describe_common(event)
