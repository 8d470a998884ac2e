"""How many copies of each card a deck's labels and pictures prove, and what they leave open."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from assistant.decks.pictured import Copy, Picture, Pictured


@dataclass(frozen=True)
class Doubt:
    """Cards in one picture that may have been counted already."""

    picture: Picture
    before: Counter[str]  # what had been found without it
    shared: Counter[str]  # the copies that it adds if they are other cards
    unsure: Counter[str]  # those of them that nothing has settled, which are not counted
    copies: set[str]  # the ids of the cards that could be those


@dataclass
class Tally:
    found: Counter[str]
    unknown: int = 0  # cards that were seen, but not named
    doubts: list[Doubt] = field(default_factory=list)
    has_bare_card: bool = False  # one that can't be a labelled card whose label went unread

    @property
    def questions(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.unsure]


def tally(pictured: Pictured, labels: Mapping[str, str], listed: Counter[str]) -> Tally:
    """Every label counts once. Each picture then adds only the copies that it proves to be new."""
    total = Tally(Counter(labels.values()))
    shown = {x.id: _counting(pictured, x, labels) for x in pictured.pictures}
    met: dict[str, set[str]] = defaultdict(set)  # labels and copies' ids, by card
    for label, card in labels.items():
        met[card].add(label)
    for picture, table in zip(pictured.pictures, _tables(pictured), strict=True):
        doubt = Doubt(picture, total.found.copy(), Counter(), Counter(), set())
        on_this_table = {key: copy for each in table for key, copy in shown[each].items()}
        total.has_bare_card |= _has_bare_card(on_this_table, labels)
        overlaps = (x for each in table for x in pictured.picture(each).overlaps.items())
        moved = {card for other, cards in overlaps if other in table for card in cards}
        for card, here in _by_card(shown[picture.id]).items():
            # Overlapping photos count as one, up to the list. A copy beyond it would accuse the
            # player, and may be a card that was moved from one end of the table to the other.
            # With no list, it is the judge's count that catches such a card.
            limit = listed[card] if listed else len(met[card] | here)
            trusted = limit if met[card] <= on_this_table.keys() and card not in moved else 0
            total.found[card] = _copies(doubt, card, len(here), here - met[card], trusted)
            met[card] |= here
        total.doubts += [doubt] if doubt.shared else []
    total.unknown = _unknown(pictured, shown)
    return total


def _copies(doubt: Doubt, card: str, here: int, new: set[str], trusted: int) -> int:
    """The copies that are certain with this picture's. Notes the rest in `doubt`."""
    before, answer = doubt.before[card], doubt.picture.answer
    most = before + len(new)
    least = max(before, here, min(most, trusted))
    if most <= least:
        return least
    doubt.shared[card] = most - least
    answered = new.intersection(answer.copies if answer else ())
    if answer and not answer.are_other and answered == new:
        return least
    if answer and answer.are_other:
        least = max(least, min(before, answer.before.get(card, 0)) + len(answered))
    if most > least:
        doubt.unsure[card] = most - least
        doubt.copies.update(new)
    return least


def _has_bare_card(copies: Mapping[str, Copy], labels: Mapping[str, str]) -> bool:
    """Whether more of these lack a label than the labels that were read elsewhere can explain."""
    elsewhere = Counter(card for label, card in labels.items() if label not in copies)
    bare = [copy.card for copy in copies.values() if not copy.label]
    return len(bare) > elsewhere.total() or bool(Counter(filter(None, bare)) - elsewhere)


def _counting(pictured: Pictured, picture: Picture, labels: Mapping[str, str]) -> dict[str, Copy]:
    """The copies that the judge has not taken off, by their labels or else their ids."""
    copies = {key: pictured.copies[key] for key in picture.places.values()}
    return {copy.label or key: copy for key, copy in copies.items() if counts(copy, labels)}


def counts(copy: Copy, labels: Mapping[str, str]) -> bool:
    return copy.label in labels if copy.label else not copy.is_left_out


def _by_card(copies: Mapping[str, Copy]) -> dict[str, set[str]]:
    by_card = defaultdict(set)
    for key, copy in copies.items():
        if copy.card:
            by_card[copy.card].add(key)
    return by_card


def _tables(pictured: Pictured) -> list[set[str]]:
    """For each picture, the ids of those that overlaps join it to, however indirectly."""
    joined = {picture.id: {picture.id} for picture in pictured.pictures}
    for picture in pictured.pictures:
        table = joined[picture.id].union(*(joined.get(x, ()) for x in picture.overlaps))
        joined |= dict.fromkeys(table, table)
    return list(joined.values())


def _unknown(pictured: Pictured, shown: Mapping[str, Mapping[str, Copy]]) -> int:
    """A picture's unknown cards don't count if another shows the same cards as well or better."""
    named = {
        key: Counter(x.card for x in copies.values() if x.card) for key, copies in shown.items()
    }
    apart = {x.id for x in pictured.pictures if x.answer and x.answer.are_other}
    # These agree wherever they overlap, so a card that only one shows lies beyond the other's edge.
    matched = [
        {picture.id, other}
        for picture in pictured.pictures
        for other, moved in picture.overlaps.items()
        if not moved
    ]
    best_last = sorted(shown, key=lambda key: (len(shown[key]), named[key].total()))
    unknown: set[str] = set()
    for n, key in enumerate(best_last):
        better = [x for x in best_last[n + 1 :] if named[key] and apart.isdisjoint((key, x))]
        if not any(named[key] <= named[x] and {key, x} not in matched for x in better):
            unknown.update(copy_id for copy_id, copy in shown[key].items() if not copy.card)
    return len(unknown)
