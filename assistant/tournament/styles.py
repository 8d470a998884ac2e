"""The kinds of tournament on offer: two that fit any game, and those that a game adds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.tournament.exporting import Identities
from assistant.tournament.model import Rules, Tournament

HALF_DRAFT_PLAYERS = range(8, 17, 2)
SHORT_ROUND_MINUTES = 35


@dataclass(frozen=True)
class Style:
    title: str
    blurb: str
    rules: Rules


def style_among(styles: Mapping[str, Style], rules: Rules) -> str:
    """Its key. The host's own minutes, rounds and target don't make it another style."""
    shapes = {(s.rules.system, s.rules.sides, s.rules.games): key for key, s in styles.items()}
    return shapes[rules.system, rules.sides, rules.games]


@dataclass(frozen=True, kw_only=True)
class OrganisedPlay:
    """What a game with two sides gives its tournaments."""

    styles: Mapping[str, Style]
    # The table format that tracks one game. Its view has `winner`, and `points` for each side.
    match_format: str
    match_settings: Mapping[str, Any]  # for each such table, besides its target and pronouns
    points: str  # what the game calls them
    target: int  # the points that win a game
    drafted_target: int
    at_time: str  # how a game ends when time is called
    read_results: Callable[[bytes, str], Tournament]  # takes a file's content and name
    results_from: str  # the programs whose files those are
    import_advice: str
    write_results: Callable[[Tournament, Identities], dict[str, Any]]
    results_for: str  # the site that takes that file
    without_identity: str  # what that site does if one is missing


STYLES_WITHOUT_SIDES = {
    "round-robin": Style(
        "Round robin",
        "Any game without sides. Everyone plays everyone once, and wins count.",
        Rules(system="round-robin", minutes=SHORT_ROUND_MINUTES, win=1, tie=0),
    ),
    "swiss": Style(
        "Swiss without sides",
        "Any game without sides, when there are too many for a round robin.",
        Rules(system="swiss", minutes=SHORT_ROUND_MINUTES, win=1, tie=0),
    ),
}
