"""Each thing that a card does gets a line in the log, which an answer can undo."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.cards.catalog import Card
from assistant.games.netrunner.play.engine.parts import Line, Reply, Step
from assistant.games.netrunner.play.state import GameState

UNDO = "undo"


def next_id(game: GameState, name: str) -> str:
    """It holds no event's number, and nothing that rests on a hidden card."""
    stem = f"{game.turn}.{game.run.key if game.run else ''}.{name}"
    game.engine.ids[stem] += 1
    return f"{stem}.{game.engine.ids[stem]}"


def answer_event(asked: str, side: str, option: str) -> dict[str, str]:
    return {"type": "answer", "side": side, "prompt": asked, "option": option}


def answer_to(game: GameState, asked: str, side: str) -> Reply | None:
    """A player's own device answers only for that player."""
    found = game.engine.answers.get((asked, side))
    if found and found.position > game.engine.position and found.entered_by in (None, side):
        return found
    return None


@contextmanager
def because_of(game: GameState, answer: Reply | None) -> Iterator[None]:
    """What follows from an answer is logged under it, and is first seen when it is given."""
    engine = game.engine
    outer = game.event_number, engine.seen_from
    if answer:
        game.event_number = answer.number
        engine.seen_from = max(engine.seen_from, answer.position)
    yield
    game.event_number, engine.seen_from = outer


def start(game: GameState, card: Card, cause: str) -> Line | None:
    """None if the table has undone what the card is about to do."""
    line = Line(next_id(game, f"{card.id}.{cause}"), card, game.event_number)
    answer = answer_to(game, line.id, card.side)
    if answer and answer.option == UNDO:
        game.engine.answered[answer.number] = f"undid {card.title}"
        return None
    return line


def chosen(game: GameState, card: Card) -> Line:
    """For what a card does because a player entered it."""
    return Line(next_id(game, card.id), card, game.event_number, chosen=True)


@contextmanager
def writing(game: GameState, line: Line) -> Iterator[None]:
    engine = game.engine
    outer, engine.line = engine.line, line
    engine.lines.append(line)
    yield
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
