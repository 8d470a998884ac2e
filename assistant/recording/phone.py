"""What one scan from a phone does at a table, and what the phone is told.

Nothing is remembered between scans. The phone says what has counted, and sends a scan again with
its answer, so a restart of the server loses no question.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from assistant.common.errors import InputError, NotAllowedError
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.recording.recorder import Recorder, meaning
from assistant.rules.audience import HOST, Audience
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting, Track, new_faces
from assistant.store.tables import Tables
from assistant.table.table import Table

PRIVATE_JOB = "private"


@dataclass(frozen=True)
class Reply:
    status: Literal["recorded", "known", "question", "nothing", "refused"]
    message: str = ""
    uses: Sequence[Track] = ()  # what the phone is not to send again while it stays in view
    more: bool = False  # the rest means something too, and is to be sent again
    event: int | None = None
    question: str = ""
    answers: Sequence[str] = ()
    titles: str = ""  # of the faces that the sender has just shown and had recorded


def take_scan(
    tables: Tables,
    table_id: str,
    sender: Audience,
    seen: Sequence[Sighting],
    key: str | None,
    answer: str | None = None,
) -> Reply:
    table, recorder = tables.get(table_id), Recorder(tables, sender, key)
    jobs, scene = table.rules.camera_jobs, _scene(seen, sender.seat)
    role = CameraRole(PRIVATE_JOB if PRIVATE_JOB in jobs else next(iter(jobs)), sender.seat)
    with suppress(NotAllowedError):  # `_unrecorded` says so
        recorder.consider(table_id, scene, role)
        if recorder.question and answer in recorder.question.outcome.answers:
            recorder.answer(scene, answer)
    outcome = recorder.outcome
    uses: Sequence[Track] = outcome.uses if outcome else ()
    if number := recorder.number or recorded_under(tables, table_id, sender, key):
        if number <= len(table.events):  # it is a repeat, which may have read otherwise now
            uses = _used_by(table.events[number - 1], seen)
        elif outcome:
            uses = outcome.answer_uses or uses
        table = tables.get(table_id)
        line = table.lines(sender).numbered(number)  # tells no more than the sender's own log
        titles = "" if sender == HOST else _titles(table, table.events[number - 1], seen)
        reply = Reply("recorded", line["text"] if line else "", event=number, titles=titles)
    else:
        reply = _unrecorded(table, outcome, sender)
    if reply.status in ("question", "nothing"):
        return replace(reply, uses=[one.track for one in seen if one.track in uses])
    # Some rules take the cards in view one by one. What means nothing is done with too.
    rest = [replace(one, counted=one.counted or one.track in uses) for one in seen]
    more = rest != list(seen) and bool(meaning(table, _scene(rest, sender.seat).at_rest(), role))
    return replace(reply, uses=[one.track for one in rest if one.counted or not more], more=more)


def _scene(seen: Sequence[Sighting], seat: int | None) -> Scene:
    """Without a neighbour's badge, which would have the rules answer for that neighbour."""
    return Scene.still(
        [x for x in seen if not seat or SEAT_OF_BADGE.get(x.label or "", seat) == seat]
    )


def _titles(table: Table, event: Event, seen: Sequence[Sighting]) -> str:
    """Only of cards whose faces were in view, so that a label alone gives nothing away."""
    bare = Counter(one.card for one in seen if one.card and not one.label)
    labelled = (one.card for one in seen if one.card and one.label in event.payloads)
    return table.header.titles([*(bare & Counter(event.card_ids)).elements(), *labelled])


def _used_by(event: Event, seen: Sequence[Sighting]) -> Sequence[Track]:
    faces, copies = [], Counter(event.card_ids)
    for one in new_faces(seen):
        if copies[one.card or ""] > 0:
            copies[one.card or ""] -= 1
            faces.append(one.track)
    return [*event.payloads, *faces] or [one.track for one in seen]


def _unrecorded(table: Table, outcome: Outcome | None, sender: Audience) -> Reply:
    if outcome is None:
        return Reply("nothing", "Nothing to record from that.")
    if outcome.question:
        allowed = [text for text, event in outcome.answers.items() if _may(table, event, sender)]
        return Reply("question", question=outcome.question, answers=allowed)
    if outcome.event is None:
        return Reply("known", "That is recorded already.")
    return Reply("refused", "Only the host or a judge can record that.")


def recorded_under(tables: Tables, table_id: str, sender: Audience, key: str | None) -> int | None:
    """The event that this scan became, if it is being sent again because the reply was lost."""
    try:  # the log answers a repeated key before it looks at the event
        return tables.append(table_id, None, sender, key) if key else None
    except InputError:
        return None


def _may(table: Table, event: Event, sender: Audience) -> bool:
    try:
        table.authorise(event, sender)
    except NotAllowedError:
        return False
    return True
