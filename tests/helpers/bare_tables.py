"""Cards with no label at any game's table, by a seat's phone or a camera, on pixels or without."""

import io
import json
from itertools import count

import cv2

from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from web.demo.art import card_face
from web.demo.lens import Face, Lens

KEYS = map(str, count())


def image_folder(folder, cards, name=lambda card: card.id):
    """A reprint has the art of its first printing, which must be among the cards."""
    by_id = {card.id: card for card in cards}
    folder.mkdir()
    for card in cards:
        face = card_face(by_id[card.facts.get("reprint_of", card.id)])
        (folder / f"{name(card)}.png").write_bytes(cv2.imencode(".png", face)[1])
    return folder


def film(things, frames=1, labels=None):
    """Each is a card or a badge. `labels` has the stickers that are on, by card id."""
    faces = [
        Face(x, "A badge")
        if isinstance(x, str)
        else Face((labels or {}).get(x.id, ""), x.id, card_face(x))
        for x in things
    ]
    across = min(len(faces), 5 if len(faces) <= 10 else 8) or 1
    wide_mm, high_mm = 68 * across + 60, 93 * -(-len(faces) // across) + 60
    lens = Lens((int(2.4 * wide_mm), int(2.4 * high_mm)), wide_mm)
    return list(lens.film(faces, frames, across))


def photo(things, labels=None):
    return cv2.imencode(".jpg", film(things, labels=labels)[0])[1].tobytes()


class Phone:
    def __init__(self, site, table_id, seat):
        self.browser = site.seat(table_id, seat)
        self._table, self._url = f"/tables/{table_id}", f"/tables/{table_id}/seats/{seat}/scans"
        self._last = []

    def _post(self, data):
        headers = {"Idempotency-Key": next(KEYS), "Accept": "application/json"}
        reply = self.browser.post(self._url, data=data, headers=headers).json
        self._last = reply.pop("labels")
        return reply

    def photographs(self, *cards, labels=None):
        return self._post({"photo": (io.BytesIO(photo(cards, labels)), "photo.jpg")})

    def shows(self, *things):
        """Cards or labels, as if a photo of them had been read."""
        seen = [
            {"payload": x} if isinstance(x, str) else {"payload": n, "card": x.id}
            for n, x in enumerate(things)
        ]
        return self._post({"scan": json.dumps({"labels": seen})})

    def answers(self, answer):
        return self._post({"scan": json.dumps({"labels": self._last, "answer": answer})})

    def sends(self, **event):
        return self.browser.post(f"/api/v1{self._table}/events", json=event)

    @property
    def view(self):
        return self.browser.get(f"/api/v1{self._table}").json


def read_at(table, *things, seat=None):
    """What a webcam makes of these cards and labels."""
    seen = [
        Sighting.of_label(x) if isinstance(x, str) else Sighting(n, 0, 0, 1, card=x.id, facts=x)
        for n, x in enumerate(things)
    ]
    role = CameraRole(next(iter(table.rules.camera_jobs)), seat)
    return table.rules.interpret(table.state, seen, role)


def told(outcome):
    """All that a person at the camera learns before answering."""
    return outcome and (bool(outcome.event), outcome.question, list(outcome.answers))
