"""What the labels in front of one camera mean.

A card goes faceup by itself only if a Corp is due to draw just such a card, and the camera has
not seen it out of the deck before. Any other Runner card may be from a hand, so a person is asked,
in words that don't name it.
"""

from collections.abc import Sequence

from assistant import words
from assistant.formats import Outcome, Post
from assistant.labels import SEAT_OF_BADGE
from assistant.log import Event
from assistant.runoff import entry, events
from assistant.runoff.cards import faction_name, faction_of
from assistant.runoff.pieces import Copy, Player
from assistant.runoff.state import Runoff, copy_named
from assistant.scene import Seen

JOBS = {"draws": "Drawn cards", "hands": "Hands, in private"}


def interpret(game: Runoff, seen: Sequence[Seen], post: Post) -> Outcome | None:
    fresh = [label.payload for label in seen if not label.spent]
    copies = [copy_named(game.header, label) for label in fresh if label in game.header.labels]
    if not copies or game.finished:
        return None
    badges = [label for label in fresh if SEAT_OF_BADGE.get(label) in game.players]
    seats = {post.seat} if post.seat else {SEAT_OF_BADGE[badge] for badge in badges}
    showers = [game.players[seat] for seat in sorted(seats)]
    new = [copy for copy in copies if not game.lies_faceup(copy)]
    for_corps = [copy for copy in new if copy.card.side == "corp"]
    if for_corps:
        return _corp_cards(game, for_corps)
    # Another player's hand card is news only if we know who is showing it now.
    unheld = [c for c in new if game.holder_of(c.label) not in (showers or game.contenders)]
    if unheld:
        seen_before = any(label.doubted and label.payload in _labels(unheld) for label in seen)
        return _runner_cards(game, unheld, showers, badges, post, seen_before)
    if post.job == "draws" and len(copies) == 1 and (outcome := _ask_to_install(game, copies[0])):
        return outcome
    return Outcome(_labels(copies))


def _labels(copies: Sequence[Copy]) -> tuple[str, ...]:
    return tuple(copy.label or "" for copy in copies)


def _was_typed(game: Runoff, copy: Copy) -> bool:
    """A card of this title is faceup with no label, so this may be that one or another."""
    faceup = (other for pile in game.faceup_piles() for other in pile)
    return any(other.label is None and other.card.id == copy.card.id for other in faceup)


def _corp_cards(game: Runoff, copies: list[Copy]) -> Outcome:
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
    drawer = entry.corp_due(game, owners, "own")
    running = [game.name_of(player) for player in game.contenders if player.run]
    if not owners:
        question = "This card is in no Corp's deck at this table. Set it aside, and draw again."
    elif drawer is None:
        owed = faction_name(game.due[0].corp)
        question = f"{owed} has still to draw. Recording this card begins the next turn."
    elif running and not game.due:  # where ice goes depends on whether that server was emptied
        question = f"Say how the run of {words.join(running)} ended, and then record this card."
    elif _was_typed(game, copy):
        question = "A card like this was typed earlier. Ignore it if this is the same one."
    else:
        return Outcome(uses, events.CorpDraw(corp=drawer, label=copy.label))
    return Outcome(uses, question=question, answers=answers)


def _runner_cards(
    game: Runoff,
    copies: list[Copy],
    showers: list[Player],
    badges: list[str],
    post: Post,
    seen_before: bool,
) -> Outcome:
    labels = list(_labels(copies))
    uses, step = (*labels, *badges), next(iter(game.due), None)
    may_be_drawn = post.job == "draws" and len(copies) == 1
    is_awaited = may_be_drawn and step is not None and step.deck == "mega"
    # Where a hand has unseen cards, its owner's phone may be showing one of those.
    may_be_held = (
        seen_before or badges or (len(game.players) > 1 and any(p.unseen for p in showers))
    )
    is_anothers = any(game.holder_of(label) for label in labels)
    if step and is_awaited and not (may_be_held or is_anothers or _was_typed(game, copies[0])):
        return Outcome(uses, events.MegaDraw(corp=step.corp, label=labels[0]))
    in_private = post.job == "hands" or post.seat or game.phase == "setup"
    if len(showers) == 1 and in_private and not (is_awaited or is_anothers):
        return Outcome(uses, events.Hand(seat=showers[0].seat, labels=labels))
    answers = _faceup_answers(game, labels[0], showers) if may_be_drawn else {}
    for player in showers or game.contenders:
        answers[f"In the hand of {game.header.who(player.seat)}"] = events.Hand(
            seat=player.seat, labels=labels
        )
    question = f"{words.count(len(labels), 'new Runner card')} in view. Where from?"
    return Outcome(uses, question=question, answers=answers)


def _faceup_answers(game: Runoff, label: str, showers: list[Player]) -> dict[str, Event]:
    draw = entry.draw_event(game, copy_named(game.header, label))
    answers: dict[str, Event] = {f"Drawn for {faction_name(draw.corp)}": draw}
    if game.phase == "runners":
        for player in showers or game.contenders:
            answers |= _install_answer(game, player, label)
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
