"""A number that the players enter, next to one just like it that a card has worked out."""

from itertools import takewhile

from assistant.cards.catalog import Card
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.engine import lines, prompts
from assistant.games.netrunner.play.engine.parts import DAMAGE_KINDS, Prompt, Step, Way
from assistant.games.netrunner.play.state import GameState


def repeats_a_card(game: GameState, side: str, counter: str, by: int) -> bool:
    """For a number that is being entered."""
    engine = game.engine
    recent = takewhile(lambda line: line.event == engine.last_number, reversed(engine.lines))
    alike = (line for line in recent if any(step[:3] == (side, counter, by) for step in line.steps))
    line = next(alike, None) if engine.last_number else None
    return line is not None and _is_the_same(game, line.card, side, counter, by)


def was_entered_first(game: GameState, side: str, counter: str, by: int) -> bool:
    """For damage or a payment that a card is about to force."""
    last, line = game.engine.last_event, game.engine.line
    if line is None or line.chosen:
        return False
    if isinstance(last, events.Damage):
        is_alike = (last.kind.replace("brain", "core"), last.amount) == (counter, by)
    elif isinstance(last, events.Spend):
        is_alike = (last.side, "credits", -last.amount) == (side, counter, by)
    else:
        return False
    return is_alike and _is_the_same(game, line.card, side, counter, by)


def _is_the_same(game: GameState, card: Card, side: str, counter: str, by: int) -> bool:
    """Damage is taken to be, and asked about. Anything else counts twice, until a tap says not."""
    if not game.is_full:
        return False
    is_damage = counter in DAMAGE_KINDS
    total, back = ("hand", by) if is_damage else (counter, -by)
    ways = {"same": Way("That number was this card's", steps=[Step(side, total, back)])}
    ways |= {"more": Way("It was more besides")} if is_damage else {}
    asked = lines.next_id(game, f"{card.id}.again")
    prompt = Prompt(asked, side, card, "Was that entered twice?", ways, optional=not is_damage)
    if answer := prompts.answered(game, prompt):
        return answer.option == "same"
    prompts.leave_open(game, prompt)
    return is_damage
