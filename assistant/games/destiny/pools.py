"""What a Destiny seat holds: its dice, its unnamed sleeves, and whether it has too many cards."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import Any

from assistant.common.findings import Finding
from assistant.draft.report import DraftReport
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.games.destiny import cards


def unnamed_sleeves(draft: Draft, seat: int) -> list[str]:
    return [take.label for take in draft.seats[seat].takes if take.label and not take.card]


def dice_to_collect(report: DraftReport, seat: int) -> list[dict[str, Any]]:
    """One for each card that has a die. It lies in front of whoever opened its pack."""
    draft, own = report.draft, report.draft.seats[seat]
    taken = [(take.card, _opener(report, take)) for take in own.takes if take.card]
    only_listed = [(card, None) for card in own.cards[len(taken) :]]
    dice = Counter(
        pair for pair in taken + only_listed if cards.has_die(draft.header.card(pair[0]))
    )
    return [
        {"card": card, "count": dice[card, opener], "from": opener}
        for card, opener in sorted(dice, key=lambda pair: (not pair[1], pair[1] or 0, pair[0]))
    ]


def _opener(report: DraftReport, take: TakenCard) -> int | None:
    pack = take.pack
    if pack is None or pack.seat:
        return pack.seat if pack else None
    passing = report.passings.get(report.placement.of_pack.get(pack, 0))
    return passing.opener[pack] if passing and passing.adds_up else None


def size_findings(draft: Draft, explained: Container[int] = ()) -> Iterator[Finding]:
    """A card that was typed twice looks the same, so this proves nothing."""
    for number, seat in draft.seats.items():
        if seat.count > draft.pool_size and number not in explained:
            yield Finding(
                "pool-size",
                "warning",
                f"{draft.header.who(number)} has {seat.count} cards recorded, and a pool holds "
                f"{draft.pool_size}.",
                "Undo any that was entered twice. The Rivals set is added by itself: leave it out.",
                (number,),
                cases=seat.count - draft.pool_size,
            )
