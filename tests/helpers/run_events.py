"""The ways in which tables enter a run event's successful run, and a board to run at."""

import pytest

AGENDA = "Pop-Up Embassy"


def changed(game):
    """The Runner's clicks, credits and cards in hand."""
    return tuple(game.changes.get(f"runner {total}", 0) for total in ("clicks", "credits", "hand"))


def behind(game, *ice, server="hq", rezzed=True, rig=()):
    """The ice is listed from the inside. The Runner starts afresh."""
    for title in ice:
        game.corp.installs(title, server)
        if rezzed:
            game.runner.runs(server)
            game.corp.rezzes(title)
            game.step("end")
    game.turn_of("runner")
    for title in rig:
        game.runner.installs(title)
    game.runner.has(clicks=4, hand=5, credits=50)
    game.corp.has(credits=50, hand=5)
    game.mark()


def next_action(game):
    """It closes the run, and is then taken out of the count."""
    game.runner.does("credit")
    game.runner.adjusts(clicks=1, credits=-1)


def with_steps(game, server):
    game.runner.makes_a_run(server)


def with_no_steps(game, server):
    game.runner.runs(server)
    with_nothing(game, server)


def with_no_run(game, server):
    game.step("success")
    game.step("end")


def with_nothing(game, server):
    next_action(game)
    if any(offer.startswith("Successful") for offer in game.offers()):
        game.tap(None, "Successful")


def with_a_steal(game, server):
    game.send("steal", AGENDA)
    next_action(game)


EVERY_WAY = pytest.mark.parametrize(
    "gets_in", [with_steps, with_no_steps, with_no_run, with_nothing, with_a_steal]
)
