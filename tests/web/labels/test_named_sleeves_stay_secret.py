"""Swap the card that a seat has named, and nobody else gets a different byte from any route."""

import pytest

from assistant.labels.payloads import new_blank_label
from tests.helpers.routes import requests
from tests.web.decks.test_station import photo
from tests.web.server.test_every_route import table_line
from web.games.registry import FORMAT_UIS

# A record from another computer brings cards that this one's data may lack.
STRANGERS = [
    {"id": "quiet_harbour", "title": "Quiet Harbour", "side": "corp", "type": "asset"},
    {"id": "loud_meadow", "title": "Loud Meadow", "side": "runner", "type": "event"},
]
DRAFT = {"format": "netrunner-draft", "seats": list("ABCD"), "settings": {"sides": ["corp"]}}
ENDED = {"type": "booster", "booster": 1, "state": "ended"}
TYPED_INTO = ("card", "title", "identity", "cards", "list", "typed")
# These open the judge's view, answer with a new token, or change every table's overlay.
NOT_PRESSED = ("/judge", "/link", "/commentary", "/parts", "/timing")


def with_a_named_sleeve(site, line, card, sleeve):
    named = {"type": "bind", "seat": 1, "label": sleeve, "card": card["id"]}
    return site.load([line | {"cards": line.get("cards", {}) | {card["id"]: card}}, named])


def replies(site, browser, table):
    """From every route that names the table or its decks, asked with guesses at the title."""
    seen = {}
    for method, guess in (("GET", "Quiet"), ("POST", "Quiet Harbour"), ("POST", "Quiet Harbor")):
        typed = dict.fromkeys(TYPED_INTO, guess) | {"seat": 2, "verb": "play", "type": "install"}
        for _, url in requests(site, method, table_id=table, event_id=table, seat=2):
            if table in url and not (method == "POST" and url.endswith(NOT_PRESSED)):
                sent = {"data" if method == "POST" else "query_string": typed}
                with browser.open(url, method=method, **sent) as reply:
                    body = reply.get_data().replace(table.encode(), b"")
                seen[method, guess, url.replace(table, "")] = body
    return seen


@pytest.mark.parametrize("ui", FORMAT_UIS, ids=lambda ui: ui.format)
def test_no_route_tells_the_host_another_seat_or_the_public(site, ui):
    line, sleeve = table_line(site.services, ui), new_blank_label()
    tables = [with_a_named_sleeve(site, line, card, sleeve) for card in STRANGERS]
    others = {table: site.seat(table, 2) for table in tables}
    for browser_at in (lambda _: site.public, others.get, lambda _: site.host):
        first, second = (replies(site, browser_at(table), table) for table in tables)
        assert not {url for *_, url in dict(first.items() - second.items())}


def test_the_host_cannot_read_a_named_sleeve_in_a_runoff_record(site):
    line = table_line(site.services, next(ui for ui in FORMAT_UIS if ui.format == "runoff"))
    table = with_a_named_sleeve(site, line, STRANGERS[1], new_blank_label())
    assert site.host.get(f"/tables/{table}/record.jsonl").status_code == 403


def test_a_seat_still_builds_with_the_strange_card_that_it_picked(site):
    sleeve = new_blank_label()
    starter = {"labels": {"x": "demo_velvet_rope"}, "starters": {"x": 2}}
    table = with_a_named_sleeve(site, DRAFT | starter, STRANGERS[0], sleeve)
    site.send(table, {"type": "pick", "seat": 2, "label": sleeve})
    site.send(table, ENDED)
    assert "Quiet Harbour" in site.seat(table, 2).get(f"/tables/{table}/deck").text


def test_scanning_anothers_sleeve_into_a_deck_does_not_tell_whether_the_pool_has_its_card(site):
    sleeve, seen = new_blank_label(), []
    for card in ("demo_velvet_rope", "demo_toro_lantern"):
        named = {"type": "bind", "seat": 1, "label": sleeve, "card": card}
        table = site.load(
            [DRAFT, named, {"type": "pick", "seat": 2, "card": "demo_velvet_rope"}, ENDED]
        )
        phone, deck = site.seat(table, 2), f"/tables/{table}/deck"
        reply = phone.post(f"{deck}/photos", data=photo([sleeve]))
        seen.append((reply.json["message"], phone.get(deck).text.replace(table, "")))
    assert seen[0] == seen[1]
    assert seen[0][0].startswith("Read 1 label. 1 of them can't")
