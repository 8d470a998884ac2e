"""The Rivals set, which joins every pool, and the demo's stand-ins for it and for boosters."""

from collections.abc import Sequence

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.games.destiny import cards
from assistant.games.destiny.card_data import demo_cards

RIVALS = [f"06{number:03}" for number in range(1, 21)]
DEMO_RIVALS_SET = "DR"
CARDS_A_PACK, PACKS_A_HAND, HANDS, SEALED_PACKS = 5, 3, 2, 8
HAND_SIZE, SEALED_SIZE = CARDS_A_PACK * PACKS_A_HAND, CARDS_A_PACK * SEALED_PACKS
# Enough for eight players: three commons, an uncommon and a card with a die to each pack.
DEMO_COPIES = {"C": 9, "U": 6, cards.RARE: 3, cards.LEGENDARY: 1}


def in_the_set(card: Card) -> bool:
    return card.id in RIVALS or card.facts.get("set_code") == DEMO_RIVALS_SET


def is_opened(card: Card) -> bool:
    return not in_the_set(card)


def starter_list(cube: Sequence[Card]) -> str:
    if cube and all(card.facts.get("demo") for card in cube):
        return "".join(f"1 {card.title}\n" for card in demo_cards() if in_the_set(card))
    return "".join(f"1x Rivals #{int(code[2:])}\n" for code in RIVALS)


def demo_cube() -> str:
    boosters = (card for card in demo_cards() if not in_the_set(card))
    return "".join(f"{DEMO_COPIES[card.facts['rarity_code']]} {card.title}\n" for card in boosters)


def describe(cube: Sequence[Card]) -> list[str]:
    dice = sum(map(cards.has_die, cube))
    drafters, sealed = len(cube) // (HAND_SIZE * HANDS), len(cube) // SEALED_SIZE
    seats = f": {drafters} players in a draft, {sealed} in sealed" if drafters > 1 else ""
    return [f"{words.count(len(cube), 'card')} and {words.count(dice, 'die', 'dice')}{seats}"]
