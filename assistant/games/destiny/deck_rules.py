"""Destiny's deck formats: constructed, and the Rivals draft and sealed."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from assistant.cards.age import stale_data
from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import Deck, DeckRules, Legality, Pool, Rules, fault
from assistant.decks.pools import pool_faults
from assistant.games.destiny import balance, cards, construction, permissions, rivals
from assistant.games.destiny.later_sets import allowing_for_later_sets
from assistant.games.destiny.restrictions import restriction_faults
from assistant.games.destiny.team import MAX_POINTS, Build

CONSTRUCTED, DRAFT, SEALED = "destiny", "destiny-draft", "destiny-sealed"
FORMATS = {CONSTRUCTED: "Constructed", DRAFT: "Rivals draft", SEALED: "Sealed"}
CONSTRUCTED_SIZE, LIMITED_SIZE = range(30, 31), range(20, 31)
LIGHTSABER_MASTERY, MOVES_UNDER_IT = "09114", 2
COAXIUM_HEIST, PYKE_SENTINEL = "12139", "12040"


class DestinyDecks(DeckRules):
    formats = FORMATS
    pool_formats = (DRAFT, SEALED)
    starter_is_fixed = True
    outside_the_deck = "the team and battlefield"
    list_sources = "swdestinydb's text, a plain list or a spreadsheet"
    list_label, no_list = "Balance list", "None: printed points"
    adds_to_size = staticmethod(cards.goes_in_the_deck)

    def lists(self, format_id: str, catalog: Catalog) -> Mapping[str, str]:
        known = balance.lists(catalog) if format_id == CONSTRUCTED else []
        return {listed["code"]: listed["name"] for listed in known}

    def under(self, rules: Rules, catalog: Catalog) -> Catalog:
        if not rules.list:
            return catalog
        return balance.applied(balance.named(rules.list, catalog), catalog)

    def describe(self, rules: Rules, catalog: Catalog) -> str:
        points = "printed points"
        if rules.list:
            name = balance.named(rules.list, catalog)["name"]
            points = f"the points of the balance list {name}, without its bans or sets"
        return f"{FORMATS[rules.format]}, by {points}. {catalog.provenance}."

    def stale_data(self, rules: Rules, catalog: Catalog) -> Finding | None:
        """Printed points never go out of date."""
        dated = catalog.data.get("formats_date") if rules.list else None
        advice = "The Cards page says how to get newer balance lists."
        return stale_data(dated, rules.on, advice, "balance list")

    def check(self, deck: Deck, rules: Rules, catalog: Catalog, pool: Pool | None) -> Legality:
        """A list doesn't mark the cards that a plot sets aside, so its best reading counts."""
        catalog = self.under(rules, catalog)
        readings = (
            self._check(deck, aside, rules, catalog, pool)
            for aside in _set_aside(Counter(deck.cards), catalog)
        )
        return min(readings, key=lambda r: sum(f.severity == "violation" for f in r.findings))

    def _check(
        self, deck: Deck, aside: Counter[str], rules: Rules, catalog: Catalog, pool: Pool | None
    ) -> Legality:
        listed, limited = Counter(deck.cards), rules.format != CONSTRUCTED
        in_play = deck.model_copy(update={"cards": listed - aside})
        build = Build(in_play, catalog)
        sizes = LIMITED_SIZE if limited else CONSTRUCTED_SIZE
        findings = [
            *construction.team_faults(build),
            *restriction_faults(build),
            *construction.battlefield_faults(build),
            *construction.size_faults(build, sizes),
            *permissions.colour_faults(build),
        ]
        if limited:
            findings += _pool_faults(listed, pool, catalog)
        else:
            findings += [*permissions.affiliation_faults(build), *construction.copy_faults(build)]
        if build.has(COAXIUM_HEIST) and not aside[PYKE_SENTINEL]:
            findings += _sentinel_findings(build, pool if limited else None)
        if not rules.list and not limited:
            findings = [_naming_lists_that_fit(f, in_play, catalog) for f in findings]
        findings += filter(None, [self.stale_data(rules, catalog)])
        summary = [
            f"{words.count(build.points, 'point')} (at most {MAX_POINTS})",
            f"{words.count(build.size, 'card')} ({construction.size_in_words(sizes)})",
            *([f"set aside: {catalog.named(aside)}"] if aside else []),
        ]
        return Legality(
            list(allowing_for_later_sets(build, findings)),
            build.size,
            {"points": build.points},
            summary,
            self.describe(rules, catalog),
        )

    def on_the_table(self, deck: Deck, catalog: Catalog) -> Counter[str]:
        """An elite character is one card with two dice."""
        team = Counter(member.card.id for member in Build(deck, catalog).team)
        return Counter(deck.cards | team)

    def kept_beside(self, deck: Deck, extra: Counter[str], catalog: Catalog) -> Counter[str]:
        """The second copy of an elite character, which a drafter shows to prove it."""
        return extra & (Counter(deck.cards) - self.on_the_table(deck, catalog))

    def as_listed(self, deck: Deck, found: Counter[str], catalog: Catalog) -> Counter[str]:
        """A reprint stands in for the printing on the list."""
        found, missing = found.copy(), Counter(deck.cards) - found
        by_printing: dict[str, list[str]] = {}
        for card in missing:
            by_printing.setdefault(cards.first_printing(catalog.card(card)), []).append(card)
        for other, copies in (found - Counter(deck.cards)).items():
            for card in by_printing.get(cards.first_printing(catalog.card(other)), ()):
                moved = min(copies, missing[card])
                found.update({card: moved, other: -moved})
                missing[card] -= moved
                copies -= moved
        return +found

    def whole_pool(self, deck: Deck, pool: Mapping[str, int], catalog: Catalog) -> dict[str, int]:
        """The team stays as it is, and gets every card that it can use."""
        build = Build(deck, catalog)
        return {
            card.id: pool[card.id] * permissions.has_its_colour(card, build)
            for card in map(catalog.card, pool)
            if cards.goes_in_the_deck(card)
        }


def _naming_lists_that_fit(finding: Finding, deck: Deck, catalog: Catalog) -> Finding:
    if finding.code != "team-points":
        return finding
    points = {
        listed["name"]: Build(deck, balance.applied(listed, catalog)).points
        for listed in balance.lists(catalog)
    }
    fits = [f"{name} ({n} points)" for name, n in points.items() if n <= MAX_POINTS]
    if not fits:
        return finding
    message = f"{finding.message} It fits under the balance list {words.join(fits, 'or')}."
    advice = (
        f"If the event uses such a list, choose it under Rules. If not, {finding.advice.lower()}"
    )
    return replace(finding, message=message, advice=advice)


def _set_aside(listed: Counter[str], catalog: Catalog) -> Iterator[Counter[str]]:
    """Each choice of listed cards that may lie outside both team and deck, fewest first."""
    yield Counter()
    if listed[COAXIUM_HEIST] and listed[PYKE_SENTINEL]:
        yield Counter([PYKE_SENTINEL])
    # No choice of moves would mend a far longer list, and trying each would take minutes.
    if listed[LIGHTSABER_MASTERY] and len(listed) <= 2 * CONSTRUCTED_SIZE[-1]:
        events = (card for card in map(catalog.card, listed) if card.type == "event")
        moves = {cards.name(card): card.id for card in events if cards.has_subtype(card, "move")}
        for number in range(1, MOVES_UNDER_IT + 1):
            yield from map(Counter, combinations(moves.values(), number))


def _sentinel_findings(build: Build, pool: Pool | None) -> Iterator[Finding]:
    heist, sentinel = (build.catalog.card(code).title for code in (COAXIUM_HEIST, PYKE_SENTINEL))
    needs = f"{heist} needs a {sentinel} set aside"
    if pool and pool.cards[PYKE_SENTINEL] > build.has(PYKE_SENTINEL):
        return
    if pool and not pool.unseen:
        yield fault(
            "team-restriction", f"{needs}, and the pool has none to spare.", "Drop the plot."
        )
    else:
        yield Finding("team-restriction", "gap", f"{needs}.", "See that the player has one.")


def _pool_faults(listed: Counter[str], pool: Pool | None, catalog: Catalog) -> Iterator[Finding]:
    """Each die of a character takes a copy of its card. Reprints are the same card."""

    def by_first_printing(counts: Counter[str]) -> Counter[str]:
        return Counter(cards.first_printing(catalog.card(card)) for card in counts.elements())

    used = by_first_printing(listed)
    held = pool and Pool(by_first_printing(pool.cards), pool.unseen)
    for card in map(catalog.card, used):
        if card.type != cards.CHARACTER or not cards.is_unique(card) or used[card.id] < 2:
            continue
        if rivals.in_the_set(card):
            why = "the Rivals set has one die for it"
        elif held and held.cards[card.id] == 1 and not held.unseen:
            why = "the pool has one copy"
        else:
            continue
        yield fault("not-in-pool", f"{card.title} can't be elite: {why}.", "Use one die.")
        used[card.id] = 1
    yield from pool_faults([(catalog.card(card), n) for card, n in used.items()], held, catalog)
