"""Tables with nothing printed, through the real face reader, hand finder, zones and rules."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from assistant.games.netrunner.play.overhead import ZONES
from assistant.rules.audience import JUDGE
from assistant.sightings.seating import seated
from assistant.sightings.zones import Layout, Zone, ZoneMap
from benchmarks.bare_games import BareGame
from benchmarks.game_video import differences
from benchmarks.live_film import Tap
from scanner.qr.advice import assess
from tests.helpers.cameras import Camera
from tests.helpers.faces import drawn, face_of, install
from tests.helpers.playing import DEMO, Playing
from tests.helpers.waiting import wait_until
from web.demo.lens import Face
from web.demo.stage import TOP, Piece, Stage
from web.games.netrunner.play import demo

HAMMER, BORER, WALLET = (
    DEMO.require(x).id for x in ("Toffee Hammer", "Tunnel Borer", "Found Wallet")
)
HEAP_AT = (345, 200)


def sees(camera, frames):
    for frame in frames:
        camera.frames.put((frame, next(camera.clock) / 10 - 1000))
        wait_until(lambda: camera.frames.qsize() < 4)
    camera.films([frame])


class Rig:
    """A small part of a table, in the Runner's turn."""

    def __init__(self, site):
        install(site.services, [HAMMER, BORER, WALLET])
        game = Playing()
        game.next_turn()
        game.runner.adjusts(credits=20)
        self.site, self.id = site, site.load(game.lines)
        self.stage, self.camera = Stage(10, (700, 500), view_mm=420), Camera(site)
        boxes = {"rig": (0, 0, 0.7, 1), "runner_discard": (0.7, 0, 1, 1)}
        self.camera.worker.draw_zones(Layout(zones={x: Zone("", boxes[x]).outline for x in boxes}))
        self.sees(self.stage.wait(0.8))

    def sees(self, *reels):
        sees(self.camera, (frame for reel in (*reels, self.stage.wait(0.6)) for frame in reel))

    def lay(self, key, card, at):
        self.sees(self.stage.bring(key, Piece(drawn(card), at), TOP))

    def under_a_hand(self, at, **pieces):
        """The hand rests there for two seconds, and these have changed when it leaves."""
        frames = self.stage.pass_over(at, at, TOP, 2)
        sees(self.camera, (next(frames) for _ in range(12)))
        self.stage.pieces |= pieces
        self.sees(frames, self.stage.wait(1))

    @property
    def read(self):
        events = self.site.services.store.tables.get(self.id).events
        asked = [self.camera.question] if self.camera.question else []
        return [event.type for event in events if event.scanned] + asked


@pytest.fixture
def rig(site):
    return Rig(site)


def test_a_card_counts_once_though_it_is_nudged_covered_or_under_tokens(rig):
    rig.lay("first", HAMMER, (100, 200))
    for x in (103, 118):
        rig.under_a_hand((125, 170), first=Piece(drawn(HAMMER), (x, 200)))
    image = face_of(HAMMER).copy()
    for at in ((90, 120), (200, 170), (150, 320)):
        cv2.circle(image, at, 43, (40, 200, 230), -1)
    rig.under_a_hand((135, 170), first=Piece(Face("", "with tokens", image), (118, 200)))
    rig.sees(rig.stage.wait(5))  # until the tokens are part of the table
    assert rig.read == ["install"]
    rig.lay("second", HAMMER, (200, 200))
    assert rig.read == ["install"] * 2


@pytest.mark.parametrize("offset", [(40, 0), (12, 0), (0, 20)])
def test_a_copy_that_is_laid_over_the_first_is_another(rig, offset):
    rig.lay("first", HAMMER, (100, 200))
    rig.lay("second", HAMMER, tuple(np.add((100, 200), offset)))
    assert rig.read == ["install"] * 2


def test_two_copies_that_are_laid_at_once_are_two(rig):
    pair = {str(x): Piece(drawn(HAMMER), (x, 200)) for x in (100, 168)}
    rig.under_a_hand((150, 110), **pair)
    assert rig.read == ["install"] * 2


def test_no_back_peek_or_hand_of_cards_is_read_but_a_card_that_is_turned_over_is(rig):
    stage, overlay = rig.stage, rig.site.public.get(f"/overlay/{rig.id}").text
    rig.sees(stage.bring("card", Piece(None, (100, 200)), TOP), stage.wait(1.5))
    rig.sees(stage.flip("card", drawn(HAMMER), TOP, peek_s=2))
    sees(rig.camera, stage.fan([drawn(BORER), drawn(WALLET)], (220, 110), TOP, 2))
    assert WALLET in [read.card for read in rig.camera.worker.preview[1]]
    assert (rig.read, rig.site.public.get(f"/overlay/{rig.id}").text) == ([], overlay)
    rig.sees(stage.flip("card", drawn(HAMMER), TOP))
    assert rig.read == ["install"]


def test_a_program_is_trashed_onto_its_like_in_a_neat_heap(rig):
    rig.lay("first", HAMMER, (100, 200))
    rig.lay("second", HAMMER, HEAP_AT)
    rig.sees(rig.stage.bring("first", Piece(drawn(HAMMER), (HEAP_AT[0] + 2, HEAP_AT[1])), TOP))
    assert rig.read == ["install", "discard", "trash"]


def test_cards_that_lie_there_when_the_camera_opens_again_are_not_counted_again(rig):
    rig.lay("first", HAMMER, (100, 200))
    rig.lay("event", WALLET, (200, 200))
    rig.site.services.cameras.remove(rig.camera.worker)
    rig.camera = Camera(rig.site)
    rig.sees(rig.stage.wait(1.5))
    rig.lay("second", HAMMER, (30, 200))
    assert rig.read == ["install", "play", "install"]


def test_checking_the_picture_asks_for_no_label_where_faces_are_read(rig):
    url = f"/cameras/{rig.camera.worker.id}/advice"
    assert "No labels or known cards" in rig.site.host.get(url).text
    rig.lay("first", HAMMER, (100, 200))
    page = rig.site.host.get(url).text
    assert ("The picture is good" in page, "1 card known with no label" in page) == (True, True)
    frame, (read,) = rig.camera.worker.preview
    far = assess(frame, [replace(read, corners=read.corners / 2)])
    assert [one.code for one in far.advice] == ["cards-too-small"]


def test_a_short_game_with_the_players_left_and_right_ends_rightly(site):
    cards = demo.labelled(DEMO, demo.DECKS)
    identities = [*map(DEMO.require, demo.IDENTITIES)]
    images = {card.id: face_of(card.id) for card in (*cards.values(), *identities)}
    game = BareGame(identities, cards, images, "left", 176, target=3)
    install(site.services, images)
    table_id, camera, shots = site.load([game.line | {"decks": {}}]), Camera(site), game.play()

    def smaller(frame):
        return cv2.resize(frame, (1440, 810), interpolation=cv2.INTER_AREA)

    camera.films([last := smaller(next(shots))])
    assert "The Corp sits at this side" in site.host.get(f"/tables/{table_id}").text
    site.host.post(f"/cameras/{camera.worker.id}/zones", data={"seating": "left"})
    for shot in shots:
        if isinstance(shot, Tap):
            camera.films([last])
            site.send(table_id, shot.event)
        else:
            camera.frames.put((last := smaller(shot), next(camera.clock) / 10 - 1000))
            wait_until(lambda: camera.frames.qsize() < 4)
    camera.films([last])
    table = site.services.store.tables.get(table_id)
    view, events = table.view(JUDGE), [event.as_json() for event in table.events]
    assert (game.misread(events), differences(view, game.players), view["findings"]) == ([], [], [])
    assert (game.peeks > 0, game.fans > 0, camera.question) == (True, True, None)


@pytest.mark.parametrize(
    ("seating", "corps_left_hand", "runners_left_hand"),
    [
        ("bottom", (0.15, 0.53), (0.97, 0.03)),
        ("top", (0.85, 0.03), (0.03, 0.53)),
        ("left", (0.03, 0.03), (0.97, 0.53)),
        ("right", (0.97, 0.53), (0.03, 0.03)),
    ],
)
def test_every_seating_turns_the_table_and_mirrors_nothing(
    seating, corps_left_hand, runners_left_hand
):
    zones = ZoneMap(ZONES, seated(ZONES, seating, (0, 0, 1, 0.5625), {}))
    assert zones.zone_at(corps_left_hand) == "corp_discard"
    assert zones.zone_at(runners_left_hand) == "runner_score"


def test_four_markers_hold_the_zones_of_a_seating_and_are_followed():
    markers = {1: (0.2, 0.1), 2: (0.2, 0.5), 3: (0.8, 0.5), 4: (0.8, 0.1)}
    zones = ZoneMap(ZONES, seated(ZONES, "left", (0, 0, 1, 0.5625), markers))
    assert [zones.zone_at((x, 0.12)) for x in (0.18, 0.22)] == ["", "corp_discard"]
    for seconds in (0, 1):
        zones.observe({n: (x - 0.05, y) for n, (x, y) in markers.items()}, seconds)
    assert zones.zone_at((0.18, 0.12)) == "corp_discard"


def test_the_play_area_and_the_seating_outlast_each_others_changes(site):
    site.load(Playing().lines)
    camera = Camera(site)
    url, area = (
        f"/cameras/{camera.worker.id}/zones",
        {"left": 20, "top": 5, "right": 80, "bottom": 50},
    )
    assert "gives a picture" in site.host.post(url, data={"seating": "left"}).text
    camera.clears()
    assert "where the players sit" in site.host.post(url, data=area | {"zone": "play area"}).text
    assert site.host.post(url, data={"seating": "under"}).status_code == 422
    for form in ({"seating": "left"}, area | {"zone": "play area"}, {"seating": "right"}):
        site.host.post(url, data=form)
    overhead = camera.worker.overhead
    assert [overhead.map.zone_at((x, 0.48)) for x in (0.78, 0.82)] == ["corp_discard", ""]
    assert not overhead.is_hand_drawn
    site.host.post(url, data=area | {"zone": "remote4"})
    assert (overhead.is_hand_drawn, overhead.map.layout.seating) == (True, "right")
    assert site.services.store.zones.find("Test camera") == overhead.map.layout
