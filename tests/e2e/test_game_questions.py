"""The tablet's questions and the overlay's card, in a real browser."""

from playwright.sync_api import expect

from tests.e2e.operators import OnTheTablet
from tests.helpers.playing import Playing
from tests.helpers.typing_cards import Typing


def test_each_half_of_the_tablet_types_for_its_player_and_is_asked_its_way_up(site, address, visit):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.installs(server="remote2", slot="root")
    game.next_turn()
    game.runner.does("credit", 3)
    game.runner.plays("Through the Laundry Chute")
    table = Typing(site, game)
    tablet = visit(f"{address}{table.path}/touch?{table.key}", width=820)
    expect(tablet.locator("main[data-live=connected]")).to_be_visible()
    for side, title, answer in (
        ("runner", "Pop-Up Embassy", "Remote 2"),
        ("corp", "Vending Empire", None),
    ):
        half = tablet.locator(f"#{side}-controls")
        OnTheTablet(tablet).plays(side, title)
        if answer:
            dialog = tablet.get_by_role("dialog", name="Which server?")
            expect(dialog).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
            dialog.get_by_role("button", name=answer).click()
            expect(dialog).to_be_hidden()
        expect(half.locator(".latest")).to_contain_text(title)
    assert (table.points, table.cards("remote1")) == ((0, 1), [("demo_vending_empire", True)])


def test_only_a_card_that_has_just_been_played_pops_up(site, address, visit):
    game = Playing()
    game.corp.plays("Petty Invoice")
    table_id = site.load(game.lines)
    overlay = visit(f"{address}/overlay/{table_id}", width=1920)
    expect(overlay.locator("main[data-live=connected]")).to_be_attached()

    def is_up():
        return overlay.evaluate("document.body.classList.contains('card-is-up')")

    assert not is_up()
    site.send(table_id, {"type": "play", "side": "corp", "card": "demo_petty_invoice", "before": 1})
    expect(overlay.locator("#corp [data-part=credits] b")).to_have_text("9")
    assert not is_up()
    site.send(table_id, {"type": "play", "side": "corp", "card": "demo_brainstorm_retreat"})
    expect(overlay.locator("#just-played")).to_be_visible()
    overlay.reload()
    expect(overlay.locator("main[data-live=connected]")).to_be_attached()
    assert not is_up()
