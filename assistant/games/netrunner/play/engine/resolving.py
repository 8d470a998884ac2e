"""Carries out a script's effects."""

from collections.abc import Callable
from typing import Any

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Effects
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import costs, endings, runs
from assistant.games.netrunner.play.board import Copy, Place
from assistant.games.netrunner.play.engine import (
    choosing,
    lines,
    live,
    operations,
    payments,
    permits,
    running,
    triggers,
    twice,
    wording,
)
from assistant.games.netrunner.play.engine.parts import Lasting, OpenRun, Source
from assistant.games.netrunner.play.engine.values import (
    added_for,
    added_to,
    copy_of,
    discards,
    limit_of,
    side_of,
    value,
)
from assistant.games.netrunner.play.state import GameState


def resolve(game: GameState, effects: Effects, source: Source) -> None:
    for effect in effects:
        game.engine.work += 1
        if game.engine.work < triggers.MOST_WORK:
            _EFFECTS[effect.word](game, effect, source)


def _change(game: GameState, effect: script.Change, source: Source) -> None:
    side, by = side_of(effect.whose, source), value(game, effect.by, source)
    if by and not twice.was_entered_first(game, side, effect.counter, by):
        operations.change(game, side, effect.counter, by, source.copy)


def _pay(game: GameState, effect: script.Pay, source: Source) -> None:
    side, amount = side_of(effect.whose, source), max(0, value(game, effect.amount, source))
    is_for_a_steal = source.happening is not None and source.happening.what == "steal"
    if is_for_a_steal and side == RUNNER and added_for(game, "steals_for_nothing", RUNNER):
        return
    if effect.counter == "clicks":
        costs.take_clicks(game, side, amount, f"paid for {source.card.title}")
        lines.add(game, side, "clicks", -amount)
        return
    if twice.was_entered_first(game, side, "credits", -amount):
        return
    is_own = side == source.side
    what_for, purpose = f"for {source.card.title}", "ability" if is_own else "other"
    payments.pay(game, side, amount, what_for, purpose, source.copy)
    if amount and not is_own:
        triggers.happen(game, "credits_lost", side, source.copy, None, amount, (side,))


def _move_cards(game: GameState, effect: script.MoveCards, source: Source) -> None:
    side, count = side_of(effect.whose, source), value(game, effect.amount, source)
    known = discards(game, side, but=source.copy) if effect.source == "discard" else []
    is_whole_pile = count >= len(known) + game.board.unseen_discards[side]
    operations.move_cards(game, side, count, effect.source, effect.to)
    for copy in known if is_whole_pile else ():
        game.board.remove(copy)


def _place(game: GameState, effect: script.Place, source: Source) -> None:
    if copy := copy_of(game, effect.on, source):
        operations.place(game, copy, effect.counter, value(game, effect.by, source), source.side)


def _send(game: GameState, effect: script.Send, source: Source) -> None:
    copy, to = copy_of(game, effect.who, source), effect.to
    if copy is None or (to in ("discard", "derezzed") and copy.place.area in ("discard", "scored")):
        return
    if to in ("derezzed", "facedown") and not copy.faceup:
        return
    owner = copy.owner
    lines.say(game, wording.of_sending(to, copy is source.copy))
    if game.run and copy in game.run.loose:
        runs.count_out(game, game.run.loose.pop(copy), copy.public)
    if to == "discard":
        operations.trashed_unasked(game, copy)
        operations.trash(game, copy, owner, source.side, "by_a_card")
        return
    game.engine.moved_itself.append((copy, to, game.turn))
    if to == "derezzed":
        operations.derez(game, copy)
    elif to == "facedown":
        game.board.turn(copy, faceup=False)
    else:
        _leave(game, copy, owner, to)


def _leave(game: GameState, copy: Copy, owner: str, to: str) -> None:
    side = copy.place.owner
    operations.uninstall(game, copy, owner)
    if to in ("elsewhere", "forfeited"):
        game.engine.gone.append(copy)
    if to in ("scored", "stolen"):
        copy.faceup = True
        game.board.put(copy, Place("scored", CORP if to == "scored" else RUNNER))
    elif to == "forfeited" and side in (CORP, RUNNER):
        triggers.happen(game, "forfeit", side, copy, details=(side,))
    elif to == "hand" or (to == "deck" and game.players[owner].deck is not None):
        operations.add(game, owner, to, 1)
        lines.add(game, owner, to, 1, wording.SILENT)


def _do(game: GameState, effect: script.Do, source: Source) -> None:
    run, what, line = game.run, effect.what, game.engine.line
    if what == "end_run" and run:
        # A run that the table says went on is ended only by a player's word.
        is_overruled = run.goes_on and not (line and line.chosen)
        if is_overruled or not triggers.happen(game, "end_due", CORP, amount=1).amount:
            return
    if what == "bypass" and (ice := game.faced_ice) and added_to(game, "cannot_bypass", ice):
        return
    lines.say(game, wording.of_effect(effect))
    if what == "purge":
        operations.purge(game)
    elif what in ("reveal", "traced"):
        triggers.happen(game, what, source.side)
    elif what == "win":
        endings.win_by_card(game, source.side)
    elif what == "encounter_it" and game.run and source.that:
        running.encounter(game, game.run, aside=source.that)
    elif game.run:
        _in_the_run(game, game.run, what)
    _on_the_board(game, what, source)


def _on_the_board(game: GameState, what: str, source: Source) -> None:
    board, copy = game.board, source.copy
    if what == "host":
        copy.host = source.that
    elif what == "take_on" and source.that:
        source.that.host = copy
    elif what == "swap_with_hidden":
        swapped = source.that or copy
        board.turn(board.name(swapped, None, None), faceup=False)
        swapped.known = False
        swapped.counters.clear()
    elif what == "claim_forfeit":
        game.engine.unclaimed_forfeits[source.side] -= 1
    elif what == "none_is_facedown":
        board.facedown_at_most = 0
    elif what == "all_are_facedown":
        for known in discards(game, CORP, but=copy):
            board.remove(known)
            board.add_unseen(CORP, 1)
        board.facedown_at_least = board.facedown_at_most = board.unseen_discards[CORP]


def _in_the_run(game: GameState, run: OpenRun, what: str) -> None:
    if what in ("end_run", "jack_out"):
        run.stepped = True
        running.close(game, "left")
    elif what == "bypass" and run.encounter and not run.encounter.bypassed:
        run.encounter.bypassed = True
        triggers.happen(game, "bypass", RUNNER, run.encounter.ice, run.server)
    elif what == "restart":
        running.restart(game, run)
    elif what == "encounter_again" and run.passed and run.phase == "approach":
        run.passed -= 1
        if game.ice_ahead:
            running.encounter(game, run)
    run.is_denied |= what == "deny_success"
    run.breaches &= what != "skip_breach"


def _redirect(game: GameState, effect: script.Redirect, source: Source) -> None:
    if game.run:
        game.run.server, game.run.passed = effect.server, game.board.number_at("ice", effect.server)
        if source.happening and source.happening.what in ("approach_server", "success_due"):
            source.happening.server = effect.server
        lines.say(game, wording.of_effect(effect))


def _prevent(game: GameState, effect: script.Prevent, source: Source) -> None:
    if due := source.happening:
        amount = max(0, min(due.amount, value(game, effect.amount, source)))
        due.amount -= amount
        lines.say(game, wording.of_preventing(due.what, amount))


def _once(game: GameState, effect: script.Once, source: Source) -> None:
    game.engine.used.add(limit_of(game, effect, source))


def _if(game: GameState, effect: script.If, source: Source) -> None:
    resolve(game, effect.then if value(game, effect.test, source) else effect.otherwise, source)


def _let(game: GameState, effect: script.Let, source: Source) -> None:
    number = value(game, effect.value, source)
    source = source._replace(target=source.that) if effect.targets else source
    for _ in range(min(number, permits.MOST_AT_ONCE) if effect.repeats else 1):
        resolve(game, effect.effects, source.counting(number))


def _permit(game: GameState, effect: script.Permit, source: Source) -> None:
    permits.grant(game, side_of(effect.whose, source), effect, source)


def _later(game: GameState, effect: script.Later, source: Source) -> None:
    holder = source._replace(target=source.that)
    game.engine.lasting += [Lasting(holder, rule, effect.until) for rule in effect.rules]
    live.changed(game)
    for rule in effect.rules:
        if isinstance(rule, script.Modifier):
            lines.say(game, wording.of_modifier(rule, value(game, rule.by, source)))


_EFFECTS: dict[str, Callable[[GameState, Any, Source], None]] = {
    "change": _change,
    "pay": _pay,
    "move_cards": _move_cards,
    "place": _place,
    "send": _send,
    "do": _do,
    "redirect": _redirect,
    "prevent": _prevent,
    "say": lambda game, effect, source: lines.say(game, effect.text),
    "needs": lambda game, effect, source: None,
    "once": _once,
    "if": _if,
    "let": _let,
    "choose": choosing.choose,
    "choose_number": choosing.choose_number,
    "choose_card": choosing.choose_card,
    "choose_server": choosing.choose_server,
    "trace": choosing.trace,
    "permit": _permit,
    "later": _later,
}
