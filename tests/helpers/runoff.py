"""Games of Runoff on the demo cards, played by title."""

import random

from assistant.games.runoff.cards import demo_set, short_title
from assistant.games.runoff.setup import Box
from assistant.games.runoff.state import copy_named
from assistant.rules.audience import JUDGE
from assistant.table.table import Table, parse_event, parse_header
from web.games.runoff.players import Players, Showing

CARDS = {short_title(card): card for card in demo_set()}
RUNNERS = ("Juno Marsh", "Odile Farrow", "Dex Malone")
CORPS = MERIDIAN, LUMEN, VERDANT, BASTION = (
    "meridian_freight",
    "lumen_media",
    "verdant_labs",
    "bastion_mutual",
)


def ids(*titles):
    return [CARDS[title].id for title in titles]


class Playing:
    """Amber is the Drifter, Blue the Tinkerer and Coral the Heckler."""

    def __init__(self, players=2, **settings):
        box = Box(demo_set())
        line = box.table_line(ids(*RUNNERS[:players]), CORPS[: players + 1], **settings)
        line["seats"] = ["Amber", "Blue", "Coral"][:players]
        line["labels"] = {f"label{n}": card.id for n, card in enumerate(box.copies)}
        line["cards"] = box.cards
        self.header, self.events, self.used = parse_header(line), [], set()

    @property
    def table(self):
        return Table(self.header, self.events)

    @property
    def state(self):
        return self.table.state

    @property
    def lines(self):
        return [self.header.model_dump(mode="json"), *(event.as_json() for event in self.events)]

    def view(self, audience=JUDGE):
        return self.table.view(audience)

    def seat(self, seat=1):
        return self.view()["seats"][seat - 1]

    def servers(self, corp=MERIDIAN):
        return self.view()["corps"][corp]["servers"]

    def runners(self, seat=1):
        return {runner["name"]: runner["state"] for runner in self.seat(seat)["roster"]}

    @property
    def findings(self):
        return [(finding["code"], finding["severity"]) for finding in self.view()["findings"]]

    @property
    def codes(self):
        """Of the findings that call for a look."""
        return [code for code, severity in self.findings if severity != "gap"]

    @property
    def last_line(self):
        return self.table.log(JUDGE)[0]["text"]

    def label(self, title):
        """That of a copy which has not been used yet."""
        card = CARDS[title].id
        free = (x for x, c in self.header.labels.items() if c == card and x not in self.used)
        self.used.add(label := next(free))
        return label

    def send(self, type, **fields):
        raw = {"type": type, **fields}
        self.events.append(parse_event(self.header, raw, len(self.events) + 1))
        return len(self.events)

    def draws(self, title, corp=MERIDIAN):
        """Gives the number of the server that the card goes to."""
        kind = "corp_draw" if CARDS[title].side == "corp" else "mega_draw"
        self.send(kind, corp=corp, card=CARDS[title].id)
        return self.view()["placed"][-1]["server"]

    def corps_pass(self):
        for step in self.view()["due"]:
            self.send("skip_draw", **step)

    def next_turn(self):
        self.send("end_turn")
        self.corps_pass()

    def holds(self, *titles, seat=1):
        labels = list(map(self.label, titles))
        self.send("hand", seat=seat, labels=labels)
        return labels

    def installs(self, *titles, seat=1):
        for card in ids(*titles):
            self.send("install", seat=seat, card=card)

    def runs(self, runner=None, seat=1, corp=MERIDIAN, server=1, successful=None):
        self.send("run", seat=seat, corp=corp, server=server, runner=runner and CARDS[runner].id)
        if successful is not None:
            self.send("run_end", seat=seat, successful=successful)

    def frees(self, title, seat=1):
        """In a turn of its own."""
        self.send("end_turn")
        server = self.draws(title)
        self.corps_pass()
        self.runs(seat=seat, server=server, successful=True)

    def plays_to_the_end(self, seed, lost=0.0):
        """Honestly, with this share of the scans lost. Gives the game as it really was."""
        rng, truth = random.Random(seed), Playing(len(self.header.seats))
        for move in Players(lambda: truth.state, rng).play():
            event = _scan(truth.state, move) if isinstance(move, Showing) else move.as_json()
            truth.send(**event)
            if not (isinstance(move, Showing) and rng.random() < lost):
                self.send(**event)
        return truth


def _scan(game, showing):
    if showing.seat:
        return {"type": "hand", "seat": showing.seat, "labels": showing.labels}
    is_own = copy_named(game.header, showing.labels[0]).card.side == "corp"
    kind = "corp_draw" if is_own else "mega_draw"
    return {"type": kind, "corp": game.due[0].corp, "label": showing.labels[0]}
