"""A streamer with a camera over two guests' cards, which a test lays down."""

import html
import re
from itertools import count

from tests.helpers.cameras import Camera
from tests.helpers.faces import demo_cards, drawn
from web.demo.stage import BOTTOM, Piece, Stage

PAGE, OVERLAY = "/stream/pop-ups", "/overlay/pop-ups"
ROPE, WALL, HAMMER, WALLET, PROXY = (
    f"demo_{name}"
    for name in ("velvet_rope", "basalt_curtain", "toffee_hammer", "found_wallet", "dog_whistle")
)
KNOWN = (ROPE, WALL, HAMMER, WALLET)  # the proxy has no image


def title(card):
    return demo_cards()[card].title


def small_table(fps=10, width=768):
    """A part of one, to save time."""
    return Stage(fps, (width, width * 9 // 16), view_mm=600)


class Streamer:
    def __init__(self, site, stage=None):
        self.site, self.stage = site, stage or small_table()
        self.camera = Camera(site)
        self.camera.clock = count(0, 10 / self.stage.fps)  # in tenths of a second
        self.path = f"/cameras/{self.camera.worker.id}"
        self.aired = []  # every card that has been given a turn
        self._turns = set()

    def starts(self):
        self.presses(self.path, on="yes")
        self.waits(0.6)
        self.presses("/run", on="yes")
        return self

    def presses(self, path, status=200, **form):
        url = path if path.startswith(PAGE) else PAGE + path
        reply = self.site.host.post(url, data=form, headers={"Accept": "application/json"})
        assert reply.status_code == status, reply.text
        return reply.json

    def films(self, *moves):
        self.camera.films([frame for move in moves for frame in move])
        for turn in self.site.services.store.streams.broadcast().pop_ups.turns:
            self.aired += [turn.card] * (turn.id not in self._turns)
            self._turns.add(turn.id)

    def waits(self, seconds):
        self.films(self.stage.wait(seconds))

    def lays(self, card, x=200, y=250, key=None, label=""):
        """With no card, it is facedown."""
        piece = Piece(card and drawn(card, label), (x, y), 3)
        self.films(self.stage.bring(key or card, piece, BOTTOM), self.stage.wait(0.4))

    def takes(self, key):
        self.films(self.stage.take(key, BOTTOM), self.stage.wait(0.4))

    @property
    def on_air(self):
        return re.findall(r'data-card="(\w+)"', self.site.public.get(OVERLAY).text)

    @property
    def page(self):
        return html.unescape(self.site.host.get(PAGE).text)

    @property
    def clickable(self):
        """Each card's address, by its title."""
        buttons = r'<button id="laid-.*? aria-label="([^"]+)".*? data-post="([^"]+)"'
        return dict(re.findall(buttons, self.page))
