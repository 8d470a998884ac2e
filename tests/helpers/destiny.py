"""Invented Destiny cards in the published shape, and tables played with the demo cards.

A card whose printed rule is modelled has that rule's code, and nothing else of the real card.
"""

import datetime
import json
from collections import Counter
from pathlib import PurePosixPath

from assistant.decks.deck import Deck, Pool, Rules
from assistant.games.destiny import DESTINY, cards, rivals
from assistant.games.destiny.card_data import demo_cards
from tests.helpers.drafting import Drafting

SETS = {1: "First Light", 6: "Rivals", 9: "Second Wind", 14: "Late Arrivals"}
PUBLISHED = []


def printed(code, name, kind, colour="gray", side="neutral", subtypes="", **more):
    PUBLISHED.append(
        {
            "code": code,
            "name": name,
            "type_code": kind,
            "set_code": f"S{chr(64 + int(code[:2]))}",
            "position": int(code[2:5]),
            "faction_code": colour,
            "affiliation_code": side,
            "subtypes": subtypes.split(),
            "deck_limit": 2,
        }
        | more
    )


def character(code, name, colour, side, points, subtypes="", **more):
    facts = {"points": points, "is_unique": "/" in points, "has_die": True} | more
    printed(code, name, "character", colour, side, subtypes, **facts)


def plot(code, name, points, colour="gray", subtypes="", **more):
    printed(code, name, "plot", colour, "neutral", subtypes, points=points, **more)


character("01001", "Knight", "blue", "hero", "12/15", "jedi", subtitle="Young")
character("01002", "Knight", "blue", "hero", "16/20", "jedi", subtitle="Old")
character("01003", "Pilot", "red", "hero", "10/15", "spectre")
character("01004", "Tyrant", "blue", "villain", "11/14")
character("01005", "Guard", "red", "villain", "7", "droid")
character("01006", "Smuggler", "yellow", "neutral", "8/11")
character("01007", "Veteran", "red", "hero", "8/11", is_unique=False)
character("01008", "Darth Vader", "blue", "villain", "10/13")
character("01009", "Kylo Ren", "blue", "villain", "11/15")
character("01010", "Rey", "blue", "hero", "11/15")
character("01011", "Elder", "yellow", "hero", "8/10", "ewok")
character("01045", "Turncoat", "yellow", "hero", "13/16")
character("05038", "Clone", "red", "hero", "8")
character("07089", "Heiress", "yellow", "hero", "15/20")
character("08073", "Commander", "red", "hero", "9/13")
character("08090", "Impostor", "yellow", "hero", "13/16")
character("08135", "Fixer", "yellow", "neutral", "13/16")
character("09021", "Cyborg", "red", "villain", "9/12")
character("09141", "Chief", "yellow", "neutral", "14/18")
character("09142", "Raider", "yellow", "neutral", "8")
character("11059", "Pupil", "blue", "hero", "4")
character("11095", "Forager", "yellow", "hero", "4", "ewok")
character("12003", "Traitor", "blue", "villain", "12/15")
character("12021", "Architect", "red", "villain", "10/13")
character("12040", "Sentinel", "yellow", "villain", "7")
character("12055", "Stray", "blue", "hero", "9/12", "spectre")
character("12056", "Gunner", "blue", "hero", "11/14")
character("14001", "Spy", "red", "hero", "10/12", text="You can include <b>intel</b> in your deck.")
plot("01020", "Scheme", "2")
plot("01021", "Red Scheme", "1", "red")
plot("01022", "Bargain", "-1")
plot("01023", "Moon", "2", subtypes="death-star")
plot("07127", "Two Homes", "2")
plot("08054", "Vengeance", "1")
plot("08143", "One More", "2")
plot("08155", "No Sides", "-1")
plot("08156", "All Alike", "-1")
plot("09114", "Drills", "2")
plot("10016", "Needs Must", "-2")
plot("11119", "Ceasefire", "0")
plot("12104", "The Cell", "-1")
plot("12139", "The Heist", "0")
plot("14002", "Order", "0", text="Include only if each character on your team is a monk.")
plot("14003", "Posse", "4", text="Team Up 1: Each unique hunter.")
plot("14004A", "Two Faces", "1/3")
for number, name in ((30, "Desert"), (31, "Swamp")):
    printed(f"010{number}", name, "battlefield")
printed("01050", "Dodge Aside", "event")
printed("09050", "Dodge Aside", "event", reprint_of="01050")
printed("01051", "Freighter", "support")
printed("09051", "Freighter", "support")
printed("01052", "Swarm", "support", deck_limit=4)
printed("01053", "Red Villain Gun", "upgrade", "red", "villain", "weapon")
printed("01054", "Yellow Villain Gear", "upgrade", "yellow", "villain")
printed("01055", "4-Ply Armour", "upgrade")
for number, name in enumerate(("Lunge", "Feint", "Riposte"), 56):
    printed(f"010{number}", name, "event", "red", "villain", "move")
KINDS = [(c, s) for c in ("gray", "blue", "red", "yellow") for s in ("neutral", "hero", "villain")]
for block, (colour, side) in enumerate(KINDS):
    for n, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
        name = f"{colour} {side} {letter}".title()
        printed(f"02{30 * block + n + 1:03}", name, "event", colour, side)
character("06001", "Rival Novice", "blue", "neutral", "10/13")
character("06002", "Rival Clerk", "red", "neutral", "10/13")
character("06003", "Rival Hunter", "yellow", "neutral", "11/14")
character("06004", "Rival Picker", "gray", "neutral", "6")
for number, letter in enumerate("ABCDEFGHIJKLMNOP", 5):
    printed(f"06{number:03}", f"Rival Card {letter}", "event" if number < 19 else "battlefield")


def data_files():
    sets = [
        {"code": f"S{chr(64 + n)}", "name": SETS.get(n, f"Set {chr(64 + n)}"), "position": n}
        for n in range(1, 15)
    ]
    return {"sets.json": json.dumps(sets).encode(), "set/all.json": json.dumps(PUBLISHED).encode()}


CATALOG = DESTINY.catalog(
    {
        "date": "2021-07-01",
        "data": DESTINY.read_data((PurePosixPath(k), v) for k, v in data_files().items()),
    }
)


def counts(*lines):
    """From lines such as "2 Pilot" and "Desert"."""
    found = Counter()
    for line in lines:
        number, _, rest = line.partition(" ")
        copies, title = (int(number), rest) if number.isdigit() and rest else (1, line)
        found[CATALOG.require(title).id] += copies
    return found


def deck_of(*lines, size=30, battlefield="Desert", filler="Gray Neutral"):
    """These cards, filled up with single cards that any team can use."""
    listed = counts(*lines, *filter(None, [battlefield]))
    letters = iter("ABCDEFGHIJKLMNOPQRSTUVWXYZ" * 2)
    while DESTINY.decks.size(listed, CATALOG) < size:
        listed += counts(f"{filler} {next(letters)}")
    return Deck(cards=listed)


def judged(deck, format_id="destiny", pool=None, unseen=0):
    rules = Rules(format=format_id, on=datetime.date(2026, 1, 1))
    return DESTINY.decks.check(deck, rules, CATALOG, pool and Pool(pool, unseen))


DEMO = {card.title: card for card in demo_cards()}
WITH_DICE = [c for c in DEMO.values() if cards.has_die(c) and not rivals.in_the_set(c)]
WITHOUT = [c for c in DEMO.values() if not cards.has_die(c) and not rivals.in_the_set(c)]


class RivalsDrafting(Drafting):
    """The last three cards of each hand, which are picked first, are those with dice."""

    def __init__(self, seats=3, said=("seat", "booster"), **settings):
        super().__init__(seats, boosters=2, said=said, size=15, **settings)
        labels = {}
        for index, hand in enumerate(self.packs.values()):
            for n, label in enumerate(hand):
                kind, place = (WITH_DICE, 3 * index + n) if n >= 12 else (WITHOUT, 12 * index + n)
                labels[label] = kind[place % len(kind)].id
        facts = {card.id: card.model_dump() for card in WITH_DICE + WITHOUT}
        self.lines[0] |= {"format": "destiny-draft", "labels": labels, "cards": facts}
        self.labels = labels

    def plays_it_all(self):
        self.plays(booster=1)
        self.plays(booster=2)
        return self

    def rares(self):
        return [x for x, card in self.labels.items() if card in {c.id for c in WITH_DICE}]
