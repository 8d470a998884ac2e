"""Netrunner's cards: the published `v2` data, and the built-in demo set."""

from pathlib import PurePosixPath
from typing import Any

from assistant.cards import age
from assistant.cards.catalog import Card, Catalog
from assistant.cards.demo import demo_id, demo_rows
from assistant.common.errors import InputError, explained
from assistant.common.files import parse_json
from assistant.common.words import normalise
from assistant.games.netrunner.data.published import SHAPES
from assistant.rules.game import DataFiles

FOLDERS = ("cards", "printings", "formats", "card_pools", "restrictions")
LISTS = ("card_sets", "card_cycles")
REQUIRED_TEXT = ("id", "title", "side_id", "card_type_id")
DEMO_NUMBERS = (
    "cost",
    "strength",
    "memory_cost",
    "trash_cost",
    "advancement_requirement",
    "agenda_points",
)


def _section(path: PurePosixPath) -> str | None:
    """The part of the data that a file belongs to, whether or not the path includes `v2`."""
    parts = path.parts[path.parts.index("v2") + 1 :] if "v2" in path.parts else path.parts
    if path.suffix != ".json" or "translations" in parts or path.name.startswith("."):
        return None
    if path.stem in LISTS:
        return path.stem
    return next((folder for folder in parts[-3:-1] if folder in FOLDERS), None)


def wants_file(path: PurePosixPath) -> bool:
    return _section(path) is not None and not {"schema", "test", "node_modules"} & set(path.parts)


def read_data(data_files: DataFiles) -> dict[str, Any]:
    """Every section as a list of objects, as published."""
    found = sorted(data_files)
    in_v2 = [(path, content) for path, content in found if "v2" in path.parts]
    data: dict[str, list[Any]] = {section: [] for section in (*FOLDERS, *LISTS)}
    for path, content in in_v2 or found:
        section = _section(path) or ""
        with explained(str(path)):
            value = parse_json(content)
            entries = value if isinstance(value, list) else [value]
            data[section] += [_checked(section, entry) for entry in entries]
    if not data["cards"]:
        raise InputError(
            "no Netrunner cards found: expected netrunner-cards-json's v2/cards folder"
        )
    known = {card["id"] for card in data["cards"]}
    if lacking := sorted({printing["card_id"] for printing in data["printings"]} - known):
        raise InputError(
            f"the data is incomplete: {len(lacking)} cards are missing, such as {lacking[0]}"
        )
    return data


def newest_date(data: dict[str, Any]) -> str | None:
    snapshots = [snapshot for entry in data["formats"] for snapshot in entry.get("snapshots", ())]
    starts = [entry.get("date_start") for entry in (*snapshots, *data["restrictions"])]
    return age.newest([*starts, *(entry.get("date_release") for entry in data["card_sets"])])


def _checked(section: str, entry: object) -> dict[str, Any]:
    """With the fields that the rules compute with in their right types."""
    if not isinstance(entry, dict):
        raise InputError("expected a JSON object")
    return entry | SHAPES[section].model_validate(entry).model_dump(exclude_unset=True)


def _card(published: dict[str, Any]) -> Card:
    return Card(
        id=published["id"],
        title=published["title"],
        side=published["side_id"],
        type=published["card_type_id"],
        facts={key: value for key, value in published.items() if key not in REQUIRED_TEXT},
    )


def demo_facts(row: dict[str, str], **more: object) -> dict[str, Any]:
    """A row of demo cards under the published data's names."""
    return {key: int(row[key]) for key in DEMO_NUMBERS if row.get(key)} | {
        "demo": True,
        **more,
        "is_unique": row["unique"] == "yes",
        "subtypes": row["subtypes"].split(),
        "text": row["text"],
    }


def _demo_card(row: dict[str, str]) -> Card:
    title, side, kind = row["title"], row["side"], row["type"]
    facts = demo_facts(row, faction_id=f"neutral_{side}", influence_cost=0, deck_limit=3)
    if kind.endswith("identity"):
        facts |= {"minimum_deck_size": 30, "influence_limit": None, "deck_limit": 1}
    return Card(id=demo_id(title), title=title, side=side, type=kind, facts=facts)


def image_addresses(address: str) -> list[str]:
    """NetrunnerDB has most of Null Signal's cards, and their backs, in a larger size too."""
    larger = address.replace("/large/{code}.jpg", "/xlarge/{code}.webp")
    return list(dict.fromkeys([address, larger]))


def _other_faces(data: dict[str, Any]) -> dict[str, int]:
    """Backs are listed with a card or its printing, and copies' own art with a printing."""
    of_card = {card["id"]: len(card["faces"]) for card in data["cards"] if card.get("faces")}
    counts = {
        printing["id"]: max(len(printing.get("faces") or ()), of_card.get(printing["card_id"], 0))
        for printing in data["printings"]
    }
    return {code: count for code, count in counts.items() if count}


def catalog(stored: dict[str, Any] | None) -> Catalog:
    demo = list(map(_demo_card, demo_rows(__package__)))
    if stored is None:
        return Catalog(demo=demo)
    data = stored["data"]
    sets = (
        entry.get(key)
        for entry in data["card_sets"] + data["card_cycles"]
        for key in ("name", "legacy_code")
    )
    return Catalog(
        downloaded=[_card(card) for card in data["cards"]],
        demo=demo,
        date=stored["date"],
        set_names=frozenset(map(normalise, filter(None, sets))),
        codes={printing["id"]: printing["card_id"] for printing in data["printings"]},
        other_faces=_other_faces(data),
        data=data,
    )
