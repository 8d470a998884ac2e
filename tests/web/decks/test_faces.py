"""Deck checks of cards with no labels, through real pixels, the routes and SQLite."""

import html
import re

import cv2
import pytest

from assistant.decks.pictured import MOST_PICTURES
from assistant.labels.collection import Collection
from assistant.labels.payloads import new_card_label
from tests.helpers import bare_decks
from tests.helpers.bare_decks import ID, NO_IMAGE, SHORT, STRAY, WHOLE, frame, halves, jpeg
from tests.helpers.cameras import Camera
from tests.helpers.faces import demo_cards, face_of
from tests.web.decks.test_station import file, text
from web.demo.lens import Face, Lens
from web.games.netrunner.deck_demo import IDENTITY

HERON, MUSIC, ROPE, KIOSK = "Night Heron", "Hold Music", "Velvet Rope", "Riddle Kiosk"
FEW = (IDENTITY, HERON, HERON, MUSIC, ROPE)
FEW_LISTED = f"{IDENTITY}\n2 {HERON}\n1 {MUSIC}\n1 {ROPE}"


class Judge:
    def __init__(self, site):
        self.site, self.browser = site, site.judge
        bare_decks.add_images(site.services.faces)
        site.services.faces.wait("netrunner")
        self.event = self.post("/decks", name="Open", format="netrunner-draft")["go_to"]

    def post(self, url, status=200, **form):
        reply = self.browser.post(url, data=form, headers={"Accept": "application/json"})
        reply.request.input_stream.close()  # a large upload is a temporary file
        assert reply.status_code == status, reply.text
        return reply.json

    def checks(self, listed, player="Ada"):
        self.post(f"{self.event}/lists", list=listed, player=player)
        lists = self.site.services.store.decks.lists.all()
        (key,) = (key for key, x in lists.items() if x.player == player)
        self.url = self.post(f"/checks/of/{key}")["go_to"]

    def photographs(self, *pictures):
        files = [file(jpeg(picture), "photo.jpg") for picture in pictures]
        return self.post(f"{self.url}/photos", photos=files)["message"].strip()

    @property
    def page(self):
        return self.browser.get(self.url).text

    @property
    def verdict(self):
        return html.unescape(re.search(r'id="verdict".*?<b>(.*?)</b>', self.page, re.S)[1])

    @property
    def marks(self):
        """The state, address and title of each card in the pictures, newest picture first."""
        pattern = r'<button class="([\w-]+)[^>]*data-post="([^"]+)/ask"><span>(.*?)</span>'
        return re.findall(pattern, self.page)

    def marked(self, state):
        return sorted(title for its, _, title in self.marks if its == state)

    def names(self, shown, **form):
        url = next(url for _, url, title in self.marks if title == shown)
        assert "<h2>" in self.post(f"{url}/ask")["dialog"]
        return self.post(url, **form)

    def answers(self, other):
        self.post(re.search(r'id="question-.*?action="([^"]+)"', self.page, re.S)[1], other=other)

    @property
    def is_asked(self):
        return "Are these other cards?" in self.page

    @property
    def taught(self):
        return [face.card for face in self.site.services.store.taught.all()]


@pytest.fixture
def judge(site):
    return Judge(site)


def laid(*cards, across=6):
    """Titles in a row, or faces, or pairs of a title and its label. The first keeps its place."""
    pairs = [(card, "") if isinstance(card, str) else card for card in cards]
    faces = [x if isinstance(x, Face) else Face(x[1], x[0], face_of(ID[x[0]])) for x in pairs]
    return next(Lens((1280, 480), 460).film(faces, 1, across))


def test_a_deck_in_columns_comes_back_named_and_a_second_spread_of_it_adds_nothing(judge):
    judge.checks(bare_decks.LIST)
    assert judge.photographs(frame(WHOLE, showing=0.55)) == "Read 50 cards, 50 new."
    assert judge.marked("counted") == sorted(WHOLE)
    assert judge.photographs(frame(WHOLE)) == "Read 50 cards, 0 new."
    assert (judge.verdict, judge.is_asked) == ("all 49 cards and the identity", False)


def test_overlapping_photos_sent_one_by_one_need_no_question(judge):
    judge.checks(bare_decks.LIST)
    for half in halves(frame(SHORT)):
        judge.photographs(half)
    assert (judge.verdict, judge.is_asked) == (f"1 unread: 1 {HERON}", False)


def test_two_spreads_on_one_mat_are_asked_about_and_a_match_waits_for_the_answer(judge):
    judge.checks(FEW_LISTED)
    judge.photographs(frame(FEW), frame((HERON,), seed=2))
    assert (judge.verdict, judge.marked("unsure")) == ("1 card perhaps seen twice", [HERON])
    judge.answers("yes")
    assert (judge.verdict, judge.is_asked) == (f"extra 1 {HERON}", False)
    judge.post(re.search(r'data-post="([^"]+/take-back)"', judge.page)[1])
    assert judge.verdict == "all 4 cards and the identity"


def test_the_right_count_settles_what_pictures_leave_open(judge):
    judge.checks(FEW_LISTED)
    judge.photographs(frame(FEW), frame((HERON, NO_IMAGE), seed=2))
    judge.post(f"{judge.url}/tap", counted=4)
    assert (judge.verdict, judge.is_asked) == ("all 4 cards and the identity", False)


def test_an_unknown_card_is_named_taught_and_known_in_the_next_check(judge):
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}")
    judge.photographs(frame((*FEW, NO_IMAGE)))
    assert judge.verdict == f"1 unread: 1 {NO_IMAGE}, 1 card seen but not known"
    judge.names("Unknown", title="Hold Musik", status=422)
    judge.names("Unknown", title="Paparazzo Swarm")  # a slip, which must not stay taught
    reply = judge.names("Paparazzo Swarm", card=ID[NO_IMAGE])
    assert reply["message"] == f"Counted as {NO_IMAGE}. Its face is known from now on."
    assert (judge.verdict, judge.taught) == ("all 5 cards and the identity", [ID[NO_IMAGE]])
    judge.checks(FEW_LISTED, "Bo")
    judge.photographs(frame((HERON, NO_IMAGE), seed=3))
    assert judge.marked("extra") == [NO_IMAGE]


def test_a_face_that_was_taught_wrongly_is_mended_by_correcting_it_in_a_later_check(judge, site):
    judge.checks(FEW_LISTED)
    judge.photographs(frame((*FEW, NO_IMAGE)))
    judge.names("Unknown", title=KIOSK)
    promo = site.services.faces.teach("netrunner", ID[KIOSK], face_of(ID["Paparazzo Swarm"]))
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}", "Bo")
    judge.photographs(frame((*FEW, NO_IMAGE), seed=3))
    assert "known from now on" in judge.names(KIOSK, card=ID[NO_IMAGE])["message"]
    assert judge.taught == [ID[KIOSK], ID[NO_IMAGE]]
    assert site.services.store.taught.all()[0].id == promo
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}", "Cy")
    judge.photographs(frame((*FEW, NO_IMAGE), seed=4))
    assert judge.verdict == "all 5 cards and the identity"


def test_a_face_taught_with_a_token_on_it_names_that_card_and_not_the_token(judge):
    def with_token(title):
        image = cv2.circle(face_of(ID[title]).copy(), (190, 150), 43, (30, 30, 220), -1)
        return Face("", f"{title} with a token", cv2.circle(image, (190, 150), 22, (255,) * 3, 7))

    judge.checks(FEW_LISTED)
    judge.photographs(laid(HERON, with_token(NO_IMAGE)))
    judge.names("Unknown", title=NO_IMAGE)
    judge.checks(FEW_LISTED, "Bo")
    judge.photographs(laid(NO_IMAGE, HERON, with_token("Paparazzo Swarm")))
    assert sorted(title for *_, title in judge.marks) == [HERON, NO_IMAGE, "Unknown"]


def test_a_tap_stands_for_an_unknown_card_only_if_it_can_stand_for_no_other(judge):
    judge.checks(FEW_LISTED)
    judge.photographs(frame((IDENTITY, HERON, HERON, NO_IMAGE)))
    for title in (MUSIC, ROPE):
        judge.post(f"{judge.url}/tap", title=title)
    assert judge.verdict == "1 card seen but not known"
    judge.post(f"{judge.url}/unknown")
    assert judge.verdict == "all 4 cards and the identity"
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}", "Bo")
    judge.photographs(frame((*FEW, NO_IMAGE)))
    judge.post(f"{judge.url}/tap", title=NO_IMAGE)
    assert judge.verdict == "all 5 cards and the identity"


@pytest.mark.parametrize("smudged", [HERON, NO_IMAGE])
def test_a_labelled_deck_matches_once_a_second_photo_reads_a_missed_label(judge, site, smudged):
    cards = [demo_cards()[ID[title]] for title in (*FEW, NO_IMAGE)]
    collection = Collection.named("Ada's", "netrunner").holding(cards)
    site.services.store.collections.add(collection)
    labelled = [(demo_cards()[x.card].title, x.payload) for x in collection.labels]
    missed = next(card for card in labelled if card[0] == smudged)
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}")
    judge.photographs(laid(*(smudged if x == missed else x for x in labelled)), laid(missed))
    assert judge.verdict == "all 5 cards and the identity"


def test_a_card_in_a_column_is_counted_but_not_taught(judge):
    judge.checks(f"{FEW_LISTED}\n1 {NO_IMAGE}")
    judge.photographs(frame((*FEW, NO_IMAGE), showing=0.8))
    assert "apart from the others" in judge.names("Unknown", card=ID[NO_IMAGE])["message"]
    assert (judge.verdict, judge.taught) == ("all 5 cards and the identity", [])


def test_a_name_is_corrected_or_a_stray_left_out_and_the_same_photo_undoes_neither(judge):
    judge.checks(f"{FEW_LISTED}\n1 Long Lunch")
    judge.photographs(picture := frame((*FEW, STRAY, KIOSK)))
    judge.names(KIOSK, title="long lunch")
    judge.names(STRAY, leave_out="yes")
    judge.photographs(picture)
    assert (judge.verdict, judge.taught) == ("all 5 cards and the identity", [])
    judge.names(STRAY, card=ID[STRAY])
    assert judge.verdict == f"extra 1 {STRAY}"


def test_labels_faces_and_taps_mix(judge, site):
    cards = [demo_cards()[ID[HERON]]]
    collection = Collection.named("Spare", "netrunner").holding(cards)
    site.services.store.collections.add(collection)
    labelled = HERON, collection.labels[0].payload
    judge.checks(FEW_LISTED)
    judge.post(f"{judge.url}/tap", title=MUSIC)
    judge.photographs(laid(labelled, HERON, (ROPE, new_card_label())))  # a stranger's sticker
    assert judge.verdict == f"1 unread: 1 {IDENTITY}"
    judge.photographs(frame(FEW))  # in which the label can't be seen
    assert judge.verdict == "all 4 cards and the identity"


def test_too_many_photos_are_refused_before_any_is_read(judge):
    judge.checks(FEW_LISTED)
    judge.photographs(frame(FEW))
    files = [file(b"no picture", "photo.jpg") for _ in range(MOST_PICTURES)]
    assert "take some back" in judge.post(f"{judge.url}/photos", 422, photos=files)["problems"][0]


def test_the_scanners_photo_button_reads_faces_too(judge):
    judge.checks(FEW_LISTED)
    for new in (5, 0):  # a phone sends it again if it heard no reply
        reply = judge.post(f"{judge.url}/scans", photo=file(jpeg(frame(FEW)), "blob"))
        assert (reply["status"], reply["message"]) == ("recorded", f"Read 5 cards, {new} new.")


def test_a_photographed_deck_becomes_a_list_once_its_count_agrees(judge, site):
    judge.url = judge.post(f"{judge.event}/unlisted", player="Cy", side="corp")["go_to"]
    judge.photographs(frame(FEW[1:]))
    for counted, problem in (("", "Count the deck"), (5, "but 4 were read")):
        assert problem in judge.post(f"{judge.url}/list", 422, counted=counted)["problems"][0]
    judge.post(f"{judge.url}/tap", title=IDENTITY)
    judge.post(f"{judge.url}/tap", title="Nobody Special: Just Browsing")
    assert "one identity" in judge.post(f"{judge.url}/list", 422, counted=4)["problems"][0]
    judge.post(f"{judge.url}/tap", card=ID["Nobody Special: Just Browsing"], copies=-1)
    judge.post(f"{judge.url}/list", counted=4)
    (listed,) = site.services.store.decks.lists.all().values()
    assert listed.deck.everything == {ID[title]: FEW.count(title) for title in FEW}
    assert judge.verdict == "all 4 cards and the identity"
    judge.post(f"{judge.event}/unlisted", 422, player="cy", side="corp")


def test_pictures_are_only_for_staff_and_their_own_check_and_are_never_stored(judge, site, home):
    judge.checks(FEW_LISTED)
    judge.photographs(frame(FEW))
    address = re.search(r'class="photo" src="([^"]+)"', judge.page)[1]
    assert (site.judge.get(address).status_code, site.public.get(address).status_code) == (200, 401)
    first, stills = judge.url, site.services.stills
    judge.checks(FEW_LISTED, "Bo")
    assert site.judge.get(address.replace(first, judge.url)).status_code == 404
    site.services.stills = type(stills)()  # as after a restart
    assert re.search("Matches .* no longer kept", text(site.judge.get(first)))
    stored = b"".join(path.read_bytes() for path in home.glob("tableside.db*"))
    assert b"pictured" in stored and b"JFIF" not in stored


class Webcam(Camera):
    def __init__(self, judge):
        super().__init__(judge.site)
        judge.post(f"{judge.url}/cameras/{self.worker.id}")

    def shows(self, picture, seconds=2):
        self.films([picture] * 10 * seconds)


@pytest.fixture
def webcam(judge):
    judge.checks(FEW_LISTED)
    yield (camera := Webcam(judge))
    camera.frames.put(None)


def test_cards_that_are_covered_or_moved_under_a_webcam_count_once(judge, webcam):
    webcam.shows(spread := laid(*FEW, NO_IMAGE))
    assert judge.verdict == "1 card seen but not known"
    judge.names("Unknown", leave_out="yes")
    covered, moved = spread.copy(), spread.copy()
    covered[:, 260:640] = moved[:, 260:450] = 90
    moved[:120] = moved[360:] = 90
    webcam.shows(covered)
    webcam.shows(spread)
    webcam.shows(moved)
    webcam.shows(laid(IDENTITY, MUSIC, HERON, HERON, ROPE, NO_IMAGE))
    assert (judge.verdict, judge.is_asked) == ("all 4 cards and the identity", False)


def test_cards_that_are_taken_away_and_laid_again_are_asked_about(judge, webcam):
    for picture in (laid(HERON, MUSIC, HERON), laid(), laid(HERON, ROPE)):
        webcam.shows(picture)
    assert judge.verdict == f"1 unread: 1 {IDENTITY}, 1 card perhaps seen twice"
    judge.answers("no")
    assert (judge.verdict, judge.is_asked) == (f"1 unread: 1 {IDENTITY}", False)


def test_the_last_deck_is_not_counted_into_the_next_as_it_is_swept_up(judge, webcam):
    webcam.shows(laid(*FEW))
    judge.post(f"{judge.url}/finish", judge="J")
    judge.checks(f"{IDENTITY}\n2 {KIOSK}", "Bo")
    for picture in (laid(*FEW), laid(), laid(ROPE, HERON)):
        webcam.shows(picture)
        assert judge.verdict.startswith("3 unread")
    webcam.shows(laid(KIOSK, HERON))
    webcam.shows(laid(KIOSK, KIOSK, IDENTITY), seconds=3)
    assert "extra" not in judge.verdict and "unread" not in judge.verdict


def test_the_demo_gives_each_verdict_from_a_photo(judge, site):
    site.services.is_demo = True
    for name, verdict in (
        ("Iris", "all 49 cards and the identity"),
        ("Jasper", f"missing 1 {HERON}, extra 1 {STRAY}"),
        ("Kit", f"1 unread: 1 {HERON}, 1 card seen but not known"),
    ):
        judge.url = site.host.post(f"/demo/deck-check/{name}").json["go_to"]
        assert judge.verdict == verdict
