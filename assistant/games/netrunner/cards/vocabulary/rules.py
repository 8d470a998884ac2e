"""The lines that a card's declaration is made of."""

from dataclasses import dataclass
from typing import Any, Final

from assistant.games.netrunner.cards.script import (
    Ability,
    Boosts,
    Breaks,
    Effect,
    Effects,
    Funds,
    Hosted,
    Modifier,
    Moment,
    Period,
    Permit,
    Purpose,
    Rule,
    Script,
    Subroutine,
    Value,
    When,
    Whose,
)
from assistant.games.netrunner.cards.vocabulary.effects import (
    FREE,
    end_run,
    host_it,
    may,
    pick,
    place,
    prevent,
    remember_as_host,
    run,
    skip_breach,
    spend_clicks,
    trash_self,
    until,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    ACTIVE,
    COUNTERS_CHANGED,
    INSTALLED,
    PLAYED,
    RUN_ENDS,
    SCORED,
    SUCCESSFUL_RUN,
    TURN_BEGINS,
    YOU_INSTALL,
    YOU_WOULD_PAY,
    only,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEMENTS,
    AGENDA,
    ALL,
    CREDITS,
    HOSTED_HERE,
    IS_ICE,
    IS_PROGRAM,
    IS_TARGET,
    OTHER,
    POWER,
    SUCCESSFUL,
    YOU,
    both,
    divided,
    hosted,
    how,
    is_a,
    minus,
    negative,
    no,
    several,
    times,
)

PLAY: Final = "play"
INSTALL: Final = "install"
REZ: Final = "rez"
TRASH: Final = "trash"
USE: Final = "ability"
ANY_NUMBER = 0  # of subroutines

Rules = tuple[Rule, ...]


@dataclass(frozen=True)
class Declaration:
    id: str
    rules: Rules
    by_hand: Script  # with no rules: only what is left out, and the doubts


def card(card_id: str, *lines: Rule | Rules | Script) -> Declaration:
    """Memory, link and a plain change of hand size are always read from the text.

    So are the subroutines, the ways to break and the ways to boost, if it gives none of that kind.
    """
    groups: list[Rules] = [several(line) for line in lines if not isinstance(line, Script)]
    left_out = next((line for line in lines if isinstance(line, Script)), Script())
    return Declaration(card_id, tuple(rule for group in groups for rule in group), left_out)


def no_counters(card_ids: str) -> list[Declaration]:
    """Cards whose irregular text changes nothing that we count."""
    return [card(card_id) for card_id in card_ids.split()]


def by_hand(reason: str, corp: str = "", runner: str = "", price: bool = False) -> Script:
    """For text that we can't model, with the counters that it could change.

    With `price`, it does so only as the card is paid for.
    """
    by_side = (("corp", corp), ("runner", runner))
    doubts = tuple((side, what) for side, names in by_side for what in names.split())
    return Script((), reason, doubts_price=doubts) if price else Script((), reason, doubts)


def when(moment: Moment, *effects: Effect, works: Any = "in_play") -> Rule:
    return When(moment, effects, works)


def when_any(moments: tuple[Moment, ...], *effects: Effect) -> Rules:
    return tuple(when(moment, *effects) for moment in moments)


def does(*effects: Effect) -> Rule:
    return when(PLAYED, *effects)


def runs(*rules: Rule, on: Any = ()) -> Rule:
    """For an event that only makes a run."""
    return does(run(*rules, on=on))


def on_success(*effects: Effect) -> Rule:
    return when(SUCCESSFUL_RUN, *effects)


def instead_of_breaching(*effects: Effect) -> Rule:
    return on_success(skip_breach, *effects)


def after_success(*effects: Effect) -> Rule:
    return when(only(RUN_ENDS, SUCCESSFUL), *effects)


def ability(
    *effects: Effect, user: Whose = YOU, during: Any = "any", works: Any = "in_play"
) -> Rule:
    return Ability(effects, 0, user, during, works)


def action(*effects: Effect, clicks: int = 1, user: Whose = YOU, works: Any = "in_play") -> Rule:
    return Ability(effects, clicks, user, works=works)


def sub(*effects: Effect, count: Value = 1) -> Rule:
    return Subroutine(effects, count)


def gives_sub(test: Value, *effects: Effect, first: bool = False) -> Rule:
    return Subroutine(effects, test, given=True, first=first)


ETR = sub(end_run)


def breaks(
    price: Value,
    count: int,
    *kinds: str,
    costs: Effect | Effects = (),
    then: Effect | Effects = (),
    test: Value = 1,
    interface: bool = True,
) -> Rule:
    return Breaks(price, count, kinds, several(costs), several(then), interface, test)


def bioroid(clicks: int = 1, *more: Effect) -> Rule:
    return breaks(0, clicks, costs=(spend_clicks(clicks), *more), interface=False)


def boosts(
    price: Value,
    by: Value,
    *costs: Effect,
    for_run: bool = False,
    test: Value = 1,
    adds: bool = True,
) -> Rule:
    return Boosts(price, by, costs, for_run, test, adds)


def loads(count: Value, counter: Hosted = CREDITS) -> Rule:
    return when(ACTIVE, place(counter, count))


def when_empty(*effects: Effect, counter: Hosted = CREDITS) -> Rule:
    return when(only(COUNTERS_CHANGED, how(counter), no(hosted(counter))), *effects)


trash_when_empty = when_empty(trash_self)


def powered(count: int) -> Rules:
    """It comes with power counters, and is trashed when they are gone."""
    return loads(count, POWER), when_empty(trash_self, counter=POWER)


def dividends(count: int, requirement: Value, per: int = 1) -> Rule:
    excess = divided(minus(ADVANCEMENTS, requirement), per)
    return when(SCORED, place(AGENDA, times(count, excess)))


def pays_for(*purposes: Purpose, test: Value = 1) -> Rule:
    """What its hosted credits are for. With no purposes, anything."""
    return Funds(purposes, test)


def recurring(count: int, *purposes: Purpose, test: Value = 1) -> Rules:
    refill = place(CREDITS, minus(count, hosted(CREDITS)))
    return when(ACTIVE, refill), when(TURN_BEGINS, refill), pays_for(*purposes, test=test)


def discount(by: Value, purpose: Purpose, *tests: Value) -> Rule:
    return surcharge(negative(by), purpose, *tests)


def surcharge(by: Value, purpose: Purpose, *tests: Value, works: Any = "in_play") -> Rule:
    return Modifier(purpose, by, test=both(*tests), works=works)


def costs_less(by: Value, purpose: Purpose) -> Rule:
    return own(purpose, negative(by))


def own(what: Any, by: Value) -> Rule:
    """The card's own "strength", "requirement", "worth", "memory_cost" or price."""
    return Modifier(what, by, itself=True)


def others(what: Any, by: Value, *tests: Value) -> Rule:
    """The same, for each card that passes the tests."""
    return Modifier(what, by, test=both(*tests))


def players(what: Any, by: Value, whose: Whose = YOU) -> Rule:
    """A player's "hand_size", "clicks_a_turn", "memory", "link" or "target"."""
    return Modifier(what, by, whose)


def hosted_on(test: Value = IS_ICE) -> Rule:
    return when(INSTALLED, pick(test, remember_as_host))


def hosts(test: Value = 1) -> Rules:
    """Programs, which then use no memory."""
    installed = only(YOU_INSTALL, OTHER, IS_PROGRAM, test)
    return when(installed, may(host_it)), others("memory_cost", -ALL, HOSTED_HERE)


def trashes_accessed(*costs: Effect, test: Value = 1) -> Rules:
    """It may be tapped before the card is trashed, or just after."""
    due = only(YOU_WOULD_PAY, how(TRASH), no(how("permitted")), test)
    free_trash = Permit("trash", discount=FREE)
    return ability(*costs, free_trash, during="run"), when(due, may(*costs, prevent()))


NON_AI_BREAKER = both(is_a("icebreaker"), no(is_a("ai")))


def strength_until(period: Period, by: Value) -> Effect:
    """Of "that" card: the ice that is being encountered, or the card that the moment is about."""
    return until(period, others("strength", by, IS_TARGET))


def any_subtype_until(period: Period) -> Effect:
    """Any breaker is offered, and the players know which they chose."""
    return until(period, others("every_subtype", 1, IS_TARGET))
