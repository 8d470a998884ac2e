"""What a card means when a player shows it to a camera on purpose."""

from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, number, text
from assistant.games.netrunner.play import strays
from assistant.games.netrunner.play.board import RIG, RIG_TYPES, is_installed_faceup, server_title
from assistant.games.netrunner.play.engine import permits
from assistant.games.netrunner.play.seen_card import RECORDED_ALREADY, SeenCard, as_answers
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
        trashed = seen.move("trash", side=RUNNER if seen.game.is_running else card.side)
        ways = {"It is trashed": trashed} | strays.reasons_to_leave(seen)
        return seen.asks("This card is installed.", ways)
    if card.type not in (*PLAYED_TYPES, *RIG_TYPES):
        return _corp_card(seen)
    if seen.label and (known := strays.read_labelled(seen, "")):
        return known
    outcome = seen.from_hand("play" if card.type in PLAYED_TYPES else "install")
    if not place and seen.game.is_full and seen.is_due_in_its_pile and card.side == RUNNER:
        used = as_answers(outcome, "Played or installed")
        lost = {"Lost to damage, or discarded": seen.move("discard", side=RUNNER)}
        outcome = seen.asks("The Runner has just lost cards. Is this one?", lost | used)
    return seen.unless_typed(_unless_sent(seen, outcome))


def _unless_sent(seen: SeenCard, outcome: Outcome) -> Outcome:
    """It may be shown on its way to where the record has put it."""
    if seen.label and seen.may_return:
        return outcome
    return strays.unless_sent(
        seen, outcome, "discard", "hand", "deck", "derezzed", *strays.FOR_GOOD
    )


def may_be_installing(game: GameState) -> bool:
    """With the Runner's clicks spent, the Corp may have begun its turn without a word."""
    is_lent = game.is_permitted(CORP, "install") or permits.is_offered(game, CORP, "install", None)
    # A subroutine may let it, whether or not anyone has entered that it fired.
    ice = game.ice_ahead if game.is_full else []
    is_lent |= any(x.faceup and x.public and "install" in text(x.public).lower() for x in ice)
    return game.active == CORP or not game.runner.clicks or is_lent


def _corp_card(seen: SeenCard) -> Outcome:
    game, card = seen.game, seen.card
    if game.is_done(CORP) and _is_ready_to_score(seen):
        return seen.unless_typed(seen.is_scored)
    if may_be_installing(game):
        return _maybe_an_install(seen)
    if card.type == "agenda":
        return seen.unless_typed(_unless_sent(seen, seen.means("steal")))
    ways = _turned_faceup(seen)
    if game.is_running and number(card, "trash_cost") is not None:
        ways["Trashed by the Runner"] = seen.move("trash", side=RUNNER)
    if game.is_running and ("Trashed by the Runner" in ways or seen.is_ambush):
        if not seen.is_accessed_already:
            ways["Only accessed"] = seen.move("reveal")
        elif len(ways) == 1:
            return seen.asks(RECORDED_ALREADY, ways)
    return _unless_sent(seen, Outcome.one_of(seen.uses, "What happened to this card?", ways))


def _is_ready_to_score(seen: SeenCard) -> bool:
    needs = number(seen.card, "advancement_requirement")
    return needs is not None and any(c.advancements >= needs for c in seen.game.board.installed())


def _turned_faceup(seen: SeenCard) -> dict[str, Event]:
    game, card = seen.game, seen.card
    if card.type == "agenda":
        return seen.scores()
    slot = "ice" if card.type == "ice" else "root"
    servers = [s for s in game.board.servers if any(not c.faceup for c in game.board.at(slot, s))]
    attacked = game.run and game.run.server  # "" for a run whose server nobody entered
    if attacked and (card.type == "ice" or attacked in servers):
        servers = [attacked]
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
    install = {"side": CORP, "faceup": faceup, "ends_turn": game.is_next(CORP)}
    answers = {
        f"Install in {server_title(server)}": seen.move("install", server=server, **install)
        for server in (*game.board.servers, game.board.new_remote)
    }
    answers["Rez or score it"] = _likeliest(seen, _turned_faceup(seen))
    answers["Use it from HQ"] = seen.own_move("play")
    if game.is_running:
        is_agenda = seen.card.type == "agenda"
        taken = seen.move("steal") if is_agenda else seen.move("trash", side=RUNNER)
        answers["The Runner steals or trashes it"] = taken
        answers["The Runner only accesses it"] = seen.move("reveal")
    return seen.asks("A Corp card was shown. What happened?", answers)
