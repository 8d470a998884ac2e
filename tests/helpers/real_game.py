"""A game with full effects and the published cards, which a test plays by title.

Each side starts with 50 credits. An action takes the turn if it must, and a player with no click
left ends the round first, so that a test tells only what it is about.
"""

from functools import cache

from assistant.cards.catalog import Card
from assistant.common.words import normalise
from assistant.games.netrunner.cards.text import opponent
from assistant.rules.audience import JUDGE
from tests.helpers import published
from tests.helpers.playing import DEMO, IDENTITIES, Playing

DEMO_CARDS = {normalise(card.title): card for card in DEMO.demo}
TOTALS = ("clicks", "credits", "points", "hand", "tags", "bad_publicity", "core_damage")


def card_called(title):
    """A `Card`, a demo card's title, or a published card's title or id."""
    if isinstance(title, Card):
        return title
    return DEMO_CARDS.get(normalise(title)) or _published()[normalise(title)]


@cache
def _published():
    return {normalise(name): c for c in published.cards().values() for name in (c.id, c.title)}


class RealGame(Playing):
    def __init__(self, corp=None, runner=None, credits=50, **settings):
        named = {side: card_called(t) for side, t in (("corp", corp), ("runner", runner)) if t}
        super().__init__(
            identities=IDENTITIES | {side: card.id for side, card in named.items()},
            cards=named.values(),
            settings={"effects": "full", "deck_sizes": {"corp": 60, "runner": 60}, **settings},
        )
        self.corp, self.runner = Corp(self, "corp"), Runner(self, "runner")
        self._viewed = (None, None)
        if credits is not None:
            self.corp.has(credits=credits)
            self.runner.has(credits=credits)
        self.mark()

    @property
    def view(self):
        if self._viewed[0] != self.events:
            self._viewed = list(self.events), self.table.view(JUDGE)
        return self._viewed[1]

    def label(self, card):
        return super().label(card_called(card))

    def mark(self):
        self._marked = self.view

    @property
    def changes(self):
        """Since `mark`, as in `{"corp credits": 3}`."""
        now, then = self.view, self._marked
        sides = ((side, total) for side in ("corp", "runner") for total in TOTALS)
        found = {f"{s} {t}": now[s].get(t, 0) - then[s].get(t, 0) for s, t in sides}
        return {name: by for name, by in found.items() if by}

    @property
    def card_lines(self):
        """What cards have done, oldest first."""
        return [line["text"] for line in self._consequences]

    @property
    def _consequences(self):
        state = self.table.state
        numbers = (None, *range(1, len(self.events) + 1))
        return [line for n in numbers for line in self.table.rules.consequences(state, n)]

    def undo_line(self, words):
        self.events.append([x for x in self._consequences if words in x["text"]][-1]["undo"])

    def turn_of(self, side):
        if self.view["active"] != side:
            self.next_turn()

    def pass_rounds(self, rounds=1):
        for _ in range(2 * rounds):
            self.next_turn()

    def step(self, step="continue", times=1):
        for _ in range(times):
            self.send("step", step=step)

    def copy_of(self, title):
        """As the view has it, with the fields of an event that point to it under "at"."""
        view, card = self.view, card_called(title).id
        places = [
            (s[slot], {"server": s["id"], "slot": slot})
            for s in view["servers"]
            for slot in ("ice", "root")
        ]
        places += [
            (cards, {})
            for cards in (view["runner"]["rig"], view["corp"]["scored"], view["runner"]["scored"])
        ]
        found = (
            copy | {"at": at | {"index": n}}
            for cards, at in places
            for n, copy in enumerate(cards)
            if copy["card"] == card
        )
        return next(found, None)

    def counters_on(self, title):
        return self.copy_of(title)["counters"]

    def put_on(self, title, **counters):
        card, at = card_called(title), self.copy_of(title)["at"]
        named = at if "server" in at else {"card": card.id}
        for counter, value in counters.items():
            self.send("count", side=card.side, counter=counter, value=value, **named)

    def offers(self, title=None):
        """Every button's words, or those of one card."""
        return [offer["label"] for offer in self._buttons(title)]

    def _buttons(self, title):
        view = self.view
        buttons = view["offers"] + view["corp"]["abilities"] + view["runner"]["abilities"]
        return [b for b in buttons if title is None or b["card"] == card_called(title).id]

    def tap(self, title, words="", side=None, kinds=None):
        """The first of the card's buttons that has these words. With no title, of any card's."""
        buttons = [b for b in self._buttons(title) if kinds is None or b["kind"] in kinds]
        fitting = [b for b in buttons if words in b["label"] and side in (None, b["side"])]
        assert fitting, [(button["side"], button["text"]) for button in self._buttons(None)]
        self.events.append(fitting[0]["event"])


class Player:
    def __init__(self, game, side):
        self.game, self.side, self.other = game, side, opponent(side)

    def __getattr__(self, name):
        return self.game.view[self.side][name]

    def send(self, kind, card=None, /, **fields):
        return self.game.send(kind, card, side=self.side, **fields)

    def has(self, **totals):
        for counter, value in totals.items():
            self.send("count", counter=counter, value=value)

    def adjusts(self, **counters):
        for counter, by in counters.items():
            self.send("adjust", counter=counter, by=by)

    def _gets_ready(self, move=None):
        view = self.game.view
        if any(p["side"] == self.side and p["move"] == move for p in view["permits"]):
            return
        self.game.turn_of(self.side)
        if not self.clicks:
            self.game.pass_rounds()

    def does(self, action, times=1, **fields):
        for _ in range(times):
            self._gets_ready()
            self.send("action", action=action, **fields)

    def plays(self, title, **fields):
        self._gets_ready("play")
        return self.send("play", title, **fields)

    def uses(self, title, words=""):
        self.game.tap(title, words, self.side, ["ability"])

    def chooses(self, title, words=""):
        self.game.tap(title, words, self.side, ["choice", "question", "payment", "decline"])

    def names(self, title, kind, **fields):
        """A move with a card that is on the table already, such as "trash" or "forfeit"."""
        card = card_called(title)
        self.game.line["cards"][card.id] = card.model_dump()
        self.send(kind, card=card.id, **fields)

    def gained_from(self, title):
        card = card_called(title)
        lines = (line for line in self.game.table.state.engine.lines if line.card.id == card.id)
        steps = (step for line in lines for step in line.steps)
        return sum(s.by for s in steps if (s.side, s.counter) == (self.side, "credits"))

    @property
    def pile(self):
        """The titles in the heap, or faceup in Archives."""
        return [self.game.line["cards"][card]["title"] for card in self.discard]

    heap = pile


class Corp(Player):
    def installs(self, title=None, server="remote1", **fields):
        """Facedown, and named in secret if it has a title."""
        self._gets_ready("install")
        slot = {} if title else {"slot": "root"}
        return self.send("install", title, server=server, **slot | fields)

    def rezzes(self, title, **fields):
        at = self.game.copy_of(title)["at"]
        self.names(title, "rez", **at, **fields)

    def sets_up(self, title, server="remote1"):
        """Installs an asset or an upgrade, and rezzes it."""
        self.installs(title, server)
        self.rezzes(title)

    def advances(self, server="remote1", times=1, **fields):
        for _ in range(times):
            self._gets_ready()
            self.game.send("advance", server=server, **fields)

    def scores(self, title, advancements=None, server="remote9"):
        """It is installed first, unless it is on the table, and given the advancements."""
        if self.game.copy_of(title) is None or "server" not in self.game.copy_of(title)["at"]:
            self.installs(title, server)
        needs = card_called(title).facts.get("advancement_requirement") or 0
        self.game.put_on(title, advancement=needs if advancements is None else advancements)
        self.game.turn_of("corp")
        self.game.mark()
        self.names(title, "score", **self.game.copy_of(title)["at"])

    def fires(self, title, subroutine=None):
        self.names(title, "fire", **({"subroutine": subroutine} if subroutine else {}))


class Runner(Player):
    def installs(self, title, **fields):
        self._gets_ready("install")
        return self.send("install", title, **fields)

    def runs(self, server="hq"):
        self._gets_ready("run")
        self.game.send("run", server=server)

    def gets_in(self, server="hq"):
        """A successful run, left open at the access."""
        self.runs(server)
        self.game.step("success")

    def makes_a_run(self, server="hq", successful=True):
        (self.gets_in if successful else self.runs)(server)
        self.game.step("end")

    def meets(self, title, server="hq"):
        """The Corp installs the ice, and rezzes it in a run. Changes count from the rez."""
        self.game.corp.installs(title, server)
        self.runs(server)
        self.game.mark()
        self.game.corp.rezzes(title)

    def breaks_with(self, title, words=""):
        self.game.tap(title, words, "runner", ["break", "break_fewer"])

    def accesses(self, title, **fields):
        self.names(title, "reveal", **fields)

    def steals(self, title, server="rd"):
        if self.game.view["run"] is None:
            self.runs(server)
        return self.game.send("steal", title)
