"""Simulated tournaments: what the pairings are like, and what pairing and the pages cost.

Run with `python -m benchmarks.tournaments`.
"""

import datetime
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import networkx

from assistant.tournament import results, roster, rounds
from assistant.tournament.history import History
from assistant.tournament.model import Tournament
from assistant.tournament.standings import standings
from web.common.services import Services
from web.server.app import create_app
from web.tournament.styles import STYLES

SIZES = (4, 5, 8, 9, 16, 31, 64, 128)
SEEDS = 5
REPEATS = 20


def seconds(work: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def simulate(style: str, players: int, rng: random.Random) -> tuple[Tournament, list[float], float]:
    """Also gives each round's time to pair, and the share of tables with equal points."""
    event = Tournament(name="Simulated", date=datetime.date.today(), rules=STYLES[style].rules)
    for number in range(players):
        roster.sign_up(event, f"Player {number}", rng)
    times, level = [], []
    for _ in range(rounds.planned_rounds(event)):
        points = {standing.player.id: standing.points for standing in standings(event)}
        times.append(seconds(rounds.pair_next, event, rng))
        for pairing in event.rounds[-1].tables:
            level.append(len({points[player] for player in pairing.players}) == 1)
            for game in range(len(pairing.games)):
                (outcome,) = rng.choices(["first", "second", "tie"], [10, 10, 1])
                results.record(event, pairing.id, game, outcome)
    return event, times, statistics.mean(level)


def plain_matching(players: int) -> None:
    """The baseline: everyone against everyone, with random weights."""
    graph, rng = networkx.complete_graph(players), random.Random(0)
    networkx.set_edge_attributes(graph, {e: rng.randrange(1, 100) for e in graph.edges}, "weight")
    networkx.max_weight_matching(graph, maxcardinality=True)


def report_pairings(style: str, players: int) -> Tournament:
    runs = [simulate(style, players, random.Random(seed)) for seed in range(SEEDS)]
    books = [(event, History(event.rounds)) for event, _, _ in runs]
    repeats = sum(times - 1 for _, history in books for times in history.games.values())
    byes = sum(times - 1 for _, history in books for times in history.byes.values())
    lopsided = max(abs(history.balance(p)) for event, history in books for p in event.players)
    level = statistics.mean(share for _, _, share in runs)
    pairing = statistics.median(each for _, times, _ in runs for each in times)
    ratio = pairing / statistics.median(seconds(plain_matching, players) for _ in range(3))
    cost = f"{pairing * 1000:.0f} ms, {ratio:.1f}x"
    print(f"| {style} | {players} | {repeats} | {byes} | {lopsided} | {level:.0%} | {cost} |")
    return runs[0][0]


def report_pages(event: Tournament) -> None:
    with tempfile.TemporaryDirectory() as home, closing(Services.open(Path(home))) as services:
        event.signing_up = True
        path = f"/tournaments/{services.store.tournaments.add(event)}"
        phone = create_app(services).test_client()
        phone.post(f"{path}/join", data={"name": "Viewer"})
        for page in ("/me", "", "/standings", "/wall"):
            assert phone.get(path + page).status_code == 200
            cost = statistics.median(seconds(phone.get, path + page) for _ in range(REPEATS))
            print(f"{page or '/':<11}{cost * 1000:.0f} ms with {len(event.players)} players")


def main() -> None:
    print("| Swiss | Players | Repeats | Second byes | Worst sides | Level tables | To pair |")
    events = [report_pairings(s, n) for s in ("double-sided", "single-sided") for n in SIZES]
    report_pages(events[-1])


if __name__ == "__main__":
    main()
