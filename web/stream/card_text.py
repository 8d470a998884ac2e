"""A card's printed text as HTML. Card data can come from any record, so none of it is trusted."""

import re
from functools import lru_cache

from flask import Blueprint
from markupsafe import Markup, escape

blueprint = Blueprint("card_text", __name__)

SYMBOLS = ("click", "credit", "interrupt", "link", "mu", "recurring-credit", "subroutine", "trash")
FACTIONS = {
    "anarch": "Anarch",
    "criminal": "Criminal",
    "haas-bioroid": "Haas-Bioroid",
    "jinteki": "Jinteki",
    "nbn": "NBN",
    "shaper": "Shaper",
    "weyland-consortium": "Weyland",
}
TAGS = {"strong": "b", "b": "b", "em": "i", "i": "i", "cite": "i", "ul": "ul", "li": "li"}
MARKS = re.compile(r"(</?[a-z]+>|(?:\b\d+|\bX)?\[[\w-]+\]|\n)")


@blueprint.app_template_global()
def symbol(name: str) -> Markup:
    return Markup('<span class="symbol {0}" role="img" aria-label="{0}"></span>').format(name)


def _bracketed(mark: str) -> Markup:
    amount, _, name = mark.removesuffix("]").partition("[")
    if name in SYMBOLS:
        return Markup('<span class="amount">{}{}</span>').format(amount, symbol(name))
    if name.isdecimal() or name == "X":  # a trace's strength
        return Markup("{}<sup>{}</sup>").format(amount, name)
    if name in FACTIONS:
        return escape(amount + FACTIONS[name])
    return Markup('<span class="amount">{}<span class="token">{}</span></span>').format(
        amount, name
    )


def _tag(mark: str, unclosed: list[str]) -> str:
    """Tags are kept in balance, so that a card's can't reach the rest of the page."""
    tag = TAGS[mark.strip("</>")]
    if mark.startswith("</"):
        return f"</{unclosed.pop()}>" if unclosed[-1:] == [tag] else ""
    if tag == "li" and unclosed[-1:] != ["ul"]:
        return ""
    unclosed.append(tag)
    return f"<{tag}>"


@blueprint.app_template_global()
@lru_cache(maxsize=512)
def card_text(text: str) -> Markup:
    html: list[str] = []
    unclosed: list[str] = []
    for place, piece in enumerate(MARKS.split(text.replace(". [subroutine]", ".\n[subroutine]"))):
        is_mark = place % 2 == 1
        if piece == "\n":
            html.append('<span class="break"></span>')
        elif is_mark and piece.endswith("]"):
            html.append(_bracketed(piece))
        elif is_mark and piece.strip("</>") in TAGS:
            html.append(_tag(piece, unclosed))
        else:
            html.append(escape(piece))
    return Markup("".join([*html, *(f"</{tag}>" for tag in reversed(unclosed))]))
