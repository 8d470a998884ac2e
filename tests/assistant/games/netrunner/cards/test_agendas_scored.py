"""What agendas need, what they are worth, and what they do as they are scored or stolen."""

import pytest

ONLY_POINTS = [
    ("Above the Law", 2),
    ("Character Assassination", 2),
    ("elivagar_bifurcation", 1),
    ("Kimberlite Field", 2),
    ("SDS Drone Deployment", 3),
    ("Vanity Project", 4),
    ("Vulnerability Audit", 3),
]


def steal(game, title, server="rd"):
    game.runner.runs(server)
    game.mark()
    game.runner.steals(title)


def is_early(game, title, advancements):
    """Whether scoring it so would be a violation. The score is then taken back."""
    events = list(game.events)
    game.corp.scores(title, advancements)
    found, game.events = game.findings, events
    return ("under-advanced", "violation") in found


@pytest.mark.parametrize(("title", "points"), ONLY_POINTS)
def test_an_agenda_that_touches_no_counter_gives_only_points(game, title, points):
    game.corp.scores(title)
    assert game.changes == {"corp points": points}
    steal(game, title)
    assert game.changes == {"runner points": points}
    assert game.corp.unsure == game.runner.unsure == game.offers() == []


@pytest.mark.parametrize(
    ("title", "points", "changes"),
    [
        ("Artificial Cryptocrash", 2, {"runner credits": -7}),
        ("Azef Protocol", 2, {"runner hand": -2}),
        ("Bellona", 3, {"corp credits": 5}),
        ("Fujii Asset Retrieval", 3, {"runner hand": -2}),
        ("Greenmail", 1, {"corp credits": 2}),
        ("Hostile Takeover", 1, {"corp credits": 7, "corp bad_publicity": 1}),
        ("Luminal Transubstantiation", 2, {"corp clicks": 3}),
        ("melies_city_luxury_line", 3, {"corp clicks": 1}),
        ("Offworld Office", 2, {"corp credits": 7}),
        ("Orbital Superiority", 2, {"runner tags": 1}),
        ("Oracle Thinktank", 1, {}),
        ("The Future is Now", 1, {"corp hand": 1}),
        ("tomorrows_headline", 2, {"runner tags": 1}),
        ("Global Food Initiative", 3, {}),
        ("Project Vacheron", 3, {}),
    ],
)
def test_what_happens_by_itself_on_a_score(game, title, points, changes):
    game.corp.scores(title)
    assert game.changes == {"corp points": points, **changes}
    assert game.corp.unsure == game.runner.unsure == game.offers() == []


@pytest.mark.parametrize(
    ("title", "points", "changes"),
    [
        ("Bellona", 3, {"runner credits": -5}),
        ("NAPD Contract", 2, {"runner credits": -4}),
        ("melies_city_luxury_line", 3, {"runner clicks": -1}),
        ("Clone Retirement", 1, {"corp bad_publicity": 1}),
        ("Witch Hunt", 2, {"corp bad_publicity": 1}),
        ("Fujii Asset Retrieval", 3, {"runner hand": -2}),
        ("Oracle Thinktank", 1, {"runner tags": 1}),
        ("tomorrows_headline", 2, {"runner tags": 1}),
        ("Global Food Initiative", 2, {}),
        ("Let Them Dream", 1, {}),
        ("Hostile Takeover", 1, {}),
        ("Government Takeover", 6, {}),
        ("Salvo Testing", 3, {}),
    ],
)
def test_what_happens_by_itself_on_a_steal(game, title, points, changes):
    steal(game, title)
    assert game.changes == {"runner points": points, **changes}
    assert game.corp.unsure == game.runner.unsure == game.offers() == []


@pytest.mark.parametrize(
    ("title", "words", "changes"),
    [
        ("Post-Truth Dividend", "draw 1", {"corp hand": 1}),
        ("Superconducting Hub", "draw 2", {"corp hand": 2}),
        ("Salvo Testing", "core", {"runner hand": -1, "runner core_damage": 1}),
        (
            "Posted Bounty",
            "forfeit",
            {"corp points": -1, "runner tags": 1, "corp bad_publicity": 1},
        ),
        ("Let Them Dream", "R&D to HQ", {"corp hand": 1}),
        ("Let Them Dream", "Archives to HQ", {"corp hand": 1}),
        ("Let Them Dream", "HQ to R&D", {"corp hand": -1}),
        ("Let Them Dream", "stays", {}),
    ],
)
def test_a_choice_on_a_score(game, title, words, changes):
    game.corp.scores(title)
    assert list(game.changes) == ["corp points"]
    game.mark()
    game.corp.chooses(title, words)
    assert game.changes == changes
    assert game.offers() == []


@pytest.mark.parametrize(
    ("title", "side", "totals", "needs"),
    [
        ("Blood in the Water", "runner", {"hand": 3}, 3),
        ("Freedom of Information", "runner", {"tags": 3}, 1),
        ("Freedom of Information", "runner", {}, 4),
        ("NAPD Contract", "corp", {"bad_publicity": 2}, 6),
        ("Ontological Dependence", "runner", {"core_damage": 2}, 2),
        ("Regulatory Capture", "corp", {"bad_publicity": 1}, 5),
        ("Regulatory Capture", "corp", {"bad_publicity": 5}, 2),
    ],
)
def test_a_requirement_that_changes(game, title, side, totals, needs):
    getattr(game, side).has(**totals)
    assert is_early(game, title, needs - 1)
    assert not is_early(game, title, needs)


@pytest.mark.parametrize(
    ("title", "card", "server", "hand", "deck"),
    [
        ("Architect Deployment Test", "Tollbooth", "hq", 0, -1),
        ("Eminent Domain", "Tollbooth", "hq", 0, -1),
        ("License Acquisition", "Refuge Campaign", "remote1", -1, 0),
    ],
)
def test_a_score_installs_and_rezzes_for_nothing(game, title, card, server, hand, deck):
    game.corp.installs("Ice Wall", "hq")
    game.corp.scores(title)
    game.mark()
    before = game.corp.deck
    game.corp.chooses(title, "install")
    game.corp.installs(card, server, **({"source": "hand"} if hand else {}))
    game.corp.rezzes(card)
    assert game.changes == ({"corp hand": hand} if hand else {})
    assert game.corp.deck == before + deck
    assert game.findings == []


def test_accelerated_beta_test_installs_two_ice_and_trashes_the_third_card(game):
    game.corp.scores("Accelerated Beta Test")
    deck = game.corp.deck
    game.corp.chooses("Accelerated Beta Test", "Install 2")
    for ice in ("Tollbooth", "Enigma"):
        game.corp.installs(ice, "hq")
        game.corp.rezzes(ice)
    assert game.changes == {"corp points": 2}
    assert (game.corp.deck, game.corp.unseen_discards) == (deck - 3, 1)
    assert game.view["permits"] == game.findings == []


def test_breaking_news_gives_two_tags_for_one_turn(game):
    game.runner.has(tags=1)
    game.corp.scores("Breaking News")
    assert game.runner.tags == 3
    game.next_turn()
    assert game.runner.tags == 1
    game.pass_rounds()
    assert game.runner.tags == 1


def test_clone_retirement_removes_bad_publicity_if_there_is_some(game):
    game.corp.scores("Clone Retirement")
    assert game.offers() == []
    game.corp.has(bad_publicity=2)
    game.corp.scores("Clone Retirement")
    game.corp.chooses("Clone Retirement", "bad publicity")
    assert game.corp.bad_publicity == 1


def test_cyberdex_sandbox_pays_for_the_first_purge_of_a_turn(game):
    game.corp.scores("Cyberdex Sandbox")
    game.corp.chooses("Cyberdex Sandbox", "purge")
    assert game.changes == {"corp points": 2, "corp credits": 4}
    game.corp.has(clicks=3)
    game.corp.does("purge")
    assert game.corp.gained_from("Cyberdex Sandbox") == 4
    game.corp.does("purge")
    assert game.corp.gained_from("Cyberdex Sandbox") == 8


def test_the_pet_project_installs_three_cards_for_nothing(game):
    game.corp.scores("director_haas_pet_project")
    game.corp.chooses("director_haas_pet_project", "install")
    game.corp.installs("Enigma", source="hand")
    game.corp.installs("Ice Wall", source="discard")
    game.corp.installs("PAD Campaign", source="hand")
    assert game.changes == {"corp points": 1, "corp hand": -2}
    assert game.view["permits"] == []


def test_eminent_domain_is_used_from_hq_for_five_off(game):
    game.corp.installs("Ice Wall", "hq")
    game.mark()
    game.corp.plays("Eminent Domain")
    game.corp.installs("Tollbooth", "hq")
    game.corp.rezzes("Tollbooth")
    assert game.changes == {"corp clicks": -1, "corp hand": -2, "corp credits": -1 - (1 + 8 - 5)}


def test_slash_and_burn_agriculture_is_used_from_hq(game):
    game.corp.installs("Hostile Takeover")
    game.mark()
    game.corp.plays("Slash and Burn Agriculture")
    assert game.changes == {"corp clicks": -1, "corp hand": -1, "corp credits": -1}
    assert game.counters_on("Hostile Takeover") == {"advancement": 2}


def test_explode_a_palooza_pays_the_corp_as_it_is_stolen(game):
    steal(game, "Explode-a-palooza")
    game.corp.chooses("Explode-a-palooza", "+5")
    assert game.changes == {"runner points": 2, "corp credits": 5}


def test_greenmail_pays_when_the_corp_forfeits_it(game):
    game.corp.scores("Greenmail")
    game.corp.names("Greenmail", "forfeit")
    assert game.changes == {"corp credits": 6}
    steal(game, "Greenmail")
    game.runner.names("Greenmail", "forfeit")
    assert game.changes == {}


def test_hybrid_release_installs_from_archives_at_the_usual_price(game):
    game.corp.installs("Ice Wall", "hq")
    game.corp.scores("Hybrid Release")
    game.corp.chooses("Hybrid Release", "install")
    game.corp.installs("Enigma", "hq")
    assert game.changes == {"corp points": 1, "corp credits": -1}


def test_kingmaking_draws_and_adds_an_agenda_that_is_not_scored(game):
    game.corp.scores("Kingmaking")
    game.corp.chooses("Kingmaking", "draw 3")
    game.corp.send("score", "Hostile Takeover")
    assert game.changes == {"corp points": 3, "corp hand": 2}
    assert game.findings == game.offers() == []


def test_longevity_serum_trashes_from_hq_and_refills_rd(game):
    game.corp.scores("Longevity Serum")
    deck = game.corp.deck
    game.corp.chooses("Longevity Serum", "−4 cards in hand")
    game.corp.chooses("Longevity Serum", "+3 cards in the deck")
    assert game.changes == {"corp points": 2, "corp hand": -4}
    assert (game.corp.deck, game.corp.unseen_discards) == (deck + 3, 1)


def test_mandatory_upgrades_gives_only_the_corp_a_fourth_click(game):
    steal(game, "Mandatory Upgrades")
    game.next_turn()
    assert game.corp.clicks == 3
    game.corp.scores("Mandatory Upgrades")
    game.next_turn()
    assert game.runner.clicks == 4
    game.next_turn()
    assert game.corp.clicks == 4


@pytest.mark.parametrize("first_is_stolen", [False, True])
def test_the_second_megaprix_qualifier_is_worth_two(game, first_is_stolen):
    (game.runner.steals if first_is_stolen else game.corp.scores)("Megaprix Qualifier")
    assert game.corp.points + game.runner.points == 1
    game.corp.scores("Megaprix Qualifier")
    assert game.changes == {"corp points": 2}
    steal(game, "Megaprix Qualifier")
    assert game.changes == {"runner points": 1}


def test_midnight_3_arcology_draws_and_skips_one_discard(game):
    game.corp.scores("Midnight-3 Arcology")
    game.next_turn()
    assert game.corp.hand == 8
    game.pass_rounds()
    assert game.corp.hand == 5


def test_orbital_superiority_does_damage_in_place_of_a_second_tag(game):
    game.runner.has(tags=1)
    game.corp.scores("Orbital Superiority")
    assert game.changes == {"corp points": 2, "runner hand": -4}


def test_philotic_entanglement_counts_stolen_agendas_and_not_points(game):
    steal(game, "Offworld Office")
    game.runner.steals("Hostile Takeover")
    game.corp.scores("Philotic Entanglement")
    assert game.changes == {"corp points": 2, "runner hand": -2}


@pytest.mark.parametrize("title", ["Priority Requisition", "Send a Message"])
def test_a_score_rezzes_one_piece_of_ice_for_nothing(game, title):
    game.corp.installs("Tollbooth", "hq")
    game.corp.scores(title)
    game.corp.rezzes("Tollbooth")
    assert game.changes == {"corp points": 3}
    assert game.findings == game.offers() == []


def test_send_a_message_rezzes_ice_when_it_is_stolen(game):
    game.corp.installs("Tollbooth", "hq")
    steal(game, "Send a Message")
    game.corp.chooses("Send a Message", "rez")
    game.corp.rezzes("Tollbooth")
    assert game.changes == {"runner points": 3}


@pytest.mark.parametrize(("advancements", "points"), [(3, 2), (4, 2), (5, 3), (7, 4)])
def test_project_beale_grows(game, advancements, points):
    game.corp.scores("Project Beale", advancements)
    assert game.changes == {"corp points": points}


def test_project_vacheron_is_worth_nothing_for_four_turns(game):
    steal(game, "Project Vacheron")
    game.pass_rounds(3)
    game.next_turn()
    assert game.runner.points == 0
    game.next_turn()
    assert game.runner.points == 3


def test_project_vacheron_from_archives_counts_at_once(game):
    steal(game, "Project Vacheron", "archives")
    assert game.runner.points == 3


def test_regenesis_adds_an_agenda_from_archives(game):
    game.pass_rounds()
    game.corp.scores("Regenesis")
    game.corp.chooses("Regenesis", "score area")
    game.corp.send("score", "Bellona")
    assert game.changes == {"corp points": 4}
    assert game.findings == []


def test_regenesis_offers_nothing_once_a_card_has_gone_to_archives(game):
    game.corp.plays("Hedge Fund")
    game.corp.scores("Regenesis")
    assert game.offers() == []


def test_salvo_testing_works_for_later_agendas_too(game):
    game.corp.scores("Salvo Testing")
    game.corp.scores("Above the Law")
    game.corp.chooses("Salvo Testing", "core")
    assert game.runner.core_damage == 1


@pytest.mark.parametrize(
    ("bids", "changes"),
    [
        ("Corp 2, Runner 1", {"corp credits": -2, "runner credits": -1, "runner core_damage": 1}),
        ("Corp 0, Runner 0", {}),
    ],
)
def test_see_how_they_run_does_damage_either_way(game, bids, changes):
    game.corp.scores("See How They Run")
    game.corp.chooses("See How They Run", bids)
    assert game.changes == {"corp points": 2, "runner tags": 1, "runner hand": -1, **changes}


def test_sting_counts_the_other_players_copies(game):
    game.runner.has(hand=5)
    game.corp.scores("Sting!")
    assert game.changes["runner hand"] == -1
    game.corp.scores("Sting!")
    assert game.changes["runner hand"] == -1
    steal(game, "Sting!")
    assert game.changes["runner hand"] == -3
    game.runner.has(hand=5)
    game.corp.scores("Sting!")
    assert game.changes["runner hand"] == -2


def test_stoke_the_embers_pays_and_advances_when_scored(game):
    game.corp.installs("Bellona")
    game.corp.scores("Stoke the Embers")
    assert game.changes == {"corp points": 2, "corp credits": 3}
    assert game.counters_on("Bellona") == {"advancement": 1}


def test_stoke_the_embers_offers_nothing_until_it_is_revealed(game):
    game.corp.scores("Hybrid Release")
    game.corp.chooses("Hybrid Release", "install")
    game.corp.installs("Stoke the Embers")
    assert game.offers() == []
    game.mark()
    game.corp.names("Stoke the Embers", "reveal", server="remote1")
    game.corp.chooses("Stoke the Embers", "+2")
    assert game.changes == {"corp credits": 2}
    assert game.counters_on("Stoke the Embers") == {"advancement": 1}


def test_superconducting_hub_raises_the_hand_size(game):
    game.corp.scores("Superconducting Hub")
    assert (game.corp.hand_size, game.runner.hand_size) == (7, 5)


def test_the_future_perfect_is_a_psi_game_unless_it_is_installed(game):
    game.corp.installs("The Future Perfect")
    steal(game, "The Future Perfect", "remote1")
    assert game.offers() == []
    game.runner.runs("rd")
    game.mark()
    game.runner.accesses("The Future Perfect")
    game.corp.chooses("The Future Perfect", "Corp 1, Runner 1")
    game.runner.steals("The Future Perfect")
    assert game.changes == {"corp credits": -1, "runner credits": -1, "runner points": 3}
    assert game.offers() == []


def test_witch_hunt_leaves_exactly_three_tags_once(game):
    game.runner.has(tags=5)
    game.corp.scores("Witch Hunt")
    assert game.changes == {"corp points": 2, "corp bad_publicity": 1}
    game.next_turn()
    assert game.runner.tags == 3
    game.runner.does("remove_tag")
    game.pass_rounds()
    assert game.runner.tags == 2


def test_regenesis_ignores_a_trashed_card_that_went_to_rd(game):
    game.corp.sets_up("Marilyn Campaign")
    game.pass_rounds(4)
    game.corp.chooses("Marilyn Campaign", "deck")
    game.corp.scores("Regenesis")
    game.corp.send("score", "Bellona")
    assert (game.corp.points, game.findings) == (4, [])


def test_forfeiting_posted_bounty_takes_its_choice(game):
    game.corp.scores("Posted Bounty")
    game.corp.names("Posted Bounty", "forfeit")
    assert game.changes == {"runner tags": 1, "corp bad_publicity": 1}
