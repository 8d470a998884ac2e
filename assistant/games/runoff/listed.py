"""Checks cards against the table's deck lists, since a typed title may be in no deck."""

from collections import Counter
from collections.abc import Iterator

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.findings import Finding
from assistant.games.runoff.cards import RIG_TYPES, is_character
from assistant.games.runoff.events import MEGA
from assistant.games.runoff.pieces import Copy, Player
from assistant.games.runoff.state import Runoff
from assistant.rules.audience import Audience


def copies_listed(game: Runoff, card: Card) -> int | None:
    """In all the decks together. None if a deck that might hold it isn't listed."""
    decks = game.header.decks
    homes = {"corp": list(game.corps), "runner": [MEGA]}.get(card.side)
    if not homes or not all(home in decks for home in homes):
        return None
    return sum(decks[home].get(card.id, 0) for home in homes)


def _faceup(game: Runoff, card: Card) -> list[Copy]:
    piles = (*game.faceup_piles(), *game.discard_piles())
    return [copy for pile in piles for copy in pile if copy.card.id == card.id]


def none_left(game: Runoff, copy: Copy, is_drawn: bool) -> bool:
    """Whether the table has seen every other copy that there is. No hand is counted."""
    piles = [_faceup(game, copy.card), game.draws if is_drawn else []]
    others = max(
        sum(c.card.id == copy.card.id and (not c.label or c.label != copy.label) for c in pile)
        for pile in piles
    )
    listed = copies_listed(game, copy.card)
    return listed is not None and others >= listed


def check(game: Runoff, copy: Copy, by: Player | None = None) -> None:
    """For a card that is about to go faceup: drawn for a Corp, or installed `by` a player."""
    title, listed = copy.card.title, copies_listed(game, copy.card)
    if listed == 0:
        message = f"{title} is in no deck at this table."
        game.flag("wrong-deck", "warning", message, "Undo it, or play on with it.", by)
    elif listed and none_left(game, copy, is_drawn=by is None):
        message = (
            f"{title} has turned up again, but the decks hold only "
            f"{words.count(listed, 'copy', 'copies')}."
        )
        advice = "Undo it if it was entered twice, or is another card. Otherwise play on."
        game.flag("drawn-twice", "warning", message, advice, by)


def findings_for(game: Runoff, audience: Audience) -> list[Finding]:
    """Those about a hand name its cards, so they are only for whoever may see it."""
    own = (player for player in game.players.values() if audience.sees_cards_of(player.seat))
    return [*game.findings, *(f for player in own for f in _hand_findings(game, player))]


def _hand_findings(game: Runoff, player: Player) -> Iterator[Finding]:
    held = Counter(copy.card.id for copy in player.hand)
    for card in map(game.header.card, held):
        listed, code = copies_listed(game, card), "wrong-deck"
        if listed == 0 or not (card.type in (*RIG_TYPES, "") or is_character(card)):
            why = "it is in no deck at this table"
        elif listed and held[card.id] + len(_faceup(game, card)) > listed:
            code = "drawn-twice"
            why = f"the mega-deck holds only {words.count(listed, 'copy', 'copies')}"
        else:
            continue
        message = f"{card.title} is recorded in the hand of {game.name_of(player)}, but {why}."
        advice = "Undo the entry if it is wrong. The other players aren't shown this."
        yield Finding(code, "warning", message, advice, (player.seat,), key=card.id)
