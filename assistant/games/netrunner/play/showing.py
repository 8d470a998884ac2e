"""What follows when a card becomes public: the deck list, doubts and the overlay."""

from assistant.cards.catalog import Card
from assistant.common.findings import Severity
from assistant.games.netrunner.cards.doubts import EVERYTHING
from assistant.games.netrunner.cards.text import CORP, opponent, subtypes
from assistant.games.netrunner.play import unsure
from assistant.games.netrunner.play.events import CardMove
from assistant.games.netrunner.play.state import GameState, Shown, the

# Only these put a card's text to work.
ACTIVATING = ("played", "installed", "rezzed", "scored", "stole")
DISCARDING = ("played", "used", "trashed", "discarded")


def title_of(card: Card | None) -> str:
    return card.title if card else "an unknown card"


def show(game: GameState, event: CardMove, side: str, verb: str) -> None:
    card = game.card_of(event)
    if card is None or not card.type:
        message = f"{the(side)} {verb} {title_of(card)}, whose cost and text are not known."
        game.flag(side, "unknown-card", "gap", message, "Adjust the counters by hand.")
        game.slips.doubt(EVERYTHING, title_of(card))
    game.point_cards.shown(
        card or Card(id="?", title=title_of(card)), verb, game.turn, game.is_running
    )
    if card is None:
        return
    if not event.label:
        game.typed[card.id] = game.turn, verb
        game.unfound[card.id] += not event.scanned and verb in DISCARDING
    # A player who names the other's card mustn't learn whether the list has it, and then undo.
    check_against_deck(game, card, event.label, secret=event.entered_by == opponent(card.side))
    if verb != "discarded":
        # A card that is put in earlier, as a correction, is not news for the overlay.
        count = (game.shown.count if game.shown else 0) + (not event.before)
        game.shown = Shown(card.id, side, verb, count)
    # An asset may be rezzed, used and trashed in one motion.
    used_up = verb in ("trashed", "discarded") and card.type in ("asset", "upgrade")
    acts = verb in ACTIVATING or card.side != side or used_up
    if acts:
        unsure.card_acts(game, card)
    else:
        game.slips.doubt(game.script(card).doubts_inactive, card.title)


def check_against_deck(
    game: GameState, card: Card, label: str | None, secret: bool = False
) -> None:
    """The Corp reads secret findings, so none may be about the Runner's list."""
    listed = None if secret and card.side != CORP else game.header.decks.get(card.side)
    if not listed or card.is_identity or "directive" in subtypes(card):
        return
    seen = game.players[card.side].copies_seen.get(card.id, set())
    # A typed card can't be told from the last one of its title.
    if (label or "") in seen or (seen and not label):
        return
    if not secret:
        game.players[card.side].copies_seen[card.id] = seen | {label or ""}
    copies = listed.get(card.id, 0)
    if not copies:
        message = f"{card.title} is not in {the(card.side)}'s registered deck."
    elif label and len(seen - {""}) >= copies:
        message = f"this is one more {card.title} than the {copies} in {the(card.side)}'s list."
    else:
        return
    # A title that was typed may be a slip of the finger.
    severity: Severity = "violation" if label else "warning"
    game.flag(card.side, "not-in-deck", severity, message, "Call a judge.", secret=secret)
