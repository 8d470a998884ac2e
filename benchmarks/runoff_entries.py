"""Whether honest games of Runoff come out right when cards are entered in every way at once.

python -m benchmarks.runoff_entries
"""

import random
from collections import Counter
from collections.abc import Sequence

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError
from assistant.games.runoff import entry, events
from assistant.games.runoff.cards import demo_set
from assistant.games.runoff.interpret import TYPED_EARLIER
from assistant.games.runoff.setup import Box
from assistant.games.runoff.state import copy_named
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event, Header
from assistant.sightings.sighting import Sighting
from assistant.table.table import Table, parse_header
from benchmarks.report import print_table
from web.games.runoff.players import Players, Showing

GAMES = 100
LOSSES = (0, 0.02, 0.1, 0.3)
TYPED, OFFLINE, GLIMPSED, PHONE_REJOINS = 0.2, 0.15, 0.3, 0.2  # chances
FAULTS = ("A hand's card went public", "A card lost or doubled", "A violation", "Not as played")
LEAK, MISCOUNT, VIOLATION, ASTRAY = FAULTS
Draw = events.CorpDraw | events.MegaDraw


def new_table(players: int) -> Header:
    box = Box(demo_set())
    runners = [cards[0].id for cards in box.characters.values()][:players]
    line = box.table_line(runners, list(box.corps)[: players + 1])
    labels = {f"label{n}": card.id for n, card in enumerate(box.copies)}
    return parse_header(line | {"labels": labels, "cards": box.cards})


class Game:
    """The game as it is played, beside what the tracker is told. Questions are answered truly."""

    def __init__(self, seed: int, lost: float) -> None:
        self._rng, self._lost = random.Random(seed), lost
        self.header = new_table(1 + seed % 3)
        self.played = self.told = Table(self.header)
        self.faults: set[str] = set()
        self._entered = Counter[str]()
        self._unsent: list[str] = []  # scans on a phone that is offline, which the host has typed
        for move in Players(lambda: self.played.state, self._rng).play():
            if not isinstance(move, Showing):
                self._play(move)
                self._tell(move)
            elif move.seat:
                self._hand(move.seat, move.labels)
            else:
                self._draw(move.labels[0])
            if self._rng.random() < PHONE_REJOINS:
                self._rejoin()
        self._check_the_end()

    def _play(self, event: Event) -> None:
        self.played = self.played.followed_by(event, self.header)

    def _tell(self, event: Event | None) -> None:
        if event:
            self.told = self.told.followed_by(event, self.header)
            findings = self.told.view(JUDGE)["findings"]
            if any(finding["severity"] == "violation" for finding in findings):
                self.faults.add(VIOLATION)
            if findings and not self._lost:
                self.faults.add(ASTRAY)

    def _show(self, labels: Sequence[str], role: CameraRole) -> Outcome:
        seen = [Sighting.of_label(label) for label in labels]
        return self.told.rules.interpret(self.told.state, seen, role) or Outcome(())

    def _hand(self, seat: int, labels: list[str]) -> None:
        self._play(events.Hand(seat=seat, labels=labels))
        way = self._rng.choice(("scanned", "scanned", "typed", "typed, then scanned", "neither"))
        for label in labels if "typed" in way else ():
            self._tell(events.Hand(seat=seat, card=self.header.labels[label]))
        if "scanned" in way:
            outcome = self._show(labels, CameraRole("draws", seat))
            same = (e for e in outcome.answers.values() if getattr(e, "typed", False))
            self._tell(outcome.event or next(same))

    def _draw(self, label: str) -> None:
        copy = copy_named(self.header, label)
        draw = entry.draw_event(self.played.state, copy)
        if self._rng.random() < GLIMPSED:
            self._glimpse()
        self._play(draw)
        if self._rng.random() < self._lost or self.told.state.finished:
            return
        self._entered[copy.card.id] += 1
        chance = self._rng.random()
        if chance < TYPED + OFFLINE:
            self._type(copy.card.title, draw.corp)
            self._unsent += [label] if chance < OFFLINE else []
            return
        outcome = self._show([label], CameraRole("draws", self._rng.choice((None, None, 1))))
        if outcome.event or draw in outcome.answers.values():
            self._tell(outcome.event or draw)
        else:
            self._type(copy.card.title, draw.corp)

    def _type(self, title: str, corp: str) -> None:
        copy = entry.typed_copy(self.header, title, Catalog())
        try:
            self._tell(entry.typed_draw(self.told.state, copy, ""))
        except InputError:
            self._tell(entry.typed_draw(self.told.state, copy, corp))

    def _glimpse(self) -> None:
        """A camera sees one card that has been in a hand all along."""
        game = self.played.state
        held = [c.label for p in game.contenders for c in p.hand if c not in game.draws]
        for label in self._rng.sample(held, min(1, len(held))):
            if isinstance(self._show([label], CameraRole("draws")).event, Draw | events.Install):
                self.faults.add(LEAK)

    def _rejoin(self) -> None:
        while self._unsent:
            outcome = self._show([self._unsent.pop(0)], CameraRole("draws", 1))
            if outcome.event or (outcome.question and TYPED_EARLIER not in outcome.question):
                self.faults.add(MISCOUNT)

    def _check_the_end(self) -> None:
        if Counter(copy.card.id for copy in self.told.state.draws) != self._entered:
            self.faults.add(MISCOUNT)
        if not self._lost and self.told.view(PUBLIC) != self.played.view(PUBLIC):
            self.faults.add(ASTRAY)


def main() -> None:
    found = [
        Counter(fault for seed in range(GAMES) for fault in Game(seed, lost).faults)
        for lost in LOSSES
    ]
    print_table(
        f"Of {GAMES} games, those with each fault (the last is only checked with nothing lost)",
        ["Fault", *(f"{share:.0%} lost" for share in LOSSES)],
        ([fault, *(counts[fault] for counts in found)] for fault in FAULTS),
    )


if __name__ == "__main__":
    main()
