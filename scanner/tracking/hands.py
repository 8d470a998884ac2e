"""Whether each card under a camera that looks down on a table is lying there, or may be held.

Not finding a hand proves nothing, since it may have the mat's colour. A card lies on the table
only once its whole outline shows, nothing new touches it, it does not tremble, and it has the
table's scale.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from scanner.detection import CODES_A_CARD
from scanner.pixels import ASPECT, Array, axes_of, centre, dilated, grown, side
from scanner.tracking import outline as outlines
from scanner.tracking.outline import Outline, find_outline, in_patch, outline_of_face
from scanner.tracking.presence import Track, Tracked
from scanner.tracking.remains import Remains
from scanner.tracking.scale import SYMBOL_SHARE, Scale
from scanner.tracking.surface import Surface
from scanner.tracking.tremor import Tremor


@dataclass(frozen=True)
class _Proof:
    """What a card must show."""

    still_s: float
    sway: float  # a steady hand stays within the limit for a while, but not as a table does
    scale_error: float
    gap_mm: float  # in the outline
    room_steps: int  # between it and the edge of the picture


# Where a hand was seen to go, a card may be on a pile. From 70 cm, a finger's height adds 0.02.
LET_GO = _Proof(still_s=0.2, sway=1, scale_error=0.12, gap_mm=12, room_steps=0)
NO_HAND_SEEN = _Proof(still_s=0.8, sway=0.5, scale_error=0.015, gap_mm=8, room_steps=10)
MOVED_SIDES, NUDGED_SIDES = 0.3, 0.04  # to be judged anew: on its way, and once it has lain
WHOLE_STEPS = 4  # a gap in an outline that needs no excuse
TOKEN_REACH_STEPS = 7  # from the part that sticks out, to the edge that it hides
SWAY_CELLS = 2  # an edge that moves less has not gone
SPECK_STEPS, HAND_STEPS = 20, 50  # square steps of new edges
REACH_SIDES = 1.0  # round a label's centre, for what covers it
ROUNDING_S = 0.001  # or two frames at ten a second may fall short of 0.2 s
INNER_SHARE = 0.8  # of a card, which leaves 6 to 9 mm all round
STACKED_WIDTHS = 0.85  # of a card; a copy that lies further off leaves enough to be recognised
FACE_MM = 20  # the label that a face is measured as if it had
QUIET_S = 1.5  # with nothing moving for this long, another look would find the same

# "on": it moves, or an arm reaches it. "unsure": neither that, nor proof that it lies there.
Hand = Literal["gone", "on", "unsure"]


@dataclass(frozen=True)
class Evidence:
    """What one frame shows."""

    hands: Mapping[Track, Hand]  # on each visible card
    covered: Collection[Track]  # cards that are out of sight, and may still lie there


@dataclass(eq=False)
class _Card:
    corners: Array  # of its anchor, where it came to be
    arrived_s: float
    tremor: Tremor
    was_found: bool  # in the first picture, where a hand that held it would pass for the table
    hand: Hand = "on"
    edges_seen: Array | None = None  # a mask of cells: all that were ever new round it, here
    was_let_go: bool = False  # a hand was seen at it, and then gone
    lying_since_s: float | None = None
    face: Array | None = None  # its own corners, if it has no label
    remains: Remains | None = None  # of such a card, once it has been still with no arm on it
    is_remembered: bool = False  # its `remains` are from this very place
    name: str | None = None
    is_under_its_like: bool = False  # another copy was seen to lie on it

    @property
    def proof(self) -> _Proof:
        return LET_GO if self.was_let_go else NO_HAND_SEEN


class Hands:
    """`markers` are the payloads of labels that always lie on the table."""

    def __init__(self, markers: Collection[str]) -> None:
        self._markers, self._scale = markers, Scale()
        self._surface: Surface | None = None
        self._cards: dict[Track, _Card] = {}
        self._now_s, self._stamp_s = 0.0, math.inf

    def update(self, frame: Array, reads: Sequence[Tracked], seconds: float) -> Evidence:
        """Take the next frame, and what is visible in it."""
        # It always rises, so that a frame is after the last whatever the clock says.
        self._now_s += max(seconds - self._stamp_s, 1e-6)
        self._stamp_s = seconds
        if self._surface is None or self._surface.shape != frame.shape:
            self._surface, self._scale, self._cards = Surface(frame, self._now_s), Scale(), {}
        else:
            self._surface.update(frame, self._now_s)
        surface, visible = self._surface, {}
        for read in reads:
            if read.payload is not None and read.payload in self._markers:
                self._scale.see_marker(frame, read.payload, read.corners)
            elif read.payload is not None or read.card:  # a card back must not vouch for its face
                card = visible[read.track] = self._follow(surface, frame, read)
                card.face, card.name = _face(read), read.card
        self._judge(surface, frame, [card for card in visible.values() if card.hand != "gone"])
        faces = [card for card in visible.values() if card.face is not None]
        self._cards = visible | {
            track: card
            for track, card in self._cards.items()
            if track not in visible and _may_be_there(surface, card, frame, faces)
        }
        hands = {track: card.hand for track, card in visible.items()}
        return Evidence(hands, set(self._cards) - set(visible))

    def _follow(self, surface: Surface, frame: Array, read: Tracked) -> _Card:
        card, corners = self._cards.get(read.track), _anchor(read)
        moved = np.abs(card.corners - corners).max() / float(side(corners)) if card else math.inf
        has_lain = card is not None and (card.hand == "gone" or card.was_found)
        if card and moved <= (NUDGED_SIDES if has_lain else MOVED_SIDES):
            if card.hand != "gone":
                card.tremor.update(frame, surface.to_cells(), self._now_s)
            return card
        label = surface.near(corners, 0.5)
        if card and card.hand == "gone" and not surface.has_changed(label):
            card.corners = corners  # it is the camera that has moved
            return card
        if card:  # unless it had been let go of, the same hand may have it still
            arrived_s = self._now_s if has_lain else card.arrived_s
        else:  # its label may have been unreadable at first
            arrived_s = surface.there_since(label)
        was_found = arrived_s <= surface.began_s or (card is not None and card.was_found)
        tremor = Tremor(frame, corners, surface.to_cells(), self._now_s, _face(read))
        return _Card(corners, arrived_s, tremor, was_found, remains=card.remains if card else None)

    def _judge(self, surface: Surface, frame: Array, cards: Sequence[_Card]) -> None:
        """Cards that came or were nudged together may touch, if each of them passes."""
        looks = {card: look for card in cards if (look := self._look_at(surface, frame, card))}
        leans_on: dict[_Card, list[_Card]] = {}
        for card, (outline, new) in looks.items():
            # A face's size is too rough a measure to hold up its neighbours by.
            if card.face is None and not self._has_scale(card, outline):
                continue
            beside = [x for x in looks if x is not card and _touches(outline, new, looks[x][0])]
            if self._is_clear(card, frame, outline, new, []):
                leans_on[card] = []
            elif beside and self._is_clear(
                card, frame, outline, new, [looks[x][0] for x in beside]
            ):
                leans_on[card] = beside
        lying = set(leans_on)
        while doubted := {card for card in lying if not lying.issuperset(leans_on[card])}:
            lying -= doubted
        for card in cards:
            if card in lying and not card.was_found and self._has_scale(card, looks[card][0]):
                self._lay(surface, card, looks[card][0])
            elif self._still_s(card) < LET_GO.still_s:
                card.hand = "on"
            else:
                is_reached = surface.has_arm(surface.near(card.corners, REACH_SIDES))
                card.hand = "on" if is_reached else "unsure"
            is_clear = card.hand == "gone" or (card.hand == "unsure" and not card.is_remembered)
            if is_clear and card.face is not None:
                # What lay there at first gives the scale, but a covered face's size may be far out.
                if card.was_found and not card.remains and _is_whole(surface, frame, card):
                    self._scale.learn(card.corners, FACE_MM)
                card.remains, card.is_remembered = Remains(frame, card.face), True

    def _still_s(self, card: _Card) -> float:
        return self._now_s - card.tremor.still_since_s + ROUNDING_S

    def _look_at(self, surface: Surface, frame: Array, card: _Card) -> tuple[Outline, Array] | None:
        """Its outline, and the new edges in its patch. None if it can't pass in this frame."""
        round_it = surface.near(card.corners, 1.2 * outlines.REACH_SIDES)
        is_quiet = min(self._still_s(card), surface.still_s(round_it)) > QUIET_S
        if is_quiet or card.arrived_s <= surface.began_s:
            return None
        new, to_cells = surface.new_edges(round_it, card.arrived_s), surface.to_cells()
        card.edges_seen = new if card.edges_seen is None else card.edges_seen | new
        if self._still_s(card) < LET_GO.still_s:
            return None
        if card.face is None:
            outline = find_outline(frame, card.corners, new, to_cells, surface.faintest)
        else:
            outline = outline_of_face(frame, card.corners, surface.faintest)
        lost = card.edges_seen & ~dilated(new, SWAY_CELLS)
        card.was_let_go = _is_a_hand(in_patch(lost, to_cells, outline.to_frame), outline)
        return outline, in_patch(new, to_cells, outline.to_frame)

    def _is_clear(
        self, card: _Card, frame: Array, outline: Outline, new: Array, others: list[Outline]
    ) -> bool:
        neighbours, near = outline.covered_by(others), outline.grown(outlines.TOKEN_STEPS)
        new = _joined(new & outline.grown(outlines.RING_STEPS) & ~neighbours, outline)
        new &= ~outline.grown(outlines.MARGIN_STEPS)
        # A token across the edge looks like a fingertip, unless the hand was seen to go.
        tokens = new & near & card.was_let_go
        on_top = neighbours | dilated(tokens, TOKEN_REACH_STEPS)
        if card.was_let_go and card.face is not None:
            # An edge can be lost among the art of a card beneath, where a finger would be plain.
            beneath = [x.face for x in self._cards.values() if x.hand == "gone" and x is not card]
            on_top |= outline.within([grown(x, INNER_SHARE) for x in beneath if x is not None])
        gap_mm = outline.longest_gap(on_top) * SYMBOL_SHARE * outline.label_mm / outlines.SIDE_STEPS
        return (
            gap_mm < card.proof.gap_mm
            and (new & ~tokens).sum() <= SPECK_STEPS
            and _is_in_picture(outline.corners(card.proof.room_steps), frame)
            and self._still_s(card) >= card.proof.still_s
            and card.tremor.sway <= card.proof.sway
        )

    def _has_scale(self, card: _Card, outline: Outline) -> bool:
        error = self._scale.error(card.corners, outline.label_mm, card.was_let_go)
        return card.was_let_go if error is None else error <= card.proof.scale_error

    def _lay(self, surface: Surface, card: _Card, outline: Outline) -> None:
        if card.was_let_go:
            self._scale.learn(card.corners, outline.label_mm)
        surface.settle(outline.corners(outlines.MARGIN_STEPS))  # it is no news to the next card
        card.hand, card.lying_since_s = "gone", surface.there_since(surface.near(card.corners, 0.5))


def _face(read: Tracked) -> Array | None:
    return read.corners if read.payload is None else None


def _is_whole(surface: Surface, frame: Array, card: _Card) -> bool:
    return outline_of_face(frame, card.corners, surface.faintest).longest_gap() < 2 * WHOLE_STEPS


def _anchor(read: Tracked) -> Array:
    """The square that a card is measured from: its label, or one of that size in its middle."""
    if read.payload is not None:
        return read.corners
    across, along = axes_of(read.corners)
    right, down = across / (2 * CODES_A_CARD), along / (2 * CODES_A_CARD * ASPECT)
    square = np.array([-right - down, right - down, right + down, down - right])
    return np.asarray(square + centre(read.corners))


def _touches(outline: Outline, new: Array, other: Outline) -> bool:
    """Whether another card accounts for new edges round this one, or for a gap in its outline."""
    reach = outline.corners(outlines.RING_STEPS).astype(np.float32)
    if not cv2.intersectConvexConvex(reach, other.corners().astype(np.float32))[0]:
        return False
    under = outline.covered_by([other])
    hides_a_gap = outline.longest_gap(under) < outline.longest_gap() >= WHOLE_STEPS
    return hides_a_gap or (new & outline.ring() & under).sum() > SPECK_STEPS / 2


def _may_be_there(surface: Surface, card: _Card, frame: Array, faces: Sequence[_Card]) -> bool:
    """It is covered, perhaps by one of the `faces` in view, or is only lost in a glint."""
    if card.remains:
        shows = card.remains.are_there(frame, (x.face for x in faces if x.face is not None))
        if not card.is_under_its_like and any(_lies_on_its_like(x, card) for x in faces):
            card.is_under_its_like = bool(shows)  # or else it was only nudged
            return card.is_under_its_like
        looks_the_same = shows is not False
    else:
        looks_the_same = surface.there_since(surface.near(card.corners, 0.5)) == card.lying_since_s
    return looks_the_same or surface.is_covered(surface.near(card.corners, REACH_SIDES))


def _lies_on_its_like(top: _Card, card: _Card) -> bool:
    widths = math.dist(centre(top.corners), centre(card.corners)) / CODES_A_CARD / side(top.corners)
    return top.hand == "gone" and top.name == card.name and bool(widths < STACKED_WIDTHS)


def _is_a_hand(edges: Array, outline: Outline) -> bool:
    """Whether they run from the card to further than a token or a nudged card would."""
    ring, near = edges & outline.ring(), outline.grown(outlines.TOKEN_STEPS)
    return bool(min((ring & near).sum(), (ring & ~near).sum()) >= HAND_STEPS)


def _joined(new: Array, found: Outline) -> Array:
    """The edges that reach the card, or would if fingers went unseen for a few centimetres."""
    bridged = dilated(new, 3) | found.grown(outlines.TOKEN_STEPS)
    parts = np.asarray(cv2.connectedComponents(bridged.view(np.uint8))[1])
    return np.asarray(new & (parts == parts[outlines.MIDDLE, outlines.MIDDLE]))


def _is_in_picture(corners: Array, frame: Array) -> bool:
    return bool((corners >= 0).all() and (corners < frame.shape[1::-1]).all())
