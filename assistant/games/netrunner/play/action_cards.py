"""Printed cards for the moves that show no card. Their numbers are on paper, so they are fixed."""

from dataclasses import dataclass

from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import CENTRALS, server_title
from assistant.games.netrunner.play.engine import permits
from assistant.games.netrunner.play.state import GameState
from assistant.labels.payloads import action_card
from assistant.rules.formats import Outcome
from assistant.rules.log import Void

IN_THE_MIDDLE = "Lay it in the middle of the table, or show it. Take it away between uses."
AT_A_SERVER = "Lay it in the server's zone. Shown to a close-up camera, it asks which server."
NO_RUN = "No run is recorded. Enter the run, and this card will count."
BASIC_ACTIONS = ("credit", "draw", "purge", "trash_resource", "remove_tag")
RUN_STEPS = ("success", "end")


@dataclass(frozen=True)
class ActionCard:
    side: events.Side
    title: str
    does: str
    server: str = ""
    when: str = ""  # printed on it, where the title isn't enough

    @property
    def needs_a_server(self) -> bool:
        return self.does in ("run", "advance", "ice", "root") and not self.server

    @property
    def instructions(self) -> str:
        return f"{self.when} {AT_A_SERVER if self.needs_a_server else IN_THE_MIDDLE}".strip()

    def event_at(self, server: str) -> dict[str, str]:
        """What the button that does the same would send."""
        if self.does in BASIC_ACTIONS:
            return {"type": "action", "side": self.side, "action": self.does}
        if self.does in RUN_STEPS:
            return {"type": "step", "step": self.does}
        if self.does in ("ice", "root"):
            return {"type": "install", "side": CORP, "server": server, "slot": self.does}
        return {"type": self.does} | ({"server": server} if self.does in ("run", "advance") else {})


ACTION_CARDS = {
    action_card(number): card
    for number, card in {
        1: ActionCard("corp", "Credit", "credit"),
        2: ActionCard("corp", "Draw", "draw"),
        3: ActionCard("corp", "Advance", "advance"),
        4: ActionCard("corp", "Install ice", "ice"),
        5: ActionCard("corp", "Install card", "root"),
        6: ActionCard("corp", "End turn", "end_turn"),
        7: ActionCard("corp", "Undo", "undo"),
        8: ActionCard("corp", "Purge", "purge"),
        9: ActionCard(
            "corp", "Trash resource", "trash_resource", when="Before you move the resource."
        ),
        11: ActionCard("runner", "Credit", "credit"),
        12: ActionCard("runner", "Draw", "draw"),
        13: ActionCard("runner", "Run", "run"),
        14: ActionCard("runner", "Run HQ", "run", "hq"),
        15: ActionCard("runner", "Run R&D", "run", "rd"),
        16: ActionCard("runner", "Run Archives", "run", "archives"),
        17: ActionCard("runner", "End turn", "end_turn"),
        18: ActionCard("runner", "Undo", "undo"),
        19: ActionCard("runner", "Remove tag", "remove_tag"),
        20: ActionCard("runner", "Successful run", "success", when="Before you access."),
        21: ActionCard("runner", "Run ends", "end", when="If you are stopped, or jack out."),
    }.items()
}
UNDO_CARDS = {label for label, card in ACTION_CARDS.items() if card.does == "undo"}


def label_of(side: str, title: str) -> str:
    return next(x for x, card in ACTION_CARDS.items() if (card.side, card.title) == (side, title))


def read_action_card(game: GameState, payload: str, server: str | None) -> Outcome:
    card, uses = ACTION_CARDS[payload], (payload,)
    if card.does == "undo":
        # A camera's note that it has found a recorded card is nothing that a player did.
        last = max(game.moves - game.confirmations, default=None)
        return Outcome(uses, Void(event=last) if last else None)
    if card.does in RUN_STEPS and not game.is_running:  # a subroutine may have ended it
        return Outcome(uses, question=NO_RUN if card.does == "success" else "")
    servers = [server] if server else _servers_for(game, card) if card.needs_a_server else [""]
    moves = {server_title(name): _move(game, card, card.server or name) for name in servers}
    return Outcome.one_of(uses, f"{card.title}: which server?", moves)


def _servers_for(game: GameState, card: ActionCard) -> list[str]:
    board = game.board
    if card.side == RUNNER:
        return board.servers
    if card.does != "advance":
        return [*board.servers, board.new_remote]
    likely = [
        server
        for server in board.servers
        if server not in CENTRALS and any(c.may_be_advanced for c in board.at("root", server))
    ]
    return likely or board.servers


def _move(game: GameState, card: ActionCard, server: str) -> events.Move:
    if card.does == "end_turn":
        return events.EndTurn(side=card.side, scanned=True)
    fields, clicks = card.event_at(server), game.players[game.active].clicks
    # One missed click is likelier than a move out of turn, unless a card offers that move.
    may_be_missed = not permits.is_offered(game, card.side, fields["type"], None)
    ends_turn = card.side != game.active and clicks <= may_be_missed
    return events.scanned(ends_turn=ends_turn and card.does not in RUN_STEPS, **fields)
