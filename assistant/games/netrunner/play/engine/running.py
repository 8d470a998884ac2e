"""A run's progress. What the players skip over still happened, so its triggers are raised."""

from collections.abc import Iterable
from typing import Literal

from assistant.games.netrunner.cards.script import Doubt, leads_to
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play.board import Copy, Place, server_title
from assistant.games.netrunner.play.engine import (
    foresight,
    lines,
    live,
    operations,
    permits,
    prompts,
    triggers,
    values,
)
from assistant.games.netrunner.play.engine.parts import (
    Encounter,
    Granted,
    Happening,
    OpenRun,
    Prompt,
    Source,
    Way,
)
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.state import GameState

Close = Literal["unsaid", "stopped", "left"]  # by later play, by the Corp, or by jacking out
STOPPED = "stopped"


def begin(
    game: GameState, server: str, granted: Granted | None, question: Prompt | None = None
) -> OpenRun:
    engine = game.engine
    engine.runs += 1
    # Adding or undoing another run seldom changes it.
    key = lines.next_id(game, granted.source.card.id if granted and granted.source else server)
    phase: Literal["approach", "server"] = "approach" if game.board.at("ice", server) else "server"
    run = game.run = OpenRun(server, 0, phase, engine.runs, granted, key.partition("..")[2])
    live.run_or_permit_changed(game, granted)
    if question:
        engine.unknown_servers[run.number] = _left_unknown(game, question)
    happen(game, "run", RUNNER, server=server)
    run.credits = game.corp.extra["bad_publicity"]  # too late to pay for starting the run
    if game.run is run:
        _approach(game, run)
    return run


def implied(game: GameState, server: str | None, asks: bool = True) -> OpenRun | None:
    """The open run, or else the one that a card has paid for and that nobody entered."""
    if game.run or not game.is_full or (permit := game.waiting_run) is None:
        return game.run
    server = (None if permit.accesses_elsewhere and asks else server) or game.attacked
    question = _which_server(game) if asks and not server else None
    if question and (answer := prompts.answered(game, question)) and answer.option in question.ways:
        server, question = answer.option, None
    actions = game.engine.history["action"]
    if actions[-2:-1] and actions[-2].details == ("run",) and game.engine.unknown_runs and asks:
        game.slips.doubt([(RUNNER, "clicks")], "a run that may have been entered before its event")
    credits = game.waiting_run_credits
    run = begin(game, server or "", permits.use(game, RUNNER, "run"), question)
    run.credits, run.is_implied = credits, True
    return game.run


def _which_server(game: GameState) -> Prompt:
    ways = {server: Way(server_title(server)) for server in game.board.servers}
    text = f"Which server was run in turn {game.round}?"
    question = Prompt(lines.next_id(game, "server"), RUNNER, None, text, ways)
    unseen = _passing(game.board.installed("ice"), "")
    question.touches = _at_stake(game, [*unseen, Happening("approach_server", RUNNER, server="")])
    return question


def _left_unknown(game: GameState, question: Prompt) -> Prompt:
    """It is shown once something hangs on it."""
    prompts.stamp(game, question)
    if question.touches:
        game.engine.prompts.append(question)
    return question


def _approach(game: GameState, run: OpenRun) -> None:
    if ahead := game.ice_ahead:
        run.phase = "approach"
        happen(game, "approach", RUNNER, ahead[0], run.server)
        return
    run.phase = "server"
    if run.server and not run.has_arrived:
        run.has_arrived = True
        happen(game, "approach_server", RUNNER, server=run.server)


def encounter(game: GameState, run: OpenRun, aside: Copy | None = None) -> None:
    """Of the ice that is being approached, unless a card forces one with the ice `aside`."""
    game.engine.encounters += 1
    met = Encounter(aside or game.ice_ahead[0], game.engine.encounters)
    if aside:
        met.is_aside, met.interrupts = True, run.encounter
    else:
        run.phase = "encounter"
    run.encounter = met
    happen(game, "encounter", RUNNER, met.ice, run.server)
    met.subroutines = values.subroutines(game, met.ice)


def end_aside(game: GameState, run: OpenRun) -> bool:
    """Says whether there was such an encounter."""
    if not (run.encounter and run.encounter.is_aside):
        return False
    met = run.encounter
    happen(game, "encountered", RUNNER, met.ice, run.server)
    run.encounter = met.interrupts
    end_aside(game, run)
    return True


def _end_encounter(game: GameState, run: OpenRun) -> None:
    end_aside(game, run)
    if run.encounter:
        happen(game, "encountered", RUNNER, run.encounter.ice, run.server)
        operations.end_of(game, "encounter")
        met, run.encounter = run.encounter, None
        if met and game.is_full and not (met.broken or met.fired or met.bypassed):
            _offer_subroutines(game, met)


def _offer_subroutines(game: GameState, met: Encounter) -> None:
    """Nobody said that they were broken, or that they fired."""
    if (card := met.ice.public) is None:
        return
    every = (effect for _, effects in met.subroutines for effect in effects)
    effects = tuple(effect for effect in every if not leads_to((effect,), "end_run"))
    ways = {"0": Way("its subroutines fired", Source(met.ice, card, met.ice), effects)}
    asked = lines.next_id(game, f"{card.id}.fired")
    prompts.put_if_it_matters(game, Prompt(asked, CORP, card, "", ways, optional=True))


def pass_ice(game: GameState, run: OpenRun) -> None:
    end_aside(game, run)
    ahead = game.ice_ahead
    if run.phase == "approach" and ahead and ahead[0].faceup:
        encounter(game, run)
    if game.run is not run:
        return
    met = run.encounter.ice if run.encounter and game.is_full else ahead[0] if ahead else None
    _end_encounter(game, run)
    if game.run is run and met in game.ice_ahead:  # it may have been trashed as it was met
        run.passed += 1
        run.phase = "approach"
        details = ("rezzed",) * bool(met and met.faceup)
        happen(game, "pass", RUNNER, met, run.server, details=details)
    if game.run is run and not (run.encounter and run.encounter.ice is met):
        _approach(game, run)


def reach(game: GameState, run: OpenRun, ice: Copy | None) -> None:
    """The table says that the Runner has come to this ice, or with None, past all of it."""
    end_aside(game, run)
    if ice and ice not in game.ice_ahead:  # some effect has sent the Runner back
        _end_encounter(game, run)
        run.passed, run.phase = game.board.at("ice", run.server)[::-1].index(ice), "approach"
    run.goes_on = True
    for _ in range(2 * len(game.ice_ahead) + 1):
        is_there = game.ice_ahead[:1] == ([ice] if ice else [])
        if game.run is not run or (is_there and (not run.encounter or run.encounter.ice is ice)):
            break
        pass_ice(game, run)
        prompts.run_went(game, run.number, on=True)
    run.goes_on = False


def meet(game: GameState, run: OpenRun, ice: Copy) -> Encounter | None:
    reach(game, run, ice)
    if game.run is run and run.encounter is None and game.ice_ahead[:1] == [ice]:
        encounter(game, run)
    return run.encounter if game.run is run else None


def restart(game: GameState, run: OpenRun) -> None:
    _end_encounter(game, run)
    run.passed, run.has_arrived = 0, False
    _approach(game, run)


def succeed(game: GameState, run: OpenRun) -> None:
    if run.phase == "access":
        return
    reach(game, run, None)
    if game.run is run:
        run.goes_on = True
        _approach(game, run)
        prompts.run_went(game, run.number, on=True)
        run.goes_on = False
    if game.run is not run:
        return
    run.phase, run.passed = "access", game.board.number_at("ice", run.server)
    happen(game, "success_due", RUNNER, server=run.server)
    run.successful = not run.is_denied
    if run.successful:
        happen(game, "success", RUNNER, server=run.server)
    if game.run is run and run.breaches:
        _breach(game, run)


def _breach(game: GameState, run: OpenRun) -> None:
    board, server = game.board, run.server
    known = [copy for copy in board.at("root", server) if copy.public]
    others = {"hq": game.corp.hand, "rd": 1, "": 1}.get(server, 0)
    if server == "archives":
        known += board.at("discard", CORP)
        others = board.unseen_discards[CORP]
    is_any = bool(known or others or board.at("root", server))
    happen(game, "breach", RUNNER, server=server, amount=is_any)
    if server == "archives":
        board.facedown_at_least = board.facedown_at_most = 0
    for copy in known if game.is_full else ():
        if game.run is run and copy.public and live.own_rules(game, copy, "when access"):
            access(game, copy, server)
            run.shown.append(copy.public.id)


def access(game: GameState, copy: Copy, server: str | None, takes: bool = False) -> None:
    """A card that is shown and then stolen or trashed is accessed once."""
    run, card = game.run, copy.public
    if run is None or card is None or copy in run.accessed or not game.is_full:
        return
    run.accessed.add(copy)
    if takes and card.id in run.shown:
        run.shown.remove(card.id)
    else:
        happen(game, "access", RUNNER, copy, server or run.server)


def close(game: GameState, how: Close = "unsaid") -> None:
    """With nothing to say how it ended, that is asked, if any card cares."""
    if not game.is_full:
        game.run = None
        return
    # With nothing in the way, "the run ends" may have been tapped after the access.
    is_odd = how == STOPPED and game.run is not None and game.run.phase == "server"
    question = _question(game) if (how == "unsaid" and game.is_running) or is_odd else None
    answer = prompts.answered(game, question) if question else None
    if question and is_odd and not answer:
        _offer_success(game, question)
        question = None
    got_in = answer.option if answer and answer.option not in (STOPPED, prompts.DECLINE) else None
    run = implied(game, got_in, asks=False)
    if run is None or run.is_closing:
        return
    with (
        lines.because_of(game, answer),
        operations.catching_up(game, how == "unsaid"),
    ):
        if got_in:
            succeed(game, run)
        elif run.phase != "access":
            _stop(game, run, None if answer else question, how)
        if game.run is run:
            _finish(game, run, is_known=question is None or answer is not None)


def _question(game: GameState) -> Prompt | None:
    if game.run and (game.run.phase == "access" or game.run.is_closing):
        return None
    known = game.attacked
    servers = [known] if known else game.board.servers
    ways = {server: Way(f"Successful on {server_title(server)}") for server in servers}
    ways[STOPPED] = Way("Not successful")
    on = f" on {server_title(known)}" if known else ""
    text = f"Was the run{on} in turn {game.round} successful?"
    return Prompt(lines.next_id(game, "run"), RUNNER, None, text, ways)


def _offer_success(game: GameState, question: Prompt) -> None:
    assert game.run
    server, game.run.successful = game.run.server, True
    unseen = [Happening(what, RUNNER, server=server, amount=1) for what in ("success", "run_ends")]
    steps = [
        step
        for happening in unseen
        for source, rule in triggers.listeners(game, happening)
        if triggers.is_due(game, rule, source, happening)
        for step in foresight.foresee(game, rule.effects, source.at(happening))
    ]
    game.run.successful = False
    if server and any(step.counter for step in steps):
        question.ways, question.optional = {server: Way("It was successful", steps=steps)}, True
        prompts.leave_open(game, question)


def _stop(game: GameState, run: OpenRun, question: Prompt | None, how: Close) -> None:
    ahead = game.ice_ahead
    # There is no jacking out before the first ice, so it was met if it is rezzed.
    is_met = run.phase == "approach" and (run.passed == 0 or (how == STOPPED and run.stepped))
    if is_met and ahead and ahead[0].faceup:
        encounter(game, run)
    unseen = _passing(ahead[1:], run.server)
    if question:
        outcomes = ("approach_server",) * (not run.has_arrived) + ("success", "breach", "failure")
        unseen += [Happening(what, RUNNER, server=run.server, amount=1) for what in outcomes]
        question.touches = _at_stake(game, unseen)
        game.engine.unknown_runs.append(_left_unknown(game, question))
        return
    prompts.run_went(game, run.number, on=False)
    if not run.stepped:
        game.slips.doubt(_at_stake(game, unseen), "ice that the run may have reached")


def _passing(ice: Iterable[Copy], server: str) -> list[Happening]:
    """What would happen if the Runner got past those of them that are rezzed."""
    rezzed = (one for one in ice if one.faceup)
    return [Happening(what, RUNNER, x, server) for x in rezzed for what in ("encounter", "pass")]


def _at_stake(game: GameState, unseen: list[Happening]) -> set[Doubt]:
    steps = []
    for happening in unseen:
        for source, rule in triggers.listeners(game, happening):
            if not happening.server or triggers.is_due(game, rule, source, happening):
                steps += foresight.foresee(game, rule.effects, source.at(happening), later=True)
    return foresight.touched(game, steps)


def _finish(game: GameState, run: OpenRun, is_known: bool) -> None:
    run.is_closing = True
    _end_encounter(game, run)
    if is_known and run.phase != "access":
        happen(game, "failure", RUNNER, server=run.server)
    happen(game, "run_ends", RUNNER, server=run.server)
    operations.end_of(game, "run")
    game.run, game.engine.ended_run_at = None, game.engine.position
    live.run_or_permit_changed(game, run.granted)


def put_in_server(game: GameState, copy: Copy, place: Place, index: int | None) -> None:
    """Ice that comes in behind the Runner counts as passed."""
    game.board.put(copy, place, index)
    if game.is_full and (run := game.run) and place == Place("ice", run.server):
        from_outside = game.board.at(*place)[::-1].index(copy)
        run.passed += from_outside <= run.passed
