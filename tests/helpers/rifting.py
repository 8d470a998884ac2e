"""A Dimensional Rift draft to write tests with. Its record is as bare as the interface allows."""

from assistant.rules.audience import JUDGE
from assistant.table.table import Table, parse_event, parse_header

EXTRA_A, EXTRA_B = 6, 7


class Rifting:
    """Pile n holds the labels pNc0, pNc1... Piles 6 and 7 are the extra ones."""

    def __init__(self, size=9, registered=range(1, 8), **settings):
        sizes = dict.fromkeys(range(1, 6), size) | {EXTRA_A: 5, EXTRA_B: 5}
        self.piles = {n: [f"p{n}c{i}" for i in range(cards)] for n, cards in sizes.items()}
        labels = [label for pile in self.piles.values() for label in pile] + ["aside"]
        line = {"type": "table", "format": "rift-draft", "seats": ["A", "B"]}
        line["settings"] = {"factions": ["tidefolk", "cinderkin"], **settings}
        self.lines = [line | {"labels": {label: f"card_{label}" for label in labels}}]
        for pile in registered:
            self.registers(pile)

    def send(self, **event):
        self.lines.append(event)
        return len(self.lines) - 1

    def registers(self, pile):
        self.send(type="pack", labels=list(self.piles[pile]))

    def takes(self, seat, pile, kind="pick", **more):
        label = self.piles[pile].pop()
        self.send(type=kind, seat=seat, label=label, **more)
        return label

    def picks(self, pile, seats):
        """Seats as digits; a dot before one loses its scan."""
        lost = False
        for mark in seats:
            if mark != "." and lost:
                self.piles[pile].pop()
            elif mark != ".":
                self.takes(int(mark), pile)
            lost = mark == "."

    def drafts_main(self, piles=range(1, 6)):
        for pile in piles:
            self.picks(pile, "212121" if pile % 2 else "121212")
        return self

    def drafts_extra(self, deal=True):
        """Gives the vetoed labels."""
        self.takes(1, EXTRA_A), self.takes(2, EXTRA_B)
        self.takes(1, EXTRA_B), self.takes(2, EXTRA_A)
        vetoed = self.takes(1, EXTRA_B, "veto"), self.takes(2, EXTRA_A, "veto")
        if deal:
            self.takes(1, EXTRA_A, "deal"), self.takes(2, EXTRA_A, "deal")
        return vetoed

    @property
    def table(self):
        header = parse_header(self.lines[0])
        events = [parse_event(header, raw, n) for n, raw in enumerate(self.lines[1:], 1)]
        return Table(header, events)

    @property
    def view(self):
        return self.table.view(JUDGE)

    def found(self, severity):
        return [(f["code"], f["seats"]) for f in self.view["findings"] if f["severity"] == severity]

    @property
    def violations(self):
        return self.found("violation")

    @property
    def tasks(self):
        return [seat["task"] for seat in self.view["seats"]]
