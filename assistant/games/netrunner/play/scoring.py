"""Cards entering and leaving the score areas."""

import re
from collections import Counter

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import (
    CORP,
    RUNNER,
    SIDES,
    number,
    opponent,
    printed_worth,
    text,
)
from assistant.games.netrunner.play import costs, events, facedown, runs
from assistant.games.netrunner.play.board import ARCHIVES, RIG, Copy, Place
from assistant.games.netrunner.play.engine import payments, permits, prompts, triggers, values
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import show, title_of
from assistant.games.netrunner.play.state import GameState, the


def _already_scored(game: GameState, event: events.CardMove, side: str) -> bool:
    """One from the other score area was swapped by some effect, and is moved."""
    copy = game.board.labelled(event.label)
    if copy is None or copy.place.area != "scored":
        return False
    if copy.place.owner != side:
        game.board.put(copy, Place("scored", side))
        game.note("from the other score area")
    return True


def _elsewhere(game: GameState, event: events.CardMove) -> Copy:
    """A card that came to a score area by some effect, from wherever it was."""
    places = [*facedown.server_places(game), RIG, *(Place("discard", side) for side in SIDES)]
    copy = facedown.public_copy(game, event, places) or Copy()
    return game.board.name(copy, game.card_of(event), event.label)


def _check_is_agenda(game: GameState, card: Card | None, side: str) -> None:
    if card and card.type and printed_worth(card) is None:
        message = f"{card.title} went to {the(side)}'s score area, and it is no agenda."
        game.flag(side, "wrong-card", "warning", message, "Check the card and its label.")


def scores_itself(card: Card) -> bool:
    """As Quantum Predictive Model does, in the Runner's turn and with no advancement."""
    return card.type == "agenda" and bool(
        re.search(r"accesses .* add it to your score area", text(card))
    )


def score(game: GameState, event: events.Score) -> None:
    card = game.card_of(event)
    if _already_scored(game, event, CORP):
        return
    _check_is_agenda(game, card, CORP)
    is_scored = False  # rather than added to the score area
    if card and game.is_running and scores_itself(card):
        is_scored = not game.is_full
        copy = runs.accessed(game, event, event.server or game.attacked)
    elif card and card.type not in ("agenda", ""):
        in_server = event.server or game.board.labelled(event.label)
        is_installed = in_server and card.type != "operation"
        copy = (
            facedown.turn_up(game, event, event.server) if is_installed else _elsewhere(game, event)
        )
    elif (
        card
        and not _may_be_ready(game, card)
        and (granted := permits.use_or_assume(game, CORP, "score", Copy(card)))
    ):
        copy = game.board.name(Copy(), card, event.label)
        costs.take_card(game, CORP, copy, granted.permit.zones[0])
        permits.finish(game, granted, copy)
    else:
        is_scored = True
        if game.is_full and game.active == RUNNER and not game.engine.history["action"]:
            message = f"the Corp scored {title_of(card)} after its turn was ended."
            advice = "If it came first, add it there in the log."
            game.flag(CORP, "out-of-turn", "warning", message, advice)
        else:
            costs.take_the_turn(game, CORP, f"scored {title_of(card)}")
        copy = facedown.turn_up(game, event, event.server)
        if card:
            _check_advancement(game, copy, card)
    _enter(game, copy, CORP)
    show(game, event, CORP, "scored")
    if is_scored:
        happen(game, "score", CORP, copy, copy.spot.owner)


def _may_be_ready(game: GameState, card: Card) -> bool:
    needs = number(card, "advancement_requirement") or 0
    return any(
        copy.advancements >= max(1, needs)
        for copy in game.board.installed("root")
        if not copy.known
    )


def _check_advancement(game: GameState, copy: Copy, card: Card) -> None:
    for slot in ("root", "ice"):
        for other in game.board.hidden_at(slot, copy.place.owner):
            facedown.move_guessed(other, copy)
    is_typed = game.engine.counted_copies.get(copy) == game.turn
    if copy.advancements < values.requirement(game, copy) and not is_typed:
        prompts.answered_by_scoring(game, copy)
    game.engine.leaned_on = None
    has, needs = copy.advancements, values.requirement(game, copy)
    if has >= needs:
        return
    is_counted = is_typed and not game.engine.leaned_on
    triggers.pass_on_doubt(game, {(CORP, "advancement")})
    if not game.is_modelled(card) and "advancement requirement" in str(basics(card).unmodelled):
        game.slips.doubt([(CORP, "advancement")], card.title)
    game.flag(
        CORP,
        "under-advanced",
        "violation",
        f"{card.title} was scored with {words.count(has, 'advancement')}, and needs {needs}.",
        payments.PUT_RIGHT,
        rests_on="advancement",
        missed_click_explains=True,
        since=game.turn + 1 if is_counted else copy.installed_turn * game.is_full,
    )


def steal(game: GameState, event: events.Steal) -> None:
    card = game.card_of(event)
    if _already_scored(game, event, RUNNER):
        return
    _check_is_agenda(game, card, RUNNER)
    is_agenda = card is None or card.type in ("agenda", "")
    attacked = game.attacked if game.run or game.is_full else None
    server = event.server or attacked or game.accessed_without_a_run
    if is_agenda and not game.may_be_accessing and not game.slips.in_doubt(RUNNER, "clicks"):
        message = f"the Runner stole {title_of(card)}, but no run was recorded."
        game.flag(RUNNER, "no-run", "warning", message, "Add the run in the log.")
    if is_agenda or (card and card.side == CORP and game.run and not _is_discarded(game, event)):
        copy = runs.accessed(game, event, server)
    else:
        copy = _elsewhere(game, event)
    _enter(game, copy, RUNNER)
    show(game, event, RUNNER, "stole")
    if is_agenda:
        where = server or game.attacked or ""
        happen(game, "steal", RUNNER, copy, where, details=("by_runner", "corp_card"))
    else:
        prompts.entered_by_hand(game, RUNNER, "points", 0)


def _is_discarded(game: GameState, event: events.Steal) -> bool:
    return facedown.public_copy(game, event, [ARCHIVES]) is not None


def _enter(game: GameState, copy: Copy, side: str) -> None:
    game.board.remove(copy)
    copy.faceup = copy.known = True
    copy.had, copy.counters = Counter(advancement=copy.advancements), Counter()
    game.currents = []
    game.board.put(copy, Place("scored", side))
    if copy.card:
        game.point_cards.scored(copy.card)


def forfeit(game: GameState, event: events.Forfeit) -> None:
    if copy := facedown.public_copy(game, event, [Place("scored", event.side)]):
        game.board.remove(copy)
        if event.to_opponent:
            game.board.put(copy, Place("scored", opponent(event.side)))
        else:
            game.point_cards.forfeited(event.side, game.turn)
            game.engine.gone.append(copy)
            was_owed = prompts.entered_by_hand(game, event.side, "points", 0)
            game.engine.unclaimed_forfeits[event.side] += not was_owed
            happen(game, "forfeit", event.side, copy, details=(event.side,))
    else:
        title = title_of(game.card_of(event))
        message = f"{the(event.side)} forfeited {title}, which was not recorded in that score area."
        game.flag(event.side, "wrong-card", "warning", message, "Adjust the points by hand.")
