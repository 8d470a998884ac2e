"""Where a card that was given by its title could lie, as far as both players know."""

import re
from collections.abc import Iterable
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, number, text
from assistant.games.netrunner.play.board import CENTRALS, Copy, belongs_in, server_title, slot_for
from assistant.games.netrunner.play.state import GameState

Spots = dict[str, dict[str, Any]]  # by each one's name, the fields of an event that point to it


def _fitting(game: GameState, card: Card, server: str | None) -> list[Copy]:
    installed = game.board.installed(slot_for(card), server)
    return [copy for copy in installed if belongs_in(card, copy.place)]


def _each(game: GameState, found: list[Copy]) -> Spots:
    """A spot for each card."""
    spots: Spots = {}
    for copy in found:
        slot, server = copy.place
        cards, name = game.board.at(slot, server), server_title(server)
        index = cards.index(copy)
        if len(cards) > 1 and slot == "ice":
            ends = {0: "innermost ice", len(cards) - 1: "outermost ice"}
            name += ", " + ends.get(index, f"ice {index + 1} from the inside")
        elif len(cards) > 1:
            name += f", card {index + 1}"
        spots[name] = {"server": server, "slot": slot, "index": index}
    return spots


def by_server(servers: Iterable[str]) -> Spots:
    return {server_title(server): {"server": server} for server in servers}


def seen(game: GameState, card: Card, server: str | None) -> Spots:
    return _each(game, [c for c in _fitting(game, card, server) if c.public == card])


def unseen(game: GameState, card: Card, server: str | None) -> Spots:
    return _each(game, [c for c in _fitting(game, card, server) if not c.known])


def is_surely_accessing(game: GameState) -> bool:
    return game.run.phase == "access" if game.run else game.accessed_without_a_run is not None


def is_any_advanced(game: GameState) -> bool:
    roots = game.board.installed("root")
    return any(c.advancements for c in roots if not c.known or c.is_a("agenda"))


def to_turn_up(game: GameState, card: Card, server: str | None) -> Spots:
    """Where it could be rezzed or scored from. A root's cards have no order, so it is one spot."""
    is_agenda = card.type == "agenda"
    found = [
        copy
        for copy in _fitting(game, card, server)
        if not copy.known or (copy.public == card and (is_agenda or not copy.faceup))
    ]
    if card.type == "ice":
        return _each(game, _in_the_runners_way(game, found) if server is None else found)
    if is_agenda:
        needs = number(card, "advancement_requirement") or 0
        advanced = [c for c in found if c.advancements]
        ready = [c for c in advanced if c.advancements >= needs]
        found = ready or advanced or found
    return by_server(copy.place.owner for copy in found)


def _in_the_runners_way(game: GameState, ice: list[Copy]) -> list[Copy]:
    is_by_an_effect = game.is_permitted(CORP, "rez") or is_surely_accessing(game)
    if game.attacked is None or is_by_an_effect:
        return ice
    there = [copy for copy in ice if copy.place.owner == game.attacked]
    if (run := game.run) is None:
        return there
    # Only a table that enters the steps is known to be at the next piece of ice.
    ahead = game.ice_ahead[: 1 if run.stepped else None]
    return [copy for copy in there if copy in ahead] or there


def _redirections(game: GameState) -> list[str]:
    """The servers that a card such as Sneakdoor Beta can turn a run on Archives to."""
    texts = " ".join(map(text, game.runners_cards()))
    said = " ".join(re.findall(r"attacked server to [^.]*", texts))
    return [server for server in ("rd", "hq") if server_title(server) in said]


def accessed(game: GameState, card: Card, server: str | None) -> Spots:
    """Where the Runner could be taking it from. Nowhere with no access, or for ice in play."""
    if not game.may_be_accessing or (card.type == "ice" and seen(game, card, server)):
        return {}
    found = [c for c in _fitting(game, card, None) if not c.known or c.public == card]
    roots = [copy.place.owner for copy in found if copy.place.area == "root"]
    if server is None and game.attacked == "archives" and (others := _redirections(game)):
        return by_server(["archives", *others])
    server = server or game.attacked or game.accessed_without_a_run
    if server is None or server in ("remote", "mark"):  # a card that allows several servers
        return by_server([*CENTRALS, *roots]) if roots else {}
    if server in CENTRALS and server in roots:
        name = server_title(server)
        loose = {"server": server, "uninstalled": True}
        return {f"the root of {name}": {"server": server, "slot": "root"}, f"{name} itself": loose}
    return by_server([server]) if server in CENTRALS or server in roots else {}
