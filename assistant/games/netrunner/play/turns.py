"""Setting up, the order of turns, and drawing."""

from itertools import product

from assistant.common import words
from assistant.games.netrunner.cards import special_cards
from assistant.games.netrunner.cards.effects import CORP, RUNNER, SIDES, opponent
from assistant.games.netrunner.cards.guesses import guesses
from assistant.games.netrunner.play import endings, events
from assistant.games.netrunner.play.state import GameState, the


def set_up(game: GameState) -> None:
    identities = game.header.identities.values()
    game.corp.extra["bad_publicity"] = sum(
        identity in special_cards.STARTING_BAD_PUBLICITY for identity in identities
    )
    _begin_turn(game)


def mulligan(game: GameState, event: events.Mulligan) -> None:
    side, player = event.side, game.players[event.side]
    player.mulligans += 1
    if player.mulligans > 1:
        message = f"{the(side)} took a second mulligan."
        game.flag(side, "mulligan", "violation", message, "The second hand must be kept.")
    elif game.started:
        game.flag(side, "mulligan", "warning", f"{the(side)} took a mulligan after play began.")
    elif side == CORP and game.runner.mulligans:
        game.flag(side, "mulligan", "warning", "the Corp took a mulligan after the Runner.")


def draw(game: GameState, side: str, cards: int) -> None:
    player = game.players[side]
    drawn = cards if player.deck is None else min(cards, player.deck)
    if drawn < cards and side == CORP:
        endings.lose(game, CORP)
    player.hand += cards if game.slips.in_doubt(side, "deck") else drawn
    if player.deck is not None:
        player.deck -= drawn


def end_turn(game: GameState, event: events.EndTurn) -> None:
    if event.side in (None, game.active):
        pass_turn(game)


def pass_turn(game: GameState) -> None:
    side, player = game.active, game.players[game.active]
    was_over = game.finished or "time" in game.unconfirmed  # a table that plays on is followed
    game.run = game.memory_slip = None
    game.free.clear()
    game.slips.new_turn()
    if player.clicks and not (was_over or game.unconfirmed.keys() - {"points"}):
        game.flag(
            side,
            "unspent-clicks",
            "warning",
            f"{the(side)} ended the turn with {words.count(player.clicks, 'click')} unspent.",
            "Every click must be spent. If one went unrecorded, add it in the log.",
        )
        missed_a_click(game, side)
    player.clicks = 0
    size = game.hand_size(side)
    over = max(0, player.hand - max(0, size))
    game.unnamed_discards = over if side == CORP else 0
    if over:
        player.hand -= over
        game.board.unseen_discards[side] += over
        game.note(f"{over} discarded")
    if side == RUNNER and size < 0:
        endings.lose(game, RUNNER)
    is_time = game.turn == game.last_turn
    if is_time and not game.finished:
        endings.time_is_up(game)
    if was_over or not (game.finished or is_time):
        _begin_turn(game)


def missed_a_click(game: GameState, side: str) -> None:
    """It could have been spent on anything, so nothing that it might have changed is certain."""
    game.slips.short_turns.add(game.turn)
    changeable = ("credits", "hand", "deck", "advancement", "board", "tags")
    sides = SIDES if game.by_camera else [side]  # a camera may have missed a whole turn with it
    game.slips.doubt(product(sides, changeable), "a click that went unrecorded")


def _begin_turn(game: GameState) -> None:
    game.history.append(standing(game))
    game.turn, game.active = game.turn + 1, opponent(game.active)
    side = game.active
    game.players[side].clicks += game.clicks_a_turn(side)
    own = ((card, copies) for card, copies in game.active_cards() if card.side == side)
    game.offers = []
    for card, copies in own:
        game.offers += [(card, guess) for guess in guesses(card) if guess.when == "turn"] * copies
    if side == CORP:
        draw(game, CORP, 1)
        return
    for copy in game.board.at("scored", RUNNER):
        if copy.card and copy.card.id == special_cards.VACHERON and copy.counters["agenda"]:
            copy.counters["agenda"] -= 1


def standing(game: GameState) -> dict[str, dict[str, int]]:
    return {
        side: {"credits": player.credits, "points": game.points(side)}
        for side, player in game.players.items()
    }


def call_time(game: GameState, event: events.TimeCalled) -> None:
    """This turn is finished, and the opponent takes one more."""
    game.last_turn = game.last_turn or game.turn + 1
