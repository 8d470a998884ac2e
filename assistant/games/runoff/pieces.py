"""The things on a Runoff table: cards, servers, Corps, Runners and players."""

from collections import Counter
from dataclasses import dataclass, field

from assistant.cards.catalog import Card
from assistant.games.runoff.cards import faction_name
from assistant.games.runoff.events import Deck


@dataclass(frozen=True, eq=False)
class Copy:
    """One physical card. It has no label if it was typed."""

    card: Card
    label: str | None = None


def take(pile: list[Copy], wanted: Copy) -> Copy | None:
    """Remove that very copy, or else one that it may be. It keeps whichever label is known."""
    alike = [copy for copy in pile if copy.card.id == wanted.card.id]
    exact = (copy for copy in alike if copy.label == wanted.label)
    possible = (copy for copy in alike if None in (copy.label, wanted.label))
    found = next(exact, None) or next(possible, None)
    if found is None:
        return None
    pile.remove(found)
    return found if found.label else wanted


@dataclass
class Stock:
    """A facedown deck. Its size is None if the table line doesn't list it."""

    left: int | None

    @property
    def is_empty(self) -> bool:
        return self.left == 0

    def draw(self, cards: int = 1) -> None:
        """A draw from a deck that we thought empty shows that our count was wrong."""
        if cards:
            self.left = self.left - cards if self.left and self.left >= cards else None


@dataclass
class Server:
    number: int
    ice: list[Copy] = field(default_factory=list)  # innermost first
    loot: list[Copy] = field(default_factory=list)  # the Runner property in it


@dataclass
class Corp:
    faction: str
    deck: Stock
    servers: list[Server]
    upgrades: list[Copy] = field(default_factory=list)
    discards: list[Copy] = field(default_factory=list)
    bad_publicity: int = 0

    @property
    def name(self) -> str:
        return faction_name(self.faction)


@dataclass(frozen=True)
class DrawStep:
    """One of the two draws that a Corp makes each turn."""

    corp: str
    deck: Deck


@dataclass(frozen=True)
class PlacedCard:
    """Every field is public, and goes into the view under its name."""

    card: str
    corp: str
    deck: Deck
    server: int | None
    where: str  # follows the card's title
    why: str


@dataclass
class Runner:
    card: Card
    alive: bool = True
    death_presumed: bool = False  # the damage didn't say whom it killed
    offline_through: int = 0  # the last turn that they miss
    last_ran: int = 0  # a turn


@dataclass(frozen=True)
class OpenRun:
    runner: Runner
    corp: Corp
    server: Server


@dataclass
class Player:
    """A hand is the cards that were recorded, and a number of `unseen` ones."""

    seat: int
    faction: str
    roster: list[Runner]
    unseen: int
    counters: Counter[str]
    hand: list[Copy] = field(default_factory=list)
    stolen: list[Copy] = field(default_factory=list)  # faceup, until installed or kept
    rig: list[Copy] = field(default_factory=list)
    run: OpenRun | None = None
    lead: Runner | None = None  # of the latest run
    shuffled_back: list[Card] = field(default_factory=list)  # from the cards last recorded
    done: bool = False  # with this turn

    @property
    def living(self) -> list[Runner]:
        return [runner for runner in self.roster if runner.alive]

    def ready(self, turn: int) -> list[Runner]:
        """Who can still run in this turn."""
        return [r for r in self.living if r.offline_through < turn and r.last_ran < turn]

    def runner(self, card_id: str) -> Runner | None:
        return next((runner for runner in self.roster if runner.card.id == card_id), None)

    def typed_as(self, card: Card) -> Copy | None:
        """A card in the hand that is known only by this title."""
        return next((c for c in self.hand if not c.label and c.card.id == card.id), None)

    def keep_stolen(self) -> None:
        self.hand += self.stolen
        self.stolen.clear()
