"""Cards that the Corp puts facedown in Archives and names in secret, until they are turned up."""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import operations
from assistant.games.netrunner.play.showing import check_against_deck, show
from assistant.games.netrunner.play.state import GameState


def name_in_secret(game: GameState, event: events.CardMove) -> None:
    """The event's card is one of the Corp's unseen discards."""
    game.secret_events.add(game.event_number)
    if card := game.card_of(event):
        game.board.named_discards.append(game.board.name(Copy(known=False), card, event.label))
        check_against_deck(game, card, event.label, secret=True)


def take_out(game: GameState, card: Card | None) -> None:
    """One facedown card has been seen to leave, or to turn over."""
    board = game.board
    board.unseen_discards[CORP] = max(0, board.unseen_discards[CORP] - 1)
    board.facedown_at_least = min(board.facedown_at_least, board.unseen_discards[CORP])
    board.facedown_at_most = min(board.facedown_at_most, board.unseen_discards[CORP])
    if named := next((copy for copy in board.named_discards if copy.card == card), None):
        board.named_discards.remove(named)


def leaves_pile(game: GameState, side: str, copy: Copy) -> None:
    """A card is played or installed from a discard pile. Nobody need say which, if it is hidden."""
    alike = (c for c in game.board.at("discard", side) if copy.public and c.public == copy.public)
    if lying := next(alike, None):
        game.board.remove(lying)
    else:
        operations.leave_pile(game, side, 1)


def turn_up(game: GameState) -> list[Copy]:
    """The Runner has got in. If a card may have removed some or barred the way, the Corp says."""
    if game.slips.in_doubt(CORP, "archives"):
        return []
    named = list(game.board.named_discards)
    for copy in named:
        if card := copy.card:
            take_out(game, card)
            copy.known = True
            game.board.trash(copy, CORP)
            discard = events.Discard(side="corp", card=card.id, label=copy.label)
            show(game, discard, CORP, "discarded")
            game.note(f"{card.title} turned up")
    return named
