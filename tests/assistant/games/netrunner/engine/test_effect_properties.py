"""What holds with full effects for any events, however senseless, with the buttons tapped too."""

import json
import random

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.cards import library
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.table.table import Table, parse_event, parse_header
from tests.helpers import published
from tests.helpers.playing import DEMO

SERVERS = ["hq", "rd", "archives", "remote1", "remote1"]
OUTSIDERS = (PUBLIC, HOST, Audience("seat", 2))
RARE = [
    "trash",
    "discard",
    "return",
    "derez",
    "forfeit",
    "reveal",
    "steal",
    "score",
    "use",
    "break",
]
RARE += ["fire", "relocate", "count", "adjust", "spend", "trace", "damage", "effect", "register"]
POOLS = {"demo": lambda: list(DEMO.demo), "published": lambda: list(published.cards().values())}
CASES = [("demo", seed) for seed in range(15)] + [("published", seed) for seed in range(45)]


def any_move(rng, cards):
    card = rng.choice(cards)
    own = {"operation": "play", "event": "play", "agenda": "score"}.get(card.type)
    usual = own or ("install" if card.side == "runner" else rng.choice(["install", "rez", "rez"]))
    kinds = (
        [usual] * 6
        + ["step"] * 3
        + ["run", "run", "action", "advance", "end_turn", *rng.sample(RARE, 3)]
    )
    counter = rng.choice(["credits", "hand", "clicks", "tags", "points", "virus", "hosted_credits"])
    event = {
        "type": rng.choice(kinds),
        "side": card.side,
        "card": card.id,
        **{"server": rng.choice(SERVERS), "to": rng.choice(SERVERS), "kind": "net", "base": 2},
        "action": rng.choice(["credit", "draw", "purge", "remove_tag", "trash_resource"]),
        "step": rng.choice(["continue", "continue", "success", "success", "jack_out", "end"]),
        **{"counter": counter, "by": rng.randint(-2, 9), "value": rng.randrange(9), "amount": 1},
    }
    rare = {"slot": rng.choice(["ice", "root"]), "index": rng.randrange(2), "paid": 1}
    rare |= {"side": rng.choice(["corp", "runner"]), "swaps": True, "ends_turn": True}
    return event | {key: value for key, value in rare.items() if rng.random() < 0.15}


def any_game(pool, seed, length=70):
    rng = random.Random(f"{pool}{seed}")
    everything = POOLS[pool]()
    faces = {
        side: rng.choice([c for c in everything if c.type == f"{side}_identity"])
        for side in ("corp", "runner")
    }
    known = [c for c in everything if pool == "demo" or c.id in library.declarations()]
    cards = [c for c in rng.sample(known, 25) + rng.sample(everything, 2) if not c.is_identity]
    line = {
        "format": "netrunner-game",
        "identities": {side: card.id for side, card in faces.items()},
        "cards": {card.id: card for card in (*cards, *faces.values())},
        "settings": {"effects": "full", "target": 99, "deck_sizes": {"corp": 90, "runner": 90}},
    }
    header, first = parse_header(line), {"side": "corp", "server": "remote1", "slot": "root"}
    found = [parse_event(header, {"type": "install", **first}, 1)]
    while len(found) < length:
        raw = any_move(rng, cards)
        if rng.random() < 0.3:
            view = Table(header, list(found)).view(PUBLIC)
            buttons = view["offers"] + view["corp"]["abilities"] + view["runner"]["abilities"]
            if buttons:
                found.append(parse_event(header, rng.choice(buttons)["event"], len(found) + 1))
            continue
        try:
            found.append(parse_event(header, raw, len(found) + 1))
        except InputError:
            continue
    return Table(header, found)


def everything_shown(table, audience):
    return json.dumps([table.view(audience), table.log(audience)])


def check_any_events(table):
    view = json.loads(everything_shown(table, JUDGE))[0]
    for side in ("corp", "runner"):
        assert min(view[side][counter] for counter in ("clicks", "credits", "hand", "deck")) >= 0
    assert len({finding["id"] for finding in view["findings"]}) == len(view["findings"])
    assert everything_shown(table, JUDGE) == everything_shown(
        table, JUDGE
    )  # looking changes nothing


def check_voiding(table, rng):
    number = rng.randint(1, len(table.events))
    void = parse_event(table.header, {"type": "void", "event": number}, len(table.events) + 1)
    undone = Table(table.header, [*table.events, void])
    unsent = Table(table.header, [*table.events[: number - 1], *table.events[number:]])
    for audience in (PUBLIC, JUDGE):
        assert json.dumps(undone.view(audience)) == json.dumps(unsent.view(audience))


def with_hidden_cards(table, pool, seed):
    """Facedown cards get labels that never turn up."""
    rng, labels, cards, found = random.Random(seed), {}, {}, []
    corps = [card for card in POOLS[pool]() if card.side == "corp" and not card.is_identity]
    for event in table.events:
        if event.type in ("install", "register") and event.side == "corp":
            card, label = rng.choice(corps), f"hidden{len(found)}-{seed}"
            labels[label], cards[card.id] = card.id, card
            slot = event.slot or ("ice", "root")[len(found) % 2]
            event = event.model_copy(update={"label": label, "card": None, "slot": slot})
        found.append(event)
    more = {"labels": labels, "cards": cards | table.header.cards}
    return Table(table.header.model_copy(update=more), found)


def check_hidden_cards(table, pool):
    first, second = (with_hidden_cards(table, pool, swap) for swap in (1, 2))
    for length in range(10, len(table.events) + 1, 15):  # so that prompts' timing is compared too
        pair = [Table(one.header, one.events[:length]) for one in (first, second)]
        for audience in OUTSIDERS:
            assert everything_shown(pair[0], audience) == everything_shown(pair[1], audience)
    assert everything_shown(first, JUDGE) != everything_shown(second, JUDGE)


@pytest.mark.parametrize(("pool", "seed"), CASES)
def test_any_events_apply_and_can_be_voided_and_tell_nothing_of_hidden_cards(pool, seed):
    table = any_game(pool, seed)
    check_any_events(table)
    check_voiding(table, random.Random(seed))
    check_hidden_cards(table, pool)
