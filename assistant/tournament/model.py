"""A tournament as it is stored. Standings and the champion are worked out from it each time."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from assistant.common.errors import InputError, NotFoundError
from assistant.common.words import normalise
from assistant.tournament.clock import Clock
from assistant.tournament.judges.rulings import Agreement, Forfeit, Penalty, SpotCheck

Points = tuple[int, int]  # in the order of a pairing's players
Elimination = Literal["single", "double"]
Outcome = tuple[int, int, int | None]  # of a game in the cut: its two players, and the winner
Readers = Literal["players", "commentators", "everyone"]  # of a cut's lists

USUAL_MINUTES = {1: 40, 2: 65}  # by the games in a round
MOST_MINUTES = 600


class Rules(BaseModel):
    system: Literal["swiss", "round-robin", "half-draft"]
    sides: tuple[str, str] | None = None
    games: Literal[1, 2] = 1  # in a round; the second has the sides swapped
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)]
    rounds: Annotated[int, Field(ge=1, le=99)] | None = None  # planned, if not the usual number
    target: Annotated[int, Field(ge=1, le=99)] | None = None  # to win a game, if not the usual
    win: int = 3
    tie: int = 1

    @property
    def has_one_side_a_round(self) -> bool:
        return self.sides is not None and self.games == 1


class Seat(BaseModel):
    table_id: str
    number: int


class Player(BaseModel):
    """Someone's entry in one tournament."""

    id: int
    name: str
    player_id: str = ""  # who they are at every event; the store gives it
    draw: float  # breaks the last tie; the lower ranks first
    pronouns: str = ""
    side: str = ""  # in a half draft
    identities: dict[str, str] = {}  # titles by side, for want of a registered deck
    seat: Seat | None = None  # where they drafted or opened their pool
    on_stream: bool | None = None  # None until they have said
    dropped: bool = False
    dropped_in_cut: bool = False  # and so was still there when it was seeded

    @property
    def sort_key(self) -> str:
        """Émile comes between Dana and Farah."""
        return normalise(self.name)


class GameScore(BaseModel):
    points: Points | None = None
    reports: dict[int, Points] = {}  # by the player who sent each
    table_id: str | None = None  # where it is tracked
    forfeit: Forfeit | None = None  # for judges only


class Pairing(BaseModel):
    """The first player has the first side in the first game. Alone, they have a bye."""

    id: int
    table: int  # 0 for a bye
    players: list[int]
    games: list[GameScore] = []
    whole: Points | None = None  # a result for the round that isn't the sum of its games
    agreement: Agreement | None = None
    extra_minutes: int = 0
    awarded: bool = False  # a bye that was meant, and not just left over by an odd number
    sides_open: bool = False  # the higher seed has yet to choose, so the order says nothing

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def points(self) -> Points | None:
        """None until it is all reported."""
        played = [game.points for game in self.games if game.points is not None]
        if self.whole is not None or len(played) < len(self.games):
            return self.whole
        return sum(first for first, _ in played), sum(second for _, second in played)

    @property
    def winner(self) -> int | None:
        """Of a game in the cut, which can't be tied."""
        points = self.points
        return None if points is None else self.players[points[1] > points[0]]

    @property
    def loser(self) -> int | None:
        points = self.points
        return None if points is None else self.players[points[0] > points[1]]

    @property
    def has_result(self) -> bool:
        """Even for one game of two. A bye has none to lose."""
        return not self.is_bye and bool(self.whole or any(game.points for game in self.games))

    @property
    def has_played_result(self) -> bool:
        """A loss by penalty needs no clearing: it follows its player to another table."""
        played = (x.forfeit.replaced_a_result if x.forfeit else x.points for x in self.games)
        return self.has_result and bool(self.whole or any(played))

    def by_side(self, game: int) -> list[int]:
        """The players of a game, counted from 0, in the order of the sides."""
        return self.players[::-1] if game else self.players

    def game(self, index: int) -> GameScore:
        if not 0 <= index < len(self.games):
            raise InputError("This pairing has no such game.")
        return self.games[index]


class Round(BaseModel):
    pairings: list[Pairing]
    clock: Clock
    in_cut: bool = False
    withdrawn: list[int] = []  # who left the cut in this round by dropping, without a game

    @property
    def tables(self) -> list[Pairing]:
        return sorted((p for p in self.pairings if not p.is_bye), key=lambda p: p.table)

    @property
    def byes(self) -> list[int]:
        return [pairing.players[0] for pairing in self.pairings if pairing.is_bye]

    @property
    def unreported(self) -> list[Pairing]:
        return [pairing for pairing in self.tables if pairing.points is None]

    def pairing_of(self, player: int) -> Pairing | None:
        return next((pairing for pairing in self.pairings if player in pairing.players), None)

    def clock_at(self, pairing: Pairing) -> Clock:
        return self.clock.extended(pairing.extra_minutes * 60)


class TakenBack(BaseModel):
    """A round that was unpaired, kept in case that was the mistake."""

    round: Round
    seeds: list[int]
    imported_placings: list[int]


class SetAside(BaseModel):
    """A round of the cut that a corrected result undid, kept in case that was the mistake."""

    round: Round
    after: list[Outcome]  # the cut's games before it
    reused: list[int] = []  # the ids of its games that have been paired again since

    @property
    def games_left(self) -> list[Pairing]:
        return [game for game in self.round.tables if game.id not in self.reused]


class Tournament(BaseModel):
    name: str
    date: datetime.date
    rules: Rules
    players: dict[int, Player] = {}
    rounds: list[Round] = []
    seeds: list[int] = []  # the players in the cut, best first
    elimination: Elimination | None = None  # of the cut. None if its file didn't tell
    set_aside: list[SetAside] = []
    imported_placings: list[int] = []  # as a file gave them, where the games don't tell
    qualified_at_import: list[int] = []  # by our standings, which that cut may not have followed
    taken_back: list[TakenBack] = []  # until something is done that they would contradict
    pods: list[str] = []  # the tables that the players' pools come from
    deck_event: str | None = None  # where lists are registered, unless they come from pools
    lists_open_to: list[Readers] = []  # the cut's lists; they close when it is unpaired
    signing_up: bool = False  # whether players may add themselves
    ended: bool = False  # without a cut
    put_away: bool = False
    last_id: int = 0
    penalties: dict[int, Penalty] = {}  # oldest first
    spot_checks: list[SpotCheck] = []

    def new_id(self) -> int:
        """Never given twice, so that an old link or an old page can't reach someone new."""
        self.last_id += 1
        return self.last_id

    def player(self, player_id: int) -> Player:
        if player_id not in self.players:
            raise NotFoundError("There is no such player.")
        return self.players[player_id]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError("There is no such round.")
        return self.rounds[number - 1]

    def number_of(self, round_: Round) -> int:
        return next(number for number, each in enumerate(self.rounds, 1) if each is round_)

    def pairing(self, pairing_id: int) -> tuple[Round, Pairing]:
        for round_, pairing in self.pairings():
            if pairing.id == pairing_id:
                return round_, pairing
        raise NotFoundError("That pairing has been changed. Look at the round again.")

    def pairings(self) -> Iterator[tuple[Round, Pairing]]:
        return ((round_, pairing) for round_ in self.rounds for pairing in round_.pairings)

    @property
    def drawn_order(self) -> list[int]:
        """Every player's id, dropped or not, so that a round robin keeps its schedule."""
        return sorted(self.players, key=lambda player: self.players[player].draw)

    @property
    def active(self) -> list[Player]:
        return [player for player in self.players.values() if not player.dropped]

    @property
    def disqualified(self) -> set[int]:
        given = self.penalties.values()
        return {x.player for x in given if x.kind == "disqualification" and x.stands}

    @property
    def preliminaries(self) -> list[Round]:
        return [round_ for round_ in self.rounds if not round_.in_cut]

    @property
    def cut_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.in_cut]

    @property
    def table_ids(self) -> set[str]:
        """Its pods and its tracked games."""
        games = (game for _, pairing in self.pairings() for game in pairing.games)
        return {*self.pods, *(game.table_id for game in games if game.table_id)}

    def seats_of(self, player: Player) -> Iterator[Seat]:
        """At their pod, and at each of their tracked games."""
        if player.seat:
            yield player.seat
        for _, pairing in self.pairings():
            for index, game in enumerate(pairing.games):
                if game.table_id and player.id in pairing.players:
                    number = pairing.by_side(index).index(player.id) + 1
                    yield Seat(table_id=game.table_id, number=number)

    def seated_at(self, table_id: str) -> dict[int, int]:
        """Players by seat, at a tracked game or a pod."""
        for _, pairing in self.pairings():
            for index, game in enumerate(pairing.games):
                if game.table_id == table_id:
                    return dict(enumerate(pairing.by_side(index), 1))
        seats = ((player.seat, player.id) for player in self.players.values())
        return {seat.number: player for seat, player in seats if seat and seat.table_id == table_id}

    def side_in(self, pairing: Pairing, player: int) -> str:
        """Empty unless they have just one side in it, and it has been settled."""
        if not self.rules.sides or len(pairing.games) != 1 or pairing.sides_open:
            return ""
        return self.rules.sides[pairing.players.index(player)]

    def new_pairing(self, players: list[int], table: int, in_cut: bool = False) -> Pairing:
        games = [GameScore() for _ in range(1 if in_cut else self.rules.games)]
        return Pairing(id=self.new_id(), table=table, players=players, games=games)

    def new_bye(self, player: int) -> Pairing:
        points = self.rules.win * self.rules.games
        return Pairing(id=self.new_id(), table=0, players=[player], whole=(points, 0))
