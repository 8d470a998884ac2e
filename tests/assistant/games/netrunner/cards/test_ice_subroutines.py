"""Each piece of ice's strength and subroutines, in order, as the only ice on HQ.

Both players hold five cards, and the Runner has three clicks, no tag and no link.
"""

from typing import NamedTuple

import pytest

END, TAG, NOTHING = {"run ended": 1}, {"runner tags": 1}, {}
CLICK, DRAW, TRASHED = {"runner clicks": -1}, {"corp hand": 1}, {"ice gone": 1}
CORE = {"runner hand": -1, "runner core_damage": 1}
BY_THE_PLAYERS = NOTHING  # such as trashing a program, which they enter


def corp(credits):
    return {"corp credits": credits}


def runner(credits):
    return {"runner credits": credits}


def net(damage):
    return {"runner hand": -damage}


class Trace(NamedTuple):
    base: int
    if_successful: dict


class Choice(NamedTuple):
    side: str
    outcomes: dict  # by some of each button's words


def toll(credits, words="end the run", otherwise=END):
    return Choice("runner", {f"−{credits} credit": runner(-credits), words: otherwise})


def may(words, outcome, in_any_case=NOTHING):
    return Choice("corp", {words: in_any_case | outcome, "No": in_any_case})


def psi(if_they_differ):
    bids = {"Corp 2, Runner 1": corp(-2) | runner(-1) | if_they_differ}
    return Choice("corp", bids | {"Corp 1, Runner 1": corp(-1) | runner(-1)})


TRASH_OR_END = Choice("corp", {"trash": BY_THE_PLAYERS, "end the run": END})
MAY_INSTALL, MAY_DRAW = may("install", NOTHING), may("draw 1", DRAW)

BARRIERS = {
    "ablative_barrier": (1, END),
    "akhet": (2, corp(1), END),
    "ashigaru": (4, *[END] * 5),
    "bastion": (4, END),
    "boto": (4, net(2), *[may("end the run", {"corp hand": -1} | END)] * 2),
    "bran_1_0": (6, MAY_INSTALL, END, END),
    "capacitor": (3, NOTHING, END),
    "curtain_wall": (10, END, END, END),
    "echo": (0, END),
    "eli_1_0": (4, END, END),
    "envelopment": (5, END, END, END, END, TRASHED),
    "fire_wall": (5, END),
    "gold_farmer": (1, toll(3), toll(3)),
    "grubber": (5, toll(3), toll(3)),
    "hadrians_wall": (7, END, END),
    "hafrun": (3, END),
    "hagen": (6, BY_THE_PLAYERS, END),
    "hakarl_1_0": (4, CORE, END),
    "heimdall_1_0": (6, CORE, END, END),
    "heimdall_2_0": (7, CORE, CORE | END, END),
    "himitsu_bako": (2, END),
    "hive": (3, *[END] * 5),
    "ice_wall": (1, END),
    "ivik": (5, net(2), END),
    "kessleroid": (1, END, END),
    "klevetnik": (3, END),
    "logjam": (1, corp(2) | END, END, END),
    "maskirovka": (3, corp(2), END),
    "meru_mati": (4, END),
    "palisade": (2, END),
    "paper_wall": (1, END),
    "paywall": (1, toll(1)),
    "pharos": (5, TAG, END, END),
    "ping": (1, END),
    "quicksand": (1, END),
    "reverb": (2, END, END),
    "sandstone": (5, END),
    "semak_samun": (3, Choice("runner", {"3 net": net(3), "end the run": END})),
    "snowflake": (3, psi(END)),
    "spiderweb": (2, END, END, END),
    "tatu_bola": (1, END),
    "tmi": (5, END),
    "tree_line": (4, corp(1) | END),
    "wall_of_static": (3, END),
    "wall_of_thorns": (5, net(2), END),
    "wraparound": (7, END),
}
CODE_GATES = {
    "afshar": (1, runner(-2), END),
    "anvil": (3, corp(1) | runner(-1), BY_THE_PLAYERS),
    "archangel": (6, Trace(6, BY_THE_PLAYERS)),
    "attini": (5, *[toll(2, "1 net", net(1))] * 3),
    "cell_portal": (7, NOTHING),
    "checkpoint": (7, Trace(5, NOTHING)),
    "chum": (4, NOTHING),
    "clairvoyant_monitor": (3, psi(END)),
    "congratulations": (3, corp(2) | runner(1)),
    "crick": (3, BY_THE_PLAYERS),
    "datapike": (2, runner(-2), END),
    "descent": (1, END),
    "diviner": (3, may("odd", END, net(1))),
    "engram_flush": (5, *[may("chosen type", {"runner hand": -1})] * 2),
    "enigma": (2, CLICK, END),
    "ezam": (3, NOTHING, NOTHING),
    "flyswatter": (0, END),
    "funhouse": (4, toll(4, "+1 tag", TAG)),
    "hortum": (4, corp(1), END),
    "hourglass": (4, CLICK, CLICK, CLICK),
    "inazuma": (5, NOTHING, NOTHING),
    "iq": (5, END),
    "knowledge_seeker": (5, NOTHING, NOTHING, END),
    "little_engine": (7, END, END, runner(5)),
    "lotus_field": (4, END),
    "m_i_c": (4, CLICK, CLICK, END),
    "magnet": (3, END),
    "mestnichestvo": (4, runner(-3), END),
    "mycoweb": (5, MAY_INSTALL, may("rez for 2 less", NOTHING), NOTHING, NOTHING),
    "n_pot": (4, END, NOTHING, NOTHING),
    "piranhas": (6, MAY_DRAW, net(1), NOTHING),
    "pop_up_window": (0, toll(1)),
    "pulse": (1, runner(-1), Choice("runner", {"−1 click": CLICK, "end the run": END})),
    "quandary": (0, END),
    "ravana_1_0": (5, NOTHING, NOTHING),
    "rsvp": (4, NOTHING),
    "scatter_field": (4, MAY_INSTALL, END),
    "sleipnir": (4, MAY_DRAW, may("from HQ", {"corp hand": -1}), END),
    "syailendra": (5, may("Syailendra", NOTHING), runner(-2), net(1)),
    "tocsin": (5, runner(-2), END, END),
    "tollbooth": (5, END),
    "tributary": (4, MAY_DRAW, NOTHING),
    "turing": (2, Choice("runner", {"−3 clicks": {"runner clicks": -3}, "end the run": END})),
    "valentao": (6, corp(2), runner(-2), NOTHING),
    "vampyronassa": (4, runner(-2), corp(2), net(2), may("draw 2", {"corp hand": 2})),
    "vertigo": (1, CLICK),
    "viktor_1_0": (3, CORE, END),
    "viktor_2_0": (5, Trace(2, NOTHING), END),
    "viper": (4, Trace(3, CLICK), Trace(3, END)),
    "virtual_service_agent": (2, runner(-1)),
    "wave": (3, corp(1)),
    "wendigo": (4, NOTHING),
    "whitespace": (0, runner(-3), NOTHING),
    "yagura": (0, NOTHING, net(1)),
}
SENTRIES = {
    "anemone": (2, net(1)),
    "ansel_1_0": (4, BY_THE_PLAYERS, MAY_INSTALL, NOTHING),
    "ansel_2_0": (5, BY_THE_PLAYERS, BY_THE_PLAYERS, MAY_INSTALL, END),
    "archer": (6, corp(2), BY_THE_PLAYERS, BY_THE_PLAYERS, END),
    "architect": (3, MAY_INSTALL, MAY_INSTALL),
    "assassin": (5, Trace(5, net(3)), Trace(4, BY_THE_PLAYERS)),
    "ballista": (4, TRASH_OR_END),
    "bathynomus": (1, net(3)),
    "biawak": (6, TRASH_OR_END, TRASH_OR_END, END),
    "bloop": (5, CORE, BY_THE_PLAYERS, BY_THE_PLAYERS),
    "bumi_1_0": (3, BY_THE_PLAYERS, CORE),
    "caduceus": (3, Trace(3, corp(3)), Trace(2, END)),
    "cloud_eater": (6, BY_THE_PLAYERS, {"runner tags": 2}, net(3)),
    "colossus": (4, TAG, BY_THE_PLAYERS),
    "cortex_lock": (4, net(4)),
    "data_hound": (2, Trace(2, NOTHING)),
    "data_raven": (4, Trace(3, NOTHING)),
    "doomscroll": (3, TAG, net(1), NOTHING),
    "draco": (0, Trace(2, TAG | END)),
    "drafter": (3, NOTHING, MAY_INSTALL),
    "empiricist": (5, Choice("corp", {"back on R&D": NOTHING, "No": DRAW}), net(1) | TAG, net(2)),
    "errand_boy": (1, *[Choice("corp", {"+1 credit": corp(1), "draw 1": DRAW})] * 3),
    "event_horizon": (0, toll(3, "trashes", BY_THE_PLAYERS), toll(3)),
    "f2p": (5, BY_THE_PLAYERS, TAG),
    "fenris": (2, CORE, END),
    "flare": (6, Trace(6, net(2) | END)),
    "flywheel": (3, *[may("draw 1", DRAW, corp(1))] * 2),
    "grim": (5, BY_THE_PLAYERS),
    "guard": (2, END),
    "hammer": (4, TAG, BY_THE_PLAYERS, BY_THE_PLAYERS),
    "hunter": (4, Trace(3, TAG)),
    "ichi_1_0": (4, BY_THE_PLAYERS, BY_THE_PLAYERS, Trace(1, CORE | TAG)),
    "jaguarundi": (3, TAG, NOTHING),
    "karuna": (3, net(2), net(2)),
    "komainu": (1, *[net(1)] * 5),
    "lamplighter": (3, toll(3, "+1 tag", TAG), NOTHING),
    "lethe": (6, NOTHING, BY_THE_PLAYERS),
    "lionsmane": (
        4,
        net(2),
        toll(3, "2 net", net(2)),
        Choice("runner", {"jack out": END, "2 net": net(2)}),
    ),
    "matrix_analyzer": (3, Trace(2, TAG)),
    "negotiator": (3, corp(2), BY_THE_PLAYERS),
    "neural_katana": (3, net(3)),
    "phoneutria": (2, net(1), net(1)),
    "pup": (0, *[toll(1, "1 net", net(1))] * 2),
    "rototurret": (0, BY_THE_PLAYERS, END),
    "sagittarius": (4, Trace(2, BY_THE_PLAYERS)),
    "saisentan": (2, *[Choice("corp", {"Yes": net(2), "No": net(1)})] * 3),
    "seraph": (5, runner(-3), net(2), TAG),
    "shadow": (1, corp(2), Trace(3, TAG)),
    "shinobi": (5, Trace(1, net(1)), Trace(2, net(2)), Trace(3, net(3) | END)),
    "snoop": (6, Trace(3, NOTHING)),
    "sorocaban_blade": (2, *[BY_THE_PLAYERS] * 3),
    "starlit_knight": (2, TAG, TAG),
    "stavka": (2, BY_THE_PLAYERS, BY_THE_PLAYERS),
    "susanoo_no_mikoto": (7, NOTHING),
    "swordsman": (2, BY_THE_PLAYERS, net(1)),
    "taurus": (5, Trace(2, BY_THE_PLAYERS)),
    "tithe": (1, net(1), corp(1)),
    "tour_guide": (0,),
    "trebuchet": (6, BY_THE_PLAYERS, Trace(6, NOTHING)),
    "tsurugi": (2, Choice("corp", {"−1 credit": corp(-1), "end the run": END}), *[net(1)] * 3),
    "tyr": (7, {"runner hand": -2, "runner core_damage": 2}, corp(3), END),
    "unsmiling_tsarevna": (2, TAG, net(2), may("draw 2", {"corp hand": 2})),
    "uroboros": (4, Trace(4, NOTHING), Trace(4, END)),
    "vasilisa": (2, TAG),
    "winchester": (4, Trace(4, BY_THE_PLAYERS), Trace(3, BY_THE_PLAYERS), Trace(3, END)),
}
OTHERS = {
    "chimera": (0, END),
    "data_mine": (2, net(1) | TRASHED),
    "konjin": (3,),
    "loot_box": (
        3,
        toll(2),
        Choice("corp", {"+3 credits": corp(3) | {"runner hand": 1} | TRASHED}),
    ),
    "lycian_multi_munition": (
        1,
        Choice("corp", {"Yes": CLICK | runner(-1), "No": NOTHING}),
        BY_THE_PLAYERS,
        Choice("corp", {"Yes": corp(1) | END, "No": NOTHING}),
    ),
    "mother_goddess": (4, END),
    "orion": (8, BY_THE_PLAYERS, NOTHING, END),
    "rainbow": (4, END),
    "rime": (1, runner(-1)),
    "special_offer": (3, corp(5) | TRASHED),
    "vicsek": (3, NOTHING, TAG | TRASHED),
}
ICE = BARRIERS | CODE_GATES | SENTRIES | OTHERS
ANSWERS_ON_MEETING = {
    "data_raven": "+1 tag",
    "funhouse": "+1 tag",
    "konjin": "Corp 0, Runner 0",
    "seraph": "−3 credits",
    "tmi": "Nothing spent",
}


def endings(game, ice, expected):
    """Plays out each way that a fired subroutine can go, and gives what it should change."""
    fired = list(game.events)
    if isinstance(expected, Trace):
        assert {offer.get("trace") for offer in game.view["offers"]} - {None} == {expected.base}
        game.send("trace", base=expected.base)
        yield expected.if_successful
        game.events[:] = fired
        game.send("trace", base=expected.base, runner=expected.base)
        yield runner(-expected.base)
    elif isinstance(expected, Choice):
        for words, outcome in expected.outcomes.items():
            game.events[:] = fired
            getattr(game, expected.side).chooses(ice, words)
            yield outcome
    else:
        yield expected


@pytest.mark.parametrize("ice", ICE)
def test_strength_and_subroutines(game, ice):
    strength, *subroutines = ICE[ice]
    game.runner.meets(ice)
    if ice in ANSWERS_ON_MEETING:
        game.tap(ice, ANSWERS_ON_MEETING[ice])
    assert (game.copy_of(ice)["strength"], game.copy_of(ice)["by_hand"]) == (strength, "")
    buttons = [offer["event"] for offer in game.view["offers"] if "subroutine" in offer["event"]]
    assert len(buttons) == len(subroutines)
    game.mark()
    met = list(game.events)
    for button, expected in zip(buttons, subroutines, strict=True):
        game.events[:] = [*met, button]
        for outcome in endings(game, ice, expected):
            ended = END if game.view["run"] is None else {}
            gone = TRASHED if game.copy_of(ice) is None else {}
            assert game.changes | ended | gone == outcome, button
            assert game.corp.unsure == game.runner.unsure == [], button
