"""Choices and questions. Play never waits for one.

An answer may come at any later time, and the replay applies it at the moment of asking. Until
then a question leaves its counters unsure. A choice that nobody takes is declined.
"""

from dataclasses import replace

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import foresight, lines, wording
from assistant.games.netrunner.play.engine.parts import Line, Prompt, Reply, Source, Way
from assistant.games.netrunner.play.state import GameState

DECLINE = "no"
MOST_OPEN = 30
END_RUN = script.Do("end_run")
TURNS_FOR_CARD_COUNTERS = 2  # how long a question stays that puts no total in doubt


def answered(game: GameState, prompt: Prompt) -> Reply | None:
    answer = lines.answer_to(game, prompt.id, prompt.side)
    if answer is None or answer.option not in (*prompt.ways, DECLINE):
        return None
    way = prompt.ways.get(answer.option)
    said = (way.label or _foreseen(game, prompt, way).label) if way else "declined"
    verb = f"chose for {prompt.card.title}" if prompt.card else "said"
    game.engine.answered[answer.number] = f"{verb}: {said}"
    return answer


def put(game: GameState, prompt: Prompt) -> str | None:
    """Takes the answer, or the only way, and gives its key. Otherwise the prompt stays open."""
    if answer := answered(game, prompt):
        if answer.option in prompt.ways:
            take(game, prompt, answer.option, answer)
        return answer.option
    possible = [key for key, way in prompt.ways.items() if way.is_open]
    if len(possible) == 1 and not (prompt.optional or prompt.touches):
        way = prompt.ways[possible[0]]
        if way.source:
            game.resolve(game, way.effects, way.source)
        if prompt.next_pick:
            prompt.next_pick(possible[0])
        return possible[0]
    if possible:
        leave_open(game, prompt)
    return None


def _foreseen(game: GameState, prompt: Prompt, way: Way) -> Way:
    if way.source and not way.steps:
        way.steps = foresight.foresee(game, way.effects, way.source)
        way.label = way.label or wording.of_steps(way.steps, prompt.side) or "nothing"
    return way


def put_if_it_matters(game: GameState, prompt: Prompt) -> None:
    """That is, if some way changes a number."""
    if any(s.counter for way in prompt.ways.values() for s in _foreseen(game, prompt, way).steps):
        put(game, prompt)


def leave_open(game: GameState, prompt: Prompt) -> None:
    ways = [_foreseen(game, prompt, way) for way in prompt.ways.values() if way.is_open]
    steps = [step for way in ways for step in way.steps]
    prompt.touches |= foresight.touched(game, steps)
    is_set_off = any(step.counter in ("tags", "hosted_credits") for step in steps)
    for side, counter in prompt.touches:
        own = [step for step in steps if (step.side, step.counter) == (side, counter)]
        only_lowers = own and all(step.by < 0 and not step.later for step in own)
        if counter in ("credits", "clicks") and only_lowers and not is_set_off:
            prompt.only_lowers.add((side, counter))
    stamp(game, prompt)
    game.engine.prompts.append(prompt)


def stamp(game: GameState, prompt: Prompt) -> None:
    prompt.position, prompt.turn = max(game.engine.position, game.engine.seen_from), game.turn
    if game.run:
        prompt.run, prompt.encounter = game.run.number, game.encounter_number


def take(
    game: GameState,
    prompt: Prompt,
    key: str,
    answer: Reply | None = None,
    effects: script.Effects | None = None,
) -> None:
    """`effects` are what is left to do, if the players have entered the rest."""
    if prompt in game.engine.prompts:
        game.engine.prompts.remove(prompt)
    way = prompt.ways[key]
    if way.source:
        number = answer.number if answer else game.event_number
        line = Line(prompt.id, way.source.card, number, chosen=True)
        with lines.because_of(game, answer), lines.writing(game, line):
            game.resolve(game, way.effects if effects is None else effects, way.source)
            if prompt.next_pick:
                prompt.next_pick(key)


def play_goes_on(game: GameState) -> None:
    """What this very event or a later answer raised stays: nobody could have seen it."""
    engine = game.engine
    for prompt in engine.prompts:
        prompt.is_fresh &= prompt.position >= engine.position
        if prompt.optional and not (prompt.is_fresh or prompt.is_payment):
            engine.untaken.append(prompt)
        if prompt.optional and prompt.card and not prompt.is_fresh:
            raised = ((s.side, s.counter.replace("draw", "hand")) for s in prompt.steps if s.by > 0)
            reason = f"an untaken choice on {prompt.card.title}"
            engine.may_be_higher |= dict.fromkeys(raised, reason)
    engine.prompts[:] = [
        p for p in engine.prompts if p.is_fresh or p.still_stands or (p.touches and not p.optional)
    ]


def ask_about_untaken(game: GameState, side: str, counter: str, short: int) -> None:
    """A gain that was there for the taking may have been taken, and not tapped."""

    def gain(way: Way) -> int:
        own = [step.by for step in way.steps if (step.side, step.counter) == (side, counter)]
        return max(0, sum(own)) * way.is_open

    gains = {prompt: max(map(gain, prompt.ways.values())) for prompt in game.engine.untaken}
    if sum(gains.values()) < short:
        return
    for prompt in (prompt for prompt, most in gains.items() if most):
        game.engine.untaken.remove(prompt)
        prompt.optional, prompt.touches = False, {(side, counter)}
        prompt.question, prompt.ways[DECLINE] = "Was this done earlier?", Way("No")
        game.engine.prompts.append(prompt)


def turn_ends(game: GameState, side: str) -> None:
    for prompt in game.engine.prompts:
        if not any(step.counter == "next_clicks" for step in prompt.steps):
            prompt.touches.discard((side, "clicks"))
        if game.turn - prompt.turn >= TURNS_FOR_CARD_COUNTERS:
            prompt.touches -= {doubt for doubt in prompt.touches if doubt[1] == foresight.ON_CARDS}
    play_goes_on(game)
    for prompt in game.engine.prompts[:-MOST_OPEN]:  # nobody is answering them
        game.slips.doubt(prompt.touches, prompt.reason)
    del game.engine.prompts[:-MOST_OPEN]


def counted(game: GameState, side: str, counter: str) -> None:
    """A typed total holds whatever an open prompt would have changed."""
    game.engine.may_be_higher.pop((side, counter), None)
    game.engine.untaken = [p for p in game.engine.untaken if (side, counter) not in p.touches]
    for prompt in list(game.engine.prompts):
        if (side, counter) in prompt.touches:
            prompt.touches.remove((side, counter))
            if not (prompt.still_stands or prompt.touches):
                game.engine.prompts.remove(prompt)


def entered_by_hand(game: GameState, side: str, counter: str, by: int) -> bool:
    """A bare number that an open prompt offers is its answer."""
    same = {"hand": ("hand", "draw"), "draw": ("hand", "draw")}.get(counter, (counter,))
    for prompt, key, way in _fresh_ways(game):
        for step in way.steps:
            is_any = step.later and not step.by and (prompt.trace is None or counter != "credits")
            if step.side == side and step.counter in same and (step.by == by or is_any):
                moves = [one for one in way.effects if isinstance(one, script.Permit)]
                if is_any and counter == "credits":  # that was their discount
                    moves = [replace(permit, discount=0) for permit in moves]
                take(game, prompt, key, effects=tuple(moves))
                return True
    return False


def answered_by_moving(game: GameState, copy: Copy, to: tuple[str, ...]) -> bool:
    """Trashing a card, say, answers the question of which card is to be trashed."""
    for prompt, key, way in _fresh_ways(game):
        meant = {"that": way.source.that} if way.source and ":" in key else {}
        # A card may be trashed for other reasons than a choice that it only offers.
        if way.source and ("forfeited" in to or not prompt.optional):
            meant["self"] = way.source.copy
        sends = (one for one in way.effects if isinstance(one, script.Send))
        if any(meant.get(send.who) is copy and send.to in to for send in sends):
            take(game, prompt, key)
            return True
    return False


def answered_by_scoring(game: GameState, agenda: Copy) -> None:
    """It was short of advancements, so it is the card that they were to go on."""
    for prompt in list(game.engine.prompts):
        for key, way in prompt.ways.items():
            is_it = ":" in key and way.source is not None and way.source.that is agenda
            if is_it and any(step.counter == "advancement" and step.by > 0 for step in way.steps):
                take(game, prompt, key)
                break


def answered_by_trashing(game: GameState, side: str | None) -> bool:
    """An open choice whose cost is to trash some card is taken when its player trashes one."""
    for prompt, key, way in _fresh_ways(game):
        is_theirs = prompt.optional and prompt.side == side and way.is_open
        if is_theirs and any(step.words.startswith("trash a") for step in way.steps):
            take(game, prompt, key)
            return True
    return False


def _fresh_ways(game: GameState) -> list[tuple[Prompt, str, Way]]:
    """The newest prompt's first, each with its key."""
    return [(p, key, way) for p in reversed(_fresh(game)) for key, way in p.ways.items()]


def _fresh(game: GameState) -> list[Prompt]:
    return [
        p
        for p in game.engine.prompts
        if p.is_fresh and not p.is_payment and any(way.source for way in p.ways.values())
    ]


def withdraw_for(game: GameState, source: Source) -> list[script.Effects]:
    """The ways of that card's newest open prompt, which an `effect` event has answered."""
    for prompt in reversed(_fresh(game)):
        if prompt.card == source.card:
            game.engine.prompts.remove(prompt)
            return [way.effects for way in prompt.ways.values()]
    return []


def run_went(game: GameState, run: int, on: bool) -> None:
    """How the run went answers a question of whether it ended."""
    for prompt in _fresh(game):
        ending = [key for key, way in prompt.ways.items() if END_RUN in way.effects]
        if prompt.run != run or prompt.optional or not ending:
            continue
        others = [key for key, way in prompt.ways.items() if way.is_open and key not in ending]
        if on and len(others) == 1:
            take(game, prompt, others[0])
        elif not on and all(prompt.ways[key].effects == (END_RUN,) for key in ending):
            game.engine.prompts.remove(prompt)
