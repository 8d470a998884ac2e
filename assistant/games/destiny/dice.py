"""The ways in which a list says that a character is elite, besides counting its dice."""

import re

from assistant.cards.catalog import Card, Marked
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.games.destiny import cards

ELITE = re.compile(
    r"^(?-i:e(?=[A-Z\d]))"  # eLuke
    r"|[(\[]\s*[eé]lite\s*[)\]]|,\s*[eé]lite(?=[)\]])|(?<=[(\[])[eé]lite\s*,"  # in brackets
    r"|(?<!non.)(?<!not.)\b[eé]lite\b(?![^()]*\))",  # outside them
    re.I,
)
DICE = re.compile(r"(\d)(?:d|die|dice)")
DICE_IN_WORDS = {"elite": 2, "e": 2, "twodice": 2, "nonelite": 1, "notelite": 1, "onedie": 1}


def marked(card: Card, copies: int | None, remark: str) -> Marked | None:
    """An unknown word beside a card that can be elite is refused: it may be worth many points."""
    word = normalise(remark)
    dice = int(match[1]) if (match := DICE.fullmatch(word)) else DICE_IN_WORDS.get(word)
    says_elite = DICE_IN_WORDS.get(word) == 2
    if not cards.can_be_elite(card):
        if says_elite:
            raise InputError(f'"{card.title}" can\'t be elite')
        return Marked(copies or 1) if dice == (copies or 1) * cards.has_die(card) else None
    if dice is None:
        if copies == 2 and cards.is_counted_in_dice(card):
            return None
        if copies == 1 and re.sub("(points|pts)$", "", word) == str(cards.point_values(card)[0]):
            return Marked(1)
        raise InputError(
            f'does "{remark}" make "{card.title}" elite? Write "(Elite)", or take it out'
        )
    if cards.is_counted_in_dice(card):
        if copies in (None, 1, dice):
            return Marked(dice)
    elif dice == 2 and (copies == 1 or (says_elite and copies is None)):
        return Marked(2, elite=True)
    elif not says_elite and (dice == 1 or copies in (None, dice)):
        return Marked(copies or dice)
    raise InputError(
        f'{copies} of "{card.title}" and "{remark}" can be read in two ways. Give each character '
        "a line, with no count"
    )
