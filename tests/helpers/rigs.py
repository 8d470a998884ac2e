"""Shorthand for tests of the Runner's programs and hardware, in a `RealGame`."""

from tests.helpers.playing import made_up


def ice(kind="barrier", strength=6, subroutines=3):
    text = "\n".join(["[subroutine] End the run."] * subroutines)
    name = f"{kind}_{strength}_{subroutines}".replace(" ", "_")
    return made_up(name, "corp", "ice", text, subtypes=kind.split(), strength=strength, cost=0)


def rig(game, *titles):
    """Installs them, and leaves 4 clicks, 5 cards and 50 credits. Changes count from here."""
    game.turn_of("runner")
    for title in titles:
        game.runner.has(hand=5, clicks=4, credits=50)
        game.runner.installs(title)
    game.runner.has(hand=5, clicks=4, credits=50)
    game.mark()


def protect(game, card, server="hq", rezzed=True):
    game.corp.installs(card, server)
    if rezzed:
        game.runner.runs(server)
        game.corp.rezzes(card)
        game.step("end")


def encounter(game, server="hq"):
    """Of the outermost ice, which is rezzed. Changes count from just before it."""
    game.runner.runs(server)
    game.mark()
    game.step()


def face(game, card, *titles, server="hq"):
    """The Runner installs the cards and encounters the ice, all in one turn."""
    game.corp.installs(card, server)
    rig(game, *titles)
    game.runner.runs(server)
    game.corp.rezzes(card)
    game.mark()


def break_offers(game, title):
    return [label for label in game.offers(title) if label.startswith("break")]


def trash_accessed(game, title="Vending Empire", server="rd"):
    """The default costs 3 to trash. Changes count from the access."""
    game.runner.gets_in(server)
    game.mark()
    game.runner.send("trash", title)


def strength(game, title):
    return game.copy_of(title)["strength"]


def is_sure(game):
    return game.corp.unsure == game.runner.unsure == []


def spends(game, title, words=""):
    """The credits that a break takes from the pool."""
    game.mark()
    game.runner.breaks_with(title, words)
    return -game.changes.get("runner credits", 0)
