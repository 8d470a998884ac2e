"""The doubt that cards we don't model cause, and how it ends."""

import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, RUNNER, text
from assistant.games.netrunner.play.state import GameState

TOTALS = {
    CORP: ("clicks", "credits", "points", "hand", "deck", "bad_publicity", "advancement"),
    RUNNER: ("clicks", "credits", "points", "hand", "deck", "tags", "core_damage", "memory"),
}
_WAITS_FOR_MOVES = re.compile(
    r"\b[Ww]henever\b|\bfirst\b|\b[Ww]hen (?!you (install|rez|score) this|your turn|it is empty)"
)
_LASTS = re.compile(r"\bnot trashed until\b")


def card_acts(game: GameState, card: Card) -> None:
    doubts = game.script(card).doubts
    game.slips.doubt(doubts, card.title)
    if doubts and "next turn" in text(card):
        game.slips.clicks_unsure_until = game.turn + 2
    if doubts and _LASTS.search(text(card)):
        game.currents = [card]


def turn_begins(game: GameState) -> None:
    """A card that is still at work may have changed a total again since it was typed."""
    for card in game.unmodelled_cards():
        game.slips.doubt(game.script(card).doubts, card.title, keep_reason=True)


def after_a_move(game: GameState) -> None:
    for card in game.unmodelled_cards() if game.slips.has_ended_some else ():
        if _WAITS_FOR_MOVES.search(text(card)):
            game.slips.doubt(game.script(card).doubts, card.title, keep_reason=True)


def turn_ends(game: GameState, side: str) -> None:
    """Clicks start afresh each turn."""
    if game.is_full and game.turn >= game.slips.clicks_unsure_until:
        game.slips.end_doubt(side, "clicks")


def reasons(game: GameState, side: str) -> dict[str, str]:
    """Why each unsure total is so."""
    could_be_advanced = (copy for copy in game.board.installed("root") if copy.may_be_advanced)
    oldest = min((copy.installed_turn for copy in could_be_advanced), default=game.turn + 1)
    found = {
        total: game.slips.in_doubt(side, total, oldest if total == "advancement" else 0)
        for total in TOTALS[side]
    }
    found["points"] = game.doubt_about_points
    if game.players[side].deck is None:
        del found["deck"]
    return {total: reason for total, reason in found.items() if reason}
