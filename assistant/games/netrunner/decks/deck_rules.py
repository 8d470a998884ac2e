"""Netrunner's deck formats, put together from the construction rules and the lists."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from assistant.cards.age import stale_data
from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import Deck, DeckRules, Legality, Pool, Rules, fault
from assistant.decks.pools import pool_faults
from assistant.games.netrunner.decks import ban_lists, construction
from assistant.games.netrunner.decks.construction import Build, faction, has_subtype, is_neutral
from assistant.games.netrunner.draft import DRAFT

CONSTRUCTION_ONLY = "netrunner"
FORMATS = {
    "netrunner-standard": "Standard",
    "netrunner-startup": "Startup",
    "netrunner-eternal": "Eternal",
    "netrunner-snapshot": "Snapshot",
    CONSTRUCTION_ONLY: "Construction rules only",
    DRAFT.id: "Draft",
}
SWITCHES = {
    "faction_identities": "Allow the factions' draft identities",
    "printed_limits": "Keep the printed copy limits",
}
DRAFT_ONLY, STARTER_ONLY = "Draft format only", "Starter game only"
DRAFT_MINIMUM = 30
ADAM, STARTING_DIRECTIVES = "adam_compulsive_hacker", 3
DECK_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?netrunnerdb\.com/(?:\w\w/|api/2\.0/public/)?"
    r"(decklist|deck)/(?:view/)?([0-9a-f-]+)(?:[/?#]\S*)?",
    re.I,
)


def _says(card: Card, text: str) -> bool:
    return text in (card.facts.get("text") or "")


class NetrunnerDecks(DeckRules):
    formats = FORMATS
    pool_formats = (DRAFT.id,)
    has_identity = True
    outside_the_deck = "the identity"
    switches = SWITCHES
    list_sources = "Cobra's CSV, NetrunnerDB, jinteki.net, OCTGN or a spreadsheet"
    link_site = "NetrunnerDB"

    def lists(self, format_id: str, catalog: Catalog) -> Mapping[str, str]:
        return {snapshot.id: snapshot.name for snapshot in ban_lists.snapshots(format_id, catalog)}

    def _snapshot(self, rules: Rules, catalog: Catalog) -> ban_lists.Snapshot | None:
        unlisted = rules.format in (CONSTRUCTION_ONLY, DRAFT.id) and not rules.list
        return None if unlisted else ban_lists.snapshot_for(rules, catalog)

    def describe(self, rules: Rules, catalog: Catalog) -> str:
        snapshot = self._snapshot(rules, catalog)
        in_force = snapshot.name if snapshot else "no ban list"
        return f"{FORMATS[rules.format]}: {in_force}. {catalog.provenance}."

    def stale_data(self, rules: Rules, catalog: Catalog) -> Finding | None:
        """Whoever chooses a list that the data knows to be old is not after the newest."""
        snapshot = self._snapshot(rules, catalog)
        if not snapshot or (
            rules.list and snapshot != ban_lists.snapshots(rules.format, catalog)[0]
        ):
            return None
        return stale_data(catalog.date, rules.on)

    def check(self, deck: Deck, rules: Rules, catalog: Catalog, pool: Pool | None) -> Legality:
        build, snapshot = Build(deck, catalog), self._snapshot(rules, catalog)
        spent, limit = build.influence(), ban_lists.influence_limit(build, snapshot)
        if rules.format == DRAFT.id:
            build.minimum, limit = DRAFT_MINIMUM, None
            findings = [*self._draft_faults(build, rules), *pool_faults(build.cards, pool, catalog)]
        else:
            spent += ban_lists.surcharge(build, snapshot) if snapshot else Counter()
            findings = [
                *_constructed_faults(build),
                *construction.influence_faults(build, spent, limit),
                *(ban_lists.list_faults(build, snapshot) if snapshot else ()),
            ]
        stale = self.stale_data(rules, catalog)
        summary = [f"{words.count(build.size, 'card')} (at least {build.minimum})"]
        if allowed := build.agenda_range:
            have = words.count(build.agenda_points, "agenda point")
            summary.append(f"{have} ({allowed[0]} or {allowed[-1]})")
        if limit is not None:
            summary.append(f"{spent.total()} influence (at most {limit})")
        return Legality(
            [*construction.shape_faults(build), *findings, *filter(None, [stale])],
            build.size,
            {"agenda_points": build.agenda_points, "influence": spent.total()},
            summary,
            self.describe(rules, catalog),
        )

    def _draft_faults(self, build: Build, rules: Rules) -> Iterator[Finding]:
        allowed = self.draft_identities(rules, build.catalog, [build.identity])
        if build.identity not in allowed:
            yield fault(
                "not-in-format",
                f"{build.identity.title} is not an identity of this draft.",
                f"Use {words.join([c.title for c in allowed] or ['a draft identity'], 'or')}.",
            )
        if rules.printed_limits:
            yield from construction.copy_faults(build)

    def draft_identities(self, rules: Rules, catalog: Catalog, cards: Sequence[Card]) -> list[Card]:
        if rules.format != DRAFT.id or not cards:
            return []
        ((side, _),) = Counter(card.side for card in cards).most_common(1)
        demo = all(card.facts.get("demo") for card in cards)
        found = [
            card
            for card in (catalog.demo if demo else catalog.downloaded)
            if card.is_identity and card.side == side and _says(card, DRAFT_ONLY)
            if rules.faction_identities or is_neutral(card)
        ]
        return sorted(found, key=lambda card: (not is_neutral(card), card.title))

    def kept_beside(self, deck: Deck, extra: Counter[str], catalog: Catalog) -> Counter[str]:
        identity, beside = catalog.card(deck.identity or ""), Counter[str]()
        directives = [card for card in extra if has_subtype(catalog.card(card), "directive")]
        if identity.id == ADAM:
            beside.update(directives[:STARTING_DIRECTIVES])
        for card in filter(lambda card: card.is_identity, map(catalog.card, extra)):
            same_faction = faction(card) == faction(identity)
            other_face = card.id == identity.id
            for_rebirth = "rebirth" in deck.cards and same_faction
            for_fenris = (
                "dj_fenris" in deck.cards and has_subtype(card, "g_mod") and not same_faction
            )
            if other_face or for_rebirth or for_fenris:
                beside[card.id] = extra[card.id]
        return beside

    def download_address(self, link: str) -> str | None:
        match = DECK_LINK.fullmatch(link.strip())
        site = os.environ.get("TABLESIDE_NETRUNNERDB", "https://netrunnerdb.com")
        return f"{site}/api/2.0/public/{match[1].lower()}/{match[2]}" if match else None


def _constructed_faults(build: Build) -> Iterator[Finding]:
    for text, games in ((DRAFT_ONLY, "drafts"), (STARTER_ONLY, "starter games")):
        if _says(build.identity, text):
            message = f"{build.identity.title} is for {games} only."
            yield fault("not-in-format", message, "Choose another identity.")
    yield from construction.copy_faults(build)
    yield from construction.faction_faults(build)
