"""The conditions that cards print for being on a team."""

from collections import Counter
from collections.abc import Callable, Iterator

from assistant.common.findings import Finding
from assistant.decks.deck import fault
from assistant.games.destiny import cards
from assistant.games.destiny.cards import CHARACTER, GRAY, NEUTRAL, colour, has_subtype, is_named
from assistant.games.destiny.team import Build

TEMPORARY_TRUCE = "11119"

# By card code: what the card asks for, and whether the build has it.
CONDITIONS: dict[str, tuple[str, Callable[[Build], bool]]] = {
    "06001": (
        "a team without Darth Vader",
        lambda b: not any(is_named(c, "Darth Vader") for c in b.characters),
    ),
    "08054": (
        "a character of 20 points or more",
        lambda b: any(b.value(m) >= 20 for m in b.team if m.card.type == CHARACTER),
    ),
    "08155": (
        "a team with no hero or villain characters",
        lambda b: all(cards.affiliation(c) == NEUTRAL for c in b.characters),
    ),
    "08156": (
        "characters of one colour, and no two copies of a card in the deck",
        lambda b: len(b.colours) <= 1 and len(b.copies_by_name) == b.size,
    ),
    "10016": (
        "two characters that share a colour",
        lambda b: any(n > 1 for n in Counter(map(colour, b.characters)).values()),
    ),
    "11059": ("a Jedi on the team", lambda b: any(has_subtype(c, "jedi") for c in b.characters)),
    "11095": (
        "a unique Ewok on the team",
        lambda b: any(has_subtype(c, "ewok") and cards.is_unique(c) for c in b.characters),
    ),
    TEMPORARY_TRUCE: (
        "no characters but Kylo Ren and Rey, and no Gray cards in the deck",
        lambda b: (
            all(is_named(c, "Kylo Ren", "Rey") for c in b.characters)
            and all(colour(card) != GRAY for card, _ in b.deck)
        ),
    ),
    "12104": (
        "a team of Spectres alone",
        lambda b: all(has_subtype(c, "spectre") for c in b.characters),
    ),
}


def restriction_faults(build: Build) -> Iterator[Finding]:
    for code, (needs, is_met) in CONDITIONS.items():
        if build.has(code) and not is_met(build):
            title = build.catalog.card(code).title
            advice = "Take it off the team, or give it what it needs."
            yield fault("team-restriction", f"{title} needs {needs}.", advice)
