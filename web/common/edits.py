"""Telling what a form's user changed from what merely stood in it.

A page may be open for an hour, while others change the same settings. So a form that edits what is
stored sends back what each field held when it was drawn, and only the fields that differ count:

    <input name="pronouns" value="{{ player.pronouns }}">{{ drawn(pronouns=player.pronouns) }}

    player.pronouns = form.edited("pronouns", player.pronouns)
"""

import json

from flask import request
from markupsafe import Markup

TICKED = "on"  # what a browser sends for a checkbox that has no value of its own


def drawn(**fields: object) -> Markup:
    """For templates. Give a bool for a lone checkbox, and the ticked values for a group of them."""
    hidden = Markup('<input type="hidden" name="drawn.{}" value="{}">')
    return Markup().join(hidden.format(name, json.dumps(_sent(v))) for name, v in fields.items())


def _sent(value: object) -> list[str]:
    """What a browser sends for a field that holds this."""
    if isinstance(value, bool):
        return [TICKED] if value else []
    if isinstance(value, list):
        return [str(each) for each in value]
    return ["" if value is None else str(value)]


def as_drawn(name: str) -> list[str] | None:
    """None if the request doesn't say, and then whatever it sends counts as a change."""
    try:
        values = json.loads(request.form.get(f"drawn.{name}", "null"))
    except (ValueError, RecursionError):
        return None
    return [str(each) for each in values] if isinstance(values, list) else None


def changed(name: str) -> bool:
    """For any field but a checkbox. One that wasn't sent is unchanged."""
    return name in request.form and as_drawn(name) != [request.form[name].replace("\r\n", "\n")]


def ticked(name: str, stored: bool, value: str = TICKED) -> bool:
    is_ticked, before = value in request.form.getlist(name), as_drawn(name)
    return stored if before is not None and is_ticked == (value in before) else is_ticked
