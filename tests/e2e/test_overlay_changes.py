"""The notes that say why a number changed, in a real browser with its clock held."""

import pytest
from playwright.sync_api import expect

from tests.helpers.real_game import RealGame

NOTES = ".air-changes .air-change"
UP_MS = 4000


class Air:
    def __init__(self, site, address, visit, game):
        self.site, self.game, self.table_id = site, game, site.load(game.lines)
        self._sent, self.page = len(game.events), visit("about:blank", width=1920)
        # Only the notes' own timers are held, so that the page stays connected.
        self.page.add_init_script(f"""
            const [start, stop, held] = [setTimeout, clearTimeout, new Map()];
            let last = 0;
            window.setTimeout = (then, ms) =>
                ms === {UP_MS} ? (held.set(--last, then), last) : start(then, ms);
            window.clearTimeout = (timer) => held.delete(timer) || stop(timer);
            window.passTime = () => [...held.values()].forEach((then) => then());
        """)
        self.page.goto(f"{address}/overlay/{self.table_id}")
        expect(self.page.locator("main[data-live=connected]")).to_be_attached()

    def notes(self):
        """Once the overlay has what has been played, which a new name marks the end of."""
        self.game.send("rename", seat=1, name=(mark := f"Mark {len(self.game.events)}"))
        for event in self.game.events[self._sent :]:
            # The table was made before these cards had labels.
            named = {"label": None, "card": self.game.line["labels"].get(event.get("label"))}
            self.site.send(self.table_id, event | named if "label" in event else event)
        self._sent = len(self.game.events)
        expect(self.page.locator("#corp .air-name")).to_have_text(mark)
        return [note.strip() for note in self.page.locator(NOTES).all_text_contents()]

    def passes_time(self):
        self.page.evaluate("passTime()")


@pytest.fixture
def game():
    """More changes have been made than the view lists."""
    game = RealGame()
    game.corp.has(clicks=14, hand=14)
    for _ in range(14):
        game.corp.plays("Petty Invoice")
    return game


@pytest.fixture
def air(site, address, visit, game):
    return Air(site, address, visit, game)


def test_a_note_comes_once_and_goes_with_time_or_an_undo(air, game):
    assert air.notes() == []
    game.runner.plays("Found Wallet")
    assert air.notes() == ["+2 Found Wallet"]
    air.passes_time()
    assert air.notes() == []
    game.runner.plays("Triple Espresso")
    played = len(game.events)
    assert air.notes() == ["+2 Triple Espresso"]
    game.send("void", event=played)
    assert air.notes() == []
    game.runner.plays("Triple Espresso")
    assert air.notes() == ["+2 Triple Espresso"]
    air.page.reload()
    assert air.notes() == []


def test_a_late_answer_shows_its_own_change_and_no_other(air, game):
    game.runner.installs("Periscope Script")
    game.runner.gets_in("rd")
    (choice,) = (offer["event"] for offer in game.view["offers"] if offer["kind"] == "choice")
    game.runner.plays("Found Wallet")
    air.notes()
    air.passes_time()
    game.events.append(choice)
    assert air.notes() == ["+1 Periscope Script"]


@pytest.mark.parametrize("swapped", ["no", "yes"])
def test_a_note_stands_over_its_number_and_a_fourth_waits(site, air, game, swapped):
    site.host.post(f"/tables/{air.table_id}/stream/swap", data={"on": swapped})
    expect(air.page.locator(".swapped")).to_have_count(int(swapped == "yes"))
    game.runner.plays("Triple Espresso")
    air.notes()
    air.page.wait_for_function("() => document.getAnimations().length == 0")
    note, number = (
        air.page.locator(what).bounding_box() for what in (NOTES, "#runner .counters .of-hand b")
    )
    assert note["x"] < number["x"] < note["x"] + note["width"]
    assert number["y"] - 20 < note["y"] + note["height"] <= number["y"] + 1
    for _ in range(3):
        game.runner.plays("Found Wallet")
    assert len(air.notes()) == 3
    air.passes_time()
    assert air.notes() == ["+2 Found Wallet"]
