"""What has been reported at a table, before any judgement of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.log import Event, Header, Published, Renamed, Settled
from assistant.rift import events
from assistant.rift.card_set import DeckName


@dataclass(eq=False)
class Pile:
    event: int
    labels: set[str]
    deck: DeckName | None


@dataclass(eq=False, frozen=True)
class Take:
    """One card leaving a pile: picked, vetoed or dealt."""

    event: int
    move: events.Move
    card: str | None

    @property
    def seat(self) -> int:
        return self.move.seat

    @property
    def kind(self) -> str:
        return self.move.type

    @property
    def label(self) -> str | None:
        return self.move.label

    @property
    def in_order(self) -> bool:
        """Whether its place in the record is its place in the draft."""
        return not (self.move.missed or self.move.unsure)

    def may_be(self, other: "Take") -> bool:
        """Whether that is this same move, recorded again with more said about its card."""
        vaguer = not self.label and (other.label or (other.card and not self.card))
        same_move = (self.seat, self.kind) == (other.seat, other.kind)
        return same_move and bool(vaguer) and self.card in (None, other.card)


class Reported:
    def __init__(self, header: Header, log: Sequence[tuple[int, Event]]) -> None:
        self.header = header
        self.settings = events.Settings.model_validate(header.settings)
        self.piles: list[Pile] = []
        self.takes: list[Take] = []
        self.takers: dict[str, list[Take]] = {}
        self.built: dict[int, events.Built] = {}
        self.settled: set[str] = set()
        self.published = False
        for number, event in log:
            self._apply(number, event)

    def _apply(self, number: int, event: Event) -> None:
        match event:
            case events.PileRegistered():
                self._register(number, event)
            case events.Move():
                self._take(number, event)
            case events.Built():
                self.built[event.seat] = event
            case Settled():
                self.settled.add(event.finding)
            case Published():
                self.published = True
            case Renamed():
                self.header = self.header.renamed(event.seat, event.name)

    def _register(self, number: int, event: events.PileRegistered) -> None:
        labels = set(event.labels)
        if pile := self.spread_before(labels):
            pile.labels |= labels
        elif labels:
            self.piles.append(Pile(number, labels, event.deck))

    def spread_before(self, labels: set[str]) -> Pile | None:
        """The registered pile that these cards mostly are."""
        for pile in self.piles:
            if 2 * len(pile.labels & labels) > min(len(pile.labels), len(labels)):
                return pile
        return None

    def _take(self, number: int, move: events.Move) -> None:
        for label, kind in move.corrects.items():
            self._correct(move.seat, label, kind)
        earlier = self.takers.get(move.label or "", [])
        if any((take.seat, take.kind) == (move.seat, move.type) for take in earlier):
            return  # showing a card again changes nothing
        take = Take(number, move, self.header.labels.get(move.label or "", move.card))
        self.takes.append(take)
        if move.label:
            self.takers.setdefault(move.label, []).append(take)

    def _correct(self, seat: int, label: str, kind: str) -> None:
        takers = self.takers.get(label, [])
        for index, take in enumerate(takers):
            if take.seat == seat and take.move.unsure:
                move = events.MOVES[kind](**take.move.model_dump(exclude={"type"}))
                takers[index] = self.takes[self.takes.index(take)] = replace(take, move=move)

    def piles_holding(self, label: str | None) -> list[Pile]:
        return [pile for pile in self.piles if label in pile.labels]
