"""What is claimed over HTTPS is never sent in the clear, and one browser may use both addresses."""

import re

import pytest

from assistant.rules.audience import HOST
from tests.helpers.tournaments import Desk
from web.common.network import Addresses

PLAIN, SECURE = "http://192.168.1.5:8747", "https://192.168.1.5:8749"


class Phone:
    """Werkzeug's own client would send a secure cookie anywhere."""

    def __init__(self, site):
        self.client, self.jar = site.app.test_client(use_cookies=False), {}

    def open(self, address, path, method="GET"):
        sent = [pair for pair, secure in self.jar.values() if address == SECURE or not secure]
        headers = {"Cookie": "; ".join(sent)}
        reply = self.client.open(path, base_url=address, method=method, headers=headers)
        for cookie in reply.headers.getlist("Set-Cookie"):
            pair, *attributes = cookie.split("; ")
            assert ("Secure" in attributes) == (address == SECURE)
            self.jar[name := pair.partition("=")[0]] = pair, "Secure" in attributes
            if "Max-Age=0" in attributes:
                del self.jar[name]
        return reply

    def seats(self, table_id):
        """Whose private page it gets at the plain address, and at the secure one."""
        pages = [self.open(at, f"/tables/{table_id}/seat") for at in (PLAIN, SECURE)]
        return [
            int(re.search(r'name="seat" value="(\d)"', page.text)[1])
            if page.status_code == 200
            else None
            for page in pages
        ]


@pytest.fixture
def phone(site):
    site.services.addresses = Addresses(8747, 8749)
    site.host.get(f"/signin/{site.services.store.tokens.issue(HOST)}")
    return Phone(site)


@pytest.mark.parametrize(
    ("claims", "seats"),
    [
        ([(SECURE, 1)], [None, 1]),
        ([(PLAIN, 1)], [1, 1]),
        ([(PLAIN, 1), (SECURE, 1)], [None, 1]),
        ([(SECURE, 1), (PLAIN, 1)], [1, 1]),
        ([(PLAIN, 1), (SECURE, 2)], [None, 2]),
        ([(SECURE, 1), (PLAIN, 2)], [2, 2]),
    ],
)
def test_a_seat(site, phone, draft, claims, seats):
    table_id = site.load(draft.lines)
    for address, seat in claims:
        assert phone.open(address, site.link(table_id, seat), "POST").status_code == 200
    assert phone.seats(table_id) == seats


def test_a_used_link_that_is_scanned_again_leads_to_the_seat(site, phone, draft):
    link = site.link(table_id := site.load(draft.lines), 1)
    phone.open(SECURE, link, "POST")
    assert f'href="{SECURE}{link}"' in phone.open(PLAIN, link).text
    assert phone.open(SECURE, link).location == f"/tables/{table_id}/seat"


def test_the_host_may_sign_in_at_both_addresses(site, phone):
    def signs_in(address):
        phone.open(address, f"/signin/{site.services.store.tokens.issue(HOST)}")
        return [phone.open(at, "/cameras").status_code for at in (PLAIN, SECURE)]

    assert [signs_in(at) for at in (SECURE, PLAIN, SECURE)] == [[401, 200], [200, 200], [200, 200]]


def test_a_judge(site, phone):
    link = re.search(r"/claim/\w+", site.host.post("/judges").json["dialog"])[0]
    phone.open(SECURE, link, "POST")
    assert [phone.open(at, "/decks").status_code for at in (PLAIN, SECURE)] == [401, 200]


def test_a_tournaments_player(site, phone):
    desk = Desk(site)
    phone.open(SECURE, desk.link("A"), "POST")
    assert [phone.open(at, f"{desk.path}/me").status_code for at in (PLAIN, SECURE)] == [403, 200]
