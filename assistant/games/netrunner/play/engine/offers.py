"""The buttons that a game offers now: each has its words, and the event that a tap sends."""

from collections.abc import Iterator
from typing import Any

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import (
    abilities,
    breaking,
    foresight,
    lines,
    permits,
    prompts,
    triggers,
    values,
    wording,
)
from assistant.games.netrunner.play.engine.parts import Encounter, Happening, Prompt, Source, Step
from assistant.games.netrunner.play.state import GameState

Json = dict[str, Any]
MOST_QUESTIONS = 8  # older ones come back as newer ones are answered


def _offer(kind: str, side: str, card: Card | None, label: str, event: Json, **more: Any) -> Json:
    said = f"{more['question']} {label}".strip() if kind == "question" else label
    text = f"{card.title}: {said}" if card else said
    named = {"card": card.id if card else None, "label": label, "text": text}
    return {"kind": kind, "side": side, **named, "event": event, "at": None, **more}


def place_of(game: GameState, copy: Copy | None) -> Json | None:
    """Where a page draws it."""
    if copy is None or copy not in (cards := game.board.at(*copy.place)):
        return None
    return {"area": copy.place.area, "owner": copy.place.owner, "index": cards.index(copy)}


def _pointer(game: GameState, source: Source) -> Json:
    at, fields = place_of(game, source.copy), {"card": source.card.id}
    if at and source.copy.place.in_server:
        return fields | {"server": at["owner"], "slot": at["area"], "index": at["index"]}
    return fields | ({"index": at["index"]} if at else {})


def offers(game: GameState) -> list[Json]:
    if not game.is_full:
        return []
    shown = [prompt for prompt in game.engine.prompts if is_current(game, prompt)]
    asked = [offer for prompt in shown[-MOST_QUESTIONS:] for offer in _answers(game, prompt)]
    return asked if game.finished else [*asked, *_at_the_ice(game), *_lent_subroutines(game)]


def is_current(game: GameState, prompt: Prompt) -> bool:
    """A choice at a piece of ice has gone once the Runner is past it."""
    is_past = prompt.encounter not in (0, game.encounter_number)
    return not (prompt.optional and is_past and prompt.position < game.engine.last_move)


def _answers(game: GameState, prompt: Prompt) -> Iterator[Json]:
    kind = "payment" if prompt.is_payment else "choice" if prompt.optional else "question"
    about = {"prompt": prompt.id, "question": prompt.question, "trace": prompt.trace}
    for key, way in prompt.ways.items():
        if way.is_open:
            event = lines.answer_event(prompt.id, prompt.side, key)
            at = place_of(game, way.source.that) if way.source and ":" in key else None
            yield _offer(kind, prompt.side, prompt.card, way.label, event, **about, at=at)
    if kind == "choice":
        event = lines.answer_event(prompt.id, prompt.side, prompts.DECLINE)
        yield _offer("decline", prompt.side, prompt.card, "No", event, **about)


def _at_the_ice(game: GameState) -> Iterator[Json]:
    """Once a piece of ice is dealt with, the next one's buttons pass it too."""
    met = game.encounter
    ahead = [ice for ice in game.ice_ahead if not (met and met.is_over and ice is met.ice)]
    if met and met.is_aside and not met.is_over:
        ahead = [met.ice]
    if not (ahead and (ice := ahead[0]).faceup and ice.public):
        return
    at = place_of(game, ice)
    if met is None or met.ice is not ice:
        if _changes_as_it_is_met(game, ice):
            event = {"type": "step", "step": "continue"}
            yield _offer("break", RUNNER, ice.public, "go on to meet it", event, at=at)
            return
        met = Encounter(ice, 0, values.subroutines(game, ice))
    yield from _breaks(game, met)
    yield from _subroutines(game, met, "subroutine")
    if met.left > 1 and not met.broken:
        event = {"type": "fire", **_pointer(game, Source(ice, ice.public))}
        yield _offer("subroutine", CORP, ice.public, "all fire", event, at=at)


def _changes_as_it_is_met(game: GameState, ice: Copy) -> bool:
    """Then the price of breaking it isn't known yet."""
    meeting = Happening("encounter", RUNNER, ice, ice.place.owner)
    for source, rule in triggers.listeners(game, meeting):
        steps = foresight.foresee(game, rule.effects, source.at(meeting))
        changes = any(s.counter in ("virus", "power") or "strength" in s.words for s in steps)
        if changes and triggers.is_due(game, rule, source, meeting):
            return True
    return False


def _breaks(game: GameState, met: Encounter) -> Iterator[Json]:
    """Each card's way to break all that it can, and its ways to break fewer."""
    spot, leading = place_of(game, met.ice) or {}, set()
    for count in range(met.left, 0, -1):
        best: dict[Copy, breaking.Plan] = {}
        for plan in sorted(breaking.plans(game, met.ice, count), key=lambda one: -one.credits):
            if breaking.is_possible(game, plan):
                best[plan.source.copy] = plan
        for copy, plan in best.items():
            cost = wording.of_steps(foresight.foresee(game, plan.effects, plan.source), RUNNER)
            label = f"break {words.count(count, 'subroutine')}: {cost or 'free'}"
            at = place_of(game, copy)
            event = {"type": "break", "card": plan.source.card.id, "subroutines": count}
            event |= {"server": spot.get("owner"), "ice": spot.get("index")}
            event |= {"index": at["index"]} if at and at["area"] == "rig" else {}
            kind = "break_fewer" if copy in leading else "break"
            leading.add(copy)
            yield _offer(kind, RUNNER, plan.source.card, label, event, at=at)


def _subroutines(game: GameState, met: Encounter, kind: str) -> Iterator[Json]:
    card, at = met.ice.public, place_of(game, met.ice)
    for number, (source, effects) in enumerate(met.subroutines if met.left else (), 1):
        if card and number not in met.fired:
            label = wording.of_steps(foresight.foresee(game, effects, source), CORP) or "no change"
            event = {"type": "fire", **_pointer(game, Source(met.ice, card)), "subroutine": number}
            yield _offer(kind, CORP, card, f"↳ {label}", event, at=at)


def _lent_subroutines(game: GameState) -> Iterator[Json]:
    if game.is_permitted(CORP, "fire"):
        for ice in game.board.installed("ice"):
            if ice.faceup and permits.lends(game, ice):
                yield from _subroutines(
                    game, Encounter(ice, 0, values.subroutines(game, ice)), "choice"
                )


def abilities_of(game: GameState, side: str, with_secrets: bool) -> list[Json]:
    found = []
    for source, number, rule in abilities.usable(game, with_secrets) if game.is_full else ():
        if values.side_of(rule.user, source) == side:
            clicks = [Step(side, "clicks", -rule.clicks)] if rule.clicks else []
            label = wording.of_steps(clicks + foresight.foresee(game, rule.effects, source), side)
            event = {"type": "use", "side": side, **_pointer(game, source), "ability": number}
            event |= {"ends_turn": True} if rule.clicks and side != game.active else {}
            at = place_of(game, source.copy)
            found.append(_offer("ability", side, source.card, label or "use it", event, at=at))
    return found
