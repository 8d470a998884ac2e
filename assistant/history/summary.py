"""A published draft in brief: which cube each card was from, and who picked it when."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from assistant.rules.drafted import Copy, Drafted
from assistant.table.table import Table


class Pick(NamedTuple):
    seat: int
    card: str
    side: str
    place: int | None
    cubes: tuple[int, ...]  # more than one only for a card with no label that both of them hold

    @property
    def sums(self) -> dict[str, int]:
        return {"picked": 1, "placed": int(self.place is not None), "places": self.place or 0}


class Summary(BaseModel):
    game: str
    seats: int
    sides: list[str]  # just "" in a game without sides
    seen: dict[int, dict[str, int]]  # copies by card, for each cube
    picks: list[Pick]
    is_packed_up: bool
    decks: dict[int, dict[str, int]]  # see `Drafted`


@dataclass(frozen=True)
class Cubes:
    """The stored collections that a draft's cards may be from."""

    owners: Mapping[str, int]  # by label
    named: Mapping[int, Counter[str]]  # those that it was set up with, each with its copies
    likeliest: Collection[int] = ()  # for a title that several of them hold

    def of(self, copy: Copy) -> Collection[int]:
        if copy.label and copy.label in self.owners:
            return [self.owners[copy.label]]
        # A card that no list has may have been put into the box first, and be listed later.
        cubes = [key for key, held in self.named.items() if held[copy.card]] or list(self.named)
        return [key for key in cubes if key in self.likeliest] or cubes

    def share_out(self, copies: Sequence[Copy]) -> list[tuple[int, ...]]:
        """Each copy's cubes. A title that two cubes hold counts for each, as far as it has any."""
        given, shared = Counter[tuple[int, str]](), []
        for copy in copies:
            cubes = self.of(copy)
            if len(cubes) > 1 and any(self.named[x][copy.card] for x in cubes):
                cubes = [x for x in cubes if given[x, copy.card] < self.named[x][copy.card]]
            given.update((cube, copy.card) for cube in cubes)
            shared.append(tuple(cubes))
        return shared


def summarise(table: Table, drafted: Drafted, cubes: Cubes) -> Summary:
    sides, picked = list(drafted.sides) or [""], [pick.copy for pick in drafted.picks]
    # A picked card was in a pack, even if that pack wasn't registered.
    registered = set(drafted.in_packs)
    bare = Counter(copy.card for copy in drafted.in_packs if not copy.label)
    besides = _by_cube([x for x in picked if x.label and x not in registered], cubes)
    besides -= _by_cube([Copy(card) for card in bare.elements()], cubes)
    copies = (_by_cube(drafted.in_packs, cubes) + besides) | _by_cube(picked, cubes)
    seen: dict[int, dict[str, int]] = {}
    for (cube, card), count in sorted(copies.items()):
        seen.setdefault(cube, {})[card] = count
    picks = []
    for pick, its_cubes in zip(drafted.picks, cubes.share_out(picked), strict=True):
        side = table.header.card(pick.copy.card).side if len(sides) > 1 else sides[0]
        picks.append(Pick(pick.seat, pick.copy.card, side, pick.place, its_cubes))
    return Summary(
        game=table.game.id,
        seats=len(table.line.seats),
        sides=sides,
        seen=seen,
        picks=picks,
        is_packed_up=drafted.is_packed_up,
        decks={seat: Counter(cards) for seat, cards in drafted.decks.items()},
    )


def _by_cube(copies: Sequence[Copy], cubes: Cubes) -> Counter[tuple[int, str]]:
    shared = zip(copies, cubes.share_out(copies), strict=True)
    return Counter((cube, copy.card) for copy, its_cubes in shared for cube in its_cubes)
