"""Runs, step by step or not, and the cards that they reach."""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import CORP, RUNNER
from assistant.games.netrunner.play import archives, costs, events, facedown
from assistant.games.netrunner.play.board import CENTRALS, Copy, Place, server_title
from assistant.games.netrunner.play.showing import offer
from assistant.games.netrunner.play.state import GameState, OpenRun


def start(game: GameState, event: events.Run) -> None:
    costs.spend_clicks_on(game, RUNNER, "run", f"ran on {server_title(event.server)}")
    ice = game.board.at("ice", event.server)
    credits = game.corp.extra["bad_publicity"]
    game.run = OpenRun(event.server, credits, "approach" if ice else "server")
    game.run.on_runners_word = event.entered_by == RUNNER
    for copy in reversed(ice):  # for a table that skips the steps
        if copy.faceup and copy.card:
            offer(game, copy.card)


def ice_ahead(game: GameState, run: OpenRun) -> list[Copy]:
    """The ice still to be passed, the one being approached first."""
    return game.board.at("ice", run.server)[::-1][run.passed :]


def may_jack_out(run: OpenRun) -> bool:
    return run.phase == "server" or (run.phase == "approach" and run.passed > 0)


def step(game: GameState, event: events.RunStep) -> None:
    if (run := game.run) is None:
        return
    run.on_runners_word |= event.entered_by == RUNNER
    ahead, run.stepped = ice_ahead(game, run), True
    if event.step == "jack_out" and not may_jack_out(run):
        message = "the Runner jacked out at a point where that isn't allowed."
        advice = "It is allowed after passing a piece of ice, and before the access."
        game.flag(RUNNER, "jack-out", "warning", message, advice)
    if event.step in ("jack_out", "end") or (event.step, run.phase) == ("continue", "access"):
        game.run = None
    elif event.step == "success" or run.phase == "server":
        _succeed(game, run, event)
    elif run.phase == "approach" and ahead and ahead[0].faceup and ahead[0].card:
        run.phase = "encounter"
        offer(game, ahead[0].card)
    else:
        run.passed += bool(ahead)
        run.phase = "approach" if len(ahead) > 1 else "server"


def _succeed(game: GameState, run: OpenRun, event: events.Move) -> None:
    run.phase, run.passed = "access", game.board.number_at("ice", run.server)
    # The Runner mustn't be able to read Archives by entering a run and undoing it.
    if run.server == "archives" and not (run.on_runners_word or event.entered_by == RUNNER):
        archives.turn_up(game)


def accessed(game: GameState, event: events.CardMove, server: str | None) -> Copy:
    """The Corp card that the Runner is taking, counted out of wherever it was."""
    board, card = game.board, game.card_of(event)
    if game.run:
        _succeed(game, game.run, event)
    if server is None:
        game.slips.doubt([(CORP, "hand"), (CORP, "deck"), (CORP, "board")], "an unrecorded run")
    labelled = facedown.labelled(game, event)
    is_there = labelled and labelled.is_in_server(server)
    if not (isinstance(event, events.Trash) and event.uninstalled):
        if known := facedown.public_copy(game, event, [Place("root", server or "")]):
            return known
        if is_there or (server and (server not in CENTRALS or _is_in_root(game, event, server))):
            return facedown.turn_up(game, event, server, accessed=True)
    copy = facedown.public_copy(game, event, [Place("discard", CORP)])
    if copy is None or (server != "archives" and not event.label):
        copy = Copy()
        _count_out(game, server, card)
    return board.name(copy, card, event.label)


def _is_in_root(game: GameState, event: events.CardMove, server: str) -> bool:
    """An upgrade trashed at a central server is taken to be the one in its root, if one is."""
    card = game.card_of(event)
    has_hidden = bool(game.board.hidden_at("root", server))
    return event.slot is not None or (card is not None and card.type == "upgrade" and has_hidden)


def _count_out(game: GameState, server: str | None, card: Card | None) -> None:
    corp = game.corp
    if server == "hq":
        corp.hand = max(0, corp.hand - 1)
    elif server == "rd" and corp.deck:
        corp.deck -= 1
    elif server == "archives":
        archives.take_out(game, card)
