"""A tournament through its pages: who may do what, and what flows in from tables and lists."""

import io
import json
import time
from contextlib import closing

import pytest

from assistant.games.netrunner import NETRUNNER
from assistant.store import Store
from tests.helpers.cards import tarball
from tests.helpers.deck_cards import data_files
from tests.helpers.decks import DECK
from tests.helpers.drafting import Drafting
from tests.helpers.needs import FIXTURES
from tests.helpers.tournaments import Desk

SAMPLES = FIXTURES / "tournaments"
PUBLIC_PAGES = ("", "/rounds/1", "/standings", "/wall")


def upload(path):
    return io.BytesIO(path.read_bytes()), path.name


def scores(site, table_id, side, points):
    site.send(table_id, {"type": "adjust", "side": side, "counter": "points", "by": points})


@pytest.fixture
def desk(site):
    return Desk(site)


@pytest.fixture
def constructed(site, tableside, tmp_path):
    (tmp_path / "cards.tgz").write_bytes(tarball(data_files()))
    tableside("cards", "import", "netrunner", tmp_path / "cards.tgz")
    return Desk(site, players="AB", decks="format:netrunner")


@pytest.fixture
def cube(site, tableside, tmp_path):
    (tmp_path / "cube.txt").write_text(NETRUNNER.demo_cube(), encoding="utf-8")
    tableside("labels", "new", tmp_path / "cube.txt", "--game=netrunner", "--name=Cube")
    return next(iter(site.services.store.collections.all()))


def test_only_staff_can_change_anything_and_a_player_only_their_own(site, desk):
    desk.pair()
    values = {"tournament_id": desk.id, "number": 1, "token": "guess"}
    adapter, before = site.app.url_map.bind("localhost"), desk.event
    for visitor, own in ((site.public, ()), (desk.phone("A"), ("/me", "/claim"))):
        for rule in site.app.url_map.iter_rules():
            if rule.endpoint.startswith("tournament_"):
                url = adapter.build(rule.endpoint, {k: values[k] for k in rule.arguments})
                for method in rule.methods & {"GET", "POST"}:
                    if not url.removeprefix(desk.path).startswith(own):
                        assert visitor.open(url, method=method).status_code in (401, 403, 404), url
    assert desk.event == before
    assert all("data-post" not in desk.page(page, site.public) for page in PUBLIC_PAGES)


@pytest.mark.parametrize("style", ["double-sided", "single-sided", "round-robin", "swiss"])
def test_every_page_can_be_drawn_at_every_stage(site, style):
    desk = Desk(site, style, ["<img src=x>", *"BCDE"])
    phones = [desk.phone(name) for name in "BCDE"]

    def look():
        pages = [
            desk.page(p) for p in (*PUBLIC_PAGES, "/players", "/players/1", "/pods", "/settings")
        ]
        pages += [desk.page(page, site.public) for page in PUBLIC_PAGES]
        pages += [desk.page("/me", phone) for phone in phones]
        pages += [
            site.public.get(path).text
            for path in ("/tournaments", f"/overlay/tournament/{desk.id}")
        ]
        assert not any("<img src=x>" in page for page in pages)
        return pages

    look()
    for step in ({"do": "pair"}, {"do": "cut", "size": 3}, {"do": "pair"}):
        desk.post("/rounds", **step)
        look()
        desk.finish_round()
    assert "is the champion" in look()[0]


def test_a_result_counts_once_both_phones_agree(site, desk):
    pairing, other = desk.pair().tables
    corp, runner = map(desk.phone, desk.names(pairing))
    desk.post("/me/report", corp, 403, pairing=other.id, outcome="first")
    desk.post("/me/report", corp, pairing=pairing.id, outcome="first")
    desk.post("/me/report", runner, pairing=pairing.id, outcome="second")
    assert "Reports differ" in desk.page()
    assert "Your reports differ" in desk.page("/me", corp)
    assert len(desk.event.rounds[0].unreported) == 2

    desk.post("/me/report", runner, pairing=pairing.id, outcome="first")
    assert desk.event.rounds[0].tables[0].points == (3, 0)
    assert (
        "Ask the host"
        in desk.post("/me/report", runner, 422, pairing=pairing.id, outcome="tie")["message"]
    )
    desk.post("/result", site.judge, pairing=pairing.id, outcome="tie")
    assert "Recorded: Tie" in desk.page("/me", runner)


def test_a_link_is_claimed_once_and_a_new_one_ends_the_old(site, desk):
    link, phone = desk.link("A"), site.visitor()
    assert "Are you A?" in site.public.get(link).text
    assert phone.post(link).status_code == 200
    assert site.public.post(link).status_code == 404
    assert "You're in, A" in desk.page("/me", phone)
    assert phone.get(Desk(site).path + "/me").status_code == 403
    desk.link("A")
    assert phone.get(desk.path + "/me").status_code == 403


def test_players_sign_themselves_up_only_while_the_host_allows(site, desk):
    phone = site.visitor()
    desk.post("/join", phone, 403, name="E")
    desk.post("/players/sign-up", on="yes")
    assert "already a player" in desk.post("/join", phone, 422, name=" a ")["message"]
    desk.post("/join", phone, name="E", pronouns="they/them", on_stream="no")
    desk.post("/join", phone, 422, name="F")
    assert (desk["E"].pronouns, desk["E"].on_stream) == ("they/them", False)
    desk.pair()
    desk.post("/join", site.visitor(), 403, name="F")


def test_a_second_press_on_an_old_page_does_nothing(desk):
    desk.pair()
    desk.finish_round()
    stale = desk.pair().tables[0]
    desk.post("/rounds", do="take-back", after=2)
    desk.post("/rounds", status=422, do="take-back", after=2)
    desk.pair()
    desk.post("/result", status=404, pairing=stale.id, outcome="first")
    assert [len(round_.unreported) for round_ in desk.event.rounds] == [0, 2]


def test_a_drafts_players_pools_and_phones_flow_into_the_tournament(site):
    draft = Drafting()
    draft.plays()
    pod = site.load(draft.lines)
    phone = site.seat(pod, 2)
    assert f'value="{pod}" checked' in site.host.get(f"/tournaments/new?table={pod}").text
    desk = Desk(site, "double-sided", [], table=pod)
    assert f'href="{desk.path}"' in site.host.get(f"/tournaments/new?table={pod}").text
    assert desk.store.tournaments.seat_order(pod) is None
    assert "You're in, B" in desk.page("/me", phone)

    pairing = desk.pair().tables[0]
    second_game = desk.store.tables.get(desk.track(pairing, game=1)).header
    assert second_game.seats == desk.names(pairing)[::-1]
    assert (second_game.settings["target"], second_game.settings["effects"]) == (6, "full")
    assert second_game.labels == draft.lines[0]["labels"]

    desk.finish_round()
    winners = {desk.event.players[p.players[0]].seat.number for p in desk.event.rounds[0].tables}
    order = desk.store.tournaments.seat_order(pod)
    assert set(order[:2]) == winners and sorted(order) == [1, 2, 3, 4]


def test_a_half_draft_runs_from_its_pods_to_a_final_across_the_sides(site, cube):
    desk = Desk(site, "half-draft", "ABCDEFGH")
    assert "a side first" in desk.post("/rounds", status=422, do="pair")["message"]
    desk.post(f"/players/{desk['A'].id}", side="runner")
    desk.post("/pods", collection=cube)
    pods = [desk.store.tables.get(pod).header for pod in desk.event.pods]
    seats = {pod.settings["sides"][0]: pod.seats for pod in pods}
    assert len(seats["corp"]) == len(seats["runner"]) == 4 and "A" in seats["runner"]
    assert "Runner pod, seat" in desk.page("/me", desk.phone("A"))

    for step in ("pair", "pair", "pair", "cut"):
        desk.post("/rounds", do=step)
        round_ = desk.event.rounds[-1]
        assert round_.clock.seconds == 35 * 60
        for corp, runner in map(desk.names, round_.tables):
            assert corp in seats["corp"] and runner in seats["runner"]
        desk.finish_round()
    (final,) = round_.tables
    game = desk.store.tables.get(desk.track(final)).header
    assert [game.card(game.identities[side]).title for side in ("corp", "runner")] == [
        "Halcyon Holdings: Quietly Everywhere",
        "Nobody Special: Just Browsing",
    ]
    assert f"<b>{desk.names(final)[0]}</b> is the champion" in desk.page()


def test_the_host_sees_the_draft_before_pairing_and_who_came_too_late_for_it(site, cube):
    desk = Desk(site, "double-sided", "ABCD")
    desk.post("/players/sign-up", on="yes")
    desk.post("/pods", collection=cube)
    desk.post("/join", site.visitor(), 403, name="E")
    assert "Next: booster 1 of 8" in desk.page() and "no pool" not in desk.page()
    desk.post("/players", players="E")
    assert "no pool: E." in desk.page()


def test_a_corrected_name_reaches_the_pod_and_the_tracked_game(site, cube):
    desk = Desk(site, "double-sided", ["Anne", "Bo"])
    desk.post("/pods", collection=cube)
    (pairing,) = desk.pair().tables
    tables = [*desk.event.pods, desk.track(pairing), desk.track(pairing, game=1)]
    desk.post(f"/players/{desk['Anne'].id}", name="Ann")
    for table_id in tables:
        assert sorted(desk.store.tables.get(table_id).state.header.seats) == ["Ann", "Bo"]
    decks = desk.store.decks.lists.all(tables[0]).values()
    assert sorted(deck.player.split()[0] for deck in decks) == ["Ann", "Ann", "Bo", "Bo"]
    assert f'href="/tables/{tables[0]}/judge"' in desk.page()


def test_a_games_seat_alone_leads_to_the_pairings_and_not_to_the_players_own_page(site, desk):
    pairing = desk.pair().tables[0]
    borrowed = site.seat(desk.track(pairing), 1)
    assert borrowed.get(f"{desk.path}/me").location == desk.path
    desk.post("/me/report", borrowed, 403, pairing=pairing.id, outcome="first")


def test_two_imported_players_of_one_name_stay_two_however_often_they_are_imported(desk):
    listed = [{"id": n, "name": "A", "pronouns": said} for n, said in enumerate(("she", "he"))]
    for _ in range(2):
        file = io.BytesIO(json.dumps({"players": listed}).encode())
        desk.post("/players/import", file=(file, "players.json"))
    assert (len(desk.event.players), desk["A"].pronouns, desk["A (2)"].pronouns) == (5, "she", "he")


def test_pods_that_share_a_cube_need_cards_for_all_of_them(site, cube):
    desk = Desk(site, "double-sided", "ABCDEFGHIJ")
    assert "10 players need 400" in desk.post("/pods", status=422, collection=cube)["message"]
    assert desk.store.tables.formats() == {}
    desk.post("/pods", collection=cube, boosters=2)
    assert [len(desk.store.tables.get(pod).header.seats) for pod in desk.event.pods] == [5, 5]


def test_a_tracked_win_is_proposed_and_goes_when_it_is_undone(site):
    desk = Desk(site, "double-sided", "AB")
    (pairing,) = desk.pair().tables
    first, second = desk.names(pairing)
    table_id = desk.track(pairing, game=1)
    assert desk.track(pairing, game=1) == table_id
    scores(site, table_id, "corp", 7)
    assert f"Tracked: <b>{second} won" in desk.page()
    assert f"Tracked: <b>{second} won" in desk.page("/me", desk.phone(first))
    assert desk.event.rounds[0].unreported
    site.send(table_id, {"type": "void", "event": 1})
    assert "Tracked: <b>" not in desk.page()


def test_a_player_gets_their_own_seat_at_a_tracked_game_until_their_link_is_ended(desk):
    pairing, other = desk.pair().tables
    name = desk.names(pairing)[1]
    runner = desk.phone(name)
    desk.post("/me/game", runner, 422, pairing=pairing.id)
    table_id, _ = desk.track(pairing), desk.track(other)
    desk.post("/me/game", runner, 403, pairing=other.id)
    for _ in range(2):
        desk.post("/me/game", runner, pairing=pairing.id)
    assert desk.store.tokens.claims(table_id) == ({2}, {2: 1})
    desk.post(f"/players/{desk[name].id}/link", revoke="yes")
    assert runner.get(f"/tables/{table_id}/seat").status_code == 403
    desk.post("/me/game", runner, 403, pairing=pairing.id)


@pytest.mark.parametrize("pod_format", ["destiny-draft", "destiny-sealed"])
def test_a_destiny_evening_counts_wins_and_orders_its_tables_seats(site, pod_format):
    desk = Desk(site, "round-robin", "ABC")
    desk.post("/pods", format=pod_format)
    (pod,) = desk.event.pods
    phone = desk.phone("A")
    assert phone.get(desk.post("/me/pod", phone)["go_to"]).status_code == 200
    for _ in range(3):
        (pairing,) = desk.pair().tables
        names = desk.names(pairing)
        desk.post("/result", pairing=pairing.id, outcome=("first", "second")[names[0] < names[1]])
    desk.post("/track", status=422, pairing=pairing.id)
    assert "Everyone has played" in desk.post("/rounds", status=422, do="pair")["message"]
    seats = desk.store.tables.get(pod).header.seats
    assert [seats[seat - 1] for seat in desk.store.tournaments.seat_order(pod)] == list("CBA")
    assert "\n1,C,2," in desk.page("/standings.csv")

    refused = site.host.post("/tournaments", data={"style": "double-sided", "table": pod})
    assert "has no Corp or Runner" in refused.text


def test_time_is_called_at_each_table_only_once_its_own_clock_is_out(site, desk):
    usual, checked = desk.pair().tables
    games = [desk.track(usual), desk.track(checked)]
    desk.post("/pairing", pairing=checked.id, do="extend", minutes=30)
    desk.post("/clock", round=1, do="start")
    desk.post("/time", status=422, round=1)
    desk.post("/clock", round=1, do="set", minutes=0)
    assert "Still on extra time: table 2" in desk.post("/time", round=1)["message"]
    desk.post("/me/time", desk.phone(desk.names(usual)[0]), pairing=usual.id)
    desk.post("/me/time", desk.phone(desk.names(checked)[0]), 422, pairing=checked.id)
    assert [len(desk.store.tables.get(game).events) for game in games] == [1, 0]

    scores(site, games[0], "runner", 2)
    for _ in range(2):
        site.send(games[0], {"type": "end_turn"})
    assert f"Tracked: <b>{desk.names(usual)[1]} won" in desk.page()


def test_the_clock_and_a_tables_extension_survive_a_restart(desk, home):
    pairing = desk.pair().tables[0]
    table_id = desk.track(pairing)
    desk.post("/pairing", pairing=pairing.id, do="extend", minutes=3)
    before = time.time()
    desk.post("/clock", round=1, do="start")
    with closing(Store(home)) as reopened:
        clock = reopened.tournaments.clock_of(table_id)
        assert before <= clock.ends_at - 43 * 60 <= time.time()
        assert reopened.tournaments.clock_of("elsewhere") is None


def test_a_registered_list_reaches_its_game_and_no_public_page(site, constructed):
    desk, phone = constructed, constructed.phone("A")
    pages = [*(desk.path + page for page in PUBLIC_PAGES), f"/overlay/tournament/{desk.id}"]
    before = [site.public.get(page).text for page in pages]
    desk.post("/me/lists", phone, files=upload(DECK))  # which bears another player's name
    assert [site.public.get(page).text for page in pages] == before
    assert "Hedge Fund" in desk.page("/me", phone)
    assert "Hedge Fund" not in desk.page("/me", desk.phone("B"))
    assert "✓ Corp: legal" in desk.page("/players")

    desk.post(f"/players/{desk['A'].id}", name="Ann")
    (pairing,) = desk.pair().tables
    if desk.names(pairing)[0] != "Ann":
        desk.post("/pairing", pairing=pairing.id, do="swap-sides")
    table_id = desk.track(desk.event.rounds[0].tables[0])
    game = desk.store.tables.get(table_id).header
    assert game.card(game.identities["corp"]).title == "Haas-Bioroid: Precision Design"
    assert (sum(game.decks["corp"].values()), game.settings["target"]) == (49, 7)
    pages.append(f"/api/v1/tables/{table_id}")
    assert not any("hedge" in site.public.get(page).text.lower() for page in pages)
    assert "Check Ann's Corp deck" in desk.page()
    desk.post("/me/lists", phone, 422, files=upload(DECK))


def test_a_check_says_nothing_of_the_list_that_replaced_its_own(site, constructed):
    desk, phone = constructed, constructed.phone("A")
    desk.post("/me/lists", phone, files=upload(DECK))
    (list_id,) = desk.store.decks.lists.all(desk.event.deck_event)
    check = site.host.post(f"/checks/of/{list_id}").json["go_to"]
    site.host.post(f"{check}/tap", data={"title": "sprint"})
    site.host.post(f"{check}/finish", data={"judge": "Head judge"})
    assert "Incomplete" in desk.page("/players")
    desk.post("/me/lists", phone, files=(io.BytesIO(b"Factory\n3 Wall"), "new.txt"))
    assert "Incomplete" not in desk.page("/players")


def test_nobody_gets_a_list_by_signing_up_under_its_name(site, constructed):
    desk = constructed
    site.host.post(f"/decks/{desk.event.deck_event}/lists", data={"files": upload(DECK)})
    (deck_list,) = desk.store.decks.lists.all(desk.event.deck_event).values()
    desk.post("/players/sign-up", on="yes")
    desk.post("/join", site.visitor(), 422, name=deck_list.player.upper())
    desk.post("/players", strays="yes")
    assert "Hedge Fund" in desk.page("/me", desk.phone(deck_list.player))


def test_staff_are_warned_of_a_player_who_declined_to_be_on_stream(site):
    desk = Desk(site, players=["Player A", "Player B"])
    desk.post("/players/consent", file=upload(SAMPLES / "cobra_streaming.csv"))
    table_id = desk.track(desk.pair().tables[0])
    assert desk.store.tournaments.declined_stream(table_id) == ["Player B"]
    assert "Player B declined to be on stream" in desk.page()
    assert "declined" not in desk.page("", site.public)


def test_an_imported_tournament_goes_on_from_where_it_was(site):
    sample = {"file": upload(SAMPLES / "aesops_single_sided.json")}
    path = site.host.post("/tournaments/import", data=sample).json["go_to"]
    site.host.post(f"{path}/rounds", data={"do": "pair"})
    exported = json.loads(site.host.get(f"{path}/results.json").text)
    assert exported["preliminaryRounds"] == 4
    bye = exported["rounds"][3][-1]
    names = {player["id"]: player["name"] for player in exported["players"]}
    assert (names[bye["player1"]["id"]], bye["player2"]["id"]) == ("Player A", None)


def test_a_bad_name_among_many_adds_nobody(desk):
    assert "called b" in desk.post("/players", status=422, players="E\nb\nF")["message"]
    assert len(desk.event.players) == 4
