"""What the labels in front of one camera mean.

A Runner card goes faceup by itself only if a Corp is due to draw one and it can't be from a hand:
every secret card is known by its label, and the camera has not seen this one before.
Otherwise a person is asked, in words that don't name it.
"""

from collections.abc import Sequence

from assistant.common import words
from assistant.games.runoff import entry, events
from assistant.games.runoff.cards import faction_name, faction_of
from assistant.games.runoff.pieces import Copy, Player
from assistant.games.runoff.state import Runoff, copy_named
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_labels

JOBS = {"draws": "Drawn cards", "hands": "Hands, in private"}
TYPED_EARLIER = "A card like this was typed earlier. Ignore it if this is the same one."


def interpret(game: Runoff, seen: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    fresh = new_labels(seen)
    copies = [copy_named(game.header, label) for label in fresh if label in game.header.labels]
    if not copies or game.finished:
        return None
    badges = [label for label in fresh if SEAT_OF_BADGE.get(label) in game.players]
    seats = {role.seat} if role.seat else {SEAT_OF_BADGE[badge] for badge in badges}
    showers = [game.players[seat] for seat in sorted(seats)]
    new = [copy for copy in copies if not game.lies_faceup(copy)]
    for_corps = [copy for copy in new if copy.card.side == "corp"]
    if for_corps:
        return _corp_cards(game, for_corps, role)
    # Another player's hand card is news only if we know who is showing it now.
    unheld = [c for c in new if game.holder_of(c.label) not in (showers or game.contenders)]
    if unheld:
        seen_before = any(one.doubted and one.label in _labels(unheld) for one in seen)
        return _runner_cards(game, unheld, showers, badges, role, seen_before)
    if role.job == "draws" and len(copies) == 1 and (outcome := _ask_to_install(game, copies[0])):
        return outcome
    return Outcome(_labels(copies))


def _labels(copies: Sequence[Copy]) -> tuple[str, ...]:
    return tuple(copy.label or "" for copy in copies)


def _corp_cards(game: Runoff, copies: list[Copy], role: CameraRole) -> Outcome:
    """Several Corps may show their cards at once, and are dealt with one by one."""
    factions = [faction_of(copy.card) for copy in copies]
    if len(set(factions)) < len(factions):
        question = f"{len(copies)} new Corp cards are in view. Show one at a time, as it is drawn."
        return Outcome(_labels(copies), question=question)
    copy = min(copies, key=lambda copy: faction_of(copy.card) not in game.corps)
    uses, owners = _labels([copy]), entry.possible_owners(game, copy.card)
    answers: dict[str, Event] = {
        f"Drawn by {faction_name(corp)}": events.CorpDraw(corp=corp, label=copy.label)
        for corp in owners or game.corps
    }
    if game.was_typed(copy.card):
        question = TYPED_EARLIER
    elif not owners:
        question = "This card is in no Corp's deck at this table. Set it aside, and draw again."
    elif role.job == "hands":
        question = "This camera is reading hands, and a Corp card is in view. Was it drawn?"
    else:
        question = entry.doubt_about_drawing(game, owners)
    if question:
        return Outcome(uses, question=question, answers=answers)
    return Outcome(uses, entry.draw_event(game, copy))


def _runner_cards(
    game: Runoff,
    copies: list[Copy],
    showers: list[Player],
    badges: list[str],
    role: CameraRole,
    seen_before: bool,
) -> Outcome:
    labels = list(_labels(copies))
    uses = (*labels, *badges)
    may_be_drawn = role.job == "draws" and len(copies) == 1
    is_awaited = may_be_drawn and entry.awaits_a_runner_card(game)
    was_typed = any(game.was_typed(copy.card) for copy in copies)
    if any(map(game.holder_of, labels)):
        return _anothers_cards(game, copies, showers, uses)
    if is_awaited and not (seen_before or badges or was_typed or game.has_unscanned_hands):
        return Outcome(uses, entry.draw_event(game, copies[0]))
    in_private = role.job == "hands" or role.seat or game.phase == "setup"
    if len(showers) == 1 and in_private and not (is_awaited or was_typed):
        (player,) = showers
        # The Corp's own card may have gone unscanned, so that this one is not awaited.
        if not (may_be_drawn and (game.phase != "setup" or not player.unseen)):
            is_like_one = any(player.typed_as(copy.card) for copy in copies)
            question = "A card like this was typed into the hand. Is this that card, or one more?"
            return Outcome.one_of(uses, question, _hand_answers(game, player, labels, is_like_one))
    answers = _faceup_answers(game, copies[0], showers) if may_be_drawn else {}
    for player in showers or game.contenders:
        # Whatever the titles, since the whole table may be looking at this card.
        has_typed = any(not copy.label for copy in player.hand)
        answers |= _hand_answers(game, player, labels, has_typed)
    question = f"{words.count(len(labels), 'new Runner card')} in view. Where from?"
    if was_typed:
        question += f" {TYPED_EARLIER}"
    elif is_awaited and game.has_unscanned_hands:
        question += " Once every hand has been scanned, a drawn card needs no tap."
    return Outcome(uses, question=question, answers=answers)


def _anothers_cards(
    game: Runoff, copies: list[Copy], showers: list[Player], uses: tuple[str, ...]
) -> Outcome:
    answers: dict[str, Event] = {}
    if len(copies) == 1 and (giver := game.holder_of(copies[0].label)):
        answers = {
            f"Traded to {game.header.who(player.seat)}": events.Trade(
                seat=giver.seat, to_seat=player.seat, label=copies[0].label
            )
            for player in showers
        }
    question = "A card in view is recorded in another hand. If it was traded, record that first."
    return Outcome(uses, question=question, answers=answers)


def _hand_answers(
    game: Runoff, player: Player, labels: list[str], may_be_typed: bool
) -> dict[str, Event]:
    held = f"In the hand of {game.header.who(player.seat)}"
    new = events.Hand(seat=player.seat, labels=labels)
    if not may_be_typed:
        return {held: new}
    typed = events.Hand(seat=player.seat, labels=labels, typed=True)
    return {f"{held}, and typed earlier": typed, f"{held}, and not yet recorded": new}


def _faceup_answers(game: Runoff, copy: Copy, showers: list[Player]) -> dict[str, Event]:
    """The Corps go in any order, so with none awaiting it, any that is still to draw may have."""
    corps = [step.corp for step in game.due if step.deck == "mega"]
    if not corps or entry.awaits_a_runner_card(game):
        corps = [entry.draw_event(game, copy).corp]
    answers: dict[str, Event] = {
        f"Drawn for {faction_name(corp)}": entry.draw_event(game, copy, corp) for corp in corps
    }
    if game.phase == "runners":
        for player in showers or game.contenders:
            answers |= _install_answer(game, player, copy.label)
    return answers


def _install_answer(game: Runoff, player: Player, label: str | None) -> dict[str, Event]:
    install = events.Install(seat=player.seat, label=label)
    return {f"Install it for {game.header.who(player.seat)}": install}


def _ask_to_install(game: Runoff, copy: Copy) -> Outcome | None:
    """Seeing a card doesn't reveal it: only a tap turns one faceup from a hand."""
    for player in game.players.values():
        if any(other.label == copy.label for other in (*player.hand, *player.stolen)):
            question = "This card is a player's already. Is it being installed?"
            answers = _install_answer(game, player, copy.label)
            return Outcome(_labels([copy]), question=question, answers=answers)
    return None
