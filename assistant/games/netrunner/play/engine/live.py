"""The rules that are at work now."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from assistant.games.netrunner.cards.script import Modifier, Rule, Script, When
from assistant.games.netrunner.cards.text import RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine.parts import Source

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
    engine = game.engine
    if engine.index_version != game.board.version:
        index: dict[str, list[tuple[Source, Rule]]] = {}
        for found, source, rule in _all(game):
            index.setdefault(found, []).append((source, rule))
        engine.index, engine.index_version = index, game.board.version
    return engine.index.get(key, ())


def changed(game: "GameState") -> None:
    """For a change that is not on the board."""
    game.engine.index_version = -1


def own_rules(game: "GameState", copy: Copy | None, key: str) -> Found:
    if copy is None or (card := copy.public) is None:
        return ()
    return [(Source(copy, card, copy), rule) for rule in game.sorted_rules(card).own.get(key, ())]


def _all(game: "GameState") -> Iterator[tuple[str, Source, Rule]]:
    for granted in (*game.engine.granted, *([game.run.granted] if game.run else ())):
        if granted and granted.source:
            for rule in granted.permit.rules:
                yield from ((key, granted.source, rule) for key in keys_of(rule))
    for source, rule, _ in game.engine.lasting:
        yield from ((key, source, rule) for key in keys_of(rule))
    stolen = game.board.at("scored", RUNNER)
    for place, copies in (("in_play", game.active_copies()), ("stolen", stolen)):
        for copy in copies:
            if (card := copy.public) and (listed := game.sorted_rules(card).by_place[place]):
                source = Source(copy, card)
                yield from ((key, source, rule) for key, rule in listed)
