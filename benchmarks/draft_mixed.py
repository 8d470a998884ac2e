"""Honest drafts, entered as untidily as a real table enters them.

python -m benchmarks.draft_mixed [DRAFTS [FIRST_SEED]]

Each mixes titles, labels, piles, offline phones and a host who types for them. The lossy ones
also lose scans and whole boosters. Each is also run with faces in place of the labels.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from assistant.draft import entry
from assistant.rules.audience import HOST, JUDGE, Audience
from assistant.table.table import Table, parse_event, parse_header
from benchmarks.draft_simulation import REGISTRATIONS, Played, play, seeded

EVERY = 3  # entries between readings of the findings, where something is lost or doubled
COPIES = (1, 1, 1, 2, 3, 3, 3, 3)  # of a title, about as in a community cube


@dataclass(frozen=True)
class Entry:
    seat: int
    labels: tuple[str, ...]  # one pick, or a pile
    by_title: bool = False
    by_phone: bool = False


@dataclass
class Result:
    severities: set[str] = field(default_factory=set)  # of the findings at any moment
    first: str = ""  # the first warning or violation
    wrong_pools: int = 0
    questions: int = 0


def cube(rng: random.Random, played: Played) -> dict[str, str]:
    """Card ids by label. Copies of a title are shuffled through their side's packs."""
    cards: dict[str, str] = {}
    for side in (0, 1):
        labels = [x for (b, _), pack in played.packs.items() if (b > 4) == side for x in pack]
        titles = (f"card_{side}_{n}" for n in range(len(labels)) for _ in range(rng.choice(COPIES)))
        cards |= dict(zip(rng.sample(labels, len(labels)), titles, strict=False))
    return cards


def entries(rng: random.Random, played: Played, lossy: bool, repeats: bool) -> Iterator[Entry]:
    """With `repeats`, a pick may be entered twice: by the host for a phone, or again in a pile."""
    seats, boosters = range(1, played.seats + 1), {booster for booster, _ in played.packs}
    typing = {seat: rng.choice([0, 0.15, 0.15, 0.15, 0.5, 1]) for seat in seats}
    phones = {seat for seat in seats if rng.random() < 0.6}
    lost = rng.choice([0.03, 0.03, 0.1]) if lossy else 0
    unscanned = {booster for booster in boosters if lossy and rng.random() < 0.12}
    offline_until, queues = dict.fromkeys(seats, 0), {seat: list[Entry]() for seat in seats}
    piles: dict[tuple[int, int], list[str]] = {}
    for now, (booster, seat, label) in enumerate(played.picks):
        if seat in phones and rng.random() < 0.03:
            offline_until[seat] = now + rng.randrange(12 * played.seats)
        if booster in unscanned:
            continue
        if rng.random() >= lost:
            queues[seat].append(Entry(seat, (label,), rng.random() < typing[seat], seat in phones))
        if repeats and offline_until[seat] > now and rng.random() < 0.4:
            yield Entry(seat, (label,), by_title=True)
        for online in (other for other in seats if offline_until[other] <= now):
            yield from queues[online]
            queues[online] = []
        pile = piles.setdefault((booster, seat), [])
        pile.append(label)
        if repeats and len(pile) == 10 and not queues[seat] and rng.random() < 0.1:
            yield Entry(seat, tuple(rng.sample(pile, len(pile))))
    for queue in queues.values():
        yield from queue


def set_up(rng: random.Random, played: Played, registration: str, lossy: bool, bare: bool) -> Table:
    sides = ["corp", "runner"][: len(played.packs) // played.seats // 4]
    line = {"format": "netrunner-draft", "seats": [""] * played.seats, "labels": cube(rng, played)}
    table = Table(parse_header(line | {"settings": {"sides": sides}}))
    packs, with_sides = sorted(played.packs.items()), rng.random() < 0.5
    for (booster, seat), pack in rng.choice([packs, rng.sample(packs, len(packs))]):
        said = {k: v for k, v in (("seat", seat), ("booster", booster)) if k in registration}
        side = {"side": sides[booster > 4]} if with_sides else {}
        labels = [label for label in pack if not lossy or rng.random() > 0.01]
        table = sent(table, {"type": "pack", **_named(table, labels, bare), **said, **side}, HOST)
    return table


def _named(table: Table, labels: Sequence[str], bare: bool) -> dict[str, list[str]]:
    return {"cards": [table.header.labels[x] for x in labels]} if bare else {"labels": [*labels]}


def sent(table: Table, raw: dict[str, Any], sender: Audience) -> Table:
    event = parse_event(table.line, raw, len(table.events) + 1)
    return table.followed_by(table.as_sent_by(event, sender), table.line)


def enter(table: Table, each: Entry, through_pages: bool, bare: bool) -> Table:
    """Through the pages, a late scan is put in its place. A program posts each as it comes."""
    seat, label = each.seat, each.labels[0]
    raw: dict[str, Any] = {"type": "pick", "seat": seat, "label": label}
    if len(each.labels) > 1:
        raw = {"type": "pile", "seat": seat, **_named(table, each.labels, bare)}
    elif each.by_title or bare:
        raw = {"type": "pick", "seat": seat, "card": table.header.labels[label]}
        raw |= {"by": "hand" if each.by_title else "face"} if through_pages else {}
    elif through_pages:
        raw = entry.pick_event(table.state, seat, label).as_json()
    return sent(table, raw, Audience("seat", seat) if each.by_phone and through_pages else HOST)


def answer_questions(table: Table, truth: dict[int, Counter[str]], result: Result) -> Table:
    """As a seat would, by counting the copies in its pile."""
    while True:
        state = table.state
        asked = (f for f, _ in state.private_findings if f.code == "entered-twice")
        if (question := next((f for f in asked if f.id not in state.draft.settled), None)) is None:
            return table
        (seat,), card = question.seats, table.events[question.event - 1].card_ids[0]
        raw: dict[str, Any] = {"type": "settle", "finding": question.id}
        if state.draft.seats[seat].cards.count(card) > truth[seat][card]:
            raw = {"type": "void", "event": question.event}
        table, result.questions = sent(table, raw, HOST), result.questions + 1


def run(seed: int, lossy: bool, repeats: bool, every: int = 1, bare: bool = False) -> Result:
    """The findings are read after `every` so many entries."""
    rng, result = seeded("mixed", seed, lossy, repeats), Result()
    played = play(rng, 4 + seed % 5, boosters=8 if seed % 7 == 0 else 4)
    table = set_up(rng, played, REGISTRATIONS[seed % 4], lossy, bare)
    through_pages = repeats or rng.random() < 0.5
    entered: dict[int, set[str]] = {seat: set() for seat in range(1, played.seats + 1)}
    for number, each in enumerate(todo := list(entries(rng, played, lossy, repeats)), 1):
        table = enter(table, each, through_pages, bare)
        entered[each.seat].update(each.labels)
        if number % every == 0 or number == len(todo):
            found = [f for f in table.rules.every_finding(table.state) if f.severity != "gap"]
            result.severities.update(finding.severity for finding in found)
            result.first = result.first or (f"entry {number}: {found[0].message}" if found else "")
    truth = {s: Counter(map(table.header.labels.__getitem__, xs)) for s, xs in entered.items()}
    if repeats:
        table = answer_questions(table, truth, result)
    pools = {seat["seat"]: Counter(seat["pool"]) for seat in table.view(JUDGE)["seats"]}
    result.wrong_pools = sum(pools[seat] != truth[seat] for seat in truth)
    return result


def main(drafts: int = 1000, first_seed: int = 0) -> None:
    print(
        "| Read by | Lost | Entered twice | Drafts | A wrong pool | A violation | A warning "
        "| Questions |\n|---|---|---|---|---|---|---|---|"
    )
    for bare, repeats, lossy in product((False, True), repeat=3):
        seeds = range(first_seed, first_seed + drafts // 4)
        every = EVERY if lossy or repeats or bare else 1
        results = [run(seed, lossy, repeats, every, bare) for seed in seeds]
        for seed, result in zip(seeds, results, strict=True):
            if result.wrong_pools or "violation" in result.severities:
                print(f"Seed {seed}: {result}", file=sys.stderr)
        counts = [
            len(results),
            sum(result.wrong_pools > 0 for result in results),
            *(sum(s in r.severities for r in results) for s in ("violation", "warning")),
            sum(result.questions for result in results),
        ]
        cells = [
            "Faces" if bare else "Labels",
            *("Some" if x else "None" for x in (lossy, repeats)),
        ]
        cells += map(str, counts)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
