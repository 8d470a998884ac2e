"""Cards that leave the table or turn over, other than by being played or scored."""

from assistant.games.netrunner.cards.effects import CORP, RUNNER, number
from assistant.games.netrunner.play import archives, costs, events, facedown, runs
from assistant.games.netrunner.play.board import CENTRALS, RIG, Copy, Place, belongs_in, slot_for
from assistant.games.netrunner.play.showing import show, title_of
from assistant.games.netrunner.play.state import GameState


def installed_copy(game: GameState, event: events.CardMove) -> Copy | None:
    """A named card must be a known one. A facedown card is pointed at."""
    if event.is_named:
        return facedown.public_copy(game, event, [RIG, *facedown.server_places(game)])
    if event.server:
        return facedown.pointed_at(game, event)
    rig = game.board.at("rig", RUNNER)
    return rig[event.index] if event.index is not None and event.index < len(rig) else None


def _owner(copy: Copy) -> str:
    return RUNNER if copy.place == RIG else CORP


def trash(game: GameState, event: events.Trash) -> None:
    card, copy = game.card_of(event), None if event.uninstalled else installed_copy(game, event)
    if event.facedown and event.is_named and event.side == CORP and not _is_seen(game, event, copy):
        _trash_facedown(game, event)
        return
    owner = _owner(copy) if copy else RUNNER if card and card.side == RUNNER else CORP
    by_access = event.side == RUNNER and owner == CORP and game.is_running
    if copy is None and event.is_named:
        copy = _named_corp_card(game, event, by_access) if owner == CORP else Copy(card)
    if copy is None:
        return
    if event.side == RUNNER and owner == CORP:
        card = copy.public
        printed = number(card, "trash_cost") if card and by_access else None
        cost = event.paid if event.paid is not None else printed or 0
        if cost and event.paid is None and (waiver := game.slips.in_doubt(RUNNER, "trash_cost")):
            game.slips.doubt([(RUNNER, "credits")], waiver)
        costs.pay(game, RUNNER, cost, f"to trash {title_of(card)}")
    if event.is_named:
        game.board.name(copy, card, event.label or copy.label)
        show(game, event, event.side, "trashed")
    game.board.trash(copy, owner)
    recheck_memory(game)


def _is_seen(game: GameState, event: events.Trash, named: Copy | None) -> bool:
    """Whether both players know the card, so that there is nothing to hide."""
    if (card := game.card_of(event)) and card.side == RUNNER:
        return True
    if event.index is not None and (pointed := facedown.pointed_at(game, event)):
        return pointed.known
    return named is not None


def _trash_facedown(game: GameState, event: events.Trash) -> None:
    copy = facedown.pointed_at(game, event) if event.server else game.board.labelled(event.label)
    if copy and not copy.known:
        game.board.trash(copy, CORP)
        archives.name_in_secret(game, event)
    else:
        _discard_facedown(game, event)


def recheck_memory(game: GameState) -> None:
    """Room made before the next click is in time."""
    if game.memory_slip and game.memory_used <= game.memory_limit:
        game.slips.withdraw(game.memory_slip)
        game.memory_slip = None


def _named_corp_card(game: GameState, event: events.Trash, by_access: bool) -> Copy:
    if by_access:
        return runs.accessed(game, event, event.server or game.attacked)
    registered = facedown.labelled(game, event)
    if event.server or (registered and not registered.known):
        return facedown.turn_up(game, event, event.server)
    return registered or Copy()


def _is_discard_step(game: GameState, side: str) -> bool:
    return side == game.active and not game.players[side].clicks


def _count_out_of_hand(game: GameState, side: str) -> None:
    game.players[side].hand = max(0, game.players[side].hand - 1)
    if not _is_discard_step(game, side):  # it may be from the deck, or damage not yet recorded
        game.slips.doubt([(side, "hand"), (side, "deck")], "a card discarded by some effect")


def _discard_facedown(game: GameState, event: events.CardMove) -> None:
    if game.unnamed_discards:  # ending the turn has counted it already
        game.unnamed_discards -= 1
    else:
        _count_out_of_hand(game, CORP)
        game.board.unseen_discards[CORP] += 1
    archives.name_in_secret(game, event)


def discard(game: GameState, event: events.Discard) -> None:
    side, player, board = event.side, game.players[event.side], game.board
    if (known := board.labelled(event.label)) and known.known:
        board.trash(known, side)
        return
    if event.facedown and side == CORP:
        _discard_facedown(game, event)
        return
    must_discard = _is_discard_step(game, side) and player.hand > game.hand_size(side)
    if not board.unseen_discards[side] or (must_discard and event.server != "archives"):
        _count_out_of_hand(game, side)
    elif side == CORP:
        archives.take_out(game, game.card_of(event))
    else:
        board.unseen_discards[side] -= 1
    board.trash(board.name(Copy(), game.card_of(event), event.label), side)
    show(game, event, side, "discarded")


def take_back(game: GameState, event: events.Return) -> None:
    pile = Place("discard", event.side)
    if copy := installed_copy(game, event) or facedown.public_copy(game, event, [pile]):
        game.board.remove(copy)
        game.players[event.side].hand += 1


def derez(game: GameState, event: events.Derez) -> None:
    if (copy := installed_copy(game, event)) and _owner(copy) == CORP:
        game.board.turn(copy, faceup=False)


def reveal(game: GameState, event: events.Reveal) -> None:
    server = event.server or (game.run.server if game.run else None)
    if _reveals_an_installed_card(game, event, server):
        facedown.turn_up(game, event, server)
    show(game, event, CORP, "revealed")


def _reveals_an_installed_card(game: GameState, event: events.Reveal, server: str | None) -> bool:
    """Cards are shown from HQ, R&D and Archives too, by an access or by some effect."""
    card, labelled = game.card_of(event), game.board.labelled(event.label)
    if (labelled and labelled.place.in_server) or event.slot or event.index is not None:
        return True
    if server not in CENTRALS:
        return server is not None
    is_run_on = game.run is not None and game.run.server == server
    if card is None or is_run_on:
        return False
    place = Place(slot_for(card), server)
    return belongs_in(card, place) and bool(game.board.hidden_at(*place))
