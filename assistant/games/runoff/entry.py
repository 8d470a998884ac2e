"""Turns a card that was shown or typed into a draw by the Corp that is due."""

from collections.abc import Sequence

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.games.runoff import events, listed
from assistant.games.runoff.cards import demo_set, faction_name, faction_of, short_title
from assistant.games.runoff.pieces import Copy, DrawStep
from assistant.games.runoff.state import Runoff, copy_named
from assistant.labels.typed import labels_numbered
from assistant.rules.log import Header


def cards_in_game(header: Header) -> list[Card]:
    """What may be typed. It is the same whatever anyone holds."""
    in_decks = sorted({card for deck in header.decks.values() for card in deck})
    return list(map(header.card, in_decks)) or header.listed_cards


def typed_copy(header: Header, typed: str, catalog: Catalog) -> Copy:
    """By title, or by the number on its label. A real card is found though no deck holds it."""
    if not typed.strip():
        raise InputError("Type the card's title, or the number on its label.")
    own = Catalog(cards_in_game(header))
    if card := _find(own, typed):
        return Copy(card)
    # Not all of `header.cards`, which has those that were named in secret.
    every = catalog.including([*header.listed_cards, *map(header.card, header.identities.values())])
    if card := _find(every, typed):
        return Copy(card)
    if card := _find(Catalog(demo_set()), typed):
        raise InputError(f"{card.title} is a demo card that is in no deck at this table.")
    if (digits := typed.replace(" ", "")).isdigit():
        return copy_named(header, labels_numbered(header.labels, digits)[0])
    return Copy((own if own.by_id else catalog).require(typed))


def _find(catalog: Catalog, typed: str) -> Card | None:
    """The pages call a character by the first part of its title, so people type that."""
    called = [c for c in catalog.by_id.values() if normalise(short_title(c)) == normalise(typed)]
    return catalog.find(typed) or (called[0] if len(called) == 1 else None)


def naming(copy: Copy) -> dict[str, str]:
    """The field by which an event names it."""
    return {"label": copy.label} if copy.label else {"card": copy.card.id}


def possible_owners(game: Runoff, card: Card) -> list[str]:
    """A neutral card may be any Corp's: groups don't always share them out as listed."""
    if faction_of(card) in game.corps:
        return [faction_of(card)]
    if faction_of(card) != "neutral_corp":
        return []
    stocked = [name for name, corp in game.corps.items() if not corp.deck.is_empty]
    return stocked or list(game.corps)


def corp_due(game: Runoff, corps: Sequence[str], deck: events.Deck) -> str | None:
    """Which of these is next to draw from such a deck. Once all have, a new turn begins."""
    due = [step.corp for step in game.due if step.deck == deck]
    # A deck that we count as empty may hold a card after all.
    undrawn = [corp for corp in game.corps_in_order if DrawStep(corp, deck) not in game.drawn]
    next_turn = [] if game.due else list(game.corps)
    return next((corp for corp in (*due, *undrawn, *next_turn) if corp in corps), None)


def awaits_a_runner_card(game: Runoff) -> bool:
    return bool(game.due) and game.due[0].deck == "mega"


def doubt_about_drawing(game: Runoff, corps: Sequence[str]) -> str:
    """Why a card from the deck of one of these Corps can't just be placed, if it can't."""
    running = [game.name_of(player) for player in game.contenders if player.run]
    if corp_due(game, corps, "own") is None:
        owed = faction_name(game.due[0].corp)
        return f"{owed} has still to draw. Recording this card begins the next turn."
    if running and not game.due:  # where ice goes depends on whether that server was emptied
        return f"Say how the run of {words.join(running)} ended, and then record this card."
    return ""


def typed_draw(game: Runoff, copy: Copy, corp: str) -> events.CorpDraw | events.MegaDraw:
    """A hand's card may be typed here by mistake, and two people may type the same draw."""
    owners = possible_owners(game, copy.card)
    if corp or game.is_in_play(copy):
        return draw_event(game, copy, corp)
    if copy.card.side == "runner" and not awaits_a_runner_card(game):
        raise InputError(
            "No Corp is due to draw a Runner card, so this one was not turned faceup. "
            'If a Corp did draw it, choose that Corp under "For".'
        )
    doubt = doubt_about_drawing(game, owners) if owners else ""
    if doubt and not listed.none_left(game, copy, is_drawn=True):  # that has its own warning
        raise InputError(f'{doubt} To place it now, choose its Corp under "For".')
    return draw_event(game, copy)


def draw_event(game: Runoff, copy: Copy, corp: str = "") -> events.CorpDraw | events.MegaDraw:
    """The card's side tells which deck it came from. Without `corp`, the order of play says."""
    expected = game.due[0].deck if game.due else "own"
    is_own = copy.card.side == "corp" if copy.card.side else expected == "own"
    corps = (is_own and possible_owners(game, copy.card)) or list(game.corps)
    corp = corp or corp_due(game, corps, "own" if is_own else "mega") or corps[0]
    kind = events.CorpDraw if is_own else events.MegaDraw
    return kind.model_validate({"corp": corp, **naming(copy)})
