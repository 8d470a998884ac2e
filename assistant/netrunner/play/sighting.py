"""One card in front of a camera, and the events that it might mean."""

from dataclasses import dataclass

from assistant.cards import Card
from assistant.formats import Outcome
from assistant.log import Event
from assistant.netrunner.effects import CORP, RUNNER, number
from assistant.netrunner.play import events
from assistant.netrunner.play.board import CENTRALS, Place, server_title
from assistant.netrunner.play.state import Game


@dataclass(frozen=True)
class Sighting:
    game: Game
    label: str
    card: Card

    @property
    def place(self) -> Place | None:
        """Where both players know it to be."""
        copy = self.game.board.labelled(self.label)
        return self.game.board.place_of(copy) if copy and copy.known else None

    @property
    def is_rezzed(self) -> bool:
        copy, place = self.game.board.labelled(self.label), self.place
        return bool(copy and copy.faceup and place and place.in_server)

    def was_typed(self, *places: Place) -> bool:
        """Whether it may be a faceup card there that was entered by its title."""
        cards = (c for place in places for c in self.game.board.at(place.area, place.owner))
        return not self.place and any(
            c.public == self.card and c.faceup and not c.label for c in cards
        )

    def move(self, kind: str, **fields: object) -> Event:
        return events.scanned(type=kind, label=self.label, **fields)

    def means(self, kind: str, **fields: object) -> Outcome:
        return Outcome((self.label,), self.move(kind, **fields))

    def asks(self, question: str, answers: dict[str, Event]) -> Outcome:
        return Outcome((self.label,), question=question, answers=answers)

    @property
    def known_already(self) -> Outcome:
        return Outcome((self.label,))

    @property
    def is_the_typed_one(self) -> Outcome:
        return self.means("register", side=self.card.side, faceup=True)

    def own_move(self, kind: str, **fields: object) -> Event:
        """One that only the active player can make, so that it ends the other's turn."""
        side = self.card.side
        return self.move(kind, side=side, ends_turn=side != self.game.active, **fields)

    @property
    def could_take_the_turn(self) -> bool:
        """Its owner is active, or the other has nothing left to do that might show this card."""
        game, side = self.game, self.card.side
        accessing = side == CORP and game.run is not None and game.run.server in CENTRALS
        return side == game.active or not (game.players[game.active].clicks or accessing)

    def from_hand(self, kind: str) -> Outcome:
        """A play, or a Runner's install."""
        is_free = self.game.free[self.card.side, kind] > 0
        if is_free or (self.could_take_the_turn and not self.place):
            return Outcome((self.label,), self.own_move(kind))
        side, move = self.card.side, self.own_move(kind)
        if self.place:
            question = f"This {side.title()} card was recorded before."
            return self.asks(question, {f"It is {kind}ed again": move})
        answers = {
            f"The turn has passed, and it is {kind}ed": move,
            f"It is {kind}ed out of turn": self.move(kind, side=side),
        }
        return self.asks(f"A {side.title()} card is showing on the other's turn.", answers)

    @property
    def is_scored(self) -> Outcome:
        question = "Which server was this agenda scored from?"
        return Outcome.one_of((self.label,), question, self.scores())

    def scores(self) -> dict[str, Event]:
        """The ways to score it, by server: one where the advancements leave no doubt."""
        board, needs = self.game.board, number(self.card, "advancement_requirement") or 0
        copy = board.labelled(self.label)
        if copy and copy.known and (place := board.place_of(copy)) and place.in_server:
            servers = [place.owner]
        else:
            advanced = {
                server: sum(c.counters["advancement"] for c in hidden)
                for server in board.servers
                if (hidden := [c for c in board.at("root", server) if not c.known])
            }
            enough = min(needs, max(advanced.values(), default=0))
            servers = [server for server, count in advanced.items() if count >= enough]
            servers = [server for server in servers if server not in CENTRALS] or servers
        ends_turn = self.game.active == RUNNER and not self.game.runner.clicks
        return {
            f"Scored from {server_title(name)}": self.move(
                "score", server=name, ends_turn=ends_turn
            )
            for name in servers or [board.new_remote]
        }
