"""A tournament's deck lists: their date, their identities, and whose they are."""

import datetime
import io
import json

import pytest

from tests.helpers.cards import tarball
from tests.helpers.deck_cards import SAMPLE, data_files
from tests.helpers.forms import Form
from tests.helpers.needs import FIXTURES
from tests.helpers.tournaments import Desk

JINTEKI_TEXT = (FIXTURES / "lists/nrdb_jinteki.txt").read_text(encoding="utf-8")
BANNED_IN_2020 = "Tinkerer\n45 Padding"
RUNNER_LIST = "Dreamer\n45 Padding"


@pytest.fixture
def import_cards(tableside, tmp_path):
    def run(files):
        (tmp_path / "cards.tgz").write_bytes(tarball(files))
        tableside("cards", "import", "netrunner", tmp_path / "cards.tgz")

    return run


@pytest.fixture
def desk(site, import_cards):
    import_cards(data_files())
    return Desk(site, players=["Ann", "Bobb"], decks="format:netrunner-standard", date="2020-06-01")


def lists(desk):
    return list(desk.store.decks.lists.all(desk.event.deck_event).values())


def identities(desk):
    exported = json.loads(desk.page("/results.json"))["players"]
    return {player["name"]: player["corpIdentity"] for player in exported}


def load(desk, text, player="", file="list.txt"):
    form = {"files": (io.BytesIO(text.encode()), file), "player": player}
    assert (
        desk.site.host.post(f"/decks/{desk.event.deck_event}/lists", data=form).status_code == 200
    )


def settings(desk):
    return Form(desk.site.host, f"{desk.path}/settings", "minutes")


def test_the_date_is_asked_at_the_start_and_a_new_one_brings_its_ban_list(site, desk):
    assert Form(site.host, "/tournaments/new", "date").fields["date"] == str(datetime.date.today())
    load(desk, BANNED_IN_2020, "Ann")
    assert "✕ Runner: not legal" in desk.page("/players")
    old_tab = settings(desk)
    settings(desk).send(date="2021-06-01")
    old_tab.send(name="Finals")
    assert "✓ Runner: legal" in desk.page("/players") and "List 2021" in desk.page("/players")
    assert len(desk.store.decks.events.all()) == 1


def test_lists_loaded_for_another_day_keep_it_until_the_host_says(site, desk):
    load(desk, BANNED_IN_2020, "Ann")
    new = Form(site.host, "/tournaments/new", "date").send(decks=f"event:{desk.event.deck_event}")
    page = site.host.get(f"{new['go_to']}/players").text
    assert "judged as on 2020-06-01, but the tournament is on" in page and "not legal" in page
    site.host.post(f"{new['go_to']}/date-lists")
    page = site.host.get(f"{new['go_to']}/players").text
    assert "judged as on" not in page and "✓ Runner: legal" in page


def test_a_pinned_ban_list_outlasts_a_new_date_and_its_loss_closes_no_page(
    site, desk, import_cards
):
    load(desk, BANNED_IN_2020, "Ann")
    Form(site.host, f"/decks/{desk.event.deck_event}", "on").send(list="standard_2020")
    settings(desk).send(date="2021-06-01")
    assert "✕ Runner: not legal" in desk.page("/players")

    files = data_files()
    standard = json.loads(files["v2/formats/standard.json"])
    standard["snapshots"] = [s for s in standard["snapshots"] if s["id"] != "standard_2020"]
    import_cards(files | {"v2/formats/standard.json": json.dumps(standard).encode()})
    phone = desk.phone("Ann")
    for page in (desk.page("/players"), desk.page("/settings"), desk.page("/me", phone)):
        assert "No list can be judged" in page and "identity</span>" not in page
        assert "legal</span>" not in page.lower()
    settings(desk).send(name="Finals")
    desk.post("/me/lists", phone, list=JINTEKI_TEXT)
    desk.track(desk.pair().tables[0])
    for page in ("", "/standings", "/results.json", f"/players/{desk['Ann'].id}"):
        assert "Ann" in desk.page(page)


@pytest.mark.parametrize("identity_first", [False, True])
def test_an_identity_under_a_players_details_completes_their_list(desk, identity_first):
    phone = desk.phone("Ann")
    steps = [
        lambda: desk.post("/me/lists", phone, list=JINTEKI_TEXT),
        lambda: Form(phone, f"{desk.path}/me", "pronouns").send(
            **{"identity-corp": SAMPLE["identity"]}
        ),
    ]
    for step in steps[:: -1 if identity_first else 1]:
        step()
    (deck_list,) = lists(desk)
    assert deck_list.deck.identity and identities(desk)["Ann"] == SAMPLE["identity"]
    assert "Names no identity" not in desk.page("/me", phone)


def test_a_wrong_identity_is_the_players_to_correct_until_they_are_paired(site, desk):
    phone = desk.phone("Ann")
    desk.post("/me/lists", phone, list=JINTEKI_TEXT)
    for title in (SAMPLE["identity"], "Factory"):
        Form(phone, f"{desk.path}/me", "pronouns").send(**{"identity-corp": title})
        assert identities(desk)["Ann"] == title
    desk.pair()
    desk.post("/me", phone, 422, **{"identity-corp": SAMPLE["identity"]})
    desk.post("/me", phone, **{"identity-corp": "factory"}, pronouns="she")
    assert lists(desk)[0].deck.identity == "factory"
    Form(site.judge, f"{desk.path}/players/{desk['Ann'].id}", "name").send(
        **{"identity-corp": SAMPLE["identity"]}
    )
    assert identities(desk)["Ann"] == SAMPLE["identity"]


def test_a_list_that_names_its_identity_outranks_one_typed_before(desk):
    phone = desk.phone("Ann")
    desk.post("/me", phone, **{"identity-corp": SAMPLE["identity"]})
    old_page = Form(phone, f"{desk.path}/me", "pronouns")
    desk.post("/me/lists", phone, list="Factory\n3 Wall")
    old_page.send(pronouns="she")
    assert identities(desk)["Ann"] == "Factory"


def test_a_rename_that_would_give_two_lists_for_a_side_asks_and_changes_nothing(desk):
    for text, player in (
        ("Factory\n3 Wall", "Bobb"),
        (RUNNER_LIST, "Bobb"),
        (BANNED_IN_2020, "Bob"),
    ):
        load(desk, text, player)
    refusal = desk.post(f"/players/{desk['Bobb'].id}", status=422, name="Bob")["message"]
    assert "two different Runner lists" in refusal
    assert desk["Bobb"] and [deck_list.player for deck_list in lists(desk)] == [
        "Bobb",
        "Bobb",
        "Bob",
    ]


def test_a_rename_joins_the_lists_under_both_names_and_keeps_their_checks(site, desk):
    for text, player in (("Factory\n3 Wall", "Bobb"), (RUNNER_LIST, "Bobb"), (RUNNER_LIST, "Bob")):
        load(desk, text, player)
    corp = next(iter(desk.store.decks.lists.all(desk.event.deck_event)))
    check = site.host.post(f"/checks/of/{corp}").json["go_to"]
    site.host.post(f"{check}/tap", data={"title": "sprint"})
    site.host.post(f"{check}/finish", data={"judge": "Head judge"})
    assert "✕ Differs" in desk.page("/players")
    desk.post(f"/players/{desk['Bobb'].id}", name="Bob")
    assert [deck_list.title for deck_list in lists(desk)] == ["Bob, Corp", "Bob, Runner"]
    assert "✕ Differs" in desk.page("/players")


def test_of_two_stored_lists_for_a_side_neither_is_used_in_silence(desk):
    load(desk, "Factory\n3 Wall", "Ann")
    (first,) = lists(desk)
    second = first.model_copy(update={"deck": first.deck.model_copy(update={"cards": {"plan": 3}})})
    desk.store.decks.lists.add(desk.event.deck_event, second)
    phone = desk.phone("Ann")
    assert "Two Corp lists" in desk.page("/players") and "two Corp lists" in desk.page("/me", phone)
    assert identities(desk)["Ann"] is None
    desk.post("/me/lists", phone, list="Factory\n2 Wall")
    assert [deck_list.deck.cards for deck_list in lists(desk)] == [{"wall": 2}]


def test_a_players_two_files_sign_up_one_player(site, desk):
    load(desk, "Factory\n3 Wall", file="Alice corp.txt")
    assert "Alice" in desk.page("/players")
    desk.post("/players", strays="yes")
    assert "No Runner list" in desk.page("/players")
    load(desk, RUNNER_LIST, file="Alice runner.txt")
    assert "No Runner list" not in desk.page("/players")
    from_lists = Desk(site, players="", decks=f"event:{desk.event.deck_event}")
    assert [player.name for player in from_lists.event.active] == ["Alice"]


def test_lists_whose_cards_have_left_the_card_data_close_no_page(desk, import_cards):
    phone = desk.phone("Ann")
    desk.post("/me/lists", phone, list="Factory\n3 Wall")
    files = data_files()
    for name, key in (("v2/cards/all.json", "id"), ("v2/printings/all.json", "card_id")):
        kept = [entry for entry in json.loads(files[name]) if entry[key] != "factory"]
        files[name] = json.dumps(kept).encode()
    import_cards(files)
    assert "Corp: not judged" in desk.page("/players")
    assert "The card data lacks 1 card" in desk.page("/me", phone)
    assert "Ann" in desk.page("/standings")
