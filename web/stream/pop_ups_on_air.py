"""Which pop-ups are on air at this moment, and which still wait."""

from assistant.cards.catalog import Card
from assistant.games.registry import GAMES
from assistant.rules.game import Game
from assistant.store.pop_ups import PopUps, Turn
from assistant.store.streams import Broadcast
from web.common.live import follow
from web.common.services import services
from web.scanning.pop_ups import POP_UPS
from web.stream.delay import redraw_at


def game_of(pop_ups: PopUps) -> Game:
    """Until one is chosen, the first whose cards have been got."""
    games, cards = list(GAMES.values()), services().store.cards
    with_cards = (game for game in games if cards.readable(game).downloaded)
    return GAMES.get(pop_ups.game or services().demo_game) or next(with_cards, games[0])


class PopUpsOnAir:
    """As far behind the table as the video is."""

    def __init__(self, broadcast: Broadcast) -> None:
        follow("stream")
        store, pop_ups, seconds = services().store, broadcast.pop_ups, broadcast.card_seconds
        now = store.time.now() - broadcast.delay_seconds
        self.game = game_of(pop_ups)
        self.catalog = store.cards.readable(self.game)
        held = pop_ups.spotlight
        self.spotlight = held if held and held.start <= now else None
        self.up = [turn for turn in pop_ups.turns if turn.start <= now < turn.end(seconds)]
        self.waiting = [turn for turn in (held, *pop_ups.turns) if turn and now < turn.start]
        changes = [*(turn.start for turn in self.waiting), *(t.end(seconds) for t in self.up)]
        if changes:
            redraw_at(POP_UPS, min(changes) + broadcast.delay_seconds)

    @property
    def showing(self) -> list[Turn]:
        return [self.spotlight, *self.up] if self.spotlight else self.up

    def card(self, card_id: str) -> Card:
        """A labelled card may have come from another computer, whose data this one lacks."""
        if card_id in self.catalog.by_id:
            return self.catalog.by_id[card_id]
        collections = services().store.collections.of_game(self.game.id).values()
        labelled = (each.cards[card_id] for each in collections if card_id in each.cards)
        return next(labelled, self.catalog.card(card_id))
