"""A game at one moment, and the totals that follow from the cards in play."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from assistant.cards.catalog import Card
from assistant.common.findings import Finding, Severity
from assistant.games.netrunner.cards import special_cards
from assistant.games.netrunner.cards.doubts import doubts
from assistant.games.netrunner.cards.effects import CORP, RUNNER, SIDES, effects, number, text
from assistant.games.netrunner.cards.guesses import Guess
from assistant.games.netrunner.play.board import CENTRALS, Board, Copy
from assistant.games.netrunner.play.events import CardMove, GameSettings
from assistant.games.netrunner.play.point_cards import PointCards
from assistant.games.netrunner.play.slips import Slip, Slips
from assistant.rules.log import BaseState, Header

STARTING_CREDITS = STARTING_HAND = HAND_SIZE = 5
CLICKS = {CORP: 3, RUNNER: 4}
MEMORY = 4

Way = Literal["points", "flatline", "empty R&D", "time", "agreement"]


def the(side: str) -> str:
    return f"the {side.title()}"


@dataclass
class Player:
    identity: Card | None
    credits: int
    hand: int
    deck: int | None  # None if nobody gave its size
    clicks: int = 0
    mulligans: int = 0
    extra: Counter[str] = field(default_factory=Counter)  # tags, damage and other adjustments
    copies_seen: dict[str, set[str]] = field(default_factory=dict)  # labels by card id


@dataclass
class OpenRun:
    server: str
    credits: int  # from bad publicity
    phase: Literal["approach", "encounter", "server", "access"]
    passed: int = 0  # pieces of ice
    stepped: bool = False  # its steps are being entered
    on_runners_word: bool = False  # the Runner entered some of it, and could take that back


@dataclass(frozen=True)
class Ending:
    winner: str
    by: Way


@dataclass(frozen=True)
class Shown:
    card: str
    side: str
    verb: str
    count: int


class GameState(BaseState):
    has_secrets = True  # even afterwards: the record holds both decks, which may play another round

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.settings = GameSettings.model_validate(header.settings)
        self.board, self.slips = Board(), Slips()
        self.players = {side: self._seat(side) for side in SIDES}
        self.corp, self.runner = self.players[CORP], self.players[RUNNER]
        self.turn, self.active = 0, RUNNER  # each player's turn counts as one
        self.last_turn: int | None = None  # once time has been called
        self.run: OpenRun | None = None
        self.run_event: Card | None = None  # the one that paid for this run, if one did
        self.ending: Ending | None = None
        self.unconfirmed: dict[Way, tuple[Ending, Slip]] = {}  # endings that a card could deny
        self.point_cards = PointCards(header.identities.get(CORP, ""))
        self.starting_cards: set[str] = set()  # the ids of those installed at setup
        self.shown: Shown | None = None
        self.offers: list[tuple[Card, Guess]] = []
        self.history: list[dict[str, dict[str, int]]] = []  # at the start, and after each turn
        self.started = self.by_camera = self.played_on = False
        self.free: Counter[tuple[str, str]] = Counter()  # by side: moves that a card has paid for
        self.damaged_turn = 0
        self.typed: dict[str, tuple[int, str]] = {}  # by card id: when and how it was last typed
        self.unfound: Counter[str] = Counter()  # typed into a discard pile, and seen by no camera
        self.unnamed_discards = 0  # of those that the Corp made as its turn just ended
        self.memory_slip: Slip | None = None
        self.awaiting_install: tuple[Card, str | None] | None = None  # registered beforehand
        self.event_number: int | None = None  # of the event being applied
        self.moves: set[int] = set()  # the numbers of those that stand
        self.secret_events: set[int | None] = set()  # those that put a card facedown in Archives
        self.notes: dict[int | None, list[str]] = {}  # public remarks for the log, by event

    def _seat(self, side: str) -> Player:
        named = self.header.identities.get(side, "")
        identity = self.header.card(named) if named else None
        if identity:
            self.slips.doubt(doubts(identity), identity.title)
        sizes = {str(whose): size for whose, size in self.settings.deck_sizes.items()}
        size = sum(self.header.decks.get(side, {}).values()) or sizes.get(side)
        hand = special_cards.STARTING_HAND.get(named, STARTING_HAND)
        credits = special_cards.STARTING_CREDITS.get(named, STARTING_CREDITS)
        return Player(identity, credits, hand, None if size is None else max(0, size - hand))

    @property
    def stage(self) -> str:
        if self.ending:
            winner = self.ending.winner
            return "A draw" if winner == "draw" else f"The {winner.title()} won"
        return f"{self.active.title()}'s turn {self.round}"

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def in_progress(self) -> bool:
        return self.started and not self.finished

    @property
    def finished(self) -> bool:
        return self.ending is not None

    @property
    def is_running(self) -> bool:
        """A run that a card has paid for is made whether or not anyone enters it."""
        return self.run is not None or self.free[RUNNER, "run"] > 0

    @property
    def attacked(self) -> str | None:
        """The server of the open run, or the only one that the run event allows."""
        if self.run:
            return self.run.server
        said = text(self.run_event) if self.run_event and self.is_running else ""
        named = re.search(r"\b(?:[Rr]un|run on) (HQ|R&D|Archives)\.", said)
        return next((key for key, title in CENTRALS.items() if named and named[1] == title), None)

    @property
    def findings(self) -> list[Finding]:
        return self.findings_for(with_secrets=False)

    def findings_for(self, with_secrets: bool) -> list[Finding]:
        # A camera is trusted once a whole round has added up, and for turns that have added up.
        unproved = [1, 2, self.turn] if self.players[self.active].clicks else [1, 2]
        return self.slips.findings(with_secrets, unproved if self.by_camera else ())

    def flag(
        self,
        side: str,
        code: str,
        severity: Severity,
        message: str,
        advice: str = "",
        *,
        rests_on: str = "",
        secret: bool = False,
        missed_click_explains: bool = False,
    ) -> Slip:
        """A violation that `rests_on` something doubtful is only a warning."""
        reason = self.slips.in_doubt(side, rests_on) or self._unseen_rez(side, rests_on)
        if severity == "violation" and reason:
            severity, advice = "warning", f"It may be down to {reason}. {advice}"
        when = f"{self.active.title()}'s turn {self.round}"
        seats = (SIDES.index(side) + 1,)
        finding = Finding(
            code, severity, f"{when}: {message}", advice.strip(), seats, event=self.event_number
        )
        return self.slips.add(finding, self.turn, (side, rests_on), secret, missed_click_explains)

    def _unseen_rez(self, side: str, what: str) -> str | None:
        """A rez takes no click, so a turn adds up even if the camera missed one."""
        could_help = self.by_camera and side == CORP and what in ("credits", "advancement")
        facedown = (not (c.faceup or c.is_a("agenda")) for c in self.board.installed("root"))
        return "a rez that the camera missed" if could_help and any(facedown) else None

    def use_free(self, side: str, move: str) -> bool:
        if is_free := self.free[side, move] > 0:
            self.free[side, move] -= 1
        return is_free

    def note(self, remark: str) -> None:
        self.notes.setdefault(self.event_number, []).append(remark)

    def card_of(self, event: CardMove) -> Card | None:
        """None if the event names no card, or a label that this table doesn't know."""
        card_id = self.header.card_id_in(event)
        return self.header.card(card_id) if card_id else None

    def active_cards(self) -> Iterator[tuple[Card, int]]:
        """Each with its number of copies."""
        yield from ((player.identity, 1) for player in self.players.values() if player.identity)
        yield from ((card, len(copies)) for card, _, copies in self.board.active())

    def runners_cards(self) -> list[Card]:
        """Those whose text is at work, with the event that is being run."""
        cards = [self.run_event, *(card for card, _ in self.active_cards())]
        return [card for card in cards if card and card.side == RUNNER]

    def _from_cards(self, amount: Callable[[Card], int]) -> int:
        return sum(amount(card) * copies for card, copies in self.active_cards())

    def worth(self, copy: Copy, side: str) -> int:
        return special_cards.worth(copy.card, side, copy.counters["agenda"]) if copy.card else 0

    def points(self, side: str) -> int:
        scored = sum(self.worth(copy, side) for copy in self.board.at("scored", side))
        return scored + self.players[side].extra["points"]

    def target(self, side: str) -> int:
        harmony = self.header.identities.get(CORP) == special_cards.HARMONY
        return self.settings.target - harmony + self.players[side].extra["target"]

    def clicks_a_turn(self, side: str) -> int:
        table = special_cards.CLICKS_EACH_TURN
        from_cards = self._from_cards(lambda card: table.get(card.id, {}).get(side, 0))
        return max(0, CLICKS[side] + from_cards + self.players[side].extra["clicks_a_turn"])

    def hand_size(self, side: str) -> int:
        extra = self.players[side].extra
        from_cards = self._from_cards(lambda card: effects(card).hand_size[side])
        return HAND_SIZE + from_cards + extra["hand_size"] - extra["core_damage"]

    @property
    def memory_limit(self) -> int:
        return MEMORY + self._from_cards(lambda c: effects(c).memory) + self.runner.extra["memory"]

    @property
    def memory_used(self) -> int:
        rig = ((card, len(copies)) for card, area, copies in self.board.active() if area == "rig")
        return sum((number(card, "memory_cost") or 0) * copies for card, copies in rig)

    @property
    def link(self) -> int:
        from_cards = self._from_cards(lambda c: effects(c).link + (number(c, "base_link") or 0))
        return from_cards + self.runner.extra["link"]
