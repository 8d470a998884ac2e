"""A draft of a few demo cards with no labels, and photos of them."""

import io
import re

from assistant.rules.audience import JUDGE
from tests.helpers.bare_decks import frame, jpeg
from tests.helpers.faces import demo_cards, install

CORP = [card for card in demo_cards().values() if card.side == "corp" and not card.is_identity]
TITLES = [card.title for card in CORP[:16]]
NO_IMAGE = TITLES[-1]
SIZE = 5


def photos(*pictures):
    return [(io.BytesIO(jpeg(picture)), f"{n}.jpg") for n, picture in enumerate(pictures, 1)]


def spread(*titles, seed=1):
    return frame(titles, seed)


class BareDraft:
    """Two seats draft one booster of five, from three copies of each title."""

    def __init__(self, site, with_images=True, **settings):
        self.site = site
        if with_images:
            install(site.services, [card.id for card in CORP[:15]])
        cube = {"name": "Cube", "game": "netrunner", "list": "\n".join(f"3 {x}" for x in TITLES)}
        self.cube = site.host.post("/collections", data=cube).json["go_to"]
        form = {"players": "Ash\nBirch", "collection": self.cube.split("/")[-1], "sides": "corp"}
        form |= {"boosters": 1, "pack_size": SIZE, "registration": "before"} | settings
        self.url = site.host.post("/tables", data=form).json["go_to"]
        self.id = self.url.split("/")[-1]

    def post(self, what, browser=None, **fields):
        url, headers = f"{self.url}/{what}", {"Accept": "application/json"}
        reply = (browser or self.site.host).post(url, data=fields, headers=headers)
        reply.request.input_stream.close()  # the test client keeps a large upload in a file
        return reply.json

    def photographs(self, kind, *pictures, **fields):
        return self.post("photos", kind=kind, photos=photos(*pictures), **fields)["message"]

    def types(self, kind, *titles, browser=None, **fields):
        return self.post("labels", browser, kind=kind, numbers="\n".join(titles), **fields)

    def page(self, name="", browser=None):
        return (browser or self.site.host).get(f"{self.url}/{name}".rstrip("/")).text

    def answers(self, choice):
        asked = re.search(r'name="question" value="(\w+)"', self.page("packs"))[1]
        return self.post("photos/answer", question=asked, choice=choice)["message"]

    def send(self, **event):
        self.site.send(self.id, event)

    @property
    def table(self):
        return self.site.services.store.tables.get(self.id)

    def titles(self, cards):
        return sorted(self.table.header.card(card).title for card in cards)

    @property
    def packs(self):
        return [self.titles(pack.bare.elements()) for pack in self.table.state.draft.packs]

    def pool(self, seat):
        return self.titles(self.table.view(JUDGE)["seats"][seat - 1]["pool"])
