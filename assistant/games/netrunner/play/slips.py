"""A game's findings. Each keeps what it rests on, since later events can change its severity.

One such event is a facedown card turning up. A key or an action card installs "a card", which may
really be Oaktown Renovation, lying faceup and acting as it is advanced. Until an audience knows
what each advanced card is, such an agenda is an honest explanation.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from assistant.cards.catalog import Card
from assistant.common.findings import Finding
from assistant.games.netrunner.cards.script import Doubt, Script
from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play.board import Copy, is_installed_faceup
from assistant.games.netrunner.play.engine.parts import Prompt

# What the published agendas of that kind can change for the rest of a game.
LASTING = frozenset((CORP, what) for what in ("credits", "advancement", "board"))
FACEUP_AGENDA = "It may be down to an agenda that was installed faceup. If so, reveal it."


@dataclass(eq=False)
class Slip:
    finding: Finding
    turn: int
    secret: bool  # it rests on a facedown card, so only the Corp and a judge may read it
    missed_click_explains: bool
    rests_on: Doubt
    advanced: int  # how many hidden cards had been advanced by then
    before_an_install: tuple[Copy, ...]  # that turn's, whose advancing may have paid for an install


class Slips:
    def __init__(self, prompts: list[Prompt], script: Callable[[Card], Script]) -> None:
        self._prompts, self._script = prompts, script
        self.turn = self.clicks_unsure_until = 0
        self.has_ended_some = False  # doubt, which a card that is still at work may bring back
        self._last_doubted: dict[Doubt, int] = {}  # the turn
        self._slips: dict[Slip, None] = {}  # in order
        self._seen: Counter[tuple[str, int, bool]] = Counter()
        self._reasons: dict[Doubt, str] = {}
        self.short_turns: set[int] = set()  # those with a click that was never recorded
        self._advanced: dict[Copy, None] = {}  # hidden cards, in the order of first advancement
        self._advanced_this_turn: dict[Copy, None] = {}
        self._before_an_install: tuple[Copy, ...] = ()

    def doubt(self, doubts: Iterable[Doubt], reason: str, keep_reason: bool = False) -> None:
        for doubt in doubts:
            self._reasons[doubt] = self._reasons.get(doubt, reason) if keep_reason else reason
            self._last_doubted[doubt] = self.turn

    def end_doubt(self, side: str, what: str) -> None:
        self.has_ended_some |= self._reasons.pop((side, what), None) is not None

    def in_doubt(self, side: str, what: str, since: int = 0, is_short: bool = False) -> str | None:
        """The latest reason, if one has come up in turn `since` or later."""
        doubt = side, what
        if doubt in self._reasons and self._last_doubted[doubt] >= since:
            return self._reasons[doubt]
        for prompt in self._prompts:
            matters = doubt in prompt.touches and not (is_short and doubt in prompt.only_lowers)
            if matters and not prompt.optional and prompt.turn >= since:
                return prompt.reason
        return None

    def on_offer(self, side: str, what: str) -> str | None:
        """A choice that nobody has had time to take or leave may explain a shortfall too."""
        choices = (p for p in self._prompts if p.optional and not p.is_payment)
        return next((p.reason for p in choices if (side, what) in p.touches - p.only_lowers), None)

    def advanced(self, copies: Iterable[Copy]) -> None:
        hidden = dict.fromkeys(copy for copy in copies if not copy.known)
        self._advanced |= hidden
        self._advanced_this_turn |= hidden

    def installing(self) -> None:
        self._before_an_install = tuple(self._advanced_this_turn)

    def new_turn(self) -> None:
        self._advanced_this_turn, self._before_an_install = {}, ()

    def add(self, finding: Finding, rests_on: Doubt, secret: bool, missed_click: bool) -> Slip:
        # Secret ones are counted apart, so that no public id depends on them.
        self._seen[finding.code, self.turn, secret] += 1
        key = f"{'secret-' * secret}{self.turn}.{self._seen[finding.code, self.turn, secret]}"
        so_far = len(self._advanced), self._before_an_install
        slip = Slip(replace(finding, key=key), self.turn, secret, missed_click, rests_on, *so_far)
        self._slips[slip] = None
        return slip

    def withdraw(self, slip: Slip) -> None:
        del self._slips[slip]

    def findings(
        self, with_secrets: bool, unproved: Iterable[int], trusts_installs: bool
    ) -> list[Finding]:
        """`unproved` holds more turns that may have had a click that was missed."""
        excused = self.short_turns.union(unproved)

        def may_change(copy: Copy, doubt: Doubt) -> bool:
            """For the public, this never depends on what a hidden card is."""
            card = copy.card if with_secrets else copy.public
            if not (card and card.type):
                return not trusts_installs
            # What a modelled one would have done as it was advanced has been missed too.
            script = self._script(card)
            return is_installed_faceup(card) and (doubt in script.doubts or not script.left_out)

        cards = list(self._advanced)
        first_suspect = {
            doubt: next((n for n, copy in enumerate(cards) if may_change(copy, doubt)), len(cards))
            for doubt in LASTING
        }

        def agenda_explains(slip: Slip) -> bool:
            if slip.rests_on == (CORP, "clicks"):
                return any(may_change(copy, slip.rests_on) for copy in slip.before_an_install)
            return slip.rests_on in LASTING and first_suspect[slip.rests_on] < slip.advanced

        def weighed(slip: Slip) -> Finding:
            finding = slip.finding
            if slip.missed_click_explains and slip.turn in excused:
                return replace(finding, severity="warning")
            if finding.severity == "violation" and agenda_explains(slip):
                advice = f"{FACEUP_AGENDA} {finding.advice}"
                return replace(finding, severity="warning", advice=advice)
            return finding

        return [weighed(slip) for slip in self._slips if with_secrets or not slip.secret]
