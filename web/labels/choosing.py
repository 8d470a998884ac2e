"""The cubes and starters that a set-up form offers, and those that it sends back."""

from collections import Counter
from collections.abc import Mapping

from assistant.draft.format import DraftFormat
from assistant.draft.report import DraftReport
from assistant.draft.shown import all_had_labels
from assistant.labels.collection import Collection
from assistant.rules.game import Game
from assistant.table.table import Table
from web.common.forms import Form, Given, Whole
from web.common.services import services


def collections_of(game: Game) -> dict[int, Collection]:
    return services().store.collections.offered(game.id)


def likeliest(collections: Mapping[int, Collection], rules: DraftFormat) -> set[int]:
    """To tick at first: for each side, the newest cube that seats a table, and newest starters."""
    enough = rules.players[0] * rules.boosters * rules.pack_size
    sizes = {key: Counter(card.side for card in each.copies) for key, each in collections.items()}
    ticked = set()
    for side in rules.sides:
        holding = [key for key in collections if sizes[key][side]]
        if cubes := [key for key in holding if not collections[key].seats]:
            ticked.add(max((min(sizes[key][side], enough), key) for key in cubes)[1])
        if starters := [key for key in holding if collections[key].seats]:
            ticked.add(max(starters))
    return ticked


def has_only_labels(table: Table) -> bool:
    """A cube has labels whether or not they were printed, so only its draft can tell."""
    was_labelled = isinstance(table.state, DraftReport) and all_had_labels(table.state.draft)
    return was_labelled or not table.rules.wants_faces(table.header)


def had_only_labels(rules: DraftFormat) -> bool:
    """Whether every card had a label at the last such draft, as it then will at the next."""
    return any(map(has_only_labels, services().store.tables.recent(1, [rules.id]).values()))


class NewTable(Form):
    """What the set-up forms for drafts and sealed tables share."""

    name: str = ""
    players: str = ""  # one a line
    shuffle: Given = False
    collection: list[Whole]
    registration: str = "none"
    only_labels: Given = False

    def collections(self, game: Game) -> list[Collection]:
        stored = services().store.collections.of_game(game.id)
        return [stored[key] for key in self.collection if key in stored]
