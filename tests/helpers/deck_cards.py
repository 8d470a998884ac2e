"""A small card pool of our own for deck rules, and the cards of the sample deck.

Cards with a rule of their own keep their real id, since that is what the rule goes by.
"""

import json
from pathlib import PurePosixPath
from xml.etree import ElementTree

from assistant.games.netrunner import NETRUNNER
from tests.helpers.needs import FIXTURES

SAMPLE = json.loads((FIXTURES / "lists/expected_deck.json").read_bytes())
RUNNER_FACTIONS = ("shaper", "anarch", "adam", "neutral_runner")


def card(card_id, kind, faction, **facts):
    side = "runner" if faction in RUNNER_FACTIONS else "corp"
    if kind == "identity":
        kind, facts = f"{side}_identity", {"minimum_deck_size": 45, "influence_limit": 15} | facts
    title = card_id.replace("_", " ").title()
    known = {"id": card_id, "title": title, "side_id": side, "card_type_id": kind}
    return known | {"faction_id": faction, "deck_limit": 3} | facts


def ally(card_id, faction):
    return card(card_id, "asset", faction, subtypes=["alliance"], influence_cost=2)


def drafter(card_id, faction, text="Draft format only."):
    return card(card_id, "identity", faction, minimum_deck_size=30, influence_limit=None, text=text)


CARDS = [
    card("factory", "identity", "haas_bioroid"),
    card("custom_biotics_engineered_for_success", "identity", "haas_bioroid"),
    card("ampere_cybernetics_for_anyone", "identity", "neutral_corp", influence_limit=None),
    card("tinkerer", "identity", "shaper"),
    card("dreamer", "identity", "shaper"),
    card("spliced", "identity", "anarch", subtypes=["g_mod"]),
    card("the_professor_keeper_of_knowledge", "identity", "shaper", influence_limit=1),
    card("nova_initiumia_catalyst_impetus", "identity", "neutral_runner", influence_limit=None),
    card("adam_compulsive_hacker", "identity", "adam"),
    drafter("the_shadow_pulling_the_strings", "neutral_corp"),
    drafter("the_masque_cyber_general", "neutral_runner"),
    drafter("branch_office", "jinteki"),
    drafter("first_timer", "neutral_runner", "Starter game only."),
    card("filler", "operation", "neutral_corp", deck_limit=99),
    card("padding", "event", "neutral_runner", deck_limit=99),
    card("wall", "ice", "neutral_corp", deck_limit=99),
    card("office", "asset", "haas_bioroid", deck_limit=99, influence_cost=1),
    card("plan", "agenda", "neutral_corp", deck_limit=99, agenda_points=2),
    card("big_plan", "agenda", "neutral_corp", deck_limit=99, agenda_points=3),
    card("costly_plan", "agenda", "neutral_corp", agenda_points=2, influence_cost=1),
    *(card(f"news_{n}", "agenda", "nbn", agenda_points=2) for n in "abc"),
    card("garden", "asset", "jinteki", deck_limit=99, influence_cost=1),
    card("one_off", "operation", "haas_bioroid", deck_limit=1),
    card("trend", "operation", "haas_bioroid", subtypes=["current"]),
    card("relic", "operation", "haas_bioroid"),
    card("worm", "program", "anarch", influence_cost=3),
    card("riot", "event", "anarch", influence_cost=3),
    *(card(f"order_{n}", "resource", "adam", subtypes=["directive"]) for n in "abcd"),
    *(card(name, "event", "neutral_runner") for name in ("rebirth", "dj_fenris")),
    *(ally(name, "jinteki") for name in ("raman_rai", "heritage_committee")),
    *(ally(n, "neutral_corp") for n in ("mumba_temple", "museum_of_history", "pad_factory")),
    ally("mumbad_virtual_tour", "neutral_corp") | {"card_type_id": "upgrade"},
    card("pad_campaign", "asset", "neutral_corp"),
    card("priority_requisition", "agenda", "neutral_corp", agenda_points=3),
    card("crypsis", "program", "neutral_runner"),
    card("armitage_codebusting", "resource", "neutral_runner"),
]
RESTRICTIONS = {
    "2020-01-01": {"banned": ["one_off", "tinkerer"], "subtypes": {"banned": ["current"]}},
    "2021-01-01": {"restricted": ["one_off", "trend"]},
    "2022-01-01": {"points": {"3": ["factory"], "2": ["trend", "one_off"]}, "point_limit": 5},
    "2023-01-01": {"universal_faction_cost": {"3": ["office"]}},
    "2024-01-01": {"global_penalty": {"1": ["office"]}},
    "2025-01-01": {"max_3_point_agendas": 3},
}


def sample_cards():
    """Facts of our own choosing, which add up to the sample's totals."""
    octgn = ElementTree.parse(FIXTURES / "lists/nrdb_octgn.o8d")
    special = {
        SAMPLE["identity"]: ("identity", "haas_bioroid", {"minimum_deck_size": 40}),
        "Send a Message": ("agenda", "neutral_corp", {"agenda_points": 4}),
        "Government Subsidy": ("agenda", "neutral_corp", {"agenda_points": 4}),
        "Spin Doctor": ("asset", "nbn", {"influence_cost": 5}),
    }
    for element in octgn.iter("card"):
        kind, faction, facts = special.get(element.text, ("operation", "haas_bioroid", {}))
        code = element.get("id")[-5:]
        yield code, card(f"sample_{code}", kind, faction, title=element.text, **facts)


def data_files():
    sample = dict(sample_cards())
    printings = [
        {"id": code, "card_id": c["id"], "card_set_id": "new"} for code, c in sample.items()
    ]
    for number, own in enumerate(CARDS):
        sets = {"relic": ["old"], "filler": ["old", "new"]}.get(own["id"], ["new"])
        printings += [
            {"id": f"0{n}{number:03}", "card_id": own["id"], "card_set_id": s}
            for n, s in enumerate(sets)
        ]
    # Out of order, with a lagging `active` flag and a side list, as in the published data.
    snapshots = [
        {
            "id": f"standard_{day[:4]}",
            "date_start": day,
            "card_pool_id": "new",
            "restriction_id": day,
        }
        for day in reversed(RESTRICTIONS)
    ]
    snapshots[-1]["active"] = True
    snapshots.append(snapshots[-1] | {"id": "sunset_01", "date_start": "2021-02-01"})
    sections = {
        "cards/all": [*CARDS, *sample.values()],
        "printings/all": printings,
        "card_sets": [{"id": "new", "name": "System Gateway"}, {"id": "old", "name": "Sprint"}],
        "card_pools/all": [{"id": "new", "name": "New cards", "card_set_ids": ["new"]}],
        "formats/standard": {"id": "standard", "snapshots": snapshots},
        "restrictions/standard/all": [
            {"id": d, "name": f"List {d[:4]}", **r} for d, r in RESTRICTIONS.items()
        ],
    }
    return {f"v2/{name}.json": json.dumps(value).encode() for name, value in sections.items()}


def catalog():
    data = NETRUNNER.read_data((PurePosixPath(name), c) for name, c in data_files().items())
    return NETRUNNER.catalog({"data": data, "date": "2026-01-01"})
