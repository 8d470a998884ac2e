"""`tableside cube stats`: what counts as seen and picked, and at which place."""

import json
import random

import pytest

from assistant.rules.audience import HOST
from assistant.table.table import Table, parse_header
from tests.helpers.cube_nights import CORP, RUNNER, Night, add_cube

PLACES = {card: n % 3 + 1 for n, card in enumerate(CORP[:24])}


@pytest.fixture
def stats(site, tableside):
    """The cards that were seen, each with its three figures."""
    add_cube(site.services.store, cards=CORP[:24])

    def read(name="Cube"):
        rows = json.loads(tableside("cube", "stats", name, "--json").stdout)
        return {x["card"]: (x["seen"], x["picked"], x["average_pick"]) for x in rows if x["seen"]}

    return read


def labels_of(site, name="Cube"):
    return {x.card: x.payload for x in site.services.store.collections.named(name).labels}


def test_figures_add_up_over_drafts_and_count_from_one_in_each_booster(site, stats, tableside):
    Night(site, cards=CORP[:24]).whole()
    Night(site, cards=CORP[1:13]).whole()
    found = stats()
    assert found[CORP[0]] == (1, 1, 1)
    assert found[CORP[1]] == (2, 2, 1.5)
    assert found[CORP[23]] == (1, 1, 3)
    lines = tableside("cube", "stats", "Cube").stdout.splitlines()
    assert lines[0] == "From 2 published drafts."
    assert lines[2].split()[:3] == ["1", "1", "1.0"]


def test_only_a_published_draft_counts_and_a_publish_can_be_undone(site, stats, tableside):
    before = tableside("cube", "stats", "Cube", "--json").stdout
    assert {(x["seen"], x["picked"], x["average_pick"]) for x in json.loads(before)} == {
        (0, 0, None)
    }
    night = Night(site).registers().picks()
    assert tableside("cube", "stats", "Cube", "--json").stdout == before
    published = night.publish()
    assert len(stats()) == 12
    undone = night.send(type="void", event=published)
    assert tableside("cube", "stats", "Cube", "--json").stdout == before
    night.send(type="void", event=undone)
    assert len(stats()) == 12


def test_a_pack_registered_twice_counts_once_and_one_never_registered_counts_too(site, stats):
    night = Night(site)
    for seat in (1, 1, 2):
        night.send(type="pack", seat=seat, booster=1, cards=night.packs[seat - 1])
    night.picks().publish()
    assert stats() == {card: (1, 1, PLACES[card]) for card in CORP[:12]}


def test_a_card_that_nobody_picked_has_no_average_and_a_correction_is_followed(site, stats):
    night = Night(site).registers()
    picks = [night.send(type="pick", seat=n, card=night.pile(n)[0]) for n in (1, 2, 3)]
    night.publish()
    assert (stats()[CORP[0]], stats()[CORP[1]]) == ((1, 1, 1), (1, 0, None))
    night.send(type="void", event=picks[0])
    night.send(type="pick", seat=1, card=CORP[1])
    assert (stats()[CORP[0]], stats()[CORP[1]]) == ((1, 0, None), (1, 1, 1))


def test_a_lost_scan_moves_no_other_card(site, stats):
    night = Night(site, cards=CORP[:24])
    night.picks(lost=[(1, 2, 1)]).publish()
    unplaced = {*night.pile(2, 1)[1:], *night.pile(2, 2)}
    assert stats() == {
        card: (1, 1, None if card in unplaced else place)
        for card, place in PLACES.items()
        if card != night.pile(2)[0]
    }


def test_registered_packs_place_the_picks_after_a_lost_scan(site, stats):
    night, labels = Night(site, cards=CORP[:24]), labels_of(site)
    for number, pack in enumerate(night.packs):
        night.send(type="pack", seat=number % 4 + 1, labels=[labels[card] for card in pack])
    for booster, turn, seat in ((b, t, s) for b in (1, 2) for t in range(3) for s in range(1, 5)):
        if (booster, turn, seat) != (1, 0, 2):
            night.send(type="pick", seat=seat, label=labels[night.pile(seat, booster)[turn]])
    night.publish()
    expected = {card: (1, 1, place) for card, place in PLACES.items()}
    assert stats() == expected | {night.pile(2)[0]: (1, 0, None)}


def test_registered_packs_place_the_titles_after_a_lost_scan(site, stats):
    night = Night(site, cards=CORP[:24]).registers()
    night.picks(lost=[(1, 2, 1)]).publish()
    expected = {card: (1, 1, place) for card, place in PLACES.items()}
    assert stats() == expected | {night.pile(2)[0]: (1, 0, None)}


@pytest.mark.parametrize("seed", range(4))
def test_packs_that_are_much_alike_change_no_figure(site, stats, seed):
    cards = random.Random(seed).sample(CORP[:3] * 8, 24)
    night = Night(site, cards=cards)
    for pack in night.packs:
        night.send(type="pack", cards=pack)
    night.picks().publish()
    places = {x: [n % 3 + 1 for n, card in enumerate(cards) if card == x] for x in CORP[:3]}
    assert stats() == {card: (8, 8, sum(each) / 8) for card, each in places.items()}


def test_a_row_gives_places_and_a_pile_does_not(site, stats):
    night = Night(site).registers()
    for seat in (1, 2, 3):
        night.send(type="pile", seat=seat, cards=night.pile(seat), ordered=True)
    night.send(type="pile", seat=4, cards=night.pile(4)[::-1])
    night.publish()
    assert stats() == {x: (1, 1, None if x in night.pile(4) else PLACES[x]) for x in CORP[:12]}


def test_each_of_two_cubes_gets_only_its_own_cards(site, stats):
    add_cube(site.services.store, "Runners", RUNNER[:12])
    Night(site, ["Cube", "Runners"], cards=CORP[:12] + RUNNER[:12]).whole()
    assert set(stats()) == set(CORP[:12])
    assert stats("Runners") == {card: (1, 1, n % 3 + 1) for n, card in enumerate(RUNNER[:12])}


def test_a_title_in_two_cubes_counts_for_each_only_as_often_as_it_holds_it(site, stats):
    add_cube(site.services.store, "More", [CORP[0]] * 2)
    Night(site, ["Cube", "More"], "AB", [CORP[0], CORP[1], CORP[0], CORP[0]], size=2).whole()
    assert stats()[CORP[0]][:2] == (1, 1)
    assert {card: figures[:2] for card, figures in stats("More").items()} == {CORP[0]: (2, 2)}


def test_a_table_that_names_no_cube_counts_by_its_labels_and_starters_do_not(site, stats):
    store = site.services.store
    add_cube(store, "Same titles")
    add_cube(store, "Starters", CORP[5:6], seats=2)
    table_id = store.tables.create(
        Table(parse_header({"format": "netrunner-draft", "seats": ["A", "B"]}))
    )
    for event in (
        {"type": "pick", "seat": 1, "label": labels_of(site)[CORP[0]]},
        {"type": "pick", "seat": 2, "card": CORP[1]},
        {"type": "pick", "seat": 2, "label": labels_of(site, "Starters")[CORP[5]]},
        {"type": "publish"},
    ):
        store.tables.append(table_id, event, HOST)
    assert stats() == {CORP[0]: (1, 1, 1), CORP[1]: (1, 1, 1)}
    assert stats("Same titles") == {}


def test_the_history_outlasts_a_rename_and_an_edit_of_the_cube(site, stats, tableside):
    collections = site.services.store.collections
    Night(site).whole()
    before, cube = stats(), collections.named("Cube")
    collections.replace(cube.holding(cube.copies[1:]))
    collections.rename(1, "Winter")
    assert stats("Winter") == before
    assert "(no longer in the cube)" in tableside("cube", "stats", "Winter").stdout
    assert 'no collection called "Wintr"' in tableside("cube", "stats", "Wintr", status=2).stderr
