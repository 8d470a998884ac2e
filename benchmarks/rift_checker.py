"""How often the Dimensional Rift checker accuses honest players, and how often it finds a fault.

python -m benchmarks.rift_checker
"""

import random
from collections.abc import Callable
from typing import Any

from assistant.games.rift.events import SEATS, other
from assistant.rules.audience import PUBLIC
from assistant.table.table import Table, parse_event, parse_header
from benchmarks.report import print_table

Lines = list[dict[str, Any]]

DRAFTS = 1000
LOSSES = (0, 0.02, 0.1, 0.3)
MAIN_PILES, MAIN_PICKS = 5, 30


def honest(rng: random.Random) -> Lines:
    """Piles of 7 to 10, registered beforehand or as they come. A label begins with its pile."""
    size, as_they_come = rng.randint(7, 10), rng.random() < 0.5
    piles = [[f"{n}-{i}" for i in range(size if n < MAIN_PILES else 5)] for n in range(7)]
    labels = {label: f"card{label}" for pile in piles for label in pile}
    events: Lines = []

    def take(kind: str, seat: int, pile: int) -> None:
        label = piles[pile].pop(rng.randrange(len(piles[pile])))
        events.append({"type": kind, "seat": seat, "label": label})

    for number, pile in enumerate(piles):
        events.insert(len(events) if as_they_come else number, {"type": "pack", "labels": [*pile]})
        for turn in range(6 if number < MAIN_PILES else 0):
            take("pick", 2 - (number + turn) % 2, number)
    first = dict(zip(SEATS, rng.sample((5, 6), 2), strict=True))
    for seat in rng.sample(SEATS, 2):
        take("pick", seat, first[seat])
    to_do = {seat: ["veto", "pick"] for seat in SEATS}
    for seat in rng.sample(SEATS * 2, 4):
        take(to_do[seat].pop(), seat, first[other(seat)])
    for seat in rng.sample(SEATS, 2):
        take("deal", seat, rng.choice((5, 6)))
    line = {"format": "rift-draft", "seats": ["A", "B"], "settings": {"factions": ["a", "b"]}}
    return [line | {"labels": labels}, *events]


def with_scans_lost(lines: Lines, share: float, rng: random.Random) -> Lines:
    """Moves, whole piles and single labels of a pile go missing alike."""
    kept = [dict(line) for line in lines[1:] if rng.random() >= share]
    for pile in (line for line in kept if line["type"] == "pack"):
        pile["labels"] = [label for label in pile["labels"] if rng.random() >= share]
    return [lines[0], *kept]


def found(lines: Lines, severity: str) -> list[dict[str, Any]]:
    header = parse_header(lines[0])
    events = [parse_event(header, raw, number) for number, raw in enumerate(lines[1:], 1)]
    return [f for f in Table(header, events).view(PUBLIC)["findings"] if f["severity"] == severity]


def _main_picks(lines: Lines) -> list[int]:
    return [index for index, line in enumerate(lines) if line.get("type") == "pick"][:MAIN_PICKS]


def _left_in(lines: Lines, pile: int) -> str:
    taken = {line.get("label") for line in lines}
    return str(next(x for x in lines[0]["labels"] if x.startswith(f"{pile}-") and x not in taken))


def _out_of_turn(lines: Lines, rng: random.Random) -> int:
    first = _main_picks(lines)[6 * rng.randrange(MAIN_PILES) + rng.randrange(5)]
    lines[first], lines[first + 1] = lines[first + 1], lines[first]
    return int(lines[first]["seat"])


def _one_too_many(lines: Lines, rng: random.Random) -> int:
    pick = rng.randrange(MAIN_PICKS)
    index = _main_picks(lines)[pick]
    lines.insert(index + 1, lines[index] | {"label": _left_in(lines, pick // 6)})
    return int(lines[index]["seat"])


def _from_another_pile(lines: Lines, pick: int, pile: int) -> int:
    line = lines[_main_picks(lines)[pick]]
    line["label"] = _left_in(lines, pile)
    return int(line["seat"])


def _discarded_pile(lines: Lines, rng: random.Random) -> int:
    pick = rng.randrange(6, MAIN_PICKS)
    return _from_another_pile(lines, pick, rng.randrange(pick // 6))


def _later_pile(lines: Lines, rng: random.Random) -> int:
    pick = rng.randrange(MAIN_PICKS - 6)
    return _from_another_pile(lines, pick, rng.randrange(pick // 6 + 1, MAIN_PILES))


def _vetoed_card(lines: Lines, rng: random.Random) -> int:
    deal = lines[-rng.choice(SEATS)]
    deal["label"] = rng.choice([line["label"] for line in lines if line.get("type") == "veto"])
    return int(deal["seat"])


# Each changes an honest draft, and gives the seat at fault.
FAULTS: dict[str, Callable[[Lines, random.Random], int]] = {
    "Out of turn": _out_of_turn,
    "One too many": _one_too_many,
    "From a discarded pile": _discarded_pile,
    "From a later pile": _later_pile,
    "A vetoed card taken": _vetoed_card,
}


def _with_a_violation(fault: Callable[[Lines, random.Random], int] | None, share: float) -> int:
    rng, drafts = random.Random(1), 0
    for _ in range(DRAFTS):
        lines = honest(rng)
        if fault:
            fault(lines, rng)
        lines = with_scans_lost(lines, share, rng)
        moments = [len(lines), *(() if fault else rng.choices(range(1, len(lines) + 1), k=3))]
        drafts += any(found(lines[:moment], "violation") for moment in moments)
    return drafts


def main() -> None:
    cases = {"Honest": None, **FAULTS}.items()
    print_table(
        f"Of {DRAFTS} drafts, those with a violation",
        ["Draft", *(f"{share:.0%} lost" for share in LOSSES)],
        ([name, *(_with_a_violation(fault, share) for share in LOSSES)] for name, fault in cases),
    )


if __name__ == "__main__":
    main()
