"""Counting cards back in after a draft. A face may be a card that was counted before."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from assistant.common import words
from assistant.draft import events
from assistant.draft.packs import FEWEST_ALIKE
from assistant.draft.shown import Shown, all_had_labels, cube_of
from assistant.draft.state import Draft
from assistant.rules.formats import Outcome, Uses
from assistant.rules.log import Event
from assistant.sightings.sighting import Sighting, new_faces, new_labels

ALL_NEW = "None was counted before"


def interpret(draft: Draft, scene: Sequence[Sighting]) -> Outcome | None:
    """Labels go first, since they are never in doubt."""
    cards = expected_back(draft, [seen for seen in scene if not seen.counted])
    if labels := new_labels(cards):
        return Outcome(tuple(labels), events.PackedUp(labels=labels))
    if not cards:
        return None
    shown, uses = Shown.of(cards), tuple(face.track for face in cards)
    if all_had_labels(draft) and not draft.packed_up_bare:
        question = f"No label can be read on {words.count(len(shown), 'card')}."
        return Outcome(uses, None, question, {"Count by title": events.PackedUp(**shown.fields)})
    lying = Counter(seen.card or "" for seen in scene if seen.counted and not seen.label)
    return returned(draft, shown, uses, lying)


def expected_back(draft: Draft, scene: Sequence[Sighting]) -> list[Sighting]:
    """Without the labels that are back already, and the cards that are not this table's."""
    labels, faces = draft.header.labels, new_faces(scene)
    if faces and cube_of(draft.header):
        listed = set(labels.values())
        faces = [seen for seen in faces if seen.card in listed]
    return [x for x in scene if x.label in labels and x.label not in draft.packed_up] + faces


def returned(
    draft: Draft,
    shown: Shown,
    uses: Uses = (),
    lying: Counter[str] | None = None,
    maybe_again: Counter[str] | None = None,
) -> Outcome:
    """`lying` have counted and are still in view, so these are not them. `maybe_again` may be."""
    bare, every = Counter(shown.bare), events.PackedUp(**shown.fields)
    again = _spread_before(draft, bare, lying or Counter()) | _beyond_the_list(draft, bare)
    again |= bare & (maybe_again or Counter())
    if not again:
        return Outcome(uses, every)
    answers: dict[str, Event] = {}
    if rest := Shown(shown.labels, list((bare - again).elements())):
        answers[f"Count only the other {len(rest)}"] = events.PackedUp(**rest.fields)
    which = "This card" if len(shown) == 1 else f"{again.total()} of these {len(shown)} cards"
    question = f"{which} may have been counted already."
    return Outcome(uses, question=question, answers=answers | {ALL_NEW: every})


def _spread_before(draft: Draft, bare: Counter[str], lying: Counter[str]) -> Counter[str]:
    """The cards that were counted just now or together, if there are too many for chance."""
    lots, size = draft.packed_up_together, bare.total()
    counted = [card for lot in lots for card in lot.elements()]
    in_this_spread = max(lots[-1].total() if lots else 0, lying.total() + size)
    if bare <= Counter(counted[-in_this_spread:]) - lying:
        return bare
    # Cards that were laid one by one were each counted alone.
    stretches = (Counter(counted[n : n + size]) for n in range(0, len(counted), size // 4 + 1))
    again: Counter[str] = Counter()
    for spread in chain(lots, stretches):
        alike = bare & (spread - lying)
        if alike.total() >= FEWEST_ALIKE and 2 * alike.total() > min(size, spread.total()):
            again |= alike
    return again


def _beyond_the_list(draft: Draft, bare: Counter[str]) -> Counter[str]:
    labels = draft.header.labels
    still_out = Counter(card for x, card in labels.items() if x not in draft.packed_up)
    return bare - (still_out - draft.packed_up_bare) if cube_of(draft.header) else Counter()
