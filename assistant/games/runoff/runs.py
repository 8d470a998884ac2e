"""Runs, what they steal, and what damage does to a Runner."""

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.games.runoff import events, turns
from assistant.games.runoff.cards import is_character, short_title
from assistant.games.runoff.pieces import OpenRun, Player, Runner, Server
from assistant.games.runoff.state import Runoff


def run(game: Runoff, event: events.Run) -> None:
    player, corp = game.players[event.seat], game.corps[event.corp]
    server = corp.servers[event.server - 1]
    if _is_under_way(player.run, server, event.runner):
        game.tell("That run was recorded already.")
        return
    game.in_progress = True
    turns.abandon_run(game, player)
    turns.check_own_turn(game, player, "made a run")
    player.keep_stolen()
    usual = next(iter(player.ready(game.turn) or player.living or player.roster), None)
    runner = player.runner(event.runner) if event.runner else usual
    if runner is None:
        runner = Runner(game.header.card(event.runner or "A Runner"))
        message = f"{short_title(runner.card)} ran, but isn't on {game.name_of(player)}'s roster."
        advice = "If they were freed, record that run first."
        game.flag("not-on-roster", "warning", message, advice, player)
    else:
        _check_may_run(game, player, runner, is_named=bool(event.runner))
    runner.last_ran, player.lead = game.turn, runner
    player.run = OpenRun(runner, corp, server)


def _is_under_way(run: OpenRun | None, server: Server, runner: str | None) -> bool:
    """The player and the host may both tap one run."""
    return run is not None and run.server is server and runner == run.runner.card.id


def _check_may_run(game: Runoff, player: Player, runner: Runner, is_named: bool) -> None:
    """A turn may have passed unseen, and some cards give another run. Nothing undoes a death."""
    name = short_title(runner.card)
    if not runner.alive and not is_named:
        message = f"{game.name_of(player)} ran, but no living Runner of theirs is recorded."
        game.flag("not-on-roster", "warning", message, "Record the run that freed one.", player)
    elif runner.death_presumed:
        message = f"{name} made a run, but was taken to be the Runner that core damage killed."
        advice = "If another Runner was leading, undo the damage and give it to them."
        game.flag("dead-runner", "warning", message, advice, player)
    elif not runner.alive:
        advice = "Undo the run, or the damage if that was prevented."
        game.flag("dead-runner", "violation", f"{name} is dead, and made a run.", advice, player)
    elif runner.offline_through >= game.turn:
        message = f"{name} ran in turn {game.turn} while offline."
        game.flag("offline", "warning", message, "Undo it, unless a turn went unrecorded.", player)
    elif runner.last_ran == game.turn:
        message = f"{name} made a second run in turn {game.turn}."
        advice = "Each Runner has one run a turn. Undo it, unless a card allows it."
        game.flag("second-run", "warning", message, advice, player)


def run_end(game: Runoff, event: events.RunEnd) -> None:
    """A successful run steals all the Runner property in the server."""
    player = game.players[event.seat]
    ended, player.run = player.run, None
    if not event.successful:
        return
    if ended is None:
        message = f"{game.name_of(player)} got in, but no run of theirs was open."
        advice = "If its cards are still in a server on this page, record the run again."
        game.flag("unseen-run", "gap", message, advice, player)
        return
    loot, ended.server.loot = ended.server.loot, []
    goods = [copy for copy in loot if not is_character(copy.card)]
    player.stolen += goods
    if goods:
        game.tell(f"Stolen: {words.join(copy.card.title for copy in goods)}.")
    elif not loot:
        game.tell("The server was empty.")
    for copy in loot:
        if is_character(copy.card):
            _free(game, copy.card)


def _free(game: Runoff, character: Card) -> None:
    """A Runner joins their faction's player, whoever freed them."""
    if owner := game.owner_of(character):
        owner.roster.append(Runner(character))
        game.tell(f"{short_title(character)} is freed, and joins {game.name_of(owner)}.")
    else:
        game.tell(f"Nobody plays {short_title(character)}'s faction: set that card aside.")


def damage(game: Runoff, event: events.Damage) -> None:
    """Net or meat damage takes the lead Runner offline for as many turns. Core damage kills."""
    player = game.players[event.seat]
    usual = player.lead or next(iter(player.living), None)
    is_usual = not event.runner or (usual is not None and usual.card.id == event.runner)
    runner = usual if is_usual else player.runner(event.runner or "")
    if player.run and player.run.runner is runner:
        player.run = None
    if runner is None:
        message = f"A Runner took damage who is not on {game.name_of(player)}'s roster."
        game.flag("not-on-roster", "warning", message, "Nothing was changed.", player)
    elif event.kind in ("core", "brain"):
        runner.death_presumed = not event.runner and (runner.alive or runner.death_presumed)
        runner.alive = False
        game.tell(f"{short_title(runner.card)} is killed.")
    elif runner.alive:
        # Before the Corps have drawn, the owner's next turn is still this one.
        latest_turn = game.turn - (bool(game.due) and runner.last_ran < game.turn)
        runner.offline_through = max(runner.offline_through, latest_turn) + event.amount
        game.tell(f"{short_title(runner.card)} is offline until turn {runner.offline_through + 1}.")
