import io

import pytest


@pytest.fixture
def cube(site):
    upload = io.BytesIO("Qty;Name\r\n2;Velvet Rope\r\n1;Déjà Lu\r\n".encode("cp1252")), "cube.csv"
    made = site.host.post(
        "/collections", data={"name": "A/B cube", "game": "netrunner", "file": upload}
    )
    return made.json["go_to"]


def test_editing_offers_to_print_only_the_new_labels(site, cube):
    reply = site.host.post(cube, data={"list": "3 Velvet Rope\n1 deja lu"}).json
    assert reply == {
        "go_to": f"{cube}?labels=4-",
        "message": "Kept 3 labels. Made 1 to print, from number 4.",
    }
    assert 'name="labels" value="4-"' in site.host.get(reply["go_to"]).text


def test_every_pdf_is_reachable_and_bad_options_say_why(site, cube):
    for url in (
        f"{cube}/labels.pdf?only=2&start=5",
        "/collections/alignment.pdf",
        "/collections/badges.pdf",
    ):
        assert site.host.get(url).data.startswith(b"%PDF")
    assert "has labels 1 to 65" in site.host.get(f"{cube}/labels.pdf?start=99").text


def test_an_export_imports_back_without_doubling(site, cube):
    exported = site.host.get(f"{cube}/export.json").data
    reply = site.host.post(
        "/collections/import", data={"file": (io.BytesIO(exported), "cube.json")}
    )
    assert (reply.json["go_to"], site.host.get(f"{cube}/export.json").data) == (cube, exported)


def test_an_import_under_a_new_name_says_that_the_old_one_stays(site, cube):
    exported = io.BytesIO(site.host.get(f"{cube}/export.json").data)
    form = {"file": (exported, "cube.json"), "name": "Other"}
    assert "keeps its name" in site.host.post("/collections/import", data=form).json["message"]


def test_a_cube_too_small_for_the_players_is_refused_with_the_numbers(site, cube):
    form = {"players": "A\nB\nC\nD", "collection": 1, "sides": "corp", "registration": "before"}
    reply = site.host.post("/tables", data=form | {"boosters": 4, "pack_size": 10, "name": ""})
    assert "4 players need 160 Corp cards, and the chosen cubes hold 2" in reply.text


def test_seats_are_drawn_at_random(site):
    site.host.post("/collections", data={"name": "C", "game": "netrunner", "list": "8 Velvet Rope"})
    form = {"players": "\n".join("ABCDEFGH"), "collection": 1, "sides": "corp", "shuffle": "on"}
    form |= {"boosters": 1, "pack_size": 1, "registration": "none"}
    orders = set()
    for _ in range(4):
        url = site.host.post("/tables", data=form).json["go_to"]
        orders.add("".join(seat["name"] for seat in site.public.get(f"/api/v1{url}").json["seats"]))
    assert len(orders) > 1
    assert {"".join(sorted(order)) for order in orders} == {"ABCDEFGH"}
