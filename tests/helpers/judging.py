"""A tournament whose judges use its pages."""

import csv
import html
import io
import re

from tests.helpers.forms import Form
from tests.helpers.tournaments import Desk

SHORT_LIST = "Halcyon Holdings: Quietly Everywhere\n3 Velvet Rope"
THIS_GAME, NEXT_GAME = "Game loss in this game", "Game loss in their next game"


def link_to(text, page):
    return html.unescape(re.search(rf'href="([^"]+)">{text}<', page)[1])


class PenaltyForm(Form):
    """The form that gives a penalty, with its choices by their titles."""

    def __init__(self, visitor, address):
        super().__init__(visitor, address, "secret_table")
        self.text = html.unescape(visitor.get(address).text)
        offered = re.findall(r'name="choice" value="([^"]+)" required><span>([^<]+)', self.text)
        self.choices = {title: value for value, title in offered}
        self.note = self.fields.get("note", "")

    def choose(self, title, **changes):
        return self.send(choice=self.choices[title], **changes)

    def refusal(self, title, **changes):
        fields = self.fields.to_dict() | {"choice": self.choices[title]} | changes
        reply = self.visitor.post(self.action, data=fields, headers={"Accept": "application/json"})
        assert reply.status_code in (404, 422), reply.text
        return reply.json["message"]


class Judged(Desk):
    @classmethod
    def with_lists(cls, site, *style_and_players):
        """In a format that the demo cards can be judged by."""
        made = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"})
        return cls(site, *style_and_players, decks=f"event:{made.json['go_to'].split('/')[-1]}")

    def form(self, name, by=None):
        address = f"{self.path}/penalties/new?player={self[name].id}"
        return PenaltyForm(by or self.site.judge, address)

    def gives(self, name, title, **fields):
        """Gives the penalty's id."""
        self.form(name).choose(title, **fields)
        return max(self.event.penalties)

    def withdraws(self, number):
        return self.post(f"/penalties/{number}/withdraw", self.site.judge)["message"]

    def log(self, by=None):
        text = self.page("/penalties.csv", by or self.site.judge).removeprefix("\ufeff")
        return list(csv.DictReader(io.StringIO(text)))

    def table_of(self, name, number=0):
        return self.event.rounds[number - 1].pairing_of(self[name].id)

    def opponent(self, name):
        return next(other for other in self.names(self.table_of(name)) if other != name)

    def scores(self, name, number=0):
        """The player's points and their opponent's in each game. None for an open game."""
        pairing = self.table_of(name, number)
        order = 1 if pairing.players[0] == self[name].id else -1
        return [game.points and game.points[::order] for game in pairing.games]

    def wins(self, name, game=0, number=0, status=200):
        pairing = self.table_of(name, number)
        outcome = ("first", "second")[pairing.players.index(self[name].id)]
        return self.post("/result", status=status, pairing=pairing.id, game=game, outcome=outcome)

    def finish_round(self):
        """Games that have a result keep it."""
        for pairing in self.event.rounds[-1].unreported:
            for number, game in enumerate(pairing.games):
                if game.points is None:
                    self.post("/result", pairing=pairing.id, game=number, outcome="first")

    def cut_to(self, size, elimination="single"):
        """After one round. Gives the seeds' names."""
        self.pair()
        self.finish_round()
        self.post("/rounds", do="cut", size=size, elimination=elimination)
        return [self.event.players[player].name for player in self.event.seeds]

    def load_list(self, name, text=SHORT_LIST):
        """Gives the list's id."""
        event_id, lists = self.event.deck_event, self.store.decks.lists
        before = lists.all(event_id).keys()
        form = {"list": text, "player": name}
        assert self.site.host.post(f"/decks/{event_id}/lists", data=form).status_code == 200
        (key,) = lists.all(event_id).keys() - before
        return key

    def starts_check(self, list_id):
        return self.site.judge.post(f"/checks/of/{list_id}").json["go_to"]

    def picks(self, by=None):
        """Gives the address of the table's page."""
        return self.post("/table-check/pick", by or self.site.judge)["go_to"]

    def pairing_at(self, address):
        return self.event.rounds[-1].pairing_of(int(re.search(r"player=(\d+)", address)[1]))
