"""A camera or a phone that reads for a deck check."""

from collections.abc import Collection, Mapping, Sequence

from assistant.decks.checks import Check
from assistant.decks.pictured import Copy, Picture
from assistant.judging.checker import DeckChecker
from assistant.recording.consumer import ScanConsumer
from assistant.sightings.sighting import Sighting
from scanner.tracking.presence import Tracked
from web.common.services import services
from web.scanning.camera import Camera
from web.scanning.photos import cards_labelled, known_labels
from web.scanning.stills import Still, jpeg_of


def cameras_reading_for(check_id: str) -> list[Camera]:
    return [w for w in services().cameras.all if w.consumer and w.consumer.id == check_id]


def consumer_for(
    check_id: str, checker: DeckChecker, camera: Camera | None = None, last: Check | None = None
) -> ScanConsumer:
    """The cards of the `last` deck come and go as it is swept up, so they can't begin this one."""
    store = services().store
    last_labels = {*last.labels, *last.ignored} if last else set()

    def receive(payloads: list[str]) -> bool:
        cards = cards_labelled(store, payloads, checker.draft)
        with store.decks.checks.editing(check_id) as check:
            own = {x: card for x, card in cards.items() if check.labels or x not in last_labels}
            if check.result or (cards and not own):
                return False
            check.scan(own)
        return True

    return ScanConsumer(
        check_id,
        "a deck check",
        known_labels(store, checker.draft),
        receive,
        private=checker.draft is not None,
        receive_view=_Watcher(check_id, checker, camera, last).receive if camera else None,
        game=checker.game.id,
    )


def _place(seen: Sighting | Tracked) -> str:
    """A face keeps its number whether or not its label can be read."""
    tracks = seen.track, seen.other_track
    return str(next((track for track in tracks if isinstance(track, int)), tracks[0]))


class _Watcher:
    """Takes what lies still under one camera. It runs on that camera's thread."""

    def __init__(
        self, check_id: str, checker: DeckChecker, camera: Camera, last: Check | None
    ) -> None:
        self._check_id, self._checker, self._camera = check_id, checker, camera
        self._services = services()
        pictured = last.pictured.copies.values() if last else ()
        self._last_cards = {*(last.found if last else ()), *(copy.card for copy in pictured)}
        self._has_begun, self._was_cleared = last is None, False
        # The places of the last deck's cards: those that are ignored, and those that are suspected.
        lying = camera.preview[1] if last and camera.preview else ()
        self._left_over = set(map(_place, lying))
        self._passing: set[str] = set()

    def receive(self, view: Sequence[Sighting]) -> None:
        seen, checks = self._copies(view), self._services.store.decks.checks
        if not seen:
            self._left_over, self._was_cleared = set(), True
        seen = {place: copy for place, copy in seen.items() if place not in self._left_over}
        check = checks.get(self._check_id)[1]
        has_faces = any(place != copy.label for place, copy in seen.items())
        is_watched = any(x.camera == self._camera.id for x in check.pictured.pictures)
        if check.result or not (has_faces or is_watched) or not self._begins(check, seen):
            return
        still = self._still(seen)
        with checks.editing(self._check_id) as check, check.reading():
            check.pictured.forget(self._passing - seen.keys())
            if seen:
                self._keep(check.pictured.watch(self._camera.id, seen), still)

    def _copies(self, view: Sequence[Sighting]) -> dict[str, Copy]:
        """A face counts though the code on it is no label of ours."""
        payloads = [one.label for one in view if one.label]
        labels = cards_labelled(self._services.store, payloads, self._checker.draft)
        copies = {}
        for one in view:
            if one.label and one.label in labels:
                copies[_place(one)] = Copy(card=labels[one.label], label=one.label)
            elif _place(one) != one.label:
                copies[_place(one)] = Copy(card=one.card)
        return copies

    def _begins(self, check: Check, seen: Mapping[str, Copy]) -> bool:
        """Whether this deck is on the table now, and not just the last one, pushed about."""
        if self._has_begun:
            return True
        cards = {copy.card for copy in seen.values() if copy.card}
        listed = self._checker.listed(check.deck_list.deck).keys()
        is_laid_afresh = self._was_cleared and 2 * len(cards & listed) > len(listed) > 0
        self._has_begun = bool(check.labels or cards - self._last_cards or is_laid_afresh)
        strays = self._last_cards - listed if self._has_begun else set()
        self._passing = {place for place, copy in seen.items() if copy.card in strays}
        return self._has_begun

    def _still(self, places: Collection[str]) -> Still | None:
        if not (preview := self._camera.preview):
            return None
        frame, found = preview
        outlines = {_place(one): one for one in found if _place(one) in places}
        may_show = self._services.cameras.may_show_picture(self._camera, to_consumer=True)
        size = frame.shape[1], frame.shape[0]
        return Still(size, outlines, jpeg_of(frame) if may_show else b"")

    def _keep(self, picture: Picture, still: Still | None) -> None:
        """A spread that is being taken away keeps the still that shows it whole."""
        stills = self._services.stills
        old = stills.of([picture]).get(picture.id)
        if still and not (
            old and picture.out_of_sight and still.outlines.keys() <= old.outlines.keys()
        ):
            stills.keep(picture, still)
