"""What some effects would do, without doing it: for a button's words, and for what is unsure."""

from collections.abc import Iterable, Iterator

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Doubt, Effect, Effects, Rule
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES
from assistant.games.netrunner.play.engine import live, wording
from assistant.games.netrunner.play.engine.parts import ACTIONS, OWNERS, Source, Step
from assistant.games.netrunner.play.engine.values import copy_of, side_of, value
from assistant.games.netrunner.play.state import GameState

ON_CARDS = "counters"  # worth a question, though no total is in doubt
_TOTALS = {
    **dict.fromkeys(("net", "meat"), ("hand",)),
    "core": ("hand", "core_damage"),
    "draw": ("hand", "deck"),
    "next_clicks": ("clicks",),
    "hosted_credits": ("credits", ON_CARDS),
    "target": ("points",),
    **dict.fromkeys(("virus", "power", "agenda", "hosted_cards"), (ON_CARDS,)),
}
_SETS_OFF = {
    "tags": ("tags", "tags_removed"),
    "hand": ("damage",),
    "bad_publicity": ("bad_publicity",),
}


def foresee(game: GameState, effects: Effects, source: Source, later: bool = False) -> list[Step]:
    """With `later`, the amounts aren't known yet, and both sides of each test count."""
    leaned = game.engine.leaned_on
    found = [step for effect in effects for step in _steps(game, effect, source, later)]
    game.engine.leaned_on = leaned
    return [step._replace(later=True) for step in found] if later else found


def touched(game: GameState, steps: Iterable[Step]) -> set[Doubt]:
    """With what those changes would set off, as a tag does for some identities."""
    found = _totals(steps)
    moments = (what for _, counter in found for what in _SETS_OFF.get(counter, ()))
    waiting = [pair for what in moments for pair in live.rules(game, f"when {what}")]
    return found.union(*(_totals(foresee(game, r.effects, s, later=True)) for s, r in waiting))


def _totals(steps: Iterable[Step]) -> set[Doubt]:
    changed = (step for step in steps if step.counter)
    return {(s.side, total) for s in changed for total in _TOTALS.get(s.counter, (s.counter,))}


def _steps(game: GameState, effect: Effect, source: Source, later: bool) -> Iterable[Step]:
    match effect:
        case script.If() if later:
            return foresee(game, effect.then + effect.otherwise, source, later)
        case script.If():
            passed = value(game, effect.test, source)
            return foresee(game, effect.then if passed else effect.otherwise, source)
        case script.Let():
            number = value(game, effect.value, source)
            steps = foresee(game, effect.effects, source.counting(number), later)
            times = number if effect.repeats and not later else 1
            return [step._replace(by=step.by * times) for step in steps] if times > 0 else []
        case script.Permit():
            return _permit(game, effect, source)
        case script.Later():
            return _rules(game, effect.rules, source)
        case script.Choose() | script.ChooseNumber() | script.ChooseCard() | script.Trace():
            return _choice(game, effect, source)
    return _plain(game, effect, source, later)


def _plain(game: GameState, effect: Effect, source: Source, later: bool) -> Iterator[Step]:
    match effect:
        case script.Change() | script.Pay():
            is_payment = isinstance(effect, script.Pay)
            by = value(game, effect.amount if isinstance(effect, script.Pay) else effect.by, source)
            if by or later:
                yield Step(side_of(effect.whose, source), effect.counter, -by if is_payment else by)
        case script.MoveCards():
            if (count := value(game, effect.amount, source)) or later:
                yield from moved(side_of(effect.whose, source), count, effect.source, effect.to)
        case script.Place():
            if (by := value(game, effect.by, source)) or later:
                yield Step(OWNERS.get(effect.counter, source.side), effect.counter, by)
        case script.Send():
            yield from _sent(game, effect, source)
        case script.Prevent():
            yield _prevented(game, effect, source)
        case script.Do() | script.Redirect() | script.Say():
            if words := wording.of_effect(effect):
                yield Step(source.side, "", 0, words)


def moved(side: str, count: int, source: str, to: str) -> list[Step]:
    """Worded once, by the hand if that is one of the two."""
    changes = [
        (zone, by) for zone, by in ((source, -count), (to, count)) if zone in ("hand", "deck")
    ]
    changes.sort(key=lambda change: change[0] != "hand")
    return [Step(side, *change, wording.SILENT * bool(n)) for n, change in enumerate(changes)]


def _sent(game: GameState, effect: script.Send, source: Source) -> Iterator[Step]:
    copy = copy_of(game, effect.who, source)
    yield Step(source.side, "", 0, wording.of_sending(effect.to, copy is source.copy))
    if effect.to in ("scored", "stolen", "forfeited"):
        side = {"scored": CORP, "stolen": RUNNER}.get(effect.to, source.side)
        yield Step(side, "points", 0, later=True)
    elif effect.to == "hand":
        yield Step(copy.public.side if copy and copy.public else CORP, "hand", 1, wording.SILENT)


def _prevented(game: GameState, effect: script.Prevent, source: Source) -> Step:
    due = source.happening
    amount = min(value(game, effect.amount, source), due.amount) if due else 0
    what = due.what if due else ""
    counter = {"price_due": "credits", "tags_due": "tags", "damage_due": "hand"}.get(what, "")
    by, said = -amount if counter == "tags" else amount, wording.of_preventing(what, amount)
    return Step(due.side if due else RUNNER, counter, by, said)


def _choice(
    game: GameState,
    effect: script.Choose | script.ChooseNumber | script.ChooseCard | script.Trace,
    source: Source,
) -> Iterator[Step]:
    if isinstance(effect, script.Trace):
        yield Step(source.side, "", 0, f"trace {value(game, effect.base, source)}")
        yield from (Step(side, "credits", 0, later=True) for side in SIDES)
        inner = [effect.then, effect.otherwise]
    elif isinstance(effect, script.Choose):
        inner = [option.effects for option in effect.options]
    else:
        inner = [effect.effects]
    # A number that is still to be chosen is worded as 1.
    at_one = source.counting(1) if isinstance(effect, script.ChooseNumber) else source
    ways = [wording.of_steps(foresee(game, one, at_one), source.side) for one in inner]
    if words := wording.of_choice(effect, ways):
        yield Step(source.side, "", 0, words)
    for effects in inner:
        yield from foresee(game, effects, source, later=True)


def _permit(game: GameState, permit: script.Permit, source: Source) -> Iterator[Step]:
    side, discount = side_of(permit.whose, source), value(game, permit.discount, source)
    yield Step(side, "", 0, wording.of_permit(permit, discount, value(game, permit.times, source)))
    if permit.move in ACTIONS:
        yield Step(side, "clicks", 1, later=True)
    if permit.discount != 0:
        yield Step(side, "credits", 0, later=True)
    if permit.move in ("install", "play") and permit.zones != ("hand",):
        yield Step(side, "hand", 0, later=True)
    yield from foresee(game, permit.then, source, later=True)
    yield from _rules(game, permit.rules, source)


def _rules(game: GameState, rules: tuple[Rule, ...], source: Source) -> Iterator[Step]:
    for rule in rules:
        if isinstance(rule, script.When):
            yield from foresee(game, rule.effects, source, later=True)
        elif isinstance(rule, script.Modifier):
            yield Step(source.side, "", 0, wording.of_modifier(rule, value(game, rule.by, source)))
