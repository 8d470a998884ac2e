"""A whole eight-player draft with no labels, through `tableside serve` and eight browsers.

python -m benchmarks.bare_draft [SEED]

docs/contributing/benchmarks.md has the method.
"""

import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import BrowserType, Locator, sync_playwright

from assistant.draft.picks import IS_A_PICK
from benchmarks.bare_night import Night, Showing, install_real_cube
from benchmarks.face_cases import real_images
from benchmarks.hand_scenes import SIZE
from benchmarks.report import print_table
from benchmarks.running import serving, tableside
from benchmarks.scenes import Array

TARGET = 0.99
PATIENCE_MS = 120_000  # only stops a hang
# Each picture has a grey square of its own in two corners, by which to tell that it has arrived.
MARK_PX, MARK_GREYS = 8, (40, 100, 160, 220)
SHOWS = """(grey) => {
    const video = document.querySelector("#scanner video");
    if (!video?.videoWidth) return false;
    const pen = new OffscreenCanvas(2, 1).getContext("2d", { willReadFrequently: true });
    pen.drawImage(video, 2, 2, 1, 1, 0, 0, 1, 1);
    pen.drawImage(video, video.videoWidth - 3, video.videoHeight - 3, 1, 1, 1, 0, 1, 1);
    const { data } = pen.getImageData(0, 0, 2, 1);
    return [data[1], data[5]].every((green) => Math.abs(green - grey) < 25);
}"""


class SeatPhone:
    """A phone-sized browser of its own, whose camera shows whatever picture it is given."""

    def __init__(self, chromium: BrowserType, film: Path) -> None:
        self._film, self._marks = film, cycle(MARK_GREYS)
        film.write_bytes(self._as_film(np.zeros((*SIZE[::-1], 3), np.uint8)))
        names = ("chromium", "chromium-browser", "google-chrome")
        self.browser = chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None),
            args=[
                "--disable-background-networking",
                "--use-fake-device-for-media-stream",
                f"--use-file-for-fake-video-capture={film}",
            ],
        )
        self.context = self.browser.new_context(
            viewport={"width": 390, "height": 844}, permissions=["camera"]
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page, self.errors = self.context.new_page(), list[Exception]()
        self.page.on("pageerror", lambda error: self.errors.append(error))

    @staticmethod
    def _as_film(picture: Array) -> bytes:
        head = b"YUV4MPEG2 W%d H%d F3:1 Ip A1:1 C420jpeg\nFRAME\n" % SIZE
        return head + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes()

    def sits(self, link: str) -> None:
        self.page.goto(link)
        self.taps("Yes, this is my seat")
        self.taps("Start the camera")

    def part(self, name: str) -> Locator:
        return self.page.locator(f'[data-scanner="{name}"]')

    def taps(self, name: str) -> None:
        self.page.get_by_role("button", name=name).first.click()

    def points_at(self, picture: Array) -> None:
        """Chromium reads its one-frame film afresh for each frame, so this changes it live."""
        picture, self._mark = picture.copy(), next(self._marks)
        picture[:MARK_PX, :MARK_PX] = picture[-MARK_PX:, -MARK_PX:] = self._mark
        with self._film.open("r+b") as film:
            film.write(self._as_film(picture))

    def waits_for_its_picture(self) -> None:
        self.page.wait_for_function(SHOWS, arg=self._mark, polling=100)

    def reads(self, button: str = "shutter") -> None:
        self.waits_for_its_picture()
        self.part(button).click()

    def reply(self) -> tuple[str, str]:
        """Waits for it. "result" or "question", and its words."""
        told = '[data-scanner="result"]:visible, [data-scanner="question"]:visible'
        self.page.locator(told).first.wait_for()
        kind = "question" if self.part("question").is_visible() else "result"
        return kind, self.part(kind).locator("span").inner_text()

    def types(self, title: str) -> None:
        """Into the type-ahead under the question, which must offer it."""
        field = self.part("title").locator("input")
        assert title in field.evaluate("(field) => [...field.list.options].map((x) => x.value)")
        field.fill(title)
        field.press("Enter")


def settle(phone: SeatPhone, showing: Showing, title: str) -> str:
    """Does what the player would about the reply, and says how the showing went."""
    (kind, words), answers = phone.reply(), phone.part("answers").get_by_role("button")
    if showing.is_pack:
        if kind == "result":
            return "whole"
        register = answers.filter(has_text="Register")
        how = "short" if register.count() else "unread"
        (register if register.count() else phone.part("ignore")).click()
    elif kind == "result":
        return "unaided" if words == f"✓ {title}" else "wrong"
    elif answers.all_inner_texts() == [IS_A_PICK]:
        how = "confirmed"
        answers.click()
    else:
        how = "typed"
        print(f"Typed {title}: {words}", flush=True)
        phone.types(title)
    phone.page.locator('#scanner[data-waiting="0"]').wait_for(state="attached")
    return how


def play(
    night: Night,
    phones: Mapping[int, SeatPhone],
    rounds: Sequence[Sequence[Showing]],
    picture: Callable[[Showing], Array],
    with_images: Container[str],
) -> Counter[tuple[str, str]]:
    """Counts what was shown, by how it went."""
    tally: Counter[tuple[str, str]] = Counter()
    for seat, phone in phones.items():
        phone.sits(night.seat_link(seat))
    for showings in rounds:
        for showing in showings:
            phones[showing.seat].points_at(picture(showing))
        for showing in showings:
            phones[showing.seat].reads()
        for showing in showings:
            has_images = all(card in with_images for card in showing.cards)
            what = (
                f"{'Packs' if showing.is_pack else 'Picks'} {'with' if has_images else 'lacking'}"
            )
            how = settle(phones[showing.seat], showing, night.title(showing.cards[0]))
            tally[f"{what} images", how] += 1
    return tally


def run(folder: Path, seed: int) -> bool:
    cubes, token = install_real_cube(), tableside("token", "judge").strip()
    with serving("serve") as (link, _), sync_playwright() as playwright:
        night, began = Night.of_cubes(link, token, cubes), time.monotonic()
        phones = {n: SeatPhone(playwright.chromium, folder / f"{n}.y4m") for n in night.draft.seats}
        rounds = list(night.rounds(seed))
        tally = play(night, phones, rounds, night.real_picture, real_images())
        is_right, view = night.has_right_pools([x for xs in rounds for x in xs]), night.view()
    rows = [(*key, number) for key, number in sorted(tally.items())]
    print_table(f"In {time.monotonic() - began:.0f} s", ["Shown", "Went", "Number"], rows)
    print(f"\nPools right and in order: {is_right}. Pass order: {view['pass_order']}")
    print(f"Findings: {[(x['severity'], x['code']) for x in view['findings']]}")
    picks = Counter({how: n for what, how, n in rows if what == "Picks with images"})
    return (
        is_right
        and picks["unaided"] + picks["confirmed"] >= TARGET * picks.total()
        and not any(how == "wrong" for _, how in tally)
        and not any(finding["severity"] == "violation" for finding in view["findings"])
        and not any(phone.errors for phone in phones.values())
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 1))
