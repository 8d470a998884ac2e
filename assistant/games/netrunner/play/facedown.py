"""Facedown cards: which one has turned up, and whether it should have been there.

No choice here depends on what another facedown card is, since the public state would reveal it.
"""

import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, RUNNER, text
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import (
    ONE_A_REMOTE,
    PILES,
    SERVER_TYPES,
    Copy,
    Place,
    belongs_in,
    can_be_advanced,
    is_installed_faceup,
    server_title,
    slot_for,
)
from assistant.games.netrunner.play.showing import check_against_deck, title_of
from assistant.games.netrunner.play.state import GameState

_HOSTS_ASSETS = re.compile(r"can host up to \d+ assets")


def public_copy(game: GameState, event: events.CardMove, places: list[Place]) -> Copy | None:
    """The known card that the event names, in the first of these places that has it."""
    copy, card = game.board.labelled(event.label), game.card_of(event)
    if copy and copy.known and copy.place in places:
        return copy
    for place in places:
        if place.in_server and event.server not in (None, place.owner):
            continue
        cards = game.board.at(*place)
        alike = [c for c in cards if not (event.label and c.label) and card and c.public == card]
        if alike:
            pointed = [] if event.index is None else cards[event.index :][:1]
            return next((copy for copy in pointed if copy in alike), alike[0])
    return None


def labelled(game: GameState, event: events.CardMove) -> Copy | None:
    """The card with the event's label. A Runner's entry never finds a hidden one."""
    copy = game.board.labelled(event.label)
    return None if copy and not copy.known and event.entered_by == RUNNER else copy


def server_places(game: GameState) -> list[Place]:
    return [Place(slot, server) for server in game.board.servers for slot in ("root", "ice")]


def pointed_at(game: GameState, event: events.CardMove) -> Copy | None:
    """The card that the event gives by server, slot and index."""
    cards = game.board.at(event.slot or "root", event.server or "")
    if event.index is not None and event.index < len(cards):
        return cards[event.index]
    return next((copy for copy in reversed(cards) if not copy.known), None)


def turn_up(
    game: GameState, event: events.CardMove, server: str | None, accessed: bool = False
) -> Copy:
    """The installed card that the event shows, from now on known. `server` is where, if told."""
    card, board = game.card_of(event), game.board
    known = public_copy(game, event, server_places(game))
    # A typed title that is faceup already means a second copy, if there is one to turn.
    if known and (event.label or not known.faceup or isinstance(event, events.Score)):
        board.name(known, card, event.label or known.label)
        return known
    by_label = labelled(game, event)
    registered = by_label if by_label and by_label.is_in_server(server) else None
    copy = registered or _likeliest(game, event, server, accessed)
    if copy is None and known:
        return known
    if copy is None:
        place = Place(slot_for(card), server or board.new_remote)
        copy = never_seen_installed(game, title_of(card), place)
    elif copy.card and (copy.card, copy.label or event.label) != (card, event.label or copy.label):
        _move_registration(game, copy, card)
    board.name(copy, card, event.label)
    copy.known = True
    # A camera may have the zone wrong, and an open run may be an earlier one.
    check_place(game, copy, guessed=not registered and (event.scanned or accessed))
    _check_advancements(game, copy)
    if card and is_installed_faceup(card):
        board.turn(copy, faceup=True)
        missed = [(CORP, "credits")] * (game.is_full and copy.advancements > 0)
        game.slips.doubt([*game.script(card).doubts, *missed], card.title)
    return copy


def _likeliest(
    game: GameState, event: events.CardMove, server: str | None, accessed: bool
) -> Copy | None:
    card = game.card_of(event)
    if event.index is not None and (copy := pointed_at(game, event)) and not copy.known:
        return copy
    fitting = event.slot or (slot_for(card) if card and card.type in SERVER_TYPES else None)
    hidden = [c for c in game.board.installed(owner=server) if c.place.in_server and not c.known]
    if server is None and card and card.type in SERVER_TYPES:
        hidden = [copy for copy in hidden if belongs_in(card, copy.place)]
    found = [copy for copy in hidden if fitting in (None, copy.place.area)]
    # With every install recorded, it can only be a card that was put in the wrong slot.
    if not (found or accessed or _install_may_be_unseen(game)):
        found = hidden
    if card and card.type == "agenda":
        return max(found, key=lambda copy: copy.advancements, default=None)
    if game.run and fitting != "root":
        found = [copy for copy in game.ice_ahead if copy in found][:1] or found
    return min(reversed(found), key=lambda copy: copy.advancements, default=None)


def _install_may_be_unseen(game: GameState) -> bool:
    mid_turn = game.active == CORP and game.by_camera and game.corp.clicks > 0
    return mid_turn or game.slips.in_doubt(CORP, "board") is not None


def never_seen_installed(game: GameState, what: str, place: Place) -> Copy:
    message = f"{what} is in {server_title(place.owner)}, but its install was not seen."
    game.flag(CORP, "unseen-install", "gap", message)
    unsure = [(CORP, what) for what in ("hand", "board", "advancement")]
    game.slips.doubt(unsure, "an install that went unrecorded")
    copy = Copy(faceup=False, known=False)
    game.board.put(copy, place)
    return copy


def _move_registration(game: GameState, copy: Copy, shown: Card | None) -> None:
    """What was registered as this card must be a neighbour instead."""
    hidden = game.board.hidden_at(*copy.place)
    for mistaken in (shown, None):
        if other := next((c for c in hidden if c is not copy and c.card == mistaken), None):
            game.board.name(other, copy.card, copy.label)
            return


def check_place(game: GameState, copy: Copy, guessed: bool = False) -> None:
    card, place, secret = copy.card, copy.place, not copy.known
    if not card or not card.type:
        return
    server = server_title(place.owner)
    if not belongs_in(card, place):
        where = f"as ice protecting {server}" if place.area == "ice" else f"in the root of {server}"
        wrong_slot = place.area != slot_for(card)
        kind = f"{'an' if card.type[0] in 'aeio' else 'a'} {card.type}".replace("an ice", "ice")
        game.flag(
            CORP,
            "illegal-install",
            "warning" if guessed else "violation",
            f"{card.title} is {kind}, and was installed {where}.",
            "Call a judge.",
            rests_on="board",
            secret=secret,
            # The install that was missed may be this card's, and the one seen another's.
            missed_click_explains=not secret and game.active == CORP and wrong_slot,
        )
    elif card.type in ONE_A_REMOTE and not _hosts_assets(game, place):
        for other in game.board.at("root", place.owner):
            rival = other.card if secret else other.public
            if other is not copy and rival and rival.type in ONE_A_REMOTE:
                message = f"{server} holds {rival.title} and {card.title}."
                advice = "A remote holds one agenda or asset. Trash the older one."
                game.flag(CORP, "crowded-remote", "warning", message, advice, secret=secret)


def _hosts_assets(game: GameState, place: Place) -> bool:
    return any(
        copy.public and _HOSTS_ASSETS.search(text(copy.public)) for copy in game.board.at(*place)
    )


def _check_advancements(game: GameState, copy: Copy) -> None:
    card, server = copy.card, copy.place.owner
    if not card or can_be_advanced(card):
        return
    neighbours = game.board.at("root", server) + game.board.at("ice", server)
    if takers := [other for other in neighbours if other.may_be_advanced]:
        move_guessed(copy, takers[0])
    if copy.advancements and not game.slips.in_doubt(CORP, "advancement"):
        flag_not_advanceable(game, card)


def flag_not_advanceable(game: GameState, card: Card) -> None:
    message = f"{card.title} was advanced, and its text doesn't allow that."
    game.flag(CORP, "not-advanceable", "warning", message, "Check that no other card does.")


def move_guessed(source: Copy, target: Copy) -> None:
    moved = min(source.guessed, source.advancements)
    source.counters["advancement"] -= moved
    target.counters["advancement"] += moved
    source.guessed, target.guessed = 0, target.guessed + moved


def register(game: GameState, event: events.Register) -> None:
    """With no place given, it is this turn's last unregistered install, or else the next one."""
    card, board = game.card_of(event), game.board
    if event.faceup:
        game.confirmations.add(game.event_number)
        moved = game.engine.moved_itself if event.area == "discard" else []
        if found := next((m for m in moved if m[0].public == card and m[1] == "discard"), None):
            moved.remove(found)
    if card is None or board.labelled(event.label):
        return
    if event.faceup:
        places = [*dict.fromkeys(copy.place for copy in board.installed()), *PILES]
        places = [place for place in places if event.area in (None, place.area)]
        if typed := public_copy(game, event, places):
            board.name(typed, card, event.label or typed.label)
            if typed.place.area == "discard" and game.unfound[card.id]:
                game.unfound[card.id] -= 1
        return
    if event.side != CORP:
        return
    if event.server:
        copy = pointed_at(game, event)
    else:
        unnamed = (copy for copy in board.installed() if not copy.known and not copy.card)
        recent = [c for c in unnamed if c.installed_turn == game.turn and belongs_in(card, c.place)]
        copy = max(recent, key=lambda copy: copy.arrival, default=None)
        game.awaiting_install = None if copy else (card, event.label)
    if copy and not copy.known:
        name_in_secret(game, copy, card, event.label)


def name_in_secret(game: GameState, copy: Copy, card: Card | None, label: str | None) -> None:
    game.board.name(copy, card, label)
    check_place(game, copy)
    if card:
        check_against_deck(game, card, label, secret=True)
