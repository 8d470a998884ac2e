"""Commentators see hidden cards, but never sooner than the table was told."""

import html
import io
import re

import pytest

from assistant.labels.payloads import new_blank_label
from tests.helpers.drafting import jsonl
from tests.helpers.playing import Playing
from tests.web.server.test_access import swapped

MINUTE = 60


class Booth:
    """A draft with a commentators' link, ten minutes behind."""

    def __init__(self, site, table_id):
        self.site, self.table_id, self.browser = site, table_id, site.visitor()
        self.link = re.search(r"/commentary/\w+", self.host(do="new", minutes=10).json["dialog"])[0]

    def host(self, **form):
        return self.site.host.post(f"/tables/{self.table_id}/stream/commentary", data=form)

    def happens(self, **event):
        self.site.send(self.table_id, event)

    def picks(self, card, **more):
        self.happens(type="pick", seat=1, label=f"b1s1c{card}", **more)
        return len(self.site.services.store.tables.get(self.table_id).events)

    @property
    def page(self):
        return self.browser.get(self.link)

    @property
    def seen(self):
        return {int(n) for n in re.findall(r"picked card_b1s1c(\d)", self.page.text)}

    @property
    def notice(self):
        return self.site.public.get(f"/tables/{self.table_id}").text


@pytest.fixture
def booth(site, draft, wait):
    return Booth(site, site.load(draft.lines))


def test_each_pick_is_shown_when_its_own_delay_has_passed(booth, wait):
    booth.picks(1)
    wait(4 * MINUTE)
    booth.picks(2)
    wait(6 * MINUTE - 1)
    assert "card_" not in booth.page.text
    wait(1)
    assert booth.seen == {1}
    wait(4 * MINUTE)
    assert booth.seen == {1, 2}


def test_swapping_the_cards_within_the_delay_changes_no_byte(site, draft, wait):
    draft.plays(1)
    old = len(draft.lines)
    draft.plays(2, 3)
    recent = {line["label"] for line in draft.lines[old:]}
    other = [*draft.lines[:old], *({**line, "label": "spare"} for line in draft.lines[old:])]
    pages = []
    for lines in (draft.lines, other, swapped(draft.lines)):
        booth = Booth(site, site.load(lines[:old]))
        wait(10 * MINUTE)
        for event in lines[old:]:
            booth.happens(**event)
        pages.append(booth.page.text.replace(booth.table_id, "ID"))
    assert pages[0] == pages[1] != pages[2]
    assert not any(f"picked card_{label}" in pages[0] for label in recent)


def test_an_undone_pick_is_never_shown_and_a_redone_one_comes_back(booth, wait):
    misread = booth.picks(1)
    wait(9 * MINUTE)
    booth.happens(type="void", event=misread)
    booth.picks(2)
    wait(MINUTE)
    assert booth.seen == set()
    wait(9 * MINUTE)
    assert booth.seen == {2}
    booth.happens(type="void", event=misread + 1)
    assert booth.seen == {1, 2}


def test_a_redo_does_not_hurry_a_recent_pick(booth, wait):
    wait(10 * MINUTE)
    recent = booth.picks(1)
    booth.happens(type="void", event=recent)
    booth.happens(type="void", event=recent + 1)
    assert booth.seen == set()


def test_a_pick_inserted_among_old_ones_waits_from_when_it_was_stored(booth, wait):
    old = booth.picks(1)
    wait(30 * MINUTE)
    booth.picks(2, before=old)
    assert booth.seen == {1}
    wait(10 * MINUTE)
    assert booth.seen == {1, 2}


def test_naming_an_old_picks_sleeve_waits_too(booth, wait):
    sleeve = new_blank_label()
    booth.happens(type="pick", seat=1, label=sleeve)
    wait(10 * MINUTE)
    booth.happens(type="bind", label=sleeve, card="demo_night_heron")
    assert "Night Heron" not in booth.page.text
    wait(10 * MINUTE)
    assert "Night Heron" in booth.page.text


def test_an_imported_record_waits_from_its_import(site, draft, wait):
    draft.plays(1)
    file = (io.BytesIO(jsonl(draft.lines).encode()), "draft.jsonl")
    table_page = site.host.post("/tables/import", data={"file": file}).json["go_to"]
    booth = Booth(site, table_page.rpartition("/")[2])
    assert "card_" not in booth.page.text
    wait(10 * MINUTE)
    assert booth.seen == {9}


@pytest.mark.parametrize("way", ["delay", "new", "end, then new"])
def test_a_shorter_delay_holds_only_for_what_is_played_afterwards(booth, wait, way):
    booth.picks(1)
    wait(2 * MINUTE)
    for change in way.split(", then "):
        dialog = booth.host(do=change, minutes=1).json.get("dialog", booth.link)
    booth.link = re.search(r"/commentary/\w+", dialog)[0]
    wait(7 * MINUTE)
    assert booth.seen == set()
    booth.picks(2)
    wait(MINUTE)
    assert booth.seen == {1, 2}


def test_a_longer_delay_holds_at_once(booth, wait):
    booth.picks(1)
    wait(11 * MINUTE)
    booth.host(do="delay", minutes=20)
    assert booth.seen == set()


def test_publishing_does_not_lift_the_delay(booth):
    booth.picks(1)
    booth.happens(type="publish")
    assert booth.seen == set()


@pytest.mark.parametrize("minutes", [0, -1, 0.5, 181, "soon"])
def test_there_is_no_link_without_a_real_delay(booth, minutes):
    assert booth.host(do="new", minutes=minutes).status_code == 422
    assert "10 minutes late" in booth.notice


def test_the_table_is_told_of_the_link_even_after_it_has_ended(site, draft, booth):
    assert "sees hidden cards, 10 minutes late" in booth.notice
    booth.host(do="end")
    assert booth.page.status_code == 404
    assert "made a commentators' link" in booth.notice
    booth.table_id = site.load(draft.lines)
    assert "commentators" not in booth.notice


def test_a_look_at_a_short_delay_cannot_be_passed_off_as_a_long_one(booth):
    booth.host(do="delay", minutes=1)
    booth.host(do="delay", minutes=180)
    assert "180 minutes late. The delay has been as short as 1 minute." in booth.notice
    booth.host(do="end")
    assert "as little as 1 minute late" in booth.notice


def test_an_unopened_pack_is_never_listed(booth, wait):
    booth.happens(type="pack", labels=["b2s1c1", "b2s1c2"])
    wait(24 * 60 * MINUTE)
    assert "Pack registered, 2 cards" in booth.page.text
    assert "card_" not in booth.page.text


def test_a_new_link_ends_the_old_and_opens_nothing_else(site, booth):
    bearer = {"Authorization": f"Bearer {booth.link.rpartition('/')[2]}"}
    assert site.public.get(f"/api/v1/tables/{booth.table_id}", headers=bearer).status_code == 401
    booth.host(do="new", minutes=10)
    assert booth.page.status_code == 404


def test_a_players_phone_is_refused(site, booth):
    assert site.seat(booth.table_id, 2).get(booth.link).status_code == 403


def test_a_games_facedown_cards_are_shown_late_and_its_findings_never(site, wait):
    game = Playing()
    game.corp.installs(server="hq", slot="ice")
    game.corp.does("credit", times=4)
    booth = Booth(site, site.load(game.lines))
    wait(10 * MINUTE)
    booth.happens(type="register", card="demo_night_heron", server="hq", slot="ice")
    assert "Night Heron" not in booth.page.text
    wait(10 * MINUTE)
    assert "Night Heron</h3>" in booth.page.text
    assert "Night Heron" not in site.public.get(f"/overlay/{booth.table_id}").text
    assert game.view["findings"][0]["message"] not in html.unescape(booth.page.text)
