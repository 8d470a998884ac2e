"""What each audience may see of a game. Anything that isn't listed here stays secret."""

from dataclasses import asdict
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import CORP, RUNNER, SIDES
from assistant.games.netrunner.cards.guesses import Guess, guesses
from assistant.games.netrunner.play import events, runs, turns
from assistant.games.netrunner.play.board import Copy, server_title
from assistant.games.netrunner.play.narration import changes_in_words
from assistant.games.netrunner.play.state import GameState
from assistant.rules.audience import Audience

CORP_SEAT = 1

Json = dict[str, Any]


def game_view(game: GameState, audience: Audience) -> Json:
    header, ending = game.header, game.ending
    secrets = audience.sees_cards_of(CORP_SEAT)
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
        CORP: _player(game, CORP) | _corp(game, secrets),
        RUNNER: _player(game, RUNNER) | _runner(game),
        "servers": [_server(game, server, secrets) for server in game.board.servers],
        "new_remote": game.board.new_remote,
        "run": _run(game),
        "shown": asdict(game.shown) if game.shown else None,
        "offers": [_offer(card, guess) for card, guess in game.offers],
        "history": [*game.history, turns.standing(game)],
        "findings": [finding.as_json(game.settled) for finding in game.findings_for(secrets)],
    }


def _player(game: GameState, side: str) -> Json:
    player, seat, board = game.players[side], SIDES.index(side), game.board
    heap = [copy.public for copy in board.at("discard", side) if copy.public]
    active = (card for card, _ in game.active_cards())
    usable = {
        (card.id, guess): card
        for cards, when in ((active, "any time"), (heap, "discarded"))
        for card in cards
        for guess in guesses(card)
        if (guess.side, guess.when) == (side, when)
    }
    return {
        "name": game.header.seats[seat],
        "pronouns": [*game.settings.pronouns, "", ""][seat],
        "identity": player.identity.id if player.identity else None,
        "clicks": player.clicks,
        "clicks_a_turn": game.clicks_a_turn(side),
        "credits": player.credits,
        "points": game.points(side),
        "target": game.target(side),
        "hand": player.hand,
        "hand_size": game.hand_size(side),
        "deck": player.deck,
        "mulligans": player.mulligans,
        "scored": [_copy(c) | {"points": game.worth(c, side)} for c in board.at("scored", side)],
        "discard": [card.id for card in heap],
        "unseen_discards": board.unseen_discards[side],
        "abilities": [_offer(card, guess) for (_, guess), card in usable.items()],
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
        "memory_used": game.memory_used,
        "memory": game.memory_limit,
        "rig": [_copy(copy) for copy in game.board.at("rig", RUNNER)],
    }


def _server(game: GameState, server: str, secrets: bool) -> Json:
    slots = {s: [_copy(c, secrets) for c in game.board.at(s, server)] for s in ("ice", "root")}
    return {"id": server, "title": server_title(server), **slots}


def _copy(copy: Copy, secrets: bool = False) -> Json:
    card = copy.card if secrets else copy.public
    counters = dict(sorted((+copy.counters).items()))
    return {"card": card.id if card else None, "faceup": copy.faceup, "counters": counters}


def _run(game: GameState) -> Json | None:
    if (run := game.run) is None:
        return None
    ahead = len(runs.ice_ahead(game, run))
    return {
        "server": run.server,
        "title": server_title(run.server),
        "phase": run.phase,
        "ice": ahead - 1 if ahead else None,  # the index of the ice that the Runner is at
        "credits": run.credits,
        "may_jack_out": runs.may_jack_out(run),
    }


def _offer(card: Card, guess: Guess) -> Json:
    side = RUNNER if guess.side == RUNNER else CORP
    changes = [dict(zip(("side", "counter", "by"), c, strict=True)) for c in guess.changes]
    price = {"clicks": guess.clicks, "paid": guess.credits, "trashes": guess.trashes}
    event = events.Effect.model_validate(
        {"side": side, "card": card.id, "changes": changes, **price}
    )
    costs = [(side, "clicks", -guess.clicks), (side, "credits", -guess.credits)]
    text = changes_in_words([*(cost for cost in costs if cost[2]), *guess.changes], side)
    text += ", for each" * guess.each
    return {"side": side, "text": f"{card.title}: {text}", "event": event.as_json()}
