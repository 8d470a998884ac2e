"""Making a tournament from a results file."""

import datetime
from collections import defaultdict
from itertools import chain
from typing import Any

from assistant.common.errors import InputError, explained
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.files import parse_json
from assistant.common.names import tidy
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.tournament.aesops import name_cut_winners
from assistant.games.netrunner.tournament.imported_cut import add_cut, crown, paired_in
from assistant.games.netrunner.tournament.results_file import (
    FilePlayer,
    Match,
    OwnPart,
    ResultsFile,
    Side,
)
from assistant.games.netrunner.tournament.styles import STYLES
from assistant.tournament.clock import Clock
from assistant.tournament.model import USUAL_MINUTES, Pairing, Player, Round, Rules, Tournament

MAX_PLAYERS_READ, MAX_GAMES_READ = 2000, 40_000


def read_results(data: bytes, source: str) -> Tournament:
    """Only the games are taken on trust: points and ranks are worked out again."""
    with explained(source):
        raw = parse_json(data)
        if not isinstance(raw, dict) or not raw.get("players"):
            raise InputError('no "players": this is not a Cobra or Aesop\'s Tables results file')
        _check_size(raw)
        return _Importer(ResultsFile.model_validate(raw)).tournament


def _check_size(raw: dict[str, Any]) -> None:
    def listed(value: object) -> list[Any]:
        return value if isinstance(value, list) else []

    games = sum(1 + len(listed(games)) for games in listed(raw.get("rounds")))
    if len(listed(raw["players"])) > MAX_PLAYERS_READ or games > MAX_GAMES_READ:
        raise InputError(f"the limit is {MAX_PLAYERS_READ:,} players and {MAX_GAMES_READ:,} games")


class _Importer:
    def __init__(self, file: ResultsFile) -> None:
        rounds, seeds = file.matches_by_round(), list(filter(None, file.elimination_players))
        own = file.tableside or OwnPart()
        self.tournament = Tournament(
            name=tidy(file.name)[:MAX_NAME_LENGTH],
            date=_date(file.date),
            rules=_rules(own.style or _swiss_style(rounds)),
        )
        self.ids: dict[str | None, int] = {}
        # Another program's random draw shows only in its ranks.
        ranked = sorted(filter(None, file.players), key=lambda p: (not p.rank, p.rank))
        drawn = {player: place for place, player in enumerate(own.draw)}
        for player in sorted(ranked, key=lambda p: drawn.get(p.id, len(own.draw))):
            self._add_player(player, own.sides.get(player.id, ""))
        name_cut_winners(rounds, seeds, self.ids)
        first_in_cut = next((each for each in rounds if any(m.in_cut for m in each)), None)
        for number, matches in enumerate(rounds, 1):
            with explained(f"round {number}"):
                for part in _one_game_each(matches):
                    self._add_round(part, opens_cut=matches is first_in_cut)
        self.tournament.rounds.sort(key=lambda round_: round_.in_cut)
        self._drop_those_who_left(file)
        listed = {self.ids[entry.id]: entry for entry in seeds if entry.id in self.ids}
        add_cut(self.tournament, file, listed)
        if champion := self.ids.get(own.champion):
            crown(self.tournament, champion)

    def _add_player(self, entry: FilePlayer, half_draft_side: str) -> None:
        if entry.id in self.ids:
            raise InputError(f"two players have the id {entry.id}")
        self.ids[entry.id] = number = self.tournament.new_id()
        titles = zip(SIDES, (entry.corp_identity, entry.runner_identity), strict=True)
        self.tournament.players[number] = Player(
            id=number,
            name=tidy(entry.name) or f"Player {entry.id}",
            draw=number / (number + 1),
            pronouns=tidy(entry.pronouns),
            side=half_draft_side,
            identities={side: title for side, title in titles if title},
        )

    def _add_round(self, matches: list[Match], opens_cut: bool) -> None:
        in_cut = any(match.in_cut for match in matches)
        seen: set[str | None] = set()
        for side in (side for match in matches for side in match.sides):
            if side.id not in self.ids:
                raise InputError(f'the id {side.id} is not among the "players"')
            if side.id in seen and not in_cut:
                name = self.tournament.players[self.ids[side.id]].name
                raise InputError(f"{name} is paired twice")
            seen.add(side.id)
        pairings = [
            self._pairing(match, match.table or place, in_cut)
            for place, match in enumerate(matches, 1)
            # Alone in the cut, a player may be a top seed who rests, or be awaiting an opponent.
            if len(match.sides) == 2 or not in_cut or (match.has_winner and not opens_cut)
        ]
        walkovers = (match for match in matches if in_cut and match.walkover)
        withdrawn = [self.ids[x.id] for match in walkovers for x in match.sides if not x.winner]
        byes = [pairing for pairing in pairings if pairing.is_bye]
        for bye in byes:  # an odd number leaves only one player over, and gives them a win
            bye.awarded = len(byes) > 1 or bye.whole == (0, 0)
        if pairings:
            clock = Clock.of_minutes(USUAL_MINUTES[1] if in_cut else self.tournament.rules.minutes)
            round_ = Round(pairings=pairings, clock=clock, in_cut=in_cut, withdrawn=withdrawn)
            self.tournament.rounds.append(round_)

    def _pairing(self, match: Match, table: int, in_cut: bool) -> Pairing:
        players, rules = [self.ids[side.id] for side in match.sides], self.tournament.rules
        if len(players) == 1:
            bye, score = self.tournament.new_bye(*players), match.sides[0].score
            # A bye's side scores may be filler. A combined 0 is a round that was missed.
            if score or match.sides[0].combined_score == 0:
                bye.whole = score or 0, 0
            return bye
        if players[0] == players[1]:
            raise InputError(f"{self.tournament.players[players[0]].name} is paired twice")
        one, other = match.sides
        if in_cut and match.walkover:
            return self.tournament.new_bye(players[bool(other.winner)])
        pairing = self.tournament.new_pairing(players, table, in_cut)
        if in_cut:
            pairing.sides_open = not (one.role or other.role)
            one_won, other_won = (side.winner or side.score or 0 for side in match.sides)
            if one_won != other_won:
                pairing.games[0].points = (rules.win, 0) if one_won > other_won else (0, rules.win)
        elif one.score is not None or other.score is not None:
            _set_scores(pairing, one, other)
        elif match.intentional_draw:
            pairing.whole = rules.tie * rules.games, rules.tie * rules.games
        if pairing.points and (match.intentional_draw or match.two_for_one):
            pairing.agreement = "intentional-draw" if match.intentional_draw else "two-for-one"
        return pairing

    def _drop_those_who_left(self, file: ResultsFile) -> None:
        """Other programs don't say who dropped, but they are missing from the last round."""
        rounds = self.tournament.preliminaries
        left = paired_in(rounds) - paired_in(rounds[-1:])
        if file.tableside:
            left = {self.ids[player] for player in file.tableside.dropped if player in self.ids}
        for player in left:
            self.tournament.players[player].dropped = True


def _one_game_each(matches: list[Match]) -> list[list[Match]]:
    """A file may put several rounds of its cut in one, as with both finals."""
    if not any(match.in_cut for match in matches):
        return [matches]
    parts, played = defaultdict(list), dict[str | None, int]()
    for match in sorted(matches, key=lambda match: match.table):
        part = 1 + max(played.get(side.id, 0) for side in match.sides)
        played |= {side.id: part for side in match.sides}
        parts[part].append(match)
    return list(parts.values())


def _set_scores(pairing: Pairing, one: Side, other: Side) -> None:
    total = one.score or 0, other.score or 0
    if len(pairing.games) == 1:
        pairing.games[0].points = total
        return
    by_game = (one.corp_score, other.runner_score), (one.runner_score, other.corp_score)
    for game, (first, second) in zip(pairing.games, by_game, strict=True):
        game.points = first or 0, second or 0
    if pairing.points != total:
        pairing.whole = total
        for game in pairing.games:
            game.points = None


def _rules(style: str) -> Rules:
    if style not in STYLES:
        raise InputError(f'"{style}" is not a style of Netrunner tournament')
    return STYLES[style].rules.model_copy()


def _swiss_style(rounds: list[list[Match]]) -> str:
    """For a file that names none. Only single-sided games have roles; else the scores tell."""
    tables = [m.sides for m in chain.from_iterable(rounds) if len(m.sides) == 2 and not m.in_cut]
    if not tables or any(side.role for side in chain.from_iterable(tables)):
        return "single-sided"
    most = max(sum(max(side.score or 0, 0) for side in table) for table in tables)
    return "single-sided" if 0 < most <= STYLES["single-sided"].rules.win else "double-sided"


def _date(written: object) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(written)[:10])
    except ValueError:
        return datetime.date.today()
