"""A tournament in which each player has a card that nobody else has."""

import re

from tests.helpers.tournaments import Desk

CORP, RUNNER = "Halcyon Holdings: Quietly Everywhere", "Nobody Special: Just Browsing"
OWN_CARD = {
    "Ann": "Night Heron",
    "Bea": "Hold Music",
    "Cal": "Riddle Kiosk",
    "Dov": "Basalt Curtain",
    "Eve": "Bailiff Daemon",
    "Fay": "Piranha Process",
}


def owners_in(text):
    """Whose cards a page holds, by title or by id."""
    return {
        name
        for name, title in OWN_CARD.items()
        if re.search(title.replace(" ", "."), text, re.IGNORECASE)
    }


class ListsDesk(Desk):
    """Round 1 has been played, and the cut is due."""

    def __init__(self, site):
        form = {"name": "Lists", "format": "netrunner-draft"}
        self.lists = site.host.post("/decks", data=form).json["go_to"]
        super().__init__(site, players=OWN_CARD, decks=f"event:{self.lists.rpartition('/')[2]}")
        for name, title in OWN_CARD.items():
            self.load(name, f"{CORP}\n3 {title}\n2 Velvet Rope\n1 Long Lunch")
            self.load(name, f"{RUNNER}\n3 Bin Day")
        self.swiss_game = self.track(self.pair().tables[0])
        self.finish_round()

    def load(self, name, text):
        reply = self.site.host.post(f"{self.lists}/lists", data={"list": text, "player": name})
        assert reply.status_code == 200, reply.text

    def cut(self, size=4):
        """Gives its players' names, best first. The higher seeds take the first side."""
        self.post("/rounds", do="cut", size=size)
        with self.store.tournaments.editing(self.id) as event:
            for pairing in event.rounds[-1].tables:
                pairing.sides_open = False
        return [self.event.players[player].name for player in self.event.seeds]


def commentators_link(site, table_id):
    reply = site.host.post(f"/tables/{table_id}/stream/commentary", data={"do": "new"})
    return re.search(r"/commentary/\w+", reply.json["dialog"])[0]
