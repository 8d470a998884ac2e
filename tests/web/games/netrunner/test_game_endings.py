"""What the pages show as a game ends."""

from tests.helpers.playing import Playing, made_up
from tests.helpers.tournaments import Desk
from tests.helpers.typing_cards import Typing

REFILL = made_up("refill", "runner", "event", "Shuffle your heap into your stack. Draw 5 cards.")


def test_no_page_shows_a_winner_until_a_doubtful_flatline_is_confirmed(site):
    game = Playing()
    game.next_turn()
    game.runner.plays(REFILL)
    game.send("damage", kind="net", amount=5)
    table = Typing(site, game)
    signs = ('id="winner"', "Won by", "Corp won", "Game over", "game is over")
    pages = table.all_but_the_corp_see + site.host.get("/").text
    assert [sign for sign in signs if sign in pages] == []
    assert table.tablet.count("Confirm the result</button>") == 2
    assert site.host.get(table.path).text.count("Confirm the result</button>") == 1
    table.taps("corp's half", type="result", winner="corp")
    assert [sign for sign in signs if sign not in table.all_but_the_corp_see] == []


def test_a_tournament_is_proposed_no_result_that_a_card_could_deny(site):
    desk = Desk(site, "double-sided", "AB")
    table_id = desk.track(desk.pair().tables[0])
    site.send(table_id, {"type": "play", "side": "corp", "card": "from_a_newer_set"})
    site.send(table_id, {"type": "adjust", "side": "corp", "counter": "points", "by": 7})
    assert "Tracked: <b>" not in desk.page()
    site.send(table_id, {"type": "result", "winner": "corp"})
    assert "Tracked: <b>" in desk.page()


def test_the_tablet_shows_the_violation_that_won_the_game(site):
    game = Playing(settings={"target": 3})
    game.corp.scores("Second Moon Survey", advancements=4)
    tablet = Typing(site, game).tablet
    assert (tablet.count("The Corp won"), tablet.count("4 advancements, and needs 5")) == (2, 2)


def test_core_damage_is_on_the_overlay_once(site):
    game = Playing()
    game.send("damage", kind="core", amount=1)
    overlay = site.public.get(f"/overlay/{site.load(game.lines)}").text
    assert ("<b>1</b> core damage" in overlay, "</b> damage" in overlay) == (True, False)
