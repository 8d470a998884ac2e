"""Phones and other computers as cameras."""

from web.phones import panel, scans

BLUEPRINTS = (panel.blueprint, scans.blueprint)
