"""Deck-building text from set 13 on is not modelled, so a fault that it may excuse only warns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistant.common.findings import Finding
from assistant.games.destiny import cards
from assistant.games.destiny.team import MAX_POINTS, Build

FIRST_UNMODELLED_SET = 13
DECK_BUILDING = re.compile(
    r"\binclude\b|select only|format only|team up|while building|point value (of your|is)"
    r"|cannot have .* on your team|\bbring\b",
    re.I,
)
TEAM_UP = re.compile(r"team up (\d+)", re.I)
# What a text may excuse, by the words in it.
EXCUSES = (
    (
        re.compile(r"(can|may) include (?!up to \d+ copies|one additional)", re.I),
        ("colour", "wrong-side"),
    ),
    (re.compile(r"additional plot", re.I), ("team-restriction", "team-points")),
    (re.compile(r"additional cards", re.I), ("deck-size",)),
    (re.compile(r"while building|point value (of your|is)", re.I), ("team-points",)),
)


def allowing_for_later_sets(build: Build, findings: Iterable[Finding]) -> Iterator[Finding]:
    """These findings, and a warning for each such card. A fault that it may excuse is a warning."""
    used = [*(m.card for m in build.team), *build.battlefields, *(card for card, _ in build.deck)]
    excused: dict[str, str] = {}
    for card in {card.id: card for card in used}.values():
        lines = list(filter(DECK_BUILDING.search, cards.text(card).splitlines()))
        if card.facts.get("set_position", 0) < FIRST_UNMODELLED_SET or not lines:
            continue
        text = " ".join(lines)
        message = f'{card.title} has a deck-building text that is not checked: "{text}"'
        yield Finding("unchecked-text", "warning", message, "Check it by eye.")
        codes = [code for pattern, some in EXCUSES if pattern.search(text) for code in some]
        team_up = TEAM_UP.search(text)
        if team_up and build.points - int(team_up[1]) * len(build.characters) <= MAX_POINTS:
            codes.append("team-points")
        excused |= dict.fromkeys(codes, card.title)
    for finding in findings:
        if finding.severity == "violation" and finding.code in excused:
            advice = f"The text of {excused[finding.code]} may allow it."
            finding = replace(finding, severity="warning", advice=advice)
        yield finding
