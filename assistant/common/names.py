"""People's names, as they are typed."""

import re
import unicodedata
from functools import lru_cache

from assistant.common.words import normalise

MOST_REMEMBERED = 8192  # a list of every player asks about the same names at each drawing
_PLACEHOLDER = re.compile(r"(?:seat|player|guest|unnamed|deck|list)? ?\d*(?: \(\d+\))?")


def tidy(name: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def name_key(name: str) -> str:
    """The same for two ways of typing one name."""
    return tidy(name).replace("’", "'").casefold()


@lru_cache(MOST_REMEMBERED)
def alphabetical(name: str) -> str:
    """A key for sorting, by which Émile comes between Dana and Farah."""
    return normalise(name)


@lru_cache(MOST_REMEMBERED)
def is_placeholder(name: str) -> bool:
    """Whether it names nobody in particular, as "" and "Seat 1" do."""
    return bool(_PLACEHOLDER.fullmatch(name_key(name)))


def is_numbered(name: str) -> bool:
    """Whether it is like "Sam (2)", which each event gives to its own second Sam."""
    return name.endswith(")") and name[-2:-1].isdigit()
