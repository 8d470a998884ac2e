"""What the desk, the tablet and the phones offer, and to whom."""

import html
import json
import re

import numpy as np
import pytest

from assistant.games.netrunner.cards import library
from assistant.games.netrunner.cards.script import Permit
from assistant.games.netrunner.cards.vocabulary.rules import does
from assistant.games.netrunner.play.titles import Search
from tests.helpers.playing import DEMO, Playing, made_up
from tests.helpers.typing_cards import Typing, scripted
from web.games.netrunner.play import prompts
from web.games.netrunner.play.desk import Desk

PICTURE = np.full((70, 50, 3), 128, np.uint8)
FULL = {"effects": "full"}
ODD = made_up("Odd Ledger", "corp", "asset", "Whenever the moon is full, gain 3[credit].", cost=0)


def buttons(page):
    """The moves that a page offers, by their labels."""
    found = re.findall(r"data-move='([^']*)'[^>]*>([^<]*)", page)
    return {html.unescape(label).strip(): json.loads(move) for move, label in found}


def menu(table, browser, **asked):
    reply = browser.get(f"{table.path}/menu", query_string=asked)
    assert reply.status_code == 200, reply.text
    return reply.text


def titles(table, browser, typed, query=""):
    page = browser.get(f"{table.path}/titles?title={typed}&{query}").text
    return re.findall(r"<b>([^<]*)</b>", page)


def at_the_ice():
    game = Playing(settings=FULL)
    game.corp.rezzes("Revolving Door", "hq")
    game.next_turn()
    game.runner.installs("Toffee Hammer")
    game.send("run", server="hq")
    return game


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("qu", "Quarterly Windfall"),
        ("qw", "Quarterly Windfall"),
        ("lunch", "Long Lunch"),
        ("cafe", "Café Économique"),
        ("Lunchbox Deck", "Lunchbox Deck"),
    ],
)
def test_a_title_is_found_by_its_start_its_initials_or_a_later_word(typed, expected):
    search = Search(Playing().table.state, "usual", None, None, (), ())
    assert search.among(DEMO.demo, typed)[0].title == expected


def test_what_fits_the_moment_comes_first_and_the_rest_can_be_found(site):
    game = Playing()
    corps_turn = Typing(site, game)
    game.next_turn()
    runners_turn = Typing(site, game)
    assert titles(corps_turn, site.host, "pe")[:2] == ["Petty Invoice", "Periscope Script"]
    assert titles(runners_turn, site.host, "pe")[:2] == ["Periscope Script", "Petty Invoice"]
    assert titles(runners_turn, site.host, "p", "slot=ice")[0] == "Paparazzo Swarm"


def test_a_registered_deck_ranks_titles_only_for_those_who_may_read_it(site):
    tables = []
    for listed in ("demo_paparazzo_swarm", "demo_piranha_process"):
        game = Playing(decks={"corp": {listed: 40}})
        game.corp.installs(DEMO.card(listed), server="hq")
        tables.append(Typing(site, game))

    def firsts(browser_of, query=""):
        pages = [browser_of(t).get(f"{t.path}/titles?title=p&slot=ice&{query}") for t in tables]
        assert {page.status_code for page in pages} == {200}
        if pages[0].text == pages[1].text:
            return "the same"
        return [re.search("<b>(.*?) ", page.text)[1] for page in pages]

    own = ["Paparazzo", "Piranha"]
    assert firsts(lambda t: t.seats["corp"]) == firsts(lambda t: site.judge) == own
    for claim in ("", "page=judge", "page=seat&side=corp", "page=tablet&side=corp&whose=corp"):
        assert firsts(lambda t: site.host, claim) == "the same"
        assert firsts(lambda t: t.seats["runner"], claim) == "the same"
    for table in tables:
        site.host.post(f"{table.path}/judge", data={"open": "yes"})
    assert firsts(lambda t: site.host) == own
    assert firsts(lambda t: site.host, "page=tablet") == "the same"
    on_tablets = [titles(t, site.public, "p", f"{t.key}&page=judge&slot=ice") for t in tables]
    assert on_tablets[0] == on_tablets[1]


def test_suggestions_do_not_tell_which_images_are_kept(site):
    table = Typing(site, Playing(decks={"corp": {"demo_night_heron": 40}}))
    site.services.faces.images.keep("netrunner", "demo_night_heron", "1", PICTURE)
    pages = [seat.get(f"{table.path}/titles?title=night").text for seat in table.seats.values()]
    assert [("Night Heron" in page, "<img" in page) for page in pages] == [
        (True, True),
        (True, False),
    ]


def test_a_facedown_cards_menu_names_it_only_to_the_corp_and_the_judge(site):
    game = Playing()
    game.corp.installs("Night Heron", server="hq")
    table, card = Typing(site, game), {"of": "card", "area": "ice", "owner": "hq", "page": "judge"}
    tablet = {"key": table.key.removeprefix("key="), "side": "corp"}
    for browser, more in ((site.host, {}), (table.seats["runner"], {}), (site.public, tablet)):
        assert "heron" not in menu(table, browser, **card, **more).lower()
    assert "Rez" in buttons(menu(table, site.judge, **card))
    own = buttons(menu(table, table.seats["corp"], **card))
    table.taps("corp", **own["Trash it, unseen"])
    assert "heron" not in table.all_but_the_corp_see.lower()


def test_every_menu_opens_on_every_page_and_each_of_its_moves_is_accepted(site):
    game = at_the_ice()
    game.corp.scores("Pop-Up Embassy")
    game.corp.rezzes("Overnight Call Centre", "remote1")
    game.corp.installs(server="remote2", slot="ice")
    game.runner.plays("Found Wallet")
    table = Typing(site, game)
    places = "ice hq,root remote1,ice remote2,rig runner,scored corp,discard runner,identity corp"
    asked = [{"of": "server", "owner": "remote1"}, {"of": "total", "name": "credits"}]
    asked += [{"of": of} for of in ("player", "pile", "find", "abilities", "runs", "trace", "log")]
    for area, owner in map(str.split, [*places.split(","), "rig corp", "ice nowhere"]):
        asked += [{"of": of, "area": area, "owner": owner} for of in ("card", "move", "find")]
    types = set()
    for who, browser in {"host": site.host, **table.seats}.items():
        pages = [menu(table, browser, whose=who.replace("host", "corp"), **one) for one in asked]
        for move in (move for page in pages for move in buttons(page).values()):
            if (kind := (who, move["type"], move.get("side"))) not in types:
                types.add(kind)
                table.taps(who, **move)
                table.taps(who, type="undo")
    assert {kind for who, kind, _ in types if who == "host"} >= {
        *("advance", "derez", "trash", "return", "relocate", "forfeit", "adjust", "play"),
        *("install", "run", "action", "time", "result", "spend"),
    }


@pytest.mark.parametrize(
    ("typed", "credits"), [("12", 12), (" + 2", 7), ("-3", 2), ("=4", 4), ("0", 0)]
)
def test_a_total_or_a_change_can_be_typed(site, typed, credits):
    table = Typing(site, Playing())
    table.post("corp", data={"side": "corp", "counter": "credits", "total": typed})
    assert table.view["corp"]["credits"] == credits


@pytest.mark.parametrize("typed", ["", "lots", "1.5", "99999", "=-1"])
def test_a_total_that_is_no_possible_number_is_refused(site, typed):
    table = Typing(site, Playing())
    reply = table.post("host", data={"side": "corp", "counter": "credits", "total": typed})
    assert (reply.status_code, table.view["corp"]["credits"]) == (422, 5)


def test_a_card_that_needs_a_hand_is_marked_and_a_typed_total_ends_its_doubt(site):
    game = Playing(settings=FULL)
    game.corp.rezzes(ODD, "remote1")
    table = Typing(site, game)
    page = site.host.get(table.path).text
    assert 'aria-label="Needs a hand"' in page
    assert "Unsure, because of Odd Ledger" in page
    table.taps("host", **buttons(menu(table, site.host, of="total", name="credits"))["5 is right"])
    assert "Unsure, because" not in site.host.get(table.path).text


def test_a_choice_is_shown_only_to_the_player_who_makes_it(site):
    table = Typing(site, at_the_ice())

    def kinds(page):
        return {move["type"] for move in buttons(page).values()} & {"break", "fire"}

    phones = [kinds(table.seats[side].get(f"{table.path}/seat").text) for side in table.seats]
    halves = [kinds(half) for half in table.tablet.split('id="corp-controls"')[::-1]]
    assert phones == halves == [{"fire"}, {"break"}]
    assert kinds(site.host.get(table.path).text) == {"break", "fire"}


@pytest.mark.parametrize("answers", [1, 2, 3, 6, 21])
def test_every_prompt_has_keys_of_its_own_however_many_are_open(answers):
    offer = {"kind": "question", "side": "corp", "card": "x", "label": "1", "trace": 2}
    offers = [offer | {"prompt": str(n)} for n in range(8) for _ in range(answers)]
    offers += [offer | {"kind": kind, "text": "1"} for kind in prompts.TITLES for _ in range(4)]
    laid_out = prompts.laid_out({"offers": offers, "run": None}, Desk("table", "desk"))
    keys = [key for prompt in laid_out for key in prompt.keys]
    assert (len(laid_out), "" in keys, len(set(keys))) == (11, False, len(keys))


def test_a_question_about_no_card_is_not_repeated_on_its_buttons():
    offer = {"kind": "question", "side": "runner", "card": None, "prompt": "1", "label": "Yes"}
    view = {"offers": [offer | {"question": "Was it?", "text": "Was it? Yes"}]}
    (prompt,) = prompts.grouped(view, Desk("table", "desk"))
    assert (prompt.question, prompt.labels) == ("Was it?", ["Yes"])


def test_a_cards_line_is_in_the_log_and_a_seat_undoes_only_its_own_sides(site):
    game = Playing(settings=FULL)
    game.corp.plays("Petty Invoice")
    table = Typing(site, game)

    def undos(page):
        assert "Petty Invoice: +2 credits" in page
        return re.findall(r"data-json='([^']*)' aria-label=\"Undo Petty", page)

    (undo,) = undos(table.seats["corp"].get(f"{table.path}/seat").text)
    assert undos(site.host.get(table.path).text) == [undo]
    assert undos(table.seats["runner"].get(f"{table.path}/seat").text) == []
    assert undos(site.public.get(table.path).text) == []
    events = f"/api/v1{table.path}/events"
    assert table.seats["runner"].post(events, json=json.loads(undo)).status_code == 403
    assert table.seats["corp"].post(events, json=json.loads(undo)).status_code == 201
    assert table.view["corp"]["credits"] == 5


def test_a_flipped_identity_shows_its_back(site):
    faces = [{"title": "The Other Side", "text": "It is dark here."}]
    identity = made_up("two_faced", "runner", "runner_identity", faces=faces)
    table = Typing(site, Playing(cards=[identity], identities={"runner": identity.id}))
    place = {"of": "card", "area": "identity", "owner": "runner"}
    table.taps("host", **buttons(menu(table, site.host, **place))["Show its back"])
    assert 'title="The Other Side"' in site.host.get(table.path).text
    assert "It is dark here." in menu(table, site.host, **place)
    for code in ("1", "1-0"):
        site.services.faces.images.keep("netrunner", identity.id, code, PICTURE)
    assert re.findall(r"_([\d-]+)\.jpg", menu(table, site.host, **place)) == ["1-0"]


def permitting(site, permit):
    game = Playing(settings=FULL)
    game.next_turn()
    game.runner.plays(scripted(made_up("Favour", "runner", "event", cost=0), does(permit)))
    return Typing(site, game)


def test_a_permit_is_shown_and_the_typed_card_uses_it(site):
    table = permitting(site, Permit("install", discount=3))
    assert "Favour: install for 3 less" in site.host.get(table.path).text
    assert table.types("host", "Tunnel Borer") is None
    assert [table.view["runner"][total] for total in ("clicks", "credits")] == [3, 3]


@pytest.mark.parametrize("typist", ["host", "runner"])
def test_a_card_accessed_with_no_run_is_stolen_or_trashed_from_that_server(site, typist):
    table = permitting(site, Permit("access", servers=("hq",)))
    table.taps("host", type="count", side="runner", counter="clicks", value=0)
    assert table.types(typist, "Pop-Up Embassy") is None
    assert table.types(typist, "Vending Empire") == "What happened?"
    table.answer("The Runner trashed it: HQ")
    view = table.view
    assert (table.points, view["corp"]["hand"], view["runner"]["credits"]) == ((0, 1), 3, 2)


def test_the_host_is_asked_about_an_operation_typed_at_an_access(site):
    game = Playing(settings=FULL)
    game.next_turn()
    game.send("run", server="hq")
    game.send("step", step="success")
    table = Typing(site, game)
    assert table.types("host", "Petty Invoice") == "What happened?"
    table.answer("Only accessed")
    assert (table.view["active"], table.view["corp"]["credits"]) == ("runner", 5)


def test_a_card_that_is_pointed_at_needs_no_question(site):
    game = Playing(settings=FULL)
    for _ in range(3):
        game.corp.installs(server="hq", slot="ice", paid=0)
    table = Typing(site, game)
    assert table.types("host", "Velvet Rope", server="hq", slot="ice", index=0) is None
    assert [faceup for _, faceup in table.cards("hq", "ice")] == [True, False, False]


def test_a_secret_install_asks_for_a_server_that_can_hold_it(site):
    table = Typing(site, Playing())
    assert table.types("corp", "Velvet Rope", "install") == "Which server?"
    assert list(table.answers) == ["Archives", "R&D", "HQ", "Remote 1"]
    assert table.types("corp", "Pop-Up Embassy", "install") is None
    assert table.cards("remote1") == [("demo_popup_embassy", False)]
    assert "embassy" not in table.all_but_the_corp_see.lower()


def test_a_decks_cards_that_need_a_hand_are_named_only_to_its_seat_and_the_judge(site):
    table = Typing(site, Playing(settings=FULL, cards=[ODD], decks={"corp": {ODD.id: 40}}))
    told = [table.seats["corp"].get(f"{table.path}/seat"), site.judge.get(f"{table.path}/judge")]
    assert all(f"<b>Odd Ledger.</b> {library.NOT_DECLARED}" in reply.text for reply in told)
    assert "Odd Ledger" not in table.all_but_the_corp_see
