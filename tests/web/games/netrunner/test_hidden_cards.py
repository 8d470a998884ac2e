"""A card that the Corp names stays hidden, and a move that can be undone finds nothing out."""

import pytest

from tests.helpers.playing import Playing, made_up
from tests.helpers.typing_cards import Typing

SECRET, OTHER = "Tidal Data Farm", "Decoy Boardroom"


def discarding(site, title=SECRET, typist="corp", verb="discard", game=None):
    game = game or Playing()
    game.corp.does("credit", game.corp.clicks)
    table = Typing(site, game)
    assert table.types(typist, title, verb) is None
    table.taps("corp", type="end_turn", side="corp")
    return table


@pytest.mark.parametrize("verb", ["discard", "trash"])
@pytest.mark.parametrize("typist", ["corp", "corp's half"])
def test_a_discard_from_hq_changes_no_byte_that_others_see_even_once_undone(site, typist, verb):
    first, second = (discarding(site, title, typist, verb) for title in (SECRET, OTHER))
    assert first.all_but_the_corp_see == second.all_but_the_corp_see
    assert f"Turn up {SECRET}" in first.seats["corp"].get(f"{first.path}/seat").text
    assert (first.view["corp"]["hand"], first.view["corp"]["unseen_discards"]) == (5, 1)
    for table in (first, second):
        site.send(table.id, {"type": "void", "event": 4})
    assert first.all_but_the_corp_see == second.all_but_the_corp_see


def test_a_discard_named_after_the_turn_has_ended_is_counted_once(site):
    game = Playing()
    game.corp.does("credit", 3)
    game.corp.send("end_turn")
    table = Typing(site, game)
    table.types("corp", SECRET, "discard")
    assert (table.view["corp"]["hand"], table.view["corp"]["unseen_discards"]) == (5, 1)


def test_the_corps_seat_discards_facedown_through_the_api_too(site):
    table = Typing(site, Playing())
    discard = {"type": "discard", "side": "corp", "card": "demo_tidal_data_farm"}
    assert table.seats["corp"].post(f"/api/v1{table.path}/events", json=discard).status_code == 201
    assert "tidal" not in table.all_but_the_corp_see.lower()


def test_an_unrezzed_card_that_the_corp_trashes_stays_facedown(site):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    table = Typing(site, game)
    assert table.types("corp", SECRET, "trash") == "What happened?"
    table.answer("Trashed facedown: Remote 1")
    assert (len(table.view["servers"]), table.view["corp"]["hand"]) == (3, 5)
    assert "tidal" not in table.all_but_the_corp_see.lower()


@pytest.mark.parametrize("typist", ["host", "judge"])
@pytest.mark.parametrize("verb", ["discard", "trash"])
def test_the_host_or_a_judge_is_asked_which_way_up(site, typist, verb):
    table = Typing(site, Playing())
    assert table.types(typist, SECRET, verb) == "What happened?"
    assert list(table.answers) == ["Discarded facedown from HQ", "Discarded faceup"]


def get_into_archives(table, typist):
    table.taps(typist, type="run", server="archives")
    assert table.view["corp"]["discard"] == []
    table.taps(typist, type="step", step="success")


def test_accessing_archives_turns_it_up_and_it_is_stolen_from_there(site):
    table = discarding(site)
    get_into_archives(table, "host")
    assert table.view["corp"]["discard"] == ["demo_tidal_data_farm"]
    table.types("runner", SECRET)
    corp = table.view["corp"]
    assert (table.points, corp["discard"], corp["unseen_discards"]) == ((0, 2), [], 0)


def test_the_runners_word_alone_does_not_turn_archives_up(site):
    table = discarding(site)
    get_into_archives(table, "runner")
    assert "tidal" not in table.all_but_the_corp_see.lower()
    table.taps("corp", type="discard", side="corp", card="demo_tidal_data_farm", server="archives")
    corp = table.view["corp"]
    assert (corp["discard"], corp["facedown_discards"]) == (["demo_tidal_data_farm"], [])
    assert (corp["hand"], corp["unseen_discards"]) == (5, 0)


def test_archives_stays_facedown_if_a_card_may_have_shuffled_some_away(site):
    game = Playing()
    text = "Remove this asset from the game: Shuffle up to 2 cards from Archives into R&D."
    game.corp.rezzes(made_up("shredder", "corp", "asset", text), "remote1")
    table = discarding(site, game=game)
    get_into_archives(table, "host")
    assert "tidal" not in table.all_but_the_corp_see.lower()


def test_a_card_that_was_turned_up_by_mistake_leaves_the_log_when_that_is_undone(site):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    table = Typing(site, game)
    table.types("corp", OTHER)
    table.taps("corp", type="undo")
    assert "decoy" not in table.all_but_the_corp_see.lower()
    assert f"rezzed {OTHER}" in table.seats["corp"].get(f"{table.path}/seat").text


@pytest.mark.parametrize("typist", ["runner", "runner's half"])
@pytest.mark.parametrize("verb", ["steal", "trash"])
def test_the_runner_cannot_try_titles_against_the_corps_list(site, typist, verb):
    tables = []
    for listed in ("demo_tidal_data_farm", "demo_glacier_leaseback"):
        game = Playing(decks={"corp": {listed: 40}})
        game.next_turn()
        game.send("run", server="rd")
        tables.append(Typing(site, game))
        tables[-1].types(typist, SECRET, verb)
    assert tables[0].all_but_the_corp_see == tables[1].all_but_the_corp_see
    assert [table.findings for table in tables] == [[], [("not-in-deck", "warning")]]


@pytest.mark.parametrize(
    "move",
    [{"type": "trash"}, {"type": "reveal"}, {"type": "install", "server": "hq", "slot": "root"}],
)
def test_the_corp_cannot_try_titles_against_the_runners_list(site, move):
    views = []
    for listed in ("demo_toffee_hammer", "demo_dog_whistle"):
        table = Typing(site, Playing(decks={"runner": {listed: 40}}))
        table.taps("corp", side="corp", card="demo_toffee_hammer", **move)
        views.append(table.seats["corp"].get(f"/api/v1{table.path}").json)
    assert views[0] == views[1]


def test_the_runner_cannot_find_where_a_label_that_they_once_saw_is_installed(site):
    seen = []
    for servers in (("remote1", "remote2"), ("remote2", "remote1")):
        game = Playing()
        label = game.label(SECRET)
        for server in sorted(servers):
            named = {"label": label} if server == servers[0] else {}
            game.corp.installs(server=server, slot="root", **named)
        game.next_turn()
        table = Typing(site, game)
        table.taps("runner", type="steal", label=label)
        seen.append(table.all_but_the_corp_see)
    assert seen[0] == seen[1]


def test_what_the_runner_installs_facedown_or_registers_is_hidden_from_the_corp(site):
    game = Playing()
    game.corp.installs("Night Heron", server="hq")
    game.next_turn()
    table = Typing(site, game)
    named = {"side": "runner", "card": "demo_toffee_hammer"}
    table.taps("runner", type="install", facedown=True, **named)
    table.taps("runner", type="register", server="hq", slot="ice", **named)
    page = table.seats["corp"].get(f"{table.path}/seat").text
    assert "installed a card facedown" in page
    assert "toffee" not in page.lower()
    assert table.cards("hq", "ice") == [("demo_night_heron", False)]
    assert [table.view["runner"][key] for key in ("clicks", "credits", "hand")] == [4, 5, 4]
