"""Printed cards for the clicks that show no card. Their numbers are on paper, so they are fixed."""

from dataclasses import dataclass

from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import CENTRALS, server_title
from assistant.games.netrunner.play.state import GameState
from assistant.labels.payloads import action_card
from assistant.rules.formats import Outcome
from assistant.rules.log import Void

IN_THE_MIDDLE = "Lay it in the middle of the table, or show it. Take it away between uses."
AT_A_SERVER = "Lay it in the server's zone. Shown to a close-up camera, it asks which server."


@dataclass(frozen=True)
class ActionCard:
    side: events.Side
    title: str
    does: str
    server: str = ""

    @property
    def needs_a_server(self) -> bool:
        return self.does in ("run", "advance", "ice", "root") and not self.server

    @property
    def instructions(self) -> str:
        return AT_A_SERVER if self.needs_a_server else IN_THE_MIDDLE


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
        11: ActionCard("runner", "Credit", "credit"),
        12: ActionCard("runner", "Draw", "draw"),
        13: ActionCard("runner", "Run", "run"),
        14: ActionCard("runner", "Run HQ", "run", "hq"),
        15: ActionCard("runner", "Run R&D", "run", "rd"),
        16: ActionCard("runner", "Run Archives", "run", "archives"),
        17: ActionCard("runner", "End turn", "end_turn"),
        18: ActionCard("runner", "Undo", "undo"),
    }.items()
}
UNDO_CARDS = {label for label, card in ACTION_CARDS.items() if card.does == "undo"}


def label_of(side: str, title: str) -> str:
    return next(x for x, card in ACTION_CARDS.items() if (card.side, card.title) == (side, title))


def read_action_card(game: GameState, payload: str, server: str | None) -> Outcome:
    card, uses = ACTION_CARDS[payload], (payload,)
    if card.does == "undo":
        return Outcome(uses, Void(event=max(game.moves)) if game.moves else None)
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
    fields = {
        "credit": {"type": "action", "side": card.side, "action": "credit"},
        "draw": {"type": "action", "side": card.side, "action": "draw"},
        "ice": {"type": "install", "side": CORP, "server": server, "slot": "ice"},
        "root": {"type": "install", "side": CORP, "server": server, "slot": "root"},
    }.get(card.does, {"type": card.does, "server": server})
    # One missed click is likelier than a move out of turn, and must not derail a whole turn.
    ends_turn = card.side != game.active and game.players[game.active].clicks <= 1
    return events.scanned(ends_turn=ends_turn, **fields)
