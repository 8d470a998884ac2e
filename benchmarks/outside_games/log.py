"""An outside game's lines, and the part of them that a person at the table could enter."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

Line = dict[str, Any]
Key = tuple[str, str]  # a side and a counter
Amounts = dict[Key, int]

FOR_SCORING = ("truth", "price", "printed_price", "winner", "reason")
ON_CARDS = ("advancement", "agenda", "virus", "power", "hosted_credits")


def read(path: Path) -> list[Line]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def moves_and_choices(lines: list[Line]) -> list[Line]:
    """Nothing else reaches the operator."""
    head: Line = {key: lines[0][key] for key in ("identities", "decks") if key in lines[0]}
    kept = [head]
    for line in lines[1:]:
        if "move" in line or line.get("chosen"):
            chosen = [change for change in line.get("price_changes", ()) if change["chosen"]]
            bare = {key: value for key, value in line.items() if key not in FOR_SCORING}
            kept.append(bare | {"price_changes": chosen})
    return kept


def amounts(changes: list[Line]) -> Amounts:
    """Without what follows from damage or from a draw, and without payments from cards."""
    total: Counter[Key] = Counter()
    for change in changes:
        counter = change["change"]
        if change.get("via") or (counter == "hosted_credits" and change.get("spent")):
            continue
        name = change["kind"].replace("brain", "core") if counter == "damage" else counter
        side = "corp" if counter == "advancement" else change["side"]
        total[side, "credits" if name == "run_credits" else name] += change["by"]
    moves_a_hand = {side for side, counter in total if counter == "hand"}
    return {
        key: by for key, by in total.items() if not (key[1] == "deck" and key[0] in moves_a_hand)
    }


def funds(changes: list[Line]) -> Counter[str]:
    """The hosted credits that were spent, by card."""
    spent: Counter[str] = Counter()
    for change in changes:
        if change["change"] == "hosted_credits" and change.get("spent"):
            spent[change["card"]] -= change["by"]
    return spent
