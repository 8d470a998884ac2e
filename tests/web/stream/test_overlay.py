"""What goes on air, and the operator's say in it."""

import datetime
import html
import re

import pytest
from jinja2 import meta

from assistant.tournament.clock import Clock
from assistant.tournament.model import GameScore, Pairing, Player, Round, Rules, Tournament
from tests.helpers.playing import Playing
from tests.web.server.test_access import troubled_draft
from web.stream.look import parts_of


class Desk:
    def __init__(self, site, lines):
        self.site, self.table_id = site, site.load(lines)

    def sets(self, control, **form):
        return self.site.host.post(f"/tables/{self.table_id}/stream/{control}", data=form)

    def happens(self, **event):
        self.site.send(self.table_id, event)

    @property
    def page(self):
        return self.site.host.get(f"/tables/{self.table_id}/stream").text

    @property
    def overlay(self):
        return self.site.public.get(f"/overlay/{self.table_id}").text

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.overlay)).split())


@pytest.fixture
def game():
    game = Playing(seats=["Imani", "Teo"], settings={"pronouns": ["she/her", "they/them"]})
    game.corp.installs("Night Heron", server="hq")
    return game


@pytest.fixture
def desk(site, game):
    return Desk(site, game.lines)


def test_the_overlay_gives_the_whole_score(site, game):
    game.corp.scores("Weather Patent")
    game.corp.adjusts(bad_publicity=1)
    game.next_turn()
    game.runner.steals("Orbital Car Park")
    game.runner.adjusts(tags=2, credits=7)
    game.send("damage", kind="net", amount=1)
    words = Desk(site, game.lines).words
    assert "Imani she/her corp Halcyon Holdings: Quietly Everywhere 2 of 7 pts 5 Credits" in words
    assert "0 Clicks 1 bad publicity 2 Weather Patent" in words
    assert "3 of 7 pts 12 Credits 4 In hand 4 Clicks 2 tags 1 damage 3 Orbital Car Park" in words
    assert "Turn 1 runner" in words
    assert "runner stole 5 Orbital Car Park" in words


def test_a_record_with_no_names_or_card_data_still_has_an_overlay(site):
    line = {"format": "netrunner-game", "labels": {"x": "some_event"}}
    desk = Desk(site, [line, {"type": "play", "side": "corp", "label": "x"}])
    assert "corp played some_event" in desk.words
    assert "None" not in desk.overlay


def test_no_finding_goes_on_air(site, game):
    game.corp.does("credit", times=4)
    for lines in (game.lines, troubled_draft().lines):
        desk = Desk(site, lines)
        findings = site.public.get(f"/api/v1/tables/{desk.table_id}").json["findings"]
        assert any(finding["severity"] == "violation" for finding in findings)
        assert not any(finding["message"] in desk.words for finding in findings)
        assert "finding" not in desk.overlay


def test_an_error_leaves_the_stage_empty(site, desk, monkeypatch):
    monkeypatch.setattr("web.stream.overlay.drawing_of", lambda *_: 1 / 0)
    replies = [site.public.get(f"/overlay/{path}") for path in ("gone", "a/b/c", desk.table_id)]
    for reply in replies:
        assert re.search(r'<div id="stage"[^>]*>\s*</div>', reply.text)
    assert [reply.status_code for reply in replies] == [404, 404, 500]


def test_one_address_follows_the_featured_table(site, desk, draft):
    def featured():
        return site.public.get("/overlay/featured").text

    other = Desk(site, draft.lines)
    assert "Imani" not in featured()
    desk.sets("feature", on="yes")
    assert featured() == desk.overlay
    other.sets("feature", on="yes")
    desk.sets("feature", on="no")  # from a page that was out of date
    assert featured() == other.overlay


def test_the_spotlight_takes_only_public_cards_and_tells_nothing_of_the_rest(desk):
    hidden, absent = (desk.sets("spotlight", card=c) for c in ("demo_night_heron", "demo_dry_rot"))
    assert (hidden.status_code, hidden.text) == (422, absent.text)
    desk.happens(type="rez", card="demo_night_heron", server="hq")
    assert desk.sets("spotlight", card="demo_night_heron").status_code == 200
    assert 'id="spotlight"' in desk.overlay
    desk.happens(type="void", event=2)
    assert "Night Heron" not in desk.overlay + desk.page


def test_naming_a_seat_after_a_hidden_card_does_not_make_it_public(desk):
    desk.happens(type="rename", seat=2, name="demo_night_heron")
    assert "Night Heron" not in desk.page
    assert desk.sets("spotlight", card="demo_night_heron").status_code == 422


def test_a_delay_holds_back_play_but_not_an_undo_or_the_blanking(site, wait, game):
    desk = Desk(site, game.lines)
    desk.sets("timing", delay="2,5", card_seconds=10)
    desk.happens(type="rez", card="demo_night_heron", server="hq")
    wait(2)
    assert "Night Heron" not in desk.overlay
    wait(0.5)
    assert "Night Heron" in desk.overlay
    desk.happens(type="void", event=2)
    assert "Night Heron" not in desk.overlay
    site.host.post("/stream/blank?on=yes")
    assert 'id="stage" class="blank' in desk.overlay


def test_the_operators_clock_runs_as_late_as_the_video(desk, wait):
    assert desk.sets("clock", do="start").status_code == 422
    desk.sets("timing", delay=30, card_seconds=10)
    desk.sets("clock", do="set", minutes=40)
    desk.sets("clock", do="start")
    ends = float(re.search(r'data-ends="(.*?)"', desk.page)[1])
    assert 'data-left="2400.0"' in desk.overlay
    wait(30)
    assert float(re.search(r'data-ends="(.*?)"', desk.overlay)[1]) == pytest.approx(
        ends + 30, abs=1
    )
    desk.sets("clock", do="remove")
    assert "air-clock" not in desk.overlay


def test_a_tournament_gives_its_clock_and_warns_of_a_player_who_declined(site, desk):
    players = {1: Player(id=1, name="Imani", draw=0), 2: Player(id=2, name="Teo", draw=1)}
    players[2].on_stream = False
    pairing = Pairing(id=3, table=1, players=[1, 2], games=[GameScore(table_id=desk.table_id)])
    tournament = Tournament(
        name="Store night",
        date=datetime.date(2026, 1, 1),
        rules=Rules(system="swiss", minutes=65),
        players=players,
        rounds=[Round(pairings=[pairing], clock=Clock.of_minutes(65))],
    )
    desk.sets("clock", do="set", minutes=40)
    tournament_id = site.services.store.tournaments.add(tournament)
    assert 'data-left="3900.0"' in desk.overlay
    assert f"/overlay/tournament/{tournament_id}" in site.host.get("/stream").text
    assert "Teo asked not to be on stream" in desk.page
    assert "Teo asked not to be on stream" in desk.sets("feature", on="yes").text
    assert "Teo" not in site.public.get("/overlay/featured").text
    desk.sets("feature", on="yes", anyway="yes")
    assert "Teo" in site.public.get("/overlay/featured").text


@pytest.mark.parametrize(
    ("control", "form"),
    [
        ("colours", {"panel": "red; background: url(x)"}),
        ("timing", {"delay": -1}),
        ("timing", {"delay": "nan"}),
        ("timing", {"card_seconds": 601}),
        ("clock", {"do": "set", "minutes": 0}),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(desk, control, form):
    before = desk.overlay
    assert desk.sets(control, **form).status_code == 422
    assert desk.overlay == before


def test_only_the_host_has_the_controls(site, desk):
    adapter = site.app.url_map.bind("localhost")
    values = {
        "table_id": desk.table_id,
        "game_id": "destiny",
        "overlay": "featured",
        "camera_id": "any",
    }
    rules = [r for r in site.app.url_map.iter_rules() if re.match(r"(/tables/.*)?/stream", r.rule)]
    assert len(rules) > 10
    for rule in rules:
        (method,) = rule.methods & {"GET", "POST"}
        url = adapter.build(rule.endpoint, {name: values[name] for name in rule.arguments}, method)
        for browser in (site.public, site.judge, site.seat(desk.table_id, 1)):
            assert browser.open(url, method=method).status_code in (401, 403), url


def parts_in(jinja, template):
    source = jinja.loader.get_source(jinja, template)[0]
    used = filter(None, meta.find_referenced_templates(jinja.parse(source)))
    own = set(re.findall(r'data-part="([\w-]+)"', source))
    return own.union(*(parts_in(jinja, other) for other in used))


def test_every_part_that_a_kit_lists_is_in_its_layout(site):
    for ui in site.app.extensions["tableside.format_uis"].values():
        drawn = parts_in(
            site.app.jinja_env,
            site.app.jinja_env.select_template(ui.templates("overlay.html")).name,
        )
        assert set(parts_of(ui)) <= drawn, ui.format
