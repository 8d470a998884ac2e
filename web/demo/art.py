"""The demo cards' own faces, drawn by code, so that the demo and the tests need nobody's images."""

import re
import zlib
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.cards.catalog import Card
from scanner.capture.frames import Frame
from scanner.paper.page import FONT_FILE
from web.demo.illustration import Colour, colour, illustration

WIDTH, HEIGHT = 300, 419
Box = tuple[int, int, int, int]  # left, top, right, bottom
TITLE: Box = (12, 12, 288, 46)
PICTURE: Box = (12, 49, 288, 255)
KIND: Box = (12, 257, 288, 277)
RULES: Box = (16, 279, 284, 384)
FOOT: Box = (12, 387, 288, 409)
INK, PAPER, WHITE = (28, 22, 18), (232, 240, 244), (255, 255, 255)
# Facts by name. Each game has its own, so these go by the words that games share.
PRICE = re.compile(r"cost|\w+_requirement")
NUMBER = re.compile(r"(?:\w+_)?(points|strength|health|memory|trash)(?:_cost)?")


def _seeded(text: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(text.encode()))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _frame(faction: str, kind: str) -> Image.Image:
    """Its colour is the faction's, and its pattern the type's. Channels are BGR throughout."""
    hue, pattern = _seeded(faction).random(), _seeded(kind)
    frame = Image.new("RGB", (WIDTH, HEIGHT), colour(hue, 0.3, 0.5))
    pen = ImageDraw.Draw(frame)
    slant, gap = int(pattern.integers(-HEIGHT, HEIGHT)), int(pattern.integers(12, 30))
    for x in range(-HEIGHT, WIDTH + HEIGHT, gap):
        pen.line((x, 0, x + slant, HEIGHT), colour(hue, 0.38, 0.5), gap // 3)
    pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=INK, width=6)
    rounding = int(pattern.integers(2, 15))
    pen.rounded_rectangle(TITLE, rounding, PAPER, INK, 2)
    pen.rectangle(KIND, colour(hue, 0.15, 0.5))
    pen.rounded_rectangle(RULES, rounding, colour(hue, 0.92, 0.35), INK, 2)
    pen.text((KIND[0] + 8, KIND[1] + 11), kind.upper(), WHITE, _font(13), "lm")
    name = faction.replace("_", " ").title()
    pen.text((FOOT[2] - 6, FOOT[1] + 11), name, WHITE, _font(12), "rm")
    return frame


def _plain(text: str) -> str:
    """Without tags, and with symbols as words: "gain 5[credit]" is "gain 5 credits"."""
    text = re.sub(r"</?[a-z]+>", "", text)
    text = re.sub(r"\. (?=\d*\[)", ".\n", text).replace("[subroutine]", "↳")
    text = re.sub(r"\b([2-9]|\d\d)\[(credit|click)\]", r"\1 \2s", text)
    return re.sub(r"(?<=[\w\]])\[", " ", text).replace("[", "").replace("]", "")


def _wrapped(text: str, size: int, width: int) -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and _font(size).getlength(lines[-1] + word) > width:
                lines.append("")
            lines[-1] += word + " "
    return lines


def _write(pen: ImageDraw.ImageDraw, text: str, box: Box, largest: int, ink: Colour) -> None:
    """As large as fits, midway down the box."""
    left, top, right, bottom = box
    for size in range(largest, 7, -1):
        lines, pitch = _wrapped(text, size, right - left), size + 2
        if len(lines) * pitch <= bottom - top:
            break
    for row, line in enumerate(lines):
        y = (top + bottom) / 2 + (row - (len(lines) - 1) / 2) * pitch
        pen.text((left, round(y)), line, ink, _font(size), "lm")


def card_face(card: Card) -> Frame:
    """BGR, (419, 300, 3). The same card always gets the same face."""
    facts = card.facts
    faction = next((str(v) for name, v in facts.items() if name.startswith("faction")), card.side)
    face = _frame(faction, card.type.rpartition("_")[2]).copy()
    left, top, right, bottom = PICTURE
    picture = illustration(_seeded(card.id), right - left, bottom - top)
    face.paste(Image.fromarray(picture), (left, top))
    pen = ImageDraw.Draw(face)
    pen.rectangle(PICTURE, outline=INK, width=2)
    price = next((value for name, value in facts.items() if PRICE.fullmatch(name)), None)
    if price is not None:
        pen.ellipse((8, 8, 50, 50), INK, WHITE, 3)
        pen.text((29, 29), str(price), WHITE, _font(25 if len(str(price)) < 3 else 12), "mm")
    _write(pen, card.title, (22 if price is None else 57, TITLE[1], 282, TITLE[3]), 21, INK)
    subtypes = " · ".join(facts.get("subtypes", ())).replace("_", " ").title()
    pen.text((KIND[2] - 8, KIND[1] + 11), subtypes, PAPER, _font(12), "rm")
    rules = _plain(facts.get("text") or "A card of the demo set.")
    _write(pen, rules, (RULES[0] + 10, RULES[1] + 4, RULES[2] - 8, RULES[3] - 4), 17, INK)
    numbers = (f"{n[1].title()} {facts[name]}" for name in facts if (n := NUMBER.fullmatch(name)))
    _write(pen, " · ".join(numbers), (FOOT[0] + 6, FOOT[1], 195, FOOT[3]), 15, WHITE)
    return np.array(face)
