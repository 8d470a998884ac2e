"""One card in front of a camera, and the events that it might mean."""

from dataclasses import dataclass

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, number
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import CENTRALS, PILES, Copy, Place, server_title
from assistant.games.netrunner.play.engine import live, permits
from assistant.games.netrunner.play.setup import starts_installed
from assistant.games.netrunner.play.state import GameState
from assistant.rules.formats import Outcome, Uses
from assistant.rules.log import Event

RECORDED_ALREADY = "A card like this is recorded already. Ignore it if this is the same one."


def as_answers(outcome: Outcome, words: str) -> dict[str, Event]:
    """For a wider question: its event under these words, or else its own answers."""
    return {words: outcome.event} if outcome.event else outcome.answers


@dataclass(frozen=True)
class SeenCard:
    game: GameState
    card: Card
    label: str | None
    uses: Uses
    copies_in_view: int = 1
    is_told_apart: bool = False  # it has no label, but is known to be `recorded` or else a new copy
    recorded: Copy | None = None

    @property
    def copy(self) -> Copy | None:
        return self.game.board.labelled(self.label) if self.label else self.recorded

    @property
    def place(self) -> Place | None:
        """Where both players know it to be."""
        copy = self.copy
        return copy.place if copy and copy.known else None

    @property
    def is_rezzed(self) -> bool:
        copy = self.copy
        return bool(copy and copy.known and copy.faceup and copy.place.in_server)

    @property
    def public_copies(self) -> list[Copy]:
        """Of its title, faceup on the table."""
        in_piles = [copy for pile in PILES for copy in self.game.board.at(*pile)]
        installed = [copy for copy in self.game.board.installed() if copy.faceup]
        return [copy for copy in installed + in_piles if copy.public == self.card]

    @property
    def typed_places(self) -> list[Place]:
        """Where cards lie that were entered by its title, and so may be this one.

        Without a label it may be any recorded copy, unless more are in view than are recorded.
        """
        if self.is_told_apart:
            return []
        if not self.label:
            places = [copy.place for copy in self.public_copies]
            return places if len(places) >= self.copies_in_view else []
        return [] if self.place else [c.place for c in self.public_copies if not c.label]

    @property
    def has_no_other_copy(self) -> bool:
        """Every copy in the registered list is on the table already."""
        listed = self.game.header.decks.get(self.card.side, {}).get(self.card.id)
        return listed is not None and len(self.public_copies) >= listed

    def unless_typed(self, outcome: Outcome, seems_in: Place | None = None) -> Outcome:
        """`outcome` is what it means if it is not a typed card that the camera has found late."""
        game, typed = self.game, self.typed_places
        if not typed:
            return outcome
        another = as_answers(outcome, "It is another copy")
        if not self.label:
            if self.has_no_other_copy or (seems_in and seems_in.area == "discard"):
                return self.known_already
            return self.asks(RECORDED_ALREADY, another)
        if seems_in in typed:
            return self.is_the_typed_one(seems_in)
        turn, verb = game.typed.get(self.card.id, (0, ""))
        in_pile = [place for place in typed if place.area == "discard"]
        same = self.is_the_typed_one(in_pile[0] if in_pile and verb == "played" else typed[0])
        could_be_new = self.could_take_the_turn or game.is_running
        just_left_the_hand = verb in ("played", "installed") and turn == game.turn
        if self.has_no_other_copy or just_left_the_hand or (verb == "played" and not could_be_new):
            return same
        answers = as_answers(same, "It is the one that was typed") | another
        return self.asks("A card like this was typed earlier. Is this the same one?", answers)

    def is_the_typed_one(self, place: Place) -> Outcome:
        server = place.owner if place.in_server else None
        side = self.card.side
        return self.means("register", side=side, faceup=True, area=place.area, server=server)

    def move(self, kind: str, **fields: object) -> Event:
        named = {"label": self.label} if self.label else {"card": self.card.id}
        return events.scanned(type=kind, **named, **fields)

    def trashed_by(self, side: str) -> Outcome:
        """With no label, only its server tells it from an installed copy."""
        if self.label or self.card.side != CORP:
            return self.means("trash", side=side)
        server = self.place.owner if self.place and self.place.in_server else self.game.attacked
        return self.means("trash", side=side, server=server)

    def means(self, kind: str, **fields: object) -> Outcome:
        return Outcome(self.uses, self.move(kind, **fields))

    def asks(self, question: str, answers: dict[str, Event]) -> Outcome:
        return Outcome(self.uses, question=question, answers=answers)

    @property
    def known_already(self) -> Outcome:
        return Outcome(self.uses)

    def own_move(self, kind: str, **fields: object) -> Event:
        """One that only the active player can make, so that it ends the other's turn."""
        game, side = self.game, self.card.side
        is_lent = game.players[game.active].clicks and self.is_paid_for(kind)
        return self.move(kind, side=side, ends_turn=side != game.active and not is_lent, **fields)

    def is_paid_for(self, kind: str) -> bool:
        """A card has paid for such a move, or offers to. It is the same whatever this card is."""
        game, side = self.game, self.card.side
        return game.is_permitted(side, kind) or permits.is_offered(game, side, kind, None)

    @property
    def may_return(self) -> bool:
        """A card has paid to bring one like it out of its discard pile."""
        kind = "play" if self.card.type in PLAYED_TYPES else "install"
        return any(
            (granted.side, granted.permit.move) == (self.card.side, kind)
            and (granted.source is None or "discard" in granted.permit.zones)
            for granted in self.game.engine.granted
        )

    @property
    def _has_just_come_to_its_pile(self) -> bool:
        """By its own text or by being played, so that it may never have left the table."""
        engine = self.game.engine
        played = (happening.copy for happening in engine.history.get("play", ()))
        sent = (copy for copy, _, turn in engine.moved_itself if turn == self.game.turn)
        return self.game.is_full and self.copy in (*played, *sent)

    @property
    def is_ambush(self) -> bool:
        """It acts as it is accessed."""
        return bool(live.own_rules(self.game, Copy(self.card), "when access"))

    @property
    def is_accessed_already(self) -> bool:
        """One like it has been turned up in this run, and not taken."""
        return self.game.run is not None and self.card.id in self.game.run.shown

    @property
    def is_due_in_its_pile(self) -> bool:
        """Damage or some card has trashed cards that nobody has named yet."""
        game = self.game
        if game.is_full:
            return game.engine.unnamed_trash[self.card.side] > 0
        return game.damaged_turn == game.turn

    @property
    def could_take_the_turn(self) -> bool:
        """Its owner is active, or the other has nothing left to do that might show this card."""
        game, side = self.game, self.card.side
        accessing = side == CORP and game.is_running and game.attacked in (None, *CENTRALS)
        return side == game.active or not (game.players[game.active].clicks or accessing)

    def from_hand(self, kind: str) -> Outcome:
        """A play, or a Runner's install."""
        side, move = self.card.side, self.own_move(kind)
        if self.place and self.may_return and self.game.is_full:
            move = self.own_move(kind, source="discard")
        if self.place:
            if self.may_return and not self._has_just_come_to_its_pile:
                return Outcome(self.uses, move)
            question = f"This {side.title()} card was recorded before."
            return self.asks(question, {f"It is {kind}ed again": move})
        is_setup = kind == "install" and starts_installed(self.game, self.card)
        if is_setup or self.is_paid_for(kind) or self.could_take_the_turn:
            return Outcome(self.uses, move)
        answers = {
            f"The turn has passed, and it is {kind}ed": move,
            f"It is {kind}ed out of turn": self.move(kind, side=side),
        }
        return self.asks(f"A {side.title()} card is showing on the other's turn.", answers)

    @property
    def is_scored(self) -> Outcome:
        question = "Which server was this agenda scored from?"
        return Outcome.one_of(self.uses, question, self.scores())

    def scores(self) -> dict[str, Event]:
        """The ways to score it, by server: one where the advancements leave no doubt."""
        board, needs = self.game.board, number(self.card, "advancement_requirement") or 0
        if self.place and self.place.in_server:
            servers = [self.place.owner]
        else:
            advanced = {
                server: sum(c.advancements for c in hidden)
                for server in board.servers
                if (hidden := board.hidden_at("root", server))
            }
            enough = min(needs, max(advanced.values(), default=0))
            servers = [server for server, count in advanced.items() if count >= enough]
            servers = [server for server in servers if server not in CENTRALS] or servers
        ends = self.game.is_next(CORP)
        return {
            f"Scored from {server_title(name)}": self.move("score", server=name, ends_turn=ends)
            for name in servers or [board.new_remote]
        }
