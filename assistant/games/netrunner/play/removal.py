"""Installed or accessed cards that are trashed, taken back, derezzed or moved."""

from assistant.games.netrunner.cards.text import CORP, RUNNER, number
from assistant.games.netrunner.play import archives, discarding, events, facedown, runs
from assistant.games.netrunner.play.board import (
    RIG,
    Copy,
    Place,
)
from assistant.games.netrunner.play.engine import (
    operations,
    payments,
    permits,
    prompts,
    running,
)
from assistant.games.netrunner.play.engine.triggers import happen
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
    by_access = event.side == RUNNER and owner == CORP and game.may_be_accessing
    if by_access and copy is None and _names_a_milled_card(game, event):
        return
    by_access &= not (game.is_full and copy and copy.place.area == "ice")
    if copy is None and event.is_named:
        copy = _named_corp_card(game, event, by_access) if owner == CORP else Copy(card)
    elif copy and by_access and game.is_full and (run := running.implied(game, copy.place.owner)):
        runs.succeed(game, run, event)
        running.access(game, copy, copy.place.owner, takes=True)
    if copy is None:
        return
    if event.side == RUNNER and owner == CORP:
        card = copy.public
        _pay_to_trash(game, event, copy, by_access)
    if event.is_named:
        game.board.name(copy, card, event.label or copy.label)
        show(game, event, event.side, "trashed")
    if copy.place.area != "scored" or not game.is_full:  # being accessed may have put it there
        operations.trash(game, copy, owner, event.side, "accessed" * by_access)
    recheck_memory(game)


def _names_a_milled_card(game: GameState, event: events.Trash) -> bool:
    """A card may trash from R&D in place of the breach. That is counted already, and is free."""
    if not game.is_full or (run := running.implied(game, event.server)) is None:
        return False
    runs.succeed(game, run, event)
    if run.breaches or not game.engine.unnamed_trash[CORP] or not event.is_named:
        return False
    named = event.model_dump(include={"card", "label", "entered_by"})
    discarding.discard(game, events.Discard(side="corp", **named))
    return True


def _pay_to_trash(game: GameState, event: events.Trash, copy: Copy, by_access: bool) -> None:
    card, cost = copy.public, event.paid
    granted = permits.use(game, RUNNER, "trash", copy) if by_access else None
    if cost is None:
        cost = 0
        if card and by_access:
            printed = number(card, "trash_cost")
            # A card may be what trashes one that has no trash cost, so cards hear of that too.
            price = payments.price(game, RUNNER, "trash", copy, printed or 0, granted)
            cost = 0 if printed is None else price
        if cost and (waiver := game.slips.in_doubt(RUNNER, "trash_cost")):
            game.slips.doubt([(RUNNER, "credits")], waiver)
    payments.pay(game, RUNNER, cost, f"to trash {title_of(card)}", "trash", copy)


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
        operations.trash(game, copy, CORP, CORP)
        archives.name_in_secret(game, event)
    else:
        discarding.discard_facedown(game, event)


def recheck_memory(game: GameState) -> None:
    """Room made before the next click is in time."""
    if game.memory_slip and game.memory_used <= game.memory_limit:
        game.slips.withdraw(game.memory_slip)
        game.memory_slip = None


def _named_corp_card(game: GameState, event: events.Trash, by_access: bool) -> Copy:
    if by_access:
        return runs.accessed(
            game, event, event.server or game.attacked or game.accessed_without_a_run
        )
    registered = facedown.labelled(game, event)
    if event.server or (registered and not registered.known):
        return facedown.turn_up(game, event, event.server)
    return registered or Copy()


def take_back(game: GameState, event: events.Return) -> None:
    pile = Place("discard", event.side)
    if copy := installed_copy(game, event) or facedown.public_copy(game, event, [pile]):
        is_counted = copy.place == pile and game.is_full and game.engine.unnamed_returns[event.side]
        operations.uninstall(game, copy, event.side)
        if is_counted:  # a card has said that one comes back, and this names it
            game.engine.unnamed_returns[event.side] -= 1
            return
        game.players[event.side].hand += 1
        prompts.entered_by_hand(game, event.side, "hand", 1)


def derez(game: GameState, event: events.Derez) -> None:
    if (copy := installed_copy(game, event)) and _owner(copy) == CORP:
        operations.derez(game, copy)


def relocate(game: GameState, event: events.Relocate) -> None:
    if (copy := installed_copy(game, event)) is None or not copy.place.in_server:
        return
    board, was_at = game.board, copy.place
    index, there = board.at(*was_at).index(copy), board.at(was_at.area, event.to)
    to_index = len(there) - event.swaps if event.to_index is None else event.to_index
    other = there[to_index] if event.swaps and 0 <= to_index < len(there) else None
    if other and other is not copy:
        board.put(other, was_at, index)
    board.put(copy, Place(was_at.area, event.to), max(0, to_index))
    happen(game, "relocate", CORP, copy, event.to)
