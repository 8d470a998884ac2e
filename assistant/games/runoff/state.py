"""A game of Runoff as it stands."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from assistant.cards.catalog import Card
from assistant.common.findings import Finding, Severity
from assistant.games.runoff.cards import UNKNOWN, faction_name, faction_of, is_character
from assistant.games.runoff.events import MEGA, Deck, RunoffSettings
from assistant.games.runoff.pieces import (
    Copy,
    Corp,
    DrawStep,
    PlacedCard,
    Player,
    Runner,
    Server,
    Stock,
)
from assistant.rules.log import BaseState, Header, MayNameCard

DECKS: tuple[Deck, ...] = ("own", "mega")


@dataclass(frozen=True)
class FinalScore:
    why: str
    scores: dict[int, float]  # by seat

    @property
    def winners(self) -> list[int]:
        return [seat for seat, score in self.scores.items() if score == max(self.scores.values())]


def copy_named(header: Header, label: str | None, card_id: str | None = None) -> Copy:
    found = header.labels.get(label or "") or card_id
    return Copy(header.card(found) if found else Card(id=UNKNOWN, title="Unknown card"), label)


class Runoff(BaseState):
    def __init__(self, header: Header) -> None:
        super().__init__(header)
        self.settings = settings = RunoffSettings.model_validate(header.settings)
        numbers = range(1, settings.servers + 1)
        self.corps = {
            faction: Corp(faction, self._stock(faction), [Server(number) for number in numbers])
            for faction in settings.corps
        }
        seated = zip_longest(range(1, len(header.seats) + 1), settings.runners)
        self.players = {seat: self._player(seat, faction or "") for seat, faction in seated}
        self.mega_deck = self._stock(MEGA)
        if self.mega_deck.left:
            dealt = settings.opening_hand * len(settings.runners)
            self.mega_deck.draw(min(dealt, self.mega_deck.left))
        listed = map(header.card, sorted(header.decks.get(MEGA, ())))
        self.to_be_freed = list(filter(is_character, listed))  # as the game began
        self.heap: list[Copy] = []
        self.turn = 1
        self.drawn: list[DrawStep] = []  # in this turn
        self.placements: dict[int, PlacedCard] = {}  # likewise, by event
        self.draws: list[Copy] = []  # every card that was placed for a Corp
        self.shown: list[Card] = []  # each card as it was turned faceup
        self.in_progress = False
        self.has_secrets = False
        self.result: FinalScore | None = None
        self.findings: list[Finding] = []
        self.over_limits: list[Finding] = []  # these go away once put right
        self.times_over = Counter[tuple[str, tuple[int, ...]]]()  # by code and seats
        self.outcomes: dict[int, str] = {}  # what each event led to, in public words
        self.event = 0  # the number of the one being applied

    def _stock(self, deck: str) -> Stock:
        listed = self.header.decks.get(deck)
        return Stock(None if listed is None else sum(listed.values()))

    def _player(self, seat: int, faction: str) -> Player:
        """A seat beyond the Runner factions only watches."""
        if not faction:
            return Player(seat, faction, [], 0, Counter())
        chosen = self.header.identities.get(faction)
        nameless = Card(id=faction, title=f"{faction_name(faction)} Runner")
        roster = [Runner(self.header.card(chosen) if chosen else nameless)]
        credits = Counter(credits=self.settings.credits)
        return Player(seat, faction, roster, self.settings.opening_hand, credits)

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def phase(self) -> str:
        if self.result:
            return "finished"
        if not self.in_progress and self.due:
            return "setup"
        return "corps" if self.due else "runners"

    @property
    def stage(self) -> str:
        playing = f"Turn {self.turn}: {self.phase.title()}"
        return {"setup": "Setting up", "finished": "Game over"}.get(self.phase, playing)

    @property
    def corps_in_order(self) -> list[str]:
        """Any order will do, but the Corp that has begun its draws finishes them first."""
        begun = self.drawn[-1].corp if self.drawn else None
        return sorted(self.corps, key=lambda faction: faction != begun)

    @property
    def due(self) -> list[DrawStep]:
        """The draws still to make in this turn."""
        steps = (DrawStep(corp, deck) for corp in self.corps_in_order for deck in DECKS)
        return [s for s in steps if s not in self.drawn and not self.stock(s).is_empty]

    def stock(self, step: DrawStep) -> Stock:
        return self.mega_deck if step.deck == "mega" else self.corps[step.corp].deck

    @property
    def contenders(self) -> list[Player]:
        return [player for player in self.players.values() if player.faction]

    def owner_of(self, character: Card) -> Player | None:
        return next((p for p in self.contenders if p.faction == faction_of(character)), None)

    def captives(self, player: Player) -> dict[str, tuple[Corp, Server] | None]:
        """A player's Runners who are yet to be freed: in a server, or None for the mega-deck."""
        found = [(card, None) for card in self.to_be_freed]
        servers = ((corp, server) for corp in self.corps.values() for server in corp.servers)
        held = [(c.card, (corp, s)) for corp, s in servers for c in s.loot if is_character(c.card)]
        return {
            card.id: place
            for card, place in (*found, *held)
            if faction_of(card) == player.faction and not player.runner(card.id)
        }

    def faceup_piles(self) -> Iterator[list[Copy]]:
        """Everywhere that a card is in play for all to see."""
        for corp in self.corps.values():
            yield corp.upgrades
            for server in corp.servers:
                yield from (server.ice, server.loot)
        for player in self.players.values():
            yield from (player.rig, player.stolen)

    def discard_piles(self) -> list[list[Copy]]:
        return [self.heap, *(corp.discards for corp in self.corps.values())]

    def is_in_play(self, copy: Copy) -> bool:
        """Whether this very card is faceup already. There is only one of each character."""
        faceup = [other for pile in self.faceup_piles() for other in pile]
        if is_character(copy.card):
            free = any(player.runner(copy.card.id) for player in self.players.values())
            return free or any(other.card.id == copy.card.id for other in faceup)
        return copy.label is not None and any(other.label == copy.label for other in faceup)

    def lies_faceup(self, copy: Copy) -> bool:
        """In play, or discarded."""
        discarded = (other.label for pile in self.discard_piles() for other in pile)
        return self.is_in_play(copy) or (copy.label is not None and copy.label in discarded)

    def was_typed(self, card: Card) -> bool:
        """Whether a card of this title has been faceup with no label to tell it by."""
        piles = (self.draws, *self.faceup_piles(), *self.discard_piles())
        return any(not c.label and c.card.id == card.id for pile in piles for c in pile)

    @property
    def has_unscanned_hands(self) -> bool:
        """Whether a label that is new to the table may be that of a secret card."""
        return any(
            player.unseen or any(not c.label and c not in self.draws for c in player.hand)
            for player in self.contenders
        )

    def holder_of(self, label: str | None) -> Player | None:
        holders = (p for p in self.players.values() if any(c.label == label for c in p.hand))
        return next(holders, None) if label else None

    def lift(self, label: str | None) -> None:
        """A card has turned up somewhere new, so it is not where we last knew it to be."""
        if holder := self.holder_of(label):
            holder.unseen += 1
        hands = (player.hand for player in self.players.values())
        for pile in (*self.faceup_piles(), *self.discard_piles(), *hands) if label else ():
            pile[:] = [copy for copy in pile if copy.label != label]

    def named(self, event: MayNameCard) -> Copy:
        return copy_named(self.header, event.label, event.card)

    def name_of(self, player: Player) -> str:
        return self.header.name_of(player.seat)

    def flag(
        self, code: str, severity: Severity, message: str, advice: str, by: Player | None = None
    ) -> None:
        """Its key is its place among its kind: event numbers would differ after an undo."""
        key = str(1 + sum(finding.code == code for finding in self.findings))
        seats = (by.seat,) if by else ()
        self.findings.append(
            Finding(code, severity, message, advice, seats, event=self.event, key=key)
        )

    def tell(self, outcome: str) -> None:
        self.outcomes[self.event] = f"{self.outcomes.get(self.event, '')} {outcome}".strip()
