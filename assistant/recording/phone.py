"""What one scan from a phone does at a table.

Nothing is remembered between scans. The phone says which labels are spent, and sends a scan again
with its answer, so a restart of the server loses no question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from assistant.common.errors import InputError, NotAllowedError
from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.rules.audience import Audience
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting
from assistant.store.tables import Tables
from assistant.table.table import Table

PRIVATE_JOB = "private"
HELD_SECONDS = 60.0  # the phone has waited for stillness already


@dataclass(frozen=True)
class Reply:
    status: Literal["recorded", "known", "question", "nothing", "refused"]
    message: str = ""
    uses: Sequence[str] = ()  # the labels that the phone is not to send again while they stay
    more: bool = False  # the other labels mean something too, and are to be sent again
    event: int | None = None
    question: str = ""
    answers: Sequence[str] = ()


def phone_role(table: Table, seat: int | None) -> CameraRole:
    jobs = table.rules.camera_jobs
    return CameraRole(PRIVATE_JOB if PRIVATE_JOB in jobs else next(iter(jobs)), seat)


def take_scan(
    tables: Tables,
    table_id: str,
    sender: Audience,
    seen: Sequence[Sighting],
    key: str | None,
    answer: str | None = None,
) -> Reply:
    table = tables.get(table_id)
    outcome = _interpret(table, seen, sender.seat)
    meaning = _meaning(table, outcome, sender, answer)
    uses: Sequence[str] = outcome.uses if outcome else ()
    if isinstance(meaning, Event):
        number: int | None = tables.append(table_id, meaning.as_json(), sender, key)
    else:
        number = recorded_under(tables, table_id, sender, key)
    if number:
        if number <= len(table.events):  # it is a repeat, which may have read otherwise now
            uses = table.events[number - 1].payloads or [label.payload for label in seen]
        table = tables.get(table_id)
        return _with_uses(_receipt(table, number, sender), table, seen, uses, sender.seat)
    assert isinstance(meaning, Reply)
    if meaning.status in ("question", "nothing"):
        return replace(meaning, uses=[x.payload for x in seen if x.payload in uses])
    return _with_uses(meaning, table, seen, uses, sender.seat)


def _receipt(table: Table, number: int, sender: Audience) -> Reply:
    """In the words of the sender's own log, so that it tells nothing more than that does."""
    line = table.lines(sender).numbered(number)
    return Reply("recorded", line["text"] if line else "", event=number)


def _with_uses(
    reply: Reply, table: Table, seen: Sequence[Sighting], uses: Sequence[str], seat: int | None
) -> Reply:
    """Some rules take the cards in view one by one. Labels that mean nothing are done with too."""
    rest = [replace(label, spent=label.spent or label.payload in uses) for label in seen]
    more = rest != list(seen) and _interpret(table, rest, seat) is not None
    return replace(reply, uses=[x.payload for x in rest if x.spent or not more], more=more)


def _meaning(
    table: Table, outcome: Outcome | None, sender: Audience, answer: str | None
) -> Event | Reply:
    """The event to record, or why there is none."""
    if outcome is None:
        return Reply("nothing", "Nothing to record from that.")
    if outcome.question:
        allowed = {text: e for text, e in outcome.answers.items() if _may(table, e, sender)}
        asking = Reply("question", question=outcome.question, answers=list(allowed))
        return allowed.get(answer or "", asking)
    if outcome.event is None:
        return Reply("known", "That is recorded already.")
    if not _may(table, outcome.event, sender):
        return Reply("refused", "Only the host or a judge can record that.")
    return outcome.event


def recorded_under(tables: Tables, table_id: str, sender: Audience, key: str | None) -> int | None:
    """The event that this scan became, if it is being sent again because the reply was lost."""
    try:  # the log answers a repeated key before it looks at the event
        return tables.append(table_id, None, sender, key) if key else None
    except InputError:
        return None


def _interpret(table: Table, seen: Sequence[Sighting], seat: int | None) -> Outcome | None:
    # A neighbour's badge would have the rules answer for that neighbour.
    own = [label for label in seen if not seat or SEAT_OF_BADGE.get(label.payload, seat) == seat]
    scene, role = Scene(), phone_role(table, seat)
    for seconds in (0.0, HELD_SECONDS):
        scene.update(own, (), seconds)
    resting = table.rules.at_rest(scene, role)
    if not resting or all(label.spent for label in resting):
        return None
    return table.rules.interpret(table.state, resting, role)


def _may(table: Table, event: Event, sender: Audience) -> bool:
    try:
        table.authorise(event, sender)
    except NotAllowedError:
        return False
    return True
