"""What each audience may see of a game. Anything that isn't listed here stays secret."""

from dataclasses import asdict
from typing import Any

from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES
from assistant.games.netrunner.play import runs, turns, unsure
from assistant.games.netrunner.play.board import Copy, server_title
from assistant.games.netrunner.play.engine import offers, values, wording
from assistant.games.netrunner.play.engine.parts import DAMAGE_KINDS, Granted
from assistant.games.netrunner.play.state import GameState
from assistant.rules.audience import Audience

SHOWN_CHANGES = 12
OVERLAY_COUNTERS = {"draw": "hand", "net": "hand", "meat": "hand", "core": "hand"} | {
    name: name for name in ("credits", "clicks", "hand", "points", "tags", "bad_publicity")
}

Json = dict[str, Any]


def sides_seen_by(audience: Audience) -> list[str]:
    """Those whose hidden cards and registered lists it may read."""
    return [side for seat, side in enumerate(SIDES, 1) if audience.sees_cards_of(seat)]


def game_view(game: GameState, audience: Audience) -> Json:
    with game.looking:
        game.engine.leaned_on_prompts = []
        return _view(game, audience)


def _view(game: GameState, audience: Audience) -> Json:
    header, ending = game.header, game.ending
    secrets = CORP in sides_seen_by(audience)
    return {
        "format": header.format,
        "name": header.name,
        "seats": [{"seat": seat, "name": name} for seat, name in enumerate(header.seats, 1)],
        "started": game.started,
        "turn": game.round,
        "active": game.active,
        "turns_left": None if game.last_turn is None else max(0, game.last_turn - game.turn + 1),
        "winner": ending.winner if ending else None,
        "won_by": ending.by if ending else None,
        "to_confirm": [
            {"result": proposed.winner, "by": proposed.by, "finding": slip.finding.id}
            for proposed, slip in game.unconfirmed.values()
        ],
        CORP: _player(game, CORP, secrets) | _corp(game, secrets),
        RUNNER: _player(game, RUNNER, False) | _runner(game),
        "servers": [_server(game, server, secrets) for server in game.board.servers],
        "new_remote": game.board.new_remote,
        "run": _run(game),
        "shown": asdict(game.shown) if game.shown else None,
        "effects": game.settings.effects,
        "offers": offers.offers(game),
        "permits": [_permit(game, granted) for granted in game.engine.granted],
        "changes": _changes(game),
        "history": [*game.history, turns.standing(game)],
        "findings": [finding.as_json(game.settled) for finding in game.findings_for(secrets)],
    }


def _player(game: GameState, side: str, secrets: bool) -> Json:
    player, seat, board = game.players[side], SIDES.index(side), game.board
    heap = [copy.public for copy in board.at("discard", side) if copy.public]
    why_unsure = unsure.reasons(game, side)
    return {
        "name": game.header.seats[seat],
        "pronouns": [*game.settings.pronouns, "", ""][seat],
        "identity": player.identity.id if player.identity else None,
        "identity_counters": _counters(player.identity_copy) if player.identity_copy else {},
        "unsure": list(why_unsure),
        "why_unsure": why_unsure,
        "clicks": player.clicks,
        "clicks_a_turn": game.clicks_a_turn(side),
        "credits": player.credits,
        "points": game.points(side),
        "target": game.target(side),
        "hand": player.hand,
        "hand_size": game.hand_size(side),
        "deck": player.deck,
        "mulligans": player.mulligans,
        "scored": [_copy(game, c) | {"points": game.worth(c)} for c in board.at("scored", side)],
        "discard": [card.id for card in heap],
        "unseen_discards": board.unseen_discards[side],
        "abilities": offers.abilities_of(game, side, secrets),
    }


def _corp(game: GameState, secrets: bool) -> Json:
    named = game.board.named_discards if secrets else []
    return {
        "bad_publicity": game.corp.extra["bad_publicity"],
        "facedown_discards": [copy.card.id for copy in named if copy.card],
    }


def _runner(game: GameState) -> Json:
    return {
        **{counter: game.runner.extra[counter] for counter in ("tags", "damage", "core_damage")},
        "link": game.link,
        "mark": game.engine.mark,
        "memory_used": game.memory_used,
        "memory": game.memory_limit,
        "rig": [_copy(game, copy) for copy in game.board.at("rig", RUNNER)],
    }


def _server(game: GameState, server: str, secrets: bool) -> Json:
    slots = {
        s: [_copy(game, c, secrets) for c in game.board.at(s, server)] for s in ("ice", "root")
    }
    return {"id": server, "title": server_title(server), **slots}


def _copy(game: GameState, copy: Copy, secrets: bool = False) -> Json:
    card = copy.card if secrets else copy.public
    has_strength = copy.faceup and copy.place.is_installed and copy.is_a("ice", "icebreaker")
    return {
        "card": card.id if card else None,
        "faceup": copy.faceup,
        "counters": _counters(copy),
        "strength": values.strength(game, copy) if has_strength and game.is_full else None,
        "host": offers.place_of(game, copy.host),
        "by_hand": game.script(copy.public).left_out if copy.public and game.is_full else "",
    }


def _counters(copy: Copy) -> dict[str, int]:
    return dict(sorted((+copy.counters).items()))


def _run(game: GameState) -> Json | None:
    if (run := game.run) is None:
        return None
    ahead, paid_by = len(game.ice_ahead), run.granted.source if run.granted else None
    return {
        "server": run.server,
        "title": server_title(run.server) if run.server else "a server",
        "phase": run.phase,
        "ice": ahead - 1 if ahead else None,  # the index of the ice that the Runner is at
        "credits": run.credits,
        "event_credits": paid_by.copy.counters["hosted_credits"]
        if paid_by and paid_by.card.type == "event"
        else 0,
        "ice_is_dealt_with": bool(run.encounter and run.encounter.is_over),
        "may_jack_out": runs.may_jack_out(run),
    }


def _permit(game: GameState, granted: Granted) -> Json:
    permit, card = granted.permit, granted.source.card if granted.source else None
    words = wording.of_permit(permit, granted.discount, 1)
    text = f"{card.title}: {words}" if card else words
    return {
        "side": granted.side,
        "move": permit.move,
        "servers": list(permit.servers),
        "text": text,
    }


def _changes(game: GameState) -> list[Json]:
    """The latest changes that cards made to the players' totals, oldest first."""
    steps = [
        (line, index, step)
        for line in (game.engine.lines if game.is_full else ())
        for index, step in enumerate(line.steps)
        if step.by and step.counter in OVERLAY_COUNTERS
    ]
    found = []
    for count, (line, index, step) in list(enumerate(steps, 1))[-SHOWN_CHANGES:]:
        by = -step.by if step.counter in DAMAGE_KINDS else step.by
        text = f"{'−' if by < 0 else '+'}{abs(by)} {line.card.title}"
        about = {"side": step.side, "counter": OVERLAY_COUNTERS[step.counter], "by": by}
        found.append(
            {
                "id": f"{line.id}/{index}",
                "count": count,
                **about,
                "card": line.card.id,
                "text": text,
            }
        )
    return found
