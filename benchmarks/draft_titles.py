"""The draft checker with no labels: packs and picks are known only by their titles.

python -m benchmarks.draft_titles [DRAFTS [FIRST_SEED]]
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from assistant.rules.audience import JUDGE
from assistant.table.records import read_record
from assistant.table.table import Table
from benchmarks.draft_simulation import FAULTS, Played, play, seeded

Line = dict[str, Any]

COMMUNITY = (1, 1, 1, 2, 3, 3, 3, 3)  # copies of a title
CUBES = {"community": COMMUNITY, "ten of each": (10,)}
REGISTRATIONS = ("seat and booster", "seat", "nothing", "on opening")
ORDER_FAULTS = [*FAULTS][:5]
MOMENTS = 12  # at which an honest draft is checked, besides its end


@dataclass(frozen=True)
class Habits:
    """Each is a share of the entries."""

    lost: float = 0  # of picks, and of the cards in packs
    packs_lost: float = 0
    wrong: float = 0  # another title of the cube is entered
    twice: float = 0
    late: float = 0  # shown a few picks later
    labelled: float = 0  # of the cube
    outages: float = 0  # entries after which one seat, or the table, records nothing for a while
    by_phone: bool = False  # seats send their own picks, and are offline now and then


HONEST = {
    "Every scan": Habits(),
    "3% lost": Habits(lost=0.03),
    "3% lost, and 3% of packs": Habits(lost=0.03, packs_lost=0.03),
    "20% lost": Habits(lost=0.2),
    "3% lost, half labelled": Habits(lost=0.03, labelled=0.5),
    "3% lost, by phone": Habits(lost=0.03, by_phone=True),
    "That, and 0.5% each wrong, doubled and late": Habits(
        lost=0.03, wrong=0.005, twice=0.005, late=0.005, by_phone=True
    ),
    "3% lost, and outages": Habits(lost=0.03, outages=0.01),
}


def titles(rng: random.Random, played: Played, copies: Sequence[int]) -> dict[str, str]:
    """Card ids by label. A cube is made for eight, so a smaller table sees only part of it."""
    cards: dict[str, str] = {}
    for side in (0, 1):
        labels = [x for (b, _), pack in played.packs.items() if (b > 4) == side for x in pack]
        cube = [f"card_{side}_{n}" for n in range(400) for _ in range(rng.choice(copies))]
        cards |= dict(zip(labels, rng.sample(cube[:360], len(labels)), strict=True))
    return cards


def record(
    played: Played,
    rng: random.Random,
    registration: str = "nothing",
    habits: Habits = Habits(),
    copies: Sequence[int] = COMMUNITY,
) -> list[Line]:
    card_of = titles(rng, played, copies)
    labelled = {label for label in card_of if rng.random() < habits.labelled}
    boosters = max(booster for booster, _ in played.packs)
    table: Line = {
        "type": "table",
        "format": "netrunner-draft",
        "seats": [f"Player {seat}" for seat in range(1, played.seats + 1)],
        "settings": {
            "sides": ["corp", "runner"][: (boosters + 3) // 4],
            "boosters": min(boosters, 4),
        },
        "labels": card_of if labelled else {},
    }
    packs = {}
    for (booster, seat), pack in rng.sample(sorted(played.packs.items()), len(played.packs)):
        seen = [label for label in pack if rng.random() >= habits.lost]
        said = {k: v for k, v in (("seat", seat), ("booster", booster)) if k in registration}
        if rng.random() >= habits.packs_lost:
            packs[booster, seat] = {
                "type": "pack",
                "labels": [label for label in seen if label in labelled],
                "cards": [card_of[label] for label in seen if label not in labelled],
                **({"seat": seat} if registration == "on opening" else said),
            }
    lines = []
    if registration == "on opening":
        table["settings"]["registration"] = "opener"
    else:
        lines, packs = list(packs.values()), {}
    back_at = Counter[int]()  # by seat, or 0 for the table
    for now, (booster, seat, label) in enumerate(played.picks):
        lines += [packs.pop((booster, seat))] if (booster, seat) in packs else []
        if rng.random() < habits.outages:
            back_at[rng.choice([0, seat, seat])] = now + rng.randint(1, 15 * played.seats)
        if now < max(back_at[0], back_at[seat]):
            continue
        pick: Line = {"type": "pick", "seat": seat, "card": card_of[label]}
        if label in labelled:
            pick = {"type": "pick", "seat": seat, "label": label}
        elif habits.by_phone:
            pick |= {"by": "face", "own": True}
        if rng.random() < habits.wrong and "card" in pick:
            pick["card"] = card_of[rng.choice(played.packs[booster, rng.randint(1, played.seats)])]
        lines += [pick] * (rng.random() >= habits.lost) * (1 + (rng.random() < habits.twice))
    return [table, *(_from_phones(lines, rng, habits.late) if habits.by_phone else lines)]


def _from_phones(lines: Sequence[Line], rng: random.Random, late: float) -> Iterator[Line]:
    queues: dict[int, list[Line]] = {}
    forgotten: dict[int, Line] = {}
    back_at = Counter[int]()
    for now, line in enumerate(lines):
        seat = line.get("seat", 0)
        queue = queues.setdefault(seat, [])
        if line["type"] == "pick" and rng.random() < 0.02:
            back_at[seat] = now + rng.randint(5, 60)
        if line["type"] == "pick" and seat not in forgotten and rng.random() < late:
            forgotten[seat] = line
            continue
        queue.append(line)
        if seat in forgotten and rng.random() < 0.5:
            queue.append(forgotten.pop(seat))
        if now >= back_at[seat]:
            yield from queues.pop(seat)
    yield from (line for queue in queues.values() for line in queue)


def table_of(lines: Sequence[Line]) -> Table:
    return read_record("\n".join(map(json.dumps, lines)).encode(), "simulation")


def findings(table: Table, events: int | None = None) -> list[dict[str, Any]]:
    """As a judge reads them, with the private ones."""
    return list(Table(table.line, table.events[:events]).view(JUDGE)["findings"])


def setups(seeds: range) -> Iterator[tuple[int, int, str]]:
    return ((seed, 4 + seed % 5, REGISTRATIONS[seed % 4]) for seed in seeds)


def honest(
    seeds: range, habits: Habits, copies: Sequence[int], moments: int = MOMENTS
) -> Counter[str]:
    """How many drafts had a finding of each severity."""
    tally: Counter[str] = Counter()
    for seed, seats, registration in setups(seeds):
        rng = seeded("bare", seed)
        table = table_of(record(play(rng, seats), rng, registration, habits, copies))
        ends = [*rng.sample(range(len(table.events)), moments), None]
        tally.update({f["severity"] for end in ends for f in findings(table, end)})
    return tally


def faulty(seeds: range, fault: str, habits: Habits, copies: Sequence[int]) -> Counter[str]:
    """How many had a violation at the end, one that names the seat, and any warning or worse."""
    tally: Counter[str] = Counter()
    for seed, seats, registration in setups(seeds):
        rng = seeded("bare", seed, fault)
        played = play(rng, seats, fault=fault)
        every = findings(table_of(record(played, rng, registration, habits, copies)))
        found = [f for f in every if f["severity"] == "violation"]
        tally["violation"] += bool(found)
        tally["named"] += any(
            f["code"] in (FAULTS[fault], "pass-order") and played.culprit in f["seats"]
            for f in found
        )
        tally["flagged"] += any(f["severity"] != "gap" for f in every)
    return tally


def main(drafts: int = 200, first_seed: int = 0) -> None:
    seeds = range(first_seed, first_seed + drafts)
    print(f"Honest drafts, of {drafts}: with a violation / with a warning\n")
    print(f"| Entered with | {' | '.join(CUBES)} |\n|---|---|---|")
    for name, habits in HONEST.items():
        tallies = [honest(seeds, habits, copies) for copies in CUBES.values()]
        cells = [f"{tally['violation']} / {tally['warning']}" for tally in tallies]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    cases = [(Habits(), copies) for copies in CUBES.values()]
    cases += [(Habits(by_phone=True), COMMUNITY), (Habits(lost=0.03), COMMUNITY)]
    print(f"\nFaults, of {drafts}: a violation / naming the seat / at least a warning\n")
    print(f"| Fault | {' | '.join(CUBES)} | by phone | 3% lost |\n|---|---|---|---|---|")
    for fault in ORDER_FAULTS:
        tallies = [faulty(seeds, fault, *case) for case in cases]
        cells = [f"{t['violation']} / {t['named']} / {t['flagged']}" for t in tallies]
        print(f"| {fault} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
