"""A typed card means what its typist can mean at that point. Two readings make a question."""

import pytest

from tests.helpers.playing import Playing, made_up
from tests.helpers.typing_cards import Typing

AGENDA, ASSET = "Pop-Up Embassy", "Vending Empire"  # needs 2 advancements; costs 3 to trash
RUNNERS, CORPS = ("runner's half", "runner"), ("corp's half", "corp")


def with_an_advanced_agenda():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.advances("remote1", 2)
    game.corp.send("end_turn")
    return game


def on_the_last_click(game):
    game.runner.does("credit", 3)
    return game


def test_a_correction_in_the_corps_turn_scores_though_the_runner_is_playing_now(site):
    game = with_an_advanced_agenda()
    game.send("run", server="hq")
    table = Typing(site, game)
    assert table.types("host", AGENDA, before=4) is None
    assert (table.points, table.findings) == ((1, 0), [])


def test_a_correction_in_an_old_run_steals_and_pays_though_the_corp_is_playing_now(site):
    game = Playing()
    game.next_turn()
    game.send("run", server="rd")
    game.runner.does("credit", 3)
    game.runner.send("end_turn")
    table = Typing(site, game)
    assert table.types("host", AGENDA, before=4) is None
    assert table.types("host", ASSET, "trash", before=4) is None
    assert (table.points, table.view["runner"]["credits"], table.findings) == ((0, 1), 5, [])


def test_a_correction_before_an_event_that_does_not_exist_is_refused(site):
    reply = Typing(site, Playing()).post(
        "host", data={"title": AGENDA, "verb": "usual", "before": 9}
    )
    assert (reply.status_code, "no event 9" in reply.text) == (422, True)


@pytest.mark.parametrize("typist", RUNNERS)
def test_a_run_event_on_the_last_click_steals_and_pays_to_trash(site, typist):
    game = on_the_last_click(with_an_advanced_agenda())
    game.runner.plays("Déjà Lu")
    table = Typing(site, game)
    assert table.types(typist, AGENDA) is None
    assert table.types(typist, ASSET, "trash") is None
    assert (table.points, table.view["runner"]["credits"], table.findings) == ((0, 1), 4, [])
    assert table.cards("remote1") == [(None, False)]


def test_a_run_event_that_allows_any_server_asks_which(site):
    game = with_an_advanced_agenda()
    game.runner.plays("Through the Laundry Chute")
    table = Typing(site, game)
    assert table.types("runner", AGENDA) == "Which server?"
    table.answer("Remote 1")
    assert (table.points, len(table.view["servers"]), table.findings) == ((0, 1), 3, [])


@pytest.fixture
def run_left_open(site):
    game = on_the_last_click(with_an_advanced_agenda())
    game.send("run", server="hq")
    return Typing(site, game)


@pytest.mark.parametrize("typist", CORPS + RUNNERS)
def test_with_the_last_run_left_open_an_agenda_goes_to_its_typist(run_left_open, typist):
    assert run_left_open.types(typist, AGENDA) is None
    assert run_left_open.points == ((1, 0) if typist in CORPS else (0, 1))
    assert run_left_open.findings == []


def test_the_host_is_asked_whose_agenda_it_is(run_left_open):
    assert run_left_open.types("host", AGENDA) == "What happened?"
    assert run_left_open.points == (0, 0)
    run_left_open.answer("The Corp scored it: Remote 1")
    assert (run_left_open.points, run_left_open.view["active"]) == ((1, 0), "corp")


def test_a_seat_is_asked_about_an_unlikely_move_and_offered_only_its_own(site):
    game = with_an_advanced_agenda()
    game.send("run", server="hq")
    table = Typing(site, game)
    assert table.types("corp", AGENDA) == "What happened?"
    assert list(table.answers) == ["The Corp scored it: Remote 1"]


@pytest.fixture
def rezzed_and_rd_run(site):
    game = Playing()
    game.corp.rezzes(ASSET, "remote1")
    game.next_turn()
    game.send("run", server="rd")
    return Typing(site, game)


@pytest.mark.parametrize("typist", CORPS)
def test_the_corp_trashes_its_own_card_in_a_run_for_nothing(rezzed_and_rd_run, typist):
    assert rezzed_and_rd_run.types(typist, ASSET, "trash") is None
    view = rezzed_and_rd_run.view
    assert (view["runner"]["credits"], len(view["servers"])) == (5, 3)
    assert view["corp"]["discard"] == ["demo_vending_empire"]


@pytest.mark.parametrize("typist", RUNNERS)
def test_a_copy_trashed_from_rd_is_not_the_one_that_is_rezzed(rezzed_and_rd_run, typist):
    assert rezzed_and_rd_run.types(typist, ASSET, "trash") is None
    assert rezzed_and_rd_run.view["runner"]["credits"] == 2
    assert rezzed_and_rd_run.cards("remote1") == [("demo_vending_empire", True)]


def test_the_host_is_asked_who_trashed_it(rezzed_and_rd_run):
    assert rezzed_and_rd_run.types("host", ASSET, "trash") == "What happened?"
    assert list(rezzed_and_rd_run.answers) == [
        "The Runner trashed it: R&D",
        "The Corp trashed it: Remote 1",
    ]


def test_an_upgrade_trashed_at_a_central_server_may_not_be_the_card_in_its_root(site):
    game = Playing()
    game.corp.installs("Harbour Free Zone", server="hq")
    game.next_turn()
    game.send("run", server="hq")
    table = Typing(site, game)
    assert table.types("runner", "Backup Generator Room", "trash") == "Which card?"
    table.answer("HQ itself")
    assert table.cards("hq") == [("demo_harbour_free_zone", False)]
    assert (table.view["corp"]["hand"], table.view["runner"]["credits"]) == (4, 2)


def test_a_card_that_trashes_for_nothing_makes_the_price_a_question(site):
    game = Playing()
    game.next_turn()
    text = "Access → Hosted virus counter: Trash the card you are accessing."
    game.runner.installs(made_up("gremlin", "runner", "program", text, cost=5))
    game.send("run", server="rd")
    table = Typing(site, game)
    assert table.types("runner", ASSET, "trash") == "What happened?"
    table.answer("The Runner trashed it for nothing: R&D")
    assert (table.view["corp"]["discard"], table.findings) == (["demo_vending_empire"], [])


@pytest.mark.parametrize("typist", ["host", *CORPS])
def test_an_asset_that_fits_two_remotes_asks_which_and_erases_no_registration(site, typist):
    game = Playing()
    game.corp.installs(ASSET, server="remote1")
    game.corp.installs(AGENDA, server="remote2")
    table = Typing(site, game)
    assert table.types(typist, ASSET) == "Which server?"
    assert (list(table.answers), table.view["corp"]["credits"]) == (["Remote 1", "Remote 2"], 5)
    table.answer("Remote 1")
    assert table.cards("remote1") == [("demo_vending_empire", True)]
    assert table.cards("remote2") == [("demo_popup_embassy", False)]


def test_two_cards_in_one_root_keep_their_registrations_whichever_is_rezzed(site):
    game = Playing()
    game.corp.installs("Harbour Free Zone", server="remote1")
    game.corp.installs(AGENDA, server="remote1")
    table = Typing(site, game)
    assert table.types("corp", "Harbour Free Zone") is None
    expected = {("demo_harbour_free_zone", True), ("demo_popup_embassy", False)}
    assert set(table.cards("remote1")) == expected


@pytest.mark.parametrize(("advanced", "question"), [((2, 0), None), ((2, 2), "Which server?")])
def test_an_agenda_is_scored_from_the_only_remote_that_is_ready(site, advanced, question):
    game = Playing()
    for server, by in zip(("remote1", "remote2"), advanced, strict=True):
        game.corp.installs(server=server, slot="root")
        game.corp.send("adjust", counter="advancement", by=by, server=server)
    assert Typing(site, game).types("corp", AGENDA) == question


def test_ice_is_the_next_piece_only_if_the_runs_steps_are_entered(site):
    game = Playing()
    for _ in range(3):
        game.corp.installs(server="hq", slot="ice", paid=0)
    game.corp.send("end_turn")
    game.send("run", server="hq")
    table = Typing(site, game)
    assert table.types("corp", "Velvet Rope") == "Which card?"
    assert list(table.answers)[::2] == ["HQ, innermost ice", "HQ, outermost ice"]
    table.taps("runner", type="step", step="continue")
    assert table.types("corp", "Velvet Rope") is None
    assert [faceup for _, faceup in table.cards("hq", "ice")] == [False, True, False]


def test_naming_one_of_two_facedown_cards_asks_which(site):
    game = Playing()
    game.corp.installs(server="hq", slot="ice")
    game.corp.installs("Night Heron", server="hq")
    table = Typing(site, game)
    assert table.types("corp", "Velvet Rope", "register", server="hq") == "Which card?"
    table.answer("HQ, innermost ice")
    assert table.cards("hq", "ice") == [("demo_velvet_rope", False), ("demo_night_heron", False)]


def test_an_agenda_that_works_from_hq_is_not_taken_for_a_score(site):
    text = "[click], 1[credit], trash this agenda from HQ: Place 2 advancement counters on a card."
    burn = made_up("burn", "corp", "agenda", text, agenda_points=2, advancement_requirement=4)
    game = Playing(cards=[burn])
    game.corp.installs(server="remote1", slot="root")
    table = Typing(site, game)
    assert table.types("corp", "burn") == "What happened?"
    table.answer("Used from HQ")
    table.taps("corp", type="adjust", side="corp", counter="advancement", by=2, server="remote1")
    table.types("corp", AGENDA)
    corp = table.view["corp"]
    assert [corp[key] for key in ("clicks", "credits", "hand", "discard")] == [1, 4, 4, ["burn"]]
    assert (table.points, table.findings) == ((1, 0), [])


def test_undo_takes_back_corrections_first_and_then_goes_on_back(site):
    game = Playing()
    game.corp.does("credit")
    game.corp.does("draw")
    table = Typing(site, game)
    table.types("host", "Petty Invoice", before=1)
    site.send(table.id, {"type": "void", "event": 1})
    seen = []
    for _ in range(4):
        table.taps("host", type="undo")
        seen.append((table.view["corp"]["credits"], table.view["corp"]["hand"]))
    assert seen == [(8, 6), (6, 7), (6, 6), (5, 6)]
    assert "nothing to undo" in table.post("host", json={"type": "undo"}).text


def test_a_run_on_archives_that_a_card_can_turn_elsewhere_asks_where_it_got_in(site):
    game = Playing()
    game.next_turn()
    text = "[click]: Run Archives, and then change the attacked server to HQ."
    game.runner.installs(made_up("back door", "runner", "program", text))
    game.send("run", server="archives")
    table = Typing(site, game)
    assert (table.types("runner", AGENDA), list(table.answers)) == (
        "Which server?",
        ["Archives", "HQ"],
    )
