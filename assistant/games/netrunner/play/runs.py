"""Runs, step by step or not, and the cards that they reach."""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.script import leads_to
from assistant.games.netrunner.cards.text import CORP, RUNNER, text
from assistant.games.netrunner.play import archives, costs, events, facedown
from assistant.games.netrunner.play.board import ARCHIVES, CENTRALS, Copy, Place, server_title
from assistant.games.netrunner.play.engine import permits, running
from assistant.games.netrunner.play.engine.parts import OpenRun
from assistant.games.netrunner.play.state import GameState


def start(game: GameState, event: events.Run) -> None:
    run = game.run
    if run and run.is_implied and run.phase != "access" and run.server in ("", event.server):
        run.server, run.is_implied = event.server, False  # it is entered late
        return
    server = _as_permitted(game, event.server)
    if game.run or server is None:
        running.close(game)
    granted = costs.permit_for(game, RUNNER, "run")
    if granted is None:
        costs.spend_clicks(game, RUNNER, 1, f"ran on {server_title(event.server)}", "run")
    if game.engine.action:
        game.engine.action.server = event.server
    run = running.begin(game, server or event.server, granted)
    run.on_runners_word = event.entered_by == RUNNER


def _as_permitted(game: GameState, server: str) -> str | None:
    """Where the run begins. None if a card has paid for a run that this one can't be."""
    permit = game.waiting_run if game.is_full else None
    if permit is None or not permit.servers or "mark" in permit.servers:
        return server
    if server.rstrip("0123456789") in permit.servers:
        return server
    leads_there = any(leads_to(getattr(rule, "effects", ()), server) for rule in permit.rules)
    return permit.servers[0] if leads_there and permit.servers[0] in CENTRALS else None


def may_jack_out(run: OpenRun) -> bool:
    if run.phase == "encounter":  # the ice has been dealt with, or one of its subroutines allows it
        met = run.encounter
        says_so = met and met.ice.public and "may jack out" in text(met.ice.public)
        return bool(met and (met.is_over or met.fired or says_so))
    return run.phase == "server" or (run.phase == "approach" and run.passed > 0)


def step(game: GameState, event: events.RunStep) -> None:
    # A run that a card has ended may be ended again by a tap, which says nothing of the next one.
    is_repeated = event.step == "end" and game.engine.ended_run_at == game.engine.last_move
    if (run := game.run if is_repeated else running.implied(game, None)) is None:
        return
    run.on_runners_word |= event.entered_by == RUNNER
    ahead = game.ice_ahead
    if event.step == "jack_out" and not may_jack_out(run):
        message = "the Runner jacked out at a point where that isn't allowed."
        advice = "It is allowed after passing a piece of ice, and before the access."
        game.flag(RUNNER, "jack-out", "warning", message, advice)
    if event.step == "continue" and running.end_aside(game, run):
        return
    if event.step == "jack_out" and game.is_full and run.encounter and run.encounter.is_over:
        running.pass_ice(game, run)
    if event.step in ("jack_out", "end") or (event.step, run.phase) == ("continue", "access"):
        permits.drop_spares(game)
        running.close(game, "left" if event.step == "jack_out" else "stopped")
    elif event.step == "success" or run.phase == "server":
        succeed(game, run, event)
    elif run.phase == "approach" and ahead and ahead[0].faceup and ahead[0].card:
        running.encounter(game, run)
    else:
        running.pass_ice(game, run)
    run.stepped = True


def succeed(game: GameState, run: OpenRun, event: events.Move) -> None:
    running.succeed(game, run)
    # The Runner mustn't be able to read Archives by entering a run and undoing it.
    is_vouched = not (run.on_runners_word or event.entered_by == RUNNER)
    if run.server == "archives" and is_vouched and run.phase == "access" and run.breaches:
        for copy in archives.turn_up(game):
            running.access(game, copy, "archives")


def accessed(game: GameState, event: events.CardMove, server: str | None) -> Copy:
    """The Corp card that the Runner is taking, counted out of wherever it was."""
    was_on = game.attacked
    if run := running.implied(game, server):
        succeed(game, run, event)
        server = (run.server or None) if server in (None, was_on) and not event.server else server
    if run and run.granted and run.granted.permit.accesses_elsewhere and not event.server:
        copy = facedown.turn_up(game, event, None, accessed=True)
    else:
        copy = _taken(game, event, server)
    running.access(game, copy, server, takes=True)
    return copy


def _taken(game: GameState, event: events.CardMove, server: str | None) -> Copy:
    board, card = game.board, game.card_of(event)
    if server is None:
        game.slips.doubt([(CORP, "hand"), (CORP, "deck"), (CORP, "board")], "an unrecorded run")
    labelled = facedown.labelled(game, event)
    is_there = labelled and labelled.is_in_server(server)
    if not (isinstance(event, events.Trash) and event.uninstalled):
        if known := facedown.public_copy(game, event, [Place("root", server or "")]):
            return known
        if is_there or (server and (server not in CENTRALS or _is_in_root(game, event, server))):
            return facedown.turn_up(game, event, server, accessed=True)
    copy = facedown.public_copy(game, event, [ARCHIVES])
    if copy is None or (server != "archives" and not event.label):
        copy = Copy()
        count_out(game, server, card)
    return board.name(copy, card, event.label)


def _is_in_root(game: GameState, event: events.CardMove, server: str) -> bool:
    """An upgrade trashed at a central server is taken to be the one in its root, if one is."""
    card = game.card_of(event)
    has_hidden = bool(game.board.hidden_at("root", server))
    return event.slot is not None or (card is not None and card.type == "upgrade" and has_hidden)


def count_out(game: GameState, server: str | None, card: Card | None) -> None:
    corp = game.corp
    if server == "hq":
        corp.hand = max(0, corp.hand - 1)
    elif server == "rd" and corp.deck:
        corp.deck -= 1
    elif server == "archives":
        archives.take_out(game, card)
