"""Simulated players, who show the drawn cards to a camera and tap the rest."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.games.runoff import events, rig
from assistant.games.runoff.cards import is_character
from assistant.games.runoff.pieces import Corp, DrawStep, Player, Server
from assistant.games.runoff.state import Runoff, copy_named
from assistant.rules.log import Event

USELESS_WORDS = ("hand size", "Agendas", "R&D", "operations")
STOPPED_BY_AN_ICE, TRADES = 0.35, 0.3  # chances


@dataclass(frozen=True)
class Showing:
    labels: list[str]
    seat: int | None = None  # whose badge lies beside them


Move = Showing | Event


class Players:
    """They look at the tracker before each move, so a watcher may undo or add to their play."""

    def __init__(self, look: Callable[[], Runoff], rng: random.Random) -> None:
        self._look, self._rng = look, rng
        header = look().header
        unused = sorted(header.labels, key=header.labels.__getitem__)
        self._decks: dict[str, list[str]] = {}
        for name, listed in header.decks.items():
            deck = self._decks[name] = []
            for card_id, copies in listed.items():
                deck += [x for x in unused if header.labels[x] == card_id][:copies]
            unused = [label for label in unused if label not in deck]
            rng.shuffle(deck)

    def play(self) -> Iterator[Move]:
        for player in self._look().contenders:
            yield self._opening_hand(player)
        while not (game := self._look()).finished:
            if game.due:
                yield from self._draw(game, game.due[0])
            else:
                waiting = [player for player in game.contenders if not player.done]
                yield self._act(game, waiting[0])

    def _left_in(self, game: Runoff, deck: str) -> list[str]:
        copies = (copy_named(game.header, label) for label in self._decks[deck])
        unseen = (c for c in copies if not game.lies_faceup(c) and not game.holder_of(c.label))
        return [copy.label or "" for copy in unseen]

    def _opening_hand(self, player: Player) -> Showing:
        game = self._look()
        deck = self._left_in(game, events.MEGA)
        kept = [x for x in deck if not is_character(copy_named(game.header, x).card)]
        return Showing(kept[: player.unseen], player.seat)

    def _draw(self, game: Runoff, step: DrawStep) -> Iterator[Move]:
        deck = self._left_in(game, events.MEGA if step.deck == "mega" else step.corp)
        if not deck:
            yield events.SkipDraw(corp=step.corp, deck=step.deck, empty=True)
            return
        yield Showing(deck[:1])
        card = copy_named(game.header, deck[0]).card
        if card.type == "upgrade" and any(w in card.facts.get("text", "") for w in USELESS_WORDS):
            yield events.DiscardUpgrade(corp=step.corp, card=card.id)

    def _act(self, game: Runoff, player: Player) -> Event:
        if player.run:
            return self._meet_the_ice(player.seat, player.run.server)
        if install := self._install(player):
            return install
        if player.stolen:
            return events.Keep(seat=player.seat)
        targets = [(corp, s) for corp in game.corps.values() for s in corp.servers if s.loot]
        if targets and (ready := player.ready(game.turn)):
            corp, server = max(targets, key=_appeal)
            runner = ready[0].card.id
            return events.Run(
                seat=player.seat, runner=runner, corp=corp.faction, server=server.number
            )
        others = [other.seat for other in game.contenders if other is not player]
        if player.hand and others and self._rng.random() < TRADES:
            gift = player.hand[0].card.id
            return events.Trade(seat=player.seat, to_seat=self._rng.choice(others), card=gift)
        return events.EndTurn(seat=player.seat)

    def _install(self, player: Player) -> Event | None:
        """One card of each type to begin with, and then whatever was stolen and is new."""
        free = rig.memory_limit(player) - rig.memory_used(player)
        types = {copy.card.type for copy in player.rig}
        wanted = [*player.stolen, *(copy for copy in player.hand if copy.card.type not in types)]
        for card in (copy.card for copy in wanted):
            clashes = any(card == c.card or rig.clash(card, c.card) for c in player.rig)
            if rig.memory_cost(card) <= free and not clashes:
                return events.Install(seat=player.seat, card=card.id)
        return None

    def _meet_the_ice(self, seat: int, server: Server) -> Event:
        for ice in reversed(server.ice):
            if self._rng.random() < STOPPED_BY_AN_ICE:
                text = ice.card.facts.get("text", "")
                for kind in ("net", "meat", "core"):
                    if f"{kind} damage" in text:
                        return events.Damage(seat=seat, kind=kind)
                return events.RunEnd(seat=seat, successful=False)
        return events.RunEnd(seat=seat, successful=True)


def _appeal(target: tuple[Corp, Server]) -> tuple[int, int]:
    server = target[1]
    return sum(is_character(copy.card) for copy in server.loot), len(server.loot) - len(server.ice)
