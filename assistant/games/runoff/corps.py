"""The Corporations' play, which the tracker does for them."""

from assistant.cards.catalog import Card
from assistant.games.runoff import cards, events, listed, placement, turns
from assistant.games.runoff.cards import faction_name, faction_of, is_character
from assistant.games.runoff.pieces import Copy, Corp, DrawStep, PlacedCard, Runner, take
from assistant.games.runoff.state import Runoff


def corp_draw(game: Runoff, event: events.CorpDraw) -> None:
    """A card whose type we don't know is taken for ice, as most of a Corp's deck is."""
    corp, copy = game.corps[event.corp], game.named(event)
    has_a_place = copy.card.type in (*cards.CORP_TYPES, "")
    belongs = faction_of(copy.card) in ("", corp.faction, *cards.NEUTRAL)
    if not _accept(game, copy, DrawStep(event.corp, "own"), has_a_place, belongs):
        return
    if copy.card.type == "upgrade":
        corp.upgrades.append(copy)
        where, why = f"behind the {corp.name} servers", "An upgrade applies to all of them."
        _announce(game, PlacedCard(copy.card.id, event.corp, "own", None, where, why))
        return
    server, why = placement.server_for_ice(corp.servers)
    server.ice.append(copy)
    where = f"outermost on {corp.name} server {server.number}"
    _announce(game, PlacedCard(copy.card.id, event.corp, "own", server.number, where, why))


def mega_draw(game: Runoff, event: events.MegaDraw) -> None:
    corp, copy = game.corps[event.corp], game.named(event)
    has_a_place = copy.card.side != "corp"
    belongs = not copy.card.type or cards.belongs_in_mega_deck(copy.card, game.settings.runners)
    if not _accept(game, copy, DrawStep(event.corp, "mega"), has_a_place, belongs):
        return
    server, why = placement.server_for_property(corp.servers)
    server.loot.append(copy)
    where = f"into {corp.name} server {server.number}"
    _announce(game, PlacedCard(copy.card.id, event.corp, "mega", server.number, where, why))


def _accept(game: Runoff, copy: Copy, step: DrawStep, has_a_place: bool, belongs: bool) -> bool:
    """Count a draw, unless its card can't be placed: then the Corp has still to draw."""
    title = copy.card.title
    deck = "the mega-deck" if step.deck == "mega" else f"the {faction_name(step.corp)} deck"
    if game.is_in_play(copy):
        message = f"{title} was drawn, but that card is on the table already."
        game.flag("drawn-twice", "warning", message, "It stays where it was. Draw again.")
        game.tell("It was not placed.")
        return False
    if not has_a_place:
        message = f"{title} was drawn from {deck}, which holds no such kind of card."
        game.flag("wrong-deck", "warning", message, "Set it aside, and draw again.")
        game.tell("It was not placed.")
        return False
    turns.note_draw(game, step)
    game.lift(copy.label)
    game.stock(step).draw()
    if not copy.card.type:
        message = f"There is no card data for {title}, so it was placed without its type."
        game.flag("unknown-card", "gap", message, "If that is wrong, undo it and type its title.")
    if belongs:
        listed.check(game, copy)
    else:
        _flag_stranger(game, copy.card, deck)
    game.draws.append(copy)
    game.shown.append(copy.card)
    return True


def _flag_stranger(game: Runoff, card: Card, deck: str) -> None:
    is_playable = is_character(card) or card.type in (*cards.CORP_TYPES, *cards.RIG_TYPES)
    kind = faction_name(faction_of(card)) if is_playable else card.type
    message = f"{card.title} ({kind}) doesn't belong in {deck}."
    game.flag("wrong-deck", "warning", message, "Undo it and draw again, or play on with it.")


def _announce(game: Runoff, placed: PlacedCard) -> None:
    game.placements[game.event] = placed
    game.tell(f"It goes {f'to server {placed.server}' if placed.server else 'behind the row'}.")


def skip_draw(game: Runoff, event: events.SkipDraw) -> None:
    step = DrawStep(event.corp, event.deck)
    game.in_progress = True
    if step not in game.drawn:
        game.drawn.append(step)
    if event.empty:
        game.stock(step).left = 0


def discard_upgrade(game: Runoff, event: events.DiscardUpgrade) -> None:
    """A useless upgrade is discarded, and all of the Corp's bad publicity with it."""
    corp = game.corps[event.corp]
    if copy := _take_from(game, corp, [corp.upgrades], game.named(event)):
        corp.discards.append(copy)
        if corp.bad_publicity:
            game.tell(f"Its {corp.bad_publicity} bad publicity goes too.")
        corp.bad_publicity = 0


def bad_publicity(game: Runoff, event: events.BadPublicity) -> None:
    corp = game.corps[event.corp]
    corp.bad_publicity = max(0, corp.bad_publicity + event.by)


def move(game: Runoff, event: events.MoveCard) -> None:
    corp, wanted = game.corps[event.corp], game.named(event)
    source = corp.servers[event.server - 1] if event.server else None
    is_ice = source is None or any(ice.card.id == wanted.card.id for ice in source.ice)
    copy = _take_from(game, corp, [source.ice, source.loot] if source else [corp.upgrades], wanted)
    if copy is None:
        return
    if event.to:
        target = corp.servers[event.to - 1]
        (target.ice if is_ice else target.loot).append(copy)
        return
    (corp.discards if is_ice else game.heap).append(copy)
    if is_character(copy.card) and (owner := game.owner_of(copy.card)):
        owner.roster.append(Runner(copy.card, alive=False))


def _take_from(game: Runoff, corp: Corp, piles: list[list[Copy]], wanted: Copy) -> Copy | None:
    for pile in piles:
        if copy := take(pile, wanted):
            return copy
    message = f"{wanted.card.title} was not where {corp.name} was said to have it."
    game.flag("unseen-card", "gap", message, "Nothing was changed.")
    return None
