"""The rules that are at work now."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from assistant.games.netrunner.cards.script import Ability, Modifier, Rule, Script, When
from assistant.games.netrunner.cards.text import RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine.parts import AtWork, Granted, Source

if TYPE_CHECKING:
    from assistant.games.netrunner.play.state import GameState

Found = Sequence[tuple[Source, Any]]  # the key says which kind of rule they are


def keys_of(rule: Rule) -> tuple[str, ...]:
    if isinstance(rule, When):
        return tuple(f"when {what}" for what in rule.moment.what)
    return (rule.what,) if isinstance(rule, Modifier) else (f"{rule.word} rules",)


class Sorted:
    """A script's rules by key: those that need the card in play, and those about itself."""

    def __init__(self, script: Script) -> None:
        self.script = script
        # By their numbers in the script, which a `use` event gives.
        self.abilities = {n: r for n, r in enumerate(script.rules) if isinstance(r, Ability)}
        self.own: dict[str, list[Rule]] = {}
        self.by_place: dict[str, list[tuple[str, Rule]]] = {"in_play": [], "stolen": []}
        for rule in script.rules:
            works = getattr(rule, "works", "in_play").replace("persistent", "in_play")
            is_own = getattr(rule.moment if isinstance(rule, When) else rule, "itself", False)
            for key in keys_of(rule):
                if is_own:
                    self.own.setdefault(key, []).append(rule)
                elif works in self.by_place:
                    self.by_place[works].append((key, rule))


def rules(game: "GameState", key: str) -> Found:
    """Each key's are looked up at its first use, until other cards are at work."""
    engine = game.engine
    if engine.index_version != game.board.version:
        engine.index, engine.index_keys = {}, _by_key(game)
        engine.index_version = game.board.version
    if key not in engine.index_keys:
        return ()
    if key not in engine.index:
        engine.index[key] = [
            (source or Source(copy, card), rule)
            for source, card, copies, rule in engine.index_keys[key]
            for copy in copies
        ]
    return engine.index[key]


def changed(game: "GameState") -> None:
    """For a change to the rules at work that moves no card."""
    game.board.version += 1


def run_or_permit_changed(game: "GameState", *permits: Granted | None) -> None:
    if any(granted and granted.permit.rules for granted in permits):
        changed(game)


def own_rules(game: "GameState", copy: Copy | None, key: str) -> Found:
    if copy is None or (card := copy.public) is None:
        return ()
    return [(Source(copy, card, copy), rule) for rule in game.sorted_rules(card).own.get(key, ())]


def _by_key(game: "GameState") -> dict[str, list[AtWork]]:
    """By card rather than by copy, so that a pile of one card costs no more than one."""
    found: dict[str, list[AtWork]] = {}
    permitted = (*game.engine.granted, *([game.run.granted] if game.run else ()))
    made = [(g.source, rule) for g in permitted if g and g.source for rule in g.permit.rules]
    for source, rule in (*made, *(lasting[:2] for lasting in game.engine.lasting)):
        for key in keys_of(rule):
            found.setdefault(key, []).append((source, source.card, [source.copy], rule))
    stolen = [(copy.public, [copy]) for copy in game.board.at("scored", RUNNER) if copy.public]
    for place, groups in (("in_play", game.cards_at_work()), ("stolen", stolen)):
        for card, copies in groups:
            for key, rule in game.sorted_rules(card).by_place[place]:
                found.setdefault(key, []).append((None, card, copies, rule))
    return found
