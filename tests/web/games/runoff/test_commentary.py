"""What commentators see of a game of Runoff."""

from tests.helpers.runoff import Playing
from tests.web.stream.test_commentary import MINUTE, Booth


def test_commentators_get_the_servers_and_the_hands_with_nothing_to_press(site, wait):
    game = Playing()
    booth = Booth(site, site.load(game.lines))
    game.holds("Hitchhiker")
    game.draws("Container Stack")
    for event in game.lines[1:]:
        booth.happens(**event)
    assert "Hitchhiker" not in booth.page.text
    wait(10 * MINUTE)
    drawing = booth.page.text.partition("<h2>Latest")[0]
    assert "Hitchhiker" in drawing.partition('id="hand-1"')[2]
    assert "Container Stack" in drawing.partition('id="server-meridian_freight-1"')[2]
    assert "data-post" not in drawing
