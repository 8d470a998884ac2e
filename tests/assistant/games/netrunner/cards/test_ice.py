"""What ice costs, what rezzing it does, how strong it is, and its paid abilities."""

import pytest

ONE_POINT, TWO_POINTS = "Pop-Up Embassy", "Tidal Data Farm"


def rezzed(game, *titles, server="rd"):
    """As a run would leave them."""
    for title in titles:
        game.runner.meets(title, server)
        game.step("end")


def strength(game, title):
    return game.copy_of(title)["strength"]


def subroutines(game):
    return sum("subroutine" in offer["event"] for offer in game.view["offers"])


def choices(game, title):
    game_offers = [offer for offer in game.view["offers"] if offer["text"].startswith(title)]
    return [offer["label"] for offer in game_offers if offer["kind"] in ("choice", "question")]


@pytest.mark.parametrize(
    ("ice", "cost", "besides"),
    [
        ("Checkpoint", 4, {"corp bad_publicity": 1}),
        ("Fenris", 4, {"corp bad_publicity": 1}),
        ("Grim", 5, {"corp bad_publicity": 1}),
        ("Grubber", 5, {"corp bad_publicity": 1}),
        ("Piranhas", 5, {"corp bad_publicity": 1}),
        ("Shinobi", 7, {"corp bad_publicity": 1}),
        ("Trebuchet", 7, {"corp bad_publicity": 1}),
        ("Valentão", 5, {"corp bad_publicity": 1}),
        ("Ping", 2, {"runner tags": 1}),
        ("Pulse", 3, {"runner clicks": -1}),
        ("IQ", 5, {}),
        *[(ice, 3, {}) for ice in ("Afshar", "Bloop", "Bumi 1.0")],
        *[(ice, 4, {}) for ice in ("Anvil", "Guard", "Sorocaban Blade")],
        *[(ice, 5, {}) for ice in ("Hákarl 1.0", "Lotus Field")],
        ("Kessleroid", 2, {}),
        ("Vertigo", 1, {}),
    ],
)
def test_what_a_rez_changes(game, ice, cost, besides):
    game.runner.meets(ice)
    assert game.changes == {"corp credits": -cost, **besides}
    assert game.corp.unsure == game.runner.unsure == []


@pytest.mark.parametrize(
    "ice",
    ["Anemone", "Hafrún", "Klevetnik", "Ping", "Pulse", "Stavka", "Unsmiling Tsarevna", "Wave"],
)
def test_a_rez_outside_a_run_does_nothing_more(game, ice):
    game.corp.sets_up("PAD Campaign")
    game.corp.installs(ice, "hq")
    game.mark()
    game.corp.rezzes(ice, paid=0)
    assert (game.changes, choices(game, ice)) == ({}, [])


@pytest.mark.parametrize(
    ("ice", "words", "changes"),
    [
        ("Anemone", "2 net", {"corp hand": -1, "runner hand": -2}),
        ("Hafrún", "can't break", {"corp hand": -1}),
        ("Klevetnik", "+2 credits", {"runner credits": 2}),
        ("Unsmiling Tsarevna", "+2 credits", {"runner credits": 2}),
        ("Wave", "+1 card", {"corp hand": 1}),
    ],
)
def test_a_choice_on_rezzing_in_a_run(game, ice, words, changes):
    game.runner.meets(ice)
    game.mark()
    game.corp.chooses(ice, words)
    assert game.changes == changes


def test_anemone_needs_a_card_in_hq(game):
    game.corp.has(hand=1)
    game.runner.meets("Anemone")
    assert choices(game, "Anemone") == []


def test_grubber_on_a_remote_gives_no_bad_publicity(game):
    game.runner.meets("Grubber", "remote1")
    assert game.changes == {"corp credits": -5}


@pytest.mark.parametrize("ice", ["Piranhas", "Valentão"])
def test_a_tag_may_pay_for_the_rez(game, ice):
    game.runner.has(tags=1)
    game.runner.meets(ice)
    game.corp.chooses(ice, "−1 tag")
    assert game.changes == {"corp credits": -5, "runner tags": -1}


def test_ablative_barrier_installs_a_card_at_threat_3(game):
    game.runner.meets("Ablative Barrier", "rd")
    assert choices(game, "Ablative Barrier") == []
    game.step("end")
    game.corp.send("trash", server="rd", slot="ice", index=0)
    game.corp.has(points=3)
    game.runner.meets("Ablative Barrier")
    game.corp.chooses("Ablative Barrier", "install")
    game.corp.installs("PAD Campaign", source="hand")
    assert game.changes == {"corp credits": -2, "corp hand": -1}
    assert game.view["run"]["server"] == "hq"


def test_archer_costs_an_agenda(game):
    game.corp.scores(ONE_POINT)
    game.runner.meets("Archer")
    assert game.changes == {"corp credits": -4, "corp points": -1}


@pytest.mark.parametrize("forfeit_is_first", [True, False])
@pytest.mark.parametrize("ice", ["Archer", "Biawak"])
def test_a_forfeit_that_is_entered_counts_once(game, ice, forfeit_is_first):
    game.corp.scores(ONE_POINT)
    game.corp.scores(TWO_POINTS)
    game.corp.installs(ice, "hq")
    game.corp.has(credits=4)
    game.runner.runs()
    moves = [lambda: game.corp.names(ONE_POINT, "forfeit"), lambda: game.corp.rezzes(ice)]
    for move in moves if forfeit_is_first else reversed(moves):
        move()
    assert (game.corp.points, game.corp.credits, game.findings) == (2, 0, [])
    assert game.corp.unsure == []


@pytest.mark.parametrize(
    ("words", "changes"),
    [("forfeit", {"corp credits": -4, "corp points": -1}), ("in full", {"corp credits": -14})],
)
def test_biawak_is_paid_for_in_either_way(game, words, changes):
    game.corp.scores(ONE_POINT)
    game.runner.meets("Biawak")
    assert "credits" in game.corp.unsure
    game.corp.chooses("Biawak", words)
    assert game.changes == changes


@pytest.mark.parametrize(("second", "points"), [("Archer", 0), ("Biawak", 1)])
def test_one_forfeit_pays_for_one_rez(game, second, points):
    game.corp.scores(ONE_POINT)
    game.corp.scores(TWO_POINTS)
    game.corp.installs(second, "hq")
    game.corp.installs("Archer", "rd")
    game.runner.runs("rd")
    game.corp.names(TWO_POINTS, "forfeit")
    game.corp.names("Archer", "rez", server="rd")
    game.runner.runs()
    game.corp.names(second, "rez", server="hq")
    if second == "Biawak":
        game.corp.chooses("Biawak", "in full")
    assert game.corp.points == points


def test_a_forfeit_after_the_rez_pays_for_that_rez_only(game):
    game.corp.scores("Pop-Up Embassy")
    game.corp.scores("Tidal Data Farm")
    game.corp.installs("Archer", "hq")
    game.runner.meets("Archer", "rd")
    game.corp.names("Tidal Data Farm", "forfeit")
    game.runner.runs("hq")
    game.corp.names("Archer", "rez", server="hq")
    assert game.corp.points == 0


def test_draco_buys_strength(game):
    game.runner.meets("Dracō")
    game.corp.chooses("Dracō", "−3 credits")
    assert (game.changes, strength(game, "Dracō")) == ({"corp credits": -4}, 3)


def test_flyswatter_purges(game):
    rezzed(game, "Sandstone")
    game.runner.meets("Flyswatter")
    assert game.counters_on("Sandstone") == {}


def test_ivik_is_cheaper_for_rezzed_code_gates(game):
    rezzed(game, "Enigma", "Ice Wall")
    game.corp.installs("Quandary", "archives")
    game.runner.meets("Ivik")
    assert game.changes == {"corp credits": -6}


def test_reverb_is_cheaper_for_other_unrezzed_ice(game):
    rezzed(game, "Enigma")
    game.corp.installs("Quandary", "archives")
    game.corp.installs("PAD Campaign")
    game.runner.meets("Reverb")
    assert game.changes == {"corp credits": -3}


@pytest.mark.parametrize(("advancements", "changes"), [(2, {"corp credits": -9}), (6, {})])
def test_orion_is_cheaper_for_advancements(game, advancements, changes):
    game.corp.installs("Orion", "hq")
    game.put_on("Orion", advancement=advancements)
    game.runner.runs()
    game.mark()
    game.corp.rezzes("Orion")
    assert game.changes == changes


def test_logjam_counts_the_types_in_archives(game):
    game.corp.plays("Hedge Fund")
    game.corp.plays("Hedge Fund")
    game.corp.send("discard", "Enigma")
    game.runner.meets("Logjam")
    assert (game.counters_on("Logjam"), strength(game, "Logjam")) == ({"advancement": 3}, 3)


def test_klevetnik_blanks_a_resource_until_the_runners_next_turn(game):
    game.runner.installs("DreamNet")
    game.runner.meets("Klevetnik")
    game.corp.chooses("Klevetnik", "+2 credits")
    game.step("success")
    assert game.runner.hand == 4
    game.pass_rounds()
    game.runner.gets_in("rd")
    assert game.runner.hand == 5


def test_magnet_takes_a_trojan_and_blanks_it(game):
    rezzed(game, "Ice Wall")
    game.runner.installs("Botulus")
    rezzed(game, "Magnet", server="hq")
    assert game.copy_of("Botulus")["host"] == {"area": "ice", "owner": "hq", "index": 0}
    counters = game.counters_on("Botulus")
    game.pass_rounds()
    assert game.counters_on("Botulus") == counters


def test_stavka_is_stronger_for_the_run(game):
    game.corp.installs("PAD Campaign")
    game.runner.meets("Stavka")
    game.corp.chooses("Stavka", "+5")
    assert strength(game, "Stavka") == 7
    game.step("end")
    assert strength(game, "Stavka") == 2


def test_stavka_needs_another_card(game):
    game.runner.meets("Stavka")
    assert choices(game, "Stavka") == []


def test_tmi_is_derezzed_if_its_trace_fails(game):
    game.runner.meets("TMI")
    game.send("trace", base=2, runner=2)
    assert game.changes == {"corp credits": -3, "runner credits": -2}
    assert not game.copy_of("TMI")["faceup"]
    assert game.offers("TMI") == []


@pytest.mark.parametrize("ice", ["Chimera", "Lycian Multi-Munition"])
def test_ice_that_chooses_its_subtype_until_the_turn_ends(game, ice):
    game.runner.installs("Toffee Hammer")
    game.runner.meets(ice)
    assert game.offers("Toffee Hammer")
    game.next_turn()
    assert not game.copy_of(ice)["faceup"]


def test_mother_goddess_needs_other_ice_for_a_subtype(game):
    game.runner.installs("Toffee Hammer")
    game.runner.meets("Mother Goddess")
    assert game.offers("Toffee Hammer") == []
    rezzed(game, "Enigma")
    game.runner.runs()
    assert game.offers("Toffee Hammer") == []
    rezzed(game, "Ice Wall")
    game.runner.runs()
    assert game.offers("Toffee Hammer")


@pytest.mark.parametrize(("advancements", "is_barrier"), [(0, False), (1, True), (2, False)])
def test_wendigo_is_a_barrier_on_odd_advancements(game, advancements, is_barrier):
    game.runner.installs("Toffee Hammer")
    game.runner.meets("Wendigo")
    game.put_on("Wendigo", advancement=advancements)
    assert bool(game.offers("Toffee Hammer")) == is_barrier


@pytest.mark.parametrize(
    ("ice", "with_two", "with_three"),
    [
        ("Akhet", 2, 5),
        ("Colossus", 6, 7),
        ("Fire Wall", 7, 8),
        ("Hadrian's Wall", 9, 10),
        ("Hortum", 4, 4),
        ("Ice Wall", 3, 4),
        ("Mestnichestvo", 4, 4),
        ("Pharos", 5, 10),
        ("Shadow", 3, 4),
        ("Syailendra", 5, 5),
        ("Tree Line", 6, 7),
    ],
)
def test_strength_with_advancements(game, ice, with_two, with_three):
    rezzed(game, ice)
    game.corp.advances("rd", 2, slot="ice")
    assert strength(game, ice) == with_two
    game.corp.advances("rd", slot="ice")
    assert (strength(game, ice), game.findings) == (with_three, [])


@pytest.mark.parametrize(
    ("ice", "server", "expected"),
    [
        ("Bathynomus", "archives", 4),
        ("Crick", "archives", 6),
        ("Meru Mati", "rd", 1),
        ("Palisade", "remote1", 4),
        ("Turing", "remote1", 5),
    ],
)
def test_strength_by_server(game, ice, server, expected):
    game.runner.meets(ice, server)
    assert strength(game, ice) == expected


@pytest.mark.parametrize(("ice", "expected"), [("Curtain Wall", 6), ("Scatter Field", 0)])
def test_ice_that_is_weaker_behind_other_ice(game, ice, expected):
    rezzed(game, ice)
    game.corp.installs("Enigma", "rd")
    assert strength(game, ice) == expected


@pytest.mark.parametrize(
    ("ice", "totals", "expected"),
    [("Boto", {"points": 3}, 4), ("Boto", {"points": 4}, 6), ("Capacitor", {"tags": 2}, 5)],
)
def test_strength_by_the_runners_totals(game, ice, totals, expected):
    game.runner.has(**totals)
    game.runner.meets(ice)
    assert strength(game, ice) == expected


@pytest.mark.parametrize(
    ("ice", "breaker", "expected"),
    [
        ("Hagen", "Dog Whistle", 5),
        ("Wraparound", "Dog Whistle", 7),
        ("Wraparound", "Toffee Hammer", 0),
    ],
)
def test_strength_by_the_rig(game, ice, breaker, expected):
    game.runner.installs(breaker)
    game.runner.meets(ice)
    assert strength(game, ice) == expected


@pytest.mark.parametrize(("ice", "expected"), [("Quicksand", 2), ("Sandstone", 4)])
def test_strength_at_the_second_encounter(game, ice, expected):
    rezzed(game, ice)
    game.runner.runs("rd")
    game.step()
    assert strength(game, ice) == expected


@pytest.mark.parametrize(("ice", "cost"), [("Quicksand", 2), ("Sandstone", 4)])
def test_a_break_is_priced_after_the_encounter_begins(game, ice, cost):
    game.runner.installs("Toffee Hammer")
    rezzed(game, ice)
    game.runner.runs("rd")
    game.tap(ice, "go on")
    game.mark()
    game.runner.breaks_with("Toffee Hammer", f"−{cost} credits")
    assert game.changes == {"runner credits": -cost}


def test_rime_strengthens_its_own_server(game):
    rezzed(game, "Ice Wall", "Rime")
    rezzed(game, "Enigma", server="hq")
    assert (strength(game, "Ice Wall"), strength(game, "Enigma")) == (2, 2)


def test_rime_is_rezzed_while_the_runner_is_at_other_ice(game):
    game.corp.installs("Rime", "hq")
    game.runner.meets("Ice Wall")
    game.corp.rezzes("Rime")
    assert (game.view["run"]["ice"], strength(game, "Ice Wall"), game.findings) == (1, 2, [])


@pytest.mark.parametrize(("ice", "expected"), [("Lotus Field", 4), ("Bastion", 3)])
def test_lotus_field_keeps_its_strength(game, ice, expected):
    game.runner.installs("Ice Carver")
    game.runner.meets(ice)
    assert strength(game, ice) == expected


def test_iq_and_ashigaru_follow_hq(game):
    rezzed(game, "IQ")
    game.corp.has(hand=2)
    game.runner.meets("Ashigaru")
    assert strength(game, "IQ") == subroutines(game) == game.corp.hand == 2


def test_echo_grows_with_each_harmonic_rez(game):
    rezzed(game, "Echo", server="hq")
    rezzed(game, "Wave", "Enigma")
    game.runner.runs()
    assert subroutines(game) == 2


def test_envelopment_shrinks_each_turn(game):
    rezzed(game, "Envelopment")
    game.pass_rounds(2)
    game.runner.runs("rd")
    assert (game.counters_on("Envelopment"), subroutines(game)) == ({"power": 2}, 3)


def test_hive_shrinks_with_the_corps_points(game):
    game.corp.scores(TWO_POINTS)
    game.runner.has(points=3)
    game.runner.meets("Hive")
    assert subroutines(game) == 3


def test_tour_guide_counts_rezzed_assets(game):
    game.corp.sets_up("PAD Campaign")
    game.corp.installs("Adonis Campaign", "remote2")
    game.runner.meets("Tour Guide")
    assert subroutines(game) == 1


def test_winchester_has_two_subroutines_off_hq(game):
    game.runner.meets("Winchester", "rd")
    assert subroutines(game) == 2


@pytest.mark.parametrize(("points", "expected"), [(3, 2), (4, 3)])
def test_starlit_knight_counts_tags_as_the_encounter_begins(game, points, expected):
    game.runner.has(points=points, tags=1)
    game.runner.meets("Starlit Knight")
    game.corp.fires("Starlit Knight", 1)
    assert subroutines(game) == expected - 1


def test_komainu_keeps_its_subroutines_as_the_grip_shrinks(game):
    game.runner.has(hand=3)
    game.runner.meets("Komainu")
    game.corp.fires("Komainu")
    assert (game.runner.hand, game.view["winner"]) == (0, None)


@pytest.mark.parametrize(
    ("ice", "changes"),
    [
        ("Data Raven", {"runner tags": 1}),
        ("Snoop", {"runner hand": -1}),
        ("Viktor 2.0", {"runner hand": -1, "runner core_damage": 1}),
    ],
)
def test_a_trace_places_a_counter_to_spend(game, ice, changes):
    game.runner.meets(ice)
    game.corp.fires(ice, 1)
    assert game.corp.abilities == []
    game.corp.chooses(ice, "Nothing spent")
    game.mark()
    game.corp.uses(ice)
    assert (game.changes, game.corp.abilities) == (changes, [])


def test_event_horizon_is_trashed_to_end_a_run_on_its_server(game):
    rezzed(game, "Event Horizon")
    game.runner.runs("hq")
    assert game.corp.abilities == []
    game.runner.runs("rd")
    game.corp.uses("Event Horizon")
    assert (game.view["run"], game.corp.pile) == (None, ["Event Horizon"])


@pytest.mark.parametrize(("words", "changes"), [("click", {"runner clicks": -1}), ("end", {})])
def test_mic_is_trashed_for_a_click_or_the_run(game, words, changes):
    game.runner.meets("M.I.C.")
    game.mark()
    game.corp.uses("M.I.C.")
    game.runner.chooses("M.I.C.", words)
    assert (game.changes, game.corp.pile) == (changes, ["M.I.C."])
    assert (game.view["run"] is None) == (words == "end")


def test_himitsu_bako_goes_back_to_hq(game):
    rezzed(game, "Himitsu-Bako")
    game.mark()
    game.corp.uses("Himitsu-Bako")
    assert game.changes == {"corp credits": -1, "corp hand": 1}
    assert game.copy_of("Himitsu-Bako") is None


def test_ezam_swaps_for_a_click(game):
    rezzed(game, "ezaM")
    game.next_turn()
    game.mark()
    game.corp.uses("ezaM")
    assert game.changes == {"corp clicks": -1}


def test_descent_may_go_back_to_hq_as_the_turn_begins(game):
    rezzed(game, "Descent")
    game.next_turn()
    game.mark()
    game.corp.chooses("Descent", "back to hand")
    assert (game.changes, game.copy_of("Descent")) == ({"corp hand": 1}, None)


def test_descent_from_hq_draws_and_shuffles_in_two_at_most(game):
    deck = game.corp.deck
    game.corp.plays("Descent")
    assert game.changes == {"corp clicks": -1, "corp credits": -1}
    assert choices(game, "Descent") == ["shuffle in 1 from HQ", "shuffle in 2 from HQ"]
    game.corp.chooses("Descent", "2 from HQ")
    assert (game.changes["corp hand"], game.corp.deck) == (-2, deck + 1)


def test_tocsin_from_hq_finds_two_cards(game):
    game.corp.plays("Tocsin")
    game.corp.chooses("Tocsin", "+2 cards")
    assert game.changes == {"corp clicks": -1, "corp credits": -1, "corp hand": 1}


def test_tree_line_from_hq_advances_ice(game):
    game.corp.installs("Enigma", "hq")
    game.corp.installs(TWO_POINTS)
    game.mark()
    game.corp.plays("Tree Line")
    assert game.changes == {"corp clicks": -1, "corp credits": -1, "corp hand": -1}
    assert game.counters_on("Enigma") == {"advancement": 3}


@pytest.mark.parametrize(("server", "pile"), [("remote1", ["Lamplighter"]), ("remote2", [])])
def test_lamplighter_is_trashed_by_a_score_behind_it(game, server, pile):
    rezzed(game, "Lamplighter", server="remote1")
    game.corp.scores(TWO_POINTS, server=server)
    assert game.corp.pile == pile


def test_lamplighter_is_trashed_by_a_steal_behind_it(game):
    game.runner.meets("Lamplighter", "rd")
    game.runner.steals(TWO_POINTS)
    assert game.corp.pile == ["Lamplighter"]
