"""The shape of a results file of Cobra or Aesop's Tables. Any field may be null or absent."""

from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)
from pydantic.alias_generators import to_camel

from assistant.games.netrunner.cards.text import SIDES
from assistant.tournament.model import Elimination

NOBODY = (None, "(BYE)")

Score = Annotated[int, Field(ge=-1000, le=1000)] | None  # a penalty can take it below 0
# A rank or a table number changes nobody's points, so an odd one is no reason to refuse a file.
Number = Annotated[int, BeforeValidator(lambda raw: raw if str(raw).isdecimal() else 0)]


def _whole(value: Any) -> Any:
    """An id or a rank that was saved as 2.0 is 2."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class _Lenient(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            raise ValueError("expected an object")
        return {key: _whole(value) for key, value in raw.items() if value not in (None, "")}


class FilePlayer(_Lenient):
    id: str
    name: str = ""
    rank: Number = 0
    pronouns: str = ""
    corp_identity: str = ""
    runner_identity: str = ""


class Seed(_Lenient):
    id: str | None = None
    rank: Number = 0
    seed: Number = 0


class Side(_Lenient):
    id: str | None = None
    role: str = ""
    corp_score: Score = None
    runner_score: Score = None
    combined_score: Score = None
    winner: bool | None = None

    @property
    def score(self) -> int | None:
        parts = [score for score in (self.corp_score, self.runner_score) if score is not None]
        return sum(parts) if self.combined_score is None and parts else self.combined_score


class Match(_Lenient):
    table: Number = Field(0, validation_alias=AliasChoices("table", "tableNumber"))
    player1: Side = Side()
    player2: Side = Side()
    intentional_draw: bool = False
    two_for_one: bool = False
    elimination_game: bool | None = None
    walkover: bool = False  # ours: the loser had dropped from the cut, so it wasn't played
    winner_id: str | None = Field(None, validation_alias="winner_id")  # of older Aesop's Tables
    loser_id: str | None = Field(None, validation_alias="loser_id")

    @model_validator(mode="before")
    @classmethod
    def _from_older_aesops(cls, raw: Any) -> Any:
        if not isinstance(raw, dict) or "corpPlayer" not in raw:
            return raw
        newer: dict[str, Any] = {"table": raw.get("tableNumber") or 0}
        newer |= {key: raw.get(key) for key in ("winner_id", "loser_id")}
        newer["eliminationGame"] = "winner_id" in raw
        for key, side in zip(("player1", "player2"), SIDES, strict=True):
            player, score = raw.get(f"{side}Player"), raw.get(f"{side}Score")
            newer[key] = {"id": player, "role": side, "combinedScore": score}
        return newer

    @property
    def sides(self) -> list[Side]:
        """Those who are there, the Corp first."""
        present = [side for side in (self.player1, self.player2) if side.id not in NOBODY]
        swapped = self.player1.role.lower() == SIDES[1] or self.player2.role.lower() == SIDES[0]
        return present[::-1] if swapped else present

    @property
    def has_winner(self) -> bool:
        return any(side.winner or side.score for side in self.sides)

    @property
    def in_cut(self) -> bool:
        return self.elimination_game or any(s.winner and s.score is None for s in self.sides)


class OwnPart(_Lenient):
    """What Tableside adds to its exports, since Cobra's shape has no place for it."""

    style: str | None = None
    sides: dict[str, Literal["corp", "runner"]] = {}  # in a half draft, by player
    draw: list[str] = []  # the players in the order drawn, which makes a round robin's schedule
    elimination: Elimination | None = None
    dropped: list[str] = []
    champion: str | None = None


class ResultsFile(_Lenient):
    name: str = "Imported tournament"
    date: Any = ""
    cut_to_top: Number = 0
    preliminary_rounds: Number = 0
    players: list[FilePlayer | None] = []
    elimination_players: list[Seed | None] = []
    rounds: list[list[Match | None] | None] = []
    uploaded_from: Any = ""
    tableside: OwnPart | None = None

    def matches_by_round(self) -> list[list[Match]]:
        """Where a game doesn't say whether it is in the cut, the count of rounds does."""
        rounds = [[m for m in round_ or () if m and m.sides] for round_ in self.rounds]
        if self.cut_to_top and self.preliminary_rounds:
            for match in chain.from_iterable(rounds[self.preliminary_rounds :]):
                match.elimination_game = match.elimination_game is not False
        return rounds
