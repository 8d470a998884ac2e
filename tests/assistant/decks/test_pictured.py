"""Counting from pictures. A letter is a card, "?" an unknown one, and "a1" a labelled one."""

import random
from collections import Counter

import pytest

from assistant.common.errors import InputError
from assistant.decks.checks import Check, DeckList
from assistant.decks.deck import Deck
from assistant.decks.pictured import Copy


def copy_of(word):
    return Copy(card=None if word == "?" else word[0], label=word if word[1:] else None)


class Judge:
    def __init__(self):
        deck = Deck(cards=dict.fromkeys("abcdef", 3))
        self.check = Check(deck_list=DeckList(player="P", deck=deck))

    def photo(self, cards, overlapping=None, same=(), moved=()):
        """`same` pairs its places with those of the `overlapping` photo."""
        with self.check.reading():
            picture = self.check.add_photo(
                {str(n): copy_of(x) for n, x in enumerate(cards.split())}
            )
            if overlapping:
                self.check.pictured.join(picture, overlapping, [map(str, x) for x in same])
                picture.overlaps[overlapping.id] = list(moved)
        return picture

    def camera(self, tracks):
        """As in "1:a 2:b"."""
        seen = {x.split(":")[0]: copy_of(x.split(":")[1]) for x in tracks.split()}
        with self.check.reading():
            return self.check.pictured.watch("camera", seen)

    def says(self, are_other):
        self.check.answer(self.check.tally.questions[0].picture.id, are_other)

    @property
    def found(self):
        return "".join(sorted(self.check.found.elements()))

    @property
    def unsure(self):
        return "".join(sorted(x for q in self.check.tally.questions for x in q.unsure.elements()))


@pytest.fixture
def judge():
    return Judge()


def test_photos_that_share_no_title_add_up_unasked(judge):
    judge.photo("a a b")
    judge.photo("c d")
    assert (judge.found, judge.unsure) == ("aabcd", "")


def test_a_title_in_two_photos_waits_for_an_answer_which_can_be_changed(judge):
    judge.photo("a a b")
    second = judge.photo("a c")
    assert (judge.found, judge.unsure) == ("aabc", "a")
    judge.says(True)
    assert (judge.found, judge.unsure) == ("aaabc", "")
    judge.check.answer(second.id, False)
    assert (judge.found, judge.unsure) == ("aabc", "")


def test_overlapping_photos_count_as_one_but_ask_about_a_copy_beyond_the_list(judge):
    left = judge.photo("a a b b c")
    judge.photo("c a a b", left, same=[(0, 4)])
    assert (judge.found, judge.unsure) == ("aaabbbc", "a")
    judge.says(False)
    assert (judge.found, judge.unsure) == ("aaabbbc", "")


def test_a_card_that_left_the_overlap_puts_only_its_own_title_in_doubt(judge):
    left = judge.photo("a b c")
    judge.photo("c a b", left, same=[(0, 2)], moved="b")
    assert (judge.found, judge.unsure) == ("aabc", "b")


def test_with_no_list_overlapping_photos_simply_add_up(judge):
    judge.check.deck_list.deck = Deck()
    judge.photo("c a", judge.photo("a b c"), same=[(0, 2)])
    assert (judge.found, judge.unsure) == ("aabc", "")


def test_a_middle_photo_joins_the_two_ends(judge):
    left, right = judge.photo("a b c"), judge.photo("a c d")
    middle = judge.photo("b c d", left, same=[(0, 1), (1, 2)])
    judge.check.pictured.join(middle, right, [("1", "1"), ("2", "2")])
    middle.overlaps[right.id] = []
    assert (judge.found, judge.unsure) == ("aabcd", "")


@pytest.mark.parametrize(
    "photos", [("a1 a2 a3", "a a a"), ("a a a", "a1 a2 a3"), ("a1 a a", "a a2 a3")]
)
def test_a_labelled_card_counts_once_though_one_photo_shows_only_its_face(judge, photos):
    for cards in photos:
        judge.photo(cards)
    assert judge.found == "aaa"


def test_a_label_and_a_bare_face_in_one_photo_are_two_copies(judge):
    judge.check.scan({"a1": "a"})
    judge.photo("a1 a a")
    assert (judge.found, judge.unsure) == ("aaa", "")


def test_an_answer_does_not_cover_a_label_that_is_scanned_afterwards(judge):
    judge.check.scan({"a1": "a"})
    judge.photo("a a")
    judge.says(True)
    judge.check.scan({"a2": "a"})
    assert (judge.found, judge.unsure) == ("aaa", "a")


def test_an_unknown_card_that_was_photographed_again_is_not_doubled_by_its_name(judge):
    first = judge.photo("a a ?")
    judge.photo("a")
    judge.says(True)
    judge.check.name(first.id, "2", "a")
    assert (judge.found, judge.unsure) == ("aaa", "a")


def test_a_photo_takes_the_place_of_taps_until_it_is_taken_back(judge):
    judge.check.tap("a", 3)
    photo = judge.photo("a a1 b b1")
    assert judge.found == "aaabb"
    judge.check.take_back(photo.id)
    assert (judge.found, judge.check.labels) == ("aaa", {})


def test_naming_a_card_takes_the_place_of_its_tap(judge):
    photo = judge.photo("a a ?")
    judge.check.tap("a", 1)
    judge.check.name(photo.id, "2", "a")
    assert judge.found == "aaa"


def test_taking_a_photo_back_keeps_labels_that_were_read_elsewhere(judge):
    first = judge.photo("a1 b1 c1")
    second = judge.photo("a1")
    judge.check.scan({"b1": "b"})
    judge.check.take_back(first.id)
    assert judge.found == "ab"
    judge.check.take_back(second.id)
    assert judge.found == "b"


def test_minus_takes_off_one_copy_though_two_photos_show_it(judge):
    judge.photo("a a a")
    judge.photo("a a a")
    judge.check.tap("a", -1)
    assert judge.found == "aa"


def test_a_better_photo_of_the_same_cards_settles_an_unknown_one_but_another_does_not(judge):
    judge.photo("a b ?")
    judge.photo("d e f f")
    assert judge.check.tally.unknown == 1
    judge.photo("c b a")
    assert judge.check.tally.unknown == 0


def test_an_unknown_card_beyond_the_edge_of_an_overlapping_photo_stays_unknown(judge):
    whole = judge.photo("a b c")
    judge.photo("c ?", whole, same=[(0, 2)], moved=[""])  # where the other shows only the mat
    assert judge.check.tally.unknown == 0
    judge.photo("c ?", whole, same=[(0, 2)])
    assert judge.check.tally.unknown == 1


@pytest.mark.parametrize(
    ("second", "is_overlapping", "has_bare_card"),
    [
        ("b1 a", False, False),
        ("b1 ?", False, False),
        ("b1 a", True, True),
        ("b1 ?", True, True),
        ("b1 b", False, True),
        ("b1 a ?", False, True),
    ],
)
def test_a_bare_card_is_one_that_no_label_read_elsewhere_can_be_on(
    judge, second, is_overlapping, has_bare_card
):
    first = judge.photo("a1 b1")
    judge.photo(second, first if is_overlapping else None, same=[(0, 1)])
    assert judge.check.tally.has_bare_card == has_bare_card


def test_a_labelled_card_cannot_be_renamed(judge):
    with pytest.raises(InputError, match="by its label"):
        judge.check.name(judge.photo("a1").id, "0", "b")


def test_cards_that_are_covered_or_moved_under_a_camera_raise_no_question(judge):
    for view in ("1:a 2:a 3:b 4:c", "1:a 3:b", "1:a 5:a 3:b 4:c", "1:a 5:a 3:b 6:? 4:c 7:a"):
        judge.camera(view)
    assert (judge.found, judge.unsure, judge.check.tally.unknown) == ("aaabc", "", 1)
    judge.camera("1:a 5:a 3:b 4:c 7:a")
    assert judge.check.tally.unknown == 0


def test_a_moved_card_that_is_unknown_at_first_is_still_one_card(judge):
    for view in ("1:a 2:b 3:c", "4:? 2:b 3:c", "4:a 2:b 3:c"):
        judge.camera(view)
    judge.check.name(judge.camera("4:a 5:? 3:c").id, "5", "b")
    assert (judge.found, judge.unsure) == ("abc", "")


def test_a_card_moved_in_the_second_batch_is_not_doubled_by_the_answer(judge):
    for view in ("1:a 2:b", "3:a 4:c 5:d", "5:d 6:e", "3:a 7:c 5:d 6:e 8:b"):
        judge.camera(view)
    assert judge.unsure == "ab"
    judge.says(True)
    assert (judge.found, judge.unsure) == ("aabbcde", "")


def test_an_answer_does_not_cover_cards_that_are_laid_afterwards(judge):
    judge.camera("1:a 2:b")
    judge.camera("3:a")
    judge.says(True)
    judge.camera("3:a 4:b")
    assert (judge.found, judge.unsure) == ("aab", "b")


@pytest.mark.parametrize("seed", range(200))
def test_no_mix_of_photos_cameras_and_scans_makes_an_extra_copy(judge, seed):
    """The judge answers truly, and labels are read only now and then."""
    rng = random.Random(seed)
    deck = [f"{title}{n}" for title in "abcdef" for n in range(3)]
    tracks, shown = {}, {}  # the cards under the camera; those in each picture

    def read(card):
        return rng.choice([card[0]] * 5 + [card, "?"])

    for step in range(12):
        action, cards = rng.random(), rng.sample(deck, rng.randint(1, 9))
        if action < 0.25:
            shown[judge.photo(" ".join(map(read, cards))).id] = set(cards)
        elif action < 0.3:
            judge.check.scan({cards[0]: cards[0][0]})
        else:
            staying = rng.choice([0, 0.7, 1])
            tracks = {card: track for card, track in tracks.items() if rng.random() < staying}
            tracks |= {card: f"{step}{card}" for card in cards[:4]}
            picture = judge.camera(" ".join(f"{x}:{read(card)}" for card, x in tracks.items()))
            shown[picture.id] = {key[-2:] for key in picture.places}
        for doubt in judge.check.tally.questions[:1]:
            pictures = judge.check.pictured.pictures
            earlier = [shown[x.id] for x in pictures[: pictures.index(doubt.picture)]]
            is_new = shown[doubt.picture.id].isdisjoint(set(judge.check.labels).union(*earlier))
            judge.says(is_new)
        assert not judge.check.found - Counter(card[0] for card in deck)
