"""Plants one broken rule in an honest game, after turn 8."""

import random
from collections.abc import Iterator, Mapping

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.text import PLAYED_TYPES, SIDES, number
from benchmarks.outside_games.log import Line

FIRST_TURN = 9  # each player's turn counts as one
CODES = {"overspend": "no-credits", "extra click": "no-clicks", "early score": "under-advanced"}


def planted(
    kind: str, lines: list[Line], cards: Mapping[str, Card], seed: str
) -> list[Line] | None:
    """The game up to the end of the turn with the slip. None if there is no place for one."""
    ends = [n for n, line in enumerate(lines) if line.get("move") == "end_turn"]
    if len(ends) < FIRST_TURN:
        return None
    find = {"overspend": _overspends, "extra click": _extra_clicks, "early score": _early_scores}[
        kind
    ]
    places = list(find(lines, ends[FIRST_TURN - 2] + 1, cards))
    if not places:
        return None
    at, game = random.Random(seed).choice(places)
    end = next((n for n in range(at, len(game)) if game[n].get("move") == "end_turn"), len(game))
    return game[: end + 1]


Places = Iterator[tuple[int, list[Line]]]


def _overspends(lines: list[Line], start: int, cards: Mapping[str, Card]) -> Places:
    """A click for a credit becomes a card that costs 1 more than the player has."""
    credits = {side: totals["credits"] for side, totals in lines[0]["start"].items()}
    plain = {side: [c for c in cards.values() if c.side == side and _is_plain(c)] for side in SIDES}
    for n, line in enumerate(lines):
        if n >= start and line.get("move") == "credit":
            side = line["side"]
            dear = (c for c in plain[side] if number(c, "cost") == credits[side] + 1)
            if (card := next(dear, None)) and not _may_be_cheaper(lines[:n], side):
                played = {
                    "move": "play",
                    "side": side,
                    "card": card.id,
                    "from": "hand",
                    "clicks": 1,
                }
                yield n, [*lines[:n], played, *lines[n + 1 :]]
        if line.get("change") == "credits":
            credits[line["side"]] += line["by"]


def _is_plain(card: Card) -> bool:
    """It takes one click, costs what it says, and only gains or draws."""
    read = basics(card)
    return (
        card.type in PLAYED_TYPES
        and read.clicks == 1
        and not (read.unmodelled or read.starts_a_run)
    )


def _may_be_cheaper(lines: list[Line], side: str) -> bool:
    """Then the player might really afford it."""
    plays = (line for line in lines if line.get("move") == "play" and line["side"] == side)
    return any("price_changes" in line or "paid_from" in line for line in plays)


def _extra_clicks(lines: list[Line], start: int, cards: Mapping[str, Card]) -> Places:
    """Not in the last turn, which may have ended the game with clicks to spare."""
    last = max(n for n, line in enumerate(lines) if line.get("move") == "end_turn")
    for n, line in enumerate(lines[:last]):
        if n >= start and line.get("move") == "credit":
            yield n, [*lines[:n], line, *lines[n:]]


def _early_scores(lines: list[Line], start: int, cards: Mapping[str, Card]) -> Places:
    """The last advance of an agenda that was scored with none to spare becomes a credit."""
    for n, line in enumerate(lines):
        if n < start or line.get("move") != "score" or "by" in line:
            continue
        own = [(m, x) for m, x in enumerate(lines[:n]) if x.get("copy") == line["copy"]]
        advances = [m for m, x in own if x.get("move") == "advance"]
        has = sum(x["by"] for _, x in own if x.get("change") == "advancement")
        if advances and has == number(cards[line["card"]], "advancement_requirement"):
            credit = {"move": "credit", "side": "corp", "clicks": 1}
            yield n, [*lines[: advances[-1]], credit, *lines[advances[-1] + 1 :]]
