"""Enters the players' choices: by the card's own button where there is one, or as bare numbers."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import leads_to
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.engine import abilities, foresight, prompts
from assistant.games.netrunner.play.engine.parts import Prompt, Source, Step, Way
from benchmarks.outside_games import log
from benchmarks.outside_games.desk import Desk, summed
from benchmarks.outside_games.log import Amounts, Key, Line

MOST_TAPS = 8  # for one card's choice


def _distance(wanted: Amounts, steps: list[Step]) -> float:
    """How far these steps would leave us from what was wanted. A further choice may close it."""
    made = summed(steps)
    open_to = {(s.side, "hand" if s.counter == "draw" else s.counter) for s in steps if s.later}
    gap = 0.0
    for key in wanted.keys() | made.keys():
        if key[1] == "deck" and key not in wanted:
            continue
        off = abs(wanted.get(key, 0) - made.get(key, 0))
        weight = (
            0.01 if key not in wanted and key[1] in log.ON_CARDS else 1 if key in wanted else 0.2
        )
        gap += off * weight * (0.5 if key in open_to and key in wanted else 1)
    return gap


class Choices:
    def __init__(self, desk: Desk, pointer: Callable[[Line], dict[str, Any]]) -> None:
        self.desk, self._pointer = desk, pointer
        self.count = self._moved = 0
        self.new_action()

    def new_action(self) -> None:
        self._since = len(self.desk.events) + 1
        self._wanted: dict[str, Counter[Key]] = {}  # by card, since the action began
        self._typed: dict[str, Counter[Key]] = {}

    def _owing(self, card: str) -> Amounts:
        """What was chosen, less what the card has done. It may have done the rest unasked."""
        lines = [line for line in self.desk.lines_since(self._since) if line.card.id == card]
        chosen = summed(step for line in lines if line.chosen for step in line.steps)
        forced = [s for line in lines if not line.chosen for s in line.steps]
        owing = {}
        for key, by in self._wanted[card].items():
            left = by - chosen.get(key, 0) - self._typed[card][key]
            if left * by > 0 or (left and key[1] == "credits" and by >= 0):
                owing[key] = left
        has_offer = any(self._ways(card, owing))
        done = summed(forced)
        return {key: left for key, left in owing.items() if has_offer or done.get(key) != left}

    def _ways(self, card: str, owing: Amounts) -> Iterator[tuple[float, Prompt, str]]:
        """The open ways that would bring us nearer."""
        for prompt in self.desk.prompts_of(card):
            for key, way in prompt.ways.items():
                if way.source and not way.steps:
                    way.steps = foresight.foresee(self.desk.game, way.effects, way.source)
                if (gap := _distance(owing, way.steps)) < _distance(owing, []):
                    yield gap, prompt, key

    def enter(self, card: str, changes: list[Line]) -> None:
        desk, start = self.desk, len(self.desk.events) + 1
        wanted = log.amounts(changes)
        self._wanted.setdefault(card, Counter()).update(wanted)
        self._typed.setdefault(card, Counter())
        self.count += bool(wanted)
        placed = [change for change in changes if change["change"] == "advancement"]
        targets = [self._pointer(change) for change in placed]
        self._moved = sum(change["by"] for change in placed if change["by"] > 0)
        for _ in range(MOST_TAPS):
            owing = {key: by for key, by in self._owing(card).items() if key in wanted}
            if not (owing or self._has_question(card, wanted)) or not self._tap(
                card, owing, targets
            ):
                break
        if self._has_overpaid(card, wanted) and len(desk.events) >= start:
            desk.rewind(start)
        unpaid = (
            desk.pay_from(start, log.funds(changes)) if len(desk.events) >= start else Counter()
        )
        owing = {key: by for key, by in self._owing(card).items() if key in wanted}
        if owing or (log.funds(changes) and len(desk.events) < start):
            self._type(card, owing, changes, unpaid or log.funds(changes))

    def _has_overpaid(self, card: str, wanted: Amounts) -> bool:
        """The button's price is not what the player paid, so that is typed instead."""
        lines = self.desk.lines_since(self._since)
        made = summed(s for x in lines if x.card.id == card and x.chosen for s in x.steps)
        paid = (key for key, by in wanted.items() if key[1] in ("credits", "clicks") and by < 0)
        return any(made.get(key, 0) < self._wanted[card][key] for key in paid)

    def _has_question(self, card: str, wanted: Amounts) -> bool:
        """Advancements that move from one card to another add up to nothing."""
        return wanted.get(("corp", "advancement")) is not None and bool(self.desk.prompts_of(card))

    def _tap(self, card: str, owing: Amounts, targets: list[dict[str, Any]]) -> bool:
        desk = self.desk
        for prompt in desk.prompts_of(card):
            for target in targets:
                if (
                    key := "{server}:{slot}:{index}".format_map(target) if target else ""
                ) in prompt.ways:
                    moved = summed(prompt.ways[key].steps).get(("corp", "advancement"), 1)
                    targets[:] = [t for t in targets if t != target] if moved else targets
                    desk.answer(prompt, key)
                    return True
            if self._moved and _is_for_a_number(prompt) and str(self._moved) in prompt.ways:
                desk.answer(prompt, str(self._moved))
                return True
        if best := min(self._ways(card, owing), key=lambda way: way[0], default=None):
            desk.answer(best[1], best[2])
            return True
        unpriced = [(s, n, r) for s, n, r in self._abilities(card) if not r.clicks]
        for source, number, rule in unpriced if owing else ():
            if (
                _distance(owing, foresight.foresee(desk.game, rule.effects, source))
                < _distance(owing, []) / 2
            ):
                desk.send("use", side=source.side, card=card, ability=number)
                return True
        return False

    def _abilities(self, card: str) -> Iterator[tuple[Source, int, script.Ability]]:
        return (one for one in abilities.usable(self.desk.game, True) if one[0].card.id == card)

    def _type(self, card: str, owing: Amounts, changes: list[Line], funds: Counter[str]) -> None:
        """One `effect` that names the card, and a `spend` for what it cost."""
        desk = self.desk
        self._typed[card].update(owing)
        listed = []
        for (side, counter), by in owing.items():
            own = [c for c in changes if c["change"] == counter or c["change"] == "run_credits"]
            if counter == "credits" and by < 0 and any(c.get("spent") for c in own):
                number = desk.send_extra(
                    f"spend {card}", "spend", side=side, amount=funds.total() - by
                )
                if unpaid := desk.pay_from(number, funds):
                    desk.rewind(number)
                    desk.send("spend", side=side, amount=funds.total() - unpaid.total() - by)
                    desk.pay_from(number, funds - unpaid)
            elif counter in log.ON_CARDS and counter != "advancement":
                where = self._pointer(own[0])
                desk.send_extra(
                    f"{counter} {card}", "adjust", side=side, counter=counter, by=by, **where
                )
            elif counter != "advancement":
                listed.append({"side": side, "counter": counter, "by": by})
        if listed and card in desk.header.cards:
            side = desk.header.cards[card].side
            desk.send_extra(
                f"{listed[0]['counter']} {card}", "effect", side=side, card=card, changes=listed
            )
        for change in listed if card not in desk.header.cards else ():
            desk.send_extra(f"{change['counter']} {card}", "adjust", **change)

    def use(self, line: Line, named: dict[str, Any], changes: list[Line], next_move: str) -> None:
        """An ability, told from the card's others by its clicks and what came of it."""
        desk, card, clicks = self.desk, line["card"], line.get("clicks", 0)
        event = events.Use(side=line["side"], **named)
        source = abilities.source_of(desk.game, event)
        rules = enumerate(desk.game.script(source.card).rules) if source else ()
        fitting = [(n, r) for n, r in rules if isinstance(r, script.Ability) and r.clicks == clicks]

        def gap(pair: tuple[int, script.Ability]) -> float:
            assert source
            steps = foresight.foresee(desk.game, pair[1].effects, source)
            return _distance(log.amounts(changes), steps) - leads_to(pair[1].effects, next_move)

        is_usable = any(not rule.clicks for _, _, rule in self._abilities(card))
        if not (clicks or is_usable) and desk.prompts_of(card):
            return  # it is one of the card's choices, which what follows will take
        if fitting:
            desk.send("use", side=line["side"], **named, ability=min(fitting, key=gap)[0])
        elif clicks:
            desk.send("effect", side=line["side"], card=card, clicks=clicks)

    def tap_where(self, card: str | None, fits: Callable[[Way], bool]) -> bool:
        for prompt in self.desk.prompts_of(card):
            if key := next((key for key, way in prompt.ways.items() if fits(way)), None):
                self.desk.answer(prompt, key)
                return True
        return False

    def allow(self, card: str, move: str) -> bool:
        """Takes the card's choice that pays for this move, unless it has paid already."""
        for _ in range(MOST_TAPS):
            granted = (g for g in self.desk.game.engine.granted if g.permit.move == move)
            if any(g.source and g.source.card.id == card for g in granted):
                return True
            if not self.tap_where(card, lambda way: leads_to(way.effects, move)):
                break
        for source, number, rule in self._abilities(card):
            if not rule.clicks and leads_to(rule.effects, move):
                self.desk.send("use", side=source.side, card=card, ability=number)
                return True
        return False

    def decline(self, side: str, move: str) -> None:
        """The move takes a click, though some card offers it for none."""
        for prompt in list(self.desk.game.engine.prompts):
            offered = any(leads_to(way.effects, move) for way in prompt.ways.values())
            if offered and prompt.optional and prompt.side == side:
                self.desk.answer(prompt, prompts.DECLINE)

    def answer_the_rest(self) -> None:
        """A question that no choice has answered went the way that changes nothing."""
        for prompt in list(self.desk.game.engine.prompts):
            steps = (step for way in prompt.ways.values() for step in way.steps)
            gains = any(step.counter in ("credits", "clicks") and step.by > 0 for step in steps)
            if prompt.optional and gains and not prompt.is_payment:
                self.desk.answer(prompt, prompts.DECLINE)
        for _ in range(MOST_TAPS):
            asked = (p for p in self.desk.game.engine.prompts if p.card and not p.optional)
            quiet = (
                (p, key)
                for p in asked
                for key, way in p.ways.items()
                if ":" not in key and _is_quiet(way)
            )
            if (found := next(quiet, None)) is None:
                return
            self.desk.extra_taps.append(f"question {found[0].card and found[0].card.id}")
            self.desk.answer(*found)


def _is_for_a_number(prompt: Prompt) -> bool:
    ways = prompt.ways.items()
    return len(ways) > 1 and all(way.source and key == str(way.source.number) for key, way in ways)


def _is_quiet(way: Way) -> bool:
    changes = [step for step in way.steps if step.counter and (step.by or step.later)]
    return way.source is not None and not changes and prompts.END_RUN not in way.effects
