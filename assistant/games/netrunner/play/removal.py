"""Cards that leave the table or turn over, other than by being played or scored."""

from assistant.games.netrunner.cards.text import CORP, RUNNER, number
from assistant.games.netrunner.play import archives, events, facedown, runs
from assistant.games.netrunner.play.board import (
    CENTRALS,
    NOWHERE,
    RIG,
    Copy,
    Place,
    belongs_in,
    slot_for,
)
from assistant.games.netrunner.play.engine import (
    live,
    operations,
    payments,
    permits,
    prompts,
    running,
)
from assistant.games.netrunner.play.engine.parts import Happening
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import show, title_of
from assistant.games.netrunner.play.state import GameState

# By the type of an event, where a card may have sent itself.
SAME_MOVES = {
    "trash": ("discard", "elsewhere", "deck"),
    "discard": ("discard",),
    "return": ("hand",),
    "derez": ("derezzed",),
    "forfeit": ("forfeited",),
    "score": ("scored",),
    "steal": ("stolen",),
}


def installed_copy(game: GameState, event: events.CardMove) -> Copy | None:
    """A named card must be a known one. A facedown card is pointed at."""
    if event.is_named:
        return facedown.public_copy(game, event, [RIG, *facedown.server_places(game)])
    if event.server:
        return facedown.pointed_at(game, event)
    rig = game.board.at("rig", RUNNER)
    return rig[event.index] if event.index is not None and event.index < len(rig) else None


def _named_copy(game: GameState, event: events.CardMove) -> Copy | None:
    if isinstance(event, events.Forfeit):
        return facedown.public_copy(game, event, [Place("scored", event.side)])
    return installed_copy(game, event)


def was_done_already(game: GameState, event: events.Move) -> bool:
    """A card that has trashed itself, say, is often entered too when it is moved on the table."""
    if not isinstance(event, events.CardMove) or event.type not in SAME_MOVES:
        return False
    pointed = _named_copy(game, event) if game.engine.prompts else None
    if pointed and prompts.answered_by_moving(game, pointed, SAME_MOVES[event.type]):
        game.engine.moved_itself = [
            one for one in game.engine.moved_itself if one[0] is not pointed
        ]
        return True
    if (card := game.card_of(event)) is None:
        return False
    for moved in game.engine.moved_itself:
        copy, how, _ = moved
        is_from_hand = event.type == "discard" and not event.scanned
        if copy.public != card or how not in SAME_MOVES.get(event.type, ()) or is_from_hand:
            continue
        # With another copy in play, only the owner's entry that points at none is this one.
        is_another = installed_copy(game, event) not in (None, copy)
        is_by_the_other = event.type == "trash" and event.actor != card.side
        if (
            event.label == copy.label
            if event.label and copy.label
            else not (is_another and (is_by_the_other or event.index is not None))
        ):
            game.engine.moved_itself.remove(moved)
            game.board.name(copy, card, event.label or copy.label)
            game.note("counted already")
            return True
    return False


def _owner(copy: Copy) -> str:
    return RUNNER if copy.place == RIG else CORP


def trash(game: GameState, event: events.Trash) -> None:
    card, copy = game.card_of(event), None if event.uninstalled else installed_copy(game, event)
    if event.facedown and event.is_named and event.side == CORP and not _is_seen(game, event, copy):
        _trash_facedown(game, event)
        return
    owner = _owner(copy) if copy else RUNNER if card and card.side == RUNNER else CORP
    by_access = (
        event.side == RUNNER
        and owner == CORP
        and bool(game.is_running or game.accessed_without_a_run)
    )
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
    discard(
        game,
        events.Discard(
            side="corp", card=event.card, label=event.label, entered_by=event.entered_by
        ),
    )
    return True


def _pay_to_trash(game: GameState, event: events.Trash, copy: Copy, by_access: bool) -> None:
    card, cost = copy.public, event.paid
    granted = permits.use(game, RUNNER, "trash", copy) if by_access else None
    if cost is None:
        printed = number(card, "trash_cost") if card and by_access else None
        cost = (
            payments.price(game, RUNNER, "trash", copy, printed or 0, granted) if by_access else 0
        )
        cost *= printed is not None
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
        _discard_facedown(game, event)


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


def _is_discard_step(game: GameState, side: str) -> bool:
    return side == game.active and not game.players[side].clicks


def _count_out_of_hand(game: GameState, side: str) -> None:
    game.players[side].hand = max(0, game.players[side].hand - 1)
    if not _is_discard_step(game, side):  # it may be from the deck, or damage not yet recorded
        game.slips.doubt([(side, "hand"), (side, "deck")], "a card discarded by some effect")


def _discard_facedown(game: GameState, event: events.CardMove) -> None:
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
        _discard_facedown(game, event)
        return
    must_discard = _is_discard_step(game, side) and player.hand > game.hand_size(side)
    was_trashed = game.is_full and not must_discard and game.engine.unnamed_trash[side] > 0
    game.engine.unnamed_trash[side] -= was_trashed
    is_news = not board.unseen_discards[side] and not _is_discard_step(game, side)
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
        happen(game, Happening("trash_uninstalled", side, copy, amount=1, details=("named",)))
    elif must_discard:
        happen(game, Happening("discard", side, copy, amount=1))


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
    happen(game, Happening("relocate", CORP, copy, event.to))


def reveal(game: GameState, event: events.Reveal) -> None:
    server = event.server or (game.attacked if game.run else None)
    is_installed = _reveals_an_installed_card(game, event, server)
    copy = facedown.turn_up(game, event, server) if is_installed else None
    show(game, event, CORP, "revealed")
    happen(game, Happening("shown", CORP, copy))
    in_archives = (
        facedown.public_copy(game, event, [Place("discard", CORP)])
        if server == "archives"
        else None
    )
    _access_shown(game, event, copy or in_archives or Copy(game.card_of(event)), server)


def _access_shown(game: GameState, event: events.Reveal, copy: Copy, server: str | None) -> None:
    """A card that acts as it is accessed is shown for that reason. Others may only be exposed."""
    is_ambush = bool(live.own_rules(game, copy, "when access"))
    run = running.implied(game, server) if is_ambush else game.run
    if run and copy.public and (is_ambush or run.phase == "access") and copy not in run.accessed:
        if is_ambush:
            runs.succeed(game, run, event)
        if copy.place == NOWHERE:
            run.loose[copy] = server or run.server
        running.access(game, copy, server)
        run.shown.append(copy.public.id)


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
