"""Every route, with every role, at every kind of table. A new route is closed until listed here."""

import re
import sqlite3
from contextlib import closing
from itertools import product

import pytest

from assistant.games.registry import GAMES
from tests.helpers.routes import requests
from tests.helpers.tournaments import Desk
from web.games.registry import FORMAT_UIS

OPEN_TO_ALL = {
    *("static", "home.index", "tournaments.now", "demo.labels", "api.tables", "api.view"),
    *("tables.table", "results.index", "results.replay", "game.replay"),
    *("overlay.table", "overlay.featured", "overlay.pop_ups", "tournaments.overlay"),
    *("tournaments.index", "tournaments.show", "tournaments.standings", "tournaments.wall"),
    *("tournaments.show_bracket", "tournaments.bracket_overlay"),
    *("seasons.index", "seasons.show"),
    "open_lists.show",  # which holds no list until the host opens them
}
OPEN_TO_A_SEAT = {"seats.own_page", "sleeves.card_choices", "builder.show", "builder.export"}
OPEN_TO_A_SEAT |= {"menus.show", "menus.titles"}
OWN_DECK = ("builder.change", "builder.add_photos", "builder.add_scans", "builder.use_camera")
HOST_ONLY = (
    "cameras.",
    "zones.",
    "cards.",
    "collections.",
    "care.",
    "history.",
    "past_drafts.",
    "image_fetching.",
    "links.",
    "switching.",
    "open_lists.open_or_close",
    "open_lists.change_link",
    "paper.",
    "players.",
    "pop_ups.",
    "season_editing.",
    "tables.put_away",
    "home.put_away",
)
REFUSED = (401, 403, 404)
# These would reach outside this computer, or end what the rest of the walk uses.
NOT_PRESSED = ("cards.update", "image_fetching.start", "cameras.remove")
FIELDS = (
    *("seat", "card", "name", "title", "type", "verb", "numbers", "kind", "format", "list", "job"),
    *("players", "style", "player", "table", "game", "side", "copies", "action", "round", "zone"),
)


class Venue:
    """One of everything that a route can name."""

    def __init__(self, site, ui):
        self.site, services = site, site.services
        self.table_id = site.load([table_line(services, ui)])
        desk = Desk(site)
        desk.pair()
        event = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"}).json[
            "go_to"
        ]
        site.host.post(
            f"{event}/lists",
            data={"list": "Halcyon Holdings: Quietly Everywhere\n3 Velvet Rope", "player": "A"},
        )
        (list_id,) = services.store.decks.lists.all(event.split("/")[-1])
        self.ids = {
            "table_id": self.table_id,
            "tournament_id": desk.id,
            "season_id": services.store.seasons.add("Spring", [desk.id]),
            "event_id": event.split("/")[-1],
            "list_id": list_id,
            "player_id": desk["A"].player_id,
            "check_id": site.host.post(f"/checks/of/{list_id}").json["go_to"].split("/")[-1],
            "camera_id": services.cameras.add("Idle camera", frames=lambda: iter(())).id,
        }

    def stored(self):
        with closing(sqlite3.connect(self.site.services.store.home / "tableside.db")) as database:
            return list(database.iterdump())

    def walk(self, browser, method, value="1", skip=(), **options):
        """Each endpoint, its address and its reply's status and text."""
        for endpoint, url in requests(self.site, method, **self.ids):
            sent = {"data": dict.fromkeys(FIELDS, value)} if method == "POST" else {}
            if endpoint in ("api.add_event", "moves.send"):
                sent = {"json": {"type": "rename", "seat": 1, "name": value}}
            if endpoint not in skip:
                with browser.open(url, method=method, **sent, **options) as reply:
                    yield endpoint, url, reply.status_code, reply.get_data()


def table_line(services, ui):
    """The format's demo table, or for one without a demo, its game's with the format changed."""
    game = next(g for g in GAMES.values() if ui.format in [rules.id for rules in g.formats])
    shown = ui if ui.start_demo else next(k for k in FORMAT_UIS if k.demo == game.id)
    shown.start_demo(services)
    for camera in services.cameras.all:
        services.cameras.remove(camera)
    line = services.store.tables.get(next(iter(services.store.tables.formats()))).line
    changed = {} if shown is ui else {"format": ui.format, "settings": {}}
    return line.model_dump(mode="json") | changed


@pytest.fixture(params=FORMAT_UIS, ids=lambda ui: ui.format)
def venue(request, site):
    return Venue(site, request.param)


def test_outsiders_read_only_what_is_listed_and_change_nothing(site, venue):
    ended_seat, ended_judge = site.seat(venue.table_id, 1), site.judges_phone()
    site.link(venue.table_id, 1)
    site.host.post("/judges", data={"revoke": "yes"})
    seat = site.seat(venue.table_id, 2)
    for browser in (site.public, ended_seat, ended_judge, seat):
        readable = OPEN_TO_ALL | (OPEN_TO_A_SEAT if browser is seat else set())
        read = {name for name, _, status, _ in venue.walk(browser, "GET") if status not in REFUSED}
        assert read - readable == set()
        # What a seat may send for itself can be malformed, but these forms all name seat 1.
        refused = (*REFUSED, 422) if browser is seat else REFUSED
        before, own = venue.stored(), OWN_DECK if browser is seat else ()
        posts = venue.walk(browser, "POST", skip=own)
        assert [(url, status) for _, url, status, _ in posts if status not in refused] == []
        assert venue.stored() == before


def test_only_the_host_names_cameras_downloads_and_links_and_other_sites_can_do_nothing(site):
    venue = Venue(site, FORMAT_UIS[0])
    for judge in (site.judge, site.judges_phone()):
        for method in ("GET", "POST"):
            others = [name for name in site.app.view_functions if not name.startswith(HOST_ONLY)]
            for _, url, status, _ in venue.walk(judge, method, skip=others):
                assert status in REFUSED, url
    before = venue.stored()
    for _, url, status, _ in venue.walk(
        site.host, "POST", headers={"Origin": "http://other.example"}
    ):
        assert status == 403, url
    for _, url, status, _ in venue.walk(site.host, "GET", headers={"Host": "other.example"}):
        assert status == 400, url
    assert venue.stored() == before


def test_no_form_however_filled_in_breaks_a_page_or_puts_markup_in_one(site, venue):
    for value, method in product(("", "1", "-1e99", "<b>\0ū"), ("POST", "GET")):
        replies = list(venue.walk(site.host, method, value, skip=NOT_PRESSED))
        assert [url for _, url, status, _ in replies if status >= 500] == []
        pages = {url: body for _, url, _, body in replies if body.startswith(b"<!doctype")}
        assert [url for url, body in pages.items() if re.search(b"<b>\0?\xc5\xab", body)] == []
