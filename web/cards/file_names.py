"""Which card an image file is of, going by its name. It never guesses."""

import re
from dataclasses import dataclass

from assistant.cards.catalog import CODE_DIGITS, Card, Catalog
from assistant.common.errors import InputError
from assistant.common.words import normalise
from scanner.capture.sources import PICTURE_SUFFIXES

OWN = "own"  # the code of an image that is named by title
SUFFIXES = PICTURE_SUFFIXES | {".gif", ".jfif"}
LONGEST_NAME = 200
BACK = re.compile(r"\b(back|flip|reverse)\b", re.I)
WORD = r"back|front|flip|reverse|alt(?:ernate)?(?: art)?|promo|proxy|copy|full"
# What people and their computers add to a name: "Sprint (2)", "Sprint - Copy", "Sprint_back".
AFTER = re.compile(rf"(.+?)(?:[ .-]*[(\[]([^()\[\]]*)[)\]]|[ .-]+({WORD})|[ -]+(\d\d?))", re.I)
CODE_FIRST = re.compile(r"(\d+[a-z]?)[ .-]*(.*)", re.I)
CODE_LAST = re.compile(r"(.+?)[ .(\[-]+(\d+[a-z]?)[)\]]?", re.I)


@dataclass(frozen=True)
class Named:
    card: Card
    code: str
    is_exact: bool = True  # or else the name says more, as for an alternate art
    is_back: bool = False


def named(catalog: Catalog, file_name: str) -> Named:
    name = file_name[-LONGEST_NAME:]
    while (parts := name.rpartition("."))[0] and f".{parts[2].lower()}" in SUFFIXES:
        name = parts[0]
    name = " ".join(name.replace("_", " ").split())
    if code := _code(catalog, name):
        return Named(catalog.card(catalog.codes[code]), code)
    if found := _with_code(catalog, name) or _titled(catalog, name):
        return found
    raise InputError(catalog.not_found(name) + catalog.did_you_mean(name))


def _code(catalog: Catalog, text: str) -> str | None:
    """A spreadsheet drops a code's leading zero, but "0005" is more likely a scanner's count."""
    lost_zero = len(text) == CODE_DIGITS - 1 and not text.startswith("0")
    code = text.upper().zfill(CODE_DIGITS * lost_zero)
    return code if code in catalog.codes else None


def _with_code(catalog: Catalog, name: str) -> Named | None:
    first, last = CODE_FIRST.fullmatch(name), CODE_LAST.fullmatch(name)
    if first and first[1].upper() in catalog.codes:
        code, rest = first[1].upper(), first[2]
    elif last and last[2].upper() in catalog.codes and catalog.find(last[1]):
        code, rest = last[2].upper(), last[1]  # not "IMG 01110"
    else:
        return None
    card, other = catalog.card(catalog.codes[code]), catalog.find(rest)
    if re.fullmatch(rf"{code}-\d", name):
        return Named(card, name, is_back=True)
    if other and normalise(rest) not in normalise(card.title) and other is not card:
        raise InputError(f'{code} is "{card.title}", not "{other.title}". Rename it.')
    return Named(card, code, bool(other), not other and bool(BACK.search(rest)))


def _titled(catalog: Catalog, name: str) -> Named | None:
    title, added = name, ""
    while not (card := catalog.find(title) or _numbered(catalog, title)):
        if not (match := AFTER.fullmatch(title)):
            return None
        title, added = match[1], f"{added} {match[2] or match[3] or match[4]}"
        if match[2] and (card := catalog.find_noted(title, match[2])):
            break
    return Named(card, OWN, not added, bool(BACK.search(added)))


def _numbered(catalog: Catalog, name: str) -> Card | None:
    """Such as "012 Sprint", to keep a folder in order."""
    match = re.fullmatch(r"\d{1,4}[ .-]+(\D.*)", name)
    return catalog.find(match[1]) if match else None
