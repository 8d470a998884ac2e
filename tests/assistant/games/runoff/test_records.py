"""Records as outside programs write them, and what holds for any events at all."""

import json
import random

import pytest

from assistant.common.errors import InputError, NotAllowedError
from assistant.games.runoff.events import EVENT_TYPES
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.table.records import read_record, write_record
from assistant.table.table import Table, parse_event, parse_header
from tests.helpers.needs import shared
from tests.helpers.runoff import CARDS, MERIDIAN, Playing

LINE = {
    "type": "table",
    "format": "runoff",
    "settings": {"runners": ["anarch"], "corps": ["jinteki", "nbn"]},
    "labels": {"a": "wall_of_thorns", "b": "corroder", "c": "akitaro_watanabe", "d": "enigma"},
}
EMPTY = {"ice": [], "property": []}


def replayed(tableside, tmp_path, *draws, line=LINE):
    events = [{"type": f"{deck}_draw", "corp": corp, "label": x} for deck, corp, x in draws]
    path = tmp_path / "record.jsonl"
    path.write_text("\n".join(map(json.dumps, [line, *events])))
    return json.loads(tableside("replay", path, "--as", "public").stdout)


def test_the_least_record_needs_no_seats_and_no_card_data(tableside, tmp_path):
    draws = ("corp", "jinteki", "a"), ("mega", "jinteki", "b"), ("corp", "nbn", "no such label")
    view = replayed(tableside, tmp_path, *draws)
    assert view["corps"]["jinteki"] == {
        "servers": [{"ice": ["wall_of_thorns"], "property": ["corroder"]}, EMPTY, EMPTY],
        "upgrades": [],
    }
    assert view["corps"]["nbn"]["servers"][0]["ice"] == ["unknown"]
    assert {finding["severity"] for finding in view["findings"]} == {"gap"}
    assert (view["result"], len(view["seats"])) == (None, 1)


def test_card_data_tells_an_upgrade_from_ice(tableside, tmp_path):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    draws = ("corp", "jinteki", "c"), ("mega", "jinteki", "b"), ("corp", "nbn", "d")
    view = replayed(tableside, tmp_path, *draws)
    assert view["corps"]["jinteki"]["upgrades"] == ["akitaro_watanabe"]
    assert (view["corps"]["nbn"]["servers"][0]["ice"], view["findings"]) == (["enigma"], [])


@pytest.mark.parametrize(
    "change", [{"seats": ["A", "B"]}, {"settings": {"runners": ["anarch"], "corps": ["nbn"]}}]
)
def test_an_odd_line_up_is_played_with_a_warning(change):
    header = parse_header(LINE | change)
    assert parse_header(header.model_dump()) == header
    assert [f["code"] for f in Table(header).view(PUBLIC)["findings"]] == ["line-up"]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"corps": []}, "corps"),
        ({"corps": ["nbn", "nbn"]}, "each faction only once"),
        ({"runners": "anarch"}, "runners"),
        ({"servers": 0}, "servers"),
    ],
)
def test_unusable_settings_are_refused(settings, problem):
    with pytest.raises(InputError, match=problem):
        parse_header(LINE | {"settings": LINE["settings"] | settings})


@pytest.mark.parametrize(
    ("event", "problem"),
    [
        ({"type": "corp_draw", "corp": "weyland", "label": "a"}, 'no Corp "weyland"'),
        ({"type": "mega_draw", "corp": "nbn"}, "label"),
        ({"type": "run", "seat": 2, "corp": "nbn", "server": 1}, "no seat 2"),
        ({"type": "run", "seat": 1, "corp": "nbn", "server": 4}, "no server 4"),
        ({"type": "trade", "seat": 1, "to_seat": 1}, "another seat"),
        ({"type": "move", "corp": "nbn", "card": "enigma", "to": 2}, "moves from"),
        ({"type": "hand", "seat": 1}, "labels"),
    ],
)
def test_malformed_events_are_refused(event, problem):
    with pytest.raises(InputError, match=problem):
        parse_event(parse_header(LINE), event, 1)


def test_a_seat_plays_for_itself_and_the_corps_only():
    game, blue = Playing(), Audience("seat", 2)
    game.draws("Container Stack")
    game.send("draw", seat=2)
    for event in game.events:
        game.table.authorise(event, blue)
    game.send("trade", seat=1, to_seat=2)
    game.send("end_turn")
    game.send("end_game")
    game.send("rename", seat=2, name="B")
    for event in game.events[2:]:
        with pytest.raises(NotAllowedError):
            game.table.authorise(event, blue)


def any_events(seed, length=70):
    """Well formed, and nonsense. Few labels are used, so that they collide."""
    rng = random.Random(seed)
    game = Playing(rng.randint(1, 3), opening_hand=rng.choice((0, 2, 5)))
    if seed % 4 == 0:
        game.header = game.header.model_copy(update={"cards": {}, "decks": {}, "identities": {}})
    labels = [*rng.sample(sorted(game.header.labels), 16), "stray"]
    cards = [game.header.labels.get(label, "stray") for label in labels]
    seats = range(1, len(game.header.seats) + 1)
    choices = {
        "seat": seats,
        "to_seat": seats,
        "corp": game.header.settings["corps"],
        "label": [*labels, None],
        "labels": [rng.sample(labels, n) for n in (0, 1, 1, 2, 4)],
        "card": cards + [None] * 17,
        "runner": [None, None, *game.header.identities.values(), cards[0]],
        "server": (1, 1, 2, 3, None),
        "to": (1, 2, None),
        "deck": ("own", "mega"),
        "empty": (True, False),
        "successful": (True, True, False),
        "kind": ("net", "net", "meat", "core"),
        "amount": (1, 3),
        "counter": ("credits", "tags", "memory"),
        "by": (-7, -1, 2),
        "zone": ("rig", "hand"),
        "finding": ("memory:0:1:1",),
        "name": ("", "Dune"),
    }
    kinds = [*EVENT_TYPES, *["mega_draw", "corp_draw", "run", "run_end", "install"] * 2]
    while len(game.events) < length:
        kind = rng.choice(kinds)
        fields = [name for name in EVENT_TYPES[kind].model_fields if name in choices]
        try:
            game.send(kind, **{name: rng.choice(choices[name]) for name in fields})
        except InputError:
            continue
    return game


def views(table):
    seats = (Audience("seat", seat) for seat in range(1, len(table.header.seats) + 1))
    return [json.dumps(table.view(audience)) for audience in (PUBLIC, JUDGE, *seats)]


@pytest.mark.parametrize("seed", range(12))
def test_any_well_formed_events_apply_and_no_label_is_in_two_places(seed):
    table = any_events(seed).table
    assert views(read_record(write_record(table).encode(), "record")) == views(table)
    assert all(line["text"] for line in table.log(PUBLIC))
    assert "label" not in views(table)[0] + json.dumps(table.log(PUBLIC))
    state = table.state
    hands = (player.hand for player in state.players.values())
    piles = [*state.faceup_piles(), *state.discard_piles(), *hands]
    labels = [copy.label for pile in piles for copy in pile if copy.label]
    assert len(labels) == len(set(labels))
    assert all(player.unseen >= 0 for player in state.players.values())


@pytest.mark.parametrize("seed", range(4))
def test_a_voided_event_might_never_have_been_sent(seed):
    game = any_events(seed)
    undone = random.Random(seed).sample(range(1, len(game.events) + 1), 8)
    kept = [event for number, event in enumerate(game.events, 1) if number not in undone]
    for number in undone:
        game.send("void", event=number)
    assert views(game.table) == views(Table(game.header, kept))


def with_hidden_cards_swapped(game, hidden):
    """The same play, had those labels been other labels on other cards."""
    lines, renamed = game.lines, {label: f"other{n}" for n, label in enumerate(hidden)}
    kinds = ("Hitchhiker", "Night Shift", "Rucksack Rig")
    for number, label in enumerate(renamed.values()):
        lines[0]["labels"][label] = card = f"hidden{number}"
        lines[0]["cards"][card] = CARDS[kinds[number % 3]].model_dump() | {"id": card}
    for line in lines[1:]:
        if "labels" in line:
            line["labels"] = [renamed.get(label, label) for label in line["labels"]]
        if "label" in line:
            line["label"] = renamed.get(line["label"], line["label"])
    return read_record("\n".join(map(json.dumps, lines)).encode(), "swapped")


@pytest.mark.parametrize("seed", range(3))
def test_swapping_hidden_cards_changes_no_byte_for_the_public_or_a_third_player(seed):
    rng, game = random.Random(seed), Playing(3)
    play = Playing(3).plays_to_the_end(seed)
    hidden = [f"secret{n}" for n in range(6)]
    labels = game.header.labels | dict.fromkeys(hidden, "never_played")
    game.header = game.header.model_copy(update={"labels": labels})
    for event in play.events:
        game.send(**event.as_json())
        seat, other = rng.sample((1, 2), 2)
        if rng.random() < 0.1:
            game.send("hand", seat=seat, labels=rng.sample(hidden, 2))
        if rng.random() < 0.1:
            game.send("trade", seat=seat, to_seat=other, label=rng.choice(hidden))
    swapped = with_hidden_cards_swapped(game, hidden)
    assert swapped.log(JUDGE) != game.table.log(JUDGE)
    for audience in (PUBLIC, HOST, Audience("seat", 3)):
        assert json.dumps(swapped.view(audience)) == json.dumps(game.view(audience))
        assert swapped.log(audience) == game.table.log(audience)


def test_trading_a_card_like_one_just_stolen_does_not_show_which_went():
    def public_view(title):
        game = Playing()
        game.holds("Night Shift", "Hitchhiker")
        game.draws("Night Shift", MERIDIAN)
        game.runs(successful=True)
        game.send("trade", seat=1, to_seat=2, card=CARDS[title].id)
        return game.view(PUBLIC), game.table.log(PUBLIC)

    assert public_view("Night Shift") == public_view("Hitchhiker")


@pytest.mark.parametrize("seed", range(3))
def test_honest_games_end_with_no_finding_and_no_violation_when_scans_are_lost(seed):
    game = Playing(1 + seed % 3)
    truth = game.plays_to_the_end(seed, lost=0.2)
    assert (truth.state.finished, truth.findings) == (True, [])
    assert "violation" not in {severity for _, severity in game.findings}
