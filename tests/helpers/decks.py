"""The sample deck, labelled and laid out under a camera."""

import csv
import io

import cv2

from benchmarks.scenes import Setup, render
from tests.helpers.cards import tarball
from tests.helpers.deck_cards import data_files
from tests.helpers.needs import FIXTURES

DECK = FIXTURES / "lists/cobra_deck.csv"
ONE_METRE = Setup(fov_mm=1000, error="H", spin_deg=10)


class LabelledDeck:
    """`run` runs a command and gives what it printed."""

    def __init__(self, run, folder):
        self.folder = folder
        (folder / "cards.tgz").write_bytes(tarball(data_files()))
        (folder / "spare.txt").write_text("1 Sprint")
        run("cards", "import", "netrunner", folder / "cards.tgz")
        labels = {}
        for name, source in (("deck", DECK), ("spare", folder / "spare.txt")):
            run("labels", "new", source, "--game=netrunner", "--name", name)
            labels[name] = list(csv.DictReader(io.StringIO(run("labels", "export", name))))
        self.whole = [row["label"] for row in labels["deck"]]
        hedge_fund = next(row["label"] for row in labels["deck"] if row["title"] == "Hedge Fund")
        self.short = [label for label in self.whole if label != hedge_fund]
        self.swapped = [*self.short, labels["spare"][0]["label"]]

    def photo(self, labels, seed=1):
        path = self.folder / f"photo-{len(list(self.folder.glob('photo*')))}.png"
        cv2.imwrite(str(path), render(labels, ONE_METRE, seed)[0])
        return path
