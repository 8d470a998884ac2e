"""Drafts written the way they are played."""

import json

from assistant.rules.audience import JUDGE
from assistant.table.records import read_record

NAMES = "ABCDEFGHIJKLMNOP"


def jsonl(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def table_of(lines):
    return read_record(jsonl(lines).encode(), "record")


class Drafting:
    """Packs are named by booster and opener. Card n of one is labelled "b1s2c3"."""

    def __init__(self, seats=4, boosters=2, said=("seat", "booster"), size=10, **settings):
        self.seats, self.size = seats, size
        self.packs = {
            (booster, seat): [f"b{booster}s{seat}c{n}" for n in range(size)]
            for booster in range(1, boosters + 1)
            for seat in range(1, seats + 1)
        }
        labels = [label for pack in self.packs.values() for label in pack] + ["spare"]
        self.lines = [
            {
                "type": "table",
                "format": "netrunner-draft",
                "seats": list(NAMES[:seats]),
                "settings": settings,
                "labels": {label: f"card_{label}" for label in labels},
            }
        ]
        for (booster, seat), pack in self.packs.items() if said is not None else ():
            place = {k: v for k, v in (("seat", seat), ("booster", booster)) if k in said}
            self.send(type="pack", labels=list(pack), **place)

    def send(self, **event):
        self.lines.append(event)
        return len(self.lines) - 1

    def draw(self, opener, booster=1):
        """Take a card from a pack without scanning it."""
        return self.packs[booster, opener].pop()

    def picks(self, seat, opener, booster=1):
        return self.send(type="pick", seat=seat, label=self.draw(opener, booster))

    def types(self, seat, opener, booster=1, **more):
        """A pick that is entered by its title. Gives its label."""
        label = self.draw(opener, booster)
        self.send(type="pick", seat=seat, card=self.lines[0]["labels"][label], **more)
        return label

    def copies(self, card, *labels):
        self.lines[0]["labels"] |= dict.fromkeys(labels, card)

    def pool(self, seat):
        return self.view()["seats"][seat - 1]["pool"]

    def due(self, seat, turn, booster=1):
        return (seat - 1 - (turn - 1) * (1 if booster % 2 else -1)) % self.seats + 1

    def plays(self, *turns, booster=1, unscanned=(), typed=()):
        """Everyone makes these picks properly. Gives the cards whose scans were lost."""
        lost = []
        for turn in turns or range(1, self.size + 1):
            for seat in range(1, self.seats + 1):
                if (seat, turn) in unscanned:
                    lost.append(self.draw(self.due(seat, turn, booster), booster))
                elif (seat, turn) in typed:
                    self.types(seat, self.due(seat, turn, booster), booster)
                else:
                    self.picks(seat, self.due(seat, turn, booster), booster)
        return lost

    def pile(self, seat, booster=1):
        turns = range(1, self.size + 1)
        return [self.draw(self.due(seat, turn, booster), booster) for turn in turns]

    def undo(self, number):
        return self.send(type="void", event=number)

    @property
    def report(self):
        return table_of(self.lines).state

    def view(self, audience=JUDGE):
        return table_of(self.lines).view(audience)

    @property
    def findings(self):
        return [(f["severity"], f["code"], f["seats"]) for f in self.view()["findings"]]

    @property
    def pass_order(self):
        return self.view()["pass_order"]


class BareDrafting(Drafting):
    """The same, but every pack and pick is entered by its titles."""

    def __init__(self, said=("seat", "booster"), copies=None, labelled=False, **more):
        super().__init__(said=said, **more)
        self._cards = self.lines[0]["labels"] | (copies or {})
        self.lines[0]["labels"] = self._cards if labelled else {}
        for pack in self.lines[1:]:
            pack["cards"] = [self.card(label) for label in pack.pop("labels")]

    def card(self, label):
        return self._cards[label]

    def picks(self, seat, opener, booster=1):
        return self.types(seat, opener, booster)

    def types(self, seat, opener, booster=1, **more):
        return self.send(type="pick", seat=seat, card=self.card(self.draw(opener, booster)), **more)


def told(table, audience):
    """All that this audience can read of the table."""
    return json.dumps([table.view(audience), table.log(audience)])
