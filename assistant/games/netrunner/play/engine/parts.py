"""What the engine remembers during a game."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.script import Doubt, Effects, Period, Permit, Rule
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.events import Move

ACTIONS = ("install", "play", "run")  # the moves that take a click, unless a card has paid for them
DAMAGE_KINDS = ("net", "meat", "core")
# The counters that only one side has.
OWNERS = dict.fromkeys(("bad_publicity", "advancement"), CORP)
OWNERS |= dict.fromkeys(("tags", "core_damage", "link", "memory"), RUNNER)


@dataclass(eq=False, slots=True)
class Happening:
    what: str
    side: str
    copy: Copy | None = None
    server: str | None = None  # "" for a run on a server that nobody named
    amount: int = 0
    details: tuple[str, ...] = ()
    user: Copy | None = None
    run: int = 0  # these two count through the game, and are 0 outside one
    encounter: int = 0


class Source(NamedTuple):
    """The card whose text is at work, and what its words refer to."""

    copy: Copy
    card: Card
    that: Copy | None = None
    happening: Happening | None = None
    number: int = 0
    target: Copy | None = None  # what "that" was when a lasting rule was made

    @property
    def side(self) -> str:
        return self.card.side

    def about(self, that: Copy | None) -> "Source":
        return Source(self.copy, self.card, that, self.happening, self.number, self.target)

    def at(self, happening: Happening) -> "Source":
        return Source(self.copy, self.card, happening.copy, happening, self.number, self.target)

    def counting(self, number: int) -> "Source":
        return Source(self.copy, self.card, self.that, self.happening, number, self.target)


class Step(NamedTuple):
    """One change to a number. With no counter, only its words."""

    side: str
    counter: str
    by: int
    words: str = ""
    later: bool = False  # it hangs on a further choice or trigger


@dataclass(eq=False)
class Line:
    """What one card did at one moment, for the log. Its id lasts through most corrections."""

    id: str
    card: Card
    event: int | None
    chosen: bool = False  # a player entered it, and so undoes it by undoing that entry
    steps: list[Step] = field(default_factory=list)
    prompts: int = 0


class Reply(NamedTuple):
    """An `answer` event."""

    position: int  # in the order of play
    number: int
    option: str
    entered_by: str | None


@dataclass
class Way:
    """One answer to a prompt."""

    label: str
    source: Source | None = None
    effects: Effects = ()
    is_open: bool = True  # it can be paid for
    steps: list[Step] = field(default_factory=list)


@dataclass(eq=False)
class Prompt:
    """A choice that may be taken, or a question whose counters are unsure until it is answered."""

    id: str
    side: str
    card: Card | None
    question: str
    ways: dict[str, Way]
    optional: bool = False
    touches: set[Doubt] = field(default_factory=set)
    only_lowers: set[Doubt] = field(default_factory=set)  # so it explains no shortfall of these
    trace: int | None = None  # its base strength
    is_payment: bool = False
    stands_for: Copy | None = None  # it stays while this card is installed, which waits on it
    next_pick: Callable[[str], None] | None = None  # if a move answers it, and more are due
    position: int = 0  # of the event that raised it
    turn: int = 0
    run: int = 0
    encounter: int = 0
    is_fresh: bool = True  # play hasn't gone on since

    @property
    def steps(self) -> list[Step]:
        return [step for way in self.ways.values() for step in way.steps]

    @property
    def still_stands(self) -> bool:
        return self.stands_for is not None and self.stands_for.place.is_installed

    @property
    def reason(self) -> str:
        return f"the open question on {self.card.title if self.card else 'a run'}"


@dataclass(eq=False)
class Granted:
    """A move that is paid for. With no source, an `effect` event said so."""

    side: str
    permit: Permit
    source: Source | None = None
    discount: int = 0
    is_spare: bool = False  # one of several, of which another has been used


class Lasting(NamedTuple):
    source: Source
    rule: Rule
    until: Period


@dataclass(eq=False)
class Encounter:
    ice: Copy
    number: int
    subroutines: list[tuple[Source, Effects]] = field(default_factory=list)
    broken: int = 0  # which ones is the players' business
    fired: set[int] = field(default_factory=set)
    bypassed: bool = False
    boosts: Counter[Copy] = field(default_factory=Counter)
    breakers: set[Copy | None] = field(default_factory=set)
    is_aside: bool = False  # a card forced it, and the run then goes on from where it was
    interrupts: "Encounter | None" = None

    @property
    def is_over(self) -> bool:
        return self.bypassed or (bool(self.subroutines) and not self.left)

    @property
    def left(self) -> int:
        return 0 if self.bypassed else max(0, len(self.subroutines) - self.broken - len(self.fired))


# A rule of some copies of a card. One that a card made for later has its own source.
AtWork = tuple[Source | None, Card, Collection[Copy], Rule]
History = defaultdict[str, list[Happening]]


class Engine:
    def __init__(self) -> None:
        # Answers are known before the replay, so that each takes effect where it was asked for.
        self.answers: dict[tuple[str, str], Reply] = {}  # by prompt and side
        self.position = 0  # of the event being applied, in the order of play
        self.seen_from = 0  # the position of the answer that is being applied
        self.answered: dict[int, str] = {}  # what each answer that was used said, by its number
        self.last_move = 0  # the position of the last event that was no answer
        self.ended_run_at = -1  # that of the last event in which a run ended
        self.prompts: list[Prompt] = []
        # A choice that lapsed may have been made and not entered, so nobody loses by it unasked.
        self.may_be_higher: dict[Doubt, str] = {}
        self.untaken: list[Prompt] = []  # those of this turn and the last
        # What was typed since the last move, which may hold what a card is about to do.
        self.just_typed: Counter[Doubt] = Counter()
        self.is_catching_up = False  # with the end of a run or a turn that nobody entered
        self.played_itself: tuple[Card, int] | None = None  # and the position of that event
        self.last_number: int | None = None  # of the last move
        self.last_event: Move | None = None
        self.granted: list[Granted] = []
        self.lasting: list[Lasting] = []
        self.lines: list[Line] = []
        self.line: Line | None = None
        self.ids: Counter[str] = Counter()
        self.history: History = defaultdict(list)  # this turn's
        self.runners_last_turn: History = defaultdict(list)
        self.unknown_runs: list[Prompt] = []  # this turn's, and the Runner's last
        self.leaned_on: str | None = None  # why a value that was just worked out may be wrong
        self.leaned_on_prompts: list[Prompt] = []
        self.used: set[tuple[Copy, int, int]] = set()  # "once" limits: card, key and turn or run
        self.runs = self.encounters = 0
        self.depth = self.work = 0  # of the triggers within triggers, for this event
        self.mark: str | None = None
        self.unnamed_servers: dict[Copy | None, Prompt] = {}  # by card, or None for the mark
        self.unnamed_hosts: dict[Copy, Prompt] = {}
        self.unknown_servers: dict[int, Prompt] = {}  # by run
        self.counted_copies: dict[Copy, int] = {}  # the turn in which its advancements were typed
        self.gone: list[Copy] = []  # out of the game, though they may lie at the table's edge
        self.unnamed_returns: Counter[str] = Counter()  # from discard piles, this turn
        self.action: Happening | None = None  # the one being taken
        self.maybe_clicks = 0  # this turn's moves on a spare permit, which may have been actions
        self.next_clicks: Counter[str] = Counter()
        self.moved_itself: list[tuple[Copy, str, int]] = []  # how and when, until it is entered too
        self.unnamed_trash: Counter[str] = Counter()  # from hands and decks, this turn
        self.unclaimed_forfeits: Counter[str] = Counter()
        self.done_early: list[tuple[Copy, Rule]] = []  # of the triggers at the end of this turn
        self.index: dict[str, list[tuple[Source, Rule]]] = {}
        self.index_keys: dict[str, list[AtWork]] = {}
        self.index_version = -1

    def new_turn(self, ended: int, was_runners: bool) -> None:
        if was_runners:
            self.runners_last_turn = self.history
            self.unknown_runs = [run for run in self.unknown_runs if run.turn == ended]
        self.history = defaultdict(list)
        self.moved_itself = [moved for moved in self.moved_itself if moved[2] == ended]
        self.mark = None
        self.untaken = [prompt for prompt in self.untaken if prompt.turn == ended]
        self.unnamed_servers.pop(None, None)
        self.unnamed_returns.clear()
        self.maybe_clicks = 0
        self.unnamed_trash.clear()
        self.unclaimed_forfeits.clear()
        self.done_early.clear()


@dataclass
class OpenRun:
    server: str
    credits: int  # from bad publicity
    phase: Literal["approach", "encounter", "server", "access"]
    number: int
    granted: Granted | None  # what paid for it, if no click did
    key: str  # in the ids of its prompts
    passed: int = 0  # pieces of ice
    stepped: bool = False  # its steps are being entered
    on_runners_word: bool = False  # the Runner entered some of it, and could take that back
    is_implied: bool = False  # no `run` event began it
    encounter: Encounter | None = None
    boosts: Counter[Copy] = field(default_factory=Counter)  # strength that lasts for the run
    goes_on: bool = False  # it is being brought up to where the table says that it is
    has_arrived: bool = False  # at the server
    is_denied: bool = False  # it can't be declared successful
    successful: bool = False
    breaches: bool = True
    accessed: set[Copy] = field(default_factory=set)
    shown: list[str] = field(default_factory=list)  # the ids of those that may yet be taken
    loose: dict[Copy, str] = field(default_factory=dict)  # those shown from a central, by server
    is_closing: bool = False

    @property
    def is_meeting_ice(self) -> bool:
        return self.encounter is not None and not self.encounter.bypassed
