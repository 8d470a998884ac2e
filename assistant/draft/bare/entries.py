"""A draft's packs and ordered picks, by the names that they are matched on."""

from assistant.draft.packs import Pack
from assistant.draft.state import Draft
from assistant.draft.takes import LIVE, SeatPicks, TakenCard


class Entries:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.size = draft, draft.pack_size
        self.of_seat = {number: self._firm_order(seat) for number, seat in draft.seats.items()}
        self.names_in = {pack: self._names_in(pack) for pack in draft.packs}

    def is_by_label(self, take: TakenCard) -> bool:
        """A label that no pack was seen to hold tells no more than its title."""
        return take.label in self.draft.packs_holding

    def name(self, take: TakenCard) -> str:
        return (take.label if self.is_by_label(take) else take.card) or ""

    def _names_in(self, pack: Pack) -> tuple[str, ...]:
        """A labelled card that nobody has scanned may have been picked by its face."""
        takers, card_of = self.draft.takers, self.draft.header.labels
        labelled = (x if x in takers else card_of.get(x, x) for x in pack.labels)
        return (*labelled, *pack.bare.elements())

    def _firm_order(self, seat: SeatPicks) -> list[TakenCard]:
        """The entries whose order is known, but for titles that the seat may yet take back."""
        ordered = {take for run in seat.runs.values() for take in run}
        takes = [take for take in seat.takes if take in ordered]
        for row in (run for key, run in seat.runs.items() if key != LIVE):
            place = {take: index for index, take in enumerate(takes)}
            kept = [take for take in dict.fromkeys(row) if take in place]
            for index, take in zip(sorted(place[x] for x in kept), kept, strict=True):
                takes[index] = take
        closed_at = self.draft.closed_at(takes[0].seat) if takes else 0
        return [x for x in takes if not x.own or x.time <= closed_at or self.is_by_label(x)]
