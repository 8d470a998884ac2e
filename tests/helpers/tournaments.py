"""Tournaments written the way they are run."""

import datetime
import json
import random
import re

from assistant.games.netrunner.tournament.exporting import always_be_running
from assistant.games.netrunner.tournament.importing import read_results
from assistant.tournament import results, roster, rounds
from assistant.tournament.cut import champion, corrections, placings
from assistant.tournament.cut.sides import choose_side
from assistant.tournament.model import Rules, Tournament

SIDES = ("corp", "runner")
RULES = {
    "double": Rules(system="swiss", sides=SIDES, games=2, minutes=65),
    "single": Rules(system="swiss", sides=SIDES, minutes=40),
    "half": Rules(system="half-draft", sides=SIDES, minutes=35),
    "sideless": Rules(system="swiss", minutes=35, win=1, tie=0),
    "robin": Rules(system="round-robin", minutes=35, win=1, tie=0),
}


class Evening:
    """Players go by name. In a half draft they take sides by turns, Corp first."""

    def __init__(self, rules, players, seed=0):
        self.rng = random.Random(seed)
        self.event = Tournament(name="Night", date=datetime.date(2026, 1, 10), rules=RULES[rules])
        for name in [f"P{n}" for n in range(players)] if isinstance(players, int) else players:
            self.enters(name)

    def enters(self, name):
        player = roster.sign_up(self.event, name, self.rng)
        if self.event.rules.system == "half-draft":
            player.side = SIDES[1 - len(self.event.players) % 2]

    def __getitem__(self, name):
        return roster.named(self.event, name)

    @property
    def round(self):
        return self.event.rounds[-1]

    def pair(self):
        rounds.pair_next(self.event, self.rng)
        return self.round

    def table_of(self, name):
        return self.round.pairing_of(self[name].id)

    def wins(self, *names):
        for name in names:
            pairing = self.table_of(name)
            outcome = ("first", "second")[pairing.players.index(self[name].id)]
            for game in range(len(pairing.games)):
                results.record(self.event, pairing.id, game, outcome)

    def chooses(self, **sides):
        for name, side in sides.items():
            choose_side(self.event, self.table_of(name).id, self[name].id, side)

    def drops(self, *names, dropped=True):
        for name in names:
            roster.set_dropped(self.event, self[name], dropped)

    def really_won(self, name, round_, now=0):
        """Gives the players of each game that this undoes."""
        pairing = self.event.round(round_).pairing_of(self[name].id)
        outcome = ("first", "second")[pairing.players.index(self[name].id)]
        undone = corrections.record(self.event, pairing.id, outcome, now)
        return sorted("".join(sorted(self.names(game.players))) for game in undone)

    def play_at_random(self):
        possible = list(results.outcomes(self.event.rules, self.round))
        for pairing in self.round.unreported:
            for game in range(len(pairing.games)):
                (outcome,) = self.rng.choices(possible, [10, 10, 2, 1][: len(possible)])
                results.record(self.event, pairing.id, game, outcome)

    def names(self, ids):
        return [self.event.players[player].name for player in ids]

    @property
    def tables(self):
        return ["".join(self.names(pairing.players)) for pairing in self.round.tables]

    @property
    def meetings(self):
        """The tables, whatever their sides."""
        return " ".join("".join(sorted(table)) for table in self.tables)

    @property
    def order(self):
        return "".join(standing.player.name for standing in placings(self.event))

    @property
    def champion(self):
        return getattr(champion(self.event), "name", None)


def top(size, elimination="single", rules="single", seed=0):
    """A cut whose seeds are A, B, C and so on. One more player has missed it."""
    evening = Evening(rules, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: size + 1], seed)
    for draw, player in enumerate(evening.event.players.values()):
        player.draw = draw
    rounds.start_cut(evening.event, size, elimination)
    return evening


def exported(event):
    return always_be_running(event, {player: {} for player in event.players})


def read(document):
    return read_results(json.dumps(document).encode(), "results.json")


class Desk:
    """A tournament run through its pages."""

    def __init__(self, site, style="single-sided", players="ABCD", **form):
        self.site, self.store = site, site.services.store
        form |= {"name": "Night", "style": style, "players": "\n".join(players)}
        reply = site.host.post("/tournaments", data=form)
        assert reply.status_code == 200, reply.text
        self.path = reply.json["go_to"]
        self.id = self.path.rpartition("/")[2]

    @property
    def event(self):
        return self.store.tournaments.get(self.id)

    def __getitem__(self, name):
        return roster.named(self.event, name)

    def post(self, page, by=None, status=200, **form):
        accept = {"Accept": "application/json"}
        reply = (by or self.site.host).post(self.path + page, data=form, headers=accept)
        assert reply.status_code == status, reply.text
        return reply.json

    def page(self, page="", by=None):
        reply = (by or self.site.host).get(self.path + page)
        assert reply.status_code == 200, reply.text
        return reply.text

    def pair(self):
        self.post("/rounds", do="pair")
        return self.event.rounds[-1]

    def finish_round(self):
        for pairing in self.event.rounds[-1].unreported:
            for game in range(len(pairing.games)):
                self.post("/result", pairing=pairing.id, game=game, outcome="first")

    def names(self, pairing):
        return [self.event.players[player].name for player in pairing.players]

    def link(self, name):
        dialog = self.post(f"/players/{self[name].id}/link")["dialog"]
        return re.search(r"/tournaments/\w+/claim/\w+", dialog)[0]

    def phone(self, name):
        phone = self.site.visitor()
        assert phone.post(self.link(name)).status_code == 200
        return phone

    def track(self, pairing, game=0):
        return self.post("/track", pairing=pairing.id, game=game)["go_to"].rpartition("/")[2]
