"""The cards that photos and cameras have shown of one deck, and which are known to be the same.

A face can't tell one copy from another, so two sightings are one `Copy` only on evidence: a label,
overlapping photos, or a camera that has kept the card in view. `tally` counts with what is left.
"""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from pydantic import BaseModel, Field

from assistant.common.errors import NotFoundError

MOST_PICTURES = 100  # in one stored check


def _new_id() -> str:
    return secrets.token_hex(4)


class Copy(BaseModel):
    """One physical card."""

    card: str | None = None  # None if it was seen, but is not known
    label: str | None = None
    is_named: bool = False  # by the judge, whose word outranks a later reading of its face
    is_left_out: bool = False
    taught: str = ""  # the id of the face that was taught from it

    def learn(self, seen: "Copy") -> None:
        if seen.label:
            self.card, self.label = seen.card, seen.label
        elif not self.is_named:
            self.card = self.card or seen.card


class Answer(BaseModel):
    """Whether a picture's cards are other cards than those before. It covers what was asked."""

    are_other: bool
    copies: list[str]
    before: dict[str, int]  # the cards that had been found


class Picture(BaseModel):
    """A photo, or one spread under a camera. Its places all hold different copies."""

    id: str = Field(default_factory=_new_id)
    camera: str = ""
    places: dict[str, str] = {}  # copies' ids, by a key for each place
    out_of_sight: list[str] = []  # places that its camera no longer sees
    overlaps: dict[str, list[str]] = {}  # earlier photos' ids, with the cards that came or went
    new_labels: list[str] = []  # those that the check had not read before
    answer: Answer | None = None


class Pictured(BaseModel):
    pictures: list[Picture] = []  # oldest first
    copies: dict[str, Copy] = {}
    displaced_taps: dict[str, int] = {}  # that gave way to a picture, and return if it goes

    def picture(self, picture_id: str) -> Picture:
        for picture in self.pictures:
            if picture.id == picture_id:
                return picture
        raise NotFoundError("That picture has been taken back.")

    def at(self, picture_id: str, place: str) -> Copy:
        if copy_id := self.picture(picture_id).places.get(place):
            return self.copies[copy_id]
        raise NotFoundError("That card has been moved. Tap it where it lies now.")

    def add_photo(self, seen: Mapping[str, Copy]) -> Picture:
        self.pictures.append(picture := Picture())
        for place, copy in seen.items():
            picture.places[place] = self._add(copy)
        return picture

    def _add(self, copy: Copy) -> str:
        self.copies[copy_id := _new_id()] = copy.model_copy()
        return copy_id

    def join(self, new: Picture, old: Picture, places: Iterable[tuple[str, str]]) -> None:
        """Each pair of places holds one card."""
        for here, there in places:
            gone, kept = new.places[here], old.places.get(there)
            if not kept or any({gone, kept} <= {*x.places.values()} for x in self.pictures):
                continue
            if len({self.copies[x].label for x in (gone, kept)} - {None}) > 1:
                continue
            self.copies[kept].learn(self.copies.pop(gone))
            for picture in self.pictures:
                picture.places = {k: kept if x == gone else x for k, x in picture.places.items()}

    def remove(self, pictures: Collection[Picture]) -> None:
        self.pictures = [picture for picture in self.pictures if picture not in pictures]
        shown = {copy_id for picture in self.pictures for copy_id in picture.places.values()}
        self.copies = {key: copy for key, copy in self.copies.items() if key in shown}

    def name(self, picture_id: str, place: str, card: str) -> None:
        copy, picture = self.at(picture_id, place), self.picture(picture_id)
        if copy.card != card and (lost := self._lost(picture, Copy(card=card))):
            self._vacate(picture, lost)  # this may be that card, moved to where it is hard to read
        copy.card, copy.is_named, copy.is_left_out = card, True, False

    def watch(self, camera: str, seen: Mapping[str, Copy]) -> Picture:
        """Take all that lies still under a camera. A card keeps its key while it is followed."""
        known = {key: x for each in self.pictures for key, x in each.places.items() if each.camera}
        picture = self._spread(camera, seen)
        picture.out_of_sight = [key for key in picture.places if key not in seen]
        for key, sighting in seen.items():
            copy_id = known.get(key) or self._add(sighting)
            copy = self.copies[copy_id]
            is_new = key not in picture.places or (sighting.card and not copy.card)
            copy.learn(sighting)
            # A card that turns up while one like it is out of sight may only have been moved.
            if is_new and (lost := self._lost(picture, copy)):
                moved = self._vacate(picture, lost)
                if key not in known or (key in picture.places and not copy.is_left_out):
                    self.copies[copy_id := moved].learn(sighting)
            picture.places[key] = copy_id
        if not any(self.copies[picture.places[key]].card for key in picture.out_of_sight):
            self.forget(list(picture.out_of_sight))  # they may have been no cards at all
        return picture

    def forget(self, places: Collection[str]) -> None:
        for picture in self.pictures:
            for place in picture.places.keys() & places:
                self._vacate(picture, place)
        self.remove([x for x in self.pictures if x.camera and not x.places])

    def _spread(self, camera: str, seen: Mapping[str, Copy]) -> Picture:
        """The spread that these cards are part of, or else a new one."""
        own = [picture for picture in self.pictures if picture.camera == camera]
        titles = Counter(copy.card for copy in seen.values())

        def is_within(picture: Picture) -> bool:
            return Counter(self.copies[x].card for x in picture.places.values()) <= titles

        def goes_on(picture: Picture) -> bool:
            lying = len(picture.places.keys() & seen.keys())
            has_grown = is_within(picture) and len(seen) > len(picture.places)
            return lying > 0 and (
                2 * lying > len(picture.places) or lying == len(seen) or has_grown
            )

        # A card that is laid while arms hide most of the rest seems to begin a spread.
        while len(own) > 1 and is_within(own[-1]) and goes_on(own[-1]) and goes_on(own[-2]):
            self.pictures.remove(own.pop())
        if own and (goes_on(own[-1]) or len(self.pictures) >= MOST_PICTURES):
            return own[-1]
        self.pictures.append(Picture(camera=camera))
        return self.pictures[-1]

    def _lost(self, picture: Picture, like: Copy) -> str | None:
        """The place of a card that is out of sight, and could be this one."""
        for place in picture.out_of_sight:
            copy = self.copies[picture.places[place]]
            if copy.card == like.card and len({copy.label, like.label} - {None}) < 2:
                return place
        return None

    def _vacate(self, picture: Picture, place: str) -> str:
        picture.out_of_sight = [key for key in picture.out_of_sight if key != place]
        return picture.places.pop(place)
