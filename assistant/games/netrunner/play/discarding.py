"""Cards that come to a discard pile from a hand or a deck."""

from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play import archives, events
from assistant.games.netrunner.play.board import (
    Copy,
)
from assistant.games.netrunner.play.engine import operations, running
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import show
from assistant.games.netrunner.play.state import GameState


def _count_out_of_hand(game: GameState, side: str) -> None:
    operations.add(game, side, "hand", -1)
    if not game.is_done(side):  # it may be from the deck, or damage not yet recorded
        game.slips.doubt([(side, "hand"), (side, "deck")], "a card discarded by some effect")


def discard_facedown(game: GameState, event: events.CardMove) -> None:
    if game.unnamed_discards:  # ending the turn has counted it already
        game.unnamed_discards -= 1
    elif game.is_full and game.engine.unnamed_trash[CORP]:  # or a card has
        game.engine.unnamed_trash[CORP] -= 1
    else:
        _count_out_of_hand(game, CORP)
        game.board.add_unseen(CORP, 1)
    archives.name_in_secret(game, event)


def discard(game: GameState, event: events.Discard) -> None:
    side, player, board = event.side, game.players[event.side], game.board
    if (known := board.labelled(event.label)) and known.known:
        board.trash(known, side)
        return
    if event.facedown and side == CORP:
        discard_facedown(game, event)
        return
    must_discard = game.is_done(side) and player.hand > game.hand_size(side)
    must_discard &= not (game.is_full and game.run and game.engine.unnamed_trash[side])
    was_trashed = game.is_full and not must_discard and game.engine.unnamed_trash[side] > 0
    game.engine.unnamed_trash[side] -= was_trashed
    is_news = not board.unseen_discards[side] and not game.is_done(side)
    if not board.unseen_discards[side] or (must_discard and event.server != "archives"):
        _count_out_of_hand(game, side)
    elif side == CORP:
        archives.take_out(game, game.card_of(event))
    else:
        board.unseen_discards[side] -= 1
    board.trash(copy := board.name(Copy(), game.card_of(event), event.label), side)
    show(game, event, side, "discarded")
    if event.server == "archives" and game.run and game.run.phase == "access":
        running.access(game, copy, "archives")
    elif was_trashed or is_news:
        happen(game, "trash_uninstalled", side, copy, amount=1, details=("named",))
    elif must_discard:
        happen(game, "discard", side, copy, amount=1)
