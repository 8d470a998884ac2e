"""Follows whole outside games from their moves and choices, and scores the counters.

python -m benchmarks.outside_games FOLDER [--details] [--against CHECKOUT]
python -m benchmarks.outside_games --follow FILE...
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards import library
from assistant.games.netrunner.cards.stamp import published_cards
from benchmarks.outside_games import log, scoring, slips
from benchmarks.outside_games.log import Line
from web.cli.home import open_store

ROOT = Path(__file__).resolve().parents[2]
SHARED_CARDS = ROOT.parent / "shared" / "cards" / "netrunner"
RIGHT_TURNS, PROVED_SLIPS, WARNINGS_A_GAME, TAPS_A_TURN, FOLD_RATIO = 0.97, 0.9, 1, 1, 2

Games = dict[str, list[Line]]


def _cards(folder: Path | None, games: Path) -> Mapping[str, Card]:
    """From beside the games or the checkout, or else those that Tableside has downloaded."""
    folders = [folder] if folder else [games.parent / "cards" / "netrunner", SHARED_CARDS]
    if found := next((one for one in folders if one.is_dir()), None):
        return published_cards(found)
    if not (catalog := open_store().cards.catalog(NETRUNNER)).downloaded:
        sys.exit("No card data: give --cards, or run `tableside cards update netrunner`.")
    return catalog.by_id


def _counters(games: Games, cards: Mapping[str, Card], details: bool) -> bool:
    scores = {name: scoring.score(lines, cards) for name, lines in games.items()}
    for name, one in scores.items() if details else ():
        for remark in (*one.wrong, *(f"{f['severity']}: {f['message']}" for f in one.findings)):
            print(name, remark)
    every = scores.values()
    turns = sum(one.turns for one in every)
    right = 1 - sum(len(one.wrong) for one in every) / turns
    violations, warnings = ([one.count(kind) for one in every] for kind in ("violation", "warning"))
    taps = Counter(why for one in every for why in one.extra_taps)
    print(f"{len(games)} games, {turns} turns, {sum(one.choices for one in every)} choices")
    print(f"changes in credits and points right: {right:.1%} of turns")
    print(f"changes in hands right: {1 - sum(one.wrong_hands for one in every) / turns:.1%}")
    print(
        f"violations: {sum(violations)}; warnings: {sum(warnings)}, at most {max(warnings)} a game"
    )
    print(f"winners right: {sum(one.is_winner_right for one in every)}")
    print(f"taps beyond moves and choices: {taps.total() / turns:.2f} a turn")
    if details:
        print(dict(taps.most_common()))
    holds = right >= RIGHT_TURNS and not any(violations) and max(warnings) <= WARNINGS_A_GAME
    for name, one in scores.items():
        if games[name][0].get("real"):
            rate = len(one.extra_taps) / one.turns
            print(
                f"{name}: {one.turns - len(one.wrong)} of {one.turns} turns, {rate:.2f} taps a turn"
            )
            holds &= not one.wrong and one.is_winner_right and rate < TAPS_A_TURN
    return holds


def _slips(games: Games, cards: Mapping[str, Card], details: bool) -> bool:
    holds = True
    for kind, code in slips.CODES.items():
        proved = []
        for name, lines in games.items():
            if game := slips.planted(kind, lines, cards, name):
                findings = scoring.outcome(scoring.followed(game, cards))["findings"]
                proved.append(
                    any((f["code"], f["severity"]) == (code, "violation") for f in findings)
                )
                if details and not proved[-1]:
                    print(name, kind, [(f["message"], f["advice"]) for f in findings])
        print(f"{kind}: {sum(proved)} of {len(proved)} are violations")
        holds &= sum(proved) >= PROVED_SLIPS * len(proved)
    return holds


def _fold_seconds(checkout: Path, records: list[list[Line]]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "records.jsonl")
        file.write_text("".join(json.dumps(record) + "\n" for record in records))
        command = [sys.executable, "-P", str(Path(__file__).with_name("folding.py")), str(file)]
        return float(
            subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
        )


def _speed(games: Games, cards: Mapping[str, Card], folder: Path, checkout: Path) -> bool:
    """The other checkout replays the same games, with their effects entered by hand."""
    by_hand = runpy.run_path(str(folder / "to_record.py"))["record"]
    ours, theirs = [], []
    for lines in games.values():
        table = scoring.followed(lines, cards).desk.table
        used = table.line.cards.items()
        frozen = {"cards": {key: library.frozen(card).model_dump() for key, card in used}}
        ours.append(
            [table.line.model_dump() | frozen, *(event.as_json() for event in table.events)]
        )
        line, *events = by_hand(lines, forced=True)[0]
        theirs.append([line | {"cards": {key: card.model_dump() for key, card in used}}, *events])
    now, then = _fold_seconds(ROOT, ours), _fold_seconds(checkout, theirs)
    print(f"folding: {1000 * now / len(games):.1f} ms a game, {now / then:.2f} times the other's")
    return now <= FOLD_RATIO * then


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--follow", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--cards", type=Path, help="a copy of netrunner-cards-json")
    parser.add_argument("--details", action="store_true", help="list each wrong turn and finding")
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="compare the cost of a replay"
    )
    asked = parser.parse_args()
    files = asked.follow or (sorted(asked.folder.glob("*.jsonl")) if asked.folder else [])
    if not files:
        parser.error("give a folder of games, or --follow and some files")
    cards = _cards(asked.cards, files[0].resolve().parent)
    if asked.follow:
        for file in files:
            print(json.dumps(scoring.outcome(scoring.followed(log.read(file), cards))), flush=True)
        return 0
    games = {file.stem: log.read(file) for file in files}
    holds = [_counters(games, cards, asked.details), _slips(games, cards, asked.details)]
    if asked.against:
        holds.append(_speed(games, cards, asked.folder, asked.against))
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main())
