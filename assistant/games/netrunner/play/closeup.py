"""What a card means when a player shows it to a camera on purpose."""

from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, number
from assistant.games.netrunner.play.board import RIG, RIG_TYPES, is_installed_faceup, server_title
from assistant.games.netrunner.play.seen_card import SeenCard
from assistant.games.netrunner.play.state import GameState
from assistant.rules.formats import Outcome
from assistant.rules.log import Event


def read_shown(seen: SeenCard) -> Outcome | None:
    card, place = seen.card, seen.place
    if card.is_identity:
        return None
    if not card.side:
        return seen.asks("This card's move can't be worked out. Enter it by hand.", {})
    if place and place.area == "scored":
        forfeit = seen.move("forfeit", side=place.owner)
        return seen.asks("This card is in a score area.", {"It is forfeited": forfeit})
    if place == RIG or seen.is_rezzed:
        trasher = RUNNER if seen.game.is_running else card.side
        return seen.asks(
            "This card is installed.", {"It is trashed": seen.move("trash", side=trasher)}
        )
    if card.type in PLAYED_TYPES:
        return seen.unless_typed(seen.from_hand("play"))
    if card.type in RIG_TYPES:
        return seen.unless_typed(seen.from_hand("install"))
    return _corp_card(seen)


def may_be_installing(game: GameState) -> bool:
    """With the Runner's clicks spent, the Corp may have begun its turn without a word."""
    return game.active == CORP or not game.runner.clicks


def _corp_card(seen: SeenCard) -> Outcome:
    game, card = seen.game, seen.card
    if game.active == CORP and not game.corp.clicks and _is_ready_to_score(seen):
        return seen.unless_typed(seen.is_scored)
    if may_be_installing(game):
        return _maybe_an_install(seen)
    if card.type == "agenda":
        return seen.unless_typed(seen.means("steal"))
    ways = _turned_faceup(seen)
    if game.is_running and number(card, "trash_cost") is not None:
        ways["Trashed by the Runner"] = seen.move("trash", side=RUNNER)
        ways["Only accessed"] = seen.move("reveal")
    return Outcome.one_of(seen.uses, "What happened to this card?", ways)


def _is_ready_to_score(seen: SeenCard) -> bool:
    needs = number(seen.card, "advancement_requirement")
    return needs is not None and any(c.advancements >= needs for c in seen.game.board.installed())


def _turned_faceup(seen: SeenCard) -> dict[str, Event]:
    game, card = seen.game, seen.card
    if card.type == "agenda":
        return seen.scores()
    slot = "ice" if card.type == "ice" else "root"
    servers = [s for s in game.board.servers if any(not c.faceup for c in game.board.at(slot, s))]
    if game.run and (card.type == "ice" or game.run.server in servers):
        servers = [game.run.server]
    elif card.type == "asset":
        servers = [server for server in servers if server.startswith("remote")]
    return {
        f"Rezzed in {server_title(server)}": seen.move("rez", server=server)
        for server in servers or [game.board.new_remote]
    }


def _likeliest(seen: SeenCard, ways: dict[str, Event]) -> Event:
    """Of several servers, the tracker takes the one where it was registered, if it was."""
    if len(ways) == 1:
        return next(iter(ways.values()))
    return seen.move("score" if seen.card.type == "agenda" else "rez")


def _maybe_an_install(seen: SeenCard) -> Outcome:
    """The card may be a secret, so the question and its answers are the same for every card."""
    game = seen.game
    faceup = is_installed_faceup(seen.card)
    answers = {
        f"Install in {server_title(server)}": seen.own_move("install", server=server, faceup=faceup)
        for server in (*game.board.servers, game.board.new_remote)
    }
    answers["Rez or score it"] = _likeliest(seen, _turned_faceup(seen))
    answers["Use it from HQ"] = seen.own_move("play")
    if game.is_running:
        is_agenda = seen.card.type == "agenda"
        taken = seen.move("steal") if is_agenda else seen.move("trash", side=RUNNER)
        answers["The Runner steals or trashes it"] = taken
    return seen.asks("A Corp card was shown. What happened?", answers)
