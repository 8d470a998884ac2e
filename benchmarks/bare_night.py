"""A draft with no labels, dealt and pictured for the benchmarks that play it through phones."""

import json
import random
import re
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.draft.shown import cube_of
from assistant.table.records import read_record
from benchmarks import hand_scenes
from benchmarks.face_cases import SHARED, art_of, printings, real_images
from benchmarks.running import api, tableside
from benchmarks.scenes import Array
from scanner.capture.pictures import load_picture
from web.demo.art import card_face

SEATS = 8


@dataclass(frozen=True)
class Showing:
    seat: int
    cards: Sequence[str]  # a whole pack, or one pick
    is_pack: bool
    seed: int


def install_real_cube() -> list[str]:
    """The card data, every image and the two cubes, in TABLESIDE_HOME. Gives the cubes' names."""
    tableside("cards", "import", "netrunner", SHARED / "cards/netrunner")
    tableside("cards", "images", "netrunner", "--from", SHARED / "cards/netrunner-images")
    lists = sorted((SHARED / "cubes").glob("*.txt"))
    for cube in lists:
        tableside("labels", "new", cube, "--game=netrunner", "--name", cube.stem)
    return [cube.stem for cube in lists]


class Night:
    """One table at a running server. `link` signs the host in, and `token` is a judge's."""

    def __init__(self, link: str, token: str, line: Mapping[str, Any]) -> None:
        self._link, self._token = link, token
        self.origin, _, self.host_token = link.partition("/signin/")
        self.id = json.loads(api(link, token, "tables", line))["id"]
        self.draft = read_record(self.record(), "record").state.draft

    @classmethod
    def of_cubes(cls, link: str, token: str, cubes: Sequence[str]) -> "Night":
        line = {"format": "netrunner-draft", "seats": [""] * SEATS, "cubes": cubes}
        return cls(link, token, line | {"settings": {"registration": "opener"}})

    def title(self, card: str) -> str:
        return str(self.draft.header.card(card).title)

    def seat_link(self, seat: int) -> str:
        url = f"{self.origin}/tables/{self.id}/seats/{seat}/link"
        request = urllib.request.Request(url, b"", {"Authorization": f"Bearer {self.host_token}"})
        with urllib.request.urlopen(request, timeout=120) as reply:
            return str(re.findall(r"http://\S+/claim/\w+", json.load(reply)["dialog"])[0])

    def record(self) -> bytes:
        return api(self._link, self._token, f"tables/{self.id}/record")

    def view(self) -> Any:
        return json.loads(api(self._link, self._token, f"tables/{self.id}"))

    def rounds(self, seed: int) -> Iterator[list[Showing]]:
        """What every seat shows at the same moment: the pack that it opens, and then each pick."""
        draft, rng = self.draft, random.Random(seed)
        cube = sorted(cube_of(draft.header).elements())
        rng.shuffle(cube)
        stacks = {x: [c for c in cube if draft.header.card(c).side == x] for x in draft.sides}
        for booster in draft.boosters:
            stack = stacks[draft.side_of(booster)]
            held = {seat: [stack.pop() for _ in range(draft.pack_size)] for seat in draft.seats}
            yield [Showing(n, list(held[n]), True, rng.getrandbits(32)) for n in draft.seats]
            for _ in range(draft.pack_size):
                picks = {n: held[n].pop(rng.randrange(len(held[n]))) for n in draft.seats}
                yield [Showing(n, [picks[n]], False, rng.getrandbits(32)) for n in draft.seats]
                held = {draft.neighbour(n, draft.direction(booster)): held[n] for n in held}

    def has_right_pools(self, showings: Sequence[Showing]) -> bool:
        """In the order of the picks, too."""
        picks = [showing for showing in showings if not showing.is_pack]
        return all(
            row["pool"] == [pick.cards[0] for pick in picks if pick.seat == row["seat"]]
            for row in self.view()["seats"]
        )

    def real_picture(self, showing: Showing) -> Array:
        """Of any of each card's printings. A card that has no image is drawn as a demo card is."""
        rng, images = random.Random(showing.seed), real_images()
        mat = art_of(*rng.choice(printings()))

        def face(card: str) -> Array:
            files: Sequence[Path] = images.get(card, ())
            return (
                load_picture(rng.choice(files))
                if files
                else card_face(self.draft.header.card(card))
            )

        return picture_of(showing, [face(card) for card in showing.cards], mat)


def picture_of(showing: Showing, faces: Sequence[Array], mat: Array | None = None) -> Array:
    if showing.is_pack:
        return hand_scenes.spread(faces, showing.seed, mat=mat)
    return hand_scenes.shown(faces[0], showing.seed, mat=mat)
