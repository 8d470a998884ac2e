"""Dimensional Rift and blank sleeves, in a browser and through frames that the scanner reads."""

import random
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from assistant.labels.payloads import badge
from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.helpers.cameras import Camera
from web.demo.lens import Lens
from web.games.rift import demo


@pytest.fixture
def host(site, address, visit):
    return visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")


@pytest.fixture
def phone_at(site, address, visit):
    def claim(table_id, seat):
        phone = visit(address + site.link(table_id, seat), width=390)
        click(phone, "Yes, this is my seat")
        expect(phone.get_by_text("Your decks")).to_be_visible()
        return phone

    return claim


def start_table(host, address):
    host.goto(f"{address}/rift/new")
    host.get_by_label("Player 1's name").fill("North")
    host.get_by_label("Player 2's name").fill("South")
    host.get_by_label("Player 1's faction").select_option(label="Tidefolk")
    click(host, "Start")
    expect(host.locator("#prompt")).to_have_text("South picks")
    return host.url.rpartition("/")[2]


def test_a_draft_from_a_spreadsheet_to_the_published_decks(site, address, host, phone_at, visit):
    host.goto(f"{address}/cards")
    sheet = host.locator("#import-rift")
    sheet.locator("input").set_input_files(str(files("assistant.games.rift") / "demo_cards.csv"))
    click(sheet, "Import")
    expect(host.get_by_text("Imported 148 cards.")).to_be_visible()
    host.goto(f"{address}/rift/new")
    click(host, "Make a label for each card")
    expect(host.get_by_text("Print 148 labels")).to_be_visible()
    table_id = start_table(host, address)
    phone, overlay = phone_at(table_id, 1), visit(f"{address}/overlay/{table_id}")

    state, shared = site.services.store.tables.get(table_id).state, Camera(site)
    close_up = Lens((400, 300), view_mm=140)
    own = {badge(seat): Camera(site, f"Seat {seat}'s camera", close_up) for seat in (1, 2)}
    for seat, camera in enumerate(own.values(), 1):
        camera.assign(seat=seat)
    *showings, _, _ = demo.play(state, random.Random(1))
    for showing in showings:
        own.get(showing[0], shared).sees(*(x for x in showing if x not in own), seconds=0.9)
        if showing is showings[1]:
            expect(phone.locator("#my-move")).to_contain_text("pass the rest to South")
            expect(overlay.get_by_text("North picks")).to_be_visible()
            for page in (host, phone, overlay):  # redrawing them at every move is slow
                page.goto("about:blank")
    for page in (host, phone, overlay):
        page.go_back()
    finding = host.locator("#findings .violation")
    expect(finding).to_contain_text("North (seat 1) picked more than 3 cards from pile 2.")
    click(host, "Undo it")
    expect(finding).to_have_count(0)

    click(phone, "Deal for us")
    expect(host.locator("#prompt")).to_have_text("The decks are ready")
    expect(host.get_by_text("Every move checked")).to_be_visible()
    expect(phone.locator("#pool h4")).to_have_text(["Main deck 30", "Extra deck 10"])
    dealt = phone.locator(".picked").inner_text()
    assert dealt not in overlay.content() and dealt not in host.locator("main").inner_text()
    click(host, "Publish the decks")
    expect(host.locator(".pool").get_by_text(dealt)).to_be_visible()


def test_a_seat_names_one_sleeve_after_another(site, address, host, phone_at):
    host.goto(f"{address}/collections")
    click(host, "Blank labels", "link")
    click(host, "Make blank labels")
    expect(host.get_by_label("Which labels")).to_have_value("1-130")
    phone = phone_at(start_table(host, address), 2)
    phone.get_by_text("Cards in blank sleeves").click()
    phone.get_by_label("Sleeve's number").fill("41")
    card = phone.get_by_label("Card's title or number")
    card.press_sequentially("naive")
    offered = phone.locator("#sleeve-choices option")
    expect(offered).to_have_count(1)
    expect(offered).to_have_attribute("value", "Naïve Gargoyle")
    card.fill("Naïve Gargoyle")
    card.press("Enter")
    expect(phone.get_by_label("Sleeve's number")).to_have_value("42")
    phone.keyboard.type("wax key\n")
    expect(phone.locator("#sleeves li").first).to_contain_text("42Wax Key")
    expect(host.get_by_text("South (seat 2) named a sleeve's card", exact=True)).to_have_count(2)
