"""The plainest sentences on a card, which every table applies. The rest is `unmodelled`.

Tables with printed effects read these afresh, so a change here would change stored games.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, SIDES, subtypes, text

CLICKS_BY_SUBTYPE = {"double": 2, "triple": 3}

_NO_EFFECT = re.compile(
    r"Limit \d.*|Draft format only\.|Starter game only\.|You can use agendas from all factions.*"
    r"|(Play|Install|Rez) only .*|After you resolve this \w+, end your action phase\."
)
_EXTRA_CLICKS = re.compile(r"As an additional cost to play this \w+, spend ((?:\[click\])+)\.")
_GAIN_OR_DRAW = re.compile(r"gain (\d+)\[credit\]|draw (\d+) cards?", re.IGNORECASE)
_PLAIN = re.compile(rf"(?:(?:{_GAIN_OR_DRAW.pattern})(?: and |\.$))+", re.IGNORECASE)
_STARTS_A_RUN = re.compile(r"(Run|Make a run)\b[^,]*\.")
_BONUS = re.compile(r"\+(\d+)\[(mu|link)\][,.]?\s*")
_HAND_SIZE = re.compile(
    r"(?P<whose>Your?|The Runner|The Corp|Each player)?(?:'s)?(?: gets?)? ?(?:"
    r"(?P<signed>[+-]\d+) maximum hand size"
    r"|maximum hand size is (?:\+|increased by |(?P<less>reduced by ))(?P<by>\d+))\.?"
)


@dataclass
class Basics:
    clicks: int = 1  # to play it
    credits: int = 0  # gained by playing it
    cards: int = 0  # drawn by playing it
    starts_a_run: bool = False
    memory: int = 0  # these three hold while it is active
    link: int = 0
    hand_size: Counter[str] = field(default_factory=Counter)  # by side
    unmodelled: list[list[str]] = field(default_factory=list)  # sentences, by paragraph


def basics(card: Card) -> Basics:
    """Shared between calls, so not to be changed."""
    clicks = max((CLICKS_BY_SUBTYPE.get(str(kind), 1) for kind in subtypes(card)), default=1)
    return _read(text(card), card.side, card.type in PLAYED_TYPES, clicks)


@lru_cache(maxsize=4096)
def _read(rules_text: str, side: str, is_played: bool, clicks: int) -> Basics:
    found = Basics(clicks)
    for paragraph in rules_text.split("\n"):
        left: list[str] = []
        for sentence in re.split(r"(?<=\.)\s+", paragraph.strip()):
            if is_played:
                # After a sentence that we can't read, a plain one may be conditional.
                rest = _when_played(found, sentence, leading=not (left or found.unmodelled))
            else:
                rest = sentence if left else _while_active(found, sentence, side)
            if rest and not _NO_EFFECT.fullmatch(rest):
                left.append(rest)
        if left:
            found.unmodelled.append(left)
    return found


def _when_played(found: Basics, sentence: str, leading: bool) -> str:
    """Take in what the sentence says, and give back the part that is not understood."""
    if extra := _EXTRA_CLICKS.fullmatch(sentence):
        found.clicks = 1 + extra[1].count("[click]")
    elif leading and not found.starts_a_run and _PLAIN.fullmatch(sentence):
        for credits, cards in _GAIN_OR_DRAW.findall(sentence):
            found.credits += int(credits or 0)
            found.cards += int(cards or 0)
    elif leading and _STARTS_A_RUN.fullmatch(sentence):
        found.starts_a_run = True
    else:
        return sentence
    return ""


def _while_active(found: Basics, sentence: str, side: str) -> str:
    while bonus := _BONUS.match(sentence):
        found.memory += int(bonus[1]) * (bonus[2] == "mu")
        found.link += int(bonus[1]) * (bonus[2] == "link")
        sentence = sentence[bonus.end() :]
    if size := _HAND_SIZE.fullmatch(sentence):
        change = int(size["signed"] or size["by"]) * (-1 if size["less"] else 1)
        named = {"The Runner": [RUNNER], "The Corp": [CORP], "Each player": list(SIDES)}
        found.hand_size.update(dict.fromkeys(named.get(size["whose"], [side]), change))
        return ""
    return sentence
