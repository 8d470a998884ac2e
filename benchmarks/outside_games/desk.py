"""A table being entered, with a count of the taps that were no move and no choice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.play import rules
from assistant.games.netrunner.play.engine.offers import is_current
from assistant.games.netrunner.play.engine.parts import Line as CardLine
from assistant.games.netrunner.play.engine.parts import Prompt, Step
from assistant.rules.log import Event
from assistant.table.table import Table, parse_event, parse_header
from benchmarks.outside_games.log import Amounts, Line

AS_TOTALS = {"draw": "hand", "run_credits": "credits"}


def summed(steps: Iterable[Step]) -> Amounts:
    total: Counter[tuple[str, str]] = Counter()
    for step in steps:
        if step.counter and not step.later:
            total[step.side, AS_TOTALS.get(step.counter, step.counter)] += step.by
    return dict(total)


class Desk:
    def __init__(self, lines: list[Line], cards: Mapping[str, Card]) -> None:
        head, named = lines[0], [line for line in lines[1:] if "card" in line]
        labels = {line["copy"]: line["card"] for line in named if "copy" in line and "move" in line}
        line = {"format": "netrunner-game", "settings": {"effects": "full"}, "labels": labels}
        header = parse_header(line | head)
        causes = (one.get(key) for one in lines[1:] for key in ("card", "cause", "by"))
        used = header.card_ids.union(cause for cause in causes if isinstance(cause, str))
        self.header = header.model_copy(update={"cards": {c: cards[c] for c in used if c in cards}})
        self.events: list[Event] = []
        self.extra_taps: list[str] = []  # what each was for
        self._replay()

    @property
    def table(self) -> Table:
        return Table(self.header, self.events)

    def _replay(self) -> None:
        self.game = rules.replay(self.header, list(enumerate(self.events, 1)))

    def send(self, kind: str, /, **fields: Any) -> int:
        number = len(self.events) + 1
        self.events.append(event := parse_event(self.header, {"type": kind, **fields}, number))
        if kind == "answer":
            self._replay()
        else:
            rules.apply(self.game, number, event)
        return number

    def send_extra(self, why: str, kind: str, /, **fields: Any) -> int:
        self.extra_taps.append(why)
        return self.send(kind, **fields)

    def rewind(self, number: int) -> None:
        """To before that event, which was a trial."""
        del self.events[number - 1 :]
        self._replay()

    def answer(self, prompt: Prompt, option: str) -> None:
        self.send("answer", side=prompt.side, prompt=prompt.id, option=option)

    def undo(self, line: CardLine) -> None:
        fields = {"side": line.card.side, "prompt": line.id, "option": "undo"}
        self.send_extra(f"undo {line.card.id}", "answer", **fields)

    def prompts_of(self, card_id: str | None) -> list[Prompt]:
        """The newest first."""
        prompts = (p for p in reversed(self.game.engine.prompts) if is_current(self.game, p))
        return [p for p in prompts if p.card and p.card.id == card_id and not p.is_payment]

    def lines_since(self, number: int) -> list[CardLine]:
        return [line for line in self.game.engine.lines if (line.event or 0) >= number]

    def pay_from(self, number: int, wanted: Counter[str]) -> Counter[str]:
        """Makes that event's payment use these cards' credits. Gives what they couldn't pay."""
        settled: set[str] = set()
        left = Counter(wanted)
        while prompt := self._next_payment(number, settled):
            settled.add(prompt.id)
            card = prompt.card.id if prompt.card else ""
            spent = -sum(
                s.by for x in self.lines_since(number) if x.id == prompt.id for s in x.steps
            )
            amount = min(left[card], max([spent, *(int(k) for k in prompt.ways if k.isdecimal())]))
            left[card] -= amount
            if amount != spent:
                self.answer(prompt, str(amount))
        return +left

    def _next_payment(self, number: int, settled: set[str]) -> Prompt | None:
        payments = (p for p in self.game.engine.prompts if p.is_payment and p.position >= number)
        return next((prompt for prompt in payments if prompt.id not in settled), None)
