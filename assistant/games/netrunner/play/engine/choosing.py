"""Turns a script's choices into prompts, with only the ways that can be paid for."""

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Effect, Effects
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play.board import CENTRALS, Copy, server_title
from assistant.games.netrunner.play.engine import lines, payments, prompts
from assistant.games.netrunner.play.engine.parts import Happening, Prompt, Source, Way
from assistant.games.netrunner.play.engine.values import copy_of, in_area, limit_of, side_of, value
from assistant.games.netrunner.play.state import GameState

LARGEST_CHOICE = 40
TRACE_SUCCEEDS, TRACE_FAILS = "successful", "unsuccessful"


def can_be_paid(game: GameState, effects: Effects, source: Source) -> bool:
    """Costs come first, so the first effect that is no cost ends the test."""
    leaned, verdict = game.engine.leaned_on, True
    for effect in effects:
        if (met := _is_met(game, effect, source)) is None:
            break
        verdict &= met
    game.engine.leaned_on = leaned
    return verdict


def _is_met(game: GameState, effect: Effect, source: Source) -> bool | None:
    """What rests on an unsure number may be possible."""
    game.engine.leaned_on = None
    match effect:
        case script.Needs():
            return bool(value(game, effect.test, source) or game.engine.leaned_on)
        case script.Once():
            return limit_of(game, effect, source) not in game.engine.used
        case script.Pay():
            return _can_pay(game, effect, source)
        case script.Place() if (by := value(game, effect.by, source)) < 0:
            copy = copy_of(game, effect.on, source)
            return copy is not None and copy.counters[effect.counter] >= -by
        case script.MoveCards(source="hand"):
            return _holds(game, side_of(effect.whose, source), value(game, effect.amount, source))
        case script.Permit(move="install" | "play", zones=("hand",)):
            return _holds(game, side_of(effect.whose, source), 1)
        case script.If(test=1):
            return can_be_paid(game, effect.then, source)
        case script.Send() | script.Say():
            return True
    return None


def _holds(game: GameState, side: str, cards: int) -> bool:
    return game.players[side].hand >= cards or bool(game.slips.in_doubt(side, "hand"))


def _can_pay(game: GameState, effect: script.Pay, source: Source) -> bool:
    side = side_of(effect.whose, source)
    purpose = "ability" if side == source.side else "other"
    has = game.players[side].clicks
    if effect.counter == "credits":
        has = payments.available(game, side, purpose, source.copy)
    amount = value(game, effect.amount, source)
    return has >= amount or bool(game.slips.in_doubt(side, effect.counter))


def _way(game: GameState, label: str, effects: Effects, source: Source) -> Way:
    return Way(label, source, effects, can_be_paid(game, effects, source))


def _prompt(
    game: GameState, source: Source, whose: str, question: str, ways: dict[str, Way], optional: bool
) -> Prompt:
    """It is numbered within its line, so that a late answer to another doesn't change its id."""
    line = game.engine.line
    assert line
    line.prompts += 1
    asked = f"{line.id}-{line.prompts}"
    return Prompt(asked, side_of(whose, source), source.card, question, ways, optional)


def choose(game: GameState, effect: script.Choose, source: Source) -> None:
    options = {str(n): option for n, option in enumerate(effect.options)}
    effects = [one for option in effect.options for one in option.effects]
    said = [one.text for one in effects if isinstance(one, script.Say)]
    if len(said) == len(effects):
        lines.say(game, "may " * effect.optional + " or ".join(said))  # no number hangs on it
        return
    _pick(game, effect, source, options, value(game, effect.picks, source))


def _pick(
    game: GameState,
    effect: script.Choose,
    source: Source,
    left: dict[str, script.Option],
    picks: int,
) -> None:
    if picks < 1:
        return
    ways = {key: _way(game, one.label, one.effects, source) for key, one in left.items()}
    if effect.in_order:
        ways = dict([(key, way) for key, way in ways.items() if way.is_open][:1])

    def next_pick(taken: str) -> None:
        _pick(game, effect, source, {k: one for k, one in left.items() if k != taken}, picks - 1)

    prompt = _prompt(game, source, effect.chooser, effect.question, ways, effect.optional)
    prompt.next_pick = next_pick
    prompts.put(game, prompt)


def choose_number(game: GameState, effect: script.ChooseNumber, source: Source) -> None:
    least = max(0, value(game, effect.least, source))
    most = min(value(game, effect.most, source), least + LARGEST_CHOICE)
    numbers = range(least, most + 1)
    ways = {str(n): _way(game, "", effect.effects, source.counting(n)) for n in numbers}
    question = effect.question or "How many?"
    prompts.put(game, _prompt(game, source, effect.chooser, question, ways, effect.optional))


def spot_of(game: GameState, copy: Copy) -> tuple[str, str]:
    """A key and a name for where it lies. Neither tells what a hidden card is."""
    area, owner = copy.place
    cards = game.board.at(area, owner)
    index = cards.index(copy)
    name = (
        copy.public.title if copy.public else "facedown ice" if area == "ice" else "facedown card"
    )
    if copy.place.in_server:
        name += f", {server_title(owner)}" + f" no. {index + 1}" * (len(cards) > 1)
    return f"{owner}:{area}:{index}", name


def choose_card(game: GameState, effect: script.ChooseCard, source: Source) -> None:
    each = (source.about(copy) for copy in in_area(game, effect.area))
    passing = [one for one in each if value(game, effect.test, one)]
    if effect.every:
        for one in passing:
            game.resolve(game, effect.effects, one)
        return
    spots = ((spot_of(game, one.that), one) for one in passing if one.that)
    ways = {key: _way(game, name, effect.effects, one) for (key, name), one in spots}
    prompt = _prompt(game, source, "you", "Which card?", ways, effect.optional)
    # The players may enter the move themselves, and a hidden card can't be seen to have gone.
    if any(isinstance(one, script.Send) for one in effect.effects) and any(
        one.that and not one.that.known for one in passing
    ):
        prompt.touches = {(CORP, "board")}
    is_open = prompts.put(game, prompt) is None and bool(ways)
    if script.Do("host") in effect.effects and not effect.optional:
        game.engine.unnamed_hosts.pop(source.copy, None)
        if is_open:
            game.engine.unnamed_hosts[source.copy], prompt.stands_for = prompt, source.copy


def choose_server(game: GameState, effect: script.ChooseServer, source: Source) -> None:
    if effect.is_mark and (game.engine.mark or game.engine.history["mark"]):
        return
    servers = list(CENTRALS) if effect.is_mark else game.board.servers
    ways = {server: Way(server_title(server)) for server in servers}
    question = "Which is the mark?" if effect.is_mark else "Which server?"
    prompt = _prompt(game, source, "you", question, ways, effect.optional)
    chosen = prompts.put(game, prompt)
    chosen = chosen if chosen in ways else None
    if effect.is_mark:
        game.engine.mark = chosen
        game.engine.history["mark"].append(Happening("mark", source.side))
    else:
        source.copy.chosen = chosen
    if chosen is None and not effect.optional:
        game.engine.unnamed_servers[None if effect.is_mark else source.copy] = prompt


def trace(game: GameState, effect: script.Trace, source: Source) -> None:
    """A `trace` event answers it with the credits spent. The ways are for when none is."""
    base = value(game, effect.base, source)
    won = base > game.link
    label = f"Nothing spent: {TRACE_SUCCEEDS if won else TRACE_FAILS}"
    ways = {
        TRACE_SUCCEEDS: Way(
            label if won else "Successful", source, (script.Do("traced"), *effect.then)
        ),
        TRACE_FAILS: Way("Unsuccessful" if won else label, source, effect.otherwise),
    }
    prompt = _prompt(game, source, CORP, f"Trace {base} against link {game.link}", ways, False)
    prompt.trace = base
    prompt.touches = {(CORP, "credits"), (RUNNER, "credits")}
    prompts.put(game, prompt)
