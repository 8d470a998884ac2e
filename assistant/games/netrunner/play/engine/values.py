"""Works out a script's numbers and tests."""

from collections.abc import Callable, Iterable
from math import prod
from typing import TYPE_CHECKING, Any

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Moment, Value
from assistant.games.netrunner.cards.text import (
    CORP,
    RUNNER,
    backs,
    opponent,
    printed_worth,
    subtypes,
    text,
)
from assistant.games.netrunner.play.board import (
    ARCHIVES,
    CENTRALS,
    NOWHERE,
    Copy,
    Place,
    can_be_advanced,
)
from assistant.games.netrunner.play.engine import live
from assistant.games.netrunner.play.engine.parts import Happening, Prompt, Source

if TYPE_CHECKING:
    from assistant.games.netrunner.play.state import GameState

LARGEST = 9999
DEEPEST = 12  # numbers that rest on numbers, within triggers within triggers
RUN_OUTCOMES = {"success", "failure", "breach", "pass"}
PILES = {
    "heap": Place("discard", RUNNER),
    "archives": ARCHIVES,
    "scored": Place("scored", CORP),
    "stolen": Place("scored", RUNNER),
}


def value(game: "GameState", given: Value, source: Source) -> int:
    return given if isinstance(given, int) else int(_READERS[given.word](game, given, source))


def side_of(whose: str, source: Source) -> str:
    if whose in (CORP, RUNNER):
        return whose
    return opponent(source.side) if whose == "opponent" else source.side


def copy_of(game: "GameState", who: str, source: Source) -> Copy | None:
    match who:
        case "self":
            return source.copy
        case "that":
            return source.that
        case "host":
            return source.copy.host
        case "target":
            return source.target
        case "ice":
            return game.faced_ice
        case "user":
            return source.happening.user if source.happening else None
    return game.players[source.side].identity_copy


def in_area(game: "GameState", area: str) -> list[Copy]:
    return game.board.at(*PILES[area]) if area in PILES else list(game.board.installed())


def discards(game: "GameState", side: str, but: Copy) -> list[Copy]:
    return [copy for copy in game.board.at("discard", side) if copy is not but]


def limit_of(game: "GameState", once: script.Once, source: Source) -> tuple[Copy, int, int]:
    run, encounter = game.run, game.encounter_number or game.engine.encounters + 1
    serial = {"run": run.number if run else 0, "encounter": encounter}.get(once.period, game.turn)
    return source.copy, once.key, serial


def modifiers(game: "GameState", what: str, copy: Copy) -> list[tuple[Source, int]]:
    """Each card that changes this number of that card's, and by how much."""
    found = [*live.own_rules(game, copy, what), *live.rules(game, what)]
    if not found or game.engine.depth > DEEPEST:
        return []
    game.engine.depth += 1
    at_work = (pair for pair in found if what == "blank" or not is_blank(game, pair[0].copy))
    sources = ((source.about(copy), rule) for source, rule in at_work)
    passing = [(s, value(game, rule.by, s)) for s, rule in sources if value(game, rule.test, s)]
    game.engine.depth -= 1
    return [(source, by) for source, by in passing if by]


def added_to(game: "GameState", what: str, copy: Copy) -> int:
    return sum(by for _, by in modifiers(game, what, copy))


def is_blank(game: "GameState", copy: Copy) -> bool:
    """Some card has taken away its abilities. Printed subroutines stay."""
    return bool(live.rules(game, "blank") and added_to(game, "blank", copy))


def added_for(game: "GameState", what: str, side: str) -> int:
    """What cards add to a player's number."""
    found = live.rules(game, what)
    if not found or game.engine.depth > DEEPEST:
        return 0
    game.engine.depth += 1
    total = sum(value(game, rule.by, s) for s, rule in found if side_of(rule.whose, s) == side)
    game.engine.depth -= 1
    return total


def requirement(game: "GameState", agenda: Copy) -> int:
    return agenda.printed("advancement_requirement") + added_to(game, "requirement", agenda)


def strength(game: "GameState", copy: Copy) -> int:
    changes = [by for _, by in modifiers(game, "strength", copy)]
    if added_to(game, "cannot_weaken", copy):
        changes = [by for by in changes if by > 0]
    total = copy.printed("strength") + sum(changes)
    if run := game.run:
        met = run.encounter
        total += run.boosts[copy] + (met.boosts[copy] if met and not met.is_over else 0)
    return total


def subroutines(game: "GameState", ice: Copy) -> list[tuple[Source, script.Effects]]:
    """Its own, and those that other cards give it."""
    card = ice.public
    own = [(Source(ice, card, ice), r) for r in game.script(card).rules] if card else []
    listed = [(s, r) for s, r in own if isinstance(r, script.Subroutine) and not r.given]
    listed += [(s.about(ice), r) for s, r in live.rules(game, "subroutine rules") if r.given]
    listed.sort(key=lambda pair: not pair[1].first)
    if game.engine.depth > DEEPEST:
        return []
    game.engine.depth += 1
    found = [(s, r.effects) for s, r in listed for _ in range(min(99, value(game, r.times, s)))]
    game.engine.depth -= 1
    return found


def matches(game: "GameState", moment: Moment, happening: Happening, source: Source) -> bool:
    if moment.yours and happening.side != source.side:
        return False
    if moment.itself and happening.copy is not source.copy:
        return False
    return bool(value(game, moment.test, source.at(happening)))


def so_far(game: "GameState", moment: Moment, period: str, source: Source) -> list[Happening]:
    engine, run = game.engine, game.run
    history = engine.runners_last_turn if period == "last_turn" else engine.history
    found: Iterable[Happening] = (one for what in moment.what for one in history.get(what, ()))
    if period == "run":
        found = (one for one in found if run and one.run == run.number)
    elif period == "encounter":
        now = game.encounter_number or -1
        found = (one for one in found if one.encounter == now)
    if engine.unknown_runs and RUN_OUTCOMES.intersection(moment.what):
        _lean_on_runs(game, period)
    if run and "pass" in moment.what:
        _lean_on(game, engine.unknown_servers.get(run.number))
    return [one for one in found if matches(game, moment, one, source)]


def _lean_on_runs(game: "GameState", period: str) -> None:
    for question in game.engine.unknown_runs:
        is_this_run = game.run is not None and question.run == game.run.number
        by_period = {"turn": question.turn == game.turn, "last_turn": question.turn < game.turn}
        if by_period.get(period, is_this_run):
            _lean_on(game, question)


def _lean_on(game: "GameState", question: Prompt | None) -> None:
    if question:
        game.engine.leaned_on = question.reason
        game.engine.leaned_on_prompts.append(question)


def _total(game: "GameState", total: script.Total, source: Source) -> int:
    side = side_of(total.whose, source)
    if reason := game.slips.in_doubt(side, total.counter):
        game.engine.leaned_on = reason
    return game.total(side, total.counter)


def _is_successful(game: "GameState", source: Source) -> bool:
    _lean_on_runs(game, "run")
    return bool(game.run and game.run.successful)


def _actions(game: "GameState") -> list[tuple[tuple[str, ...], Copy | None]]:
    """An ability is another action on another card."""
    taken = game.engine.history["action"]
    return [(one.details, one.copy if "ability" in one.details else None) for one in taken]


def _remotes(game: "GameState", iced: bool) -> int:
    board = game.board
    used = [s for s in board.servers if s not in CENTRALS and board.number_at("root", s)]
    return sum(not iced or board.number_at("ice", server) > 0 for server in used)


_FACTS: dict[str, Callable[["GameState", Source], int]] = {
    "number": lambda game, source: source.number,
    "amount": lambda game, source: source.happening.amount if source.happening else 0,
    "threat": lambda game, source: max(game.points(CORP), game.points(RUNNER)),
    "link": lambda game, source: game.link,
    "unused_memory": lambda game, source: max(0, game.memory_limit - game.memory_used),
    "your_turn": lambda game, source: game.active == source.side,
    "running": lambda game, source: game.is_running,
    "run_event": lambda game, source: game.is_running and game.run_event is not None,
    "run_is_ending": lambda game, source: bool(game.run and game.run.is_closing),
    "will_breach": lambda game, source: bool(game.run and game.run.breaches),
    "forfeited_already": lambda game, source: game.engine.unclaimed_forfeits[source.side],
    "has_mark": lambda game, source: game.engine.mark is not None,
    "discards": lambda game, source: (
        len(discards(game, source.side, but=source.copy)) + game.board.unseen_discards[source.side]
    ),
    "used_this_turn": lambda game, s: limit_of(game, script.Once("turn"), s) in game.engine.used,
    "used_this_run": lambda game, s: limit_of(game, script.Once("run"), s) in game.engine.used,
    "successful": _is_successful,
    "same_action": lambda game, source: sum(a == _actions(game)[-1] for a in _actions(game)),
    "different_actions": lambda game, source: len(set(_actions(game))),
    "facedown_in_archives": lambda game, source: game.board.facedown_at_least,
    "maybe_facedown_in_archives": lambda game, source: game.board.facedown_at_most,
    "types_in_archives": lambda game, source: len(
        {copy.public.type for copy in in_area(game, "archives") if copy.public}
    ),
    "remotes": lambda game, source: _remotes(game, iced=False),
    "iced_remotes": lambda game, source: _remotes(game, iced=True),
}


def _server(copy: Copy) -> str | None:
    """A trojan is where its host is, and a card that has left play is where it was."""
    spot = copy.host.spot if copy.host else copy.spot
    return spot.owner if spot.in_server else None


def _is_advanceable(copy: Copy) -> bool:
    """Some cards speak of another card "that can be advanced"."""
    if (card := copy.public) is None:
        return True
    own = text(card).replace("that can be advanced", "")
    return can_be_advanced(card.model_copy(update={"facts": {"text": own}}))


_FEATURES: dict[str, Callable[["GameState", Copy, Source], int]] = {
    "cost": lambda game, copy, source: copy.printed("cost"),
    "memory_cost": lambda game, copy, source: copy.printed("memory_cost"),
    "points": lambda game, copy, source: (copy.public and printed_worth(copy.public)) or 0,
    "worth": lambda game, copy, source: game.worth(copy),
    "requirement": lambda game, copy, source: requirement(game, copy),
    "discarded": lambda game, copy, source: (
        copy.place.area == "discard" or (copy.place == NOWHERE and not copy.known)
    ),
    "strength": lambda game, copy, source: strength(game, copy),
    "subroutines": lambda game, copy, source: len(subroutines(game, copy)),
    "exists": lambda game, copy, source: True,
    "self": lambda game, copy, source: copy is source.copy,
    "host": lambda game, copy, source: copy is source.copy.host,
    "hosted_here": lambda game, copy, source: copy.host is source.copy,
    "has_server": lambda game, copy, source: copy.chosen is not None,
    "target": lambda game, copy, source: copy is source.target,
    "faced": lambda game, copy, source: copy is game.faced_ice,
    "yours": lambda game, copy, source: copy.owner == source.side,
    "same_title": lambda game, copy, source: copy.public == source.card,
    "unique": lambda game, copy, source: bool(copy.public and copy.public.facts.get("is_unique")),
    "faceup": lambda game, copy, source: copy.faceup,
    "installed": lambda game, copy, source: copy.place.is_installed,
    "stolen": lambda game, copy, source: copy.place == PILES["stolen"],
    "advanceable": lambda game, copy, source: copy.spot.in_server and _is_advanceable(copy),
    "outermost": lambda game, copy, source: game.board.at(*copy.spot)[-1:] == [copy],
    "in_root": lambda game, copy, source: copy.spot.area == "root",
    "this_server": lambda game, copy, source: _server(copy) == (_server(source.copy) or ""),
    "attacked": lambda game, copy, source: _server(copy) == (game.attacked or ""),
    "hq": lambda game, copy, source: _server(copy) == "hq",
    "archives": lambda game, copy, source: _server(copy) == "archives",
    "remote": lambda game, copy, source: (_server(copy) or "").startswith("remote"),
    "installed_this_turn": lambda game, copy, source: copy.installed_turn == game.turn,
    "advanced_this_turn": lambda game, copy, source: copy.advanced_turn == game.turn,
}


def _of(game: "GameState", asked: script.Of, source: Source) -> int:
    if game.engine.unnamed_hosts and asked.name != "exists":
        is_about_host = "host" in (asked.who, asked.name) or asked.name == "this_server"
        _lean_on(game, game.engine.unnamed_hosts.get(source.copy) if is_about_host else None)
    if (copy := copy_of(game, asked.who, source)) is None:
        return 0
    if feature := _FEATURES.get(asked.name):
        return feature(game, copy, source)
    if asked.name == "flipped":
        waiting = (p for p in game.engine.prompts if (source.side, "flipped") in p.touches)
        _lean_on(game, next((prompt for prompt in waiting if not prompt.optional), None))
    return copy.counters[asked.name] or copy.had[asked.name]


def _is(game: "GameState", asked: script.Is, source: Source) -> bool:
    if (copy := copy_of(game, asked.who, source)) is None:
        return False
    if copy.public is None:
        return "ice" in asked.kinds and copy.spot.area == "ice"
    if copy.counters["flipped"]:
        return any(kind in subtypes(back) for back in backs(copy.public) for kind in asked.kinds)
    return copy.is_a(*asked.kinds)


def _at(game: "GameState", asked: script.At, source: Source) -> bool:
    happening = source.happening
    server = game.attacked if happening is None or happening.server is None else happening.server
    if server == "":
        game.engine.leaned_on = "a run whose server was not entered"
        _lean_on(game, game.engine.unknown_servers.get(happening.run if happening else 0))
    if not server:
        return False
    named = {"this": _server(source.copy), "chosen": source.copy.chosen, "mark": game.engine.mark}
    for name, whose in (("mark", None), ("chosen", source.copy)):
        if name in asked.servers:
            _lean_on(game, game.engine.unnamed_servers.get(whose))
    if "this" in asked.servers:
        _lean_on(game, game.engine.unnamed_hosts.get(source.copy))
    return any(
        server.startswith("remote") if one == "remote" else server == named.get(one, one)
        for one in asked.servers
    )


def _how(game: "GameState", asked: script.How, source: Source) -> bool:
    return any(one in source.happening.details for one in asked.details if source.happening)


def _cards(game: "GameState", asked: script.Cards, source: Source) -> int:
    if asked.area == "heap" and game.board.unseen_discards[RUNNER]:
        game.engine.leaned_on = "cards in the heap that were not named"
    return sum(value(game, asked.each, source.about(copy)) for copy in in_area(game, asked.area))


def _happened(game: "GameState", asked: script.Happened, source: Source) -> int:
    found = so_far(game, asked.moment, asked.period, source)
    return sum(value(game, asked.each, source.at(one)) for one in found)


_MATH: dict[str, Callable[[Any], int]] = {
    "sum": sum,
    "times": prod,
    "least": min,
    "most": max,
    "all": all,
    "any": any,
    "no": lambda values: not any(values),
    "divide": lambda values: next(values) // max(1, next(values, 1)),
    "at_least": lambda values: next(values) >= next(values, 1),
}


def _math(game: "GameState", asked: script.Math, source: Source) -> int:
    result = _MATH[asked.op](value(game, one, source) for one in asked.values)
    return max(-LARGEST, min(LARGEST, result))


_READERS: dict[str, Callable[["GameState", Any, Source], int]] = {
    "total": _total,
    "fact": lambda game, asked, source: _FACTS[asked.name](game, source),
    "of": _of,
    "is": _is,
    "at": _at,
    "how": _how,
    "cards": _cards,
    "happened": _happened,
    "math": _math,
}
