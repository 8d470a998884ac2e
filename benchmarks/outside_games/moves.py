"""Enters an outside game's moves, as the person at the desk would."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import leads_to
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import live
from assistant.games.netrunner.play.engine.parts import Line as CardLine
from assistant.games.netrunner.play.engine.parts import Way
from benchmarks.outside_games import log
from benchmarks.outside_games.choices import Choices
from benchmarks.outside_games.desk import Desk, summed
from benchmarks.outside_games.log import Line

Fields = dict[str, Any]
Totals = dict[str, dict[str, int]]
BASIC_ACTIONS = ("credit", "draw", "purge", "remove_tag", "trash_resource")
NEED_A_CARD = ("play", "rez", "score", "steal", "forfeit", "access", "break", "boost", "subroutine")
MOVES = (
    *NEED_A_CARD,
    *("install", "advance", "ability", "trash", "remove", "return", "derez", "discard", "relocate"),
    *("run", "encounter", "pass", "bypass", "success", "jack_out", "run_end"),
    *("first_action", "end_turn", "game_end"),
)
ZONES = ("hand", "deck", "discard")
MOST_STEPS = 12  # to one piece of ice


class Operator:
    def __init__(self, lines: list[Line], cards: Mapping[str, Card]) -> None:
        """`lines` hold only moves and choices."""
        self.desk, self._lines, self._at = Desk(lines, cards), lines, 0
        self.choices = Choices(self.desk, self._pointer)
        self.turns: list[Totals] = []  # at each first action
        self._servers: dict[tuple[str, str], list[str]] = defaultdict(list)  # copies, by place
        self._faceup: set[str] = set()
        self._advanced: Counter[str] = Counter()
        self._boosts: list[Line] = []  # paid for with the break that follows
        self._has_begun = True  # the turn's first action has come

    def follow(self) -> None:
        self._at = 1
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if self._waits_for_the_turn_to_end(line):
                continue
            if "move" in line:
                self._at += 1
                self._move(line)
            else:
                changes = self._changes_by(line["cause"])
                self._at += len(changes)
                self._choice(line["cause"], changes)

    def _waits_for_the_turn_to_end(self, line: Line) -> bool:
        """The desk offers what a card does at the end of a turn once the turn is ended."""
        game, card = self.desk.game, _cause(line)
        waiting = (*live.rules(game, "when actions_end"), *live.rules(game, "when turn_ends"))
        if (
            game.run
            or game.players[game.active].clicks
            or all(s.card.id != card for s, _ in waiting)
        ):
            return False
        rest = list(takewhile(lambda x: x.get("move") != "end_turn", self._lines[self._at :]))
        end = self._at + len(rest)
        if end == len(self._lines) or any(
            x.get("clicks") or x.get("move") == "first_action" for x in rest
        ):
            return False
        own, others = (
            [x for x in rest if (_cause(x) == card) == is_own] for is_own in (True, False)
        )
        self._lines[self._at : end + 1] = [*others, self._lines[end], *own]
        return True

    def _changes_by(self, card: str) -> list[Line]:
        """Those that come next."""
        return list(takewhile(lambda line: line.get("cause") == card, self._lines[self._at :]))

    def _choice(self, card: str, changes: list[Line]) -> None:
        if card == "cost":  # the move said which cards' credits it used
            changes = [change for change in changes if change["change"] == "credits"]
        self.choices.enter(card, changes)
        for change in changes:
            if change["change"] == "advancement":
                self._advanced[change["copy"]] += change["by"]
        for copy in {c["copy"] for c in changes if c["change"] == "advancement"}:
            where = self._pointer({"copy": copy})
            cards = self.desk.game.board.at(where.get("slot", ""), where.get("server", ""))
            counted = [card.advancements for card in cards[where.get("index", 0) :][:1]]
            if counted and counted[0] != self._advanced[copy]:
                fields = {"counter": "advancement", "by": self._advanced[copy] - counted[0]}
                self.desk.send_extra(
                    f"advancement {card}", "adjust", side="corp", **fields, **where
                )

    def _move(self, line: Line) -> None:
        move = line["move"]
        if move in ("first_action", "end_turn") or (line.get("clicks") and move != "break"):
            self._pay_for_boosts()
            self.choices.answer_the_rest()
            self.choices.new_action()
        self._has_begun |= bool(line.get("clicks"))
        if move in BASIC_ACTIONS:
            named = self._named(line) if "card" in line else {}
            self._priced(line, "action", side=line["side"], action=move, **named)
        elif move in MOVES and ("card" in line or move not in NEED_A_CARD):
            getattr(self, f"_{move}")(line)

    # Which card, and where.

    def _place(self, line: Line) -> Fields:
        for (server, slot), copies in self._servers.items():
            if line.get("copy") in copies:
                return {"server": server, "slot": slot, "index": copies.index(line["copy"])}
        return {}

    def _named(self, line: Line) -> Fields:
        is_labelled = self.desk.header.labels.get(line.get("copy", "")) == line["card"]
        return {"label": line["copy"]} if is_labelled else {"card": line["card"]}

    def _pointer(self, line: Line) -> Fields:
        """A facedown card is not named."""
        place = self._place(line)
        is_named = "card" in line and not (place and line["copy"] not in self._faceup)
        return place | (self._named(line) if is_named and not place else {})

    def _reached(self, line: Line) -> Fields:
        server = {"server": line["server"]} if "server" in line else {}
        return (
            self._named(line) | self._place(line)
            if self._place(line)
            else {"card": line["card"]} | server
        )

    def _leaves(self, line: Line) -> None:
        if place := self._place(line):
            self._servers[place["server"], place["slot"]].remove(line["copy"])
        self._faceup.discard(line.get("copy", ""))
        self._advanced.pop(line.get("copy", ""), None)

    # Moves that are paid for.

    def _priced(self, line: Line, kind: str, /, **fields: Any) -> int:
        """With the discounts that the player chose, and the credits that they took from cards."""
        desk, wanted = self.desk, Counter[str]()
        for source in line.get("paid_from", ()):
            wanted[source["card"]] += source["credits"]
        number, by_hand = desk.send(kind, **fields), 0
        for change in line.get("price_changes", ()):
            cause = change["cause"]
            is_applied = any(x.card.id == cause and x.steps for x in desk.lines_since(number))
            if not (is_applied or self.choices.tap_where(cause, _lowers_the_price)):
                by_hand -= change["by"]
        if by_hand := by_hand + (unpaid := desk.pay_from(number, wanted)).total():
            desk.rewind(number)
            why = f"price of {line.get('card')}"
            desk.send_extra(why, "adjust", side=line["side"], counter="credits", by=by_hand)
            desk.pay_from(number := desk.send(kind, **fields), wanted - unpaid)
        return number

    def _by_click_or_card(self, line: Line, kind: str, /, **fields: Any) -> None:
        desk, side, cause = self.desk, line["side"], line.get("by")
        if cause or not line.get("clicks"):
            cause = cause or line.get("card")
            if cause and not self.choices.allow(cause, kind) and (cause in desk.header.cards):
                changes = [{"side": side, "counter": kind, "by": 1}]
                desk.send_extra(
                    f"{kind} by {cause}", "effect", side=side, card=cause, changes=changes
                )
        else:
            self.choices.decline(side, kind)
        number = self._priced(line, kind, **fields)
        while line.get("clicks") and not cause and (wrong := self._freed(number, kind)):
            desk.undo(wrong)

    def _freed(self, number: int, kind: str) -> CardLine | None:
        lines = (x for x in self.desk.lines_since(number) if x.event == number and not x.chosen)
        return next(
            (x for x in lines if any(s.words.startswith(f"{kind} for") for s in x.steps)), None
        )

    def _source(self, line: Line) -> Fields:
        zone = line.get("from", "hand")
        if zone in ZONES:
            return {"source": zone}
        allowed = [g.permit.zones[0] for g in self.desk.game.engine.granted if g.source]
        return {"source": allowed[-1] if allowed else "hand"}

    def _play(self, line: Line) -> None:
        self._by_click_or_card(
            line, "play", side=line["side"], **self._named(line), **self._source(line)
        )

    def _install(self, line: Line) -> None:
        if "by" in line:
            self.choices.allow(line["by"], "install")
        fields = {"side": line["side"], **self._source(line)}
        if line["side"] == "runner":
            self._by_click_or_card(line, "install", **fields, **self._named(line))
            self._host(line)
            return
        self._leaves(line)
        copies = self._servers[line["server"], line["slot"]]
        index = line["index"] if "by" in line and line["slot"] == "ice" else len(copies)
        copies.insert(index, line["copy"])
        if line.get("faceup"):
            self._faceup.add(line["copy"])
            fields |= self._named(line) | {"faceup": True}
        self._by_click_or_card(line, "install", **fields, **self._place(line))

    def _host(self, line: Line) -> None:
        """The log names the host by title, and the operator sees which ice that is."""
        labels = self.desk.header.labels
        for (server, slot), copies in self._servers.items():
            for index, copy in enumerate(copies):
                for prompt in self.desk.prompts_of(line["card"]):
                    key = f"{server}:{slot}:{index}"
                    if "host" in line and labels.get(copy) == line["host"] and key in prompt.ways:
                        self.desk.answer(prompt, key)

    def _advance(self, line: Line) -> None:
        self._advanced[line["copy"]] += 1
        self._priced(line, "advance", **(self._place(line) or {"server": line["server"]}))

    def _rez(self, line: Line) -> None:
        if "by" in line:
            self.choices.allow(line["by"], "rez")
        else:
            self.choices.decline("corp", "rez")
        self._priced(line, "rez", **self._reached(line))
        self._faceup.add(line["copy"])
        for prompt in self.desk.prompts_of(line["card"]):
            if "before" in prompt.ways:
                self.desk.extra_taps.append("question rezzed in time")
                self.desk.answer(prompt, "after" if self._has_begun else "before")

    def _ability(self, line: Line) -> None:
        if "card" not in line:
            for _ in range(line.get("clicks", 0)):
                self.desk.send("action", side=line["side"], action="ability")
            return
        card = line["card"]
        follows = list(
            takewhile(lambda x: card in (x.get("cause"), x.get("by")), self._lines[self._at :])
        )
        moves = [x["move"] for x in follows if "move" in x and x.get("card") != card]
        changes = [x for x in follows if "change" in x]
        number = len(self.desk.events) + 1
        self.choices.use(line, self._named(line), changes, moves[0] if moves else "")
        if any(change.get("spent") for change in changes):
            self.desk.pay_from(number, log.funds(changes))

    # Cards that leave.

    def _taken_by_choice(self, line: Line) -> None:
        """The move may be a card's own choice, which does more besides."""
        card, place = line.get("by"), self._place(line)

        def sends_it(way: Way) -> bool:
            sends = [effect for effect in way.effects if isinstance(effect, script.Send)]
            that = way.source.that if way.source else None
            cards = self.desk.game.board.at(place.get("slot", ""), place.get("server", ""))
            is_it = that is not None and (
                that.label == line.get("copy") or cards[place.get("index", 0) :][:1] == [that]
            )
            return any(is_it if send.who == "that" else card == line.get("card") for send in sends)

        self.choices.tap_where(card, sends_it)

    def _trash(self, line: Line) -> None:
        if not line.get("accessed"):
            self._off_the_table(line, "trash", side=line["side"])
            return
        if "by" in line:
            self.choices.allow(line["by"], "trash")
        is_free = "by" in line and not self.desk.game.is_permitted("runner", "trash")
        loose = {} if self._place(line) else {"uninstalled": True}
        self._priced(
            line,
            "trash",
            side="runner",
            **self._reached(line),
            **loose,
            **({"paid": 0} if is_free else {}),
        )
        self._leaves(line)

    def _off_the_table(self, line: Line, kind: str, **fields: Any) -> None:
        place = self._place(line)
        before = self.desk.game.board.number_at(place.get("slot", ""), place.get("server", ""))
        self._taken_by_choice(line)
        has_gone = (
            self.desk.game.board.number_at(place.get("slot", ""), place.get("server", "")) < before
        )
        is_known = "card" in line and (not place or line["copy"] in self._faceup)
        game = self.desk.game
        in_play = (
            *game.board.at("rig", "runner"),
            *(moved[0] for moved in game.engine.moved_itself),
        )
        is_in_play = is_known and any(
            copy.card and copy.card.id == line["card"] for copy in in_play
        )
        if not has_gone and (place or is_in_play):
            self.desk.send(kind, **fields, **place, **(self._named(line) if is_known else {}))
        if kind == "derez":
            return
        self._leaves(line)

    def _remove(self, line: Line) -> None:
        self._off_the_table(line, "trash", side=line["side"])
        was_counted = "counted already" in self.desk.game.notes.get(len(self.desk.events), ())
        if line.get("to") == "deck" and not was_counted:
            self.desk.send_extra(
                f"deck {line.get('by')}", "adjust", side=line["side"], counter="deck", by=1
            )

    def _return(self, line: Line) -> None:
        self._off_the_table(line, "return", side=line["side"])

    def _derez(self, line: Line) -> None:
        self._off_the_table(line, "derez")

    def _forfeit(self, line: Line) -> None:
        self._taken_by_choice(line)
        self.desk.send("forfeit", side=line["side"], card=line["card"])

    def _discard(self, line: Line) -> None:
        if line["side"] == "runner" and "card" in line:  # ending the turn counts the Corp's
            self.desk.send("discard", side="runner", card=line["card"])

    def _relocate(self, line: Line) -> None:
        """Each half of a swap has a line, and the second finds its card in place."""
        place, copies = self._place(line), self._servers[line["server"], line["slot"]]
        if not place or (place["server"], place["index"]) == (line["server"], line["index"]):
            return
        swaps = (
            line["slot"] == "ice"
            and line["index"] < len(copies)
            and self._is_swapped(line, copies[line["index"]])
        )
        self.desk.send("relocate", **place, to=line["server"], to_index=line["index"], swaps=swaps)
        old = self._servers[place["server"], place["slot"]]
        if swaps:
            old[place["index"]], copies[line["index"]] = copies[line["index"]], line["copy"]
        else:
            old.remove(line["copy"])
            copies.insert(line["index"], line["copy"])

    def _is_swapped(self, line: Line, other: str) -> bool:
        return any(
            x.get("move") == "relocate" and x["copy"] == other for x in self._lines[self._at :][:1]
        )

    def _score(self, line: Line) -> None:
        if "by" in line:
            self.choices.allow(line["by"], "score")
        self.desk.send("score", **self._reached(line))
        self._leaves(line)

    def _steal(self, line: Line) -> None:
        self.desk.send("steal", **self._reached(line))
        self._leaves(line)

    def _access(self, line: Line) -> None:
        """A card is shown if it does something as it is accessed."""
        game, card = self.desk.game, self.desk.header.card(line["card"])
        if line.get("revealed") or (
            card.type != "agenda" and live.own_rules(game, Copy(card), "when access")
        ):
            self.desk.send("reveal", **self._reached(line))

    # Runs.

    def _run(self, line: Line) -> None:
        for prompt in list(self.desk.game.engine.prompts):
            if "mark" in prompt.question and "by" in line and line["server"] in prompt.ways:
                self.desk.answer(prompt, line["server"])
        self._by_click_or_card(line, "run", server=line["server"])

    def _step(self, step: str) -> None:
        if self.desk.game.run:
            self.desk.send("step", step=step)

    def _is_ahead(self, line: Line) -> Copy | None:
        game = self.desk.game
        ice = game.board.at("ice", line["server"])[line["index"] :][:1]
        return ice[0] if ice and ice[0] in game.ice_ahead else None

    def _encounter(self, line: Line) -> None:
        for _ in range(MOST_STEPS):
            run, ice = self.desk.game.run, self._is_ahead(line)
            if not (run and ice and ice.faceup) or (run.encounter and run.encounter.ice is ice):
                return
            self._step("continue")

    def _pass(self, line: Line) -> None:
        self._pay_for_boosts()
        for _ in range(MOST_STEPS):
            if self._is_ahead(line):
                self._step("continue")

    def _boost(self, line: Line) -> None:
        changes = self._changes_by(line["card"])
        self._boosts += changes
        self._at += len(changes)

    def _pay_for_boosts(self) -> None:
        """Those that no break followed."""
        for card in dict.fromkeys(change["cause"] for change in self._boosts):
            self.choices.enter(card, [change for change in self._boosts if change["cause"] == card])
        self._boosts = []

    def _break(self, line: Line) -> None:
        """The tracker works out the cost. Where the Runner paid otherwise, that is typed."""
        desk, card = self.desk, line["card"]
        own = self._changes_by(card)
        self._at += len(own)
        changes = [change for change in self._boosts if change["cause"] == card] + own
        self._boosts = [change for change in self._boosts if change["cause"] != card]
        funds = log.funds(changes)
        paid = funds.total() - log.amounts(changes).get(("runner", "credits"), 0)
        fields = {**self._named(line), "subroutines": line.get("subroutines", 1)}
        doubt = desk.game.slips.in_doubt("runner", "credits")
        number = desk.send("break", **fields)
        lines = desk.lines_since(number)
        spent = summed(s for x in lines for s in x.steps if x.chosen or s.words.startswith("paid"))
        charged = -sum(spent.get(("runner", kind), 0) for kind in ("credits", "hosted_credits"))
        is_short = any(finding.event == number for finding in desk.game.findings)
        is_short |= desk.game.slips.in_doubt("runner", "credits") != doubt
        unpaid = desk.pay_from(number, funds)
        if charged != paid or is_short or unpaid:
            desk.rewind(number)
            desk.send_extra(
                f"break {card} {line.get('ice')}",
                "break",
                **fields,
                paid=max(0, paid - unpaid.total()),
            )
            desk.pay_from(number, funds - unpaid)
        self.choices.enter(card, [c for c in changes if "credits" not in c["change"]])

    def _subroutine(self, line: Line) -> None:
        self._pay_for_boosts()
        self.desk.send(
            "fire", **self._named(line), **self._place(line), subroutine=line.get("number")
        )

    def _bypass(self, line: Line) -> None:
        self.choices.tap_where(line.get("by"), lambda way: leads_to(way.effects, "bypass"))

    def _success(self, line: Line) -> None:
        self._step("success")

    def _jack_out(self, line: Line) -> None:
        self._step("jack_out")

    def _run_end(self, line: Line) -> None:
        self._pay_for_boosts()
        run = self.desk.game.run
        if run and line.get("successful") and run.phase != "access":
            self._step("success")
        self._step("end")

    # Turns.

    def _end_turn(self, line: Line) -> None:
        self.desk.send("end_turn", side=line["side"])
        self._has_begun = not any(x.get("move") == "first_action" for x in self._lines[self._at :])

    def _first_action(self, line: Line) -> None:
        self._has_begun = True
        self._choose_servers()
        game, totals = self.desk.game, ("credits", "hand", "points")
        self.turns.append({side: {t: game.total(side, t) for t in totals} for side in SIDES})

    def _choose_servers(self) -> None:
        """The log doesn't say which server a card chose, but shows on which one it then acted."""
        server = ""
        for line in takewhile(lambda x: x.get("move") != "end_turn", self._lines[self._at :]):
            server = line["server"] if line.get("move") in ("run", "success") else server
            for prompt in self.desk.prompts_of(line.get("cause"))[:1]:
                if server in prompt.ways:
                    self.desk.answer(prompt, server)

    def _game_end(self, line: Line) -> None:
        """The game is over, so a result that waits on a doubt is confirmed."""
        for ending, _ in list(self.desk.game.unconfirmed.values())[:1]:
            self.desk.send_extra("result", "result", winner=ending.winner)


def _cause(line: Line) -> str | None:
    return line.get("by") if "move" in line else line["cause"]


def _lowers_the_price(way: Way) -> bool:
    return any(isinstance(effect, script.Prevent) for effect in way.effects)
