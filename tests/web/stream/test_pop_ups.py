"""Card pop-ups, from a camera's pixels to the overlay."""

import re
import threading
from contextlib import closing
from itertools import count

import cv2
import numpy as np
import pytest

from assistant.common.errors import InputError
from assistant.labels.collection import Collection
from assistant.recording.consumer import ScanConsumer
from assistant.store import backups
from scanner.tracking.presence import COVERED_S
from tests.conftest import Site
from tests.helpers.cameras import Computer
from tests.helpers.faces import demo_cards, drawn, install
from tests.helpers.needs import shared
from tests.helpers.pop_ups import (
    HAMMER,
    KNOWN,
    OVERLAY,
    PAGE,
    PROXY,
    ROPE,
    WALL,
    WALLET,
    Streamer,
    small_table,
    title,
)
from web.common.services import Services
from web.demo.images import install_images
from web.demo.lens import Face
from web.demo.pop_ups import Guests
from web.demo.stage import BOTTOM, TOP, Piece, Stage
from web.scanning.face_indexing import Indexer
from web.scanning.manager import ABANDONED_SECONDS
from web.scanning.reports import Receipt

UNKNOWN = "Unknown card: name it"


@pytest.fixture
def streamer(site, wait):
    install(site.services, KNOWN)
    return Streamer(site).starts()


def test_a_card_pops_up_once_however_it_is_nudged_moved_or_covered(streamer, wait):
    stage = streamer.stage
    streamer.lays(ROPE)
    assert streamer.on_air == [ROPE]
    assert "/card-images/" in streamer.site.public.get(OVERLAY).text
    wait(11)
    streamer.lays(ROPE, x=206)
    streamer.lays(ROPE, x=350)
    streamer.films(stage.pass_over((365, 230), (370, 225), BOTTOM, 2), stage.wait(0.5))
    streamer.lays(None, x=350, key="back")
    streamer.waits(0.5)
    streamer.camera.clock = count(next(streamer.camera.clock) + 10 * COVERED_S)
    streamer.waits(0.2)
    streamer.takes("back")
    streamer.waits(1)
    assert (streamer.aired, streamer.on_air) == ([ROPE], [])
    streamer.lays(ROPE, x=80, key="another copy")
    assert (streamer.aired, streamer.on_air) == ([ROPE, ROPE], [ROPE])


def test_a_peek_is_neither_aired_nor_clickable_nor_named_nor_pictured(streamer):
    card = HAMMER
    streamer.lays(None, key="secret")
    peek = list(streamer.stage.flip("secret", drawn(card), BOTTOM, peek_s=7))
    before = streamer.clickable
    streamer.films(peek[:-7])
    assert streamer.camera.worker.preview[1], "the camera does see it"
    assert streamer.clickable.items() <= before.items() and streamer.aired == []
    assert card not in streamer.page and title(card) not in streamer.page
    jpeg = streamer.site.host.get(f"{streamer.path}/preview.jpg").data
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    assert (
        picture[:200].std(axis=(0, 1)).max() < 1
        and picture[340:380, 330:360].std(axis=(0, 1)).max() < 3
    )
    streamer.films(peek[-7:], streamer.stage.wait(1))
    assert streamer.aired == []
    streamer.films(streamer.stage.flip("secret", drawn(card), BOTTOM), streamer.stage.wait(0.5))
    assert list(streamer.clickable) == [title(card)] and streamer.aired == [card]


def test_a_hand_of_cards_is_never_public(streamer):
    fan = streamer.stage.fan([drawn(ROPE), drawn(PROXY), drawn(WALL)], (300, 250), BOTTOM, 7)
    streamer.films(fan)
    assert WALL in [read.card for read in streamer.camera.worker.preview[1]]
    assert (streamer.clickable, streamer.aired) == ({}, [])


def test_cards_laid_quickly_all_get_a_turn_and_any_can_be_taken_off(streamer, wait):
    for place, card in enumerate(KNOWN):
        streamer.lays(card, x=80 + 120 * place)
    assert streamer.on_air == [ROPE, WALL]
    streamer.presses(re.findall(r'data-post="([^"]+)">Drop', streamer.page)[-1])
    streamer.presses("/take-off")
    assert streamer.on_air == []
    wait(4)
    assert streamer.on_air == [HAMMER]
    assert 'data-card="demo_toffee_hammer"' in streamer.site.public.get("/overlay/featured").text


def test_a_click_holds_a_card_up_no_sooner_than_the_video_shows_it(streamer, wait):
    streamer.site.host.post("/stream/timing", data={"delay": 20, "card_seconds": 5})
    streamer.lays(ROPE)
    streamer.presses(streamer.clickable[title(ROPE)])
    wait(19)
    assert streamer.on_air == []
    wait(60)
    assert streamer.on_air == [ROPE]
    streamer.presses(streamer.clickable[title(ROPE)])
    assert streamer.on_air == []
    streamer.takes(ROPE)
    streamer.waits(2)
    assert streamer.clickable == {}
    streamer.presses(f"{streamer.path}/click", 422, laid=ROPE)


def test_a_typed_title_goes_in_the_spotlight_and_a_near_miss_is_asked_about(site):
    streamer = Streamer(site)
    assert site.host.get(f"{PAGE}/titles?card=velv").json == ["Velvet Rope"]
    assert "Did you mean" in streamer.presses("/spotlight", 422, card="velvet rop")["problems"][0]
    streamer.presses("/spotlight", card="velvet rope")
    assert streamer.on_air == [ROPE]
    streamer.presses("/game", game="destiny")
    assert streamer.on_air == []


def test_cards_that_lay_there_first_never_pop_up_and_are_public_only_when_confirmed(site, wait):
    install(site.services, KNOWN)
    streamer = Streamer(site)
    streamer.stage.pieces[ROPE] = Piece(drawn(ROPE), (200, 250))
    streamer.starts().waits(2)
    assert streamer.clickable == {} and title(ROPE) not in streamer.page
    streamer.presses("/run", on="no")
    streamer.lays(WALL, x=350)
    confirm = re.search(r'data-post="([^"]+)">Yes, make', streamer.page)[1]
    streamer.presses("/run", on="yes")
    streamer.presses(confirm, 422)
    streamer.presses("/run", on="no")
    streamer.presses(confirm)
    streamer.waits(0.2)
    streamer.presses("/run", on="yes")
    streamer.waits(0.2)
    assert (set(streamer.clickable), streamer.aired) == ({title(ROPE), title(WALL)}, [])


def test_a_restart_keeps_the_waiting_cards_and_the_public_ones_and_repeats_none(
    streamer, wait, home
):
    streamer.site.host.post("/stream/timing", data={"delay": 30, "card_seconds": 10})
    streamer.lays(ROPE)
    streamer.camera.frames.put(None)
    streamer.site.services.close()
    streamer.stage.pieces[WALL] = Piece(drawn(WALL), (350, 250))  # nobody saw how it came
    with closing(Services.open(home)) as services:
        services.faces.wait("netrunner")
        again = Streamer(Site(services), streamer.stage)
        again.waits(2)
        assert (again.aired, again.on_air, list(again.clickable)) == ([ROPE], [], [title(ROPE)])
        wait(31)
        assert again.on_air == [ROPE]
        again.lays(HAMMER, x=480)
        assert again.aired == [ROPE, HAMMER]
        again.camera.frames.put(None)


def test_an_unknown_card_is_named_once_and_known_from_then_on(site, wait):
    install(site.services, KNOWN)
    streamer = Streamer(site, small_table(fps=30)).starts()
    streamer.lays(PROXY)
    assert streamer.aired == []
    dialog = streamer.presses(streamer.clickable[UNKNOWN])["dialog"]
    assert "data:image/jpeg" in dialog
    streamer.films(streamer.stage.pass_over((215, 230), (220, 225), BOTTOM, 0.1))
    streamer.presses(re.search(r'action="([^"]+)"', dialog)[1], card=title(PROXY))
    assert streamer.on_air == [PROXY]
    streamer.site.services.faces.wait("netrunner")
    streamer.waits(2)
    assert (list(streamer.clickable), streamer.aired) == ([title(PROXY)], [])
    streamer.lays(PROXY, x=350, key="another copy")
    assert streamer.aired == [PROXY]


def test_a_card_whose_image_comes_later_is_unknown_until_then_and_never_pops_up_late(site, wait):
    install(site.services, KNOWN)
    streamer = Streamer(site, small_table(fps=30)).starts()
    streamer.lays(ROPE, x=400)
    streamer.lays(PROXY)
    assert set(streamer.clickable) == {title(ROPE), UNKNOWN}
    streamer.waits(1)
    install(site.services, [PROXY])
    streamer.waits(2)
    assert (set(streamer.clickable), streamer.aired) == ({title(ROPE), title(PROXY)}, [ROPE])


def test_an_unknown_card_that_is_turned_over_where_it_lies_pops_up(site, wait):
    install(site.services, KNOWN)
    streamer = Streamer(site, small_table(fps=30)).starts()
    streamer.lays(PROXY)
    assert UNKNOWN in streamer.clickable
    streamer.films(streamer.stage.flip(PROXY, drawn(ROPE), BOTTOM), streamer.stage.wait(0.5))
    assert streamer.aired == [ROPE]


def test_an_image_that_comes_during_a_peek_puts_nothing_on_air(site, wait):
    install(site.services, KNOWN)
    streamer = Streamer(site).starts()
    streamer.lays(None, key="secret")
    peek = list(streamer.stage.flip("secret", drawn(PROXY), BOTTOM, peek_s=7))
    streamer.films(peek[:20])
    install(site.services, [PROXY])
    streamer.films(peek[20:-7])
    assert PROXY in [read.card for read in streamer.camera.worker.preview[1]]
    assert title(PROXY) not in streamer.page and streamer.aired == []


def test_a_second_copy_pops_up_though_the_first_has_just_been_moved(streamer, wait):
    streamer.lays(ROPE)
    wait(11)
    streamer.lays(ROPE, x=350)
    streamer.lays(ROPE, x=80, key="another copy")
    assert streamer.aired == [ROPE, ROPE]


def test_cards_on_a_pile_pop_up_as_they_are_laid_and_not_as_they_are_uncovered(streamer, wait):
    streamer.lays(ROPE)
    streamer.lays(HAMMER, x=204, y=253)
    wait(11)
    streamer.waits(6)
    streamer.takes(HAMMER)
    streamer.waits(1)
    *_, on_top = streamer.clickable
    assert (streamer.aired, on_top) == ([ROPE, HAMMER], title(ROPE))


@pytest.mark.parametrize("has_image", [False, True])
def test_a_labelled_card_pops_up_once(site, wait, has_image):
    install(site.services, KNOWN if has_image else ())
    streamer = Streamer(site, small_table(width=1152)).starts()
    deck = Collection.named("Deck", "netrunner").holding([demo_cards()[WALLET]])
    site.services.store.collections.add(deck)
    streamer.lays(WALLET, label=deck.labels[0].payload)
    wait(11)
    streamer.lays(WALLET, x=400, label=deck.labels[0].payload)
    assert (streamer.aired, list(streamer.clickable)) == ([WALLET], [title(WALLET)])
    assert deck.labels[0].payload not in streamer.page


def test_another_game_on_another_computers_camera(site, wait):
    card = next(iter(demo_cards("destiny")))
    install(site.services, [card], "destiny")
    computer, stage = Computer(site), small_table()
    computer.reports()
    site.host.post(f"{PAGE}/game", data={"game": "destiny"})
    site.host.post(f"{PAGE}/cameras/{computer.worker.id}?on=yes")
    site.host.post(f"{PAGE}/run?on=yes")
    computer.queue.follow(Receipt(**computer.reports().json))
    piece = Piece(drawn(card, game_id="destiny"), (300, 100), 180)
    for number, frame in enumerate([*stage.wait(1), *stage.bring("", piece, TOP), *stage.wait(1)]):
        computer.queue.see(frame, number / 10)
    computer.reports()
    assert f'data-card="{card}"' in site.public.get(OVERLAY).text
    assert site.host.get(PAGE).text.count('id="laid-') == 1


def test_a_camera_is_not_taken_from_a_draft_under_way(site, draft):
    pick = {"type": "pick", "seat": 1, "label": "b1s1c1"}
    site.load([*draft.lines, pick])
    streamer = Streamer(site)
    assert "under way" in streamer.presses(streamer.path, 422, on="yes")["problems"][0]


def test_a_new_table_or_a_deck_check_gets_the_camera_only_once_it_is_idle(site, draft, wait):
    streamer, manager = Streamer(site).starts(), site.services.cameras
    assert manager.serving(site.load(draft.lines)) == []
    with pytest.raises(InputError, match="pop-ups"):
        manager.lend(streamer.camera.worker, ScanConsumer("1", "a check", [], bool))
    wait(ABANDONED_SECONDS + 1)
    assert manager.serving(site.load(draft.lines)) == [streamer.camera.worker]
    assert streamer.camera.worker.job == "picks"


def test_a_deck_that_is_checked_during_a_pause_stays_private_afterwards(streamer):
    manager, worker = streamer.site.services.cameras, streamer.camera.worker
    streamer.presses("/run", on="no")
    manager.lend(worker, ScanConsumer("1", "a check", [], bool, game="netrunner"))
    streamer.lays(ROPE)
    streamer.presses("/run", on="yes")
    streamer.lays(WALL, x=350)
    manager.lend(worker, None)
    streamer.waits(3)
    assert len(worker.preview[1]) == 2, "the camera does see them"
    assert (streamer.clickable, streamer.aired) == ({}, [])


def test_the_picture_shows_only_while_nothing_goes_on_air(site):
    streamer = Streamer(site).starts()
    assert not site.services.cameras.may_show_picture(streamer.camera.worker)
    streamer.presses("/run", on="no")
    assert site.services.cameras.may_show_picture(streamer.camera.worker)


def test_an_unknown_card_that_is_held_is_neither_clickable_nor_pictured(site):
    """No arm is drawn, as if it had the mat's colour."""
    install(site.services, KNOWN)
    streamer = Streamer(site, small_table(fps=30)).starts()
    frames = []
    for x, y in np.random.default_rng(0).normal((200, 250), 0.5, (60, 2)).tolist():
        streamer.stage.pieces["held"] = Piece(drawn(PROXY), (x, y))
        frames += streamer.stage.wait(0)
    streamer.films(frames)
    assert len(streamer.camera.worker.preview[1]) == 1
    assert streamer.clickable == {}


def test_real_cards_pop_up_in_the_order_laid(site, wait):
    """The images are real, under the demo cards' names."""
    files = sorted(shared("cards/netrunner-images").iterdir())[::60]
    images = dict(zip(demo_cards(), files, strict=False))
    for card, file in images.items():
        site.services.faces.add_image("netrunner", card, "1", file.read_bytes())
    site.services.faces.wait("netrunner")
    streamer, laid = Streamer(site, Stage(10, (1280, 720))).starts(), list(images)[::6]
    faces = (Face("", f"real {card}", cv2.imread(str(images[card]))) for card in laid)
    streamer.films(Guests(streamer.stage, pause_s=0.4).film(faces))
    assert streamer.aired == laid


def test_a_restore_puts_no_card_back_on_air(site, home):
    streamer = Streamer(site)
    streamer.presses("/spotlight", card=title(ROPE))
    site.host.post("/care/backup")
    streamer.presses("/take-off")
    assert site.host.post("/care/restore", data={"backup": str(backups.kept(home)[0])}).json
    assert streamer.on_air == []


def test_the_demos_players_wait_for_the_images_and_its_button_does_not(site, monkeypatch):
    may_finish, faces = threading.Event(), site.services.faces
    monkeypatch.setattr(Indexer, "_progress", lambda *_: may_finish.wait(60))
    site.services.is_demo, site.services.demo_game = True, "netrunner"
    install_images(faces, "netrunner", [demo_cards()[ROPE]])
    for _ in range(2):
        site.host.post("/demo/pop-ups")
    assert len(site.services.cameras.all) == 1 and not faces.is_current("netrunner")
    may_finish.set()
