"""Destiny from set-up to the end: a real server and browser, and drawn frames for a camera."""

import random

import pytest
from playwright.sync_api import expect

from assistant.labels.payloads import badge
from assistant.rules.audience import HOST
from benchmarks.running import serving
from tests.e2e.pressing import click
from tests.helpers.cameras import Camera
from tests.helpers.destiny import DEMO, WITH_DICE, WITHOUT
from tests.helpers.waiting import wait_until
from web.demo.lens import Lens
from web.games.destiny.demo import PICTURE, VIEW_MM

ELITE = DEMO["Captain Brandt, Last to Leave"]


@pytest.fixture
def host(services, address, visit):
    return visit(f"{address}/signin/{services.store.tokens.issue(HOST)}")


def start(host, kind):
    host.get_by_role("link", name=kind).first.click()
    host.get_by_label("Players, one").fill("North\nSouth")


def first_seats_phone(host, visit, site):
    table_id = host.url.rpartition("/")[2]
    phone = visit(host.url.partition("/tables")[0] + site.link(table_id, 1), width=390)
    click(phone, "Yes, this is my seat")
    expect(phone.locator("#pool")).to_be_visible()
    return table_id, phone


def spread(camera, *labels, seconds=0.6):
    """Close up for a pick, and from higher for a whole hand."""
    camera.lens = Lens(PICTURE, VIEW_MM) if len(labels) > 2 else Lens((480, 300), 160)
    camera.sees(*labels, seconds=seconds)


def draft_two_hands(camera, sleeves):
    """Gives each seat's picks. The camera is each seat's own in turn, so picks need no badge."""
    picks = {1: [], 2: []}
    for first in (0, 30):
        hands = [sleeves[first : first + 15], sleeves[first + 15 : first + 30]]
        for seat, hand in enumerate(hands, 1):
            camera.assign(seat=seat)
            spread(camera, *hand)
            camera.clears()
        for _ in range(15):
            for seat, hand in enumerate(hands, 1):
                camera.assign(seat=seat)
                picks[seat].append(hand.pop(0))
                spread(camera, picks[seat][-1])
            hands.reverse()
        camera.clears()
    camera.assign(seat=None)
    return picks


def test_a_draft_in_blank_sleeves_through_the_rounds_to_the_redraft(host, visit, site):
    store = site.services.store
    with store.collections.editing_blanks() as blanks:
        blanks.add(60)
    start(host, "Destiny draft")
    host.get_by_label("Seat them at random").uncheck()
    host.get_by_label("Redraft the rares").check()
    click(host, "Seat the players")
    expect(host.get_by_text("Take your seats")).to_be_visible()
    table_url, (table_id, phone) = host.url, first_seats_phone(host, visit, site)
    overlay = visit(table_url.replace("/tables/", "/overlay/"), width=1920)
    expect(overlay.get_by_text("Pass left")).to_be_visible()

    camera = Camera(site)
    picks = draft_two_hands(camera, blanks.payloads)
    expect(host.get_by_text("The draft is over")).to_be_visible()
    expect(host.get_by_text("Pass order verified")).to_be_visible()

    expect(phone.locator("#unnamed")).to_contain_text("30 cards to name")
    phone.get_by_label("It holds").fill(ELITE.title)
    click(phone, "Name this card")
    expect(phone.locator("#unnamed select")).to_have_value(blanks.payloads[2])
    expect(phone.locator("#dice")).to_contain_text("In front of you")
    rng = random.Random(1)
    cards = {
        1: [ELITE, *rng.choices(WITHOUT, k=28)],
        2: [WITH_DICE[0], *rng.choices(WITHOUT, k=29)],
    }
    for seat, labels in ((1, picks[1][1:]), (2, picks[2])):
        for label, card in zip(labels, cards[seat], strict=True):
            site.send(table_id, {"type": "bind", "label": label, "card": card.id, "seat": seat})
    expect(phone.locator("#dice")).to_contain_text("In front of South")
    expect(phone.locator("#unnamed")).to_be_hidden()
    assert not any(ELITE.title in page.inner_text("main") for page in (host, overlay))

    click(phone, "Build your team and deck", "link")
    click(phone, f"{ELITE.title}: Elite, 14 points")
    expect(phone.locator("#verdict")).to_contain_text("14 points")
    click(phone, "Oru Vantel, Restless Novice: 10 points")
    click(phone, "Salt Flats, Perrin's Moon: Bring it")
    expect(phone.locator("#verdict")).to_contain_text("24 points")
    click(phone, "Add all that the team can use")
    expect(phone.locator("#verdict")).to_contain_text("✓ Legal")
    with phone.expect_download() as download:
        click(phone, "swdestinydb text", "link")
    assert f"2x {ELITE.title} (Demo Boosters #5)" in download.value.path().read_text()

    click(host, "Start the rounds", "link")
    click(host, "Create the tournament")
    host.get_by_role("button", name="Pair").first.click()
    host.locator("button.winner", has_text="South").first.click()
    wait_until(lambda: store.tournaments.seat_order(table_id))
    host.goto(table_url)
    click(host, "After the games: the redraft", "link")
    click(host, "Start the redraft")
    expect(host.get_by_text("South (seat 2) chooses next")).to_be_visible()
    expect(overlay.get_by_text("3 cards left")).to_be_visible()

    spread(camera, badge(2), picks[1][0])
    click(phone, "My seat", "link")
    expect(phone.get_by_text("Your turn to choose")).to_be_visible()
    phone.locator(f"#left-{WITH_DICE[0].id} button").click()
    expect(overlay.get_by_text("1 card left")).to_be_visible()
    camera.clears()
    spread(camera, badge(2), picks[1][1])
    expect(host.get_by_text("The redraft is over")).to_be_visible()
    expect(host.get_by_text("Nothing to put right")).to_be_visible()


def test_sealed_pools_by_camera_and_by_hand_and_a_deck_check(host, visit, site):
    store = site.services.store
    with store.collections.editing_blanks() as blanks:
        blanks.add(40)
    start(host, "Destiny sealed")
    click(host, "Seat the players")
    expect(host.get_by_text("0 of 2 pools in")).to_be_visible()
    table_id, phone = first_seats_phone(host, visit, site)

    camera = Camera(site)
    for first in range(0, 40, 14):
        spread(camera, badge(2), *blanks.payloads[first : first + 14], seconds=1.1)
    expect(host.locator("#seat-2")).to_contain_text("40 of 40")

    phone.get_by_label("Title, set and number").fill("DB 5")
    click(phone, "Add")
    expect(phone.locator("#pool")).to_contain_text(ELITE.title)
    phone.get_by_text("A whole pool, as a list").click()
    phone.get_by_label("All 40 cards").fill(f"2 {ELITE.title}\n38 Duck and Covre")
    click(phone, "Save the pool")
    expect(phone.locator(".problems")).to_contain_text('Did you mean "Duck and Cover"?')
    phone.get_by_label("All 40 cards").fill(f"2 {ELITE.title}\n38 Duck and Cover")
    click(phone, "Save the pool")
    expect(host.get_by_role("link", name="Start the rounds")).to_be_visible()
    assert ELITE.title not in host.inner_text("main")

    click(phone, "Build your team and deck", "link")
    click(phone, f"{ELITE.title}: Elite, 14 points")
    expect(phone.locator("#verdict")).to_contain_text("14 points")
    click(phone, "Add all that the team can use")
    expect(phone.get_by_text("There is no battlefield")).to_be_visible()

    click(host, "Judge's view", "link")
    click(host, "Show every card, and tell the table")
    click(host, "Check decks")
    expect(host.locator(f"#list-{table_id}-1-")).to_contain_text("needs 20 to 30")


def test_the_demo_scans_its_first_hands_and_picks(visit, home):
    with serving("demo", "--game", "destiny") as (link, _):
        host = visit(link)
        expect(host.get_by_text("Pass order verified")).to_be_visible()
        click(host, "Tables", "link")
        expect(host.get_by_text("Every pool is in")).to_be_visible()
    assert not home.exists()
