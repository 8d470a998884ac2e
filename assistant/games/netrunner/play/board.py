"""The cards on the table, and where each lies."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, number, subtypes, text

CENTRALS = {"archives": "Archives", "rd": "R&D", "hq": "HQ"}
SERVER_TYPES = ("ice", "agenda", "asset", "upgrade")
RIG_TYPES = ("program", "hardware", "resource")
ONE_A_REMOTE = ("agenda", "asset")


def server_title(server: str) -> str:
    return CENTRALS.get(server) or f"Remote {server.removeprefix('remote')}"


def slot_for(card: Card | None) -> str:
    return "ice" if card and card.type == "ice" else "root"


def can_be_advanced(card: Card) -> bool:
    printed = text(card).lower()
    says_so = "can be advanced" in printed or "can advance this" in printed
    return card.type in ("agenda", "") or says_so


def is_installed_faceup(card: Card) -> bool:
    return card.type == "agenda" and bool(re.match(r"Install [^.]* faceup\.", text(card)))


class Place(NamedTuple):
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


NOWHERE, RIG, ARCHIVES = Place("", ""), Place("rig", RUNNER), Place("discard", CORP)
PILES = [Place(area, side) for area in ("discard", "scored") for side in SIDES]


def belongs_in(card: Card, place: Place) -> bool:
    fits = card.type in SERVER_TYPES and place.area == slot_for(card)
    return fits and not (card.type in ONE_A_REMOTE and place.owner in CENTRALS)


@dataclass(eq=False)
class Copy:
    """One physical card. While it is not `known`, its `card` and `label` are secrets."""

    card: Card | None = None
    label: str | None = None
    place: Place = NOWHERE  # changed by `Board.put` and `Board.remove`
    faceup: bool = True  # once it is on the board, changed by `Board.turn`
    known: bool = True  # to both players, as a card that was exposed or derezzed still is
    counters: Counter[str] = field(default_factory=Counter)
    guessed: int = 0  # advancements that may really be on another card of its server
    arrival: int = 0  # later cards have higher numbers
    installed_turn: int = 0
    advanced_turn: int = 0
    had: Counter[str] = field(default_factory=Counter)  # its counters as it last left play
    was_at: Place = NOWHERE  # where it was last installed, or is about to be
    host: "Copy | None" = None  # or the card that it has chosen
    chosen: str | None = None  # a server

    @property
    def owner(self) -> str:
        return self.public.side if self.public else CORP if self.spot.in_server else RUNNER

    @property
    def spot(self) -> Place:
        return self.place if self.place.is_installed else self.was_at

    def put_counters_aside(self) -> None:
        """Its text may yet count them."""
        self.had, self.counters = self.counters + self.had, Counter()

    @property
    def public(self) -> Card | None:
        return self.card if self.known else None

    def printed(self, fact: str) -> int:
        """0 for a number that it lacks, or if it is hidden."""
        return (number(self.public, fact) or 0) if self.public else 0

    @property
    def advancements(self) -> int:
        return self.counters["advancement"]

    @property
    def may_be_advanced(self) -> bool:
        """As far as both players know."""
        return not self.public or can_be_advanced(self.public)

    def is_in_server(self, server: str | None) -> bool:
        """In that server, or without one, in any."""
        return self.place.in_server and server in (None, self.place.owner)

    def is_a(self, *kinds: str) -> bool:
        """Whether it is publicly of one of these types or subtypes."""
        card = self.public
        return card is not None and any(k == card.type or k in subtypes(card) for k in kinds)


class Board:
    """Each place's cards are in order of arrival, so the last ice is the outermost."""

    def __init__(self) -> None:
        self._cards: dict[Place, list[Copy]] = {}
        self._labelled: dict[str, Copy] = {}
        self._active: dict[tuple[str, str], dict[Copy, None]] = {}  # by card id and area
        self._arrivals = count()
        self.unseen_discards = dict.fromkeys(SIDES, 0)
        self.facedown_at_least = self.facedown_at_most = 0  # in Archives
        self.version = 0  # changes when other cards are at work
        self.named_discards: list[Copy] = []  # those of the Corp's that it has named in secret

    def at(self, area: str, owner: str) -> list[Copy]:
        return list(self._cards.get(Place(area, owner), ()))

    def number_at(self, area: str, owner: str) -> int:
        return len(self._cards.get(Place(area, owner), ()))

    def hidden_at(self, area: str, server: str) -> list[Copy]:
        return [copy for copy in self.at(area, server) if not copy.known]

    def is_public(self, card: Card) -> bool:
        return any(copy.public == card for cards in self._cards.values() for copy in cards)

    def labelled(self, label: str | None) -> Copy | None:
        copy = self._labelled.get(label or "")
        return copy if copy and copy.place != NOWHERE else None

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

    def put(self, copy: Copy, place: Place, index: int | None = None) -> None:
        self.remove(copy)
        cards = self._cards.setdefault(place, [])
        cards.insert(len(cards) if index is None else index, copy)
        self.version += place.area == "scored"
        copy.place = place
        copy.arrival = next(self._arrivals)
        self._activate(copy)

    def turn(self, copy: Copy, faceup: bool) -> None:
        self._deactivate(copy)
        copy.faceup = faceup
        self._activate(copy)

    def remove(self, copy: Copy) -> None:
        self._deactivate(copy)
        if copy.place != NOWHERE:
            self._cards[copy.place].remove(copy)
        self.version += copy.place.area == "scored"
        copy.was_at, copy.place = copy.spot, NOWHERE

    def trash(self, copy: Copy, side: str) -> None:
        copy.put_counters_aside()
        if copy.public:
            self.put(copy, Place("discard", side))
        else:
            self.remove(copy)
            self.add_unseen(side, 1)

    def add_unseen(self, side: str, count: int) -> None:
        self.unseen_discards[side] += count
        if side == CORP:
            self.facedown_at_least += count
            self.facedown_at_most += count

    def take_unnamed(self, side: str, count: int) -> None:
        """Some cards leave a discard pile, and nobody says which."""
        self.unseen_discards[side] = max(0, self.unseen_discards[side] - count)
        if side == CORP:
            faceup = (
                self.number_at("discard", CORP) > 0
                or self.facedown_at_most < self.unseen_discards[CORP] + count
            )
            self.facedown_at_least = max(0, self.facedown_at_least - count)
            self.facedown_at_most = self.facedown_at_most if faceup else self.facedown_at_least

    @property
    def servers(self) -> list[str]:
        used = {place.owner for place, cards in self._cards.items() if cards and place.in_server}
        return [*CENTRALS, *sorted(used - set(CENTRALS), key=lambda name: (len(name), name))]

    @property
    def new_remote(self) -> str:
        used = set(self.servers)
        return next(f"remote{n}" for n in range(1, len(used)) if f"remote{n}" not in used)

    def installed(self, area: str | None = None, owner: str | None = None) -> Iterator[Copy]:
        for place, cards in self._cards.items():
            if place.is_installed and area in (None, place.area) and owner in (None, place.owner):
                yield from cards

    def active(self) -> Iterator[tuple[Card, str, Collection[Copy]]]:
        """Each card whose text is at work, with its area and its copies there.

        An agenda does nothing in the Runner's score area, and nor does a facedown card.
        """
        for (_, area), copies in self._active.items():
            if copies and (card := next(iter(copies)).card):
                yield card, area, copies

    def _activate(self, copy: Copy) -> None:
        place = copy.place
        is_scored = place == Place("scored", CORP) and copy.is_a("agenda")
        if copy.card and copy.faceup and (place.is_installed or is_scored):
            self._active.setdefault((copy.card.id, place.area), {})[copy] = None
            self.version += 1

    def _deactivate(self, copy: Copy) -> None:
        if copy.card and copy in (active := self._active.get((copy.card.id, copy.place.area), {})):
            del active[copy]
            self.version += 1
