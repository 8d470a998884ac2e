"""Tells the cards in play what has happened."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.games.netrunner.cards.script import Doubt, Effects, When, leads_to
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import foresight, lines, live, values
from assistant.games.netrunner.play.engine.parts import Happening, Source
from assistant.games.netrunner.play.state import GameState

# Cards can set each other off without end. No real turn comes near these.
DEEPEST, MOST_WORK = 6, 2000


def happen(
    game: GameState,
    what: str,
    side: str,
    copy: Copy | None = None,
    server: str | None = None,
    amount: int = 0,
    details: tuple[str, ...] = (),
    user: Copy | None = None,
    only: Copy | None = None,
) -> Happening:
    """The active player's cards go first. `only` is for a card that was rezzed too late to hear."""
    engine, happening = game.engine, Happening(what, side, copy, server, amount, details, user)
    if game.run:
        happening.run, happening.encounter = game.run.number, game.encounter_number
    if only is None:
        engine.history[what].append(happening)
    waiting = listeners(game, happening)
    if not waiting or engine.depth > DEEPEST:
        return happening
    engine.depth += 1
    for source, rule in sorted(waiting, key=lambda pair: pair[0].side != game.active):
        if what == "encounter" and not (game.run and game.run.is_meeting_ice):
            break
        if only in (None, source.copy):
            _trigger(game, rule, source, happening)
    engine.depth -= 1
    return happening


def before_the_turn_is_ended(game: GameState, side: str, move: str) -> None:
    """Players make the move that a card gives at the end of the turn, and then end the turn."""
    for what in ("actions_end", "turn_ends"):
        happening = Happening(what, side)
        for source, rule in listeners(game, happening):
            if leads_to(rule.effects, move) and is_due(game, rule, source, happening):
                _trigger(game, rule, source, happening)
                game.engine.done_early.append((source.copy, rule))
                return


def listeners(game: GameState, happening: Happening) -> list[tuple[Source, When]]:
    key = f"when {happening.what}"
    return [*live.own_rules(game, happening.copy, key), *live.rules(game, key)]


def is_due(game: GameState, rule: When, source: Source, happening: Happening) -> bool:
    moment = rule.moment
    if not values.matches(game, moment, happening, source):
        return False
    if values.is_blank(game, source.copy) or (source.copy, rule) in game.engine.done_early:
        return False
    earlier = values.so_far(game, moment, moment.first, source) if moment.first else ()
    return all(one is happening for one in earlier)


def _trigger(game: GameState, rule: When, source: Source, happening: Happening) -> None:
    if rule.moment.yours and happening.side != source.side:
        return
    source = source.at(happening)
    with leaning(game, rule.effects, source):
        if is_due(game, rule, source, happening) and (
            line := lines.start(game, source.card, happening.what)
        ):
            with lines.writing(game, line):
                game.resolve(game, rule.effects, source)


@contextmanager
def leaning(game: GameState, effects: Effects, source: Source) -> Iterator[None]:
    """If the effects rest on something unsure, what they could change is unsure too."""
    engine = game.engine
    outer = engine.leaned_on, engine.leaned_on_prompts
    engine.leaned_on, engine.leaned_on_prompts = None, []
    yield
    if engine.leaned_on:
        steps = foresight.foresee(game, effects, source, later=True)
        pass_on_doubt(game, foresight.touched(game, steps))
    engine.leaned_on, engine.leaned_on_prompts = outer


def pass_on_doubt(game: GameState, doubts: set[Doubt]) -> None:
    engine = game.engine
    if engine.leaned_on and game.is_full:
        game.slips.doubt(doubts, engine.leaned_on)
        for question in engine.leaned_on_prompts:
            question.touches |= doubts
            question.only_lowers -= doubts
            if question not in engine.prompts:
                engine.prompts.append(question)
