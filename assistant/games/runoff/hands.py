"""Hands and trades. Recording a hand is optional, and only its size is ever public."""

from assistant.games.runoff import events
from assistant.games.runoff.cards import is_character
from assistant.games.runoff.pieces import Copy, Player, take
from assistant.games.runoff.state import Runoff, copy_named


def record_hand(game: Runoff, event: events.Hand) -> None:
    player = game.players[event.seat]
    game.has_secrets = True
    copies = [copy_named(game.header, label) for label in dict.fromkeys(event.labels)]
    copies += [copy_named(game.header, None, event.card)] if event.card else []
    player.shuffled_back = [
        copy.card for copy in copies if is_character(copy.card) and not game.is_in_play(copy)
    ]
    for copy in copies:
        if is_character(copy.card) or game.holder_of(copy.label) is player:
            continue
        if event.typed and (untold := player.typed_as(copy.card)):
            game.lift(copy.label)
            player.hand[player.hand.index(untold)] = copy
        else:
            _add_to_hand(game, player, copy)


def _add_to_hand(game: Runoff, player: Player, copy: Copy) -> None:
    """It is one of the unseen cards while there are any, and after that a new one.

    Neither its title nor who else has recorded it plays a part. The hands' public sizes would
    tell, to a player who could then undo the entry.
    """
    if not game.lies_faceup(copy):
        if player.unseen:
            player.unseen -= 1
        else:
            game.mega_deck.draw()
    game.lift(copy.label)
    player.hand.append(copy)


def draw(game: Runoff, event: events.Draw) -> None:
    game.players[event.seat].unseen += 1
    game.mega_deck.draw()


def keep(game: Runoff, event: events.Keep) -> None:
    game.players[event.seat].keep_stolen()


def give_up(game: Runoff, player: Player, wanted: Copy) -> Copy:
    """A card leaves a hand. It may never have been seen there, and that is no fault."""
    player.keep_stolen()
    if found := take(player.hand, wanted):
        game.lift(found.label)
        return found
    if player.unseen and not game.lies_faceup(wanted):
        player.unseen -= 1
    else:
        _flag_unseen(game, player)
    game.lift(wanted.label)
    return wanted


def _flag_unseen(game: Runoff, player: Player) -> None:
    message = f"{game.name_of(player)} used a card that was not seen going into their hand."
    advice = "A draw, a trade or a run may have gone unrecorded."
    game.flag("unseen-card", "gap", message, advice, player)


def trade(game: Runoff, event: events.Trade) -> None:
    giver, receiver = game.players[event.seat], game.players[event.to_seat]
    if event.label or event.card:
        game.has_secrets = True
        receiver.hand.append(give_up(game, giver, game.named(event)))
        return
    # Any of the giver's cards may have gone, so none of them is known any more.
    giver.keep_stolen()
    held = giver.unseen + len(giver.hand)
    if not held:
        _flag_unseen(game, giver)
    giver.hand, giver.unseen = [], max(0, held - 1)
    receiver.unseen += 1
