"""Putting tables on air."""

from web.stream import overlay

BLUEPRINTS = (overlay.blueprint,)
