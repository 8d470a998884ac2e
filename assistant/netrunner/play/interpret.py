"""What the labels in front of one of a game's cameras mean."""

from collections.abc import Sequence

from assistant.formats import Outcome, Post
from assistant.netrunner.effects import CORP, SIDES
from assistant.netrunner.play.action_cards import ACTION_CARDS, UNDO_CARDS, read_action_card
from assistant.netrunner.play.closeup import read_shown
from assistant.netrunner.play.overhead import MIDDLE, SERVERS, ZONES, read_in_zone
from assistant.netrunner.play.sighting import Sighting
from assistant.netrunner.play.state import Game
from assistant.scene import Seen

PLAY, CLOSE_UP, PRIVATE = "play", "closeup", "private"
JOBS = {
    PLAY: "The game, by zone or close up",
    CLOSE_UP: "Cards shown to it",
    PRIVATE: "The Corp's facedown cards, in secret",
}
CLOSE_UP_SHARE = 0.028  # of the picture's width, for a label; that is a view of 60 cm
NO_ZONES = (
    "This camera sees a whole table, and has no zones. Lay down the four corner markers, "
    "draw its zones, or set it to read cards shown to it."
)


def interpret(game: Game, scene: Sequence[Seen], post: Post) -> Outcome | None:
    labels = game.header.labels
    fresh = [s for s in scene if not s.spent and (s.payload in labels or s.payload in ACTION_CARDS)]
    if game.finished:  # cards are turned over and swept up, and only a take-back counts
        fresh = [s for s in fresh if s.payload in UNDO_CARDS]
    if post.has_zones:
        outcomes = [outcome for seen in fresh if (outcome := _in_zone(game, seen))]
        # A question must not hold up the cards that come after it.
        return next((o for o in outcomes if not o.question), outcomes[-1] if outcomes else None)
    uses = tuple(seen.payload for seen in fresh)
    if not fresh:
        return None
    if post.job == PLAY and fresh[0].width < CLOSE_UP_SHARE * post.picture_width:
        return Outcome(uses, question=NO_ZONES)
    if len(fresh) > 1:
        return Outcome(uses, question=f"{len(fresh)} cards are in view. Show one at a time.")
    return _shown(game, uses[0], post)


def _sighting(game: Game, label: str) -> Sighting:
    return Sighting(game, label, game.header.card(game.header.labels[label]))


def _shown(game: Game, label: str, post: Post) -> Outcome | None:
    side = ACTION_CARDS[label].side if label in ACTION_CARDS else _sighting(game, label).card.side
    if post.job == PRIVATE and post.seat and SIDES[post.seat - 1] != side:
        return None
    if label in ACTION_CARDS:
        return read_action_card(game, label, None)
    seen = _sighting(game, label)
    if post.job == PRIVATE and side == CORP and not seen.place:
        return seen.means("register")
    return read_shown(seen)


def _in_zone(game: Game, seen: Seen) -> Outcome | None:
    if seen.payload in ACTION_CARDS:
        at_server = ACTION_CARDS[seen.payload].needs_a_server and seen.zone in SERVERS
        if seen.found or not (at_server or seen.zone == MIDDLE):
            return None
        return read_action_card(game, seen.payload, seen.zone if at_server else None)
    card = _sighting(game, seen.payload)
    outcome = None if seen.found and not game.started else read_in_zone(card, seen.zone)
    if seen.found and outcome and outcome.event:  # it may have been recorded, and undone
        question = f"A card was lying in “{ZONES[seen.zone].title}” before the camera looked."
        outcome = card.asks(question, {"Record it": outcome.event})
    maybe_held = seen.hand == "resting" or (seen.hand == "unknown" and seen.zone in SERVERS)
    if not maybe_held or card.place or not seen.zone or card.card.is_identity:
        return outcome
    # It may be a secret, so this is asked alike of every card.
    ways = [outcome.event, *outcome.answers.values()] if outcome else []
    where = seen.zone if seen.zone in SERVERS else None
    fallback = card.move("reveal", server=where) if where else card.move("register")
    return card.asks(
        f"A card is faceup in “{ZONES[seen.zone].title}”, but a hand may be holding it.",
        {"It was put down: record it": next(filter(None, ways), fallback)},
    )
