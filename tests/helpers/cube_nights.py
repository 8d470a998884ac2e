"""Small drafts of a stored cube, with no labels, and the games that follow them."""

from assistant.decks.deck import Deck
from assistant.games.netrunner import NETRUNNER
from assistant.judging.drafted import draft_event, seat_deck_id
from assistant.labels.collection import Collection
from tests.helpers.tournaments import Desk

DEMO = NETRUNNER.catalog(None).demo
CORP, RUNNER = (
    [card.id for card in DEMO if card.side == side and not card.is_identity]
    for side in NETRUNNER.sides
)


def add_cube(store, name="Cube", cards=CORP[:12] + RUNNER[:12], seats=0):
    facts = {card.id: card for card in DEMO}
    made = Collection.named(name, "netrunner").holding([facts[card] for card in cards], seats)
    return store.collections.add(made)


class Night:
    """Packs are dealt from `cards` in order, and every player takes the first card left."""

    def __init__(self, site, cubes=("Cube",), seats="ABCD", cards=CORP[:12], size=3, **line):
        self.site, self.store, self.size, self.seats = site, site.services.store, size, len(seats)
        sides = ["corp"] * (cards[0] in CORP) + ["runner"] * (cards[-1] in RUNNER)
        self.boosters = len(cards) // size // self.seats
        settings = {"sides": sides, "boosters": self.boosters // len(sides), "pack_size": size}
        line |= {"format": "netrunner-draft", "seats": list(seats), "settings": settings}
        self.id = site.load([line | {"cubes": list(cubes)}])
        self.packs = [list(cards[n : n + size]) for n in range(0, len(cards), size)]
        self.each_side = settings["boosters"]

    def send(self, **event):
        reply = self.site.judge.post(f"/api/v1/tables/{self.id}/events", json=event)
        assert reply.status_code == 201, reply.text
        return reply.json["event"]

    def registers(self):
        for number, pack in enumerate(self.packs):
            booster, seat = divmod(number, self.seats)
            self.send(type="pack", seat=seat + 1, booster=booster + 1, cards=pack)
        return self

    def pile(self, seat, booster=1):
        way = -1 if (booster - 1) % self.each_side % 2 else 1
        openers = ((seat - 1 - turn * way) % self.seats for turn in range(self.size))
        first = (booster - 1) * self.seats
        return [self.packs[first + opener][turn] for turn, opener in enumerate(openers)]

    def picks(self, lost=()):
        """`lost` has the scans that never arrive, as (booster, seat, pick)."""
        for booster in range(1, self.boosters + 1):
            for turn in range(self.size):
                for seat in range(1, self.seats + 1):
                    if (booster, seat, turn + 1) not in lost:
                        self.send(type="pick", seat=seat, card=self.pile(seat, booster)[turn])
        return self

    def publish(self):
        return self.send(type="publish")

    def whole(self):
        self.registers().picks().publish()
        return self

    def builds(self, seat, cards, side="corp"):
        key = seat_deck_id(draft_event(self.store, self.id), seat, side)
        with self.store.decks.lists.editing(key) as deck_list:
            deck_list.deck = Deck(cards=dict.fromkeys(cards, 1))

    def tournament(self, style="double-sided"):
        return Desk(self.site, style, players="", table=self.id)

    def put_away(self, on="yes"):
        assert self.site.host.post(f"/tables/{self.id}/put-away?on={on}").status_code == 200
