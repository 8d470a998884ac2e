"""The cards on the table, and where each lies."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import CORP, SIDES, subtypes, text

CENTRALS = {"archives": "Archives", "rd": "R&D", "hq": "HQ"}
SERVER_TYPES = ("ice", "agenda", "asset", "upgrade")
RIG_TYPES = ("program", "hardware", "resource")
ONE_A_REMOTE = ("agenda", "asset")


def server_title(server: str) -> str:
    return CENTRALS.get(server) or f"Remote {server.removeprefix('remote')}"


def slot_for(card: Card | None) -> str:
    return "ice" if card and card.type == "ice" else "root"


def belongs_in(card: Card, server: str, slot: str) -> bool:
    fits = card.type in SERVER_TYPES and slot == slot_for(card)
    return fits and not (card.type in ONE_A_REMOTE and server in CENTRALS)


def can_be_advanced(card: Card) -> bool:
    printed = text(card).lower()
    says_so = "can be advanced" in printed or "can advance this" in printed
    return card.type in ("agenda", "") or says_so


def is_installed_faceup(card: Card) -> bool:
    return card.type == "agenda" and bool(re.match(r"Install [^.]* faceup\.", text(card)))


@dataclass(eq=False)
class Copy:
    """One physical card. While it is not `known`, its `card` and `label` are secrets."""

    card: Card | None = None
    label: str | None = None
    faceup: bool = True  # once it is on the board, changed by `Board.turn`
    known: bool = True  # to both players, as a card that was exposed or derezzed still is
    counters: Counter[str] = field(default_factory=Counter)
    guessed: int = 0  # advancements that may really be on another card of its server
    arrival: int = 0  # later cards have higher numbers
    installed_turn: int = 0
    advanced_turn: int = 0

    @property
    def public(self) -> Card | None:
        return self.card if self.known else None

    def is_a(self, *kinds: str) -> bool:
        """Whether it is publicly of one of these types or subtypes."""
        card = self.public
        return card is not None and any(k == card.type or k in subtypes(card) for k in kinds)


@dataclass(frozen=True)
class Place:
    area: str  # "ice" or "root" of a server; "rig", "scored" or "discard" of a side
    owner: str  # the server or the side

    @property
    def in_server(self) -> bool:
        return self.area in ("ice", "root")

    @property
    def is_remote_root(self) -> bool:
        return self.area == "root" and self.owner not in CENTRALS

    @property
    def is_installed(self) -> bool:
        return self.in_server or self.area == "rig"


RIG = Place("rig", "runner")


class Board:
    """Each place's cards are in order of arrival, so the last ice is the outermost."""

    def __init__(self) -> None:
        self._cards: dict[Place, list[Copy]] = {}
        self._places: dict[Copy, Place] = {}
        self._labelled: dict[str, Copy] = {}
        self._active: dict[tuple[str, str], dict[Copy, None]] = {}  # by card id and area
        self._arrivals = count()
        self.unseen_discards = dict.fromkeys(SIDES, 0)
        self.named_discards: list[Copy] = []  # those of the Corp's that it has named in secret

    def at(self, area: str, owner: str) -> list[Copy]:
        return list(self._cards.get(Place(area, owner), ()))

    def number_at(self, area: str, owner: str) -> int:
        return len(self._cards.get(Place(area, owner), ()))

    def place_of(self, copy: Copy) -> Place | None:
        return self._places.get(copy)

    def is_in_server(self, copy: Copy | None, server: str | None = None) -> bool:
        """In that server, or without one, in any."""
        place = self._places.get(copy) if copy else None
        return place is not None and place.in_server and server in (None, place.owner)

    def server_of(self, copy: Copy) -> str:
        return self._places[copy].owner

    def is_public(self, card: Card) -> bool:
        return any(copy.public == card for copy in self._places)

    def labelled(self, label: str | None) -> Copy | None:
        copy = self._labelled.get(label or "")
        return copy if copy in self._places else None

    def name(self, copy: Copy, card: Card | None, label: str | None) -> Copy:
        """Gives `copy` back. Any other card that was thought to have this label loses it."""
        if (other := self._labelled.get(label or "")) and other is not copy:
            other.label, other.card = None, other.public
        self._labelled.pop(copy.label or "", None)
        self._deactivate(copy)
        copy.card, copy.label = card, label
        self._activate(copy)
        if label:
            self._labelled[label] = copy
        return copy

    def put(self, copy: Copy, place: Place) -> None:
        self.remove(copy)
        self._cards.setdefault(place, []).append(copy)
        self._places[copy] = place
        copy.arrival = next(self._arrivals)
        self._activate(copy)

    def turn(self, copy: Copy, faceup: bool) -> None:
        self._deactivate(copy)
        copy.faceup = faceup
        self._activate(copy)

    def remove(self, copy: Copy) -> None:
        self._deactivate(copy)
        if place := self._places.pop(copy, None):
            self._cards[place].remove(copy)

    def trash(self, copy: Copy, side: str) -> None:
        copy.counters.clear()
        if copy.public:
            self.put(copy, Place("discard", side))
        else:
            self.remove(copy)
            self.unseen_discards[side] += 1

    @property
    def servers(self) -> list[str]:
        used = {place.owner for place, cards in self._cards.items() if cards and place.in_server}
        return [*CENTRALS, *sorted(used - set(CENTRALS), key=lambda name: (len(name), name))]

    @property
    def new_remote(self) -> str:
        used = set(self.servers)
        return next(f"remote{n}" for n in range(1, len(used)) if f"remote{n}" not in used)

    def installed(
        self, area: str | None = None, owner: str | None = None
    ) -> Iterator[tuple[Copy, Place]]:
        for place, cards in list(self._cards.items()):
            if place.is_installed and area in (None, place.area) and owner in (None, place.owner):
                yield from ((copy, place) for copy in list(cards))

    def active(self) -> Iterator[tuple[Card, str, Collection[Copy]]]:
        """Each card whose text is at work, with its area and its copies there.

        An agenda does nothing in the Runner's score area, and nor does a facedown card.
        """
        for (_, area), copies in self._active.items():
            if copies and (card := next(iter(copies)).card):
                yield card, area, copies

    def _activate(self, copy: Copy) -> None:
        place = self._places.get(copy)
        is_scored = place == Place("scored", CORP) and copy.is_a("agenda")
        if copy.card and copy.faceup and place and (place.is_installed or is_scored):
            self._active.setdefault((copy.card.id, place.area), {})[copy] = None

    def _deactivate(self, copy: Copy) -> None:
        if copy.card and (place := self._places.get(copy)):
            self._active.get((copy.card.id, place.area), {}).pop(copy, None)
