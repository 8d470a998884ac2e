"""Assets that act when the Runner accesses or trashes them."""

import pytest

ADVANCED_AMBUSHES = [
    ("Aggressive Secretary", {"corp credits": -2}),
    ("Cerebral Overwriter", {"corp credits": -3, "runner hand": -2, "runner core_damage": 2}),
    ("Ghost Branch", {"runner tags": 2}),
    ("Project Junebug", {"corp credits": -1, "runner hand": -4}),
    ("Shattered Remains", {"corp credits": -1}),
]
PAID_AMBUSHES = [
    ("Behold!", {"corp credits": -4, "runner tags": 2}),
    ("Byte!", {"corp credits": -4, "runner tags": 1, "runner hand": -3}),
    ("Snare!", {"corp credits": -4, "runner tags": 1, "runner hand": -3}),
]


def access(game, title, server):
    game.runner.runs(server)
    game.mark()
    game.runner.accesses(title)


def access_installed(game, title, advancements=0):
    game.corp.installs(title)
    game.corp.advances(times=advancements)
    access(game, title, "remote1")


def trash(game, title, server="remote1"):
    game.runner.runs(server)
    game.mark()
    game.runner.names(title, "trash")


@pytest.mark.parametrize(("title", "changes"), ADVANCED_AMBUSHES)
def test_an_advanced_ambush_is_the_corps_choice(game, title, changes):
    access_installed(game, title, advancements=2)
    assert game.changes == {}
    game.corp.chooses(title)
    assert game.changes == changes


@pytest.mark.parametrize("title", [title for title, _ in ADVANCED_AMBUSHES])
def test_an_advanced_ambush_does_nothing_from_hq_or_once_it_is_trashed(game, title):
    access_installed(game, title, advancements=2)
    game.runner.names(title, "trash")
    game.runner.gets_in("archives")
    assert game.offers() == []
    access(game, title, "hq")
    assert game.offers() == []


@pytest.mark.parametrize("title", ["Snare!", "Project Junebug", "Urtica Cipher", "Psychic Field"])
def test_an_ambush_gives_no_sign_until_it_is_shown(game, title):
    game.corp.installs(title)
    game.put_on(title, advancement=1)
    game.runner.gets_in("remote1")
    assert game.offers() == game.card_lines == game.runner.unsure == []


@pytest.mark.parametrize(("title", "changes"), PAID_AMBUSHES)
def test_a_paid_ambush_works_anywhere_but_in_archives(game, title, changes):
    access(game, title, "archives")
    assert game.offers() == []
    access(game, title, "rd")
    game.corp.chooses(title, "−4")
    assert game.changes == changes
    game.corp.has(credits=3)
    access(game, title, "hq")
    assert game.offers() == []


def test_a_snare_that_is_shown_and_then_trashed_fires_once(game):
    access_installed(game, "Snare!")
    game.runner.names("Snare!", "trash")
    game.corp.chooses("Snare!", "−4")
    assert (game.runner.hand, game.offers()) == (2, [])


@pytest.mark.parametrize(
    ("title", "changes"),
    [("Chekist Scion", {"runner tags": 3}), ("Urtica Cipher", {"runner hand": -4})],
)
def test_an_ambush_that_fires_by_itself_while_installed(game, title, changes):
    access_installed(game, title, advancements=2)
    assert game.changes == changes
    game.runner.names(title, "trash")
    for server in ("archives", "hq"):
        access(game, title, server)
        assert game.changes == {}


@pytest.mark.parametrize("server", ["rd", "archives"])
@pytest.mark.parametrize(
    ("title", "tags", "changes"),
    [
        ("Esca", 0, {"runner credits": -1}),
        ("Esca", 1, {"runner credits": -1, "runner hand": -1}),
        ("Shock!", 0, {"runner hand": -1}),
    ],
)
def test_an_ambush_that_fires_anywhere(game, server, title, tags, changes):
    game.runner.has(tags=tags)
    access(game, title, server)
    assert game.changes == changes


@pytest.mark.parametrize(
    ("title", "words", "changes"),
    [
        ("News Team", "tags", {"runner tags": 2}),
        ("News Team", "score area", {"runner points": -1}),
        ("Nightmare Archive", "core damage", {"runner hand": -1, "runner core_damage": 1}),
        ("Nightmare Archive", "score area", {"runner points": -1}),
    ],
)
def test_the_runner_suffers_or_takes_a_negative_point(game, title, words, changes):
    access_installed(game, title)
    game.runner.chooses(title, words)
    assert game.changes == changes
    assert game.runner.unsure == []


@pytest.mark.parametrize(
    ("words", "changes"), [("net", {"runner hand": -3}), ("score area", {"runner points": -1})]
)
def test_shi_kyu_is_as_strong_as_the_corp_pays_for(game, words, changes):
    access_installed(game, "shi_kyu")
    game.corp.chooses("shi_kyu", "−3 credits")
    game.runner.chooses("shi_kyu", words)
    assert game.changes == {"corp credits": -3, **changes}


def test_shi_kyu_asks_nothing_in_rd_or_of_a_corp_with_no_credits(game):
    access(game, "shi_kyu", "rd")
    assert game.offers() == []
    game.corp.has(credits=0)
    access(game, "shi_kyu", "hq")
    assert game.offers() == []


@pytest.mark.parametrize(("bids", "grip"), [("Corp 1, Runner 0", 0), ("Corp 1, Runner 1", 5)])
def test_psychic_field_empties_the_grip_if_the_bids_differ(game, bids, grip):
    access_installed(game, "Psychic Field")
    game.corp.chooses("Psychic Field", bids)
    assert (game.runner.hand, game.corp.credits, game.view["winner"]) == (grip, 49, None)
    access(game, "Psychic Field", "hq")
    assert game.offers() == []


def test_psychic_field_fires_when_it_is_exposed(game):
    game.corp.installs("Psychic Field")
    game.next_turn()
    game.corp.names("Psychic Field", "reveal", server="remote1")
    game.corp.chooses("Psychic Field", "Corp 0, Runner 2")
    assert (game.runner.hand, game.runner.credits) == (0, 48)


@pytest.mark.parametrize(
    ("title", "changes"),
    [("Calvin B4L3Y", {"corp hand": 2}), ("Nanoetching Matrix", {"corp credits": 2})],
)
def test_a_rezzed_asset_makes_up_for_being_trashed(game, title, changes):
    game.corp.sets_up(title)
    game.corp.installs(title, "remote2")
    trash(game, title)
    game.corp.chooses(title, "2")
    assert game.changes == {"runner credits": -3, **changes}
    trash(game, title, "remote2")
    assert game.offers() == []


def test_vaporframe_fabricator_installs_a_card_as_it_is_trashed(game):
    game.corp.installs("Ice Wall", "hq")
    game.corp.sets_up("Vaporframe Fabricator")
    trash(game, "Vaporframe Fabricator")
    game.corp.chooses("Vaporframe Fabricator", "install")
    game.corp.installs("Enigma", "hq")
    assert game.changes == {"runner credits": -3, "corp hand": -1}


@pytest.mark.parametrize(("points", "tags"), [(1, 0), (2, 1)])
def test_public_access_plaza_tags_at_threat_two(game, points, tags):
    game.corp.has(points=points)
    game.corp.sets_up("Public Access Plaza")
    trash(game, "Public Access Plaza")
    assert game.runner.tags == tags


@pytest.mark.parametrize("server", ["remote1", "rd"])
@pytest.mark.parametrize(
    ("title", "cost"), [("Director Haas", 5), ("The Board", 7), ("Victoria Jenkins", 5)]
)
def test_a_trashed_executive_is_worth_two_points(game, title, cost, server):
    if server == "remote1":
        game.corp.sets_up(title)
    trash(game, title, server)
    assert game.changes == {"runner credits": -cost, "runner points": 2}
    assert game.corp.pile == []
    assert (game.corp.clicks_a_turn, game.runner.clicks_a_turn) == (3, 4)


def test_an_executive_that_the_corp_trashes_is_worth_nothing(game):
    game.corp.sets_up("Director Haas")
    game.corp.names("Director Haas", "trash")
    assert (game.runner.points, game.corp.pile) == (0, ["Director Haas"])


def test_franchise_city_is_scored_when_an_agenda_is_accessed(game):
    game.corp.sets_up("Franchise City")
    access(game, "PAD Campaign", "rd")
    assert game.corp.points == 0
    game.runner.steals("Offworld Office")
    game.runner.steals("Offworld Office")
    assert (game.corp.points, game.runner.points) == (1, 4)


def test_hostile_architecture_punishes_the_first_installed_card_of_a_turn(game):
    game.corp.sets_up("Hostile Architecture", "remote2")
    game.corp.installs("PAD Campaign")
    trash(game, "Adonis Campaign", "rd")
    assert game.runner.hand == 5
    trash(game, "PAD Campaign")
    assert game.runner.hand == 3
    trash(game, "Hostile Architecture", "remote2")
    assert game.runner.hand == 3


def test_hostile_architecture_punishes_its_own_trashing(game):
    game.corp.sets_up("Hostile Architecture")
    trash(game, "Hostile Architecture")
    assert game.changes == {"runner credits": -4, "runner hand": -2}


def test_marilyn_campaign_may_go_back_to_rd_when_the_runner_trashes_it(game):
    game.corp.sets_up("Marilyn Campaign")
    trash(game, "Marilyn Campaign")
    deck = game.corp.deck
    game.corp.chooses("Marilyn Campaign", "deck")
    assert (game.corp.deck, game.corp.pile) == (deck + 1, [])


@pytest.mark.parametrize(("server", "hand", "deck"), [("hq", -1, 0), ("rd", 0, -1)])
@pytest.mark.parametrize(
    ("title", "words"), [("News Team", "score area"), ("Nightmare Archive", "core damage")]
)
def test_an_ambush_that_leaves_is_counted_out(game, title, words, server, hand, deck):
    game.runner.runs(server)
    before = game.corp.hand, game.corp.deck
    game.runner.accesses(title)
    game.runner.chooses(title, words)
    assert (game.corp.hand, game.corp.deck) == (before[0] + hand, before[1] + deck)
