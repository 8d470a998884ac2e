"""Cards recorded as facedown that may really lie faceup, and act as they are advanced.

A key or an action card installs "a card", which may be Oaktown Renovation. Until an audience
knows what each advanced card is, such an agenda is an honest explanation.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.games.netrunner.cards.doubts import Doubt, doubts
from assistant.games.netrunner.cards.effects import CORP
from assistant.games.netrunner.play.board import Copy, is_installed_faceup

# What the published agendas of this kind can change for the rest of a game.
LASTING = frozenset((CORP, what) for what in ("credits", "advancement", "board"))
CLICKS = (CORP, "clicks")
ADVICE = "It may be down to an agenda that was installed faceup. If so, reveal it."


@dataclass(frozen=True)
class Moment:
    """Which cards had been advanced when a slip was made."""

    cards: int  # the first so many
    installed_since: tuple[Copy, ...]  # this turn's, whose advancing may have paid for an install


class Suspects:
    def __init__(self) -> None:
        self._cards: dict[Copy, None] = {}  # in the order of their first advancement
        self._this_turn: dict[Copy, None] = {}
        self._before_an_install: tuple[Copy, ...] = ()

    def advanced(self, copies: Iterable[Copy]) -> None:
        hidden = dict.fromkeys(copy for copy in copies if not copy.known)
        self._cards |= hidden
        self._this_turn |= hidden

    def installing(self) -> None:
        self._before_an_install = tuple(self._this_turn)

    def new_turn(self) -> None:
        self._this_turn, self._before_an_install = {}, ()

    @property
    def now(self) -> Moment:
        return Moment(len(self._cards), self._before_an_install)

    def as_known(self, with_secrets: bool) -> "Excuses":
        return Excuses(list(self._cards), with_secrets)


class Excuses:
    """What one audience can't rule out. The public's never depends on what a hidden card is."""

    def __init__(self, cards: list[Copy], with_secrets: bool) -> None:
        self._with_secrets = with_secrets
        self._first = {
            doubt: next((n for n, c in enumerate(cards) if self._may_change(c, doubt)), len(cards))
            for doubt in LASTING
        }

    def cover(self, doubt: Doubt, moment: Moment) -> bool:
        if doubt == CLICKS:
            return any(self._may_change(copy, doubt) for copy in moment.installed_since)
        return doubt in LASTING and self._first[doubt] < moment.cards

    def _may_change(self, copy: Copy, doubt: Doubt) -> bool:
        card = copy.card if self._with_secrets else copy.public
        return not (card and card.type) or (is_installed_faceup(card) and doubt in doubts(card))
