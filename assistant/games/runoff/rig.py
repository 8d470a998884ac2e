"""Installing and trashing. Installs are free, but memory, consoles and uniqueness limit a rig."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.cards.catalog import Card
from assistant.common.findings import Finding
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import number, subtypes
from assistant.games.runoff import events, hands, listed, turns
from assistant.games.runoff.cards import RIG_TYPES
from assistant.games.runoff.pieces import Player, take
from assistant.games.runoff.state import Runoff

BASE_MEMORY = 4


def memory_used(player: Player) -> int:
    return sum(memory_cost(copy.card) for copy in player.rig)


def memory_cost(card: Card) -> int:
    return number(card, "memory_cost") or 0


def memory_limit(player: Player) -> int:
    """A player's Runners share one rig, and each living one's own memory adds to it."""
    cards = [*(copy.card for copy in player.rig), *(runner.card for runner in player.living)]
    return BASE_MEMORY + sum(basics(card).memory for card in cards) + player.counters["memory"]


def install(game: Runoff, event: events.Install) -> None:
    player, wanted = game.players[event.seat], game.named(event)
    card = wanted.card
    if card.type not in (*RIG_TYPES, ""):
        message = f"{card.title} is no resource, hardware or program, so it wasn't installed."
        game.flag("not-installable", "warning", message, "Undo it.", player)
        return
    if wanted.label and any(copy.label == wanted.label for copy in player.rig):
        return
    if copy := take(player.stolen, wanted):
        game.lift(copy.label)
    else:
        turns.check_own_turn(game, player, f"installed {card.title}")
        listed.check(game, wanted, player)
        still_faceup, player.stolen = player.stolen, []
        copy = hands.give_up(game, player, wanted)
        player.stolen = still_faceup
    for older in list(player.rig):
        if limit := clash(card, older.card):
            player.rig.remove(older)
            game.heap.append(older)
            game.tell(f"Trash the older {older.card.title}: {limit}.")
    player.rig.append(copy)
    game.shown.append(card)


def clash(new: Card, old: Card) -> str:
    if "console" in subtypes(new) and "console" in subtypes(old):
        return "a rig has one console"
    return "it is unique" if new.id == old.id and new.facts.get("is_unique") else ""


def trash(game: Runoff, event: events.Trash) -> None:
    player, wanted = game.players[event.seat], game.named(event)
    if event.zone == "hand":
        game.heap.append(hands.give_up(game, player, wanted))
    elif installed := take(player.rig, wanted):
        game.lift(installed.label)
        game.heap.append(installed)
    else:
        message = f"{wanted.card.title} was trashed, but not seen in {game.name_of(player)}'s rig."
        game.flag("unseen-card", "gap", message, "Its install may have gone unrecorded.", player)


def adjust(game: Runoff, event: events.Adjust) -> None:
    counters = game.players[event.seat].counters
    counters[event.counter] += event.by
    counters["tags"] = max(0, counters["tags"])


def check_limits(game: Runoff) -> None:
    """Each time that a player goes over is a new finding, so settling one hides no later one."""
    before = {(finding.code, finding.seats) for finding in game.over_limits}
    game.over_limits = []
    for finding in _over_limits(game):
        kind = finding.code, finding.seats
        game.times_over[kind] += kind not in before
        times = game.times_over[kind]
        game.over_limits.append(replace(finding, key=str(times) if times > 1 else ""))


def _over_limits(game: Runoff) -> Iterator[Finding]:
    """Cards that we don't model may explain either."""
    for player in game.players.values():
        name, seats = game.name_of(player), (player.seat,)
        used, limit = memory_used(player), memory_limit(player)
        if used > limit:
            yield Finding(
                "memory",
                "warning",
                f"{name}'s programs use {used} memory, and the rig has {limit}.",
                "Trash a program. If a card hosts one or gives memory, add to the limit.",
                seats,
                cases=used - limit,
            )
        if (credits := player.counters["credits"]) < 0:
            message = f"{name} has spent {-credits} more than the credits recorded."
            yield Finding("no-credits", "warning", message, "Add any that were missed.", seats)
