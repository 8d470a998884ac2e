"""A table's piles and moves as they were entered. `stages` checks them."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

from assistant.draft.packs import is_shown_again
from assistant.games.rift import events
from assistant.games.rift.card_set import DeckName, deck_of
from assistant.games.rift.setup import is_stand_in, only_copy
from assistant.rules.log import BaseState, Header, Log


@dataclass(eq=False)
class Pile:
    labels: set[str]
    deck: DeckName | None
    titles: Counter[str]  # of all its cards, by id
    bare: Counter[str]  # those that have several copies, and were read with no label

    @property
    def size(self) -> int:
        return len(self.labels) + self.bare.total()


@dataclass(eq=False)
class TakenCard:
    """One card leaving a pile: picked, vetoed or dealt."""

    event: int
    move: events.Move
    card: str | None
    is_checked: bool = True  # otherwise it counts as a title, whatever its label
    is_corrected: bool = False
    is_late: bool = False  # it was sent as in order, but its pile shows that it wasn't

    @property
    def seat(self) -> int:
        return self.move.seat

    @property
    def kind(self) -> str:
        return self.move.type

    @property
    def label(self) -> str | None:
        return self.move.label if self.is_checked else None

    @property
    def key(self) -> str:
        """How a later move names it, in `corrects`."""
        return self.move.label or f"#{self.event}"

    @property
    def by_title(self) -> bool:
        label = self.move.label
        return self.card is not None and (not label or is_stand_in(label, self.card))

    @property
    def in_order(self) -> bool:
        """Whether its place in the record is its place in the draft."""
        return not (self.move.missed or self.move.unsure or self.is_late)

    def may_repeat(self, earlier: "TakenCard") -> bool:
        """Whether the two may be one card. A person who types a title twice means two copies."""
        titles = [self.by_title, earlier.by_title]
        typed_both = all(titles) and earlier.move.own == self.move.own
        typed_both &= not (self.move.bare or earlier.move.bare)
        alike = (earlier.seat, earlier.card) == (self.seat, self.card)
        return alike and any(titles) and not (typed_both or self.move.another)

    def may_be(self, other: "TakenCard") -> bool:
        """Whether that is this same move, recorded again with more said about its card."""
        vaguer = not self.move.label and (other.move.label or (other.card and not self.card))
        same_move = (self.seat, self.kind) == (other.seat, other.kind)
        return same_move and bool(vaguer) and self.card in (None, other.card)


class Reported(BaseState):
    def __init__(self, header: Header, log: Log, unchecked: Container[int] = ()) -> None:
        super().__init__(header)
        self._unchecked = unchecked
        self.settings = events.RiftSettings.model_validate(header.settings)
        self.piles: list[Pile] = []
        self.spreads: set[int] = set()  # the events that registered them
        self._has_titled_piles = False
        self.moves: dict[int, events.Move] = {}  # by event, with those that repeat another
        self.takes: list[TakenCard] = []
        self.takers: dict[str, list[TakenCard]] = {}
        self.built: dict[int, events.Built] = {}
        for number, event in log:
            match event:
                case events.PileRegistered():
                    self._register(number, event)
                case events.Move():
                    self._take(number, event)
                case events.Built():
                    self.built[event.seat] = event
                case _:
                    self.apply_common(event)

    def _register(self, number: int, event: events.PileRegistered) -> None:
        self.spreads.add(number)
        self._has_titled_piles |= bool(event.cards)
        shown = self.pile_in(event)
        if pile := self.spread_before(shown):
            pile.labels |= shown.labels
            pile.titles = pile.titles | shown.titles | self._titles(pile.labels)
            pile.bare = pile.titles - self._titles(pile.labels)
        elif shown.size:
            self.piles.append(shown)

    def pile_in(self, event: events.PileRegistered) -> Pile:
        copy_of = {card: only_copy(self.header, card) for card in event.cards}
        labels = {*event.labels, *filter(None, copy_of.values())}
        bare = Counter(card for card in event.cards if not copy_of[card])
        return Pile(labels, event.deck, self._titles(labels) + bare, bare)

    def _titles(self, labels: set[str]) -> Counter[str]:
        return Counter(filter(None, map(self.header.labels.get, labels)))

    def spread_before(self, shown: Pile) -> Pile | None:
        """The registered pile that these cards mostly are."""
        for pile in self.piles:
            is_alike = is_shown_again(pile.titles, shown.titles, pile.size, same_place=False)
            same = 2 * len(pile.labels & shown.labels) > min(pile.size, shown.size)
            if same or (is_alike and (pile.bare or shown.bare)):
                return pile
        return None

    def _take(self, number: int, move: events.Move) -> None:
        is_bare = move.card and not move.label and (move.bare or self._has_titled_piles)
        if is_bare and (label := only_copy(self.header, move.card or "")):
            move = move.model_copy(update={"label": label, "bare": True})
        self.moves[number] = move
        card = self.header.card_id_in(move)
        corrected = [take for take in self.takes if self._correct(take, move)]
        same = [take for take in corrected if (take.move.label, take.card) == (move.label, card)]
        same += self.moves_with(move.seat, move.label)
        if any(take.kind == move.type or (move.bare and move.unsure) for take in same):
            return  # showing a card again changes nothing
        is_checked = number not in self._unchecked
        if not (is_checked or move.deck):
            move = move.model_copy(update={"deck": deck_of(self.header.card(card or ""))})
        self.takes.append(take := TakenCard(number, move, card, is_checked))
        if take.label:
            self.takers.setdefault(take.label, []).append(take)

    def _correct(self, take: TakenCard, by: events.Move) -> bool:
        kind = by.corrects.get(take.key)
        if kind is None or take.seat != by.seat or not take.move.unsure:
            return False
        take.move = events.MOVES[kind](**take.move.model_dump(exclude={"type"}))
        take.is_corrected = True
        return True

    @property
    def has_phones(self) -> bool:
        """Then a move that is lacking may be waiting on one that is offline."""
        return any(move.own for move in self.moves.values())

    def takes_of(self, seat: int) -> list[TakenCard]:
        return [take for take in self.takes if take.seat == seat]

    def moves_with(self, seat: int, label: str | None) -> list[TakenCard]:
        """A seat's own moves with this card, checked or not."""
        return [t for t in self.takes if label and (t.seat, t.move.label) == (seat, label)]

    def piles_holding(self, label: str | None) -> list[Pile]:
        return [pile for pile in self.piles if label in pile.labels]
