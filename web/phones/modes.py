"""How a table's scanner takes its cards: by their labels as they come, or at a tap."""

from dataclasses import dataclass

from assistant.draft.report import DraftReport
from assistant.draft.shown import all_had_labels
from assistant.table.table import Table
from web.scanning.faces import Faces


@dataclass(frozen=True)
class Mode:
    has_button: bool = False  # which sends a picture for the laptop to read
    labels_wait: bool = False  # for that button too
    lacks_images: bool = False


def mode_at(table: Table, faces: Faces) -> Mode:
    """A card that is being looked at is held just like a pick, so a face always needs a tap.

    In a pack of bare cards, a label is alone in the same way, and so it needs one too.
    """
    if not table.rules.wants_faces(table.header):
        return Mode()
    is_asked_for = table.header.settings.get("faces") is True
    is_draft = isinstance(table.state, DraftReport)
    may_be_bare = is_draft and (is_asked_for or not all_had_labels(table.state.draft))
    has_images = faces.get_ready(table.game.id)
    has_button = has_images or is_asked_for
    return Mode(has_button, has_button and may_be_bare, may_be_bare and not has_images)
