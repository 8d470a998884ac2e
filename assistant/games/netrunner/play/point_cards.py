"""Cards whose unmodelled text could change agenda points, or who may win."""

import re
from collections.abc import Callable, Iterable

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards import printed
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, text
from assistant.games.netrunner.play.board import Board

_WORTH_OR_WINNING = re.compile(r"\b(is|are) worth\b|\b(wins?|loses?) the game")
_MOVES_AGENDAS = re.compile(
    r"\b(adds?|swaps?)\b.*\bscore area|\bagendas? from\b.*\bscore area"
    r"|(?<!you )(?<!cannot )\bforfeits?\b|\bagenda counters? on an agenda",
    re.IGNORECASE,
)
_FORFEITS_ONCE = re.compile(r"As an additional cost to (rez|play) .*\bforfeit|Forfeit \w+ agenda\.")
_BLANKS_IDENTITY = re.compile(r"(Corp|player)'s identity loses")


def _sentences(card: Card) -> list[str]:
    return [sentence for paragraph in basics(card).unmodelled for sentence in paragraph]


def _forfeits_once(card: Card) -> bool:
    return any(map(_FORFEITS_ONCE.match, _sentences(card)))


class PointCards:
    """Those that are in play, and those that have acted with no sign of it in a score area."""

    def __init__(self, corp_identity: str, is_modelled: Callable[[Card], bool]) -> None:
        self._identity_sets_target = corp_identity in printed.SET_THE_TARGET
        self._is_modelled = is_modelled
        self._is_counted = False  # the points have been typed since the last card was shown
        self._acted: list[Card] = []
        self._forfeited_turn = {CORP: 0, RUNNER: 0}

    def _matters(self, card: Card) -> bool:
        if card.id in printed.SCORING_IS_MODELLED or self._is_modelled(card):
            return False
        returns = rf"Shuffle (this agenda|{re.escape(card.title)}) into"
        return any(
            _WORTH_OR_WINNING.search(sentence)
            or (_MOVES_AGENDAS.search(sentence) and not _FORFEITS_ONCE.match(sentence))
            or (card.type == "agenda" and re.search(returns, sentence))
            or (self._identity_sets_target and _BLANKS_IDENTITY.search(sentence))
            for sentence in _sentences(card)
        )

    def shown(self, card: Card, verb: str, turn: int, in_a_run: bool) -> None:
        """A card that isn't staying in play may still have gone to a score area, or sent one."""
        self._is_counted = False
        if self._is_modelled(card):
            return
        is_played = verb == "played" and card.type in PLAYED_TYPES
        is_accessed = in_a_run and verb in ("revealed", "trashed", "discarded")
        if not card.type:
            acted = verb != "discarded"
        elif verb in ("played", "rezzed") and _forfeits_once(card):
            acted = self._forfeited_turn.get(card.side) != turn
        else:
            acted = (is_played or (is_accessed and "access" in text(card))) and self._matters(card)
        if acted:
            self._acted.append(card)

    def scored(self, card: Card) -> None:
        self._acted = [other for other in self._acted if other != card]

    def forfeited(self, side: str, turn: int) -> None:
        owing = [card for card in self._acted if card.side == side and _forfeits_once(card)]
        if owing:
            self._acted.remove(owing[-1])
        else:  # the card that it pays for may be entered next
            self._forfeited_turn[side] = turn

    def counted(self) -> None:
        self._acted, self._is_counted = [], True

    def purged(self) -> None:
        self._acted = [card for card in self._acted if "Corp purges" not in text(card)]

    def at_work(self, active: Iterable[Card], board: Board) -> list[str]:
        """Their titles."""
        if self._is_counted:
            return []
        stolen = (copy.card for copy in board.at("scored", RUNNER) if copy.is_a("agenda"))
        working = (card for card in stolen if card and "Runner's score area" in text(card))
        in_play = filter(self._matters, (*active, *working))
        return list(dict.fromkeys(card.title for card in (*in_play, *self._acted)))
