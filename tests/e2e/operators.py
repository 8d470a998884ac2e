"""Enters a Netrunner game as people do: by keys and clicks at the desk, or by a tablet's taps."""

from playwright.sync_api import expect

from assistant.common.words import normalise

KEYS = {"hq": "h", "rd": "r", "archives": "a"}
TITLES = {"hq": "HQ", "rd": "R&D", "archives": "Archives"}
# Whatever can be pressed, and lies outside the window or is cut off by something that scrolls.
OUT_OF_SIGHT = """() => {
  const page = document.documentElement, found = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page");
  const within = document.querySelector("#menu[open]") ?? document.querySelector("main");
  for (const button of within.querySelectorAll("[data-move], [data-menu], [data-title]")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const isShown = (part) => button.contains(document.elementFromPoint(x + width / 2, y + part));
    if (!button.closest("[hidden]") && !(isShown(3) && isShown(height - 3))) {
      found.push(button.title || button.innerText);
    }
  }
  return found;
}"""


class Operator:
    def __init__(self, page):
        self.page, self.menu, self.presses = page, page.locator("#menu"), 0
        expect(page.locator("main[data-live=connected]")).to_be_attached()

    def settle(self):
        self.page.wait_for_selector("body:not([data-busy])")

    def out_of_sight(self):
        return self.page.evaluate(OUT_OF_SIGHT)

    def click(self, locator):
        self.presses += 1
        locator.click()
        self.settle()

    def total(self, side, counter):
        return self.page.locator(f"#{side}-totals [data-counter={counter}]")

    def opens(self, place):
        """Such as "hq ice 0" or "runner rig 2"."""
        self.click(self.page.locator(f'main [data-at="{place}"]'))

    def picks(self, words):
        self.click(self.menu.locator(".items button", has_text=words).first)

    def prompt(self, side, words):
        return self.prompts(side).locator("button", has_text=words).first

    def letters_for(self, title):
        """Types until it is listed, and gives its option."""
        titles = self.menu.locator("#titles:not([aria-busy])")
        option = titles.locator("button", has=self.page.get_by_text(title, exact=True))
        for typed, letter in enumerate(normalise(title), 1):
            self.types(letter)
            titles.wait_for()
            if typed > 1 and option.count():
                return option
        raise AssertionError(f"{title} was never suggested")

    def verb(self, label):
        if label:
            self.click(self.menu.get_by_role("radio", name=label, exact=True))


class AtTheDesk(Operator):
    def keys(self, *keys):
        for key in keys:
            self.presses += 1
            self.page.keyboard.press(key)
        self.settle()

    def types(self, text):
        self.keys(*text)

    def prompts(self, side):
        return self.page.locator("#all-prompts")

    def does(self, side, action):
        self.keys({"Credit": "c", "Draw": "d", "End turn": "e", "Remove tag": "t"}[action])

    def answers(self, side, words):
        """By the key that is shown on it."""
        button = self.prompt(side, words)
        shown = button.locator("kbd").inner_text()
        self.keys(shown.replace("⇧", "Shift+") if "⇧" in shown else shown.lower())

    def names(self, title):
        option = self.letters_for(title)
        while option.get_attribute("aria-selected") != "true":
            self.keys("ArrowDown")
        self.keys("Enter")

    def plays(self, side, title, verb=""):
        self.keys("/")
        self.verb(verb)
        self.names(title)

    def turns_up(self, place, title):
        self.opens(place)
        self.names(title)

    def _by_server(self, server, words, shift=""):
        key = KEYS.get(server, server.removeprefix("remote"))
        if len(key) == 1 and words != "Install":
            self.keys(shift + key)
        else:
            self.click(self.page.locator(f"#server-{server} .plate"))
            self.picks(f"{words} a" if words == "Install" else words)

    def installs(self, server, slot):
        if server == "new":
            self.keys("n" if slot == "root" else "Shift+N")
        elif slot == "ice":
            self._by_server(server, "Install ice", "Shift+")
        else:
            self._by_server(server, "Install")

    def advances(self, server):
        self._by_server(server, "Advance")

    def runs(self, server):
        self._by_server(server, "Run")

    def counts(self, side, counter, typed):
        self.click(self.total(side, counter))
        self.keys(*typed, "Enter")


class OnTheTablet(Operator):
    def half(self, side):
        return self.page.locator(f"#{side}-controls")

    def types(self, text):
        for letter in text:
            self.click(self.menu.locator(f'[data-letter="{letter}"]'))

    def prompts(self, side):
        return self.page.locator(f"#{side}-prompts")

    def does(self, side, action):
        self.click(self.half(side).locator(".moves").get_by_role("button", name=action, exact=True))

    def answers(self, side, words):
        self.click(self.prompt(side, words))

    def names(self, title):
        self.click(self.letters_for(title))

    def plays(self, side, title, verb=""):
        self.does(side, "Play…")
        self.verb(verb)
        self.names(title)

    def turns_up(self, place, title):
        self.opens(place)
        self.picks("it…")
        self.names(title)

    def installs(self, server, slot):
        if server == "new":
            self.click(self.page.locator(f"#new-remote .{slot}s button"))
        else:
            self.click(self.page.locator(f"#server-{server} .plate"))
            self.picks("Install ice" if slot == "ice" else "Install a")

    def advances(self, server):
        self.click(self.page.locator(f"#server-{server} .plate"))
        self.picks("Advance")

    def runs(self, server):
        self.does("runner", f"Run {TITLES.get(server, 'a remote…')}")
        if server not in TITLES:
            name = f"Remote {server.removeprefix('remote')}"
            self.click(self.menu.get_by_role("button", name=name, exact=True))

    def counts(self, side, counter, typed):
        self.click(self.total(side, counter))
        self.types(typed)
        self.click(self.menu.get_by_role("button", name="Set"))
