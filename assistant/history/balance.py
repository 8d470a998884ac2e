"""A cube's cards, side by side in groups, with how each group fares in drafts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.cards.catalog import Card
from assistant.common.grouping import grouped
from assistant.history.figures import CardFigures
from assistant.rules.balance import Aspect


@dataclass(frozen=True)
class Group:
    name: str
    figures: CardFigures  # the sums of its cards'
    share: float  # of the copies that the aspect sorts


@dataclass(frozen=True)
class Breakdown:
    side: str
    aspect: Aspect
    groups: list[Group]  # numbers in their order, and words with the largest group first
    copies: int  # of its side
    total: int  # if the aspect adds up

    @property
    def title(self) -> str:
        return f"{self.side} {self.aspect.title}".strip().capitalize()


def breakdowns(cards: Sequence[CardFigures], aspects: Sequence[Aspect]) -> Iterator[Breakdown]:
    """Of the cube as it is now. Identities are not drafted."""
    drafted = grouped((x.card.side, x) for x in cards if x.copies and not x.card.is_identity)
    for side, of_side in sorted(drafted.items()):
        for aspect in aspects:
            if (found := _breakdown(side, aspect, of_side)).groups:
                yield found


def _breakdown(side: str, aspect: Aspect, cards: Sequence[CardFigures]) -> Breakdown:
    members = grouped((aspect.group_of(each.card), each) for each in cards)
    sums = {key: _added(group) for key, group in members.items() if key is not None}
    order = sorted(
        sums, key=lambda x: (0, x, "") if isinstance(x, int) else (1, -sums[x].copies, x)
    )
    sorted_copies = sum(each.copies for each in sums.values())
    return Breakdown(
        side,
        aspect,
        [Group(str(key), sums[key], sums[key].copies / sorted_copies) for key in order],
        copies=sum(each.copies for each in cards),
        total=sum(key * each.copies for key, each in sums.items() if isinstance(key, int)),
    )


def _added(cards: Sequence[CardFigures]) -> CardFigures:
    _, *columns = zip(*cards, strict=True)
    return CardFigures(Card(id="", title=""), *map(sum, columns))
