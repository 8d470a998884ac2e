"""A cut's lists are read by those whom the host has chosen, and by nobody else."""

import html
import io
import re

import pytest

from assistant.judging.drafted import draft_event, seat_deck_id
from assistant.store import backups
from tests.helpers import destiny, faces
from tests.helpers.cards import tarball
from tests.helpers.drafting import Drafting
from tests.helpers.forms import Form
from tests.helpers.needs import FIXTURES
from tests.helpers.open_lists import CORP, OWN_CARD, ListsDesk, commentators_link, owners_in
from tests.helpers.routes import requests
from tests.helpers.tournaments import Desk


@pytest.fixture
def desk(site):
    return ListsDesk(site)


def opens(desk, *readers):
    for each in readers:
        desk.post("/lists", to=each, on="yes")


def words_of(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.partition("<main")[2])).split())


def lists_page(desk, name, by=None):
    return desk.page(f"/lists/{desk[name].id}", by or desk.site.public)


def readable(desk, browser, link=None):
    """Whose lists this browser gets by trying every address."""
    homes = [desk.path, *filter(None, [link])]
    ends = ["", *(f"/{number}" for number in desk.event.players)]
    pages = [browser.get(f"{home}/lists{end}").text for home in homes for end in ends]
    names = owners_in("".join(pages))
    assert bool(names) == any(CORP in page for page in pages)
    return names


def test_each_role_reads_only_what_is_open_to_it_before_during_and_after(site, desk):
    other = Desk(site)
    elsewhere = commentators_link(site, other.track(other.pair().tables[0]))
    other.finish_round()
    other.post("/rounds", do="cut", size=2)
    opens(other, "commentators")
    own_link = re.search(r"/commentary/\w+", desk.post("/lists/link", on="yes")["dialog"])[0]
    cut = desk.cut()
    out = next(name for name in OWN_CARD if name not in cut)
    roles = {
        "player": (desk.phone(cut[0]), None),
        "other entrant": (desk.phone(out), None),
        "player elsewhere": (other.phone("A"), None),
        "borrowed seat": (site.seat(desk.track(desk.event.rounds[-1].tables[0]), 1), None),
        "public": (site.public, None),
        "commentator": (site.visitor(), commentators_link(site, desk.swiss_game)),
        "commentator with no table": (site.visitor(), own_link),
        "commentator elsewhere": (site.visitor(), elsewhere),
    }
    commentators = {"commentator", "commentator with no table"}

    def readers():
        read = {role: readable(desk, *visitor) for role, visitor in roles.items()}
        assert all(names in (set(), set(cut)) for names in read.values())
        return {role for role, names in read.items() if names}

    assert readers() == set()
    for to, on, expected in (
        ("players", "yes", {"player"}),
        ("commentators", "yes", {"player", *commentators}),
        ("players", "no", commentators),
        ("everyone", "yes", set(roles)),
        ("", "no", set()),
    ):
        desk.post("/lists", to=to, on=on)
        assert readers() == expected, (to, on)
    assert readable(desk, site.judge) == set(cut)


def test_open_lists_reach_no_other_page(site, desk):
    desk.cut()
    opens(desk, "everyone")
    event_id = desk.event.deck_event
    ids = {"tournament_id": desk.id, "table_id": desk.swiss_game, "event_id": event_id}
    for endpoint, url in requests(site, "GET", **ids):
        with site.public.get(url) as reply:
            assert endpoint == "open_lists.show" or not owners_in(reply.text), url


def test_only_the_host_opens_and_closes_and_only_a_cut(site, desk):
    assert (
        "Make the cut first" in desk.post("/lists", status=422, to="players", on="yes")["message"]
    )
    assert '/lists"' not in desk.page()
    phone = desk.phone(desk.cut()[0])
    assert f'{desk.path}/lists"' in desk.page() and '/lists"' not in desk.page("/me", phone)
    for to in ("", "judges"):
        assert "or everyone" in desk.post("/lists", status=422, to=to, on="yes")["message"]
    opens(desk, "players", "players")
    for browser, status in ((site.judge, 403), (phone, 401), (site.public, 401)):
        desk.post("/lists", browser, status, to="everyone", on="yes")
        desk.post("/lists", browser, status, on="no")
        desk.post("/lists/link", browser, status, on="yes")
    assert desk.event.lists_open_to == ["players"]
    assert "data-post" not in desk.page("/lists", site.judge)


@pytest.mark.parametrize("again", [{"do": "put-back"}, {"do": "cut", "size": 4}])
def test_unpairing_the_cut_closes_its_lists_for_good(site, desk, again):
    cut = desk.cut()
    opens(desk, "everyone")
    desk.finish_round()
    desk.pair()
    desk.post("/rounds", do="take-back")
    assert readable(desk, site.public) == set(cut)
    desk.post("/rounds", do="take-back")
    assert readable(desk, site.public) == set()
    desk.post("/rounds", **again)
    assert desk.event.seeds and readable(desk, site.public) == set()


def test_other_lists_and_a_restore_close_them_but_other_settings_do_not(site, desk, home):
    cut = desk.cut()
    opens(desk, "everyone")
    backups.make(database := home / backups.DATABASE, path := backups.next_path(database, "b"))
    Form(site.host, f"{desk.path}/settings", "minutes").send(name="Finals")
    assert readable(desk, site.public) == set(cut)
    tomorrow = ListsDesk(site).event.deck_event
    Form(site.host, f"{desk.path}/settings", "minutes").send(decks=f"event:{tomorrow}")
    assert readable(desk, site.public) == set()
    assert site.host.post("/care/restore", data={"backup": str(path)}).status_code == 200
    assert readable(desk, site.host) == set(cut) and readable(desk, site.public) == set()


def test_a_list_is_its_cards_by_type_and_nothing_that_a_judge_knows(site, desk):
    name = desk.cut()[0]
    opens(desk, "everyone")
    before = lists_page(desk, name), desk.page("/lists", site.public)
    shown, ice = words_of(before[0]), OWN_CARD[name]
    assert f"Corp: {CORP} 6 cards Ice 5 3× {ice}" in shown
    assert "2× Velvet Rope" in shown and "Operation 1 1× Long Lunch" in shown
    assert "not legal" in desk.page("/players") and "legal" not in "".join(before)

    lists = desk.store.decks.lists
    for key in lists.all(desk.event.deck_event):
        with lists.editing(key) as stored:
            stored.notes, stored.source = ["A note"], "private.txt"
            stored.deck = stored.deck.model_copy(update={"name": "My secret plan"})
        check = site.host.post(f"/checks/of/{key}").json["go_to"]
        site.host.post(f"{check}/tap", data={"title": "Dry Rot"})
        site.host.post(f"{check}/finish", data={"judge": "Head judge", "note": "Marked"})
    assert "Differs" in desk.page("/players")
    assert (lists_page(desk, name), desk.page("/lists", site.public)) == before


def test_readers_get_the_images_and_a_card_without_one_is_drawn(site, desk):
    faces.install(site.services, ["demo_velvet_rope", "demo_dry_rot"])
    name = desk.cut()[0]
    opens(desk, "everyone")
    page = lists_page(desk, name)
    ((image, title),) = set(re.findall(r'<img class="card-face" src="(.+?)" alt="(.+?)"', page))
    assert title == "Velvet Rope" and re.search(r"<h3[^>]*>Long Lunch</h3>", page)
    with site.public.get(image) as reply:
        assert reply.mimetype == "image/jpeg"
    assert site.public.get(f"{desk.path}/lists").headers["Cache-Control"] == "no-store"


def test_a_players_page_leads_to_their_opponents_list_and_says_who_reads_their_own(desk):
    cut = desk.cut()
    corp, runner = desk.names(desk.event.rounds[-1].tables[0])
    phone, out = desk.phone(corp), desk.phone(next(x for x in OWN_CARD if x not in cut))
    opens(desk, "commentators")
    page = desk.page("/me", phone)
    assert "with yours, to the commentators." in page and f"{desk.path}/lists" not in page
    opens(desk, "players")
    link = f'href="{desk.path}/lists/{desk[runner].id}'
    for sides_open, end in ((True, '"'), (False, '#runner"')):
        with desk.store.tournaments.editing(desk.id) as event:
            event.rounds[-1].tables[0].sides_open = sides_open
        assert link + end in desk.page("/me", phone)
    assert "with yours" not in desk.page("/me", out) and "/lists" not in desk.page("", out)
    desk.link(corp)  # the phone is lost
    assert readable(desk, phone) == set()


def test_commentators_find_the_lists_from_any_table_of_the_event_until_their_link_ends(
    wait, site, desk
):
    cut, booth = desk.cut(), site.visitor()
    link = commentators_link(site, desk.swiss_game)
    assert "/lists" not in booth.get(link).text
    opens(desk, "commentators")
    assert f'href="{link}/lists"' in booth.get(link).text
    assert f"/tables/{desk.swiss_game}/stream" in desk.page("/lists")
    assert readable(desk, site.seat(desk.swiss_game, 1), link) == set()
    site.host.post(f"/tables/{desk.swiss_game}/stream/commentary", data={"do": "end"})
    assert readable(desk, booth, link) == set()

    pairing = desk.event.rounds[-1].tables[0]
    link = commentators_link(site, game := desk.track(pairing))
    site.send(game, {"type": "rename", "seat": 1, "name": "On air"})
    wait(10 * 60)
    assert "On air" in booth.get(link).text
    offered = re.findall(rf'href="{link}/lists/(\d+)"', booth.get(link).text)
    assert set(map(int, offered)) == set(pairing.players)
    assert readable(desk, booth, link) == set(cut)
    desk.post("/pairing", do="untrack", pairing=pairing.id)
    assert readable(desk, booth, link) == set() and "/lists" not in booth.get(link).text


def test_a_link_to_the_lists_alone_can_be_replaced_and_ended(site, desk):
    cut = desk.cut()
    opens(desk, "commentators")
    old, new = (
        re.search(r"/commentary/\w+", desk.post("/lists/link", on="yes")["dialog"])[0]
        for _ in range(2)
    )
    assert [readable(desk, site.public, link) for link in (old, new)] == [set(), set(cut)]
    assert site.public.get(new).status_code == 404
    desk.post("/lists/link", on="no")
    assert readable(desk, site.public, new) == set()


def test_lists_follow_a_rename_a_replacement_and_a_removal_and_of_two_neither_shows(site, desk):
    renamed, mended, emptied, doubled = desk.cut()
    opens(desk, "everyone")
    desk.post(f"/players/{desk[renamed].id}", name="<b>Zoë")
    page = lists_page(desk, "<b>Zoë")
    assert owners_in(page) == {renamed} and "&lt;b&gt;Zoë" in page and "<b>Zoë" not in page

    desk.load(mended, f"{CORP}\n3 Revolving Door")
    page = lists_page(desk, mended)
    assert "Revolving Door" in page and not owners_in(page)

    lists, event_id = desk.store.decks.lists, desk.event.deck_event
    corp = {x.player: (key, x) for key, x in lists.all(event_id).items() if x.side == "corp"}
    site.host.post(f"/decks/lists/{corp[emptied][0]}", data={"remove": "yes"})
    lists.add(event_id, corp[mended][1].model_copy(update={"player": doubled}))
    for name in (emptied, doubled):
        page = words_of(lists_page(desk, name))
        assert "Corp No list." in page and "3× Bin Day" in page and "Revolving Door" not in page
    assert f"{doubled} has two Corp lists" in desk.page("/lists")
    assert "two" not in desk.page("/lists", site.public)


def test_an_imported_event_has_only_identities_and_they_are_secret_until_opened(site, desk):
    data = (FIXTURES / "tournaments/cobra_double_sided.json").read_bytes()
    reply = site.host.post("/tournaments/import", data={"file": (io.BytesIO(data), "f.json")})
    desk.path = reply.json["go_to"]
    desk.id = desk.path.rpartition("/")[2]
    desk.post("/rounds", do="cut", size=2)
    identity = "Haas-Bioroid: Precision Design"
    assert identity not in desk.page("/lists", site.public) + lists_page(desk, "Player A")
    opens(desk, "everyone")
    assert f"{identity} Corp · no list" in words_of(desk.page("/lists", site.public))
    assert f"Corp: {identity} No list." in words_of(lists_page(desk, "Player A"))


def test_a_drafted_deck_stays_closed_until_its_pod_is_published(site):
    draft = Drafting()
    draft.plays()
    pod = site.load(draft.lines)
    desk = Desk(site, "double-sided", [], table=pod)
    desk.pair()
    desk.finish_round()
    desk.post("/rounds", do="cut", size=2)
    player, store = desk.event.players[desk.event.seeds[0]], desk.store
    key = seat_deck_id(draft_event(store, pod), player.seat.number, "corp")
    with store.decks.lists.editing(key) as stored:
        stored.deck = stored.deck.model_copy(update={"cards": {"card_b1s1c0": 1}})
    opens(desk, "everyone")
    for browser in (site.public, site.host, site.seat(pod, player.seat.number % 4 + 1)):
        page = lists_page(desk, player.name, browser)
        assert "card_" not in page and "until the host publishes their pod" in page
    assert "until you publish its pod" in desk.page("/lists")
    site.send(pod, {"type": "publish"})
    page = lists_page(desk, player.name)
    assert set(re.findall(r"card_b\w+", page)) == {"card_b1s1c0"} and "may rebuild" in page


def test_in_a_half_draft_a_player_has_only_their_own_side(site):
    desk = Desk(site, "half-draft", "AB")
    for name, side in (("A", "corp"), ("B", "runner")):
        desk.post(f"/players/{desk[name].id}", side=side)
    desk.pair()
    desk.finish_round()
    desk.post("/rounds", do="cut")
    opens(desk, "everyone")
    index = words_of(desk.page("/lists", site.public))
    assert "A seed 1 Corp · no list B seed 2 Runner · no list" in index


def test_a_game_without_sides_has_one_list_and_an_elite_character_is_one_card(
    site, tableside, tmp_path
):
    (tmp_path / "cards.tgz").write_bytes(tarball(destiny.data_files()))
    tableside("cards", "import", "destiny", tmp_path / "cards.tgz")
    desk = Desk(site, "swiss", "AB", decks="format:destiny")
    desk.post("/me/lists", desk.phone("A"), list="2 Pilot\n2 Clone\n1 Desert\n2 Gray Neutral A")
    desk.pair()
    desk.finish_round()
    desk.post("/rounds", do="cut", size=2)
    opens(desk, "everyone")
    page = words_of(lists_page(desk, "A"))
    assert "Deck 2 cards" in page and "Character 3 2× Clone" in page and "1× Pilot (elite)" in page
    assert "Deck No list." in words_of(lists_page(desk, "B"))
