"""The cut's lists as their readers get them: the cards, and nothing that a judge knows."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from assistant.cards.catalog import Card
from assistant.games.registry import format_named
from assistant.store.hub import FACES, table_topic
from assistant.tournament.model import Player, Tournament
from web.common.live import follow
from web.common.services import services
from web.decks.events import Registered
from web.tournament.decks import Decks
from web.tournament.styles import play_of


class Line(NamedTuple):
    card: Card
    copies: int
    is_elite: bool


@dataclass(frozen=True)
class OpenList:
    """One side's. A player with no list may still have given an identity."""

    side: str
    game_id: str = ""
    identity: Card | None = None
    size: int = 0
    by_type: tuple[tuple[str, list[Line]], ...] = ()


class CutLists:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self.decks = tournament, Decks(tournament)
        self.players = [tournament.players[player] for player in tournament.seeds]
        follow(*map(table_topic, tournament.pods), FACES, "cards")

    def secret_pod(self, player: Player) -> str | None:
        """Their pod, until it is published. A deck that is being rebuilt would show every pick."""
        if player.seat is None:
            return None
        pod = services().store.tables.find(player.seat.table_id)
        return player.seat.table_id if pod is None or pod.has_secrets else None

    def of(self, player: Player) -> list[OpenList]:
        """One for each side that they play. None at all while their picks are secret."""
        if self.secret_pod(player):
            return []
        decks, rules = self.decks.of(player), self._tournament.rules
        sides = [player.side] if rules.system == "half-draft" else rules.sides or [*decks] or [""]
        return [self._one(player, side, decks.get(side)) for side in sides]

    def _one(self, player: Player, side: str, registered: Registered | None) -> OpenList:
        game_id, typed = self._typed_identity(player, side)
        if registered is None:
            return OpenList(side, game_id, typed)
        checker, deck = registered.checker, registered.deck_list.deck
        # An unbuilt drafted deck has the usual identity, which its player may not be using.
        identity = (registered.identity if deck.everything else None) or typed
        physical, lines = checker.listed(deck), []
        for card in checker.catalog.in_order(deck.cards):
            copies = physical[card.id]
            elite = min(deck.cards[card.id] - copies, copies)  # each is listed once for every die
            lines += [Line(card, elite, True), Line(card, copies - elite, False)]
        groups = groupby((line for line in lines if line.copies), lambda line: line.card.type)
        size = checker.game.decks.size(deck.cards, checker.catalog)
        by_type = tuple((kind, list(group)) for kind, group in groups)
        return OpenList(side, checker.game.id, identity, size, by_type)

    def _typed_identity(self, player: Player, side: str) -> tuple[str, Card | None]:
        """With its game's id. With no card data, it is only a title."""
        play, title = play_of(self._tournament.rules), player.identities.get(side)
        if not (play and title):
            return "", None
        game = format_named(play.match_format)[0]
        known = services().store.cards.readable(game).find(title)
        return game.id, known or Card(id=title, title=title, side=side, type="identity")
