"""Netrunner's draft in numbers: what a cube can seat, and what each seat starts with."""

from collections import Counter
from collections.abc import Sequence

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.draft.format import DraftFormat
from assistant.games.netrunner.data.card_data import catalog

DRAFT = DraftFormat(
    "netrunner-draft", sides=("corp", "runner"), boosters=4, pack_size=10, players=range(4, 9)
)

STARTER = {
    "corp": "1 The Shadow: Pulling the Strings\n5 Priority Requisition\n2 PAD Campaign\n",
    "runner": "1 The Masque: Cyber General\n3 Crypsis\n2 Armitage Codebusting\n",
}
DEMO_STARTER = {
    "corp": "1 Halcyon Holdings: Quietly Everywhere\n5 Orbital Car Park\n2 Vending Empire\n",
    "runner": "1 Nobody Special: Just Browsing\n3 Skeleton Keyring\n2 Paper Round\n",
}


def describe(cube: Sequence[Card]) -> list[str]:
    """One line a side, such as "363 Corp cards: 8 players". Identities are not drafted."""
    a_player = DRAFT.boosters * DRAFT.pack_size
    fewest, most = DRAFT.players[0], DRAFT.players[-1]
    drafted = Counter(card.side for card in cube if not card.is_identity)
    lines = []
    for side in filter(drafted.get, DRAFT.sides):
        players = drafted[side] // a_player
        seats = f"{min(players, most)} players"
        if players < fewest:
            seats = f"too few to draft ({fewest} players need {fewest * a_player})"
        lines.append(f"{words.count(drafted[side], f'{side.title()} card')}: {seats}")
    return lines


def starter_list(cube: Sequence[Card]) -> str:
    starter = DEMO_STARTER if all(card.facts.get("demo") for card in cube) else STARTER
    return "".join(starter.values())


def demo_cube() -> str:
    """Enough copies of the built-in cards for a full table."""
    needed = DRAFT.players[-1] * DRAFT.boosters * DRAFT.pack_size
    cards = [card for card in catalog(None).demo if not card.is_identity]
    titles = Counter(card.side for card in cards)
    return "".join(f"{-(-needed // titles[card.side])} {card.title}\n" for card in cards)
