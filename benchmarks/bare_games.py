"""Two guests' game, with nothing printed: no labels, no corner markers and no action cards.

The operator taps the clicks that show no card. Between moves, the players peek at facedown ice
and hold their hands of cards in view.
"""

import random
from collections.abc import Iterator, Mapping
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import CORP, SIDES
from assistant.games.netrunner.play.action_cards import ACTION_CARDS, ActionCard
from scanner.capture.frames import Frame
from web.demo.stage import Stage
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import Players
from web.games.netrunner.play.unmarked import UnmarkedFilming, side_stage

Tap = dict[str, Any]
TAP_S, FANNED_SHARE = 0.3, 0.1


class BareGame:
    """`seating` is "bottom" or "left". Cards with none of the `images` keep their labels."""

    def __init__(
        self,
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
        self._images, self._target, self._rng = images, target, random.Random(seed)

    def table_line(self, identities: list[Card], with_lists: bool) -> dict[str, Any]:
        line = demo.table_line(identities, self.cards, self._target, bare=self._images)
        return line if with_lists else line | {"decks": {}}

    def play(self) -> Iterator[Frame | Tap]:
        for shot in self._shots():
            yield shot if isinstance(shot, dict) else self._filming.upright(shot)

    def _shots(self) -> Iterator[Frame | Tap]:
        filming = self._filming
        yield from self.stage.wait(1.5)
        for step in self.players.play():
            if step.label in ACTION_CARDS:
                yield from self.stage.wait(TAP_S)
                yield _tap(ACTION_CARDS[step.label], step.zone)
                continue
            yield from filming.act(step)
            self.peeks += step.verb == "peek"
            if step.verb in ("lay", "flip"):
                self.laid.append((self.cards[step.label].id, filming.let_go_at))
            yield from filming.idle()
            side = self._rng.choice(SIDES)
            if (hand := self.players.seats[side].hand) and self._rng.random() < FANNED_SHARE:
                self.fans += 1
                yield from filming.look_at_hand(side, hand[:3])
        yield from self.stage.wait(1)


def _tap(card: ActionCard, server: str) -> Tap:
    if card.does in ("credit", "draw"):
        return {"type": "action", "side": card.side, "action": card.does}
    if card.does in ("ice", "root"):
        return {"type": "install", "side": CORP, "server": server, "slot": card.does}
    return {"type": card.does} | ({} if card.does == "end_turn" else {"server": server})
