"""The shape of a team and its deck: points, uniqueness, battlefield, size and copies."""

from collections import Counter
from collections.abc import Iterator

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.findings import Finding
from assistant.common.words import normalise
from assistant.decks.deck import fault
from assistant.games.destiny import cards
from assistant.games.destiny.team import MAX_POINTS, Build, Member

HOME_TURF_ADVANTAGE, DOUBLE_DOWN = "07127", "08143"
DOUBLED_DOWN_CARDS = 2
USUAL_COPY_LIMIT = 2


def member_name(member: Member) -> str:
    return f"{'elite ' if member.dice > 1 else ''}{cards.name(member.card)}"


def team_faults(build: Build) -> Iterator[Finding]:
    if build.points > MAX_POINTS:
        costs = ", ".join(f"{member_name(m)} {build.value(m)}" for m in build.team)
        message = f"The team has {build.points} points: {costs}."
        yield fault("team-points", message, f"Bring it down to {MAX_POINTS}.")
    if build.paired_up:
        elites = {
            cards.name(m.card) for m in build.team if m.dice > 1 and not cards.is_unique(m.card)
        }
        message = f"Two dice of {words.join(sorted(elites))} were read as one elite character."
        yield Finding("read-as-elite", "warning", message, "As two, they cost too many points.")
    if not build.characters:
        yield fault("team-restriction", "The team has no character.", "Add at least one.")
    if len(build.plots) > 1:
        plots = build.catalog.named(Counter(card.id for card in build.plots))
        yield fault("team-restriction", f"The team has more than one plot: {plots}.", "Keep one.")
    yield from _uniqueness_faults(build)


def _uniqueness_faults(build: Build) -> Iterator[Finding]:
    uniques = [card for card in build.characters if cards.is_unique(card)]
    names = {normalise(cards.name(card)): cards.name(card) for card in uniques}
    for key, versions in Counter(normalise(cards.name(card)) for card in uniques).items():
        if versions > 1:
            message = f"{names[key]} is unique, and is on the team {versions} times."
            yield fault("team-restriction", message, "Keep one version.")
    for member in build.team:
        if member.dice > (most := len(cards.point_values(member.card))):
            message = f"{member.card.title} is listed with {member.dice} dice."
            advice = f"It can have {words.count(most, 'die', 'dice')}."
            yield fault("team-restriction", message, advice)


def battlefield_faults(build: Build) -> Iterator[Finding]:
    have, allowed = len(build.battlefields), 2 if build.has(HOME_TURF_ADVANTAGE) else 1
    if not have:
        yield fault("battlefield", "There is no battlefield.", f"Choose {allowed}.")
    elif have > allowed:
        yield fault("battlefield", f"There are {have} battlefields.", f"Keep {allowed}.")
    elif have < allowed:  # swdestinydb lets this pass, so an honest list may come this way
        message = f"{build.plots[0].title} asks for two battlefields, and there is one."
        yield Finding("battlefield", "warning", message, "Add another.")


def size_in_words(allowed: range) -> str:
    return f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else f"exactly {allowed[0]}"


def size_faults(build: Build, allowed: range) -> Iterator[Finding]:
    if build.size not in allowed:
        short, over = allowed[0] - build.size, build.size - allowed[-1]
        yield fault(
            "deck-size",
            f"The deck has {words.count(build.size, 'card')}, and needs {size_in_words(allowed)}.",
            f"Add {short}." if short > 0 else f"Take out {over}.",
        )


def copy_faults(build: Build) -> Iterator[Finding]:
    """Copies go by name, over every printing and version."""
    over: dict[str, tuple[int, int]] = {}
    by_name: dict[str, list[Card]] = {}
    for card, _ in build.deck:
        by_name.setdefault(normalise(cards.name(card)), []).append(card)
    for key, copies in build.copies_by_name.items():
        versions = by_name[key]
        limit = max(card.facts.get("deck_limit", USUAL_COPY_LIMIT) for card in versions)
        if copies > limit:
            over[cards.name(versions[0])] = copies, limit
    doubled = [name for name, (copies, limit) in over.items() if copies == limit + 1]
    for name, (copies, limit) in over.items():
        if not (build.has(DOUBLE_DOWN) and name in doubled[:DOUBLED_DOWN_CARDS]):
            message = f"The deck has {copies} copies of {name}, and the limit is {limit}."
            yield fault("copy-limit", message, f"Take out {copies - limit}.")
