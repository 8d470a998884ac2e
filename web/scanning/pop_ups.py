"""A camera's job with no table: each card that is laid down under it goes to the overlay."""

import hashlib
import secrets
import threading
from collections.abc import Collection

from assistant.common.errors import InputError
from assistant.store import Store
from assistant.store.pop_ups import Place
from scanner.capture.frames import Frame
from scanner.tracking.observer import Observation
from web.scanning.detectors import Expected
from web.scanning.laid_cards import Laid, LaidCards

POP_UPS = "pop-ups"  # the job, and the topic that tells of the cards under such a camera


class PopUpWatch:
    """The camera's thread calls `see`, and pages call the rest."""

    def __init__(self, store: Store, source: str) -> None:
        self._store, self._lock = store, threading.Lock()
        # A stream's address may hold a password.
        self._key = hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]
        self._salt = secrets.token_bytes()
        self._expected, self._labels = Expected(), dict[str, str | None]()
        self._cards = LaidCards(self._card_labelled)

    def start_afresh(self) -> None:
        with self._lock:
            self._expected, self._cards = Expected(), LaidCards(self._card_labelled)

    def expected(self) -> Expected:
        """The same object until the game is changed."""
        pop_ups = self._store.streams.broadcast().pop_ups
        if pop_ups.game != self._expected.game:
            with self._lock:
                self._labels = self._labels_of(pop_ups.game)
                self._expected = Expected(list(self._labels), pop_ups.game, marks_unknown=True)
                self._cards = LaidCards(self._card_labelled, pop_ups.lying.get(self._key, ()))
        return self._expected

    def _labels_of(self, game_id: str) -> dict[str, str | None]:
        collections = self._store.collections.of_game(game_id).values()
        return {label.payload: label.card for each in collections for label in each.labels}

    def _card_labelled(self, payload: str) -> str | None:
        if payload not in self._labels:  # it may have been printed since
            self._labels = {**self._labels, payload: None, **self._labels_of(self._expected.game)}
        return self._labels[payload]

    def see(self, observation: Observation, frame: Frame | None) -> None:
        self.expected()
        now = self._store.time.now()
        with self._lock:
            shown, places = self._shown(), self._cards.places
            new = self._cards.see(observation, frame, now)
            if new or self._cards.places != places:
                with self._store.streams.editing_broadcast() as broadcast:
                    broadcast.pop_ups.lying[self._key] = self._cards.places
                    for card in new if broadcast.pop_ups.is_running else ():
                        broadcast.pop_ups.add(card, now, broadcast.delay_seconds)
            if self._shown() != shown:
                self._store.hub.notify(POP_UPS)

    def _shown(self) -> object:
        return list(self._cards.public.values()), list(self._cards.unproved)

    @property
    def public(self) -> list[Laid]:
        with self._lock:
            return list(self._cards.public.values())

    @property
    def unproved(self) -> dict[str, Place]:
        """With no card in them, since they may be in a hand."""
        with self._lock:
            places = self._cards.unproved.items()
            return {self._token(x): place.model_copy(update={"card": ""}) for x, place in places}

    def vouch_for(self, tokens: Collection[str]) -> None:
        with self._lock:
            self._cards.vouch_for([x for x in self._cards.unproved if self._token(x) in tokens])

    def _token(self, track: object) -> str:
        """A label is its own track, and is a secret."""
        return hashlib.sha256(self._salt + str(track).encode()).hexdigest()[:16]

    def laid(self, laid_id: str) -> Laid:
        """Or one that has just gone: a hand may cover a card while its name is being typed."""
        with self._lock:
            for laid in (*self._cards.public.values(), *self._cards.gone):
                if laid.id == laid_id:
                    return laid
        raise InputError("That card has gone. Look again.")

    def name(self, laid: Laid, card_id: str) -> None:
        with self._lock:
            self._cards.name(laid, card_id)
        self._store.hub.notify(POP_UPS)
