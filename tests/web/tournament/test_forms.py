"""A tournament's forms change only what their user changed, however long they have been open."""

import datetime

import pytest

from tests.helpers.forms import Form
from tests.helpers.tournaments import Desk


@pytest.fixture
def desk(site):
    return Desk(site)


@pytest.mark.parametrize("said_before", ["", "yes"])
def test_a_new_name_leaves_what_the_player_has_said_since(site, desk, said_before):
    phone, page = desk.phone("A"), f"{desk.path}/players/{desk['A'].id}"
    desk.post("/me", phone, on_stream=said_before)
    hosts = Form(site.host, page, "name")
    Form(phone, f"{desk.path}/me", "pronouns").send(
        on_stream="no", pronouns="she", **{"identity-corp": "Mill"}
    )
    hosts.send(name="Ann")
    ann = desk["Ann"]
    assert (ann.on_stream, ann.pronouns, ann.identities) == (False, "she", {"corp": "Mill"})


def test_a_phone_and_a_judge_leave_what_the_host_has_changed_since(site):
    desk = Desk(site, "half-draft")
    page = f"{desk.path}/players/{desk['A'].id}"
    own, judges = (
        Form(desk.phone("A"), f"{desk.path}/me", "pronouns"),
        Form(site.judge, page, "name"),
    )
    Form(site.host, page, "name").send(
        name="Ann", side="corp", **{"identity-corp": "Mill"}, on_stream="no"
    )
    own.send(pronouns="she")
    judges.send()
    ann = desk["Ann"]
    assert (ann.side, ann.identities, ann.on_stream) == ("corp", {"corp": "Mill"}, False)
    assert ann.pronouns == "she"
    Form(site.host, page, "name").send(pronouns="", **{"identity-corp": ""})
    assert (desk["Ann"].pronouns, desk["Ann"].identities) == ("", {"corp": ""})


def test_two_settings_tabs_keep_each_others_changes(site, desk):
    one, other = (Form(site.host, f"{desk.path}/settings", "minutes") for _ in range(2))
    one.send(date="2027-03-01", minutes="50", rounds="4", target="5", style="double-sided")
    other.send(name="Finals")
    event, rules = desk.event, desk.event.rules
    assert (event.name, event.date) == ("Finals", datetime.date(2027, 3, 1))
    assert (rules.minutes, rules.rounds, rules.target, rules.games) == (50, 4, 5, 2)


def test_a_settings_tab_from_before_round_one_can_still_be_saved(site, desk):
    old = Form(site.host, f"{desk.path}/settings", "minutes")
    Form(site.host, f"{desk.path}/settings", "minutes").send(style="double-sided")
    desk.pair()
    old.send(rounds="3")
    assert (desk.event.rules.games, desk.event.rules.minutes, desk.event.rules.rounds) == (2, 65, 3)


def test_a_tables_forms_leave_what_a_judge_has_changed_since(site, desk):
    first = desk.pair().tables[0]
    extend, move = (Form(site.host, desk.path, f"drawn.{name}") for name in ("minutes", "table"))
    desk.post("/pairing", site.judge, pairing=first.id, do="extend", minutes=5)
    desk.post("/pairing", site.judge, pairing=first.id, do="move", table=9)
    extend.send()
    move.send()
    now = desk.event.pairing(first.id)[1]
    assert (now.extra_minutes, now.table) == (5, 9)
