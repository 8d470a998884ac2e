"""A game of Netrunner that a test plays, with cards by title."""

from collections import Counter

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.rules.audience import JUDGE
from assistant.table.table import Table, parse_event, parse_header

DEMO = NETRUNNER.catalog(None)
IDENTITIES = {
    "corp": "demo_halcyon_holdings_quietly_everywhere",
    "runner": "demo_nobody_special_just_browsing",
}


def made_up(card_id, side, kind, text="", **facts):
    return Card(id=card_id, title=card_id, side=side, type=kind, facts={"text": text, **facts})


class Playing:
    """A card is a demo card's title or a `Card`. Each use is a new copy, unless given `label`."""

    def __init__(self, **line):
        self.line = {"format": "netrunner-game", "identities": IDENTITIES, "labels": {}, **line}
        self.line["cards"] = {key: DEMO.by_id[key].model_dump() for key in IDENTITIES.values()}
        self.line["cards"] |= {card.id: card.model_dump() for card in line.get("cards", ())}
        self.events, self._copies = [], Counter()
        self.corp, self.runner = Side(self, "corp"), Side(self, "runner")

    def label(self, card):
        card = card if isinstance(card, Card) else DEMO.require(card)
        self._copies[card.id] += 1
        label = f"{card.id}#{self._copies[card.id]}"
        self.line["labels"][label], self.line["cards"][card.id] = card.id, card.model_dump()
        return label

    def send(self, kind, card=None, /, **fields):
        named = {"label": self.label(card)} if card else {}
        self.events.append({"type": kind, **named, **fields})
        return self.events[-1].get("label")

    @property
    def lines(self):
        return [self.line, *self.events]

    @property
    def table(self):
        header = parse_header(self.line)
        return Table(header, [parse_event(header, e, n) for n, e in enumerate(self.events, 1)])

    @property
    def view(self):
        return self.table.view(JUDGE)

    @property
    def findings(self):
        return [(finding["code"], finding["severity"]) for finding in self.view["findings"]]

    def server(self, name):
        return next(server for server in self.view["servers"] if server["id"] == name)

    def next_turn(self):
        """The active player gives up what clicks are left, with no other effect."""
        view = self.view
        getattr(self, view["active"]).adjusts(clicks=-view[view["active"]]["clicks"])
        self.send("end_turn")


class Side:
    def __init__(self, game, side):
        self.game, self.side = game, side

    def __getattr__(self, name):
        return self.game.view[self.side][name]

    def send(self, kind, card=None, /, **fields):
        return self.game.send(kind, card, side=self.side, **fields)

    def does(self, action, times=1, **fields):
        for _ in range(times):
            self.send("action", action=action, **fields)

    def plays(self, card, **fields):
        return self.send("play", card, **fields)

    def installs(self, card=None, **fields):
        return self.send("install", card, **fields)

    def adjusts(self, **counters):
        for counter, by in counters.items():
            self.send("adjust", counter=counter, by=by)

    def advances(self, server, times=1, **fields):
        for _ in range(times):
            self.game.send("advance", server=server, **fields)

    def rezzes(self, card, server):
        """Installed for nothing, and rezzed."""
        self.adjusts(clicks=1, hand=1)
        label = self.installs(card, server=server, paid=0)
        return self.game.send("rez", label=label, server=server, paid=0)

    def scores(self, card, advancements=9):
        """Installed and advanced for nothing, and scored."""
        self.adjusts(clicks=1, hand=1)
        label = self.installs(card, server="remote9")
        self.send("adjust", counter="advancement", by=advancements, server="remote9")
        return self.game.send("score", label=label, server="remote9")

    def steals(self, card, server="rd"):
        self.adjusts(clicks=1)
        self.game.send("run", server=server)
        return self.game.send("steal", card)
