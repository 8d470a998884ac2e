"""Facedown cards: which one has turned up, and whether it should have been there.

No choice here depends on what another facedown card is, since the public state would reveal it.
"""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.doubts import doubts
from assistant.games.netrunner.cards.effects import CORP, RUNNER
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import (
    CENTRALS,
    ONE_A_REMOTE,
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


def public_copy(game: GameState, event: events.CardMove, places: list[Place]) -> Copy | None:
    """The known card that the event names, in the first of these places that has it."""
    copy, card = game.board.labelled(event.label), game.card_of(event)
    if copy and copy.known and game.board.place_of(copy) in places:
        return copy
    for place in places:
        if place.in_server and event.server not in (None, place.owner):
            continue
        cards = game.board.at(place.area, place.owner)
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
    registered = by_label if board.is_in_server(by_label, server) else None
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
        game.slips.doubt(doubts(card), card.title)
    return copy


def _likeliest(
    game: GameState, event: events.CardMove, server: str | None, accessed: bool
) -> Copy | None:
    card = game.card_of(event)
    if event.index is not None and (copy := pointed_at(game, event)) and not copy.known:
        return copy
    fitting = event.slot or (slot_for(card) if card and card.type in SERVER_TYPES else None)
    hidden = [
        (copy, place)
        for copy, place in game.board.installed(owner=server)
        if place.in_server and not copy.known
    ]
    if server is None and card and card.type in SERVER_TYPES:
        hidden = [(c, place) for c, place in hidden if belongs_in(card, place.owner, place.area)]
    found = [copy for copy, place in hidden if fitting in (None, place.area)]
    # With every install recorded, it can only be a card that was put in the wrong slot.
    if not (found or accessed or _install_may_be_unseen(game)):
        found = [copy for copy, _ in hidden]
    if card and card.type == "agenda":
        return max(found, key=lambda copy: copy.counters["advancement"], default=None)
    if game.run and fitting != "root":
        ahead = game.board.at("ice", game.run.server)[::-1][game.run.passed :]
        found = [copy for copy in ahead if copy in found][:1] or found
    return min(reversed(found), key=lambda copy: copy.counters["advancement"], default=None)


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
    place = game.board.place_of(copy)
    there = game.board.at(place.area, place.owner) if place else []
    hidden = [other for other in there if other is not copy and not other.known]
    for mistaken in (shown, None):
        if other := next((other for other in hidden if other.card == mistaken), None):
            game.board.name(other, copy.card, copy.label)
            return


def check_place(game: GameState, copy: Copy, guessed: bool = False) -> None:
    card, place, secret = copy.card, game.board.place_of(copy), not copy.known
    if not card or not card.type or not place:
        return
    server = server_title(place.owner)
    if not belongs_in(card, place.owner, place.area):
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
    elif card.type in ONE_A_REMOTE and place.owner not in CENTRALS:
        for other in game.board.at("root", place.owner):
            rival = other.card if secret else other.public
            if other is not copy and rival and rival.type in ONE_A_REMOTE:
                message = f"{server} holds {rival.title} and {card.title}."
                advice = "A remote holds one agenda or asset. Trash the older one."
                game.flag(CORP, "crowded-remote", "warning", message, advice, secret=secret)


def _check_advancements(game: GameState, copy: Copy) -> None:
    card, place = copy.card, game.board.place_of(copy)
    if not card or not place or can_be_advanced(card):
        return
    neighbours = game.board.at("root", place.owner) + game.board.at("ice", place.owner)
    takers = [c for c in neighbours if not c.public or can_be_advanced(c.public)]
    if takers:
        move_guessed(copy, takers[0])
    if copy.counters["advancement"] and not game.slips.in_doubt(CORP, "advancement"):
        flag_not_advanceable(game, card)


def flag_not_advanceable(game: GameState, card: Card) -> None:
    message = f"{card.title} was advanced, and its text doesn't allow that."
    game.flag(CORP, "not-advanceable", "warning", message, "Check that no other card does.")


def move_guessed(source: Copy, target: Copy) -> None:
    moved = min(source.guessed, source.counters["advancement"])
    source.counters["advancement"] -= moved
    target.counters["advancement"] += moved
    source.guessed, target.guessed = 0, target.guessed + moved


def register(game: GameState, event: events.Register) -> None:
    """With no place given, it is this turn's last unregistered install, or else the next one."""
    card, board = game.card_of(event), game.board
    if card is None or board.labelled(event.label):
        return
    if event.faceup:
        places = list(dict.fromkeys(place for _, place in board.installed()))
        places += [Place(area, side) for area in ("discard", "scored") for side in (CORP, RUNNER)]
        places = [place for place in places if event.area in (None, place.area)]
        if typed := public_copy(game, event, places):
            board.name(typed, card, event.label)
        return
    if event.side != CORP:
        return
    if event.server:
        copy = pointed_at(game, event)
    else:
        recent = [
            copy
            for copy, place in board.installed()
            if not copy.known and not copy.card and belongs_in(card, place.owner, place.area)
        ]
        recent = [copy for copy in recent if copy.installed_turn == game.turn]
        copy = max(recent, key=lambda copy: copy.arrival, default=None)
        game.awaiting_install = None if copy else (card, event.label)
    if copy and not copy.known:
        name_in_secret(game, copy, card, event.label)


def name_in_secret(game: GameState, copy: Copy, card: Card | None, label: str | None) -> None:
    game.board.name(copy, card, label)
    check_place(game, copy)
    if card:
        check_against_deck(game, card, label, secret=True)
