"""Breaking subroutines, with the cost worked out, and letting them fire."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from assistant.common import words
from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Boosts, Breaks, Effects
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import events, facedown
from assistant.games.netrunner.play.board import RIG, Copy, Place
from assistant.games.netrunner.play.engine import choosing, lines, live, permits, running, values
from assistant.games.netrunner.play.engine.parts import Encounter, Source
from assistant.games.netrunner.play.engine.triggers import happen, pass_on_doubt
from assistant.games.netrunner.play.engine.values import value
from assistant.games.netrunner.play.state import GameState

MOST_USES = 30


@dataclass(frozen=True)
class Plan:
    """One card's way to break some subroutines."""

    source: Source
    rule: Breaks
    count: int
    credits: int
    costs: Effects  # besides credits
    boost: int = 0
    for_run: bool = False
    is_strong_enough: bool = True

    @property
    def effects(self) -> Effects:
        return (script.Pay(RUNNER, "credits", min(self.credits, 999)), *self.costs, *self.rule.then)


def plans(game: GameState, ice: Copy, count: int, user: Copy | None = None) -> Iterator[Plan]:
    """For each ability that fits this ice, whether or not it can be paid for."""
    for source, rule in live.rules(game, "breaks rules"):
        is_usable = source.side == RUNNER or source.copy is ice
        is_usable &= not values.is_blank(game, source.copy) and user in (None, source.copy)
        if is_usable and _fits(game, rule, source.about(ice).counting(count), ice):
            yield _plan(game, source.about(ice), rule, ice, count)


def _fits(game: GameState, rule: Breaks, source: Source, ice: Copy) -> bool:
    is_its_kind = not rule.kinds or ice.is_a(*rule.kinds)
    gains = ("every_subtype", *(f"gains_{kind}" for kind in rule.kinds))
    fits = is_its_kind or any(values.added_to(game, what, ice) > 0 for what in gains)
    return fits and bool(value(game, rule.test, source))


def _plan(game: GameState, source: Source, rule: Breaks, ice: Copy, count: int) -> Plan:
    uses = min(MOST_USES, ceil(count / rule.count) if rule.count > 0 else 1)
    extra = values.added_to(game, "break", source.copy) if rule.interface else 0
    price = value(game, rule.price, source.counting(count)) + extra
    credits, costs = uses * max(0, price), _times(rule.costs, uses)
    gap = values.strength(game, ice) - values.strength(game, source.copy) if rule.interface else 0
    if gap <= 0:
        return Plan(source, rule, count, credits, costs)
    ways = []
    for boost in game.script(source.card).rules:
        if isinstance(boost, Boosts) and value(game, boost.test, source):
            by = max(1, value(game, boost.by, source))
            times = min(MOST_USES, ceil(gap / by))
            paid = credits + times * max(0, value(game, boost.price, source))
            raised = _summed(_times(boost.costs, times) + costs)
            ways.append(
                Plan(source, rule, count, paid, raised, by * times * boost.adds, boost.for_run)
            )
    too_weak = Plan(source, rule, count, credits, costs, is_strong_enough=False)
    return min(ways, key=lambda plan: (not is_possible(game, plan), plan.credits), default=too_weak)


def _times(costs: Effects, uses: int) -> Effects:
    """Summed where they can be, so that they are tested and worded as one."""
    summed: list[script.Effect] = []
    for cost in costs:
        if isinstance(cost, script.Pay | script.MoveCards) and isinstance(cost.amount, int):
            summed.append(replace(cost, amount=cost.amount * uses))
        elif isinstance(cost, script.Place) and isinstance(cost.by, int):
            summed.append(replace(cost, by=cost.by * uses))
        elif uses > 1 and isinstance(cost, script.Send | script.Once):
            summed += [script.Needs(0), cost]
        else:
            summed += [cost] * uses
    return tuple(summed)


def _summed(costs: Effects) -> Effects:
    """Boosting and breaking may both take cards from the grip."""
    cards = [cost for cost in costs if isinstance(cost, script.MoveCards)]
    if len(cards) < 2:
        return costs
    total = replace(cards[0], amount=script.Math("sum", tuple(cost.amount for cost in cards)))
    return (total, *(cost for cost in costs if cost not in cards))


def is_possible(game: GameState, plan: Plan) -> bool:
    return plan.is_strong_enough and choosing.can_be_paid(game, plan.effects, plan.source)


def _encounter_with(game: GameState, ice: Copy | None) -> Encounter | None:
    """It moves the run on to that ice. Ice that some effect has the Runner meet leaves it be."""
    run = running.implied(game, ice.place.owner if ice and ice.place.in_server else None)
    if run and run.encounter and ice in (None, run.encounter.ice):
        return run.encounter
    if run and ice and ice in game.ice_ahead and ice.faceup and run.phase != "access":
        run.stepped = True
        return running.meet(game, run, ice)
    return Encounter(ice, 0, values.subroutines(game, ice)) if ice else None


def break_subroutines(game: GameState, event: events.Break) -> None:
    ice = _pointed_ice(game, event)
    met, card = _encounter_with(game, ice), game.card_of(event)
    if met is None or card is None:
        return
    if met.is_over and event.paid is None:
        game.note("nothing was left to break")
        return
    user = _user(game, event, met.ice)
    count = met.left if event.subroutines is None else event.subroutines
    found = list(plans(game, met.ice, count, user)) if user and count else []
    plan = min(found, key=lambda one: (not is_possible(game, one), one.credits), default=None)
    with lines.writing(game, lines.chosen(game, card)):
        lines.say(game, f"broke {words.count(count, 'subroutine')}")
        _pay_for(game, plan, event, met, Source(user or Copy(card), card))
    was_whole, met.broken = met.broken >= len(met.subroutines), met.broken + count
    if count:
        met.breakers.add(user)
        happen(game, "break", RUNNER, met.ice, amount=count, user=user)
    if met.broken >= len(met.subroutines) and not was_whole:
        alone = user if met.breakers == {user} else None
        happen(game, "fully_break", RUNNER, met.ice, user=alone)


def _pay_for(
    game: GameState, plan: Plan | None, event: events.Break, met: Encounter, source: Source
) -> None:
    effects = plan.effects if plan else ()
    if event.paid is not None:
        effects = (script.Pay(RUNNER, "credits", event.paid), *effects[1:])
    elif plan is None and game.is_full:
        game.slips.doubt([(RUNNER, "credits")], source.card.title)
    elif plan:
        _doubt_the_price(game, plan, met.ice)
    if plan:
        lasts = plan.for_run or values.added_to(game, "keeps_boosts", source.copy)
        (game.run.boosts if lasts and game.run else met.boosts)[source.copy] += plan.boost
    game.resolve(game, effects, plan.source if plan else source)


def _doubt_the_price(game: GameState, plan: Plan, ice: Copy) -> None:
    """If it rests on something unsure, such as whether an earlier run was successful."""
    game.engine.leaned_on, game.engine.leaned_on_prompts = None, []
    value(game, plan.rule.price, plan.source)
    for copy in (ice, plan.source.copy) if plan.boost else ():
        values.strength(game, copy)
    pass_on_doubt(game, {(RUNNER, "credits")})


def _pointed_ice(game: GameState, event: events.Break) -> Copy | None:
    cards = game.board.at("ice", event.server or game.attacked or "")
    if event.ice is not None and event.ice < len(cards) and cards[event.ice].public:
        return cards[event.ice]
    return game.faced_ice


def _user(game: GameState, event: events.Break, ice: Copy) -> Copy | None:
    card, identity = game.card_of(event), game.runner.identity_copy
    own = next((copy for copy in (ice, identity) if copy and copy.public == card), None)
    return own or facedown.public_copy(game, event, [RIG])


def fire(game: GameState, event: events.Fire) -> None:
    """With no number, every subroutine that hasn't fired does, until one ends the run."""
    faced = game.faced_ice
    is_faced = faced and faced.public == game.card_of(event) and event.index is None
    places = [Place("ice", server) for server in game.board.servers]
    if (ice := faced if is_faced else facedown.public_copy(game, event, places)) is None:
        return
    if event == game.engine.last_event and game.engine.ended_run_at == game.engine.last_move:
        game.note("counted already")
        return
    is_lent = permits.lends(game, ice) and permits.use(game, CORP, "fire", ice)
    met = (
        Encounter(ice, 0, values.subroutines(game, ice)) if is_lent else _encounter_with(game, ice)
    )
    run = game.run
    for number, (source, effects) in enumerate(met.subroutines if met else (), 1):
        is_meant = met and event.subroutine in (None, number) and number not in met.fired
        if met and is_meant and game.run is run and not game.finished:
            met.fired.add(number)
            line = lines.chosen(game, source.card)
            due = happen(game, "subroutine", CORP, ice, amount=1)
            with lines.writing(game, line):
                game.resolve(game, effects if due.amount else (), source)
