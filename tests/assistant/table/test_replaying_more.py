"""A table that carries on from its last state must equal one that is replayed from the start."""

import random

import pytest

from assistant.draft.format import DraftFormat
from assistant.rules.audience import JUDGE
from assistant.table.table import Table, parse_event, parse_header
from benchmarks import draft_simulation


def muddle(rng, events, labels, seats):
    """Everything that may change how an earlier pick is read."""
    for _ in range(rng.choice([0, 2, 12])):
        index = rng.randrange(1, len(events))
        event, seat, label = events[index], rng.randint(1, seats), rng.choice(labels)
        typed = {"type": "pick", "seat": event.get("seat", 1), "card": f"card_{event.get('label')}"}
        events[index : index + 1] = rng.choice(
            [
                [typed, event],
                [{"type": "pick", "seat": seat, "label": label}, event],
                [{"type": "pick", "seat": seat, "label": f"stray {index}"}, event],
                [{"type": "void", "event": rng.randint(1, index)}, event],
                [{"type": "pack", "labels": rng.sample(labels, 6)}, event],
                [{"type": "pile", "seat": seat, "labels": [label], "ordered": True}, event],
                [{"type": "rename", "seat": seat, "name": "Zed"}, event],
                [event | {"before": rng.randint(1, index)}],
                [event | {"maybe_late": True}],
            ]
        )


def told(table):
    return table.view(JUDGE), [finding.event for finding in table.state.findings]


@pytest.mark.parametrize("seed", range(18))
def test_every_state_equals_a_fresh_fold_and_earlier_ones_stay_as_they_were(seed):
    rng = random.Random(seed)
    seats, fault = rng.randint(4, 5), [None, *draft_simulation.FAULTS][seed % 9]
    played = draft_simulation.play(rng, seats, boosters=3, size=6, fault=fault)
    registration, lost = rng.choice(draft_simulation.REGISTRATIONS), rng.choice([0, 0.05, 0.3])
    line, *events = draft_simulation.record(played, rng, registration, lost=lost)
    line["settings"]["pack_size"] = 6
    muddle(rng, events, list(line["labels"]), seats)
    table, seen = Table(parse_header(line)), []
    for number, event in enumerate(events, 1):
        table = table.followed_by(parse_event(table.line, event, number), table.line)
        if rng.random() < 0.8:  # a busy server draws a table once for several events
            seen.append((table, told(Table(table.line, table.events))))
            assert told(table) == seen[-1][1], f"event {number}"
    assert all(told(earlier) == then for earlier, then in seen)


def test_a_stored_pick_folds_no_earlier_event_again(site, draft, monkeypatch):
    draft.plays(1, 2)
    table_id = site.load(draft.lines[:-1])
    tables = site.services.store.tables
    assert tables.get(table_id).state.draft.seats[4].count == 1
    monkeypatch.delattr(DraftFormat, "draft")
    site.send(table_id, draft.lines[-1])
    assert tables.get(table_id).state.draft.seats[4].count == 2
