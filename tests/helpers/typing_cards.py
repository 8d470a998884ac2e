"""A game on the site, whose cards are typed as its pages would send them."""

import html
import json
import re
from urllib.parse import urlsplit

from pydantic import TypeAdapter

from assistant.games.netrunner.cards.library import FROZEN
from assistant.games.netrunner.cards.script import Script


def scripted(card, *rules):
    """A made-up card that does what these rules say."""
    script = TypeAdapter(Script).dump_json(Script(rules)).decode()
    return card.model_copy(update={"facts": card.facts | {FROZEN: script}})


class Typing:
    """A typist is "host", "judge", "corp's half", "runner's half", "corp" or "runner"."""

    def __init__(self, site, game):
        # A table offers the titles of its labelled cards.
        labels = {f"spare {card}": card for card in game.line["cards"]}
        line = game.line | {"labels": game.line["labels"] | labels}
        self.site, self.id = site, site.load([line, *game.events])
        self.path = f"/tables/{self.id}"
        link = site.host.post(f"{self.path}/touch/link").json["dialog"]
        self.key = urlsplit(re.search(r'href="([^"]+)"', link)[1]).query
        self.seats = {"corp": site.seat(self.id, 1), "runner": site.seat(self.id, 2)}

    def post(self, typist, **body):
        if typist.endswith("half"):
            return self.site.public.post(f"{self.path}/moves?{self.key}", **body)
        browser = self.seats.get(typist) or getattr(self.site, typist)
        return browser.post(f"{self.path}/moves", **body)

    def types(self, typist, title, verb="usual", **fields):
        """Gives the question that comes back, if one does."""
        side = {"typist": typist.partition("'")[0]} if typist.endswith("half") else {}
        reply = self.post(typist, data={"title": title, "verb": verb, **side, **fields})
        assert reply.status_code == 200, reply.text
        dialog = reply.json.get("dialog", "")
        buttons = re.findall(r"data-move='([^']*)'>([^<]*)<", dialog)
        self.asked = typist
        self.answers = {html.unescape(words): json.loads(move) for move, words in buttons}
        return re.search("<h2>(.*)</h2>", dialog)[1] if dialog else None

    def answer(self, words):
        self.taps(self.asked, **self.answers[words])

    def taps(self, typist, /, **move):
        reply = self.post(typist, json=move)
        assert reply.status_code == 200, reply.text

    @property
    def view(self):
        return self.site.judge.get(f"/api/v1/tables/{self.id}").json

    @property
    def points(self):
        view = self.view
        return view["corp"]["points"], view["runner"]["points"]

    @property
    def findings(self):
        return [(finding["code"], finding["severity"]) for finding in self.view["findings"]]

    def cards(self, server, slot="root"):
        (found,) = (each for each in self.view["servers"] if each["id"] == server)
        return [(copy["card"], copy["faceup"]) for copy in found[slot]]

    @property
    def tablet(self):
        return self.site.public.get(f"{self.path}/touch?{self.key}").text

    @property
    def all_but_the_corp_see(self):
        """Every page and some menus, with nothing that differs between tables."""
        host, runner = self.site.host, self.seats["runner"]
        pages = [
            self.tablet,
            *(host.get(self.path + page).text for page in ("", "/log", "/steps", "/correct/1")),
            *(runner.get(path).text for path in (f"{self.path}/seat", f"/api/v1{self.path}")),
            self.site.public.get(f"/overlay/{self.id}").text,
        ]
        asked = ("of=pile", "of=log", "of=abilities", "of=card&area=root&owner=remote1")
        pages += [b.get(f"{self.path}/menu?{one}").text for b in (host, runner) for one in asked]
        return "".join(pages).replace(self.id, "ID").replace(self.key, "KEY")
