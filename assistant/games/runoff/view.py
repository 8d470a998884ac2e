"""What each audience may see. Everything is faceup but the cards in a hand."""

from dataclasses import asdict
from typing import Any

from assistant.games.runoff import ending, listed, rig
from assistant.games.runoff.cards import short_title
from assistant.games.runoff.pieces import Copy, Corp, Player, Runner
from assistant.games.runoff.state import Runoff
from assistant.rules.audience import Audience

Json = dict[str, Any]


def runoff_view(game: Runoff, audience: Audience) -> Json:
    result, shown = game.result, game.shown
    findings = listed.findings_for(game, audience)
    return {
        "format": game.header.format,
        "name": game.header.name,
        "status": game.phase,
        "turn": game.turn,
        "due": [] if result else [{"corp": step.corp, "deck": step.deck} for step in game.due],
        "placed": [asdict(placed) for placed in game.placements.values()],
        "shown": {"card": shown[-1].id, "count": len(shown)} if shown else None,
        "corps": {faction: _board(corp) for faction, corp in game.corps.items()},
        "bad_publicity": {faction: corp.bad_publicity for faction, corp in game.corps.items()},
        "decks": {faction: corp.deck.left for faction, corp in game.corps.items()},
        "mega_deck": game.mega_deck.left,
        "discards": {faction: _ids(corp.discards) for faction, corp in game.corps.items()},
        "heap": _ids(game.heap),
        "seats": [_seat(game, player, audience) for player in game.players.values()],
        "result": result and {"why": result.why, "winners": result.winners},
        "findings": [finding.as_json(game.settled) for finding in findings],
    }


def _ids(pile: list[Copy]) -> list[str]:
    return [copy.card.id for copy in pile]


def _board(corp: Corp) -> Json:
    servers = [{"ice": _ids(server.ice), "property": _ids(server.loot)} for server in corp.servers]
    return {"servers": servers, "upgrades": _ids(corp.upgrades)}


def _seat(game: Runoff, player: Player, audience: Audience) -> Json:
    run = player.run
    scores = game.result.scores if game.result else {}
    seat: Json = {
        "seat": player.seat,
        "name": game.header.seats[player.seat - 1],
        "faction": player.faction,
        "score": scores.get(player.seat, ending.score(game, player)),
        "done": player.done,
        "credits": player.counters["credits"],
        "tags": player.counters["tags"],
        "memory": {"used": rig.memory_used(player), "limit": rig.memory_limit(player)},
        "roster": [_runner(game, player, runner) for runner in player.roster],
        "captives": [
            {"card": card, "corp": held and held[0].faction, "server": held and held[1].number}
            for card, held in game.captives(player).items()
        ],
        "run": run
        and {"runner": run.runner.card.id, "corp": run.corp.faction, "server": run.server.number},
        "rig": _ids(player.rig),
        "stolen": _ids(player.stolen),
        "hand_size": len(player.hand) + player.unseen,
    }
    if audience.sees_cards_of(player.seat):
        seat["hand"] = _ids(player.hand)
        seat["shuffle_back"] = [card.id for card in player.shuffled_back]
    return seat


def _runner(game: Runoff, player: Player, runner: Runner) -> Json:
    if not runner.alive:
        state = "dead"
    elif player.run and player.run.runner is runner:
        state = "running"
    elif runner.offline_through >= game.turn:
        state = "offline"
    else:
        state = "ran" if runner.last_ran == game.turn else "ready"
    return {
        "card": runner.card.id,
        "name": short_title(runner.card),
        "state": state,
        "back_in_turn": runner.offline_through + 1 if state == "offline" else None,
    }
