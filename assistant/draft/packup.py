"""Counting cards back in after a draft: which have not come back, and who last held them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from assistant.common import words
from assistant.draft import events
from assistant.draft.packs import FEWEST_ALIKE
from assistant.draft.report import DraftReport
from assistant.draft.shown import Shown, all_had_labels, cube_of
from assistant.draft.state import Draft
from assistant.labels.payloads import short_number
from assistant.rules.formats import Outcome, Uses
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_faces, new_labels

ALL_NEW = "None was counted before"


def interpret(draft: Draft, scene: Sequence[Sighting]) -> Outcome | None:
    """Labels go first, since they are never in doubt."""
    header = draft.header
    if labels := [x for x in new_labels(scene) if x in header.labels and x not in draft.packed_up]:
        return Outcome(tuple(labels), events.PackedUp(labels=labels))
    if faces := new_faces(scene):
        listed = set(header.labels.values())
        faces = faces if not cube_of(header) else [x for x in faces if x.card in listed]
    if not faces:
        return None
    shown, uses = Shown.of(faces), tuple(face.track for face in faces)
    if all_had_labels(draft) and not draft.packed_up_bare:
        question = f"No label can be read on {words.count(len(shown), 'card')}."
        return Outcome(uses, None, question, {"Count by title": events.PackedUp(**shown.fields)})
    lying = Counter(seen.card or "" for seen in scene if seen.counted and not seen.label)
    return returned(draft, shown, uses, lying)


def returned(
    draft: Draft, shown: Shown, uses: Uses = (), lying: Counter[str] | None = None
) -> Outcome:
    """`lying` are counted cards that are still in view, so that these can't be them again."""
    bare, every = Counter(shown.bare), events.PackedUp(**shown.fields)
    again = _spread_before(draft, bare, lying or Counter()) | _beyond_the_list(draft, bare)
    if not again:
        return Outcome(uses, every)
    answers: dict[str, Event] = {}
    if rest := Shown(shown.labels, list((bare - again).elements())):
        answers[f"Count only the other {len(rest)}"] = events.PackedUp(**rest.fields)
    which = "This card" if len(shown) == 1 else f"{again.total()} of these {len(shown)} cards"
    question = f"{which} may have been counted already."
    return Outcome(uses, question=question, answers=answers | {ALL_NEW: every})


def _spread_before(draft: Draft, bare: Counter[str], lying: Counter[str]) -> Counter[str]:
    """The cards that were counted together before, if there are too many for chance."""
    earlier = draft.packed_up_together
    if earlier and bare <= earlier[-1] - lying:
        return bare
    again: Counter[str] = Counter()
    for spread in earlier:
        alike = bare & (spread - lying)
        if alike.total() >= FEWEST_ALIKE and 2 * alike.total() > min(bare.total(), spread.total()):
            again |= alike
    return again


def _beyond_the_list(draft: Draft, bare: Counter[str]) -> Counter[str]:
    labels = draft.header.labels
    still_out = Counter(card for x, card in labels.items() if x not in draft.packed_up)
    return bare - (still_out - draft.packed_up_bare) if cube_of(draft.header) else Counter()


def missing_cards(report: DraftReport) -> list[dict[str, Any]]:
    """Cards that never left the box are not expected back, if the packs say which those are."""
    draft, header = report.draft, report.draft.header
    missing: list[dict[str, Any]] = []
    for label, card in header.labels.items():
        if label in draft.packed_up:
            continue
        seats, how = _last_held(report, label)
        if how != "not seen" or not draft.has_all_packs:
            missing.append(
                {"card": card, "number": short_number(label), "seats": seats, "how": how}
            )
    return sorted(missing, key=lambda row: (not row["seats"], row["seats"], row["card"]))


def _last_held(report: DraftReport, label: str) -> tuple[list[int], str]:
    draft = report.draft
    if label in draft.takers:
        return [draft.takers[label][-1].seat], "picked"
    if label in draft.header.starters:
        return [draft.header.starters[label]], "starter"
    card, packs = draft.header.labels[label], draft.packs_holding.get(label, [])
    typed = [n for n, seat in draft.seats.items() if any(t.card == card for t in seat.typed)]
    if packs and (booster := report.placement.of_pack.get(packs[0])):
        # Nobody scanned it, so it went to one of the seats with no label from that pack.
        short = report.passings[booster].short_of(packs[0])
        if not set(short) & set(typed):
            return short, "unscanned"
    if typed and (packs or not draft.has_all_packs):
        return typed, "typed"
    return [], "unopened" if packs else "not seen"
