"""The cards in front of a camera, whether by label or by face, for formats with their own rules."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.cards.catalog import Card
from assistant.common.findings import Finding
from assistant.draft.events import SomeCards
from assistant.labels.payloads import SEAT_OF_BADGE, is_blank
from assistant.rules.formats import CameraRole, Uses
from assistant.rules.log import Header, Log
from assistant.sightings.sighting import Sighting, Track

MAY_BE_MISREAD = "Or a card with no label was misread, or only lay in view."


@dataclass(frozen=True)
class ShownCard:
    """With no label it is bare: it may have been shown before, or be only a picture of a card."""

    track: Track
    label: str | None
    card: Card | None  # None in a sleeve that nobody has named

    @property
    def bare(self) -> str | None:
        """Its card's id, if it has no label."""
        return self.card.id if self.card and not self.label else None


@dataclass(frozen=True)
class InView:
    cards: list[ShownCard]  # that have not counted yet
    counted: list[ShownCard]  # that have, and still lie there
    badges: list[str]
    seats: set[int]  # of those badges, and of the camera

    @property
    def uses(self) -> Uses:
        return *(one.track for one in self.cards), *self.badges

    @property
    def has_bare_cards(self) -> bool:
        return any(not one.label for one in self.cards)


def cards_shown(
    header: Header,
    seen: Sequence[Sighting],
    role: CameraRole,
    is_in_play: Callable[[Card], bool] = lambda card: True,
    badge_stays: bool = False,
) -> InView:
    """Unless it stays, a badge that has been used says nothing of the next card."""
    badges = [
        one.label
        for one in seen
        if one.label and 0 < SEAT_OF_BADGE.get(one.label, 0) <= len(header.seats)
        if badge_stays or not one.counted
    ]
    shown = InView([], [], [] if badge_stays else badges, seats_named(badges, role.seat))
    for one in seen:
        if (card := _card_in(header, one)) and (not card.card or is_in_play(card.card)):
            (shown.counted if one.counted else shown.cards).append(card)
    return shown


def seats_named(badges: Iterable[str], cameras_seat: int | None = None) -> set[int]:
    return {SEAT_OF_BADGE[badge] for badge in badges} | ({cameras_seat} if cameras_seat else set())


def _card_in(header: Header, seen: Sighting) -> ShownCard | None:
    """A label from some other collection says nothing here, so its card counts as bare."""
    label = seen.label or ""
    if label in header.starters:
        return None
    if label in header.labels:
        return ShownCard(seen.track, label, header.card(header.labels[label]))
    if is_blank(label):
        return ShownCard(seen.track, label, None)
    return ShownCard(seen.track, None, seen.facts or header.card(seen.card)) if seen.card else None


def only(seen: Sequence[Sighting], is_in_play: Callable[[Card], bool]) -> list[Sighting]:
    """Without the bare cards that take no part, such as a starter set that lies in view."""
    return [one for one in seen if not one.facts or is_in_play(one.facts)]


def labels_alone(log: Log, bare_entries: Container[int]) -> Log:
    """As if no card without a label had been read, in those events or in a pack or pile."""
    return [
        (number, event.model_copy(update={"cards": []}) if isinstance(event, SomeCards) else event)
        for number, event in log
        if number not in bare_entries
    ]


def unless_misread(
    findings: Iterable[Finding], by_labels_alone: Callable[[], Iterable[Finding]]
) -> list[Finding]:
    """A violation is only a warning unless it is found with no bare card's entry, too."""
    found = list(findings)
    if not (accused := [finding for finding in found if finding.severity == "violation"]):
        return found
    proved = {(f.code, f.event, f.booster) for f in by_labels_alone() if f.severity == "violation"}
    return [
        replace(f, severity="warning", message=f"{f.message} {MAY_BE_MISREAD}")
        if f in accused and (f.code, f.event, f.booster) not in proved
        else f
        for f in found
    ]
