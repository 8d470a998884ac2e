"""What each audience may see of a table. Anything that isn't listed here stays secret."""

from typing import Any

from assistant.common import words
from assistant.games.rift import events, prompts, seat_entries
from assistant.games.rift.card_set import DECKS
from assistant.games.rift.events import SEATS
from assistant.games.rift.extra_draft import STEPS
from assistant.games.rift.main_draft import PileRound, seat_at
from assistant.games.rift.move_findings import DID
from assistant.games.rift.state import RiftTable
from assistant.rules.audience import Audience
from assistant.rules.log import Event, Published, describe_common


def _sees(table: RiftTable, audience: Audience, seat: int) -> bool:
    return table.reported.published or audience.sees_cards_of(seat)


def rift_view(table: RiftTable, audience: Audience) -> dict[str, Any]:
    reported, piles, drafted = table.reported, table.piles, table.settings.method == "draft"
    return {
        "format": table.header.format,
        "name": table.header.name,
        "method": table.settings.method,
        "status": "finished" if table.finished else "drafting" if table.started else "ready",
        "phase": table.phase,
        "published": reported.published,
        "prompt": prompts.headline(table),
        "to_move": [seat for seat in SEATS if table.task(seat)],
        "seats": [_seat(table, seat, audience) for seat in SEATS],
        "piles": [_pile(table, each) for each in table.stages.rounds if drafted],
        "registered": {
            deck: {
                "piles": [pile.size for pile in piles.of_deck(deck)],
                "needed": piles.needed(deck) * drafted,
                "size": table.settings.pile_size if deck == "main" else piles.size(deck),
            }
            for deck in DECKS
        },
        "can_deal": table.phase == "deal" and bool(table.stages.extra.left_to_deal()),
        "pass_order": table.pass_order,
        "findings": [
            f.as_json(reported.settled) for f in seat_entries.findings_for(table, audience)
        ],
    }


def _seat(table: RiftTable, seat: int, audience: Audience) -> dict[str, Any]:
    view = {
        "seat": seat,
        "name": table.header.seats[seat - 1],
        "faction": table.faction(seat),
        "picks": len(table.unaligned_of(seat)),
        "task": table.task(seat),
        "instruction": prompts.instruction(table, seat),
        "extra": _extra_steps(table, seat) if table.settings.method == "draft" else [],
    }
    if _sees(table, audience, seat):
        own = [take for take in table.reported.takes_of(seat) if take.card]
        view["pool"] = table.pool(seat)
        view["vetoed"] = [take.card for take in own if take.kind == "veto"]
        view["dealt"] = [take.card for take in own if take.kind == "deal"]
    return view


def _state(turn: int, now: int, is_due: bool, seen: bool) -> str:
    if turn < now:
        return "done" if seen else "unseen"
    return "due" if turn == now and is_due else "later"


def _pile(table: RiftTable, each: PileRound) -> dict[str, Any]:
    """Which of a seat's turns went unseen is not always known: its last ones are shown so."""
    in_play, turns = each is table.stages.current, []
    for turn in range(each.length):
        seat = seat_at(each.likely_opener, turn)
        seen = turn // len(SEATS) < len(each.picks_of(seat))
        turns.append({"seat": seat, "state": _state(turn, each.turn, in_play, seen)})
    return {
        "number": each.number,
        "state": "discarded" if each.is_over else "open" if in_play else "waiting",
        "cards": each.pile.size if each.pile else None,
        "turns": turns,
    }


def _extra_steps(table: RiftTable, seat: int) -> list[dict[str, str]]:
    extra = table.stages.extra
    is_due = table.phase != "main" and bool(table.task(seat))
    return [
        {"move": kind, "state": _state(step, extra.step(seat), is_due, seen)}
        for step, kind in enumerate(STEPS)
        for seen in [STEPS[:step].count(kind) < len(extra.of(seat, kind))]
    ]


def describe(table: RiftTable, event: Event, audience: Audience) -> str:
    header = table.header
    match event:
        case events.Move():
            card = header.card_id_in(event)
            title = header.card(card).title if card and _sees(table, audience, event.seat) else ""
            notes = {
                " (added late)": event.missed,
                " (not scanned)": event.unseen,
                " by Tableside": isinstance(event, events.Deal) and event.drawn,
                " (which corrects the camera's guess at the seat's moves)": bool(event.corrects),
            }
            how = "".join(filter(notes.get, notes))
            return f"{header.who(event.seat)} {DID[event.type]} {title or 'a card'}{how}"
        case events.PileRegistered():
            by = f" by {header.who(event.seat)}" if event.seat else ""
            cards = [header.labels.get(x, "an unknown card") for x in event.labels] + event.cards
            text = f"Pile registered{by}, {words.count(len(cards), 'card')}"
            sees_all = all(_sees(table, audience, seat) for seat in SEATS)
            return f"{text}: {header.titles(cards)}" if sees_all and cards else text
        case events.Built():
            how_many = words.count(len(event.cards), "Unaligned card")
            text = f"{header.who(event.seat)} {'was dealt' if event.drawn else 'chose'} {how_many}"
            is_seen = _sees(table, audience, event.seat)
            return f"{text}: {header.titles(event.cards)}" if is_seen else text
        case Published():
            return "The decks were published"
    return describe_common(event)
