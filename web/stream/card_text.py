"""A card's printed text as HTML. Card data can come from any record, so none of it is trusted."""

import re
from collections import defaultdict
from functools import lru_cache

from flask import Blueprint
from markupsafe import Markup, escape

from assistant.games.registry import format_named
from web.tables.format_ui import CardStyle, format_uis

blueprint = Blueprint("card_text", __name__)

PLAIN = CardStyle()
TAGS = {"strong": "b", "b": "b", "em": "i", "i": "i", "cite": "i", "ul": "ul", "li": "li"}
MARKS = re.compile(r"(</?[a-z]+>|(?:\b\d+|\bX)?\[[\w-]+\]|\n)")
AMOUNT = Markup('<span class="amount">{}{}</span>')


@blueprint.app_template_global()
def card_styles() -> dict[str, CardStyle]:
    """By game. A game that gives none has plain cards."""
    styles = {
        format_named(f)[0].id: ui.card_style for f, ui in format_uis().items() if ui.card_style
    }
    return defaultdict(lambda: PLAIN, styles)


@blueprint.app_template_global()
def symbol(name: str) -> Markup:
    return Markup('<span class="symbol {0}" role="img" aria-label="{0}"></span>').format(name)


def _bracketed(mark: str, style: CardStyle) -> Markup:
    amount, _, name = mark.removesuffix("]").partition("[")
    if name in style.symbols:
        return AMOUNT.format(amount, symbol(name))
    if name.isdecimal() or name == "X":  # a number that is printed raised
        return Markup("{}<sup>{}</sup>").format(amount, name)
    if name in style.words:
        return escape(amount + style.words[name])
    return AMOUNT.format(amount, Markup('<span class="token">{}</span>').format(name))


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
def card_text(text: str, style: CardStyle) -> Markup:
    html: list[str] = []
    unclosed: list[str] = []
    text = text.replace(f". [{style.line_symbol}]", f".\n[{style.line_symbol}]")
    for place, piece in enumerate(MARKS.split(text)):
        is_mark = place % 2 == 1
        if piece == "\n":
            html.append('<span class="break"></span>')
        elif is_mark and piece.endswith("]"):
            html.append(_bracketed(piece, style))
        elif is_mark and piece.strip("</>") in TAGS:
            html.append(_tag(piece, unclosed))
        else:
            html.append(escape(piece))
    return Markup("".join([*html, *(f"</{tag}>" for tag in reversed(unclosed))]))
