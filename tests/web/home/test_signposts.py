"""The pages say where one is, and what to do next."""

import re

from tests.helpers.drafting import Drafting
from web.tournament.styles import STYLES


def test_the_top_bar_marks_the_section_that_a_table_belongs_to(site):
    page = site.host.get(f"/tables/{site.load(Drafting().lines)}").text
    bar = page.partition("</header>")[0]
    assert re.findall(r'aria-current="page">(\w+)', bar) == ["Tables"]


def test_the_switch_for_phones_stands_in_for_a_code_that_none_can_follow(site):
    address = f"/tables/{site.load(Drafting().lines)}/seats/1/link"
    dialog = site.host.post(address).json["dialog"]
    assert "Let phones connect" in dialog
    assert "QR code of the link" not in dialog
    site.services.lan_address = "http://localhost:8000"
    assert "QR code of the link" in site.host.post(address).json["dialog"]


def test_an_unknown_address_is_explained_in_plain_words(site):
    reply = site.public.get("/nowhere")
    assert reply.status_code == 404
    assert "no page at this address" in reply.text


def test_the_home_page_leads_back_to_a_running_tournament(site):
    assert "Go on with" not in site.host.get("/").text
    form = {"name": "Friday", "players": "Ana\nBen", "style": next(iter(STYLES))}
    address = site.host.post("/tournaments", data=form).json["go_to"]
    assert f'href="{address}">Go on with the tournament' in site.host.get("/").text
