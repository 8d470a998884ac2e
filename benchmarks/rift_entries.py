"""Whether honest Dimensional Rift drafts come out right, with moves entered in every way at once.

python -m benchmarks.rift_entries
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from assistant.cards.catalog import Card, Catalog
from assistant.common.errors import InputError
from assistant.games.rift import entry, seat_entries, typed
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.setup import table_line
from assistant.games.rift.state import RiftTable
from assistant.rules.audience import HOST, Audience
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event, Settled, Void
from assistant.sightings.sighting import Sighting
from assistant.table.table import Table, parse_header
from benchmarks.report import print_table

DRAFTS = 200
CASES: dict[str, tuple[float, ...]] = {
    "Nothing lost": (0, 0),
    "Phones go offline": (0, 0.1),
    "Offline, 2% lost": (0.02, 0.1),
    "Offline, 10% lost": (0.1, 0.1),
    "Offline, 30% lost": (0.3, 0.1),
    "No labels": (0, 0, 1),
    "No labels, offline, 2% lost": (0.02, 0.1, 1),
    "Half labelled": (0, 0, 0.5),
    "Half labelled, offline, 2% lost": (0.02, 0.1, 0.5),
    "Half labelled, 10% strays": (0, 0, 0.5, 0.1),
}
BY_TITLE, BY_THE_HOST, REJOINS, HOST_STANDS_IN = 0.3, 0.3, 0.3, 0.5  # chances
FAULTS = VIOLATION, EARLY, WARNING, LASTING, UNSEEN, MISCOUNT, UNFLAGGED = (
    "A violation",
    "A warning before any phone's move",
    "A warning after one",
    "A warning at the end",
    "A missed scan at the end",
    "A card lost or doubled",
    "A move of the wrong kind, with no gap",
)


@dataclass(frozen=True)
class Move:
    seat: int
    kind: str
    label: str


def honest_moves(piles: list[list[str]], rng: random.Random) -> Iterator[Move | list[str]]:
    """With each pile just before it is used."""
    for number, pile in enumerate(piles[:5]):
        yield list(pile)
        yield from (Move(2 - (number + turn) % 2, "pick", pile.pop()) for turn in range(6))
    yield from map(list, piles[5:])
    first = dict(zip(SEATS, piles[5:], strict=True))
    yield from (Move(seat, "pick", first[seat].pop()) for seat in rng.sample(SEATS, 2))
    to_do = {seat: ["veto", "pick"] for seat in SEATS}
    for seat in rng.sample(SEATS * 2, 4):
        yield Move(seat, to_do[seat].pop(), first[other(seat)].pop())
    dealt = rng.sample(piles[5] + piles[6], 2)
    yield from (Move(seat, "deal", dealt.pop()) for seat in rng.sample(SEATS, 2))


class Draft:
    """Questions are answered truly. In every other draft, some titles have two copies.

    `bare` is the share of cards with no label. A stray is any of those, read beside a seat's badge.
    """

    def __init__(
        self, seed: int, lost: float, goes_offline: float, bare: float = 0, strays: float = 0
    ) -> None:
        self._rng = rng = random.Random(seed)
        piles = self._set_up(doubled=seed % 2)
        labels = list(self.table.header.labels)
        self._bare = rng.sample(labels, round(bare * len(labels)))
        self.faults: set[str] = set()
        self._entered: list[Move] = []
        self._typed_by_the_host: set[Move] = set()  # while they waited on a phone
        self._offline: dict[int, list[Callable[[], None]]] = {}  # what waits on each seat's phone
        registers = rng.random() < 0.8
        for move in honest_moves(piles, rng):
            if isinstance(move, list):
                if registers and rng.random() >= lost:
                    self._spread(move)
                continue
            if strays and rng.random() < strays:
                self._stray(move.seat)
            if rng.random() < goes_offline:
                self._offline.setdefault(move.seat, [])
            if rng.random() >= lost:
                self._enter(move)
            if move.seat in self._offline and rng.random() < REJOINS:
                self._rejoin(move.seat)
        for seat in list(self._offline):
            self._rejoin(seat)
        for seat in SEATS:
            self._answer_for_copies(seat)
            self._check_the_cards(seat)
        if any(finding.severity == "warning" for finding in self._state.findings):
            self.faults.add(LASTING)
        if any(finding.code == "missed-scan" for finding in self._state.findings):
            self.faults.add(UNSEEN)

    def _set_up(self, doubled: int) -> list[list[str]]:
        labels: dict[str, Card] = {}
        piles = []
        for deck, count, size in (("main", 5, 9), ("extra", 2, 5)):
            facts, stack = {"faction": "unaligned", "deck": deck}, []
            for number in range(count * size):
                name = f"{deck}{number - doubled * (number % 3 == 1)}"
                stack.append(label := f"label-{deck}{number}")
                labels[label] = Card(id=name, title=name, facts=facts)
            self._rng.shuffle(stack)
            piles += [stack[start::count] for start in range(count)]
        self.table = Table(parse_header(table_line("", ["A", "B"], labels, {})))
        return piles

    @property
    def _state(self) -> RiftTable:
        state: RiftTable = self.table.state
        return state

    def _card(self, move: Move) -> str:
        return self.table.header.labels[move.label]

    def _send(self, event: Event, sender: Audience) -> None:
        self.table = self.table.followed_by(self.table.as_sent_by(event, sender), self.table.line)
        severities = {finding.severity for finding in self.table.rules.every_finding(self._state)}
        self.faults |= {VIOLATION} if "violation" in severities else set()
        if "warning" in severities:
            self.faults.add(WARNING if self._state.reported.has_phones else EARLY)

    def _enter(self, move: Move) -> None:
        rng, seat = self._rng, Audience("seat", move.seat)
        way = self._type if rng.random() < BY_TITLE else self._show
        self._entered.append(move)
        if move.seat not in self._offline:
            way(move, HOST if rng.random() < BY_THE_HOST else seat)
            return
        self._offline[move.seat].append(partial(way, move, seat))
        if rng.random() < HOST_STANDS_IN:
            self._typed_by_the_host.add(move)
            self._type(move, HOST, move.kind)

    def _rejoin(self, seat: int) -> None:
        for send in self._offline.pop(seat):
            send()

    def _type(self, move: Move, sender: Audience, kind: str = "") -> None:
        state = self._state
        card = typed.card_typed(state.header, self._card(move), Catalog())
        if card.label and not sender.seat:
            card = entry.labelled(state, card.label)
        try:
            self._send(entry.typed_move(state, move.seat, kind, card, missed=False), sender)
        except InputError:
            self._send(entry.typed_move(state, move.seat, move.kind, card, missed=False), sender)

    def _read(self, labels: list[str], seat: int | None) -> Outcome | None:
        seen = [
            Sighting(n, 0, 0, 1, card=self.table.header.labels[label])
            if label in self._bare
            else Sighting.of_label(label)
            for n, label in enumerate(labels)
        ]
        return self.table.rules.interpret(self._state, seen, CameraRole("picks", seat))

    def _spread(self, pile: list[str]) -> None:
        if (outcome := self._read(pile, None)) and outcome.event:
            self._send(outcome.event, HOST)

    def _stray(self, seat: int) -> None:
        if (outcome := self._read([self._rng.choice(self._bare)], seat)) and outcome.event:
            self._send(outcome.event, HOST)

    def _show(self, move: Move, sender: Audience) -> None:
        outcome = self._read([move.label], move.seat)
        if outcome and outcome.event:
            self._send(outcome.event, sender)
        elif outcome and move not in self._typed_by_the_host:
            true = [event for event in outcome.answers.values() if event.type == move.kind]
            if true:
                self._send(min(true, key=partial(self._wrong_after, move.seat)), sender)
            else:
                self._type(move, sender, move.kind)

    def _held(self, seat: int) -> Counter[str | None]:
        return Counter(card for card, _ in _moves_of(self._state, seat).elements())

    def _truth(self, seat: int) -> Counter[tuple[str | None, bool]]:
        return Counter((self._card(m), m.kind == "veto") for m in self._entered if m.seat == seat)

    def _wrong_after(self, seat: int, event: Event) -> int:
        after = self.table.followed_by(event, self.table.line).state
        return (_moves_of(after, seat) - self._truth(seat)).total()

    def _answer_for_copies(self, seat: int) -> None:
        def asked() -> Iterator[tuple[str, int]]:
            for finding in seat_entries.questions(self._state, seat):
                if finding.id not in self._state.reported.settled and finding.event:
                    yield finding.id, finding.event

        cards = Counter[str | None](card for card, _ in self._truth(seat).elements())
        while question := next(asked(), None):
            finding, number = question
            (take,) = (take for take in self._state.reported.takes if take.event == number)
            is_one = self._held(seat)[take.card] > cards[take.card]
            self._send(Void(event=number) if is_one else Settled(finding=finding), HOST)

    def _check_the_cards(self, seat: int) -> None:
        truth = self._truth(seat)
        if self._held(seat) != Counter(card for card, _ in truth.elements()):
            self.faults.add(MISCOUNT)
        elif _moves_of(self._state, seat) != truth:
            flagged = any(seat in finding.seats for finding in self._state.findings)
            self.faults |= set() if flagged else {UNFLAGGED}


def _moves_of(state: RiftTable, seat: int) -> Counter[tuple[str | None, bool]]:
    """Each card, and whether it was vetoed."""
    vetoes = (t.card for t in state.reported.takes if t.seat == seat and t.kind == "veto")
    kept = Counter((card, False) for card in state.unaligned_of(seat))
    return kept + Counter((card, True) for card in vetoes)


def main() -> None:
    found = {
        name: Counter(fault for seed in range(DRAFTS) for fault in Draft(seed, *case).faults)
        for name, case in CASES.items()
    }
    print_table(
        f"Of {DRAFTS} honest drafts, those with each result",
        ["Draft", *FAULTS],
        ([name, *(counts[fault] for fault in FAULTS)] for name, counts in found.items()),
    )


if __name__ == "__main__":
    main()
