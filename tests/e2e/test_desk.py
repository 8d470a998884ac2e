"""A Netrunner game at the desk, on the tablet and on a phone, in a real browser."""

import pytest
from playwright.sync_api import expect

from assistant.games.netrunner.cards.vocabulary.rules import hosted_on
from assistant.rules.audience import HOST
from tests.e2e.operators import AtTheDesk, OnTheTablet
from tests.helpers.playing import Playing, made_up
from tests.helpers.typing_cards import Typing, scripted
from tests.web.games.netrunner.test_overhead_camera import ASSET, Table

DESKS = [(1366, 768), (1366, 640), (1920, 1080)]  # the second is the first less a browser's bars
NARROW_DESKS = [(1280, 720), (1100, 700), (1024, 640)]  # a scaled screen, or part of one
TABLETS = [(768, 1024), (1024, 768), (820, 1180), (1280, 800)]
FINGER_PX = 44
RIG = (
    *("Toffee Hammer", "Skeleton Keyring", "Crossword Solver", "Dog Whistle", "Dry Rot"),
    *("Lunchbox Deck", "Salvaged RAM", "Cargo Trousers", "Tinfoil Lining", "Crisp-Tube Antenna"),
    *("Paper Round", "Auntie Solveig", "Spare Sofa", "Pirate Radio Slot", "Allotment Shed"),
)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


@pytest.fixture
def sits_at(site, address, visit):
    def sit(place, game):
        table = Typing(site, game)
        if place == "tablet":
            page = visit(f"{address}{table.path}/touch?{table.key}")
            resize(page, *TABLETS[0])
            return table, OnTheTablet(page)
        page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
        page.goto(address + table.path)
        resize(page, *DESKS[0])
        return table, AtTheDesk(page)

    return sit


def late_game():
    """Eight remotes, ice four deep, a rig of fifteen, a run at the ice and questions left open."""
    game = Playing(settings={"effects": "full", "target": 20})
    for server in ("hq", "rd", "archives", *(f"remote{n}" for n in range(1, 9))):
        game.corp.adjusts(clicks=4, hand=4)
        for _ in range(3):
            game.corp.installs(server=server, slot="ice", paid=0)
        game.corp.installs(server=server, slot="root")
        game.corp.rezzes("Basalt Curtain" if server == "hq" else "Paparazzo Swarm", server)
    for _ in range(3):
        game.corp.scores("Tidal Data Farm")
    game.next_turn()
    game.runner.adjusts(clicks=20, hand=15, credits=90, memory=4, tags=2, core_damage=1)
    for title in RIG:
        game.runner.installs(title)
    for _ in range(3):
        game.runner.steals("Glacier Leaseback")
    for server in ("remote1", "remote2", "remote3", "remote4"):
        game.send("run", server=server)
        game.send("fire", card="demo_paparazzo_swarm", server=server)
        game.send("step", step="end")
    game.send("run", server="hq")
    return game


@pytest.mark.parametrize("place", ["desk", "tablet"])
def test_a_whole_game(sits_at, place):
    table, at = sits_at(place, Playing(settings={"effects": "full", "target": 3}))

    def ends_turn(side, credits):
        assert at.out_of_sight() == []
        expect(at.total(side, "credits")).to_have_text(str(credits))
        at.does(side, "End turn")

    at.plays("corp", "Quarterly Windfall")
    at.installs("hq", "ice")
    at.installs("new", "root")
    ends_turn("corp", 9)

    at.runs("hq")
    at.answers("corp", "Rez the ice")
    at.names("Revolving Door")
    at.answers("corp", "all fire")
    assert (table.view["run"], table.view["corp"]["credits"]) == (None, 7)
    at.plays("runner", "Toffee Hammer")
    at.runs("hq")
    at.answers("runner", "Toffee Hammer, break 2")
    at.answers("runner", "Successful")
    at.answers("runner", "Steal, trash or see")
    at.names("Tidal Data Farm")
    at.does("runner", "Credit")
    ends_turn("runner", 1)

    at.turns_up("remote1 root 0", "Overnight Call Centre")
    at.opens("remote1 root 0")
    at.picks("+2 credits")
    at.installs("new", "root")
    at.advances("remote2")
    ends_turn("corp", 5)

    at.runs("hq")
    at.answers("runner", "Ended by the ice")
    at.counts("runner", "credits", "6")
    at.runs("remote1")
    at.answers("runner", "Successful")
    at.opens("remote1 root 0")
    at.picks("The Runner pays to trash it")
    at.does("runner", "Draw")
    at.runs("rd")
    at.answers("runner", "Successful")
    at.answers("runner", "Steal, trash or see")
    at.names("Pop-Up Embassy")

    expect(at.page.locator("#runner-totals")).to_contain_text("Won by points")
    assert at.out_of_sight() == []
    assert (table.points, table.view["runner"]["credits"], table.findings) == ((0, 3), 3, [])


@pytest.mark.parametrize(("place", "sizes"), [("desk", DESKS + NARROW_DESKS), ("tablet", TABLETS)])
def test_a_late_game_needs_no_scrolling(sits_at, place, sizes):
    table, at = sits_at(place, late_game())
    assert len({offer.get("prompt") for offer in table.view["offers"]} - {None}) >= 4
    for size in sizes:
        resize(at.page, *size)
        assert at.out_of_sight() == [], size
        for place_of_card in ("hq ice 0", "runner rig 0"):
            at.page.locator(f'main [data-at="{place_of_card}"]').click()
            expect(at.menu).to_be_visible()
            at.settle()
            assert at.out_of_sight() == [], size
            at.page.keyboard.press("Escape")
        if place == "tablet":
            heights = "all => all.map((one) => one.offsetHeight)"
            buttons = at.page.locator(":is(.moves, .prompts) button, button.plate")
            assert min(buttons.evaluate_all(heights)) >= FINGER_PX
    if place == "desk":
        assert at.page.locator(".prompts button:not(:has(kbd))").count() == 0


def test_keys_pressed_ahead_of_the_page_each_mean_what_it_is_about_to_show(sits_at):
    table, at = sits_at("desk", Playing(settings={"effects": "full"}))
    at.page.keyboard.type("nn/petty\ne.+2\nc")
    at.settle()
    view = table.view
    assert [server["id"] for server in view["servers"][3:]] == ["remote1", "remote2"]
    assert (view["corp"]["credits"], view["runner"]["credits"], table.findings) == (7, 8, [])


def test_cards_are_swapped_counted_and_used_from_the_heap_by_clicking_them(sits_at):
    game = Playing(settings={"effects": "full"})
    game.corp.rezzes("Velvet Rope", "hq")
    game.corp.installs(server="rd", slot="ice")
    game.next_turn()
    game.runner.installs("Dry Rot")
    table, at = sits_at("desk", game)
    at.opens("hq ice 0")
    at.picks("Move or swap")
    at.picks("R&D, ice 1")
    assert table.cards("rd", "ice") == [("demo_velvet_rope", True)]

    at.opens("runner rig 0")
    more = at.menu.get_by_role("group", name="Virus counters").get_by_role("button", name="+")
    at.click(more)
    at.click(more)
    expect(at.page.locator("#rig .token.virus")).to_contain_text("2")
    at.keys("1")
    at.click(at.page.locator("#rig .heap"))
    at.click(at.menu.locator(".piece"))
    at.picks("Install it from here")
    runner = table.view["runner"]
    assert (len(runner["rig"]), runner["discard"], runner["hand"]) == (1, [], 4)

    at.counts("runner", "tags", "x")
    expect(at.menu.get_by_role("alert")).to_contain_text("Type the total")


def test_a_half_of_the_tablet_undoes_what_its_own_card_did(sits_at):
    game = Playing(settings={"effects": "full"})
    game.corp.plays("Petty Invoice")
    _, at = sits_at("tablet", game)
    undo = at.menu.get_by_role("button", name="Undo Petty Invoice")
    at.click(at.half("runner").locator(".latest"))
    assert ("Petty Invoice: +2" in at.menu.inner_text(), undo.count()) == (True, 0)
    at.click(at.menu.get_by_role("button", name="Close"))
    at.click(at.half("corp").locator(".latest"))
    at.click(undo)
    expect(at.total("corp", "credits")).to_have_text("5")


def test_a_cameras_question_is_answered_by_its_key(site, address, visit):
    table = Table(site)
    table.does("lay facedown", "corp", ASSET, "remote1")
    table.send(type="install", side="corp", server="remote1", slot="root")
    table.send(type="run", server="remote1", ends_turn=True)
    table.does("flip", "runner", ASSET, "remote1")
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    page.goto(f"{address}/tables/{table.id}")
    at, question = AtTheDesk(page), page.locator(".prompt.camera")
    at.keys(question.locator("button", has_text="Only accessed").get_attribute("data-key"))
    expect(question).to_be_hidden()
    expect(page.locator(".log li").first).to_contain_text("Overnight Call Centre")


def test_a_trojans_host_is_chosen_by_clicking_the_ice(sits_at):
    game = Playing(settings={"effects": "full"})
    game.corp.installs(server="hq", slot="ice")
    game.corp.installs(server="rd", slot="ice")
    game.next_turn()
    game.runner.installs(scripted(made_up("Limpet", "runner", "program", cost=0), hosted_on()))
    table, at = sits_at("desk", game)
    expect(at.page.locator(".piece.wanted")).to_have_count(2)
    at.opens("rd ice 0")
    at.keys("1")
    assert table.view["runner"]["rig"][0]["host"] == {"area": "ice", "owner": "rd", "index": 0}
    expect(at.page.locator('[data-at="rd ice 0"]')).to_contain_text("Limpet")


def test_the_enter_key_makes_no_card_public_on_the_corps_phone(site, address, visit):
    table = Typing(site, Playing())
    phone = visit(address + site.link(table.id, 1), width=390)
    phone.locator("main button").first.click()
    expect(phone.locator(".phone")).to_be_visible()
    at = AtTheDesk(phone)
    at.click(phone.get_by_role("button", name="Play…"))
    at.keys(*"petty", "Enter")
    expect(at.menu.get_by_role("option").first).to_contain_text("Petty Invoice")
    assert table.view["started"] is False


def test_a_phone_plays_its_own_side_without_scrolling_sideways(site, address, visit):
    table = Typing(site, late_game())
    phone = visit(address + site.link(table.id, 2), width=390)
    phone.locator("main button").first.click()
    expect(phone.locator(".phone")).to_be_visible()
    at, credits = OnTheTablet(phone), table.view["runner"]["credits"]
    at.answers("runner", "Toffee Hammer, break 2")
    assert table.view["runner"]["credits"] == credits - 8
    at.click(phone.get_by_role("button", name="Play…"))
    phone.keyboard.type("fou")
    at.click(phone.get_by_role("option", name="Found Wallet"))
    expect(at.total("runner", "credits")).to_have_text(str(credits - 6))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_result_that_waits_is_confirmed_by_its_key(sits_at):
    game = Playing(settings={"effects": "full"})
    game.runner.send("discard", "Found Wallet")
    game.send("damage", kind="net", amount=5)
    _, at = sits_at("desk", game)
    expect(at.page.get_by_role("button", name="Confirm the result")).to_be_visible()
    at.page.keyboard.press("Shift+M")
    expect(at.page.get_by_text("The game is over.")).to_be_visible()
