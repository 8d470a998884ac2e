"""A deck or a pool as swdestinydb's text."""

from collections import Counter
from collections.abc import Mapping, Sequence

from assistant.cards.catalog import Card
from assistant.common.sheets import NO, YES
from assistant.common.words import normalise
from assistant.decks.entries import ListWords
from assistant.games.destiny import cards
from assistant.games.destiny.cards import BATTLEFIELD, CHARACTER, HERO, NEUTRAL, PLOT, VILLAIN

SECTIONS = (BATTLEFIELD, PLOT, CHARACTER, "upgrade", "downgrade", "support", "event")
FACTIONS = {"red": "Command", "blue": "Force", "yellow": "Rogue", "gray": "General"}
HEADINGS = frozenset(
    normalise(word + plural)
    for word in (*SECTIONS, "team", "deck", "draw deck")
    for plural in ("", "s")
)


def _marks_in(row: Mapping[str, str]) -> str:
    """A spreadsheet's columns for a character's dice, as a line of text would have them."""
    elite, dice = normalise(row.get("elite", "")), row.get("dice", "")
    mark = "" if elite in NO else " (elite)" if elite in YES else f" ({row['elite']})"
    return mark + (f" ({dice} dice)" if dice.isdecimal() else "")


LIST_WORDS = ListWords(
    HEADINGS, ("dice", "die"), number_columns=("dice", "elite"), marks_in=_marks_in
)


def swdestinydb_text(name: str, listed: Sequence[Card]) -> str:
    """A character comes once for each of its dice."""
    sides = {cards.affiliation(card) for card in listed} & {HERO, VILLAIN}
    colours = set(map(cards.colour, listed))
    by_release = sorted(listed, key=lambda card: card.facts.get("set_position", 0))
    sets = dict.fromkeys(card.facts["set_name"] for card in by_release if cards.printing(card))
    lines = [
        " ".join(name.split()) or "Deck",
        "",
        (sides.pop() if len(sides) == 1 else NEUTRAL).title(),
        " / ".join(faction for shade, faction in FACTIONS.items() if shade in colours),
        "",
        f"Sets: {', '.join(sets)}",
    ]
    counts, once = Counter(card.id for card in listed), {card.id: card for card in listed}
    for kind in dict.fromkeys([*SECTIONS, *(card.type for card in listed)]):
        if section := [c for c in sorted(once.values(), key=cards.sort_key) if c.type == kind]:
            heading = (kind or "deck").upper()
            lines += ["", heading, "-" * len(heading), *(_line(c, counts[c.id]) for c in section)]
    return "".join(f"{line}\r\n" for line in lines)


def _line(card: Card, copies: int) -> str:
    count = "" if card.type in (BATTLEFIELD, PLOT) and copies == 1 else f"{copies}x "
    printing = cards.printing(card)
    return count + cards.full_name(card) + (printing and f" ({printing})")
