"""Going from one deck check to the next, and labelling a list."""

import pytest

from tests.helpers.cameras import Camera
from tests.helpers.decks import DECK
from tests.web.decks.test_station import file, photo, text

OTHER = "Factory\n3 Wall"


@pytest.fixture
def lists(site, labelled):
    """Ids by player. A, B and D are legal, C has no identity, and E is not legal."""
    url = site.host.post("/decks", data={"name": "Open", "format": "netrunner"}).json["go_to"]
    for player in "ABD":
        legal = DECK.read_bytes().replace(b"Player A", player.encode())
        site.host.post(f"{url}/lists", data={"files": file(legal, "deck.csv")})
    for player, listed in (("C", "3 Wall"), ("E", OTHER)):
        site.host.post(f"{url}/lists", data={"list": listed, "player": player})
    return {x.player: key for key, x in site.services.store.decks.lists.all().items()}


def begin(site, list_id):
    return site.host.post(f"/checks/of/{list_id}").json["go_to"]


def check_at(site, url):
    return site.services.store.decks.checks.get(url.rpartition("/")[2])[1]


def tick_all_and_save(site, url, **form):
    for card in check_at(site, url).deck_list.deck.everything:
        site.host.post(f"{url}/tap", data={"card": card, "all": "yes"})
    return site.host.post(f"{url}/finish", data={"judge": "J", "next": "yes", **form}).json["go_to"]


def test_saving_a_clean_check_opens_the_next_deck_that_can_be_checked(site, lists):
    url = tick_all_and_save(site, begin(site, lists["B"]))
    assert check_at(site, url).deck_list.player == "D"
    url = tick_all_and_save(site, url)
    assert check_at(site, url).deck_list.player == "E"
    assert tick_all_and_save(site, url) == url  # its list is not legal
    assert "Next: A, Corp" in text(site.host.get(url))
    event = tick_all_and_save(site, begin(site, lists["A"]))
    assert "4 of 5 checked" in text(site.host.get(event))


def test_a_deck_that_another_judge_has_begun_is_not_offered(site, lists):
    site.host.post(f"{begin(site, lists['B'])}/tap", data={"title": "Hedge Fund"})
    assert check_at(site, tick_all_and_save(site, begin(site, lists["A"]))).deck_list.player == "D"


def test_a_count_sent_with_the_save_is_held_against_the_list(site, lists):
    url = begin(site, lists["A"])
    assert tick_all_and_save(site, url, counted=50) == url
    assert "Differs 50 cards counted, 49 listed" in text(site.host.get(url))


def test_the_last_deck_seen_again_as_it_is_swept_up_is_no_extra(site, labelled, lists):
    camera, first = Camera(site), begin(site, lists["A"])
    site.host.post(f"{first}/cameras/{camera.worker.id}")
    camera.sees(*labelled.whole[:6], seconds=0.5)
    second = begin(site, lists["E"])
    camera.clears()
    camera.sees(*labelled.whole[:6], seconds=0.5)
    assert check_at(site, second).labels == {}
    site.host.post(f"{second}/tap", data={"restart": "yes"})
    camera.sees(*labelled.whole[:6], seconds=0.5)
    assert len(check_at(site, second).labels) == 6
    site.host.post(f"{second}/finish", data={"judge": "J"})
    again = begin(site, lists["E"])
    camera.sees(*labelled.whole[:6], seconds=0.5)
    assert len(check_at(site, again).labels) == 6
    camera.frames.put(None)


def test_a_card_of_the_last_deck_beside_the_next_ones_first_is_no_extra(site, labelled, lists):
    camera, first = Camera(site), begin(site, lists["A"])
    leftover, *following = labelled.whole[:4]
    site.host.post(f"{first}/cameras/{camera.worker.id}")
    camera.sees(leftover, seconds=0.5)
    second = begin(site, lists["B"])
    camera.clears()
    camera.sees(leftover, *following, seconds=0.5)
    assert check_at(site, second).labels.keys() == {*following}
    camera.frames.put(None)


def test_a_list_gets_labels_and_keeps_them_when_it_changes(site, lists):
    address, store = f"/decks/lists/{lists['E']}/labels", site.services.store
    assert site.judge.post(address).status_code == 403
    made = site.host.post(address).json
    assert made["message"] == "Made 4 labels."
    event_id = store.decks.lists.get(lists["E"])[0]
    site.host.post(f"/decks/{event_id}/lists", data={"list": f"{OTHER}\n1 Sprint", "player": "E"})
    assert site.host.post(address).json == made | {
        "message": "Kept 4 labels. Made 1 to print, from number 5."
    }


@pytest.mark.parametrize("event_name", ["Open", "Friday " * 11])
def test_a_list_never_changes_the_labels_of_another_with_the_same_names(site, labelled, event_name):
    store, made = site.services.store, []
    for listed in (OTHER, "Factory\n2 Sprint"):
        form = {"name": event_name, "format": "netrunner"}
        url = site.host.post("/decks", data=form).json["go_to"]
        site.host.post(f"{url}/lists", data={"list": listed, "player": "E"})
        (list_id,) = store.decks.lists.all(url.rpartition("/")[2])
        made.append(site.host.post(f"/decks/lists/{list_id}/labels").json["go_to"])
    first, second = (store.collections.get(int(page.rpartition("/")[2])) for page in made)
    assert (len(first.active), len(second.active)) == (4, 3)
    assert second.name.endswith(" (2)")


def test_a_check_goes_on_after_its_list_gets_labels(site, lists):
    begun = begin(site, lists["E"])
    site.host.post(f"/decks/lists/{lists['E']}/labels")
    assert begin(site, lists["E"]) == begun


def test_a_renamed_player_keeps_their_labels(site, lists):
    address = f"/decks/lists/{lists['E']}"
    made = site.host.post(f"{address}/labels").json
    site.host.post(address, data={"player": "Eve"})
    assert site.host.post(f"{address}/labels").json == made | {"message": "Kept 4 labels."}


def test_a_photo_with_no_label_says_what_to_try(site, lists):
    reply = site.host.post(f"{begin(site, lists['A'])}/photos", data=photo([]))
    assert reply.json["message"].startswith("Read 0 labels, 0 new. Try fewer cards")
