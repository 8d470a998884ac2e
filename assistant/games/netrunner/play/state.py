"""A game at one moment, and the totals that follow from the cards in play."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from threading import RLock
from typing import Literal

from assistant.cards.catalog import Card
from assistant.common.findings import Finding, Severity
from assistant.common.grouping import grouped
from assistant.games.netrunner.cards.library import script_for
from assistant.games.netrunner.cards.script import Effects, Permit, Script
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, number, printed_worth, text
from assistant.games.netrunner.play.board import CENTRALS, Board, Copy, is_installed_faceup
from assistant.games.netrunner.play.engine import live, values
from assistant.games.netrunner.play.engine.parts import Encounter, Engine, Line, OpenRun, Source
from assistant.games.netrunner.play.events import CardMove, GameSettings
from assistant.games.netrunner.play.point_cards import PointCards
from assistant.games.netrunner.play.slips import Slip, Slips
from assistant.rules.log import BaseState, Header

STARTING_CREDITS = STARTING_HAND = HAND_SIZE = 5
CLICKS = {CORP: 3, RUNNER: 4}
MEMORY = 4
MOST_CARDS_NAMED = 3
_CHANGES_PRICES = re.compile(r"\bcosts?\b|\b(spend|[Uu]se) (hosted|these|this|the) credit")

Way = Literal["points", "flatline", "empty R&D", "time", "agreement", "a card"]
Resolver = Callable[["GameState", Effects, Source], None]


def the(side: str) -> str:
    return f"the {side.title()}"


@dataclass
class Player:
    identity_copy: Copy | None
    credits: int
    hand: int
    deck: int | None  # None if nobody gave its size
    clicks: int = 0
    mulligans: int = 0
    extra: Counter[str] = field(default_factory=Counter)  # tags, damage and other adjustments
    copies_seen: dict[str, set[str]] = field(default_factory=dict)  # labels by card id

    @property
    def identity(self) -> Card | None:
        return self.identity_copy.card if self.identity_copy else None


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

    def __init__(self, header: Header, resolve: Resolver) -> None:
        """`resolve` is handed in because effects and the triggers they raise call each other."""
        super().__init__(header)
        self.settings = GameSettings.model_validate(header.settings)
        self.is_full, self.resolve = self.settings.effects == "full", resolve
        self._sorted: dict[tuple[str, str], live.Sorted] = {}
        self._points: dict[str, tuple[int, int]] = {}  # by side, with the board's version
        self.board: Board = Board()
        self.engine: Engine = Engine()
        self.looking = RLock()  # working out a value leaves notes in the engine, even for a view
        self.slips = Slips(self.engine.prompts, self.script)
        self.players = {side: self._seat(side) for side in SIDES}
        self.corp, self.runner = self.players[CORP], self.players[RUNNER]
        self.turn: int = 0  # each player's turn counts as one
        self.active: str = RUNNER
        self.last_turn: int | None = None  # once time has been called
        self.run: OpenRun | None = None
        self.run_event: Card | None = None  # the one that paid for this run, if one did
        self.ending: Ending | None = None
        self.unconfirmed: dict[Way, tuple[Ending, Slip]] = {}  # endings that a card could deny
        self.point_cards = PointCards(header.identities.get(CORP, ""), self.is_modelled)
        self.starting_cards: set[str] = set()  # the ids of those installed at setup
        self.shown: Shown | None = None
        self.currents: list[Card] = []  # unmodelled, and at work though they were played
        self.history: list[dict[str, dict[str, int]]] = []  # at the start, and after each turn
        self.started = self.by_camera = self.played_on = False
        self.waiting_run_credits = 0  # from bad publicity, for a run that nobody has entered
        self.damaged_turn = 0
        self.typed: dict[str, tuple[int, str]] = {}  # by card id: when and how it was last typed
        self.unfound: Counter[str] = Counter()  # typed into a discard pile, and seen by no camera
        self.unnamed_discards = 0  # of those that the Corp made as its turn just ended
        self.memory_slip: Slip | None = None
        self.awaiting_install: tuple[Card, str | None] | None = None  # registered beforehand
        self.event_number: int | None = None  # of the event being applied
        self.moves: set[int] = set()  # the numbers of those that stand
        self.confirmations: set[int | None] = set()  # those that only found a recorded card
        self.secret_events: set[int | None] = set()  # those that put a card facedown in Archives
        self.notes: dict[int | None, list[str]] = {}  # public remarks for the log, by event

    def _seat(self, side: str) -> Player:
        named = self.header.identities.get(side, "")
        identity = self.header.card(named) if named else None
        if identity:
            self.slips.doubt(self.script(identity).doubts, identity.title)
        sizes = {str(whose): size for whose, size in self.settings.deck_sizes.items()}
        size = sum(self.header.decks.get(side, {}).values()) or sizes.get(side)
        deck = None if size is None else max(0, size - STARTING_HAND)
        # With no card data it has no side, and its rules need one.
        copy = Copy(identity.model_copy(update={"side": side})) if identity else None
        return Player(copy, STARTING_CREDITS, STARTING_HAND, deck)

    def sorted_rules(self, card: Card) -> live.Sorted:
        if (key := (card.id, card.side)) not in self._sorted:
            self._sorted[key] = live.Sorted(script_for(card, self.is_full))
        return self._sorted[key]

    def script(self, card: Card) -> Script:
        return self.sorted_rules(card).script

    def is_modelled(self, card: Card) -> bool:
        return self.is_full and not self.script(card).left_out

    def unmodelled_cards(self) -> list[Card]:
        """Those at work whose text could change a total."""
        at_work = self.active_cards() + self.currents
        return [card for card in at_work if self.script(card).doubts]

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
        return self.run is not None or self.is_permitted(RUNNER, "run")

    @property
    def waiting_run(self) -> Permit | None:
        """The newest that a card has paid for, and that nobody has entered."""
        newest_first = (granted.permit for granted in reversed(self.engine.granted))
        return next((permit for permit in newest_first if permit.move == "run"), None)

    @property
    def attacked(self) -> str | None:
        """The server of the open run, or the only one that the run event allows."""
        if self.run:
            return self.run.server or None
        permit = self.waiting_run
        only = permit.servers[0] if permit and len(permit.servers) == 1 else None
        return self.engine.mark if only == "mark" else only if only in CENTRALS else None

    @property
    def accessed_without_a_run(self) -> str | None:
        """The server that some card lets the Runner access."""
        allowed = (g.permit.servers for g in self.engine.granted if g.permit.move == "access")
        return next((servers[0] for servers in allowed if servers), None)

    @property
    def may_be_accessing(self) -> bool:
        """In a run, entered or paid for by a card, or at an access that needs no run."""
        return self.is_running or self.accessed_without_a_run is not None

    @property
    def encounter(self) -> Encounter | None:
        return self.run.encounter if self.run else None

    @property
    def encounter_number(self) -> int:
        """0 outside one."""
        return met.number if (met := self.encounter) else 0

    @property
    def ice_ahead(self) -> list[Copy]:
        """The ice still to be passed, the one that the Runner is at first."""
        run = self.run
        return self.board.at("ice", run.server)[::-1][run.passed :] if run else []

    @property
    def faced_ice(self) -> Copy | None:
        """The ice being encountered, or the rezzed one that is about to be."""
        if met := self.encounter:
            return met.ice
        return next((ice for ice in self.ice_ahead[:1] if ice.faceup), None)

    @property
    def run_credits(self) -> int:
        return self.run.credits if self.run else self.waiting_run_credits * self.is_running

    def spend_run_credits(self, most: int) -> int:
        spent = min(most, self.run_credits)
        if self.run:
            self.run.credits -= spent
        else:
            self.waiting_run_credits -= spent
        return spent

    def is_done(self, side: str) -> bool:
        """It is their turn, and their clicks are spent."""
        return side == self.active and not self.players[side].clicks

    def is_next(self, side: str) -> bool:
        """The other player is done, so an action of this one's takes the turn."""
        return side != self.active and not self.players[self.active].clicks

    @property
    def may_have_no_clicks(self) -> bool:
        """The active player, whatever the count says."""
        is_explained = self.players[self.active].clicks <= self.engine.maybe_clicks
        return self.is_full and (is_explained or bool(self.slips.in_doubt(self.active, "clicks")))

    @property
    def doubt_about_points(self) -> str | None:
        titles = self.point_cards.at_work(self.active_cards(), self.board)
        unsure = (self.slips.in_doubt(side, "points") for side in SIDES)
        return " or ".join(titles[:MOST_CARDS_NAMED]) or next(filter(None, unsure), None)

    @property
    def findings(self) -> list[Finding]:
        return self.findings_for(with_secrets=False)

    def findings_for(self, with_secrets: bool) -> list[Finding]:
        # A camera is trusted once a whole round has added up, and for turns that have added up.
        unproved = [1, 2, self.turn] if self.players[self.active].clicks else [1, 2]
        # Whoever follows a game by hand, with its effects, enters a faceup agenda as one.
        trusts_installs = self.is_full and not self.by_camera
        return self.slips.findings(
            with_secrets, unproved if self.by_camera else (), trusts_installs
        )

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
        since: int = 0,
    ) -> Slip:
        """A violation that `rests_on` something doubtful is only a warning.

        Doubt from before turn `since` doesn't count.
        """
        reason = (
            self.slips.in_doubt(side, rests_on, since, is_short=True)
            or self.slips.on_offer(side, rests_on)
            or self._repricing_card(side, rests_on)
            or self._unseen_rez(side, rests_on)
        )
        if severity == "violation" and reason:
            severity, advice = "warning", f"It may be down to {reason}. {advice}"
        when = f"{self.active.title()}'s turn {self.round}"
        seats = (SIDES.index(side) + 1,)
        finding = Finding(
            code, severity, f"{when}: {message}", advice.strip(), seats, event=self.event_number
        )
        return self.slips.add(finding, (side, rests_on), secret, missed_click_explains)

    def _repricing_card(self, side: str, what: str) -> str | None:
        """It may change the very next price after the credits were counted."""
        for card in self.unmodelled_cards() if what == "credits" else ():
            if (side, what) in self.script(card).doubts and _CHANGES_PRICES.search(text(card)):
                return card.title
        return None

    def _unseen_rez(self, side: str, what: str) -> str | None:
        """A rez takes no click, so a turn adds up even if the camera missed one."""
        could_help = self.by_camera and side == CORP and what in ("credits", "advancement")
        facedown = (not (c.faceup or c.is_a("agenda")) for c in self.board.installed("root"))
        return "a rez that the camera missed" if could_help and any(facedown) else None

    def is_permitted(self, side: str, move: str) -> bool:
        """Whether a card has paid for such a move."""
        return any(g.side == side and g.permit.move == move for g in self.engine.granted)

    @cached_property
    def lines_by_event(self) -> dict[int | None, list[Line]]:
        """For a game that has been replayed to its end."""
        return grouped((line.event, line) for line in self.engine.lines if self.is_full)

    def note(self, remark: str) -> None:
        self.notes.setdefault(self.event_number, []).append(remark)

    def card_of(self, event: CardMove) -> Card | None:
        """None if the event names no card, or a label that this table doesn't know."""
        card_id = self.header.card_id_in(event)
        return self.header.card(card_id) if card_id else None

    def active_cards(self) -> list[Card]:
        identities = [player.identity for player in self.players.values() if player.identity]
        return identities + [card for card, _, _ in self.board.active()]

    def cards_at_work(self) -> list[tuple[Card, Collection[Copy]]]:
        """An agenda that some other card has put faceup is not, until it is scored."""
        own = (player.identity_copy for player in self.players.values())
        found: list[tuple[Card, Collection[Copy]]] = [(c.card, [c]) for c in own if c and c.card]
        for card, area, copies in self.board.active():
            is_waiting = self.is_full and area == "root" and card.type == "agenda"
            if not is_waiting or is_installed_faceup(card):
                found.append((card, copies))
        return found

    def runners_cards(self) -> list[Card]:
        """Those whose text is at work, with the event that is being run."""
        cards = [self.run_event, *self.active_cards()]
        return [card for card in cards if card and card.side == RUNNER]

    def worth(self, copy: Copy) -> int:
        printed = printed_worth(copy.card) or 0 if copy.card else 0
        return printed + values.added_to(self, "worth", copy)

    def points(self, side: str) -> int:
        """Asked after every move, so it is kept while no card's worth can change."""
        version, scored = self._points.get(side, (-1, 0))
        if version != self.board.version:
            copies = self.board.at("scored", side)
            scored = sum(map(self.worth, copies))
            varies = live.rules(self, "worth") or any(
                live.own_rules(self, c, "worth") for c in copies
            )
            self._points[side] = -1 if varies else self.board.version, scored
        return scored + self.players[side].extra["points"]

    def _with_cards(self, side: str, what: str) -> int:
        return values.added_for(self, what, side) + self.players[side].extra[what]

    def target(self, side: str) -> int:
        return self.settings.target + self._with_cards(side, "target")

    def clicks_a_turn(self, side: str) -> int:
        return max(0, CLICKS[side] + self._with_cards(side, "clicks_a_turn"))

    def hand_size(self, side: str) -> int:
        damage = self.players[side].extra["core_damage"]
        return HAND_SIZE + self._with_cards(side, "hand_size") - damage

    @property
    def memory_limit(self) -> int:
        return MEMORY + self._with_cards(RUNNER, "memory")

    @property
    def memory_used(self) -> int:
        used = 0
        for card, area, copies in self.board.active():
            printed = (number(card, "memory_cost") or 0) * (area == "rig")
            if live.rules(self, "memory_cost") or "memory_cost" in self.sorted_rules(card).own:
                costs = (printed + values.added_to(self, "memory_cost", copy) for copy in copies)
                used += sum(max(0, cost) for cost in costs)
            else:
                used += printed * len(copies)
        return used

    @property
    def link(self) -> int:
        printed = sum(c.printed("base_link") for _, copies in self.cards_at_work() for c in copies)
        return printed + self._with_cards(RUNNER, "link")

    def total(self, side: str, counter: str) -> int:
        """Any of a player's counters, by its name in an event."""
        player = self.players[side]
        if counter in ("clicks", "credits", "hand", "deck"):
            return getattr(player, counter) or 0
        if counter in ("points", "target", "clicks_a_turn", "hand_size"):
            return int(getattr(self, counter)(side))
        if counter in ("link", "memory"):
            return self.link if counter == "link" else self.memory_limit
        return player.extra[counter]
