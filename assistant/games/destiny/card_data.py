"""Destiny's cards: the data of swdestinydb or of its successor, and the built-in demo sets."""

import re
from collections import Counter
from datetime import date
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, Field, model_validator

from assistant.cards import age
from assistant.cards.catalog import Card, Catalog, Keyword, Text
from assistant.cards.demo import demo_id, demo_rows
from assistant.common.errors import InputError, explained
from assistant.common.files import parse_json
from assistant.common.findings import Finding
from assistant.common.words import normalise
from assistant.games.destiny import cards
from assistant.games.destiny.catalog import DestinyCatalog
from assistant.rules.game import DataFiles

SETS_FILE, FORMATS_FILE, CARDS_FILE, CARDS_FOLDER = "sets.json", "formats.json", "cards.json", "set"
SUCCESSOR_URL = "https://db.swdrenewedhope.com/api/public/cards/"
LAST_DAY = "2021-07-31"  # of swdestinydb's data
ENDED = Finding(
    "stale-data",
    "warning",
    "This card data ends in July 2021, so it lacks later sets and newer lists.",
    "Get A Renewed Hope's cards on the Cards page, or with "
    f"`tableside cards update destiny --url {SUCCESSOR_URL}`.",
)
PASSED_OVER = {"translations", "schema", "node_modules", "__MACOSX"}
DEMO_SETS = {"DR": "Demo Rivals", "DB": "Demo Boosters"}


class PublishedSet(BaseModel):
    code: str
    name: str
    position: int = 0
    date_release: str | None = None


class FormatRules(BaseModel):
    balance: dict[str, str] = {}  # points in place of the printed ones, by card code

    @model_validator(mode="before")
    @classmethod
    def _as_php_writes_it(cls, rules: Any) -> Any:
        """An empty object comes as an empty list, and a plot's points may be a number."""
        balance = (rules.get("balance") if isinstance(rules, dict) else rules) or {}
        if isinstance(balance, dict):
            balance = {code: str(points) for code, points in balance.items()}
        return {"balance": balance}


class PublishedFormat(BaseModel):
    code: Text
    name: Text
    data: FormatRules


class PublishedCard(BaseModel):
    """The fields that we use, under their published names."""

    code: Text
    name: Text
    type_code: Keyword
    set_code: str
    set_name: str | None = None  # only in the API's cards, which come without their sets
    position: int
    faction_code: Keyword
    affiliation_code: Keyword
    subtitle: str | None = None
    subtypes: list[Keyword] = []
    rarity_code: str = ""
    deck_limit: int = 2
    is_unique: bool = False
    has_die: bool = False
    points: str | None = Field(None, coerce_numbers_to_str=True)
    health: int | None = None
    cost: int | None = None
    text: str | None = None
    reprint_of: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_the_api_writes_it(cls, card: Any) -> Any:
        """It has null for what doesn't apply, and an object for each subtype."""
        if not isinstance(card, dict):
            return card
        card = {key: value for key, value in card.items() if value is not None}
        if isinstance(subtypes := card.get("subtypes"), list):
            card["subtypes"] = [s.get("code") if isinstance(s, dict) else s for s in subtypes]
        return card


def wants_file(path: PurePosixPath) -> bool:
    if path.suffix != ".json" or path.name.startswith(".") or PASSED_OVER & set(path.parts):
        return False
    return path.name in (SETS_FILE, FORMATS_FILE, CARDS_FILE) or path.parent.name == CARDS_FOLDER


def read_data(data_files: DataFiles) -> dict[str, Any]:
    """The repository's files; or the API's cards, or its formats, each of which is one file."""
    data: dict[str, Any] = {"sets": [], "cards": [], "formats": []}
    for path, content in sorted(data_files):
        with explained(str(path)):
            entries = parse_json(content)
            if not isinstance(entries, list):
                raise InputError("expected a JSON list")
            if path.name == SETS_FILE:
                data["sets"] += _checked(PublishedSet, entries)
            elif all(isinstance(entry, dict) and "data" in entry for entry in entries):
                data["formats"] += _checked(PublishedFormat, entries)
            else:
                data["cards"] += _checked(PublishedCard, entries)
    if data["sets"]:
        return data | {"formats_date": newest_date(data)}
    named = (card for card in data["cards"] if "set_name" in card)
    sets = {card["set_code"]: _set_of(card) for card in named}
    return data | {"sets": list(sets.values()), "from_api": True}


def _set_of(card: dict[str, Any]) -> dict[str, Any]:
    """A card's code is its set's number, and then three digits of its own."""
    number = re.match(r"(\d{1,4})\d{3}", card["code"])
    position = int(number[1]) if number else 0
    return {"code": card["set_code"], "name": card["set_name"], "position": position}


def carry_over(data: dict[str, Any], old: Catalog) -> dict[str, Any]:
    """Each of the API's files is only a part, so it is laid over what was here."""
    if old.downloaded and data.get("from_api") and (data["cards"] or data["formats"]):
        parts = {
            part: list({e["code"]: e for e in (*old.data.get(part, ()), *data[part])}.values())
            for part in ("sets", "cards", "formats")
        }
        # Its lists have no dates, but can be no newer than today.
        dated = {"formats_date": str(date.today())} if data["formats"] else {}
        data = {**old.data, **parts, **dated, **({"from_api": True} if data["cards"] else {})}
    if not data["cards"] or not data["sets"]:
        raise InputError(
            "no Destiny cards found: expected swdestinydb-json-data's sets.json and set folder, "
            f"or the JSON at {SUCCESSOR_URL}"
        )
    return data


def newest_date(data: dict[str, Any]) -> str | None:
    dated = () if data.get("from_api") else data["sets"]
    return age.newest([entry.get("date_release") for entry in dated])


def _has_ended(data: dict[str, Any]) -> bool:
    return not data.get("from_api") and (newest_date(data) or "") <= LAST_DAY


def _checked(model: type[BaseModel], entries: list[Any]) -> list[dict[str, Any]]:
    checked = []
    for number, entry in enumerate(entries, 1):
        with explained(f"entry {number}"):
            checked.append(model.model_validate(entry).model_dump(exclude_none=True))
    return checked


def _cards(published: list[dict[str, Any]], sets: dict[str, dict[str, Any]]) -> list[Card]:
    """A title tells its card from every other, by the set and number where nothing else does."""
    plain = []
    for entry in published:
        in_set = sets.get(entry["set_code"], {})
        facts = {key: value for key, value in entry.items() if key not in ("code", "type_code")}
        facts |= {
            "name": entry["name"].strip(),
            "set_name": in_set.get("name", entry["set_code"]),
            "set_position": in_set.get("position", 0),
        }
        plain.append(Card(id=entry["code"], title="", type=entry["type_code"], facts=facts))
    originals = Counter(
        normalise(cards.full_name(c)) for c in plain if c.id == cards.first_printing(c)
    )

    def title(card: Card) -> str:
        called = cards.full_name(card)
        alone = originals[normalise(called)] == 1 and card.id == cards.first_printing(card)
        return called if alone else f"{called} ({cards.printing(card)})"

    return [card.model_copy(update={"title": title(card)}) for card in plain]


@cache
def demo_cards() -> list[Card]:
    published, positions = [], Counter[str]()
    for row in demo_rows(__package__):
        positions[row["set_code"]] += 1
        given = {key: value for key, value in row.items() if value} | {
            "code": demo_id(f"{row['name']} {row['subtitle']}"),
            "position": positions[row["set_code"]],
            "subtypes": row["subtypes"].split(),
        }
        published.append(_checked(PublishedCard, [given])[0] | {"demo": True})
    return _cards(published, {code: {"name": name} for code, name in DEMO_SETS.items()})


def catalog(stored: dict[str, Any] | None) -> Catalog:
    if stored is None:
        return DestinyCatalog(demo=demo_cards())
    sets = {entry["code"]: entry for entry in stored["data"]["sets"]}
    downloaded = _cards(stored["data"]["cards"], sets)
    return DestinyCatalog(
        downloaded=downloaded,
        demo=demo_cards(),
        date=stored["date"],
        ended=ENDED if _has_ended(stored["data"]) else None,
        set_names=frozenset(normalise(entry["name"]) for entry in sets.values()),
        codes={card.id: card.id for card in downloaded},
        data=stored["data"],
    )
