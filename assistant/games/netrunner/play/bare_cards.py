"""Which copy a card with no label is, under an overhead camera.

Faces can't tell copies apart, so they are counted: a card is new if every recorded copy is lying
somewhere else. Once its copy is settled, it is read just as a labelled card is.
"""

from collections import Counter
from dataclasses import replace

from assistant.games.netrunner.cards.text import PLAYED_TYPES, expend_cost
from assistant.games.netrunner.play import strays
from assistant.games.netrunner.play.board import NOWHERE, PILES, Copy, Place, slot_for
from assistant.games.netrunner.play.overhead import read_in_zone
from assistant.games.netrunner.play.seen_card import RECORDED_ALREADY, SeenCard, as_answers
from assistant.rules.formats import Outcome
from assistant.sightings.sighting import Sighting

IN_PLAY = NOWHERE  # stands for every zone but the discard piles and the score areas
SAME_OR_ANOTHER = "A card like this is recorded already. Is this the same one?"


def _area_of(zone: str) -> Place:
    side, _, kind = zone.partition("_")
    return Place({"score": "scored"}.get(kind, kind), side) if kind else IN_PLAY


class BareCard:
    """`fresh` is the card as it would be read if it were new to the table."""

    def __init__(self, fresh: SeenCard, seen: Sighting) -> None:
        self._fresh, self._seen, self._game = fresh, seen, fresh.game
        self._here, self._pile = _area_of(seen.zone), Place("discard", fresh.card.side)
        self._lying = Counter(_area_of(x.zone) for x in seen.copies if x.state == "lying")
        self._covered = Counter(_area_of(x.zone) for x in seen.copies if x.state == "covered")
        self._taken = [x.zone for x in seen.copies if x.state in ("taken", "slid")]
        self._discarded = next(iter(self._recorded(self._pile)), None)
        self._is_played = fresh.card.type in PLAYED_TYPES

    def read(self) -> tuple[Outcome | None, bool]:
        """What it means, and whether it is surely a card that is public already."""
        another = read_in_zone(self._fresh, self._seen.zone)
        if caught_up := self._as_a_stray(another):
            return caught_up
        same, is_sure = self._which()
        if same is None:
            return another, False
        if same is self._discarded and self._is_the_typed_one:
            outcome: Outcome | None = self._fresh.is_the_typed_one(self._pile)
        else:
            outcome = read_in_zone(replace(self._fresh, recorded=same), self._seen.zone)
        if is_sure or self._seen.found or self._fresh.has_no_other_copy:
            return outcome, True
        return self._either(outcome, another), False

    def _as_a_stray(self, another: Outcome | None) -> tuple[Outcome | None, bool] | None:
        """If it may be a copy that the record has taken out of play, and that lay there still."""
        fresh, seen = self._fresh, self._seen
        states = {x.state for x in seen.copies if self._lay_astray_in(x.zone)}
        has_moved = "slid" in states or self._lay_astray_in(seen.was_in or "")
        is_awaited = self._game.unfound[fresh.card.id] > 0 and self._discarded is not None
        if self._here == self._pile and (has_moved or "taken" in states):
            return fresh.is_the_typed_one(self._pile) if is_awaited else fresh.known_already, True
        if has_moved or ("taken" in states and self._here.area == "scored"):
            return fresh.known_already, True
        was_left = is_awaited and any(c.was_at.is_installed for c in self._recorded(self._pile))
        is_back = was_left and ("lost" in states or seen.found)
        if self._here == IN_PLAY and (is_back or states & {"taken", "covered"}):
            return self._either(fresh.known_already, another), False
        return None

    def _lay_astray_in(self, zone: str) -> bool:
        """A copy that counted in that zone has no like there in the record, which has moved one."""
        area, sent = _area_of(zone), strays.sent(self._fresh)
        if not zone or area.area == "discard":
            return False
        recorded = self._recorded(area)
        if self._turned_down_in(zone) and not self._fresh.is_accessed_already:
            return False
        if any(copy.place == Place(slot_for(self._fresh.card), zone) for copy in recorded):
            return False
        if len(recorded) > self._lying[area] + self._covered[area]:
            return False
        if area != IN_PLAY:
            return any(how in strays.FOR_GOOD for _, how in sent)
        if self._fresh.is_accessed_already:
            return self._here == IN_PLAY
        is_off_the_table = any(how not in ("derezzed", "discard") for _, how in sent)
        in_piles = (copy for copy in self._fresh.public_copies if copy.place in PILES)
        return is_off_the_table or any(copy.was_at.is_installed for copy in in_piles)

    def _which(self) -> tuple[Copy | None, bool]:
        """The recorded copy that it may be, and whether it can be no other."""
        was_in = self._seen.was_in
        if was_in not in (None, self._seen.zone) and (moved := self._from(was_in or "")):
            return moved, True
        if self._here == self._pile:
            return self._in_the_pile()
        has_left_the_pile = self._pile in map(_area_of, self._taken) and self._discarded
        if has_left_the_pile and self._here == IN_PLAY and self._fresh.may_return:
            return self._discarded, True
        if self._is_played and self._here == IN_PLAY:
            return self._played()
        for zone in self._taken:
            if moved := self._from(zone):
                return moved, _area_of(zone) != self._pile
        if own := self._missing(self._here):
            in_its_server = not own.place.in_server or own.place.owner == self._seen.zone
            return own, in_its_server and self._is_surely_missing(self._here)
        return self._missing_elsewhere(), False

    def _played(self) -> tuple[Copy | None, bool]:
        """An event or an operation is recorded in its pile while it still lies on the table."""
        if self._is_the_typed_one:
            just_played = self._game.turn, "played"
            return self._discarded, self._game.typed[self._fresh.card.id] == just_played
        if any(x.state == "slid" and _area_of(x.zone) == IN_PLAY for x in self._seen.copies):
            return self._discarded, True
        is_astray = self._taken or self._covered[IN_PLAY] or self._seen.found
        return self._discarded if is_astray else None, False

    def _in_the_pile(self) -> tuple[Copy | None, bool]:
        """A pile's cards can't be counted, and come back into view when it is moved or searched."""
        for zone in self._taken:
            if moved := self._from(zone):
                return moved, True
        if self._is_the_typed_one or (self._is_played and self._covered[IN_PLAY]):
            return self._discarded, True
        is_stirred = self._seen.was_in == self._seen.zone
        if not is_stirred and (installed := self._missing_elsewhere()):
            return installed, False
        if self._game.board.at(*self._pile)[-1:] == [self._discarded]:
            return self._discarded, is_stirred and not self._is_due_in_the_pile
        return None if self._is_due_in_the_pile and not self._seen.found else self._discarded, False

    @property
    def _is_due_in_the_pile(self) -> bool:
        """The Runner is accessing cards like it, or its owner is losing cards."""
        game, side = self._game, self._fresh.card.side
        meant = read_in_zone(self._fresh, self._seen.zone)
        is_trashed = bool(meant and meant.event and meant.event.type == "trash")
        is_trashed |= game.is_full and self._fresh.is_due_in_its_pile
        return is_trashed or (game.is_done(side) and game.players[side].hand > game.hand_size(side))

    @property
    def _is_the_typed_one(self) -> bool:
        """A copy was typed into the pile, and no camera has found it since."""
        is_unmoved = self._seen.was_in is None and not self._taken
        is_still_out = self._lying[IN_PLAY] > len(self._recorded(IN_PLAY)) and not self._is_played
        return is_unmoved and not is_still_out and self._game.unfound[self._fresh.card.id] > 0

    def _recorded(self, area: Place) -> list[Copy]:
        """The latest first, unless one is in this very server."""
        there = [
            copy
            for copy in self._fresh.public_copies
            if area == (copy.place if copy.place in PILES else IN_PLAY)
        ]
        return sorted(there, key=lambda copy: (copy.place.owner != self._seen.zone, -copy.arrival))

    def _from(self, zone: str) -> Copy | None:
        """The recorded copy that would have been lying in that zone."""
        there = self._recorded(_area_of(zone)) + self._turned_down_in(zone)
        is_spent = self._is_played or expend_cost(self._fresh.card) is not None
        if not there and is_spent and _area_of(zone) == IN_PLAY:
            return self._discarded
        return min(there, key=lambda copy: copy.place.owner != zone, default=None)

    def _turned_down_in(self, zone: str) -> list[Copy]:
        """Those that the record has facedown in that server, though both players know them."""
        cards = self._game.board.at(slot_for(self._fresh.card), zone)
        return [copy for copy in cards if copy.public == self._fresh.card and not copy.faceup]

    def _missing(self, area: Place) -> Copy | None:
        """A recorded copy that is not seen to lie there."""
        there = self._recorded(area)
        return there[0] if len(there) > self._lying[area] else None

    def _is_surely_missing(self, area: Place) -> bool:
        """One that was lost long ago may still be there, past knowing under its tokens."""
        lost = sum(x.state == "lost" and _area_of(x.zone) == area for x in self._seen.copies)
        return len(self._recorded(area)) > self._lying[area] + self._covered[area] + lost

    def _missing_elsewhere(self) -> Copy | None:
        areas = (area for area in (IN_PLAY, *PILES) if area.area != "discard")
        return next(filter(None, (self._missing(x) for x in areas if x != self._here)), None)

    def _either(self, same: Outcome | None, another: Outcome | None) -> Outcome | None:
        if another is None or same == another:
            return same
        question = SAME_OR_ANOTHER if same and same.event else RECORDED_ALREADY
        ways = as_answers(same, "It is the same one") if same else {}
        return self._fresh.asks(question, ways | as_answers(another, "It is another copy"))
