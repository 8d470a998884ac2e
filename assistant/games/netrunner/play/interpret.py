"""What the cards in front of one of a game's cameras mean."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, SIDES
from assistant.games.netrunner.play.action_cards import ACTION_CARDS, UNDO_CARDS, read_action_card
from assistant.games.netrunner.play.bare_cards import BareCard
from assistant.games.netrunner.play.closeup import may_be_installing, read_shown
from assistant.games.netrunner.play.overhead import MIDDLE, SERVERS, ZONES, read_in_zone
from assistant.games.netrunner.play.seen_card import SeenCard
from assistant.games.netrunner.play.setup import starts_installed
from assistant.games.netrunner.play.state import GameState
from assistant.rules.formats import CameraRole, Outcome
from assistant.sightings.sighting import OtherCopy, Sighting

PLAY, CLOSE_UP, PRIVATE = "play", "closeup", "private"
JOBS = {
    PLAY: "The game, by zone or close up",
    CLOSE_UP: "Cards shown to it",
    PRIVATE: "The Corp's facedown cards, in secret",
}
CLOSE_UP_SHARE = 0.105  # of the picture's width, for a card; that is a view of 60 cm
NO_ZONES = (
    "This camera sees a whole table, and has no zones. Say where the Corp sits in its picture, "
    "lay down the four corner markers, or set it to read cards shown to it."
)
NOT_THE_CORPS = "A Runner's card is in view of the camera for the Corp's facedown cards."
MAY_BE_GLIMPSED = (
    "A card is in view, but may only have been glimpsed. If cards are held up to this camera, "
    f"set it to read “{JOBS[CLOSE_UP]}”. If it looks down on the table, give it zones."
)


def interpret(game: GameState, scene: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    fresh = [
        x for x in scene if not x.counted and (x.label in ACTION_CARDS or _card(game, x, role))
    ]
    if game.finished:  # cards are turned over and swept up, and only a take-back counts
        fresh = [seen for seen in fresh if seen.label in UNDO_CARDS]
    if role.has_zones:
        outcomes = [outcome for seen in fresh if (outcome := _in_zone(game, seen, scene, role))]
        # A question must not hold up the cards that come after it.
        return next((o for o in outcomes if not o.question), outcomes[-1] if outcomes else None)
    if not fresh:
        return None
    seen, uses = fresh[0], tuple(one.track for one in fresh)
    if role.job == PLAY and seen.width < CLOSE_UP_SHARE * role.picture_width:
        return Outcome(uses, question=NO_ZONES)
    if len(fresh) > 1:
        return Outcome(uses, question=f"{len(fresh)} cards are in view. Show one at a time.")
    if seen.label in ACTION_CARDS:
        is_own = _may_show(ACTION_CARDS[seen.label].side, role)
        return read_action_card(game, seen.label, None) if is_own else None
    card = _seen_card(game, seen, scene, role)
    if not card.card.side and (role.job == PRIVATE or may_be_installing(game)):
        # It has no card data and may be a secret, so it must look like any other Corp card.
        card = replace(card, card=card.card.model_copy(update={"side": CORP}))
    outcome = _shown(card, role)
    # Nobody has said that cards are shown to this camera, so it may only have glimpsed this one.
    if role.job == PLAY and seen.hand != "gone":
        return _unproved(card, outcome, MAY_BE_GLIMPSED, "It was shown")
    # A phone is pointed on purpose. A fixed camera for the Corp's cards has only glimpsed these.
    is_the_corps = role.job == PRIVATE and role.picture_width > 0 and not role.seat
    if is_the_corps and card.card.side != CORP:
        return _unproved(card, outcome, NOT_THE_CORPS, "It was shown")
    return outcome


def _card(game: GameState, seen: Sighting, role: CameraRole) -> Card | None:
    """None for a card that is not known. A facedown card can be registered only by its label."""
    if seen.label is not None or role.job == PRIVATE:
        card_id = game.header.labels.get(seen.label or "")
        return game.header.card(card_id) if card_id else None
    return game.header.cards.get(seen.card or "", seen.facts)


def _seen_card(
    game: GameState, seen: Sighting, scene: Sequence[Sighting], role: CameraRole
) -> SeenCard:
    card = _card(game, seen, role)
    assert card
    alike = sum(_card(game, one, role) == card and one.hand == seen.hand for one in scene)
    return SeenCard(game, card, seen.label, (seen.track,), alike)


def _may_show(side: str, role: CameraRole) -> bool:
    return role.job != PRIVATE or not role.seat or SIDES[role.seat - 1] == side


def _shown(seen: SeenCard, role: CameraRole) -> Outcome | None:
    if not _may_show(seen.card.side, role):
        return None
    if role.job == PRIVATE and seen.card.side == CORP and not seen.place:
        return seen.means("register")
    return read_shown(seen)


def _in_zone(
    game: GameState, seen: Sighting, scene: Sequence[Sighting], role: CameraRole
) -> Outcome | None:
    if seen.label in ACTION_CARDS:
        at_server = ACTION_CARDS[seen.label].needs_a_server and seen.zone in SERVERS
        if seen.found or not (at_server or seen.zone == MIDDLE):
            return None
        return read_action_card(game, seen.label, seen.zone if at_server else None)
    card = _seen_card(game, seen, scene, role)
    is_left_over = seen.found and not game.started and not starts_installed(game, card.card)
    if not seen.zone or card.card.is_identity or is_left_over:
        return None
    if seen.label:
        outcome, is_public = read_in_zone(card, seen.zone), bool(card.place)
    elif seen.hand != "gone" and seen.was_in == seen.zone:  # a pile was stirred
        return None
    else:
        outcome, is_public = _read_bare(card, seen, scene)
    zone, is_news = ZONES[seen.zone].title, not is_public or bool(outcome and outcome.event)
    if seen.hand != "gone" and is_news:
        if seen.hand == "unsure":  # the proof may yet come
            return None
        doubt = "before the camera looked" if seen.found else "but a hand may be holding it"
        question = f"A card {'was' if seen.found else 'is'} faceup in “{zone}”, {doubt}."
        return _unproved(card, outcome, question, "It was put down", seen.zone)
    if seen.found and outcome and outcome.event:  # it may have been recorded, and undone
        question = f"A card was lying in “{zone}” before the camera looked."
        return card.asks(question, {"Record it": outcome.event})
    return outcome


def _read_bare(
    card: SeenCard, seen: Sighting, scene: Sequence[Sighting]
) -> tuple[Outcome | None, bool]:
    labels = card.game.header.labels
    by_label_alone = (
        OtherCopy(one.zone, "lying")
        for one in scene
        if one.counted and not one.card and labels.get(one.label or "") == card.card.id
    )
    seen = replace(seen, copies=(*seen.copies, *by_label_alone))
    return BareCard(replace(card, is_told_apart=True), seen).read()


def _unproved(
    card: SeenCard, outcome: Outcome | None, question: str, answer: str, zone: str = ""
) -> Outcome:
    """It may be a secret, so this is asked alike of every card."""
    ways = [outcome.event, *outcome.answers.values()] if outcome else []
    fallback = card.move("reveal", server=zone) if zone in SERVERS else card.move("register")
    return card.asks(question, {f"{answer}: record it": next(filter(None, ways), fallback)})
