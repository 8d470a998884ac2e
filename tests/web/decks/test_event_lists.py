"""A player has one list for a side, and its checks and labels stay with it."""

import html
import json
import re

import pytest

from assistant.judging.registered import EventLists
from tests.assistant.store.test_stored_data import open_samples
from tests.helpers.cards import tarball
from tests.helpers.deck_cards import data_files
from tests.web.decks.test_station import file, text

CORP, MENDED = "Factory\n35 Filler\n10 Plan", "Factory\n34 Filler\n1 Wall\n10 Plan"
OTHER_CORP, RUNNER = "Factory\n35 Wall\n10 Plan", "Dreamer\n45 Padding"


class Event:
    def __init__(self, site, **rules):
        self.host, self.decks = site.host, site.services.store.decks
        form = {"name": "Open", "format": "netrunner"} | rules
        self.url = self.host.post("/decks", data=form).json["go_to"]

    def load(self, *files, **form):
        form["files"] = [file(content.encode(), name) for name, content in files]
        return self.host.post(f"{self.url}/lists", data=form).json["message"]

    @property
    def page(self):
        return text(self.host.get(self.url))

    @property
    def lists(self):
        return {deck_list.title: deck_list for deck_list in self.decks.lists.all().values()}

    def key(self, player):
        return next(
            k for k, x in self.decks.lists.all().items() if x.player.lower() == player.lower()
        )

    def edit(self, whose, **form):
        return self.host.post(f"/decks/lists/{self.key(whose)}", data=form)

    def label(self, player):
        return self.host.post(f"/decks/lists/{self.key(player)}/labels").json

    def begin(self, player):
        url = self.host.post(f"/checks/of/{self.key(player)}").json["go_to"]
        for card in re.findall(r'name="card" value="(\w+)"', self.host.get(url).text):
            self.host.post(f"{url}/tap", data={"card": card, "all": "yes"})
        return url

    def finds_a_stray(self, player):
        url = self.begin(player)
        self.host.post(f"{url}/tap", data={"title": "Garden"})
        self.host.post(f"{url}/finish", data={"judge": "J"})
        return url

    def answer(self, **form):
        url = re.search(r'action="([^"]+/waiting/\w+)"', self.host.get(self.url).text)[1]
        return self.host.post(url, data=form)

    def form(self, form_id):
        """The hidden fields of one of the page's forms, as it is drawn now."""
        part = re.search(f'<form id="{form_id}".*?</form>', self.host.get(self.url).text, re.S)[0]
        hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', part)
        return {name: html.unescape(value) for name, value in hidden}


@pytest.fixture
def bring(tableside, tmp_path):
    def data(files):
        (tmp_path / "cards.tgz").write_bytes(tarball(files))
        tableside("cards", "import", "netrunner", tmp_path / "cards.tgz")

    data(data_files())
    return data


@pytest.fixture
def event(site, bring):
    return Event(site)


def test_a_result_stays_through_labels_a_new_name_and_the_same_list_again(event):
    event.load(("Ann.txt", CORP))
    event.finds_a_stray("Ann")
    for change in (
        lambda: event.label("Ann"),
        lambda: event.edit("Ann", player="Anne"),
        lambda: event.load(list=f"Deck: Another name\n{CORP}", player="anne"),
        lambda: event.load(("Ann.txt", CORP)),
    ):
        change()
        assert "Differs Check it again" in event.page and "1 of 1 checked" in event.page
    assert ",Anne,corp," in event.host.get(f"{event.url}/checks.csv").text


def test_a_result_is_not_that_of_a_namesake_or_of_a_new_list(event):
    event.load(("Ann.txt", CORP))
    url = event.finds_a_stray("Ann")
    event.edit("Ann", player="Bea")
    event.load(list=CORP, player="Ann")
    assert event.page.count("Check it again") == 1
    event.load(list=MENDED, player="Bea")
    assert "Check it again" not in event.page and "Changed since its check" in event.page
    assert "has since been replaced" in text(event.host.get(url))


def test_a_list_that_is_replaced_in_mid_check_is_not_saved_as_matching(event):
    event.load(("Ann.txt", CORP))
    url = event.begin("Ann")
    event.load(list=MENDED, player="Ann")
    page = text(event.host.get(url))
    assert "has been replaced" in page and "Matches" not in page
    refusal = event.host.post(f"{url}/finish", data={"judge": "J", "next": "yes"})
    assert refusal.status_code == 422 and "list has changed" in refusal.text
    event.host.post(f"{url}/new-list")
    event.host.post(f"{url}/finish", data={"judge": "J"})
    assert "Differs missing 1 Wall, extra 1 Filler" in text(event.host.get(url))
    assert "1 of 1 checked" in event.page


def test_the_right_count_is_shown_and_leaves_an_unread_card_to_find(event):
    event.load(("Ann.txt", CORP))
    url = event.begin("Ann")
    event.host.post(f"{url}/tap", data={"card": "plan", "copies": "-1"})
    event.host.post(f"{url}/tap", data={"counted": 45})
    assert "Incomplete 1 unread: 1 Plan, but the count of 45 is right" in text(event.host.get(url))
    event.host.post(f"{url}/tap", data={"counted": 44})
    assert "Differs missing 1 Plan" in text(event.host.get(url))


def test_a_players_mended_file_replaces_their_list_under_any_name(event):
    event.load(("Farah.md", CORP))
    assert "Replaced the earlier list of Farah" in event.load(("Farah.md", MENDED))
    event.edit("Farah", player="Farah K")
    event.load(("Farah.md", CORP))
    assert list(event.lists) == ["Farah K, Corp"]
    assert event.lists["Farah K, Corp"].deck.cards == {"filler": 35, "plan": 10}


def test_a_list_that_bears_a_name_follows_its_correction(event):
    event.load(("all.txt", f"Player: Bobb\n{CORP}"))
    event.edit("Bobb", player="Bob")
    for cards in (CORP, MENDED):
        event.load(("all (1).txt", f"Player: Bobb\n{cards}"))
    assert {title: x.deck.cards["filler"] for title, x in event.lists.items()} == {"Bob, Corp": 34}


def test_an_identity_that_was_given_outlasts_the_batch_and_a_mended_file(event):
    batch = [("Gus.txt", "35 Filler\n10 Plan"), ("Hal.txt", RUNNER)]
    event.load(*batch)
    event.edit("Gus", identity="Factory")
    assert event.load(*batch).startswith("Loaded 0 lists. Already here, with the same cards: Gus")
    event.load(("Gus.txt", "36 Filler\n10 Plan"))
    assert list(event.lists) == ["Gus, Corp", "Hal, Runner"]
    assert event.lists["Gus, Corp"].deck.identity == "factory"
    assert "names no identity, so it has that of" in event.page


@pytest.mark.parametrize(
    "names",
    [
        ("Alice corp.txt", "Alice runner.txt"),
        ("Alice_Corp_deck.txt", "runner - Alice.txt"),
        ("Alice corp (1).txt", "AliceRunner.txt"),
        ("Alice (Corp).txt", "Alice's runner list.txt"),
    ],
)
def test_a_files_side_is_no_part_of_its_players_name(event, names):
    event.load(*zip(names, (CORP, RUNNER), strict=True))
    assert list(event.lists) == ["Alice, Corp", "Alice, Runner"]


@pytest.mark.parametrize(
    ("answer", "walls"),
    [
        ({"player": "Sam"}, {"Sam, Corp": 35}),
        ({"player": "Sam B"}, {"Sam, Corp": 0, "Sam B, Corp": 35}),
        ({"discard": "yes"}, {"Sam, Corp": 0}),
    ],
)
def test_another_deck_under_the_same_file_name_is_asked_about(event, answer, walls):
    event.load(("Sam.txt", CORP))
    for _ in range(2):
        assert "Say on this page whose list" in event.load(("Sam.txt", OTHER_CORP))
    assert event.page.count("Whose list is this?") == 1
    event.answer(**answer)
    assert {title: x.deck.cards.get("wall", 0) for title, x in event.lists.items()} == walls
    assert "Whose list" not in event.page


@pytest.mark.parametrize("again", ["Sam (1).txt", "Sam - Copy.txt"])
def test_a_second_download_of_a_file_is_no_new_player(event, again):
    event.load(("Sam.txt", CORP))
    assert "Say on this page whose list" in event.load((again, MENDED))
    assert list(event.lists) == ["Sam, Corp"]


def test_only_a_players_own_file_replaces_a_list_unasked(event):
    event.load(("deck.txt", CORP), ("Ann.txt", CORP))
    event.load(list=MENDED, player="Ann")
    event.load(("deck.txt", MENDED), ("Ann.txt", CORP))
    assert event.page.count("Whose list is this?") == 2
    assert [x.deck.cards["filler"] for x in event.lists.values()] == [35, 34]


def test_two_lists_for_one_side_in_one_batch_are_asked_about(event):
    event.load(("a.txt", CORP), ("b.txt", MENDED), player="Ann")
    assert "Whose list is this?" in event.page and len(event.lists) == 1


def test_a_new_name_never_gives_a_player_two_lists_for_a_side(event):
    event.load(("Bob.txt", CORP), ("Bobb.txt", OTHER_CORP), ("Bobby.txt", CORP))
    refusal = event.edit("Bobb", player=" bob ")
    assert refusal.status_code == 422 and "Bob, Corp already" in refusal.text
    labels = event.label("Bob")["go_to"]
    event.finds_a_stray("Bob")
    event.edit("Bobby", player="Bob")
    assert sorted(event.lists) == ["Bob, Corp", "Bobb, Corp"]
    assert event.label("Bob")["go_to"] == labels and "Differs Check it again" in event.page


@pytest.mark.parametrize("again", [{"list": MENDED, "player": "ann k"}, {}])
def test_a_list_that_is_removed_and_entered_again_has_its_printed_labels(event, again):
    event.load(("Ann.txt", CORP))
    event.edit("Ann", player="Ann K")
    labels = event.label("Ann K")["go_to"]
    event.edit("Ann K", remove="yes")
    event.load(("Bea.txt", CORP))
    assert event.label("Bea")["go_to"] != labels
    event.load(**again) if again else event.load(("Ann.txt", CORP))
    reply = event.label(again.get("player", "Ann"))
    assert reply["go_to"] == labels and reply["message"].startswith(f"Kept {46 - bool(again)} ")


def test_a_list_from_a_backup_finds_the_labels_that_were_made_since(site, event):
    event.load(("Ann.txt", CORP))
    labels = event.label("Ann")["go_to"]
    with event.decks.lists.editing(event.key("Ann")) as as_in_the_backup:
        as_in_the_backup.collection_id = None
    assert event.label("Ann") == {"go_to": labels, "message": "Kept 46 labels."}


def test_a_pinned_ban_list_that_the_data_loses_leaves_the_pages_open(site, bring):
    event = Event(site, format="netrunner-standard", list="standard_2021")
    event.load(("Ann.txt", CORP))
    url, files = event.begin("Ann"), data_files()
    standard = json.loads(files["v2/formats/standard.json"])
    standard["snapshots"] = [s for s in standard["snapshots"] if s["id"] == "standard_2020"]
    bring(files | {"v2/formats/standard.json": json.dumps(standard).encode()})
    for page in (event.page, text(site.host.get(url))):
        assert 'has no list "standard_2021"' in page and "List not judged" in page
    assert "Needs its identity" not in event.page
    site.host.post(f"{url}/finish", data={"judge": "J"})
    assert "List not judged" in text(site.host.get(url))
    site.host.post(f"{event.url}/rules", data={"list": ""})
    assert "Legal" in event.page


def test_cards_that_the_data_loses_accuse_nobody(event, bring):
    event.load(("Ann.txt", CORP))
    bring({name: content.replace(b'"plan"', b'"gone"') for name, content in data_files().items()})
    assert "The card data lacks 1 card" in event.page and "Not legal" not in event.page


def test_saving_an_identity_does_not_undo_another_judges_new_name(event):
    event.load(("Gus.txt", "35 Filler\n10 Plan"))
    stale = event.form(f"edit-{event.key('Gus')}") | {"player": "Gus"}
    event.edit("Gus", player="Gustav")
    assert event.edit("Gustav", **stale, identity="Dreamer").status_code == 422
    event.edit("Gustav", **stale, identity="Factory")
    assert event.lists["Gustav, Corp"].deck.identity == "factory"


def test_one_rule_changes_and_another_judges_change_stays(site, bring):
    event = Event(site, format="netrunner-standard", on="2022-06-01")
    stale = event.form("rules") | {"format": "netrunner-standard", "on": "2022-06-01", "list": ""}
    site.host.post(f"{event.url}/rules", data=stale | {"on": "2023-06-01"})
    site.host.post(f"{event.url}/rules", data=stale | {"list": "standard_2020"})
    (stored,) = event.decks.events.all().values()
    assert (str(stored.rules.on), stored.rules.list) == ("2023-06-01", "standard_2020")


def test_stored_questions_removed_lists_and_checks_open(home):
    with open_samples(home, "lists.sql") as store:
        lists = EventLists(store.decks, "7a2b0c11")
        (waiting,) = lists.waiting.values()
        assert (waiting.source, waiting.deck.cards) == ("Sam.txt", {"demo_night_heron": 2})
        assert lists.claim_labels("3c9d8e77") == 1
        assert list(lists.checks_of("3c9d8e77")) == ["b5a6c7d8"]
