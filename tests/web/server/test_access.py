"""Who may do what, and that nothing hidden reaches anyone else."""

import copy
import random
import re

import pytest

from assistant.labels.payloads import new_blank_label
from tests.helpers.drafting import Drafting
from tests.helpers.routes import requests
from tests.helpers.tournaments import Desk


def troubled_draft():
    """One of every finding that involves a card."""
    draft = Drafting()
    draft.plays(unscanned=[(2, 4)])
    draft.plays(1, booster=2)
    draft.picks(seat=1, opener=1, booster=2)
    draft.send(type="pick", seat=3, label="spare")
    draft.send(type="pick", seat=4, label="b2s3c9")
    draft.undo(draft.picks(seat=4, opener=1, booster=2))
    draft.send(type="pile", seat=3, labels=[draft.draw(4, booster=2)])
    draft.send(type="packup", labels=["b1s1c0"])
    return draft


def swapped(lines, keep=()):
    """The same play with other cards under other labels, but for those in `keep`."""
    lines = copy.deepcopy(lines)
    hidden = [label for label in lines[0]["labels"] if label not in keep]
    cards = [lines[0]["labels"][label] for label in hidden]
    lines[0]["labels"] |= dict(zip(hidden, cards[7:] + cards[:7], strict=True))
    renamed = {label: f"other{len(hidden) - n}" for n, label in enumerate(hidden)}
    lines[0]["labels"] = {renamed.get(x, x): card for x, card in lines[0]["labels"].items()}
    for line in lines[1:]:
        if "label" in line:
            line["label"] = renamed.get(line["label"], line["label"])
        if "labels" in line:
            line["labels"] = [renamed.get(label, label) for label in line["labels"]]
    return lines


@pytest.mark.parametrize("viewer", ["public", "host", "seat"])
def test_swapping_the_hidden_cards_changes_no_byte_of_any_reply(site, viewer):
    lines = troubled_draft().lines
    own = {line.get("label") for line in lines if line.get("seat") == 2 and viewer == "seat"}
    ids = [site.load(lines), site.load(swapped(lines, keep=own))]
    replies = []
    for table_id in ids:
        browser = site.seat(table_id, 2) if viewer == "seat" else getattr(site, viewer)
        got = [
            browser.get(url)
            for _, url in requests(site, "GET", table_id=table_id)
            if table_id in url
        ]
        replies.append([(r.status_code, r.text.replace(table_id, "ID")) for r in got])
    assert replies[0] == replies[1]
    assert sum(status == 200 for status, _ in replies[0]) >= 5
    assert not any(re.search(r"(?<!card_)b\ds\dc\d", text) for _, text in replies[0])
    first, second = (site.judge.get(f"/api/v1/tables/{table_id}").json for table_id in ids)
    assert first != second


@pytest.mark.parametrize("viewer", ["public", "host", "seat"])
def test_swapping_a_pods_cards_changes_no_byte_of_its_tournament(site, viewer, monkeypatch):
    named = {"type": "bind", "seat": 1, "label": new_blank_label()}
    lines = troubled_draft().lines
    own = {line.get("label") for line in lines if line.get("seat") == 2 and viewer == "seat"}
    picked = {"type": "pick", "seat": 1, "label": named["label"]}
    pods = [
        site.load([*lines, named | {"card": "demo_velvet_rope"}, picked]),
        site.load([*swapped(lines, keep=own), named | {"card": "demo_toro_lantern"}, picked]),
    ]
    replies = []
    for pod in pods:
        monkeypatch.setattr("web.tournament.page.RNG", random.Random(1))
        desk = Desk(site, "double-sided", [], table=pod)
        games = [desk.track(pairing) for pairing in desk.pair().tables]
        browser = site.seat(pod, 2) if viewer == "seat" else getattr(site, viewer)
        ids = re.compile("|".join([desk.id, *pods, *games]))
        got = {
            (number, ids.sub("ID", url)): browser.get(url)
            for number, game in enumerate(games)
            for _, url in requests(site, "GET", tournament_id=desk.id, table_id=game, event_id=pod)
            if ids.search(url)
        }
        replies.append({key: (r.status_code, ids.sub("ID", r.text)) for key, r in got.items()})
    assert not [key for key, reply in replies[0].items() if reply != replies[1][key]]
    assert sum(status == 200 for status, _ in replies[0].values()) >= 12


def test_a_seat_may_record_and_undo_only_its_own_picks(site, draft):
    draft.plays(1)
    table_id, elsewhere = site.load(draft.lines), site.load(draft.lines)
    phone = site.seat(table_id, 2)

    def status(event, table=table_id):
        return phone.post(f"/api/v1/tables/{table}/events", json=event).status_code

    assert status({"type": "pick", "seat": 2, "label": "b1s1c0"}) == 201
    assert status({"type": "void", "event": 10}) == 201
    assert status({"type": "void", "event": 9}) == 403
    assert status({"type": "publish"}) == 403
    assert status({"type": "pick", "seat": 2, "label": "b1s1c0"}, elsewhere) == 401


def test_a_seat_link_is_claimed_once_and_a_new_one_ends_the_old(site, draft):
    table_id = site.load(draft.lines)
    link, phone, page = site.link(table_id, 1), site.visitor(), f"/tables/{table_id}/seat"
    assert "Are you A (seat 1)?" in site.public.get(link).text
    assert phone.post(link).status_code == 200
    assert site.public.post(link).status_code == 404
    assert phone.get(page).status_code == 200
    site.seat(table_id, 1)
    assert phone.get(page).status_code == 403
    assert "new link for A (seat 1)" in site.public.get(f"/tables/{table_id}").text


def test_a_seat_sees_its_pool_only_between_boosters(site, draft):
    draft.plays()
    table_id = site.load(draft.lines)
    phone = site.seat(table_id, 1)
    page, export = f"/tables/{table_id}/seat", f"/tables/{table_id}/pools/1.txt?site=jinteki.net"
    assert "</span> card_b1s1c9" in phone.get(page).text
    assert "1 card_b1s1c9\n" in phone.get(export).text
    site.send(table_id, {"type": "pick", "seat": 1, "label": "b2s1c0"})
    assert "</span> card_b1s1c9" not in phone.get(page).text
    assert phone.get(export).status_code == 403


def test_the_host_sees_cards_only_by_opening_the_judges_view_and_the_table_is_told(site, draft):
    draft.plays(1)
    page = f"/tables/{site.load(draft.lines)}"
    assert "picked card_b1s1c9" not in site.host.get(f"{page}/judge").text
    assert site.host.get(f"{page}/record.jsonl").status_code == 403
    site.host.post(f"{page}/judge", data={"open": "yes"})
    assert "picked card_b1s1c9" in site.host.get(f"{page}/judge").text
    assert "picked card_b1s1c9" not in site.host.get(page).text
    assert "The judge's view is open" in site.public.get(page).text
    site.host.post(f"{page}/judge", data={"open": "no"})
    assert "has been opened 1 time" in site.public.get(page).text


def test_other_websites_and_bad_tokens_are_refused(site, draft):
    def create(browser, **headers):
        return browser.post("/api/v1/tables", json=draft.lines[0], headers=headers).status_code

    assert create(site.host, Origin="http://localhost") == 201
    assert create(site.host, Origin="http://elsewhere.example") == 403
    assert create(site.judge, Host="elsewhere.example") == 400
    assert create(site.public, Authorization="Bearer guess") == 401


def test_names_stay_text(site, draft):
    draft.lines[0]["seats"][0] = "<img src=x>"
    draft.send(type="pick", seat=1, label="spare")
    page = site.host.get(f"/tables/{site.load(draft.lines)}").text
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x>" not in page
