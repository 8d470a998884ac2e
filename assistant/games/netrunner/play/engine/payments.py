"""What things cost, and whose credits pay. A shortfall is flagged, not refused."""

from collections.abc import Iterator

from assistant.common import words
from assistant.games.netrunner.cards.text import RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import lines, live, prompts, triggers, values, wording
from assistant.games.netrunner.play.engine.parts import Granted, Line, Prompt, Source, Step, Way
from assistant.games.netrunner.play.state import GameState, the

PUT_RIGHT = "Take it back, or correct the count."
UNSAID = "unsaid"  # the purpose of a bare `spend`
CREDITS = "hosted_credits"


def price(
    game: GameState, side: str, purpose: str, copy: Copy, printed: int, granted: Granted | None
) -> int:
    """Every discount and surcharge is summed here. What is left of a permit's stays in it."""
    engine = game.engine
    engine.leaned_on, engine.leaned_on_prompts = None, []
    total = printed
    for source, by in values.modifiers(game, purpose, copy):
        if by < 0 and total <= 0:
            continue
        said = wording.of_discount(-by)
        total += by * lines.remark(game, source.card, Step(side, "credits", -by, said))
    triggers.pass_on_doubt(game, {(side, "clicks" if purpose == "clicks" else "credits")})
    if granted:
        total, granted.discount = total - granted.discount, max(0, granted.discount - max(0, total))
    details = (purpose, "permitted") if granted else (purpose,)
    return triggers.happen(game, "price_due", side, copy, None, max(0, total), details).amount


def _funds(
    game: GameState, side: str, purpose: str, copy: Copy | None
) -> Iterator[tuple[Source, bool]]:
    """Cards whose credits could pay, and whether they surely may. A run's own come first."""
    found = [(s, rule) for s, rule in live.rules(game, "funds rules") if s.copy.counters[CREDITS]]
    found.sort(key=lambda pair: (pair[0].copy.place.area != "discard", not pair[1].purposes))
    for source, rule in found:
        if source.side != side:
            continue
        if purpose == UNSAID and rule.purposes:
            yield source, False
        elif purpose in (rule.purposes or (purpose,)) and values.value(
            game, rule.test, source.about(copy)
        ):
            yield source, True


def available(game: GameState, side: str, purpose: str, copy: Copy | None) -> int:
    hosted = {source.copy for source, _ in _funds(game, side, purpose, copy)}
    for_the_run = game.run_credits if side == RUNNER else 0
    return game.players[side].credits + for_the_run + sum(c.counters[CREDITS] for c in hosted)


def pay(
    game: GameState,
    side: str,
    credits: int,
    what_for: str,
    purpose: str = "other",
    copy: Copy | None = None,
) -> None:
    player, owed = game.players[side], credits
    if not credits:
        return
    if game.engine.line is None:
        game.note(f"{the(side)} paid {credits}" if side != game.active else f"paid {credits}")
    if side == RUNNER and (spent := game.spend_run_credits(owed)):
        lines.add(game, side, "run_credits", -spent, f"paid {spent} from bad publicity")
        owed -= spent
    for source, is_meant in list(_funds(game, side, purpose, copy)):
        if owed:
            owed -= _from_card(game, source, owed, owed if is_meant else owed - player.credits)
    if owed > player.credits:
        prompts.ask_about_untaken(game, side, "credits", owed - player.credits)
        had = words.count(player.credits + credits - owed, "credit")
        game.flag(
            side,
            "no-credits",
            "violation",
            f"{the(side)} needed {credits} {what_for}, and had {had}.",
            PUT_RIGHT,
            rests_on="credits",
            missed_click_explains=side == game.active,
        )
    lines.add(game, side, "credits", -min(owed, player.credits))
    player.credits = max(0, player.credits - owed)


def _from_card(game: GameState, source: Source, owed: int, wanted: int) -> int:
    """How many of its credits are spent: as many as are wanted, unless the player says."""
    most = min(owed, source.copy.counters[CREDITS])
    line = Line(lines.next_id(game, source.card.id), source.card, game.event_number)
    ways = {str(n): Way(f"pay {n or 'nothing'} from it") for n in range(min(most, 20) + 1)}
    prompt = Prompt(line.id, source.side, source.card, "Pay otherwise?", ways, optional=True)
    prompt.is_payment, ways[lines.UNDO] = True, Way("pay nothing from it", is_open=False)
    if answer := prompts.answered(game, prompt):
        spent = int(answer.option) if answer.option.isdecimal() else 0
    else:
        spent = max(0, min(most, wanted))
        ways.pop(str(spent), None)
        if most:
            prompts.leave_open(game, prompt)
    if spent:
        source.copy.counters[CREDITS] -= spent
        with lines.writing(game, line):
            lines.add(game, source.side, CREDITS, -spent, f"paid {spent} from it")
        triggers.happen(game, "funds", source.side, source.copy, amount=spent)
        triggers.happen(game, "counters", source.side, source.copy, details=(CREDITS,))
    return spent
