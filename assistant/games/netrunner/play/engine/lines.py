"""Each thing that a card does gets a line in the log, which an answer can undo."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.cards.catalog import Card
from assistant.games.netrunner.play.engine.parts import Line, Step
from assistant.games.netrunner.play.state import GameState

UNDO = "undo"


def next_id(game: GameState, name: str) -> str:
    """It holds no event's number, and nothing that rests on a hidden card."""
    stem = f"{game.turn}.{game.run.key if game.run else ''}.{name}"
    game.engine.ids[stem] += 1
    return f"{stem}.{game.engine.ids[stem]}"


def answer_to(game: GameState, asked: str, side: str) -> tuple[int, str] | None:
    """The event's number and its option. A player's own device answers only for that player."""
    found = game.engine.answers.get((asked, side))
    if found is None or found[0] <= game.engine.position or found[2].entered_by not in (None, side):
        return None
    game.engine.answer_positions[found[1]] = found[0]
    return found[1], found[2].option


@contextmanager
def because_of(game: GameState, answer: int | None) -> Iterator[None]:
    """What follows from an answer is logged under it, and is first seen when it is given."""
    engine = game.engine
    outer = game.event_number, engine.seen_from
    if answer:
        game.event_number = answer
        engine.seen_from = max(engine.seen_from, engine.answer_positions[answer])
    yield
    game.event_number, engine.seen_from = outer


def start(game: GameState, card: Card, cause: str) -> Line | None:
    """None if the table has undone what the card is about to do."""
    line = Line(next_id(game, f"{card.id}.{cause}"), card, game.event_number)
    answer = answer_to(game, line.id, card.side)
    if answer and answer[1] == UNDO:
        game.engine.answered[answer[0]] = f"undid {card.title}"
        return None
    return line


@contextmanager
def writing(game: GameState, line: Line) -> Iterator[Line]:
    engine = game.engine
    outer, engine.line = engine.line, line
    engine.lines.append(line)
    yield line
    engine.line = outer


def add(game: GameState, side: str, counter: str, by: int, words: str = "") -> None:
    if game.engine.line and (by or words):
        game.engine.line.steps.append(Step(side, counter, by, words))


def say(game: GameState, words: str) -> None:
    add(game, "", "", 0, words)


def remark(game: GameState, card: Card, step: Step) -> bool:
    """A line of one step, such as a discount. False if the table has undone it."""
    if line := start(game, card, "price"):
        line.steps.append(step)
        game.engine.lines.append(line)
    return line is not None
