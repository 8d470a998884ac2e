"""A format on a given day: its card pool and its restriction list."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.common.words import normalise
from assistant.decks.deck import Rules, fault
from assistant.games.netrunner.decks.construction import Build, has_subtype, points

SIDE_LISTS = ("sunset_01",)  # ran beside the main list, so a date never chooses them


@dataclass(frozen=True)
class Snapshot:
    id: str
    start: str
    pool: Mapping[str, Any]
    restriction: Mapping[str, Any]

    @property
    def name(self) -> str:
        list_name = self.restriction.get("name", "No restriction list")
        return f"{list_name}, with the card pool {self.pool['name']}, from {self.start}"

    def is_called(self, name: str) -> bool:
        names = self.id, self.restriction.get("id", ""), self.restriction.get("name", "")
        return normalise(name) in map(normalise, names)

    def valued(self, key: str) -> dict[str, int]:
        """A list such as `{"2": [ids]}`, as values by card id."""
        return {
            card: int(n) for n, cards in self.restriction.get(key, {}).items() for card in cards
        }


def snapshots(format_id: str, catalog: Catalog) -> list[Snapshot]:
    """Newest first. The data's own `active` flag lags, so it is not used."""
    formats, pools, restrictions = (
        {entry["id"]: entry for entry in catalog.data.get(section, ())}
        for section in ("formats", "card_pools", "restrictions")
    )
    found = [
        Snapshot(
            entry["id"],
            entry["date_start"],
            pools[entry["card_pool_id"]],
            restrictions.get(entry.get("restriction_id"), {}),
        )
        for entry in formats.get(format_id.removeprefix("netrunner-"), {}).get("snapshots", ())
        if entry["card_pool_id"] in pools and entry.get("restriction_id") in (None, *restrictions)
    ]
    return sorted(found, key=lambda snapshot: snapshot.start, reverse=True)


def snapshot_for(rules: Rules, catalog: Catalog) -> Snapshot:
    known = snapshots(rules.format, catalog)
    if not known:
        raise InputError(f"the card data has no lists for {rules.format}: update the card data")
    if rules.list:
        chosen = [snapshot for snapshot in known if snapshot.is_called(rules.list)]
        lack = f'has no list "{rules.list}": use {", ".join(snapshot.id for snapshot in known)}'
    else:
        chosen = [s for s in known if s.start <= rules.on.isoformat() and s.id not in SIDE_LISTS]
        lack = f"began on {known[-1].start}, which is after {rules.on}"
    if not chosen:
        raise InputError(f"{rules.format} {lack}")
    if not chosen[0].pool.get("card_set_ids"):  # or every card would be called illegal
        raise InputError(
            f'the card data names no sets for the card pool "{chosen[0].pool["id"]}": '
            "update the card data"
        )
    return chosen[0]


def _cards_of(snapshot: Snapshot, catalog: Catalog) -> set[str]:
    sets = set(snapshot.pool.get("card_set_ids") or ())
    return {p["card_id"] for p in catalog.data["printings"] if p.get("card_set_id") in sets}


def newest_standard_cards(catalog: Catalog) -> set[str]:
    known = snapshots("standard", catalog)
    return _cards_of(known[0], catalog) if known else set()


def surcharge(build: Build, snapshot: Snapshot) -> Counter[str]:
    """Influence that each copy costs on top, even in its own faction."""
    costs = snapshot.valued("universal_faction_cost")
    return +Counter({card.id: costs.get(card.id, 0) * copies for card, copies in build.cards})


def influence_limit(build: Build, snapshot: Snapshot | None) -> int | None:
    limit: int | None = build.identity.facts.get("influence_limit")
    penalties = snapshot.valued("global_penalty") if snapshot else {}
    lost = sum(penalties.get(card.id, 0) * copies for card, copies in build.cards)
    return max(1, limit - lost) if limit is not None and lost else limit


def list_faults(build: Build, snapshot: Snapshot) -> Iterator[Finding]:
    """The lists bind the identity too."""
    cards = [build.identity, *(card for card, _ in build.cards)]
    in_pool, listed = _cards_of(snapshot, build.catalog), snapshot.restriction
    name = listed.get("name")
    if outside := [card for card in cards if card.id not in in_pool]:
        yield _to_replace("not-in-format", f"Not in the card pool {snapshot.pool['name']}", outside)
    if banned := [card for card in cards if card.id in listed.get("banned", ())]:
        yield _to_replace("banned", f"Banned by {name}", banned)
    for subtype in listed.get("subtypes", {}).get("banned", ()):
        if banned := [card for card in cards if has_subtype(card, subtype)]:
            yield _to_replace("banned", f"{name} bans every {subtype}", banned)
    if len(restricted := [card for card in cards if card.id in listed.get("restricted", ())]) > 1:
        message = f"{name} allows 1 restricted title; the deck has {len(restricted)}"
        yield fault("banned", f"{message}: {_titles(restricted)}.", "Keep one of them.")
    yield from _over_the_limits(build, snapshot, cards)


def _over_the_limits(build: Build, snapshot: Snapshot, cards: list[Card]) -> Iterator[Finding]:
    listed, values = snapshot.restriction, snapshot.valued("points")
    costs = {card.title: values[card.id] for card in cards if card.id in values}
    if (total := sum(costs.values())) > listed.get("point_limit", total):
        each = ", ".join(f"{title} {cost}" for title, cost in costs.items())
        yield fault(
            "banned",
            f"{listed['name']} allows {listed['point_limit']} points; "
            f"the deck has {total} ({each}).",
            f"Cut titles worth {words.count(total - listed['point_limit'], 'point')}.",
        )
    big = build.where(lambda card: points(card) >= 3)
    if big.total() > (most := listed.get("max_3_point_agendas", big.total())):
        yield fault(
            "banned",
            f"{listed['name']} allows {most} agendas worth 3 or more; the deck has {big.total()}: "
            f"{build.catalog.named(big)}.",
            f"Swap {big.total() - most} for smaller agendas.",
        )


def _titles(cards: list[Card]) -> str:
    return words.join(sorted(card.title for card in cards))


def _to_replace(code: str, why: str, cards: list[Card]) -> Finding:
    advice = "Replace it." if len(cards) == 1 else "Replace them."
    return fault(code, f"{why}: {_titles(cards)}.", advice)
