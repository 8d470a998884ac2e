"""What holds for any sequence of well-formed events, however senseless."""

import json
import random
from typing import get_args

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.play import events
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.table.table import Table, parse_event, parse_header
from tests.helpers.playing import DEMO, IDENTITIES

CARDS = {card.id: card for card in DEMO.demo}
LABELS = {f"open{n}": card for n, card in enumerate(2 * list(CARDS))} | {"odd": "no_such_card"}
SERVERS = ["hq", "rd", "archives", "remote1", "remote1", "remote2"]
COMMON = ["install", "install", "register", "rez", "advance", "run", "end_turn", "end_turn"]
OUTSIDERS = (PUBLIC, HOST, Audience("seat", 2))


def any_event(rng):
    counter = rng.choice(get_args(events.PlayerCounter) + get_args(events.CardCounter))
    side, by = rng.choice(["corp", "runner"]), rng.randint(-3, 3)
    event = {
        "type": rng.choice([*events.EVENT_TYPES, *COMMON, *COMMON]),
        "side": side,
        "label": rng.choice([*LABELS, "foreign"]),
        "server": rng.choice(SERVERS),
        "action": rng.choice(get_args(events.Action.model_fields["action"].annotation)),
        "step": rng.choice(["continue", "continue", "jack_out", "success", "end"]),
        "kind": rng.choice(["net", "meat", "core"]),
        "changes": [
            {"side": side, "counter": rng.choice([counter, "draw", "net", "install"]), "by": by}
        ],
        **{"counter": counter, "by": by, "amount": abs(by), "base": 2, "seat": 1, "name": "N"},
        **{"finding": "no-clicks:0:1:1:1.1", "winner": "draw", "value": abs(by), "to": "rd"},
        **{"prompt": "1.0.run.1", "option": "hq"},
    }
    rare = {"card": rng.choice(list(CARDS)), "slot": rng.choice(["ice", "root"]), "paid": 1}
    rare |= {"index": rng.randrange(3), "faceup": True, "scanned": True, "ends_turn": True}
    event |= {key: value for key, value in rare.items() if rng.random() < 0.2}
    return {key: value for key, value in event.items() if key == "type" or rng.random() < 0.85}


def any_game(seed, length=120):
    rng = random.Random(seed)
    line = {"format": "netrunner-game", "identities": IDENTITIES, "labels": LABELS, "cards": CARDS}
    if seed % 2:
        line["decks"] = {"corp": dict.fromkeys(rng.sample(list(CARDS), 40), 1)}
    settings = {"target": rng.choice([7, 99]), "effects": "full" if seed % 4 < 2 else "printed"}
    header, found = parse_header(line | {"settings": settings}), []
    while len(found) < length:
        try:
            found.append(parse_event(header, any_event(rng), len(found) + 1))
        except InputError:
            continue
    return Table(header, found)


def everything_shown(table, audience):
    return json.dumps([table.view(audience), table.log(audience)])


@pytest.mark.parametrize("seed", range(150))
def test_any_events_apply_and_leave_sane_counters(seed):
    table = any_game(seed)
    view = json.loads(everything_shown(table, JUDGE))[0]
    for side in ("corp", "runner"):
        assert min(view[side][counter] for counter in ("clicks", "credits", "hand")) >= 0
    assert len({finding["id"] for finding in view["findings"]}) == len(view["findings"])
    assert table.events == [
        parse_event(table.header, event.as_json(), n) for n, event in enumerate(table.events, 1)
    ]


@pytest.mark.parametrize("seed", range(60))
def test_voiding_an_event_equals_never_sending_it(seed):
    table = any_game(seed, 60)
    number = random.Random(seed).randint(1, 60)
    void = parse_event(table.header, {"type": "void", "event": number}, 61)
    undone = Table(table.header, [*table.events, void])
    unsent = Table(table.header, [*table.events[: number - 1], *table.events[number:]])
    for audience in (PUBLIC, JUDGE):
        assert json.dumps(undone.view(audience)) == json.dumps(unsent.view(audience))


def with_hidden_cards(table, seed):
    """Facedown cards get labels that never turn up. Ice stays ice: it lies sideways."""
    rng, labels, found = random.Random(seed), {}, []
    ice = [card.id for card in CARDS.values() if card.type == "ice"]
    for event in table.events:
        secret = event.type == "register" or (event.type == "install" and event.side == "corp")
        if secret and not event.faceup:
            is_ice = event.type == "install" and not event.slot and len(found) % 2
            anything = event.type == "register" or event.slot
            choices = list(CARDS) if anything else ice if is_ice else sorted(set(CARDS) - set(ice))
            label = f"hidden{rng.random()}"
            labels[label] = rng.choice(choices)
            event = event.model_copy(update={"label": label, "card": None})
        found.append(event)
    return Table(table.header.model_copy(update={"labels": LABELS | labels}), found)


@pytest.mark.parametrize("seed", range(150))
def test_swapping_facedown_cards_changes_no_public_byte(seed):
    first, second = (with_hidden_cards(any_game(seed), swap) for swap in (1, 2))
    for audience in OUTSIDERS:
        assert everything_shown(first, audience) == everything_shown(second, audience)
    assert everything_shown(first, JUDGE) != everything_shown(second, JUDGE)
