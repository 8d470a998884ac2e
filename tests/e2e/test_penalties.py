"""A judge's round on a phone, while the host's page and a player's phone stay open."""

from playwright.sync_api import expect

from tests.e2e.pressing import click
from tests.helpers.judging import Judged


def test_from_a_random_table_to_a_game_loss_and_back(site, address, visit):
    desk = Judged.with_lists(site, "single-sided", ["Ann", "Bea"])
    corp, runner = desk.names(desk.pair().tables[0])
    desk.load_list(corp)
    player = visit(address + desk.link(corp), width=390)
    click(player, "Yes, that's me")
    expect(player.locator("#now")).to_contain_text("Table 1")
    tokens = site.services.store.tokens
    judge = visit(f"{address}/claim/{tokens.invite_judge('Jo')}", width=390)
    with judge.expect_navigation():
        judge.locator("main button").first.click()

    judge.goto(address + desk.path)
    click(judge, "Pick a table to check")
    expect(judge.locator("#checked-table")).to_contain_text("Table check: Jo")
    click(judge, f"Check {corp}'s Corp deck")
    judge.get_by_label("Judge", exact=True).fill("Jo Marsh")
    click(judge, "Save the check")
    click(judge, "Give a penalty", "link")
    expect(judge.locator("main")).to_have_attribute("data-live", "connected")
    judge.get_by_label("Note").fill("Three cards")
    judge.get_by_label("Game loss in this game").check()

    # A result comes in. The note stays, but the judge must choose again.
    desk.wins(corp)
    over_it = judge.get_by_label("in place of its result")
    expect(over_it).to_be_visible()
    expect(judge.locator("input[name=choice]:checked")).to_have_count(0)
    over_it.check()
    judge.get_by_role("button", name="Give the penalty").dblclick()
    expect(judge.locator("#checked-table")).to_contain_text(f"{runner} won")
    expect(player.locator("#now")).to_contain_text(f"Recorded: {runner} won")
    assert [(x["note"], x["judge"]) for x in desk.log()] == [("Three cards", "Jo Marsh")]
    assert judge.evaluate("document.documentElement.scrollWidth") == 390

    click(judge, "Penalties", "link")
    click(judge, "Withdraw")
    expect(judge.locator("#penalty-log")).to_contain_text("Withdrawn by Jo")
    expect(player.locator("#now")).to_contain_text(f"Recorded: {corp} won")
