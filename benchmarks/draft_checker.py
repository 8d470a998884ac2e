"""How often the draft checker accuses an honest table, and how often it catches a fault.

python -m benchmarks.draft_checker [DRAFTS]
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.common.findings import Finding
from assistant.table.records import read_record
from benchmarks.draft_simulation import FAULTS, REGISTRATIONS, hosts_answer, play, record, seeded

MOMENTS = 4  # at which an honest draft is checked: its end, and three at random


def findings(lines: Sequence[dict[str, Any]]) -> list[Finding]:
    table = read_record("\n".join(map(json.dumps, lines)).encode(), "simulation")
    return list(table.state.findings)


def setups(drafts: int) -> Iterator[tuple[int, int, str]]:
    """A seed, a number of seats and a way to register packs, evenly mixed."""
    return ((seed, 4 + seed % 5, REGISTRATIONS[seed % 4]) for seed in range(drafts))


def honest_row(drafts: int, scanning: str, lost: float) -> str:
    tally: Counter[str] = Counter()
    for seed, seats, registration in setups(drafts):
        rng = seeded("benchmark", seed, scanning, lost)
        lines = record(play(rng, seats), rng, registration, scanning, lost)
        moments = [*rng.sample(range(1 + 8 * seats, len(lines)), MOMENTS - 1), len(lines)]
        tally.update({f.severity for moment in moments for f in findings(lines[:moment])})
    return f"| {scanning} | {lost:.0%} | {tally['violation']} | {tally['warning']} |"


def fault_cell(drafts: int, fault: str, scanning: str, lost: float) -> str:
    caught = named = 0
    for seed, seats, registration in setups(drafts):
        rng = seeded("benchmark", seed, fault, scanning, lost)
        played = play(rng, seats, fault=fault)
        lines = record(played, rng, registration, scanning, until=played.faulty_booster)
        lines = [line for line in lines if line["type"] != "pick" or rng.random() >= lost]
        lines += hosts_answer(played, fault, registration)
        found = [finding for finding in findings(lines) if finding.severity == "violation"]
        caught += bool(found)
        named += any(
            f.code in (FAULTS[fault], "pass-order") and played.culprit in f.seats for f in found
        )
    return f"{caught} / {named}"


def main(drafts: int) -> None:
    print(f"Honest drafts, {drafts} a row\n")
    print("| Scanned as | Lost | With a violation | With a warning |\n|---|---|---|---|")
    for scanning in ("picks", "rows", "piles"):
        for lost in (0, 0.03, 0.2):
            print(honest_row(drafts, scanning, lost), flush=True)
    print(f"\nFaults, {drafts} a cell: a violation by the booster's end / naming the seat\n")
    print("| Fault | Every pick | 3% of picks lost | Rows |\n|---|---|---|---|")
    for fault in FAULTS:
        cases = (("picks", 0), ("picks", 0.03), ("rows", 0))
        cells = [fault_cell(drafts, fault, scanning, lost) for scanning, lost in cases]
        print(f"| {fault} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
