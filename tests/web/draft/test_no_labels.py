"""A draft with nothing printed, by photos and typing, through the real reader."""

import re

import pytest

from assistant.rules.audience import PUBLIC
from tests.helpers.bare_decks import ID, halves
from tests.helpers.bare_drafts import NO_IMAGE, TITLES, BareDraft, photos, spread
from tests.helpers.cameras import Camera

FIRST = (TITLES[0], *TITLES[:4])
SECOND = (*TITLES[3:7], NO_IMAGE)


def without_lists(page):
    """The cube's whole list is no secret."""
    return re.sub(
        r'<datalist.*?</datalist>|<details id="no-images".*?</details>', "", page, flags=re.S
    )


def test_the_host_registers_packs_from_photos_and_types_what_has_no_image(site, home):
    draft = BareDraft(site)
    files = {file for file in home.rglob("*") if file.is_file()}
    said = draft.photographs("pack", spread(*SECOND), spread(*FIRST), spread(*FIRST, seed=2))
    assert (said, draft.packs) == ("1.jpg needs an answer.", [])
    assert "4 of 5 cards read." in draft.page("packs")
    pages = [draft.page("packs"), draft.answers("Register 4 cards as a pack"), draft.page("packs")]
    assert "has 4 of 5 cards" in pages[-1]
    assert draft.types("rest", NO_IMAGE, TITLES[9], pack=1)["message"] == "That pack lacks 1 card."
    draft.types("rest", NO_IMAGE, pack=1)
    assert draft.packs == [sorted(SECOND), sorted(FIRST)]
    shown = without_lists(" ".join([*pages, draft.page(), draft.page("log")]))
    assert [title for title in TITLES if title in shown or ID[title] in shown] == []
    assert {file for file in home.rglob("*") if file.is_file()} == files


def test_a_photo_that_cannot_be_read_says_why(site):
    draft = BareDraft(site, with_images=False)
    assert "There are no card images" in draft.photographs("pack", spread(*FIRST))
    assert "Choose the seat" in draft.photographs("pile", spread(*FIRST))
    for page in (draft.page(), draft.page("packs"), site.host.get(draft.cube).text):
        assert "Get the images" in page
    assert draft.table.events == []


def test_the_pages_name_the_titles_that_have_no_image_and_what_only_labels_prove(site):
    draft = BareDraft(site)
    for page in (draft.page(), site.host.get("/tables/new").text):
        assert "1 title has no image" in page
        assert "What only labels can prove" in page


def test_a_fully_labelled_cube_looks_for_no_faces_and_the_next_draft_remembers(site):
    assert 'name="only_labels" checked' not in site.host.get("/tables/new").text
    draft = BareDraft(site, with_images=False, only_labels="on")
    assert not draft.table.rules.wants_faces(draft.table.header)
    assert "Get the images" not in draft.page()
    assert 'name="only_labels" checked' in site.host.get("/tables/new").text


def test_a_pool_in_overlapping_photos_has_each_card_once(site):
    draft, pool = BareDraft(site, boosters=3, registration="none"), (*TITLES[:13], *TITLES[:2])
    assert draft.photographs("pile", *halves(spread(*pool)), seat=2) == "Recorded 15 cards."
    draft.photographs("pile", spread(*pool, seed=2), seat=2)
    assert draft.pool(2) == sorted(pool)


def test_titles_and_label_numbers_are_typed_together(site):
    draft = BareDraft(site, with_images=False)
    label = next(x for x, card in draft.table.header.labels.items() if card == ID[TITLES[3]])
    assert "Did you mean" in draft.types("pack", TITLES[0][:-1])["message"]
    draft.types("pack", f"2x {TITLES[0]}", label, TITLES[1].lower(), TITLES[2])
    (pack,) = draft.table.state.draft.packs
    assert (list(pack.labels), draft.packs) == ([label], [sorted(FIRST[:4])])


def test_a_seat_types_its_own_pack_and_pile_and_nobody_elses(site):
    draft = BareDraft(site, with_images=False, registration="opener")
    own = {"browser": site.seat(draft.id, 1), "own": "yes", "seat": 1}
    draft.types("pack", *FIRST[:4], seat=2, answer="Register 4 cards as a pack")
    draft.types("pack", *SECOND[:4], answer="Register 4 cards as a pack", **own)
    assert "Your pack has 4 of 5" in draft.page("seat", own["browser"])
    for kind, fields in (("rest", {"pack": 1}), ("packup", {}), ("pile", {"seat": 2})):
        assert "problems" in draft.types(kind, TITLES[9], **own | fields)
    assert "problems" in draft.types("pack", next(iter(draft.table.header.labels)), **own)
    draft.types("rest", NO_IMAGE, pack=2, **own)
    draft.types("pile", *TITLES[:5], **own)
    assert (draft.packs, draft.pool(1)) == ([sorted(FIRST[:4]), sorted(SECOND)], sorted(TITLES[:5]))


def drafted(site, **more):
    draft = BareDraft(site, **more)
    for seat, pile in ((1, (*FIRST[:4], TITLES[3])), (2, (TITLES[3], *SECOND[1:]))):
        draft.types("pack", *(FIRST, SECOND)[seat - 1])
        draft.types("pile", *pile, seat=seat)
    return draft


def missing(draft):
    rows = draft.table.view(PUBLIC)["missing"]
    return sorted((draft.titles([row["card"]])[0], row["seats"]) for row in rows)


def test_pack_up_lists_missing_titles_with_their_holders_and_can_be_undone(site):
    draft = drafted(site)
    draft.send(type="publish")
    back = (*TITLES[1:7],)
    assert draft.photographs("packup", spread(*back), spread(*back)) == "Recorded 6 cards."
    assert draft.photographs("packup", spread(*back, seed=2)) == "1.jpg needs an answer."
    draft.answers("")
    lost = [(TITLES[0], [1]), (TITLES[0], [1]), (TITLES[3], [1, 2]), (NO_IMAGE, [2])]
    assert missing(draft) == sorted(lost)
    assert "4 cards missing" in draft.page("packup")
    draft.send(type="void", event=len(draft.table.events))
    assert draft.photographs("packup", spread(*back)) == "Recorded 6 cards."
    draft.types("packup", f"2 {TITLES[0]}", TITLES[3], NO_IMAGE)
    assert "Every card that was handed out is back" in draft.page("packup")


def test_photos_that_may_share_a_card_are_asked_about_at_pack_up(site):
    draft = drafted(site)
    draft.photographs("packup", spread(*TITLES[:3]), spread(*TITLES[2:6], seed=2))
    assert "1 of these 4 cards may have been counted already." in draft.page("packup")
    assert draft.answers("Count only the other 3") == "Recorded 3 cards."


@pytest.mark.parametrize("by", ["photo", "phone", "camera"])
def test_a_seat_builds_its_deck_from_faces(site, by):
    draft = drafted(site)
    phone, laid = site.seat(draft.id, 1), spread(*FIRST[:3], TITLES[9])
    if by == "photo":
        said = [draft.post("deck/photos", phone, photos=photos(laid))["message"] for _ in range(2)]
        assert said[0].startswith("Read 4 cards. The deck has 3.")
        assert said[0].endswith(f"lacks 1 {TITLES[9]}.")
        assert said[1].startswith(f"{said[0]} Check the copies of {TITLES[0]}")
    elif by == "phone":
        assert "Read the cards" in draft.page("deck", phone)
        said = draft.post("deck/scans", phone, photo=photos(laid)[0])["message"]
        assert said.startswith("Read 4 cards. The deck has 3.")
    else:
        camera = Camera(site)
        site.host.post(f"/cameras/{camera.worker.id}", data={"seat": 1})
        draft.post("deck/camera", phone)
        camera.films([laid] * 12)
        camera.frames.put(None)
    (deck,) = (
        x.deck for x in site.services.store.decks.lists.all(draft.id).values() if x.seat == 1
    )
    assert deck.cards == {ID[TITLES[0]]: 2, ID[TITLES[1]]: 1}


def test_a_seat_answers_its_own_cameras_question(site):
    draft, camera = BareDraft(site, registration="none"), Camera(site)
    site.host.post(f"/cameras/{camera.worker.id}", data={"seat": 1})
    draft.send(type="pick", seat=1, card=ID[TITLES[0]], by="face")
    camera.films([spread(TITLES[0])] * 12)
    own, other = site.seat(draft.id, 1), site.seat(draft.id, 2)
    answer = {"question": camera.worker.question.id, "choice": "It is a pick"}
    assert "last pick was a card like this" in draft.page("seat", own)
    assert "problems" in draft.post(f"cameras/{camera.worker.id}/answer", other, **answer)
    draft.post(f"cameras/{camera.worker.id}/answer", own, **answer)
    camera.frames.put(None)
    assert draft.pool(1) == [TITLES[0]] * 2


def test_a_judge_checks_a_bare_deck_against_its_seats_pool(site):
    draft = drafted(site)
    draft.post("deck", site.seat(draft.id, 1), card=ID[TITLES[1]], copies=1)
    check = site.judge.post(f"/checks/of/{draft.id}-1-corp").json["go_to"]
    site.judge.post(f"{check}/photos", data={"photos": photos(spread(TITLES[1], TITLES[9]))})
    found = site.services.store.decks.checks.get(check.split("/")[-1])[1].found
    assert found == {ID[TITLES[1]]: 1, ID[TITLES[9]]: 1}
    assert TITLES[9] in site.judge.get(check).text


def test_the_cubes_page_prints_labels_for_only_the_cards_with_no_image(site):
    page = site.host.get(BareDraft(site).cube).text
    assert 'name="only" value="46,47,48">Only the 3 cards with no image' in page
