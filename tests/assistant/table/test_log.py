import random

import pytest

from assistant.common.errors import InputError
from assistant.rules.log import MAX_EVENTS, Event, corrected
from assistant.table.table import parse_event, parse_header


@pytest.mark.parametrize("seed", range(20))
def test_inserted_events_take_the_places_that_plain_insertion_gives(seed):
    rng, events, order = random.Random(seed), [], []
    for number in range(1, seed * 3):
        before = rng.choice([None, *order])
        events.append(Event(type="any", before=before))
        order.insert(order.index(before) if before else len(order), number)
    assert [number for number, _ in corrected(events)] == order


def test_a_table_takes_no_more_than_its_limit_of_events():
    header = parse_header({"format": "netrunner-game"})
    assert parse_event(header, {"type": "end_turn"}, MAX_EVENTS).type == "end_turn"
    with pytest.raises(InputError, match="at most 100,000 events"):
        parse_event(header, {"type": "end_turn"}, MAX_EVENTS + 1)
