"""Two simulated players, who keep their own count and say what their hands do."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import CORP, RUNNER, number, opponent
from assistant.games.netrunner.play.action_cards import label_of
from assistant.games.netrunner.play.overhead import MIDDLE
from assistant.games.netrunner.play.state import CLICKS, HAND_SIZE, MEMORY, STARTING_CREDITS
from web.games.netrunner.play import knowhow

SLIPS = ("no-clicks", "out-of-turn", "no-credits", "under-advanced", "memory", "unspent-clicks")
AGENDA_SERVER, ASSET_SERVER, MOST_ICE = "remote1", "remote2", 2


@dataclass(frozen=True)
class Gesture:
    """An action card is shown and taken away. A card that is laid may come from the table.

    To break ice with a card, or to take its choice, is a tap on the tablet.
    """

    verb: Literal["show", "lay", "lay facedown", "flip", "peek", "break", "choose"]
    side: str
    label: str
    zone: str = MIDDLE
    ice: int = 0  # the one that is broken, from the inside


@dataclass
class PlayerState:
    deck: list[str]
    hand: list[str] = field(default_factory=list)
    clicks: int = 0
    credits: int = STARTING_CREDITS
    points: int = 0

    def draw(self, cards: int) -> None:
        self.hand += [self.deck.pop() for _ in range(cards)]


class Players:
    """They hold only cards whose effects they can follow, and make each slip once.

    With a tablet they break ice and make choices, and then they show how each run ends too.
    """

    def __init__(
        self,
        cards: Mapping[str, Card],
        seed: int,
        target: int = 7,
        slips: Collection[str] = (),
        has_tablet: bool = False,
    ) -> None:
        self._has_tablet = has_tablet
        self._cards, self._rng, self._target = cards, random.Random(seed), target
        self.slips_left, self.winner = set(slips), ""
        decks = {side: [x for x, card in cards.items() if card.side == side] for side in CLICKS}
        self.seats = {
            side: PlayerState(self._rng.sample(deck, len(deck))) for side, deck in decks.items()
        }
        self.corp, self.runner = self.seats[CORP], self.seats[RUNNER]
        self._ice: dict[str, list[str]] = defaultdict(list)
        self._root: dict[str, str] = {}
        self._rezzed: set[str] = set()
        self._rig: dict[str, Card] = {}
        self._hosted: dict[str, int] = {}  # credits, by label
        self._advancements = 0

    def play(self) -> Iterator[Gesture]:
        for seat in self.seats.values():
            seat.draw(HAND_SIZE)
        side = CORP
        while True:
            seat = self.seats[side]
            if not self.corp.deck and side == CORP:
                self.winner = RUNNER
                return
            seat.clicks = CLICKS[side]
            seat.draw(side == CORP)
            yield from self._take_hosted_credits() if side == CORP else ()
            if side == CORP and self._slips("out-of-turn"):
                yield from self._take_credit(RUNNER)
            while seat.clicks and not (seat.clicks == 1 and self._slips("unspent-clicks")):
                yield from self._corp_click() if side == CORP else self._runner_click()
                if self.winner:
                    return
            yield from self._end_turn(side)
            side = opponent(side)

    def _take_hosted_credits(self) -> Iterator[Gesture]:
        label = self._root.get(ASSET_SERVER, "")
        if left := self._hosted.get(label):
            taken = min(left, knowhow.credits_a_turn(self._cards[label]))
            self.corp.credits, self._hosted[label] = self.corp.credits + taken, left - taken
            if taken == left:
                yield Gesture("lay", CORP, self._root.pop(ASSET_SERVER), "corp_discard")

    def _slips(self, slip: str) -> bool:
        """A missed click would excuse the others, so it comes last."""
        due = slip in self.slips_left and (slip != SLIPS[-1] or len(self.slips_left) == 1)
        self.slips_left -= {slip} if due else set()
        return due

    def _end_turn(self, side: str) -> Iterator[Gesture]:
        seat = self.seats[side]
        if not seat.clicks and self._slips("no-clicks"):
            yield from self._take_credit(side)
        while len(seat.hand) > HAND_SIZE:
            label = seat.hand.pop(0)
            yield Gesture("lay facedown" if side == CORP else "lay", side, label, f"{side}_discard")
        seat.clicks = 0
        yield Gesture("show", side, label_of(side, "End turn"))

    def _spend(self, side: str, clicks: int = 1, credits: int = 0) -> None:
        seat = self.seats[side]
        seat.clicks, seat.credits = max(0, seat.clicks - clicks), max(0, seat.credits - credits)

    def _cost(self, label: str) -> int:
        return number(self._cards[label], "cost") or 0

    def _holding(self, side: str, *types: str) -> list[str]:
        return [label for label in self.seats[side].hand if self._cards[label].type in types]

    def _affordable(self, side: str, *types: str) -> list[str]:
        seat, held = self.seats[side], self._holding(side, *types)
        does = {label: basics(self._cards[label]) for label in held}
        held = [x for x, e in does.items() if e.clicks <= seat.clicks and e.cards < len(seat.deck)]
        dear = [label for label in held if self._cost(label) > seat.credits]
        tempting = [label for label in dear if self._cards[label].type != "program"]
        if tempting and self._slips("no-credits"):
            return tempting
        return [label for label in held if label not in dear]

    def _take_credit(self, side: str) -> Iterator[Gesture]:
        self._spend(side)
        self.seats[side].credits += 1
        yield Gesture("show", side, label_of(side, "Credit"))

    def _basic_action(self, side: str) -> Iterator[Gesture]:
        seat = self.seats[side]
        if len(seat.hand) >= HAND_SIZE or seat.credits < 3 or len(seat.deck) < 2:
            yield from self._take_credit(side)
            return
        self._spend(side)
        seat.draw(1)
        yield Gesture("show", side, label_of(side, "Draw"))

    def _play(self, side: str, label: str) -> Iterator[Gesture]:
        seat, does = self.seats[side], basics(self._cards[label])
        seat.hand.remove(label)
        self._spend(side, does.clicks, self._cost(label))
        seat.credits += does.credits
        seat.draw(does.cards)
        yield Gesture("lay", side, label)
        yield Gesture("lay", side, label, f"{side}_discard")

    def _corp_click(self) -> Iterator[Gesture]:
        agendas, assets, ice = (self._holding(CORP, kind) for kind in ("agenda", "asset", "ice"))
        servers = [s for s in ("hq", AGENDA_SERVER, "rd") if len(self._ice[s]) < MOST_ICE]
        server = min(servers, key=lambda name: len(self._ice[name]), default="")
        if self.corp.credits < 7 and (operations := self._affordable(CORP, "operation")):
            yield from self._play(CORP, operations[0])
        elif AGENDA_SERVER in self._root and self.corp.credits:
            yield from self._advance()
        elif ice and server and self.corp.credits > 2 and self._rng.random() < 0.6:
            self._spend(CORP, credits=len(self._ice[server]))
            self._ice[server].append(ice[0])
            yield from self._install(ice[0], server, "Install ice")
        elif agendas and AGENDA_SERVER not in self._root:
            self._spend(CORP)
            self._root[AGENDA_SERVER], self._advancements = agendas[0], 0
            yield from self._install(agendas[0], AGENDA_SERVER, "Install card")
        elif assets and ASSET_SERVER not in self._root:
            self._spend(CORP)
            self._root[ASSET_SERVER] = assets[0]
            yield from self._install(assets[0], ASSET_SERVER, "Install card")
            yield from self._rez(assets[0], ASSET_SERVER)
        else:
            yield from self._basic_action(CORP)

    def _install(self, label: str, server: str, action: str) -> Iterator[Gesture]:
        self.corp.hand.remove(label)
        yield Gesture("lay facedown", CORP, label, server)
        yield Gesture("show", CORP, label_of(CORP, action), server)

    def _rez(self, label: str, server: str) -> Iterator[Gesture]:
        if label not in self._rezzed and self._cost(label) <= self.corp.credits:
            self._spend(CORP, 0, self._cost(label))
            self._rezzed.add(label)
            self._hosted[label] = knowhow.credits_loaded(self._cards[label])
            yield Gesture("flip", CORP, label, server)

    def _advance(self) -> Iterator[Gesture]:
        label = self._root[AGENDA_SERVER]
        self._spend(CORP, credits=1)
        self._advancements += 1
        yield Gesture("show", CORP, label_of(CORP, "Advance"), AGENDA_SERVER)
        lacking = (number(self._cards[label], "advancement_requirement") or 0) - self._advancements
        if lacking <= 0 or (lacking == 1 and self._slips("under-advanced")):
            del self._root[AGENDA_SERVER]
            yield Gesture("flip", CORP, label, AGENDA_SERVER)
            yield from self._gain_points(CORP, label)

    def _gain_points(self, side: str, label: str) -> Iterator[Gesture]:
        self.seats[side].points += number(self._cards[label], "agenda_points") or 0
        self.winner = side if self.seats[side].points >= self._target else ""
        yield Gesture("lay", side, label, f"{side}_score")

    def _runner_click(self) -> Iterator[Gesture]:
        if self.runner.credits < 7 and (events := self._affordable(RUNNER, "event")):
            yield from self._play(RUNNER, events[0])
        elif self._rng.random() < 0.4:
            yield from self._run(self._rng.choice(["hq", "rd", *self._root]))
        elif label := self._installable():
            self.runner.hand.remove(label)
            self._spend(RUNNER, credits=self._cost(label))
            self._rig[label] = self._cards[label]
            yield Gesture("lay", RUNNER, label, "rig")
        else:
            yield from self._basic_action(RUNNER)

    def _installable(self) -> str | None:
        rig = self._rig.values()
        free = MEMORY + sum(basics(c).memory - (number(c, "memory_cost") or 0) for c in rig)
        for label in self._affordable(RUNNER, "program", "hardware", "resource"):
            needs = number(self._cards[label], "memory_cost") or 0
            if not needs or needs <= free or self._slips("memory"):
                return label
        return None

    def _run(self, server: str) -> Iterator[Gesture]:
        """Rezzed ice ends the run, unless it is broken."""
        self._spend(RUNNER)
        yield Gesture("show", RUNNER, label_of(RUNNER, "Run"), server)
        for label in reversed(self._ice[server]):
            if label not in self._rezzed:
                yield Gesture("peek", CORP, label, server)
                yield from self._rez(label, server) if self._rng.random() < 0.6 else ()
            if label in self._rezzed:
                if not (breaking := self._break(label, server)):
                    yield from self._says("Run ends")
                    return
                yield breaking
        yield from self._says("Successful run")
        for label, held in self._rig.items():
            if self._has_tablet and knowhow.may_draw_after_a_run(held) and self.runner.deck:
                self.runner.draw(1)
                yield Gesture("choose", RUNNER, label)
        yield from self._access(server)

    def _says(self, outcome: str) -> Iterator[Gesture]:
        if self._has_tablet:
            yield Gesture("show", RUNNER, label_of(RUNNER, outcome))

    def _break(self, ice: str, server: str) -> Gesture | None:
        for label, breaker in self._rig.items() if self._has_tablet else ():
            cost = knowhow.cost_to_break(breaker, self._cards[ice])
            if cost is not None and cost <= self.runner.credits:
                self._spend(RUNNER, 0, cost)
                return Gesture("break", RUNNER, label, server, self._ice[server].index(ice))
        return None

    def _access(self, server: str) -> Iterator[Gesture]:
        source = {"hq": self.corp.hand, "rd": self.corp.deck}.get(server)
        label = self._root[server] if source is None else source[-1] if source else ""
        card = self._cards.get(label)
        trash_cost = number(card, "trash_cost") if card else None
        trashes = trash_cost is not None and trash_cost <= self.runner.credits
        if card and (card.type == "agenda" or trashes):
            source.pop() if source else self._root.pop(server)
            self._spend(RUNNER, 0, trash_cost or 0)
            if trashes:
                yield Gesture("lay", RUNNER, label, "corp_discard")
            else:
                yield from self._gain_points(RUNNER, label)
