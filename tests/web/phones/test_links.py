"""The host hands out links, and takes them back one at a time."""

import re

import pytest

from web.common.network import Addresses


def link_in(reply):
    return re.search(r"/(claim|watch)/\w+", reply.json["dialog"])[0]


def judge_named(site, name):
    phone = site.visitor()
    assert phone.post(link_in(site.host.post("/judges", data={"name": name}))).status_code == 200
    return phone


@pytest.mark.parametrize("viewer", ["public", "judge"])
def test_only_the_host_gives_links(site, viewer):
    browser = getattr(site, viewer)
    replies = [browser.post(p) for p in ("/judges", "/links/spectators", "/links/computers")]
    assert {reply.status_code for reply in [*replies, browser.get("/links")]} <= {401, 403}


def test_ending_a_seats_link_shuts_out_that_seat_alone(site, draft):
    table_id = site.load(draft.lines)
    first, second, unclaimed = (
        site.seat(table_id, 1),
        site.seat(table_id, 2),
        site.link(table_id, 3),
    )
    page = site.host.get("/links").text
    assert (page.count("✓ Claimed"), page.count("Not yet claimed")) == (2, 1)
    for seat in (1, 3):
        site.host.post(f"/tables/{table_id}/seats/{seat}/link", data={"revoke": "one"})
    assert [p.get(f"/tables/{table_id}/seat").status_code for p in (first, second)] == [403, 200]
    assert site.public.post(unclaimed).status_code == 404


def test_a_player_who_opens_a_used_link_again_gets_their_page_and_nobody_else_does(site, draft):
    table_id, phone = site.load(draft.lines), site.visitor()
    phone.post(link := site.link(table_id, 1))
    assert phone.get(link).location == f"/tables/{table_id}/seat"
    assert site.public.get(link).status_code == 404
    assert site.seat(table_id, 2).get(link).status_code == 404


def test_each_judge_is_ended_or_replaced_alone(site):
    phones = [judge_named(site, name) for name in ("Head/floor", "", "")]
    site.host.post("/judges", data={"name": "Judge 1", "revoke": "one"})
    assert [phone.get("/decks").status_code for phone in phones] == [200, 401, 200]
    phones.append(judge_named(site, " Head/floor "))
    assert [phone.get("/decks").status_code for phone in phones] == [401, 401, 200, 200]
    assert site.services.store.tokens.judge_links() == {"Head/floor": True, "Judge 2": True}


def test_a_spectators_link_serves_many_until_it_is_ended_and_opens_nothing_private(site, draft):
    table_id = site.load(draft.lines)
    door, bar = (link_in(site.host.post("/links/spectators", data={"name": n})) for n in "AB")
    assert all(table_id in site.visitor().get(door).text for _ in range(2))
    token = door.rpartition("/")[2]
    assert site.public.post(f"/claim/{token}").status_code == 404
    site.host.post("/links/spectators", data={"name": "A", "revoke": "one"})
    again = link_in(site.host.post("/links/spectators", data={"name": "B"}))
    assert [site.public.get(link).status_code for link in (door, bar, again)] == [404, 404, 200]


def test_an_overlays_address_names_the_lan_so_that_obs_may_run_elsewhere(site, draft):
    site.services.lan_address = lan = "http://cube.example:8747"
    table_id = site.load(draft.lines)
    assert f'"{lan}/overlay/featured"' in site.host.get("/stream").text
    assert f'"{lan}/overlay/{table_id}"' in site.host.get(f"/tables/{table_id}/stream").text


def test_a_link_names_the_lan_and_explains_the_warning_before_the_secure_page(site, draft):
    site.services.lan_address = "http://cube.example:8747"
    table_id = site.load(draft.lines)
    reply = site.host.post(f"/tables/{table_id}/seats/1/link")
    assert f"http://cube.example:8747{link_in(reply)}" in reply.json["dialog"]
    site.services.addresses = Addresses(8747, 8749)
    plain = site.public.get(link_in(reply), base_url="http://cube.example:8747").text
    assert f'href="https://cube.example:8749{link_in(reply)}"' in plain
    assert "Android" in plain
    assert "iPhone" in plain
    assert (
        "Android" not in site.public.get(link_in(reply), base_url="https://cube.example:8749").text
    )


def test_a_judge_who_signs_in_over_https_is_one_over_http_too(site):
    link, phone = link_in(site.host.post("/judges")), site.visitor()
    site.services.addresses = Addresses(8747, 8749)
    phone.post(link, base_url="https://localhost:8749")
    assert phone.get("/decks", base_url="http://localhost:8747").status_code == 200
