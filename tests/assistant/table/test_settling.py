"""Settling a finding holds for that slip, and not for a later one that gets its id."""

from tests.helpers.playing import Playing


def settled(view):
    return [finding["settled"] for finding in view["findings"]]


def with_a_settled_extra_click():
    game = Playing()
    game.corp.does("credit", 4)
    game.send("settle", finding=game.view["findings"][0]["id"])
    return game


def test_the_same_slip_made_again_after_an_undo_is_not_settled():
    game = with_a_settled_extra_click()
    game.send("void", event=4)
    game.corp.does("credit")
    assert settled(game.view) == [False]
    game.send("settle", finding=game.view["findings"][0]["id"])
    assert settled(game.view) == [True]


def test_a_redo_brings_the_slip_back_settled():
    game = with_a_settled_extra_click()
    game.send("void", event=4)
    game.send("void", event=6)
    assert settled(game.view) == [True]


def test_undoing_a_settled_slip_does_not_settle_the_next_one():
    game = with_a_settled_extra_click()
    game.corp.does("draw")
    game.send("void", event=4)
    assert settled(game.view) == [False]


def test_a_correction_elsewhere_leaves_it_settled():
    game = with_a_settled_extra_click()
    game.corp.send("adjust", counter="credits", by=1, before=1)
    game.send("void", event=6)
    game.corp.send("adjust", counter="hand", by=1, before=2)
    assert settled(game.view) == [True]


def test_settling_from_a_stale_page_settles_nothing_to_come():
    game = Playing()
    game.corp.does("credit", 4)
    finding = game.view["findings"][0]["id"]
    game.send("void", event=4)
    game.send("settle", finding=finding)
    game.corp.does("credit")
    assert settled(game.view) == [False]


def test_a_secret_finding_can_be_settled_after_a_correction():
    game = Playing()
    game.corp.does("credit")
    game.send("void", event=1)
    game.corp.installs("Pop-Up Embassy", server="hq")
    game.send("settle", finding=game.view["findings"][0]["id"])
    assert settled(game.view) == [True]


def test_in_a_draft_too(draft):
    draft.plays(1)
    slip = draft.picks(seat=2, opener=2)
    (finding,) = draft.view()["findings"]
    draft.send(type="settle", finding=finding["id"])
    draft.undo(slip)
    draft.picks(seat=2, opener=2)
    assert [(f["id"], f["settled"]) for f in draft.view()["findings"]] == [(finding["id"], False)]


def test_a_running_server_agrees_with_a_fresh_reading(site):
    game = with_a_settled_extra_click()
    table_id = site.load(game.lines)
    for event in ({"type": "void", "event": 4}, game.events[0]):
        site.judge.get(f"/api/v1/tables/{table_id}")
        site.send(table_id, event)
    assert settled(site.judge.get(f"/api/v1/tables/{table_id}").json) == [False]
