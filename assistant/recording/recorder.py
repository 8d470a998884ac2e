"""Asks a table's rules what a scene means, and stores the event or keeps the question."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from assistant.rules.audience import HOST, Audience
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting, Track
from assistant.store.tables import Tables
from assistant.table.table import Table


@dataclass(frozen=True)
class Question:
    """Its id changes with the cards in view, so that a late tap can't answer for other cards."""

    table_id: str
    outcome: Outcome
    id: str = field(default_factory=lambda: secrets.token_hex(4), compare=False)


def meaning(table: Table, resting: Sequence[Sighting], role: CameraRole) -> Outcome | None:
    if all(seen.counted for seen in resting):
        return None
    return table.rules.interpret(table.state, resting, role)


class Recorder:
    """A camera keeps one, and each scan from a phone gets a new one, with the scan's `key`."""

    def __init__(
        self,
        tables: Tables,
        sender: Audience = HOST,
        key: str | None = None,
        save_counted: Callable[[str, Collection[Track]], None] = lambda table_id, tracks: None,
    ) -> None:
        self._tables, self._sender, self._key, self._save = tables, sender, key, save_counted
        self.outcome: Outcome | None = None  # of the last scene that was considered
        self.question: Question | None = None
        self.number: int | None = None  # of the last event that it stored
        self.confirmed = 0  # scans of cards that were recorded already
        self._considered: object = None
        self._doubted: set[tuple[str, Track]] = set()  # what was asked about, with the table
        self._dismissed: set[Track] = set()

    def consider(self, table_id: str, scene: Scene, role: CameraRole) -> None:
        table = self._tables.get(table_id)
        resting = scene.at_rest(spread=role.job in table.rules.spread_jobs)
        situation = resting, table_id, len(table.events), role
        if situation == self._considered:
            return
        resting = [self._filled_in(seen, table_id, table) for seen in resting]
        self.outcome = outcome = meaning(table, resting, role)
        if outcome and outcome.question:
            self._doubted.update((table_id, track) for track in outcome.uses)
            if (question := Question(table_id, outcome)) != self.question:
                self.question = question
        else:
            if outcome:
                self._record(table_id, scene, outcome.event, outcome.uses)
            self.question = None
        self._considered = situation

    def _filled_in(self, seen: Sighting, table_id: str, table: Table) -> Sighting:
        facts = self._tables.card_at(table, seen.card) if seen.card and not seen.label else None
        doubted, dismissed = (table_id, seen.track) in self._doubted, seen.track in self._dismissed
        return replace(seen, doubted=doubted, dismissed=dismissed, facts=facts)

    def answer(self, scene: Scene, choice: str) -> None:
        """Any choice but the question's own answers dismisses it."""
        assert self.question
        outcome = self.question.outcome
        if event := outcome.answers.get(choice):
            self._record(self.question.table_id, scene, event, outcome.answer_uses or outcome.uses)
        else:
            scene.dismiss(outcome.uses)
            self._dismissed.update(outcome.uses)
        self.question = None

    def drop_question(self) -> None:
        """The next frame raises it again, if it still stands."""
        self._considered = self.question = None

    def _record(
        self, table_id: str, scene: Scene, event: Event | None, uses: Collection[Track]
    ) -> None:
        if event:
            # Save the tracks as counted before storing the event, so that a crash between the two
            # can't count them twice.
            self._save(table_id, uses)
            self.number = self._tables.append(table_id, event.as_json(), self._sender, self._key)
            self._dismissed.difference_update(uses)
        else:
            self.confirmed += 1
        scene.mark_counted(uses)
