"""Lists that programs write for each other: JSON, and OCTGN's XML."""

import re
from typing import Any
from xml.etree import ElementTree

from assistant.common.errors import InputError
from assistant.common.files import parse_json
from assistant.decks.entries import Entry, RawList

LOOKS_LIKE_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*\{)')
LOOKS_LIKE_XML = re.compile(r"\s*<(\?xml|deck\b|!)", re.I)


def json_lists(data: bytes | str) -> list[RawList]:
    """Our own `{"identity", "cards"}`, or a reply of a deck site's API."""
    value = parse_json(data)
    if isinstance(value, dict) and value.get("type") == "tableside-collection":
        raise InputError("this is an exported collection: import it, and its labels are kept")
    if isinstance(value, dict) and value.get("success") is False:
        raise InputError("the site has no such deck, or its owner hasn't shared it")
    decks = value.get("data", value) if isinstance(value, dict) else value
    return [_json_list(deck) for deck in (decks if isinstance(decks, list) else [decks])]


def _json_list(deck: Any) -> RawList:
    if not isinstance(deck, dict) or not isinstance(deck.get("cards"), dict):
        raise InputError('expected a deck, with "cards" as an object of counts by card')
    raw = RawList(name=str(deck.get("name") or ""), player=str(deck.get("player") or ""))
    if identity := deck.get("identity"):
        raw.entries.append(Entry('"identity"', str(identity), "1", str(identity), is_identity=True))
        raw.identity_is_apart = True
    raw.entries += [
        Entry('"cards"', key, "null" if count is None else str(count), key)
        for key, count in deck["cards"].items()
    ]
    return raw


def octgn_list(text: str) -> RawList:
    if re.search(r"<!(DOCTYPE|ENTITY)", text, re.I):
        raise InputError("this is a web page or another kind of XML, not an OCTGN deck")
    try:
        # The text is decoded already, whatever its first line says.
        root = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML ({error})") from error
    raw = RawList()
    for number, card in enumerate(root.iterfind(".//{*}card"), 1):
        title, code = (card.text or "").strip(), card.get("id", "")[-5:]
        raw.entries.append(Entry(f"card {number}", title, card.get("qty", "1"), code))
    return raw
