"""Meeting, breaking and passing ice, and the subroutines that depend on how the game stands."""

import pytest

AGENDA, AI = "Tidal Data Farm", "Skeleton Keyring"


def rezzed(game, *titles, server="rd"):
    """As a run would leave them."""
    for title in titles:
        game.runner.meets(title, server)
        game.step("end")


def faces(game, ice, server="hq", **counters):
    """Changes count from just after the encounter began."""
    game.corp.installs(ice, server)
    game.put_on(ice, **counters)
    game.runner.runs(server)
    game.corp.rezzes(ice)
    game.mark()


def choices(game):
    return [o["text"] for o in game.view["offers"] if o["kind"] in ("choice", "question")]


def has_ended(game):
    return game.view["run"] is None


@pytest.mark.parametrize(
    ("ice", "changes"),
    [
        ("Paywall", {"runner credits": -1}),
        ("Pop-up Window", {"corp credits": 1}),
        ("Tollbooth", {"runner credits": -3}),
        ("Congratulations!", {"corp credits": 1}),
        ("Phoneutria", {"runner tags": 1}),
        ("Cloud Eater", {}),
        ("Jaguarundi", {}),
        ("Vertigo", {}),
    ],
)
def test_getting_past_ice_on_a_later_turn(game, ice, changes):
    rezzed(game, ice)
    game.pass_rounds()
    game.mark()
    game.runner.gets_in("rd")
    assert game.changes == {"runner clicks": -1, **changes}


def test_tollbooth_ends_the_run_of_a_runner_who_cant_pay(game):
    game.runner.has(credits=2)
    game.runner.meets("Tollbooth")
    assert (game.runner.credits, has_ended(game)) == (2, True)


@pytest.mark.parametrize(
    ("ice", "changes"),
    [
        ("Phoneutria", {"runner tags": 1}),
        ("Virtual Service Agent", {"runner tags": 1}),
        ("Congratulations!", {"corp credits": 1}),
    ],
)
def test_ice_is_passed_before_the_runner_jacks_out(game, ice, changes):
    game.runner.installs(AI)
    faces(game, ice)
    game.runner.breaks_with(AI)
    game.mark()
    game.step("jack_out")
    assert game.changes == changes


def test_phoneutria_spares_a_grip_of_three(game):
    faces(game, "Phoneutria")
    game.corp.fires("Phoneutria")
    game.step("success")
    assert game.changes == {"runner hand": -2}


@pytest.mark.parametrize(
    ("ice", "words", "changes"),
    [
        ("Data Raven", "+1 tag", {"runner tags": 1}),
        ("Data Raven", "end the run", {}),
        ("Funhouse", "+1 tag", {"runner tags": 1}),
        ("Funhouse", "end the run", {}),
        ("Jaguarundi", "+1 tag", {"runner tags": 1}),
        ("Jaguarundi", "−1 click", {"runner clicks": -1}),
        ("Seraph", "−3 credits", {"runner credits": -3}),
        ("Seraph", "2 net", {"runner hand": -2}),
        ("Seraph", "+1 tag", {"runner tags": 1}),
    ],
)
def test_the_runners_choice_on_an_encounter(game, ice, words, changes):
    game.runner.has(points=4)
    faces(game, ice)
    game.runner.chooses(ice, words)
    assert (game.changes, has_ended(game)) == (changes, words == "end the run")


@pytest.mark.parametrize(
    ("words", "changes"),
    [("trashes", {}), ("+2 tags", {"runner tags": 2}), ("3 net", {"runner hand": -3})],
)
def test_cloud_eater_bites_on_the_turn_of_its_rez(game, words, changes):
    faces(game, "Cloud Eater")
    game.step()
    game.runner.chooses("Cloud Eater", words)
    assert game.changes == changes


@pytest.mark.parametrize("ice", ["Matrix Analyzer", "Vasilisa"])
def test_the_corp_may_pay_to_advance_on_an_encounter(game, ice):
    game.corp.installs(AGENDA)
    faces(game, ice)
    game.corp.chooses(ice, "−1 credit")
    assert (game.changes, game.counters_on(AGENDA)) == ({"corp credits": -1}, {"advancement": 1})


def test_mestnichestvo_spends_an_advancement(game):
    faces(game, "Mestnichestvo", advancement=1)
    game.corp.chooses("Mestnichestvo", "−3 credits")
    assert (game.changes, game.counters_on("Mestnichestvo")) == ({"runner credits": -3}, {})
    game.runner.runs()
    game.step()
    assert choices(game) == ["Mestnichestvo: its subroutines fired"]


@pytest.mark.parametrize(("advancements", "offered"), [(2, 0), (3, 1)])
def test_syailendra_advances_on_an_encounter_from_three(game, advancements, offered):
    faces(game, "Syailendra", advancement=advancements)
    assert len(choices(game)) == offered


@pytest.mark.parametrize(
    ("ice", "taps"),
    [("Akhet", []), ("Syailendra", []), ("Clairvoyant Monitor", ["Corp 0, Runner 1"])],
)
def test_a_subroutine_advances_an_agenda(game, ice, taps):
    game.corp.installs(AGENDA)
    faces(game, ice)
    game.corp.fires(ice, 1)
    for words in [*taps, "Remote 1"]:
        game.corp.chooses(ice, words)
    assert game.counters_on(AGENDA) == {"advancement": 1}


@pytest.mark.parametrize(
    ("ice", "clicks"),
    [
        *[(ice, 1) for ice in ("Ansel 1.0", "Brân 1.0", "Bumi 1.0", "Eli 1.0", "Hákarl 1.0")],
        *[(ice, 1) for ice in ("Heimdall 1.0", "Ichi 1.0", "Ravana 1.0", "Týr", "Viktor 1.0")],
        *[(ice, 2) for ice in ("Ansel 2.0", "Heimdall 2.0", "Viktor 2.0")],
    ],
)
def test_clicks_break_bioroids(game, ice, clicks):
    faces(game, ice)
    game.runner.breaks_with(ice, f"break {clicks} ")
    assert game.changes == {"runner clicks": -clicks}
    game.runner.has(clicks=clicks - 1)
    assert not [label for label in game.offers(ice) if label.startswith("break")]


def test_tyr_gives_the_corp_the_clicks_that_broke_it(game):
    faces(game, "Týr")
    game.runner.breaks_with("Týr", "break 3")
    game.next_turn()
    assert game.corp.clicks == 6
    game.pass_rounds()
    assert game.corp.clicks == 3


@pytest.mark.parametrize(("ice", "credits"), [("F2P", 4), ("Negotiator", 4), ("N-Pot", 9)])
def test_credits_break_some_ice(game, ice, credits):
    faces(game, ice)
    game.runner.breaks_with(ice)
    assert game.changes == {"runner credits": -credits}
    assert game.view["run"]["ice_is_dealt_with"]


def test_a_tagged_runner_cant_pay_f2p(game):
    game.runner.has(tags=1)
    faces(game, "F2P")
    assert not [label for label in game.offers("F2P") if label.startswith("break")]


def test_gold_farmer_takes_a_credit_for_each_break(game):
    game.runner.installs("Toffee Hammer")
    faces(game, "Gold Farmer")
    game.runner.breaks_with("Toffee Hammer", "break 2")
    assert game.changes == {"runner credits": -4}


@pytest.mark.parametrize(("broken", "tags"), [(1, 0), (2, 1)])
def test_lethe_tags_for_a_full_break(game, broken, tags):
    game.runner.installs(AI)
    faces(game, "Lethe")
    game.runner.breaks_with(AI, f"break {broken}")
    assert game.runner.tags == tags


def test_lethe_tags_for_a_bypass(game):
    game.corp.installs("Lethe", "hq")
    game.runner.plays("Inside Job")
    game.runner.runs()
    game.corp.rezzes("Lethe")
    assert game.runner.tags == 1


def test_guard_is_not_bypassed(game):
    game.corp.installs("Guard", "hq")
    game.runner.plays("Inside Job")
    game.runner.runs()
    game.corp.rezzes("Guard")
    assert game.offers("Guard") == ["↳ end the run"]


def test_paper_wall_is_trashed_once_broken(game):
    game.runner.installs(AI)
    faces(game, "Paper Wall")
    game.runner.breaks_with(AI)
    assert game.corp.pile == ["Paper Wall"]


def test_tatu_bola_is_swapped_for_credits(game):
    faces(game, "Tatu-Bola")
    game.step()
    game.corp.chooses("Tatu-Bola", "+4 credits")
    assert game.changes == {"corp credits": 4}
    assert [(ice["card"], ice["faceup"]) for ice in game.server("hq")["ice"]] == [(None, False)]


@pytest.mark.parametrize(("breaker", "tags"), [("Crossword Solver", 0), (AI, 1), (None, 1)])
def test_virtual_service_agent_tags_but_for_a_decoder(game, breaker, tags):
    game.runner.installs(breaker or AI)
    faces(game, "Virtual Service Agent")
    if breaker:
        game.runner.breaks_with(breaker)
    else:
        game.corp.fires("Virtual Service Agent")
    game.step("success")
    assert (game.runner.tags, choices(game)) == (tags, [])


def test_virtual_service_agent_asks_if_nothing_was_entered(game):
    faces(game, "Virtual Service Agent")
    game.step("success")
    assert (game.runner.tags, game.runner.unsure) == (0, ["tags"])
    game.corp.chooses("Virtual Service Agent", "No")
    assert (game.runner.tags, game.runner.unsure) == (1, [])


def chum_fires_before_ice_wall(game):
    game.runner.installs(AI)
    rezzed(game, "Quandary", "Ice Wall", server="hq")
    faces(game, "Chum")
    game.corp.fires("Chum")


def test_chum_strengthens_only_the_next_ice(game):
    chum_fires_before_ice_wall(game)
    game.step()
    game.tap("Ice Wall", "go on")
    game.runner.breaks_with(AI, "−4 credits")
    assert game.changes == {"runner credits": -4}
    game.runner.breaks_with(AI)
    game.step("success")
    assert game.changes == {"runner credits": -6}


def test_chum_hurts_if_the_next_ice_fires(game):
    chum_fires_before_ice_wall(game)
    game.corp.fires("Ice Wall")
    assert game.changes == {"runner hand": -3}


def test_chum_does_no_damage_on_a_guess(game):
    chum_fires_before_ice_wall(game)
    game.runner.has(hand=2)
    game.step("success")
    assert (game.runner.hand, game.view["to_confirm"], game.view["winner"]) == (2, [], None)
    assert "hand" in game.runner.unsure


@pytest.mark.parametrize(
    ("ice", "number", "totals", "changes", "ends"),
    [
        ("Attini", 1, {"points": 3}, {"runner hand": -1}, False),
        ("Capacitor", 1, {"tags": 3}, {"corp credits": 3}, False),
        ("Datapike", 1, {"credits": 1}, {}, True),
        ("Doomscroll", 3, {"tags": 1}, {}, False),
        ("Doomscroll", 3, {"tags": 2}, {"runner hand": -2}, False),
        ("Jaguarundi", 2, {"tags": 1}, {"runner hand": -1, "runner core_damage": 1}, False),
        ("Lamplighter", 1, {"credits": 2}, {"runner tags": 1}, False),
        ("Lamplighter", 2, {"tags": 1}, {}, True),
        ("N-Pot", 2, {"points": 2}, {}, True),
        ("N-Pot", 3, {"points": 3}, {}, False),
        ("N-Pot", 3, {"points": 4}, {}, True),
        ("Piranhas", 3, {"hand": 4}, {}, True),
        ("Pulse", 2, {"clicks": 0}, {}, True),
        ("Turing", 1, {"clicks": 2}, {}, True),
        ("Valentão", 3, {"credits": 44}, {}, True),
        ("Valentão", 3, {"credits": 45}, {}, False),
        ("Vicsek", 1, {"tags": 2}, {"runner hand": -2, "runner tags": 2}, False),
        ("Whitespace", 1, {"credits": 2}, {"runner credits": -2}, False),
        ("Whitespace", 2, {"credits": 6}, {}, True),
        ("Whitespace", 2, {"credits": 7}, {}, False),
    ],
)
def test_a_subroutine_by_the_runners_totals(game, ice, number, totals, changes, ends):
    game.runner.meets(ice)
    game.runner.has(**totals)
    game.mark()
    game.corp.fires(ice, number)
    assert (game.changes, has_ended(game), choices(game)) == (changes, ends, [])


def test_colossus_gives_two_tags_when_advanced(game):
    faces(game, "Colossus", advancement=3)
    game.corp.fires("Colossus")
    assert game.changes == {"runner tags": 2}


def test_hortum_gives_more_when_advanced(game):
    faces(game, "Hortum", advancement=3)
    game.corp.fires("Hortum")
    game.corp.chooses("Hortum", "+2 cards")
    assert (game.changes, has_ended(game)) == ({"corp credits": 4, "corp hand": 2}, True)


def test_cortex_lock_counts_unused_memory(game):
    game.runner.installs("Tunnel Borer")
    faces(game, "Cortex Lock")
    game.corp.fires("Cortex Lock")
    assert game.changes == {"runner hand": -2}


@pytest.mark.parametrize(
    ("ice", "changes"), [("Pulse", {"runner credits": -2}), ("Wave", {"corp credits": 2})]
)
def test_harmonic_ice_counts_what_is_rezzed(game, ice, changes):
    rezzed(game, "Echo")
    game.corp.installs("Bloop", "archives")
    faces(game, ice)
    game.corp.fires(ice, 1)
    assert game.changes == changes


def test_the_runner_may_leave_karuna_halfway(game):
    faces(game, "Karunā")
    game.corp.fires("Karunā", 1)
    game.step("jack_out")
    assert (game.changes, game.findings) == ({"runner hand": -2}, [])


@pytest.mark.parametrize(("step", "changes"), [("success", {"runner hand": -3}), ("end", {})])
def test_checkpoint_hurts_if_the_run_succeeds(game, step, changes):
    faces(game, "Checkpoint")
    game.corp.fires("Checkpoint")
    game.send("trace", base=5)
    game.step(step)
    assert game.changes == changes


def test_data_hound_trashes_from_the_stack(game):
    faces(game, "Data Hound")
    deck = game.runner.deck
    game.corp.fires("Data Hound")
    game.send("trace", base=2)
    assert game.runner.deck == deck - 1


@pytest.mark.parametrize(("ice", "by"), [("ezaM", 1), ("Tributary", 2)])
def test_a_subroutine_strengthens_all_ice_for_the_run(game, ice, by):
    rezzed(game, "Ice Wall")
    faces(game, ice)
    game.corp.fires(ice, 2)
    assert game.copy_of("Ice Wall")["strength"] == 1 + by
    game.step("end")
    assert game.copy_of("Ice Wall")["strength"] == 1


def test_knowledge_seeker_purges_at_three_counters(game):
    faces(game, "Knowledge Seeker", virus=1)
    game.corp.fires("Knowledge Seeker")
    assert game.counters_on("Knowledge Seeker") == {"virus": 2}
    game.runner.runs()
    game.corp.fires("Knowledge Seeker")
    ice = game.copy_of("Knowledge Seeker")
    assert (ice["counters"], ice["faceup"]) == ({}, False)


def test_cell_portal_sends_the_runner_through_the_outer_ice_again(game):
    game.corp.installs("Cell Portal", "hq")
    faces(game, "Tollbooth")
    game.corp.rezzes("Cell Portal")
    game.corp.fires("Cell Portal")
    game.step("success")
    assert game.changes == {"corp credits": -5, "runner credits": -3}
    assert not game.copy_of("Cell Portal")["faceup"]


def test_susanoo_sends_the_runner_to_archives(game):
    rezzed(game, "Tollbooth", server="archives")
    faces(game, "Susanoo-no-Mikoto")
    game.corp.fires("Susanoo-no-Mikoto")
    game.step("success")
    assert (game.view["run"]["server"], game.changes) == ("archives", {"runner credits": -3})


@pytest.mark.parametrize(
    ("ice", "number", "source", "changes"),
    [
        ("Ansel 1.0", 2, "hand", {"corp credits": -1, "corp hand": -1}),
        ("Ansel 2.0", 3, "discard", {"corp credits": -1}),
        ("Architect", 1, None, {}),
        ("Architect", 2, "hand", {"corp credits": -1, "corp hand": -1}),
        ("Crick", 1, None, {"corp credits": -1}),
        ("Drafter", 2, "hand", {"corp hand": -1}),
        ("Mycoweb", 1, None, {}),
        ("Scatter Field", 1, None, {"corp credits": -1, "corp hand": -1}),
        ("Tributary", 1, None, {"corp hand": -1}),
    ],
)
def test_a_subroutine_installs_a_second_ice_on_rd(game, ice, number, source, changes):
    game.corp.installs("Enigma", "rd")
    game.corp.send("trash", facedown=True, uninstalled=True)
    faces(game, ice)
    game.corp.fires(ice, number)
    game.corp.send("install", "Ice Wall", server="rd", source=source)
    assert (game.changes, has_ended(game), game.findings) == (changes, False, [])


def test_bran_installs_ice_that_the_runner_meets_next(game):
    faces(game, "Brân 1.0")
    game.runner.breaks_with("Brân 1.0", "break 2")
    game.corp.fires("Brân 1.0", 1)
    game.corp.send("install", "Tollbooth", server="hq", source="hand")
    game.corp.rezzes("Tollbooth")
    paid = {"runner clicks": -2, "runner credits": -3}
    assert game.changes == {"corp credits": -8, "corp hand": -1, **paid}
    assert game.view["run"]["ice"] == 0


@pytest.mark.parametrize(
    ("ice", "number", "to_hq", "to_rd"),
    [
        ("Drafter", 1, 1, 0),
        ("Lethe", 1, 0, 1),
        ("Sleipnir", 2, 0, 1),
    ],
)
def test_a_subroutine_takes_a_card_from_archives(game, ice, number, to_hq, to_rd):
    game.corp.plays("Hedge Fund")
    faces(game, ice)
    hand, deck = game.corp.hand, game.corp.deck
    game.corp.fires(ice, number)
    game.corp.chooses(ice, "Archives")
    assert (game.corp.hand, game.corp.deck, game.corp.pile) == (hand + to_hq, deck + to_rd, [])


@pytest.mark.parametrize("ice", ["Drafter", "Lethe"])
def test_empty_archives_give_nothing(game, ice):
    faces(game, ice)
    game.corp.fires(ice, 1)
    assert choices(game) == []


def test_mycoweb_rezzes_ice_for_less(game):
    game.corp.installs("Tollbooth", "rd")
    faces(game, "Mycoweb")
    game.corp.fires("Mycoweb", 2)
    game.corp.rezzes("Tollbooth")
    assert (game.changes, game.findings) == ({"corp credits": -6}, [])


@pytest.mark.parametrize(
    ("ice", "number", "other", "changes"),
    [
        ("Mycoweb", 3, "Neural Katana", {"runner hand": -3}),
        ("Mycoweb", 4, "Whitespace", {"runner credits": -3}),
        ("Orion", 2, "Maskirovka", {"corp credits": 2}),
        ("Ravana 1.0", 1, "Viktor 1.0", {"runner hand": -1, "runner core_damage": 1}),
    ],
)
def test_a_subroutine_resolves_one_of_other_ice(game, ice, number, other, changes):
    rezzed(game, other, "Ice Wall")
    faces(game, ice)
    game.corp.fires(ice, number)
    assert bool(game.offers("Ice Wall")) == (ice == "Orion")
    game.corp.chooses(other)
    assert (game.changes, game.offers(other)) == (changes, [])
    assert game.view["run"]["server"] == "hq"


def test_konjin_brings_in_other_ice(game):
    rezzed(game, "Tollbooth")
    game.runner.installs("Crossword Solver")
    faces(game, "Konjin")
    game.corp.chooses("Konjin", "Corp 2, Runner 0")
    game.corp.chooses("Konjin", "Tollbooth")
    game.runner.breaks_with("Crossword Solver")
    assert game.changes == {"corp credits": -2, "runner credits": -3 - 4}
    game.step("success")
    assert (game.view["run"]["server"], game.view["run"]["phase"]) == ("hq", "access")


@pytest.mark.parametrize(
    ("server", "is_offered"), [("hq", True), ("rd", True), ("archives", False)]
)
def test_archangel_may_be_paid_for_as_it_is_accessed(game, server, is_offered):
    game.runner.gets_in(server)
    game.runner.accesses("Archangel")
    assert bool(choices(game)) == is_offered
    if is_offered:
        game.corp.chooses("Archangel", "−3 credits")
        game.tap("Archangel", "trace 6")
        game.send("trace", base=6, corp=1)
        assert game.corp.credits == 46
        assert "back to the grip" in game.card_lines[-1]


def test_an_accessed_archangel_is_broken_at_its_price(game):
    game.runner.installs("Crossword Solver")
    game.runner.gets_in("rd")
    game.mark()
    game.runner.accesses("Archangel")
    game.corp.chooses("Archangel", "−3 credits")
    game.runner.breaks_with("Crossword Solver")
    assert game.changes == {"corp credits": -3, "runner credits": -5}


def test_shiro_takes_a_credit_and_leaves_its_breach_to_the_players(game):
    faces(game, "Shiro")
    shiro = game.copy_of("Shiro")
    assert (shiro["strength"], "R&D" in shiro["by_hand"]) == (5, True)
    game.corp.fires("Shiro", 2)
    game.corp.chooses("Shiro", "−1 credit")
    assert game.changes == {"corp credits": -1}
    assert "credits" not in game.corp.unsure
