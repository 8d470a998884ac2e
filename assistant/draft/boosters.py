"""Which booster each pack and pick belongs to.

A pack that was registered without a booster may be opened at any time, so its booster has to be
read from the picks. The reading is an estimate; `certain` says where it may be held against anyone.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import networkx

from assistant.draft.state import Draft, Pack, Take


@dataclass
class Placement:
    of_pack: dict[Pack, int] = field(default_factory=dict)
    of_take: dict[Take, int] = field(default_factory=dict)
    certain: set[Pack] = field(default_factory=set)
    # Packs that seats picked from both before and after one another. In an honest draft such a
    # tangle lies within one booster, however many scans were lost.
    tangle: dict[Pack, frozenset[Pack]] = field(default_factory=dict)

    def packs_in(self, booster: int) -> list[Pack]:
        return [pack for pack, number in self.of_pack.items() if number == booster]


def possible_boosters(draft: Draft, pack: Pack) -> list[int]:
    if pack.booster:
        return [pack.booster]
    return [number for number in draft.boosters if pack.side in (None, draft.side_of(number))]


def place(draft: Draft) -> Placement:
    """Take the boosters in turn, giving each the packs at the front of the seats' piles."""
    placement = Placement({pack: pack.booster for pack in draft.packs if pack.booster})
    placement.certain = set(placement.of_pack)
    follows = _pick_order_graph(draft)
    for packs in map(frozenset, networkx.strongly_connected_components(follows)):
        placement.tangle |= dict.fromkeys(packs, packs)
    size = draft.pack_size
    piles = [list(seat.takes) for seat in draft.seats.values()]
    for booster in draft.boosters:
        if draft.marks.get(booster) != "unscanned":
            candidates = [
                pack
                for pack in _front_packs(draft, piles, size)
                if pack not in placement.of_pack
                and booster in possible_boosters(draft, pack)
                and not _has_to_wait(draft, placement, follows, pack)
            ]
            _fill(draft, placement, booster, candidates)
        for pile in piles:
            _lift_off(draft, placement, booster, pile, size)
    return placement


def _pick_order_graph(draft: Draft) -> "networkx.DiGraph":
    graph = networkx.DiGraph()
    graph.add_nodes_from(draft.packs)
    for seat in draft.seats.values():
        for run in seat.runs.values():
            graph.add_edges_from(pairwise(filter(None, map(draft.pack_of, run))))
    return graph


def _front_packs(draft: Draft, piles: list[list[Take]], size: int) -> list[Pack]:
    """The packs that were picked from soonest and most, best first."""
    votes: Counter[Pack] = Counter()
    opened_in_time = set()
    for pile in piles:
        for depth, take in enumerate(pile[: 2 * size]):
            if pack := draft.pack_of(take):
                votes[pack] += size - depth
                # Lost scans pull the next booster's picks forward, but not this far.
                if 2 * depth < max(size, draft.size + 1) and depth < size:
                    opened_in_time.add(pack)
    return [pack for pack, _ in votes.most_common() if pack in opened_in_time]


def _has_to_wait(
    draft: Draft, placement: Placement, follows: "networkx.DiGraph", pack: Pack
) -> bool:
    """Whether an earlier tangle is still unplaced, and too big to share a booster with this one."""
    tangle = placement.tangle[pack]
    return any(
        earlier not in tangle
        and earlier not in placement.of_pack
        and len(placement.tangle[earlier]) > 1
        and len(placement.tangle[earlier]) + len(tangle) > draft.size
        for member in tangle
        for earlier in follows.predecessors(member)
    )


def _fill(draft: Draft, placement: Placement, booster: int, candidates: list[Pack]) -> None:
    packs = placement.packs_in(booster)
    declared = len(packs)
    for pack in candidates:
        if len(packs) < draft.size and pack.seat not in {other.seat or 0 for other in packs}:
            packs.append(pack)
            placement.of_pack[pack] = booster
    tangles = [placement.tangle[pack] for pack in packs[:declared] or packs]
    anchors = tangles if declared else sorted(tangles, key=len)[-1:]
    for tangle in anchors:
        if len(tangle) > 1:
            placement.certain.update(tangle.intersection(packs))


def _lift_off(
    draft: Draft, placement: Placement, booster: int, pile: list[Take], size: int
) -> None:
    """Move one booster's cards off a seat's pile. Cards of no known pack go by their neighbours."""
    packs = [draft.pack_of(take) for take in pile]
    own = [i for i, pack in enumerate(packs) if pack and placement.of_pack.get(pack) == booster]
    room = 0 if draft.marks.get(booster) == "unscanned" else size - len(own)
    front = []
    for index, pack in enumerate(packs):
        if pack and index not in own:
            break
        front.append(index)
    last_own = max(set(own).intersection(front), default=-1)
    for index in front:
        if packs[index] is None and (room > 0 or index < last_own or booster == draft.boosters[-1]):
            own.append(index)
            room -= 1
    for index in sorted(own, reverse=True):
        placement.of_take[pile.pop(index)] = booster
