"""The cards on the table, and where each lies."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from assistant.cards import Card
from assistant.netrunner.effects import SIDES, subtypes, text

CENTRALS = {"archives": "Archives", "rd": "R&D", "hq": "HQ"}
SERVER_TYPES = ("ice", "agenda", "asset", "upgrade")
RIG_TYPES = ("program", "hardware", "resource")
ONE_A_REMOTE = ("agenda", "asset")


def server_title(server: str) -> str:
    return CENTRALS.get(server) or f"Remote {server.removeprefix('remote')}"


def slot_for(card: Card) -> str:
    return "ice" if card.type == "ice" else "root"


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
    faceup: bool = True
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
    def is_installed(self) -> bool:
        return self.in_server or self.area == "rig"


RIG = Place("rig", "runner")


class Board:
    """Each place's cards are in order of arrival, so the last ice is the outermost."""

    def __init__(self) -> None:
        self._cards: dict[Place, list[Copy]] = {}
        self._places: dict[Copy, Place] = {}
        self._labelled: dict[str, Copy] = {}
        self._arrivals = count()
        self.unseen_discards = dict.fromkeys(SIDES, 0)

    def at(self, area: str, owner: str) -> list[Copy]:
        return list(self._cards.get(Place(area, owner), ()))

    def place_of(self, copy: Copy) -> Place | None:
        return self._places.get(copy)

    def server_of(self, copy: Copy) -> str:
        return self._places[copy].owner

    def labelled(self, label: str | None) -> Copy | None:
        copy = self._labelled.get(label or "")
        return copy if copy in self._places else None

    def name(self, copy: Copy, card: Card | None, label: str | None) -> None:
        """A label is on one card, so any other that was thought to have it loses it."""
        if (other := self._labelled.get(label or "")) and other is not copy:
            other.label, other.card = None, other.public
        self._labelled.pop(copy.label or "", None)
        copy.card, copy.label = card, label
        if label:
            self._labelled[label] = copy

    def put(self, copy: Copy, place: Place) -> None:
        self.remove(copy)
        self._cards.setdefault(place, []).append(copy)
        self._places[copy] = place
        copy.arrival = next(self._arrivals)

    def remove(self, copy: Copy) -> None:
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
        used = self.servers
        return next(f"remote{n}" for n in range(1, len(used)) if f"remote{n}" not in used)

    def installed(self) -> Iterator[tuple[Copy, Place]]:
        for place, cards in list(self._cards.items()):
            if place.is_installed:
                yield from ((copy, place) for copy in list(cards))
