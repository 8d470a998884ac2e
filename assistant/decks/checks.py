"""What judges keep: an event's lists, and each check of a deck against its list."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pydantic import BaseModel

from assistant.common.errors import InputError
from assistant.decks.comparison import Verdict
from assistant.decks.deck import Deck, Rules
from assistant.decks.pictured import Answer, Copy, Picture, Pictured
from assistant.decks.tally import Tally, tally


class DeckList(BaseModel):
    """One player's deck, for one side if the game has sides."""

    player: str  # their name. To change it, give the list to another player in the store
    player_id: str | None = None  # once it is stored; a drafted deck has its seat instead
    side: str = ""
    seat: int | None = None
    deck: Deck = Deck()
    notes: list[str] = []  # from reading the list
    labels: dict[str, str] = {}  # card ids by payload, scanned while building it
    collection_id: int | None = None  # of the labels that were made for it
    source: str = ""  # the file or link that it came from, to know it when it is sent again

    @property
    def title(self) -> str:
        return f"{self.player}, {self.side.title()}" if self.side else self.player


class DeckEvent(BaseModel):
    name: str
    rules: Rules
    table_id: str | None = None  # the draft that its pools come from


class Result(BaseModel):
    """In words, so that it reads the same after the cards or the list have changed."""

    time: datetime.datetime
    judge: str
    note: str
    verdict: Verdict
    summary: str
    legal: bool | None  # None if there was no whole list to judge
    findings: list[str]
    rules_used: str
    lines: list[tuple[str, int, int]]  # title, listed, found


class Check(BaseModel):
    deck_list: DeckList  # as it stood when the check began
    list_id: str | None = None  # a check by command is never stored, and has none
    labels: dict[str, str] = {}  # card ids by payload; so each copy counts once
    taps: dict[str, int] = {}  # copies that the judge found by eye
    ignored: list[str] = []  # labels that the judge took off, which must not come back
    pictured: Pictured = Pictured()
    counted: int | None = None
    result: Result | None = None

    @property
    def tally(self) -> Tally:
        return tally(self.pictured, self.labels, self.deck_list.deck.everything)

    @property
    def found(self) -> Counter[str]:
        return self.tally.found + Counter(self.taps)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For a change to the labels or pictures. A copy that it adds takes the place of a tap.

        It may be the very copy that was tapped. At worst this leaves one unread.
        """
        before = self.tally.found
        yield
        after, taps = self.tally.found, Counter(self.taps)
        displaced = Counter(self.pictured.displaced_taps)
        going, returning = (after - before) & taps, (before - after) & displaced
        self.taps = dict(taps - going + returning)
        self.pictured.displaced_taps = dict(displaced + going - returning)

    def scan(self, labels: Mapping[str, str]) -> None:
        with self.reading():
            self._add_labels(labels)
        for picture in self.pictured.pictures:  # these no longer rest on a photo alone
            picture.new_labels = [label for label in picture.new_labels if label not in labels]

    def _add_labels(self, labels: Mapping[str, str]) -> list[str]:
        new = [x for x in labels if x not in self.labels and x not in self.ignored]
        self.labels |= {payload: labels[payload] for payload in new}
        return new

    def add_photo(self, seen: Mapping[str, Copy]) -> Picture:
        """Call it while `reading`, and join the photo to those that it overlaps."""
        picture = self.pictured.add_photo(seen)
        labels = {copy.label: copy.card for copy in seen.values() if copy.label and copy.card}
        picture.new_labels = self._add_labels(labels)
        return picture

    def take_back(self, picture_id: str) -> None:
        picture = self.pictured.picture(picture_id)
        with self.reading():
            self.pictured.remove([picture])
            for label in picture.new_labels:
                if heirs := [x for x in self.pictured.pictures if label in self._labels_in(x)]:
                    heirs[0].new_labels.append(label)
                else:
                    self.labels.pop(label, None)

    def _labels_in(self, picture: Picture) -> set[str | None]:
        return {self.pictured.copies[key].label for key in picture.places.values()}

    def answer(self, picture_id: str, are_other: bool) -> None:
        """Say whether a picture's cards are other cards than those that were found before it."""
        picture = self.pictured.picture(picture_id)
        with self.reading():
            for doubt in (x for x in self.tally.doubts if x.picture is picture):
                copies = list(picture.places.values())
                picture.answer = Answer(are_other=are_other, copies=copies, before=doubt.before)

    def name(self, picture_id: str, place: str, card: str) -> None:
        """Name an unknown card, correct a wrong name, or count a card that was left out."""
        copy = self.pictured.at(picture_id, place)
        if copy.label and copy.card != card:
            raise InputError("That card was read by its label, so it can't be given another name.")
        with self.reading():
            self.pictured.name(picture_id, place, card)
            if copy.label:
                self.ignored = [label for label in self.ignored if label != copy.label]
                self.labels[copy.label] = card

    def leave_out(self, copy: Copy) -> None:
        """It is not part of the deck, and stays out when it is seen again."""
        copy.is_left_out = True
        if copy.label and self.labels.pop(copy.label, None):
            self.ignored.append(copy.label)

    def tap(self, card: str, copies: int) -> None:
        """Add copies, or with -1 take one off: a tapped one first, and a labelled one last."""
        if copies >= 0 or self.taps.get(card):
            self.taps[card] = self.taps.get(card, 0) + copies
            return
        before = self.found[card]
        labelled = [Copy(label=label) for label, other in self.labels.items() if other == card]
        faces = [x for x in self.pictured.copies.values() if x.card == card and not x.label]
        for copy in reversed([*labelled, *faces]):  # several pictures may show the one card
            if self.found[card] == before:
                self.leave_out(copy)

    def restart(self) -> None:
        self.labels, self.taps, self.ignored, self.counted = {}, {}, [], None
        self.pictured = Pictured()

    def require_open(self) -> None:
        if self.result:
            raise InputError("This check is finished. Start another to check the deck again.")
