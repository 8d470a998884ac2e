"""Two guests' game, with nothing printed: no labels, no corner markers and no action cards.

The operator taps the clicks that show no card. Between moves, the players peek at facedown ice
and hold their hands of cards in view.
"""

import difflib
import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.games.netrunner.play.format import GAME
from assistant.games.netrunner.play.overhead import MIDDLE
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from assistant.table.table import Table, parse_event, parse_header
from benchmarks.live_film import Tap
from scanner.capture.frames import Frame
from web.demo.stage import Stage
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import Gesture, Players
from web.games.netrunner.play.unmarked import UnmarkedFilming, side_stage

TAP_S, READING_S, FANNED_SHARE = 0.3, 0.6, 0.1


class BareGame:
    """`seating` is "bottom" or "left". Identities need `images`. Other cards may have labels."""

    def __init__(
        self,
        identities: list[Card],
        cards: Mapping[str, Card],
        images: Mapping[str, Frame],
        seating: str,
        seed: int,
        fps: float = 10,
        target: int = 7,
    ) -> None:
        self.cards, self.players = cards, Players(cards, seed, target)
        self.laid: list[tuple[str, float]] = []  # card ids, and when the hand was clear of each
        self.peeks = self.fans = 0
        self.stage = side_stage(fps, seed) if seating == "left" else Stage(fps, seed=seed)
        self._filming = UnmarkedFilming(self.stage, cards, seed, images)
        self._filming.set_up(identities)
        self._rng = random.Random(seed)
        self.line = demo.table_line(identities, cards, target, bare=images)
        facts = {card.id: card for card in cards.values()}
        # The same game, as it would be recorded if every card had a label that was always read.
        self._ideal = Table(
            parse_header(demo.table_line(identities, cards, target) | {"cards": facts})
        )

    def misread(self, events: Iterable[Mapping[str, Any]]) -> list[str]:
        """How a record differs from the ideal one. A peek that went public would be a line more."""
        labels = self._ideal.header.labels
        ideal, recorded = (
            [f"{x['type']} {labels.get(x.get('label', ''), x.get('card', ''))}" for x in log]
            for log in ([event.as_json() for event in self._ideal.events], events)
        )
        return [line for line in difflib.ndiff(ideal, recorded) if line[0] in "+-"]

    def play(self) -> Iterator[Frame | Tap]:
        for shot in self._shots():
            yield shot if isinstance(shot, Tap) else self._filming.upright(shot)

    def _shots(self) -> Iterator[Frame | Tap]:
        filming = self._filming
        yield from self.stage.wait(1.5)
        for step in self.players.play():
            if step.label in ACTION_CARDS:
                yield from self.stage.wait(TAP_S)
                yield (
                    tap := Tap(
                        ACTION_CARDS[step.label].event_at(step.zone), len(self._ideal.events)
                    )
                )
                self._expect(tap.event)
                continue
            yield from filming.act(step)
            self.peeks += step.verb == "peek"
            if step.verb in ("lay", "flip"):
                self.laid.append((self.cards[step.label].id, filming.let_go_at))
                self._expect_card(step)
            if step.zone == MIDDLE:  # the opponent reads it
                yield from self.stage.wait(READING_S)
            yield from filming.idle()
            side = self._rng.choice(SIDES)
            if (hand := self.players.seats[side].hand) and self._rng.random() < FANNED_SHARE:
                self.fans += 1
                yield from filming.look_at_hand(side, hand[:3])
        yield from self.stage.wait(1)

    def _expect_card(self, step: Gesture) -> None:
        seen = Sighting.of_label(step.label, zone=step.zone, hand="gone")
        outcome = GAME.interpret(self._ideal.state, [seen], CameraRole("play", has_zones=True))
        if outcome and outcome.event:
            self._expect(outcome.event.as_json())

    def _expect(self, raw: dict[str, Any]) -> None:
        line, events = self._ideal.line, self._ideal.events
        self._ideal = Table(line, [*events, parse_event(line, raw, len(events) + 1)])
