"""Putting tables on air."""

from web.stream import card_text, commentary, desk, fetching, images, look, overlay

BLUEPRINTS = tuple(
    part.blueprint for part in (overlay, card_text, images, desk, look, fetching, commentary)
)
