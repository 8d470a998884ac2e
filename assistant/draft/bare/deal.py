"""Which packs a booster's picks came from, and who opened each, going by titles alone.

Here seats count from 0, and a pack is its index in the list of packs on offer. A "name" is a pick's
label if a pack holds that label, and otherwise its title.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from assistant.common.grouping import grouped

Picks = tuple[tuple[str, ...], ...]  # for each seat, names in the order entered
Votes = dict[tuple[int, int], float]  # by pack and opener

LAG_WEIGHTS = (1, 0.4, 0.15)  # of a pick's vote, if 0, 1 or 2 scans were lost before it
LATER_WEIGHT = 0.85  # for each pick before it, since any of those turns may have been lost
CLEAR_LEAD = 3  # picks, by which a surprise must beat what was expected
FEWEST_TO_TELL = 3  # picks that no other pack explains, before a pack is taken to be in play


class Offer(NamedTuple):
    """A pack that no earlier booster has used."""

    names: tuple[str, ...]
    opener: int | None
    booster: int | None
    is_short: bool
    # The seat that opened it registered it after its earlier packs, and before these picks.
    is_next: bool = False


class Guess(NamedTuple):
    """At the turn of one pick."""

    seat: int
    name: str
    turn: int
    weight: float = 1


class Deal(NamedTuple):
    direction: int
    openers: Mapping[int, int]  # by pack


def likely_packs(offers: Sequence[Offer], picks: Picks, direction: int) -> list[int]:
    """Packs that were registered for one booster go together."""
    free = [pack for pack, offer in enumerate(offers) if offer.booster is None]
    boosters = sorted({offer.booster for offer in offers if offer.booster})
    groups = [[pack for pack, x in enumerate(offers) if x.booster == b] for b in boosters]
    wanted = Counter(name for names in picks for name in names)
    best, most = list[int](), -CLEAR_LEAD
    for group in [*groups, []] if free else groups:
        packs = group
        if free and len(group) < len(picks):
            dealt = likely_deal(offers, group, picks, direction, free).openers
            packs = _improved(offers, {*group, *dealt}, free, wanted)
        if (held := (wanted & stock_of(offers, packs)).total()) >= most + CLEAR_LEAD:
            best, most = packs, held
    return best


def stock_of(offers: Sequence[Offer], packs: Iterable[int]) -> Counter[str]:
    return Counter(name for pack in packs for name in offers[pack].names)


def _gain(offer: Offer, lacking: Counter[str]) -> int:
    alike = lacking.keys() & offer.names
    return sum(min(lacking[name], offer.names.count(name)) for name in alike)


def _improved(
    offers: Sequence[Offer], first: set[int], free: Sequence[int], wanted: Counter[str]
) -> list[int]:
    """Swap packs while that explains more picks. After a fault, order is a poor guide."""
    packs = sorted(first)
    while wanted - (stock := stock_of(offers, packs)):
        swaps = []
        for out in set(packs).intersection(free):
            lacking = wanted - (stock - Counter(offers[out].names))
            kept = _gain(offers[out], lacking)
            opened = {offers[pack].opener for pack in packs if pack != out} - {None}
            others = (p for p in free if p not in packs and offers[p].opener not in opened)
            swaps += [(_gain(offers[new], lacking) - kept, out, new) for new in others]
        gain, out, new = max(swaps, default=(0, 0, 0))
        if gain <= 0:
            break
        packs[packs.index(out)] = new
    return packs


def sure_packs(offers: Sequence[Offer], packs: Sequence[int], picks: Picks) -> list[int]:
    """Those that the picks can't do without. The others may stand in for an unregistered pack."""
    wanted, stock = Counter(name for names in picks for name in names), stock_of(offers, packs)
    rivals = [offer for pack, offer in enumerate(offers) if pack not in packs]
    half_a_share = wanted.total() / len(picks) / 2

    def is_sure(offer: Offer) -> bool:
        first = picks[offer.opener or 0][:1] if offer.is_next else ()
        if offer.booster or any(name in offer.names for name in first):
            return True
        lacking = wanted - (stock - Counter(offer.names))
        rival = max((_gain(other, lacking) for other in rivals), default=0)
        return _gain(offer, lacking) >= max(FEWEST_TO_TELL, half_a_share, rival + 2)

    return [pack for pack in packs if is_sure(offers[pack])]


def dealt_again(offers: Sequence[Offer], dealt: Deal, guesses: Iterable[Guess], seats: int) -> Deal:
    """The same packs, seated by better guesses at the picks' turns."""
    packs = sorted(dealt.openers)
    votes = _votes(offers, packs, guesses, dealt.direction, seats)
    return Deal(dealt.direction, _seated(offers, packs, votes, {}, seats))


def likely_deal(
    offers: Sequence[Offer],
    given: list[int],
    picks: Picks,
    direction: int,
    free: Sequence[int] = (),
) -> Deal:
    """Seat the `given` packs, and fill up from `free`. The table may be passing the wrong way."""
    guesses = [
        Guess(seat, name, depth + lag, weight * LATER_WEIGHT**depth)
        for seat, names in enumerate(picks)
        for depth, name in enumerate(names)
        for lag, weight in enumerate(LAG_WEIGHTS)
    ]
    deals = []
    for way, lead in ((direction, 0), (-direction, CLEAR_LEAD / 2)):
        votes = _votes(offers, [*given, *free], guesses, way, len(picks))
        openers = _seated(offers, given, votes, {}, len(picks))
        openers = _seated(offers, free, votes, openers, len(picks))
        score = sum(votes.get(pair, 0) for pair in openers.items())
        deals.append((score - lead, Deal(way, openers)))
    return max(deals, key=lambda deal: deal[0])[1]


def _votes(
    offers: Sequence[Offer], packs: Sequence[int], guesses: Iterable[Guess], way: int, seats: int
) -> Votes:
    """Each guess votes for the openers that would make a pack with its name due."""
    homes = grouped((name, pack) for pack in packs for name in dict.fromkeys(offers[pack].names))
    votes: Votes = {}
    for seat, name, turn, weight in guesses:
        for pack in homes.get(name, ()):
            pair = pack, (seat - turn * way) % seats
            votes[pair] = votes.get(pair, 0) + weight
    return votes


def _seated(
    offers: Sequence[Offer], packs: Sequence[int], votes: Votes, seated: dict[int, int], seats: int
) -> dict[int, int]:
    """With as many of these packs added as there are seats for, the best voted first."""
    pairs = [(p, s) for p in packs for s in range(seats) if offers[p].opener in (None, s)]
    is_given = len(packs) <= seats  # then one with a known opener must not lose its seat

    def best_first(pair: tuple[int, int]) -> tuple[bool, float]:
        return is_given and offers[pair[0]].opener is None, -votes.get(pair, 0)

    openers = dict(seated)
    for pack, seat in sorted(pairs, key=best_first):
        if pack not in openers and seat not in openers.values():
            openers[pack] = seat
    return openers
